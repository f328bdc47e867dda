"""One tab of a stock Firefox, driven by WebDriver BiDi. Playwright asks for more of that than Debian's build has."""

import json
import os
import subprocess
from contextlib import closing, contextmanager
from itertools import count

from websocket import create_connection

from tools.driving import PATIENCE_SECONDS, wait_until

ENTER = "\ue007"
# Under remote control Firefox turns off updates and telemetry. With no names and no proxy, the rest reaches nothing.
ONLY_LOOPBACK = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


@contextmanager
def open_firefox(program, profile):
    settings = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in ONLY_LOOPBACK.items())
    (profile / "user.js").write_text("".join(settings))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    environment = {**os.environ, "HOME": str(profile), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    with subprocess.Popen(command, env=environment) as firefox:
        try:
            note = profile / "WebDriverBiDiServer.json"
            port = json.loads(wait_until(lambda: note.exists() and note.read_text(), "Firefox listens"))["ws_port"]
            address = f"ws://127.0.0.1:{port}/session"
            with closing(create_connection(address, PATIENCE_SECONDS, suppress_origin=True)) as connection:
                yield Tab(connection)
        finally:
            firefox.terminate()


class Tab:
    def __init__(self, connection):
        self._connection, self._ids = connection, count()
        self.complaints = []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self._context, viewport={"width": 1280, "height": 900})

    def goto(self, address):
        self._send("browsingContext.navigate", context=self._context, url=address, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._context, wait="complete")

    def evaluate(self, script):
        target, expression = {"context": self._context}, f"JSON.stringify(({script}) ?? null)"
        done = self._send("script.evaluate", target=target, expression=expression, awaitPromise=False)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def each(self, selector, script="true"):
        """Waits until something that matches is shown, and gives `script` of each such `one`."""
        shown = f"[...document.querySelectorAll({json.dumps(selector)})].filter((one) => one.checkVisibility())"
        return wait_until(lambda: self.evaluate(f"{shown}.map((one) => {script})"), f"the page shows {selector}")

    def click(self, selector):
        """With the mouse, at a point where nothing covers it, as a fan's next card does."""
        x, y = wait_until(lambda: self.each(selector, _UNCOVERED_POINT)[0], f"nothing covers {selector}")
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", {"type": "pointerMove", "x": x, "y": y}, down, up)

    def press_enter_on(self, selector):
        self.each(selector, "one.focus()")
        self._act("key", *({"type": kind, "value": ENTER} for kind in ("keyDown", "keyUp")))

    def _act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._context, actions=[source])

    def _send(self, method, **params):
        asked = next(self._ids)
        self._connection.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (heard := json.loads(self._connection.recv())).get("id") != asked:
            self._note(heard["params"])
        assert heard["type"] == "success", heard
        return heard["result"]

    def _note(self, event):
        if event.get("level") == "error":
            self.complaints.append(event["text"])
        elif "request" in event and not event["request"]["url"].startswith(("http://127.0.0.1:", "data:", "blob:")):
            self.complaints.append(f"asked for {event['request']['url']}")


_UNCOVERED_POINT = """{
  one.scrollIntoView({ block: "center", behavior: "instant" });
  const box = one.getBoundingClientRect();
  const points = [0.5, 0.2, 0.8].map((part) => [box.x + box.width * part, box.y + box.height / 2].map(Math.round));
  return points.find((point) => one.contains(document.elementFromPoint(...point)));
}"""
