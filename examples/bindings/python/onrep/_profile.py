"""Where the bytes that a world sends go."""

from typing import NamedTuple

from . import raw
from ._actor import Actor
from ._native import copy_of, need
from ._peer import Peer
from ._threads import all_exclusive, holding
from ._world import World
from .raw import ProfileKind


class ProfileRow(NamedTuple):
    kind: ProfileKind
    python_class: type[Actor] | None
    #: The attribute of a field, or the method of an RPC.
    name: str | None
    bits: int
    times_sent: int


@all_exclusive
class Profile:
    """Counts what a world sends, from now on. A world has one, so a second starts it afresh.

    Each figure is for one peer's connection, or else for all."""

    def __init__(self, world: World) -> None:
        self.world, self._world_lock = need(World, world), world._world_lock
        with holding(self._world_lock):
            world._do(raw.onrep_start_profile)

    def stop(self) -> None:
        """The figures can still be read."""
        self.world._do(raw.onrep_stop_profile)

    def totals(self, peer: Peer | None = None) -> raw.onrep_profile:
        found = self.world._need(raw.onrep_get_profile, Peer._handle_in(peer, self.world))
        return copy_of(raw.onrep_profile, found)

    def rows(self, peer: Peer | None = None) -> list[ProfileRow]:
        """The largest is first."""
        return [self._row(self.world._need(raw.onrep_get_profile_row, index).contents)
                for index in range(self.totals(peer).row_count)]

    def text(self, peer: Peer | None = None) -> str:
        """Returns the rows as a table to print."""
        text = self.world._need(raw.onrep_format_profile, Peer._handle_in(peer, self.world))
        return str(text, "utf-8", "replace")

    def _row(self, row: raw.onrep_profile_row) -> ProfileRow:
        python_class = name = None
        if row.class_id != raw.NO_INDEX:
            declared = self.world.schema._classes[row.class_id]
            python_class = declared.python_class
            if row.kind == ProfileKind.FIELD:
                name = declared.slots[row.index].attribute
            elif row.kind == ProfileKind.RPC:
                name = declared.rpcs[row.index].name
        return ProfileRow(ProfileKind(row.kind), python_class, name, row.bits, row.count)
