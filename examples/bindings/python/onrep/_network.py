"""What carries worlds: a UDP socket, or the seeded simulator."""

import ctypes
from dataclasses import asdict, dataclass
from typing import Any

from . import raw
from ._native import Destroyable, attempt, describe, need
from ._world import World


@dataclass(frozen=True, kw_only=True)
class Faults:
    """What happens to the datagrams in each direction: see onrep_faults."""

    delay: float = 0
    jitter: float = 0
    loss: float = 0
    burst: float = 0
    duplicates: float = 0
    reordering: float = 0
    bytes_per_second: float = 0
    queue_bytes: int = 0


def _describe_faults(faults: Faults | None) -> Any:
    return ctypes.pointer(describe(raw.onrep_faults, **asdict(faults))) if faults else None


class Udp(Destroyable):
    """A socket on which a server listens or a client connects. No address is loopback, and "*" is
    every interface. It is destroyed with its world."""

    def __init__(self, world: World, address: str | None = None, port: int = 0, *,
                 faults: Faults | None = None, seed: int = 0) -> None:
        desc = describe(raw.onrep_udp_desc, address=address, port=port, seed=seed,
                        faults=_describe_faults(faults))
        self.world = need(World, world)
        super().__init__("socket", world._need(raw.onrep_udp_create, desc), raw.onrep_udp_destroy)
        world._sockets.add(self)

    @property
    def port(self) -> int:
        return raw.onrep_udp_port(self.pointer)

    def receive(self) -> None:
        self.world._refuse_reentry("receive")
        self.world._check(raw.onrep_udp_receive(self.pointer))

    def send(self) -> None:
        self.world._refuse_reentry("send")
        self.world._check(raw.onrep_udp_send(self.pointer))

    def wait(self, seconds: float) -> None:
        """Sleeps until a datagram arrives, a tick is due, or `seconds` have passed."""
        self.world._check(raw.onrep_udp_wait(self.pointer, seconds))

    def destroy(self) -> None:
        self.world._sockets.discard(self)
        super().destroy()


class Simulator(Destroyable):
    """A network in memory for one server and its clients. A destroyed world leaves it."""

    def __init__(self, *, faults: Faults | None = None, seed: int = 0) -> None:
        desc = describe(raw.onrep_simulator_desc, seed=seed, faults=_describe_faults(faults))
        super().__init__("simulator", attempt(raw.onrep_simulator_create, desc),
                         raw.onrep_simulator_destroy)
        self._worlds: set[World] = set()

    @property
    def time(self) -> float:
        return raw.onrep_simulator_time(self.pointer)

    def add(self, world: World) -> None:
        attempt(raw.onrep_simulator_add, self.pointer, need(World, world).pointer)
        self._worlds.add(world)
        world._simulators.add(self)

    def remove(self, world: World) -> None:
        """Takes a world off the network, as if its cable were pulled."""
        attempt(raw.onrep_simulator_remove, self.pointer, need(World, world).pointer)
        self._worlds.discard(world)
        world._simulators.discard(self)

    def set_faults(self, faults: Faults | None, client: World | None = None) -> None:
        """Sets the faults of one client, or of every present and future one."""
        desc = _describe_faults(faults)
        target = None if client is None else need(World, client).pointer
        attempt(raw.onrep_simulator_set_faults, self.pointer, target, desc, desc)

    def advance(self, seconds: float) -> None:
        """Sends, moves the clock on, and delivers. Dispatch and tick the worlds between calls."""
        self._worlds = {world for world in self._worlds if world._is_alive}
        for world in self._worlds:
            world._refuse_reentry("advance")
        attempt(raw.onrep_simulator_advance, self.pointer, seconds)
