// The values of vector and quaternion fields.
namespace Onrep {

public struct Vec2 {
    public float X, Y;

    public Vec2(float x, float y) { X = x; Y = y; }

    public override string ToString() => $"({X}, {Y})";
}

public struct Vec3 {
    public float X, Y, Z;

    public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }

    public override string ToString() => $"({X}, {Y}, {Z})";
}

public struct Quat {
    public float X, Y, Z, W;

    public Quat(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; }

    public override string ToString() => $"({X}, {Y}, {Z}, {W})";
}

}
