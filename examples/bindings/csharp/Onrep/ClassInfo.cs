// Reads a game's class by reflection, and describes it to the library.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Onrep {

sealed class RpcInfo {
    public string Member, Name, Place;
    public MethodInfo Method;
    public RpcAttribute Options;
    public Layout Arguments;
    public Handler Handler;
    public uint Index;
    /// <summary>A method that may be meant as its missing handler, or null.</summary>
    public string Lookalike;
    /// <summary>A call has run with nobody to take it, and that has been said.</summary>
    public bool WasMissed;

    public Raw.onrep_rpc_desc Describe(Arena arena) => new Raw.onrep_rpc_desc {
        size = Native.SizeOf<Raw.onrep_rpc_desc>(), kind = (uint)Options.Kind,
        name = arena.Text(Name), flags = (uint)Options.Flags,
        former_names = arena.Text(Layout.FormerNames(Options.FormerNames, Name)),
        max_per_second = Options.MaxPerSecond, args = Arguments.Describe(arena),
    };
}

/// <summary>What a class of the game declares, with what its bases do first.</summary>
sealed class ClassInfo {
    public const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic |
        BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    public readonly Type Type;
    public readonly string Name, Place;
    /// <summary>The class and its bases below Actor, the first base first.</summary>
    public readonly List<Type> Lineage = new List<Type>();
    // Every runtime that this is for lists members in the order in which they are written.
    public readonly MethodInfo[] Methods;
    public readonly Layout State;
    public readonly List<RpcInfo> Rpcs = new List<RpcInfo>();
    public readonly Slot Input;
    public readonly Handler OnStep;
    readonly ActorClassAttribute options;
    readonly string formerNames;
    readonly ConstructorInfo constructor;
    readonly Dictionary<string, Slot> slots = new Dictionary<string, Slot>();
    readonly Dictionary<string, RpcInfo> rpcs = new Dictionary<string, RpcInfo>();
    readonly Dictionary<int, byte[]> defaults = new Dictionary<int, byte[]>();

    public ClassInfo(Type type) {
        constructor = type?.GetConstructor(Declared & ~BindingFlags.Static, null, Type.EmptyTypes,
                                           null);
        if (constructor == null || !type.IsSubclassOf(typeof(Actor)) || type.IsAbstract)
            throw Codec.Refusal($"{type} must derive from Actor, and be made with no arguments");
        Type = type;
        Place = $"class \"{type.Name}\"";
        options = type.GetCustomAttribute<ActorClassAttribute>() ?? new ActorClassAttribute();
        var own = type.GetCustomAttribute<ActorClassAttribute>(false);
        Name = own?.Name ?? Layout.SnakeCase(type.Name);
        formerNames = Layout.FormerNames(own?.FormerNames, Name);
        State = new Layout(type.Name);
        for (Type each = type; each != typeof(Actor); each = each.BaseType) Lineage.Insert(0, each);
        Methods = Lineage.SelectMany(each => each.GetMethods(Declared)).ToArray();

        foreach (PropertyInfo property in Lineage.SelectMany(each => each.GetProperties(Declared)))
            if (property.IsDefined(typeof(FieldAttribute), false)) AddField(property);
        foreach (MethodInfo method in Methods)
            if (method.IsDefined(typeof(RpcAttribute), false)) AddRpc(method);
        Type input = Lineage
            .Select(each => each.GetCustomAttribute<ActorClassAttribute>(false)?.Input)
            .LastOrDefault(each => each != null);
        if (input != null) {
            Input = new Layout("").Add($"{Place}, input", input.Name, input, type);
            if (!(Input.Codec is StructCodec)) throw Refusal("an input is a struct");
            OnStep = HandlerOf("OnStep", new[] {input});
        } else if (HasPredictedFields) {
            OnStep = Find("OnStep", Type.EmptyTypes);
        }
    }

    public bool HasPredictedFields =>
        State.Slots.Any(slot => (slot.Options.Flags & FieldFlag.Predicted) != 0);

    bool HasStepWithoutInput => HasPredictedFields && Find("OnStep", Type.EmptyTypes) != null;

    bool HearsOfRelations =>
        Methods.Any(each => each.Name == "OnOwnerReplaced" || each.Name == "OnParentReplaced");

    public OnrepException Refusal(string why) => Codec.Refusal($"{Place}: {why}");

    public static Type[] ParametersOf(MethodBase method) =>
        Array.ConvertAll(method.GetParameters(), parameter => parameter.ParameterType);

    Handler Find(string name, Type[] parameters) {
        MethodInfo method = Methods.LastOrDefault(
            each => each.Name == name && ParametersOf(each).SequenceEqual(parameters));
        if (method?.IsStatic == true) throw Refusal($"{name} must not be static");
        return method == null ? null : new Handler(method);
    }

    /// <summary>
    /// Returns the method that takes the first list it can, or null if none has the name.
    /// </summary>
    Handler HandlerOf(string name, params Type[][] lists) {
        MethodInfo last = Methods.LastOrDefault(each => each.Name == name);
        if (last == null) return null;
        string wanted = string.Join(", ", lists[0].Select(each => each.Name));
        // A base's handler must not run in place of one that a derived class has got wrong.
        return lists.Select(list => Find(name, list))
                    .FirstOrDefault(each => each?.Method.DeclaringType == last.DeclaringType) ??
               throw Refusal($"{name} must take ({wanted})");
    }

    void AddField(PropertyInfo property) {
        Slot slot = State.Add($"{Place}, field", property.Name, property.PropertyType, property);
        Type[] old = slot.Codec is CollectionCodec ? Type.EmptyTypes : new[] {slot.Codec.Type};
        slot.OnRep = HandlerOf("OnRep" + property.Name, old, Type.EmptyTypes);
        slots[property.Name] = slot;
        object value = slot.Options.Default;
        if (slot.Options.DefaultFrom != null) {
            FieldInfo source = property.DeclaringType.GetField(slot.Options.DefaultFrom,
                BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static);
            if (source == null) throw Refusal($"{slot.Options.DefaultFrom} is no static field");
            value = source.GetValue(null);
        }
        if (value != null) defaults[slot.Index] = slot.Encode(value, null);
        else defaults.Remove(slot.Index);
    }

    void AddRpc(MethodInfo method) {
        if (method.Name == "Step" || Mistakes.Hooks.Any(hook => hook.Name == "On" + method.Name))
            throw Refusal($"On{method.Name} has another job; rename the RPC, and set its Name");
        RpcInfo earlier;
        if (rpcs.TryGetValue(method.Name, out earlier) &&
            !ParametersOf(earlier.Method).SequenceEqual(ParametersOf(method)))
            throw Refusal($"two RPCs are called {method.Name}; rename one");
        var given = method.GetCustomAttribute<RpcAttribute>(false);
        var rpc = new RpcInfo {
            Member = method.Name,
            Name = given.Name ?? earlier?.Name ?? Layout.SnakeCase(method.Name),
            Place = $"{Place}, RPC \"{method.Name}\"", Method = method, Options = given,
            Index = earlier?.Index ?? (uint)Rpcs.Count, Arguments = new Layout(method.Name),
            Handler = HandlerOf("On" + method.Name, ParametersOf(method)),
        };
        foreach (ParameterInfo each in method.GetParameters())
            rpc.Arguments.Add($"{rpc.Place}, argument", each.Name, each.ParameterType, each);
        rpcs[method.Name] = rpc;
        if (earlier == null) Rpcs.Add(rpc);
        else Rpcs[(int)rpc.Index] = rpc;
    }

    OnrepException Missing(string what, string name) =>
        new OnrepException(ResultCode.ErrorArgument, $"{Place} has no {what} \"{name}\"");

    public bool HasField(string name) => slots.ContainsKey(name);

    public Slot Field(string name) {
        Slot slot;
        return slots.TryGetValue(name ?? "", out slot) ? slot : throw Missing("field", name);
    }

    public RpcInfo Rpc(string name) {
        RpcInfo rpc;
        return rpcs.TryGetValue(name ?? "", out rpc) ? rpc : throw Missing("RPC", name);
    }

    public Actor Construct() {
        try {
            return (Actor)constructor.Invoke(null);
        } catch (TargetInvocationException wrapped) {
            throw Handler.Unwrapped(wrapped);
        }
    }

    /// <summary>
    /// It lists all that it inherits, so `parent`, which may be null, adds nothing.
    /// </summary>
    public Raw.onrep_class_desc Describe(ClassInfo parent, Arena arena) =>
        new Raw.onrep_class_desc {
            size = Native.SizeOf<Raw.onrep_class_desc>(), name = arena.Text(Name),
            flags = (uint)(options.Flags | (parent != null ? ClassFlag.OwnSettings : 0) |
                           (HearsOfRelations ? ClassFlag.NotifyRelations : 0) |
                           (HasStepWithoutInput ? ClassFlag.Stepped : 0)),
            @base = arena.Text(parent?.Name), former_names = arena.Text(formerNames),
            relevancy = (uint)options.Relevancy, radius = options.Radius,
            priority = options.Priority, update_rate = options.UpdateRate,
            state = State.Describe(arena),
            input = (Input?.Codec as StructCodec)?.Layout.Describe(arena) ?? IntPtr.Zero,
            rpcs = arena.Structs(Rpcs.Select(rpc => rpc.Describe(arena)).ToArray()),
            rpc_count = (uint)Rpcs.Count,
            defaults = arena.Bytes(
                defaults.Count + (parent?.defaults.Count ?? 0) == 0 ? null : DefaultState()),
        };

    byte[] DefaultState() {
        var data = new byte[State.Size];
        foreach (var each in defaults) each.Value.CopyTo(data, State.Slots[each.Key].Offset);
        return data;
    }
}

}
