// Gives each field its C# type and its default, and writes the structs that those need.
using System.Text;
using Onrep;

namespace OnrepClasses;

sealed class StructWriter(Scope types) {
    public sealed record Struct(string Name, string[] Members);

    static readonly string[] MembersOfObject =
        [.. typeof(object).GetMembers(ClassInfo.Declared).Select(each => each.Name)];

    // By their JSON, so that alike ones are one type.
    readonly Dictionary<string, Struct> structs = [];

    public StringBuilder Text { get; } = new();

    public IEnumerable<string> Names => structs.Values.Select(each => each.Name);

    public Struct StructOf(Desc layout, string fallbackName) {
        if (structs.TryGetValue(layout.Compact, out Struct? known)) return known;
        string name = types.Take(layout.Name == "" ? fallbackName : layout.Name, "Struct");
        var scope = new Scope([name, .. MembersOfObject]);
        string[] members = [.. layout.Fields.Select(each => scope.Take(each.Name, "Member"))];
        string lines = string.Concat(layout.Fields.Zip(members, (field, member) =>
            $"    {Attributes.OfField(field, member)} public {TypeOf(field)} {member};\n"));
        Text.Append($"public partial struct {name} {{\n{lines}}}\n\n");
        return structs[layout.Compact] = new Struct(name, members);
    }

    public string TypeOf(Desc field) =>
        field.Type == FieldType.Collection ? $"Elements<{SingleTypeOf(field)}>" :
        field.Has("capacity") ? $"IReadOnlyList<{SingleTypeOf(field)}>" : SingleTypeOf(field);

    public string SingleTypeOf(Desc field) => field.Type switch {
        FieldType.Bool => "bool",
        FieldType.I8 => "sbyte",
        FieldType.U8 => "byte",
        FieldType.I16 => "short",
        FieldType.U16 => "ushort",
        FieldType.I32 => "int",
        FieldType.U32 => "uint",
        FieldType.I64 => "long",
        FieldType.U64 => "ulong",
        FieldType.F32 or FieldType.Angle => "float",
        FieldType.F64 => "double",
        FieldType.Vec2 => "Vector2",
        FieldType.Vec3 => "Vector3",
        FieldType.Quat => "Quaternion",
        FieldType.String => "string",
        FieldType.Bytes => "byte[]",
        FieldType.Struct or FieldType.Collection => MembersOf(field).Name,
        // Actor, Peer, Dvec2 and Dvec3.
        var other => other.ToString(),
    };

    public string ValueOf(Desc field, Desc value) {
        if (!field.Has("capacity")) return SingleValueOf(field, value);
        var items = value.Items.Select(each => SingleValueOf(field, each));
        return $"new {SingleTypeOf(field)}[] {{{string.Join(", ", items)}}}";
    }

    string SingleValueOf(Desc field, Desc value) {
        if (!field.Has("members")) return Literals.Single(field.Type, SingleTypeOf(field), value);
        Struct type = MembersOf(field);
        var members = field["members"].Fields.Zip(
            type.Members, (member, name) => $"{name} = {ValueOf(member, value[member.Name])}");
        return $"new {type.Name} {{{string.Join(", ", members)}}}";
    }

    Struct MembersOf(Desc field) => StructOf(field["members"], field.Name + "_value");
}
