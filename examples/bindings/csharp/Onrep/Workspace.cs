// What a world uses again in each read, write and call, so that none makes garbage.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Onrep {

sealed class Workspace {
    /// <summary>For each codec: the box that it lends, and the array that it copies from.</summary>
    public readonly Dictionary<Codec, object> Boxes = new Dictionary<Codec, object>();
    public readonly Dictionary<Codec, Array> Cells = new Dictionary<Codec, Array>();
    /// <summary>For values that are no actor's field.</summary>
    public readonly Memos Memos = new Memos();
    /// <summary>Null while it is lent.</summary>
    public byte[] SpareState;
    readonly Dictionary<int, object[]> argumentLists = new Dictionary<int, object[]>();
    byte[] buffer = new byte[256];

    /// <summary>Returns the one buffer, whose first bytes are zeros.</summary>
    public byte[] Zeros(int size) {
        Array.Clear(Buffer(size), 0, size);
        return buffer;
    }

    /// <summary>Returns the one buffer, whose first bytes are a copy.</summary>
    public byte[] Copy(IntPtr source, int size) {
        if (size > 0) Marshal.Copy(source, Buffer(size), 0, size);
        return buffer;
    }

    public object[] ArgumentList(int count) {
        object[] list;
        if (argumentLists.TryGetValue(count, out list)) return list;
        return argumentLists[count] = new object[count];
    }

    byte[] Buffer(int size) => buffer.Length >= size ? buffer : buffer = new byte[size];
}

/// <summary>The strings and lists that were last read, to give again while they stand.</summary>
sealed class Memos {
    sealed class Memo {
        public byte[] Bytes = new byte[0];
        public int Size = -1;
        public ulong Despawns;
        public object Value;
    }

    readonly Dictionary<Codec, Memo> memos = new Dictionary<Codec, Memo>();

    public object Recall(Codec codec, byte[] data, int at, int size, World world) {
        Memo memo;
        if (!memos.TryGetValue(codec, out memo)) memos[codec] = memo = new Memo();
        // An actor that went out of sight and came back has its old handle, but a new object.
        bool stands = memo.Size == size && (!codec.HasActors || memo.Despawns == world.Despawns);
        for (int i = 0; stands && i < size; i++) stands = memo.Bytes[i] == data[at + i];
        if (stands) return memo.Value;

        memo.Value = codec.Decode(data, at, world);
        if (memo.Bytes.Length < size) memo.Bytes = new byte[size];
        Array.Copy(data, at, memo.Bytes, 0, size);
        memo.Size = size;
        memo.Despawns = world.Despawns;
        return memo.Value;
    }
}

}
