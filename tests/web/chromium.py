"""Drives headless Chromium by its DevTools protocol, over a pair of pipes."""

import base64
import json
import os
import select
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

# It only bounds a test that has failed, so it is long enough for a crowded machine.
PATIENCE = 180.0

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.*",
         "--window-size=1300,900", "--remote-debugging-pipe"]


def wait_until(condition: Callable[[], object], describe: Callable[[], str]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain: {describe()}")
        time.sleep(0.1)


class Chromium:
    def __init__(self, *flags: str) -> None:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium") or "chromium"
        self.profile = tempfile.mkdtemp()
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        # The browser reads descriptor 3, and writes 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", program, *FLAGS,
             *as_root, *flags, f"--user-data-dir={self.profile}", "about:blank"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
            start_new_session=True, bufsize=0)
        self.unread = b""
        self.last_id = 0
        self.consoles: dict[str, list[str]] = {}

    def close(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()
        shutil.rmtree(self.profile, ignore_errors=True)

    def read(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            is_ready = select.select([self.process.stdout], [], [], PATIENCE)[0]
            piece = os.read(self.process.stdout.fileno(), 1 << 20) if is_ready else b""
            assert piece, "the browser has stopped answering"
            self.unread += piece
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method: str, session: str = "", **values: object) -> Any:
        assert self.process.stdin
        self.last_id += 1
        request = {"id": self.last_id, "method": method, "params": values}
        if session:
            request["sessionId"] = session
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self.read()).get("id") != self.last_id:
            lines = self.consoles.setdefault(message.get("sessionId", ""), [])
            if message["method"] == "Runtime.consoleAPICalled":
                lines.append(" ".join(str(each.get("value")) for each in message["params"]["args"]))
            if message["method"] == "Runtime.exceptionThrown":
                lines.append(f"exception: {message['params']['exceptionDetails']}")
        assert "error" not in message, f"{method}: {message['error']}"
        return message["result"]


class Page:
    """A tab in a window of its own. `script` runs in it before the page's own."""

    def __init__(self, browser: Chromium, url: str, script: str = "") -> None:
        self.browser = browser
        self.target = browser.call("Target.createTarget", url="about:blank",
                                   newWindow=True)["targetId"]
        self.session = browser.call("Target.attachToTarget", targetId=self.target,
                                    flatten=True)["sessionId"]
        self.call("Runtime.enable")
        self.call("Page.enable")
        self.call("Page.addScriptToEvaluateOnNewDocument", source=script)
        self.call("Page.navigate", url=url)

    def call(self, method: str, **values: object) -> Any:
        return self.browser.call(method, self.session, **values)

    def value_of(self, expression: str) -> Any:
        return self.call("Runtime.evaluate", expression=expression,
                         returnByValue=True)["result"].get("value")

    def console(self) -> list[str]:
        self.value_of("0")  # which reads the messages that have come meanwhile
        return self.browser.consoles.get(self.session, [])

    def await_line(self, part: str) -> str:
        wait_until(lambda: part in "\n".join(self.console()), lambda: f"{part}: {self.console()}")
        return next(line for line in self.console() if part in line)

    def set_window(self, state: str) -> None:
        window = self.browser.call("Browser.getWindowForTarget", targetId=self.target)["windowId"]
        self.browser.call("Browser.setWindowBounds", windowId=window,
                          bounds={"windowState": state})

    def save_picture(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))

    def close(self) -> None:
        self.browser.call("Target.closeTarget", targetId=self.target)
