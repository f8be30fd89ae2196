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
    public MethodInfo OnRep;

    public void Encode(object value, byte[] data, int at, World world) {
        try {
            Codec.Encode(value, data, at, world);
        } catch (OnrepException cause) {
            throw new OnrepException(ResultCode.ErrorValue, $"{Place}: {cause.Message}");
        }
    }

    public byte[] Encode(object value, World world) {
        var data = new byte[Codec.Size];
        Encode(value, data, 0, world);
        return data;
    }

    public Raw.onrep_field_desc Describe(Arena arena) {
        var desc = new Raw.onrep_field_desc {
            size = Native.SizeOf<Raw.onrep_field_desc>(), name = arena.Text(Name),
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

    public static string SnakeCase(string name) =>
        Regex.Replace(name, "(?<=[a-z0-9])(?=[A-Z])", "_").ToLowerInvariant();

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
        Slots.Add(slot);
        Size = checked(Size + slot.Codec.Size);
        return slot;
    }

    public IntPtr Describe(Arena arena) =>
        Slots.Count == 0 ? IntPtr.Zero : arena.Structs(new Raw.onrep_struct_desc {
            size = Native.SizeOf<Raw.onrep_struct_desc>(), struct_size = (uint)Size,
            field_count = (uint)Slots.Count,
            fields = arena.Structs(Slots.Select(slot => slot.Describe(arena)).ToArray()),
        });

    public void Encode(object[] values, byte[] data, int at, World world) {
        foreach (Slot slot in Slots) slot.Encode(values[slot.Index], data, at + slot.Offset, world);
    }

    public object[] Decode(byte[] data, int at, World world) =>
        Slots.Select(slot => slot.Codec.Decode(data, at + slot.Offset, world)).ToArray();
}

}
