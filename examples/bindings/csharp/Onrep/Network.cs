// What carries worlds: a UDP socket, or the seeded simulator.
using System;
using System.Collections.Generic;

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

    internal static Faults At(IntPtr source) {
        Raw.onrep_faults faults = Native<Raw.onrep_faults>.Read(source);
        return new Faults {
            Delay = faults.delay, Jitter = faults.jitter, Loss = faults.loss, Burst = faults.burst,
            Duplicates = faults.duplicates, Reordering = faults.reordering,
            BytesPerSecond = faults.bytes_per_second, QueueBytes = faults.queue_bytes,
        };
    }
}

/// <summary>Zero and null mean the default: see onrep_udp_desc.</summary>
public sealed class UdpSettings {
    public string Address;
    public uint Port;
    public Faults Faults;
    public ulong Seed;
    public UdpFlag Flags;
    /// <summary>
    /// That share a server's work. The game's code still runs on its own thread alone.
    /// </summary>
    public uint Threads;
}

/// <summary>
/// A socket on which a server listens or a client connects. No address is loopback, and "*" is
/// every interface. It is disposed with its world.
/// </summary>
public sealed class Udp : Wrapper, IDisposable {
    public World World { get; }

    public Udp(World world, string address = null, uint port = 0, Faults faults = null,
               ulong seed = 0)
        : this(new UdpSettings {Address = address, Port = port, Faults = faults, Seed = seed},
               world) {}

    Udp(UdpSettings settings, World world) {
        World = world ?? throw new ArgumentNullException(nameof(world));
        using (var held = world.Hold())
        using (var arena = new Arena()) {
            var desc = new Raw.onrep_udp_desc {
                size = Native.SizeOf<Raw.onrep_udp_desc>(), address = arena.Text(settings.Address),
                port = settings.Port, seed = settings.Seed, flags = (uint)settings.Flags,
                faults = Faults.Describe(settings.Faults, arena), threads = settings.Threads,
            };
            Own(world.Need(Raw.onrep_udp_create(held, ref desc)), Raw.onrep_udp_destroy);
            world.Carriers.Add(this);
        }
    }

    /// <summary>Like the constructor, with every setting.</summary>
    public static Udp Open(World world, UdpSettings settings) =>
        new Udp(settings ?? new UdpSettings(), world);

    public uint Port {
        get { using (World.Hold()) return Raw.onrep_udp_port(Pointer); }
    }

    /// <summary>A read gives a copy. Null is none.</summary>
    public Faults Faults {
        get { using (World.Hold()) return Faults.At(Raw.onrep_udp_faults(Pointer)); }
        set {
            using (World.Hold())
            using (var arena = new Arena())
                World.Check(Raw.onrep_udp_set_faults(Pointer, Faults.Describe(value, arena)));
        }
    }

    public void Receive() {
        using (World.HoldForFrame(nameof(Receive))) World.Check(Raw.onrep_udp_receive(Pointer));
    }

    public void Send() {
        using (World.HoldForFrame(nameof(Send))) World.Check(Raw.onrep_udp_send(Pointer));
    }

    /// <summary>Sleeps until a datagram arrives, a tick is due, or `seconds` have passed.</summary>
    public void Wait(double seconds) {
        using (World.Hold()) World.Check(Raw.onrep_udp_wait(Pointer, seconds));
    }

    public void Dispose() {
        using (World.Hold()) {
            World.Carriers.Remove(this);
            Release();
        }
    }
}

/// <summary>A network in memory for a server and its clients. A disposed world leaves it.</summary>
public sealed class Simulator : Wrapper, IDisposable {
    readonly List<World> worlds = new List<World>();
    readonly ErrorBuffer error = new ErrorBuffer();

    public Simulator(Faults faults = null, ulong seed = 0) {
        using (var arena = new Arena()) {
            var desc = new Raw.onrep_simulator_desc {
                size = Native.SizeOf<Raw.onrep_simulator_desc>(), seed = seed,
                faults = Faults.Describe(faults, arena),
            };
            var cause = new Raw.onrep_error();
            Own(Raw.onrep_simulator_create(ref desc, ref cause), Raw.onrep_simulator_destroy);
            Native.Check(cause);
        }
    }

    public double Time {
        get { using (var held = Hold()) return Raw.onrep_simulator_time(held); }
    }

    public void Add(World world) {
        using (Holding held = Hold(), added = world.Hold())
        using (Pinned cause = error.Pin()) {
            Check(Raw.onrep_simulator_add(held, added, cause.Address));
            worlds.Add(world);
            world.Simulators.Add(this);
        }
    }

    /// <summary>Takes a world off the network, as if its cable were pulled.</summary>
    public void Remove(World world) {
        using (Holding held = Hold(), removed = world.Hold())
        using (Pinned cause = error.Pin()) {
            Check(Raw.onrep_simulator_remove(held, removed, cause.Address));
            worlds.Remove(world);
            world.Simulators.Remove(this);
        }
    }

    /// <summary>Sets the faults of one client, or of every present and future one.</summary>
    public void SetFaults(Faults faults, World client = null) => SetFaults(faults, faults, client);

    /// <summary>Sets them for each direction.</summary>
    public void SetFaults(Faults toClient, Faults toServer, World client) {
        using (var held = Hold())
        using (var arena = new Arena())
        using (Pinned cause = error.Pin()) {
            Check(Raw.onrep_simulator_set_faults(held, client?.Pointer ?? IntPtr.Zero,
                Faults.Describe(toClient, arena), Faults.Describe(toServer, arena), cause.Address));
        }
    }

    /// <summary>
    /// Returns a copy of the faults on one client's way, or on that of future ones.
    /// </summary>
    public Faults FaultsOf(World client = null, bool isToServer = false) {
        using (var held = Hold())
        using (Pinned cause = error.Pin()) {
            IntPtr faults = Raw.onrep_simulator_faults(held, client?.Pointer ?? IntPtr.Zero,
                                                       isToServer ? 1 : 0, cause.Address);
            return faults != IntPtr.Zero ? Faults.At(faults) : throw error.Failure();
        }
    }

    /// <summary>Sends, moves the clock on, and delivers. Run the worlds between calls.</summary>
    public void Advance(double seconds) {
        using (var held = Hold())
        using (Pinned cause = error.Pin()) {
            int count = 0;
            try {
                for (; count < worlds.Count; count++) worlds[count].HoldForFrame(nameof(Advance));
                Check(Raw.onrep_simulator_advance(held, seconds, cause.Address));
            } finally {
                while (count > 0) worlds[--count].LetGo();
            }
        }
    }

    public void Dispose() {
        using (Hold()) {
            foreach (World world in worlds.ToArray())
                if (IsAlive && world.IsAlive) Remove(world);
            Release();
        }
    }

    void Check(int result) {
        if (result != 0) throw error.Failure();
    }
}

}
