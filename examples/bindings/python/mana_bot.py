"""Joins a mana server, and leaves once it has scored and drained: mana_bot.py HOST:PORT"""

import math
import sys
from collections.abc import Callable
from pathlib import Path

import onrep
from onrep import EventType, Vec3

SCHEMA = Path(__file__).resolve().parents[1] / "mana.json"
STICK_MAX, FULL_LIFE, WALK_SPEED, MANA_HEIGHT = 127, 1000, 4, 1.5
NEAR, ACTION_SECONDS = 1.5, 0.5


class Character(onrep.Actor):
    # The schema gives the fields and RPCs. These lines only tell a type checker of them.
    position: Vec3
    life: int
    score: int
    enter: Callable[[str], None]
    attack: Callable[[], None]
    handle_mana: Callable[[onrep.Actor], None]

    drained = 0
    next_action_time = 0.0

    def on_spawn(self) -> None:
        if self.is_mine:
            self.enter("python")

    def on_rep_life(self, old: int) -> None:
        if 0 < old < self.life:
            self.drained += self.life - old

    def on_step(self, input: tuple[int, int]) -> None:
        """Knows no pillar and no wall: there the server corrects it."""
        stick = Vec3(*input, 0)
        if self.life > 0 and any(stick):
            stride = WALK_SPEED * self.world.tick_seconds / max(stick.length(), STICK_MAX)
            self.position += stick * stride
            self.facing = math.atan2(stick.y, stick.x)


class Enemy(onrep.Actor):
    position: Vec3
    life: int

    def place(self) -> Vec3:
        return self.view().position


class LifeMana(onrep.Actor):
    origin: Vec3
    initial_vector: Vec3
    life: int

    def place(self) -> Vec3:
        """Where it comes to rest, if it meets nothing."""
        vector = self.initial_vector
        return self.origin + vector * (MANA_HEIGHT / vector.z if vector.z else 0)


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
        stick = (target.place() - me.position) * (STICK_MAX / distance(target))
        me.give_input((int(stick.x), int(stick.y)))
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
    schema = onrep.Schema.from_json(SCHEMA, Character, Enemy, LifeMana)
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
