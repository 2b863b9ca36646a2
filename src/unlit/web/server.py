"""Serve the app on loopback."""

import socket
import sys
from collections.abc import Callable
from contextlib import closing

import uvicorn

from unlit.game.database import Database
from unlit.model.errors import BadInput
from unlit.web.app import create_app

DEFAULT_PORT = 8642


def listen(port: int | None) -> socket.socket:
    """On `port`. With none, on the default port if that is free, and otherwise on another."""
    candidates = [*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0] if port is None else [port]
    for candidate in candidates:
        try:
            listener = socket.create_server(("127.0.0.1", candidate))
        except OSError as error:
            cause = (error.strerror or str(error)).partition(" (")[0].lower()
        else:
            # Connections inherit this. Without it a reply's second packet waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise BadInput(f"cannot serve on port {candidates[0]}: {cause}")


def serve(listener: socket.socket, database: Database, on_start: Callable[[], None]) -> None:
    sys.setswitchinterval(0.001)  # so that a search in plain Python does not hold up a press
    config = uvicorn.Config(
        create_app(database), log_level="critical", lifespan="off", timeout_graceful_shutdown=1
    )
    on_start()  # the socket is listening already, so an early browser only waits
    with closing(database):
        uvicorn.Server(config).run([listener])
