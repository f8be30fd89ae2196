"""A connection to zoo_server.c, over a seeded network whose clock is the server's frames."""

import json
import random
import subprocess
from collections import defaultdict
from typing import NamedTuple

from connection import Connection
from values import Json

TICK_RATE = 30


class Network(NamedTuple):
    loss: float = 0
    delays: range = range(1)  # each way, in frames; a choice of them reorders
    outage: range = range(0)  # the frames in which the server hears nothing


class Lockstep(Connection):
    def __init__(self, server: "subprocess.Popen[str]", network: Network, seed: int) -> None:
        super().__init__(port=0)
        assert server.stdin and server.stdout
        self.to_program, self.from_program = server.stdin, server.stdout
        self.network, self.dice = network, random.Random(seed)
        self.is_lost = lambda: self.dice.random() < network.loss
        self.frame = 0
        self.upward: dict[int, list[bytes]] = defaultdict(list)  # by the frame of their arrival
        self.downward: dict[int, list[bytes]] = defaultdict(list)
        self.schema: Json = json.loads(self.from_program.readline())
        self.truth: dict[int, Json] = {}  # the server's actors, by tick

    def now(self) -> float:
        return self.frame / TICK_RATE

    def arrival(self) -> int:
        return self.frame + 1 + self.dice.choice(self.network.delays)

    def send_datagram(self, datagram: bytes) -> None:
        if self.frame not in self.network.outage:
            self.upward[self.arrival()].append(datagram)

    def next_datagram(self) -> bytes:
        if not self.downward[self.frame]:
            self.run_frame()
        return self.downward[self.frame].pop(0) if self.downward[self.frame] else b""

    def run_frame(self) -> None:
        self.frame += 1
        self.to_program.writelines(each.hex() + "\n" for each in [*self.upward[self.frame], b""])
        self.to_program.flush()
        answer = json.loads(self.from_program.readline())
        self.truth.update((int(tick), actors) for tick, actors in answer["ticks"].items())
        for datagram in answer["datagrams"]:
            self.downward[self.arrival()].append(bytes.fromhex(datagram))
