"""Turns a game's class into a descriptor."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any, NamedTuple

from . import raw
from ._actor import RESERVED, Actor
from ._collection import Elements
from ._members import Field, Rpc
from ._mistakes import check_class
from ._native import Error, describe
from ._types import Layout, Struct, Type, encode
from .raw import ClassFlag, Condition, FieldFlag, ResultCode

if TYPE_CHECKING:
    from ._world import World

# So that a handle and a state struct, repeated, make the rows of World.rows.
STATE_ALIGNMENT = ctypes.sizeof(ctypes.c_uint64)


class Slot(NamedTuple):
    attribute: str
    number: int
    kind: Type[Any]
    offset: int
    place: str
    condition: Condition
    flags: FieldFlag


class Class:
    """What a class of the game declares, with what its bases do first."""

    def __init__(self, python_class: type[Actor]) -> None:
        if not (isinstance(python_class, type) and Actor in python_class.__mro__[1:]):
            raise Error(ResultCode.ERROR_SCHEMA, f"{python_class!r} does not derive from Actor")
        self.python_class = python_class
        self.name = python_class._name
        #: The class that the library knows as this one's base.
        self.base: Class | None = None
        # Actor's own are left out, so that a field with one of their names keeps its place.
        self.members = {name: value for base in reversed(python_class.__mro__) if base is not Actor
                        for name, value in vars(base).items()}
        fields = {name: each for name, each in self.members.items() if isinstance(each, Field)}
        rpcs: dict[str, Rpc] = {name: each._rpc for name, each in self.members.items()
                                if isinstance(getattr(each, "_rpc", None), Rpc)}
        for name, member in self.members.items():
            if isinstance(member, Type) and not name.isupper():
                raise self.refusal(f'"{name}" would never travel; put its type in a Field, or name '
                                   "a constant in capitals")
            if (name in fields or name in rpcs) and name in RESERVED:
                raise self.refusal(f'"{name}" hides a member of Actor; rename it, and pass name=')
            if name.startswith("on_rep_") and name.removeprefix("on_rep_") not in fields:
                raise self.refusal(f"{name} names no field")
        check_class(python_class, self.members, fields, rpcs)

        self.rpcs = list(rpcs.values())
        self.input: Struct[Any] | None = python_class._options.get("input")
        self.state = Layout([(field._name or name, field._kind, self._options_of(name, field))
                             for name, field in fields.items()], STATE_ALIGNMENT)
        self.slots = [
            Slot(name, i, kind, offset, f'class "{self.name}", field "{name}"', field._condition,
                 field._flags)
            for i, ((name, field), (_, kind, offset)) in enumerate(zip(fields.items(),
                                                                       self.state.slots))]
        self.slots_by_attribute = {slot.attribute: slot for slot in self.slots}
        self.defaults = {name: field._default for name, field in fields.items()
                         if field._default is not None}

    def _options_of(self, name: str, field: Field[Any]) -> dict[str, Any]:
        has_handler = f"on_rep_{name}" in self.members or (
            isinstance(field._kind, Elements) and "on_element" in self.members)
        options = {"condition": field._condition,
                   "flags": field._flags | (FieldFlag.NOTIFY if has_handler else 0)}
        return options | ({"former_names": field._former_names} if field._former_names else {})

    def refusal(self, why: str) -> Error:
        return Error(ResultCode.ERROR_SCHEMA, f'class "{self.name}": {why}')

    def field(self, attribute: str) -> Slot:
        if attribute not in self.slots_by_attribute:
            raise Error(ResultCode.ERROR_ARGUMENT,
                        f'class "{self.name}" has no field "{attribute}"')
        return self.slots_by_attribute[attribute]

    def rpc_index(self, rpc: Rpc) -> int:
        if rpc not in self.rpcs:
            raise self.refusal(f'RPC "{rpc.name}" is overridden; let it call a plain method, and '
                               "override that")
        return self.rpcs.index(rpc)

    def encode(self, values: dict[str, Any], world: World | None) -> list[tuple[Slot, bytes]]:
        slots = [self.field(attribute) for attribute in values]
        return [(slot, encode(slot.kind, value, world, slot.place))
                for slot, value in zip(slots, values.values())]

    def state_with(self, start: bytes, values: dict[str, Any]) -> ctypes.Array[ctypes.c_char]:
        """Returns a state struct, for a class's defaults or a placement."""
        state = ctypes.create_string_buffer(start, self.state.size)
        for slot, data in self.encode(values, None):
            if data and isinstance(slot.kind, Elements):
                raise Error(ResultCode.ERROR_VALUE, f"{slot.place}: a collection starts empty")
            ctypes.memmove(ctypes.addressof(state) + slot.offset, data, len(data))
        return state

    def derive_from(self, base: Class) -> None:
        """The library puts a base's fields and RPCs first, and the ids must agree with it."""
        def names(declared: Class) -> tuple[list[Any], list[Any]]:
            return ([name for name, _, _ in declared.state.slots],
                    [rpc.desc.name for rpc in declared.rpcs])

        if any(own[:len(first)] != first for own, first in zip(names(self), names(base))):
            raise self.refusal(f'the fields and RPCs of its base "{base.name}" must come first; '
                               "hide none of them, and name that class last among its bases")
        self.base = base

    def describe(self) -> raw.onrep_class_desc:
        options: dict[str, Any] = self.python_class._options | {
            "input": self.input._layout.desc if self.input else None}
        if self.base:
            options["base"] = self.base.name
            options["flags"] = options.get("flags", 0) | ClassFlag.OWN_SETTINGS
        is_predicted = any(slot.flags & FieldFlag.PREDICTED for slot in self.slots)
        if "on_step" in self.members and is_predicted and not self.input:
            options["flags"] = options.get("flags", 0) | ClassFlag.STEPPED
        # The library refuses a larger state, before memory is spent on it here.
        if self.defaults and self.state.size <= raw.MAX_STRUCT_BYTES:
            options["defaults"] = ctypes.cast(self.state_with(b"", self.defaults), ctypes.c_void_p)
        return describe(raw.onrep_class_desc, name=self.name, rpc_count=len(self.rpcs),
                        rpcs=(raw.onrep_rpc_desc * len(self.rpcs))(*(r.desc for r in self.rpcs)),
                        state=self.state.desc if self.slots else None,
                        former_names=self.python_class._former_names, **options)
