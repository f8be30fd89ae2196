// The types of fields, arguments and inputs: how each is declared, and its values as bytes.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Onrep {

abstract class Codec {
    // A count stands just before what it counts. The library needs no alignment.
    const int CountSize = 4;

    public FieldType Code;
    public int Size, Start;

    /// <summary>Writes over zeros, or throws.</summary>
    public abstract void Encode(object value, byte[] data, int at, World world);

    public abstract object Decode(byte[] data, int at, World world);

    public virtual void Describe(ref Raw.onrep_field_desc desc, Arena arena) {
        desc.type = (uint)Code;
        desc.element_size = (uint)(Size - Start);
    }

    protected void SetSize(int contentSize, bool isCounted) {
        Start = isCounted ? CountSize : 0;
        Size = checked(Start + contentSize);
    }

    protected void PutCount(int count, int capacity, byte[] data, int at) {
        if (count > capacity || (count < capacity && Start == 0)) {
            string bound = Start > 0 ? "at most " : "";
            throw Unfit($"the length is {count}, but must be {bound}{capacity}");
        }
        Array.Copy(BitConverter.GetBytes(count), 0, data, at, Start);
    }

    protected int GetCount(int capacity, byte[] data, int at) =>
        Start == 0 ? capacity : (int)Math.Min(BitConverter.ToUInt32(data, at), capacity);

    protected static OnrepException Unfit(string why) =>
        new OnrepException(ResultCode.ErrorValue, why);

    protected static T Expect<T>(object value) =>
        value is T ? (T)value : throw Unfit($"expected a {typeof(T).Name}, not {value ?? "null"}");

    public static OnrepException Refusal(string why) =>
        new OnrepException(ResultCode.ErrorSchema, why);

    /// <summary>`depth` ends a struct that holds an array of itself.</summary>
    public static Codec Of(Type type, FieldAttribute options, int depth) {
        bool isList = type.IsGenericType &&
                      type.GetGenericTypeDefinition() == typeof(IReadOnlyList<>);
        if (options.Capacity == 0 || !(isList || type.IsArray))
            return OfSingle(type, options, !options.IsFixed, depth);
        Type element = isList ? type.GetGenericArguments()[0] : type.GetElementType();
        return new ArrayCodec(element, OfSingle(element, options, false, depth), options);
    }

    static Codec OfSingle(Type type, FieldAttribute options, bool isCounted, int depth) {
        if (type == typeof(string) || type == typeof(byte[])) {
            if (options.MaxBytes < 1) throw Refusal("it needs MaxBytes");
            if (type == typeof(string)) return new StringCodec(options.MaxBytes);
            return new BytesCodec(options.MaxBytes, isCounted);
        }
        if (type == typeof(Peer) || typeof(Actor).IsAssignableFrom(type))
            return new ReferenceCodec(type);
        Codec number = NumberCodec.Of(type, options.IsAngle);
        if (number != null) return number;
        if (typeof(IEnumerable).IsAssignableFrom(type))
            throw Refusal("an array is a T[] or an IReadOnlyList<T> with a Capacity, of no arrays");
        if (!type.IsValueType || type.IsPrimitive || type.GetFields(StructCodec.Public).Length == 0)
            throw Refusal($"a {type.Name} cannot travel; use a struct with public fields");
        if (depth > Raw.MAX_NESTING) throw Refusal("structs are nested too deeply");
        return new StructCodec(type, depth + 1);
    }
}

sealed class NumberCodec : Codec {
    readonly Type type;
    readonly Func<object, byte[]> toBytes;
    readonly Func<byte[], int, object> fromBytes;

    NumberCodec(Type type, FieldType code, int size, Func<object, byte[]> toBytes,
                Func<byte[], int, object> fromBytes) {
        this.type = type;
        this.toBytes = toBytes;
        this.fromBytes = fromBytes;
        Code = code;
        Size = size;
    }

    static NumberCodec Make<T>(Type type, FieldType code, Func<T, byte[]> to,
                               Func<byte[], int, T> from) where T : struct =>
        new NumberCodec(type, code, to(default(T)).Length, value => to((T)value),
                        (data, at) => from(data, at));

    static byte[] Floats(params float[] parts) {
        var data = new byte[4 * parts.Length];
        Buffer.BlockCopy(parts, 0, data, 0, data.Length);
        return data;
    }

    static float Part(byte[] data, int at, int i) => BitConverter.ToSingle(data, at + 4 * i);

    public static NumberCodec Of(Type type, bool isAngle) {
        if (type == typeof(Vec2)) {
            return Make(type, FieldType.Vec2, (Vec2 v) => Floats(v.X, v.Y),
                        (d, at) => new Vec2(Part(d, at, 0), Part(d, at, 1)));
        }
        if (type == typeof(Vec3)) {
            return Make(type, FieldType.Vec3, (Vec3 v) => Floats(v.X, v.Y, v.Z),
                        (d, at) => new Vec3(Part(d, at, 0), Part(d, at, 1), Part(d, at, 2)));
        }
        if (type == typeof(Quat)) {
            return Make(type, FieldType.Quat, (Quat v) => Floats(v.X, v.Y, v.Z, v.W), (d, at) =>
                        new Quat(Part(d, at, 0), Part(d, at, 1), Part(d, at, 2), Part(d, at, 3)));
        }
        // An enum has the code of its underlying type.
        switch (Type.GetTypeCode(type)) {
        case TypeCode.Boolean:
            return Make<bool>(type, FieldType.Bool, BitConverter.GetBytes, BitConverter.ToBoolean);
        case TypeCode.SByte:
            return Make<sbyte>(type, FieldType.I8, v => new[] {(byte)v}, (d, at) => (sbyte)d[at]);
        case TypeCode.Byte:
            return Make<byte>(type, FieldType.U8, v => new[] {v}, (d, at) => d[at]);
        case TypeCode.Int16:
            return Make<short>(type, FieldType.I16, BitConverter.GetBytes, BitConverter.ToInt16);
        case TypeCode.UInt16:
            return Make<ushort>(type, FieldType.U16, BitConverter.GetBytes, BitConverter.ToUInt16);
        case TypeCode.Int32:
            return Make<int>(type, FieldType.I32, BitConverter.GetBytes, BitConverter.ToInt32);
        case TypeCode.UInt32:
            return Make<uint>(type, FieldType.U32, BitConverter.GetBytes, BitConverter.ToUInt32);
        case TypeCode.Int64:
            return Make<long>(type, FieldType.I64, BitConverter.GetBytes, BitConverter.ToInt64);
        case TypeCode.UInt64:
            return Make<ulong>(type, FieldType.U64, BitConverter.GetBytes, BitConverter.ToUInt64);
        case TypeCode.Single:
            return Make<float>(type, isAngle ? FieldType.Angle : FieldType.F32,
                               BitConverter.GetBytes, BitConverter.ToSingle);
        case TypeCode.Double:
            return Make<double>(type, FieldType.F64, BitConverter.GetBytes, BitConverter.ToDouble);
        default:
            return null;
        }
    }

    // A literal's type follows from its digits, whatever it is meant for.
    object Convert(object value) {
        if (type.IsInstanceOfType(value)) return value;
        bool isReal = type == typeof(float) || type == typeof(double);
        bool isInteger = Code >= FieldType.I8 && Code <= FieldType.U64 && !type.IsEnum;
        bool isWhole = value is int || value is uint || value is long || value is ulong;
        if (!(isWhole && (isInteger || isReal)) && !((value is double || value is float) && isReal))
            throw Unfit($"expected a {type.Name}, not {value ?? "null"}");
        try {
            return System.Convert.ChangeType(value, type);
        } catch (OverflowException) {
            throw Unfit($"{value} does not fit a {type.Name}");
        }
    }

    public override void Encode(object value, byte[] data, int at, World world) =>
        toBytes(Convert(value)).CopyTo(data, at);

    public override object Decode(byte[] data, int at, World world) =>
        type.IsEnum ? Enum.ToObject(type, fromBytes(data, at)) : fromBytes(data, at);
}

sealed class StringCodec : Codec {
    public StringCodec(int maxBytes) {
        Code = FieldType.String;
        SetSize(maxBytes + 1, false);
    }

    public override void Encode(object value, byte[] data, int at, World world) {
        byte[] text = Native.Terminated(Expect<string>(value ?? ""));
        if (text.Length > Size)
            throw Unfit($"the text has {text.Length - 1} bytes, but {Size - 1} fit");
        text.CopyTo(data, at);
    }

    public override object Decode(byte[] data, int at, World world) => Native.Text(data, at, Size);
}

sealed class BytesCodec : Codec {
    public BytesCodec(int capacity, bool isCounted) {
        Code = FieldType.Bytes;
        SetSize(capacity, isCounted);
    }

    public override void Encode(object value, byte[] data, int at, World world) {
        byte[] content = Expect<byte[]>(value ?? new byte[0]);
        PutCount(content.Length, Size - Start, data, at);
        content.CopyTo(data, at + Start);
    }

    public override object Decode(byte[] data, int at, World world) {
        var content = new byte[GetCount(Size - Start, data, at)];
        Array.Copy(data, at + Start, content, 0, content.Length);
        return content;
    }
}

sealed class ReferenceCodec : Codec {
    readonly Type type;

    public ReferenceCodec(Type type) {
        this.type = type;
        Code = type == typeof(Peer) ? FieldType.Peer : FieldType.Actor;
        Size = sizeof(ulong);
    }

    public override void Encode(object value, byte[] data, int at, World world) {
        if (value == null) return;
        if (!type.IsInstanceOfType(value)) throw Unfit($"expected a {type.Name}, not {value}");
        ulong handle = value is Peer ? Peer.HandleIn((Peer)value, world)
                                     : Actor.HandleIn((Actor)value, world);
        BitConverter.GetBytes(handle).CopyTo(data, at);
    }

    // A client can name an actor of any class, and must not be able to make a handler throw.
    public override object Decode(byte[] data, int at, World world) {
        ulong handle = BitConverter.ToUInt64(data, at);
        if (Code == FieldType.Peer) return Peer.OrNull(world, handle);
        Actor actor = world.Find(handle);
        return type.IsInstanceOfType(actor) ? actor : null;
    }
}

sealed class ArrayCodec : Codec {
    public readonly Codec Element;
    readonly Type elementType;
    readonly int capacity;
    readonly string key;

    public ArrayCodec(Type elementType, Codec element, FieldAttribute options) {
        if (options.Capacity < 1) throw Refusal("its Capacity must be at least 1");
        this.elementType = elementType;
        Element = element;
        capacity = options.Capacity;
        key = options.Key;
        SetSize(checked(element.Size * capacity), !options.IsFixed);
    }

    public override void Describe(ref Raw.onrep_field_desc desc, Arena arena) {
        Element.Describe(ref desc, arena);
        desc.capacity = (uint)capacity;
        Slot member = (Element as StructCodec)?.Layout.Slots.FirstOrDefault(s => s.Member == key);
        desc.key = arena.Text(member?.Name ?? key);
    }

    public override void Encode(object value, byte[] data, int at, World world) {
        object[] items = Expect<IEnumerable>(value ?? new object[0]).Cast<object>().ToArray();
        PutCount(items.Length, capacity, data, at);
        for (int i = 0; i < items.Length; i++)
            Element.Encode(items[i], data, at + Start + i * Element.Size, world);
    }

    public override object Decode(byte[] data, int at, World world) {
        Array items = Array.CreateInstance(elementType, GetCount(capacity, data, at));
        for (int i = 0; i < items.Length; i++)
            items.SetValue(Element.Decode(data, at + Start + i * Element.Size, world), i);
        return items;
    }
}

sealed class StructCodec : Codec {
    public const BindingFlags Public = BindingFlags.Public | BindingFlags.Instance;

    public readonly Layout Layout = new Layout();
    readonly Type type;
    readonly FieldInfo[] members;

    public StructCodec(Type type, int depth) {
        this.type = type;
        // Such a member would compile, and never travel.
        foreach (MemberInfo member in type.GetMembers(Public | BindingFlags.NonPublic)) {
            if (member.IsDefined(typeof(FieldAttribute)) && (member as FieldInfo)?.IsPublic != true)
                throw Refusal($"{member.Name} must be a public field");
        }
        members = type.GetFields(Public).OrderBy(member => member.MetadataToken).ToArray();
        foreach (FieldInfo member in members)
            Layout.Add("member", member.Name, member.FieldType, member, depth);
        Code = FieldType.Struct;
        Size = Layout.Size;
    }

    public override void Describe(ref Raw.onrep_field_desc desc, Arena arena) {
        base.Describe(ref desc, arena);
        desc.members = Layout.Describe(arena);
    }

    public override void Encode(object value, byte[] data, int at, World world) {
        if (!type.IsInstanceOfType(value))
            throw Unfit($"expected a {type.Name}, not {value ?? "null"}");
        Layout.Encode(Array.ConvertAll(members, member => member.GetValue(value)), data, at, world);
    }

    public override object Decode(byte[] data, int at, World world) {
        object value = Activator.CreateInstance(type);
        object[] parts = Layout.Decode(data, at, world);
        for (int i = 0; i < parts.Length; i++) members[i].SetValue(value, parts[i]);
        return value;
    }
}

}
