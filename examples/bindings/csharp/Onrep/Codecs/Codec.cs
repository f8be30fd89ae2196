// The types of fields, arguments and inputs: how each is declared, and its values as bytes.
using System;
using System.Collections;
using System.Collections.Generic;

namespace Onrep {

abstract class Codec {
    // A count stands just before what it counts. The library needs no alignment.
    const int CountSize = 4;

    public readonly Type Type;
    public FieldType Code;
    public int Size, Start;
    /// <summary>
    /// What a value holds, at any depth. A game can write to a T[] that it is given.
    /// </summary>
    public bool HasActors, HasWritableArrays;
    /// <summary>It holds no object but actors and peers, and so is lent without memos.</summary>
    public bool IsPlain = true;
    MemoryMap map;

    protected Codec(Type type) { Type = type; }

    /// <summary>Writes over zeros, or throws.</summary>
    public abstract void Encode(object value, byte[] data, int at, World world);

    /// <summary>Returns a value that anyone may keep.</summary>
    public abstract object Decode(byte[] data, int at, World world);

    /// <summary>Like Decode, but a box is the world's, and lasts until the next loan.</summary>
    public virtual object Lend(byte[] data, int at, World world, Memos memos) =>
        Decode(data, at, world);

    /// <summary>Returns a value whose first byte in memory is not zero, or null.</summary>
    public virtual object Marker() => null;

    public virtual void Describe(ref Raw.onrep_field_desc desc, Arena arena) {
        desc.type = (uint)Code;
        desc.element_size = (uint)(Size - Start);
    }

    /// <summary>Like Decode, with no box.</summary>
    public T Read<T>(byte[] data, int at, World world, Memos memos) =>
        (T)(typeof(T) == Type ? Lend(data, at, world, memos) : Decode(data, at, world));

    /// <summary>Like Encode, with no box.</summary>
    public void Write<T>(T value, byte[] data, int at, World world) {
        if (typeof(T) == Type && Type.IsValueType) {
            Array cells;
            if (!world.Workspace.Cells.TryGetValue(this, out cells))
                world.Workspace.Cells[this] = cells = new T[MemoryMap.LeastCells];
            MemoryMap known = MapIn(cells);
            if (known.IsComplete) {
                ((T[])cells)[0] = value;
                known.Encode(cells, 1, data, at, world);
                return;
            }
        }
        Encode(value, data, at, world);
    }

    /// <summary>`cells` is an array of this type, which the first call writes over.</summary>
    public MemoryMap MapIn(Array cells) => map ?? (map = new MemoryMap(this, cells));

    /// <summary>Returns a boxed struct or an object of zeros, and runs no constructor.</summary>
    public static object Blank(Type type) =>
#if NETCOREAPP
        System.Runtime.CompilerServices.RuntimeHelpers.GetUninitializedObject(type);
#else
        System.Runtime.Serialization.FormatterServices.GetUninitializedObject(type);
#endif

    protected void SetSize(int contentSize, bool isCounted) {
        Start = isCounted ? CountSize : 0;
        Size = checked(Start + contentSize);
    }

    protected void PutCount(int count, int capacity, byte[] data, int at) {
        if (count > capacity || (count < capacity && Start == 0)) {
            string bound = Start > 0 ? "at most " : "";
            throw Unfit($"the length is {count}, but must be {bound}{capacity}");
        }
        PutInteger((ulong)count, Start, data, at);
    }

    protected int GetCount(int capacity, byte[] data, int at) =>
        Start == 0 ? capacity : (int)Math.Min(BitConverter.ToUInt32(data, at), capacity);

    static int PlaceOf(int power, int size) =>
        BitConverter.IsLittleEndian ? power : size - 1 - power;

    public static void PutInteger(ulong bits, int size, byte[] data, int at) {
        for (int i = 0; i < size; i++) data[at + PlaceOf(i, size)] = (byte)(bits >> 8 * i & 0xFF);
    }

    public static ulong GetInteger(int size, byte[] data, int at) {
        ulong bits = 0;
        for (int i = 0; i < size; i++) bits |= (ulong)data[at + PlaceOf(i, size)] << 8 * i;
        return bits;
    }

    protected static OnrepException Unfit(string why) =>
        new OnrepException(ResultCode.ErrorValue, why);

    protected static T Expect<T>(object value) where T : class =>
        value as T ?? throw Unfit($"expected a {typeof(T).Name}, not {value ?? "null"}");

    public static OnrepException Refusal(string why) =>
        new OnrepException(ResultCode.ErrorSchema, why);

    static Type ArgumentOf(Type type, Type generic) =>
        type.IsGenericType && type.GetGenericTypeDefinition() == generic
            ? type.GetGenericArguments()[0] : null;

    /// <summary>`depth` ends a struct that holds an array of itself.</summary>
    public static Codec Of(Type type, FieldAttribute options, int depth) {
        Type element = ArgumentOf(type, typeof(Elements<>));
        if (element != null)
            return new CollectionCodec(type, OfSingle(element, options, false, depth), options.Key);
        element = type.IsArray ? type.GetElementType() : ArgumentOf(type, typeof(IReadOnlyList<>));
        if (options.Capacity == 0 || element == null)
            return OfSingle(type, options, !options.IsFixed, depth);
        return new ArrayCodec(type, OfSingle(element, options, false, depth), options);
    }

    static Codec OfSingle(Type type, FieldAttribute options, bool isCounted, int depth) {
        if (type == typeof(string) || type == typeof(byte[])) {
            if (options.MaxBytes < 1) throw Refusal("it needs MaxBytes");
            if (type == typeof(string)) return new StringCodec(options.MaxBytes);
            return new BytesCodec(options.MaxBytes, isCounted);
        }
        if (type == typeof(Peer) || typeof(Actor).IsAssignableFrom(type))
            return new ReferenceCodec(type);
        if (type.IsEnum) return new EnumCodec(type);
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

}
