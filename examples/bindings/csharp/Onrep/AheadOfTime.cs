// All that needs care on a runtime without a JIT, such as NativeAOT or IL2CPP.
using System;
using System.Collections.Generic;
using System.Reflection;
#if NETCOREAPP
using System.Diagnostics.CodeAnalysis;
#endif

namespace Onrep {

static class AheadOfTime {
#if NETCOREAPP
    [UnconditionalSuppressMessage("AOT", "IL3050", Justification = "The refusal says why.")]
#endif
    public static Array EmptyArrayOf(Type element) {
        try {
            return Array.CreateInstance(element, 0);
        } catch (NotSupportedException) {
            throw Codec.Refusal($"this program was compiled without {element.Name}[]; " +
                                "declare it as that, or let its property call GetList");
        }
    }

    public static Array ArrayLike(Array model, int length) =>
#if NET9_0_OR_GREATER
        Array.CreateInstanceFromArrayType(model.GetType(), length);
#else
        Array.CreateInstance(model.GetType().GetElementType(), length);
#endif

    /// <summary>
    /// Returns the methods that one calls or makes a delegate of, or null if that cannot be told.
    /// Only checks for mistakes ask, so a game meets those while it is developed, under a JIT.
    /// </summary>
#if NETCOREAPP
    [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Null skips a check.")]
#endif
    public static List<MethodBase> CalleesOf(MethodBase method) {
        const byte call = 0x28, callVirtual = 0x6F, loadFunction = 0x06, loadVirtualFunction = 0x07;
        const byte definitions = 0x06, references = 0x0A, instantiations = 0x2B;
        byte[] code;
        try {
            code = method.GetMethodBody()?.GetILAsByteArray();
        } catch (Exception cause) when (cause is NotSupportedException ||
                                        cause is InvalidOperationException) {
            return null;
        }
        if (code == null || code.Length == 0) return null;
        var callees = new List<MethodBase>();
        // An operand that happens to look like a call only adds a method, or fails to resolve.
        for (int at = 0; at + 4 < code.Length; at++) {
            byte operation = code[at], table = code[at + 4];
            if ((operation != call && operation != callVirtual && operation != loadFunction &&
                 operation != loadVirtualFunction) ||
                (table != definitions && table != references && table != instantiations)) continue;
            int token = code[at + 1] | code[at + 2] << 8 | code[at + 3] << 16 | table << 24;
            try {
                callees.Add(method.Module.ResolveMethod(token,
                    method.DeclaringType.GetGenericArguments(),
                    method.IsGenericMethod ? method.GetGenericArguments() : null));
            } catch (ArgumentException) {
                continue;
            } catch (SystemException) {
                return null;
            }
        }
        return callees;
    }
}

}
