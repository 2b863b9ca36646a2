"""Layouts for the game. Every one has a proven par."""

from datetime import date
from functools import lru_cache
from itertools import islice
from random import randint
from statistics import median_low

from unlit.engine.deal import deal, deals
from unlit.engine.solve import Unfinished, is_quick, shortest_solutions, solve
from unlit.model.answers import Unsolvable
from unlit.model.board import Board
from unlit.model.errors import BadInput, ParNotFound, unknown
from unlit.model.rules import Rules

MOST_LIGHTS = 400
PROOF_SECONDS = 10.0
DIFFICULTIES = ("any", "easy", "medium", "hard")

_MOST_COUNTED = 1000  # shortest solutions
_OUT_OF_REACH = (
    "These rules give a board so many solutions that its par cannot be proven in a moment. "
    "Try another size."
)


def _is_too_large(rules: Rules) -> bool:
    return max(len(rules.lights), len(rules.buttons)) > MOST_LIGHTS


@lru_cache(maxsize=64)
def obstacle(rules: Rules) -> str | None:
    """Why no fair game can be dealt under these rules, if none can."""
    if _is_too_large(rules):
        return f"A game may have {MOST_LIGHTS} lights and {MOST_LIGHTS} buttons at most."
    try:
        return None if is_quick(deal(rules, seed="trial")) else _OUT_OF_REACH
    except BadInput as error:
        return f"{str(error).capitalize()}."


def measure(layout: Board) -> tuple[int, int | None]:
    """The par, and the number of shortest solutions if there are few enough to count."""
    if _is_too_large(layout.rules):
        raise BadInput(obstacle(layout.rules))
    if layout.is_solved:
        raise BadInput("This board is already solved.")
    try:
        if obstacle(layout.rules) and not is_quick(layout):
            raise BadInput(_OUT_OF_REACH)
        found = list(
            islice(shortest_solutions(layout, time_limit=PROOF_SECONDS), _MOST_COUNTED + 1)
        )
    except Unsolvable:
        raise BadInput("This board has no solution. The solver shows why.") from None
    except Unfinished as stop:
        if not stop.solution.minimal:
            raise BadInput(_OUT_OF_REACH) from None
        return stop.solution.count, None
    return found[0].count, len(found) if len(found) <= _MOST_COUNTED else None


@lru_cache(maxsize=64)
def usual_par(rules: Rules) -> int:
    """The median of a few fixed deals. Pars lie close together, so a few are enough."""
    tries = 15 if len(rules.buttons) <= 100 else 3
    return median_low(solution.count for solution in islice(deals(rules, seed="usual"), tries))


def free_play(rules: Rules, difficulty: str = "any") -> Board:
    """Easy is up to half the usual par, medium is the rest up to it, and hard is from it up."""
    if difficulty not in DIFFICULTIES:
        raise BadInput(unknown("difficulty", difficulty, DIFFICULTIES))
    if reason := obstacle(rules):
        raise BadInput(reason)
    if difficulty == "any":
        return deal(rules)
    usual = usual_par(rules)
    if difficulty == "hard":
        return next(solution.board for solution in deals(rules) if solution.count >= usual)
    half = max(1, usual // 2)
    low, high = (max(1, usual // 4), half) if difficulty == "easy" else (half + 1, usual - 1)
    low = min(low, usual)  # the smallest boards have no room between the bands
    try:
        return deal(rules, par=randint(low, max(low, high)), time_limit=2)
    except ParNotFound:  # where shortest solutions tie by the thousand, a uniform deal is slow
        return _walk_down(deal(rules), high)


def _walk_down(board: Board, par: int) -> Board:
    """Make some of the presses of a shortest solution, and the rest are a shortest solution."""
    solution = solve(board, time_limit=PROOF_SECONDS)
    presses = [name for name, times in solution.presses.items() for _ in range(times)]
    return board.press(*presses[max(1, par) :])


@lru_cache(maxsize=2)
def daily(day: date) -> Board:
    """The same for everyone, in every release."""
    return deal(Rules.named("classic"), par=8 + day.weekday(), seed=f"daily {day.isoformat()}")
