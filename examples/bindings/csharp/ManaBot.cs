// Joins a mana server, and leaves once it has scored and drained: ManaBot.exe HOST:PORT
using System;
using System.Collections.Generic;
using System.Linq;
using Onrep;
using static Rules;

static class Rules {
    public const int StickMax = 127, FullLife = 1000, NameBytes = 31, Wall = 12;
    public const double WalkSpeed = 4, FacingStep = 2 * Math.PI / 256;
    public const float ManaHeight = 1.5f;
    public const FieldFlag Steered = FieldFlag.Predicted | FieldFlag.Interpolate;

    public static double Length(double x, double y) => Math.Sqrt(x * x + y * y);
}

struct Move {
    [Field(IntMin = -StickMax, IntMax = StickMax)] public sbyte X, Y;
}

[ActorClass(Input = typeof(Move))]
class Character : Actor {
    [Field(MaxBytes = NameBytes)]
    public string Name => Get<string>();
    [Field(Min = -Wall, Max = Wall, Step = 0.01, Flags = Steered)]
    public Vec3 Position { get => Get<Vec3>(); set => Set(value); }
    [Field(IsAngle = true, Step = FacingStep, Flags = Steered)]
    public float Facing { get => Get<float>(); set => Set(value); }
    [Field(IntMax = FullLife, Default = FullLife)]
    public int Life => Get<int>();
    [Field]
    public uint Score => Get<uint>();
    [Field]
    public LifeMana HandledMana { get => Get<LifeMana>(); set => Set(value); }

    public int Drained;
    public double NextActionTime;

    [Rpc(RpcKind.Server)]
    public void Enter([Field(MaxBytes = NameBytes)] string name) => Call(nameof(Enter), name);
    [Rpc(RpcKind.Server, Flags = RpcFlag.Timed)]
    public void Attack() => Call(nameof(Attack));
    [Rpc(RpcKind.Multicast, Flags = RpcFlag.Unreliable | RpcFlag.SkipOwner)]
    public void Swing() => Call(nameof(Swing));
    [Rpc(RpcKind.Server)]
    public void HandleMana(LifeMana mana) => Call(nameof(HandleMana), mana);
    [Rpc(RpcKind.Client)]
    public void DrainEnded([Field(IntMax = 3)] byte why) => Call(nameof(DrainEnded), why);

    protected override void OnSpawn() {
        if (IsMine) Enter("csharp");
    }

    void OnRepLife(int old) {
        if (0 < old && old < Life) Drained += Life - old;
    }

    // Knows no pillar and no wall: there the server corrects it.
    void OnStep(Move input) {
        double tilt = Length(input.X, input.Y);
        if (Life == 0 || tilt == 0) return;
        float stride = (float)(WalkSpeed * World.TickSeconds / Math.Max(tilt, StickMax));
        Vec3 here = Position;
        Position = new Vec3(here.X + input.X * stride, here.Y + input.Y * stride, here.Z);
        Facing = (float)Math.Atan2(input.Y, input.X);
    }
}

interface ITarget {
    int Life { get; }
    Vec3 Place { get; }
}

class Enemy : Actor, ITarget {
    [Field(Min = -Wall, Max = Wall, Step = 0.01, Flags = FieldFlag.Interpolate)]
    public Vec3 Position => Get<Vec3>();
    [Field(IsAngle = true, Step = FacingStep, Flags = FieldFlag.Interpolate)]
    public float Facing => Get<float>();
    [Field(IntMax = 100, Default = 100)]
    public int Life => Get<int>();
    [Field]
    public Character LastDamager => Get<Character>();

    public Vec3 Place => this.View().Position;
}

class LifeMana : Actor, ITarget {
    [Field(Min = -Wall, Max = Wall, Step = 0.01, Condition = Condition.InitialOnly)]
    public Vec3 Origin => Get<Vec3>();
    [Field(Min = -2, Max = 2, Step = 0.001, Condition = Condition.InitialOnly)]
    public Vec3 InitialVector => Get<Vec3>();
    [Field(Condition = Condition.InitialOnly)]
    public uint Seed => Get<uint>();
    [Field(IntMax = 100, Default = 100)]
    public int Life => Get<int>();

    // Where it comes to rest, if it meets nothing.
    public Vec3 Place {
        get {
            Vec3 from = Origin, vector = InitialVector;
            float seconds = vector.Z > 0 ? ManaHeight / vector.Z : 0;
            return new Vec3(from.X + vector.X * seconds, from.Y + vector.Y * seconds, ManaHeight);
        }
    }
}

class ScoreOrb : Actor {}

static class ManaBot {
    const double Near = 1.5, ActionSeconds = 0.5;

    static ITarget Nearest(Vec3 here, IEnumerable<ITarget> targets) =>
        targets.Where(each => each.Life > 0)
            .OrderBy(each => Length(each.Place.X - here.X, each.Place.Y - here.Y)).FirstOrDefault();

    static void Play(Character me, World world) {
        Vec3 here = me.Position;
        bool wantsLife = me.Life < FullLife && me.Drained == 0;
        var mana = wantsLife ? (LifeMana)Nearest(here, world.Actors<LifeMana>()) : null;
        ITarget target = mana ?? Nearest(here, world.Actors<Enemy>());
        if (target == null) return;
        double x = target.Place.X - here.X, y = target.Place.Y - here.Y;
        if (Length(x, y) > Near) {
            double tilt = StickMax / Length(x, y);
            me.GiveInput(new Move {X = (sbyte)(x * tilt), Y = (sbyte)(y * tilt)});
        } else if (world.ServerTime >= me.NextActionTime) {
            me.NextActionTime = world.ServerTime + ActionSeconds;
            if (mana != null) {
                me.HandleMana(mana);
                me.Predict(() => me.HandledMana = mana);
            } else {
                me.Attack();
            }
        }
    }

    static void OnEvent(WorldEvent happened) {
        if (happened.Type == EventType.PeerRefused || happened.Type == EventType.PeerLeft)
            Console.Error.WriteLine(happened.Text);
    }

    static int Main(string[] arguments) {
        if (arguments.Length != 1) {
            Console.Error.WriteLine("usage: ManaBot.exe HOST:PORT");
            return 1;
        }
        var schema = new Schema(typeof(Character), typeof(Enemy), typeof(LifeMana),
                                typeof(ScoreOrb));
        int result = 1;
        using (var world = new World(schema, Mode.Client)) {
            world.OnEvent += OnEvent;
            var udp = new Udp(world, arguments[0]);
            while (world.Status != Status.Closed) {
                udp.Wait(0.1);
                udp.Receive();
                world.Dispatch();
                while (world.NextTick()) {
                    Character me = world.LocalPeer?.FindOwned<Character>();
                    if (me == null || world.Status != Status.Online) continue;
                    Play(me, world);
                    if (me.Score == 0 || me.Drained == 0) continue;
                    Console.WriteLine($"score {me.Score}, drained {me.Drained}");
                    world.Close("done");
                    result = 0;
                }
                udp.Send();
            }
        }
        return result;
    }
}
