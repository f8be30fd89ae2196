"""The base of a game's classes, and the fields and RPCs that they declare."""

from __future__ import annotations

import copy
import ctypes
import functools
import inspect
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast, overload

from . import raw
from ._native import Error, describe, unsigned
from ._peer import Peer
from ._types import Layout, Struct, Type, encode
from .raw import (ClassFlag, Condition, FieldFlag, Override, Relevancy, ResultCode, Role, RpcFlag,
                  RpcKind)

if TYPE_CHECKING:
    from ._schema import Class
    from ._world import World

T = TypeVar("T")
A = TypeVar("A", bound="Actor")
Method = TypeVar("Method", bound=Callable[..., None])


class Field(Generic[T]):
    """A replicated attribute. A read gives a copy that cannot change, so assign whole values."""

    def __init__(self, kind: Type[T], *, default: T | None = None,
                 condition: Condition = Condition.NONE, flags: FieldFlag = FieldFlag(0),
                 name: str | None = None) -> None:
        self._kind, self._default, self._name = kind, default, name
        self._condition, self._flags = condition, flags

    def __set_name__(self, owner: type, attribute: str) -> None:
        self._attribute = attribute

    @overload
    def __get__(self, actor: None, owner: type) -> Field[T]: ...

    @overload
    def __get__(self, actor: Actor, owner: type) -> T: ...

    def __get__(self, actor: Actor | None, owner: type) -> Field[T] | T:
        if actor is None:
            return self
        offset, size = actor._class.field(self._attribute).offset, self._kind._size
        if actor._snapshot is None:
            data = ctypes.string_at(actor._need(raw.onrep_read) + offset, size)
        else:
            data = actor._snapshot[offset:offset + size]
        return self._kind._decode(data, actor.world)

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

    def encode(self, actor: Actor, *args: object, **keywords: object) -> bytes:
        bound = self.signature.bind(actor, *args, **keywords)
        bound.apply_defaults()
        return self.layout.encode(list(bound.arguments.values())[1:], actor.world,
                                  f'class "{actor._class.name}", RPC "{self.name}", argument')


def rpc(kind: RpcKind, *types: Type[Any], flags: RpcFlag = RpcFlag(0), max_per_second: float = 0,
        name: str | None = None) -> Callable[[Method], Method]:
    """Makes a method an RPC, with one type for each parameter. A call sends it, and the body runs
    in World.dispatch on the machines that its kind names."""
    def declare(handler: Method) -> Method:
        declared = Rpc(handler, types, kind=kind, flags=flags, max_per_second=max_per_second,
                       name=name or handler.__name__)

        @functools.wraps(handler)
        def call(actor: Actor, /, *args: object, **keywords: object) -> None:
            index = actor._class.rpc_index(declared)
            actor._do(raw.onrep_call, index, declared.encode(actor, *args, **keywords))

        setattr(call, "_rpc", declared)
        return cast(Method, call)
    return declare


class Unattached:
    """Stands in for what only a world can give an actor."""

    def __get__(self, actor: object, owner: type) -> Any:
        if actor is None:
            return self
        raise Error(ResultCode.ERROR_STALE, f"this {owner.__name__} is in no world; make it with "
                    "World.spawn")


class Actor:
    """Derive a class from this for each kind of actor. A world makes the objects, and calls their
    __init__ with no arguments. Attributes that are no Field stay on each machine.

    A method `on_rep_life(self, old)` runs when the field `life` has changed."""

    world: World = cast("World", Unattached())
    handle: int = 0
    _class: Class = cast("Class", Unattached())
    _options: ClassVar[dict[str, Any]] = {}
    _name: ClassVar[str]
    # Zero after the despawn: an actor that comes back into sight has its handle, but a new object.
    _live_handle = 0
    _snapshot: bytes | None = None

    def __init_subclass__(cls, *, name: str | None = None, flags: ClassFlag | None = None,
                          relevancy: Relevancy | None = None, radius: float | None = None,
                          priority: float | None = None, update_rate: float | None = None,
                          input: Type[Any] | None = None) -> None:
        super().__init_subclass__()
        if input is not None and not isinstance(input, Struct):
            raise Error(ResultCode.ERROR_SCHEMA, f"{cls.__name__}: an input is an onrep.struct")
        given = {"flags": flags, "relevancy": relevancy, "radius": radius, "priority": priority,
                 "update_rate": update_rate, "input": input}
        cls._options = cls._options | {key: each for key, each in given.items() if each is not None}
        cls._name = name or re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.handle}>"

    def on_spawn(self) -> None:
        """Runs when the actor has come, with its role, owner and fields."""

    def on_despawn(self) -> None:
        """Runs as the actor goes. Its fields can still be read."""

    def on_role(self) -> None:
        """Runs when this machine's role has changed, or the actor was torn off."""

    def on_relevancy(self) -> None:
        """Runs when an actor that is kept when irrelevant goes out of sight or comes back."""

    def on_call_refused(self, rpc: str, text: str) -> None:
        """Runs when the server has turned down this machine's call of the method named `rpc`."""

    def on_step(self, input: Any) -> None:
        """Moves the actor by one tick, if its class has an input."""

    @staticmethod
    def _handle_in(actor: Actor | None, world: World | None) -> int:
        if actor is None:
            return 0
        if not isinstance(actor, Actor) or actor.world is not world:
            raise Error(ResultCode.ERROR_ARGUMENT, f"{actor!r} is no actor of this world")
        # Null would mean "none" to the library, so a stale actor keeps its stale handle.
        return actor.handle

    def _ask(self, function: Callable[..., int], *arguments: object) -> int:
        return function(self.world.pointer, self._live_handle, *arguments)

    def _own_handle(self) -> int:
        if not self._live_handle:
            raise Error(ResultCode.ERROR_STALE, f'this "{self._class.name}" has despawned')
        return self._live_handle

    def _do(self, function: Callable[..., int], *arguments: object) -> None:
        self.world._do(function, self._own_handle(), *arguments)

    def _need(self, function: Callable[..., int | None], *arguments: object) -> int:
        return int(self.world._need(function, self._own_handle(), *arguments))

    def _write(self, get_state: Callable[..., int | None], values: dict[str, Any]) -> None:
        if self._snapshot is not None:
            raise Error(ResultCode.ERROR_STATE, "a view cannot be written; write its actor")
        slots = [self._class.field(attribute) for attribute in values]
        parts = [encode(slot.kind, value, self.world, slot.place)
                 for slot, value in zip(slots, values.values())]
        state = self._need(get_state)
        for slot, data in zip(slots, parts):
            ctypes.memmove(state + slot.offset, data, len(data))

    def _frozen(self: A, state: int) -> A:
        snapshot = ctypes.string_at(state, self._class.state.size)
        frozen = copy.copy(self)
        frozen._snapshot = snapshot
        return frozen

    @property
    def exists(self) -> bool:
        """Never raises: it is False in a world that has been destroyed."""
        return bool(self._live_handle and self.world._is_alive and self._ask(raw.onrep_exists))

    @property
    def role(self) -> Role:
        return Role(self._ask(raw.onrep_role_of))

    @property
    def is_mine(self) -> bool:
        return bool(self._ask(raw.onrep_is_mine))

    @property
    def owner(self) -> Peer | None:
        return Peer._or_none(self.world, self._ask(raw.onrep_owner_of))

    @owner.setter
    def owner(self, peer: Peer | None) -> None:
        self._do(raw.onrep_set_owner, Peer._handle_in(peer, self.world))

    @property
    def parent(self) -> Actor | None:
        return self.world.find(self._ask(raw.onrep_parent_of))

    @parent.setter
    def parent(self, actor: Actor | None) -> None:
        self._do(raw.onrep_set_parent, self.world._handle_of(actor))

    @property
    def group(self) -> int:
        """Server only. Zero is none."""
        group = raw.onrep_group_of(self.world.pointer, self._own_handle())
        if not (self.world.is_server and self.exists):
            raise self.world._failure()
        return group

    @group.setter
    def group(self, group: int) -> None:
        self._do(raw.onrep_set_group, unsigned(group, "a group"))

    def destroy(self) -> None:
        self._do(raw.onrep_destroy)

    def tear_off(self) -> None:
        self._do(raw.onrep_tear_off)

    def teleport(self) -> None:
        self._do(raw.onrep_teleport)

    def move_owner(self) -> None:
        self._do(raw.onrep_move_owner)

    def call_peer(self, peer: Peer, rpc: str, *args: object) -> None:
        """Calls the Multicast method with this name for one peer alone."""
        declared = getattr(getattr(self, rpc, None), "_rpc", None)
        if declared is None:
            raise Error(ResultCode.ERROR_ARGUMENT, f'class "{self._class.name}" has no RPC "{rpc}"')
        self._do(raw.onrep_call_peer, self._class.rpc_index(declared), declared.encode(self, *args),
                 Peer._handle_in(peer, self.world))

    def predict(self, /, **values: object) -> bool:
        """Shows these fields' values until the server has answered the RPC that was just called.
        On the Authority it writes nothing, and returns False."""
        if self.role == Role.AUTHORITY:
            return False
        self._write(raw.onrep_predict, values)
        return True

    def give_input(self, input: object) -> None:
        name, kind = self._class.name, self._class.input
        if kind is None:
            raise Error(ResultCode.ERROR_ARGUMENT, f'class "{name}" declares no input')
        self._do(raw.onrep_give_input, encode(kind, input, self.world, f'class "{name}", input'))

    def view(self: A) -> A:
        """Returns a copy to draw in this frame, in which the interpolated fields glide."""
        return self._frozen(self._need(raw.onrep_view))

    def rewind(self: A, peer: Peer) -> A:
        """Returns a copy with the interpolated fields where `peer` saw them when it acted."""
        return self._frozen(self._need(raw.onrep_rewind, Peer._handle_in(peer, self.world)))

    def set_field_active(self, field: str, is_active: bool) -> None:
        self._do(raw.onrep_set_field_active, self._class.field(field).number, bool(is_active))

    def set_override(self, peer: Peer, mode: Override) -> None:
        self._do(raw.onrep_set_override, Peer._handle_in(peer, self.world),
                 unsigned(mode, "an override", 32))

    def set_radius(self, radius: float) -> None:
        self._do(raw.onrep_set_radius, radius)

    def set_priority(self, priority: float) -> None:
        self._do(raw.onrep_set_priority, priority)

    def is_relevant(self, peer: Peer) -> bool:
        return bool(self._ask(raw.onrep_is_relevant, Peer._handle_in(peer, self.world)))

    def explain(self, peer: Peer, field: str | None = None) -> str:
        """Says why the peer does or does not have this actor, or a field's latest value."""
        index = raw.NO_INDEX if field is None else self._class.field(field).number
        text = self.world._need(raw.onrep_explain, self.handle, index,
                                Peer._handle_in(peer, self.world))
        return str(text, "utf-8", "replace")
