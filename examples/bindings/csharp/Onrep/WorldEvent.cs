// Copies of the library's events, and the methods that they are for.
using System;
using System.Reflection;
using System.Runtime.ExceptionServices;

namespace Onrep {

/// <summary>A copy, which the game may keep. onrep/event.h says what each type fills in.</summary>
public sealed class WorldEvent {
    readonly Raw.onrep_event source;
    MethodInfo method;

    public EventType Type => (EventType)source.type;
    public Actor Actor { get; }
    public Peer Peer { get; }
    public ulong Tick => source.tick;
    public double Age => source.age;
    public EventFlag Flags => (EventFlag)source.flags;
    public Reason Reason => (Reason)source.reason;
    public ResultCode Code => (ResultCode)source.code;
    public string Text { get; }
    public ulong Replaced => source.replaced;
    public int? Element => source.element == Raw.NO_INDEX ? (int?)null : (int)source.element;
    /// <summary>The property of a field, or the method of an RPC.</summary>
    public string Name { get; private set; }
    /// <summary>A field's or an element's old value.</summary>
    public object Old { get; private set; }
    /// <summary>A ticket, an RPC's arguments, an input, or a view with an owner's write.</summary>
    public object Data { get; private set; }

    internal WorldEvent(World world, Raw.onrep_event source) {
        this.source = source;
        Peer = Peer.OrNull(world, source.peer);
        Text = Native.Text(source.text);
        if (Type == EventType.PeerAsks) Data = Native.Copy(source.data, (int)source.data_size);
        // Its actor may be gone by now.
        if (Type == EventType.CallRefused)
            Name = world.Schema.Classes[source.class_id].Rpcs[(int)source.index].Member;
        Actor = world.Known(source.actor) ?? world.Find(source.actor);
        if (Actor != null) AddDetails(Actor.Info, world);
    }

    static object Read(Codec codec, IntPtr at, World world) =>
        codec.Decode(Native.Copy(at, codec.Size), 0, world);

    void AddDetails(ClassInfo info, World world) {
        if (Type == EventType.Rpc) {
            RpcInfo rpc = info.Rpcs[(int)source.index];
            Name = rpc.Member;
            method = rpc.Handler;
            Data = rpc.Arguments.Decode(Native.Copy(source.data, rpc.Arguments.Size), 0, world);
        } else if (Type == EventType.Step && info.Input != null) {
            method = info.OnStep;
            Data = Read(info.Input.Codec, source.data, world);
        } else if (Type == EventType.Write) {
            Data = Actor.Frozen(source.data);
        } else if (Type == EventType.OnRep) {
            Slot slot = info.State.Slots[(int)source.index];
            Name = slot.Member;
            method = slot.OnRep;
            Old = Read(slot.Codec, source.old_state + slot.Offset, world);
        } else if (Type >= EventType.ElementAdded && Type <= EventType.ElementRemoved) {
            Slot slot = info.State.Slots[(int)source.index];
            Name = slot.Member;
            if (source.old_value != IntPtr.Zero)
                Old = Read(((ArrayCodec)slot.Codec).Element, source.old_value, world);
        }
    }

    internal void RunMethod() {
        Actor?.RunHook(this);
        object[] arguments = Type == EventType.Rpc ? (object[])Data
                                                   : new[] {Type == EventType.Step ? Data : Old};
        try {
            method?.Invoke(Actor, arguments);
        } catch (TargetInvocationException wrapped) {
            ExceptionDispatchInfo.Capture(wrapped.InnerException).Throw();
        }
    }
}

}
