// A player, remote or local.
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Onrep {

/// <summary>Two that name the same player of one world are equal, so a peer can be a key.</summary>
public sealed class Peer {
    public World World { get; }
    public ulong Handle { get; }

    Peer(World world, ulong handle) {
        World = world;
        Handle = handle;
    }

    public ulong PlayerId => World.Kept(Raw.onrep_player_id_of(World.Pointer, Handle));

    public bool IsReady => World.Kept(Raw.onrep_is_ready(World.Pointer, Handle)) != 0;

    /// <summary>In seconds, smoothed.</summary>
    public double RoundTrip => World.Kept(Marshal.PtrToStructure<Raw.onrep_peer_stats>(
        World.Need(Raw.onrep_get_peer_stats(World.Pointer, Handle))).round_trip);

    /// <summary>Returns the actors that it owns.</summary>
    public List<Actor> Actors() =>
        World.List(after => Raw.onrep_next_owned(World.Pointer, Handle, after))
            .ConvertAll(World.Find);

    /// <summary>Returns an actor that it owns, of this class or a derived one, or null.</summary>
    public T FindOwned<T>() where T : Actor =>
        World.Schema.IdsUnder(typeof(T))
            .Select(id => World.Find(Raw.onrep_find_owned(World.Pointer, Handle, id)))
            .OfType<T>().FirstOrDefault();

    public void Admit(ulong playerId = 0) =>
        World.Check(Raw.onrep_admit(World.Pointer, Handle, playerId));

    public void Kick(string text = null) =>
        World.Check(Raw.onrep_kick(World.Pointer, Handle, Native.Terminated(text)));

    public void JoinGroup(ulong group) =>
        World.Check(Raw.onrep_join_group(World.Pointer, Handle, group));

    public void LeaveGroup(ulong group) =>
        World.Check(Raw.onrep_leave_group(World.Pointer, Handle, group));

    public bool IsInGroup(ulong group) =>
        World.Kept(Raw.onrep_is_in_group(World.Pointer, Handle, group)) != 0;

    public void SetViewpoint(Actor actor, uint index = 0) => World.Check(
        Raw.onrep_set_viewpoint(World.Pointer, Handle, index, Actor.HandleIn(actor, World)));

    public static bool operator ==(Peer a, Peer b) =>
        a?.World == b?.World && a?.Handle == b?.Handle;

    public static bool operator !=(Peer a, Peer b) => !(a == b);

    public override bool Equals(object other) => this == other as Peer;

    public override int GetHashCode() => Handle.GetHashCode();

    public override string ToString() => $"Peer {Handle}";

    internal static Peer OrNull(World world, ulong handle) =>
        handle == 0 ? null : new Peer(world, handle);

    internal static ulong HandleIn(Peer peer, World world) =>
        peer == null ? 0 : peer.World == world ? peer.Handle : throw new OnrepException(
            ResultCode.ErrorArgument, $"{peer} is no peer of this world");
}

}
