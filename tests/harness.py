"""The two hosts: unlit as a process of its own, and a web host for the static site."""

import http.client
import json
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

UNLIT = [sys.executable, "-m", "unlit"]


class Server:
    def __init__(self, *args, pack=None):
        self._command = [*UNLIT, "play", pack] if pack else UNLIT
        self.start(*args or ("--port", "0"))

    def start(self, *args):
        """With no arguments, again on the same port."""
        command = [*self._command, "--no-browser", *(args or ("--port", str(self.port)))]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().split()[-1]
        self.port = urlsplit(self.url).port

    def kill(self):
        self.process.kill()
        self.process.communicate()

    close = kill

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, body, {"Content-Type": "application/json", **headers})
        return connection.getresponse()

    def call(self, path, **fields):
        with self.request("POST", f"/api/{path}", json.dumps(fields)) as response:
            reply = json.loads(response.read().splitlines()[-1])
        assert response.status == 200, reply
        return reply


class FileHost:
    """The plainest of web hosts, with a folder at a sub-path. It can be slow, or down."""

    PREFIX = "/some/where/"

    def __init__(self, folder):
        self.folder = folder
        self.requested = []
        self.failing = ()
        self._held = ()
        self._released = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_FileHandler, self))
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self._server.server_port}{self.PREFIX}"

    def route(self, path):
        """The path to serve for this one, or else a status and the headers to answer with."""
        return path

    def hold(self, *endings):
        """Files whose names end so do not arrive until `release`."""
        self._released.clear()
        self._held = endings

    def release(self):
        self._released.set()

    def fail(self, *endings):
        """From now on, the connection drops for files whose names end so, and for no others."""
        self.failing = endings

    def note(self, path):
        self.requested.append(path.removeprefix(self.PREFIX))
        if path.endswith(self._held):
            self._released.wait()

    def close(self):
        self.release()
        self._server.shutdown()
        self._server.server_close()


class _FileHandler(SimpleHTTPRequestHandler):
    def __init__(self, host, *args):
        self.host = host
        with suppress(ConnectionError):  # the browser has lost interest
            super().__init__(*args, directory=host.folder)

    def do_GET(self):
        path = urlsplit(self.path).path
        self.host.note(path)
        routed = self.host.route(path)
        if path.endswith(self.host.failing):
            self.close_connection = True
        elif not isinstance(routed, str):
            status, headers = routed
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
        elif routed.startswith(self.host.PREFIX):
            self.path = routed
            super().do_GET()
        else:
            self.send_error(404)

    def end_headers(self):
        self.send_header("Vary", "Accept, Origin")  # which must not keep a stored file from serving
        super().end_headers()

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(self.host.PREFIX))

    def guess_type(self, path):
        is_new_kind = path.endswith((".wasm", ".mjs"))
        return "application/octet-stream" if is_new_kind else super().guess_type(path)

    def log_message(self, *args):
        pass
