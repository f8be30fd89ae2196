// Turns a schema's names into identifiers.
using System.Text.RegularExpressions;

namespace OnrepClasses;

/// <summary>The identifiers that are taken in a namespace, a class, a struct or a method.</summary>
sealed class Scope(IEnumerable<string> taken) {
    public HashSet<string> Taken { get; } = [.. taken];

    public static string PascalCase(string name) {
        string joined = string.Concat(Regex.Matches(name, @"[\p{L}\p{Nd}]+")
            .Select(word => char.ToUpperInvariant(word.Value[0]) + word.Value[1..]));
        return joined.Length > 0 && char.IsLetter(joined[0]) ? joined : "N" + joined;
    }

    /// <summary>
    /// Takes a name, together with its handler's, which starts with `handler`. Where either is
    /// taken, it adds `kind`, and then a number.
    /// </summary>
    public string Take(string name, string kind, string handler = "") {
        string wanted = PascalCase(name), chosen = wanted;
        for (int i = 1; Taken.Contains(chosen) || Taken.Contains(handler + chosen); i++)
            chosen = wanted + kind + (i > 1 ? i : "");
        Taken.UnionWith([chosen, handler + chosen]);
        return chosen;
    }
}
