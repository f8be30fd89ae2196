"""Turns a game's classes into descriptors, and those into a schema."""

import ctypes
from typing import Any, NamedTuple

from . import raw
from ._actor import Actor, Field, Rpc
from ._native import Error, Wrapper, attempt, describe
from ._types import Layout, Struct, Type, encode
from .raw import FieldFlag, ResultCode


class Slot(NamedTuple):
    attribute: str
    number: int
    kind: Type[Any]
    offset: int
    place: str


class Class:
    """What a class of the game declares, with what its bases do first."""

    def __init__(self, python_class: type[Actor]) -> None:
        if not (isinstance(python_class, type) and Actor in python_class.__mro__[1:]):
            raise Error(ResultCode.ERROR_SCHEMA, f"{python_class!r} does not derive from Actor")
        self.python_class = python_class
        self.name = python_class._name
        members = {name: value for base in reversed(python_class.__mro__)
                   for name, value in vars(base).items()}
        fields = {name: each for name, each in members.items() if isinstance(each, Field)}
        rpcs: dict[str, Rpc] = {name: each._rpc for name, each in members.items()
                                if isinstance(getattr(each, "_rpc", None), Rpc)}
        for name, member in members.items():
            if isinstance(member, Type) and not name.isupper():
                raise self.refusal(f'"{name}" would never travel; put its type in a Field, or name '
                                   "a constant in capitals")
            if (name in fields or name in rpcs) and name in vars(Actor):
                raise self.refusal(f'"{name}" hides a member of Actor; rename it, and pass name=')
            if name.startswith("on_rep_") and name.removeprefix("on_rep_") not in fields:
                raise self.refusal(f"{name} names no field")

        self.rpcs = list(rpcs.values())
        self.input: Struct[Any] | None = python_class._options.get("input")
        self.state = Layout([
            (field._name or name, field._kind,
             {"condition": field._condition,
              "flags": field._flags | (FieldFlag.NOTIFY if f"on_rep_{name}" in members else 0)})
            for name, field in fields.items()])
        self.slots = [Slot(name, i, kind, offset, f'class "{self.name}", field "{name}"')
                      for i, (name, (_, kind, offset)) in enumerate(zip(fields, self.state.slots))]
        self.slots_by_attribute = {slot.attribute: slot for slot in self.slots}
        self.defaults = ctypes.create_string_buffer(self.state.size)
        for slot, field in zip(self.slots, fields.values()):
            if field._default is not None:
                value = encode(slot.kind, field._default, None, slot.place)
                ctypes.memmove(ctypes.addressof(self.defaults) + slot.offset, value, len(value))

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

    def describe(self) -> raw.onrep_class_desc:
        options = self.python_class._options | {
            "input": self.input._layout.desc if self.input else None}
        return describe(raw.onrep_class_desc, name=self.name, rpc_count=len(self.rpcs),
                        rpcs=(raw.onrep_rpc_desc * len(self.rpcs))(*(r.desc for r in self.rpcs)),
                        state=self.state.desc if self.slots else None,
                        defaults=ctypes.addressof(self.defaults) if self.slots else None,
                        **options)


class Schema(Wrapper):
    """A game's classes, in the same order on every machine. Any number of worlds can share it."""

    def __init__(self, *classes: type[Actor]) -> None:
        self._classes = [Class(each) for each in classes]
        descs = (raw.onrep_class_desc * len(classes))(*(each.describe() for each in self._classes))
        desc = describe(raw.onrep_schema_desc, class_count=len(classes), classes=descs)
        super().__init__("schema", attempt(raw.onrep_schema_create, desc), raw.onrep_schema_destroy)

    @property
    def hash(self) -> int:
        """A client joins only a server with the same."""
        return raw.onrep_schema_hash(self.pointer)

    def _ids_under(self, python_class: type[Actor]) -> list[int]:
        """Returns the ids of a class and of those derived from it."""
        return [index for index, each in enumerate(self._classes)
                if issubclass(each.python_class, python_class)]

    def _class_id(self, python_class: type[Actor]) -> int:
        for index, each in enumerate(self._classes):
            if each.python_class is python_class:
                return index
        raise Error(ResultCode.ERROR_ARGUMENT, f"{python_class!r} is not in the world's schema")
