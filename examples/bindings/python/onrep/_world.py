"""One running game: a server or a client."""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar, cast

from . import raw
from ._actor import Actor
from ._event import Event, copy_event, run_method
from ._native import Destroyable, Error, attempt, c_text, describe, error_from, need, unsigned
from ._peer import Peer
from ._schema import Schema
from .raw import EventType, Mode, ResultCode, SpawnFlag, Status

A = TypeVar("A", bound=Actor)

BYTES_SETTINGS = ("secret_key", "pinned_key", "issuer_key", "ticket")
PLAIN_SETTINGS = {"password"} | {
    name for name, kind, *_ in raw.onrep_world_desc._fields_
    if kind in (ctypes.c_uint32, ctypes.c_uint64, ctypes.c_double)
    and name not in ("size", "ticket_size") and not name.startswith("reserved")}


def _describe_settings(settings: dict[str, Any]) -> raw.onrep_world_desc:
    members: dict[str, Any] = {}
    for name, value in settings.items():
        if name in PLAIN_SETTINGS:
            members[name] = value
        elif name not in BYTES_SETTINGS:
            raise Error(ResultCode.ERROR_ARGUMENT, f"{name} is no setting of a world")
        elif value is not None:
            if not isinstance(value, bytes) or (name != "ticket" and len(value) != raw.KEY_BYTES):
                size = "" if name == "ticket" else f"{raw.KEY_BYTES} "
                raise Error(ResultCode.ERROR_ARGUMENT, f"{name} must be {size}bytes")
            members[name] = ctypes.cast(ctypes.c_char_p(value), ctypes.c_void_p)
    return describe(raw.onrep_world_desc, ticket_size=len(settings.get("ticket") or b""), **members)


class World(Destroyable):
    """`settings` are the numbers, keys, ticket and password of onrep_world_desc, by their names.
    One thread may use a world and its actors at a time."""

    def __init__(self, schema: Schema, mode: Mode = Mode.HOST, *,
                 on_event: Callable[[Event], object] | None = None,
                 **settings: float | str | bytes | None) -> None:
        desc = _describe_settings({"mode": mode, **settings})
        desc.schema = need(Schema, schema).pointer
        super().__init__("world", attempt(raw.onrep_world_create, desc), raw.onrep_world_destroy)
        self.schema = schema
        #: Gets every event, after the actor's own method has.
        self.on_event = on_event
        self._event: Event | None = None
        self._actors: dict[int, Actor] = {}
        self._despawned = 0
        self._is_within_tick = False
        self._is_handling = False
        # Freeing either of these touches the world, and the collector can run on any thread.
        self._sockets: set[Destroyable] = set()
        self._simulators: set[Destroyable] = set()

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
                index = source.contents.index
                if source.contents.type == EventType.DESPAWN:
                    self._despawned = source.contents.actor
                self._event = event = copy_event(self, source.contents)
                run_method(event, index)
                if self.on_event and self._is_alive:
                    self.on_event(event)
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
        return [actor for actor in map(self.find, handles) if isinstance(actor, python_class)]

    def find(self, handle: int) -> Actor | None:
        """Returns the actor with this handle, or None if it is not here."""
        if not raw.onrep_exists(self.pointer, unsigned(handle, "a handle")):
            return None
        if handle not in self._actors:
            declared = self.schema._classes[raw.onrep_class_of(self.pointer, handle)]
            actor = self._actors[handle] = object.__new__(declared.python_class)
            actor.world, actor._class = self, declared
            actor.handle = actor._live_handle = handle
            declared.python_class.__init__(actor)
        return self._actors[handle]

    def spawn(self, python_class: type[A], *, owner: Peer | None = None,
              parent: Actor | None = None, is_local: bool = False) -> A:
        """Creates an actor. Clients get its fields as they stand when the tick ends."""
        desc = describe(raw.onrep_spawn_desc, flags=SpawnFlag.LOCAL if is_local else 0,
                        owner=Peer._handle_in(owner, self), parent=self._handle_of(parent))
        class_id = self.schema._class_id(python_class)
        return cast(A, self.find(self._need(raw.onrep_spawn, class_id, desc)))

    def predict_spawn(self, python_class: type[A]) -> A | None:
        """Spawns a stand-in for what the RPC just called will spawn. A server gets None."""
        class_id = self.schema._class_id(python_class)
        if self.is_server:
            return None
        return cast(A, self.find(self._need(raw.onrep_predict_spawn, class_id, None)))

    def set_time(self, seconds: float) -> None:
        """For a world that has neither a socket nor a simulator."""
        self._refuse_reentry("set_time")
        self._do(raw.onrep_set_time, seconds)

    def set_ready(self, is_ready: bool) -> None:
        self._do(raw.onrep_set_ready, bool(is_ready))

    def dispatch(self) -> None:
        """Handles every event. If a handler raises, the later events wait for the next call."""
        self._refuse_reentry("dispatch")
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
        """Frees the world and its socket now, with no goodbye."""
        while self._sockets:
            self._sockets.pop().destroy()
        super().destroy()
