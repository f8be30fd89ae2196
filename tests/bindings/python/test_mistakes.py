"""Ordinary mistakes lose no state in silence."""

import inspect
import threading
import warnings
from collections.abc import Callable
from typing import Any

import onrep
from game import ITEM, SCHEMA, Chest, Hero, Item, Match
from onrep import ClassFlag, Condition, EventType, Field, FieldFlag, Mode, RpcKind
from programs import PYTHON, run


class Orc(onrep.Actor):
    life = Field(onrep.i32())
    seed = Field(onrep.i32(), condition=Condition.INITIAL_ONLY)
    gold = Field(onrep.i32(), condition=Condition.OWNER_ONLY)
    mood = Field(onrep.i32(), flags=FieldFlag.TRANSIENT)
    bag = Field(onrep.collection(ITEM, key="id"))

    def __init__(self) -> None:
        self.life = self.seed = self.gold = self.mood = 100
        self.bag.add(Item(1, "club"))
        self.log: list[Any] = []

    def on_spawn(self) -> None:
        self.log.append((self.life, self.seed, self.gold, self.mood, list(self.bag)))

    def on_rep_life(self, old: int) -> None:
        self.log.append((old, self.life))


class StartingValues(Match):
    def setUp(self) -> None:
        self.restart(onrep.Schema(Orc))

    def test_the_servers_values_win_wherever_they_are_sent(self) -> None:
        for owner, gold in ((self.peer, 3), (None, 100)):
            orc = self.server.spawn(Orc, owner=owner)
            orc.life, orc.seed, orc.gold, orc.bag = 1, 2, 3, [Item(7, "")]
            self.assertEqual(self.seen(orc).log, [(1, 2, gold, 100, [7]), (0, 1)])
        self.assertEqual(self.events_of(self.client, EventType.WARNING), [])

    def test_so_do_those_of_an_actor_that_is_torn_off_at_once(self) -> None:
        orc = self.server.spawn(Orc, life=1)
        orc.tear_off()
        self.assertEqual(self.seen(orc).life, 1)

    def test_spawns_fields_win_and_the_rest_start_as_init_says(self) -> None:
        for orc in (self.server.spawn(Orc, life=1), self.client.spawn(Orc, is_local=True, life=1)):
            self.assertEqual((orc.life, orc.seed, list(orc.bag)), (1, 100, [1]))
            orc.life = 2
            self.assertEqual(orc.life, 2)

    def test_a_placements_and_a_saves_values_win(self) -> None:
        level = onrep.Level("camp")
        level.place(1, Orc, life=1)
        for world in self.worlds:
            world.load_level(level)
        self.run_frames()
        self.assertEqual([(each.find_placed(1).life, each.find_placed(1).mood)
                          for each in self.worlds], [(1, 100)] * 2)
        self.server.find_placed(1).seed = 2
        self.server.spawn(Orc, life=3, mood=4, bag=[])
        again = onrep.World(self.schema)
        again.load(self.server.save(), level)
        again.dispatch()
        self.assertCountEqual([each.log[0] for each in again.actors(Orc)],
                              [(1, 2, 100, 100, [1]), (3, 100, 100, 100, [])])


class Declarations(Match):
    def declare(self, base: type = Hero, **members: object) -> None:
        world = onrep.World(onrep.Schema(type("Odd", (base,), members)))
        world.spawn(world.schema["odd"])

    def test_what_would_have_no_effect_warns(self) -> None:
        async def later(self: Hero) -> None: ...

        for words, members in [
                ("did you mean on_spawn", {"on_spwan": print}),
                ("did you mean on_spawn", {"OnSpawn": print}),
                ("did you mean on_rep_aim", {"onrep_aim": print}),
                ("its own body", {"on_heal": print}), ("never runs", {"on_spawn": later}),
                ("NOTIFY_RELATIONS", {"on_owner": print}), ("hides a field", {"aim": 5}),
                ("hides a field or an RPC", {"fire": print}),
                ("stray comma", {"gold": (Field(onrep.i32()),)}),
                ("no colon", {"__annotations__": {"gold": Field(onrep.i32())}}),
                ("no colon", {"__annotations__": {"gold": "onrep.Field(onrep.i32())"}}),
                ("not in __init__", {"__init__": lambda self: setattr(
                    self, "gold", Field(onrep.i32()))})]:
            with self.subTest(words), self.assertWarnsRegex(UserWarning, words):
                self.declare(**members)
        world = onrep.World(SCHEMA)
        world.on_evnet = print
        self.assertWarnsRegex(UserWarning, "did you mean on_event", world.dispatch)
        with self.fails("SCHEMA", "needs a kind"):
            onrep.rpc(later)

    def test_a_games_own_names_stay_its_own(self) -> None:
        class Tree(onrep.Actor, flags=ClassFlag.NOTIFY_RELATIONS):
            settings = round = Field(onrep.i32())

            def __init__(self) -> None:
                self.children = []

            @onrep.rpc(RpcKind.SERVER)
            def chop(self) -> None:
                self.on_chop()

            def on_chop(self) -> None: ...

            def on_click(self) -> None: ...

        with warnings.catch_warnings(action="error"):
            tree = onrep.World(onrep.Schema(Tree)).spawn(Tree, settings=1, round=2)
        self.assertEqual((tree.settings, tree.round, tree.children), (1, 2, []))


class Handlers(Match):
    def test_on_event_gets_the_event_whose_method_or_init_raised(self) -> None:
        for method in ("__init__", "on_spawn"):
            def fail(actor: onrep.Actor) -> None:
                if not actor.world.is_server:
                    raise ZeroDivisionError

            self.restart(onrep.Schema(type("Odd", (onrep.Actor,), {method: fail})))
            odd = self.server.spawn(self.schema["odd"])
            self.assertRaises(ZeroDivisionError, self.run_frames)
            [event] = self.events_of(self.client, EventType.SPAWN)
            self.assertIs(event.actor, self.seen(odd))

    def test_a_write_whose_judge_raises_is_refused(self) -> None:
        def judge(event: onrep.Event) -> None:
            if event.type == EventType.WRITE and 1 / (event.data.aim - 5) > 1:
                self.server.refuse()

        hero = self.server.spawn(Hero, owner=self.peer)
        self.seen(hero).aim = 5
        self.server.on_event = judge
        self.assertRaises(ZeroDivisionError, self.run_frames)
        self.server.run_steps()
        self.assertEqual(hero.aim, 0)

    def test_a_world_or_the_program_may_end_during_a_lookup(self) -> None:
        program = """if True:
            import gc, onrep
            class Hero(onrep.Actor): pass
            for end in (onrep.World.destroy, onrep.World.close, lambda world: gc.collect()) * 20:
                end(onrep.Udp(onrep.World(onrep.Schema(Hero), onrep.Mode.CLIENT),
                              "localhost:PORT").world)
            print("done")"""
        port = onrep.Udp(self.enterContext(onrep.World(SCHEMA))).port
        self.assertEqual(run(*PYTHON, "-c", program.replace("PORT", str(port))), "done\n")


def on_another_thread(call: Callable[[], object]) -> object:
    """Returns what the call returned or raised."""
    def keep() -> None:
        try:
            outcome.append(call())
        except Exception as error:
            outcome.append(error)

    outcome: list[object] = []
    thread = threading.Thread(target=keep)
    thread.start()
    thread.join()
    return outcome[0]


def calls_on(target: object) -> dict[str, Callable[[], object]]:
    """Returns a call of each public method and property. The lock comes before the arguments."""
    calls: dict[str, Callable[[], object]] = {}
    for name, member in vars(type(target)).items():
        if isinstance(member, property) and not name.startswith("_"):
            calls[name] = lambda name=name: getattr(target, name)
        elif inspect.isfunction(member) and not name.startswith(("_", "on_")):
            calls[name] = getattr(target, name)
    return calls


class Threads(Match):
    def test_every_call_raises_while_another_thread_is_in_the_world(self) -> None:
        self.restart(onrep.Schema(Hero, Orc, Chest))
        world, network = self.server, self.network
        hero, orc = world.spawn(Hero), world.spawn(Orc)
        calls = {"read": lambda: hero.life, "write": lambda: setattr(hero, "life", 1),
                 "set": lambda: setattr(hero, "owner", None), "rpc": hero.fire,
                 "len": orc.bag.__len__, "add": lambda: network.add(world),
                 "advance": lambda: network.advance(1), "free": network.destroy}
        calls |= {name: getattr(hero, name) for name, member in vars(onrep.Actor).items()
                  if inspect.isfunction(member) and not name.startswith(("_", "on_"))}
        for kind in (onrep.Udp, onrep.Transport, onrep.Recording, onrep.Profile):
            calls[kind.__name__] = lambda kind=kind: kind(world)
        for each in (world, self.peer, orc.bag, onrep.Udp(world), onrep.Transport(world),
                     onrep.Recording(world), onrep.Playback(world), onrep.Profile(world)):
            calls |= {f"{type(each).__name__}.{name}": call
                      for name, call in calls_on(each).items()}
        outcomes = {}
        world.on_event = lambda event: outcomes.update(
            {name: on_another_thread(call) for name, call in calls.items()})
        world.dispatch()
        self.assertGreater(len(outcomes), 100)
        self.assertEqual({name: each for name, each in outcomes.items()
                          if "another thread" not in str(each)}, {})

    def test_a_world_may_pass_from_thread_to_thread(self) -> None:
        hero = on_another_thread(lambda: self.server.spawn(Hero, life=5))
        on_another_thread(self.run_frames)
        self.assertEqual(self.seen(hero).life, 5)

    def test_a_view_can_be_drawn_by_another_thread_meanwhile(self) -> None:
        view, lives = self.server.spawn(Hero, life=5).view(), []
        self.server.on_event = lambda event: lives.append(on_another_thread(lambda: view.life))
        self.server.dispatch()
        self.assertEqual(lives, [5])

    def test_racing_threads_get_errors_and_the_world_stays_whole(self) -> None:
        def churn() -> None:
            for _ in range(2000):
                try:
                    spawned.append(world.spawn(Chest, i32=7))
                    world.dispatch()
                    world.rows(Hero)
                except onrep.Error as error:
                    errors.add(str(error).partition(";")[0])

        world, spawned, errors = onrep.World(SCHEMA, Mode.DEDICATED), [], set()
        threads = [threading.Thread(target=churn) for _ in range(3)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertLessEqual(errors, {"another thread is using this world"})
        self.assertEqual([row.i32 for row in world.rows(Chest)], [7] * len(spawned))
