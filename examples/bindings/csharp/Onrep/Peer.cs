// A player, remote or local.
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Onrep {

/// <summary>Two that name the same player of one world are equal, so a peer can be a key.</summary>
public sealed class Peer {
    public World World { get; }
    public ulong Handle { get; }

    internal Peer(World world, ulong handle) {
        World = world;
        Handle = handle;
    }

    public ulong PlayerId {
        get { using (var held = World.Hold()) return Raw.onrep_player_id_of(held, Handle); }
    }

    public bool IsReady {
        get { using (var held = World.Hold()) return Raw.onrep_is_ready(held, Handle) != 0; }
    }

    public PeerStats Stats {
        get {
            using (var held = World.Hold())
                return PeerStats.At(World.Need(Raw.onrep_get_peer_stats(held, Handle)));
        }
    }

    /// <summary>In seconds, smoothed.</summary>
    public double RoundTrip => Stats.RoundTrip;

    /// <summary>
    /// The most bytes a second that are sent to it. Zero leaves that to the network.
    /// </summary>
    public uint Budget {
        get { using (World.Hold()) return Settings.budget; }
        set {
            using (var held = World.Hold()) World.Check(Raw.onrep_set_budget(held, Handle, value));
        }
    }

    /// <summary>Returns the actors that it owns.</summary>
    public List<Actor> Actors() => Actors(null);

    /// <summary>Lists them in place of what `into` holds, and returns that.</summary>
    public List<Actor> Actors(List<Actor> into) {
        into = World.Emptied(into);
        using (var held = World.Hold()) {
            for (ulong at = 0; (at = Raw.onrep_next_owned(held, Handle, at)) != 0;)
                into.Add(World.Find(at));
        }
        return into;
    }

    /// <summary>Returns an actor that it owns, of this class or a derived one, or null.</summary>
    [return: MaybeNull]
    public T FindOwned<T>() where T : Actor {
        using (var held = World.Hold()) {
            foreach (uint id in World.Schema.IdsUnder(typeof(T))) {
                ulong found = Raw.onrep_find_owned(held, Handle, id);
                if (found != 0) return (T)World.Find(found);
            }
        }
        return null;
    }

    public void Admit(ulong playerId = 0) {
        using (var held = World.Hold()) World.Check(Raw.onrep_admit(held, Handle, playerId));
    }

    public void Kick(string text = null) {
        using (var held = World.Hold())
            World.Check(Raw.onrep_kick(held, Handle, Native.Terminated(text)));
    }

    public void JoinGroup(ulong group) {
        using (var held = World.Hold()) World.Check(Raw.onrep_join_group(held, Handle, group));
    }

    public void LeaveGroup(ulong group) {
        using (var held = World.Hold()) World.Check(Raw.onrep_leave_group(held, Handle, group));
    }

    public bool IsInGroup(ulong group) {
        using (var held = World.Hold()) return Raw.onrep_is_in_group(held, Handle, group) != 0;
    }

    public void SetViewpoint(Actor actor, uint index = 0) {
        using (var held = World.Hold())
            World.Check(Raw.onrep_set_viewpoint(held, Handle, index, Actor.HandleIn(actor, World)));
    }

    /// <summary>Returns what SetViewpoint gave it, or null.</summary>
    [return: MaybeNull]
    public Actor Viewpoint(uint index = 0) {
        if (index >= Raw.MAX_VIEWPOINTS) return null;
        int at = (int)index * sizeof(ulong);
        using (World.Hold()) return World.Find((ulong)Marshal.ReadInt64(Settings.viewpoints, at));
    }

    public static bool operator ==(Peer a, Peer b) =>
        a?.World == b?.World && a?.Handle == b?.Handle;

    public static bool operator !=(Peer a, Peer b) => !(a == b);

    public override bool Equals(object other) => this == other as Peer;

    public override int GetHashCode() => Handle.GetHashCode();

    public override string ToString() => $"Peer {Handle}";

    Raw.onrep_peer_settings Settings => Native<Raw.onrep_peer_settings>.Read(
        World.Need(Raw.onrep_get_peer_settings(World.Pointer, Handle)));

    internal static ulong HandleIn(Peer peer, World world) =>
        peer == null ? 0 : peer.World == world ? peer.Handle : throw new OnrepException(
            ResultCode.ErrorArgument, $"{peer} is no peer of this world");
}

}
