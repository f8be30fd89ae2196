"""The stand-in refuses what Agones would, or the other tests would prove nothing."""

import yaml  # type: ignore

from agones_api import ALLOCATION, Refusal, check, check_autoscaler, check_fleet
from rig import ROOT, Case, fetch, manifests
from standin import Sdk

PLAYERS = "/v1beta1/counters/players"


class Refusals(Case):
    def test_the_manual_does_not_pass_it_off_as_a_cluster(self) -> None:
        self.assertIn("No real cluster was used", (ROOT / "docs/hosting.md").read_text())

    def test_the_sdk_refuses_wrong_calls(self) -> None:
        sdk = Sdk(self, {"players": {"capacity": 4}})
        sdk.start()
        for status, method, path, body in [
                (404, "POST", "/Ready", "{}"), (501, "GET", "/ready", "{}"),
                (400, "POST", "/health", "{"), (400, "POST", "/shutdown", '{"why": "done"}'),
                (501, "POST", "/metadata/annotation", '{"key": "a"}'),
                (400, "PUT", "/metadata/annotation", '{"key": "a b"}'),
                (404, "PATCH", "/v1alpha1/counters/players", '{"count": "1"}'),
                (500, "PATCH", "/v1beta1/counters/rooms", '{"count": "1"}'),
                (500, "PATCH", PLAYERS, '{"count": "5"}'), (500, "PATCH", PLAYERS, "{}"),
                (500, "PATCH", PLAYERS, '{"count": "-1"}'),
                (400, "PATCH", PLAYERS, '{"count": "one"}'),
                (200, "PATCH", PLAYERS, '{"count": "5", "capacity": "5"}')]:
            with self.subTest(path=path, body=body):
                self.assertEqual(fetch(f"http://127.0.0.1:{sdk.port}{path}", method, body,
                                       {"Content-Type": "application/json"})[0], status)
        self.assertEqual(sdk.calls, [PLAYERS])

    def test_slips_in_the_manifests_are_refused(self) -> None:
        check_fleet(manifests()["Fleet"])
        check_autoscaler(manifests()["FleetAutoscaler"])
        text = (ROOT / "examples/fleet/fleet.yaml").read_text()
        for right, wrong in [
                ("apiVersion: agones.dev/v1", "apiVersion: agones.dev/v2"),
                ("portPolicy: Dynamic", "portPolicy: Static"), ("protocol: UDP", "protocol: udp"),
                ("portPolicy: Dynamic", "portPolicy: Passthrough"), ("counters:", "counter:"),
                ("failureThreshold: 3", "failureThreshold: 0"), ('"9464"', "9464"),
                ("bufferSize: 2", "bufferSize: 3"), (", maxReplicas: 100", ""),
                ("fleetName: mana", "fleetName: Mana")]:
            with self.subTest(wrong), self.assertRaises(Refusal):
                fleet, autoscaler = yaml.safe_load_all(text.replace(right, wrong))
                check_fleet(fleet)
                check_autoscaler(autoscaler)

    def test_slips_in_an_allocation_are_refused(self) -> None:
        head = {"apiVersion": "allocation.agones.dev/v1", "kind": "GameServerAllocation"}
        check({**head, "spec": {"selectors": [{"gameServerState": "Ready"}]}}, ALLOCATION)
        for spec in [{"selectors": [{"gameServerState": "Reserved"}]}, {"selector": []},
                     {"selectors": [{"counters": {"players": {"minAvailable": -1}}}]},
                     {"counters": {"players": {"action": "Increment"}}}]:
            with self.subTest(spec), self.assertRaises(Refusal):
                check({**head, "spec": spec}, ALLOCATION)
