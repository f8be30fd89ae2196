"""mana server --metrics, under promtool, a real Prometheus, and scrapers that misbehave."""

import json
import os
import re
import socket
import subprocess
from urllib.parse import quote, urlsplit

from rig import MANA, PROBES, ROOT, Case, Program, Server, fetch, samples_of, wait_until

REQUEST = b"GET /metrics HTTP/1.1\r\nHost: mana\r\n\r\n"


def promtool(text: bytes) -> tuple[int, bytes]:
    done = subprocess.run(["promtool", "check", "metrics"], input=text, capture_output=True)
    return done.returncode, done.stdout + done.stderr


class Scraping(Case):
    def scraper(self, url: str, request: bytes) -> socket.socket:
        """One that never reads."""
        scraper = self.enterContext(socket.socket())
        scraper.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        scraper.connect((urlsplit(url).hostname, urlsplit(url).port))
        scraper.sendall(request)
        return scraper

    def test_promtool_accepts_a_match_and_prometheus_scrapes_it(self) -> None:
        server = Server(self, "--metrics", 0, "--password=sesame")
        folder = self.folder()
        job = {"job_name": "mana", "static_configs": [{"targets": [urlsplit(server.url()).netloc]}]}
        (folder / "config").write_text(json.dumps({"global": {"scrape_interval": "250ms"},
                                                   "scrape_configs": [job]}))
        prometheus = Program(self, "prometheus", f"--config.file={folder}/config",
                             f"--storage.tsdb.path={folder}/data",
                             "--web.listen-address=127.0.0.1:0")
        self.assertEqual(promtool(fetch(server.url())[1].encode()), (0, b""))
        self.bot(server, "--password=sesame", "--count=2", "--lag=100", "--loss=20")
        self.bot(server, "--password=guess").finish(1)
        address = prometheus.await_text(r'"Listening on" address=(\S+)')
        prometheus.await_text("ready to receive")

        def has_result(text: str) -> bool:
            answer = fetch(f"http://{address}/api/v1/query?query={quote(text)}")[1]
            return bool(json.loads(answer)["data"]["result"])

        manual = re.findall(r"\| `(.*onrep_.*)` \|", (ROOT / "docs/hosting.md").read_text())
        self.assertGreater(len(manual), 3)
        for text in ["up == 1", "onrep_peers == 2", "onrep_lost_datagrams_total > 0",
                     'onrep_refusals_total{reason="wrong password"} == 1',
                     "onrep_round_trip_seconds_sum / onrep_round_trip_seconds_count > 0.08",
                     'onrep_class_sent_bytes_total{class="character",kind="fields"} > 0',
                     "onrep_tick_duration_seconds_sum > 0", *manual]:
            wait_until(lambda: has_result(text), lambda: text)
        self.assertEqual(promtool(fetch(server.url())[1].encode()), (0, b""))

    def test_a_games_names_stay_text_in_labels(self) -> None:
        name = b'a"} 1\nforged{b="\\\xff\xc3\r\xc3\xa9'
        text = subprocess.check_output([PROBES / "odd_names", name, 'ork "王"\\n,x="y'])
        self.assertEqual(promtool(text), (0, b""))
        self.assertIn(r'onrep_world_info{name="a\"} 1?forged{b=\"\\???é",', text.decode())
        self.assertIn(r'{class="ork \"王\"\\n,x=\"y",kind="rpcs"} 0', text.decode())
        self.assertEqual(promtool(text.replace(b"???", b"\xff"))[0], 1)
        for odd in (b"", b"\\" * 999, "é".encode() * 999):
            self.assertEqual(promtool(subprocess.check_output([PROBES / "odd_names", odd, "\\"])),
                             (0, b""))

    def test_it_is_on_loopback_unless_told_otherwise(self) -> None:
        url = Server(self, "--metrics=0", "--bind=127.0.0.2").url()
        self.assertRegex(url, r"^http://127\.0\.0\.1:\d+/metrics$")
        for typed, host in [("127.0.0.2", "127.0.0.2"), (" LocalHost ", "127.0.0.1"),
                            ("[::ffff:127.0.0.1]", "::ffff:127.0.0.1")]:
            url = Server(self, "--metrics", " 0", "--metrics-bind", typed).url()
            self.assertEqual((urlsplit(url).hostname, fetch(url)[0]), (host, 200))

    def test_other_requests_get_the_usual_answers(self) -> None:
        url = Server(self, "--metrics=0").url()
        self.assertEqual(fetch(url, "HEAD"), (200, ""))
        self.assertIn("onrep_peers", samples_of(fetch(url + "?name[]=x")[1]))
        offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AA"}
        self.assertEqual(fetch(url, headers=offer)[0], 200)
        self.assertEqual(fetch(url, headers={"Authorization": "Bearer " + "x" * 8000})[0], 200)
        self.assertEqual(fetch(url, "POST")[0], 405)
        for path in ("/", "/metric", "/metrics2", "/metrics/" + "x" * 100):
            self.assertEqual(fetch(url.replace("/metrics", path))[0], 404)

    def test_bad_flags_and_a_port_in_use_name_their_cause_and_touch_no_file(self) -> None:
        first, folder = Server(self, "--metrics=0"), self.folder()
        port = urlsplit(first.url()).port
        server = [MANA, "server", "--port=0", "--save", folder / "save"]
        self.assert_refuses(1, f'TCP port {port} of "127.0.0.1": Address already in use', *server,
                            "--metrics", port)
        self.assert_refuses(2, "--metrics needs a value", *server, "--metrics")
        self.assert_refuses(2, "from 0 to 65535", *server, "--metrics=65536")
        self.assert_refuses(2, "without --metrics", *server, "--metrics-bind=localhost")
        self.assertEqual(os.listdir(folder), [])
        fetch(first.url())
        first.stop()
        self.assertEqual(fetch(Server(self, "--metrics", port).url())[0], 200)

    def test_stuck_scrapers_delay_no_tick_no_other_scraper_and_no_exit(self) -> None:
        server = Server(self, "--metrics=0")
        for request in [b"", REQUEST[:20], REQUEST, b"\x16\x03\x01 no HTTP"] * 75:
            self.scraper(server.url(), request)
        self.bot(server)
        ticks = server.value("onrep_tick_duration_seconds_count")
        wait_until(lambda: server.value("onrep_tick_duration_seconds_count") > ticks + 30)
        wait_until(lambda: server.value("onrep_peers") == 1)
        for _ in range(200):
            self.scraper(server.url(), REQUEST[:20])
        self.assertEqual(fetch(server.url())[0], 200)
        self.assertLess(len(os.listdir(f"/proc/{server.process.pid}/fd")), 100)
        self.assert_never_stalled(server.stop())

    def test_a_text_that_fills_the_socket_holds_up_nobody_and_arrives_whole(self) -> None:
        publisher = Program(self, PROBES / "publisher")
        url = publisher.await_text(r"metrics at (\S+)\n")
        self.scraper(url, REQUEST).recv(1)
        self.assertEqual(len(fetch(url)[1]), (16 << 20) - 1)
        publisher.tell("x")
        publisher.await_text("published x")
        self.assertEqual(fetch(url), (200, "x"))
        publisher.finish()
