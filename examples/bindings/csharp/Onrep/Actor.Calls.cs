// Calling an actor's RPCs. There is a form for each number of arguments, so that none is boxed.
namespace Onrep {

public abstract partial class Actor {
    /// <summary>A call whose arguments are being written, each in turn.</summary>
    struct Outgoing {
        public Actor Actor;
        public RpcInfo Rpc;
        public byte[] Data;
        int added;

        public Outgoing Add<T>(T value) {
            Slot slot = Rpc.Arguments.Slots[added++];
            slot.Write(value, Data, slot.Offset, Actor.world);
            return this;
        }

        public void Send() =>
            Actor.world.Check(Raw.onrep_call(Actor.world.Pointer, Actor.Own, Rpc.Index, Data));

        public void Send(Peer peer) => Actor.world.Check(Raw.onrep_call_peer(
            Actor.world.Pointer, Actor.Own, Rpc.Index, Data, Peer.HandleIn(peer, Actor.world)));
    }

    Outgoing Begin(string name, int count) {
        RpcInfo rpc = info.Rpc(name);
        if (count != rpc.Arguments.Slots.Count) {
            throw new OnrepException(ResultCode.ErrorArgument,
                $"{rpc.Place}: it has {rpc.Arguments.Slots.Count} arguments, not {count}");
        }
        byte[] data = world.Workspace.Zeros(rpc.Arguments.Size);
        return new Outgoing {Actor = this, Rpc = rpc, Data = data};
    }

    Outgoing WithAll(string rpc, object[] values) {
        // C# takes a lone null, or a lone array of references, for the whole list.
        if (values == null || values.GetType() != typeof(object[])) values = new object[] {values};
        Outgoing call = Begin(rpc, values.Length);
        foreach (object value in values) call.Add(value);
        return call;
    }

    /// <summary>Calls the RPC with this method name.</summary>
    protected void Call(string rpc, params object[] arguments) {
        using (World.Hold()) WithAll(rpc, arguments).Send();
    }

    protected void Call(string rpc) {
        using (World.Hold()) Begin(rpc, 0).Send();
    }

    protected void Call<TA>(string rpc, TA a) {
        using (World.Hold()) Begin(rpc, 1).Add(a).Send();
    }

    protected void Call<TA, TB>(string rpc, TA a, TB b) {
        using (World.Hold()) Begin(rpc, 2).Add(a).Add(b).Send();
    }

    protected void Call<TA, TB, TC>(string rpc, TA a, TB b, TC c) {
        using (World.Hold()) Begin(rpc, 3).Add(a).Add(b).Add(c).Send();
    }

    protected void Call<TA, TB, TC, TD>(string rpc, TA a, TB b, TC c, TD d) {
        using (World.Hold()) Begin(rpc, 4).Add(a).Add(b).Add(c).Add(d).Send();
    }

    protected void Call<TA, TB, TC, TD, TE>(string rpc, TA a, TB b, TC c, TD d, TE e) {
        using (World.Hold()) Begin(rpc, 5).Add(a).Add(b).Add(c).Add(d).Add(e).Send();
    }

    protected void Call<TA, TB, TC, TD, TE, TF>(string rpc, TA a, TB b, TC c, TD d, TE e, TF f) {
        using (World.Hold()) Begin(rpc, 6).Add(a).Add(b).Add(c).Add(d).Add(e).Add(f).Send();
    }

    protected void Call<TA, TB, TC, TD, TE, TF, TG>(
        string rpc, TA a, TB b, TC c, TD d, TE e, TF f, TG g) {
        using (World.Hold()) Begin(rpc, 7).Add(a).Add(b).Add(c).Add(d).Add(e).Add(f).Add(g).Send();
    }

    protected void Call<TA, TB, TC, TD, TE, TF, TG, TH>(
        string rpc, TA a, TB b, TC c, TD d, TE e, TF f, TG g, TH h) {
        using (World.Hold())
            Begin(rpc, 8).Add(a).Add(b).Add(c).Add(d).Add(e).Add(f).Add(g).Add(h).Send();
    }

    /// <summary>Calls the Multicast with this method name for one peer alone.</summary>
    public void CallPeer(Peer peer, string rpc, params object[] arguments) {
        using (World.Hold()) WithAll(rpc, arguments).Send(peer);
    }

    public void CallPeer(Peer peer, string rpc) {
        using (World.Hold()) Begin(rpc, 0).Send(peer);
    }

    public void CallPeer<TA>(Peer peer, string rpc, TA a) {
        using (World.Hold()) Begin(rpc, 1).Add(a).Send(peer);
    }

    public void CallPeer<TA, TB>(Peer peer, string rpc, TA a, TB b) {
        using (World.Hold()) Begin(rpc, 2).Add(a).Add(b).Send(peer);
    }

    public void CallPeer<TA, TB, TC>(Peer peer, string rpc, TA a, TB b, TC c) {
        using (World.Hold()) Begin(rpc, 3).Add(a).Add(b).Add(c).Send(peer);
    }

    public void CallPeer<TA, TB, TC, TD>(Peer peer, string rpc, TA a, TB b, TC c, TD d) {
        using (World.Hold()) Begin(rpc, 4).Add(a).Add(b).Add(c).Add(d).Send(peer);
    }
}

}
