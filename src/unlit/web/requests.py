"""Read a request's JSON, and check the type of each field as it is taken."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from unlit.game.database import Database
from unlit.model.errors import BadInput

T = TypeVar("T")

MOST_BYTES = 2**21

_KINDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


class Fields:
    def __init__(self, value: object, what: str = "the request") -> None:
        if not isinstance(value, dict):
            raise BadInput(f"{what} must be a JSON object")
        self._fields: dict[str, Any] = value

    def optional(self, key: str, kind: type[T]) -> T | None:
        value = self._fields.get(key)
        if value is not None and type(value) is not kind:
            raise BadInput(f"{key!r} must be {_KINDS[kind]}")
        return value

    def required(self, key: str, kind: type[T]) -> T:
        value = self.optional(key, kind)
        if value is None:
            raise BadInput(f"{key!r} is missing")
        return value

    def items(self, key: str, kind: type[T]) -> list[T]:
        """A list, which may be left out."""
        values = self.optional(key, list) or []
        if any(type(value) is not kind for value in values):
            raise BadInput(f"each of {key!r} must be {_KINDS[kind]}")
        return values

    def inner(self, key: str) -> "Fields":
        return Fields(self.required(key, dict), repr(key))


def api(path: str, handler: Callable[[Database, Fields], object]) -> Route:
    """A route that takes and gives JSON. The handler runs in a thread, since it may compute."""

    async def endpoint(request: Request) -> Response:
        fields = Fields(await _json(request))
        result = await run_in_threadpool(handler, request.app.state.database, fields)
        return result if isinstance(result, Response) else JSONResponse(result)

    return Route(f"/api/{path}", endpoint, methods=["POST"])


async def _json(request: Request) -> object:
    too_large = HTTPException(413, f"a request may have {MOST_BYTES:,} bytes at most")
    if int(request.headers.get("content-length", 0)) > MOST_BYTES:
        raise too_large
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise HTTPException(415, "the request must be application/json")
    body = bytearray()
    async for chunk in request.stream():
        if len(body := body + chunk) > MOST_BYTES:
            raise too_large
    try:
        value = json.loads(body)
        json.dumps(value, ensure_ascii=False).encode()  # half a surrogate pair is not text
    except (ValueError, RecursionError):
        raise BadInput("the request is not valid JSON") from None
    return value
