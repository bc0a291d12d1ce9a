"""A stock Firefox over WebDriver BiDi. Playwright drives only a build of its own."""

import itertools
import json
import shutil
import subprocess
import time
from base64 import b64decode
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.lab import TIMEOUT

# The middle of an element, once it holds still and nothing covers it.
_CENTRE = """(async () => {
  const found = [...document.querySelectorAll(%s)].find(
    (each) => each.offsetParent && each.textContent.includes(%s));
  if (!found) return;
  found.scrollIntoView({ block: "center" });
  const middle = async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const { x, y, width, height } = found.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [earlier, now] = [await middle(), await middle()];
  const ready = `${earlier}` === `${now}` && found.contains(document.elementFromPoint(...now));
  return ready && JSON.stringify(now);
})()"""


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "These tests need Firefox: apt-get install firefox-esr"
    profile.mkdir()
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')  # loopback only
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with connect(f"{address}/session", max_size=None, proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.kill()


class Tab:
    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(TIMEOUT))).get("id") != id:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url, width):
        viewport = {"width": width, "height": 720}
        self._send("browsingContext.setViewport", context=self._context, viewport=viewport)
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def until(self, expression):
        """The first value of the expression that is true."""
        deadline, where = time.monotonic() + TIMEOUT, {"context": self._context}
        while True:
            reply = self._send(
                "script.evaluate", expression=expression, target=where, awaitPromise=True
            )
            if value := reply.get("result", {}).get("value"):
                return value
            assert time.monotonic() < deadline, f"still waiting for {expression}"
            time.sleep(0.05)

    def tap(self, selector, text=""):
        x, y = json.loads(self.until(_CENTRE % (json.dumps(selector), json.dumps(text))))
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
        actions = [finger | {"actions": steps}]
        self._send("input.performActions", context=self._context, actions=actions)

    def screenshot(self):
        reply = self._send("browsingContext.captureScreenshot", context=self._context)
        return b64decode(reply["data"])
