"""A stand-in for Agones: the SDK beside a server, and a cluster that runs a Fleet as processes."""

import json
import re
import secrets
import ssl
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Callable

from agones_api import (ALLOCATION, SDK_CALLS, Refusal, check, check_autoscaler, check_fleet,
                        require)
from rig import MANA, ROOT, Case, Program, manifests, wait_until


class Request(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: "Service"

    def respond(self) -> None:
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            require(self.headers["Content-Type"] == "application/json", "send JSON", 415)
            try:
                body = json.loads(data)
            except ValueError as error:
                raise Refusal(400, f"bad JSON: {error}")
            status, answer = self.server.answer(self, body)
        except Refusal as refusal:
            self.server.refusals.append(str(refusal))
            status, answer = refusal.status, {"message": str(refusal)}
        text = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text)

    do_GET = do_POST = do_PUT = do_PATCH = respond

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Service(ThreadingHTTPServer):
    """It holds its port from the first, and refuses connections until it starts."""
    request_queue_size = 64

    def __init__(self, test: Case) -> None:
        super().__init__(("127.0.0.1", 0), Request, bind_and_activate=False)
        self.socket.bind(self.server_address)
        self.port: int = self.socket.getsockname()[1]
        self.test = test
        self.refusals: list[str] = []
        test.addCleanup(self.server_close)

    def start(self) -> None:
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        self.test.addCleanup(self.shutdown)

    def answer(self, request: Request, body: Any) -> tuple[int, Any]:
        raise NotImplementedError

    def handle_error(self, request: Any, client_address: Any) -> None:
        pass  # a caller that gave up; any other fault shows as a missing answer


class Sdk(Service):
    def __init__(self, test: Case, counters: Any = None) -> None:
        super().__init__(test)
        declared = {"players": {}} if counters is None else counters
        self.counters = {name: {"count": 0, "capacity": 1000, **each}
                         for name, each in declared.items()}
        self.state = "Scheduled"
        self.annotations: dict[str, str] = {}
        self.calls: list[str] = []  # the paths of those that it took
        # A test's faults: each gets the path, and may block or raise.
        self.before: Callable[[str], object] = str
        self.after: Callable[[str], object] = str

    def answer(self, request: Request, body: Any) -> tuple[int, Any]:
        path = request.path
        self.before(path)
        route = re.sub(r"(?<=/counters/)[^/]+$", "", path)
        require(route in SDK_CALLS, f"no such path: {path}", 404)
        require(request.command == SDK_CALLS[route][0], f"wrong method for {path}", 501)
        try:
            check(body, SDK_CALLS[route][1])
        except Refusal as refusal:
            raise Refusal(400, str(refusal))
        answer = self.update_counter(path[len(route):], body) if route != path else {}
        if path == "/metadata/annotation":
            self.annotations["agones.dev/sdk-" + body["key"]] = body.get("value", "")
        if path in ("/ready", "/shutdown") and self.state != "Shutdown":
            self.state = path[1:].title()
        self.calls.append(path)
        self.after(path)
        return 200, answer

    def update_counter(self, name: str, body: dict[str, str]) -> dict[str, str]:
        require(name in self.counters, f"no counter is named {name}", 500)
        require(body, "the update is empty", 500)
        counter = {**self.counters[name], **{key: int(value) for key, value in body.items()}}
        require(0 <= counter["count"] <= counter["capacity"], "the count is out of range", 500)
        self.counters[name] = counter
        return {"name": name, **{key: str(value) for key, value in counter.items()}}


def container_words(cluster: "Cluster", pod: Any, name: str) -> list[str]:
    """The container's arguments, with its variables filled in and its volumes in a folder."""
    container, = pod["containers"]
    values = {}
    for variable in container.get("env", []):
        source = variable["valueFrom"]
        secret = source.get("secretKeyRef")
        values[variable["name"]] = (cluster.secrets[secret["name"]][secret["key"]] if secret else
                                    {"metadata.name": name}[source["fieldRef"]["fieldPath"]])
    words = [re.sub(r"\$\((\w+)\)", lambda m: values[m[1]], word) for word in container["args"]]
    volumes = {each["name"]: each for each in pod["volumes"]}
    for mount in container["volumeMounts"]:
        folder = cluster.folder / name / mount["name"]
        folder.mkdir(parents=True)
        secret = volumes[mount["name"]].get("secret")
        for key, value in (cluster.secrets[secret["secretName"]] if secret else {}).items():
            (folder / key).write_text(value)
        words = [word.replace(f"={mount['mountPath']}/", f"={folder}/") for word in words]
    # Pods share this machine's loopback, so each takes free ports there.
    words = [re.sub(r"bind=(\*|0\.0\.0\.0)$", "bind=127.0.0.1", word) for word in words]
    return [re.sub(r"^--(port|metrics)=\d+$", r"--\1=0", word) for word in words]


class GameServer:
    def __init__(self, cluster: "Cluster", name: str, flags: tuple[str, ...]) -> None:
        spec = cluster.objects["Fleet"]["spec"]["template"]["spec"]
        self.name = name
        self.labels = {"agones.dev/fleet": cluster.objects["Fleet"]["metadata"]["name"]}
        self.sdk = Sdk(cluster.test, spec["counters"])
        words = container_words(cluster, spec["template"]["spec"], name)
        self.program = Program(cluster.test, MANA, *words, *flags,
                               AGONES_SDK_HTTP_PORT=self.sdk.port)
        port = int(self.program.await_text(r"listening on port (\d+)\n"))
        self.ports = [{"name": each["name"], "port": port} for each in spec["ports"]]
        self.sdk.start()  # later than the server, as it may be

    def matches(self, selector: Any) -> bool:
        counters = self.sdk.counters
        return (self.sdk.state == selector.get("gameServerState", "Ready")
                and self.labels.items() >= selector.get("matchLabels", {}).items()
                and all(name in counters and counters[name]["capacity"] - counters[name]["count"]
                        >= wanted.get("minAvailable", 0)
                        for name, wanted in selector.get("counters", {}).items()))


class Cluster(Service):
    """The API server, over TLS, with the example's manifests applied."""
    NAMESPACE = "games"

    def __init__(self, test: Case) -> None:
        super().__init__(test)
        self.objects = manifests()
        check_fleet(self.objects["Fleet"])
        check_autoscaler(self.objects["FleetAutoscaler"])
        self.folder = test.folder()
        self.secrets = {"mana-issuer": make_issuer(self.folder)}
        self.servers: list[GameServer] = []
        self.collisions = 0  # so many allocations will meet with contention
        self.lock = threading.Lock()
        self.account = self.folder / "account"
        self.account.mkdir()
        (self.account / "namespace").write_text(self.NAMESPACE)
        self.renew_token()
        context = make_certificate(self.account / "ca.crt", self.folder / "tls.key")
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.start()

    def renew_token(self) -> None:
        self.token = secrets.token_hex()
        (self.account / "token").write_text(self.token)

    def autoscale(self, *flags: str) -> None:
        """One round of the autoscaler, after which each new server is ready."""
        spec = self.objects["FleetAutoscaler"]["spec"]
        assert spec["fleetName"] == self.objects["Fleet"]["metadata"]["name"]
        buffer = spec["policy"]["buffer"]
        states = [each.sdk.state for each in self.servers if each.sdk.state != "Shutdown"]
        wanted = max(states.count("Allocated") + buffer["bufferSize"], buffer["minReplicas"])
        for _ in range(min(wanted, buffer["maxReplicas"]) - len(states)):
            self.servers.append(GameServer(self, f"mana-{len(self.servers)}", flags))
        wait_until(lambda: all(each.sdk.state != "Scheduled" for each in self.servers),
                   lambda: [each.program.output() for each in self.servers])

    def may_create(self, group: str, resource: str) -> bool:
        """Whether the matchmaker's pod may, by its account's role."""
        account = self.objects["Deployment"]["spec"]["template"]["spec"]["serviceAccountName"]
        role, binding = self.objects["Role"], self.objects["RoleBinding"]
        return (account == self.objects["ServiceAccount"]["metadata"]["name"]
                and {"kind": "ServiceAccount", "name": account} in binding["subjects"]
                and binding["roleRef"]["name"] == role["metadata"]["name"]
                and any(group in rule["apiGroups"] and resource in rule["resources"]
                        and "create" in rule["verbs"] for rule in role["rules"]))

    def answer(self, request: Request, body: Any) -> tuple[int, Any]:
        group, resource = "allocation.agones.dev", "gameserverallocations"
        require(request.headers["Authorization"] == f"Bearer {self.token}", "unknown token", 401)
        require(request.path == f"/apis/{group}/v1/namespaces/{self.NAMESPACE}/{resource}",
                f"no such path: {request.path}", 404)
        require(request.command == "POST", "an allocation is created by POST", 405)
        require(self.may_create(group, resource), "the account may not allocate", 403)
        check(body, ALLOCATION)
        with self.lock:
            return 201, {**body, "status": self.allocate(body["spec"])}

    def allocate(self, spec: Any) -> dict[str, Any]:
        self.collisions -= 1
        found = [each for selector in spec.get("selectors", [{}]) for each in self.servers
                 if each.matches(selector)]
        if self.collisions >= 0 or not found:
            state = "Contention" if self.collisions >= 0 else "UnAllocated"
            return {"state": state, "gameServerName": "", "source": ""}
        server = found[0]
        server.sdk.state = "Allocated"
        for name, change in spec.get("counters", {}).items():
            counter = server.sdk.counters[name]
            amount = change["amount"] if change["action"] == "Increment" else -change["amount"]
            counter["count"] = max(0, min(counter["count"] + amount, counter["capacity"]))
        annotations = {"agones.dev/last-allocated": time.strftime("%FT%TZ", time.gmtime()),
                       **server.sdk.annotations}
        return {"state": "Allocated", "gameServerName": server.name, "address": "127.0.0.1",
                "ports": server.ports, "nodeName": "node", "source": "local",
                "metadata": {"labels": server.labels, "annotations": annotations}}


def make_issuer(folder: Path) -> dict[str, str]:
    """The Secret, by the manual's own command."""
    line, = re.findall(r"^public=.*", (ROOT / "docs/hosting.md").read_text(), re.M)
    (folder / "build").symlink_to(MANA.parent)
    public = subprocess.check_output(line + '; printf %s "$public"', shell=True, cwd=folder)
    return {"secret": (folder / "issuer.key").read_text(), "public": public.decode()}


def make_certificate(certificate: Path, key: Path) -> ssl.SSLContext:
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=api",
                    "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate],
                   check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context
