"""What carries worlds: a UDP socket, or the seeded simulator."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from threading import RLock
from typing import Any

from . import raw
from ._native import Destroyable, attempt, describe, need
from ._threads import all_exclusive, holding
from ._world import World
from .raw import UdpFlag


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


def _copy_faults(found: Any) -> Faults:
    return Faults(**{each.name: getattr(found.contents, each.name) for each in fields(Faults)})


@all_exclusive
class Udp(Destroyable):
    """A socket on which a server listens or a client connects. No address is loopback, and "*" is
    every interface. It is destroyed with its world.

    With `threads`, so many share a server's work for its clients. They run no Python."""

    def __init__(self, world: World, address: str | None = None, port: int = 0, *,
                 faults: Faults | None = None, seed: int = 0, threads: int = 0,
                 flags: UdpFlag = UdpFlag(0)) -> None:
        desc = describe(raw.onrep_udp_desc, address=address, port=port, seed=seed,
                        faults=_describe_faults(faults), threads=threads, flags=flags)
        self.world, self._world_lock = need(World, world), world._world_lock
        with holding(self._world_lock):
            super().__init__("socket", world._need(raw.onrep_udp_create, desc),
                             raw.onrep_udp_destroy)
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

    def set_faults(self, faults: Faults | None) -> None:
        self.world._check(raw.onrep_udp_set_faults(self.pointer, _describe_faults(faults)))

    def faults(self) -> Faults:
        return _copy_faults(raw.onrep_udp_faults(self.pointer))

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
        self._own_lock = RLock()

    @contextmanager
    def _holding(self, *others: World) -> Iterator[None]:
        """A call on a simulator may touch any of its worlds."""
        with holding(self._own_lock), holding(
                *(need(World, each)._world_lock for each in (*self._worlds, *others))):
            yield

    @property
    def time(self) -> float:
        with holding(self._own_lock):
            return raw.onrep_simulator_time(self.pointer)

    def add(self, world: World) -> None:
        with self._holding(world):
            attempt(raw.onrep_simulator_add, self.pointer, world.pointer)
            self._worlds.add(world)
            world._simulators.add(self)

    def remove(self, world: World) -> None:
        """Takes a world off the network, as if its cable were pulled."""
        with self._holding(world):
            attempt(raw.onrep_simulator_remove, self.pointer, world.pointer)
            self._worlds.discard(world)
            world._simulators.discard(self)

    def set_faults(self, faults: Faults | None, client: World | None = None, *,
                   to_server: Faults | None = None) -> None:
        """Sets the faults of one client, or of every present and future one. They hold in both
        directions, unless `to_server` gives others."""
        with self._holding():
            target = None if client is None else need(World, client).pointer
            attempt(raw.onrep_simulator_set_faults, self.pointer, target, _describe_faults(faults),
                    _describe_faults(to_server or faults))

    def faults(self, client: World | None = None, *, is_to_server: bool = False) -> Faults:
        """Returns the faults on the way to a client or from it, or those of future clients."""
        with self._holding():
            target = None if client is None else need(World, client).pointer
            return _copy_faults(attempt(raw.onrep_simulator_faults, self.pointer, target,
                                        bool(is_to_server)))

    def advance(self, seconds: float) -> None:
        """Sends, moves the clock on, and delivers. Dispatch and tick the worlds between calls."""
        with self._holding():
            self._worlds = {world for world in self._worlds if world._is_alive}
            for world in self._worlds:
                world._refuse_reentry("advance")
            attempt(raw.onrep_simulator_advance, self.pointer, seconds)

    def destroy(self) -> None:
        """Frees it now, and leaves its worlds as they are."""
        with self._holding():
            super().destroy()
