// Strings, bytes and references.
using System;
using System.Text;

namespace Onrep {

sealed class StringCodec : Codec {
    public StringCodec(int maxBytes) : base(typeof(string)) {
        Code = FieldType.String;
        IsPlain = false;
        SetSize(maxBytes + 1, false);
    }

    public override void Encode(object value, byte[] data, int at, World world) {
        string text = Expect<string>(value ?? "");
        int length = Native.Measure(text);
        if (length >= Size) throw Unfit($"the text has {length} bytes, but {Size - 1} fit");
        Encoding.UTF8.GetBytes(text, 0, text.Length, data, at);
    }

    public override object Decode(byte[] data, int at, World world) => Native.Text(data, at, Size);

    public override object Lend(byte[] data, int at, World world, Memos memos) =>
        memos.Recall(this, data, at, Native.TextLength(data, at, Size), world);

    public override object Marker() => "";
}

sealed class BytesCodec : Codec {
    static readonly byte[] None = new byte[0];

    public BytesCodec(int capacity, bool isCounted) : base(typeof(byte[])) {
        Code = FieldType.Bytes;
        HasWritableArrays = true;
        SetSize(capacity, isCounted);
    }

    public int CountIn(byte[] data, int at) => GetCount(Size - Start, data, at);

    public override void Encode(object value, byte[] data, int at, World world) {
        byte[] content = Expect<byte[]>(value ?? None);
        PutCount(content.Length, Size - Start, data, at);
        Array.Copy(content, 0, data, at + Start, content.Length);
    }

    public override object Decode(byte[] data, int at, World world) {
        int count = CountIn(data, at);
        byte[] content = count == 0 ? None : new byte[count];
        Array.Copy(data, at + Start, content, 0, count);
        return content;
    }

    public override object Marker() => None;
}

sealed class ReferenceCodec : Codec {
    sealed class AnyActor : Actor {}

    public static readonly Codec OfActors = new ReferenceCodec(typeof(Actor)),
                                 OfPeers = new ReferenceCodec(typeof(Peer));

    public ReferenceCodec(Type type) : base(type) {
        HasActors = type != typeof(Peer);
        Code = HasActors ? FieldType.Actor : FieldType.Peer;
        Size = sizeof(ulong);
    }

    public override void Encode(object value, byte[] data, int at, World world) {
        if (value == null) return;
        if (!Type.IsInstanceOfType(value)) throw Unfit($"expected a {Type.Name}, not {value}");
        ulong handle = HasActors ? Actor.HandleIn((Actor)value, world)
                                 : Peer.HandleIn((Peer)value, world);
        PutInteger(handle, Size, data, at);
    }

    // A client can name an actor of any class, and must not be able to make a handler throw.
    public override object Decode(byte[] data, int at, World world) {
        ulong handle = BitConverter.ToUInt64(data, at);
        if (!HasActors) return world.PeerOf(handle);
        Actor actor = world.Find(handle);
        return Type.IsInstanceOfType(actor) ? actor : null;
    }

    public override object Marker() {
        if (Type.IsAbstract) return Type == typeof(Actor) ? new AnyActor() : null;
        object marker = Blank(Type);
        GC.SuppressFinalize(marker);
        return marker;
    }
}

}
