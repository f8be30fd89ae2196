// Bases, patches, collections, levels, saves, recordings, transports, keys and figures.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using Onrep;

class Land : Actor {
    [Field(Key = nameof(Item.Id))] public Elements<Item> Items => GetElements<Item>();
    [Field] public Vector2 Size { get => Get<Vector2>(); set => Set(value); }
    [Field] public Vector3 Sun { get => Get<Vector3>(); set => Set(value); }
    [Field] public Quaternion Tilt { get => Get<Quaternion>(); set => Set(value); }
    [Field] public Dvec2 Corner { get => Get<Dvec2>(); set => Set(value); }
    [Field] public Dvec3 Centre { get => Get<Dvec3>(); set => Set(value); }
    [Field(Capacity = 2)]
    public IReadOnlyList<Actor> Lords { get => GetList<Actor>(); set => Set(value); }

    public int Changes;
    public readonly List<object> Former = new List<object>();

    [Rpc(RpcKind.Server)] public void Beg() => Call(nameof(Beg));

    void OnBeg() => World.Refuse();
    void OnRepItems() => Changes++;
    protected override void OnOwnerReplaced(Peer old) => Former.Add(old);
    protected override void OnParentReplaced(Actor old) => Former.Add(old);
}

[ActorClass(Priority = 2)]
class Boss : Hero {
    [Field(IntMax = 500, Default = 500)] public new int Life => Get<int>();
}

class Crate : Actor {
    [Field(Flags = FieldFlag.Predicted)] public float X { get => Get<float>(); set => Set(value); }

    void OnStep() => X++;
}

class Features : Match {
    static readonly Schema All =
        new Schema(typeof(Hero), typeof(Land), typeof(Boss), typeof(Crate), typeof(Chest));
    static readonly LevelPlan Cave = new LevelPlan("cave")
        .Place<Chest>(7, chest => chest.I32 = chest.Title.Length).Place<Land>(8);

    public Features() : base(All) {}

    public void NumericsAndDoubleVectorsArrive() {
        Land land = Server.Spawn<Land>();
        land.Size = new Vector2(1, -2);
        land.Sun = new Vector3(3, 4, 5);
        land.Tilt = Quaternion.CreateFromAxisAngle(Vector3.UnitY, 1);
        land.Corner = new Dvec2(1e100, 0.1);
        land.Centre = new Dvec3(0.1, 0.2, -1e-100);
        Land copy = Seen(land);
        Same(new object[] {copy.Size, copy.Sun, copy.Corner, copy.Centre},
             new object[] {land.Size, new Vector3(3, 4, 5), land.Corner,
                           new Dvec3(0.1, 0.2, -1e-100)});
        Check(Math.Abs(Quaternion.Dot(copy.Tilt, land.Tilt)) > 0.9999);
        Check(All.ToJson().Contains("\"sun\", \"type\": \"ONREP_VEC3\""));
    }

    public void ABaseIsDeclaredAndItsFieldOverridden() {
        Boss boss = Server.Spawn<Boss>(Peer);
        Hero hero = Server.Spawn<Hero>(), mine = Seen(boss);
        Check(mine.Life == 500 && hero.Life == 100 && All.ToJson().Contains("\"base\": \"hero\""));
        Same(Server.Actors<Hero>(), new[] {hero, boss});
        Same(Peer.FindOwned<Hero>(), boss);
        Run(2, Client, () => mine.GiveInput(new Move {Dx = 1}));
        Check(mine.X > 0);
    }

    [ActorClass(FormerNames = "Hero")]
    class Knight : Actor {
        [Field(IntMax = 100, FormerNames = "Life, hp")]
        public int Health { get => Get<int>(); set => Set(value); }
        [Field] public int Mana => Get<int>();

        [Rpc(RpcKind.Server, FormerNames = "heal")]
        public void Mend([Field(IntMax = 100, FormerNames = "life")] int health) =>
            Call(nameof(Mend), health);

        void OnMend(int health) => Health = health;
    }

    [ActorClass(Name = "hero")]
    class Squire : Actor {
        [Field(IntMax = 100)] public int Life => Get<int>();

        [Rpc(RpcKind.Server)]
        public void Heal([Field(IntMax = 100)] int life) => Call(nameof(Heal), life);
    }

    public void AnOlderClientPlaysThroughFormerNames() {
        Clear();
        Schema newer = new Schema(typeof(Knight)), older = new Schema(typeof(Squire));
        string report;
        Check(Schema.FromBytes(newer.ToBytes()).Admits(older, out report));
        Check(report.Contains("mana"));
        Check(!new Schema(typeof(Hero)).Admits(older, out report) && report.Contains("refused: "));
        World server =
            Add(Mode.Dedicated, new WorldSettings {Flags = WorldFlag.AllowPatches}, newer);
        World client = Add(Mode.Client, null, older);
        Run();
        server.Spawn<Knight>(server.Peers().Single());
        Run();
        client.Actors<Squire>().Single().Heal(42);
        Run();
        Same(client.Actors<Squire>().Single().Life, 42);
    }

    public void ACollection() {
        Land land = Server.Spawn<Land>(Peer);
        foreach (uint id in new uint[] {uint.MaxValue, 0, 5})
            land.Items.Set(new Item(id, "a", land));
        Land copy = Seen(land);
        Same(copy.Items.Select(item => item.Id), new uint[] {0, 5, uint.MaxValue});
        land.Items.Set(new Item(5, "b"));
        land.Items.Remove(0);
        Run();
        Item found;
        Check(copy.Items.Count == 2 && copy.Changes == 2 && !copy.Items.TryGet(0, out found));
        Check(copy.Items.TryGet(uint.MaxValue, out found) && found.Holder == copy);
        WorldEvent changed = Last(Client, EventType.ElementChanged);
        Same(new[] {changed.Old, changed.Data},
             new object[] {new Item(5, "a", copy), new Item(5, "b")});

        Fails(ResultCode.ErrorRole, "", () => copy.Items.Remove(5));
        copy.Beg();
        copy.Predict(() => copy.Items.Remove(5));
        Same(copy.Items.Count, 1);
        Same(Seen(land).Items.Count, 2);

        Fails(ResultCode.ErrorValue, "Label", () => land.Items.Set(new Item(1, "far too long")));
        foreach (Item item in land.Items) land.Items.Remove(item.Id);
        Same(land.Items.Count, 0);
        land.Destroy();
        Fails(ResultCode.ErrorStale, "", () => Same(land.Items.Count, 0));
    }

    public void AListThatWasReadBeforeNamesAnActorThatCameBack() {
        Land land = Server.Spawn<Land>();
        Hero lord = Server.Spawn<Hero>();
        land.Lords = new List<Hero> {lord};
        Actor first = Seen(land).Lords[0];
        foreach (Override mode in new[] {Override.Hide, Override.None}) {
            lord.SetOverride(Peer, mode);
            Run();
        }
        Check(Seen(land).Lords[0].Exists && !first.Exists);
    }

    public void RelationsAndSettingsAreReadBack() {
        Hero hero = Server.Spawn<Hero>();
        Land land = Server.Spawn<Land>(Peer, hero), copy = Seen(land);
        Same(Seen(hero).ChildActors(), new[] {copy});
        land.Owner = null;
        Run();
        land.Parent = null;
        Same(Seen(land).Former, new object[] {Client.LocalPeer, Seen(hero)});

        Chest chest = Server.Spawn<Chest>();
        chest.SetFieldActive(nameof(Chest.Secret), false);
        chest.SetPriority(3);
        chest.SetOverride(Peer, Override.Show);
        ActorSettings settings = chest.SettingsFor(Peer);
        Check(settings.Priority == 3 && settings.Override == Override.Show);
        Same(settings.InactiveFields, new[] {"Secret"});
        chest.F64 = 0.6;
        chest.RoundFields();
        Peer.Budget = 5000;
        Check(chest.F64 == 0.5 && Peer.Budget == 5000 && Peer.Viewpoint(1) == null);
        Check(Server.Settings.TickRate == 30);
        Network.SetFaults(new Faults {Delay = 1}, new Faults {Loss = 0.5}, Client);
        Check(Network.FaultsOf(Client).Delay == 1 && Network.FaultsOf(Client, true).Loss == 0.5);
    }

    public void TheTimelineHoldsAChangeUntilTheViewReachesIt() {
        World late = Add(Mode.Client, new WorldSettings {Flags = WorldFlag.Timeline});
        Network.SetFaults(new Faults {Delay = 0.05});
        Hero hero = Server.Spawn<Hero>();
        Run(120, Server, () => hero.X++);
        Check(((Hero)late.Find(hero.Handle)).X < ((Hero)Client.Find(hero.Handle)).X);
        Check(late.ViewTime < late.ServerTime && late.ServerTick > 100);
    }

    public void AClientPredictsACrateWithItsHero() {
        Clear();
        var physics = new WorldSettings {Flags = WorldFlag.Physics};
        World server = Add(Mode.Dedicated, physics), client = Add(Mode.Client, physics);
        int ticks = 0;
        Action<LiveEvent> count = happened => ticks++;
        client.On(EventType.Physics, count);
        client.SetTolerance<Crate>(nameof(Crate.X), 0.5);
        Check(client.ToleranceOf<Crate>(nameof(Crate.X)) == 0.5);
        Fails(ResultCode.ErrorArgument, "", () => client.ToleranceOf<Hero>(nameof(Hero.Life)));
        Fails(ResultCode.ErrorArgument, "", () => client.SetTolerance<Hero>(nameof(Hero.Life), 1));
        Run();
        server.Spawn<Hero>(server.Peers().Single());
        Crate crate = server.Spawn<Crate>();
        Run();
        Crate copy = client.Actors<Crate>().Single();
        Check(!copy.IsMovedHere && copy.X < crate.X);
        copy.SetPredicted(true);
        Check(copy.SettingsFor().IsPredicted);
        Run(60, client, () => client.LocalPeer.FindOwned<Hero>().GiveInput(new Move()));
        Check(copy.IsMovedHere && copy.X > crate.X);
        Check(client.MotionStats.PredictedSteps > 0 && ticks > 100);
        client.Off(EventType.Physics, count);
        ticks = 0;
        Run();
        Same(ticks, 0);
    }

    public void ALevelIsLoadedSavedAndLoadedAgain() {
        Server.LoadLevel(Cave);
        Client.On(EventType.Level, happened =>
            Client.LoadLevel(happened.Text == Cave.Name ? Cave : null));
        Run(120);
        var chest = (Chest)Client.FindPlaced(7);
        Check(chest.I32 == 5 && chest.Title == "chest" && chest.PlacedKey == 7);
        Check(Client.LevelName == "cave");
        ((Chest)Server.FindPlaced(7)).U8 = 3;
        Server.FindPlaced(8).Destroy();
        Land land = Server.Spawn<Land>();
        land.Items.Set(new Item(1, "kept", land));
        Run();
        byte[] save = Server.Save();

        var header = new FileHeader(save);
        Check(header.Kind == FileKind.Save && header.Level == "cave" && header.Tick == Server.Tick);
        Same(Schema.FromBytes(header.SchemaBytes).Hash, All.Hash);
        var next = new World(All, Mode.Dedicated);
        next.Load(save, Cave);
        Land loaded = next.Actors<Land>().Single();
        Same(loaded.Items, new[] {new Item(1, "kept", loaded)});
        Check(((Chest)next.FindPlaced(7)).U8 == 3 && next.PlacedStatusOf(8) == PlacedStatus.Gone);
        Same(loaded.PlacedKey, null);
    }

    public void ARecordingPlaysAndSeeks() {
        Hero hero = Server.Spawn<Hero>();
        var file = new MemoryStream();
        Recorder recorder = Server.StartRecording();
        Run(30, Server, () => hero.X++);
        recorder.AddMarker("één");
        float marked = hero.X;
        Run(30, Server, () => hero.X++);
        RecordedPart first;
        Check(recorder.TryTake(out first) && first.Kind == PartKind.Header);
        file.Write(first.Bytes.Array, first.Bytes.Offset, first.Bytes.Count);
        recorder.WriteTo(file);
        recorder.Dispose();
        Throws<ObjectDisposedException>(() => recorder.AddMarker("late"));

        var viewer = new World(All, Mode.Client);
        byte[] bytes = file.ToArray();
        viewer.Feed(bytes, 0, 10);
        viewer.Feed(bytes, 10, bytes.Length - 10);
        Action<double> show = seconds => {
            viewer.SetTime(seconds);
            viewer.Dispatch();
        };
        for (int i = 0; i < 90; i++) show(i / 30.0);
        Check(viewer.Actors<Hero>().Single().X == hero.X);
        Check(viewer.Playback.Tick == viewer.Playback.LastTick);
        RecordedMarker marker = viewer.Markers().Single();
        viewer.SetPlaybackSpeed(0);
        viewer.Seek(marker.Tick);
        show(9);
        Check(marker.Text == "één" && Math.Abs(viewer.Actors<Hero>().Single().X - marked) <= 1);
    }

    internal static void Carry(Transport from, Transport to) {
        TransportAddress address;
        for (ArraySegment<byte> datagram; from.TryTake(out address, out datagram);)
            to.Receive(address, datagram);
    }

    public void AGamesOwnTransportWithKeysAndATicket() {
        byte[] issuer = OnrepSecurity.GenerateKey(KeyKind.IssuerSecret);
        var server = new World(All, Mode.Dedicated, new WorldSettings {
            IssuerKey = OnrepSecurity.PublicKey(KeyKind.IssuerSecret, issuer),
        });
        string pinned = OnrepSecurity.KeyToText(KeyKind.ServerPublic, server.ServerKey);
        var client = new World(All, Mode.Client, new WorldSettings {
            PinnedKey = OnrepSecurity.KeyFromText(KeyKind.ServerPublic, pinned),
            Ticket = OnrepSecurity.IssueTicket(issuer, 77,
                                               DateTimeOffset.FromUnixTimeSeconds(1060)),
        });
        Transport near = new Transport(server), far = new Transport(client);
        var address = new TransportAddress(1, 2, 3, 4);
        near.Listen();
        far.Connect(address);
        for (int i = 0; i < 60; i++) {
            foreach (Transport each in new[] {near, far}) each.SetTime(i / 30.0);
            server.SetUnixTime(1000);
            Carry(near, far);
            TransportAddress to;
            for (ArraySegment<byte> datagram; far.TryTake(out to, out datagram);) {
                Same(to, address);
                near.Receive(new[] {to}, datagram.Array, new[] {(uint)datagram.Count}, 1);
            }
            foreach (World world in new[] {server, client}) {
                world.Dispatch();
                while (world.NextTick()) {}
            }
        }
        Check(client.Status == Status.Online && server.Peers().Single().PlayerId == 77);
        Check(server.NextTickTime > server.Time);
        Check(!near.Receive(address, new ArraySegment<byte>(new byte[9])));
        Same(OnrepSecurity.Printable("é\n\0"), "é??");
        server.Dispose();
        Throws<ObjectDisposedException>(near.Listen);

        var lost = new Transport(Add(Mode.Client));
        lost.SetUnreachable("no route");
        lost.World.Dispatch();
        Same(Last(lost.World, EventType.PeerRefused).Text, "no route");
    }

    public void ASocketTakesThreadsFlagsAndFaults() {
        using (var open = new World(All, Mode.Host,
                                    new WorldSettings {Flags = WorldFlag.NoEncryption})) {
            Throws<OnrepException>(() => new Udp(open));
            var settings = new UdpSettings {Flags = UdpFlag.AllowUnencrypted, Threads = 1000};
            var refusal = Throws<OnrepException>(() => Udp.Open(open, settings));
            Check(refusal.Message.Contains("threads"));
            settings.Threads = 2;
            Udp udp = Udp.Open(open, settings);
            udp.Faults = new Faults {Loss = 0.25};
            Same(udp.Faults.Loss, 0.25);
        }
    }

    public void FiguresAndAProfile() {
        Hero hero = Server.Spawn<Hero>();
        Server.StartProfile();
        Run(30, Server, () => hero.X++);
        Server.StopProfile();
        Check(Server.Profile(Peer).Single(row => row.Class == typeof(Hero) && row.Name == "X")
                  .Bits > 0);
        Check(Server.FormatProfile().Contains("hero"));
        Check(Server.Stats.Actors == 1 && Server.Stats.BytesSent >= Peer.Stats.BytesSent);
        Check(Peer.Stats.BytesSent > 0);
    }
}
