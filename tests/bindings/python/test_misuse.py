"""The Python layer, used wrongly: an exception that names the cause, and never a crash."""

import gc
import itertools
import weakref

import onrep
from game import SCHEMA, Chest, Hero, Item, Match, Move
from onrep import Field, Mode, Role


class Misuse(Match):
    def test_a_value_that_does_not_fit_changes_nothing(self):
        chest = self.server.spawn(Chest)
        chest.items = [Item(1, "a")]
        foreign = self.client.spawn(Hero, is_local=True)
        for name, value in [
                ("u8", 256), ("u64", -1), ("i32", 1.5), ("i32", "1"), ("f32", 1e300), ("f32", None),
                ("is_open", 2), ("vec3", (1, 2)), ("vec2", 1), ("title", "ééé"), ("title", "a\0"),
                ("title", b"a"), ("title", "\ud800"), ("note", b"12345"), ("note", 3),
                ("seal", b"1"), ("dials", [1]), ("best", None), ("keeper", chest),
                ("guards", [foreign]), ("guards", [1]), ("items", [Item(2, "")] * 5),
                ("items", [Item(2, "b"), Item(3, "far too long")])]:
            before = getattr(chest, name)
            with self.subTest(name), self.fails("VALUE", f'class "chest", field "{name}"'):
                setattr(chest, name, value)
            self.assertEqual(getattr(chest, name), before)
        with self.assertRaises(AttributeError):
            chest.items[0].id = 2

    def test_wrong_calls(self):
        hero = self.server.spawn(Hero)
        copy = self.seen(hero)
        for code, words, call in [
                ("ROLE", "not the actor's owner", lambda: copy.heal(1)),
                ("VALUE", "life", lambda: hero.heal(101)),
                ("VALUE", 'argument "life"', lambda: hero.heal("all")),
                ("STATE", "Server RPC", lambda: copy.predict(life=1)),
                ("ARGUMENT", 'no field "lief"', lambda: copy.predict(lief=1)),
                ("ARGUMENT", 'no RPC "log"', lambda: hero.call_peer(self.peer, "log")),
                ("ARGUMENT", "no input", lambda: self.server.spawn(Chest).give_input(Move(1))),
                ("ARGUMENT", "no peer of this world", lambda: copy.is_relevant(self.peer)),
                ("ARGUMENT", "not in the world's schema", lambda: self.server.spawn(onrep.Actor)),
                ("ROLE", "", lambda: self.client.spawn(Hero)),
                ("ROLE", "", copy.teleport),
                ("STATE", "within a tick", self.server.run_steps),
                ("STATE", "no event", lambda: self.server.event),
                ("STALE", "in no world", lambda: Hero().life),
                ("ARGUMENT", "32 bytes", lambda: onrep.World(SCHEMA, secret_key=b"short")),
                ("ARGUMENT", "no setting", lambda: onrep.World(SCHEMA, allocator=1)),
                ("ARGUMENT", "expected a str", lambda: onrep.World(SCHEMA, password=1)),
                ("ARGUMENT", "is no Schema", lambda: onrep.World(self.network)),
                ("ARGUMENT", "is no World", lambda: self.network.add(SCHEMA)),
                ("ARGUMENT", "is no World", lambda: onrep.Udp(SCHEMA)),
                ("ARGUMENT", "a group must", lambda: setattr(hero, "group", -1)),
                ("ARGUMENT", "a group must", lambda: self.peer.join_group(2**64)),
                ("ARGUMENT", "a player id must", lambda: self.peer.admit("7")),
                ("ARGUMENT", "uint32_t", lambda: self.peer.set_viewpoint(None, 2**32)),
                ("ARGUMENT", "a handle must", lambda: self.server.find(2**64 + hero.handle)),
                ("ARGUMENT", "name: expected a str", lambda: onrep.Schema(
                    type("Bad", (onrep.Actor,), {"life": Field(onrep.i32(), name=5)}))),
                ("ARGUMENT", "an override must", lambda: hero.set_override(self.peer, 2**32 + 1)),
                ("ROLE", "", lambda: copy.group),
                ("ARGUMENT", "cannot wait", lambda: onrep.Udp(onrep.World(SCHEMA)).wait(-1)),
                ("ARGUMENT", "max_peers", lambda: onrep.World(SCHEMA, max_peers=2**32)),
                ("ADDRESS", "70000", lambda: onrep.Udp(onrep.World(SCHEMA), port=70000))]:
            with self.subTest(words), self.fails(code, words):
                call()
        self.assertRaises(TypeError, hero.heal)

    def test_wrong_declarations(self):
        def declare(**members):
            return onrep.Schema(type("Bad", (onrep.Actor,), members))

        for words, call in [
                ("above max", lambda: declare(life=Field(onrep.i32(10, 1)))),
                ("hides a member", lambda: declare(owner=Field(onrep.i32()))),
                ("on_rep_lief names no field", lambda: declare(on_rep_lief=print)),
                ("needs a type", lambda: declare(life=Field(onrep.i32))),
                ("needs a type", lambda: onrep.array(onrep.i32, 2)),
                ("would never travel", lambda: declare(life=onrep.i32())),
                ("put it in a struct", lambda: onrep.array(onrep.blob(2), 2)),
                ("0 types", lambda: onrep.rpc(onrep.RpcKind.SERVER)(lambda self, a: None)),
                ("derive from Actor", lambda: onrep.Schema(int))]:
            with self.subTest(words), self.fails("SCHEMA", words):
                call()

    def test_a_stale_actor(self):
        hero = self.server.spawn(Hero)
        hero.destroy()
        for _ in ("before its despawn event", "after it"):
            self.assertEqual((hero.exists, hero.role, hero.owner), (False, Role.NONE, None))
            for call in (lambda: hero.life, lambda: setattr(hero, "life", 1), hero.view, hero.fire,
                         hero.destroy, lambda: self.server.spawn(Hero, parent=hero),
                         lambda: hero.group):
                with self.fails("STALE"):
                    call()
            self.run_frames(1)

    def test_a_destroyed_world(self):
        hero = self.server.spawn(Hero)
        self.server.destroy()
        self.server.destroy()
        self.assertFalse(hero.exists)
        for call in (lambda: hero.life, hero.fire, self.peer.kick, self.server.dispatch,
                     self.server.next_tick, lambda: self.network.add(self.server),
                     lambda: onrep.Udp(self.server)):
            with self.fails("STATE", "the world has been destroyed"):
                call()
        self.network.advance(1)

    def test_a_handler_may_raise_or_destroy_its_world_but_not_dispatch(self):
        heroes = [self.server.spawn(Hero) for _ in range(4)]
        for call in (self.server.dispatch, lambda: self.network.advance(1)):
            self.server.on_event = lambda event: call()
            with self.fails("STATE", "from a handler"):
                self.server.dispatch()
        handled = []
        self.server.on_event = lambda event: (handled.append(event.actor), self.server.destroy())
        self.server.dispatch()
        self.assertEqual(handled, [heroes[2]])

    def test_any_order_of_freeing_is_safe(self):
        for order in itertools.permutations(range(4)):
            schema, network = onrep.Schema(Hero), onrep.Simulator()
            world = onrep.World(schema)
            parts = [schema, world, onrep.Udp(world), network]
            network.add(world)
            hero = world.spawn(Hero)
            for index in order:
                # What the collector does, in an order that is its own choice.
                parts[index]._free()
                self.assertEqual(hero.exists, 1 not in order[:order.index(index) + 1])
                if network._is_alive:
                    network.advance(0.1)

    def test_a_destroyed_world_takes_its_socket_along(self):
        with onrep.World(SCHEMA) as world:
            udp = onrep.Udp(world)
            port = udp.port
        for call in (udp.receive, udp.send, lambda: udp.wait(0), lambda: udp.port):
            with self.fails("STATE", "has been destroyed"):
                call()
        self.assertEqual(onrep.Udp(onrep.World(SCHEMA), port=port).port, port)

    def test_an_actor_keeps_its_world_and_the_collector_then_frees_the_port(self):
        world = onrep.World(onrep.Schema(Hero), Mode.DEDICATED)
        hero, port, watcher = world.spawn(Hero), onrep.Udp(world).port, weakref.ref(world)
        del world
        gc.collect()
        self.assertEqual(hero.life, 100)
        del hero
        gc.collect()
        self.assertIsNone(watcher())
        self.assertEqual(onrep.Udp(onrep.World(SCHEMA), port=port).port, port)
