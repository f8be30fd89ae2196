"""The types that refer to an actor or a peer."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Optional, TypeVar

from ._actor import Actor
from ._peer import Peer
from ._types import Type
from .raw import FieldType

if TYPE_CHECKING:
    from ._world import World

T = TypeVar("T")
HANDLE = struct.Struct("=Q")


class Reference(Type[Optional[T]]):
    def __init__(self, code: FieldType, to_handle: Callable[[T | None, World | None], int],
                 from_handle: Callable[[World, int], T | None]) -> None:
        super().__init__(HANDLE.size, HANDLE.size, type=code)
        self._to_handle, self._from_handle = to_handle, from_handle

    def _ctype(self) -> Any:
        return ctypes.c_uint64

    def _encode(self, value: T | None, world: World | None) -> bytes:
        return HANDLE.pack(self._to_handle(value, world))

    def _decode(self, data: bytes, world: World) -> T | None:
        return self._from_handle(world, HANDLE.unpack(data)[0])


def actor_ref() -> Type[Actor | None]:
    """An actor of any class, or None wherever it is absent."""
    return Reference(FieldType.ACTOR, Actor._handle_in, lambda world, handle: world.find(handle))


def peer_ref() -> Type[Peer | None]:
    return Reference(FieldType.PEER, Peer._handle_in, Peer._or_none)
