// What carries worlds: a UDP socket, or the seeded simulator.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Onrep {

/// <summary>What happens to the datagrams in each direction: see onrep_faults.</summary>
public sealed class Faults {
    public double Delay, Jitter, Loss, Burst, Duplicates, Reordering, BytesPerSecond;
    public uint QueueBytes;

    internal static IntPtr Describe(Faults faults, Arena arena) =>
        faults == null ? IntPtr.Zero : arena.Structs(new Raw.onrep_faults {
            size = Native.SizeOf<Raw.onrep_faults>(), delay = faults.Delay, jitter = faults.Jitter,
            loss = faults.Loss, burst = faults.Burst, duplicates = faults.Duplicates,
            reordering = faults.Reordering, bytes_per_second = faults.BytesPerSecond,
            queue_bytes = faults.QueueBytes,
        });
}

/// <summary>
/// A socket on which a server listens or a client connects. No address is loopback, and "*" is
/// every interface. It is disposed with its world.
/// </summary>
public sealed class Udp : Wrapper, IDisposable {
    public World World { get; }

    public Udp(World world, string address = null, uint port = 0, Faults faults = null,
               ulong seed = 0) {
        World = world ?? throw new ArgumentNullException(nameof(world));
        using (var arena = new Arena()) {
            var desc = new Raw.onrep_udp_desc {
                size = Native.SizeOf<Raw.onrep_udp_desc>(), address = arena.Text(address),
                port = port, seed = seed, faults = Faults.Describe(faults, arena),
            };
            Own(world.Need(Raw.onrep_udp_create(world.Pointer, ref desc)), Raw.onrep_udp_destroy);
            world.Sockets.Add(this);
        }
    }

    public uint Port => Kept(Raw.onrep_udp_port(Pointer));

    public void Receive() {
        World.RefuseReentry(nameof(Receive));
        World.Check(Raw.onrep_udp_receive(Pointer));
    }

    public void Send() {
        World.RefuseReentry(nameof(Send));
        World.Check(Raw.onrep_udp_send(Pointer));
    }

    /// <summary>Sleeps until a datagram arrives, a tick is due, or `seconds` have passed.</summary>
    public void Wait(double seconds) => World.Check(Raw.onrep_udp_wait(Pointer, seconds));

    public void Dispose() {
        World.Sockets.Remove(this);
        Release();
    }
}

/// <summary>A network in memory for a server and its clients. A disposed world leaves it.</summary>
public sealed class Simulator : Wrapper, IDisposable {
    readonly HashSet<World> worlds = new HashSet<World>();

    public Simulator(Faults faults = null, ulong seed = 0) {
        using (var arena = new Arena()) {
            var desc = new Raw.onrep_simulator_desc {
                size = Native.SizeOf<Raw.onrep_simulator_desc>(), seed = seed,
                faults = Faults.Describe(faults, arena),
            };
            var error = new Raw.onrep_error();
            IntPtr simulator = Raw.onrep_simulator_create(ref desc, ref error);
            Check(error);
            Own(simulator, Raw.onrep_simulator_destroy);
        }
    }

    public double Time => Kept(Raw.onrep_simulator_time(Pointer));

    public void Add(World world) {
        var error = new Raw.onrep_error();
        Raw.onrep_simulator_add(Pointer, world.Pointer, ref error);
        Check(error);
        worlds.Add(world);
        world.Simulators.Add(this);
    }

    /// <summary>Takes a world off the network, as if its cable were pulled.</summary>
    public void Remove(World world) {
        var error = new Raw.onrep_error();
        Raw.onrep_simulator_remove(Pointer, world.Pointer, ref error);
        Check(error);
        worlds.Remove(world);
        world.Simulators.Remove(this);
    }

    /// <summary>Sets the faults of one client, or of every present and future one.</summary>
    public void SetFaults(Faults faults, World client = null) {
        using (var arena = new Arena()) {
            IntPtr desc = Faults.Describe(faults, arena);
            IntPtr error = arena.Structs(new Raw.onrep_error());
            Raw.onrep_simulator_set_faults(Pointer, client?.Pointer ?? IntPtr.Zero, desc, desc,
                                           error);
            Check(Marshal.PtrToStructure<Raw.onrep_error>(error));
        }
    }

    /// <summary>Sends, moves the clock on, and delivers. Run the worlds between calls.</summary>
    public void Advance(double seconds) {
        worlds.RemoveWhere(world => !world.IsAlive);
        foreach (World world in worlds) world.RefuseReentry(nameof(Advance));
        var error = new Raw.onrep_error();
        Raw.onrep_simulator_advance(Pointer, seconds, ref error);
        Check(error);
    }

    public void Dispose() => Release();
}

}
