// Runs the C# tests, or answers a question that the other languages are asked too.
using System;
using System.Reflection;
using System.Runtime.InteropServices;
using Onrep;

static class Program {
    static readonly Type[] Suites = {
        typeof(Play), typeof(Features), typeof(Garbage), typeof(Misuse), typeof(Declarations),
#if NETCOREAPP
        typeof(Forbidden),
#endif
    };

    static void PrintLayouts() {
        for (string line; (line = Console.ReadLine()) != null;) {
            string[] words = line.Split(' ');
            Type type = typeof(Raw).GetNestedType(words[0]);
            Console.WriteLine(words[1] == "-" ? Marshal.SizeOf(type)
                                              : (int)Marshal.OffsetOf(type, words[1]));
        }
    }

    static int RunTests() {
        int passed = 0, failed = 0;
        foreach (Type suite in Suites) {
            var own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;
            foreach (MethodInfo test in suite.GetMethods(own)) {
                try {
                    test.Invoke(Activator.CreateInstance(suite), null);
                    passed++;
                } catch (TargetInvocationException failure) {
                    Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                    failed++;
                }
                GC.Collect();
            }
        }
        Console.WriteLine($"{passed} tests passed");
        return failed;
    }

    static int Main(string[] arguments) {
        if (arguments.Length == 0) return RunTests();
        if (arguments[0] == "hash") Console.WriteLine(Match.Schema.Hash);
        else if (arguments[0] == "json") Console.Write(Awkward.Schema.ToJson());
        else PrintLayouts();
        return 0;
    }
}
