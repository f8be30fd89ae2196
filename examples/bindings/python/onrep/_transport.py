"""Carrying a world over anything that moves datagrams."""

import ctypes
from collections.abc import Iterable
from typing import Any, NamedTuple

from . import raw
from ._native import Destroyable, Error, bytes_of, c_text, need
from ._threads import all_exclusive, holding
from ._world import World
from .raw import ResultCode

# An address's last byte holds its length, so that it comes back as it was given.
MAX_ADDRESS_BYTES = ctypes.sizeof(raw.onrep_address) - 1


class Datagram(NamedTuple):
    address: bytes
    data: bytes


def _addresses(addresses: Iterable[bytes]) -> Any:
    given = [bytes_of(each, "an address") for each in addresses]
    if any(len(each) > MAX_ADDRESS_BYTES for each in given):
        raise Error(ResultCode.ERROR_LIMIT, f"an address has at most {MAX_ADDRESS_BYTES} bytes")
    packed = b"".join(each.ljust(MAX_ADDRESS_BYTES, b"\0") + bytes([len(each)]) for each in given)
    return (raw.onrep_address * len(given)).from_buffer_copy(packed)


@all_exclusive
class Transport(Destroyable):
    """One more way into a world, beside its sockets. It is destroyed with its world.

    In each frame call `set_time` and `receive`, dispatch and tick the world, and send its
    `datagrams()`. An address is up to 31 bytes of your own, and the first 8 tell hosts apart."""

    def __init__(self, world: World) -> None:
        self.world, self._world_lock = need(World, world), world._world_lock
        with holding(self._world_lock):
            super().__init__("transport", world._need(raw.onrep_transport_create),
                             raw.onrep_transport_destroy)
            world._sockets.add(self)

    def listen(self) -> None:
        """Makes a server answer clients."""
        self._need_alive()
        self.world._do(raw.onrep_listen)

    def connect(self, *addresses: bytes) -> None:
        """Makes a client connect to the first of the server's addresses that answers."""
        self._need_alive()
        self.world._do(raw.onrep_connect, _addresses(addresses), len(addresses))

    def set_unreachable(self, text: str) -> None:
        """Tells a client that the server cannot be reached, and why."""
        self._need_alive()
        self.world._do(raw.onrep_set_unreachable, c_text(text))

    def set_time(self, seconds: float) -> None:
        """On a clock with any start."""
        self.world._refuse_reentry("set_time")
        self.world._check(raw.onrep_transport_set_time(self.pointer, seconds))

    def receive(self, datagrams: Iterable[tuple[bytes, bytes]]) -> None:
        """Takes each datagram as its sender's address and its bytes. Bad ones are only counted."""
        self.world._refuse_reentry("receive")
        given = [Datagram(address, bytes_of(data, "a datagram", 32)) for address, data in datagrams]
        sizes = (ctypes.c_uint32 * len(given))(*(len(each.data) for each in given))
        result = raw.onrep_transport_receive_many(
            self.pointer, _addresses(each.address for each in given),
            b"".join(each.data for each in given), sizes, len(given))
        if result != ResultCode.ERROR_DATAGRAM:
            self.world._check(result)

    def datagrams(self) -> list[Datagram]:
        """Takes those that the world has to send, each with its destination."""
        self.world._refuse_reentry("datagrams")
        datagrams = []
        while found := raw.onrep_transport_next_datagram(self.pointer):
            datagram = found.contents
            address = bytes(datagram.to.contents)
            datagrams.append(Datagram(address[:address[-1]],
                                      ctypes.string_at(datagram.data, datagram.data_size)))
        return datagrams

    def destroy(self) -> None:
        """Its peers time out, unless they come back by another."""
        self.world._sockets.discard(self)
        super().destroy()
