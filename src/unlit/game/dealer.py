"""Layouts for the game. Every one has a proven par."""

from datetime import date
from functools import lru_cache
from random import choice
from statistics import median_low
from typing import NamedTuple

from unlit.engine.deal import deal, dealing
from unlit.engine.draws.ordered import is_goal_out_of_reach
from unlit.engine.solve import is_quick, listing
from unlit.engine.work import finish
from unlit.game.reports import Task
from unlit.model.answers import Solution, Undecided, Unsolvable
from unlit.model.board import Board
from unlit.model.errors import BadInput, NoSuchPar, ParNotFound, unknown
from unlit.model.modes import MODES
from unlit.model.rules import Rules

MOST_LIGHTS = 400  # a 20x20
PROOF_SECONDS = 10.0  # as long as a player will wait
DIFFICULTIES = ("any", "easy", "medium", "hard")

_MOST_LIGHTS_IN_TURN = 36  # lit-only and toggle are proven quickly up to the Deluxe's 6x6
_MOST_ENTERED_ONCE = 64
_MOST_BOUNDED_POSITIONS = 7**7  # a lock of seven plates, which one breadth-first search covers
_MOST_COUNTED = 1000  # shortest solutions
_EXACT_PAR_SECONDS = 2.0  # then a board is played down to its par instead
_MOST_UNPROVEN_DEALS = 3  # half a minute of trying
_MONDAYS_PAR = 8

# Pars lie close together, so a few deals show the usual one. Large boards get fewer, for speed.
_SAMPLES, _SAMPLES_OF_LARGE, _LARGE, _LARGE_FLOOR = 15, 3, 100, 25

_OUT_OF_REACH = (
    "These rules give a board so many solutions that its par cannot be proven in a moment. "
    "Try another size."
)

_usual_pars: dict[Rules, int] = {}


class Measure(NamedTuple):
    par: int
    solutions: int | None  # shortest ones, if there are few enough to count


@lru_cache(maxsize=64)
def obstacle(rules: Rules) -> str | None:
    """Why no fair game can be dealt under these rules, if none can."""
    if reason := _too_large(rules):
        return reason
    try:
        trial = deal(rules.replace(mode="free"), seed="trial")
    except BadInput as error:
        return f"{error.cause.capitalize()}."
    if rules.is_ordered and finish(is_goal_out_of_reach(rules)):
        return "No move can end on this goal. Try another goal, or cells that turn both ways."
    return None if is_quick(trial) else _OUT_OF_REACH


def _too_large(rules: Rules) -> str | None:
    size = max(len(rules.lights), len(rules.buttons))
    if size > MOST_LIGHTS:
        return f"A game may have {MOST_LIGHTS} lights and {MOST_LIGHTS} buttons at most."
    if MODES[rules.mode].stops_at_ends:
        if rules.states ** len(rules.lights) > _MOST_BOUNDED_POSITIONS:
            return "With so many positions, par cannot be proven in a moment. Try fewer lights."
    elif rules.is_ordered and size > (
        most := _MOST_ENTERED_ONCE if rules.once else _MOST_LIGHTS_IN_TURN
    ):
        return f"In this mode a game may have {most} lights at most."
    return None


def check_playable(layout: Board) -> None:
    rules = layout.rules
    if max(len(rules.lights), len(rules.buttons)) > MOST_LIGHTS:
        raise BadInput(_too_large(rules))
    if layout.is_solved:
        raise BadInput("This board is already solved.")


def measuring(layout: Board) -> Task[Measure]:
    """Raises for a layout that cannot be played."""
    check_playable(layout)
    rules = layout.rules
    try:
        if not rules.is_ordered and obstacle(rules) and not is_quick(layout):
            raise BadInput(_OUT_OF_REACH)
        found, is_whole = yield from listing(layout, _MOST_COUNTED, time_limit=PROOF_SECONDS)
    except Unsolvable:
        raise BadInput("This board has no solution. The solver shows why.") from None
    except Undecided:
        found, is_whole = [], False
    if not found or not found[0].minimal:
        raise BadInput("This board's par could not be proven in time, so it cannot be played.")
    return Measure(found[0].count, len(found) if is_whole else None)


def free_play(rules: Rules, difficulty: str = "any") -> Task[Board]:
    """Easy is up to half the usual par, medium is the rest up to it, and hard is from it up."""
    if difficulty not in DIFFICULTIES:
        raise BadInput(unknown("difficulty", difficulty, DIFFICULTIES))
    if reason := obstacle(rules):
        raise BadInput(reason)
    if difficulty == "any":
        return (yield from _proven_deal(rules)).board
    usual = yield from _usual_par(rules)
    if difficulty == "hard":
        return (yield from _proven_deal(rules, least_par=usual)).board
    half = max(1, usual // 2)
    if difficulty == "easy":
        lowest, highest = max(1, usual // 4), half
    else:
        lowest = min(half + 1, usual)  # the smallest boards have no room between the bands
        highest = max(lowest, usual - 1)
    pars = range(lowest, highest + 1)
    odd_pars = [par for par in pars if par % 2]  # toggle has no others, where the goal is dark
    par = choice(odd_pars if rules.mode == "toggle" and odd_pars else pars)
    return (yield from _with_par(rules, par))


def _proven_deal(rules: Rules, least_par: int = 1) -> Task[Solution]:
    unproven = 0
    while unproven < _MOST_UNPROVEN_DEALS:
        solution = yield from dealing(rules, time_limit=PROOF_SECONDS)
        if not solution.minimal:
            unproven += 1
        elif solution.count >= least_par:
            return solution
        yield None
    raise BadInput(_OUT_OF_REACH)


def _usual_par(rules: Rules) -> Task[int]:
    if rules not in _usual_pars:
        pars = []
        is_large = len(rules.buttons) > (_LARGE_FLOOR if rules.is_walk else _LARGE)
        for sample in range(_SAMPLES_OF_LARGE if is_large else _SAMPLES):
            solution = yield from dealing(rules, seed=f"usual {sample}", time_limit=PROOF_SECONDS)
            pars.append(solution.lower_bound)
            yield None
        _usual_pars[rules] = max(1, median_low(pars))
    return _usual_pars[rules]


def _with_par(rules: Rules, par: int) -> Task[Board]:
    try:
        return (yield from dealing(rules, par=par, time_limit=_EXACT_PAR_SECONDS)).board
    except (ParNotFound, NoSuchPar):  # where shortest solutions tie by the thousand
        solution = yield from _proven_deal(rules, least_par=par)
    # Make some of the moves of a shortest solution, and the rest are a shortest solution.
    made = solution.count - par
    if rules.mode == "toggle":
        made -= made % 2  # a round starts on a lit button's turn
    return solution.board.press(*solution.moves[:made])


@lru_cache(maxsize=1024)  # upgrading old records asks about each day played, in no order
def daily(day: date) -> Board:
    """The same for everyone, in every release."""
    return deal(Rules.named("classic"), par=daily_par(day), seed=f"daily {day.isoformat()}")


def is_daily(layout: Board, par: int, day: date) -> bool:
    """The par and the rules come first, since dealing a daily board takes a moment."""
    return par == daily_par(day) and layout.rules.name == "classic" and layout == daily(day)


def daily_par(day: date) -> int:
    return _MONDAYS_PAR + day.weekday()
