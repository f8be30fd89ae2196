"""Reads lanes, blobs and edits. Written from "Values" in docs/messages.md alone."""

from bits import Bits
from values import Field, Lane, Lanes, Reference, padded, split

Collection = dict[int, Lanes]  # the elements, by the number in their keys' lanes


def trimmed(lanes: Lanes) -> Lanes:
    return lanes[:max((i + 1 for i, lane in enumerate(lanes) if lane), default=0)]


def read_lanes(bits: Bits, shape: list[Lane]) -> Lanes:
    lanes: Lanes = []
    while len(lanes) < len(shape):
        lane = shape[len(lanes)]
        if lane.starts_reference and len(lanes) + 1 < len(shape):
            lanes += Reference().lanes(bits.get_handle())
        else:
            lanes.append(bits.get(lane.width))
    return lanes


def read_stretch(bits: Bits, shape: list[Lane], base: Lanes) -> Lanes:
    base = padded(base, len(shape))
    lanes: Lanes = []
    while len(lanes) < len(shape):
        lanes += base[len(lanes):len(lanes) + bits.get_golomb(0)]
        if len(lanes) < len(shape):
            lanes += read_lanes(bits, shape[len(lanes):len(lanes) + bits.get_golomb(0) + 1])
    return lanes


def read_keyed(bits: Bits, shape: list[Lane], base: Lanes, element_lanes: int) -> Lanes:
    lanes = read_stretch(bits, shape[:1], base)
    while len(lanes) < len(shape):
        length, source = bits.get_golomb(3) + 1, bits.get_golomb(3)
        lanes += read_stretch(bits, shape[len(lanes):len(lanes) + length * element_lanes],
                              base[1 + (source - 1) * element_lanes:] if source else [])
    return lanes


def read_blob(bits: Bits, field: Field, base: Lanes) -> Lanes:
    shape = field.shape[:len(base) if bits.get(1) else bits.get_golomb(2)]
    if field.key and base and bits.get(1):
        return read_keyed(bits, shape, base, len(field.element.shape))
    return read_stretch(bits, shape, base)


def read_element(bits: Bits, field: Field, key: int, before: Lanes) -> Lanes:
    before = padded(before, len(field.shape))
    lanes: Lanes = []
    for member in field.members:
        size = len(member.shape)
        if member.name == field.key:
            lanes += split(key, size)
        elif not bits.get(1):
            lanes += before[len(lanes):len(lanes) + size]
        elif member.is_blob:
            lanes += padded(read_blob(bits, member, []), size)
        else:
            lanes += read_lanes(bits, member.shape)
    return lanes


def read_edits(bits: Bits, field: Field, elements: Collection) -> None:
    key = 0
    while bits.get(1):
        if width := bits.get_golomb(1):
            key += (1 << width - 1) + bits.get(width - 1)
        if bits.get(1):
            elements[key] = read_element(bits, field, key, elements.get(key, []))
        else:
            del elements[key]
        key += 1
