"""Turns two threads in one world, which would corrupt it, into an Error.

A world may pass from thread to thread, so none owns it. Each call holds the world's lock, and one
that finds it taken fails and does not wait: waiting would hide the race in the game's own state.
"""

import contextlib
import functools
import inspect
from collections.abc import Callable, Iterator
from threading import RLock
from typing import Any, TypeVar, cast

from ._native import Error
from .raw import ResultCode

C = TypeVar("C", bound=type)
Method = TypeVar("Method", bound=Callable[..., Any])


def in_use() -> Error:
    return Error(ResultCode.ERROR_STATE, "another thread is using this world; use it, with its "
                 "actors and its socket or simulator, from one thread at a time")


@contextlib.contextmanager
def holding(*locks: RLock) -> Iterator[None]:
    with contextlib.ExitStack() as held:
        for lock in locks:
            if not lock.acquire(False):
                raise in_use()
            held.callback(lock.release)
        yield


def exclusive(method: Method) -> Method:
    """Has a method hold its object's `_world_lock`, at a fraction of the cost of `holding`."""
    @functools.wraps(method)
    def call(self: Any, /, *arguments: object, **keywords: object) -> object:
        lock = self._world_lock
        if not lock.acquire(False):
            raise in_use()
        try:
            return method(self, *arguments, **keywords)
        finally:
            lock.release()
    return cast(Method, call)


def all_exclusive(cls: C) -> C:
    """Does that for each public method and property of a class, but not for its handlers."""
    for name, member in list(vars(cls).items()):
        if name.startswith(("_", "on_")):
            continue
        if isinstance(member, property) and member.fget:
            setter = exclusive(member.fset) if member.fset else None
            setattr(cls, name, property(exclusive(member.fget), setter))
        elif inspect.isfunction(member):
            setattr(cls, name, exclusive(member))
    return cls
