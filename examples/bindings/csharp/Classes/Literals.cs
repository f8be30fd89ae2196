// Writes the JSON's values as C#.
using System.Text.Json;
using Onrep;

namespace OnrepClasses;

static class Literals {
    public static string Text(string text) => '"' + string.Concat(text.Select(
        each => each is < ' ' or > '~' or '"' or '\\' ? $"\\u{(int)each:x4}" : $"{each}")) + '"';

    public static string Real(Desc value, string type = "double") => value.Json.ToString() switch {
        "nan" => $"{type}.NaN",
        "inf" => $"{type}.PositiveInfinity",
        "-inf" => $"{type}.NegativeInfinity",
        _ when value.Json.ValueKind == JsonValueKind.Number => value.Json.GetRawText() + type[0],
        var other => throw new FormatException($"{Text(other)} is no number"),
    };

    /// <summary>One beyond 2^53 comes as a text.</summary>
    public static Int128 Integer(Desc value) => Int128.Parse(value.Json.ToString());

    public static string Choice<T>(Desc value) where T : struct, Enum =>
        $"{typeof(T).Name}.{Desc.Enumerator<T>(value.Json.ToString())}";

    public static string Flags<T>(Desc values) where T : struct, Enum =>
        string.Join(" | ", values.Items.Select(Choice<T>).DefaultIfEmpty("0"));

    /// <summary>One value of a field that holds no struct. `type` is its C# type.</summary>
    public static string Single(FieldType code, string type, Desc value) => code switch {
        FieldType.Bool => value.Json.GetBoolean() ? "true" : "false",
        FieldType.String => Text(value.Json.ToString()),
        FieldType.Bytes =>
            $"new byte[] {{{string.Join(", ", Convert.FromHexString(value.Json.ToString()))}}}",
        FieldType.Actor or FieldType.Peer => "null",
        FieldType.F32 or FieldType.F64 or FieldType.Angle => Real(value, type),
        FieldType.Vec2 or FieldType.Vec3 or FieldType.Quat => Vector(type, value, "float"),
        FieldType.Dvec2 or FieldType.Dvec3 => Vector(type, value, "double"),
        _ => $"{Integer(value)}",
    };

    static string Vector(string type, Desc value, string part) =>
        $"new {type}({string.Join(", ", value.Items.Select(each => Real(each, part)))})";
}
