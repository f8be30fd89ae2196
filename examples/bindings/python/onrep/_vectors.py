"""The values of vector and quaternion fields. They are tuples, so they cannot change."""

import math
import operator
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, NamedTuple, TypeVar

V = TypeVar("V", bound="Vector")


class Vector(tuple[float, ...]):
    """Adds to and subtracts from a vector or a tuple of its own size, and scales by a number."""

    __slots__ = ()

    def _combine(self: V, combine: Callable[[Any, Any], float], other: object) -> V:
        if not isinstance(other, (tuple, list)):
            return NotImplemented
        if len(other) != len(self):
            raise TypeError(f"{self!r} and {other!r} differ in size")
        return tuple.__new__(type(self), map(combine, self, other))

    def _scale(self: V, combine: Callable[[Any, Any], float], factor: object) -> V:
        if not isinstance(factor, Real):
            return NotImplemented
        return tuple.__new__(type(self), (combine(each, float(factor)) for each in self))

    def _is_joined_with(self, other: object) -> bool:
        """As in `flat + (0,)`, which makes three components of two."""
        return type(other) is tuple and len(other) != len(self)

    def __add__(self: V, other: Sequence[float]) -> V:  # type: ignore[override]
        if self._is_joined_with(other):
            return (*self, *other)  # type: ignore[return-value]
        return self._combine(operator.add, other)

    def __radd__(self: V, other: Sequence[float]) -> V:
        if self._is_joined_with(other):
            return NotImplemented
        return self._combine(operator.add, other)

    def __sub__(self: V, other: Sequence[float]) -> V:
        return self._combine(operator.sub, other)

    def __rsub__(self: V, other: Sequence[float]) -> V:
        return self._combine(lambda own, others: float(others - own), other)

    def __mul__(self: V, factor: float) -> V:  # type: ignore[override]
        return self._scale(operator.mul, factor)

    def __rmul__(self: V, factor: float) -> V:  # type: ignore[override]
        return self._scale(operator.mul, factor)

    def __truediv__(self: V, divisor: float) -> V:
        return self._scale(operator.truediv, divisor)

    def __neg__(self: V) -> V:
        return self * -1

    def dot(self, other: Sequence[float]) -> float:
        return sum(a * b for a, b in zip(self, other, strict=True))

    def length(self) -> float:
        return math.hypot(*self)


class _Vec2(NamedTuple):
    x: float
    y: float


class _Vec3(NamedTuple):
    x: float
    y: float
    z: float


class Vec2(Vector, _Vec2):
    __slots__ = ()


class Vec3(Vector, _Vec3):
    __slots__ = ()


class Quat(NamedTuple):
    x: float
    y: float
    z: float
    w: float
