// Writes the attributes that carry a descriptor's members.
using Onrep;

namespace OnrepClasses;

static class Attributes {
    /// <summary>Within an attribute, a member of the class would hide one of these.</summary>
    public static readonly string[] Enums = [
        nameof(Condition), nameof(FieldFlag), nameof(RpcKind), nameof(RpcFlag), nameof(Relevancy),
        nameof(ClassFlag),
    ];

    public static string OfClass(Desc type, string name, string? input) => Join("ActorClass", [
        .. Names(type, name), Option(type, "flags", Literals.Flags<ClassFlag>),
        Option(type, "relevancy", Literals.Choice<Relevancy>), Option(type, "radius", Real),
        Option(type, "priority", Real), Option(type, "update_rate", Real),
        input == null ? null : $"Input = typeof({input})",
    ]);

    public static string OfRpc(Desc rpc, string name) => Join("Rpc", [
        Literals.Choice<RpcKind>(rpc["kind"]), .. Names(rpc, name),
        Option(rpc, "flags", Literals.Flags<RpcFlag>), Option(rpc, "max_per_second", Real),
    ]);

    public static string OfField(Desc field, string name, string? defaultSource = null) {
        int terminator = field.Type == FieldType.String ? 1 : 0;
        bool canCount = field.Has("capacity") || field.Type == FieldType.Bytes;
        return Join("Field", [
            .. Names(field, name), field.Type == FieldType.Angle ? "IsAngle = true" : null,
            Option(field, "min", Real), Option(field, "max", Real), Option(field, "step", Real),
            Option(field, "int_min", Long), Option(field, "int_max", Long),
            !field.Has("element_size") ? null :
                $"MaxBytes = {Literals.Integer(field["element_size"]) - terminator}",
            Option(field, "capacity", Long),
            canCount && !field.Has("is_counted") ? "IsFixed = true" : null,
            Option(field, "key", Text), Option(field, "condition", Literals.Choice<Condition>),
            Option(field, "flags", Literals.Flags<FieldFlag>),
            defaultSource == null ? null : $"DefaultFrom = nameof({defaultSource})",
        ]);
    }

    static string?[] Names(Desc desc, string identifier) => [
        Layout.SnakeCase(identifier) == desc.Name ? null : Option(desc, "name", Text),
        Option(desc, "former_names", Text),
    ];

    static string Text(Desc value) => Literals.Text(value.Json.ToString());

    static string Real(Desc value) => Literals.Real(value);

    // A ulong's bounds go bit for bit.
    static string Long(Desc value) => $"{unchecked((long)Literals.Integer(value))}";

    static string? Option(Desc desc, string member, Func<Desc, string> literal) =>
        desc.Has(member) ? $"{Scope.PascalCase(member)} = {literal(desc[member])}" : null;

    static string Join(string name, string?[] options) {
        string given = string.Join(", ", options.OfType<string>());
        return given == "" ? $"[{name}]" : $"[{name}({given})]";
    }
}
