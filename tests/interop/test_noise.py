"""The library's Noise handshake and cipher against dissononce, in both roles."""

import ctypes
import os
import random
import unittest
from typing import Any, NamedTuple, Optional

from dissononce.dh.x25519.private import PrivateKey
from dissononce.dh.x25519.x25519 import X25519DH

from handshake import new_handshake

LIBRARY = ctypes.CDLL(os.environ["NOISE_LIBRARY"])
STATE_BYTES = 256  # more than an onr_noise
FIRST_BYTES = 32
SECOND_BYTES = 96
TAG_BYTES = 16
NONCES = (0, 1, 255, 2**32, 0x0102030405060708, 2**64 - 2)


def call(name: str, *arguments: object) -> bool:
    """Calls a C function. A plain int is a size_t. The result counts only if it is a bool in C."""
    function = getattr(LIBRARY, name)
    function.restype = ctypes.c_bool
    return bool(function(*(ctypes.c_size_t(a) if isinstance(a, int) else a for a in arguments)))


def buffer(size: int) -> "ctypes.Array[ctypes.c_char]":
    return ctypes.create_string_buffer(size)


class Outcome(NamedTuple):
    server_key: bytes
    payload: bytes
    keys: bytes


class OurClient:
    def __init__(self, prologue: bytes, secret: bytes) -> None:
        self.state = buffer(STATE_BYTES)
        first = buffer(FIRST_BYTES)
        call("onr_noise_start", self.state, prologue, len(prologue))
        call("onr_noise_write_first", self.state, secret, first)
        self.first = first.raw

    def read(self, second: bytes) -> Optional[Outcome]:
        key, payload, keys = buffer(32), buffer(max(len(second) - SECOND_BYTES, 0)), buffer(64)
        if not call("onr_noise_read_second", self.state, second, len(second), key, payload, keys):
            return None
        return Outcome(key.raw, payload.raw, keys.raw)


class NoiseTest(unittest.TestCase):
    def setUp(self) -> None:
        self.random = random.Random(1)
        self.secret = self.random.randbytes(32)
        self.static = X25519DH().generate_keypair(PrivateKey(self.secret))

    def their_answer(self, prologue: bytes, first: bytes, payload: bytes) -> tuple[bytes, Any]:
        server = new_handshake(False, prologue, self.static)
        second = bytearray()
        server.read_message(first, bytearray())
        ciphers = server.write_message(payload, second)
        return bytes(second), ciphers

    def our_answer(self, prologue: bytes, first: bytes, payload: bytes) -> tuple[bytes, bytes]:
        """Returns the second message and the keys, or nothing in both."""
        state, second, keys = buffer(STATE_BYTES), buffer(SECOND_BYTES + len(payload)), buffer(64)
        call("onr_noise_start", state, prologue, len(prologue))
        if not call("onr_noise_respond", state, first, self.random.randbytes(32), self.secret,
                    self.static.public.data, payload, len(payload), second, keys):
            return b"", b""
        return second.raw, keys.raw

    def assert_same_ciphers(self, keys: bytes, theirs: Any) -> None:
        for key, cipher in zip((keys[:32], keys[32:]), theirs, strict=True):
            for size, number in enumerate(NONCES):
                header, plain = self.random.randbytes(size), self.random.randbytes(size * 200)
                cipher.set_nonce(number)
                sealed = cipher.encrypt_with_ad(header, plain)
                common = (key, ctypes.c_uint64(number), header, len(header))

                ours = ctypes.create_string_buffer(plain, len(plain) + TAG_BYTES)
                call("onr_noise_seal", *common, ours, len(plain))
                self.assertEqual(ours.raw, sealed)

                opened = buffer(len(plain))
                self.assertTrue(call("onr_noise_open", *common, sealed, len(sealed), opened))
                self.assertEqual(opened.raw, plain)
                self.assertFalse(call("onr_noise_open", *common, sealed, len(sealed) - 1, opened))

    def test_our_client_agrees_with_their_server(self) -> None:
        for size in (0, 1, 64, 1000):
            prologue, payload = self.random.randbytes(size), self.random.randbytes(size)
            client = OurClient(prologue, self.random.randbytes(32))
            second, ciphers = self.their_answer(prologue, client.first, payload)
            outcome = client.read(second)
            assert outcome is not None
            self.assertEqual(outcome.server_key, self.static.public.data)
            self.assertEqual(outcome.payload, payload)
            self.assert_same_ciphers(outcome.keys, ciphers)

    def test_our_server_agrees_with_their_client(self) -> None:
        for size in (0, 1, 64, 1000):
            prologue, payload = self.random.randbytes(size), self.random.randbytes(size)
            client = new_handshake(True, prologue)
            first, received = bytearray(), bytearray()
            client.write_message(b"", first)
            second, keys = self.our_answer(prologue, bytes(first), payload)
            ciphers = client.read_message(second, received)
            self.assertEqual(client.rs.data, self.static.public.data)
            self.assertEqual(received, payload)
            self.assert_same_ciphers(keys, ciphers)

    def test_damaged_answers_do_not_spoil_the_client(self) -> None:
        client = OurClient(b"prologue", self.random.randbytes(32))
        second, ciphers = self.their_answer(b"prologue", client.first, b"payload")
        for at, byte in enumerate(second):
            self.assertIsNone(client.read(second[:at]))
            for bit in (0x01, 0x80):
                self.assertIsNone(client.read(second[:at] + bytes([byte ^ bit]) + second[at + 1:]))
        self.assertIsNone(client.read(self.their_answer(b"another", client.first, b"")[0]))
        outcome = client.read(second)
        assert outcome is not None
        self.assert_same_ciphers(outcome.keys, ciphers)

    def test_our_server_refuses_keys_of_low_order(self) -> None:
        for point in (0, 1, 2**255 - 20):
            self.assertEqual(self.our_answer(b"", point.to_bytes(32, "little"), b""), (b"", b""))
