// Joins a mana server, and leaves once it has scored and drained: ManaBot HOST:PORT
// Its classes come from ../mana.json. This adds their handlers and their local state.
using System;
using System.Collections.Generic;
using System.Numerics;
using Onrep;
using static Rules;

static class Rules {
    public const int StickMax = 127, FullLife = 1000;
    public const float WalkSpeed = 4, ManaHeight = 1.5f;

    public static Vector2 OnTheGround(Vector3 place) => new Vector2(place.X, place.Y);
}

partial class Character {
    public int Drained;
    public double NextActionTime;

    protected override void OnSpawn() {
        if (IsMine) Enter("csharp");
    }

    partial void OnRepLife(int old) {
        if (0 < old && old < Life) Drained += Life - old;
    }

    // It has nothing to show.
    partial void OnSwing() {}
    partial void OnDrainEnded(byte why) {}

    // Knows no pillar and no wall: there the server corrects it.
    partial void OnStep(MoveInput input) {
        var stick = new Vector3(input.X, input.Y, 0);
        if (Life == 0 || stick == Vector3.Zero) return;
        float stride = (float)(WalkSpeed * World.TickSeconds / Math.Max(stick.Length(), StickMax));
        Position += stick * stride;
        Facing = (float)Math.Atan2(input.Y, input.X);
    }
}

interface ITarget {
    int Life { get; }
    Vector2 Place { get; }
}

partial class Enemy : ITarget {
    public Vector2 Place => OnTheGround(this.View(it => it.Position));
}

partial class LifeMana : ITarget {
    // Where it comes to rest, if it meets nothing.
    public Vector2 Place {
        get {
            Vector3 vector = InitialVector;
            return OnTheGround(Origin + vector * (vector.Z > 0 ? ManaHeight / vector.Z : 0));
        }
    }
}

static class ManaBot {
    const double Near = 1.5, ActionSeconds = 0.5;

    static readonly List<LifeMana> Manas = new List<LifeMana>();
    static readonly List<Enemy> Enemies = new List<Enemy>();

    /// <summary>Returns the index of the nearest that lives, or -1.</summary>
    static int Nearest<T>(Vector2 here, List<T> targets) where T : ITarget {
        int nearest = -1;
        float least = float.MaxValue;
        for (int i = 0; i < targets.Count; i++) {
            float distance = Vector2.Distance(here, targets[i].Place);
            if (targets[i].Life == 0 || distance >= least) continue;
            nearest = i;
            least = distance;
        }
        return nearest;
    }

    static void Play(Character me, World world) {
        Vector2 here = OnTheGround(me.Position);
        bool wantsLife = me.Life < FullLife && me.Drained == 0;
        int mana = wantsLife ? Nearest(here, world.Actors(Manas)) : -1;
        int enemy = Nearest(here, world.Actors(Enemies));
        if (mana < 0 && enemy < 0) return;
        Vector2 way = (mana >= 0 ? Manas[mana].Place : Enemies[enemy].Place) - here;
        if (way.Length() > Near) {
            Vector2 stick = Vector2.Normalize(way) * StickMax;
            me.GiveInput(new MoveInput {X = (sbyte)stick.X, Y = (sbyte)stick.Y});
        } else if (world.ServerTime >= me.NextActionTime) {
            me.NextActionTime = world.ServerTime + ActionSeconds;
            if (mana >= 0) {
                me.HandleMana(Manas[mana]);
                me.Predict(Manas[mana], (it, handled) => it.HandledMana = handled);
            } else {
                me.Attack();
            }
        }
    }

    static void SayWhy(LiveEvent happened) => Console.Error.WriteLine(happened.Text);

    static int Main(string[] arguments) {
        if (arguments.Length != 1) {
            Console.Error.WriteLine("usage: ManaBot HOST:PORT");
            return 1;
        }
        int result = 1;
        using (var world = new World(ManaSchema.Create(), Mode.Client)) {
            world.On(EventType.PeerRefused, SayWhy);
            world.On(EventType.PeerLeft, SayWhy);
            var udp = new Udp(world, arguments[0]);
            while (world.Status != Status.Closed) {
                udp.Wait(0.1);
                udp.Receive();
                world.Dispatch();
                while (world.NextTick()) {
                    var me = world.LocalPeer?.FindOwned<Character>();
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
