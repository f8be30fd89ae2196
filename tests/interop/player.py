"""A player of server.c's game, written from docs/messages.md alone."""

from connection import Connection

CALL, SPAWN, SYNCED, JOIN, WELCOME = 0, 1, 9, 10, 11
INDEX_BITS = (2, 10, 17, 24)
MULTIPLY, ANSWER = 0, 1
LEAST_FACTOR, FACTOR_BITS = 2, 5  # from 2 to 20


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


class Player:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.peer = self.tick_rate = self.actor = self.owner = 0

    def next_of(self, kind: int) -> Bits:
        """Returns what follows the kind, in the next message of that kind."""
        while True:
            message = Bits(self.connection.receive())
            if message.get_golomb(1) == kind:
                return message

    def join(self, schema_hash: int, password: bytes, ticket: bytes = b"") -> None:
        """Joins as a ready player, and waits for its actor."""
        self.connection.shake_hands()
        join = Bits().put_golomb(JOIN, 1).put(1, 1).put(0, 1).put(schema_hash, 64)
        self.connection.send(bytes(join.put_sized(password, 8).put_sized(ticket, 16)))

        welcome = self.next_of(WELCOME)
        _, self.peer, _, self.tick_rate = map(welcome.get, (2, 64, 64, 16))

        spawn = self.next_of(SPAWN)
        spawn.get_golomb(8)  # the slot
        spawn.get_golomb(0)  # the tick; the only class takes no bits
        self.actor = spawn.get_handle()
        spawn.get_golomb(6)  # the age
        spawn.get(1)  # whether it is new
        self.owner = spawn.get_handle()
        self.next_of(SYNCED)

    def ask(self, number: int, factor: int) -> None:
        call = Bits().put_golomb(CALL, 1).put_handle(self.actor).put_golomb(MULTIPLY, 0)
        self.connection.send(bytes(call.put(number, 32).put(factor - LEAST_FACTOR, FACTOR_BITS)))

    def next_answer(self) -> int:
        call = self.next_of(CALL)
        if (call.get_handle(), call.get_golomb(0)) != (self.actor, ANSWER):
            raise ValueError("the server called something else")
        return call.get(32)
