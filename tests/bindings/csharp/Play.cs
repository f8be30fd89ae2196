// The C# layer, used rightly.
using System.Collections.Generic;
using System.Linq;
using Onrep;

class BigHero : Hero {
    [Field(Default = 3)] public byte Size => Get<byte>();
    public Actor[] Met;

    [Rpc(RpcKind.Server)]
    public void Meet([Field(Capacity = 2)] Actor[] others) => Call(nameof(Meet), others);

    void OnMeet(Actor[] others) => Met = others;
}

class Play : Match {
    static readonly Move Right = new Move {Dx = 1};

    public void EveryTypeArrives() {
        var values = new Dictionary<string, object> {
            ["IsOpen"] = true, ["I8"] = sbyte.MinValue, ["U8"] = byte.MaxValue,
            ["I16"] = short.MinValue, ["U16"] = ushort.MaxValue, ["I32"] = int.MinValue,
            ["U32"] = uint.MaxValue, ["I64"] = long.MinValue, ["U64"] = ulong.MaxValue,
            ["F32"] = 0.25f, ["F64"] = -2.5, ["Angle"] = 90f, ["Vec2"] = new Vec2(1, -2),
            ["Vec3"] = new Vec3(4, 5, 6), ["Quat"] = new Quat(1, 0, 0, 0), ["Title"] = "één",
            ["Level"] = Level.High, ["Note"] = new byte[] {1, 0, 2}, ["Seal"] = new byte[] {255, 0},
            ["Dials"] = new short[] {1, -2, 3}, ["Best"] = new Item(7, "sword"),
            ["Items"] = new List<Item> {new Item(1, "a"), new Item(2, "b")},
        };
        Chest chest = Server.Spawn<Chest>();
        foreach (var each in values)
            typeof(Chest).GetProperty(each.Key).SetValue(chest, each.Value);
        Chest copy = Seen(chest);
        foreach (var each in values)
            Same(typeof(Chest).GetProperty(each.Key).GetValue(copy), each.Value);
    }

    public void FieldsStartAtTheirDefaultOrNearestToZero() {
        Chest chest = Server.Spawn<Chest>();
        Same(new object[] {chest.Title, chest.Vec3.Z, chest.Level, chest.Quat.W, chest.Items.Count},
             new object[] {"chest", 3f, Level.Low, 1f, 0});
    }

    public void ReferencesAreThisWorldsObjectsAndHeal() {
        Chest chest = Server.Spawn<Chest>();
        Hero hero = Server.Spawn<Hero>();
        chest.Guards = new[] {null, hero};
        chest.Best = new Item(1, "", hero);
        chest.Keeper = Peer;
        Chest copy = Seen(chest);
        Hero guard = Seen(hero);
        Same(copy.Guards, new[] {null, guard});
        Check(copy.Best.Holder == guard && copy.Keeper == Client.LocalPeer && copy.Keeper != Peer);
        hero.Destroy();
        Same(Seen(chest).Guards, new Hero[2]);
        Same(guard.Log, new[] {"despawn 100"});
    }

    public void AKeyedArrayGivesElementEvents() {
        Chest chest = Server.Spawn<Chest>();
        chest.Items = new[] {new Item(1, "a"), new Item(2, "b")};
        Run();
        chest.Items = new[] {new Item(2, "c")};
        Run();
        Same(Last(Client, EventType.ElementRemoved).Old, new Item(1, "a"));
        WorldEvent changed = Last(Client, EventType.ElementChanged);
        Same(new[] {changed.Name, changed.Element, changed.Old},
             new object[] {"Items", 0, new Item(2, "b")});
        Same(((Item[])Last(Client, EventType.OnRep).Old).Length, 2);
    }

    public void RpcsAndOnRepsAreMethods() {
        Hero hero = Server.Spawn<Hero>(Peer), mine = Seen(hero);
        Check(mine.Role == Role.Autonomous && mine.IsMine && hero.Owner == Peer);
        mine.Heal(40);
        Run();
        hero.Shout("hi", new[] {new Item(1, "!")});
        hero.CallPeer(Peer, nameof(Hero.Shout), "psst", null);
        Run();
        Same(hero.Log, new[] {$"heal 40 by {Peer}", "hi!"});
        Same(mine.Log, new[] {"100 to 40", "hi!", "psst"});
    }

    public void ARefusedCallTakesItsPredictionBack() {
        Hero hero = Server.Spawn<Hero>(Peer), mine = Seen(hero);
        Check(!hero.Predict(() => hero.Life = 1));
        mine.Heal(13);
        Check(mine.Predict(() => mine.Life = 13));
        Run();
        Same(mine.Log, new[] {"100 to 13", "13 to 100"});
        Same(Last(Server, EventType.Warning).Code, ResultCode.ErrorRefused);
        Same(mine.Refusal, "Heal: unlucky, ErrorRefused");
    }

    [ActorClass(Flags = ClassFlag.KeepWhenIrrelevant)]
    class Kept : Actor {
        [Field(Default = 5000000000)] public ulong Wide => Get<ulong>();
        [Field(Default = 0.5f)] public double Half => Get<double>();

        public bool? IsSeen;

        protected override void OnRelevancy() => IsSeen = IsRelevant(World.LocalPeer);
    }

    public void AKeptActorHearsOfItsRelevancy() {
        Server.Dispose();
        Client.Dispose();
        Worlds.Clear();
        var schema = new Schema(typeof(Kept));
        Worlds.AddRange(new[] {new World(schema, Mode.Dedicated), new World(schema, Mode.Client)});
        Worlds.ForEach(Network.Add);
        Kept kept = Worlds[0].Spawn<Kept>();
        Run();
        kept.SetOverride(Worlds[0].Peers().Single(), Override.Hide);
        Run();
        Same(Worlds[1].Actors<Kept>().Single().IsSeen, false);
    }

    public void ADefaultMayBeAnyLiteralThatFits() {
        Kept kept = new World(new Schema(typeof(Kept))).Spawn<Kept>();
        Check(kept.Wide == 5000000000 && kept.Half == 0.5);
    }

    public void AStandInIsReplaced() {
        Hero hero = Server.Spawn<Hero>(Peer);
        Seen(hero).Fire();
        Arrow standIn = Client.PredictSpawn<Arrow>();
        Same(Server.PredictSpawn<Arrow>(), null);
        Run();
        Check(Last(Client, EventType.Spawn).Replaced == standIn.Handle && !standIn.Exists);
        Same(hero.Log, new[] {"rewound 100"});
    }

    public void InputStepsAtOnceAndThenOnTheServer() {
        Hero hero = Server.Spawn<Hero>(Peer), mine = Seen(hero);
        Run(2, Client, () => mine.GiveInput(Right));
        Check(hero.X == 0 && mine.X > 0);
        Run();
        Check(hero.X > 0 && hero.X == mine.X);
    }

    public void AViewTrailsAndKeepsItsValues() {
        Hero hero = Server.Spawn<Hero>(), copy = Seen(hero);
        Run(60, Server, () => hero.GiveInput(Right));
        Hero view = copy.View();
        Check(0 < view.X && view.X < copy.X);
        Fails(ResultCode.ErrorState, "a view cannot be written", () => view.Life = 1);
        Client.Dispose();
        Same(view.Life, 100);
    }

    public void AnOwnersWriteCanBeRefused() {
        Server.OnEvent += happened => {
            if (happened.Type == EventType.Write && ((Hero)happened.Data).Aim > 10) Server.Refuse();
        };
        Hero hero = Server.Spawn<Hero>(Peer);
        foreach (int aim in new[] {5, 50}) {
            Seen(hero).Aim = aim;
            Run();
            Same(hero.Aim, 5);
        }
    }

    public void AWriteWhoseJudgeThrowsIsRefused() {
        Hero hero = Server.Spawn<Hero>(Peer);
        Server.On(EventType.Write, happened => {
            if (happened.Written((Hero it) => it.Aim) == 50) throw new System.ArithmeticException();
        });
        Seen(hero).Aim = 50;
        Throws<System.ArithmeticException>(() => Run());
        Server.Dispatch();
        Same(hero.Aim, 0);
    }

    public void Relevancy() {
        Torch torch = Server.Spawn<Torch>();
        torch.Place = new Vec2(15, 0);
        Peer.SetViewpoint(Server.Spawn<Torch>(isLocal: true));
        Same(Seen(torch), null);
        Check(torch.Explain(Peer).Contains("radius"));
        torch.SetRadius(20);
        torch.SetPriority(2);
        Torch first = Seen(torch);
        Check(torch.IsRelevant(Peer));
        torch.Group = ulong.MaxValue;
        Check(torch.Group == ulong.MaxValue && !Peer.IsInGroup(torch.Group));
        Same(Seen(torch), null);
        Peer.JoinGroup(torch.Group);
        Check(Peer.IsInGroup(torch.Group));
        Check(Seen(torch).Exists && !first.Exists);
        Peer.LeaveGroup(torch.Group);
        Same(Seen(torch), null);
        torch.SetOverride(Peer, Override.Show);
        Check(Seen(torch) != null);
        Client.SetReady(false);
        Check(Seen(torch) == null && !Peer.IsReady);
        Same(Last(Client, EventType.Despawn).Reason, Reason.Unready);
    }

    public void FamilyConditionsAndTearOff() {
        Hero hero = Server.Spawn<Hero>();
        Chest chest = Server.Spawn<Chest>(parent: hero);
        hero.Owner = Peer;
        chest.SetFieldActive(nameof(Chest.Secret), false);
        chest.Secret = 5;
        Chest copy = Seen(chest);
        Check(copy.Parent == Seen(hero) && copy.Secret == 0 && Peer.Actors().Count == 2);
        Same(Server.Actors<Actor>(), new Actor[] {chest, hero});
        Check(Peer.FindOwned<Chest>() == chest && Peer.FindOwned<Torch>() == null);
        hero.Owner = null;
        Same(Seen(hero).LastRole, Role.Simulated);
        chest.Parent = null;
        chest.TearOff();
        Same(Seen(chest).Role, Role.Authority);
        Check(Peer.RoundTrip > 0.09);
    }

    public void Admission() {
        Server.Dispose();
        Worlds.Clear();
        World server = Add(Mode.Dedicated,
                           new WorldSettings {Flags = WorldFlag.ManualAdmission, Password = "pw"});
        World good = Add(Mode.Client, new WorldSettings {Ticket = new byte[2], Password = "pw"});
        World bad = Add(Mode.Client, new WorldSettings {Ticket = new byte[1], Password = "pw"});
        server.OnEvent += happened => {
            if (happened.Type != EventType.PeerAsks) return;
            if (((byte[])happened.Data).Length == 2) happened.Peer.Admit(ulong.MaxValue);
            else happened.Peer.Kick("no");
        };
        Run(120);
        Check(good.Status == Status.Online && server.Peers().Single().PlayerId == ulong.MaxValue);
        WorldEvent refusal = Last(bad, EventType.PeerRefused);
        Check(refusal.Reason == Reason.Kicked && refusal.Text == "no");
    }

    public void TheSimulatorCutsAClientOff() {
        Network.SetFaults(new Faults {Loss = 1}, Client);
        Hero hero = Server.Spawn<Hero>();
        Same(Seen(hero), null);
        Network.SetFaults(null);
        Network.Remove(Client);
        Same(Seen(hero), null);
        Network.Add(Client);
        Run();
        Check(Seen(hero) != null);
    }

    public void AHostServesOverUdpAndCloses() {
        using (World host = new World(Schema), client = new World(Schema, Mode.Client)) {
            var listener = new Udp(host);
            var sockets = new[] {listener, new Udp(client, port: listener.Port)};
            host.Spawn<Hero>().Life = 7;
            for (int i = 0; i < 3000 && client.Status != Status.Closed; i++) {
                foreach (Udp udp in sockets) {
                    udp.Wait(0.005);
                    udp.Receive();
                    udp.World.Dispatch();
                    while (udp.World.NextTick()) {}
                    udp.Send();
                }
                if (client.Actors<Hero>().Any()) host.Close();
            }
            Check(client.Status == Status.Closed && client.Actors<Hero>().Single().Life == 7);
        }
    }

    public void ADerivedClassInheritsInSinglePlayer() {
        var world = new World(new Schema(typeof(BigHero)));
        BigHero hero = world.Spawn<BigHero>(world.LocalPeer);
        Same(world.LocalPeer.FindOwned<Hero>(), hero);
        hero.Heal(5);
        hero.Meet(new Actor[] {hero, null});
        world.Dispatch();
        world.SetTime(0);
        Check(world.NextTick());
        hero.GiveInput(Right);
        world.RunSteps();
        Check(hero.X == 1 && hero.Life == 5 && hero.Size == 3);
        Same(hero.Met, new Actor[] {world.Actors<Hero>().Single(), null});
    }
}
