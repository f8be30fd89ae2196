// Named values, one after another: a state, an RPC's arguments or a nested struct.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Onrep {

sealed class Slot {
    public string Member, Name, Place;
    public FieldAttribute Options;
    public Codec Codec;
    public int Index, Offset;
    public Handler OnRep;

    public void Encode(object value, byte[] data, int at, World world) {
        try {
            Codec.Encode(value, data, at, world);
        } catch (OnrepException cause) {
            throw Placed(cause);
        }
    }

    public void Write<T>(T value, byte[] data, int at, World world) {
        try {
            Codec.Write(value, data, at, world);
        } catch (OnrepException cause) {
            throw Placed(cause);
        }
    }

    OnrepException Placed(OnrepException cause) =>
        new OnrepException(ResultCode.ErrorValue, $"{Place}: {cause.Message}");

    public byte[] Encode(object value, World world) {
        var data = new byte[Codec.Size];
        Encode(value, data, 0, world);
        return data;
    }

    public Raw.onrep_field_desc Describe(Arena arena) {
        var desc = new Raw.onrep_field_desc {
            size = Native.SizeOf<Raw.onrep_field_desc>(), name = arena.Text(Name),
            former_names = arena.Text(Layout.FormerNames(Options.FormerNames, Name)),
            min = Options.Min, max = Options.Max, step = Options.Step,
            int_min = Options.IntMin, int_max = Options.IntMax,
            offset = (uint)(Offset + Codec.Start), count_size = (uint)Codec.Start,
            count_offset = Codec.Start > 0 ? (uint)Offset : 0, condition = (uint)Options.Condition,
            flags = (uint)(Options.Flags | (OnRep != null ? FieldFlag.Notify : 0)),
        };
        Codec.Describe(ref desc, arena);
        return desc;
    }
}

sealed class Layout {
    public readonly List<Slot> Slots = new List<Slot>();
    public int Size;
    readonly string name;

    /// <summary>The name is for tools.</summary>
    public Layout(string name) { this.name = SnakeCase(name); }

    public static string SnakeCase(string name) =>
        Regex.Replace(name, "(?<=[a-z0-9])(?=[A-Z])", "_").ToLowerInvariant();

    /// <summary>Each may be given as it was written in C#, or as it travelled.</summary>
    public static string FormerNames(string names, string present) {
        if (names == null) return null;
        string[] given = Array.ConvertAll(names.Split(','), each => each.Trim());
        var converted = given.Select(SnakeCase).Where(each => each != present);
        return string.Join(",", given.Union(converted));
    }

    /// <summary>A member that is added again takes the place of the earlier one.</summary>
    public Slot Add(string what, string member, Type type, ICustomAttributeProvider source,
                    int depth = 0) {
        var options = (FieldAttribute)source.GetCustomAttributes(typeof(FieldAttribute), false)
                          .FirstOrDefault() ?? new FieldAttribute();
        var slot = new Slot {Member = member, Name = options.Name ?? SnakeCase(member),
                             Place = $"{what} \"{member}\"", Options = options,
                             Index = Slots.Count, Offset = Size};
        try {
            slot.Codec = Codec.Of(type, options, depth);
        } catch (OnrepException cause) {
            throw new OnrepException(cause.Code, $"{slot.Place}: {cause.Message}");
        }
        Slot earlier = Slots.Find(each => each.Member == member);
        if (earlier != null) {
            if (earlier.Codec.Type != type || earlier.Codec.Size != slot.Codec.Size)
                throw Codec.Refusal($"{slot.Place}: it must keep the type and size of its base's");
            slot.Name = options.Name ?? earlier.Name;
            slot.Index = earlier.Index;
            slot.Offset = earlier.Offset;
            return Slots[slot.Index] = slot;
        }
        Slots.Add(slot);
        Size = checked(Size + slot.Codec.Size);
        return slot;
    }

    public IntPtr Describe(Arena arena) =>
        Slots.Count == 0 ? IntPtr.Zero : arena.Structs(new Raw.onrep_struct_desc {
            size = Native.SizeOf<Raw.onrep_struct_desc>(), struct_size = (uint)Size,
            field_count = (uint)Slots.Count, name = arena.Text(name),
            fields = arena.Structs(Slots.Select(slot => slot.Describe(arena)).ToArray()),
        });

    public object[] Decode(byte[] data, int at, World world) =>
        Slots.Select(slot => slot.Codec.Decode(data, at + slot.Offset, world)).ToArray();
}

}
