"""A player, remote or local."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import raw
from ._native import Error, c_text
from .raw import ResultCode

if TYPE_CHECKING:
    from ._actor import Actor
    from ._world import World


@dataclass(frozen=True)
class Peer:
    """Two that name the same player of the same world are equal, so a peer can be a key."""

    world: World = field(repr=False)
    handle: int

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
        return float(self.world._need(raw.onrep_get_peer_stats, self.handle).contents.round_trip)

    def actors(self) -> list[Actor]:
        """Returns the actors that it owns."""
        handles = self.world._list(raw.onrep_next_owned, self.handle)
        return [actor for actor in map(self.world.find, handles) if actor is not None]

    def admit(self, player_id: int = 0) -> None:
        self.world._do(raw.onrep_admit, self.handle, player_id)

    def kick(self, text: str = "") -> None:
        self.world._do(raw.onrep_kick, self.handle, c_text(text))

    def join_group(self, group: int) -> None:
        self.world._do(raw.onrep_join_group, self.handle, group)

    def leave_group(self, group: int) -> None:
        self.world._do(raw.onrep_leave_group, self.handle, group)

    def set_viewpoint(self, actor: Actor | None, index: int = 0) -> None:
        self.world._do(raw.onrep_set_viewpoint, self.handle, index, self.world._handle_of(actor))
