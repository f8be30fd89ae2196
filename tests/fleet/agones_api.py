"""What Agones accepts, as far as the example uses it. A member that is not known here is refused.

The facts are from googleforgames/agones: the SDK's protos and Swagger files, the schemas of its
custom resources, and the rules by which it validates autoscalers and allocations."""

import re
from dataclasses import dataclass
from typing import Any


class Refusal(Exception):
    def __init__(self, status: int, why: str) -> None:
        super().__init__(why)
        self.status = status


@dataclass
class Each:
    """A map with any keys."""
    value: Any


def require(condition: object, why: str, status: int = 422) -> None:
    if not condition:
        raise Refusal(status, why)


def check(value: Any, shape: Any, path: str = "") -> None:
    """A shape is a dict, in which "!" ends a required name; a list of one shape; a set of choices;
    a range; a pattern; or a type."""
    if isinstance(shape, Each):
        require(isinstance(value, dict), f"{path} is no map")
        shape = dict.fromkeys(value, shape.value)
    if isinstance(shape, dict):
        require(isinstance(value, dict), f"{path} is no object")
        for name in shape:
            require(not name.endswith("!") or name[:-1] in value, f"{path}.{name[:-1]} is missing")
        for name, member in value.items():
            require(name in shape or name + "!" in shape, f"{path}.{name} is unknown")
            check(member, shape.get(name, shape.get(name + "!")), f"{path}.{name}")
    elif isinstance(shape, list):
        require(isinstance(value, list), f"{path} is no list")
        for item in value:
            check(item, shape[0], path + "[]")
    elif isinstance(shape, set):
        require(isinstance(value, str) and value in shape, f"{path} is none of {shape}")
    elif isinstance(shape, range):
        require(type(value) is int and value in shape, f"{path} is not in {shape}")
    elif isinstance(shape, str):
        require(isinstance(value, str) and re.fullmatch(shape, value), f"{path} is malformed")
    else:
        require(isinstance(value, shape), f"{path} is no {shape.__name__}")


NAME = r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?"
LABEL = r"[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
COUNT, POSITIVE, PORT = range(2**31), range(1, 2**31), range(1, 65536)
SCHEDULING = {"Packed", "Distributed"}
TEMPLATE_METADATA = {"labels": Each(LABEL), "annotations": Each(str)}

# Kubernetes' own rules for a pod are not repeated here.
POD = {"metadata": TEMPLATE_METADATA, "spec!": dict}
GAME_SERVER = {
    "ports": [{"name": NAME, "portPolicy": {"Dynamic", "Static", "Passthrough", "None"},
               "containerPort": PORT, "hostPort": PORT, "protocol": {"UDP", "TCP", "TCPUDP"}}],
    "health": {"disabled": bool, "initialDelaySeconds": COUNT, "periodSeconds": COUNT,
               "failureThreshold": POSITIVE},
    "counters": Each({"count": COUNT, "capacity": COUNT}), "container": NAME, "template!": POD}
FLEET = {"apiVersion!": {"agones.dev/v1"}, "kind!": {"Fleet"}, "metadata!": {"name!": NAME},
         "spec!": {"replicas": COUNT, "scheduling": SCHEDULING,
                   "template!": {"metadata": TEMPLATE_METADATA, "spec!": GAME_SERVER}}}
AUTOSCALER = {
    "apiVersion!": {"autoscaling.agones.dev/v1"}, "kind!": {"FleetAutoscaler"},
    "metadata!": {"name!": NAME},
    "spec!": {"fleetName!": NAME, "policy!": {
        "type!": {"Buffer"},
        "buffer!": {"bufferSize!": POSITIVE, "minReplicas": COUNT, "maxReplicas!": POSITIVE}}}}
ALLOCATION = {
    "apiVersion!": {"allocation.agones.dev/v1"}, "kind!": {"GameServerAllocation"},
    "spec!": {"scheduling": SCHEDULING,
              "selectors": [{"matchLabels": Each(LABEL), "gameServerState": {"Ready", "Allocated"},
                             "counters": Each({"minAvailable": COUNT})}],
              "counters": Each({"action!": {"Increment", "Decrement"}, "amount!": POSITIVE})}}

# In the SDK's JSON, a number of 64 bits is a string.
INT64 = r"-?\d{1,18}"
SDK_CALLS: dict[str, tuple[str, dict[str, str]]] = {
    "/ready": ("POST", {}), "/health": ("POST", {}), "/shutdown": ("POST", {}),
    "/metadata/annotation": ("PUT", {"key!": LABEL, "value": "(?s).*"}),
    "/v1beta1/counters/": ("PATCH", {"count": INT64, "capacity": INT64})}


def check_fleet(fleet: Any) -> None:
    check(fleet, FLEET)
    spec = fleet["spec"]["template"]["spec"]
    names = [each.get("name") for each in spec["template"]["spec"].get("containers", [])]
    require(spec.get("container") in names or ("container" not in spec and len(names) == 1),
            "container must name the game server's")
    for port in spec.get("ports", []):
        policy = port.get("portPolicy", "Dynamic")
        require(("hostPort" in port) == (policy == "Static"), "hostPort goes with Static")
        require(policy == "None" or ("containerPort" in port) != (policy == "Passthrough"),
                "containerPort goes with Dynamic and Static")


def check_autoscaler(autoscaler: Any) -> None:
    check(autoscaler, AUTOSCALER)
    buffer = autoscaler["spec"]["policy"]["buffer"]
    least = buffer.get("minReplicas") or buffer["bufferSize"]
    require(buffer["bufferSize"] <= least <= buffer["maxReplicas"],
            "bufferSize, minReplicas and maxReplicas must rise in that order")
