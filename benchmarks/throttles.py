"""A slow link and a slow processor, for a browser's workers as well as its pages.

Chromium's own throttles do not reach a Web Worker, which is where the site does its work.
"""

import gzip
import mimetypes
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

BITS_PER_SECOND = 10_000_000
ROUND_TRIP_SECONDS = 0.04
SLOWDOWN = 4
_RUNNING_SECONDS = 0.004  # at a time: short beside all that is measured but a single press
_PACKET_BYTES = 16_384


class SlowHost(ThreadingHTTPServer):
    """Serves files gzipped. All connections share one link, and `sent` counts its bytes."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self.files = {path: gzip.compress(content, 6) for path, content in files.items()}
        self.withheld: tuple[str, ...] = ()
        self.sent = 0
        self._link = threading.Lock()
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # as when a browser is closed
            super().handle_error(request, client_address)

    def carry(self, count: int) -> None:
        with self._link:
            time.sleep(8 * count / BITS_PER_SECOND)
            self.sent += count


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: SlowHost

    def do_GET(self) -> None:
        time.sleep(ROUND_TRIP_SECONDS)
        path = self.path[1:] + "index.html" if self.path.endswith("/") else self.path[1:]
        if path not in self.server.files or path.endswith(self.server.withheld):
            return self._begin(404, {"Content-Length": "0"})
        if self.headers["If-None-Match"]:
            return self._begin(304, {})
        body = self.server.files[path]
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        headers = {"Content-Type": kind, "Content-Encoding": "gzip", "ETag": '"unchanging"'}
        self._begin(200, headers | {"Content-Length": str(len(body))})
        for start in range(0, len(body), _PACKET_BYTES):
            packet = body[start : start + _PACKET_BYTES]
            self.server.carry(len(packet))
            self.wfile.write(packet)
        return None

    def _begin(self, status: int, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args: object) -> None:
        pass


@contextmanager
def slowed(process_group: int) -> Iterator[None]:
    """Keeps the processes stopped for all but one part in SLOWDOWN of the time."""
    is_over = threading.Event()
    send = partial(os.killpg, process_group)

    def stop_and_go() -> None:
        while not is_over.is_set():
            send(signal.SIGSTOP)
            time.sleep(_RUNNING_SECONDS * (SLOWDOWN - 1))
            send(signal.SIGCONT)
            time.sleep(_RUNNING_SECONDS)

    thread = threading.Thread(target=stop_and_go)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()
