// What every wrapper needs: errors, strings, C memory, and freeing.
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

    /// <summary>Only a failure fills in an onrep_error.</summary>
    public static void Check(Raw.onrep_error error) {
        if (error.code != 0) throw ExceptionOf(error);
    }

    public static byte[] Terminated(string text) {
        if (text == null) return null;
        if (text.IndexOf('\0') >= 0)
            throw new OnrepException(ResultCode.ErrorValue, "the text has a zero character");
        try {
            return StrictUtf8.GetBytes(text + "\0");
        } catch (EncoderFallbackException) {
            throw new OnrepException(ResultCode.ErrorValue, "the text has half a surrogate pair");
        }
    }

    public static string Text(byte[] data, int at, int size) {
        int end = Array.IndexOf(data, (byte)0, at, size);
        return Encoding.UTF8.GetString(data, at, end < 0 ? size : end - at);
    }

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

/// <summary>Owns a C object, which is freed at the latest when this is collected.</summary>
public abstract class Wrapper {
    IntPtr pointer;
    Action<IntPtr> free;

    internal Wrapper() {}

    // At exit another thread may still be inside the library.
    ~Wrapper() {
        if (!Environment.HasShutdownStarted) Release();
    }

    /// <summary>For Raw. Follow its last use with GC.KeepAlive of this object.</summary>
    public IntPtr Pointer {
        get {
            NeedAlive();
            return pointer;
        }
    }

    internal bool IsAlive => pointer != IntPtr.Zero;

    internal void NeedAlive() {
        if (!IsAlive) throw new ObjectDisposedException(GetType().Name);
    }

    internal void Own(IntPtr pointer, Action<IntPtr> free) {
        this.pointer = pointer;
        this.free = free;
    }

    internal void Release() {
        if (IsAlive) free(pointer);
        pointer = IntPtr.Zero;
    }

    // The collector may take an object while a call that was given its pointer still runs. So each
    // such call's result passes through one of these.
    internal T Kept<T>(T result) {
        GC.KeepAlive(this);
        return result;
    }

    internal void Check(Raw.onrep_error error) => Native.Check(Kept(error));
}

}
