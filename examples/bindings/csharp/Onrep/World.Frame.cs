// A world's frame: its clocks, its ticks, and its events.
using System;
using System.Collections.Generic;

namespace Onrep {

public sealed partial class World {
    readonly Dictionary<uint, Action<LiveEvent>> listeners =
        new Dictionary<uint, Action<LiveEvent>>();
    LiveEvent current;
    WorldEvent currentCopy;
    ulong eventCount, despawned;
    bool isWithinTick, isHandling;

    /// <summary>
    /// Gets a new copy of every event, after the actor's own method has run. <see cref="On"/> makes
    /// no garbage.
    /// </summary>
    public event Action<WorldEvent> OnEvent;

    /// <summary>
    /// The event being handled, whose Peer called an RPC, say. Otherwise its Type is 0.
    /// </summary>
    public LiveEvent Current => current;

    /// <summary>
    /// A copy of that to keep, made when first asked for; null outside a handler.
    /// </summary>
    public WorldEvent Event {
        get {
            using (Hold())
                return currentCopy ?? (current.Type == 0 ? null : CopyEvent());
        }
    }

    public ulong Tick {
        get { using (var held = Hold()) return Raw.onrep_current_tick(held); }
    }

    public double TickSeconds {
        get { using (var held = Hold()) return Raw.onrep_tick_seconds(held); }
    }

    public double ServerTime {
        get { using (var held = Hold()) return Raw.onrep_server_time(held); }
    }

    public ulong ServerTick {
        get { using (var held = Hold()) return Raw.onrep_server_tick(held); }
    }

    /// <summary>
    /// The server time that views show, and at which WorldFlag.Timeline runs RPCs.
    /// </summary>
    public double ViewTime {
        get { using (var held = Hold()) return Raw.onrep_view_time(held); }
    }

    /// <summary>The time that it was last told, or NaN.</summary>
    public double Time {
        get { using (var held = Hold()) return Raw.onrep_time(held); }
    }

    /// <summary>When the next tick is due, on that clock.</summary>
    public double NextTickTime {
        get { using (var held = Hold()) return Raw.onrep_next_tick_time(held); }
    }

    /// <summary>
    /// Gives a listener each event of one type, after the actor's own method has run.
    /// </summary>
    public void On(EventType type, Action<LiveEvent> listener) {
        using (Hold()) listeners[(uint)type] = ListenersOf(type) + listener;
    }

    /// <summary>Takes a listener away.</summary>
    public void Off(EventType type, Action<LiveEvent> listener) {
        using (Hold()) listeners[(uint)type] = ListenersOf(type) - listener;
    }

    /// <summary>For a world that has no socket, transport or simulator.</summary>
    public void SetTime(double seconds) {
        using (var held = HoldForFrame(nameof(SetTime))) Check(Raw.onrep_set_time(held, seconds));
    }

    /// <summary>
    /// Tells a server on a transport the seconds since 1970, by which tickets expire.
    /// </summary>
    public void SetUnixTime(double seconds) {
        using (var held = Hold()) Check(Raw.onrep_set_unix_time(held, seconds));
    }

    /// <summary>Handles every event. If a handler throws, the rest wait for a later call.</summary>
    public void Dispatch() => HandleEvents(nameof(Dispatch), false);

    /// <summary>Ends the tick in progress, with its steps, and may begin another.</summary>
    public bool NextTick() {
        if (isWithinTick) HandleEvents(nameof(NextTick), true);
        using (var held = HoldForFrame(nameof(NextTick)))
            return isWithinTick = Raw.onrep_next_tick(held) != 0;
    }

    /// <summary>Runs this tick's steps now, and not at its end.</summary>
    public void RunSteps() => HandleEvents(nameof(RunSteps), true);

    /// <summary>Refuses the RPC or the owner's write that is being handled.</summary>
    public void Refuse(string text = null) {
        using (var held = Hold()) Check(Raw.onrep_refuse_call(held, Native.Terminated(text)));
    }

    /// <summary>How many actors' objects have been given up.</summary>
    internal ulong Despawns { get; private set; }

    internal bool IsHandling(ulong number) => IsAlive && current.Type != 0 && number == eventCount;

    /// <summary>Holds the world for a call that a handler must not make.</summary>
    internal Holding HoldForFrame(string name) {
        Holding held = Hold();
        if (IsAlive && !isHandling) return held;
        held.Dispose();
        NeedAlive();
        throw new OnrepException(ResultCode.ErrorState,
                                 $"{name} cannot be called from a handler, or while one runs");
    }

    Action<LiveEvent> ListenersOf(EventType type) {
        Action<LiveEvent> found;
        return listeners.TryGetValue((uint)type, out found) ? found : null;
    }

    // The world is not held while the game's code runs, which may hand it to another thread.
    void HandleEvents(string caller, bool areSteps) {
        using (HoldForFrame(caller)) {
            if (areSteps && !isWithinTick)
                throw new OnrepException(ResultCode.ErrorState, "call RunSteps within a tick");
            isHandling = true;
        }
        try {
            while (TakeEvent(areSteps)) HandleEvent();
        } catch {
            // Or else a client could slip a write past its judge by making that throw.
            if (IsAlive && current.Type == EventType.Write)
                using (var held = Hold()) Raw.onrep_refuse_call(held, Native.Terminated(null));
            throw;
        } finally {
            ForgetEvent();
            isHandling = false;
        }
    }

    WorldEvent CopyEvent() => currentCopy = new WorldEvent(current);

    void ForgetEvent() {
        current = default(LiveEvent);
        currentCopy = null;
    }

    bool TakeEvent(bool isStep) {
        using (var held = Hold()) {
            ForgetEvent();
            if (!IsAlive) return false;
            if (despawned != 0) {
                Known(despawned)?.Detach();
                actors.Remove(despawned);
                Despawns++;
                despawned = 0;
            }
            IntPtr next = isStep ? Raw.onrep_next_step(held) : Raw.onrep_poll(held);
            if (next == IntPtr.Zero) return false;
            Raw.onrep_event source = Native<Raw.onrep_event>.Read(next);
            var type = (EventType)source.type;
            if (type == EventType.Despawn) despawned = source.actor;
            current = new LiveEvent(this, ++eventCount, source);
            if (type == EventType.PeerLeft || type == EventType.PeerRefused)
                peers.Remove(source.peer);
            if (OnEvent != null) CopyEvent();
            return true;
        }
    }

    void HandleEvent() {
        Handler handler = current.Handler;
        Action<LiveEvent> listener;
        object[] arguments = null;
        using (Hold()) {
            listener = ListenersOf(current.Type);
            if (handler != null && handler.HasParameters && IsAlive)
                arguments = current.LendArguments();
        }
        if (handler == null && current.Type == EventType.Rpc)
            Mistakes.ReportMissed(current.Rpc, isHeard: listener != null || OnEvent != null);
        if (IsAlive) current.Actor?.RunHook(ref current);
        if (IsAlive) handler?.Run(current.Actor, arguments);
        if (IsAlive) listener?.Invoke(current);
        if (IsAlive) OnEvent?.Invoke(Event);
    }
}

}
