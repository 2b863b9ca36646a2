"""What the finished rounds add up to.

They are kept by their rules. A *size* is what rules are called today, such as "5x5, 3 states",
and rules that are called the same are shown together.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from unlit.formats.code import decode
from unlit.formats.describe import describe
from unlit.game.database import Database
from unlit.game.log import Log
from unlit.game.rounds import assisted_until
from unlit.game.store.entries import LayoutEntry, ResultEntry, TotalEntry
from unlit.game.store.queries import Store


class Summary(NamedTuple):
    size: str
    rounds: int
    clean: int
    at_par: int  # in par clicks, and clean


class Total(NamedTuple):
    size: str
    rounds: int
    clean: int
    in_par_clicks: int  # with or without help


class Played(NamedTuple):
    code: str
    size: str
    par: int
    clicks: int
    assisted: bool
    finished: float


class Progress(NamedTuple):
    """How far the player has got with a layout."""

    par: int | None  # None if it has never been opened
    best_clean: int | None
    best_assisted: int | None
    assisted_until: float | None
    is_unfinished: bool  # it has an open round with moves
    finished: float | None  # when its latest round was


@lru_cache(maxsize=1024)
def size_of(code: str) -> str:
    return describe(decode(code).rules)


def summaries(database: Database) -> list[Summary]:
    """What a player is shown, the most played size first."""
    return [
        Summary(size, total.rounds, total.clean, total.at_par)
        for size, total in _by_size(database).items()
    ]


def totals(database: Database) -> list[Total]:
    """The totals as version 1 of the records counted them, where a round with help could be par."""
    return [
        Total(size, total.rounds, total.clean, total.in_par_clicks)
        for size, total in _by_size(database).items()
    ]


def _by_size(database: Database) -> dict[str, TotalEntry]:
    alike = defaultdict(list)
    for total in database.read(Store.totals):
        alike[size_of(total.rules)].append(total)
    sums = {
        size: TotalEntry(
            rules=group[0].rules,
            rounds=sum(total.rounds for total in group),
            clean=sum(total.clean for total in group),
            in_par_clicks=sum(total.in_par_clicks for total in group),
            at_par=sum(total.at_par for total in group),
        )
        for size, group in alike.items()
    }
    return {size: sums[size] for size in sorted(sums, key=lambda size: (-sums[size].rounds, size))}


def recent(database: Database, size: str, count: int) -> list[Played]:
    """The latest rounds of one size, oldest first."""

    def work(store: Store) -> list[ResultEntry]:
        alike = [total.rules for total in store.totals() if size_of(total.rules) == size]
        return [result for rules in alike for result in store.latest_results(rules, count)]

    results = sorted(database.read(work), key=lambda result: result.finished)
    return [_played(result) for result in results[-count:]]


def every_round(database: Database) -> list[Played]:
    return [_played(result) for result in database.read(Store.results)]


def _played(result: ResultEntry) -> Played:
    code, rules, par, clicks, assisted, finished = result
    return Played(code, size_of(rules), par, clicks, assisted, finished)


def layouts(database: Database, count: int, before: float = inf) -> list[LayoutEntry]:
    """Finished layouts, the latest first."""
    return database.read(lambda store: store.finished_layouts(count, before))


def unfinished(database: Database, count: int) -> list[Log]:
    """Rounds in play that have moves, the latest first."""
    return database.read(lambda store: store.unfinished_rounds(count))


def by_code(database: Database, codes: Sequence[str]) -> dict[str, Progress]:
    """The progress on each of these layouts, whether it has been opened or not."""

    def work(store: Store) -> dict[str, Progress]:
        opened = store.layouts(codes)
        shown = store.shown(codes)
        in_play = store.unfinished_among(codes)
        progress = {}
        for code in codes:
            layout = opened.get(code)
            progress[code] = Progress(
                par=layout.par if layout else None,
                best_clean=layout.best_clean if layout else None,
                best_assisted=layout.best_assisted if layout else None,
                assisted_until=assisted_until(shown.get(code)),
                is_unfinished=code in in_play,
                finished=layout.finished if layout else None,
            )
        return progress

    return database.read(work)
