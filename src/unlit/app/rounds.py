"""What the play page asks about a round."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import TypedDict

from unlit.app import views
from unlit.app.calls import Calls, Context, Slow, working
from unlit.app.forms import Form, rules_of
from unlit.engine.chase import can_chase
from unlit.formats.code import CODE, decode
from unlit.game import dealer, rounds
from unlit.game.fresh import dealing_fresh
from unlit.game.hints import hinting
from unlit.game.replay import MOST_MOVES, Action, numbers_of
from unlit.game.reports import Task
from unlit.game.rounds import NoSuchRound, SavedRound
from unlit.model import limits
from unlit.model.answers import Undecided
from unlit.model.board import Board
from unlit.model.errors import BadInput, whole_number
from unlit.model.rules import Rules

_MOST_TOKEN_CHARACTERS = 64
_LARGEST_ID = 2**53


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
) -> Slow[views.Opening]:
    """A code, a daily board or a new deal. With none of them, the round that was left open.

    A `day` that has been finished comes back so, with its result to share.
    `resume` names a round to return to, finished or not, if the records still have it.
    `onward` says what to do if no round was left open: carry on, and not just deal a 5x5.
    """
    database = context.database

    def starting() -> Task[SavedRound]:
        if resume is not None:
            with suppress(NoSuchRound):
                resumed = rounds.load(database, _round_id(resume))
                return resumed if resumed.is_finished else rounds.start(database, resumed.layout)
        its_day = None
        if code is not None:
            layout = _layout_in(code)
        elif daily:
            its_day = _day(day)
            layout = dealer.daily(its_day)
            if day and (finished := rounds.last_finish(database, layout)):
                return finished
        elif rules is not None:
            layout = yield from _dealing(context, rules_of(rules), difficulty)
        elif left_open := rounds.latest_open(database):
            return left_open
        elif onward:
            layout = yield from _onward(context, pack, difficulty)
        else:
            layout = yield from _dealing(context, Rules.named("classic"), difficulty)
        measure = yield from rounds.measuring(database, layout)
        return rounds.start(database, layout, measure, its_day or _recent_day(layout, measure.par))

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
    stop = context.shelf.locate(last.code, pack)
    if stop and stop.next_code:
        return decode(stop.next_code)
    rules = last.layout.rules
    if stop or dealer.obstacle(rules):
        rules = Rules.named("classic")
    return (yield from _dealing(context, rules, difficulty))


def _layout_in(text: str) -> Board:
    """A code is often pasted with an address, quotes or a message round it."""
    codes = {match[0].lower() for match in re.finditer(CODE, text)}
    if len(codes) > 1:
        raise BadInput(f"there are {len(codes)} codes here; paste one")
    return decode(codes.pop() if codes else text)


def _day(text: str | None) -> date:
    try:
        day = date.fromisoformat(text) if text else date.today()
    except ValueError:
        raise BadInput("'day' must be a date, such as 2027-01-31") from None
    if day > date.today():
        raise BadInput("that day's board is not out yet")
    return day


def _recent_day(layout: Board, par: int) -> date | None:
    """Whose daily board this is. A friend's link may come from either side of midnight."""
    days = (date.today() + timedelta(days=offset) for offset in (0, -1, 1))
    return next((day for day in days if dealer.is_daily(layout, par, day)), None)


def _round_id(number: int) -> int:
    return whole_number("a round", number, 0, _LARGEST_ID)


def current(context: Context, round: int) -> views.Standing:
    return views.standing(context, rounds.load(context.database, _round_id(round)))


def play(
    context: Context, round: int, token: str, moves: list[Action], helped: bool = False
) -> views.Standing:
    limits.check(len(moves), MOST_MOVES, "moves")
    limits.check(len(token), _MOST_TOKEN_CHARACTERS, "characters in a token")
    saved = rounds.play(context.database, _round_id(round), token, moves, helped)
    return views.standing(context, saved)


class Hint(TypedDict):
    presses: list[int]
    order: list[int] | None  # the moves, where their order matters
    minimal: bool
    undos: int  # how many moves to undo first, if the position can no longer be won


class Hinted(TypedDict):
    standing: views.Standing
    hint: Hint


def hint(context: Context, round: int) -> Slow[Hinted]:
    """A shortest solution from here."""
    saved = rounds.assist(context.database, _round_id(round))
    try:
        undos, solution = yield from working(hinting(saved.round))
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


def tutor(context: Context, round: int) -> Tutored:
    if not can_chase(rounds.load(context.database, _round_id(round)).layout.rules):
        raise BadInput("the tutor needs the classic rules")
    saved = rounds.assist(context.database, _round_id(round))
    return {"standing": views.standing(context, saved), "lesson": views.lesson(saved.round.board)}


CALLS: Calls = {
    "round/start": start,
    "round/standing": current,
    "round/play": play,
    "round/hint": hint,
    "round/tutor": tutor,
}
