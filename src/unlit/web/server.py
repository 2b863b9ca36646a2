"""The local server, for this computer's own pages. The app's calls are JSON routes under /api/."""

import json
import mimetypes
import re
import socket
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import closing
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import iterate_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from unlit.app import CALLS, App, refusal
from unlit.app.calls import MOST_BYTES, Replies, parse_request
from unlit.app.prepared import first_opening
from unlit.game.database import Busy, Database
from unlit.model.errors import BadInput
from unlit.web import frame

_STATIC = Path(__file__).with_name("static")
# On Windows, Python takes these from the registry, where other programs leave wrong ones.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
# Starlette answers the kinds that are named here in silence, and raises any other again.
_REFUSED = (BadInput, Busy, ClientDisconnect, HTTPException, Exception)

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "content-security-policy": f"{frame.CONTENT_SECURITY}; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}

DEFAULT_PORT = 8642
_NEARBY_PORTS = 10  # tried in order, so that a second copy also has the same address each time
_ANY_PORT = 0
# How long a thread may keep the interpreter. At Python's usual 5 ms, a search in plain Python
# delays a press each time that the press has to wait for the disk or the network.
_SWITCH_SECONDS = 0.001
_SHUTDOWN_SECONDS = 1  # then a search that is still streaming is cut off

_JSON_LINES = "application/x-ndjson"
_ALWAYS_STREAMED = {"solver/solve"}


def serving(database: Database, packs: Sequence[str]) -> ASGIApp:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app, opening = App(database, packs), first_opening(packs)
    routes = [
        *(_page(path, frame.document(name, opening)) for name, path in frame.PAGES.items()),
        *(_route(app, name) for name in CALLS),
        Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    return Guard(Starlette(routes=routes, exception_handlers=dict.fromkeys(_REFUSED, _refuse)))


def _page(path: str, html: str) -> Route:
    async def endpoint(_: Request) -> Response:
        return HTMLResponse(html)

    return Route(f"/{path}", endpoint)


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, ClientDisconnect):
        return Response(status_code=400)
    status, body = refusal(error)
    return JSONResponse(body, status)


class Guard:
    """A foreign `Host` is a rebound domain name, and a foreign `Origin` is another site's page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "")
        app = self.app
        if not _LOOPBACK.fullmatch(host):
            app = JSONResponse({"error": "the Host must be 127.0.0.1 or localhost"}, 403)
        elif headers.get("origin", f"http://{host}") != f"http://{host}":
            app = JSONResponse({"error": "requests from another Origin are refused"}, 403)
        await app(scope, receive, send_with_headers)


def listen(port: int | None) -> socket.socket:
    """On `port`. With none, on the default port if that is free, and otherwise on another."""
    usual = [*range(DEFAULT_PORT, DEFAULT_PORT + _NEARBY_PORTS), _ANY_PORT]
    candidates = usual if port is None else [port]
    for candidate in candidates:
        try:
            listener = socket.create_server(("127.0.0.1", candidate))
        except OSError as error:
            cause = (error.strerror or str(error)).partition(" (")[0].lower()  # less the address
        else:
            # Connections inherit this. Without it a reply's second packet waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise BadInput(f"cannot serve on port {candidates[0]}: {cause}")


def serve(listener: socket.socket, app: ASGIApp, on_start: Callable[[], None]) -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    config = uvicorn.Config(
        app,
        log_level="critical",
        lifespan="off",
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        # Left unsaid, these are taken from environment variables meant for other servers.
        workers=1,
        proxy_headers=False,
        forwarded_allow_ips=[],
    )
    on_start()  # the socket is listening already, so an early browser only waits
    uvicorn.Server(config).run([listener])


def _route(app: App, name: str) -> Route:
    """Gives the answer alone, or every reply, a line each, to a client that accepts that."""

    async def endpoint(request: Request) -> Response:
        replies = app.call(name, parse_request(await _body(request)))
        if name in _ALWAYS_STREAMED or request.headers.get("accept") == _JSON_LINES:
            # The first reply comes before the status, so that bad input still gets a 400.
            return Stream(await anext(iterate_in_threadpool(replies)), replies)
        return JSONResponse(await _answer(request, replies))

    return Route(f"/api/{name}", endpoint, methods=["POST"])


async def _answer(request: Request, replies: Replies) -> object:
    with closing(replies):
        async for reply in iterate_in_threadpool(replies):
            if await request.is_disconnected():
                raise ClientDisconnect
            answer = reply
    return answer


class Stream(StreamingResponse):
    """Replies as JSON lines. When the page stops listening they are closed, and the work ends."""

    def __init__(self, first: object, rest: Replies) -> None:
        super().__init__(_lines(first, rest), media_type=_JSON_LINES)
        self._rest = rest

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with closing(self._rest):
            await super().__call__(scope, receive, send)


async def _lines(first: object, rest: Replies) -> AsyncIterator[str]:
    yield json.dumps(first) + "\n"
    try:
        async for reply in iterate_in_threadpool(rest):
            yield json.dumps(reply) + "\n"
    except Exception as error:  # the status has gone, so the last line carries it
        status, body = refusal(error)
        yield json.dumps({"refused": status, **body}) + "\n"


async def _body(request: Request) -> bytes:
    too_large = HTTPException(413, f"a request may have {MOST_BYTES:,} bytes at most")
    if int(request.headers.get("content-length", 0)) > MOST_BYTES:
        raise too_large
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise HTTPException(415, "the request must be application/json")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            raise too_large
    return bytes(body)
