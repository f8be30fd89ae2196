// One running game, a server or a client: its actors and peers.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;

namespace Onrep {

/// <summary>
/// Any thread may use a world and its actors, but one at a time: a call that overlaps another
/// thread's throws.
/// </summary>
public sealed partial class World : Wrapper, IDisposable {
    // A client does not hear when other players leave. Equal peers need not be one object.
    const int MostPeerObjects = 1 << 16;

    readonly Dictionary<ulong, Actor> actors = new Dictionary<ulong, Actor>();
    readonly Dictionary<ulong, Peer> peers = new Dictionary<ulong, Peer>();
    Workspace workspace;
    // Freeing any of these touches the world, and finalizers have a thread of their own.
    internal readonly HashSet<IDisposable> Carriers = new HashSet<IDisposable>();
    internal readonly HashSet<Simulator> Simulators = new HashSet<Simulator>();

    public World(Schema schema, Mode mode = Mode.Host, WorldSettings settings = null) {
        Schema = schema ?? throw new ArgumentNullException(nameof(schema));
        if (schema.Classes == null)
            throw new OnrepException(ResultCode.ErrorArgument, "this schema has no C# classes");
        using (var arena = new Arena()) {
            Raw.onrep_world_desc desc = (settings ?? new WorldSettings()).Describe(arena);
            desc.schema = schema.Pointer;
            desc.mode = (uint)mode;
            var error = new Raw.onrep_error();
            Own(Raw.onrep_world_create(ref desc, ref error), it => Raw.onrep_world_destroy(it));
            Native.Check(error);
        }
    }

    public Schema Schema { get; }

    public Status Status {
        get { using (var held = Hold()) return (Status)Raw.onrep_world_status(held); }
    }

    public bool IsServer {
        get { using (var held = Hold()) return Raw.onrep_is_server(held) != 0; }
    }

    /// <summary>A copy of its settings, with defaults filled in, and without its secrets.</summary>
    public WorldSettings Settings {
        get {
            using (var held = Hold()) return WorldSettings.At(Raw.onrep_world_settings(held));
        }
    }

    /// <summary>
    /// A server's public key, for clients to pin. On a client, the one that it proved.
    /// </summary>
    public byte[] ServerKey {
        get {
            var key = new byte[Raw.KEY_BYTES];
            using (var held = Hold()) Check(Raw.onrep_server_key(held, key));
            return key;
        }
    }

    /// <summary>Null on a dedicated server, and on a client until it has joined.</summary>
    [MaybeNull]
    public Peer LocalPeer {
        get { using (var held = Hold()) return PeerOf(Raw.onrep_local_peer(held)); }
    }

    public List<Peer> Peers() => Peers(null);

    /// <summary>Lists them in place of what `into` holds, and returns that.</summary>
    public List<Peer> Peers(List<Peer> into) {
        into = Emptied(into);
        using (var held = Hold())
            for (ulong at = 0; (at = Raw.onrep_next_peer(held, at)) != 0;) into.Add(PeerOf(at));
        return into;
    }

    /// <summary>Returns the actors of a class and of those derived from it.</summary>
    public List<T> Actors<T>() where T : Actor => Actors<T>(null);

    /// <summary>Lists them in place of what `into` holds, and returns that.</summary>
    public List<T> Actors<T>(List<T> into) where T : Actor {
        into = Emptied(into);
        using (var held = Hold()) {
            NeedAlive();
            foreach (uint id in Schema.IdsUnder(typeof(T))) {
                for (ulong at = 0; (at = Raw.onrep_next_actor(held, id, at)) != 0;) {
                    Actor actor = Known(at) ?? Find(at);
                    // Those of derived classes follow, and have their own turn.
                    if (actor.Info != Schema.Classes[id]) break;
                    into.Add((T)actor);
                }
            }
        }
        return into;
    }

    /// <summary>Returns the actor with this handle, or null if it is not here.</summary>
    [return: MaybeNull]
    public Actor Find(ulong handle) {
        using (var held = Hold()) {
            if (Raw.onrep_exists(held, handle) == 0) return null;
            Actor actor = Known(handle);
            if (actor != null) return actor;
            ClassInfo info = Schema.Classes[Raw.onrep_class_of(held, handle)];
            return Adopt(Construct(info), info, handle);
        }
    }

    /// <summary>Creates an actor. Clients get its fields as they stand at the tick's end.</summary>
    public T Spawn<T>(Peer owner = null, Actor parent = null, bool isLocal = false)
        where T : Actor {
        uint id = Schema.ClassId(typeof(T));
        var desc = new Raw.onrep_spawn_desc {
            size = Native.SizeOf<Raw.onrep_spawn_desc>(), owner = Peer.HandleIn(owner, this),
            parent = Actor.HandleIn(parent, this), flags = isLocal ? (uint)SpawnFlag.Local : 0,
        };
        ClassInfo info = Schema.Classes[id];
        // The object comes first, so that a constructor that throws leaves no actor.
        using (var held = Hold())
            return (T)Adopt(Construct(info), info, Raw.onrep_spawn(held, id, ref desc));
    }

    /// <summary>Spawns a stand-in for what the last RPC will spawn. A server gets null.</summary>
    [return: MaybeNull]
    public T PredictSpawn<T>() where T : Actor {
        uint id = Schema.ClassId(typeof(T));
        if (IsServer) return null;
        ClassInfo info = Schema.Classes[id];
        using (var held = Hold())
            return (T)Adopt(Construct(info), info, Raw.onrep_predict_spawn(held, id, IntPtr.Zero));
    }

    /// <summary>
    /// Lets each number of a predicted field be off by this much without a correction.
    /// </summary>
    public void SetTolerance<T>(string field, double tolerance) where T : Actor {
        List<uint> family = Schema.IdsUnder(typeof(T));
        if (family.Count == 0) Schema.ClassId(typeof(T));
        using (var held = Hold()) {
            foreach (uint id in family) {
                uint index = (uint)Schema.Classes[id].Field(field).Index;
                Check(Raw.onrep_set_tolerance(held, id, index, tolerance));
            }
        }
    }

    /// <summary>Returns what SetTolerance has set for a class of the schema.</summary>
    public double ToleranceOf<T>(string field) where T : Actor {
        uint id = Schema.ClassId(typeof(T));
        uint index = (uint)Schema.Classes[id].Field(field).Index;
        using (var held = Hold()) {
            double tolerance = Raw.onrep_get_tolerance(held, id, index);
            return tolerance >= 0 ? tolerance : throw Failure();
        }
    }

    public void SetReady(bool isReady) {
        using (var held = Hold()) Check(Raw.onrep_set_ready(held, isReady ? 1 : 0));
    }

    /// <summary>Ends every connection gracefully. Run frames until the status is Closed.</summary>
    public void Close(string text = null) {
        using (var held = Hold()) Check(Raw.onrep_close(held, Native.Terminated(text)));
    }

    /// <summary>Frees the world, its sockets and its transports now, with no goodbye.</summary>
    public void Dispose() {
        using (Hold()) {
            // The handler that is running may still ask for it.
            if (IsAlive) GC.KeepAlive(Event);
            foreach (IDisposable carrier in Carriers.ToArray()) carrier.Dispose();
            // Leaving a simulator changes it, and another thread may be running its other worlds.
            foreach (Simulator simulator in Simulators.ToArray())
                if (IsAlive && simulator.IsAlive) simulator.Remove(this);
            Release();
        }
    }

    internal Workspace Workspace => workspace ?? (workspace = new Workspace());

    /// <summary>
    /// For game code that runs in the middle of a read or a write, and may start another.
    /// </summary>
    internal static WorkAside SetWorkAside(World world) => new WorkAside(world);

    internal struct WorkAside : IDisposable {
        readonly World world;
        readonly Workspace unfinished;

        public WorkAside(World world) {
            this.world = world;
            unfinished = world?.workspace;
            if (world != null) world.workspace = null;
        }

        public void Dispose() {
            if (unfinished != null) world.workspace = unfinished;
        }
    }

    internal Actor Construct(ClassInfo info) {
        NeedAlive();
        Actor actor;
        using (SetWorkAside(this)) actor = info.Construct();
        // The constructor is the game's, and the caller may be reading an event.
        NeedAlive();
        return actor;
    }

    Actor Adopt(Actor actor, ClassInfo info, ulong handle) {
        if (handle == 0) throw Failure();
        actor.Attach(this, info, handle);
        return actors[handle] = actor;
    }

    internal Actor Known(ulong handle) {
        Actor actor;
        return actors.TryGetValue(handle, out actor) ? actor : null;
    }

    internal Peer PeerOf(ulong handle) {
        if (handle == 0) return null;
        using (Hold()) {
            Peer peer;
            if (peers.TryGetValue(handle, out peer)) return peer;
            if (peers.Count == MostPeerObjects) peers.Clear();
            return peers[handle] = new Peer(this, handle);
        }
    }

    internal static List<T> Emptied<T>(List<T> list) {
        list?.Clear();
        return list ?? new List<T>();
    }

    // The world must be held for these, from before the call that they judge.

    internal OnrepException Failure() => Native.ExceptionAt(Raw.onrep_last_error(Pointer));

    internal void Check(int result) {
        if (result != 0) throw Failure();
    }

    internal IntPtr Need(IntPtr result) => result != IntPtr.Zero ? result : throw Failure();
}

}
