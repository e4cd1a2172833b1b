"""An installed Firefox, driven over WebDriver BiDi. Playwright drives only its own patched build."""

import contextlib
import itertools
import json
import os
import re
import subprocess
import time

from websockets.sync.client import connect

from tests.studio.support import PATIENCE

# Anything but loopback is refused before it is looked up, so the browser's own services reach nothing.
_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "ui.prefersReducedMotion": 1}


@contextlib.contextmanager
def running_firefox(program, profile):
    (profile / "user.js").write_text(
        "".join(f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in _PREFERENCES.items())
    )
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env={**os.environ, "HOME": str(profile)}
    ) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://127\.0\.0\.1:\d+", line)))
            with connect(f"{address}/session", proxy=None, max_size=None, ping_interval=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self._numbers = itertools.count()
        self.complaints = []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._numbers), "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE / 1000)))["type"] == "event":
            if answer["params"]["level"] == "error":
                self.complaints.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def visit(self, address, width, height):
        self._send("browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height})
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def evaluate(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        answer = self._send("script.evaluate", target={"context": self._tab}, **script)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def find(self, selector):
        """Wait for an element."""
        deadline = time.monotonic() + PATIENCE / 1000
        locator = {"type": "css", "value": selector}
        while not (nodes := self._send("browsingContext.locateNodes", context=self._tab, locator=locator)["nodes"]):
            assert time.monotonic() < deadline and not self.complaints, (selector, self.complaints)
            time.sleep(0.1)
        return {"sharedId": nodes[0]["sharedId"]}

    def read(self, selector, what="innerText"):
        self.find(selector)
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).{what}")

    def choose_file(self, selector, path):
        self._send("input.setFiles", context=self._tab, element=self.find(selector), files=[str(path)])

    def drag(self, *selectors):
        """With one selector, a click."""
        first, *others = (
            {"type": "pointerMove", "x": 0, "y": 0, "origin": {"type": "element", "element": self.find(each)}}
            for each in selectors
        )
        actions = [first, {"type": "pointerDown", "button": 0}, *others, {"type": "pointerUp", "button": 0}]
        self._send(
            "input.performActions", context=self._tab, actions=[{"type": "pointer", "id": "mouse", "actions": actions}]
        )
        self._send("input.releaseActions", context=self._tab)  # So that the next click is not a double one.

    click = drag

    def screenshot(self):
        return self._send("browsingContext.captureScreenshot", context=self._tab)["data"]
