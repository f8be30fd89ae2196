"""Reads records, written from "Records" in docs/messages.md alone."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import NamedTuple

from bits import Bits, signed
from codes import Code, first_size_code, plain_code, read_code
from values import Field, Lane, Lanes

GROUP_LANES, MOST_UNLISTED_GROUPS = 8, 6
# The greatest age, and the greatest residual, of each level but the last.
AGE_LEVELS, RESIDUAL_LEVELS = (2, 3, 5), (4, 15, 63)


class Baseline(NamedTuple):
    newer: Lanes
    older: Lanes
    age: int
    span: int


def modulus(lane: Lane) -> int:
    return lane.maximum + 1 if lane.is_angle else 1 << lane.width


def predict(lane: Lane, gained_reach: int, newer: int, older: int) -> int:
    size = modulus(lane)
    step = (newer - older) % size
    if 2 * step >= size:
        step -= size
    travel = ((step * gained_reach + 128 + 2**31) % 2**32 - 2**31) // 256
    return (newer + travel) % size


@dataclass(frozen=True)
class Book:
    """How one class is coded in one edition."""

    shape: list[Lane]
    has_no_condition: list[bool]  # by lane
    groups: list[range]
    gains: list[int]
    codes: list[Code]

    def revised(self, bits: Bits) -> "Book":
        gains = [bits.get(3) for _ in self.shape] if bits.get(1) else self.gains
        codes = list(self.codes)
        for number in bits.get_list():
            codes[number] = read_code(bits, codes[number].alphabet)
        return replace(self, gains=gains, codes=codes)

    def read_record(self, bits: Bits, baseline: Baseline) -> Lanes:
        newer, older, age, span = baseline
        reach = (round(65536 / span) * age + 512) // 1024 if span else 0
        lanes = [predict(lane, gain * reach, new, old)
                 for lane, gain, new, old in zip(self.shape, self.gains, newer, older)]
        moved = [new != old for new, old in zip(newer, older)]
        level = bisect_left(AGE_LEVELS, age)
        count = len(self.groups)
        for number in bits.get_list() if count > MOST_UNLISTED_GROUPS else range(count):
            group = self.groups[number]
            m = sum((moved[i] and self.has_no_condition[i]) << k for k, i in enumerate(group))
            pattern = self.codes[16 * number + (m % 16 | m // 16)].read(bits)
            for i in (i for k, i in enumerate(group) if pattern >> k & 1):
                size = self.codes[16 * count + 8 * i + 2 * level + moved[i]].read(bits)
                z = size + 1 if size < 7 else (1 << size - 4) + bits.get(size - 4)
                lanes[i] = (lanes[i] + signed(z)) % modulus(self.shape[i])
                level = bisect_left(RESIDUAL_LEVELS, z)
        return [min(value, lane.maximum) for value, lane in zip(lanes, self.shape)]


def first_book(inline_fields: list[Field]) -> Book:
    """That of edition 0."""
    shape = [lane for field in inline_fields for lane in field.shape]
    groups = [range(len(shape))[at:at + GROUP_LANES] for at in range(0, len(shape), GROUP_LANES)]
    codes = [plain_code(1 << len(group)) for group in groups for _ in range(16)]
    for lane in shape:
        codes += [first_size_code((1, 1, 3, 7)[lane.width] if lane.width < 4
                                  else lane.width + 4)] * 8
    return Book(shape, [not field.condition for field in inline_fields for _ in field.shape],
                groups, [4 * lane.is_real for lane in shape], codes)
