"""Keeps a client's actors, from messages and payloads. Written from docs/messages.md alone.

It knows no levels, and passes over calls and motion.
"""

from itertools import count
from typing import Callable, Optional

from bits import Bits, signed
from records import Baseline, Book, first_book
from slots import Class, Slot
from values import Json

SPAWN, DESPAWN, REFRESH, ANCHOR, STREAMED, PART, EDITION = 1, 2, 3, 4, 6, 7, 8
KEPT = 3
EDITIONS_KEPT = 4

Ages = tuple[int, int]


class Unreadable(Exception):
    """A batch speaks of what the client does not have."""


def read_ages(bits: Bits) -> Ages:
    age = bits.get_golomb(2)
    return age, bits.get_golomb(1) if age and bits.get(1) else 2


class Receiver:
    def __init__(self, schema: Json, on_state: Callable[[Slot, int, str], None]) -> None:
        """`on_state` gets a slot, the tick of its new entry, and a word for what brought that."""
        self.on_state = on_state
        self.classes = [Class(desc) for desc in schema["classes"]]
        self.slots: dict[int, Slot] = {}
        self.first_books = {kind: first_book(kind.inline.fields) for kind in self.classes}
        self.editions: dict[int, dict[Class, Book]] = {}
        self.snapshot_tick = 0
        self.channels: dict[int, tuple[int, bytes]] = {}  # the tick to count from, and the parts
        self.batch_ticks = {0: 0}  # by packet

    def take_message(self, message: bytes, base_of_parts: Optional[int] = None) -> None:
        bits = Bits(message)
        kind = bits.get_golomb(1)
        if kind in (SPAWN, ANCHOR, REFRESH):
            number, back = bits.get_golomb(8), signed(bits.get_golomb(0))
            if base_of_parts is None:
                tick = self.snapshot_tick = self.snapshot_tick - back
            else:
                tick = base_of_parts - back
            readers = {SPAWN: self.read_spawn, ANCHOR: self.read_anchor, REFRESH: self.read_refresh}
            readers[kind](bits, number, tick)
        elif kind == DESPAWN:
            self.end(bits.get_golomb(8), bits.get(3))
        elif kind == STREAMED:
            slot, _ = self.slots[bits.get_golomb(8)], bits.get_golomb(0)
            slot.read_blobs(bits, is_streamed=True)
        elif kind == PART:
            self.read_part(bits)
        elif kind == EDITION:
            self.read_edition(bits)
        else:
            return
        if not bits.is_padding():
            raise ValueError(f"a message of kind {kind} has bits left over")

    def read_spawn(self, bits: Bits, number: int, tick: int) -> None:
        kind = self.classes[bits.get((len(self.classes) - 1).bit_length())]
        slot = self.slots[number] = Slot(kind, bits.get_handle())
        bits.get_golomb(6)  # the age
        bits.get(1)  # whether it is new
        if "ONREP_PREDICTED_SPAWN" in kind.flags:
            bits.get_golomb(8)
        slot.read_anchor(bits, tick)
        self.on_state(slot, tick, "spawn")

    def read_anchor(self, bits: Bits, number: int, tick: int) -> None:
        slot = self.slots[number]
        if slot.kind.has_motion:
            bits.get(1)  # whether it has teleported
        slot.read_anchor(bits, tick)
        self.on_state(slot, tick, "anchor")

    def read_refresh(self, bits: Bits, number: int, tick: int) -> None:
        slot = self.slots[number]
        lanes = slot.read_absolute(bits)
        if tick > slot.newest_tick:
            slot.history[tick] = lanes
            self.on_state(slot, tick, "refresh")
        if bits.get(1):
            self.end(number, bits.get(3))

    def end(self, number: int, ending: int) -> None:
        self.slots[number].is_out_of_sight = True
        if ending != KEPT:
            del self.slots[number]

    def read_part(self, bits: Bits) -> None:
        channel, is_last = bits.get(4), bits.get(1)
        base, data = self.channels.pop(channel, (self.snapshot_tick, b""))
        data += bits.get_bytes(bits.length // 8)
        if is_last:
            self.take_message(data, base)
        else:
            self.channels[channel] = base, data

    def read_edition(self, bits: Bits) -> None:
        books = dict(self.editions[max(self.editions)] if self.editions else self.first_books)
        self.editions[bits.get_golomb(0)] = books
        for kind in (self.classes[class_id] for class_id in bits.get_list()):
            books[kind] = books[kind].revised(bits)
        if len(self.editions) > EDITIONS_KEPT:
            del self.editions[min(self.editions)]

    def take_payload(self, packet: int, payload: bytes) -> bool:
        """Returns whether to acknowledge the packet."""
        bits = Bits(payload)
        while bits.length and bits.get(1):
            bits.get_bytes(bits.get_golomb(4))
        try:
            if not bits.is_padding():
                self.read_batch(bits, packet)
        except Unreadable:
            return False
        return True

    def whole_tick(self, packet: int, short_tick: int) -> int:
        newest = self.batch_ticks[max(self.batch_ticks)]
        if packet > max(self.batch_ticks):
            return newest + (short_tick - newest) % 256
        if not any(other < packet and newest - tick < 256
                   for other, tick in self.batch_ticks.items()):
            raise Unreadable
        return newest - (newest - short_tick) % 256

    def books_of(self, low_bits: int) -> dict[Class, Book]:
        for edition in sorted(self.editions, reverse=True):
            if edition % 32 == low_bits:
                return self.editions[edition]
        raise Unreadable

    def read_batch(self, bits: Bits, packet: int) -> None:
        is_short = has_edition = True
        if not bits.get(1):
            bits.get(1)
            is_short = bool(bits.get(1))
            has_edition = not is_short and bool(bits.get(1))
        tick = self.whole_tick(packet, bits.get(8)) if is_short else bits.get_golomb(8)
        books = self.books_of(bits.get(5)) if has_edition else self.first_books
        self.batch_ticks[packet] = tick
        if bits.get(1):
            self.read_odd_records(bits, tick, books)
        while not bits.is_padding():
            self.read_section(bits, tick, books)

    def read_odd_records(self, bits: Bits, tick: int, books: dict[Class, Book]) -> None:
        order, number, has_more = bits.get(3), -1, True
        while has_more:
            number += 1 + bits.get_golomb(order)
            ages = read_ages(bits)
            if bits.get(1):
                anchor_tick, length = tick - bits.get_golomb(2), bits.get_golomb(5)
                record = Bits().put(bits.get(length), length)
                if number in self.slots and self.slots[number].anchor_tick == anchor_tick:
                    self.read_record(record, number, tick, ages, books)
            else:
                self.read_record(bits, number, tick, ages, books)
            has_more = bool(bits.get(1))

    def read_section(self, bits: Bits, tick: int, books: dict[Class, Book]) -> None:
        ages, order, number = read_ages(bits), bits.get(3), -1
        next_order = order
        for _ in range(bits.get_golomb(3) + 1) if bits.get(1) else count():
            if bits.is_padding():
                return
            gap = bits.get_golomb(next_order)
            number, next_order = number + 1 + gap, 0 if gap < 4 else order
            self.read_record(bits, number, tick, ages, books)

    def read_record(self, bits: Bits, number: int, tick: int, ages: Ages,
                    books: dict[Class, Book]) -> None:
        slot, (age, span) = self.slots.get(number), ages
        if not slot or slot.is_out_of_sight or tick <= slot.anchor_tick:
            raise Unreadable
        if age == 0:
            lanes, cause = slot.read_absolute(bits), "absolute record"
        else:
            newer, older = slot.lanes_at(tick - age), slot.lanes_at(tick - age - span)
            if newer is None or older is None:
                raise Unreadable
            book = books[slot.kind]
            lanes = book.read_record(bits, Baseline(newer, older, age, span))
            cause = "built-in codes" if book is self.first_books[slot.kind] else "learned codes"
        slot.history.setdefault(tick, lanes)
        self.on_state(slot, tick, cause)
