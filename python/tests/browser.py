"""A tab of headless Chromium, driven through the DevTools protocol on a pipe."""

import base64
import json
import os
import select
import shutil
import subprocess

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--no-first-run",
    # The browser's own calls home.
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--disable-quic",
    "--disable-sync",
    "--use-mock-keychain",
]
PATIENCE = 120


def find_chromium():
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else ["chromium", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"none of {names} is a program: install Chromium, or set CHROMIUM to its path"
    return path


class Browser:
    def __init__(self, profile):
        # Chromium refuses to start its sandbox as root.
        flags = [*FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # It reads commands from descriptor 3, and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", find_chromium(), *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread, self.events, self.count, self.session = b"", [], 0, {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ["Page", "Network", "Runtime", "Log"]:
            self.call(f"{domain}.enable")
        # A page that did ask for something would be seen to ask, and reach nobody.
        self.call("Network.setBlockedURLs", urls=["http://*", "https://*"])

    def close(self):
        """Chromium ends when its pipe does."""
        try:
            self.process.communicate(timeout=PATIENCE)
        finally:
            self.process.kill()

    def call(self, method, **params):
        self.count += 1
        request = {"id": self.count, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.count:
            pass
        assert "error" not in message, message
        return message["result"]

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "Chromium does not answer"
            chunk = os.read(self.process.stdout.fileno(), 1 << 20)
            assert chunk, "Chromium has ended"
            self.unread += chunk
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        self.events.append(message)
        return message

    def seen(self, method):
        """The events of that name since the page was opened."""
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, path, width, height=844, scripts=True):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.events.clear()
        assert "errorText" not in self.call("Page.navigate", url=path.as_uri())
        while not (self.seen("Page.loadEventFired") and self.run("location.href") == path.as_uri()):
            self.receive()

    def run(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def each(self, selector, expression):
        """The value of `expression` for each element `e` that is displayed, and its bounds `box`."""
        shown = f"[...document.querySelectorAll({json.dumps(selector)})].filter(e => e.getClientRects().length)"
        return self.run(f"{shown}.map(e => [e, e.getBoundingClientRect()]).map(([e, box]) => {expression})")

    def touch(self, *moments):
        """Puts fingers on the first points, moves them to each of the next, and lifts them."""
        for index, fingers in enumerate([*moments, []]):
            kind = "touchStart" if index == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            self.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)
        self.settle()

    def settle(self):
        self.run("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def pdf(self):
        """On A4."""
        return base64.b64decode(self.call("Page.printToPDF", paperWidth=8.27, paperHeight=11.69)["data"])
