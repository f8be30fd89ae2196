// An actor's fields: reading, writing, predicting and viewing them.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Onrep {

public abstract partial class Actor {
    enum Access : byte {
        Live,
        Predicting,
        // The others use `snapshot`: for the length of a call, for good, or to place it in a level.
        Peeking,
        Frozen,
        Placing,
    }

    Access access;
    byte[] snapshot;
    Memos memos;

    /// <summary>
    /// Returns a copy of a field's value, so assign whole values. Only a T[] or a byte[], and a
    /// string or an IReadOnlyList that has changed since the last read, is a new object.
    /// </summary>
    protected T Get<T>([CallerMemberName] string field = "") {
        Slot slot = Info.Field(field);
        if (access == Access.Frozen) return (T)slot.Codec.Decode(snapshot, slot.Offset, world);
        using (world.Hold()) {
            if (!slot.Codec.IsPlain) memos = memos ?? new Memos();
            return slot.Codec.Read<T>(BytesOf(slot), 0, world, memos);
        }
    }

    /// <summary>Get for an IReadOnlyList, which also has NativeAOT compile its array.</summary>
    protected IReadOnlyList<T> GetList<T>([CallerMemberName] string field = "") =>
        Get<IReadOnlyList<T>>(field) ?? new T[0];

    /// <summary>Get for a collection, whose property has no setter.</summary>
    protected Elements<T> GetElements<T>([CallerMemberName] string field = "") where T : struct =>
        new Elements<T>(this, Info.Field(field));

    /// <summary>
    /// Reads an array or bytes in place of what a list holds, and so makes no new one.
    /// </summary>
    public List<T> ReadInto<T>(string field, List<T> into) {
        Slot slot = Info.Field(field);
        var array = slot.Codec as ArrayCodec;
        var bytes = slot.Codec as BytesCodec;
        if (typeof(T) != (bytes != null ? typeof(byte) : array?.Element.Type)) {
            throw new OnrepException(ResultCode.ErrorArgument,
                                     $"{slot.Place} is no array of {typeof(T).Name}");
        }
        into = World.Emptied(into);
        using (world.Hold()) {
            byte[] data = BytesOf(slot);
            Memos shared = world.Workspace.Memos;
            for (int i = 0; bytes != null && i < bytes.CountIn(data, 0); i++)
                ((List<byte>)(object)into).Add(data[bytes.Start + i]);
            for (int i = 0; array != null && i < array.CountIn(data, 0); i++)
                into.Add(array.Element.Read<T>(data, array.OffsetOf(i), world, shared));
        }
        return into;
    }

    protected void Set<T>(T value, [CallerMemberName] string field = "") {
        Slot slot = Info.Field(field);
        int size = slot.Codec.Size;
        using (world.Hold()) {
            byte[] data = world.Workspace.Zeros(size);
            slot.Write(value, data, 0, world);
            if (access == Access.Placing) Array.Copy(data, 0, snapshot, slot.Offset, size);
            else Marshal.Copy(data, 0, BeginWrite() + slot.Offset, size);
        }
    }

    /// <summary>
    /// What `writes` assigns to this actor's fields shows until the server has answered the RPC
    /// that was just called. On the Authority it does not run, and this returns false.
    /// </summary>
    public bool Predict(Action writes) => PredictWith(writes, (Actor actor, Action all) => all());

    internal bool PredictWith<TActor, T>(T value, Action<TActor, T> writes) where TActor : Actor {
        if (Role == Role.Authority) return false;
        Access before = access;
        if (before == Access.Live) access = Access.Predicting;
        try {
            writes((TActor)this, value);
        } finally {
            access = before;
        }
        return true;
    }

    byte[] BytesOf(Slot slot) {
        int size = slot.Codec.Size;
        if (snapshot == null) {
            IntPtr state = world.Need(Raw.onrep_read(world.Pointer, Own));
            return world.Workspace.Copy(state + slot.Offset, size);
        }
        byte[] data = world.Workspace.Zeros(size);
        Array.Copy(snapshot, slot.Offset, data, 0, size);
        return data;
    }

    IntPtr BeginWrite() {
        if (snapshot != null) {
            throw new OnrepException(ResultCode.ErrorState, access == Access.Placing
                ? "a level cannot fill a collection" : "a view cannot be written; write its actor");
        }
        return world.Need(access == Access.Predicting ? Raw.onrep_predict(world.Pointer, Own)
                                                      : Raw.onrep_write(world.Pointer, Own));
    }

    /// <summary>
    /// The library notes a collection's changes itself, but must hear of a prediction.
    /// </summary>
    internal void BeginEdit() {
        if (access != Access.Live) BeginWrite();
    }

    internal Actor Frozen(IntPtr state) {
        var frozen = (Actor)MemberwiseClone();
        frozen.access = Access.Frozen;
        frozen.snapshot = Native.Copy(state, info.State.Size);
        return frozen;
    }

    /// <summary>Runs `read` while the fields show a copy of `state`.</summary>
    internal T Peek<TActor, T>(IntPtr state, Func<TActor, T> read) where TActor : Actor {
        Workspace workspace = world.Workspace;
        Access before = access;
        byte[] shown = snapshot, copy = workspace.SpareState;
        workspace.SpareState = null;
        if (copy == null || copy.Length < info.State.Size) copy = new byte[info.State.Size];
        Marshal.Copy(state, copy, 0, info.State.Size);
        access = Access.Peeking;
        snapshot = copy;
        try {
            return read((TActor)this);
        } finally {
            access = before;
            snapshot = shown;
            workspace.SpareState = copy;
        }
    }

    internal void BeginPlacing(byte[] state) {
        access = Access.Placing;
        snapshot = state;
    }
}

/// <summary>
/// These are extensions so that each works with the actor's own class. Those that take a function
/// make no garbage, as long as it captures no variable.
/// </summary>
public static class ActorViews {
    static IntPtr ViewOf(Actor actor) =>
        actor.World.Need(Raw.onrep_view(actor.World.Pointer, actor.Own));

    static IntPtr Rewound(Actor actor, Peer peer) => actor.World.Need(
        Raw.onrep_rewind(actor.World.Pointer, actor.Own, Peer.HandleIn(peer, actor.World)));

    /// <summary>Returns a copy to draw in this frame, whose interpolated fields glide.</summary>
    public static T View<T>(this T actor) where T : Actor {
        using (actor.World.Hold()) return (T)actor.Frozen(ViewOf(actor));
    }

    /// <summary>Reads from the view, as in `hero.View(it => it.Position)`.</summary>
    public static TValue View<T, TValue>(this T actor, Func<T, TValue> read) where T : Actor {
        using (actor.World.Hold()) return actor.Peek(ViewOf(actor), read);
    }

    /// <summary>Returns a copy with those fields where `peer` saw them when it acted.</summary>
    public static T Rewind<T>(this T actor, Peer peer) where T : Actor {
        using (actor.World.Hold()) return (T)actor.Frozen(Rewound(actor, peer));
    }

    /// <summary>Reads from that, as in `hero.Rewind(shooter, it => it.Position)`.</summary>
    public static TValue Rewind<T, TValue>(this T actor, Peer peer, Func<T, TValue> read)
        where T : Actor {
        using (actor.World.Hold()) return actor.Peek(Rewound(actor, peer), read);
    }

    /// <summary>Predicts, as in `hero.Predict(70, (it, life) => it.Life = life)`.</summary>
    public static bool Predict<T, TValue>(this T actor, TValue value, Action<T, TValue> writes)
        where T : Actor => actor.PredictWith(value, writes);
}

}
