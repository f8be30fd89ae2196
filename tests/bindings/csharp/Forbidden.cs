// What NativeAOT and IL2CPP forbid, looked for among all that the binding's assembly refers to.
#if NETCOREAPP
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;
using Onrep;

class Forbidden : Match {
    const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic |
        BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    static readonly Dictionary<short, OpCode> Operations = typeof(OpCodes).GetFields()
        .Select(each => (OpCode)each.GetValue(null)).ToDictionary(each => each.Value);

    // The runtime marks most of them, for the analysers. These fail with no mark.
    static readonly string[] Unmarked = {
        "get_MetadataToken", "get_MethodHandle", "GetFunctionPointerForDelegate",
        "MakeTypedReference", "GetValueDirect", "SetValueDirect", "GetCallingAssembly",
        "get_Location",
    };

    static bool IsForbidden(MethodBase method) =>
        Unmarked.Contains(method.Name) ||
        method.DeclaringType.Namespace is "System.Reflection.Emit" or "System.Linq.Expressions" or
                                          "Microsoft.CSharp.RuntimeBinder" ||
        new MemberInfo[] {method, method.DeclaringType}.Any(each =>
            each.IsDefined(typeof(RequiresDynamicCodeAttribute)) ||
            each.IsDefined(typeof(RequiresUnreferencedCodeAttribute)) ||
            each.IsDefined(typeof(RequiresAssemblyFilesAttribute)));

    static IEnumerable<MethodBase> CalleesOf(MethodBase method) {
        var code =
            new BinaryReader(new MemoryStream(method.GetMethodBody()?.GetILAsByteArray() ?? []));
        while (code.BaseStream.Position < code.BaseStream.Length) {
            int first = code.ReadByte();
            OpCode operation =
                Operations[(short)(first == 0xFE ? first << 8 | code.ReadByte() : first)];
            byte[] operand = code.ReadBytes(operation.OperandType switch {
                OperandType.InlineNone => 0,
                OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or
                OperandType.ShortInlineVar => 1,
                OperandType.InlineVar => 2,
                OperandType.InlineI8 or OperandType.InlineR => 8,
                OperandType.InlineSwitch => 4 * code.ReadInt32(),
                _ => 4,
            });
            if (operation.OperandType != OperandType.InlineMethod) continue;
            yield return method.Module.ResolveMethod(BitConverter.ToInt32(operand),
                method.DeclaringType.GetGenericArguments(),
                method.IsGenericMethod ? method.GetGenericArguments() : null);
        }
    }

    static IEnumerable<string> Uses(params Type[] types) =>
        from type in types
        from method in type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors(Declared))
        from callee in CalleesOf(method).Where(IsForbidden)
        select $"{type.Name}: {callee.Name}";

    // Each is caught if it is declined.
    public void OnlyAheadOfTimeUsesAny() => Same(
        string.Join(", ", Uses(typeof(World).Assembly.GetTypes()).Order()),
        "AheadOfTime: CreateInstance, AheadOfTime: GetMethodBody, AheadOfTime: ResolveMethod");

    static class Offender {
        public static object[] Offend(Type type) => [
            type.MetadataToken, type.MakeGenericType(), Marshal.SizeOf(type), Expression.Empty(),
            new DynamicMethod("", null, null),
        ];
    }

    public void TheScanFindsEachKind() => Same(Uses(typeof(Offender)).Count(), 5);

    // IL2CPP cannot dispatch a generic virtual method that it has not seen with those arguments.
    public void NoMethodIsGenericAndVirtual() => Same(
        typeof(World).Assembly.GetTypes().SelectMany(type => type.GetMethods(Declared))
            .Count(method => method.IsGenericMethod && method.IsVirtual), 0);
}
#endif
