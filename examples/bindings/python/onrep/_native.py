"""What every wrapper needs: errors, strings, descriptors, and freeing in a safe order."""

import ctypes
import threading
import weakref
from collections.abc import Callable
from typing import Any, TypeVar

from . import raw
from .raw import ResultCode

D = TypeVar("D", bound=ctypes.Structure)
Owner = TypeVar("Owner", bound="Destroyable")


class Error(Exception):
    """A call that failed, and changed nothing. `code` says why."""

    def __init__(self, code: ResultCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


def error_from(error: raw.onrep_error) -> Error:
    return Error(ResultCode(error.code), error.message.decode(errors="replace"))


def attempt(function: Callable[..., Any], *arguments: object) -> Any:
    """Calls a function whose last parameter is an onrep_error, which only a failure fills in."""
    error = raw.onrep_error()
    result = function(*arguments, error)
    if error.code:
        raise error_from(error)
    return result


def c_text(text: str) -> bytes:
    if not isinstance(text, str) or "\0" in text:
        raise Error(ResultCode.ERROR_VALUE, "expected a str with no zero character")
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise Error(ResultCode.ERROR_VALUE, str(error)) from None


def describe(kind: type[D], /, **members: Any) -> D:
    """Returns a descriptor with its size filled in. It keeps alive what it points to."""
    desc = kind(size=ctypes.sizeof(kind))
    for name, value in members.items():
        try:
            setattr(desc, name, c_text(value) if isinstance(value, str) else value)
        except (TypeError, Error) as error:
            raise Error(ResultCode.ERROR_ARGUMENT, f"{name}: {error}") from None
        # ctypes wraps an integer that does not fit.
        if isinstance(value, int) and getattr(desc, name) != value:
            raise Error(ResultCode.ERROR_ARGUMENT, f"{name}: {value} is out of range")
    return desc


class Resource:
    """A C object. Whenever it is freed, and by whom, those that depend on it are freed first."""

    # The collector can run on any thread.
    lock = threading.RLock()

    def __init__(self, name: str, pointer: int, free: Callable[[int], object],
                 *needs: "Resource") -> None:
        self.name = name
        self.pointer: int | None = pointer
        self.free = free
        self.needs = needs
        self.dependants: set[Resource] = set()
        for each in needs:
            each.dependants.add(self)

    def get(self) -> int:
        if self.pointer is None:
            raise Error(ResultCode.ERROR_STATE, f"the {self.name} has been destroyed")
        return self.pointer

    def release(self) -> None:
        with self.lock:
            pointer, self.pointer = self.pointer, None
            if pointer is None:
                return
            while self.dependants:
                self.dependants.pop().release()
            self.free(pointer)
            for each in self.needs:
                each.dependants.discard(self)


class Wrapper:
    """Owns a resource, which is freed at the latest when this is collected."""

    def __init__(self, resource: Resource) -> None:
        self._resource = resource
        # At exit another thread may still be inside the library.
        weakref.finalize(self, resource.release).atexit = False

    @property
    def pointer(self) -> int:
        """For the raw layer. It is valid while this object lives and is not destroyed."""
        return self._resource.get()


class Destroyable(Wrapper):
    def destroy(self) -> None:
        """Frees it now, as the end of a `with` does. Any later use raises an Error."""
        self._resource.release()

    def __enter__(self: Owner) -> Owner:
        return self

    def __exit__(self, *exception: object) -> None:
        self.destroy()
