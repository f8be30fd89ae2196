"""hello for the web, built outside the checkout by the commands of docs/browsers.md."""

import gzip
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import ClassVar

from chromium import Page, wait_until
from rig import BUILD, ROOT, BrowserTest, Firewall, Program

TIMEOUT = 10  # a world's default

# Says how long the page took from dialling to its first datagram, by WebSocket.
STOPWATCH = """
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        this.addEventListener("message", () => this.since ??= performance.now());
    }
    send(data) {
        window.wait ??= performance.now() - this.since;
        super.send(data);
    }
};
"""


def rings_heard(page: Page) -> int:
    return sum("heard ring" in line for line in page.console())


class Manual(BrowserTest):
    game: ClassVar[Path]

    @classmethod
    def setUpClass(cls) -> None:
        home = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.game = Path(home) / "game"
        shutil.copytree(ROOT / "examples/hello/web", cls.game)
        manual = (ROOT / "docs/browsers.md").read_text(encoding="utf-8")
        commands = re.findall(r"```sh\n(make -C .*?)\./server", manual, re.S)[0]
        commands = commands.replace("$onrep/build", str(BUILD))
        # A make within this one would find the door to its job server closed.
        flags = re.sub(r"(^| )(-j\d*|--jobserver\S*)", "", os.environ.get("MAKEFLAGS", ""))
        subprocess.run(["sh", "-ec", commands], cwd=cls.game, check=True,
                       stdout=subprocess.DEVNULL,
                       env={**os.environ, "MAKEFLAGS": flags, "onrep": str(ROOT),
                            "prefix": f"{home}/installed"})
        super().setUpClass()

    def setUp(self) -> None:
        self.server = Program(self, "sh", "-c", 'cd "$0" && exec ./server 0', self.game)
        self.port = int(self.server.await_text(r":(\d+)/\n"))

    def test_client_is_small(self) -> None:
        size = sum(len(gzip.compress(path.read_bytes())) for path in self.game.glob("site/*.*[sm]"))
        print(f"hello's client is {size / 1000:.0f} KB gzipped ... ", end="", flush=True)
        self.assertGreater(size, 50_000)
        self.assertLessEqual(size, 250_000)

    def test_blocked_webtransport_port_costs_no_wait(self) -> None:
        firewall = Firewall(self, self.port)
        page = self.open(f"http://{Firewall.HOST}:{self.port}/", STOPWATCH)
        page.await_line("heard ring 1 by WebSocket")
        wait_until(firewall.has_swallowed, lambda: "an attempt at WebTransport")
        self.assertLess(page.value_of("wait"), 2000)

    def test_hidden_tab_stays_and_frozen_one_is_told_why_not(self) -> None:
        hidden, frozen = (self.open(f"http://127.0.0.1:{self.port}/") for _ in range(2))
        for page in hidden, frozen:
            page.await_line("by WebTransport")
            page.set_window("minimized")
            wait_until(lambda: page.value_of("document.hidden"), lambda: "a hidden page")
        frozen.call("Page.setWebLifecycleState", state="frozen")
        # A browser soon lets a hidden tab's timers run only once a minute.
        hidden.value_of("for (let i = 0; i < 1000; i++) clearInterval(i)")
        self.server.await_text("left: ")
        before = rings_heard(hidden)
        time.sleep(TIMEOUT / 4)
        self.assertEqual(rings_heard(hidden), before, "the hidden page ran frames")

        frozen.call("Page.setWebLifecycleState", state="active")
        for page in hidden, frozen:
            page.set_window("normal")
        wait_until(lambda: rings_heard(hidden) > before, lambda: str(hidden.console()))
        self.assertIn("suspends a hidden tab", frozen.await_line("ended"))
        self.assertEqual(self.server.output().count("left: "), 1)
