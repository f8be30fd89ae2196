"""The Python client against a real server, over UDP on loopback."""

import os
import random
import subprocess
import unittest
from typing import Callable

from connection import CHUNK_BYTES, Connection, Ended
from player import Player

WRONG_PASSWORD, VERSION, PROTOCOL = 6, 9, 13


class ClientTest(unittest.TestCase):
    def setUp(self) -> None:
        self.server = self.enterContext(
            subprocess.Popen([os.environ["SERVER_PROGRAM"]], stdout=subprocess.PIPE, text=True))
        self.addCleanup(self.server.terminate)
        port, self.key, schema_hash = self.server_says().split()
        self.port, self.schema_hash = int(port), int(schema_hash)
        self.connection = self.new_connection()
        self.player = Player(self.connection)

    def new_connection(self, version: int = 2) -> Connection:
        connection = Connection(self.port, version)
        self.addCleanup(lambda: connection.socket.close())
        return connection

    def server_says(self) -> str:
        assert self.server.stdout is not None
        return self.server.stdout.readline().strip()

    def assert_ends(self, reason: int, action: Callable[[], object]) -> str:
        with self.assertRaises(Ended) as caught:
            action()
        self.assertEqual(caught.exception.reason, reason)
        return caught.exception.text

    def test_joins_calls_an_rpc_and_leaves(self) -> None:
        self.player.join(self.schema_hash, b"sesame")
        self.assertEqual(self.connection.server_key.hex(), self.key)
        self.assertEqual(self.player.tick_rate, 30)
        self.assertEqual(self.player.owner, self.player.peer)
        self.player.ask(6, 7)
        self.assertEqual(self.player.next_answer(), 42)
        self.connection.say_goodbye("so long")
        self.assertEqual(self.server_says(), "closed: so long")

    def test_calls_keep_their_order_through_loss(self) -> None:
        dice = random.Random(1)
        self.connection.is_lost = lambda: dice.random() < 0.2
        self.player.join(self.schema_hash, b"sesame", ticket=bytes(4096))
        for number in range(100):
            self.player.ask(number, 20)
        for number in range(100):
            self.assertEqual(self.player.next_answer(), number * 20)

    def test_server_follows_it_to_a_new_port(self) -> None:
        self.player.join(self.schema_hash, b"sesame")
        self.connection.move()
        self.player.ask(5, 2)
        self.assertEqual(self.player.next_answer(), 10)

    def test_argument_out_of_range_never_reaches_the_handler(self) -> None:
        self.player.join(self.schema_hash, b"sesame")
        self.player.ask(1, 21)
        self.player.ask(1, 3)
        self.assertEqual(self.player.next_answer(), 3)

    def test_refusals_say_why(self) -> None:
        text = self.assert_ends(WRONG_PASSWORD, lambda: self.player.join(self.schema_hash, b"x"))
        self.assertIn("password", text)
        self.assertEqual(self.assert_ends(VERSION, self.new_connection(1).shake_hands), "version 2")

    def test_calls_saved_up_behind_a_gap_cannot_fill_the_server(self) -> None:
        self.player.join(self.schema_hash, b"sesame")
        link = self.connection
        shortest_call = b"\x01\x01"
        gap = link.queued
        link.queued += len(shortest_call)
        for _ in range(45):
            for _ in range(20):
                link.write(shortest_call * (CHUNK_BYTES // 2))
            link.run_until(lambda: not link.in_flight)
        link.queued = gap
        link.write(shortest_call)
        self.assertIn("max_queued_bytes", self.assert_ends(PROTOCOL, link.receive))
