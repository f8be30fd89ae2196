// The C# layer, used wrongly: an exception that names the cause, and never a crash.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using Onrep;
using static Onrep.ResultCode;

class Misuse : Match {
    class Thrower : Actor {
        [Rpc(RpcKind.Server)] public void Greet(Hero hero) => Call(nameof(Greet), hero);

        [MethodImpl(MethodImplOptions.NoInlining)]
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
        FormatException thrown = Throws<FormatException>(world.Dispatch);
        Check(thrown.Message == "nobody" && thrown.StackTrace.Contains("OnGreet"));
    }

    class Eager : Actor {
        [Field] public int Life { get => Get<int>(); set => Set(value); }

        [MethodImpl(MethodImplOptions.NoInlining)]
        public Eager() { Life = 5; }
    }

    public void AConstructorCannotHideTheServersValue() {
        var world = new World(new Schema(typeof(Eager)));
        OnrepException thrown = Throws<OnrepException>(() => world.Spawn<Eager>());
        Check(thrown.Message.Contains("Default") && thrown.StackTrace.Contains("Eager..ctor"));
        Same(world.Stats.Actors, 0u);
    }

    class Nosy : Actor {
        public static Chest Spied;

        public Nosy() { GC.KeepAlive(Spied?.Best); }
    }

    public void GameCodeInTheMiddleOfAReadOrAWriteSpoilsNothing() {
        var world = new World(new Schema(typeof(Chest), typeof(Nosy)));
        Chest chest = world.Spawn<Chest>(), other = Nosy.Spied = world.Spawn<Chest>();
        other.Best = new Item(9, "other");
        Same(other.Best.Id, 9u);
        // It gets its object only when the reference is read.
        ulong nosy = Raw.onrep_spawn(world.Pointer, 1, IntPtr.Zero);
        chest.Best = new Item(1, "mine", chest);
        IntPtr state = Raw.onrep_write(world.Pointer, chest.Handle);
        int at = Enumerable.Range(8, 200).First(i =>
            Marshal.ReadInt64(state, i) == (long)chest.Handle &&
            Marshal.ReadByte(state, i - 8) == 'm');
        Marshal.WriteInt64(state, at, (long)nosy);
        Item best = chest.Best;
        Check(best.Id == 1 && best.Label == "mine" && best.Holder is Nosy);
        Nosy.Spied = null;

        chest.Items = new Borrowed(other);
        Same(chest.Items, new[] {new Item(1, "a"), new Item(9, "other")});
    }

    class Borrowed : IReadOnlyList<Item> {
        readonly Chest source;

        public Borrowed(Chest source) { this.source = source; }

        public int Count => 2;

        public Item this[int index] => index == 0 ? new Item(1, "a") : source.Best;

        public IEnumerator<Item> GetEnumerator() =>
            Enumerable.Range(0, Count).Select(index => this[index]).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public void ThreadsThatOverlapGetAnException() {
        var world = new World(Schema);
        int refused = 0;
        Exception other = null;
        var clock = Stopwatch.StartNew();
        ThreadStart churn = () => {
            while (refused < 200 && clock.Elapsed.TotalSeconds < 60 && other == null) {
                try {
                    Chest chest = world.Spawn<Chest>();
                    chest.Title = "abc";
                    Same(chest.Title, "abc");
                    chest.Destroy();
                    world.Dispatch();
                } catch (OnrepException cause) when (cause.Code == ErrorState) {
                    if (cause.Message.Contains("another thread"))
                        Interlocked.Increment(ref refused);
                } catch (Exception cause) {
                    other = cause;
                }
            }
        };
        var threads = new[] {new Thread(churn), new Thread(churn), new Thread(churn)};
        Array.ForEach(threads, thread => thread.Start());
        Array.ForEach(threads, thread => thread.Join());
        Same(other, null);
        Check(refused >= 200);
        world.Dispatch();
    }

    public void EveryKindOfCallIsGuardedButAHandlerMayHandItsWorldOn() {
        Hero hero = Server.Spawn<Hero>(), frozen = hero.View();
        var udp = new Udp(Server);
        var calls = new Action[] {
            () => hero.Life = 1, () => Same(hero.Life, 0), hero.Fire, hero.Destroy,
            () => Peer.Kick(),
            Server.Dispatch, () => Server.NextTick(), Server.Dispose, () => Server.Save(),
            () => Network.Advance(1), Network.Dispose, udp.Send, udp.Dispose,
        };
        // The world is in use for as long as this function runs.
        hero.View(it => {
            foreach (Action call in calls)
                Elsewhere(() => Fails(ErrorState, "another thread", call));
            Elsewhere(() => Same(frozen.Life, 100));
            return 0;
        });
        Server.On(EventType.Spawn, happened => Elsewhere(() => hero.Life = 7));
        Same(Seen(hero).Life, 7);
    }

    static void Elsewhere(Action work) =>
        Task.Factory.StartNew(work, TaskCreationOptions.LongRunning)
            .ContinueWith(done => done.Wait()).Wait();

    public void AnEventThatHasPassedKeepsOnlyItsNumbers() {
        var kept = default(LiveEvent);
        Client.On(EventType.OnRep, happened => {
            Fails(ErrorArgument, "no old value of type String", () => happened.Old<string>());
            Fails(ErrorArgument, "no such argument", () => happened.Argument<int>(0));
            kept = happened;
        });
        Server.Spawn<Hero>().Life = 5;
        Run();
        Same(kept.Name, "Life");
        Fails(ErrorState, "not being handled", () => kept.Old<int>());
        Fails(ErrorState, "not being handled", () => Same(Client.Current.Text, ""));
    }

    public void BytesThatAreNotThere() {
        var transport = new Transport(new World(Schema));
        Fails(ErrorArgument, "not within", () => Client.Feed(new byte[4], 2, 3));
        Fails(ErrorArgument, "null", () => Server.Load(null));
        Fails(ErrorArgument, "not within",
              () => transport.Receive(new TransportAddress[1], new byte[3], new uint[] {4}, 1));
        Fails(ErrorArgument, "2 addresses",
              () => transport.Receive(new TransportAddress[1], new byte[3], new uint[2], 2));
        Fails(ErrorArgument, "32 bytes", () =>
            OnrepSecurity.PublicKey(KeyKind.ServerSecret, new byte[3]));
        Fails(ErrorFile, "", () => new FileHeader(new byte[40]));
        Fails(ErrorSchema, "", () => Schema.FromBytes(new byte[40]));
        Fails(ErrorArgument, "no C# classes", () => new World(Schema.FromBytes(Schema.ToBytes())));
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
