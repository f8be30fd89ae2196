// The classes that the C# tests use, which Python's and Lua's declare too, and a match.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Onrep;

struct Item {
    public uint Id;
    [Field(MaxBytes = 7)] public string Label;
    public Actor Holder;

    public Item(uint id, string label, Actor holder = null) {
        Id = id;
        Label = label;
        Holder = holder;
    }
}

struct Move {
    [Field(IntMin = -1, IntMax = 1)] public sbyte Dx;
}

enum Level : byte { Low = 1, High = 9 }

class Chest : Actor {
    public static readonly Vec3 Home = new Vec3(1, 2, 3);

    [Field] public bool IsOpen { get => Get<bool>(); set => Set(value); }
    [Field] public sbyte I8 { get => Get<sbyte>(); set => Set(value); }
    [Field] public byte U8 { get => Get<byte>(); set => Set(value); }
    [Field] public short I16 { get => Get<short>(); set => Set(value); }
    [Field] public ushort U16 { get => Get<ushort>(); set => Set(value); }
    [Field] public int I32 { get => Get<int>(); set => Set(value); }
    [Field] public uint U32 { get => Get<uint>(); set => Set(value); }
    [Field] public long I64 { get => Get<long>(); set => Set(value); }
    [Field] public ulong U64 { get => Get<ulong>(); set => Set(value); }
    [Field] public float F32 { get => Get<float>(); set => Set(value); }
    [Field(Min = -10, Max = 10, Step = 0.5)]
    public double F64 { get => Get<double>(); set => Set(value); }
    [Field(IsAngle = true, Max = 360, Step = 1)]
    public float Angle { get => Get<float>(); set => Set(value); }
    [Field] public Vec2 Vec2 { get => Get<Vec2>(); set => Set(value); }
    [Field(DefaultFrom = nameof(Home))] public Vec3 Vec3 { get => Get<Vec3>(); set => Set(value); }
    [Field] public Quat Quat { get => Get<Quat>(); set => Set(value); }
    [Field(MaxBytes = 5, Default = "chest")]
    public string Title { get => Get<string>(); set => Set(value); }
    [Field(IntMin = 1, IntMax = 9)] public Level Level { get => Get<Level>(); set => Set(value); }
    [Field(MaxBytes = 4)] public byte[] Note { get => Get<byte[]>(); set => Set(value); }
    [Field(MaxBytes = 2, IsFixed = true)]
    public byte[] Seal { get => Get<byte[]>(); set => Set(value); }
    [Field] public Peer Keeper { get => Get<Peer>(); set => Set(value); }
    [Field] public Item Best { get => Get<Item>(); set => Set(value); }
    [Field(Capacity = 3, IsFixed = true)]
    public short[] Dials { get => Get<short[]>(); set => Set(value); }
    [Field(Capacity = 3)] public Hero[] Guards { get => Get<Hero[]>(); set => Set(value); }
    [Field(Capacity = 4, Key = nameof(Item.Id), Flags = FieldFlag.Notify)]
    public IReadOnlyList<Item> Items { get => Get<IReadOnlyList<Item>>(); set => Set(value); }
    [Field(Condition = Condition.Custom, Name = "owner")]
    public int Secret { get => Get<int>(); set => Set(value); }
}

[ActorClass(Input = typeof(Move))]
class Hero : Actor {
    [Field(Flags = FieldFlag.Predicted | FieldFlag.Interpolate)]
    public float X { get => Get<float>(); set => Set(value); }
    [Field(IntMax = 100, Default = 100)] public int Life { get => Get<int>(); set => Set(value); }
    [Field(Flags = FieldFlag.OwnerWritten)] public int Aim { get => Get<int>(); set => Set(value); }

    public readonly List<string> Log = new List<string>();
    public string Refusal;
    public Role LastRole;

    [Rpc(RpcKind.Server)]
    public void Heal([Field(IntMax = 100)] int life) => Call(nameof(Heal), life);
    [Rpc(RpcKind.Multicast)]
    public void Shout([Field(MaxBytes = 7)] string words, [Field(Capacity = 2)] Item[] items) =>
        Call(nameof(Shout), words, items);
    [Rpc(RpcKind.Server, Flags = RpcFlag.Timed)]
    public void Fire() => Call(nameof(Fire));

    void OnHeal(int life) {
        Log.Add($"heal {life} by {World.Event.Peer}");
        if (life == 13) World.Refuse("unlucky");
        else Life = life;
    }

    void OnFire() {
        Log.Add($"rewound {this.Rewind(World.Event.Peer).Life}");
        World.Spawn<Arrow>();
    }

    void OnShout(string words, Item[] items) => Log.Add(words + items.FirstOrDefault().Label);

    void OnRepLife(int old) => Log.Add($"{old} to {Life}");

    void OnStep(Move input) => X += input.Dx;

    protected override void OnCallRefused(string rpc, string text) =>
        Refusal = $"{rpc}: {text}, {World.Event.Code}";

    protected override void OnRole() => LastRole = Role;

    protected override void OnDespawn() => Log.Add($"despawn {Life}");
}

[ActorClass(Flags = ClassFlag.PredictedSpawn)]
class Arrow : Actor {}

[ActorClass(Name = "lamp", Relevancy = Relevancy.Nearby, Radius = 10)]
class Torch : Actor {
    [Field(Flags = FieldFlag.Position)] public Vec2 Place { get => Get<Vec2>(); set => Set(value); }
}

// A dedicated server and one client, which has joined over a bad network.
abstract class Match {
    public static readonly Schema Schema =
        new Schema(typeof(Chest), typeof(Hero), typeof(Arrow), typeof(Torch));

    protected readonly Simulator Network = new Simulator(new Faults {Delay = 0.05, Loss = 0.05}, 1);
    protected readonly List<World> Worlds = new List<World>();
    protected readonly World Server, Client;
    protected readonly Peer Peer;
    readonly Schema schema;
    readonly bool keepsEvents;
    readonly Dictionary<World, List<WorldEvent>> events = new Dictionary<World, List<WorldEvent>>();

    protected Match(Schema schema = null, bool keepsEvents = true) {
        this.schema = schema ?? Schema;
        this.keepsEvents = keepsEvents;
        Server = Add(Mode.Dedicated);
        Client = Add(Mode.Client);
        Run();
        Peer = Server.Peers().Single();
    }

    protected World Add(Mode mode, WorldSettings settings = null, Schema other = null) {
        var world = new World(other ?? schema, mode, settings);
        if (keepsEvents) world.OnEvent += (events[world] = new List<WorldEvent>()).Add;
        Network.Add(world);
        Worlds.Add(world);
        return world;
    }

    /// <summary>Ends the match, for a test that needs another.</summary>
    protected void Clear() {
        Worlds.ForEach(world => world.Dispose());
        Worlds.Clear();
    }

    protected void Run(int frames = 60, World ticker = null, Action onTick = null) {
        for (int i = 0; i < frames; i++) {
            Network.Advance(1.0 / 30);
            foreach (World world in Worlds) {
                world.Dispatch();
                while (world.NextTick())
                    if (world == ticker) onTick();
            }
        }
    }

    protected T Seen<T>(T actor) where T : Actor {
        Run();
        return (T)Client.Find(actor.Handle);
    }

    protected WorldEvent Last(World world, EventType type) =>
        events[world].Last(each => each.Type == type);

    static IEnumerable<object> Parts(object value) =>
        (value as IEnumerable)?.Cast<object>() ?? new[] {value};

    protected static void Check(bool holds) => Same(holds, true);

    protected static void Same(object actual, object expected) {
        if (!Parts(actual).SequenceEqual(Parts(expected)))
            throw new Exception($"got {actual}, not {expected}");
    }

    protected static T Throws<T>(Action call) where T : Exception {
        try {
            call();
        } catch (T caught) {
            return caught;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    protected static void Fails(ResultCode code, string words, Action call) {
        var caught = Throws<OnrepException>(call);
        if (caught.Code != code || !caught.Message.Contains(words))
            throw new Exception($"got {caught.Code}", caught);
    }
}
