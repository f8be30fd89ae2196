"""Copies of the library's events, and the methods that they are for."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import raw
from ._actor import Actor
from ._collection import Elements
from ._peer import Peer
from ._types import Array, Type
from .raw import EventFlag, EventType, Reason, ResultCode

if TYPE_CHECKING:
    from ._world import World

ELEMENT_EVENTS = (EventType.ELEMENT_ADDED, EventType.ELEMENT_CHANGED, EventType.ELEMENT_REMOVED)


@dataclass
class Event:
    """A copy, which the game may keep. onrep/event.h says what each type fills in."""

    type: EventType
    peer: Peer | None
    tick: int
    age: float
    flags: EventFlag
    reason: Reason
    code: ResultCode
    text: str
    replaced: int
    element: int | None
    actor: Actor | None = None
    #: The attribute of a field, or the method of an RPC.
    name: str | None = None
    #: A field's or an element's old value, or the former owner or parent.
    old: Any = None
    #: A ticket, an RPC's arguments by name, a step's input, a view with an owner's write, or a
    #: collection's new element.
    data: Any = None


def _read(kind: Type[Any], address: int, world: World) -> Any:
    return kind._decode(ctypes.string_at(address, kind._size), world)


def _add_details(event: Event, actor: Actor, source: raw.onrep_event) -> None:
    world, declared = actor.world, actor._class
    if event.type == EventType.RPC:
        rpc = declared.rpcs[source.index]
        event.name = rpc.name
        event.data = rpc.layout.decode(ctypes.string_at(source.data, rpc.layout.size), world)
    elif event.type == EventType.STEP and declared.input:
        event.data = _read(declared.input, source.data, world)
    elif event.type == EventType.WRITE:
        event.data = actor._frozen(source.data)
    elif event.type == EventType.OWNER:
        event.old = Peer._or_none(world, ctypes.c_uint64.from_address(source.old_value).value)
    elif event.type == EventType.PARENT:
        event.old = world.find(ctypes.c_uint64.from_address(source.old_value).value)
    elif event.type == EventType.ON_REP:
        slot = declared.slots[source.index]
        event.name = slot.attribute
        if not isinstance(slot.kind, Elements):
            event.old = _read(slot.kind, source.old_state + slot.offset, world)
    elif event.type in ELEMENT_EVENTS:
        slot = declared.slots[source.index]
        event.name = slot.attribute
        if source.old_value and isinstance(slot.kind, (Array, Elements)):
            event.old = _read(slot.kind._element, source.old_value, world)
        if source.data and isinstance(slot.kind, Elements):
            event.data = _read(slot.kind._element, source.data, world)


def _copy_event(world: World, source: raw.onrep_event) -> Event:
    event = Event(EventType(source.type), Peer._or_none(world, source.peer), source.tick,
                  source.age, EventFlag(source.flags), Reason(source.reason),
                  ResultCode(source.code), source.text.decode(errors="replace"), source.replaced,
                  None if source.element == raw.NO_INDEX else source.element)
    if event.type == EventType.PEER_ASKS:
        event.data = ctypes.string_at(source.data, source.data_size)
    elif event.type == EventType.CALL_REFUSED:
        # The actor may be gone by now.
        event.name = world.schema._classes[source.class_id].rpcs[source.index].name
    event.actor = world._actors.get(source.actor)
    if event.actor is not None:
        _add_details(event, event.actor, source)
    return event


def _run_method(event: Event, index: int) -> None:
    actor = event.actor
    if actor is None:
        return
    if event.type == EventType.SPAWN:
        actor.on_spawn()
    elif event.type == EventType.DESPAWN:
        actor.on_despawn()
    elif event.type == EventType.ROLE:
        actor.on_role()
    elif event.type == EventType.RELEVANCY:
        actor.on_relevancy()
    elif event.type == EventType.CALL_REFUSED:
        actor.on_call_refused(str(event.name), event.text)
    elif event.type == EventType.STEP:
        actor.on_step(event.data)
    elif event.type == EventType.OWNER:
        actor.on_owner(event.old)
    elif event.type == EventType.PARENT:
        actor.on_parent(event.old)
    elif event.type in ELEMENT_EVENTS and isinstance(actor._class.slots[index].kind, Elements):
        actor.on_element(str(event.name), event.old, event.data)
    elif event.type == EventType.RPC:
        actor._class.rpcs[index].handler(actor, **event.data)
    elif event.type == EventType.ON_REP and hasattr(actor, f"on_rep_{event.name}"):
        getattr(actor, f"on_rep_{event.name}")(event.old)


def handle_event(world: World, source: raw.onrep_event) -> None:
    """Gives an event to its actor, and to the world's on_event even if the actor's code raises."""
    failure = None
    try:
        if source.actor and source.actor not in world._actors:
            world.find(source.actor)
    except Exception as error:
        failure = error
    # The actor's __init__ may have run, and may have destroyed the world with the event.
    world._need_alive()
    index = source.index
    world._event = event = _copy_event(world, source)
    try:
        if failure:
            raise failure
        _run_method(event, index)
    finally:
        if world.on_event and world._is_alive:
            world.on_event(event)
