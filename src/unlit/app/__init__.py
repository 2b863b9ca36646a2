"""All that the pages can ask. Nothing here knows of HTTP, threads or files.

A host makes one `App`, hands it each request, and turns what it raises into a `refusal`.
"""

from collections.abc import Generator, Sequence

from unlit.app import algebra, learn, levels, picker, pictures, records, rounds, solver
from unlit.app.calls import Calls, Context, NoSuchCall, Replies, checked_request, refusal
from unlit.game.database import Database
from unlit.game.levels import Shelf
from unlit.model.phrases import quoted

__all__ = ["CALLS", "App", "refusal"]

CALLS: Calls = {
    **algebra.CALLS,
    **learn.CALLS,
    **levels.CALLS,
    **picker.CALLS,
    **pictures.CALLS,
    **records.CALLS,
    **rounds.CALLS,
    **solver.CALLS,
}


class App:
    """`packs` are those that the host offers, each as the text that `game.admission` gives."""

    def __init__(self, database: Database, packs: Sequence[str] = ()) -> None:
        self._context = Context(database, Shelf(database, packs))

    def call(self, name: str, request: object) -> Replies:
        """The replies to a request, of which the last is the answer.

        Work is done only while the next reply is awaited, and closing the generator cancels it.
        """
        if name not in CALLS:
            raise NoSuchCall(f"there is no call named {quoted(name)}")
        result = CALLS[name](self._context, **checked_request(CALLS[name], request))
        if isinstance(result, Generator):
            result = yield from result
        yield result
