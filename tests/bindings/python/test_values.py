"""Vectors, spawning with fields, keys, and reading many actors at once."""

import copy
import pickle
import random
import time
import unittest
import warnings

import numpy
import onrep
from game import SCHEMA, Arrow, Chest, Hero, Item, Match, Move
from onrep import EventType, Field, KeyKind, Mode, Reason, Status, Vec2, Vec3


class Vectors(unittest.TestCase):
    def test_they_add_and_scale(self) -> None:
        a, b = Vec3(1, 2, 3), Vec3(4, 6, 3)
        for got, wanted in [(a + b, (5, 8, 6)), (b - a, (3, 4, 0)), (a * 2, (2, 4, 6)),
                            (0.5 * b, (2, 3, 1.5)), (b / 2, (2, 3, 1.5)), (-a, (-1, -2, -3)),
                            (a + (1, 1, 1), (2, 3, 4)), ((1, 1, 1) + a, (2, 3, 4)),
                            ((1, 1, 1) - a, (0, -1, -2)), (a * numpy.float32(2), (2, 4, 6))]:
            self.assertEqual((type(got), got), (Vec3, wanted))
        self.assertEqual(((b - a).length(), a.dot(b), Vec2(1, 2) + Vec2(3, 4)), (5, 25, (4, 6)))
        for wrong in (lambda: a + Vec2(1, 2), lambda: a + 1, lambda: a * b, lambda: a - (1, 2)):
            self.assertRaises(TypeError, wrong)

    def test_they_are_still_named_tuples(self) -> None:
        flat = Vec2(x=1, y=2)
        self.assertEqual((repr(flat), flat + (0,), (0,) + flat),
                         ("Vec2(x=1, y=2)", (1, 2, 0), (0, 1, 2)))
        for same in (flat._replace(y=2), copy.deepcopy(flat), pickle.loads(pickle.dumps(flat))):
            self.assertEqual((type(same), hash(same)), (Vec2, hash((1, 2))))
        self.assertRaises(AttributeError, setattr, flat, "z", 0)


class Spawning(Match):
    def test_spawn_takes_fields_and_a_group(self) -> None:
        hero = self.server.spawn(Hero, owner=self.peer, life=7, group=3)
        chest = self.seen(self.server.spawn(Chest, guards=[hero], best=(1, "a", None)))
        self.assertEqual((chest.guards[0].life, chest.best, chest.title, hero.group),
                         (7, Item(1, "a"), "chest", 3))

    def test_a_wrong_field_spawns_nothing(self) -> None:
        with self.fails("ARGUMENT", 'no field "lief"'):
            self.server.spawn(Hero, lief=1)
        with self.fails("VALUE", 'field "life"'):
            self.server.spawn(Hero, life="1")
        self.assertEqual(self.server.actors(Hero), [])


class Keys(Match):
    def test_keys_are_text_from_the_matchmaker_to_the_client(self) -> None:
        own, issuer = onrep.generate_keys(), onrep.generate_keys(KeyKind.ISSUER_SECRET)
        self.assertEqual(onrep.public_key(issuer.secret, KeyKind.ISSUER_SECRET), issuer.public)
        self.assertNotIn(own.secret, repr(own))
        self.server.destroy()
        self.worlds.clear()
        server = self.add(Mode.DEDICATED, secret_key=f"\ufeff{own.secret}\r\n".encode(),
                          issuer_key=issuer.public.upper())
        server.set_unix_time(time.time())
        ticket = onrep.issue_ticket(issuer.secret, player_id=7, expires_at=time.time() + 600,
                                    server_key=own.public)
        wary = self.add(Mode.CLIENT, pinned_key=onrep.generate_keys().public)
        client = self.add(Mode.CLIENT, ticket=ticket,
                          pinned_key=onrep.key_bytes(own.public, KeyKind.SERVER_PUBLIC))
        self.run_frames(200)
        self.assertEqual((client.status, client.server_key(), server.peers()[0].player_id),
                         (Status.ONLINE, own.public, 7))
        self.assertEqual(self.events_of(wary, EventType.PEER_REFUSED)[0].reason, Reason.WRONG_KEY)

    def test_a_wrong_key_or_setting_is_named(self) -> None:
        keys = onrep.generate_keys()
        for code, words, settings in [
                ("VALUE", "pinned_key: ", {"pinned_key": keys.secret}),
                ("VALUE", "secret_key: ", {"secret_key": keys.secret[:-1]}),
                ("ARGUMENT", "issuer_key must be text", {"issuer_key": 5}),
                ("ARGUMENT", "takes a WorldFlag", {"flags": onrep.FieldFlag.NOTIFY}),
                ("ARGUMENT", "tick_rate", {"tick_rate": 59.5})]:
            with self.subTest(words), self.fails(code, words):
                onrep.World(SCHEMA, **settings)

    def test_a_players_words_are_made_printable(self) -> None:
        self.assertEqual(onrep.printable("é\x1b[2J\0\ud800"), "é?[2J??")


class Rows(Match):
    def table(self, python_class: type[onrep.Actor], **options: bool) -> numpy.ndarray:
        # numpy warns of a buffer whose format it has to guess at.
        with warnings.catch_warnings(action="error"):
            return numpy.asarray(self.client.rows(python_class, **options))

    def test_every_type_has_its_column(self) -> None:
        hero = self.server.spawn(Hero)
        self.server.spawn(Chest)
        values = {"is_open": True, "i8": -1, "u16": 65535, "i64": -2**63, "f64": 2.5, "f32": 0.25,
                  "vec2": [1, 2], "dials": [1, -2, 3], "level": 9}
        chest = self.server.spawn(Chest, **values, note=b"ab", guards=[hero],
                                  items=[Item(5, "a"), Item(6, "b", hero)])
        self.run_frames()
        first, row = self.table(Chest)
        self.assertEqual({name: row[name].tolist() for name in values}, values)
        self.assertEqual((row["handle"], first["vec3"].tolist(), b"".join(row["title"])),
                         (chest.handle, [1, 2, 3], b"chest"))
        self.assertEqual((row["note"]["count"], row["guards"]["values"][0]), (2, hero.handle))
        self.assertEqual(row["items"]["values"]["holder"].tolist(), [0, hero.handle, 0, 0])
        self.assertEqual(self.client.rows(Chest)[1].items.values[1].label, b"b")

    def test_they_glide_as_views_do_and_are_a_copy(self) -> None:
        heroes = [self.server.spawn(Hero, x=i) for i in range(50)]
        self.run_frames(60, lambda world: world is self.server and [
            hero.give_input(Move(1)) for hero in heroes])
        copies, views = self.client.actors(Hero), self.table(Hero)
        self.assertEqual(self.table(Hero, is_view=False)["x"].tolist(), [c.x for c in copies])
        wanted = [each.view().x for each in copies]
        self.assertLess(wanted[0], copies[0].x)
        self.client.destroy()
        self.assertEqual(views["x"].tolist(), wanted)
        with self.fails("STATE", "destroyed"):
            self.client.rows(Hero)

    def test_they_keep_up_with_actors_that_come_go_and_return(self) -> None:
        class Wolf(onrep.Actor):
            life = Field(onrep.i32())

        class Cub(Wolf):
            age = Field(onrep.f64())

        def compare(world: onrep.World) -> None:
            for kind in dice.sample((Wolf, Cub), dice.randrange(3)):
                self.assertEqual([(row.handle, row.life) for row in world.rows(kind)],
                                 [(each.handle, each.life) for each in world.actors(kind)])

        for seed in range(4):
            dice = random.Random(seed)
            self.restart(onrep.Schema(Wolf, Cub, bases=bool(seed % 2)))
            for life in range(300):
                wolves = self.server.actors(Wolf)
                wolf = dice.choice(wolves[-3:] or [None])
                match dice.randrange(5) if wolf else 0:
                    case 0 | 1:
                        self.server.spawn(dice.choice((Wolf, Cub)), life=life,
                                          parent=dice.choice((wolf, None, None)))
                    case 2:
                        dice.choice((wolf, wolves[0])).destroy()
                    case _:
                        wolf.set_override(self.peer, dice.choice(list(onrep.Override)))
                if dice.random() < 0.3:
                    compare(dice.choice(self.worlds))
                self.run_frames(dice.randrange(3))

    def test_numpys_integers_go_back_in(self) -> None:
        hero = self.seen(self.server.spawn(Hero, group=numpy.uint8(0)))
        self.assertIs(self.client.find(self.table(Hero)["handle"][0]), hero)
        with self.fails("ARGUMENT", "must be an integer"):
            self.client.find(numpy.int64(-1))
        with self.fails("ARGUMENT", "out of range"):
            onrep.World(self.client.schema, tick_rate=numpy.int64(2**32 + 30))

    def test_no_actors_and_no_fields(self) -> None:
        self.assertEqual(self.table(Chest)["vec3"].shape, (0, 3))
        arrow = self.seen(self.server.spawn(Arrow))
        self.assertEqual(self.table(Arrow)["handle"].tolist(), [arrow.handle])

    def test_derived_classes_follow_wherever_they_keep_the_fields(self) -> None:
        class Living(onrep.Actor):
            life = Field(onrep.i16())

        class Named(onrep.Actor):
            label = Field(onrep.string(9))

        class Wolf(Living):
            speed = Field(onrep.f64(), default=1)

        class King(Living, Named):
            pass

        class Ghost(Named):
            label = Field(onrep.string(3))

        self.restart(onrep.Schema(Wolf, King, Ghost))
        for life, kind in enumerate((Wolf, King, Wolf), 1):
            self.server.spawn(kind, life=life)
        self.run_frames()
        self.assertEqual(self.table(Living)["life"].tolist(), [1, 3, 2])
        with self.fails("SCHEMA", 'another type in "ghost"'):
            self.client.rows(Named)
        with self.fails("ARGUMENT", "not in the world's schema"):
            self.client.rows(Hero)
