// Made by `make bindings` from include/onrep/api.json. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Onrep {

/// <summary>A world's totals since it was created.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct MotionStats {
    readonly uint size;
    readonly uint reserved;
    /// <summary>On a client: steps run ahead of the server, replays apart.</summary>
    public readonly ulong PredictedSteps;
    /// <summary>On a client: the times that the server's state differed.</summary>
    public readonly ulong Corrections;
    /// <summary>On a client: steps run again after those.</summary>
    public readonly ulong ReplayedSteps;
    /// <summary>On a server: clients' inputs that came in time.</summary>
    public readonly ulong InputsApplied;
    /// <summary>On a server: steps for which a client's input did not.</summary>
    public readonly ulong InputsMissed;
    /// <summary>On a server: the seconds that applied inputs waited, in sum.</summary>
    public readonly double InputWait;

    internal static MotionStats At(IntPtr at) => Native<MotionStats>.Read(at);
}

/// <summary>Where playback stands.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Playback {
    readonly uint size;
    /// <summary>In what has been fed.</summary>
    public readonly uint MarkerCount;
    /// <summary>Zero until a keyframe has been fed.</summary>
    public readonly ulong FirstTick;
    /// <summary>Of what has been fed.</summary>
    public readonly ulong LastTick;
    /// <summary>The one that the actors show, once the events have been taken.</summary>
    public readonly ulong Tick;
    /// <summary>From onrep_set_playback_speed.</summary>
    public readonly double Speed;
    /// <summary>The bytes of a part that is not whole yet. After all of a file, they say that it
    /// was cut short.</summary>
    public readonly ulong WaitingBytes;

    internal static Playback At(IntPtr at) => Native<Playback>.Read(at);
}

/// <summary>A world's totals since it was created.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct WorldStats {
    readonly uint size;
    /// <summary>Actors here now.</summary>
    public readonly uint Actors;
    /// <summary>In datagrams, without the transport's own headers.</summary>
    public readonly ulong BytesSent;
    /// <summary>Likewise, dropped datagrams included.</summary>
    public readonly ulong BytesReceived;
    /// <summary>Handshakes included.</summary>
    public readonly ulong DatagramsSent;
    /// <summary>Dropped ones included.</summary>
    public readonly ulong DatagramsReceived;
    /// <summary>Damaged, forged, repeated, unexpected or over a limit.</summary>
    public readonly ulong DatagramsDropped;
    /// <summary>Once for each client.</summary>
    public readonly ulong SpawnsSent;
    /// <summary>Updates of one actor for one client, repeats included.</summary>
    public readonly ulong UpdatesSent;
    /// <summary>Those that a budget put off to a later tick.</summary>
    public readonly ulong UpdatesDeferred;
    /// <summary>Once for each machine that they go to.</summary>
    public readonly ulong RpcsSent;
    /// <summary>From other machines, dropped ones included.</summary>
    public readonly ulong RpcsReceived;
    /// <summary>After the call returned. Each gives a warning.</summary>
    public readonly ulong RpcsDropped;
    /// <summary>All of them, though at most 1,024 wait as events at a time.</summary>
    public readonly ulong Warnings;
    /// <summary>The wall clock by which a server judges tickets; zero if it has none.</summary>
    public readonly double UnixTime;
    /// <summary>Given up for lost, on all connections, ended ones included. Unlike a peer's figure
    /// it never falls, so it keeps those that turn out to have been late.</summary>
    public readonly ulong DatagramsLost;
    /// <summary>Refusals for ONREP_REASON_VERSION. This and the next three give no event on the
    /// server, and count a client again each time that it repeats its request.</summary>
    public readonly ulong RefusedVersion;
    /// <summary>Likewise, for ONREP_REASON_ENCRYPTION.</summary>
    public readonly ulong RefusedEncryption;
    /// <summary>Likewise, after onrep_close.</summary>
    public readonly ulong RefusedClosing;
    /// <summary>Likewise, for no room among `max_pending_peers`.</summary>
    public readonly ulong RefusedCrowded;
    /// <summary>Of the job system from onrep_set_jobs; 1 if it has none.</summary>
    public readonly uint Threads;
    readonly uint reserved;

    internal static WorldStats At(IntPtr at) => Native<WorldStats>.Read(at);
}

/// <summary>One connection. Times are in seconds.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct PeerStats {
    readonly uint size;
    readonly uint reserved;
    /// <summary>Smoothed.</summary>
    public readonly double RoundTrip;
    /// <summary>The mean deviation of the round trip.</summary>
    public readonly double Jitter;
    /// <summary>The recent share of sent datagrams that were lost, 0 to 1.</summary>
    public readonly double Loss;
    /// <summary>The bytes a second that congestion control allows now.</summary>
    public readonly double SendRate;
    /// <summary>In datagrams, without the transport's own headers.</summary>
    public readonly ulong BytesSent;
    /// <summary>Likewise.</summary>
    public readonly ulong BytesReceived;
    /// <summary>Since the handshake.</summary>
    public readonly ulong DatagramsSent;
    /// <summary>Likewise.</summary>
    public readonly ulong DatagramsReceived;
    /// <summary>Of those sent.</summary>
    public readonly ulong DatagramsLost;
    /// <summary>Reliable bytes that wait, or are not yet acknowledged.</summary>
    public readonly ulong QueuedBytes;

    internal static PeerStats At(IntPtr at) => Native<PeerStats>.Read(at);
}

}
