// Refuses what would compile and then do nothing: a member that never travels, or a handler that
// never runs. None of the game's code is run to find out.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;

namespace Onrep {

static class Mistakes {
    const BindingFlags Declared = ClassInfo.Declared;

    /// <summary>The handlers that a class overrides.</summary>
    public static readonly MethodInfo[] Hooks = typeof(Actor).GetMethods(Declared)
        .Where(each => each.IsFamily && each.IsVirtual).ToArray();

    public static void Refuse(ClassInfo info) {
        foreach (Type type in info.Lineage) {
            foreach (FieldInfo member in type.GetFields(Declared)) {
                if (member.IsDefined(typeof(FieldAttribute), false))
                    throw info.Refusal($"{member.Name} must be a property that calls Get and Set");
            }
            foreach (PropertyInfo property in type.GetProperties(Declared))
                CheckProperty(info, property);
        }
        foreach (Type face in info.Type.GetInterfaces()) CheckInterface(info, face);
        Dictionary<string, Type[]> vacancies = Vacancies(info);
        foreach (MethodInfo method in info.Methods) {
            string name = method.Name;
            if (method.IsDefined(typeof(RpcAttribute), true) && !Reaches(method, IsCall))
                throw info.Refusal($"{name} must call Call; its work goes in On{name}");
            if (!method.IsSpecialName) CheckHandler(info, method, vacancies);
        }
    }

    /// <summary>
    /// For a call with no handler, which is right if a listener takes it. An exception would let a
    /// client stop a server.
    /// </summary>
    public static void ReportMissed(RpcInfo rpc, bool isHeard) {
        if (rpc.WasMissed || (isHeard && rpc.Lookalike == null)) return;
        rpc.WasMissed = true;
        Warn($"{rpc.Place} was called, but there is no method On{rpc.Member}" +
             (rpc.Lookalike == null ? "" : $"; is {rpc.Lookalike} meant to be that?"));
    }

    /// <summary>A game may mean such a property to stay behind, so this only warns.</summary>
    public static void CheckStruct(Type type) {
        string[] hidden = Array.ConvertAll(
            type.GetFields(BindingFlags.NonPublic | BindingFlags.Instance),
            each => Plain(each.Name));
        foreach (PropertyInfo property in type.GetProperties(StructCodec.Public)) {
            string name = Plain(property.Name);
            if (hidden.Intersect(new[] {name, "m" + name, $"<{name}>kbackingfield"}).Any())
                Warn($"struct \"{type.Name}\": {property.Name} does not travel; make it a field");
        }
    }

    static void Warn(string text) => Console.Error.WriteLine($"onrep: {text}");

    static bool IsOurs(MethodBase method, string start) =>
        method.DeclaringType == typeof(Raw) || (method.DeclaringType == typeof(Actor) &&
            method.Name.StartsWith(start, StringComparison.Ordinal));

    static bool IsCall(MethodBase method) => IsOurs(method, "Call");

    static bool IsOverride(MethodInfo method) =>
        method.GetBaseDefinition().DeclaringType != method.DeclaringType;

    static void CheckProperty(ClassInfo info, PropertyInfo property) {
        MethodInfo getter = property.GetMethod, setter = property.SetMethod;
        if (!property.IsDefined(typeof(FieldAttribute), false) &&
            !(info.HasField(property.Name) && IsOverride(getter ?? setter))) return;
        string automatic = $"<{property.Name}>k__BackingField";
        // A setter may also ask the server, or write another field.
        if ((getter ?? setter).IsStatic ||
            property.DeclaringType.GetField(automatic, Declared) != null ||
            (getter != null && !Reaches(getter, each => IsOurs(each, "Get"))) ||
            (setter != null && !Reaches(setter, each => IsOurs(each, "Set") || IsCall(each) ||
                                                        (IsDeclared(each) && !IsGetter(each))))) {
            throw info.Refusal($"{property.Name} must call Get and Set, and hold no value itself");
        }
    }

    static void CheckInterface(ClassInfo info, Type face) {
        foreach (MemberInfo member in face.GetMembers()) {
            if ((member.IsDefined(typeof(FieldAttribute), false) && !info.HasField(member.Name)) ||
                (member.IsDefined(typeof(RpcAttribute), false) &&
                 !info.Rpcs.Exists(rpc => rpc.Member == member.Name)))
                throw info.Refusal($"{member.Name} needs its attribute here, not in {face.Name}");
        }
    }

    static bool IsGetter(MethodBase method) =>
        method.Name.StartsWith("get_", StringComparison.Ordinal);

    /// <summary>Whether it is an RPC, or a part of a field's property.</summary>
    static bool IsDeclared(MethodBase method) =>
        method.IsDefined(typeof(RpcAttribute), false) ||
        (method.IsSpecialName && method.DeclaringType.GetProperties(Declared).Any(each =>
            each.Name == method.Name.Substring(4) && each.IsDefined(typeof(FieldAttribute))));

    static bool IsInAnActor(Type type) =>
        type != null && (type.IsSubclassOf(typeof(Actor)) || IsInAnActor(type.DeclaringType));

    /// <summary>
    /// Whether a method may call a wanted one, itself or through an actor's helpers.
    /// </summary>
    static bool Reaches(MethodBase start, Func<MethodBase, bool> isWanted) {
        var found = new List<MethodBase> {start};
        for (int i = 0; i < found.Count; i++) {
            List<MethodBase> callees = AheadOfTime.CalleesOf(found[i]);
            if (callees == null || callees.Any(isWanted) ||
                found[i].IsDefined(typeof(StateMachineAttribute), false)) return true;
            found.AddRange(callees.Except(found).Where(each => IsInAnActor(each.DeclaringType) &&
                (each.Name == start.Name || !IsDeclared(each))).ToArray());
        }
        return false;
    }

    static bool HasBody(MethodBase method) =>
        !method.IsAbstract && method.MethodImplementationFlags != MethodImplAttributes.Runtime;

    static IEnumerable<MethodBase> CodeOf(Type type) =>
        type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors(Declared))
            .Concat(type.GetNestedTypes(Declared).SelectMany(CodeOf));

    /// <summary>Whether its own class may call it, which shows that it has another job.</summary>
    static bool IsCalled(MethodInfo method) =>
        CodeOf(method.DeclaringType).Where(HasBody).Select(AheadOfTime.CalleesOf)
            .Any(callees => callees == null || callees.Any(each => each.Name == method.Name));

    /// <summary>The handlers that the class could have, and lacks, with their parameters.</summary>
    static Dictionary<string, Type[]> Vacancies(ClassInfo info) {
        var vacancies = new Dictionary<string, Type[]>();
        foreach (RpcInfo rpc in info.Rpcs.Where(each => each.Handler == null))
            vacancies["On" + rpc.Member] = ClassInfo.ParametersOf(rpc.Method);
        foreach (Slot slot in info.State.Slots.Where(each => each.OnRep == null))
            vacancies["OnRep" + slot.Member] = new[] {slot.Codec.Type};
        if (info.OnStep == null && info.HasPredictedFields) vacancies["OnStep"] = Type.EmptyTypes;
        if (info.OnStep == null && info.Input != null)
            vacancies["OnStep"] = new[] {info.Input.Codec.Type};
        foreach (MethodInfo hook in Hooks) {
            if (!info.Methods.Any(each => each.Name == hook.Name && IsOverride(each)))
                vacancies[hook.Name] = ClassInfo.ParametersOf(hook);
        }
        return vacancies;
    }

    static void CheckHandler(ClassInfo info, MethodInfo method,
                             Dictionary<string, Type[]> vacancies) {
        string name = method.Name;
        if (IsHandler(info, method) && IsIterator(method) && !IsCalled(method))
            throw info.Refusal($"{name} is an iterator, so its body would never run");
        if (IsOverride(method) || name.Contains("<") || name.Contains(".") ||
            method.GetCustomAttributes(typeof(RpcAttribute), false).Length > 0 ||
            name == info.OnStep?.Method.Name || info.Rpcs.Exists(rpc => name == "On" + rpc.Member))
            return;
        if (name.StartsWith("OnRep", StringComparison.Ordinal) && name.Length > 5) {
            if (info.HasField(name.Substring(5))) return;
            if (char.IsUpper(name[5])) throw info.Refusal($"{name} names no field");
        }
        string plain = Plain(name);
        foreach (var vacancy in vacancies.OrderBy(each =>
                     AsOnRep(plain) == Plain(each.Key) ? 0 : Distance(plain, Plain(each.Key)))) {
            if (!Resembles(info, method, vacancy.Key, vacancy.Value) || IsCalled(method)) continue;
            throw info.Refusal($"{name} would never run; " + (
                name != vacancy.Key ? $"is it meant to be {vacancy.Key}?" :
                name == "OnStep" ? "give the class that Input" :
                "it must be `protected override`"));
        }
        // Another class may call it, so only a call that nothing handles shows the mistake.
        foreach (RpcInfo rpc in info.Rpcs.Where(each => each.Handler == null))
            if (MayHandle(method, rpc) && !IsCalled(method)) rpc.Lookalike = name;
    }

    static bool IsHandler(ClassInfo info, MethodInfo method) =>
        info.Rpcs.Select(rpc => rpc.Handler).Concat(info.State.Slots.Select(slot => slot.OnRep))
            .Concat(new[] {info.OnStep}).Any(handler => handler?.Method == method);

    static bool IsIterator(MethodInfo method) =>
        method.IsDefined(typeof(IteratorStateMachineAttribute), false) ||
        typeof(IEnumerator).IsAssignableFrom(method.ReturnType);

    static bool MayHandle(MethodInfo method, RpcInfo rpc) =>
        ClassInfo.ParametersOf(method).SequenceEqual(ClassInfo.ParametersOf(rpc.Method)) &&
        (method.Name.StartsWith("On", StringComparison.Ordinal) ||
         Plain(method.Name).Contains(Plain(rpc.Member)));

    static bool Resembles(ClassInfo info, MethodInfo method, string name, Type[] parameters) {
        string written = Plain(method.Name), meant = Plain(name);
        bool fits = ClassInfo.ParametersOf(method).SequenceEqual(parameters);
        bool isHook = Hooks.Any(hook => hook.Name == name);
        // Another class may call what is not private.
        if (isHook && !method.IsPrivate) return fits && written == meant;
        if (written == meant) return true;
        if (Distance(written, meant) <= (meant.Length < 7 ? 1 : 2)) return fits || method.IsPrivate;
        // Whatever it is called, nothing else can run it.
        return fits && method.IsPrivate && method.GetCustomAttributes(false).All(IsTheCompilers) &&
               (info.Rpcs.Exists(rpc => name == "On" + rpc.Member && MayHandle(method, rpc)) ||
                meant == AsOnRep(written));
    }

    // Any other attribute may be how a framework finds the method.
    static bool IsTheCompilers(object attribute) =>
        attribute.GetType().Namespace == typeof(StateMachineAttribute).Namespace;

    /// <summary>Reads the plain forms of OnLife and OnLifeChanged as that of OnRepLife.</summary>
    static string AsOnRep(string plain) => Regex.Replace(plain, "^on(.+?)(changed)?$", "onrep$1");

    static string Plain(string name) => name.Replace("_", "").ToLowerInvariant();

    /// <summary>
    /// The letters to add, drop, change or swap that turn one text into the other.
    /// </summary>
    static int Distance(string a, string b) {
        if (Math.Abs(a.Length - b.Length) > 2) return int.MaxValue;
        var cost = new int[a.Length + 1, b.Length + 1];
        for (int i = 0; i <= a.Length; i++) {
            for (int j = 0; j <= b.Length; j++) {
                cost[i, j] = i == 0 || j == 0 ? i + j : Math.Min(
                    Math.Min(cost[i - 1, j], cost[i, j - 1]) + 1,
                    cost[i - 1, j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1));
                if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                    cost[i, j] = Math.Min(cost[i, j], cost[i - 2, j - 2] + 1);
            }
        }
        return cost[a.Length, b.Length];
    }
}

}
