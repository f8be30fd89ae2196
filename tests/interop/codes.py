"""Huffman codes, written from "Codes" in docs/messages.md alone."""

import heapq
from functools import cache

from bits import Bits

LONGEST_WORD = 15


class Code:
    def __init__(self, alphabet: int, lengths: dict[int, int]) -> None:
        self.alphabet = alphabet  # also the escape
        self.symbols: dict[tuple[int, int], int] = {}  # by length and word
        word = last_length = 0
        for length, symbol in sorted((length, symbol) for symbol, length in lengths.items()):
            word <<= length - last_length
            self.symbols[length, word] = symbol
            word, last_length = word + 1, length

    def read(self, bits: Bits) -> int:
        length = word = 0
        while (length, word) not in self.symbols:
            length, word = length + 1, word << 1 | bits.get(1)
        symbol = self.symbols[length, word]
        return bits.get((self.alphabet - 1).bit_length()) if symbol == self.alphabet else symbol


def read_code(bits: Bits, alphabet: int) -> Code:
    lengths: dict[int, int] = {}
    symbol, room = 0, 1 << LONGEST_WORD
    while room > 0:
        symbol += bits.get_golomb(0)
        lengths[symbol] = bits.get(4)
        room -= 1 << LONGEST_WORD - lengths[symbol]
        symbol += 1
    return Code(alphabet, lengths)


@cache
def plain_code(alphabet: int) -> Code:
    return Code(alphabet, {alphabet: 0})


@cache
def first_size_code(alphabet: int) -> Code:
    """That of edition 0."""
    if alphabet == 1:
        return plain_code(alphabet)
    weights = [600, 600, 300, 300, 200, 200, 150, 700]
    while len(weights) < alphabet:
        weights.append(max(weights[-1] - weights[-1] // 4, 30))
    lengths = dict.fromkeys(range(alphabet), 0)
    trees = sorted((weights[symbol], symbol, [symbol]) for symbol in lengths)
    for rank in range(alphabet, 2 * alphabet - 1):
        one, other = heapq.heappop(trees), heapq.heappop(trees)
        for symbol in one[2] + other[2]:
            lengths[symbol] += 1
        heapq.heappush(trees, (one[0] + other[0], rank, one[2] + other[2]))
    return Code(alphabet, lengths)
