"""POST /match allocates a server of an Agones Fleet, and answers with a ticket for that one."""

import argparse
import hashlib
import http.client
import json
import os
import re
import signal
import ssl
import struct
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from nacl.signing import SigningKey


def read_key(text: str, kind: str) -> bytes:
    """docs/security.md has the formats of keys and tickets."""
    label = f"onrep1-{kind}-"
    found = re.fullmatch(label + "([0-9a-f]{64})([0-9a-f]{8})", "".join(text.lower().split()))
    key = bytes.fromhex(found[1]) if found else b""
    if not found or hashlib.sha256(label.encode() + key).hexdigest()[:8] != found[2]:
        raise ValueError(f"the key is mistyped, or does not start with {label}")
    return key


def allocate() -> Any:
    """Fills a server that is in use before it takes a ready one, and holds a place in it."""
    ready: dict[str, Any] = {"matchLabels": {"agones.dev/fleet": flags.fleet}}
    in_use = {**ready, "gameServerState": "Allocated", "counters": {"players": {"minAvailable": 1}}}
    body = {"apiVersion": "allocation.agones.dev/v1", "kind": "GameServerAllocation",
            "spec": {"selectors": [in_use, ready],
                     "counters": {"players": {"action": "Increment", "amount": 1}}}}
    # Read each time, because Kubernetes renews the token.
    token, space = ((flags.account / name).read_text().strip() for name in ("token", "namespace"))
    api = http.client.HTTPSConnection(*cluster, timeout=10, context=trust)
    api.request("POST", f"/apis/{body['apiVersion']}/namespaces/{space}/gameserverallocations",
                json.dumps(body), {"Authorization": f"Bearer {token}", "Connection": "close",
                                   "Content-Type": "application/json"})
    with api.getresponse() as answer:
        if answer.status not in (200, 201):
            raise ValueError(f"the cluster answered {answer.status}: {answer.read(500)!r}")
        return json.load(answer)["status"]


def find_match(player_id: int) -> tuple[int, dict[str, str]]:
    for pause in (0, 0.2, 0.4):  # allocations can collide, and a new server's key can be late
        time.sleep(pause)
        server = allocate()
        pin = server.get("metadata", {}).get("annotations", {}).get("agones.dev/sdk-public-key")
        if server["state"] == "Allocated" and pin:
            expiry = int((time.time() + 60) * 1e6)  # in a minute
            claim = struct.pack("<8sQQ8s32s", b"onrep-t\1", player_id, expiry, os.urandom(8),
                                read_key(pin, "server-public"))
            host = f"[{server['address']}]" if ":" in server["address"] else server["address"]
            port = {each["name"]: each["port"] for each in server["ports"]}["game"]
            return 200, {"connect": f"{host}:{port}", "pin": pin,
                         "ticket": (claim + issuer.sign(claim).signature).hex()}
    return 503, {"error": "no server has room: try again soon"}


class Handler(BaseHTTPRequestHandler):
    timeout = 10

    def do_POST(self) -> None:
        try:  # A real game checks the player's login here, and takes the id from it.
            self.rfile.read(min(abs(int(self.headers.get("Content-Length", 0))), 65536))
            status, answer = (find_match(int.from_bytes(os.urandom(8), "little"))
                              if self.path == "/match" else (404, {"error": "POST to /match"}))
        except (OSError, ValueError, KeyError, http.client.HTTPException) as error:
            self.log_error("cannot allocate: %r", error)
            status, answer = 502, {"error": "cannot allocate: see the matchmaker's log"}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode() + b"\n")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--key", type=Path, required=True, help="the file that mana ticket --key made")
parser.add_argument("--fleet", default="mana")
parser.add_argument("--bind", default="127.0.0.1")
parser.add_argument("--port", type=int, default=8000)
parser.add_argument("--account", type=Path, default="/var/run/secrets/kubernetes.io/serviceaccount")
flags = parser.parse_args()
try:
    issuer = SigningKey(read_key(flags.key.read_text("utf-8-sig"), "issuer-secret"))
    cluster = os.environ["KUBERNETES_SERVICE_HOST"], int(os.environ["KUBERNETES_SERVICE_PORT"])
    trust = ssl.create_default_context(cadata=(flags.account / "ca.crt").read_text())
    ThreadingHTTPServer.request_queue_size = 1024
    listener = ThreadingHTTPServer((flags.bind, flags.port), Handler)
except KeyError as name:
    sys.exit(f"matchmaker: it runs in a cluster, which sets {name}")
except (OSError, ValueError, OverflowError) as error:
    sys.exit(f"matchmaker: {error}")
signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # a container's first process must ask for it
print(f"listening on port {listener.server_port}", file=sys.stderr)
listener.serve_forever()
