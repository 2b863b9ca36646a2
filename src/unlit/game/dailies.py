"""How the player stands with the daily boards: which are done, and the streak."""

from datetime import date, timedelta
from typing import Literal, NamedTuple

from unlit.game import history
from unlit.game.database import Database
from unlit.game.store.queries import Store

_DAY = timedelta(days=1)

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
    return {entry.day: _day(progress[entry.code], entry.on_time) for entry in opened}


def _day(progress: history.Progress, on_time: bool) -> Day:
    if progress.best_clean:
        return Day("par" if progress.best_clean == progress.par else "clean", on_time)
    if progress.best_assisted:
        return Day("finished", on_time)
    return Day("unfinished" if progress.is_unfinished else None, on_time)


def streak(database: Database, today: date) -> Streak:
    """A streak is not broken until a whole day has gone by."""
    ending_on: dict[date, int] = {}
    for entry in database.read(Store.dailies):
        if entry.on_time:
            day = date.fromisoformat(entry.day)
            ending_on[day] = ending_on.get(day - _DAY, 0) + 1
    current = ending_on.get(today) or ending_on.get(today - _DAY, 0)
    return Streak(current, max(ending_on.values(), default=0))
