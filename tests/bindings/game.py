"""The classes that the Python tests use, which Lua's and C#'s declare too, and a match."""

import unittest
from contextlib import contextmanager
from typing import NamedTuple

import onrep
from onrep import ClassFlag, Condition, Field, FieldFlag, Mode, Relevancy, RpcKind


class Item(NamedTuple):
    id: int
    label: str
    holder: onrep.Actor | None = None


class Move(NamedTuple):
    dx: int


ITEM = onrep.struct(Item, id=onrep.u32(), label=onrep.string(7), holder=onrep.actor_ref())


class Chest(onrep.Actor):
    is_open = Field(onrep.boolean())
    i8 = Field(onrep.i8())
    u8 = Field(onrep.u8())
    i16 = Field(onrep.i16())
    u16 = Field(onrep.u16())
    i32 = Field(onrep.i32())
    u32 = Field(onrep.u32())
    i64 = Field(onrep.i64())
    u64 = Field(onrep.u64())
    f32 = Field(onrep.f32())
    f64 = Field(onrep.f64(-10, 10, 0.5))
    angle = Field(onrep.angle(0, 360, 1))
    vec2 = Field(onrep.vec2())
    vec3 = Field(onrep.vec3(), default=onrep.Vec3(1, 2, 3))
    quat = Field(onrep.quat())
    title = Field(onrep.string(5), default="chest")
    level = Field(onrep.u8(1, 9))
    note = Field(onrep.blob(4))
    seal = Field(onrep.blob(2, fixed=True))
    keeper = Field(onrep.peer_ref())
    best = Field(ITEM)
    dials = Field(onrep.array(onrep.i16(), 3, fixed=True))
    guards = Field(onrep.array(onrep.actor_ref(), 3))
    items = Field(onrep.array(ITEM, 4, key="id"), flags=FieldFlag.NOTIFY)
    secret = Field(onrep.i32(), condition=Condition.CUSTOM, name="owner")


class Hero(onrep.Actor, input=onrep.struct(Move, dx=onrep.i8(-1, 1))):
    x = Field(onrep.f32(), flags=FieldFlag.PREDICTED | FieldFlag.INTERPOLATE)
    life = Field(onrep.i32(0, 100), default=100)
    aim = Field(onrep.i32(), flags=FieldFlag.OWNER_WRITTEN)

    def __init__(self):
        self.log = []

    @onrep.rpc(RpcKind.SERVER, onrep.i32(0, 100))
    def heal(self, life):
        self.log.append(("heal", life, self.world.event.peer))
        if life == 13:
            self.world.refuse("unlucky")
        else:
            self.life = life

    @onrep.rpc(RpcKind.MULTICAST, onrep.string(7), onrep.array(ITEM, 2))
    def shout(self, words, items):
        self.log.append((words, items))

    @onrep.rpc(RpcKind.SERVER, flags=onrep.RpcFlag.TIMED)
    def fire(self):
        self.log.append(("rewound", self.rewind(self.world.event.peer).life))
        self.world.spawn(Arrow)

    def on_rep_life(self, old):
        self.log.append((old, self.life))

    def on_step(self, input):
        self.x += input.dx

    def on_call_refused(self, rpc, text):
        self.refusal = (rpc, text, self.world.event.code)

    def on_despawn(self):
        self.log.append(("despawn", self.life))


class Arrow(onrep.Actor, flags=ClassFlag.PREDICTED_SPAWN):
    pass


class Torch(onrep.Actor, name="lamp", relevancy=Relevancy.NEARBY, radius=10):
    place = Field(onrep.vec2(), flags=FieldFlag.POSITION)


SCHEMA = onrep.Schema(Chest, Hero, Arrow, Torch)


class Match(unittest.TestCase):
    """A dedicated server and one client, which has joined over a bad network."""

    def setUp(self):
        self.restart(SCHEMA)

    def restart(self, schema):
        self.schema = schema
        self.events = []
        self.network = onrep.Simulator(faults=onrep.Faults(delay=0.05, loss=0.05), seed=1)
        self.worlds = []
        self.server = self.add(Mode.DEDICATED)
        self.client = self.add(Mode.CLIENT)
        self.run_frames()
        [self.peer] = self.server.peers()

    def add(self, mode, **settings):
        world = onrep.World(self.schema, mode, **settings)
        world.on_event = lambda event: self.events.append((world, event))
        self.network.add(world)
        self.worlds.append(world)
        return world

    def run_frames(self, count=60, on_tick=None):
        for _ in range(count):
            self.network.advance(1 / 30)
            for world in self.worlds:
                world.dispatch()
                while world.next_tick():
                    if on_tick:
                        on_tick(world)

    def seen(self, actor):
        self.run_frames()
        return self.client.find(actor.handle)

    def events_of(self, world, kind):
        return [event for at, event in self.events if at is world and event.type == kind]

    @contextmanager
    def fails(self, code, words=""):
        with self.assertRaises(onrep.Error) as caught:
            yield
        self.assertEqual(caught.exception.code.name, f"ERROR_{code}", caught.exception)
        self.assertIn(words, str(caught.exception))
