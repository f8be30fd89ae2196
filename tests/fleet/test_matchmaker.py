"""From the manifests, through an allocation, to a bot that joins with its ticket."""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor

from rig import MANA, ROOT, Case, Program, fetch, manifests, wait_until
from standin import Cluster, container_words, make_certificate

MATCHMAKER = ROOT / "examples/fleet/matchmaker.py"


class Matchmaker(Case):
    def setUp(self) -> None:
        self.cluster = Cluster(self)
        self.environment = {"KUBERNETES_SERVICE_HOST": "127.0.0.1",
                            "KUBERNETES_SERVICE_PORT": self.cluster.port}
        pod = self.cluster.objects["Deployment"]["spec"]["template"]["spec"]
        self.words = [sys.executable, MATCHMAKER, *container_words(self.cluster, pod, "matchmaker"),
                      "--account", self.cluster.account]

    def start(self, *flags: object) -> None:
        self.program = Program(self, *self.words, *flags, **self.environment)
        self.url = "http://127.0.0.1:" + self.program.await_text(r"listening on port (\d+)\n")

    def ask(self, status: int = 200) -> dict[str, str]:
        actual, text = fetch(self.url + "/match", "POST")
        self.assertEqual(actual, status, text + self.program.output())
        return dict(json.loads(text))

    def join(self, match: dict[str, str], name: str = "bot") -> Program:
        return Program(self, MANA, "bot", "--name", name, *(f"--{k}={v}" for k, v in match.items()))

    def test_a_bot_joins_the_allocated_server_with_its_ticket(self) -> None:
        self.cluster.autoscale()
        self.start()
        first, second = self.cluster.servers
        match = self.ask()
        self.assertEqual((first.sdk.state, second.sdk.state), ("Allocated", "Ready"))

        elsewhere = {"connect": f"127.0.0.1:{second.ports[0]['port']}", "ticket": match["ticket"]}
        self.assertIn("bad ticket", self.join(elsewhere).finish(1))
        self.assertIn("bad ticket", self.join({"connect": match["connect"]}).finish(1))
        ann = self.join(match, "ann")
        first.program.await_text("ann enters")
        self.assertIn("bad ticket", self.join(match).finish(1))

        self.cluster.renew_token()
        self.join(self.ask(), "bob")
        first.program.await_text("bob enters")
        url = first.program.await_text(r"metrics at (\S+)")
        wait_until(lambda: 'onrep_refusals_total{reason="bad ticket"} 2\n' in fetch(url)[1])

        first.program.stop()
        self.assertIn("the server was stopped", ann.finish())
        self.assertIn(b"ann", (self.cluster.folder / "mana-0/saves/mana-0.save").read_bytes())
        self.assertEqual(self.ask()["connect"], elsewhere["connect"])
        self.assertEqual(self.cluster.refusals + first.sdk.refusals + second.sdk.refusals, [])
        self.program.stop()

    def test_a_rush_fills_servers_in_turn_and_the_autoscaler_adds_more(self) -> None:
        self.cluster.autoscale("--max-players=3")
        self.start()
        with ThreadPoolExecutor(6) as pool:
            places = [match["connect"] for match in pool.map(self.ask, [200] * 6)]
        self.assertEqual([places.count(place) for place in set(places)], [3, 3])
        self.assertIn("no server has room", self.ask(503)["error"])
        self.cluster.autoscale()
        self.assertEqual([each.sdk.state for each in self.cluster.servers],
                         ["Allocated", "Allocated", "Ready", "Ready"])
        self.cluster.collisions = 2
        self.assertNotIn(self.ask()["connect"], places)

    def test_a_server_without_a_key_gets_no_ticket(self) -> None:
        self.cluster.autoscale()
        self.start()
        self.cluster.servers[0].sdk.annotations.clear()
        self.ask(503)

    def test_a_cluster_that_refuses_or_is_not_trusted_is_named_in_the_log(self) -> None:
        self.start()
        self.assertEqual(fetch(self.url + "/other", "POST")[0], 404)
        self.cluster.objects["Role"]["rules"][0]["verbs"] = ["get"]
        self.ask(502)
        self.assertIn("the cluster answered 403", self.program.output())
        make_certificate(self.cluster.account / "ca.crt", self.folder() / "other.key")
        self.start()
        self.ask(502)
        self.assertIn("CERTIFICATE_VERIFY_FAILED", self.program.output())

    def test_its_key_is_read_in_its_ordinary_variants_or_refused(self) -> None:
        secret, key = self.cluster.secrets["mana-issuer"], self.folder() / "key"
        key.write_text("\ufeff " + secret["secret"].upper().strip() + "\r\n", encoding="utf-8")
        self.cluster.autoscale()
        self.start("--key", key)
        self.join(self.ask())
        self.cluster.servers[0].program.await_text("bot enters")
        digits = secret["secret"].strip()
        for text in (secret["public"], digits[:-1] + "01"[digits[-1] == "0"]):
            key.write_text(text)
            self.assert_refuses(1, "mistyped, or does not start with onrep1-issuer-secret-",
                                *self.words, "--key", key, **self.environment)
        self.assert_refuses(1, "KUBERNETES_SERVICE_HOST", *self.words)


class Manifests(Case):
    def test_ports_agree_with_the_flags_and_no_server_holds_the_issuers_secret(self) -> None:
        objects = manifests()
        spec = objects["Fleet"]["spec"]["template"]["spec"]
        game, = spec["template"]["spec"]["containers"]
        scraped = spec["template"]["metadata"]["annotations"]["prometheus.io/port"]
        self.assertLessEqual({"--bind=*", f"--port={spec['ports'][0]['containerPort']}",
                              "--metrics-bind=*", f"--metrics={scraped}",
                              f"--max-players={spec['counters']['players']['capacity']}"},
                             set(game["args"]))
        self.assertEqual(re.findall(r'"secret\w*": ({.*?})', json.dumps(spec)),
                         ['{"name": "mana-issuer", "key": "public"}'])
        pod, service = objects["Deployment"]["spec"]["template"], objects["Service"]["spec"]
        matchmaker, = pod["spec"]["containers"]
        self.assertIn(f"--port={service['ports'][0]['targetPort']}", matchmaker["args"])
        self.assertEqual(service["selector"], pod["metadata"]["labels"])
        for container in (game, matchmaker):
            self.assertTrue(container["securityContext"]["runAsNonRoot"])
