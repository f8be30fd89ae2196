"""The fields and RPCs that a class declares."""

from __future__ import annotations

import copy
import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast, overload

from . import raw
from ._native import Error, Names, describe, joined
from ._types import Layout, Type
from .raw import Condition, FieldFlag, ResultCode, RpcFlag, RpcKind

if TYPE_CHECKING:
    from ._actor import Actor

T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., None])


class Field(Generic[T]):
    """A replicated attribute. A read gives a copy that cannot change, so assign whole values.

    It travels under its attribute's name, or else `name`. With `former_names`, the field of an
    older client, save or recording is taken for it."""

    def __init__(self, kind: Type[T], *, default: T | None = None,
                 condition: Condition = Condition.NONE, flags: FieldFlag = FieldFlag(0),
                 name: str | None = None, former_names: Names = ()) -> None:
        self._kind, self._default, self._name = kind, default, name
        self._condition, self._flags = condition, flags
        self._former_names = joined(former_names)
        self._attribute = ""

    def __set_name__(self, owner: type, attribute: str) -> None:
        # In `x = y = Field(...)`, each name is a field of its own.
        field = copy.copy(self) if self._attribute else self
        field._attribute = attribute
        setattr(owner, attribute, field)

    @overload
    def __get__(self, actor: None, owner: type) -> Field[T]: ...

    @overload
    def __get__(self, actor: Actor, owner: type) -> T: ...

    def __get__(self, actor: Actor | None, owner: type) -> Any:
        return self if actor is None else actor._read_field(self._attribute)

    def __set__(self, actor: Actor, value: T) -> None:
        actor._write(raw.onrep_write, {self._attribute: value})


class Rpc:
    def __init__(self, handler: Callable[..., None], kinds: tuple[Type[Any], ...],
                 **options: Any) -> None:
        self.handler = handler
        self.name = handler.__name__
        self.signature = inspect.signature(handler)
        names = list(self.signature.parameters)[1:]
        if len(names) != len(kinds):
            raise Error(ResultCode.ERROR_SCHEMA, f'RPC "{self.name}" has {len(names)} parameters, '
                        f"but {len(kinds)} types")
        self.layout = Layout([(name, kind, {}) for name, kind in zip(names, kinds)])
        self.desc = describe(raw.onrep_rpc_desc, args=self.layout.desc if names else None,
                             **options)

    def encode(self, actor: Actor, /, *args: object, **keywords: object) -> bytes:
        bound = self.signature.bind(actor, *args, **keywords)
        bound.apply_defaults()
        return self.layout.encode(list(bound.arguments.values())[1:], actor.world,
                                  f'class "{actor._class.name}", RPC "{self.name}", argument')


def rpc(kind: RpcKind, *types: Type[Any], flags: RpcFlag = RpcFlag(0), max_per_second: float = 0,
        name: str | None = None, former_names: Names = ()) -> Callable[[Method], Method]:
    """Makes a method an RPC, with one type for each parameter. A call sends it, and the body runs
    in World.dispatch on the machines that its kind names."""
    if callable(kind):
        raise Error(ResultCode.ERROR_SCHEMA, "an RPC needs a kind, as in @rpc(RpcKind.SERVER)")

    def declare(handler: Method) -> Method:
        declared = Rpc(handler, types, kind=kind, flags=flags, max_per_second=max_per_second,
                       name=name or handler.__name__, former_names=joined(former_names))

        @functools.wraps(handler)
        def call(actor: Actor, /, *args: object, **keywords: object) -> None:
            actor._call_rpc(declared, *args, **keywords)

        setattr(call, "_rpc", declared)
        return cast(Method, call)
    return declare
