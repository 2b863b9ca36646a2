"""The search for one board: at once where its solutions are few, and otherwise by `cosets`."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from unlit.engine.algebra.choice import Algebra
from unlit.engine.algebra.echelon import Echelon
from unlit.engine.problem import Problem
from unlit.engine.search.parts import is_searchable, parts_of
from unlit.engine.vectors import Space
from unlit.engine.watch import Watch
from unlit.engine.work import Pause, Work, finish

if TYPE_CHECKING:  # a small board loads none of the methods
    from unlit.engine.search.checkpoint import Checkpoint
    from unlit.engine.search.cosets import Cosets

# Up to these, trying every quiet pattern is quicker than planning a search.
FEW_QUIET = 64
_FEW_BUTTONS = 10_000


class Shortest:
    """Its best solution and its bound are true at every moment, so it can stop at any.

    `starts` has any one solution for each target that can be reached.
    """

    def __init__(
        self, problem: Problem, algebra: Algebra, changes: list[int], starts: list[int], memory: int
    ) -> None:
        self._problem, self._algebra, self._memory = problem, algebra, memory
        self._changes, self._starts = changes, starts
        self._every = None if algebra.generators else starts  # solution, where they are few
        self._cosets: Cosets | None = None

    @property
    def best(self) -> int:
        if self._cosets:
            return self._cosets.leader.best
        return min(self._every or self._starts, key=self._problem.space.cost)

    @property
    def bound(self) -> int:
        if self._every:
            return min(map(self._problem.space.cost, self._every))
        return self._cosets.bound if self._cosets else self._floor()

    def outlook(self) -> tuple[float | None, float | None]:
        """The share of the proof that is done, and the seconds that the rest may take."""
        return self._cosets.outlook() if self._cosets else (None, None)

    def run(self, watch: Watch, checkpoint: "Checkpoint | None" = None) -> Work[None]:
        if cosets := (yield from self._divide()):
            work = cosets.search(watch)
            yield from checkpoint.keeping(cosets.searches, work) if checkpoint else work

    def run_plainly(self) -> Work[None]:
        """As much as is quicker than loading the kernels, whether or not they are loaded."""
        if cosets := (yield from self._divide()):
            yield from cosets.search_plainly(may_defer=False)

    def ties(self, watch: Watch) -> Iterator[int | Pause]:
        """Every shortest solution, once each. It gives none if the search is out of reach."""
        if cosets := (yield from self._divide()):
            yield from cosets.ties(watch)
        elif self._every:
            par, cost = self.bound, self._problem.space.cost
            yield from (presses for presses in self._every if cost(presses) == par)

    def _floor(self) -> int:
        """A bound that needs no search: one press moves the lights by only so many steps."""
        steps = min(map(self._problem.space.cost, self._changes))
        return -(-steps // max(1, self._problem.steps_a_press))

    def _divide(self) -> Work["Cosets | None"]:
        """Into a search for each part and target, unless the solutions are few or far too many."""
        problem, algebra = self._problem, self._algebra
        if self._every or not is_searchable(problem, algebra):
            return None
        if algebra.quiet_count <= FEW_QUIET and problem.columns <= _FEW_BUTTONS:
            if FewSolutions not in problem.kept:
                problem.kept[FewSolutions] = FewSolutions(problem.space, algebra)
            self._every = problem.kept[FewSolutions].every(self._starts)
            return None
        from unlit.engine.search.cosets import Cosets

        yield "searching"
        parts = yield from parts_of(problem)
        self._cosets = Cosets(parts, self._starts, self._floor(), self._memory)
        return self._cosets


class FewSolutions:
    """All the quiet patterns. Once a problem keeps these, its boards need no clock or plan."""

    def __init__(self, space: Space, algebra: Algebra) -> None:
        self._space, self._algebra = space, algebra
        self._quiet = list(space.span(finish(Echelon.of(space, algebra.quiet())).rows))

    def every(self, starts: Iterable[int]) -> list[int]:
        add = self._space.add
        return [add(start, pattern) for start in starts for pattern in self._quiet]

    def shortest(self, changes: list[int]) -> int | None:
        starts = [start for start in map(self._algebra.solve, changes) if start is not None]
        return min(self.every(starts), key=self._space.cost, default=None)
