// A world's settings.
using System;

namespace Onrep {

/// <summary>Zero and null mean the default: see onrep_world_desc.</summary>
public sealed class WorldSettings {
    public WorldFlag Flags;
    public Axes Axes;
    public string Password;
    public byte[] SecretKey, PinnedKey, IssuerKey, Ticket;
    public ulong PlayerId;
    public double Timeout, LoadingTimeout, ConnectTimeout, AdmissionTimeout, UnixTime, MaxRewind;
    public uint TickRate, MaxPeers, MaxPendingPeers, MaxActors, MaxRpcBytes, MaxQueuedBytes;
    public uint SendBytesPerSecond, ReceiveBytesPerSecond, ReceiveRpcsPerSecond;

    static IntPtr Key(byte[] key, string name, Arena arena) =>
        arena.Bytes(OnrepSecurity.Whole(key, name));

    internal Raw.onrep_world_desc Describe(Arena arena) => new Raw.onrep_world_desc {
        size = Native.SizeOf<Raw.onrep_world_desc>(),
        flags = (uint)Flags,
        axes = (uint)Axes,
        password = arena.Text(Password),
        secret_key = Key(SecretKey, nameof(SecretKey), arena),
        pinned_key = Key(PinnedKey, nameof(PinnedKey), arena),
        issuer_key = Key(IssuerKey, nameof(IssuerKey), arena),
        ticket = arena.Bytes(Ticket),
        ticket_size = (uint)(Ticket?.Length ?? 0),
        player_id = PlayerId,
        timeout = Timeout,
        loading_timeout = LoadingTimeout,
        connect_timeout = ConnectTimeout,
        admission_timeout = AdmissionTimeout,
        unix_time = UnixTime,
        max_rewind = MaxRewind,
        tick_rate = TickRate,
        max_peers = MaxPeers,
        max_pending_peers = MaxPendingPeers,
        max_actors = MaxActors,
        max_rpc_bytes = MaxRpcBytes,
        max_queued_bytes = MaxQueuedBytes,
        send_bytes_per_second = SendBytesPerSecond,
        receive_bytes_per_second = ReceiveBytesPerSecond,
        receive_rpcs_per_second = ReceiveRpcsPerSecond,
    };

    internal static WorldSettings At(IntPtr desc) => Of(Native<Raw.onrep_world_desc>.Read(desc));

    static WorldSettings Of(Raw.onrep_world_desc desc) => new WorldSettings {
        Flags = (WorldFlag)desc.flags,
        Axes = (Axes)desc.axes,
        PlayerId = desc.player_id,
        Timeout = desc.timeout,
        LoadingTimeout = desc.loading_timeout,
        ConnectTimeout = desc.connect_timeout,
        AdmissionTimeout = desc.admission_timeout,
        UnixTime = desc.unix_time,
        MaxRewind = desc.max_rewind,
        TickRate = desc.tick_rate,
        MaxPeers = desc.max_peers,
        MaxPendingPeers = desc.max_pending_peers,
        MaxActors = desc.max_actors,
        MaxRpcBytes = desc.max_rpc_bytes,
        MaxQueuedBytes = desc.max_queued_bytes,
        SendBytesPerSecond = desc.send_bytes_per_second,
        ReceiveBytesPerSecond = desc.receive_bytes_per_second,
        ReceiveRpcsPerSecond = desc.receive_rpcs_per_second,
    };
}

}
