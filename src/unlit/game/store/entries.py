"""What the store holds, as Python values. Times are seconds since 1970."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from unlit.game import log
from unlit.model.board import Board

Entry = TypeVar("Entry")


class Damaged(Exception):
    """The records hold something that unlit cannot have written."""


def rules_key(layout: Board) -> str:
    """What totals are kept by. Unlike a description of the rules, it is never reworded."""
    return Board(layout.rules).code


class LayoutEntry(NamedTuple):
    code: str
    par: int
    solutions: int | None  # shortest ones, if they were counted
    best_clean: int | None
    best_assisted: int | None
    finished: float | None  # when its latest round was


class ResultEntry(NamedTuple):
    code: str
    rules: str
    par: int
    clicks: int
    assisted: bool
    finished: float


class TotalEntry(NamedTuple):
    rules: str
    rounds: int
    clean: int
    in_par_clicks: int  # with or without help
    at_par: int  # in par clicks, and clean


class ShownEntry(NamedTuple):
    code: str
    time: float


class DailyEntry(NamedTuple):
    day: str  # as 2027-01-31
    code: str
    on_time: bool  # whether it was finished on its day


class PackEntry(NamedTuple):
    id: str
    document: str
    added: float


def entry_of(kind: type[Entry], row: Sequence[object]) -> Entry:
    """Checks each value against its field's type, since SQLite lets any column hold anything."""
    return kind(*map(_checked, row, kind.__annotations__.values()))


def _checked(value: Any, kind: Any) -> Any:
    if kind is bool and value in (0, 1):
        return bool(value)
    if kind in (tuple[int, ...], tuple[log.Logged, ...]):
        try:
            if kind == tuple[log.Logged, ...]:
                return log.read_json(value) if isinstance(value, str) else log.read(value)
            items = json.loads(value) if isinstance(value, str) else value
            return tuple(_checked(move, int) for move in items)
        except (ValueError, TypeError):
            raise Damaged("a round's moves cannot be read") from None
    if not isinstance(value, kind):
        raise Damaged("a value is of the wrong kind")
    return value
