// A steady frame allocates nothing.
using System;
using System.Collections.Generic;
using System.IO;
using System.Numerics;
using Onrep;

enum Stance : short { Low = -2, High = 300 }

// With padding, a bool and nesting, so that its layout in memory is not the library's.
struct Aim {
    public bool IsZoomed;
    public double Range;
    public Move Lean;
    public Stance Stance;
    public Vector2 Way;
}

struct Mark {
    public byte Kind;
    public Soldier Target;
    [Field(MaxBytes = 7)] public string Label;
    public float Heat;
}

struct Cell {
    public short At;
    public float Height;
}

[ActorClass(Input = typeof(Aim))]
class Soldier : Actor {
    public static int OnReps, Rpcs, Steps;

    [Field(Flags = FieldFlag.Interpolate)]
    public Vector3 Place { get => Get<Vector3>(); set => Set(value); }
    [Field] public Quaternion Turn { get => Get<Quaternion>(); set => Set(value); }
    [Field] public Dvec3 Far { get => Get<Dvec3>(); set => Set(value); }
    [Field] public int Life { get => Get<int>(); set => Set(value); }
    [Field] public bool IsHurt { get => Get<bool>(); set => Set(value); }
    [Field] public Stance Stance { get => Get<Stance>(); set => Set(value); }
    [Field] public Aim Aim { get => Get<Aim>(); set => Set(value); }
    [Field] public Mark Mark { get => Get<Mark>(); set => Set(value); }
    [Field] public Soldier Foe { get => Get<Soldier>(); set => Set(value); }
    [Field] public Peer Killer { get => Get<Peer>(); set => Set(value); }
    [Field(MaxBytes = 15)] public string Name { get => Get<string>(); set => Set(value); }
    [Field(Capacity = 3)]
    public IReadOnlyList<Cell> Path { get => GetList<Cell>(); set => Set(value); }
    [Field(Capacity = 3)] public float[] Heats { get => Get<float[]>(); set => Set(value); }
    [Field(MaxBytes = 3)] public byte[] Code { get => Get<byte[]>(); set => Set(value); }
    [Field(Key = nameof(Cell.At))] public Elements<Cell> Cells => GetElements<Cell>();
    [Field(Flags = FieldFlag.OwnerWritten)]
    public int Look { get => Get<int>(); set => Set(value); }

    public Aim LastAim;
    public Mark LastMark;

    [Rpc(RpcKind.Server, Flags = RpcFlag.Timed)]
    public void Shoot(Soldier foe, Aim aim, int seed) => Call(nameof(Shoot), foe, aim, seed);
    [Rpc(RpcKind.Multicast)]
    public void Flash(Vector3 at, Stance stance, bool isBig, [Field(MaxBytes = 7)] string sound,
                      float a, double b) => Call(nameof(Flash), at, stance, isBig, sound, a, b);
    [Rpc(RpcKind.Multicast)] public void Blink() => Call(nameof(Blink));
    [Rpc(RpcKind.Multicast)] public void Point(Mark mark) => Call(nameof(Point), mark);

    void OnShoot(Soldier foe, Aim aim, int seed) {
        if (foe.Rewind(World.Current.Peer, it => it.Place).Y > 0) Rpcs++;
        LastAim = aim;
    }

    void OnFlash(Vector3 at, Stance stance, bool isBig, string sound, float a, double b) => Rpcs++;
    void OnBlink() => Rpcs++;
    void OnPoint(Mark mark) => LastMark = mark;
    void OnRepLife(int old) => OnReps++;
    void OnRepPlace(Vector3 old) => OnReps++;
    void OnRepStance(Stance old) => OnReps++;
    void OnRepAim(Aim old) => OnReps++;
    void OnRepFoe(Soldier old) => OnReps++;
    void OnRepHeats() => OnReps++;
    void OnRepCells() => OnReps++;
    void OnStep(Aim input) => Steps++;
}

class Garbage : Match {
    const int Count = 50, Frames = 30;
#if NETCOREAPP
    static readonly bool BoxesStructsWithReferences = false;
#else
    static readonly bool BoxesStructsWithReferences = true;
#endif

    readonly List<Soldier> soldiers = new List<Soldier>();
    readonly List<Actor> others = new List<Actor>();
    readonly List<Peer> peers = new List<Peer>();
    readonly List<float> heats = new List<float>();
    readonly List<byte> code = new List<byte>();
    readonly List<Cell> path = new List<Cell> {new Cell {At = 1, Height = 2}, new Cell {At = -3}};
    readonly float[] newHeats = new float[3];
    readonly byte[] newCode = new byte[2];
    readonly Action serve, play;
    int frame, elementEvents, writes;
    double sum;

    public Garbage() : base(new Schema(typeof(Soldier)), keepsEvents: false) {
        Network.SetFaults(new Faults {Delay = 0.02});
        for (int i = 0; i < Count; i++) {
            Soldier soldier = Server.Spawn<Soldier>(i == 0 ? Peer : null);
            soldier.Name = $"soldier {i}";
            soldier.Mark = new Mark {Target = soldier, Label = $"mark {i}"};
        }
        serve = Serve;
        play = Play;
        Client.On(EventType.ElementChanged, happened => {
            if (happened.Data<Cell>().Height > happened.Old<Cell>().Height) elementEvents++;
        });
        Server.On(EventType.Write, happened =>
            writes += happened.Written((Soldier it) => it.Look) > 0 ? 1 : 0);
        Run();
    }

    Aim AimOfFrame => new Aim {
        IsZoomed = true, Range = frame, Lean = new Move {Dx = -1}, Stance = Stance.Low,
        Way = new Vector2(1, frame),
    };

    void Serve() {
        frame++;
        newHeats[1] = frame;
        Peer peer = Server.Peers(peers)[0];
        foreach (Soldier each in Server.Actors(soldiers)) {
            each.Place = new Vector3(frame, 1, 2);
            each.Turn = Quaternion.CreateFromYawPitchRoll(frame, 0, 0);
            each.Far = new Dvec3(1e12, frame, 0);
            each.Life++;
            each.IsHurt = !each.IsHurt;
            each.Stance = frame % 2 == 0 ? Stance.Low : Stance.High;
            each.Aim = AimOfFrame;
            each.Foe = soldiers[frame % Count];
            each.Killer = peer;
            each.Name = each.Name;
            each.Path = path;
            each.Heats = newHeats;
            each.Code = newCode;
            each.Cells.Set(new Cell {At = (short)(frame % 3 - 1), Height = frame});
            each.Blink();
            if (!BoxesStructsWithReferences) each.Mark = each.Mark;
        }
        soldiers[0].Flash(Vector3.One, Stance.High, true, "bang", 1, 2);
        soldiers[0].CallPeer(peer, nameof(Soldier.Blink));
        if (!BoxesStructsWithReferences) soldiers[0].Point(soldiers[1].Mark);
        sum += peer.Actors(others).Count + soldiers[0].ChildActors(others).Count;
        sum += peer.Stats.RoundTrip;
    }

    void Play() {
        foreach (Soldier each in Client.Actors(soldiers)) {
            sum += each.View(it => it.Place).X + each.Turn.W + each.Far.Y + each.Life;
            sum += each.Aim.Range + (each.Killer == each.Owner ? 1 : 0) +
                   (int)each.Stance + (each.IsHurt ? 1 : 0) + each.Name.Length + each.Path.Count +
                   each.Mark.Label.Length + (each.Foe?.Life ?? 0) +
                   each.ReadInto(nameof(each.Heats), heats).Count +
                   each.ReadInto(nameof(each.Code), code).Count;
            foreach (Cell cell in each.Cells) sum += cell.Height;
        }
        Soldier mine = Client.LocalPeer.FindOwned<Soldier>();
        mine.GiveInput(AimOfFrame);
        mine.Look = frame;
        mine.Shoot(soldiers[1], AimOfFrame, frame);
        mine.Predict(frame, (it, life) => it.Life = life);
    }

    static long BytesOf(Action work) {
        // The runtime makes its own caches in the first calls.
        for (int i = 0; i < 4 * Frames; i++) work();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < Frames; i++) work();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    void Tick(World world, Action game) {
        world.Dispatch();
        while (world.NextTick()) game();
    }

    void Frame() {
        Network.Advance(1.0 / 30);
        Tick(Server, serve);
        Tick(Client, play);
    }

    public void AFrameWithEveryKindOfReadWriteCallAndList() {
        Same(BytesOf(Frame), 0L);
        Soldier.OnReps = Soldier.Rpcs = Soldier.Steps = elementEvents = writes = 0;
        for (int i = 0; i < Frames; i++) Frame();
        Check(Soldier.OnReps > 6 * Count * Frames && Soldier.Rpcs > Count * Frames);
        Check(Soldier.Steps >= Frames && elementEvents > Frames && writes > 0 && sum > 0);
    }

    public void TheCounterSeesGarbage() {
        Server.OnEvent += happened => {};
        Check(BytesOf(Frame) > Count * Frames);
    }

    public void SocketsTransportsAndRecordings() {
        World host = new World(Schema), byUdp = new World(Schema, Mode.Client),
              byHand = new World(Schema, Mode.Client);
        var listener = new Udp(host);
        var sockets = new[] {listener, new Udp(byUdp, port: listener.Port)};
        Transport near = new Transport(host), far = new Transport(byHand);
        far.Connect(new TransportAddress(1));
        Hero hero = host.Spawn<Hero>();
        Recorder recorder = host.StartRecording();
        Action move = () => hero.X++, rest = () => {};
        Same(BytesOf(() => {
            near.SetTime(sum += 1.0 / 30);
            far.SetTime(sum);
            foreach (Udp udp in sockets) udp.Receive();
            Tick(host, move);
            Tick(byUdp, rest);
            Tick(byHand, rest);
            foreach (Udp udp in sockets) udp.Send();
            listener.Wait(0);
            Features.Carry(near, far);
            Features.Carry(far, near);
            recorder.WriteTo(Stream.Null);
        }), 0L);
        Check(byHand.Actors<Hero>()[0].X > Frames && byUdp.Status == Status.Online);
    }

    public void WhatIsReusedIsNeverSeenToChange() {
        for (int i = 0; i < Frames; i++) Frame();
        Soldier soldier = Server.Actors<Soldier>()[0], copy = Seen(soldier);
        Same(copy.Aim, AimOfFrame);
        Check(soldier.LastAim.IsZoomed && soldier.LastAim.Way.Y == soldier.LastAim.Range);
        Same(copy.Mark, new Mark {Target = copy, Label = "mark 0"});
        IReadOnlyList<Cell> before = copy.Path;
        copy.Heats[0] = 9;
        soldier.Path = new[] {new Cell {At = 7}};
        soldier.Name = "soldier";
        soldier.Point(new Mark {Kind = 2, Target = soldier, Label = "x", Heat = 3});
        Run();
        Same(copy.LastMark, new Mark {Kind = 2, Target = copy, Label = "x", Heat = 3});
        Same(before, path);
        Check(copy.Path[0].At == 7 && copy.Name == "soldier" && copy.Heats[0] == 0);
    }
}
