"""Drives WebKitGTK, which has Safari's engine. As a script, it fails if that is not installed.

The protocol is WebDriver, and the browser needs a screen, which Xvfb provides.
"""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing

PATIENCE = 90  # seconds


class WebKit:
    def __init__(self, home):
        assert is_installed(), "this test needs WebKitGTK's driver; scripts/test installs it"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={self._port}"]
        settings = {"HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        self._process = subprocess.Popen(
            command, env=os.environ | settings, stderr=subprocess.DEVNULL, start_new_session=True
        )
        self._session = ""

    def connect(self, user_agent):
        deadline = time.monotonic() + PATIENCE
        while not self._is_listening():
            assert time.monotonic() < deadline
            time.sleep(0.1)
        options = {"args": ["--automation", f"--user-agent={user_agent}"]}
        wanted = {"webkitgtk:browserOptions": options, "timeouts": {"implicit": PATIENCE * 1000}}
        self._session = "/" + self.send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def close(self):
        os.killpg(self._process.pid, signal.SIGTERM)
        self._process.wait()

    def click(self, selector):
        (element,) = self.send("/element", using="css selector", value=selector).values()
        self.send(f"/element/{element}/click")

    def evaluate(self, expression):
        """The expression may be a promise."""
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def send(self, command, **parameters):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port, 2 * PATIENCE)) as link:
            link.request("POST", f"/session{self._session}{command}", json.dumps(parameters))
            response = link.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0


def is_installed():
    return all(map(shutil.which, ["WebKitWebDriver", "xvfb-run", "xauth"]))


if __name__ == "__main__":
    sys.exit(0 if is_installed() else 1)
