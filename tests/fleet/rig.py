"""What the fleet's tests start, all of it on loopback and ended with the test."""

import http.client
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, Callable, TypeVar
from urllib.parse import urlsplit

import yaml  # type: ignore

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILT", ROOT / "build"))
MANA = BUILD / "mana"
PROBES = BUILD / "tests/fleet"
PATIENCE = 30

T = TypeVar("T")


def wait_until(look: Callable[[], T], what: Callable[[], object] = str) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, f"waited in vain: {what()}"
        time.sleep(0.02)
    return found


def fetch(url: str, method: str = "GET", body: str | None = None,
          headers: dict[str, str] | None = None) -> tuple[int, str]:
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=PATIENCE)
    try:
        connection.request(method, url.partition(parts.netloc)[2], body, headers or {})
        answer = connection.getresponse()
        return answer.status, answer.read().decode()
    finally:
        connection.close()


def samples_of(text: str) -> dict[str, float]:
    lines = (line.rpartition(" ") for line in text.splitlines() if not line.startswith("#"))
    return {series: float(value) for series, _, value in lines}


def manifests() -> dict[str, Any]:
    """The example's objects, by kind."""
    files = sorted((ROOT / "examples/fleet").glob("*.yaml"))
    return {each["kind"]: each for file in files for each in yaml.safe_load_all(file.read_text())}


class Program:
    """It sees only the environment that it is given. Both its outputs go to one file."""

    def __init__(self, test: unittest.TestCase, *words: object, **environment: object) -> None:
        self.log = test.enterContext(tempfile.NamedTemporaryFile("a"))
        self.process = test.enterContext(subprocess.Popen(
            [str(word) for word in words], stdin=subprocess.PIPE, stdout=self.log, stderr=self.log,
            env={"PATH": os.environ["PATH"], **{k: str(v) for k, v in environment.items()}}))
        test.addCleanup(self.process.kill)

    def output(self) -> str:
        return Path(self.log.name).read_text(encoding="utf-8", errors="replace")

    def await_text(self, pattern: str) -> str:
        """Returns the pattern's group, if it has one."""
        wait_until(lambda: self.process.poll() is not None or re.search(pattern, self.output()),
                   lambda: f"{pattern}: {self.output()}")
        found: list[str] = re.findall(pattern, self.output())
        assert found, f"it ended without {pattern}: {self.output()}"
        return found[0]

    def tell(self, text: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(text.encode())
        self.process.stdin.flush()

    def finish(self, status: int = 0) -> str:
        assert self.process.stdin
        self.process.stdin.close()
        assert self.process.wait(PATIENCE) == status, self.output()
        return self.output()

    def stop(self) -> str:
        self.process.send_signal(signal.SIGTERM)
        return self.finish()


class Server(Program):
    def __init__(self, test: unittest.TestCase, *flags: object, **environment: object) -> None:
        super().__init__(test, MANA, "server", "--port=0", *flags, **environment)
        self.port = int(self.await_text(r"listening on port (\d+)\n"))

    def url(self) -> str:
        return self.await_text(r"metrics at (\S+)\n")

    def value(self, series: str) -> float:
        return samples_of(fetch(self.url())[1])[series]


class Case(unittest.TestCase):
    def folder(self) -> Path:
        return Path(self.enterContext(tempfile.TemporaryDirectory()))

    def bot(self, server: Server, *flags: object) -> Program:
        return Program(self, MANA, "bot", f"--connect=127.0.0.1:{server.port}", *flags)

    def assert_refuses(self, status: int, cause: str, *words: object,
                       **environment: object) -> None:
        """It must end by itself, with one line that names the cause."""
        lines = Program(self, *words, **environment).finish(status).splitlines()
        self.assertEqual(len(lines), 1, lines)
        self.assertIn(cause, lines[0])

    def assert_never_stalled(self, output: str) -> None:
        """To wait for a stuck peer takes three seconds or more. A busy machine takes far less."""
        self.assertLess(float(re.findall(r"the latest by ([\d.]+) ms", output)[0]), 2000)
