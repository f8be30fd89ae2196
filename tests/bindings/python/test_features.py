"""Collections, levels, saves, recordings, motion, transports and figures."""

from typing import Any, NamedTuple

import onrep
from game import SCHEMA, Chest, Hero, Match, Move, Torch
from onrep import (ClassFlag, EventType, Faults, Field, FieldFlag, Mode, Override, PartKind,
                   PlacedStatus, RpcKind, Status, WorldFlag)
from sockets import run_frame


class Stack(NamedTuple):
    amount: int
    id: int


class Vault(onrep.Actor, flags=ClassFlag.NOTIFY_RELATIONS):
    stacks = Field(onrep.collection(onrep.struct(Stack, amount=onrep.u8(0, 99), id=onrep.u64()),
                                    key="id"))

    def __init__(self) -> None:
        self.log: list[Any] = []

    @onrep.rpc(RpcKind.SERVER)
    def beg(self) -> None: ...

    def on_element(self, field: str, old: Stack | None, new: Stack | None) -> None:
        self.log.append((field, old, new))

    def on_rep_stacks(self, old: None) -> None:
        self.size = len(self.stacks)

    def on_owner(self, old: onrep.Peer | None) -> None:
        self.log.append(("owner", old))

    def on_parent(self, old: onrep.Actor | None) -> None:
        self.log.append(("parent", old))


class Vaults(Match):
    def setUp(self) -> None:
        self.restart(onrep.Schema(Vault))

    def test_a_collection_is_a_dict_that_replicates(self) -> None:
        last = 2**64 - 1
        vault = self.server.spawn(Vault, stacks=[Stack(1, last), Stack(2, 5)])
        copy = self.seen(vault)
        self.assertEqual(list(copy.stacks.items()), [(5, (2, 5)), (last, (1, last))])
        self.assertEqual([key in copy.stacks for key in (5, 6, -1, "5")], [True] + [False] * 3)
        copy.log.clear()
        vault.stacks[5] = Stack(3, 5)
        vault.stacks.add(Stack(4, 6))
        del vault.stacks[last]
        self.run_frames()
        self.assertCountEqual(copy.log, [("stacks", (2, 5), (3, 5)), ("stacks", None, (4, 6)),
                                         ("stacks", (1, last), None)])
        vault.stacks.replace([Stack(i % 99, i) for i in range(1000)])
        self.assertEqual((self.seen(vault).stacks, copy.size), (vault.stacks, 1000))
        vault.stacks.clear()
        self.assertEqual(self.seen(vault).stacks, {})

    def test_a_wrong_change_changes_nothing(self) -> None:
        vault = self.server.spawn(Vault, stacks=[Stack(1, 1)])
        stacks, copy = vault.stacks, self.seen(vault)
        for code, words, call in [
                ("VALUE", "key is 3, not 2", lambda: stacks.update({2: Stack(1, 3)})),
                ("VALUE", "amount", lambda: stacks.replace([Stack(2, 1), Stack(100, 2)])),
                ("VALUE", "amount", lambda: self.server.spawn(Vault, stacks=[Stack(100, 2)])),
                ("ROLE", "", copy.stacks.clear), ("STATE", "a view", vault.view().stacks.clear),
                ("SCHEMA", "names no member", lambda: onrep.collection(
                    onrep.struct(Move, dx=onrep.i8()), key="id"))]:
            with self.subTest(words), self.fails(code, words):
                call()
        self.assertRaises(KeyError, stacks.pop, 2)
        self.assertEqual((stacks, self.server.actors(Vault)), ({1: (1, 1)}, [vault]))
        vault.destroy()
        with self.fails("STALE"):
            len(stacks)

    def test_a_collection_is_predicted(self) -> None:
        mine = self.seen(self.server.spawn(Vault, owner=self.peer))
        mine.beg()
        mine.predict()
        mine.stacks.add(Stack(1, 1))
        self.assertEqual(len(mine.stacks), 1)
        self.run_frames()
        self.assertEqual(len(mine.stacks), 0)

    def test_relations_are_methods(self) -> None:
        parent = self.server.spawn(Vault)
        vault = self.server.spawn(Vault, owner=self.peer, parent=parent)
        copy = self.seen(vault)
        self.assertEqual(self.seen(parent).children(), [copy])
        vault.owner = vault.parent = None
        self.run_frames()
        self.assertCountEqual(copy.log, [("owner", self.client.local_peer),
                                         ("parent", self.seen(parent))])


class Storage(Match):
    def test_a_level_is_placed_saved_and_loaded(self) -> None:
        level = onrep.Level("cave")
        level.place(1, Chest, i32=5)
        level.place(2, Chest)
        for world in self.worlds:
            world.load_level(level)
        self.server.find_placed(2).destroy()
        self.server.find_placed(1).u8 = 6
        hero = self.server.spawn(Hero, life=3)
        self.run_frames()
        chest = self.client.find_placed(1)
        self.assertEqual((chest.i32, chest.title, chest.placed_key(), hero.placed_key()),
                         (5, "chest", 1, None))
        self.assertEqual(self.client.placed_status(2), PlacedStatus.GONE)

        save = self.server.save()
        info, again = onrep.peek_file(save), onrep.World(SCHEMA)
        self.assertEqual((info.kind, info.level, onrep.Schema.from_bytes(info.schema).hash),
                         (onrep.FileKind.SAVE, "cave", SCHEMA.hash))
        for code, words, call in [("FILE", "", lambda: again.load(save[:-9], level)),
                                  ("ARGUMENT", "must be bytes", lambda: again.load(5)),
                                  ("ARGUMENT", "already", lambda: level.place(1, Hero))]:
            with self.fails(code, words):
                call()
        again.load(bytearray(save), level)
        self.assertEqual((again.level_name(), again.find_placed(1).u8, again.actors(Hero)[0].life),
                         ("cave", 6, 3))
        again.load_level(None)
        self.assertEqual(again.actors(Chest), [])

    def test_a_match_is_recorded_and_played(self) -> None:
        recording, hero = onrep.Recording(self.server), self.server.spawn(Hero, life=9)
        self.run_frames(10)
        recording.add_marker("hurt")
        hero.life = 1
        parts = recording.parts()
        self.run_frames(10)
        parts += recording.stop()
        self.assertEqual(parts[0].kind, PartKind.HEADER)
        with self.fails("STATE", "stopped"):
            recording.parts()

        viewer = onrep.World(SCHEMA, Mode.CLIENT)
        playback = onrep.Playback(viewer, b"".join(part.data for part in parts))
        playback.set_speed(0)
        [marker] = playback.markers()
        self.assertEqual((marker.text, playback.status().speed), ("hurt", 0))
        for time, (tick, life) in enumerate([(marker.tick + 3, 1), (marker.tick - 3, 9)]):
            playback.seek(tick)
            viewer.set_time(time)
            viewer.dispatch()
            self.assertEqual([each.life for each in viewer.actors(Hero)], [life])


class Motion(Match):
    def test_a_timeline_applies_state_when_the_view_reaches_it(self) -> None:
        late = self.add(Mode.CLIENT, flags=WorldFlag.TIMELINE)
        self.network.set_faults(Faults(delay=0.05))
        hero = self.server.spawn(Hero)
        self.run_frames(90)
        hero.life = 1
        lives = []
        for _ in range(20):
            self.run_frames(1)
            lives.append(tuple(each.find(hero.handle).life for each in (self.client, late)))
        self.assertEqual(list(dict.fromkeys(lives)), [(100, 100), (1, 100), (1, 1)])
        self.assertLess(late.view_time(), late.server_time)
        self.assertAlmostEqual(late.server_tick(), self.server.tick, delta=2)

    def test_a_client_predicts_what_it_does_not_own(self) -> None:
        class Crate(onrep.Actor):
            x = Field(onrep.dvec2(-1e6, 1e6, 0.5), flags=FieldFlag.PREDICTED)

            def on_step(self, input: None) -> None:
                self.x += (1, 0)

        self.restart(onrep.Schema(Hero, Crate))
        self.client = self.add(Mode.CLIENT, flags=WorldFlag.PHYSICS)
        self.run_frames()
        mine = self.seen(self.server.spawn(Hero, owner=self.server.peers()[1]))
        crate = self.server.spawn(Crate, x=(0, 0.4))
        crate.round()
        self.assertEqual(crate.x.y, 0.5)
        copy = self.seen(crate)
        self.assertFalse(copy.is_moved_here())
        copy.set_predicted(True)
        self.assertTrue(copy.settings().is_predicted)
        corrections = []
        for tolerance in (0, 0, 5):
            self.client.set_tolerance(Crate, "x", tolerance)
            self.assertEqual(self.client.tolerance(Crate, "x"), tolerance)
            crate.x += (0, 1)
            self.run_frames(60, lambda world: world is self.client and mine.give_input(Move(0)))
            corrections.append(self.client.motion_stats().corrections)
        self.assertTrue(copy.is_moved_here())
        self.assertGreater(copy.x.x, crate.x.x)
        self.assertTrue(corrections[0] < corrections[1] == corrections[2], corrections)
        self.assertTrue(self.events_of(self.client, EventType.RESTORE))


class Networks(Match):
    def test_a_transport_carries_a_client_beside_the_simulator(self) -> None:
        client = onrep.World(SCHEMA, Mode.CLIENT)
        door, own = onrep.Transport(self.server), onrep.Transport(client)
        door.listen()
        own.connect(b"server\0")
        self.worlds.append(client)
        hero = self.server.spawn(Hero, life=4)
        for frame in range(30):
            own.set_time(frame / 30)
            sent = own.datagrams()
            self.assertLessEqual({each.address for each in sent}, {b"server\0"})
            door.receive([(b"", b"noise"), *((b"me", each.data) for each in sent)])
            own.receive((b"server\0", each.data) for each in door.datagrams())
            self.run_frames(1)
        self.assertEqual((client.find(hero.handle).life, len(self.server.peers())), (4, 2))
        self.assertTrue(0 < client.next_tick_time() - client.time() <= 1 / 30)
        with self.fails("LIMIT", "31 bytes"):
            door.receive([(bytes(32), b"")])
        client.destroy()
        with self.fails("STATE", "destroyed"):
            own.datagrams()

    def test_a_transport_reports_a_server_out_of_reach(self) -> None:
        with onrep.World(SCHEMA, Mode.CLIENT, on_event=self.events.append) as client:
            onrep.Transport(client).set_unreachable("no route")
            client.dispatch()
        self.assertEqual(self.events[-1].text, "no route")

    def test_a_socket_has_threads_and_faults(self) -> None:
        with onrep.World(SCHEMA) as host, onrep.World(SCHEMA, Mode.CLIENT) as client:
            with self.fails("ARGUMENT", "threads 65"):
                onrep.Udp(host, threads=65)
            listener = onrep.Udp(host, threads=2)
            listener.set_faults(Faults(delay=0.01))
            self.assertEqual(listener.faults(), Faults(delay=0.01))
            sockets = (listener, onrep.Udp(client, port=listener.port))
            for _ in range(3000):
                run_frame(*sockets)
                if client.status == Status.ONLINE:
                    break
            self.assertEqual(client.status, Status.ONLINE)

    def test_settings_are_read_back(self) -> None:
        self.network.set_faults(None, self.client, to_server=Faults(loss=0.5))
        self.assertEqual([self.network.faults(self.client, is_to_server=each).loss
                          for each in (False, True)], [0, 0.5])
        chest, eye = self.server.spawn(Chest), self.server.spawn(Torch)
        chest.set_field_active("secret", False)
        chest.set_override(self.peer, Override.HIDE)
        self.peer.set_budget(9000)
        self.peer.set_viewpoint(eye, 1)
        self.assertEqual(chest.settings(self.peer), (Override.HIDE, 0, 1, ["secret"], 0, False))
        self.assertEqual(self.peer.settings(), (9000, [None, eye] + [None] * 14))
        self.assertEqual(self.server.settings().tick_rate, 30)

    def test_figures_are_copies(self) -> None:
        hero = self.server.spawn(Hero)
        self.run_frames()
        before, profile = self.server.stats(), onrep.Profile(self.server)
        hero.life = 1
        hero.shout("hi", [])
        self.run_frames()
        profile.stop()
        sent = self.server.stats().bytes_sent - before.bytes_sent
        self.assertEqual((profile.totals().bits, "actors=1," in repr(before)), (8 * sent, True))
        self.assertEqual({(row.python_class, row.name) for row in profile.rows() if row.name},
                         {(Hero, "life"), (Hero, "shout")})
        self.assertIn("shout", profile.text(self.peer))
