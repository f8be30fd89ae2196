"""A player of server.c's game, written from docs/messages.md alone."""

from bits import Bits
from connection import Connection

CALL, SPAWN, SYNCED, JOIN, WELCOME = 0, 1, 9, 10, 11
MULTIPLY, ANSWER = 0, 1
LEAST_FACTOR, FACTOR_BITS = 2, 5  # from 2 to 20


def next_of(connection: Connection, kind: int) -> Bits:
    """Returns what follows the kind, in the next message of that kind."""
    while True:
        message = Bits(connection.receive())
        if message.get_golomb(1) == kind:
            return message


def join(connection: Connection, schema_hash: int, password: bytes = b"",
         ticket: bytes = b"") -> tuple[int, int]:
    """Joins as a ready player, and returns its peer and the tick rate."""
    connection.shake_hands()
    request = Bits().put_golomb(JOIN, 1).put(1, 1).put(0, 1).put(schema_hash, 64)
    connection.send(bytes(request.put_sized(password, 8).put_sized(ticket, 16)))
    _, peer, _, tick_rate = map(next_of(connection, WELCOME).get, (2, 64, 64, 16))
    return peer, tick_rate


class Player:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.peer = self.tick_rate = self.actor = self.owner = 0

    def join(self, schema_hash: int, password: bytes, ticket: bytes = b"") -> None:
        """Joins, and waits for its actor."""
        self.peer, self.tick_rate = join(self.connection, schema_hash, password, ticket)
        spawn = next_of(self.connection, SPAWN)
        spawn.get_golomb(8)  # the slot
        spawn.get_golomb(0)  # the tick; the only class takes no bits
        self.actor = spawn.get_handle()
        spawn.get_golomb(6)  # the age
        spawn.get(1)  # whether it is new
        self.owner = spawn.get_handle()
        next_of(self.connection, SYNCED)

    def ask(self, number: int, factor: int) -> None:
        call = Bits().put_golomb(CALL, 1).put_handle(self.actor).put_golomb(MULTIPLY, 0)
        self.connection.send(bytes(call.put(number, 32).put(factor - LEAST_FACTOR, FACTOR_BITS)))

    def next_answer(self) -> int:
        call = next_of(self.connection, CALL)
        if (call.get_handle(), call.get_golomb(0)) != (self.actor, ANSWER):
            raise ValueError("the server called something else")
        return call.get(32)
