"""What is asked of the records: by the Records page, and by the calendar of daily boards."""

from datetime import date
from math import inf
from typing import TypedDict

from unlit.app import views
from unlit.app.calls import Calls, Context, Slow, working
from unlit.app.rounds import today_of
from unlit.formats.code import decode
from unlit.game import archive, dailies, history, transfer
from unlit.game.replay import Round
from unlit.model.board import Board
from unlit.model.errors import BadInput

_LAYOUTS_A_PAGE = 24  # fills the last row of tiles at 2, 3, 4, 6 or 8 across
_CHARTED_ROUNDS = 100


class Total(TypedDict):
    size: str
    rounds: int
    clean: int
    at_par: int


class Totals(TypedDict):
    problem: str | None
    sizes: list[Total]


def totals(context: Context) -> Totals:
    sizes = [
        Total(size=size, rounds=rounds, clean=clean, at_par=at_par)
        for size, rounds, clean, at_par in history.summaries(context.database)
    ]
    return {"problem": context.database.problem, "sizes": sizes}


class Played(TypedDict):
    code: str
    size: str
    par: int
    clicks: int
    assisted: bool
    finished: float


def chart(context: Context, size: str) -> list[Played]:
    recent = history.recent(context.database, size, _CHARTED_ROUNDS)
    return [
        Played(code=code, size=size, par=par, clicks=clicks, assisted=assisted, finished=finished)
        for code, size, par, clicks, assisted, finished in recent
    ]


class NamedLayout(TypedDict):
    code: str
    size: str
    isWalk: bool
    daily: str | None
    stop: views.LevelView | None  # the level, under the key that was released
    thumbnail: views.Thumbnail


class FinishedLayout(NamedLayout):
    par: int
    solutions: int | None
    best_clean: int | None
    best_assisted: int | None
    finished: float | None


class UnfinishedRound(NamedLayout):
    clicks: int


class LayoutsPage(TypedDict):
    layouts: list[FinishedLayout]
    more: str | None  # the `before` of the next page


def layouts(context: Context, before: str | None = None) -> LayoutsPage:
    """`before` is a time, as text so that JavaScript cannot round it."""
    try:
        time = float(before) if before else inf
    except ValueError:
        raise BadInput("'before' must be a time") from None
    found = history.layouts(context.database, _LAYOUTS_A_PAGE + 1, time)
    page = found[:_LAYOUTS_A_PAGE]
    return {
        "layouts": [
            {
                **_named(context, entry.code, decode(entry.code)),
                "par": entry.par,
                "solutions": entry.solutions,
                "best_clean": entry.best_clean,
                "best_assisted": entry.best_assisted,
                "finished": entry.finished,
            }
            for entry in page
        ],
        "more": repr(page[-1].finished) if len(found) > len(page) else None,
    }


def unfinished(context: Context) -> list[UnfinishedRound]:
    """The latest rounds that were left half played, each pictured as it stands."""
    return [
        {
            **_named(context, entry.code, Round.replayed(decode(entry.code), entry.moves).board),
            "clicks": len(entry.moves),
        }
        for entry in history.unfinished(context.database, _LAYOUTS_A_PAGE)
    ]


def _named(context: Context, code: str, pictured: Board) -> NamedLayout:
    level = context.shelf.locate(code)
    return {
        "code": code,
        "size": history.size_of(code),
        "isWalk": pictured.rules.is_walk,
        "daily": context.database.read(lambda store: store.daily_days([code])).get(code),
        "stop": views.level_view(level) if level else None,
        "thumbnail": views.thumbnail(pictured),
    }


class CalendarDay(TypedDict):
    result: dailies.Result | None
    onTime: bool


class Streak(TypedDict):
    current: int
    longest: int


class DailyCalendar(TypedDict):
    today: str
    month: str
    days: dict[str, CalendarDay]
    streak: Streak


def calendar(context: Context, month: str | None = None, today: str | None = None) -> DailyCalendar:
    """A month of daily boards, such as 2027-01. With no month, the one that has `today`."""
    players_day = today_of(today)
    month = month or f"{players_day:%Y-%m}"
    try:
        first = date.fromisoformat(f"{month}-01")
    except ValueError:
        raise BadInput("'month' must be a month, such as 2027-01") from None
    days = dailies.month(context.database, first.year, first.month)
    streak = dailies.streak(context.database, players_day)
    return {
        "today": players_day.isoformat(),
        "month": month,
        "days": {
            day: {"result": done.result, "onTime": done.on_time} for day, done in days.items()
        },
        "streak": {"current": streak.current, "longest": streak.longest},
    }


def export(context: Context) -> views.SavedFile:
    return {"name": f"unlit-records-{date.today()}.json", "text": transfer.export(context.database)}


class Merged(TypedDict):
    summary: str
    problem: str | None


def merge(context: Context, text: str) -> Slow[Merged]:
    merged = yield from working(transfer.importing(context.database, archive.read(text)))
    return {"summary": merged.summary, "problem": context.database.problem}


CALLS: Calls = {
    "records/totals": totals,
    "records/chart": chart,
    "records/layouts": layouts,
    "records/unfinished": unfinished,
    "records/calendar": calendar,
    "records/export": export,
    "records/import": merge,
}
