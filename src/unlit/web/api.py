"""The app's calls, as routes under /api/ that take and give JSON."""

import json
from collections.abc import AsyncIterator
from contextlib import closing

from starlette.concurrency import iterate_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from unlit.app import CALLS, App, refusal
from unlit.app.calls import MOST_BYTES, Replies, parse_request

_JSON_LINES = "application/x-ndjson"
_ALWAYS_STREAMED = {"solver/solve"}


def routes(app: App) -> list[Route]:
    return [_route(app, name) for name in CALLS]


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
