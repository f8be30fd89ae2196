// The base of a game's classes: its place in the world, and its handlers.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Onrep {

/// <summary>
/// Derive a class from this for each kind of actor. A world makes the objects. Members that are no
/// [Field] stay on each machine. A constructor cannot use fields: give them a Default.
/// <para>
/// Handlers are found by name. OnRepLife(int old), or OnRepLife(), runs when the field Life has
/// changed. OnHit runs for the RPC Hit. OnStep moves the actor by one tick, and takes the class's
/// Input if it has one.
/// </para>
/// </summary>
[DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.All)]
public abstract partial class Actor {
    World world;
    ClassInfo info;
    // Zero after the despawn: an actor that comes back into sight has its handle, but a new object.
    ulong liveHandle;

    public ulong Handle { get; private set; }

    public World World => world ?? throw new OnrepException(ResultCode.ErrorStale,
        $"this {GetType().Name} is in no world yet; World.Spawn makes one, and then OnSpawn " +
        "runs. Give a field its first value with Default, not in a constructor");

    /// <summary>It is false in a world that has been disposed.</summary>
    public bool Exists {
        get {
            if (liveHandle == 0) return false;
            using (var held = world.Hold())
                return world.IsAlive && Raw.onrep_exists(held, liveHandle) != 0;
        }
    }

    public Role Role {
        get { using (var held = World.Hold()) return (Role)Raw.onrep_role_of(held, liveHandle); }
    }

    public bool IsMine {
        get { using (var held = World.Hold()) return Raw.onrep_is_mine(held, liveHandle) != 0; }
    }

    /// <summary>Whether this machine moves its predicted fields in its ticks.</summary>
    public bool IsMovedHere {
        get {
            using (var held = World.Hold()) return Raw.onrep_is_moved_here(held, liveHandle) != 0;
        }
    }

    [MaybeNull]
    public Peer Owner {
        get {
            using (var held = World.Hold())
                return world.PeerOf(Raw.onrep_owner_of(held, liveHandle));
        }
        set {
            using (var held = World.Hold())
                world.Check(Raw.onrep_set_owner(held, Own, Peer.HandleIn(value, world)));
        }
    }

    [MaybeNull]
    public Actor Parent {
        get {
            using (var held = World.Hold())
                return world.Find(Raw.onrep_parent_of(held, liveHandle));
        }
        set {
            using (var held = World.Hold())
                world.Check(Raw.onrep_set_parent(held, Own, HandleIn(value, world)));
        }
    }

    /// <summary>Server only. Zero is none.</summary>
    public ulong Group {
        get {
            using (var held = World.Hold()) {
                ulong group = Raw.onrep_group_of(held, Own);
                return world.IsServer && Exists ? group : throw world.Failure();
            }
        }
        set { using (var held = World.Hold()) world.Check(Raw.onrep_set_group(held, Own, value)); }
    }

    /// <summary>Its key in the present level, or null if the level did not place it.</summary>
    public ulong? PlacedKey {
        get {
            ulong key = 0;
            using (var held = World.Hold())
                return Raw.onrep_is_placed(held, liveHandle, ref key) != 0 ? key : (ulong?)null;
        }
    }

    /// <summary>
    /// Returns its children that are here, in a new list or in place of what `into` holds.
    /// </summary>
    public List<Actor> ChildActors(List<Actor> into = null) {
        into = World.Emptied(into);
        using (var held = World.Hold()) {
            for (ulong at = 0; (at = Raw.onrep_next_child(held, Own, at)) != 0;)
                into.Add(world.Find(at));
        }
        return into;
    }

    public void Destroy() {
        using (var held = World.Hold()) world.Check(Raw.onrep_destroy(held, Own));
    }

    public void TearOff() {
        using (var held = World.Hold()) world.Check(Raw.onrep_tear_off(held, Own));
    }

    public void Teleport() {
        using (var held = World.Hold()) world.Check(Raw.onrep_teleport(held, Own));
    }

    /// <summary>A teleport that the owner of its owner-written fields must follow.</summary>
    public void MoveOwner() {
        using (var held = World.Hold()) world.Check(Raw.onrep_move_owner(held, Own));
    }

    /// <summary>Rounds and clamps its fields to what clients will receive.</summary>
    public void RoundFields() {
        using (var held = World.Hold()) world.Check(Raw.onrep_round(held, Own));
    }

    /// <summary>Has this client predict it together with its own actors, or stop that.</summary>
    public void SetPredicted(bool isPredicted) {
        using (var held = World.Hold())
            world.Check(Raw.onrep_set_predicted(held, Own, isPredicted ? 1 : 0));
    }

    public void GiveInput<T>(T input) where T : struct {
        if (Info.Input == null)
            throw new OnrepException(ResultCode.ErrorArgument, $"{info.Place} declares no input");
        using (var held = world.Hold()) {
            byte[] data = world.Workspace.Zeros(info.Input.Codec.Size);
            info.Input.Write(input, data, 0, world);
            world.Check(Raw.onrep_give_input(held, Own, data));
        }
    }

    public void SetFieldActive(string field, bool isActive) {
        uint index = (uint)Info.Field(field).Index;
        using (var held = world.Hold())
            world.Check(Raw.onrep_set_field_active(held, Own, index, isActive ? 1 : 0));
    }

    public void SetOverride(Peer peer, Override mode) {
        using (var held = World.Hold())
            world.Check(Raw.onrep_set_override(held, Own, Peer.HandleIn(peer, world), (uint)mode));
    }

    public void SetRadius(double radius) {
        using (var held = World.Hold()) world.Check(Raw.onrep_set_radius(held, Own, radius));
    }

    public void SetPriority(double priority) {
        using (var held = World.Hold()) world.Check(Raw.onrep_set_priority(held, Own, priority));
    }

    /// <summary>
    /// Returns what those four have set, with the override for `peer`, and SetPredicted.
    /// </summary>
    public ActorSettings SettingsFor(Peer peer = null) {
        using (var held = World.Hold()) {
            return new ActorSettings(info, world.Need(
                Raw.onrep_get_actor_settings(held, Own, Peer.HandleIn(peer, world))));
        }
    }

    public bool IsRelevant(Peer peer) {
        using (var held = World.Hold())
            return Raw.onrep_is_relevant(held, liveHandle, Peer.HandleIn(peer, world)) != 0;
    }

    /// <summary>Says why the peer has or lacks this actor, or a field's latest value.</summary>
    public string Explain(Peer peer, string field = null) {
        uint index = field == null ? Raw.NO_INDEX : (uint)Info.Field(field).Index;
        using (var held = World.Hold()) {
            return Native.Text(world.Need(
                Raw.onrep_explain(held, Handle, index, Peer.HandleIn(peer, world))));
        }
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

    /// <summary>Runs when its owner has changed. The former one may be null.</summary>
    protected virtual void OnOwnerReplaced(Peer old) {}

    /// <summary>Runs when its parent has changed. The former one may be null.</summary>
    protected virtual void OnParentReplaced(Actor old) {}

    // Both are set at once, and World says why they are not.
    internal ClassInfo Info => World != null ? info : null;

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

    internal void RunHook(ref LiveEvent happened) {
        switch (happened.Type) {
        case EventType.Spawn: OnSpawn(); break;
        case EventType.Despawn: OnDespawn(); break;
        case EventType.Role: OnRole(); break;
        case EventType.Relevancy: OnRelevancy(); break;
        case EventType.CallRefused: OnCallRefused(happened.Name, happened.Text); break;
        case EventType.Owner: OnOwnerReplaced(happened.Old<Peer>()); break;
        case EventType.Parent: OnParentReplaced(happened.Old<Actor>()); break;
        }
    }

#if !NETCOREAPP
    Dictionary<MethodInfo, Action> bound;

    internal Action Bound(MethodInfo method) {
        bound = bound ?? new Dictionary<MethodInfo, Action>();
        Action action;
        if (bound.TryGetValue(method, out action)) return action;
        return bound[method] = (Action)Delegate.CreateDelegate(typeof(Action), this, method);
    }
#endif
}

}
