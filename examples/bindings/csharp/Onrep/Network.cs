// What carries worlds: a UDP socket, or the seeded simulator.
using System;
using System.Collections.Generic;
using System.Linq;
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
            IntPtr udp = Raw.onrep_udp_create(world.Pointer, ref desc);
            if (udp == IntPtr.Zero) throw world.Failure();
            Resource = new Resource("Udp", udp, Raw.onrep_udp_destroy, world.Resource);
            GC.KeepAlive(this);
        }
    }

    public uint Port => Kept(Raw.onrep_udp_port(Pointer));

    public void Receive() {
        World.RefuseReentry(nameof(Receive));
        World.Check(Kept(Raw.onrep_udp_receive(Pointer)));
    }

    public void Send() {
        World.RefuseReentry(nameof(Send));
        World.Check(Kept(Raw.onrep_udp_send(Pointer)));
    }

    /// <summary>Sleeps until a datagram arrives, a tick is due, or `seconds` have passed.</summary>
    public void Wait(double seconds) {
        World.Check(Kept(Raw.onrep_udp_wait(Pointer, seconds)));
    }

    public void Dispose() => Resource.Release();
}

/// <summary>A network in memory for a server and its clients. A disposed world leaves it.</summary>
public sealed class Simulator : Wrapper, IDisposable {
    readonly Dictionary<World, Resource> places = new Dictionary<World, Resource>();

    public Simulator(Faults faults = null, ulong seed = 0) {
        using (var arena = new Arena()) {
            var desc = new Raw.onrep_simulator_desc {
                size = Native.SizeOf<Raw.onrep_simulator_desc>(), seed = seed,
                faults = Faults.Describe(faults, arena),
            };
            var error = new Raw.onrep_error();
            IntPtr simulator = Raw.onrep_simulator_create(ref desc, ref error);
            Check(error);
            Resource = new Resource("Simulator", simulator, Raw.onrep_simulator_destroy);
        }
    }

    public double Time => Kept(Raw.onrep_simulator_time(Pointer));

    // Static, because a resource that held its wrapper would keep it from being collected.
    static Action<IntPtr> Remover(IntPtr simulator) =>
        world => Raw.onrep_simulator_remove(simulator, world, IntPtr.Zero);

    public void Add(World world) {
        var error = new Raw.onrep_error();
        Raw.onrep_simulator_add(Pointer, world.Pointer, ref error);
        Check(error);
        places[world] = new Resource("place", world.Pointer, Remover(Pointer), Resource,
                                     world.Resource);
        world.Simulator = this;
    }

    /// <summary>Takes a world off the network, as if its cable were pulled.</summary>
    public void Remove(World world) {
        if (!places.ContainsKey(world))
            throw new OnrepException(ResultCode.ErrorArgument, "the world is not on the simulator");
        places[world].Release();
        places.Remove(world);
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
        foreach (var place in places.ToArray()) {
            if (place.Value.IsAlive) place.Key.RefuseReentry(nameof(Advance));
            else places.Remove(place.Key);
        }
        var error = new Raw.onrep_error();
        Raw.onrep_simulator_advance(Pointer, seconds, ref error);
        Check(error);
    }

    public void Dispose() => Resource.Release();
}

}
