"""Values as lanes, written from "Lanes" in docs/messages.md alone.

A value has the form that it has in a schema's JSON.
"""

import math
import struct
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

Json = Any
Lanes = list[int]

# By type: the components, and the format of each.
REALS = {"F32": (1, "f"), "F64": (1, "d"), "VEC2": (2, "f"), "VEC3": (3, "f"), "DVEC2": (2, "d"),
         "DVEC3": (3, "d")}


class Lane(NamedTuple):
    maximum: int
    is_real: bool = False
    is_angle: bool = False
    starts_reference: bool = False

    @property
    def width(self) -> int:
        return self.maximum.bit_length()


def padded(lanes: Lanes, count: int) -> Lanes:
    return lanes + [0] * (count - len(lanes))


def joined(lanes: Lanes) -> int:
    return sum(lane << 32 * i for i, lane in enumerate(lanes))


def split(number: int, count: int) -> Lanes:
    return [number >> 32 * i & 0xFFFFFFFF for i in range(count)]


def number_shape(maximum: int, is_real: bool = False) -> list[Lane]:
    if maximum < 1 << 32:
        return [Lane(maximum, is_real)]
    return [Lane(0xFFFFFFFF, is_real), Lane(maximum >> 32, is_real)]


class Form(ABC):
    """How one kind of value lies in lanes."""

    shape: list[Lane]

    @abstractmethod
    def value(self, lanes: Lanes) -> Json: ...

    @abstractmethod
    def lanes(self, value: Json) -> Lanes: ...


class Integer(Form):
    def __init__(self, kind: str, desc: Json) -> None:
        bits = 1 if kind == "BOOL" else int(kind[1:])
        self.least = -(1 << bits - 1) if kind[0] == "I" else 0
        most = self.least + (1 << bits) - 1
        if "int_min" in desc or "int_max" in desc:
            self.least, most = int(desc.get("int_min", 0)), int(desc.get("int_max", 0))
        self.shape = number_shape(most - self.least)

    def value(self, lanes: Lanes) -> Json:
        return joined(lanes) + self.least

    def lanes(self, value: Json) -> Lanes:
        return split(int(value) - self.least, len(self.shape))


class ExactReal(Form):
    def __init__(self, code: str) -> None:
        self.format = struct.Struct("<" + code)
        self.shape = number_shape((1 << 8 * self.format.size) - 1, True)

    def value(self, lanes: Lanes) -> Json:
        return self.format.unpack(joined(lanes).to_bytes(self.format.size, "little"))[0]

    def lanes(self, value: Json) -> Lanes:
        return split(int.from_bytes(self.format.pack(float(value)), "little"), len(self.shape))


def quotient(bound: float, step: float) -> float:
    steps = bound / step
    is_whole = abs(steps - round(steps)) <= min(abs(steps) * 4 * 2**-52, 0.001)
    return round(steps) if is_whole else steps


class SteppedReal(Form):
    def __init__(self, desc: Json, is_angle: bool = False) -> None:
        self.min, self.max, self.step = desc.get("min", 0), desc.get("max", 0), desc["step"]
        self.first = math.floor(quotient(self.min, self.step))
        last = max(math.ceil(quotient(self.max, self.step)), self.first + 1)
        self.top = last - self.first if self.min < self.max else 0
        self.shape = [Lane(self.top - 1, True, True)] if is_angle else number_shape(self.top, True)

    def value(self, lanes: Lanes) -> Json:
        n = joined(lanes)
        return self.min if n == 0 else self.max if n == self.top else (self.first + n) * self.step

    def lanes(self, value: Json) -> Lanes:
        n = round(value / self.step) - self.first
        n = 0 if value <= self.min else self.top if value >= self.max else n
        return split(n, len(self.shape))


class Quaternion(Form):
    def __init__(self, desc: Json) -> None:
        self.step = desc["step"]
        self.half = round(math.sqrt(0.5) / self.step)
        self.shape = [Lane(3)] + [Lane(2 * self.half, True)] * 3

    def value(self, lanes: Lanes) -> Json:
        parts = [(n - self.half) * self.step for n in lanes[1:]]
        parts.insert(lanes[0], math.sqrt(max(0, 1 - sum(part**2 for part in parts))))
        return parts

    def lanes(self, value: Json) -> Lanes:
        steps = [round(part / self.step) + self.half for part in value]
        choices = ([i, *steps[:i], *steps[i + 1:]] for i in range(4))
        return min((lanes for lanes in choices if 0 <= min(lanes) and max(lanes) <= 2 * self.half),
                   key=lambda lanes: math.dist(self.value(lanes), value))


class Reference(Form):
    shape = [Lane((1 << 24) - 1, starts_reference=True), Lane((1 << 29) - 1)]

    def value(self, lanes: Lanes) -> Json:
        return lanes[0] | lanes[1] << 24

    def lanes(self, value: Json) -> Lanes:
        return [value % (1 << 24), value >> 24]


class Bytes(Form):
    def __init__(self, size: int, is_text: bool) -> None:
        self.size, self.is_text = size - is_text, is_text
        self.shape = [Lane((1 << 8 * min(left, 4)) - 1) for left in range(self.size, 0, -4)]

    def value(self, lanes: Lanes) -> Json:
        data = struct.pack(f"<{len(lanes)}I", *lanes)[:self.size]
        return data.partition(b"\0")[0].decode() if self.is_text else data.hex()

    def lanes(self, value: Json) -> Lanes:
        data = value.encode() if self.is_text else bytes.fromhex(value)
        return split(int.from_bytes(data, "little"), len(self.shape))


class Row(Form):
    """A vector or an array."""

    def __init__(self, parts: list[Form]) -> None:
        self.parts = parts
        self.shape = [lane for part in parts for lane in part.shape]

    def cut(self, lanes: Lanes) -> list[Lanes]:
        rest = iter(lanes)
        return [[next(rest) for _ in part.shape] for part in self.parts]

    def value(self, lanes: Lanes) -> Json:
        return [part.value(own) for part, own in zip(self.parts, self.cut(lanes))]

    def lanes(self, value: Json) -> Lanes:
        return [lane for part, own in zip(self.parts, value) for lane in part.lanes(own)]


class Struct(Row):
    def __init__(self, fields: list["Field"]) -> None:
        super().__init__(list(fields))
        self.fields = fields

    def value(self, lanes: Lanes) -> Json:
        return dict(zip((field.name for field in self.fields), super().value(lanes)))

    def lanes(self, value: Json) -> Lanes:
        return super().lanes([value[field.name] for field in self.fields])


def form_of(kind: str, desc: Json, members: list["Field"]) -> Form:
    """Of one value, or of one element of an array or a collection."""
    if members:
        return Struct(members)
    if kind in REALS:
        count, code = REALS[kind]
        real = SteppedReal(desc) if "step" in desc else ExactReal(code)
        return Row([real] * count) if count > 1 else real
    if kind in ("STRING", "BYTES"):
        return Bytes(desc["element_size"], kind == "STRING")
    if kind in ("ACTOR", "PEER"):
        return Reference()
    if kind == "ANGLE":
        return SteppedReal(desc, is_angle=True)
    return Quaternion(desc) if kind == "QUAT" else Integer(kind, desc)


class Field(Form):
    """A field or a member. For a collection, its shape and values are those of one element."""

    def __init__(self, desc: Json) -> None:
        kind = desc["type"].removeprefix("ONREP_")
        self.name: str = desc["name"]
        self.key: str = desc.get("key", "")
        self.flags: list[str] = desc.get("flags", [])
        self.condition: str = desc.get("condition", "")
        self.capacity: int = desc.get("capacity", 0)
        self.is_counted = "is_counted" in desc
        self.is_collection = kind == "COLLECTION"
        self.is_streamed = "ONREP_STREAMED" in self.flags
        self.members = [Field(member) for member in desc.get("members", {"fields": []})["fields"]]
        self.element = form_of(kind, desc, self.members)
        self.body = Row([self.element] * self.capacity) if self.capacity else self.element
        head = [Lane(self.capacity or desc["element_size"])] if self.is_counted else []
        self.shape = head + self.body.shape
        is_large = len(self.shape) > 256 and "ONREP_OWNER_WRITTEN" not in self.flags
        self.is_blob: bool = (
            self.is_collection or kind == "STRING" or self.is_streamed or self.is_counted
            or is_large or any(member.is_blob for member in self.members))
        if self.is_blob and isinstance(self.body, Bytes):
            self.shape[-1] = Lane(0xFFFFFFFF)
        self.declared_default: Json = desc.get("default")

    def default(self) -> Lanes:
        """Of a class's own field. The JSON leaves out one that is all zeros."""
        if self.declared_default is None:
            return self.lanes(zeroed(self.value([])))
        return self.lanes(self.declared_default)

    def value(self, lanes: Lanes) -> Json:
        lanes = padded(lanes, len(self.shape))
        if not self.is_counted:
            return self.body.value(lanes)
        return self.body.value(lanes[1:])[:lanes[0] if self.capacity else 2 * lanes[0]]

    def lanes(self, value: Json) -> Lanes:
        head = [len(value) if self.capacity else len(value) // 2] if self.is_counted else []
        return padded(head + self.body.lanes(value), len(self.shape))


def zeroed(value: Json) -> Json:
    if isinstance(value, dict):
        return {name: zeroed(part) for name, part in value.items()}
    if isinstance(value, list):
        return [zeroed(part) for part in value]
    return value if isinstance(value, str) else 0
