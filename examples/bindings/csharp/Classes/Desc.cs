// A class, a struct, a field or an RPC, as the JSON gives it.
using System.Text.Json;
using Onrep;

namespace OnrepClasses;

/// <summary>The JSON leaves out each member that is zero.</summary>
readonly record struct Desc(JsonElement Json) {
    public string Name => Text("name") ?? throw Lacks("name");

    public FieldType Type => Enumerator<FieldType>(Text("type") ?? throw Lacks("type"));

    public IEnumerable<Desc> Fields => List("fields");

    public bool Has(string member) => Json.TryGetProperty(member, out _);

    public Desc this[string member] =>
        Json.TryGetProperty(member, out var value) ? new Desc(value) : throw Lacks(member);

    /// <summary>A number comes as it is written.</summary>
    public string? Text(string member) => Has(member) ? this[member].Json.ToString() : null;

    public IEnumerable<Desc> Items => Json.EnumerateArray().Select(each => new Desc(each));

    public IEnumerable<Desc> List(string member) => Has(member) ? this[member].Items : [];

    /// <summary>All of it without white space, so that equal ones have equal texts.</summary>
    public string Compact => JsonSerializer.Serialize(Json);

    /// <summary>C#'s names lack ONREP_, and may lack the word after it.</summary>
    public static T Enumerator<T>(string name) where T : struct, Enum {
        string[] words = name.Split('_');
        for (int first = 1; first <= 2; first++)
            if (Enum.TryParse(string.Concat(words.Skip(first)), true, out T value)) return value;
        throw new FormatException($"{name} is unknown; the schema may be from a later onrep");
    }

    FormatException Lacks(string member) {
        string start = Json.GetRawText().Split('\n')[0];
        return new FormatException($"no \"{member}\" in {start[..Math.Min(start.Length, 60)]}");
    }
}
