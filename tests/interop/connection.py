"""A client's end of a connection, written from docs/protocol.md alone.

It is as simple as that page allows: it never waits for congestion, and sends again what is not
acknowledged in time.
"""

import socket
import time
from collections import deque
from typing import Callable, Optional

from dissononce.exceptions.decrypt import DecryptFailedException

from handshake import new_handshake

CHALLENGE, WELCOME, REFUSAL = 2, 3, 4
MORE_ACKS, PROBE, ECHO, GOODBYE, STREAM, PAYLOAD, PING, PACKET = (1 << bit for bit in range(8))
REASON_CLOSED = 1
HEADER_BYTES = 12
CHUNK_BYTES = 1100
RESEND_SECONDS = 0.2
PATIENCE_SECONDS = 30.0


class Ended(Exception):
    """The server refused, or said goodbye."""

    def __init__(self, reason: int, text: str) -> None:
        super().__init__(reason, text)
        self.reason, self.text = reason, text


def widen(near: int, low: int, bits: int) -> int:
    span = 1 << bits
    above = near + (low - near) % span
    return above - span if above - near >= span // 2 and above >= span else above


def little(value: int, size: int) -> bytes:
    return (value % (1 << 8 * size)).to_bytes(size, "little")


class Reader:
    def __init__(self, data: bytes) -> None:
        self.rest = data

    def take(self, size: int) -> bytes:
        if size > len(self.rest):
            raise ValueError("the server sent less than it announced")
        taken, self.rest = self.rest[:size], self.rest[size:]
        return taken

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def chunks(self) -> list[tuple[int, bytes]]:
        head = self.number(3)
        size = self.number(2) if head >> 23 else len(self.rest)
        data = self.take(size % 2**15)
        return [(head % 2**23, data)] + (self.chunks() if size >> 15 else [])


class Connection:
    def __init__(self, port: int, version: int = 2) -> None:
        self.port = port
        self.start = b"\x01onrp" + little(version, 2) + b"\x01"
        self.socket = self.open_socket()
        self.server_key = self.id = b""
        self.sent = self.acked = self.highest = 0
        self.seen: set[int] = set()
        self.taken: set[int] = set()  # the packets that this side acknowledges
        self.taken_at = 0.0
        self.in_flight: dict[int, tuple[float, bytes]] = {}  # by packet: when, and which chunk
        self.queued = self.position = 0  # in the outgoing stream, and in the incoming one
        self.early_chunks: list[tuple[int, bytes]] = []  # beyond a gap, with their offsets
        self.unparsed = b""
        self.messages: deque[bytes] = deque()
        self.is_lost: Callable[[], bool] = lambda: False  # asked of each packet, either way
        # Gets a packet's number and payload, and says whether it took that.
        self.take_payload: Callable[[int, bytes], bool] = lambda number, payload: False

    def now(self) -> float:
        return time.monotonic()

    def open_socket(self) -> socket.socket:
        opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        opened.connect(("127.0.0.1", self.port))
        opened.settimeout(RESEND_SECONDS / 4)
        return opened

    def send_datagram(self, datagram: bytes) -> None:
        self.socket.send(datagram)

    def next_datagram(self) -> bytes:
        try:
            return self.socket.recv(1200)
        except TimeoutError:
            return b""

    def shake_hands(self) -> None:
        noise = new_handshake(True, self.start)
        key = bytearray()
        noise.write_message(b"", key)
        cookie = bytes(16)
        deadline = self.now() + PATIENCE_SECONDS
        while self.now() < deadline:
            self.send_datagram(self.start + key + cookie + bytes(72))
            answer = self.next_datagram()
            if answer[1:9] != key[:8]:
                continue
            if answer[0] == REFUSAL:
                raise Ended(answer[9], f"version {Reader(answer[10:]).number(2)}")
            if answer[0] == CHALLENGE:
                cookie = answer[9:]
            if answer[0] == WELCOME:
                payload = bytearray()
                self.to_server, self.to_client = noise.read_message(answer[9:], payload)
                self.server_key, self.id = noise.rs.data, bytes(payload)
                return
        raise TimeoutError("no welcome came")

    def send_packet(self, flags: int, frames: bytes = b"") -> None:
        self.sent += 1
        ack = max(self.taken, default=0)
        bits = sum(1 << i for i in range(24) if ack - 1 - i in self.taken)
        delay = min(int((self.now() - self.taken_at) * 1000), 255)
        header = (little(PACKET | flags, 1) + self.id + little(self.sent, 2) + little(ack, 2)
                  + little(bits, 3) + little(delay, 1))
        self.to_server.set_nonce(self.sent)
        if not self.is_lost():
            self.send_datagram(header + self.to_server.encrypt_with_ad(header, frames))

    def send_chunk(self, chunk: bytes) -> None:
        self.send_packet(STREAM, chunk)
        self.in_flight[self.sent] = (self.now(), chunk)

    def send(self, message: bytes) -> None:
        size, data = len(message), b""
        while size >= 0x80:
            size, data = size >> 7, data + little(size | 0x80, 1)
        self.write(data + little(size, 1) + message)

    def write(self, data: bytes) -> None:
        for at in range(0, len(data), CHUNK_BYTES):
            self.send_chunk(little((self.queued + at) % 2**23, 3) + data[at:at + CHUNK_BYTES])
        self.queued += len(data)

    def read_acks(self, low: int, bits: int) -> None:
        ack = self.acked + (low - self.acked) % 2**16
        if ack > self.sent:
            return
        self.acked = ack
        for number in [ack] + [ack - 1 - i for i in range(bits.bit_length()) if bits >> i & 1]:
            self.in_flight.pop(number, None)

    def store(self, low: int, data: bytes) -> None:
        self.early_chunks.append((widen(self.position, low, 23), data))
        self.early_chunks.sort()
        while self.early_chunks and self.early_chunks[0][0] <= self.position:
            offset, data = self.early_chunks.pop(0)
            fresh = data[self.position - offset:]
            self.position += len(fresh)
            self.unparsed += fresh

    def cut_message(self) -> Optional[bytes]:
        size = 0
        for at, byte in enumerate(self.unparsed[:5]):
            size |= (byte & 0x7F) << 7 * at
            if byte < 0x80:
                rest = self.unparsed[at + 1:]
                if len(rest) < size:
                    return None
                self.unparsed = rest[size:]
                return rest[:size]
        return None

    def read_frames(self, number: int, flags: int, frames: Reader) -> bool:
        """Reads those after the acks, and returns whether to acknowledge the packet."""
        if flags & PROBE:
            self.send_packet(ECHO, frames.take(8))
        if flags & ECHO:
            frames.take(8)
        if flags & GOODBYE:
            raise Ended(frames.number(1), frames.take(frames.number(1)).decode())
        for chunk in frames.chunks() if flags & STREAM else []:
            self.store(*chunk)
        if bool(frames.rest) != bool(flags & PAYLOAD):
            raise ValueError("the frames do not fill the packet")
        while message := self.cut_message():
            self.messages.append(message)
        return not frames.rest or self.take_payload(number, frames.rest)

    def read_packet(self, datagram: bytes) -> None:
        header = Reader(datagram)
        flags, connection_id = header.number(1), header.take(3)
        number = widen(self.highest, header.number(2), 16)
        ack, bits = header.number(2), header.number(3)
        if not flags & PACKET or connection_id != self.id or number in self.seen:
            return
        self.to_client.set_nonce(number)
        try:
            frames = Reader(
                self.to_client.decrypt_with_ad(datagram[:HEADER_BYTES], datagram[HEADER_BYTES:]))
        except DecryptFailedException:
            return
        self.seen.add(number)
        if flags & MORE_ACKS:
            bits |= frames.number(frames.number(1)) << 24
        if number > self.highest:
            self.highest = number
            self.read_acks(ack, bits)
        if self.read_frames(number, flags, frames):
            self.taken.add(number)
            self.taken_at = self.now()
        if flags & (STREAM | PAYLOAD | PING):
            self.send_packet(0)

    def run_until(self, is_done: Callable[[], object]) -> None:
        deadline = self.now() + PATIENCE_SECONDS
        while not is_done():
            if self.now() > deadline:
                raise TimeoutError("the server did not answer")
            for number, (when, chunk) in list(self.in_flight.items()):
                if self.now() - when > RESEND_SECONDS:
                    del self.in_flight[number]
                    self.send_chunk(chunk)
            datagram = self.next_datagram()
            if datagram and not self.is_lost():
                self.read_packet(datagram)

    def receive(self) -> bytes:
        self.run_until(lambda: self.messages)
        return self.messages.popleft()

    def move(self) -> None:
        """Goes on from another port, as when a router forgets its mapping."""
        old, self.socket = self.socket, self.open_socket()
        old.close()

    def say_goodbye(self, text: str) -> None:
        self.run_until(lambda: not self.in_flight)
        words = text.encode()
        for _ in range(3):
            self.send_packet(GOODBYE, bytes([REASON_CLOSED, len(words)]) + words)
