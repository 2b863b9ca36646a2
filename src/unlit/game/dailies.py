"""How the player stands with the daily boards: which are done, and the streak.

A day's result is the first finish of its board. Playing it again changes nothing here.
"""

from datetime import date, timedelta
from typing import Literal, NamedTuple

from unlit.game import dealer, history
from unlit.game.database import Database
from unlit.game.reports import Task
from unlit.game.store.queries import Store
from unlit.model.board import Board

_DAYS_RECOGNISED = 366  # each week further back is another deal for every 5x5 link that is opened

Result = Literal["unfinished", "finished", "clean", "par"]


class Day(NamedTuple):
    result: Result | None
    on_time: bool


class Streak(NamedTuple):
    """Days in a row whose board was finished on the day, with or without help."""

    current: int
    longest: int


def month(database: Database, year: int, number: int) -> dict[str, Day]:
    """By date, the days of a month whose board has been opened."""
    prefix = f"{year:04}-{number:02}-"
    opened = [entry for entry in database.read(Store.dailies) if entry.day.startswith(prefix)]
    progress = history.by_code(database, [entry.code for entry in opened])
    return {
        day: Day(_result(database, code, progress[code]), on_time) for day, code, on_time in opened
    }


def _result(database: Database, code: str, progress: history.Progress) -> Result | None:
    first = database.read(lambda store: store.first_finish(code))
    if first is None:
        return "unfinished" if progress.is_unfinished else None
    if first.assisted:
        return "finished"
    return "par" if len(first.moves) == progress.par else "clean"


def streak(database: Database, today: date) -> Streak:
    """A streak is not broken until a whole day has gone by."""
    ending_on, number = _streaks(database), today.toordinal()
    current = ending_on.get(number) or ending_on.get(number - 1, 0)
    return Streak(current, max(ending_on.values(), default=0))


def streak_on(database: Database, day: date) -> int:
    """The streak as that day's finish left it: 0 if its board was not finished on the day."""
    return _streaks(database).get(day.toordinal(), 0)


def _streaks(database: Database) -> dict[int, int]:
    """The length of the streak that ends on each day, by the day's ordinal."""
    ending_on: dict[int, int] = {}
    for entry in database.read(Store.dailies):
        if entry.on_time:
            number = date.fromisoformat(entry.day).toordinal()
            ending_on[number] = ending_on.get(number - 1, 0) + 1
    return ending_on


def finding_day(layout: Board, par: int, today: date) -> Task[date | None]:
    """Whose daily board this is, in the past year. A friend to the east may send tomorrow's."""
    for days_ago in range(-1, _DAYS_RECOGNISED):
        day = today - timedelta(days=days_ago)
        if dealer.is_daily(layout, par, day):
            return day
        yield None
    return None
