"""One running game: a server or a client."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Container, Iterable
from threading import RLock
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, cast

from . import raw
from ._actor import Actor
from ._event import Event, handle_event
from ._keys import Key, key_text
from ._level import Level
from ._mistakes import check_instance, check_world
from ._native import (Destroyable, Error, attempt, bytes_of, c_text, copy_of, describe, error_from,
                      need, unsigned)
from ._peer import Peer
from ._schema import Schema
from ._settings import SETTINGS, describe_settings
from ._threads import all_exclusive, holding
from .raw import (Axes, ClassFlag, Condition, EventType, FieldFlag, KeyKind, Mode, PlacedStatus,
                  ResultCode, Role, SpawnFlag, Status, WorldFlag)

if TYPE_CHECKING:
    from ._network import Simulator

A = TypeVar("A", bound=Actor)


@all_exclusive
class World(Destroyable):
    """The keywords are the members of onrep_world_desc, and zero is each one's default.

    Any thread may use a world, with its actors and its socket or simulator, but one at a time: a
    call raises an Error while another thread's is in progress."""

    def __init__(self, schema: Schema, mode: Mode = Mode.HOST, *,
                 on_event: Callable[[Event], object] | None = None,
                 flags: WorldFlag = WorldFlag(0), tick_rate: int = 0, axes: Axes = Axes.XYZ,
                 password: str | None = None, ticket: bytes | None = None, player_id: int = 0,
                 secret_key: Key | None = None, pinned_key: Key | None = None,
                 issuer_key: Key | None = None, unix_time: float = 0,
                 timeout: float = 0, loading_timeout: float = 0, connect_timeout: float = 0,
                 admission_timeout: float = 0, max_rewind: float = 0,
                 max_peers: int = 0, max_pending_peers: int = 0, max_actors: int = 0,
                 max_rpc_bytes: int = 0, max_queued_bytes: int = 0,
                 send_bytes_per_second: int = 0, receive_bytes_per_second: int = 0,
                 receive_rpcs_per_second: int = 0, **unknown: NoReturn) -> None:
        given = locals()
        desc = describe_settings({name: given[name] for name in SETTINGS & given.keys()} | unknown)
        desc.schema = need(Schema, schema).pointer
        super().__init__("world", attempt(raw.onrep_world_create, desc), raw.onrep_world_destroy)
        self.schema = schema
        #: Gets every event, after the actor's own method has.
        self.on_event = on_event
        self._event: Event | None = None
        self._actors: dict[int, Actor] = {}
        self._world_lock = RLock()
        # For each placement's key, the fields that it gives; and the loaded actors without objects.
        self._placed_fields: dict[int, Container[str]] = {}
        self._loaded_handles: set[int] = set()
        self._has_dispatched = False
        self._despawned = 0
        self._is_within_tick = False
        self._is_handling = False
        # Freeing either of these touches the world, and the collector can run on any thread.
        self._sockets: set[Destroyable] = set()
        self._simulators: set[Simulator] = set()

    def _failure(self) -> Error:
        return error_from(raw.onrep_last_error(self.pointer).contents)

    def _check(self, result: int) -> None:
        if result != ResultCode.OK:
            raise self._failure()

    def _do(self, function: Callable[..., int], *arguments: object) -> None:
        self._check(function(self.pointer, *arguments))

    def _need(self, function: Callable[..., Any], *arguments: object) -> Any:
        result = function(self.pointer, *arguments)
        if not result:
            raise self._failure()
        return result

    def _list(self, function: Callable[..., int], *arguments: object) -> list[int]:
        handles = [0]
        while handle := function(self.pointer, *arguments, handles[-1]):
            handles.append(handle)
        return handles[1:]

    def _find(self, handle: int) -> Actor | None:
        if not raw.onrep_exists(self.pointer, handle):
            return None
        if handle not in self._actors:
            self._initialise(self._new_object(handle))
        return self._actors[handle]

    def _found(self, handles: Iterable[int]) -> list[Actor]:
        return [actor for actor in map(self._find, handles) if actor is not None]

    def _new_object(self, handle: int) -> Actor:
        declared = self.schema._classes[raw.onrep_class_of(self.pointer, handle)]
        actor = object.__new__(declared.python_class)
        actor.world, actor._class, actor._world_lock = self, declared, self._world_lock
        actor.handle = actor._live_handle = handle
        return actor

    def _settled_fields(self, actor: Actor) -> Container[str]:
        """Returns the fields whose values have come from the server, a save or a placement."""
        slots = actor._class.slots
        if not self.is_server and actor.role != Role.AUTHORITY:
            unsent = (Condition.NEVER,
                      Condition.SKIP_OWNER if actor.is_mine else Condition.OWNER_ONLY)
            return {slot.attribute for slot in slots if slot.condition not in unsent}
        key = Actor.placed_key(actor)
        placed = () if key is None else self._placed_fields.get(key, ())
        is_saved = actor.handle in self._loaded_handles and not (
            actor._options.get("flags", 0) & ClassFlag.TRANSIENT_CLASS)
        return {slot.attribute for slot in slots
                if slot.attribute in placed or is_saved and not slot.flags & FieldFlag.TRANSIENT}

    def _initialise(self, actor: Actor, given: Container[str] | None = None) -> None:
        self._actors[actor.handle] = actor
        initialise = type(actor).__init__
        try:
            if initialise is not object.__init__:
                actor._settled_fields = self._settled_fields(actor) if given is None else given
                initialise(actor)
                check_instance(actor)
        finally:
            vars(actor).pop("_settled_fields", None)
            self._loaded_handles.discard(actor.handle)

    def _spawn(self, function: Callable[..., int], python_class: type[A],
               desc: raw.onrep_spawn_desc | None, fields: dict[str, object]) -> A:
        class_id = self.schema._class_id(python_class)
        values = self.schema._classes[class_id].encode(fields, self)
        actor = self._new_object(self._need(function, class_id, desc))
        try:
            if values:
                actor._write_encoded(raw.onrep_write, values)
        except Error:
            raw.onrep_destroy(self.pointer, actor.handle)
            raise
        self._initialise(actor, fields)
        return cast(A, actor)

    def _take_level(self, level: Level | None, function: Callable[..., int],
                    *arguments: object) -> None:
        self._do(function, *arguments,
                 None if level is None else need(Level, level)._describe(self.schema))
        self._placed_fields = {key: fields for key, (_, fields)
                               in (level._placements if level else {}).items() if fields}

    def _handle_of(self, actor: Actor | None) -> int:
        return Actor._handle_in(actor, self)

    def _refuse_reentry(self, name: str) -> None:
        self._need_alive()
        if self._is_handling:
            raise Error(ResultCode.ERROR_STATE, f"{name} cannot be called from a handler")

    def _handle_events(self, take: Callable[..., Any]) -> None:
        self._is_handling = True
        try:
            while self._is_alive:
                if (gone := self._actors.pop(self._despawned, None)) is not None:
                    gone._live_handle = 0
                self._despawned = 0
                source = take(self.pointer)
                if not source:
                    break
                kind = source.contents.type
                if kind == EventType.DESPAWN:
                    self._despawned = source.contents.actor
                try:
                    handle_event(self, source.contents)
                except BaseException:
                    # Or else a client could slip a write past its judge by making that raise.
                    if kind == EventType.WRITE and self._is_alive:
                        raw.onrep_refuse_call(self.pointer, None)
                    raise
        finally:
            self._event, self._is_handling = None, False

    @property
    def event(self) -> Event:
        """The event that is being handled: who called an RPC, or whether a step is a replay."""
        if self._event is None:
            raise Error(ResultCode.ERROR_STATE, "no event is being handled")
        return self._event

    @property
    def status(self) -> Status:
        return Status(raw.onrep_world_status(self.pointer))

    @property
    def is_server(self) -> bool:
        return bool(raw.onrep_is_server(self.pointer))

    @property
    def tick(self) -> int:
        return raw.onrep_current_tick(self.pointer)

    @property
    def tick_seconds(self) -> float:
        return raw.onrep_tick_seconds(self.pointer)

    @property
    def server_time(self) -> float:
        return raw.onrep_server_time(self.pointer)

    @property
    def local_peer(self) -> Peer | None:
        return Peer._or_none(self, raw.onrep_local_peer(self.pointer))

    def peers(self) -> list[Peer]:
        return [Peer(self, handle) for handle in self._list(raw.onrep_next_peer)]

    def actors(self, python_class: type[A]) -> list[A]:
        """Returns the actors of a class and of those derived from it."""
        handles = [handle for class_id in self.schema._ids_under(python_class)
                   for handle in self._list(raw.onrep_next_actor, class_id)]
        return cast(list[A], self._found(handles))

    def rows(self, python_class: type[Actor], *, is_view: bool = True) -> ctypes.Array[Any]:
        """Copies the same actors as `actors` into one buffer of C structs, as `view()` shows each
        actor, or else with the latest values. A row has a `handle`, and the class's fields:

            positions = numpy.asarray(world.rows(Enemy))["position"]   # shape (n, 3)
            x = world.rows(Enemy)[0].position[0]                       # without numpy

        A reference is a handle, and a counted field has a `count` and `values`. Collections are
        left out."""
        return self.schema._table_of(python_class).read(self, bool(is_view))

    def find(self, handle: int) -> Actor | None:
        """Returns the actor with this handle, or None if it is not here."""
        return self._find(unsigned(handle, "a handle"))

    def spawn(self, python_class: type[A], *, owner: Peer | None = None,
              parent: Actor | None = None, group: int = 0, is_local: bool = False,
              **fields: object) -> A:
        """Creates an actor with these fields. Clients get them as they stand when the tick ends."""
        desc = describe(raw.onrep_spawn_desc, flags=SpawnFlag.LOCAL if is_local else 0, group=group,
                        owner=Peer._handle_in(owner, self), parent=self._handle_of(parent))
        return self._spawn(raw.onrep_spawn, python_class, desc, fields)

    def predict_spawn(self, python_class: type[A], **fields: object) -> A | None:
        """Spawns a stand-in for what the RPC just called will spawn. A server gets None."""
        self.schema._class_id(python_class)
        if self.is_server:
            return None
        return self._spawn(raw.onrep_predict_spawn, python_class, None, fields)

    def set_tolerance(self, python_class: type[Actor], field: str, tolerance: float) -> None:
        """Lets each number in a predicted field be off by this much without a correction."""
        for class_id in self.schema._ids_under(python_class) or [
                self.schema._class_id(python_class)]:
            self._do(raw.onrep_set_tolerance, class_id,
                     self.schema._classes[class_id].field(field).number, tolerance)

    def tolerance(self, python_class: type[Actor], field: str) -> float:
        """Reads back what set_tolerance has set for a class of the schema."""
        class_id = self.schema._class_id(python_class)
        found = raw.onrep_get_tolerance(self.pointer, class_id,
                                        self.schema._classes[class_id].field(field).number)
        if found < 0:
            raise self._failure()
        return found

    def load_level(self, level: Level | None) -> None:
        """Replaces the world's level, whose placed actors despawn."""
        self._take_level(level, raw.onrep_load_level)

    def level_name(self) -> str:
        return raw.onrep_level_name(self.pointer).decode(errors="replace")

    def find_placed(self, key: int) -> Actor | None:
        return self.find(raw.onrep_find_placed(self.pointer, unsigned(key, "a key")))

    def placed_status(self, key: int) -> PlacedStatus:
        """Tells a destroyed actor of the level from one that is not relevant."""
        return PlacedStatus(raw.onrep_placed_status_of(self.pointer, unsigned(key, "a key")))

    def save(self) -> bytes:
        """Returns a server's actors and their fields. Other attributes are not saved."""
        size = ctypes.c_uint64()
        data = self._need(raw.onrep_save, size)
        return (ctypes.c_char * size.value).from_address(data).raw

    def load(self, data: bytes, level: Level | None = None) -> None:
        """Fills a new server from a save. `level` is the one that `peek_file` names."""
        data = bytes_of(data, "a save")
        self._take_level(level, raw.onrep_load, data, len(data))
        self._loaded_handles = {handle for class_id in self.schema._ids_under(Actor)
                                for handle in self._list(raw.onrep_next_actor, class_id)}

    def server_key(self) -> str:
        """Returns the public key that clients can pin: on a client, the one that was proved."""
        key = ctypes.create_string_buffer(raw.KEY_BYTES)
        self._do(raw.onrep_server_key, key)
        return key_text(key.raw, KeyKind.SERVER_PUBLIC)

    def settings(self) -> raw.onrep_world_desc:
        """Returns the numbers that it was made with, with the defaults filled in."""
        return copy_of(raw.onrep_world_desc, raw.onrep_world_settings(self.pointer))

    def stats(self) -> raw.onrep_world_stats:
        return copy_of(raw.onrep_world_stats, raw.onrep_get_world_stats(self.pointer))

    def motion_stats(self) -> raw.onrep_motion_stats:
        return copy_of(raw.onrep_motion_stats, raw.onrep_get_motion_stats(self.pointer))

    def server_tick(self) -> int:
        """Returns the tick that the server is in by `server_time`."""
        return raw.onrep_server_tick(self.pointer)

    def view_time(self) -> float:
        """Returns the server time that views of other players' actors show now."""
        return raw.onrep_view_time(self.pointer)

    def time(self) -> float:
        """Returns the time that it was last told, or NaN."""
        return raw.onrep_time(self.pointer)

    def next_tick_time(self) -> float:
        """Returns when the next tick is due, on that clock."""
        return raw.onrep_next_tick_time(self.pointer)

    def set_unix_time(self, seconds: float) -> None:
        """Tells a server without a socket the wall clock, by which tickets expire."""
        self._do(raw.onrep_set_unix_time, seconds)

    def set_time(self, seconds: float) -> None:
        """For a world that has neither a socket nor a simulator."""
        self._refuse_reentry("set_time")
        self._do(raw.onrep_set_time, seconds)

    def set_ready(self, is_ready: bool) -> None:
        self._do(raw.onrep_set_ready, bool(is_ready))

    def dispatch(self) -> None:
        """Handles every event. If a handler raises, the later events wait for the next call."""
        self._refuse_reentry("dispatch")
        if not self._has_dispatched:
            self._has_dispatched = True
            check_world(vars(self))
        self._handle_events(raw.onrep_poll)

    def next_tick(self) -> bool:
        """Ends the tick in progress, with the steps that are left, and may begin another."""
        self._refuse_reentry("next_tick")
        if self._is_within_tick:
            self.run_steps()
        self._is_within_tick = bool(raw.onrep_next_tick(self.pointer))
        return self._is_within_tick

    def run_steps(self) -> None:
        """Runs this tick's steps now, and not at its end."""
        self._refuse_reentry("run_steps")
        if not self._is_within_tick:
            raise Error(ResultCode.ERROR_STATE, "run_steps must be called within a tick")
        self._handle_events(raw.onrep_next_step)

    def refuse(self, text: str = "") -> None:
        """Refuses the RPC or the owner's write that is being handled."""
        self._do(raw.onrep_refuse_call, c_text(text) or None)

    def close(self, text: str = "") -> None:
        """Ends every connection gracefully. Keep running frames until the status is CLOSED."""
        self._do(raw.onrep_close, c_text(text))

    def destroy(self) -> None:
        """Frees the world, its sockets and its transports now, with no goodbye."""
        with holding(*(each._own_lock for each in self._simulators)):
            while self._sockets:
                self._sockets.pop().destroy()
            super().destroy()
