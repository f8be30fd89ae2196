// The base of a game's classes.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Onrep {

/// <summary>
/// Derive a class from this for each kind of actor. A world makes the objects. Members that are no
/// [Field] stay on each machine. A method OnRepLife(int old) runs when the field Life has changed.
/// </summary>
public abstract class Actor {
    World world;
    ClassInfo info;
    // Zero after the despawn: an actor that comes back into sight has its handle, but a new object.
    ulong liveHandle;
    byte[] snapshot;
    bool isPredicting;

    public ulong Handle { get; private set; }

    public World World => world ?? throw new OnrepException(ResultCode.ErrorStale,
        $"this {GetType().Name} is in no world yet; World.Spawn makes one, and then OnSpawn runs");

    /// <summary>Never throws: it is false in a world that has been disposed.</summary>
    public bool Exists => liveHandle != 0 && world.IsAlive &&
                          world.Kept(Raw.onrep_exists(world.Pointer, liveHandle)) != 0;

    public Role Role => (Role)World.Kept(Raw.onrep_role_of(World.Pointer, liveHandle));

    public bool IsMine => World.Kept(Raw.onrep_is_mine(World.Pointer, liveHandle)) != 0;

    public Peer Owner {
        get => Peer.OrNull(World, World.Kept(Raw.onrep_owner_of(World.Pointer, liveHandle)));
        set => World.Check(Raw.onrep_set_owner(World.Pointer, Own, Peer.HandleIn(value, World)));
    }

    public Actor Parent {
        get => World.Find(Raw.onrep_parent_of(World.Pointer, liveHandle));
        set => World.Check(Raw.onrep_set_parent(World.Pointer, Own, HandleIn(value, World)));
    }

    /// <summary>Server only. Zero is none.</summary>
    public ulong Group {
        get {
            ulong group = Raw.onrep_group_of(World.Pointer, Own);
            return World.IsServer && Exists ? group : throw World.Failure();
        }
        set => World.Check(Raw.onrep_set_group(World.Pointer, Own, value));
    }

    public void Destroy() => World.Check(Raw.onrep_destroy(World.Pointer, Own));

    public void TearOff() => World.Check(Raw.onrep_tear_off(World.Pointer, Own));

    public void Teleport() => World.Check(Raw.onrep_teleport(World.Pointer, Own));

    public void MoveOwner() => World.Check(Raw.onrep_move_owner(World.Pointer, Own));

    /// <summary>Calls the Multicast with this method name for one peer alone.</summary>
    public void CallPeer(Peer peer, string rpc, params object[] arguments) {
        RpcInfo called = Info.Rpc(rpc);
        byte[] data = called.Encode(arguments, World);
        World.Check(Raw.onrep_call_peer(World.Pointer, Own, called.Index, data,
                                        Peer.HandleIn(peer, World)));
    }

    /// <summary>
    /// What `writes` assigns to this actor's fields shows until the server has answered the RPC
    /// that was just called. On the Authority it does not run, and this returns false.
    /// </summary>
    public bool Predict(Action writes) {
        if (Role == Role.Authority) return false;
        isPredicting = true;
        try {
            writes();
        } finally {
            isPredicting = false;
        }
        return true;
    }

    public void GiveInput<T>(T input) where T : struct {
        if (Info.Input == null)
            throw new OnrepException(ResultCode.ErrorArgument, $"{Info.Place} declares no input");
        byte[] data = Info.Input.Encode(input, World);
        World.Check(Raw.onrep_give_input(World.Pointer, Own, data));
    }

    public void SetFieldActive(string field, bool isActive) => World.Check(
        Raw.onrep_set_field_active(World.Pointer, Own, (uint)Info.Field(field).Index,
                                   isActive ? 1 : 0));

    public void SetOverride(Peer peer, Override mode) => World.Check(
        Raw.onrep_set_override(World.Pointer, Own, Peer.HandleIn(peer, World), (uint)mode));

    public void SetRadius(double radius) =>
        World.Check(Raw.onrep_set_radius(World.Pointer, Own, radius));

    public void SetPriority(double priority) =>
        World.Check(Raw.onrep_set_priority(World.Pointer, Own, priority));

    public bool IsRelevant(Peer peer) => World.Kept(
        Raw.onrep_is_relevant(World.Pointer, liveHandle, Peer.HandleIn(peer, World))) != 0;

    /// <summary>Says why the peer has or lacks this actor, or a field's latest value.</summary>
    public string Explain(Peer peer, string field = null) {
        uint index = field == null ? Raw.NO_INDEX : (uint)Info.Field(field).Index;
        return World.Kept(Native.Text(World.Need(
            Raw.onrep_explain(World.Pointer, Handle, index, Peer.HandleIn(peer, World)))));
    }

    public override string ToString() => $"{GetType().Name} {Handle}";

    /// <summary>Runs when the actor has come, with its role, owner and fields.</summary>
    protected virtual void OnSpawn() {}

    /// <summary>Runs as the actor goes. Its fields can still be read.</summary>
    protected virtual void OnDespawn() {}

    /// <summary>Runs when this machine's role has changed, or the actor was torn off.</summary>
    protected virtual void OnRole() {}

    /// <summary>Runs when a kept actor goes out of sight or comes back.</summary>
    protected virtual void OnRelevancy() {}

    /// <summary>Runs when the server has turned down a call of the method named `rpc`.</summary>
    protected virtual void OnCallRefused(string rpc, string text) {}

    /// <summary>Returns a copy of a field's value, so assign whole values.</summary>
    protected T Get<T>([CallerMemberName] string field = "") {
        Slot slot = Info.Field(field);
        if (snapshot != null) return (T)slot.Codec.Decode(snapshot, slot.Offset, world);
        IntPtr state = world.Need(Raw.onrep_read(world.Pointer, Own));
        byte[] data = world.Kept(Native.Copy(state + slot.Offset, slot.Codec.Size));
        return (T)slot.Codec.Decode(data, 0, world);
    }

    protected void Set<T>(T value, [CallerMemberName] string field = "") {
        if (snapshot != null) {
            throw new OnrepException(ResultCode.ErrorState,
                                     "a view cannot be written; write its actor");
        }
        Slot slot = Info.Field(field);
        byte[] data = slot.Encode(value, world);
        IntPtr state = world.Need(isPredicting ? Raw.onrep_predict(world.Pointer, Own)
                                               : Raw.onrep_write(world.Pointer, Own));
        Marshal.Copy(data, 0, state + slot.Offset, data.Length);
        GC.KeepAlive(world);
    }

    protected void Call(string rpc, params object[] arguments) {
        RpcInfo called = Info.Rpc(rpc);
        byte[] data = called.Encode(arguments, World);
        World.Check(Raw.onrep_call(World.Pointer, Own, called.Index, data));
    }

    internal ClassInfo Info => World.Kept(info);

    internal ulong Own => liveHandle != 0 ? liveHandle : throw new OnrepException(
        ResultCode.ErrorStale, $"this {GetType().Name} has despawned");

    // Null would mean "none" to the library, so a stale actor keeps its stale handle.
    internal static ulong HandleIn(Actor actor, World world) =>
        actor == null ? 0 : actor.World == world ? actor.Handle : throw new OnrepException(
            ResultCode.ErrorArgument, $"{actor} is no actor of this world");

    internal void Attach(World world, ClassInfo info, ulong handle) {
        this.world = world;
        this.info = info;
        Handle = liveHandle = handle;
    }

    internal void Detach() => liveHandle = 0;

    internal void RunHook(WorldEvent happened) {
        if (happened.Type == EventType.Spawn) OnSpawn();
        if (happened.Type == EventType.Despawn) OnDespawn();
        if (happened.Type == EventType.Role) OnRole();
        if (happened.Type == EventType.Relevancy) OnRelevancy();
        if (happened.Type == EventType.CallRefused) OnCallRefused(happened.Name, happened.Text);
    }

    internal Actor Frozen(IntPtr state) {
        var frozen = (Actor)MemberwiseClone();
        frozen.snapshot = world.Kept(Native.Copy(state, info.State.Size));
        return frozen;
    }
}

/// <summary>These are extensions so that each returns the actor's own class.</summary>
public static class ActorViews {
    /// <summary>Returns a copy to draw in this frame, whose interpolated fields glide.</summary>
    public static T View<T>(this T actor) where T : Actor =>
        (T)actor.Frozen(actor.World.Need(Raw.onrep_view(actor.World.Pointer, actor.Own)));

    /// <summary>Returns a copy with those fields where `peer` saw them when it acted.</summary>
    public static T Rewind<T>(this T actor, Peer peer) where T : Actor =>
        (T)actor.Frozen(actor.World.Need(
            Raw.onrep_rewind(actor.World.Pointer, actor.Own, Peer.HandleIn(peer, actor.World))));
}

}
