"""The worst par of some rules: that of each part, plus the dearest press of every other button."""

from unlit.engine.algebra.choice import Algebra
from unlit.engine.census import census_of, class_parts, has_few_classes
from unlit.engine.kernels.loader import Loader
from unlit.engine.problem import problem_for
from unlit.engine.search.parts import Part, is_searchable
from unlit.engine.vectors import as_vector
from unlit.engine.watch import Watch, for_at_most
from unlit.engine.work import Work
from unlit.engine.worst.bounds import (
    Worst,
    ceiling_by_averages,
    ceiling_by_rank,
    climb,
    even_spread,
    kinds_of,
)
from unlit.model.board import Board, effect
from unlit.model.rules import Rules
from unlit.model.values import Values

PROGRAM = Loader("unlit.engine.worst.program")

_MOST_ENTRIES = 2**23  # in a part's quiet patterns; sorting this many into kinds takes a second
_MOST_PATTERNS = 256  # for the integer program, which has a constraint for each
_MOST_WEIGHTS = 2**18  # in that program
# The climb proves no upper bound and soon gains little, so it is kept short.
_CLIMB_SHARE = 1 / 10
_LONGEST_CLIMB = 60.0  # seconds


class WorstCase:
    """Its bounds and its board are true at every moment, so it can stop at any."""

    def __init__(self, rules: Rules, algebra: Algebra) -> None:
        self._rules, self._algebra = rules, algebra
        self._problem = problem_for(rules)
        self._dearest = max(self._problem.space.prices)
        self._parts: list[Worst] | None = None  # until they are known

    @property
    def bounds(self) -> tuple[int, int]:
        buttons = self._problem.columns
        if self._parts is None:
            if self._problem.space.is_field:
                buttons -= self._algebra.generators
            return 0, buttons * self._dearest
        lone = (buttons - sum(worst.part.buttons for worst in self._parts)) * self._dearest
        low = sum(worst.low for worst in self._parts)
        high = sum(worst.high for worst in self._parts)
        return lone + low, lone + high

    def board(self) -> Board:
        """One whose par is the lower bound."""
        rules, goal = self._rules, self._rules.goals()[0]
        if self._parts is None:
            return Board(rules, goal)
        times = self._problem.space.prices.index(self._dearest)
        every_button = Values.filled(rules.buttons, rules.states, times)
        presses = as_vector(every_button.without(rules.locked_places))
        for worst in self._parts:
            presses = (presses & ~worst.part.mask) | worst.presses
        return Board(rules, goal.plus(effect(rules, self._problem.on_buttons(presses)), -1))

    def begin(self) -> Work[None]:
        """The bounds that need no search."""
        problem, algebra = self._problem, self._algebra
        if not algebra.generators and problem.target_count == 1:
            self._parts = []
        elif is_searchable(problem, algebra):
            parts = yield from class_parts(problem)
            self._parts = [Worst(part, high=ceiling_by_rank(part)) for part in parts]
        for worst in self._open_parts():
            part = worst.part
            if _has_kinds(part):
                worst.presses = even_spread(part, (yield from kinds_of(part)))
                worst.low = part.space.cost(worst.presses)
            worst.high = min(worst.high, (yield from ceiling_by_averages(part)))

    def search(self, watch: Watch) -> Work[None]:
        for worst in self._open_parts():
            if has_few_classes(worst.part):
                census = yield from census_of(worst.part)
                worst.presses = census.hardest
                worst.low = worst.high = len(census.counts) - 1

        climbing = [worst for worst in self._open_parts() if _has_kinds(worst.part)]
        seconds = min(_CLIMB_SHARE * watch.remaining, _LONGEST_CLIMB)
        for worst in climbing:
            yield from for_at_most(seconds / len(climbing), climb(worst))

        waiting = [worst for worst in self._open_parts() if _fits_program(worst.part)]
        if waiting and (program := (yield from PROGRAM.loading())):
            for done, worst in enumerate(waiting):
                yield from watch.share(program.by_program(worst), len(waiting) - done)

    def _open_parts(self) -> list[Worst]:
        return [worst for worst in self._parts or [] if not worst.is_proven]


def _has_kinds(part: Part) -> bool:
    return part.space.length(part.mask) * len(part.rows) <= _MOST_ENTRIES


def _fits_program(part: Part) -> bool:
    kinds = min(part.buttons, part.size)  # at most
    weights = part.size * kinds * (part.space.states - 1)
    return _has_kinds(part) and part.size <= _MOST_PATTERNS and weights <= _MOST_WEIGHTS
