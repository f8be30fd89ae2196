// A game's classes as one schema.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;

namespace Onrep {

/// <summary>
/// A game's classes, in the same order on every machine. Any number of worlds, on any threads, can
/// share it. A class's base is its nearest ancestor among the classes before it.
/// </summary>
public sealed class Schema : Wrapper {
    const int ReportBytes = 1 << 16;

    internal readonly ClassInfo[] Classes;
    readonly Dictionary<Type, uint> ids = new Dictionary<Type, uint>();
    // For each class and each of its ancestors: the ids of all that are it or derive from it.
    readonly Dictionary<Type, List<uint>> families = new Dictionary<Type, List<uint>>();
    readonly List<uint> noFamily = new List<uint>();

    public Schema(params Type[] classes) {
        Classes = Array.ConvertAll(classes, type => new ClassInfo(type));
        Array.ForEach(Classes, Mistakes.Refuse);
        using (var arena = new Arena()) {
            var descs = new Raw.onrep_class_desc[Classes.Length];
            for (uint id = 0; id < Classes.Length; id++) {
                ClassInfo info = Classes[id];
                Type parent = info.Lineage.LastOrDefault(ids.ContainsKey);
                descs[id] = info.Describe(parent == null ? null : Classes[ids[parent]], arena);
                ids[info.Type] = id;
                foreach (Type type in info.Lineage.Concat(new[] {typeof(Actor)})) {
                    if (!families.ContainsKey(type)) families[type] = new List<uint>();
                    families[type].Add(id);
                }
            }
            var desc = new Raw.onrep_schema_desc {
                size = Native.SizeOf<Raw.onrep_schema_desc>(), classes = arena.Structs(descs),
                class_count = (uint)descs.Length,
            };
            var error = new Raw.onrep_error();
            Own(Raw.onrep_schema_create(ref desc, ref error), Raw.onrep_schema_destroy);
            Native.Check(error);
        }
    }

    Schema(IntPtr read) { Own(read, Raw.onrep_schema_destroy); }

    /// <summary>
    /// Returns typeof(T), and keeps a trimmer or NativeAOT from dropping T's members. For those,
    /// pass each class through this, and call it once for each struct that travels.
    /// </summary>
    public static Type Keep<[DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.All)] T>() =>
        typeof(T);

    /// <summary>
    /// Reads what ToBytes gave, to compare or print. It has no classes for a world.
    /// </summary>
    public static Schema FromBytes(byte[] bytes) {
        Native.NeedRange(bytes, 0, 0);
        var error = new ErrorBuffer();
        using (Pinned source = new Pinned(bytes), cause = error.Pin()) {
            IntPtr read = Raw.onrep_schema_read(source.Address, (uint)bytes.Length, IntPtr.Zero,
                                                cause.Address);
            return read != IntPtr.Zero ? new Schema(read) : throw error.Failure();
        }
    }

    /// <summary>
    /// A client joins only a server with the same, or with WorldFlag.AllowPatches.
    /// </summary>
    public ulong Hash => Kept(Raw.onrep_schema_hash(Pointer));

    public byte[] ToBytes() => Write(SchemaFormat.Bytes);

    /// <summary>For people, and for tools that make classes from it.</summary>
    public string ToJson() {
        byte[] text = Write(SchemaFormat.Json);
        return Native.Text(text, 0, text.Length);
    }

    /// <summary>
    /// Returns whether a client with that schema can join a server with this one and
    /// WorldFlag.AllowPatches. The report has a line for each difference.
    /// </summary>
    public bool Admits(Schema client, out string report) {
        if (client == null) throw new ArgumentNullException(nameof(client));
        var text = new byte[ReportBytes];
        var error = new Raw.onrep_error();
        var result = (ResultCode)client.Kept(Kept(
            Raw.onrep_schema_compare(Pointer, client.Pointer, text, ReportBytes, ref error)));
        if (result != ResultCode.ErrorSchema) Native.Check(error);
        report = Native.Text(text, 0, text.Length);
        return result == ResultCode.Ok;
    }

    byte[] Write(SchemaFormat format) {
        var error = new Raw.onrep_error();
        uint size = Raw.onrep_schema_write(Pointer, (uint)format, IntPtr.Zero, 0, ref error);
        Native.Check(error);
        var bytes = new byte[size];
        using (var pin = new Pinned(bytes))
            Raw.onrep_schema_write(Pointer, (uint)format, pin.Address, size, ref error);
        Native.Check(Kept(error));
        return bytes;
    }

    // The collector may take this while a call that was given its pointer still runs.
    T Kept<T>(T result) {
        GC.KeepAlive(this);
        return result;
    }

    /// <summary>Returns a copy of the state with which a class's actors start.</summary>
    internal byte[] DefaultsOf(uint id) {
        IntPtr defaults = Native<Raw.onrep_class_desc>.Read(
            Raw.onrep_schema_class(Pointer, id, IntPtr.Zero)).defaults;
        int size = Classes[id].State.Size;
        return Kept(defaults == IntPtr.Zero ? new byte[size] : Native.Copy(defaults, size));
    }

    /// <summary>Returns the ids of a class and of those derived from it.</summary>
    internal List<uint> IdsUnder(Type type) {
        List<uint> family;
        return families.TryGetValue(type, out family) ? family : noFamily;
    }

    internal uint ClassId(Type type) {
        uint id;
        return ids.TryGetValue(type, out id) ? id : throw new OnrepException(
            ResultCode.ErrorArgument, $"{type} is not in the world's schema");
    }
}

}
