// The values of vector and quaternion fields. Vector2, Vector3 and Quaternion of System.Numerics
// serve as well as Vec2, Vec3 and Quat.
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

public struct Dvec2 {
    public double X, Y;

    public Dvec2(double x, double y) { X = x; Y = y; }

    public override string ToString() => $"({X}, {Y})";
}

public struct Dvec3 {
    public double X, Y, Z;

    public Dvec3(double x, double y, double z) { X = x; Y = y; Z = z; }

    public override string ToString() => $"({X}, {Y}, {Z})";
}

}
