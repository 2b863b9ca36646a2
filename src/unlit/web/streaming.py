"""Long work as a stream of JSON lines, cancelled when the page stops listening."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any, TypeAlias

from starlette.responses import StreamingResponse

Send: TypeAlias = Callable[[dict[str, Any]], None]


class _Cancelled(Exception):
    pass


def streamed(work: Callable[[Send], None]) -> StreamingResponse:
    """`work` has a thread of its own. Once nobody listens, its next `send` raises to stop it."""
    return StreamingResponse(_lines(work), media_type="application/x-ndjson")


async def _lines(work: Callable[[Send], None]) -> AsyncIterator[str]:
    loop, cancelled = asyncio.get_running_loop(), threading.Event()
    queue: asyncio.Queue[str | None] = asyncio.Queue()

    def put(line: str | None) -> None:
        if cancelled.is_set():
            raise _Cancelled
        loop.call_soon_threadsafe(queue.put_nowait, line)

    def run() -> None:
        with suppress(_Cancelled):
            try:
                work(lambda message: put(json.dumps(message) + "\n"))
            finally:
                put(None)

    threading.Thread(target=run, daemon=True).start()
    try:
        while line := await queue.get():
            yield line
    finally:
        cancelled.set()
