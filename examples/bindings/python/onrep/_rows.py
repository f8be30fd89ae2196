"""Copies all the actors of a class into one buffer, without touching their Python objects."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any

from . import raw
from ._class import Class, Slot
from ._native import Error
from ._types import structure
from .raw import ResultCode

if TYPE_CHECKING:
    from ._world import World

HANDLE_BYTES = ctypes.sizeof(ctypes.c_uint64)


def _copy(world: World, class_id: int, is_view: bool, row_size: int) -> bytes:
    count = ctypes.c_uint32()
    world._do(raw.onrep_copy_actors, class_id, is_view, row_size, None, 0, count)
    rows = ctypes.create_string_buffer(count.value * row_size)
    world._do(raw.onrep_copy_actors, class_id, is_view, row_size, rows, len(rows), count)
    return rows.raw


def _offset_in(derived: Class, slot: Slot) -> int:
    own = derived.slots_by_attribute.get(slot.attribute)
    if not own or own.kind._storage() != slot.kind._storage():
        raise Error(ResultCode.ERROR_SCHEMA, f'{slot.place} has another type in "{derived.name}"')
    return own.offset


class Table:
    """The rows of one class, and where each class that is derived from it keeps their fields."""

    def __init__(self, declared: Class, members: dict[int, Class]) -> None:
        """`members` are the classes under which the library lists those actors, by their ids."""
        self.slots = [slot for slot in declared.slots if slot.kind._size]
        self.row_size = HANDLE_BYTES + declared.state.size
        columns = [(slot.attribute, slot.kind._ctype(), HANDLE_BYTES + slot.offset)
                   for slot in self.slots]
        self.row = structure([("handle", ctypes.c_uint64, 0), *columns], self.row_size)
        self.members = [(index, HANDLE_BYTES + each.state.size,
                         [_offset_in(each, slot) for slot in self.slots])
                        for index, each in members.items()]

    def _rearranged(self, source: bytes, offsets: list[int]) -> bytearray:
        state = bytearray(self.row_size - HANDLE_BYTES)
        for slot, offset in zip(self.slots, offsets):
            start, size = HANDLE_BYTES + offset, slot.kind._size
            state[slot.offset:slot.offset + size] = source[start:start + size]
        state[:0] = source[:HANDLE_BYTES]
        return state

    def read(self, world: World, is_view: bool) -> ctypes.Array[Any]:
        data = bytearray()
        for class_id, own_size, offsets in self.members:
            if offsets == [slot.offset for slot in self.slots]:
                data += _copy(world, class_id, is_view, self.row_size)
                continue
            rows = _copy(world, class_id, is_view, own_size)
            for start in range(0, len(rows), own_size):
                data += self._rearranged(rows[start:start + own_size], offsets)
        table: ctypes.Array[Any] = (self.row * (len(data) // self.row_size)).from_buffer(data)
        return table
