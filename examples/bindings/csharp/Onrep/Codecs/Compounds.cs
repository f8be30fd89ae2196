// Structs, arrays and collections.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Onrep {

sealed class StructCodec : Codec {
    public const BindingFlags Public = BindingFlags.Public | BindingFlags.Instance;

    public readonly Layout Layout;
    public readonly FieldInfo[] Members;

    public StructCodec(Type type, int depth) : base(type) {
        const BindingFlags any = Public | BindingFlags.NonPublic | BindingFlags.Static;
        Members = type.GetFields(Public);
        // Each of these would compile, and never travel.
        foreach (MemberInfo member in type.GetMembers(any)) {
            if (member.IsDefined(typeof(FieldAttribute)) && !Members.Contains(member))
                throw Refusal($"{member.Name} must be a public field");
        }
        Mistakes.CheckStruct(type);
        Layout = new Layout(type.Name);
        foreach (FieldInfo member in Members)
            Layout.Add("member", member.Name, member.FieldType, member, depth);
        Code = FieldType.Struct;
        Size = Layout.Size;
        IsPlain = Layout.Slots.All(slot => slot.Codec.IsPlain);
        HasActors = Layout.Slots.Any(slot => slot.Codec.HasActors);
        HasWritableArrays = Layout.Slots.Any(slot => slot.Codec.HasWritableArrays);
    }

    /// <summary>Returns the member with this name in C# or on the wire, or null.</summary>
    public Slot Member(string name) =>
        Layout.Slots.Find(slot => slot.Member == name) ??
        Layout.Slots.Find(slot => slot.Name == name);

    public override void Describe(ref Raw.onrep_field_desc desc, Arena arena) {
        base.Describe(ref desc, arena);
        desc.members = Layout.Describe(arena);
    }

    public override void Encode(object value, byte[] data, int at, World world) {
        if (!Type.IsInstanceOfType(value))
            throw Unfit($"expected a {Type.Name}, not {value ?? "null"}");
        foreach (Slot slot in Layout.Slots)
            slot.Encode(Members[slot.Index].GetValue(value), data, at + slot.Offset, world);
    }

    public override object Decode(byte[] data, int at, World world) {
        object box = Activator.CreateInstance(Type);
        foreach (Slot slot in Layout.Slots)
            Members[slot.Index].SetValue(box, slot.Codec.Decode(data, at + slot.Offset, world));
        return box;
    }

    public override object Lend(byte[] data, int at, World world, Memos memos) {
        object box;
        if (!world.Workspace.Boxes.TryGetValue(this, out box))
            return world.Workspace.Boxes[this] = Decode(data, at, world);
        foreach (Slot slot in Layout.Slots) {
            object member = slot.Codec.Lend(data, at + slot.Offset, world, memos);
            Members[slot.Index].SetValue(box, member);
        }
        return box;
    }
}

sealed class ArrayCodec : Codec {
    public readonly Codec Element;
    readonly Array none;
    readonly int capacity;
    readonly string key;

    public ArrayCodec(Type type, Codec element, FieldAttribute options) : base(type) {
        if (options.Capacity < 1) throw Refusal("its Capacity must be at least 1");
        Element = element;
        capacity = options.Capacity;
        key = options.Key;
        IsPlain = false;
        HasActors = element.HasActors;
        HasWritableArrays = type.IsArray || element.HasWritableArrays;
        SetSize(checked(element.Size * capacity), !options.IsFixed);
        none = AheadOfTime.EmptyArrayOf(element.Type);
    }

    public int CountIn(byte[] data, int at) => GetCount(capacity, data, at);

    public int OffsetOf(int index) => Start + index * Element.Size;

    Array Make(int length) => length == 0 ? none : AheadOfTime.ArrayLike(none, length);

    public override void Describe(ref Raw.onrep_field_desc desc, Arena arena) {
        Element.Describe(ref desc, arena);
        desc.capacity = (uint)capacity;
        desc.key = arena.Text((Element as StructCodec)?.Member(key)?.Name ?? key);
    }

    public override void Encode(object value, byte[] data, int at, World world) {
        IEnumerable items = Expect<IEnumerable>(value ?? none);
        if (world != null && TryEncodeUnboxed(items, data, at, world)) return;
        object[] boxes;
        using (World.SetWorkAside(world)) boxes = items.Cast<object>().ToArray();
        PutCount(boxes.Length, capacity, data, at);
        for (int i = 0; i < boxes.Length; i++)
            Element.Encode(boxes[i], data, at + OffsetOf(i), world);
    }

    bool TryEncodeUnboxed(IEnumerable items, byte[] data, int at, World world) {
        Type type = items.GetType();
        // A collection of the game's own might read a field as it is copied.
        bool isList = type.IsGenericType && Type.IsInstanceOfType(items) &&
                      type.GetGenericTypeDefinition() == typeof(List<>);
        if (!isList && type != none.GetType()) return false;
        var source = (IList)items;
        PutCount(source.Count, capacity, data, at);
        if (!Element.Type.IsValueType) {
            for (int i = 0; i < source.Count; i++)
                Element.Encode(source[i], data, at + OffsetOf(i), world);
            return true;
        }
        Array cells;
        if (!world.Workspace.Cells.TryGetValue(this, out cells))
            world.Workspace.Cells[this] = cells = Make(Math.Max(capacity, MemoryMap.LeastCells));
        MemoryMap map = Element.MapIn(cells);
        if (!map.IsComplete) return false;
        source.CopyTo(cells, 0);
        map.Encode(cells, source.Count, data, at + Start, world);
        return true;
    }

    public override object Decode(byte[] data, int at, World world) {
        Array items = Make(CountIn(data, at));
        for (int i = 0; i < items.Length; i++)
            items.SetValue(Element.Decode(data, at + OffsetOf(i), world), i);
        return items;
    }

    public override object Lend(byte[] data, int at, World world, Memos memos) =>
        HasWritableArrays ? Decode(data, at, world)
                          : memos.Recall(this, data, at, OffsetOf(CountIn(data, at)), world);

    public override object Marker() => none;
}

/// <summary>The library stores the elements, so the field takes no room in the state.</summary>
sealed class CollectionCodec : Codec {
    public readonly StructCodec Element;
    public readonly Slot Key;

    public CollectionCodec(Type type, Codec element, string key) : base(type) {
        Code = FieldType.Collection;
        Element = element as StructCodec ?? throw Refusal("its elements must be structs");
        Key = Element.Member(key) ??
              throw Refusal($"its Key must name a member of {element.Type.Name}");
    }

    public override void Describe(ref Raw.onrep_field_desc desc, Arena arena) {
        base.Describe(ref desc, arena);
        desc.offset = 0;
        desc.members = Element.Layout.Describe(arena);
        desc.key = arena.Text(Key.Name);
    }

    public override void Encode(object value, byte[] data, int at, World world) =>
        throw Unfit("a collection is changed by its own Set and Remove");

    public override object Decode(byte[] data, int at, World world) =>
        throw Unfit("a collection's property must call GetElements");
}

}
