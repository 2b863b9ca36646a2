"""The routes behind the solver page."""

import base64
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from starlette.responses import Response

from unlit.engine.proofs import slips
from unlit.engine.solve import Progress, Unfinished, shortest_solutions
from unlit.formats import wiring
from unlit.formats.code import decode
from unlit.formats.options import Options
from unlit.formats.reader import Entry, read_text
from unlit.game import rounds
from unlit.game.database import Database
from unlit.model.answers import Solution, Unsolvable
from unlit.model.board import Board
from unlit.model.errors import AmbiguousBoard, BadInput
from unlit.web import views
from unlit.web.forms import check_size, options_of, rules_of
from unlit.web.requests import Fields, api
from unlit.web.streaming import streamed
from unlit.web.views import Json

TIME_LIMIT = 120.0
_MOST_SOLUTIONS = 100
_MOST_BOARDS = 1000


def _board(fields: Fields) -> Board:
    return Board(rules_of(fields.inner("rules")), fields.items("lights", int))


def rules(_: Database, fields: Fields) -> Json:
    return views.puzzle(rules_of(fields.inner("rules")))


def open_code(database: Database, fields: Fields) -> Json:
    """Opening a layout shows its solution, so its rounds are assisted from now on."""
    board = decode(fields.required("code", str))
    check_size(board.rules.shape)
    rounds.show(database, board)
    return {"puzzle": views.puzzle(board.rules), "lights": board.lights.listed()}


def read(_: Database, fields: Fields) -> Json:
    """A board that fits the form keeps its holes and its goal picture. Another brings its size."""
    form, lit = fields.inner("rules"), fields.optional("lit", str)
    try:
        data = base64.b64decode(fields.required("data", str), validate=True)
    except ValueError:
        raise BadInput("'data' must be the file in base64") from None

    def boards(options: Options) -> list[Entry]:
        defaults = replace(options, lit=lit, are_defaults=True)
        return list(islice(read_text(data, defaults), _MOST_BOARDS + 1))

    found = boards(options_of(form))
    if form.items("holes", str) or form.optional("goal", str) == "picture":
        fitted = zip(boards(Options(rules_of(form))), found, strict=False)
        found = [one if isinstance(one.board, Board) else other for one, other in fitted]
    return {"boards": list(map(_entry, found[:_MOST_BOARDS])), "isCut": len(found) > _MOST_BOARDS}


def _entry(entry: Entry) -> Json:
    title = entry.title and entry.title.encode(errors="replace").decode()
    try:
        if isinstance(entry.board, BadInput):
            raise entry.board
        check_size(entry.board.rules.shape)
    except BadInput as error:
        symbols = error.symbols if isinstance(error, AmbiguousBoard) else []
        return {
            "title": title,
            "error": str(error).replace("--states", "the States box"),
            "symbols": symbols,
        }
    return {"title": title, "code": entry.board.code}


def save(_: Database, fields: Fields) -> Json:
    return {"text": wiring.to_toml(_board(fields))}


def solve(_: Database, fields: Fields) -> Response:
    board = _board(fields)
    return streamed(lambda send: _search(board, send))


def _search(board: Board, send: Callable[[Json], None]) -> None:
    """Each message is the whole answer so far."""
    found: list[Solution] = []

    def report(solutions: list[Solution], stage: str | None, is_whole: bool = False) -> None:
        send(
            {
                "code": board.code,
                "solutions": [solution.presses.listed() for solution in solutions],
                "count": solutions[0].count,
                "verdict": solutions[0].verdict,
                "stage": stage,
                "isWhole": is_whole,
            }
        )

    def progress(now: Progress) -> None:
        stage = "looking for others as short" if now.best.minimal else now.stage
        report(found[:1] or [now.best], f"{stage}, {now.remaining:.0f} s left")

    try:
        every = shortest_solutions(board, time_limit=TIME_LIMIT, progress=progress)
        found.extend(islice(every, _MOST_SOLUTIONS + 1))
        report(found[:_MOST_SOLUTIONS], None, is_whole=len(found) <= _MOST_SOLUTIONS)
    except Unfinished as stop:
        report(found or [stop.solution], None)
    except Unsolvable as error:
        edits = slips(board)
        send(
            {
                "code": board.code,
                "proof": error.proof.weights.listed(),
                "reason": str(error.proof),
                "slips": [edits.get(name, []) for name in board.rules.lights],
            }
        )


ROUTES = [
    api("solver/rules", rules),
    api("solver/open", open_code),
    api("solver/read", read),
    api("solver/save", save),
    api("solver/solve", solve),
]
