"""Schemas as JSON and as bytes, bases, and patches."""

import json
import math
from typing import Any, NamedTuple

import onrep
from game import ITEM, SCHEMA, Match
from onrep import ClassFlag, Field, Mode, RpcKind, Schema
from programs import EXAMPLES, TESTS


class Pair(NamedTuple):
    id: int
    weight: float


class Odd(onrep.Actor, former_names="strange", update_rate=5, flags=ClassFlag.OUTLIVES_OWNER):
    wide = Field(onrep.u64(5, 2**64 - 1), default=2**63 + 1, name="class")
    far = Field(onrep.dvec3(-1e9, 1e9, 0.001), default=(1, 2, 3), name="2 far")
    near = Field(onrep.dvec2(), name="2_far", former_names=["old", "older"])
    zero = Field(onrep.f32(), default=-0.0, name="größe")
    endless = Field(onrep.f64(), default=math.inf, name="on_rep_x")
    turn = Field(onrep.quat(0.01), default=(0, 1, 0, 0))
    words = Field(onrep.array(onrep.string(3), 2), default=["a"])
    seals = Field(onrep.array(onrep.blob(2, fixed=True), 2), default=[b"ab"])
    note = Field(onrep.blob(3), default=b"\xff")
    pairs = Field(onrep.array(onrep.struct(Pair, id=onrep.u8().formerly("key"), weight=onrep.f64()),
                              2, fixed=True), default=[(1, 0.5), (2, 1)])
    items = Field(onrep.collection(ITEM, key="id"))

    @onrep.rpc(RpcKind.SERVER, onrep.i8(), name="spawn", former_names="make", max_per_second=3)
    def summon(self, actor: int) -> None: ...


class Odder(Odd, update_rate=0):
    more = Field(onrep.boolean(), default=True)


class Json(Match):
    def test_a_schema_comes_back_whole(self) -> None:
        for schema in (SCHEMA, Schema(Odd, Odder, bases=True)):
            for back in (Schema.from_json(schema.to_json()), Schema.from_bytes(schema.to_bytes())):
                self.assertEqual(json.loads(back.to_json()), json.loads(schema.to_json()))

    def test_a_file_of_format_1_still_opens(self) -> None:
        """0.2.0 wrote it, and it may never change."""
        self.assertEqual(Schema.from_json(TESTS / "schema-1.json").to_json(),
                         Schema(Odd, Odder, bases=True).to_json())

    def test_a_file_is_read_in_its_ordinary_variants(self) -> None:
        path = EXAMPLES / "mana.json"
        text = path.read_text()
        for form in (path, text, "\ufeff" + text, text.encode("utf-16"), text.encode("utf-8-sig")):
            self.assertEqual(f"{Schema.from_json(form).hash:016x}", json.loads(text)["hash"])

    def test_a_games_methods_join_the_classes(self) -> None:
        class Hero(onrep.Actor):
            def on_shout(self, words: str, items: Any) -> None:
                log.append((words, items[0].label))

            def on_rep_life(self, old: int) -> None:
                log.append((old, self.life))

        log: list[object] = []
        self.schema = Schema.from_json(SCHEMA.to_json(), Hero)
        client = self.add(Mode.CLIENT)
        self.run_frames()
        hero = self.server.spawn(SCHEMA["hero"], owner=self.server.peers()[1])
        self.server.spawn(SCHEMA["chest"], secret=4)
        hero.shout("hi", [(1, "a", None)])
        self.run_frames()
        [mine] = client.actors(Hero)
        mine.heal(life=40)
        self.run_frames()
        self.assertEqual(log, [("hi", "a"), (100, 40)])
        self.assertEqual(client.actors(self.schema["chest"])[0].owner_, 4)
        self.assertEqual(client.spawn(Hero, is_local=True, life=3).life, 3)

    def test_bases_come_back_as_inheritance_and_odd_names_as_attributes(self) -> None:
        class Mine(onrep.Actor, name="odd"):
            def on_spawn_(self, actor: int) -> None:
                self.summoned = actor

        world = onrep.World(Schema.from_json(Schema(Odd, Odder, bases=True).to_json(), Mine))
        odder, odd = world.spawn(world.schema["odder"]), world.spawn(Mine)
        odder.spawn_(actor=5)
        world.dispatch()
        self.assertEqual((world.actors(Mine), odder.summoned), ([odd, odder], 5))
        self.assertEqual([row.class_ for row in world.rows(Mine)], [2**63 + 1] * 2)
        self.assertEqual((odder.x_2_far, odder.größe, odder.more), ((1, 2, 3), 0, True))

    def test_a_class_that_does_not_fit_is_refused(self) -> None:
        for words, name, members in [
                ("did you mean on_heal?", "Hero", {"on_hael": print}),
                ("did you mean on_rep_life?", "Hero", {"on_rep_lief": print}),
                ("name its handler on_heal", "Hero", {"heal": print}),
                ("only the JSON may", "Hero", {"gold": Field(onrep.i32())}),
                ('no class "heroe"', "Heroe", {})]:
            with self.subTest(words), self.fails("SCHEMA", words):
                Schema.from_json(SCHEMA.to_json(), type(name, (onrep.Actor,), members))

    def test_wrong_json_is_refused_with_its_place(self) -> None:
        text = SCHEMA.to_json()
        for words, wrong in [
                ("pathlib.Path", "mana.json"), ("line 4", text[:200]),
                ("its format is 2", text.replace('"format": 1', '"format": 2')),
                ('field "u8": ONREP_U7 is no FieldType', text.replace("ONREP_U8", "ONREP_U7")),
                ('field "title": "element_size" is missing', text.replace("element_size", "size")),
                ('class "chest": the name is used twice', text.replace('"hero"', '"chest"')),
                ("recursion", '{"a": ' + "[" * 100_000)]:
            with self.subTest(words), self.fails("SCHEMA", words):
                Schema.from_json(wrong)
        with self.fails("SCHEMA", "bytes do not start"):
            Schema.from_bytes(text.encode())

    def test_any_wrong_member_gives_an_error_or_a_schema(self) -> None:
        def spoil(value: Any) -> None:
            for key in range(len(value)) if isinstance(value, list) else list(value):
                right = value[key]
                for value[key] in (None, -1, 2**31, "x", [[]]):
                    try:
                        Schema.from_json(json.dumps(root))
                    except onrep.Error as error:
                        refusals.append(error)
                value[key] = right
                if isinstance(right, (dict, list)):
                    spoil(right)

        root, refusals = json.loads(Schema(Odd).to_json()), []
        spoil(root)
        self.assertGreater(len(refusals), 400)


class Bases(Match):
    def test_the_library_is_told_only_on_request(self) -> None:
        plain, told = Schema(Odd, Odder), Schema(Odd, Odder, bases=True)
        derived = [json.loads(each.to_json())["classes"][1] for each in (plain, told)]
        self.assertEqual([each.get("base") for each in derived], [None, "odd"])
        self.assertEqual((plain.hash, derived[1].get("update_rate")), (told.hash, None))

    def test_what_c_cannot_derive_is_refused(self) -> None:
        class Named(onrep.Actor):
            label = Field(onrep.string(9))

        with self.fails("SCHEMA", "before it"):
            Schema(Odder, Odd, bases=True)
        with self.fails("SCHEMA", "must come first"):
            Schema(Odd, type("Both", (Odd, Named), {}), bases=True)


class Patches(Match):
    def test_an_older_client_plays_under_former_names(self) -> None:
        class Orc(onrep.Actor):
            hp = Field(onrep.u8())

            @onrep.rpc(RpcKind.MULTICAST, onrep.u8())
            def yell(self, volume: int) -> None:
                self.heard = volume

        class Goblin(onrep.Actor, former_names="orc"):
            gold = Field(onrep.i32())
            life = Field(onrep.i32(), former_names=("health", "hp"))

            @onrep.rpc(RpcKind.MULTICAST, onrep.u16().formerly("volume"), former_names="yell")
            def roar(self, loudness: int) -> None: ...

        old, self.schema = Schema(Orc), Schema(Goblin)
        self.assertTrue(self.schema.compare(old).can_join)
        refused = self.schema.compare(Schema(type("Orc", (onrep.Actor,),
                                                  {"hp": Field(onrep.vec2())})))
        self.assertEqual((refused.can_join, "refused: " in refused.report), (False, True))
        self.server.destroy()
        self.worlds.clear()
        server = self.add(Mode.DEDICATED, flags=onrep.WorldFlag.ALLOW_PATCHES)
        self.schema = old
        self.client = self.add(Mode.CLIENT)
        goblin = server.spawn(Goblin, life=9)
        orc = self.seen(goblin)
        goblin.roar(3)
        self.run_frames()
        self.assertEqual((orc.hp, orc.heard), (9, 3))
