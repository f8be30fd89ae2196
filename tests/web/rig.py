"""What the browser's tests start, all of it on loopback and ended with the test."""

import os
import re
import select
import socket
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path
from typing import ClassVar

from chromium import PATIENCE, Chromium, Page, wait_until

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BUILT", ROOT / "build"))


class Program:
    """Standard output and standard error go to one file."""

    def __init__(self, test: unittest.TestCase, *words: object) -> None:
        self.log = test.enterContext(tempfile.NamedTemporaryFile("a"))
        self.process = subprocess.Popen([str(word) for word in words], stdout=self.log,
                                        stderr=self.log)
        test.addCleanup(self.process.wait)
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

    def finish(self) -> str:
        assert self.process.wait(PATIENCE) == 0, self.output()
        return self.output()


class Firewall:
    """Passes a server's TCP port on at a second address, and swallows UDP there."""

    HOST = "127.0.0.2"

    def __init__(self, test: unittest.TestCase, port: int) -> None:
        self.port = port
        self.swallower = test.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        self.swallower.bind((self.HOST, port))
        self.listener = test.enterContext(socket.create_server((self.HOST, port)))
        self.must_cut = threading.Event()
        self.must_stop = threading.Event()
        thread = threading.Thread(target=self.run)
        thread.start()
        test.addCleanup(thread.join)
        test.addCleanup(self.must_stop.set)

    def has_swallowed(self) -> bool:
        return bool(select.select([self.swallower], [], [], 0)[0])

    def run(self) -> None:
        partners: dict[socket.socket, socket.socket] = {}
        while not self.must_stop.is_set():
            ended = list(partners) if self.must_cut.is_set() else []
            self.must_cut.clear()
            for ready in select.select([self.listener, *partners], [], [], 0.05)[0]:
                if ready is self.listener:
                    near, far = ready.accept()[0], socket.socket()
                    far.connect_ex(("127.0.0.1", self.port))
                    partners.update({near: far, far: near})
                elif not self.pass_on(ready, partners[ready]):
                    ended += [ready, partners[ready]]
            for each in set(ended):
                del partners[each]
                each.close()
        for each in partners:
            each.close()

    @staticmethod
    def pass_on(source: socket.socket, sink: socket.socket) -> bool:
        try:
            data = source.recv(65536)
            sink.sendall(data)
        except OSError:
            return False
        return bool(data)


class BrowserTest(unittest.TestCase):
    browser: ClassVar[Chromium]

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def open(self, url: str, script: str = "") -> Page:
        page = Page(self.browser, url, script)
        self.addCleanup(page.close)
        return page
