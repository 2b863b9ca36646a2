"""Calls that the page no longer makes, kept for programs written against the first release."""

from dataclasses import replace
from itertools import islice
from typing import TypedDict

from unlit.app import views
from unlit.app.calls import Context, file_bytes
from unlit.app.forms import Form, check_size, options_of, rules_of
from unlit.app.solver.pack import MOST_BOARDS
from unlit.app.solver.remarks import remark
from unlit.formats import wiring
from unlit.formats.entries import Entry
from unlit.formats.options import Options
from unlit.formats.reader import read_text
from unlit.model.board import Board
from unlit.model.errors import AmbiguousBoard, BadInput


class SavedWiring(TypedDict):
    text: str


class BoardRead(TypedDict, total=False):
    title: str | None
    code: str
    error: str
    symbols: list[str]


class BoardsRead(TypedDict):
    boards: list[BoardRead]
    isCut: bool


def rules(_: Context, rules: Form) -> views.Puzzle:
    return views.puzzle(rules_of(rules))


def save(_: Context, rules: Form, lights: list[int]) -> SavedWiring:
    board = Board(rules_of(rules), lights)
    return {"text": wiring.to_toml(board)}


def read(_: Context, rules: Form, data: str, lit: str | None = None) -> BoardsRead:
    """A board that fits the form keeps its holes and its goal picture. Another brings its size."""

    def boards(options: Options) -> list[Entry]:
        defaults = replace(options, lit=lit, are_defaults=True)
        return list(islice(read_text(file_bytes(data), defaults), MOST_BOARDS + 1))

    found = boards(options_of(rules))
    if rules.get("holes") or rules.get("goal") == "picture":
        pairs = zip(boards(Options(rules_of(rules))), found, strict=False)
        found = [fitted if isinstance(fitted.board, Board) else plain for fitted, plain in pairs]
    return {"boards": list(map(_entry, found[:MOST_BOARDS])), "isCut": len(found) > MOST_BOARDS}


def _entry(entry: Entry) -> BoardRead:
    title = entry.title and entry.title.encode(errors="replace").decode()
    try:
        if isinstance(entry.board, BadInput):
            raise entry.board
        check_size(entry.board.rules.shape)
    except BadInput as error:
        symbols = list(error.symbols) if isinstance(error, AmbiguousBoard) else []
        return {"title": title, "error": remark(error)["message"], "symbols": symbols}
    return {"title": title, "code": entry.board.code}
