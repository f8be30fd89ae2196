// The life of a C object, and which thread has it.
using System;
using System.Threading;

namespace Onrep {

/// <summary>Owns a C object, which is freed at the latest when this is collected.</summary>
public abstract class Wrapper {
    IntPtr pointer;
    Action<IntPtr> free;
    int holdingThread, holdCount;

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

    /// <summary>
    /// Keeps other threads out until the result is disposed. It also keeps the collector from
    /// taking this object while a call that was given its pointer still runs.
    /// </summary>
    internal Holding Hold() {
        int thread = Environment.CurrentManagedThreadId;
        if (holdingThread != thread &&
            Interlocked.CompareExchange(ref holdingThread, thread, 0) != 0) {
            throw new OnrepException(ResultCode.ErrorState,
                $"another thread is using this {GetType().Name}; one thread may use it at a time");
        }
        holdCount++;
        return new Holding(this);
    }

    internal void LetGo() {
        if (--holdCount == 0) Volatile.Write(ref holdingThread, 0);
    }
}

/// <summary>Stands for the pointer of an object that this thread holds.</summary>
struct Holding : IDisposable {
    readonly Wrapper held;

    public Holding(Wrapper held) { this.held = held; }

    public static implicit operator IntPtr(Holding holding) => holding.held.Pointer;

    public void Dispose() => held.LetGo();
}

}
