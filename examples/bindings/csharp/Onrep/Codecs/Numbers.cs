// Numbers, vectors and enums, whose bytes are the same in C# and in C.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Onrep {

sealed class NumberCodec : Codec {
    static readonly object True = true, False = false;

    NumberCodec(Type type, FieldType code, int size) : base(type) {
        Code = code;
        Size = size;
    }

    // By name, so that a game need not refer to the assembly of System.Numerics unless it uses it.
    public static NumberCodec Of(Type type, bool isAngle) {
        switch (type.FullName) {
        case "System.Boolean": return new NumberCodec(type, FieldType.Bool, 1);
        case "System.SByte": return new NumberCodec(type, FieldType.I8, 1);
        case "System.Byte": return new NumberCodec(type, FieldType.U8, 1);
        case "System.Int16": return new NumberCodec(type, FieldType.I16, 2);
        case "System.UInt16": return new NumberCodec(type, FieldType.U16, 2);
        case "System.Int32": return new NumberCodec(type, FieldType.I32, 4);
        case "System.UInt32": return new NumberCodec(type, FieldType.U32, 4);
        case "System.Int64": return new NumberCodec(type, FieldType.I64, 8);
        case "System.UInt64": return new NumberCodec(type, FieldType.U64, 8);
        case "System.Single":
            return new NumberCodec(type, isAngle ? FieldType.Angle : FieldType.F32, 4);
        case "System.Double": return new NumberCodec(type, FieldType.F64, 8);
        case "System.Numerics.Vector2":
        case "Onrep.Vec2": return new NumberCodec(type, FieldType.Vec2, 8);
        case "System.Numerics.Vector3":
        case "Onrep.Vec3": return new NumberCodec(type, FieldType.Vec3, 12);
        case "System.Numerics.Quaternion":
        case "Onrep.Quat": return new NumberCodec(type, FieldType.Quat, 16);
        case "Onrep.Dvec2": return new NumberCodec(type, FieldType.Dvec2, 16);
        case "Onrep.Dvec3": return new NumberCodec(type, FieldType.Dvec3, 24);
        default: return null;
        }
    }

    // A literal's type follows from its digits, whatever it is meant for.
    object Convert(object value) {
        if (Type.IsInstanceOfType(value)) return value;
        bool isReal = Type == typeof(float) || Type == typeof(double);
        bool isInteger = Code >= FieldType.I8 && Code <= FieldType.U64;
        bool isWhole = value is int || value is uint || value is long || value is ulong;
        if (!(isWhole && (isInteger || isReal)) && !((value is double || value is float) && isReal))
            throw Unfit($"expected a {Type.Name}, not {value ?? "null"}");
        try {
            return System.Convert.ChangeType(value, Type);
        } catch (OverflowException) {
            throw Unfit($"{value} does not fit a {Type.Name}");
        }
    }

    public override void Encode(object value, byte[] data, int at, World world) {
        value = Convert(value);
        if (Code == FieldType.Bool) data[at] = (bool)value ? (byte)1 : (byte)0;
        else using (var pin = new Pinned(value)) Marshal.Copy(pin.Address, data, at, Size);
    }

    object Fill(object box, byte[] data, int at) {
        if (Code == FieldType.Bool) return data[at] != 0 ? True : False;
        using (var pin = new Pinned(box)) Marshal.Copy(data, at, pin.Address, Size);
        return box;
    }

    public override object Decode(byte[] data, int at, World world) => Fill(Blank(Type), data, at);

    public override object Lend(byte[] data, int at, World world, Memos memos) {
        object box;
        if (!world.Workspace.Boxes.TryGetValue(this, out box))
            world.Workspace.Boxes[this] = box = Blank(Type);
        return Fill(box, data, at);
    }

    public override object Marker() => Decode(Enumerable.Repeat((byte)1, Size).ToArray(), 0, null);
}

sealed class EnumCodec : Codec {
    // Not every runtime pins a boxed enum, so each value has a box. A client can send any value.
    const int MostBoxes = 4096;

    readonly NumberCodec number;
    readonly Dictionary<ulong, object> boxes = new Dictionary<ulong, object>();

    public EnumCodec(Type type) : base(type) {
        number = NumberCodec.Of(Enum.GetUnderlyingType(type), false);
        Code = number.Code;
        Size = number.Size;
    }

    public override void Encode(object value, byte[] data, int at, World world) {
        if (!Type.IsInstanceOfType(value))
            throw Unfit($"expected a {Type.Name}, not {value ?? "null"}");
        number.Encode(Convert.ChangeType(value, number.Type), data, at, world);
    }

    public override object Decode(byte[] data, int at, World world) {
        ulong bits = GetInteger(Size, data, at);
        lock (boxes) {
            object box;
            if (boxes.TryGetValue(bits, out box)) return box;
            if (boxes.Count == MostBoxes) boxes.Clear();
            return boxes[bits] = Enum.ToObject(Type, number.Decode(data, at, world));
        }
    }

    public override object Marker() => Enum.ToObject(Type, number.Marker());
}

}
