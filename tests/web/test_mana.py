"""mana's page, against mana server --web."""

import base64
import hashlib
import json
import os
import re
import signal
import subprocess
import tempfile

from chromium import Chromium, Page, wait_until
from rig import BUILD, BrowserTest, Firewall, Program

MANA = BUILD / "mana"

# Notes each state of the page.
WATCHER = """
window.states = [];
new MutationObserver(() => {
    const line = document.getElementById("status");
    if (line && states.at(-1) !== line.textContent) states.push(line.textContent);
}).observe(document, {subtree: true, childList: true});
"""

TRUSTER = """
window.WebTransport = class extends WebTransport {
    constructor(url) {
        super(url, {serverCertificateHashes: [{algorithm: "sha-256", value: new Uint8Array(%s)}]});
    }
};
"""


def openssl(*words: str) -> bytes:
    return subprocess.run(["openssl", *words], check=True, capture_output=True).stdout


def status_of(page: Page) -> str:
    return str(page.value_of("document.getElementById('status')?.textContent"))


def await_status(page: Page, part: str) -> None:
    def describe() -> str:
        return f"{part}: {status_of(page)}, {page.console()}"

    wait_until(lambda: page.value_of("document.body?.dataset.state") == "failed"
               or part in status_of(page), describe)
    assert part in status_of(page), describe()


def players_in(table: str) -> list[tuple[str, int, int]]:
    rows = re.findall(r"^ *(\d+) +(\d+)  (.+)$", table.split("score  life")[1], re.M)
    return [(name, int(score), int(life)) for score, life, name in rows]


class Mana(BrowserTest):
    def start_server(self, *flags: object) -> str:
        """Returns the page's address."""
        self.server = Program(self, MANA, "server", "--port=0", "--web=0", *flags)
        url = self.server.await_text(r"browsers play at (\S+)\n")
        self.port = int(url.split(":")[2].rstrip("/"))
        return url

    def play_match(self, query: str, protocol: str) -> None:
        page = self.open(f"{self.start_server('--players=2')}?bot&name=zoë{query}", WATCHER)
        await_status(page, f"Playing by {protocol}")
        udp_port = self.server.await_text(r"listening on port (\d+)\n")
        bot = Program(self, MANA, "bot", f"--connect=127.0.0.1:{udp_port}", "--json")
        self.server.await_text(r"zoë kills an enemy")
        page.save_picture(BUILD / "browser" / f"{protocol}.png")
        self.server.await_text(r"zoë drains")
        self.server.await_text(r"zoë .*score [1-9]")
        self.assertEqual(status_of(page), f"Playing by {protocol}")

        self.server.process.send_signal(signal.SIGINT)
        table = self.server.finish()
        self.assertEqual([name for name, _, _ in players_in(table)], ["bot", "zoë"])
        for line in page.await_line("players"), bot.finish():
            view = json.loads(line)
            self.assertEqual([tuple(each.values()) for each in view["players"]], players_in(table))
            self.assertIn(f"life mana left: {view['life_mana_left']},", table)
        self.assertEqual(status_of(page), "the server was stopped")
        self.assertRegex(" ".join(page.value_of("states")), r"Loading: \d+ KB")

    def test_match_by_webtransport(self) -> None:
        self.play_match("", "WebTransport")

    def test_match_by_websocket(self) -> None:
        self.play_match("&protocol=websocket", "WebSocket")

    def test_keys_play_and_a_closed_page_says_goodbye(self) -> None:
        page = self.open(f"{self.start_server()}?name=ann")
        self.server.await_text("ann enters")
        page.call("Input.dispatchKeyEvent", type="keyDown", key=" ", code="Space")
        self.server.await_text("ann kills an enemy")
        page.call("Page.navigate", url="about:blank")
        self.server.await_text("ann leaves")

    def test_player_stays_when_its_connection_is_cut(self) -> None:
        self.start_server()
        firewall = Firewall(self, self.port)
        page = self.open(f"http://{Firewall.HOST}:{self.port}/?name=ann", WATCHER)
        await_status(page, "Playing by WebSocket")
        firewall.must_cut.set()
        wait_until(lambda: page.value_of("states").count("Playing by WebSocket") == 2,
                   lambda: str(page.value_of("states")))
        page.call("Input.dispatchKeyEvent", type="keyDown", key="b", code="KeyB")
        self.server.await_text("ann kills an enemy")
        self.assertNotIn("leaves", self.server.output())

    def test_page_says_why_it_cannot_join(self) -> None:
        url = self.start_server("--password=sesame")
        await_status(self.open(f"{url}?password=wrong"), "wrong password")
        await_status(self.open(f"{url}?connect=<b>a:b"), 'address "<b>a:b"')
        await_status(self.open(f"{url}?name={'a' * 32}"), "31 bytes")
        await_status(self.open(f"{url}?connect=localhost:{self.port}"), "from this origin")
        first = self.server
        self.start_server()
        self.server.process.kill()
        self.server.process.wait()
        page = self.open(f"{url}?connect=127.0.0.1:{self.port}")
        await_status(page, f"cannot connect to 127.0.0.1:{self.port}")
        page.save_picture(BUILD / "browser" / "refused.png")
        self.assertNotIn("enters", first.output())

    def test_page_says_that_its_server_is_gone(self) -> None:
        page = self.open(self.start_server())
        await_status(page, "Playing by WebTransport")
        self.server.process.kill()
        await_status(page, f"the connection to 127.0.0.1:{self.port} was lost")

    def test_certificate_from_files_serves_both_protocols(self) -> None:
        folder = self.enterContext(tempfile.TemporaryDirectory())
        key, certificate = f"{folder}/key.pem", f"{folder}/certificate.pem"
        openssl("req", "-x509", "-newkey=ec", "-pkeyopt=ec_paramgen_curve:P-256", "-nodes",
                "-days=10", "-subj=/CN=test", "-keyout", key, "-out", certificate)
        url = self.start_server("--web-cert", certificate, "--web-key", key)
        self.assertTrue(url.startswith("https://"))

        # No authority has signed it, so the browser is told to trust it: for TLS by its key, and
        # for WebTransport by its hash.
        of_key = hashlib.sha256(openssl("pkey", "-in", key, "-pubout", "-outform=der")).digest()
        whole = hashlib.sha256(openssl("x509", "-in", certificate, "-outform=der")).digest()
        trusted = base64.b64encode(of_key).decode()
        browser = Chromium(f"--ignore-certificate-errors-spki-list={trusted}")
        self.addCleanup(browser.close)
        for protocol in "WebSocket", "WebTransport":
            page = Page(browser, f"{url}?protocol={protocol}", TRUSTER % list(whole))
            await_status(page, f"Playing by {protocol}")
            page.close()
        os.remove(key)
        self.server.await_text(r"keeping the old certificate: cannot read .*key\.pem")
