// Turns a game's classes into descriptors, and those into a schema.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Onrep {

sealed class RpcInfo {
    public string Member, Place;
    public RpcAttribute Options;
    public readonly Layout Arguments = new Layout();
    public MethodInfo Handler;
    public uint Index;

    public byte[] Encode(object[] values, World world) {
        // C# takes a lone null, or a lone array of references, for the whole list.
        if (values == null || values.GetType() != typeof(object[])) values = new object[] {values};
        if (values.Length != Arguments.Slots.Count) {
            throw new OnrepException(ResultCode.ErrorArgument,
                $"{Place}: it has {Arguments.Slots.Count} arguments, not {values.Length}");
        }
        var data = new byte[Arguments.Size];
        Arguments.Encode(values, data, 0, world);
        return data;
    }

    public Raw.onrep_rpc_desc Describe(Arena arena) => new Raw.onrep_rpc_desc {
        size = Native.SizeOf<Raw.onrep_rpc_desc>(), kind = (uint)Options.Kind,
        name = arena.Text(Options.Name ?? Layout.SnakeCase(Member)), flags = (uint)Options.Flags,
        max_per_second = Options.MaxPerSecond, args = Arguments.Describe(arena),
    };
}

/// <summary>What a class of the game declares, with what its bases do first.</summary>
sealed class ClassInfo {
    const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic |
                                  BindingFlags.Instance | BindingFlags.DeclaredOnly;

    static readonly string[] Hooks =
        {"Spawn", "Despawn", "Role", "Relevancy", "CallRefused", "Step"};

    public readonly Type Type;
    public readonly string Place;
    public readonly Layout State = new Layout();
    public readonly List<RpcInfo> Rpcs = new List<RpcInfo>();
    public readonly Slot Input;
    public readonly MethodInfo OnStep;
    readonly ActorClassAttribute options;
    readonly MethodInfo[] methods;
    readonly Dictionary<string, Slot> slots = new Dictionary<string, Slot>();
    readonly Dictionary<Slot, byte[]> defaults = new Dictionary<Slot, byte[]>();

    public ClassInfo(Type type) {
        if (type == null || !type.IsSubclassOf(typeof(Actor)) || type.IsAbstract ||
            type.GetConstructor(Declared, null, Type.EmptyTypes, null) == null) {
            throw Codec.Refusal($"{type} must derive from Actor, and be made with no arguments");
        }
        Type = type;
        Place = $"class \"{type.Name}\"";
        options = type.GetCustomAttribute<ActorClassAttribute>() ?? new ActorClassAttribute();
        var lineage = new List<Type>();
        for (Type each = type; each != typeof(Actor); each = each.BaseType) lineage.Insert(0, each);
        methods = lineage.SelectMany(each => InOrder(each.GetMethods(Declared))).ToArray();
        // Such a member would compile, and never travel.
        foreach (FieldInfo member in lineage.SelectMany(each => each.GetFields(Declared))) {
            if (member.IsDefined(typeof(FieldAttribute), false))
                throw Refusal($"{member.Name} must be a property that calls Get and Set");
        }
        foreach (var property in lineage.SelectMany(each => InOrder(each.GetProperties(Declared))))
            if (property.IsDefined(typeof(FieldAttribute), false)) AddField(property);
        foreach (MethodInfo method in methods) {
            if (method.IsDefined(typeof(RpcAttribute), false)) AddRpc(method);
            if (method.Name.StartsWith("OnRep", StringComparison.Ordinal) &&
                method.Name.Length > 5 && char.IsUpper(method.Name[5]) &&
                !slots.ContainsKey(method.Name.Substring(5))) {
                throw Refusal($"{method.Name} names no field");
            }
        }
        if (options.Input == null) return;
        Input = new Layout().Add($"{Place}, input", options.Input.Name, options.Input, type);
        if (!(Input.Codec is StructCodec)) throw Refusal("an input is a struct");
        OnStep = Handler("OnStep", options.Input);
    }

    static IEnumerable<T> InOrder<T>(T[] members) where T : MemberInfo =>
        members.OrderBy(member => member.MetadataToken);

    OnrepException Refusal(string why) => Codec.Refusal($"{Place}: {why}");

    static Type[] ParametersOf(MethodInfo method) =>
        Array.ConvertAll(method.GetParameters(), parameter => parameter.ParameterType);

    MethodInfo Handler(string name, params Type[] parameters) {
        MethodInfo method = methods.LastOrDefault(each => each.Name == name);
        if (method == null || ParametersOf(method).SequenceEqual(parameters)) return method;
        throw Refusal($"{name} must take ({string.Join(", ", parameters.Select(p => p.Name))})");
    }

    void AddField(PropertyInfo property) {
        // Such a property would compile, and never travel.
        if (property.DeclaringType.GetField($"<{property.Name}>k__BackingField", Declared) != null)
            throw Refusal($"{property.Name} must call Get and Set");
        Slot slot = State.Add($"{Place}, field", property.Name, property.PropertyType, property);
        slot.OnRep = Handler("OnRep" + property.Name, property.PropertyType);
        slots[property.Name] = slot;
        object value = slot.Options.Default;
        if (slot.Options.DefaultFrom != null) {
            FieldInfo source = property.DeclaringType.GetField(slot.Options.DefaultFrom,
                BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static);
            if (source == null) throw Refusal($"{slot.Options.DefaultFrom} is no static field");
            value = source.GetValue(null);
        }
        if (value != null) defaults[slot] = slot.Encode(value, null);
    }

    void AddRpc(MethodInfo method) {
        if (Hooks.Contains(method.Name))
            throw Refusal($"On{method.Name} has another job; rename the RPC, and set its Name");
        var rpc = new RpcInfo {
            Member = method.Name, Place = $"{Place}, RPC \"{method.Name}\"",
            Index = (uint)Rpcs.Count, Options = method.GetCustomAttribute<RpcAttribute>(),
            Handler = Handler("On" + method.Name, ParametersOf(method)),
        };
        foreach (ParameterInfo each in method.GetParameters())
            rpc.Arguments.Add($"{rpc.Place}, argument", each.Name, each.ParameterType, each);
        Rpcs.Add(rpc);
    }

    OnrepException Missing(string what, string name) =>
        new OnrepException(ResultCode.ErrorArgument, $"{Place} has no {what} \"{name}\"");

    public Slot Field(string name) {
        Slot slot;
        return slots.TryGetValue(name ?? "", out slot) ? slot : throw Missing("field", name);
    }

    public RpcInfo Rpc(string name) =>
        Rpcs.Find(rpc => rpc.Member == name) ?? throw Missing("RPC", name);

    public Raw.onrep_class_desc Describe(Arena arena) => new Raw.onrep_class_desc {
        size = Native.SizeOf<Raw.onrep_class_desc>(), flags = (uint)options.Flags,
        name = arena.Text(Type.GetCustomAttribute<ActorClassAttribute>(false)?.Name ??
                          Layout.SnakeCase(Type.Name)),
        relevancy = (uint)options.Relevancy, radius = options.Radius, priority = options.Priority,
        update_rate = options.UpdateRate, state = State.Describe(arena),
        input = Input == null ? IntPtr.Zero : ((StructCodec)Input.Codec).Layout.Describe(arena),
        rpcs = arena.Structs(Rpcs.Select(rpc => rpc.Describe(arena)).ToArray()),
        rpc_count = (uint)Rpcs.Count, defaults = arena.Bytes(DefaultState()),
    };

    /// <summary>Returns null if the class gives no default.</summary>
    byte[] DefaultState() {
        if (defaults.Count == 0) return null;
        var data = new byte[State.Size];
        foreach (var each in defaults) each.Value.CopyTo(data, each.Key.Offset);
        return data;
    }
}

/// <summary>
/// A game's classes, in the same order on every machine. Any number of worlds can share it.
/// </summary>
public sealed class Schema : Wrapper {
    internal readonly ClassInfo[] Classes;

    public Schema(params Type[] classes) {
        Classes = Array.ConvertAll(classes, type => new ClassInfo(type));
        using (var arena = new Arena()) {
            var descs = Array.ConvertAll(Classes, each => each.Describe(arena));
            Own(Create(descs, arena), Raw.onrep_schema_destroy);
        }
    }

    static IntPtr Create(Raw.onrep_class_desc[] classes, Arena arena) {
        var desc = new Raw.onrep_schema_desc {
            size = Native.SizeOf<Raw.onrep_schema_desc>(), classes = arena.Structs(classes),
            class_count = (uint)classes.Length,
        };
        var error = new Raw.onrep_error();
        IntPtr schema = Raw.onrep_schema_create(ref desc, ref error);
        Native.Check(error);
        return schema;
    }

    /// <summary>A client joins only a server with the same.</summary>
    public ulong Hash => Kept(Raw.onrep_schema_hash(Pointer));

    /// <summary>Returns the ids of a class and of those derived from it.</summary>
    internal IEnumerable<uint> IdsUnder(Type type) {
        for (uint id = 0; id < Classes.Length; id++)
            if (type.IsAssignableFrom(Classes[id].Type)) yield return id;
    }

    internal uint ClassId(Type type) {
        int index = Array.FindIndex(Classes, each => each.Type == type);
        if (index >= 0) return (uint)index;
        throw new OnrepException(ResultCode.ErrorArgument, $"{type} is not in the world's schema");
    }
}

}
