"""Finds what Python lets a class say, but would have no effect: a misspelt handler, for one.

These are warnings, since a game may mean a method with such a name as its own.
"""

import difflib
import inspect
import re
import warnings
from collections.abc import Iterable
from typing import Any

from ._actor import Actor
from ._members import Field, Rpc
from .raw import ClassFlag

HANDLERS = [name for name in vars(Actor) if name.startswith("on_")]


def nearest(name: str, known: Iterable[str]) -> str | None:
    """Returns the known name that this one may be a slip for."""
    bare = {each.replace("_", "").lower(): each for each in known}
    close = difflib.get_close_matches(name.replace("_", "").lower(), bare, n=1, cutoff=0.8)
    return bare[close[0]] if close else None


def warn(place: str, text: str) -> None:
    warnings.warn(f"{place}: {text}", stacklevel=2)


def _is_declared(member: object) -> bool:
    return isinstance(member, Field) or isinstance(getattr(member, "_rpc", None), Rpc)


def check_class(python_class: type[Actor], members: dict[str, Any], fields: Iterable[str],
                rpcs: dict[str, Rpc]) -> None:
    place = f'class "{python_class._name}"'
    rpc_handlers = [f"on_{name}" for name in rpcs]
    handlers = HANDLERS + [f"on_rep_{name}" for name in fields]
    if python_class._is_from_json:
        handlers += rpc_handlers
    unused = [name for name in handlers if name not in members]
    flags = python_class._options.get("flags", 0)
    inherited = {name for base in python_class.__mro__[1:] for name, each in vars(base).items()
                 if _is_declared(each)}

    for base in python_class.__mro__:
        for name, hint in vars(base).get("__annotations__", {}).items():
            # A module may keep its annotations as text.
            if isinstance(hint, Field) or re.match(r"(onrep\.)?Field\(", str(hint)):
                warn(place, f'"{name}" does not travel; write = before its Field, and no colon')

    for name, member in members.items():
        body = rpcs[name].handler if name in rpcs else member
        if name in inherited and not _is_declared(member):
            warn(place, f'"{name}" hides a field or an RPC of a base, and does not travel')
        elif isinstance(member, (tuple, list)) and any(isinstance(each, Field) for each in member):
            warn(place, f'"{name}" holds a Field, and does not travel; is there a stray comma?')
        elif name in handlers or name in rpcs:
            if inspect.iscoroutinefunction(body) or inspect.isgeneratorfunction(body):
                warn(place, f"{name} is a coroutine or a generator, so its body never runs")
            if name in ("on_owner", "on_parent") and not flags & ClassFlag.NOTIFY_RELATIONS:
                warn(place, f"{name} never runs without ClassFlag.NOTIFY_RELATIONS")
        elif name in rpc_handlers:
            # The body may hand the call on, so that a derived class can override its handling.
            if name not in getattr(getattr(rpcs[name[3:]].handler, "__code__", None), "co_names",
                                   [name]):
                warn(place, f"{name} never runs; the handler of an RPC is its own body")
        elif callable(member) and name.lower().startswith("on"):
            if meant := nearest(name, unused):
                warn(place, f"{name} is no handler; did you mean {meant}?")


def check_instance(actor: Actor) -> None:
    for name, value in vars(actor).items():
        if isinstance(value, Field):
            warn(f'class "{actor._name}"', f'"{name}" does not travel; declare a Field in the '
                 "class's body, and not in __init__")


def check_world(attributes: Iterable[str]) -> None:
    for name in attributes:
        if name != "on_event" and name.lower().startswith("on") and nearest(name, ["on_event"]):
            warn("World", f"{name} is no handler; did you mean on_event?")
