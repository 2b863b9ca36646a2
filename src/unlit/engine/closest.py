"""As near as an impossible board can get: the fewest lights that must stay wrong.

Leaving a light wrong moves each check (see `proofs`) by that light's weight in it. So mending all
the checks is a puzzle of its own, whose lights are the checks and whose buttons are the lights.
"""

from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from unlit.engine.attempts import Shortest
from unlit.engine.problem import MEMORY, Problem, problem_for
from unlit.engine.proofs import checks_of
from unlit.engine.solve import Progress, memory_budget, solving
from unlit.engine.vectors import Pricing
from unlit.engine.watch import TIME_LIMIT, OutOfTime, Watch
from unlit.engine.work import Work, finish
from unlit.model import limits
from unlit.model.answers import Solution
from unlit.model.board import Board
from unlit.model.cells import Name
from unlit.model.errors import BadInput
from unlit.model.phrases import counted
from unlit.model.rules import Rules
from unlit.model.values import Array, Values

_LEAST_SECONDS = 0.1  # left for the presses, so that a small board still gets its shortest


@dataclass(frozen=True)
class Closest:
    """Presses that put all of `board` right but for the lights in `wrong`.

    No presses leave fewer than `lower_bound` wrong. `solution` is that of the board which differs
    from this one in just those lights.

    >>> import unlit
    >>> found = closest(unlit.parse("#."))
    >>> found.left, found.minimal, found.verdict
    (1, True, '1 light stays wrong, proven fewest')
    """

    board: Board
    wrong: tuple[Name, ...]
    lower_bound: int
    solution: Solution

    @property
    def presses(self) -> Values:
        return self.solution.presses

    @property
    def count(self) -> int:
        return self.solution.count

    @property
    def left(self) -> int:
        return len(self.wrong)

    @property
    def minimal(self) -> bool:
        """Whether it is proven that no presses leave fewer lights wrong."""
        return self.left == self.lower_bound

    @property
    def verdict(self) -> str:
        left = counted(self.left, "light stays wrong", "lights stay wrong")
        if self.minimal:
            return f"{left}, proven fewest"
        return f"{left}, not proven fewest (at least {self.lower_bound:,} must)"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return self.presses.__array__(dtype, copy)

    def __str__(self) -> str:
        return self.verdict


def closest(
    board: Board,
    *,
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], None] | None = None,
    memory: int = MEMORY,
) -> Closest:
    """Presses that leave as few lights wrong as possible, which is none on a solvable board.

    The options are those of `solve`, but a report may have no `best`.

    >>> import unlit
    >>> board = unlit.parse("#..../...../...../...../.....")
    >>> len(board.press(closest(board).presses).lights)
    1
    """
    return finish(closing_in(board, time_limit=time_limit, memory=memory), progress)


def closing_in(
    board: Board, *, time_limit: float | None = TIME_LIMIT, memory: int = MEMORY
) -> Generator[Progress, None, Closest]:
    """`closest`, as work that yields its reports."""
    rules, watch, memory = board.rules, Watch(time_limit), memory_budget(memory)
    if rules.is_ordered:
        raise BadInput(f"the closest board is not available in the mode {rules.mode}")
    limits.check(len(rules.lights), limits.NAMES, "lights to find the closest board")

    report = partial(Progress.now, watch)
    mending = yield from watch.run_algebra(_mending(board, memory), report)
    steps: list[tuple[int, int]] = []
    bound = 0
    if mending:
        problem, search = mending
        with suppress(OutOfTime):
            yield from watch.run(search.run(watch), report)
        steps = [
            (cast(int, place), step) for place, step in problem.on_buttons(search.best).items()
        ]
        bound = min(len(steps), max(1, search.bound))
    mended = Board(rules, board.lights.plus(Values.at_places(rules.lights, rules.states, steps)))
    seconds = max(_LEAST_SECONDS, watch.remaining)
    solution = yield from solving(mended, time_limit=seconds, memory=memory)
    wrong = tuple(rules.lights.name(place) for place, _ in sorted(steps))
    return Closest(board, wrong, bound, solution)


def _mending(board: Board, memory: int) -> Work[tuple[Problem, Shortest] | None]:
    """The puzzle of the checks, with each button named by its light's place. None if all hold."""
    original, states = problem_for(board.rules), board.rules.states
    change = original.changes_needed(board.lights)[0]
    errors: list[int] = []
    weights_of: dict[int, dict[int, int]] = {}  # by place, and then by check
    links = 0
    for check in (yield from checks_of(original, listed=False)):
        for place, weight in original.on_lights(check).by_place():
            weights_of.setdefault(place, {})[len(errors)] = weight
            links += 1
        limits.check(links, limits.LINKS, "links in the equations of the closest board")
        errors.append(original.space.dot(check, change))
        yield None
    if not any(errors):
        return None
    # Lights with the same weights can stand in for each other, so one of each kind is enough.
    kinds = {tuple(weights.items()): place for place, weights in sorted(weights_of.items())[::-1]}
    buttons = {place: dict(weights) for weights, place in kinds.items()}
    rules = Rules.from_wiring(buttons, range(len(errors)), states=states, goal=errors)
    problem = Problem(rules, Pricing.ANY_AMOUNT)
    search = Shortest(problem, problem.targets, memory)
    yield from search.begin()  # which succeeds, since changing every light can reach a goal
    return problem, search
