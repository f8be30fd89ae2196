// A collection field.
using System;
using System.Collections;
using System.Collections.Generic;

namespace Onrep {

/// <summary>
/// Any number of structs that an integer member tells apart, in the order of those keys.
/// <code>
/// [Field(Key = nameof(Edit.At))] public Elements&lt;Edit&gt; Edits => GetElements&lt;Edit&gt;();
/// </code>
/// With FieldFlag.Notify, or a method OnRepEdits(), clients get an event for each element that
/// changes. A client may change one only within Predict. A ulong key goes bit for bit.
/// </summary>
public struct Elements<T> : IReadOnlyCollection<T> where T : struct {
    readonly Actor actor;
    readonly CollectionCodec codec;
    readonly uint index;

    internal Elements(Actor actor, Slot slot) {
        this.actor = actor;
        index = (uint)slot.Index;
        codec = slot.Codec as CollectionCodec ?? throw new OnrepException(
            ResultCode.ErrorArgument, $"{slot.Place} is no collection");
    }

    World World => actor?.World ?? throw new OnrepException(ResultCode.ErrorStale,
                                                            "this collection belongs to no actor");

    // To these questions the library answers a stale actor with zero, as if it had no elements.
    ulong Living {
        get {
            World.Need(Raw.onrep_read(World.Pointer, actor.Own));
            return actor.Own;
        }
    }

    public int Count {
        get {
            using (var held = World.Hold())
                return (int)Raw.onrep_count_elements(held, Living, index);
        }
    }

    /// <summary>Adds an element, or replaces the one with its key.</summary>
    public void Set(T element) {
        using (var held = World.Hold()) {
            byte[] data = World.Workspace.Zeros(codec.Element.Size);
            codec.Element.Write(element, data, 0, World);
            actor.BeginEdit();
            World.Check(Raw.onrep_set_element(held, actor.Own, index, data));
        }
    }

    /// <summary>Removes the element with this key, if there is one.</summary>
    public void Remove(long key) {
        using (var held = World.Hold()) {
            actor.BeginEdit();
            World.Check(Raw.onrep_remove_element(held, actor.Own, index, key));
        }
    }

    public bool TryGet(long key, out T element) {
        using (var held = World.Hold()) {
            byte[] data = World.Workspace.Zeros(codec.Element.Size);
            bool isFound;
            using (var pin = new Pinned(data))
                isFound = Raw.onrep_get_element(held, Living, index, key, pin.Address) != 0;
            element = isFound ? Read(data) : default(T);
            return isFound;
        }
    }

    T Read(byte[] data) => codec.Element.Read<T>(data, 0, World, World.Workspace.Memos);

    /// <summary>Elements may be set and removed on the way.</summary>
    public Enumerator GetEnumerator() => new Enumerator(this);

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    bool TryGetNext(ref ulong? key, ref T element) {
        using (var held = World.Hold()) {
            byte[] data = World.Workspace.Zeros(codec.Element.Size);
            Codec.PutInteger(key ?? 0, codec.Key.Codec.Size, data, codec.Key.Offset);
            using (var pin = new Pinned(data)) {
                IntPtr after = key.HasValue ? pin.Address : IntPtr.Zero;
                if (Raw.onrep_list_elements(held, Living, index, after, pin.Address, 1) == 0)
                    return false;
            }
            key = Codec.GetInteger(codec.Key.Codec.Size, data, codec.Key.Offset);
            element = Read(data);
            return true;
        }
    }

    public struct Enumerator : IEnumerator<T> {
        readonly Elements<T> elements;
        ulong? key;
        T current;

        internal Enumerator(Elements<T> elements) : this() { this.elements = elements; }

        public T Current => current;

        object IEnumerator.Current => current;

        public bool MoveNext() => elements.TryGetNext(ref key, ref current);

        public void Reset() => key = null;

        public void Dispose() {}
    }
}

}
