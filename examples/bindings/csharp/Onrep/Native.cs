// Crossing to C: errors, strings and memory.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Onrep {

/// <summary>A call that failed, and changed nothing.</summary>
public sealed class OnrepException : Exception {
    public ResultCode Code { get; }

    public OnrepException(ResultCode code, string message) : base(message) { Code = code; }
}

static class Native {
    static readonly Encoding StrictUtf8 = new UTF8Encoding(false, true);

    public static uint SizeOf<T>() => (uint)Marshal.SizeOf<T>();

    public static OnrepException ExceptionOf(Raw.onrep_error error) =>
        new OnrepException((ResultCode)error.code, Text(error.message, 0, error.message.Length));

    public static OnrepException ExceptionAt(IntPtr error) =>
        ExceptionOf(Marshal.PtrToStructure<Raw.onrep_error>(error));

    /// <summary>Only a failure fills in an onrep_error.</summary>
    public static void Check(Raw.onrep_error error) {
        if (error.code != 0) throw ExceptionOf(error);
    }

    /// <summary>Returns the length of a text in UTF-8, if C can hold it.</summary>
    public static int Measure(string text) {
        if (text.IndexOf('\0') >= 0)
            throw new OnrepException(ResultCode.ErrorValue, "the text has a zero character");
        try {
            return StrictUtf8.GetByteCount(text);
        } catch (EncoderFallbackException) {
            throw new OnrepException(ResultCode.ErrorValue, "the text has half a surrogate pair");
        }
    }

    public static byte[] Terminated(string text) {
        if (text == null) return null;
        var data = new byte[Measure(text) + 1];
        Encoding.UTF8.GetBytes(text, 0, text.Length, data, 0);
        return data;
    }

    public static int TextLength(byte[] data, int at, int size) {
        int length = 0;
        while (length < size && data[at + length] != 0) length++;
        return length;
    }

    public static string Text(byte[] data, int at, int size) =>
        Encoding.UTF8.GetString(data, at, TextLength(data, at, size));

    public static string Text(IntPtr text) {
        int length = 0;
        while (Marshal.ReadByte(text, length) != 0) length++;
        return length == 0 ? "" : Encoding.UTF8.GetString(Copy(text, length));
    }

    public static byte[] Copy(IntPtr source, int size) {
        var data = new byte[size];
        if (size > 0) Marshal.Copy(source, data, 0, size);
        return data;
    }

    /// <summary>Refuses a range that is not within its array, since C would read past it.</summary>
    public static void NeedRange(byte[] data, int offset, long count) {
        if (data != null && offset >= 0 && count >= 0 && count <= data.Length - offset) return;
        throw new OnrepException(ResultCode.ErrorArgument, data == null ? "the bytes are null" :
            $"{count} bytes from {offset} are not within an array of {data.Length}");
    }
}

/// <summary>
/// Reads a C struct that has no array in it. Marshal.PtrToStructure would box it.
/// </summary>
static class Native<T> where T : struct {
    static readonly int Size = Marshal.SizeOf<T>();
    [ThreadStatic] static T[] cell;
    [ThreadStatic] static byte[] bytes;

    public static T Read(IntPtr source) {
        if (cell == null) {
            bytes = new byte[Size];
            cell = new T[1];
        }
        Marshal.Copy(source, bytes, 0, Size);
        using (var pin = new Pinned(cell)) Marshal.Copy(bytes, 0, pin.Address, Size);
        return cell[0];
    }
}

/// <summary>Holds an array, or a boxed number or vector, still until it is disposed.</summary>
struct Pinned : IDisposable {
    GCHandle handle;

    public Pinned(object target) { handle = GCHandle.Alloc(target, GCHandleType.Pinned); }

    public IntPtr Address => handle.AddrOfPinnedObject();

    public void Dispose() => handle.Free();
}

/// <summary>
/// An onrep_error that stays where it is. Passing one by ref allocates its message.
/// </summary>
sealed class ErrorBuffer {
    readonly byte[] bytes = new byte[Native.SizeOf<Raw.onrep_error>()];

    public Pinned Pin() => new Pinned(bytes);

    public OnrepException Failure() {
        using (Pinned pin = Pin()) return Native.ExceptionAt(pin.Address);
    }
}

/// <summary>C memory for descriptors, which the library reads only during a call.</summary>
sealed class Arena : IDisposable {
    readonly List<IntPtr> blocks = new List<IntPtr>();

    IntPtr Allocate(int size) {
        blocks.Add(Marshal.AllocHGlobal(Math.Max(size, 1)));
        return blocks[blocks.Count - 1];
    }

    public IntPtr Bytes(byte[] data) {
        if (data == null) return IntPtr.Zero;
        IntPtr block = Allocate(data.Length);
        Marshal.Copy(data, 0, block, data.Length);
        return block;
    }

    public IntPtr Text(string text) => Bytes(Native.Terminated(text));

    public IntPtr Structs<T>(params T[] items) where T : struct {
        int size = Marshal.SizeOf<T>();
        IntPtr block = Allocate(size * items.Length);
        for (int i = 0; i < items.Length; i++)
            Marshal.StructureToPtr(items[i], block + i * size, false);
        return block;
    }

    public void Dispose() => blocks.ForEach(Marshal.FreeHGlobal);
}

}
