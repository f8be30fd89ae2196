"""The notation of docs/messages.md."""

from typing import Iterator

INDEX_BITS = (2, 10, 17, 24)


def signed(number: int) -> int:
    """Counts in the order 0, -1, 1, -2."""
    return -(number + 1) // 2 if number % 2 else number // 2


class Bits:
    """A message: written at its end, and read from its start."""

    def __init__(self, data: bytes = b"") -> None:
        self.value, self.length = int.from_bytes(data, "little"), 8 * len(data)

    def __bytes__(self) -> bytes:
        return self.value.to_bytes((self.length + 7) // 8, "little")

    def put(self, value: int, count: int) -> "Bits":
        self.value |= value % (1 << count) << self.length
        self.length += count
        return self

    def get(self, count: int) -> int:
        if count > self.length:
            raise ValueError("the message is too short")
        value = self.value % (1 << count)
        self.value >>= count
        self.length -= count
        return value

    def put_sized(self, data: bytes, size_bits: int) -> "Bits":
        return self.put(len(data), size_bits).put(int.from_bytes(data, "little"), 8 * len(data))

    def put_golomb(self, value: int, order: int) -> "Bits":
        value += 1 << order
        top = value.bit_length() - 1
        return self.put(0, top - order).put(1, 1).put(value, top)

    def get_golomb(self, order: int) -> int:
        top = order
        while not self.get(1):
            top += 1
        return (1 << top) + self.get(top) - (1 << order)

    def put_handle(self, handle: int) -> "Bits":
        index = handle % (1 << 24)
        width = next(i for i, bits in enumerate(INDEX_BITS) if index < 1 << bits)
        rest = 4 * (((handle >> 24) - 1) % (1 << 27)) + (handle >> 51)
        return self.put(1, 1).put(width, 2).put(index, INDEX_BITS[width]).put_golomb(rest, 0)

    def get_handle(self) -> int:
        if not self.get(1):
            return 0
        index = self.get(INDEX_BITS[self.get(2)])
        rest = self.get_golomb(0)
        return index | (rest // 4 + 1) % (1 << 27) << 24 | rest % 4 << 51

    def get_bytes(self, size: int) -> bytes:
        return self.get(8 * size).to_bytes(size, "little")

    def get_list(self) -> Iterator[int]:
        """Yields each item's number. The caller reads the item."""
        number = -1
        while step := self.get_golomb(0):
            number += step
            yield number

    def is_padding(self) -> bool:
        return self.length < 8 and not self.value
