"""The base of a game's classes."""

from __future__ import annotations

import copy
import ctypes
import re
from collections.abc import Callable, Container
from threading import RLock
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar, cast

from . import raw
from ._collection import Collection, Elements
from ._members import Rpc
from ._native import Error, Names, joined, unsigned
from ._peer import Peer
from ._threads import all_exclusive, exclusive, in_use
from ._types import Struct, Type, encode
from .raw import ClassFlag, Override, Relevancy, ResultCode, Role

if TYPE_CHECKING:
    from ._class import Class, Slot
    from ._world import World

A = TypeVar("A", bound="Actor")


class ActorSettings(NamedTuple):
    override: Override
    radius: float
    priority: float
    inactive_fields: list[str]
    #: After World.load: the id of the player who owns the actor, until it returns; or else zero.
    awaited_player_id: int
    #: From set_predicted. It is all that a client sets.
    is_predicted: bool


class Unattached:
    """Stands in for what only a world can give an actor."""

    def __get__(self, actor: object, owner: type) -> Any:
        if actor is None:
            return self
        raise Error(ResultCode.ERROR_STALE, f"this {owner.__name__} is in no world; make it with "
                    "World.spawn")


@all_exclusive
class Actor:
    """Derive a class from this for each kind of actor. Attributes that are no Field stay on each
    machine. A method `on_rep_life(self, old)` runs when the field `life` has changed.

    A world makes the objects, and calls their __init__ with no arguments. A field that __init__
    sets is only a starting value: one from the server, a save, a placement or `spawn` wins.

    The class's keywords are the options of onrep_class_desc, and a derived class inherits them:
    `class Hero(Actor, priority=2, input=struct(Move, x=i8()))`. It travels under its name in
    snake_case, or else `name`."""

    world: World = cast("World", Unattached())
    handle: int = 0
    _class: Class = cast("Class", Unattached())
    _options: ClassVar[dict[str, Any]] = {}
    _name: ClassVar[str]
    _former_names: ClassVar[str | None]
    _is_from_json: ClassVar[bool] = False
    _world_lock = RLock()
    # During __init__: the fields whose values have come from elsewhere.
    _settled_fields: Container[str] = ()
    # Zero after the despawn: an actor that comes back into sight has its handle, but a new object.
    _live_handle = 0
    _snapshot: bytes | None = None

    def __init_subclass__(cls, *, name: str | None = None, flags: ClassFlag | None = None,
                          relevancy: Relevancy | None = None, radius: float | None = None,
                          priority: float | None = None, update_rate: float | None = None,
                          input: Type[Any] | None = None, former_names: Names = ()) -> None:
        super().__init_subclass__()
        if input is not None and not isinstance(input, Struct):
            raise Error(ResultCode.ERROR_SCHEMA, f"{cls.__name__}: an input is an onrep.struct")
        given = {"flags": flags, "relevancy": relevancy, "radius": radius, "priority": priority,
                 "update_rate": update_rate, "input": input}
        cls._options = cls._options | {key: each for key, each in given.items() if each is not None}
        cls._name = name or re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()
        cls._former_names = joined(former_names)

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
        """Moves the actor by one tick, if its class has an input, or else a predicted field."""

    def on_owner(self, old: Peer | None) -> None:
        """Runs when the owner has changed, in a class with ClassFlag.NOTIFY_RELATIONS."""

    def on_parent(self, old: Actor | None) -> None:
        """Likewise for the parent. `old` is None too if the former one is gone."""

    def on_element(self, field: str, old: Any, new: Any) -> None:
        """Runs for each change of a collection. `old` or `new` is None if it came or went."""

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

    def _read_field(self, attribute: str) -> Any:
        slot = self._class.field(attribute)
        kind, offset = slot.kind, slot.offset
        if type(kind) is Elements:
            return Collection(self, slot, kind)
        if self._snapshot is not None:
            return kind._decode(self._snapshot[offset:offset + kind._size], self.world)
        # Games read far more than they do anything else, so this spares the call of `exclusive`.
        if not self._world_lock.acquire(False):
            raise in_use()
        try:
            state = self.world._need(raw.onrep_read, self._own_handle())
            return kind._decode(ctypes.string_at(state + offset, kind._size), self.world)
        finally:
            self._world_lock.release()

    def _takes_write(self, slot: Slot) -> bool:
        if self._snapshot is not None:
            raise Error(ResultCode.ERROR_STATE, "a view cannot be written; write its actor")
        return slot.attribute not in self._settled_fields

    @exclusive
    def _write(self, get_state: Callable[..., int | None], values: dict[str, Any]) -> None:
        self._write_encoded(get_state, self._class.encode(values, self.world))

    def _write_encoded(self, get_state: Callable[..., int | None],
                       values: list[tuple[Slot, bytes]]) -> None:
        taken = [(slot, data) for slot, data in values if self._takes_write(slot)]
        if values and not taken:
            return
        state = self._need(get_state)
        # Collections go first, since only they can still fail.
        for slot, data in taken:
            if type(slot.kind) is Elements:
                Collection(self, slot, slot.kind)._replace(slot.kind._by_key(data, self.world))
        for slot, data in taken:
            ctypes.memmove(state + slot.offset, data, slot.kind._size)

    @exclusive
    def _call_rpc(self, rpc: Rpc, /, *args: object, **keywords: object) -> None:
        self._do(raw.onrep_call, self._class.rpc_index(rpc), rpc.encode(self, *args, **keywords))

    def _frozen(self: A, state: int) -> A:
        snapshot = ctypes.string_at(state, self._class.state.size)
        frozen = copy.copy(self)
        frozen._snapshot = snapshot
        return frozen

    @property
    def exists(self) -> bool:
        """It is False, and no error, in a world that has been destroyed."""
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
        Its collections can then be changed too. On the Authority it writes nothing, and returns
        False."""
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
        """Returns a copy to draw in this frame, in which the interpolated fields glide. Any thread
        may read it at any time, except for its references and collections."""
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

    def children(self) -> list[Actor]:
        return self.world._found(self.world._list(raw.onrep_next_child, self._own_handle()))

    def placed_key(self) -> int | None:
        """Returns its key in the present level, or None if that did not place it."""
        key = ctypes.c_uint64()
        return key.value if self._ask(raw.onrep_is_placed, key) else None

    def round(self) -> None:
        """Rounds and clamps the fields to what clients will receive. Authority only."""
        self._do(raw.onrep_round)

    def set_predicted(self, is_predicted: bool) -> None:
        """Has this client predict the actor together with its own, or stop that."""
        self._do(raw.onrep_set_predicted, bool(is_predicted))

    def is_moved_here(self) -> bool:
        """Says whether this machine's ticks move its predicted fields."""
        return bool(self._ask(raw.onrep_is_moved_here))

    def settings(self, peer: Peer | None = None) -> ActorSettings:
        """Reads back what this machine has set. The override is that for `peer`."""
        found = self.world._need(raw.onrep_get_actor_settings, self._own_handle(),
                                 Peer._handle_in(peer, self.world)).contents
        inactive = [self._class.slots[index].attribute
                    for index in found.inactive_fields[:found.inactive_count]]
        return ActorSettings(Override(found.override_mode), found.radius, found.priority, inactive,
                             found.awaited_player_id, bool(found.is_predicted))


# No field or RPC may have these names. Games may be using those of the members that came after
# 0.1.0, so such members are methods, which a field or an attribute can hide without harm.
RESERVED = {name for name in vars(Actor) if name.startswith("_")} | set("""
    world handle exists role is_mine owner parent group destroy tear_off teleport move_owner
    call_peer predict give_input view rewind set_field_active set_override set_radius set_priority
    is_relevant explain on_spawn on_despawn on_role on_relevancy on_call_refused on_step""".split())
