"""Collections: any number of structs by an integer key, which the library stores."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any, TypeVar

from . import raw
from ._native import Error
from ._threads import all_exclusive, exclusive
from ._types import Struct, Type, encode
from .raw import FieldType, ResultCode

if TYPE_CHECKING:
    from ._actor import Actor
    from ._class import Slot
    from ._world import World

T = TypeVar("T")


class Elements(Type["Collection[T]"]):
    """A collection's type. A value's bytes are its elements, and lie outside the state struct."""

    def __init__(self, element: Type[T], key: str) -> None:
        if not isinstance(element, Struct):
            raise Error(ResultCode.ERROR_SCHEMA, "a collection's element is an onrep.struct")
        members = {kind._desc.get("name", name): (kind, at)
                   for name, kind, at in element._layout.slots}
        if key not in members:
            raise Error(ResultCode.ERROR_SCHEMA, f'a collection\'s key "{key}" names no member')
        self._element: Struct[T] = element
        self._key, self._key_offset = members[key]
        super().__init__(0, 1, type=FieldType.COLLECTION, members=element._layout.desc, key=key)

    def _describe(self, name: str, offset: int, **options: Any) -> raw.onrep_field_desc:
        return super()._describe(name, 0, **options)

    def _encode(self, value: Iterable[Any], world: World | None) -> bytes:
        elements = value.values() if isinstance(value, Mapping) else value
        return b"".join(encode(self._element, each, world, f"element {i}")
                        for i, each in enumerate(elements))

    def _decode(self, data: bytes, world: World) -> Collection[T]:
        raise Error(ResultCode.ERROR_STATE, "a collection is read through its actor")

    def _ctype(self) -> Any:
        return ctypes.c_uint8 * 0

    def _by_key(self, data: bytes, world: World) -> dict[int, bytes]:
        size, start = self._element._size, self._key_offset
        elements = (data[at:at + size] for at in range(0, len(data), size))
        return {self._key._decode(each[start:start + self._key._size], world): each
                for each in elements}


@all_exclusive
class Collection(MutableMapping[int, T]):
    """An actor's collection, as a dict from key to element in the order of the keys.

    Unlike other fields' values it is no copy: it follows the actor, and a change replicates. A
    client may change it only after the actor's `predict()`."""

    def __init__(self, actor: Actor, slot: Slot, kind: Elements[T]) -> None:
        self._actor, self._slot, self._kind = actor, slot, kind
        self._world_lock = actor._world_lock

    def __repr__(self) -> str:
        return repr(dict(self))

    @exclusive
    def __len__(self) -> int:
        return self._ask(raw.onrep_count_elements)

    @exclusive
    def __iter__(self) -> Iterator[int]:
        return iter(self._stored())

    @exclusive
    def __getitem__(self, key: int) -> T:
        world, element = self._actor.world, self._kind._element
        try:
            encode(self._kind._key, key, world, "key")
        except Error:
            raise KeyError(key) from None
        found = ctypes.create_string_buffer(element._size)
        if not self._ask(raw.onrep_get_element, key, found):
            raise KeyError(key)
        return element._decode(found.raw, world)

    @exclusive
    def __setitem__(self, key: int, element: T) -> None:
        [(own_key, data)] = self._encoded([element]).items()
        if own_key != key:
            raise Error(ResultCode.ERROR_VALUE,
                        f"{self._slot.place}: the element's key is {own_key}, not {key!r}")
        self._change({key: data}, ())

    @exclusive
    def __delitem__(self, key: int) -> None:
        if key not in self:
            raise KeyError(key)
        self._change({}, [key])

    def add(self, element: T) -> None:
        """Adds an element, or replaces the one with its key."""
        self._change(self._encoded([element]), ())

    def replace(self, elements: Iterable[T]) -> None:
        """Makes these the only elements, as assigning to the field does."""
        self._replace(self._encoded(elements))

    def clear(self) -> None:
        self._replace({})

    def _ask(self, function: Any, *arguments: object) -> int:
        # These functions answer a stale actor with zero.
        self._actor._need(raw.onrep_read)
        return self._actor._ask(function, self._slot.number, *arguments)

    def _encoded(self, elements: Iterable[T]) -> dict[int, bytes]:
        world, kind = self._actor.world, self._slot.kind
        return self._kind._by_key(encode(kind, elements, world, self._slot.place), world)

    def _stored(self) -> dict[int, bytes]:
        count = len(self)
        data = ctypes.create_string_buffer(count * self._kind._element._size)
        self._ask(raw.onrep_list_elements, None, data, count)
        return self._kind._by_key(data.raw, self._actor.world)

    def _change(self, added: dict[int, bytes], removed: Iterable[int]) -> None:
        actor, field = self._actor, self._slot.number
        if not actor._takes_write(self._slot):
            return
        for data in added.values():
            actor._do(raw.onrep_set_element, field, data)
        for key in removed:
            actor._do(raw.onrep_remove_element, field, key)

    def _change_to(self, wanted: dict[int, bytes]) -> None:
        stored = self._stored()
        self._change({key: data for key, data in wanted.items() if stored.get(key) != data},
                     stored.keys() - wanted.keys())

    def _replace(self, wanted: dict[int, bytes]) -> None:
        before = self._stored()
        try:
            self._change_to(wanted)
        except Error:
            # Only the library knows whether a member fits its declared range.
            self._change_to(before)
            raise


def collection(element: Type[T], *, key: str) -> Type[Collection[T]]:
    """Any number of a struct, told apart by its integer member `key`. It starts empty."""
    return Elements(element, key)
