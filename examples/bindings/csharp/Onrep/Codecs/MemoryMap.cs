// Encodes structs from where they lie in an array, since reflection would box each member.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
#if NETCOREAPP
using System.Runtime.CompilerServices;
#endif

namespace Onrep {

/// <summary>
/// Where each member of a value type lies in memory. The runtime may choose any layout, so each is
/// found by storing a value in which that member alone is not zero.
/// </summary>
sealed class MemoryMap {
    /// <summary>The second cell shows how far apart they are.</summary>
    public const int LeastCells = 2;

    struct Leaf {
        public Codec Codec;
        public int InMemory, InBytes;
        public string Place;
    }

    readonly List<Leaf> leaves = new List<Leaf>();
    readonly int size;
    int stride;

    /// <summary>False if some member can be reached only by reflection.</summary>
    public readonly bool IsComplete;

    public MemoryMap(Codec codec, Array cells) {
        size = codec.Size;
        IsComplete = (ReadsReferences || !HasReferences(codec)) &&
                     Add(new Leaf {Codec = codec, Place = ""}, value => value, cells);
    }

    static bool HasReferences(Codec codec) =>
        (codec as StructCodec)?.Layout.Slots.Exists(slot => HasReferences(slot.Codec)) ??
        !codec.Type.IsValueType;

    bool Add(Leaf leaf, Func<object, object> enclose, Array cells) {
        var compound = leaf.Codec as StructCodec;
        if (compound != null) {
            return compound.Layout.Slots.TrueForAll(slot => Add(
                new Leaf {Codec = slot.Codec, InBytes = leaf.InBytes + slot.Offset,
                          Place = $"{leaf.Place}{slot.Place}: "},
                value => {
                    object box = Codec.Blank(compound.Type);
                    compound.Members[slot.Index].SetValue(box, value);
                    return enclose(box);
                }, cells));
        }
        object marker = leaf.Codec.Marker();
        if (marker == null) return false;
        // Some bytes of an address may be zero.
        int alignment = leaf.Codec.Type.IsValueType ? 1 : IntPtr.Size;
        leaf.InMemory = Locate(enclose(marker), cells, 0) / alignment * alignment;
        stride = Locate(enclose(marker), cells, 1) / alignment * alignment - leaf.InMemory;
        leaves.Add(leaf);
        return true;
    }

    static int Locate(object marked, Array cells, int index) {
        Array.Clear(cells, 0, LeastCells);
        cells.SetValue(marked, index);
        var seen = new byte[1];
        for (int offset = 0;; offset++) {
            CopyOut(cells, offset, seen, 0, 1);
            if (seen[0] != 0) return offset;
        }
    }

    /// <summary>
    /// Encodes the first cells, and then clears them, so that they keep nothing alive.
    /// </summary>
    public void Encode(Array cells, int count, byte[] data, int at, World world) {
        for (int i = 0; i < count; i++) {
            foreach (Leaf leaf in leaves) {
                int from = i * stride + leaf.InMemory, to = at + i * size + leaf.InBytes;
                if (leaf.Codec.Type.IsValueType) CopyOut(cells, from, data, to, leaf.Codec.Size);
                else EncodeReference(leaf, ReferenceAt(cells, from), data, to, world);
            }
        }
        Array.Clear(cells, 0, count);
    }

    static void EncodeReference(Leaf leaf, object value, byte[] data, int at, World world) {
        try {
            leaf.Codec.Encode(value, data, at, world);
        } catch (OnrepException cause) {
            throw new OnrepException(cause.Code, leaf.Place + cause.Message);
        }
    }

#if NETCOREAPP
    const bool ReadsReferences = true;

    static ref byte ByteAt(Array cells, int offset) =>
        ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(cells), offset);

    static void CopyOut(Array cells, int offset, byte[] data, int at, int count) =>
        Unsafe.CopyBlockUnaligned(ref data[at], ref ByteAt(cells, offset), (uint)count);

    static object ReferenceAt(Array cells, int offset) =>
        Unsafe.As<byte, object>(ref ByteAt(cells, offset));
#else
    // That takes System.Runtime.CompilerServices.Unsafe, which Mono and Unity do not come with.
    const bool ReadsReferences = false;

    static void CopyOut(Array cells, int offset, byte[] data, int at, int count) {
        using (var pin = new Pinned(cells)) Marshal.Copy(pin.Address + offset, data, at, count);
    }

    static object ReferenceAt(Array cells, int offset) => throw new NotSupportedException();
#endif
}

}
