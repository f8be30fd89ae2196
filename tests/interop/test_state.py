"""Each state that the Python client decodes must be the server's at that tick.

ONREP_SEEDS says how many matches each test plays.
"""

import math
import os
import subprocess
import unittest
from collections import Counter

from lockstep import Lockstep, Network
from player import join
from receiver import Receiver
from slots import Slot
from values import Field, Json

PLAY_TICKS, REST_TICKS = 450, 150


def agrees(decoded: Json, true: Json) -> bool:
    """The server holds most reals as floats, where this client works in doubles."""
    if decoded == true:
        return True
    if isinstance(true, list):
        return len(decoded) == len(true) and all(map(agrees, decoded, true))
    return isinstance(decoded, float) and math.isclose(decoded, true, rel_tol=0, abs_tol=1e-5)


class Match:
    def __init__(self, connection: Lockstep) -> None:
        self.connection = connection
        self.receiver = Receiver(connection.schema, self.check)
        self.causes: Counter[str] = Counter()
        self.peer, _ = join(connection, int(connection.schema["hash"], 16))
        connection.take_payload = self.take_payload

    def take_messages(self) -> None:
        while self.connection.messages:
            self.receiver.take_message(self.connection.messages.popleft())

    def take_payload(self, packet: int, payload: bytes) -> bool:
        self.take_messages()
        return self.receiver.take_payload(packet, payload)

    def play(self) -> None:
        def is_over() -> bool:
            self.take_messages()
            return self.connection.frame > PLAY_TICKS + REST_TICKS

        self.connection.run_until(is_over)

    def receives(self, slot: Slot, field: Field) -> bool:
        return {"": True, "ONREP_COND_OWNER_ONLY": slot.owner == self.peer,
                "ONREP_COND_GROUP": slot.is_in_group,
                "ONREP_COND_CUSTOM": field.name not in slot.fields_off}[field.condition]

    def compare(self, slot: Slot, tick: int, true: Json, fields: list[Field]) -> None:
        state = slot.state_at(tick)
        pairs = {field.name: (state[field.name], true["state"][field.name])
                 for field in fields if self.receives(slot, field)}
        pairs.update(owner=(slot.owner, true["owner"]), parent=(slot.parent, true["parent"]))
        for name, pair in pairs.items():
            if not agrees(*pair):
                raise AssertionError(f"tick {tick}, actor {slot.handle}, {name}: {pair}")

    def check(self, slot: Slot, tick: int, cause: str) -> None:
        self.causes[cause] += 1
        # An actor's last state has the tick that ends it, in which the zoo does not write it.
        actors = self.connection.truth[tick - 1] | self.connection.truth[tick]
        self.compare(slot, tick, actors[str(slot.handle)],
                     [field for field in slot.kind.fields if not field.is_streamed])


class StateTest(unittest.TestCase):
    def play(self, network: Network, *causes: str) -> None:
        for seed in range(1, 1 + int(os.environ.get("ONREP_SEEDS", 1))):
            command = [os.environ["ZOO_PROGRAM"], str(seed), str(PLAY_TICKS)]
            with self.subTest(seed=seed), subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
                connection = Lockstep(server, network, seed)
                self.addCleanup(connection.socket.close)
                match = Match(connection)
                match.play()
                self.assert_ends_as_the_server(match)
                for cause in ("spawn", "anchor", "refresh", "built-in codes", *causes):
                    self.assertIn(cause, match.causes)
                self.assertGreater(match.causes["learned codes"], PLAY_TICKS)

    def assert_ends_as_the_server(self, match: Match) -> None:
        actors = match.connection.truth[max(match.connection.truth)]
        slots = match.receiver.slots.values()
        self.assertCountEqual([str(slot.handle) for slot in slots], actors)
        for slot in slots:
            match.compare(slot, slot.newest_tick, actors[str(slot.handle)], slot.kind.fields)

    def test_on_a_perfect_network(self) -> None:
        self.play(Network())

    def test_through_loss_and_reordering(self) -> None:
        self.play(Network(loss=0.2, delays=range(1, 4)))

    def test_after_acks_fail_for_longer_than_any_baseline(self) -> None:
        self.play(Network(loss=0.05, delays=range(2, 3), outage=range(200, 245)), "absolute record")
