// The event that is being handled, read where the library has it.
using System;
using System.Diagnostics.CodeAnalysis;

namespace Onrep {

/// <summary>
/// An event that makes no garbage. Text, Old, Data, Argument and Written work only while it is
/// being handled; World.Event is a copy to keep. onrep/event.h says what each type fills in.
/// </summary>
public struct LiveEvent {
    readonly World world;
    readonly ulong number;
    readonly Raw.onrep_event source;
    readonly Slot changed;

    internal LiveEvent(World world, ulong number, Raw.onrep_event source) : this() {
        this.world = world;
        this.number = number;
        this.source = source;
        Peer = world.PeerOf(source.peer);
        Actor = world.Known(source.actor) ?? (source.actor == 0 ? null : world.Find(source.actor));
        // The actor of a refused call may be gone by now.
        if (Type == EventType.Rpc || Type == EventType.CallRefused)
            Rpc = Class.Rpcs[(int)source.index];
        if (Type == EventType.OnRep || IsOfAnElement)
            changed = Class.State.Slots[(int)source.index];
    }

    public EventType Type => (EventType)source.type;
    [MaybeNull] public Actor Actor { get; }
    /// <summary>For an RPC, the player who called it; null if that was the server.</summary>
    [MaybeNull] public Peer Peer { get; }
    public ulong Tick => source.tick;
    public double Age => source.age;
    public EventFlag Flags => (EventFlag)source.flags;
    public Reason Reason => (Reason)source.reason;
    public ResultCode Code => (ResultCode)source.code;
    public ulong Replaced => source.replaced;
    public int? Element => source.element == Raw.NO_INDEX ? (int?)null : (int)source.element;
    /// <summary>The property of a field, or the method of an RPC.</summary>
    [MaybeNull] public string Name => Rpc?.Member ?? changed?.Member;

    public string Text {
        get { using (Hold()) return Native.Text(source.text); }
    }

    /// <summary>A field's or an element's old value, or the former owner or parent.</summary>
    public T Old<T>() {
        using (Hold()) return Read<T>(OldCodec, OldAddress, "old value");
    }

    /// <summary>A step's input, or a collection's new element.</summary>
    public T Data<T>() {
        using (Hold()) return Read<T>(DataCodec, source.data, "data");
    }

    /// <summary>One of an RPC's arguments.</summary>
    public T Argument<T>(int index) {
        using (Hold()) {
            bool exists = Type == EventType.Rpc && index >= 0 && index < Rpc.Arguments.Slots.Count;
            Slot slot = exists ? Rpc.Arguments.Slots[index] : null;
            return Read<T>(slot?.Codec, source.data + (slot?.Offset ?? 0), "such argument");
        }
    }

    /// <summary>Reads from an owner's write, as in `e.Written((Hero it) => it.Aim)`.</summary>
    public TValue Written<T, TValue>(Func<T, TValue> read) where T : Actor {
        using (Hold()) {
            if (Type != EventType.Write || !(Actor is T)) throw Lacks("write", typeof(T));
            return Actor.Peek(source.data, read);
        }
    }

    internal RpcInfo Rpc { get; }

    internal Handler Handler =>
        Actor == null ? null : Type == EventType.Rpc ? Rpc.Handler :
        Type == EventType.OnRep ? changed.OnRep : Type == EventType.Step ? Class.OnStep : null;

    /// <summary>Returns the arguments of its handler, which last until the next read.</summary>
    internal object[] LendArguments() {
        Workspace workspace = world.Workspace;
        if (Type != EventType.Rpc) {
            object[] one = workspace.ArgumentList(1);
            Codec codec = Type == EventType.Step ? DataCodec : OldCodec;
            IntPtr at = Type == EventType.Step ? source.data : OldAddress;
            one[0] = codec.Lend(workspace.Copy(at, codec.Size), 0, world, workspace.Memos);
            return one;
        }
        object[] all = workspace.ArgumentList(Rpc.Arguments.Slots.Count);
        byte[] data = workspace.Copy(source.data, Rpc.Arguments.Size);
        foreach (Slot slot in Rpc.Arguments.Slots)
            all[slot.Index] = slot.Codec.Lend(data, slot.Offset, world, workspace.Memos);
        return all;
    }

    internal object CopyOld() => Copy(OldCodec, OldAddress);

    internal object CopyData() {
        if (Type == EventType.PeerAsks) return Native.Copy(source.data, (int)source.data_size);
        if (Type == EventType.Write) return Actor?.Frozen(source.data);
        if (Type != EventType.Rpc) return Copy(DataCodec, source.data);
        return Rpc.Arguments.Decode(Native.Copy(source.data, Rpc.Arguments.Size), 0, world);
    }

    ClassInfo Class => world.Schema.Classes[source.class_id];

    bool IsOfAnElement => Type >= EventType.ElementAdded && Type <= EventType.ElementRemoved;

    Codec ElementCodec =>
        (changed.Codec as ArrayCodec)?.Element ?? ((CollectionCodec)changed.Codec).Element;

    Codec OldCodec =>
        source.old_value == IntPtr.Zero ? null : IsOfAnElement ? ElementCodec :
        Type == EventType.Owner ? ReferenceCodec.OfPeers :
        Type == EventType.Parent ? ReferenceCodec.OfActors : changed?.Codec;

    // A count lies before the value.
    IntPtr OldAddress =>
        Type == EventType.OnRep ? source.old_state + changed.Offset : source.old_value;

    Codec DataCodec =>
        source.data == IntPtr.Zero ? null : IsOfAnElement ? ElementCodec :
        Type == EventType.Step ? Class.Input?.Codec : null;

    object Copy(Codec codec, IntPtr at) => codec?.Decode(Native.Copy(at, codec.Size), 0, world);

    T Read<T>(Codec codec, IntPtr at, string what) {
        if (codec == null || !typeof(T).IsAssignableFrom(codec.Type)) throw Lacks(what, typeof(T));
        return codec.Read<T>(world.Workspace.Copy(at, codec.Size), 0, world, world.Workspace.Memos);
    }

    OnrepException Lacks(string what, Type type) => new OnrepException(
        ResultCode.ErrorArgument, $"this {Type} event has no {what} of type {type.Name}");

    Holding Hold() {
        if (world != null) {
            Holding held = world.Hold();
            if (world.IsHandling(number)) return held;
            held.Dispose();
        }
        throw new OnrepException(ResultCode.ErrorState,
                                 "this event is not being handled; World.Event is a copy to keep");
    }
}

}
