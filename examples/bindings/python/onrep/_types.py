"""The types of fields, arguments and inputs: how each is declared, and its values as bytes."""

from __future__ import annotations

import copy
import ctypes
import struct as packing
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from . import raw
from ._native import Error, Names, c_text, describe, joined
from ._vectors import Quat, Vec2, Vec3
from .raw import FieldType, ResultCode

if TYPE_CHECKING:
    from ._world import World

T = TypeVar("T")
COUNT = packing.Struct("=I")
CTYPES = {"?": ctypes.c_bool, "b": ctypes.c_int8, "B": ctypes.c_uint8, "h": ctypes.c_int16,
          "H": ctypes.c_uint16, "i": ctypes.c_int32, "I": ctypes.c_uint32, "q": ctypes.c_int64,
          "Q": ctypes.c_uint64, "f": ctypes.c_float, "d": ctypes.c_double}


def _aligned(size: int, alignment: int) -> int:
    return size + -size % alignment


def structure(members: Sequence[tuple[str, Any, int]], size: int) -> Any:
    """Returns a ctypes struct. Its padding is spelt out, since its buffer's format must add up."""
    fields: list[tuple[str, Any]] = []
    end = 0
    for name, c_type, offset in (*members, ("", ctypes.c_uint8 * 0, size)):
        if offset > end:
            fields.append((f"_padding_{end}", ctypes.c_uint8 * (offset - end)))
        fields.append((name, c_type))
        end = offset + ctypes.sizeof(c_type)
    return type("Row", (ctypes.Structure,), {"_fields_": fields[:-1]})


class Type(ABC, Generic[T]):
    """What a field, an argument or a member holds. The functions below make them."""

    def __init__(self, size: int, alignment: int, is_counted: bool = False, **desc: Any) -> None:
        # The library needs no alignment, but the rows of World.rows are C's structs.
        self._alignment = max(alignment, COUNT.size) if is_counted else alignment
        # A count stands before what it counts.
        self._start = self._alignment if is_counted else 0
        self._size = _aligned(self._start + size, self._alignment)
        self._desc: dict[str, Any] = {"element_size": size, **desc}

    def formerly(self, names: Names) -> Type[T]:
        """Returns this type for a member or an argument that older schemas have by other names."""
        return self._with(former_names=joined(names))

    def _with(self, **desc: Any) -> Type[T]:
        changed = copy.copy(self)
        changed._desc = self._desc | desc
        return changed

    def _storage(self) -> object:
        """Is equal for types whose bytes mean the same."""
        return self._start, self._size, self._desc["type"], self._desc.get("capacity")

    @abstractmethod
    def _ctype(self) -> Any:
        """Returns a ctypes type of exactly `_size` bytes."""

    @abstractmethod
    def _encode(self, value: T, world: World | None) -> bytes:
        """Returns exactly `_size` bytes, or raises."""

    @abstractmethod
    def _decode(self, data: bytes, world: World) -> T:
        """Takes exactly `_size` bytes."""

    def _describe(self, name: str, offset: int, **options: Any) -> raw.onrep_field_desc:
        count = {"count_offset": offset, "count_size": COUNT.size} if self._start else {}
        members: dict[str, Any] = {"name": name, "offset": offset + self._start}
        return describe(raw.onrep_field_desc, **members | count | self._desc | options)

    def _counted(self, values: Any) -> Any:
        if not self._start:
            return values
        return structure([("count", ctypes.c_uint32, 0), ("values", values, self._start)],
                         self._size)

    def _fill(self, content: bytes, count: int, capacity: int) -> bytes:
        if count > capacity or (count < capacity and not self._start):
            raise ValueError(f"the length is {count}, but must be "
                             f"{'at most ' if self._start else ''}{capacity}")
        head = COUNT.pack(count).ljust(self._start, b"\0") if self._start else b""
        return (head + content).ljust(self._size, b"\0")

    def _count(self, data: bytes, capacity: int) -> int:
        return min(int(COUNT.unpack_from(data)[0]), capacity) if self._start else capacity


def _need_type(kind: object, name: str) -> None:
    if not isinstance(kind, Type):
        raise Error(ResultCode.ERROR_SCHEMA, f'"{name}" needs a type, as onrep.i32() gives')


def encode(kind: Type[T], value: T, world: World | None, place: str) -> bytes:
    try:
        return kind._encode(value, world)
    except (Error, ValueError, TypeError, AttributeError, OverflowError, packing.error) as error:
        raise Error(ResultCode.ERROR_VALUE, f"{place}: {error}") from None


class Number(Type[T]):
    def __init__(self, code: FieldType, form: str, make: Callable[..., T], **desc: Any) -> None:
        self._form = packing.Struct("=" + form)
        self._make = make
        self._is_vector = len(form) > 1
        super().__init__(self._form.size, self._form.size // len(form), type=code, **desc)

    def _ctype(self) -> Any:
        one: Any = CTYPES[self._form.format[-1]]
        return one * (self._size // self._alignment) if self._is_vector else one

    def _encode(self, value: Any, world: World | None) -> bytes:
        if self._make is bool and not isinstance(value, bool):
            raise TypeError(f"expected a bool, not {value!r}")
        return self._form.pack(*value) if self._is_vector else self._form.pack(value)

    def _decode(self, data: bytes, world: World) -> T:
        return self._make(*self._form.unpack(data))


class String(Type[str]):
    def _ctype(self) -> Any:
        return ctypes.c_char * self._size

    def _encode(self, value: str, world: World | None) -> bytes:
        text = c_text(value)
        if len(text) >= self._size:
            raise ValueError(f"the text has {len(text)} bytes, but {self._size - 1} fit")
        return text.ljust(self._size, b"\0")

    def _decode(self, data: bytes, world: World) -> str:
        return data.partition(b"\0")[0].decode(errors="replace")


class Blob(Type[bytes]):
    def __init__(self, capacity: int, fixed: bool) -> None:
        self._capacity = capacity
        super().__init__(capacity, 1, not fixed, type=FieldType.BYTES)

    def _storage(self) -> object:
        return super()._storage(), self._capacity

    def _ctype(self) -> Any:
        return self._counted(ctypes.c_uint8 * self._capacity)

    def _encode(self, value: bytes, world: World | None) -> bytes:
        content = memoryview(value).tobytes()
        return self._fill(content, len(content), self._capacity)

    def _decode(self, data: bytes, world: World) -> bytes:
        return data[self._start:][:self._count(data, self._capacity)]


class Array(Type[Sequence[T]]):
    def __init__(self, element: Type[T], capacity: int, fixed: bool, key: str | None) -> None:
        _need_type(element, "element")
        if isinstance(element, Array) or element._start:
            raise Error(ResultCode.ERROR_SCHEMA, "an array's element cannot be an array or have a "
                        "count; put it in a struct")
        if element._desc["type"] == FieldType.COLLECTION:
            raise Error(ResultCode.ERROR_SCHEMA, "a collection is only for a class's own fields")
        if capacity < 1:
            raise Error(ResultCode.ERROR_SCHEMA, "an array's capacity must be at least 1")
        self._element = element
        self._capacity = capacity
        super().__init__(element._size * capacity, element._alignment, not fixed,
                         capacity=capacity, key=key, **element._desc)

    def _storage(self) -> object:
        return super()._storage(), self._element._storage()

    def _ctype(self) -> Any:
        return self._counted(self._element._ctype() * self._capacity)

    def _encode(self, value: Sequence[T], world: World | None) -> bytes:
        parts = [encode(self._element, each, world, f"element {i}") for i, each in enumerate(value)]
        return self._fill(b"".join(parts), len(parts), self._capacity)

    def _decode(self, data: bytes, world: World) -> Sequence[T]:
        size = self._element._size
        end = self._start + size * self._count(data, self._capacity)
        return tuple(self._element._decode(data[at:at + size], world)
                     for at in range(self._start, end, size))


class Layout:
    """Named values, one after another: a state, an RPC's arguments or a nested struct."""

    def __init__(self, members: Sequence[tuple[str, Type[Any], dict[str, Any]]],
                 alignment: int = 1) -> None:
        self.slots: list[tuple[str, Type[Any], int]] = []
        self.alignment = alignment
        end, descs = 0, []
        for name, kind, options in members:
            _need_type(kind, name)
            offset = _aligned(end, kind._alignment)
            self.slots.append((name, kind, offset))
            descs.append(kind._describe(name, offset, **options))
            end, self.alignment = offset + kind._size, max(self.alignment, kind._alignment)
        self.size = _aligned(end, self.alignment)
        self.desc = ctypes.pointer(describe(
            raw.onrep_struct_desc, struct_size=self.size, field_count=len(descs),
            fields=(raw.onrep_field_desc * len(descs))(*descs)))

    def encode(self, values: Sequence[object], world: World | None, place: str) -> bytes:
        data = bytearray(self.size)
        for (name, kind, at), value in zip(self.slots, values, strict=True):
            data[at:at + kind._size] = encode(kind, value, world, f'{place} "{name}"')
        return bytes(data)

    def decode(self, data: bytes, world: World) -> dict[str, Any]:
        return {name: kind._decode(data[at:at + kind._size], world)
                for name, kind, at in self.slots}


class Struct(Type[T]):
    def __init__(self, make: Callable[..., T], members: dict[str, Type[Any]]) -> None:
        self._make = make
        self._layout = Layout([(name, kind, {}) for name, kind in members.items()])
        super().__init__(self._layout.size, self._layout.alignment, type=FieldType.STRUCT,
                         members=self._layout.desc)

    def _storage(self) -> object:
        return [(name, kind._storage()) for name, kind, _ in self._layout.slots]

    def _ctype(self) -> Any:
        return structure([(name, kind._ctype(), at) for name, kind, at in self._layout.slots],
                         self._size)

    def _encode(self, value: Any, world: World | None) -> bytes:
        names = [name for name, _, _ in self._layout.slots]
        values = value if type(value) is tuple else [getattr(value, name) for name in names]
        if len(values) != len(names):
            raise ValueError(f"expected {', '.join(names)}, not {value!r}")
        return self._layout.encode(values, world, "member")

    def _decode(self, data: bytes, world: World) -> T:
        return self._make(**self._layout.decode(data, world))


class Integers:
    """Makes an integer type, with a range if `min` or `max` is not zero."""

    def __init__(self, code: FieldType, form: str) -> None:
        self._code, self._form = code, form

    def __call__(self, min: int = 0, max: int = 0) -> Type[int]:
        if self._code == FieldType.U64:
            # The descriptor's bounds are signed, and read as unsigned.
            min, max = (each - 2**64 if 2**63 <= each < 2**64 else each for each in (min, max))
        return Number(self._code, self._form, int, int_min=min, int_max=max)


class Reals(Generic[T]):
    """Makes a type of reals, with a range if `min` or `max` is not zero, quantised by `step`."""

    def __init__(self, code: FieldType, form: str, make: Callable[..., T]) -> None:
        self._code, self._form, self._make = code, form, make

    def __call__(self, min: float = 0, max: float = 0, step: float = 0) -> Type[T]:
        return Number(self._code, self._form, self._make, min=min, max=max, step=step)


i8, u8 = Integers(FieldType.I8, "b"), Integers(FieldType.U8, "B")
i16, u16 = Integers(FieldType.I16, "h"), Integers(FieldType.U16, "H")
i32, u32 = Integers(FieldType.I32, "i"), Integers(FieldType.U32, "I")
i64, u64 = Integers(FieldType.I64, "q"), Integers(FieldType.U64, "Q")
f32: Reals[float] = Reals(FieldType.F32, "f", float)
f64: Reals[float] = Reals(FieldType.F64, "d", float)
angle: Reals[float] = Reals(FieldType.ANGLE, "f", float)
vec2: Reals[Vec2] = Reals(FieldType.VEC2, "ff", Vec2)
vec3: Reals[Vec3] = Reals(FieldType.VEC3, "fff", Vec3)
dvec2: Reals[Vec2] = Reals(FieldType.DVEC2, "dd", Vec2)
dvec3: Reals[Vec3] = Reals(FieldType.DVEC3, "ddd", Vec3)


def quat(step: float = 0) -> Type[Quat]:
    return Number(FieldType.QUAT, "ffff", Quat, step=step)


def boolean() -> Type[bool]:
    return Number(FieldType.BOOL, "?", bool)


def string(max_bytes: int) -> Type[str]:
    """Up to `max_bytes` of UTF-8: char[max_bytes + 1] in C."""
    return String(max_bytes + 1, 1, type=FieldType.STRING)


def blob(capacity: int, *, fixed: bool = False) -> Type[bytes]:
    """Up to `capacity` bytes, or exactly so many if `fixed`."""
    return Blob(capacity, fixed)


def array(element: Type[T], capacity: int, *, fixed: bool = False,
          key: str | None = None) -> Type[Sequence[T]]:
    """Up to `capacity` elements, or exactly so many if `fixed`. It reads as a tuple."""
    return Array(element, capacity, fixed, key)


def struct(make: Callable[..., T], /, **members: Type[Any]) -> Type[T]:
    """Values of `make`, such as a NamedTuple, which has the members as keywords and attributes.
    A plain tuple of the members can be written too."""
    return Struct(make, members)
