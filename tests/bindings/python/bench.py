"""Times reading the position of 1,000 moving actors on a client, in one call and one by one."""

import time

import numpy
import onrep

COUNT, FRAMES = 1000, 200


class Enemy(onrep.Actor):
    position = onrep.Field(onrep.vec3(-1000, 1000, 0.01), flags=onrep.FieldFlag.INTERPOLATE)
    life = onrep.Field(onrep.i32())


def main() -> None:
    schema, network = onrep.Schema(Enemy), onrep.Simulator()
    server, client = (onrep.World(schema, mode)
                      for mode in (onrep.Mode.DEDICATED, onrep.Mode.CLIENT))
    network.add(server)
    network.add(client)
    enemies = [server.spawn(Enemy, position=onrep.Vec3(0, i, 0)) for i in range(COUNT)]
    ways = {"rows": lambda: numpy.asarray(client.rows(Enemy))["position"],
            "views": lambda: [each.view().position for each in client.actors(Enemy)]}
    times: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(FRAMES):
        network.advance(1 / 60)
        server.dispatch()
        while server.next_tick():
            for enemy in enemies:
                enemy.position += (0.1, 0, 0)
        client.dispatch()
        while client.next_tick():
            pass
        positions = []
        for name, way in ways.items():
            start = time.thread_time()
            positions.append(way())
            times[name].append(time.thread_time() - start)
        assert positions[0].tolist() == [list(each) for each in positions[1]]
    assert len(positions[0]) == COUNT
    rows, views = (1000 * numpy.median(each[FRAMES // 2:]) for each in times.values())
    print(f"{COUNT} actors: rows {rows:.2f} ms, views {views:.2f} ms, {views / rows:.0f} times")


if __name__ == "__main__":
    main()
