"""unlit as a process of its own."""

import http.client
import json
import subprocess
import sys
from urllib.parse import urlsplit

UNLIT = [sys.executable, "-m", "unlit"]


class Server:
    def __init__(self, *args):
        self.start(*args or ("--port", "0"))

    def start(self, *args):
        """With no arguments, again on the same port."""
        command = [*UNLIT, "--no-browser", *(args or ("--port", str(self.port)))]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().split()[-1]
        self.port = urlsplit(self.url).port

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, body, {"Content-Type": "application/json", **headers})
        return connection.getresponse()

    def call(self, path, **fields):
        with self.request("POST", f"/api/{path}", json.dumps(fields)) as response:
            reply = json.loads(response.read().splitlines()[-1])
        assert response.status == 200, reply
        return reply
