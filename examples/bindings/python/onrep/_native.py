"""What every wrapper needs: errors, strings, descriptors, and freeing."""

import ctypes
import weakref
from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Any, TypeVar

from . import raw
from .raw import ResultCode

D = TypeVar("D", bound=ctypes.Structure)
W = TypeVar("W")
Owner = TypeVar("Owner", bound="Destroyable")
#: One name, or several.
Names = str | Sequence[str]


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


def joined(names: Names) -> str | None:
    return (names if isinstance(names, str) else ",".join(names)) or None


def bytes_of(data: bytes, what: str, bits: int = 64) -> bytes:
    """Takes any buffer whose length fits so many bits. ctypes would take an int for an address."""
    try:
        data = data if isinstance(data, bytes) else memoryview(data).tobytes()
    except TypeError:
        raise Error(ResultCode.ERROR_ARGUMENT,
                    f"{what} must be bytes, not {type(data).__name__}") from None
    unsigned(len(data), f"the length of {what}", bits)
    return data


def address_of(data: bytes | None) -> ctypes.c_void_p:
    """For a descriptor, which then keeps the bytes alive."""
    return ctypes.cast(ctypes.c_char_p(data), ctypes.c_void_p)


def copy_of(kind: type[D], pointer: Any) -> D:
    """Copies a struct that the library will overwrite."""
    return kind.from_buffer_copy(pointer.contents)


def unsigned(value: int, what: str, bits: int = 64) -> int:
    """Takes numpy's integers too, and refuses what ctypes would wrap."""
    if not isinstance(value, Integral) or not 0 <= int(value) < 2**bits:
        raise Error(ResultCode.ERROR_ARGUMENT,
                    f"{what} must be an integer that fits uint{bits}_t, not {value!r}")
    return int(value)


def describe(kind: type[D], /, **members: Any) -> D:
    """Returns a descriptor with its size filled in. It keeps alive what it points to."""
    desc = kind(size=ctypes.sizeof(kind))
    # ctypes would take an integer for the address of a text.
    texts = [name for name, c_type, *_ in kind._fields_ if c_type is ctypes.c_char_p]
    for name, value in members.items():
        try:
            setattr(desc, name, c_text(value) if name in texts and value is not None else value)
        except (TypeError, Error) as error:
            raise Error(ResultCode.ERROR_ARGUMENT, f"{name}: {error}") from None
        # ctypes wraps an integer that does not fit.
        if isinstance(value, Integral) and getattr(desc, name) != value:
            raise Error(ResultCode.ERROR_ARGUMENT, f"{name}: {value} is out of range")
    return desc


class Wrapper:
    """Owns a C object, which is freed at the latest when this is collected."""

    def __init__(self, name: str, pointer: int, free: Callable[[int], object]) -> None:
        self._name, self._pointer = name, pointer
        self._free = weakref.finalize(self, free, pointer)
        # At exit another thread may still be inside the library.
        self._free.atexit = False

    @property
    def _is_alive(self) -> bool:
        return self._free.alive

    def _need_alive(self) -> None:
        if not self._is_alive:
            raise Error(ResultCode.ERROR_STATE, f"the {self._name} has been destroyed")

    @property
    def pointer(self) -> int:
        """For the raw layer. It is valid while this object lives and is not destroyed."""
        self._need_alive()
        return self._pointer


def need(kind: type[W], value: W) -> W:
    """To ctypes, one object's pointer is as good as another's."""
    if not isinstance(value, kind):
        raise Error(ResultCode.ERROR_ARGUMENT, f"{value!r} is no {kind.__name__}")
    return value


class Destroyable(Wrapper):
    def destroy(self) -> None:
        """Frees it now, as the end of a `with` does. Any later use raises an Error."""
        self._free()

    def __enter__(self: Owner) -> Owner:
        return self

    def __exit__(self, *exception: object) -> None:
        self.destroy()
