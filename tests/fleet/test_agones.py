"""mana server --agones, beside the stand-in's SDK."""

import json
import signal
import threading
import time

from agones_api import require
from rig import MANA, PATIENCE, PROBES, Case, Program, Server, wait_until
from standin import Sdk, Service

PLAYERS = "/v1beta1/counters/players"


class Agones(Case):
    def sdk(self, counters: object = None) -> Sdk:
        sdk = Sdk(self, counters)
        sdk.start()
        return sdk

    def server(self, sdk: Sdk, *flags: object) -> Server:
        return Server(self, "--agones", *flags, AGONES_SDK_HTTP_PORT=sdk.port)

    def await_players(self, sdk: Sdk, count: int, capacity: int) -> None:
        wait_until(lambda: sdk.counters["players"] == {"count": count, "capacity": capacity},
                   lambda: sdk.counters)

    def gate(self) -> threading.Event:
        gate = threading.Event()
        self.addCleanup(gate.set)
        return gate

    def test_it_reports_ready_health_players_and_shutdown(self) -> None:
        sdk = self.sdk()
        server = self.server(sdk, "--max-players=5", "--idle=1")
        wait_until(lambda: sdk.state == "Ready")
        self.assertEqual(sdk.calls[:4], ["/health", "/metadata/annotation", PLAYERS, "/ready"])
        self.assertEqual(sdk.annotations,
                         {"agones.dev/sdk-public-key": server.await_text(r"public key: (\S+)")})
        wait_until(lambda: sdk.calls.count("/health") >= 3)  # so it is not idle before a player
        self.assertEqual(sdk.calls.count(PLAYERS), 1)
        pair, third = self.bot(server, "--count=2"), self.bot(server)
        self.await_players(sdk, 3, 5)
        pair.stop()
        self.await_players(sdk, 1, 5)
        third.stop()
        server.finish()
        self.assertEqual((sdk.state, sdk.calls[-1], sdk.refusals), ("Shutdown", "/shutdown", []))
        self.assertEqual(sdk.calls.count("/ready"), 1)

    def test_it_retries_while_the_sdk_is_starting(self) -> None:
        sdk = Sdk(self)
        server = self.server(sdk)
        server.await_text(f"/health has no answer from the SDK on port {sdk.port}")
        self.bot(server)
        server.await_text("bot enters")
        # Its gateway can be up before the service behind it.
        sdk.before = lambda path: require(path in sdk.refusals, path, 503)
        sdk.start()
        wait_until(lambda: sdk.state == "Ready", server.output)
        self.await_players(sdk, 1, 256)
        self.assertLess(sdk.calls.index("/metadata/annotation"), sdk.calls.index("/ready"))
        output = server.stop()
        self.assertEqual((output.count("/health has no"), output.count("/health works")), (1, 1))
        self.assertEqual(sdk.state, "Shutdown")

    def test_on_sigterm_it_saves_and_lets_players_go_with_a_reason(self) -> None:
        sdk, save = self.sdk(), self.folder() / "world.save"
        server = self.server(sdk, "--save", save)
        bot = self.bot(server, "--name=ann")
        server.await_text("ann enters")
        saved: dict[str, bytes] = {}
        sdk.before = lambda path: saved.setdefault(path, save.read_bytes())
        server.stop()
        self.assertIn("the server closed: the server was stopped", bot.finish())
        self.assertEqual((sdk.state, saved["/shutdown"]), ("Shutdown", save.read_bytes()))
        ending = Server(self, "--save", save, "--json").stop()
        players = json.loads(ending[ending.index("{"):])["players"]
        self.assertEqual([player["name"] for player in players], ["ann"])

    def test_without_a_save_sigterm_does_the_rest_and_offers_no_more_places(self) -> None:
        sdk = self.sdk()
        server = self.server(sdk)
        quick, slow = self.bot(server), self.bot(server)
        self.await_players(sdk, 2, 256)
        slow.process.send_signal(signal.SIGSTOP)
        server.process.terminate()
        self.assertIn("the server was stopped", quick.finish())
        wait_until(lambda: sdk.counters["players"]["capacity"] == sdk.counters["players"]["count"])
        slow.process.send_signal(signal.SIGCONT)
        self.assertIn("the server was stopped", slow.finish())
        server.finish()
        self.assertEqual((sdk.state, sdk.refusals), ("Shutdown", []))

    def test_a_save_that_fails_is_not_passed_off_as_a_shutdown(self) -> None:
        sdk, folder = self.sdk(), self.folder() / "saves"
        folder.mkdir()
        server = self.server(sdk, "--save", folder / "world.save")
        wait_until(lambda: sdk.state == "Ready")
        folder.rename(folder.with_name("gone"))
        server.process.terminate()
        self.assertIn("cannot save", server.finish(1))
        self.assertNotIn("/shutdown", sdk.calls)

    def test_a_stuck_or_absent_sdk_delays_no_tick_and_no_exit(self) -> None:
        stuck, gate = self.sdk(), self.gate()
        stuck.before = lambda _: gate.wait()
        servers = [self.server(stuck), self.server(Sdk(self))]
        bots = [self.bot(server) for server in servers]
        for server in servers:
            server.await_text("/health has no answer")
            server.await_text("bot enters")
            server.process.terminate()
        for server, bot in zip(servers, bots):
            self.assert_never_stalled(server.finish())
            self.assertIn("/shutdown has no answer", server.output())
            self.assertIn("the server was stopped", bot.finish())

    def test_an_unanswered_ready_is_not_repeated_over_players(self) -> None:
        sdk, gate = self.sdk(), self.gate()
        sdk.after = lambda path: path == "/ready" and gate.wait(PATIENCE)
        server = self.server(sdk)
        wait_until(lambda: sdk.state == "Ready")
        sdk.state = "Allocated"
        self.bot(server)
        self.await_players(sdk, 1, 256)
        pings = sdk.calls.count("/health")
        wait_until(lambda: sdk.calls.count("/health") > pings)
        self.assertIn("/ready has no answer", server.output())
        self.assertEqual(sdk.state, "Allocated")

    def test_a_fleet_without_the_counter_is_told_once_and_still_ready(self) -> None:
        sdk = self.sdk({})
        server = self.server(sdk)
        wait_until(lambda: sdk.state == "Ready" and len(sdk.refusals) >= 2)
        self.assertEqual(server.stop().count("no counter is named players"), 1)

    def test_health_stops_when_frames_do_and_places_that_nobody_took_are_freed(self) -> None:
        sdk = self.sdk()
        reporter = Program(self, PROBES / "reporter", AGONES_SDK_HTTP_PORT=sdk.port)
        time.sleep(0.2)
        self.assertEqual(sdk.calls, [])
        reporter.tell("3\n")
        wait_until(lambda: sdk.state == "Ready")
        sdk.counters["players"]["count"] = 8
        self.await_players(sdk, 3, 8)
        time.sleep(0.3)
        self.assertEqual(sdk.calls.count("/health"), 1)
        reporter.tell("3\n")
        wait_until(lambda: sdk.calls.count("/health") == 2)
        reporter.finish()

    def test_the_port_is_read_in_its_ordinary_variants(self) -> None:
        self.assertEqual(Program(self, PROBES / "reporter", "port").finish(), "9358\n")
        for text, port in [("", 9358), (" ", 9358), ("7000", 7000), (" 7000\r\n", 7000)]:
            output = Program(self, PROBES / "reporter", "port", AGONES_SDK_HTTP_PORT=text).finish()
            self.assertEqual(output, f"{port}\n")
        own = Sdk(self).port
        for text in ("0", "65536", "-1", "http", f"{own}x", f"tcp://127.0.0.1:{own}", "9" * 30):
            output = Program(self, PROBES / "reporter", "port", AGONES_SDK_HTTP_PORT=text).finish()
            self.assertEqual(output, "0\n")
        self.assert_refuses(2, "AGONES_SDK_HTTP_PORT must be a port", MANA, "server", "--port=0",
                            "--agones", AGONES_SDK_HTTP_PORT=f"{own}x")

    def test_a_proxy_in_the_environment_is_passed_by(self) -> None:
        sdk, proxy = self.sdk(), f"http://127.0.0.1:{Service(self).port}"
        Server(self, "--agones", AGONES_SDK_HTTP_PORT=sdk.port, http_proxy=proxy, ALL_PROXY=proxy)
        wait_until(lambda: sdk.state == "Ready")
