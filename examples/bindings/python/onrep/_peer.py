"""A player, remote or local."""

from __future__ import annotations

from dataclasses import dataclass, field
from threading import RLock
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from . import raw
from ._native import Error, c_text, copy_of, unsigned
from ._threads import all_exclusive
from .raw import ResultCode

if TYPE_CHECKING:
    from ._actor import Actor
    from ._world import World

A = TypeVar("A", bound="Actor")


class PeerSettings(NamedTuple):
    budget: int
    viewpoints: list[Actor | None]


@all_exclusive
@dataclass(frozen=True)
class Peer:
    """Two that name the same player of the same world are equal, so a peer can be a key."""

    world: World = field(repr=False)
    handle: int

    @property
    def _world_lock(self) -> RLock:
        return self.world._world_lock

    @staticmethod
    def _or_none(world: World, handle: int) -> Peer | None:
        return Peer(world, handle) if handle else None

    @staticmethod
    def _handle_in(peer: Peer | None, world: World | None) -> int:
        if peer is None:
            return 0
        if not isinstance(peer, Peer) or peer.world is not world:
            raise Error(ResultCode.ERROR_ARGUMENT, f"{peer!r} is no peer of this world")
        return peer.handle

    @property
    def player_id(self) -> int:
        return raw.onrep_player_id_of(self.world.pointer, self.handle)

    @property
    def is_ready(self) -> bool:
        return bool(raw.onrep_is_ready(self.world.pointer, self.handle))

    @property
    def round_trip(self) -> float:
        """In seconds, smoothed."""
        return self.stats().round_trip

    def actors(self) -> list[Actor]:
        """Returns the actors that it owns."""
        return self.world._found(self.world._list(raw.onrep_next_owned, self.handle))

    def find_owned(self, python_class: type[A]) -> A | None:
        """Returns an actor that it owns, of this class or a derived one, such as its character."""
        world = self.world
        for class_id in world.schema._ids_under(python_class):
            actor = world.find(raw.onrep_find_owned(world.pointer, self.handle, class_id))
            if isinstance(actor, python_class):
                return actor
        return None

    def admit(self, player_id: int = 0) -> None:
        self.world._do(raw.onrep_admit, self.handle, unsigned(player_id, "a player id"))

    def kick(self, text: str = "") -> None:
        self.world._do(raw.onrep_kick, self.handle, c_text(text))

    def join_group(self, group: int) -> None:
        self.world._do(raw.onrep_join_group, self.handle, unsigned(group, "a group"))

    def leave_group(self, group: int) -> None:
        self.world._do(raw.onrep_leave_group, self.handle, unsigned(group, "a group"))

    def is_in_group(self, group: int) -> bool:
        return bool(raw.onrep_is_in_group(self.world.pointer, self.handle,
                                          unsigned(group, "a group")))

    def set_viewpoint(self, actor: Actor | None, index: int = 0) -> None:
        self.world._do(raw.onrep_set_viewpoint, self.handle, unsigned(index, "an index", 32),
                       self.world._handle_of(actor))

    def set_budget(self, bytes_per_second: int) -> None:
        """Sets the most that it is sent. Zero leaves that to congestion control."""
        self.world._do(raw.onrep_set_budget, self.handle,
                       unsigned(bytes_per_second, "a budget", 32))

    def settings(self) -> PeerSettings:
        found = self.world._need(raw.onrep_get_peer_settings, self.handle).contents
        return PeerSettings(found.budget,
                            list(map(self.world.find, found.viewpoints[:raw.MAX_VIEWPOINTS])))

    def stats(self) -> raw.onrep_peer_stats:
        return copy_of(raw.onrep_peer_stats,
                       self.world._need(raw.onrep_get_peer_stats, self.handle))
