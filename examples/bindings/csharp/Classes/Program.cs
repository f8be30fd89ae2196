// OnrepClasses SCHEMA.json OUTPUT.cs [NAMESPACE] writes the classes of a schema.
using System.Text.Json;
using OnrepClasses;

if (args.Length is < 2 or > 3) {
    Console.Error.WriteLine("usage: dotnet OnrepClasses.dll SCHEMA.json OUTPUT.cs [NAMESPACE]");
    return 1;
}
try {
    // onrep_schema_write ends the text with a terminator, which a program may have saved with it.
    using var schema = JsonDocument.Parse(File.ReadAllText(args[0]).TrimEnd('\0'));
    string name = Path.GetFileNameWithoutExtension(args[0]);
    var writer = new ClassWriter(new Desc(schema.RootElement), name);
    File.WriteAllText(args[1], writer.Write(args.ElementAtOrDefault(2)));
    return 0;
} catch (Exception cause) when (cause is JsonException or IOException or UnauthorizedAccessException
                                    or FormatException or InvalidOperationException) {
    // In the form in which MSBuild and editors show an error.
    Console.Error.WriteLine($"{args[0]}: error: {cause.Message}");
    return 1;
}
