// The C# layer, used wrongly: an exception that names the cause, and never a crash.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Onrep;
using static Onrep.ResultCode;

class Misuse : Match {
    class Backwards : Actor {
        [Field(IntMin = 10, IntMax = 1)] public int Life => Get<int>();
    }

    class Automatic : Actor {
        [Field] public int Life { get; set; }
    }

    class Plain : Actor {
        [Field] public int Life = 1;
    }

    struct Mixed {
        public Item Item;

        public Mixed(Item item) : this() { Item = item; }

        [Field] public int Count { get; set; }
    }

    class Misspelt : Actor {
        void OnRepLief(int old) {}
    }

    class Mistyped : Actor {
        [Field] public int Life => Get<int>();

        void OnRepLife(float old) {}
    }

    class Holds<T> : Actor {
        [Field] public T Value => Get<T>();
    }

    class Thrower : Actor {
        [Rpc(RpcKind.Server)] public void Greet(Hero hero) => Call(nameof(Greet), hero);

        void OnGreet(Hero hero) => throw new FormatException(hero == null ? "nobody" : "a hero");

        public void GreetSelf() => Raw.onrep_call(World.Pointer, Handle, 0,
                                                  BitConverter.GetBytes(Handle));
    }

    public void AValueThatDoesNotFitChangesNothing() {
        Chest chest = Server.Spawn<Chest>();
        chest.Items = new[] {new Item(1, "a")};
        Fails(ErrorValue, "class \"Chest\", field \"Title\"", () => chest.Title = "ééé");
        Fails(ErrorValue, "zero character", () => chest.Title = "a\0");
        Fails(ErrorValue, "surrogate", () => chest.Title = "\ud800");
        Fails(ErrorValue, "at most 4", () => chest.Note = new byte[5]);
        Fails(ErrorValue, "must be 2", () => chest.Seal = null);
        Fails(ErrorValue, "must be 3", () => chest.Dials = new short[1]);
        Fails(ErrorValue, "no peer of this world", () => chest.Keeper = Client.LocalPeer);
        Fails(ErrorValue, "no actor of this world",
              () => chest.Guards = new[] {Client.Spawn<Hero>(isLocal: true)});
        Fails(ErrorValue, "at most 4", () => chest.Items = new Item[5]);
        Fails(ErrorValue, "member \"Label\"",
              () => chest.Items = new[] {new Item(2, "b"), new Item(3, "far too long")});
        Same(chest.Items, new[] {new Item(1, "a")});
        Same(chest.Title, "chest");
    }

    public void WrongCalls() {
        Hero hero = Server.Spawn<Hero>(), copy = Seen(hero);
        Fails(ErrorRole, "not the actor's owner", () => copy.Heal(1));
        Fails(ErrorValue, "life", () => hero.Heal(101));
        Fails(ErrorValue, "argument \"life\"", () => hero.CallPeer(Peer, "Heal", "all"));
        Fails(ErrorArgument, "1 arguments, not 0", () => hero.CallPeer(Peer, "Heal"));
        Fails(ErrorArgument, "no RPC \"Log\"", () => hero.CallPeer(Peer, "Log"));
        Fails(ErrorState, "Server RPC", () => copy.Predict(() => copy.Life = 1));
        Fails(ErrorArgument, "no field \"Lief\"", () => hero.SetFieldActive("Lief", true));
        Fails(ErrorArgument, "no input", () => Server.Spawn<Chest>().GiveInput(new Move()));
        Fails(ErrorValue, "expected a Move", () => hero.GiveInput(1));
        Fails(ErrorArgument, "no peer of this world", () => copy.IsRelevant(Peer));
        Fails(ErrorArgument, "not in the world's schema", () => Server.Spawn<BigHero>());
        Fails(ErrorRole, "", () => Client.Spawn<Hero>());
        Fails(ErrorRole, "", copy.Teleport);
        Fails(ErrorState, "within a tick", Server.RunSteps);
        Fails(ErrorStale, "in no world", () => new Hero().Life = 1);
        Fails(ErrorArgument, "32 bytes",
              () => new World(Schema, Mode.Host, new WorldSettings {SecretKey = new byte[5]}));
        Fails(ErrorRole, "", () => Same(copy.Group, 0));
        Fails(ErrorArgument, "cannot wait", () => new Udp(new World(Schema)).Wait(-1));
        Fails(ErrorAddress, "70000", () => new Udp(new World(Schema), port: 70000));
    }

    public void WrongDeclarations() {
        var refusals = new Dictionary<Type, string> {
            [typeof(Backwards)] = "above",
            [typeof(Automatic)] = "Life must call Get and Set",
            [typeof(Plain)] = "Life must be a property",
            [typeof(Holds<Mixed>)] = "Count must be a public field",
            [typeof(Misspelt)] = "OnRepLief names no field",
            [typeof(Mistyped)] = "OnRepLife must take (Int32)",
            [typeof(Holds<string>)] = "needs MaxBytes",
            [typeof(Holds<int[]>)] = "with a Capacity",
            [typeof(Holds<object>)] = "cannot travel",
            [typeof(Holds<decimal>)] = "cannot travel",
            [typeof(string)] = "must derive from Actor",
        };
        foreach (var each in refusals) Fails(ErrorSchema, each.Value, () => new Schema(each.Key));
    }

    public void AStaleActor() {
        Hero hero = Server.Spawn<Hero>();
        hero.Destroy();
        // Before its despawn event, and after it.
        for (int i = 0; i < 2; i++) {
            Check(!hero.Exists && hero.Role == Role.None && hero.Owner == null);
            foreach (Action call in new Action[] {() => Same(hero.Life, 0), () => hero.Life = 1,
                                                  () => hero.View(), hero.Fire, hero.Destroy,
                                                  () => Server.Spawn<Hero>(parent: hero)}) {
                Fails(ErrorStale, "", call);
            }
            Run(1);
        }
    }

    public void ADisposedWorld() {
        Hero hero = Server.Spawn<Hero>();
        Server.Dispose();
        Server.Dispose();
        Check(!hero.Exists);
        foreach (Action call in new Action[] {() => hero.Life = 1, hero.Fire, () => Peer.Kick(),
                                              Server.Dispatch, () => Server.NextTick(),
                                              () => Network.Add(Server), () => new Udp(Server)}) {
            Throws<ObjectDisposedException>(call);
        }
        Network.Advance(1);
    }

    public void AReferenceToAnotherClassIsNullAndAHandlersExceptionIsItsOwn() {
        var world = new World(new Schema(typeof(Thrower)));
        world.Spawn<Thrower>().GreetSelf();
        Same(Throws<FormatException>(world.Dispatch).Message, "nobody");
    }

    public void AHandlerMayThrowOrDisposeItsWorldButNotDispatch() {
        Hero[] heroes = Enumerable.Range(0, 4).Select(i => Server.Spawn<Hero>()).ToArray();
        var calls = new Queue<Action>(
            new Action[] {Server.Dispatch, () => Network.Advance(1), Server.Dispose});
        Server.OnEvent += happened => calls.Dequeue()();
        Fails(ErrorState, "from a handler", Server.Dispatch);
        Fails(ErrorState, "from a handler", Server.Dispatch);
        Server.Dispatch();
        Same(Last(Server, EventType.Spawn).Actor, heroes[2]);
    }

    public void AnyOrderOfDisposingAndCollectingIsSafe() {
        var random = new Random(1);
        for (int round = 0; round < 200; round++) {
            var network = new Simulator();
            var world = new World(new Schema(typeof(Hero)));
            var parts = new IDisposable[] {world, new Udp(world), network};
            network.Add(world);
            Hero hero = world.Spawn<Hero>();
            var disposed = parts.OrderBy(part => random.Next()).Take(random.Next(4)).ToList();
            disposed.ForEach(part => part.Dispose());
            if (round % 10 == 0) GC.Collect();
            Same(hero.Exists, !disposed.Contains(world));
            if (!disposed.Contains(network)) network.Advance(0.1);
        }
    }

    public void ADisposedWorldTakesItsSocketAlong() {
        var udp = new Udp(new World(Schema));
        uint port = udp.Port;
        udp.World.Dispose();
        foreach (Action call in new Action[] {udp.Receive, udp.Send, () => udp.Wait(0)})
            Throws<ObjectDisposedException>(call);
        Same(new Udp(new World(Schema), port: port).Port, port);
    }

    // On a stack of its own, so that no stale word on this one holds a world.
    static void Apart(ThreadStart work) {
        var thread = new Thread(work);
        thread.Start();
        thread.Join();
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    public void AnActorKeepsItsWorldAndTheCollectorThenFreesThePort() {
        Hero hero = null;
        uint port = 0;
        int life = 0;
        Apart(() => {
            var world = new World(new Schema(typeof(Hero)));
            port = new Udp(world).Port;
            hero = world.Spawn<Hero>();
        });
        Apart(() => {
            life = hero.Life;
            hero = null;
        });
        Same(life, 100);
        Same(new Udp(new World(Schema), port: port).Port, port);
    }
}
