"""What the play page asks about a round."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NotRequired, TypedDict

from unlit.app import views
from unlit.app.calls import Calls, Context, Slow, working
from unlit.app.forms import Form, rules_of
from unlit.engine.chase import can_chase
from unlit.formats.code import CODE, decode
from unlit.game import dailies, dealer, log, rounds
from unlit.game.fresh import dealing_fresh
from unlit.game.hints import hinting
from unlit.game.replay import MOST_MOVES, Action, Round, numbers_of
from unlit.game.reports import Task
from unlit.game.rounds import NoSuchRound, SavedRound
from unlit.model import limits
from unlit.model.answers import Undecided
from unlit.model.board import Board
from unlit.model.errors import BadInput, whole_number
from unlit.model.rules import Rules

_MOST_TOKEN_CHARACTERS = 64
_FIRST_TODAY = date(1970, 1, 1)
_LAST_TODAY = date(5000, 1, 1)


def start(
    context: Context,
    code: str | None = None,
    pack: str | None = None,
    daily: bool = False,
    day: str | None = None,
    rules: Form | None = None,
    difficulty: str = "any",
    resume: int | None = None,
    onward: bool = False,
    today: str | None = None,
) -> Slow[views.Opening]:
    """A code, a daily board or a new deal. With none of them, the round that was left open.

    A `day` that has been finished comes back at its first finish, which is the result to share.
    `resume` names a round to return to, finished or not, if the records still have it.
    `onward` says what to do if no round was left open: carry on, and not just deal a 5x5.
    `today` is the player's date, since the page's clock is the one that counts.
    """
    database, players_day = context.database, today_of(today)

    def starting() -> Task[SavedRound]:
        if resume is not None:
            with suppress(NoSuchRound):
                resumed = rounds.load(database, _round_id(resume))
                return resumed if resumed.is_finished else rounds.start(database, resumed.layout)
        its_day = None
        if code is not None:
            layout = _layout_in(code)
        elif daily:
            its_day = _date(day, "day") if day else players_day
            if its_day > players_day:
                raise BadInput("that day's board is not out yet")
            layout = dealer.daily(its_day)
            if day and (finished := rounds.first_finish(database, layout.code)):
                rounds.name_daily(database, layout, its_day)
                return replace(finished, day=its_day.isoformat())
        elif rules is not None:
            layout = yield from _dealing(context, rules_of(rules), difficulty)
        elif left_open := rounds.latest_open(database):
            return left_open
        elif onward:
            layout = yield from _onward(context, pack, difficulty)
        else:
            layout = yield from _dealing(context, Rules.named("classic"), difficulty)
        measure = yield from rounds.measuring(database, layout, context.shelf)
        if code is not None:
            its_day = yield from _finding_day(context, layout, measure.par, players_day)
        return rounds.start(database, layout, measure, its_day)

    saved = yield from working(starting())
    return views.opening(context, saved, pack)


def _dealing(context: Context, rules: Rules, difficulty: str) -> Task[Board]:
    def is_level(code: str) -> bool:
        return context.shelf.locate(code) is not None

    return dealing_fresh(context.database, rules, difficulty or "any", is_level)


def _onward(context: Context, pack: str | None, difficulty: str) -> Task[Board]:
    """A newcomer's first level, the level after the last one played, or another like the last."""
    last = rounds.latest(context.database)
    if last is None:
        return context.shelf.first_layout()
    level = context.shelf.locate(last.code, pack)
    if level and level.next_code:
        return decode(level.next_code)
    rules = last.layout.rules
    if level or dealer.obstacle(rules):
        rules = Rules.named("classic")
    return (yield from _dealing(context, rules, difficulty))


def _layout_in(text: str) -> Board:
    """A code is often pasted with an address, quotes or a message round it."""
    codes = {match[0].lower() for match in re.finditer(CODE, text)}
    if len(codes) > 1:
        raise BadInput(f"there are {len(codes)} codes here; paste one")
    return decode(codes.pop() if codes else text)


def today_of(text: str | None) -> date:
    today = _date(text, "today") if text else date.today()
    if not _FIRST_TODAY <= today <= _LAST_TODAY:
        raise BadInput(f"today cannot be {today}; check this device's clock")
    return today


def _date(text: str, key: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise BadInput(f"{key!r} must be a date, such as 2027-01-31") from None


def _finding_day(context: Context, layout: Board, par: int, today: date) -> Task[date | None]:
    """None too if the records know the day already."""
    if context.database.read(lambda store: store.daily_days([layout.code])):
        return None
    return (yield from dailies.finding_day(layout, par, today))


def _round_id(number: int) -> int:
    return whole_number("a round", number, 0, log.LARGEST_ID + 1)


def current(context: Context, round: int) -> views.Standing:
    return views.standing(context, rounds.load(context.database, _round_id(round)))


class SentLog(TypedDict):
    round: int
    actions: list[views.LoggedAction]
    assisted: bool
    touched: NotRequired[float]  # needed only if the last action is undated


class Recorded(TypedDict):
    standing: views.Standing
    logs: list[views.RoundLog]


def record(
    context: Context,
    code: str,
    sent: SentLog,
    played_on: str,
    daily: str | None = None,
    shown: float | None = None,
) -> Slow[Recorded]:
    """Merges a page's log into the records, which need not have heard of its round or its layout.

    `played_on` is the player's date at the log's last action, and `daily` the day whose board the
    page takes it for. `shown` is when help was last on the screen.
    """
    layout, today = decode(code), today_of(played_on)
    actions = [log.Logged(one["action"], one["time"]) for one in sent["actions"]]
    round_id = whole_number("a round", sent["round"], 0, log.LARGEST_ID)
    played = log.replayed(layout, round_id, actions, sent.get("touched", 0))
    _check_time(shown, "shown")

    def recording() -> Task[SavedRound]:
        measure = yield from rounds.measuring(context.database, layout, context.shelf)
        day = _date(daily, "daily") if daily else None
        if day and not dealer.is_daily(layout, measure.par, day):
            raise BadInput(f"this is not the daily board of {day}")
        if not day and played.finished is not None:  # a link may have been won with no engine
            day = yield from _finding_day(context, layout, measure.par, today)
        claimed = played._replace(assisted=sent["assisted"])
        return rounds.record(
            context.database, claimed, measure, day=day, played_on=today, shown=shown
        )

    saved = yield from working(recording())
    return {"standing": views.standing(context, saved), "logs": views.logs(context, saved)}


def play(
    context: Context,
    round: int,
    token: str,
    moves: list[Action],
    helped: bool = False,
    time: float | None = None,
) -> views.Standing:
    """Makes actions from wherever the round stands. `time` is when they were made, if not now."""
    limits.check(len(moves), MOST_MOVES, "moves")
    limits.check(len(token), _MOST_TOKEN_CHARACTERS, "characters in a token")
    _check_time(time, "time")
    saved = rounds.play(context.database, _round_id(round), token, moves, helped, time)
    return views.standing(context, saved)


def _check_time(moment: float | None, key: str) -> None:
    if moment is not None and not 0 <= moment <= log.LATEST_TIME:
        raise BadInput(f"{key!r} must be in seconds since 1970")


def _position(context: Context, round_id: int, moves: list[int] | None) -> Round:
    """After the moves that a page shows, or else where the round stands."""
    saved = rounds.load(context.database, _round_id(round_id))
    if moves is None:
        return saved.round
    limits.check(len(moves), MOST_MOVES, "moves")
    return Round.replayed(saved.layout, moves)


class Hint(TypedDict):
    presses: list[int]
    order: list[int] | None  # the moves, where their order matters
    minimal: bool
    undos: int  # how many moves to undo first, if the position can no longer be won


class Hinted(TypedDict):
    standing: views.Standing
    hint: Hint


def hint(context: Context, round: int, after: list[int] | None = None) -> Slow[Hinted]:
    """A shortest solution from where the round stands, or from `after` these moves."""
    position = _position(context, round, after)
    saved = rounds.assist(context.database, round)
    try:
        undos, solution = yield from working(hinting(position))
    except Undecided:
        raise BadInput("no way on from here was found in time; undo a move or two") from None
    rules = saved.layout.rules
    found: Hint = {
        "presses": solution.presses.listed(),
        "order": numbers_of(rules, solution.moves) if rules.is_ordered else None,
        "minimal": solution.minimal,
        "undos": undos,
    }
    return {"standing": views.standing(context, saved), "hint": found}


class Tutored(TypedDict):
    standing: views.Standing
    lesson: views.Lesson


def tutor(context: Context, round: int, after: list[int] | None = None) -> Tutored:
    position = _position(context, round, after)
    if not can_chase(position.layout.rules):
        raise BadInput("the tutor needs the classic rules")
    saved = rounds.assist(context.database, round)
    return {"standing": views.standing(context, saved), "lesson": views.lesson(position.board)}


CALLS: Calls = {
    "round/start": start,
    "round/standing": current,
    "round/record": record,
    "round/play": play,
    "round/hint": hint,
    "round/tutor": tutor,
}
