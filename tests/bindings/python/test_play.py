"""The Python layer, used rightly."""

import onrep
from game import SCHEMA, Arrow, Chest, Hero, Item, Match, Move, Torch
from onrep import EventType, Mode, Override, Reason, ResultCode, Role, Status
from sockets import run_frame


class Play(Match):
    def test_every_type_arrives(self):
        values = {
            "is_open": True, "i8": -128, "u8": 255, "i16": -32768, "u16": 65535, "i32": -2**31,
            "u32": 2**32 - 1, "i64": -2**63, "u64": 2**64 - 1, "f32": 0.25, "f64": -2.5,
            "angle": 90, "vec2": (1, -2), "vec3": (4, 5, 6), "quat": (1, 0, 0, 0), "title": "één",
            "note": b"a\0b", "seal": b"\xff\0", "dials": (1, -2, 3), "best": Item(7, "sword"),
            "items": (Item(1, "a"), Item(2, "b")),
        }
        chest = self.server.spawn(Chest)
        for name, value in values.items():
            setattr(chest, name, value)
        copy = self.seen(chest)
        self.assertEqual({name: getattr(copy, name) for name in values}, values)
        self.assertEqual((copy.vec3.z, copy.items[1].label), (6, "b"))

    def test_fields_start_at_their_default_or_nearest_to_zero(self):
        chest = self.server.spawn(Chest)
        self.assertEqual((chest.title, chest.vec3, chest.level, chest.quat.w, chest.items),
                         ("chest", (1, 2, 3), 1, 1, ()))

    def test_references_are_this_worlds_objects_and_heal(self):
        chest, hero = self.server.spawn(Chest), self.server.spawn(Hero)
        chest.guards, chest.best, chest.keeper = [None, hero], Item(1, "", hero), self.peer
        copy, guard = self.seen(chest), self.seen(hero)
        self.assertEqual((copy.guards, copy.best.holder), ((None, guard), guard))
        self.assertEqual(copy.keeper, self.client.local_peer)
        hero.destroy()
        self.assertEqual(self.seen(chest).guards, (None, None))
        self.assertEqual(guard.log, [("despawn", 100)])

    def test_a_keyed_array_gives_element_events(self):
        chest = self.server.spawn(Chest)
        chest.items = [Item(1, "a"), Item(2, "b")]
        self.seen(chest)
        chest.items = [Item(2, "c")]
        self.seen(chest)
        [removed] = self.events_of(self.client, EventType.ELEMENT_REMOVED)
        [changed] = self.events_of(self.client, EventType.ELEMENT_CHANGED)
        self.assertEqual((removed.name, removed.old), ("items", Item(1, "a")))
        self.assertEqual((changed.element, changed.old), (0, Item(2, "b")))
        self.assertEqual(len(self.events_of(self.client, EventType.ON_REP)[-1].old), 2)

    def test_rpcs_and_on_reps_are_methods(self):
        hero = self.server.spawn(Hero, owner=self.peer)
        mine = self.seen(hero)
        self.assertEqual((mine.role, mine.is_mine, hero.owner), (Role.AUTONOMOUS, True, self.peer))
        mine.heal(life=40)
        self.run_frames()
        hero.shout("hi", [Item(1, "a")])
        hero.call_peer(self.peer, "shout", "psst", [])
        self.run_frames()
        self.assertEqual(hero.log, [("heal", 40, self.peer), ("hi", (Item(1, "a"),))])
        self.assertEqual(mine.log, [(100, 40), ("hi", (Item(1, "a"),)), ("psst", ())])

    def test_a_refused_call_takes_its_prediction_back(self):
        hero = self.server.spawn(Hero, owner=self.peer)
        mine = self.seen(hero)
        self.assertFalse(hero.predict(life=1))
        mine.heal(13)
        self.assertTrue(mine.predict(life=13))
        self.run_frames()
        self.assertEqual(mine.log, [(100, 13), (13, 100)])
        [warning] = self.events_of(self.server, EventType.WARNING)
        self.assertEqual(warning.code, ResultCode.ERROR_REFUSED)
        self.assertEqual(mine.refusal, ("heal", "unlucky", ResultCode.ERROR_REFUSED))

    def test_a_refusal_names_its_rpc_when_the_actor_is_gone(self):
        world = onrep.World(SCHEMA, on_event=lambda event: self.events.append((world, event)))
        hero = world.spawn(Hero, owner=world.local_peer)
        hero.heal(13)
        hero.destroy()
        world.dispatch()
        [refusal] = self.events_of(world, EventType.CALL_REFUSED)
        self.assertEqual((refusal.name, hero.exists), ("heal", False))

    def test_role_and_relevancy_are_methods(self):
        class Kept(onrep.Actor, flags=onrep.ClassFlag.KEEP_WHEN_IRRELEVANT):
            def on_role(self):
                log.append((self.world.is_server, self.role))

            def on_relevancy(self):
                log.append(self.is_relevant(self.world.local_peer))

        log = []
        self.restart(onrep.Schema(Kept))
        kept = self.server.spawn(Kept)
        self.run_frames()
        kept.set_override(self.peer, Override.HIDE)
        self.run_frames()
        self.assertEqual(log, [False])
        kept.owner = self.peer
        self.run_frames()
        self.assertCountEqual(log[1:], [True, (False, Role.AUTONOMOUS)])

    def test_a_stand_in_is_replaced(self):
        hero = self.server.spawn(Hero, owner=self.peer)
        self.seen(hero).fire()
        stand_in = self.client.predict_spawn(Arrow)
        self.assertIsNone(self.server.predict_spawn(Arrow))
        self.run_frames()
        self.assertEqual(self.events_of(self.client, EventType.SPAWN)[-1].replaced, stand_in.handle)
        self.assertEqual((stand_in.exists, hero.log), (False, [("rewound", 100)]))

    def test_input_steps_at_once_and_then_on_the_server(self):
        hero = self.server.spawn(Hero, owner=self.peer)
        mine = self.seen(hero)
        self.run_frames(2, lambda world: world is self.client and mine.give_input(Move(1)))
        self.assertEqual(hero.x, 0)
        self.assertGreater(mine.x, 0)
        self.run_frames()
        self.assertGreater(hero.x, 0)
        self.assertEqual(hero.x, mine.x)

    def test_a_view_trails_and_keeps_its_values(self):
        hero = self.server.spawn(Hero)
        copy = self.seen(hero)
        self.run_frames(60, lambda world: world is self.server and hero.give_input(Move(1)))
        view = copy.view()
        self.assertTrue(0 < view.x < copy.x)
        with self.fails("STATE", "a view cannot be written"):
            view.life = 1
        self.client.destroy()
        self.assertEqual(view.life, 100)

    def test_an_owners_write_can_be_refused(self):
        def judge(event):
            if event.type == EventType.WRITE and event.data.aim > 10:
                self.server.refuse()

        self.server.on_event = judge
        hero = self.server.spawn(Hero, owner=self.peer)
        for aim in (5, 50):
            self.seen(hero).aim = aim
            self.run_frames()
            self.assertEqual(hero.aim, 5)

    def test_relevancy(self):
        torch, eye = self.server.spawn(Torch), self.server.spawn(Torch, is_local=True)
        torch.place = (15, 0)
        self.peer.set_viewpoint(eye)
        self.assertIsNone(self.seen(torch))
        self.assertIn("radius", torch.explain(self.peer))
        torch.set_radius(20)
        torch.set_priority(2)
        first = self.seen(torch)
        self.assertTrue(torch.is_relevant(self.peer))
        torch.group = 2**64 - 1
        self.assertEqual((torch.group, self.peer.is_in_group(2**64 - 1)), (2**64 - 1, False))
        self.assertIsNone(self.seen(torch))
        self.peer.join_group(2**64 - 1)
        self.assertTrue(self.peer.is_in_group(2**64 - 1))
        self.assertEqual((self.seen(torch).exists, first.exists), (True, False))
        self.peer.leave_group(2**64 - 1)
        self.assertIsNone(self.seen(torch))
        torch.set_override(self.peer, Override.SHOW)
        self.assertIsNotNone(self.seen(torch))
        self.client.set_ready(False)
        self.assertEqual((self.seen(torch), self.peer.is_ready), (None, False))
        self.assertEqual(self.events_of(self.client, EventType.DESPAWN)[-1].reason, Reason.UNREADY)

    def test_family_conditions_and_tear_off(self):
        hero = self.server.spawn(Hero)
        chest = self.server.spawn(Chest, parent=hero)
        hero.owner = self.peer
        chest.set_field_active("secret", False)
        chest.secret = 5
        copy = self.seen(chest)
        self.assertEqual((copy.parent, copy.secret), (self.seen(hero), 0))
        self.assertCountEqual(self.peer.actors(), [hero, chest])
        self.assertCountEqual(self.server.actors(onrep.Actor), [hero, chest])
        self.assertEqual((self.peer.find_owned(Chest), self.peer.find_owned(Torch)), (chest, None))
        chest.parent = None
        chest.tear_off()
        self.assertEqual(self.seen(chest).role, Role.AUTHORITY)
        self.assertGreater(self.peer.round_trip, 0.09)

    def test_admission(self):
        self.server.destroy()
        self.worlds.clear()
        server = self.add(Mode.DEDICATED, flags=onrep.WorldFlag.MANUAL_ADMISSION, password="pw")
        good, bad = (self.add(Mode.CLIENT, ticket=each, password="pw") for each in (b"a\0", b"b"))
        self.run_frames()
        asking = {event.data: event.peer for event in self.events_of(server, EventType.PEER_ASKS)}
        asking[b"a\0"].admit(2**63)
        asking[b"b"].kick("no")
        self.run_frames()
        self.assertEqual((good.status, asking[b"a\0"].player_id), (Status.ONLINE, 2**63))
        [refusal] = self.events_of(bad, EventType.PEER_REFUSED)
        self.assertEqual((refusal.reason, refusal.text), (Reason.KICKED, "no"))
        [own] = self.events_of(server, EventType.PEER_REFUSED)
        self.assertEqual([onrep.EventFlag.IS_ENDED_HERE in each.flags for each in (own, refusal)],
                         [True, False])

    def test_the_simulator_cuts_a_client_off(self):
        self.network.set_faults(onrep.Faults(loss=1), self.client)
        hero = self.server.spawn(Hero)
        self.assertIsNone(self.seen(hero))
        self.network.set_faults(None)
        self.network.remove(self.client)
        self.assertIsNone(self.seen(hero))
        self.network.add(self.client)
        self.run_frames()
        self.assertIsNotNone(self.seen(hero))

    def test_a_host_serves_over_udp_and_closes(self):
        with onrep.World(SCHEMA) as host, onrep.World(SCHEMA, Mode.CLIENT) as client:
            listener = onrep.Udp(host)
            sockets = (listener, onrep.Udp(client, port=listener.port))
            host.spawn(Hero).life = 7
            for _ in range(3000):
                run_frame(*sockets)
                if client.actors(Hero):
                    host.close()
                if client.status == Status.CLOSED:
                    break
            self.assertEqual((client.status, client.actors(Hero)[0].life), (Status.CLOSED, 7))

    def test_a_derived_class_inherits_in_single_player(self):
        class BigHero(Hero):
            size = onrep.Field(onrep.u8(), default=3)

        world = onrep.World(onrep.Schema(BigHero))
        hero = world.spawn(BigHero, owner=world.local_peer)
        self.assertIs(world.local_peer.find_owned(Hero), hero)
        hero.heal(5)
        world.dispatch()
        world.set_time(0)
        self.assertTrue(world.next_tick())
        hero.give_input(Move(1))
        world.run_steps()
        self.assertEqual((hero.x, hero.life, hero.size, world.actors(Hero)), (1, 5, 3, [hero]))

    def test_a_huge_text_arrives_under_a_name_that_is_not_ascii(self):
        class Book(onrep.Actor):
            größe = onrep.Field(onrep.string(400_000), flags=onrep.FieldFlag.STREAMED)

        self.restart(onrep.Schema(Book))
        self.server.spawn(Book).größe = "😀" * 100_000
        self.run_frames(600)
        self.assertTrue(self.client.actors(Book)[0].größe == "😀" * 100_000)

    def test_a_later_librarys_enum_value_is_kept(self):
        self.assertEqual((Reason(999), Reason(999).name), (999, "UNKNOWN_999"))
