"""Copies all the actors of a class into one buffer, without touching their Python objects.

A call through ctypes costs more than the library's work in it, so this makes one for each actor.
"""

from __future__ import annotations

import ctypes
from itertools import repeat
from typing import Any

from . import raw
from ._class import Class
from ._native import Error
from ._types import structure
from .raw import ResultCode
from .raw.library import library


class Handle(ctypes.c_uint64):
    """ctypes returns a derived type as it is, ready to be the next call's argument."""


def _unchecked(name: str, result: type) -> Any:
    """Converting the arguments, and letting other threads run, would cost more than the call."""
    function = ctypes.PyDLL(library._name)[name]
    function.restype = result
    return function


NEXT_ACTOR = _unchecked("onrep_next_actor", Handle)
READ, VIEW = (_unchecked(name, ctypes.c_void_p) for name in ("onrep_read", "onrep_view"))


class Roster:
    """One world's actors of exactly one class, kept from one read to the next.

    The library lists them oldest first, so a read need only ask what follows the last one."""

    def __init__(self, class_id: int) -> None:
        self.class_id = class_id
        #: The world removes one at its despawn event, since it may return at another place.
        self.handles: dict[int, Handle] = {}
        self._states: tuple[int, list[int]] = (0, [])
        self._buffers: list[Any] = []

    def _catch_up(self, world: ctypes.c_void_p, has_derived: bool) -> None:
        handle = next(reversed(self.handles.values()), Handle())
        while handle := NEXT_ACTOR(world, self.class_id, handle):
            if has_derived and raw.onrep_class_of(world, handle) != self.class_id:
                break
            self.handles[handle.value] = handle

    def states(self, world: ctypes.c_void_p, get_state: Any, has_derived: bool) -> list[int] | None:
        """Returns the address of each one's state, or None if the library fails."""
        for _ in ("as kept", "afresh, since one was destroyed and its event is yet to come"):
            self._catch_up(world, has_derived)
            states = list(map(get_state, repeat(world), self.handles.values()))
            if all(states):
                return states
            self.handles.clear()
        return None

    def buffers(self, size: int, states: list[int]) -> list[Any]:
        if self._states != (size, states):
            self._states = (size, states)
            self._buffers = list(map((ctypes.c_char * size).from_address, states))
        return self._buffers


class Table:
    """The rows of one class, and where each class that is derived from it keeps their fields."""

    def __init__(self, declared: Class, members: dict[int, Class]) -> None:
        self.slots = [slot for slot in declared.slots if slot.kind._size]
        self.size = declared.state.size
        start = ctypes.sizeof(Handle)
        columns = [(slot.attribute, slot.kind._ctype(), start + slot.offset) for slot in self.slots]
        self.row = structure([("handle", ctypes.c_uint64, 0), *columns], start + self.size)
        self.offsets = {index: self._offsets_in(each) for index, each in members.items()}
        bases = {each.base for each in members.values()}
        self.base_ids = {index for index, each in members.items() if each in bases}

    def _offsets_in(self, derived: Class) -> list[int]:
        offsets = []
        for slot in self.slots:
            own = derived.slots_by_attribute.get(slot.attribute)
            if not own or own.kind._storage() != slot.kind._storage():
                raise Error(ResultCode.ERROR_SCHEMA,
                            f'{slot.place} has another type in "{derived.name}"')
            offsets.append(own.offset)
        return offsets

    def _rearranged(self, state: int, offsets: list[int]) -> bytearray:
        row = bytearray(self.size)
        for slot, offset in zip(self.slots, offsets):
            size = slot.kind._size
            row[slot.offset:slot.offset + size] = ctypes.string_at(state + offset, size)
        return row

    def read(self, pointer: int, rosters: dict[int, Roster],
             is_view: bool) -> ctypes.Array[Any] | None:
        """Returns None if the library fails, which leaves the cause in the world."""
        world, parts = ctypes.c_void_p(pointer), []
        for class_id, offsets in self.offsets.items():
            roster = rosters.setdefault(class_id, Roster(class_id))
            states = roster.states(world, VIEW if is_view else READ, class_id in self.base_ids)
            if states is None:
                return None
            rows: list[Any] = [None] * (2 * len(states))
            rows[::2] = roster.handles.values()
            if offsets == [slot.offset for slot in self.slots]:
                rows[1::2] = roster.buffers(self.size, states)
            else:
                rows[1::2] = map(self._rearranged, states, repeat(offsets))
            parts += rows
        table: ctypes.Array[Any] = (self.row * (len(parts) // 2)).from_buffer(
            bytearray().join(parts))
        return table
