"""The records: what the finished rounds add up to."""

from collections.abc import Iterable
from math import inf
from typing import Any, NamedTuple

from unlit.game.database import Database

_ROUNDS = (
    "SELECT code, rounds.size, par, json_array_length(presses), assisted, rounds.finished"
    " FROM rounds JOIN layouts USING (code) WHERE rounds.finished IS NOT NULL"
)
_LAYOUTS = "SELECT code, size, par, best_clean, best_assisted, finished FROM layouts"


class Total(NamedTuple):
    size: str
    rounds: int
    clean: int
    at_par: int


class Played(NamedTuple):
    code: str
    size: str
    par: int
    clicks: int
    assisted: bool
    finished: float


class Layout(NamedTuple):
    code: str
    size: str
    par: int
    best_clean: int | None
    best_assisted: int | None
    finished: float | None


def totals(database: Database) -> list[Total]:
    """The most played size first."""
    return [
        Total(*row) for row in _rows(database, "SELECT * FROM totals ORDER BY rounds DESC, size")
    ]


def recent(database: Database, size: str, count: int) -> list[Played]:
    """The latest rounds of one size, oldest first."""
    query = f"{_ROUNDS} AND rounds.size = ? ORDER BY rounds.finished DESC LIMIT ?"
    return _played(reversed(_rows(database, query, size, count)))


def every_round(database: Database) -> list[Played]:
    return _played(_rows(database, f"{_ROUNDS} ORDER BY rounds.finished"))


def layouts(database: Database, count: int, before: float = inf) -> list[Layout]:
    """Finished layouts, the latest first."""
    query = f"{_LAYOUTS} WHERE finished < ? ORDER BY finished DESC LIMIT ?"
    return [Layout(*row) for row in _rows(database, query, before, count)]


def by_code(database: Database, codes: list[str]) -> dict[str, Layout]:
    query = f"{_LAYOUTS} WHERE code IN ({', '.join('?' * len(codes))})"
    return {row[0]: Layout(*row) for row in _rows(database, query, *codes)}


def _played(rows: Iterable[Any]) -> list[Played]:
    return [Played(*row)._replace(assisted=bool(row[4])) for row in rows]


def _rows(database: Database, query: str, *values: object) -> list[Any]:
    return database.read(lambda db: db.execute(query, values).fetchall())
