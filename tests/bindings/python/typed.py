"""For mypy, which fails on a right line with an error, and on a wrong line without one."""

import onrep


class Hero(onrep.Actor):
    place = onrep.Field(onrep.vec3())


world = onrep.World(onrep.Schema(Hero), tick_rate=60, flags=onrep.WorldFlag.TIMELINE)
hero = world.spawn(Hero)
hero.place += 2 * (hero.place - onrep.Vec3(1, 2, 3)) / 3
sent: int = world.stats().bytes_sent

onrep.World(world.schema, tick_rate="60")  # type: ignore[arg-type]
onrep.World(world.schema, tickrate=60)  # type: ignore[arg-type]
onrep.World(world.schema, flags=onrep.FieldFlag.NOTIFY)  # type: ignore[arg-type]
hero.place = hero.place * hero.place  # type: ignore[operator]
text: str = world.stats().bytes_sent  # type: ignore[assignment]
