// One running game: a server or a client.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Onrep {

/// <summary>One thread may use a world and its actors at a time.</summary>
public sealed class World : Wrapper, IDisposable {
    readonly Dictionary<ulong, Actor> actors = new Dictionary<ulong, Actor>();
    ulong despawned;
    bool isWithinTick, isHandling;
    // Freeing either of these touches the world, and finalizers have a thread of their own.
    internal readonly HashSet<Udp> Sockets = new HashSet<Udp>();
    internal readonly HashSet<Simulator> Simulators = new HashSet<Simulator>();

    public World(Schema schema, Mode mode = Mode.Host, WorldSettings settings = null) {
        Schema = schema ?? throw new ArgumentNullException(nameof(schema));
        using (var arena = new Arena()) {
            Raw.onrep_world_desc desc = (settings ?? new WorldSettings()).Describe(arena);
            desc.schema = schema.Pointer;
            desc.mode = (uint)mode;
            var error = new Raw.onrep_error();
            IntPtr world = Raw.onrep_world_create(ref desc, ref error);
            Check(error);
            Own(world, it => Raw.onrep_world_destroy(it));
        }
    }

    /// <summary>Gets every event, after the actor's own method has.</summary>
    public event Action<WorldEvent> OnEvent;

    /// <summary>The event being handled, or null: who called an RPC, say.</summary>
    public WorldEvent Event { get; private set; }

    public Schema Schema { get; }
    public Status Status => (Status)Kept(Raw.onrep_world_status(Pointer));
    public bool IsServer => Kept(Raw.onrep_is_server(Pointer)) != 0;
    public ulong Tick => Kept(Raw.onrep_current_tick(Pointer));
    public double TickSeconds => Kept(Raw.onrep_tick_seconds(Pointer));
    public double ServerTime => Kept(Raw.onrep_server_time(Pointer));
    public Peer LocalPeer => Peer.OrNull(this, Kept(Raw.onrep_local_peer(Pointer)));

    public List<Peer> Peers() =>
        List(after => Raw.onrep_next_peer(Pointer, after)).ConvertAll(it => Peer.OrNull(this, it));

    /// <summary>Returns the actors of a class and of those derived from it.</summary>
    public List<T> Actors<T>() where T : Actor {
        var handles = new List<ulong>();
        foreach (uint id in Schema.IdsUnder(typeof(T)))
            handles.AddRange(List(after => Raw.onrep_next_actor(Pointer, id, after)));
        return handles.Select(Find).OfType<T>().ToList();
    }

    /// <summary>Returns the actor with this handle, or null if it is not here.</summary>
    public Actor Find(ulong handle) {
        if (Kept(Raw.onrep_exists(Pointer, handle)) == 0) return null;
        Actor actor = Known(handle);
        if (actor != null) return actor;
        ClassInfo info = Schema.Classes[Raw.onrep_class_of(Pointer, handle)];
        actor = actors[handle] = (Actor)Activator.CreateInstance(info.Type, true);
        actor.Attach(this, info, handle);
        // The constructor is the game's, and the caller may be reading an event.
        NeedAlive();
        return actor;
    }

    /// <summary>Creates an actor. Clients get its fields as they stand at the tick's end.</summary>
    public T Spawn<T>(Peer owner = null, Actor parent = null, bool isLocal = false)
        where T : Actor {
        var desc = new Raw.onrep_spawn_desc {
            size = Native.SizeOf<Raw.onrep_spawn_desc>(), owner = Peer.HandleIn(owner, this),
            parent = Actor.HandleIn(parent, this), flags = isLocal ? (uint)SpawnFlag.Local : 0,
        };
        return Spawned<T>(Raw.onrep_spawn(Pointer, Schema.ClassId(typeof(T)), ref desc));
    }

    /// <summary>Spawns a stand-in for what the last RPC will spawn. A server gets null.</summary>
    public T PredictSpawn<T>() where T : Actor {
        uint id = Schema.ClassId(typeof(T));
        return IsServer ? null : Spawned<T>(Raw.onrep_predict_spawn(Pointer, id, IntPtr.Zero));
    }

    /// <summary>For a world that has neither a socket nor a simulator.</summary>
    public void SetTime(double seconds) {
        RefuseReentry(nameof(SetTime));
        Check(Raw.onrep_set_time(Pointer, seconds));
    }

    public void SetReady(bool isReady) => Check(Raw.onrep_set_ready(Pointer, isReady ? 1 : 0));

    /// <summary>Handles every event. If a handler throws, the rest wait for a later call.</summary>
    public void Dispatch() {
        RefuseReentry(nameof(Dispatch));
        HandleEvents(Raw.onrep_poll);
    }

    /// <summary>Ends the tick in progress, with its steps, and may begin another.</summary>
    public bool NextTick() {
        RefuseReentry(nameof(NextTick));
        if (isWithinTick) RunSteps();
        return isWithinTick = Kept(Raw.onrep_next_tick(Pointer)) != 0;
    }

    /// <summary>Runs this tick's steps now, and not at its end.</summary>
    public void RunSteps() {
        RefuseReentry(nameof(RunSteps));
        if (!isWithinTick)
            throw new OnrepException(ResultCode.ErrorState, "call RunSteps within a tick");
        HandleEvents(Raw.onrep_next_step);
    }

    /// <summary>Refuses the RPC or the owner's write that is being handled.</summary>
    public void Refuse(string text = null) =>
        Check(Raw.onrep_refuse_call(Pointer, Native.Terminated(text)));

    /// <summary>Ends every connection gracefully. Run frames until the status is Closed.</summary>
    public void Close(string text = null) =>
        Check(Raw.onrep_close(Pointer, Native.Terminated(text)));

    /// <summary>Frees the world and its socket now, with no goodbye.</summary>
    public void Dispose() {
        foreach (Udp socket in Sockets.ToArray()) socket.Dispose();
        Release();
    }

    internal OnrepException Failure() => Kept(Native.ExceptionOf(
        Marshal.PtrToStructure<Raw.onrep_error>(Raw.onrep_last_error(Pointer))));

    T Spawned<T>(ulong handle) where T : Actor => handle != 0 ? (T)Find(handle) : throw Failure();

    void HandleEvents(Func<IntPtr, IntPtr> take) {
        isHandling = true;
        try {
            while (IsAlive) {
                Known(despawned)?.Detach();
                actors.Remove(despawned);
                despawned = 0;
                IntPtr next = take(Pointer);
                if (next == IntPtr.Zero) return;
                var source = Marshal.PtrToStructure<Raw.onrep_event>(next);
                if (source.type == (uint)EventType.Despawn) despawned = source.actor;
                Event = new WorldEvent(this, source);
                Event.RunMethod();
                if (IsAlive) OnEvent?.Invoke(Event);
            }
        } finally {
            Event = null;
            isHandling = false;
            GC.KeepAlive(this);
        }
    }

    internal void Check(int result) {
        if (Kept(result) != 0) throw Failure();
    }

    internal IntPtr Need(IntPtr result) => Kept(result) != IntPtr.Zero ? result : throw Failure();

    internal Actor Known(ulong handle) {
        Actor actor;
        return actors.TryGetValue(handle, out actor) ? actor : null;
    }

    internal List<ulong> List(Func<ulong, ulong> next) {
        var handles = new List<ulong>();
        for (ulong handle = next(0); handle != 0; handle = next(handle)) handles.Add(handle);
        return Kept(handles);
    }

    internal void RefuseReentry(string name) {
        NeedAlive();
        if (!isHandling) return;
        throw new OnrepException(ResultCode.ErrorState, $"{name} cannot be called from a handler");
    }
}

}
