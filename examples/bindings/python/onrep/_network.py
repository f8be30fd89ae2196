"""What carries worlds: a UDP socket, or the seeded simulator."""

import ctypes
from dataclasses import asdict, dataclass
from typing import Any

from . import raw
from ._native import Destroyable, Error, Resource, attempt, c_text, describe
from ._world import World
from .raw import ResultCode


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
        desc = describe(raw.onrep_udp_desc, address=None if address is None else c_text(address),
                        port=port, seed=seed, faults=_describe_faults(faults))
        super().__init__(Resource("socket", world._need(raw.onrep_udp_create, desc),
                                  raw.onrep_udp_destroy, world._resource))
        self.world = world

    @property
    def port(self) -> int:
        return raw.onrep_udp_port(self.pointer)

    def _check(self, result: int) -> None:
        if result:
            raise self.world._failure()

    def receive(self) -> None:
        self.world._refuse_reentry("receive")
        self._check(raw.onrep_udp_receive(self.pointer))

    def send(self) -> None:
        self.world._refuse_reentry("send")
        self._check(raw.onrep_udp_send(self.pointer))

    def wait(self, seconds: float) -> None:
        """Sleeps until a datagram arrives, a tick is due, or `seconds` have passed."""
        self._check(raw.onrep_udp_wait(self.pointer, seconds))


class Simulator(Destroyable):
    """A network in memory for one server and its clients. A destroyed world leaves it."""

    def __init__(self, *, faults: Faults | None = None, seed: int = 0) -> None:
        desc = describe(raw.onrep_simulator_desc, seed=seed, faults=_describe_faults(faults))
        super().__init__(Resource("simulator", attempt(raw.onrep_simulator_create, desc),
                                  raw.onrep_simulator_destroy))
        self._places: dict[World, Resource] = {}

    @property
    def time(self) -> float:
        return raw.onrep_simulator_time(self.pointer)

    def add(self, world: World) -> None:
        simulator = self.pointer
        attempt(raw.onrep_simulator_add, simulator, world.pointer)
        self._places[world] = Resource(
            "place", world.pointer, lambda it: raw.onrep_simulator_remove(simulator, it, None),
            self._resource, world._resource)
        # So that the collector takes neither while the other is in use.
        world._simulator = self

    def remove(self, world: World) -> None:
        """Takes a world off the network, as if its cable were pulled."""
        if world not in self._places:
            raise Error(ResultCode.ERROR_ARGUMENT, "the world is not on this simulator")
        self._places.pop(world).release()

    def set_faults(self, faults: Faults | None, client: World | None = None) -> None:
        """Sets the faults of one client, or of every present and future one."""
        desc = _describe_faults(faults)
        attempt(raw.onrep_simulator_set_faults, self.pointer, client and client.pointer, desc, desc)

    def advance(self, seconds: float) -> None:
        """Sends, moves the clock on, and delivers. Dispatch and tick the worlds between calls."""
        self._places = {world: place for world, place in self._places.items() if place.pointer}
        for world in self._places:
            world._refuse_reentry("advance")
        attempt(raw.onrep_simulator_advance, self.pointer, seconds)
