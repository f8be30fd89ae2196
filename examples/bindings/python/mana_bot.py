"""Joins a mana server, and leaves once it has scored and drained: mana_bot.py HOST:PORT"""

import math
import sys
from typing import NamedTuple

import onrep
from onrep import Condition, EventType, Field, FieldFlag, RpcFlag, RpcKind, Vec3

STICK_MAX, FULL_LIFE, WALK_SPEED, MANA_HEIGHT = 127, 1000, 4, 1.5
NEAR, ACTION_SECONDS = 1.5, 0.5

PLACE = onrep.vec3(-12, 12, step=0.01)
FACING = onrep.angle(step=math.tau / 256)
STICK = onrep.i8(-STICK_MAX, STICK_MAX)
NAME = onrep.string(31)


class Move(NamedTuple):
    x: int = 0
    y: int = 0


class Character(onrep.Actor, input=onrep.struct(Move, x=STICK, y=STICK)):
    name = Field(NAME)
    position = Field(PLACE, flags=FieldFlag.PREDICTED | FieldFlag.INTERPOLATE)
    facing = Field(FACING, flags=FieldFlag.PREDICTED | FieldFlag.INTERPOLATE)
    life = Field(onrep.i32(0, FULL_LIFE), default=FULL_LIFE)
    score = Field(onrep.u32())
    handled_mana = Field(onrep.actor_ref())

    drained = 0
    next_action_time = 0.0

    @onrep.rpc(RpcKind.SERVER, NAME)
    def enter(self, name: str) -> None: ...

    @onrep.rpc(RpcKind.SERVER, flags=RpcFlag.TIMED)
    def attack(self) -> None: ...

    @onrep.rpc(RpcKind.MULTICAST, flags=RpcFlag.UNRELIABLE | RpcFlag.SKIP_OWNER)
    def swing(self) -> None: ...

    @onrep.rpc(RpcKind.SERVER, onrep.actor_ref())
    def handle_mana(self, mana: onrep.Actor | None) -> None: ...

    @onrep.rpc(RpcKind.CLIENT, onrep.u8(0, 3))
    def drain_ended(self, why: int) -> None: ...

    def on_spawn(self) -> None:
        if self.is_mine:
            self.enter("python")

    def on_rep_life(self, old: int) -> None:
        if 0 < old < self.life:
            self.drained += self.life - old

    def on_step(self, input: Move) -> None:
        """Knows no pillar and no wall: there the server corrects it."""
        if self.life > 0 and input != Move():
            stride = WALK_SPEED * self.world.tick_seconds / max(math.hypot(*input), STICK_MAX)
            x, y, z = self.position
            self.position = Vec3(x + input.x * stride, y + input.y * stride, z)
            self.facing = math.atan2(input.y, input.x)


class Enemy(onrep.Actor):
    position = Field(PLACE, flags=FieldFlag.INTERPOLATE)
    facing = Field(FACING, flags=FieldFlag.INTERPOLATE)
    life = Field(onrep.i32(0, 100), default=100)
    last_damager = Field(onrep.actor_ref())

    def place(self) -> Vec3:
        return self.view().position


class LifeMana(onrep.Actor):
    origin = Field(PLACE, condition=Condition.INITIAL_ONLY)
    initial_vector = Field(onrep.vec3(-2, 2, step=0.001), condition=Condition.INITIAL_ONLY)
    seed = Field(onrep.u32(), condition=Condition.INITIAL_ONLY)
    life = Field(onrep.i32(0, 100), default=100)

    def place(self) -> Vec3:
        """Where it comes to rest, if it meets nothing."""
        origin, vector = self.origin, self.initial_vector
        seconds = MANA_HEIGHT / vector.z if vector.z else 0
        return Vec3(origin.x + vector.x * seconds, origin.y + vector.y * seconds, MANA_HEIGHT)


class ScoreOrb(onrep.Actor):
    pass


def play(me: Character) -> None:
    def distance(target: Enemy | LifeMana) -> float:
        return math.dist(me.position[:2], target.place()[:2])

    world = me.world
    targets: list[Enemy | LifeMana] = []
    if me.life < FULL_LIFE and not me.drained:
        targets += [mana for mana in world.actors(LifeMana) if mana.life > 0]
    targets = targets or [enemy for enemy in world.actors(Enemy) if enemy.life > 0]
    if not targets:
        return
    target = min(targets, key=distance)
    if distance(target) > NEAR:
        here, goal, tilt = me.position, target.place(), STICK_MAX / distance(target)
        me.give_input(Move(int((goal.x - here.x) * tilt), int((goal.y - here.y) * tilt)))
    elif world.server_time >= me.next_action_time:
        me.next_action_time = world.server_time + ACTION_SECONDS
        if isinstance(target, LifeMana):
            me.handle_mana(target)
            me.predict(handled_mana=target)
        else:
            me.attack()


def on_event(event: onrep.Event) -> None:
    if event.type in (EventType.PEER_REFUSED, EventType.PEER_LEFT):
        print(event.text, file=sys.stderr)


def main(address: str) -> int:
    schema = onrep.Schema(Character, Enemy, LifeMana, ScoreOrb)
    result = 1
    with onrep.World(schema, onrep.Mode.CLIENT, on_event=on_event) as world:
        udp = onrep.Udp(world, address)
        while world.status != onrep.Status.CLOSED:
            udp.wait(0.1)
            udp.receive()
            world.dispatch()
            while world.next_tick():
                me = world.local_peer.find_owned(Character) if world.local_peer else None
                if me is None or world.status != onrep.Status.ONLINE:
                    continue
                play(me)
                if me.score and me.drained:
                    print(f"score {me.score}, drained {me.drained}")
                    world.close("done")
                    result = 0
            udp.send()
    return result


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
