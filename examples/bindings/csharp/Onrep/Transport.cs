// Carrying a world over anything that moves datagrams.
using System;
using System.Runtime.InteropServices;

namespace Onrep {

/// <summary>
/// Where a datagram comes from or goes: 32 bytes whose meaning is the transport's own. Let Host be
/// alike for all of one machine's ports, since a crowded server shares out its handshakes by it.
/// </summary>
[StructLayout(LayoutKind.Sequential)]
public struct TransportAddress : IEquatable<TransportAddress> {
    public ulong Host, A, B, C;

    public TransportAddress(ulong host, ulong a = 0, ulong b = 0, ulong c = 0) {
        Host = host;
        A = a;
        B = b;
        C = c;
    }

    public bool Equals(TransportAddress other) =>
        Host == other.Host && A == other.A && B == other.B && C == other.C;

    public override bool Equals(object other) =>
        other is TransportAddress && Equals((TransportAddress)other);

    public override int GetHashCode() =>
        unchecked(((Host * 31 + A) * 31 + B) * 31 + C).GetHashCode();
}

/// <summary>
/// A way into a world, beside any others. In each frame call SetTime and Receive, run the world,
/// and then TryTake until it is false. It is disposed with its world.
/// </summary>
public sealed class Transport : Wrapper, IDisposable {
    readonly TransportAddress[] sender = new TransportAddress[1];
    readonly byte[] buffer = new byte[Raw.MAX_DATAGRAM_BYTES];

    public World World { get; }

    public Transport(World world) {
        World = world ?? throw new ArgumentNullException(nameof(world));
        using (var held = world.Hold()) {
            Own(world.Need(Raw.onrep_transport_create(held)), Raw.onrep_transport_destroy);
            world.Carriers.Add(this);
        }
    }

    /// <summary>Makes a server answer clients, from now on.</summary>
    public void Listen() {
        using (var held = World.Hold()) World.Check(Raw.onrep_listen(held));
    }

    /// <summary>
    /// Makes a client connect to the first of the server's addresses that answers.
    /// </summary>
    public void Connect(params TransportAddress[] addresses) {
        if (addresses == null) throw new ArgumentNullException(nameof(addresses));
        using (var held = World.Hold())
        using (var pin = new Pinned(addresses))
            World.Check(Raw.onrep_connect(held, pin.Address, (uint)addresses.Length));
    }

    /// <summary>Tells a client that its server cannot be reached, and why.</summary>
    public void SetUnreachable(string text) {
        using (var held = World.Hold())
            World.Check(Raw.onrep_set_unreachable(held, Native.Terminated(text)));
    }

    /// <summary>In seconds from any start. It must not run backwards.</summary>
    public void SetTime(double seconds) {
        using (World.HoldForFrame(nameof(SetTime)))
            World.Check(Raw.onrep_transport_set_time(Pointer, seconds));
    }

    /// <summary>
    /// Hands the world a datagram. False says that it was dropped, which needs no handling.
    /// </summary>
    public bool Receive(TransportAddress from, ArraySegment<byte> datagram) {
        Native.NeedRange(datagram.Array, datagram.Offset, datagram.Count);
        using (World.HoldForFrame(nameof(Receive)))
        using (Pinned address = new Pinned(sender), data = new Pinned(datagram.Array)) {
            sender[0] = from;
            return IsTaken(Raw.onrep_transport_receive(
                Pointer, address.Address, data.Address + datagram.Offset, (uint)datagram.Count));
        }
    }

    /// <summary>
    /// Hands it `count` datagrams that lie one after another, for its threads to share.
    /// </summary>
    public void Receive(TransportAddress[] from, byte[] datagrams, uint[] sizes, int count) {
        if (count < 0 || count > Math.Min(from?.Length ?? -1, sizes?.Length ?? -1))
            throw new OnrepException(ResultCode.ErrorArgument, $"give {count} addresses and sizes");
        long total = 0;
        for (int i = 0; i < count; i++) total += sizes[i];
        Native.NeedRange(datagrams, 0, total);
        using (World.HoldForFrame(nameof(Receive)))
        using (Pinned addresses = new Pinned(from), data = new Pinned(datagrams),
                      lengths = new Pinned(sizes)) {
            IsTaken(Raw.onrep_transport_receive_many(Pointer, addresses.Address, data.Address,
                                                     lengths.Address, (uint)count));
        }
    }

    /// <summary>
    /// Takes the next datagram to send, whose bytes last until the next such call.
    /// </summary>
    public bool TryTake(out TransportAddress to, out ArraySegment<byte> datagram) {
        to = default(TransportAddress);
        datagram = default(ArraySegment<byte>);
        using (World.HoldForFrame(nameof(TryTake))) {
            IntPtr next = Raw.onrep_transport_next_datagram(Pointer);
            if (next == IntPtr.Zero) return false;
            Raw.onrep_datagram source = Native<Raw.onrep_datagram>.Read(next);
            to = Native<TransportAddress>.Read(source.to);
            datagram = new ArraySegment<byte>(buffer, 0, (int)source.data_size);
            Marshal.Copy(source.data, buffer, 0, datagram.Count);
            return true;
        }
    }

    /// <summary>Its peers time out, unless they come back by another.</summary>
    public void Dispose() {
        using (World.Hold()) {
            World.Carriers.Remove(this);
            Release();
        }
    }

    bool IsTaken(int result) {
        if (result == (int)ResultCode.ErrorDatagram) return false;
        World.Check(result);
        return true;
    }
}

}
