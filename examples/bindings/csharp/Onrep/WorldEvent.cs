// Copies of the library's events.
using System.Diagnostics.CodeAnalysis;

namespace Onrep {

/// <summary>A copy, which the game may keep. onrep/event.h says what each type fills in.</summary>
public sealed class WorldEvent {
    readonly LiveEvent source;

    internal WorldEvent(LiveEvent source) {
        this.source = source;
        Text = source.Text;
        Old = source.CopyOld();
        Data = source.CopyData();
    }

    public EventType Type => source.Type;
    [MaybeNull] public Actor Actor => source.Actor;
    [MaybeNull] public Peer Peer => source.Peer;
    public ulong Tick => source.Tick;
    public double Age => source.Age;
    public EventFlag Flags => source.Flags;
    public Reason Reason => source.Reason;
    public ResultCode Code => source.Code;
    public string Text { get; }
    public ulong Replaced => source.Replaced;
    public int? Element => source.Element;
    /// <summary>The property of a field, or the method of an RPC.</summary>
    [MaybeNull] public string Name => source.Name;
    /// <summary>A field's or an element's old value, or the former owner or parent.</summary>
    [MaybeNull] public object Old { get; }
    /// <summary>
    /// A ticket, an RPC's arguments, an input, a collection's new element, or a view with an
    /// owner's write.
    /// </summary>
    [MaybeNull] public object Data { get; }
}

}
