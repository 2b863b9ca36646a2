"""An attempt: one board being solved. The modes in which order matters have theirs in `ordered`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING

from unlit.engine.algebra.choice import DENSE_LIMIT, Algebra, algebra_of
from unlit.engine.algebra.echelon import Echelon
from unlit.engine.problem import Problem, problem_for
from unlit.engine.proofs import proving
from unlit.engine.search.parts import is_searchable, parts_of
from unlit.engine.vectors import Space
from unlit.engine.watch import Watch
from unlit.engine.work import Pause, Work, finish
from unlit.model.answers import Proof, Solution, Undecided, Unsolvable
from unlit.model.board import Board
from unlit.model.values import Values

if TYPE_CHECKING:  # a small board loads none of the methods
    from unlit.engine.search.checkpoint import Checkpoint
    from unlit.engine.search.plan import Cosets

# Up to these, trying every quiet pattern is quicker than planning a search.
FEW_QUIET = 64
_FEW_BUTTONS = 10_000


class Attempt(ABC):
    """It can be stopped at any pause, and `best` and `bound` are then true."""

    @abstractmethod
    def begin(self) -> Work[None]:
        """The algebra. Raises `Unsolvable` if that shows the board to be impossible."""

    @abstractmethod
    def best(self) -> Solution | None: ...

    def search(self, watch: Watch, shortest: bool) -> Work[None]:
        """Go on until there is a solution, and with `shortest` until none is shorter."""
        yield from ()

    def search_briefly(self) -> Work[None]:
        """As much of the search as plain Python does in about a second, on any machine."""
        yield from ()

    def ties(self, watch: Watch) -> Iterator[Solution | Pause]:
        """In place of `search`: every shortest solution, or none if they are out of reach."""
        yield from ()

    def outlook(self) -> tuple[float | None, float | None]:
        """The share of the proof that is done, and the seconds that the rest may take."""
        return None, None

    def bound(self) -> int:
        """No solution has fewer moves."""
        best = self.best()
        return best.lower_bound if best else 0


def solve_at_once(board: Board) -> Solution | None:
    """For small rules that have been solved before. An attempt would take twice as long."""
    if board.rules.unknown:
        return None
    problem = problem_for(board.rules)
    few: FewSolutions | None = problem.kept.get(FewSolutions)
    if few is None or board.rules.is_ordered or problem.columns > DENSE_LIMIT:
        return None
    presses = few.shortest(problem.changes_needed(board.lights))
    if presses is None:
        return None
    par = problem.space.cost(presses)
    return Solution(board, problem.on_buttons(presses), par, par)


class FreeAttempt(Attempt):
    """In the mode `free`: any solution by algebra, then the shortest by search."""

    def __init__(
        self, board: Board, memory: int, checkpoint: str | PathLike[str] | None = None
    ) -> None:
        self._board = board
        self._checkpoint = None
        if checkpoint is not None:
            from unlit.engine.search.checkpoint import Checkpoint  # it loads NumPy

            self._checkpoint = Checkpoint(checkpoint, board.code.encode())
        self.problem = problem_for(board.rules)
        self.shortest = Shortest(self.problem, self.problem.changes_needed(board.lights), memory)
        self.starts = self.shortest.starts

    def begin(self) -> Work[None]:
        yield from self.shortest.begin()
        if not self.starts:
            raise Unsolvable((yield from proving(self._board)))

    def search(self, watch: Watch, shortest: bool) -> Work[None]:
        if shortest:
            yield from self.shortest.run(watch, self._checkpoint)

    def search_briefly(self) -> Work[None]:
        return self.shortest.run_plainly()

    def ties(self, watch: Watch) -> Iterator[Solution | Pause]:
        for found in self.shortest.ties(watch):
            if isinstance(found, int):
                par = self.problem.space.cost(found)
                yield Solution(self._board, self.problem.on_buttons(found), par, par)
            else:
                yield found

    def outlook(self) -> tuple[float | None, float | None]:
        return self.shortest.outlook()

    def best(self) -> Solution | None:
        if not self.shortest.is_begun:
            return None
        presses = self.shortest.best
        count = self.problem.space.cost(presses)
        bound = count if self.shortest.every else min(count, self.shortest.bound)
        estimate = self.outlook()[1] if bound < count else None
        on_buttons = self.problem.on_buttons(presses)
        return Solution(self._board, on_buttons, count, bound, proof_estimate=estimate)


class HugeAttempt(Attempt):
    """A classic rectangle that is too large to search. Its rows stay packed, and are not copied."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._solutions: list[Solution] = []  # one for each goal that can be reached
        self._are_all = False

    def begin(self) -> Work[None]:
        from unlit.engine.algebra.rectangle import Rectangle  # off a small board's start-up path

        board, rules = self._board, self._board.rules
        problem = problem_for(rules)
        rectangle = yield from algebra_of(problem)
        assert isinstance(rectangle, Rectangle)
        if rules.goal == "off":
            changes = [board.lights.data]
        else:
            changes = [goal.plus(board.lights).data for goal in rules.goals()]
        found = [solved for change in changes if (solved := rectangle.solve_packed(change))]
        if not found:
            # All-on can always be solved, so this weighs every goal of `same` alike.
            weights = Values(rules.lights, 2, rectangle.witness(changes[0]))
            raise Unsolvable(Proof(board, weights))
        self._are_all = not rectangle.generators
        if self._are_all:
            bound = min(count for _, count in found)
        else:
            bound = -(-min(map(rectangle.arithmetic.count, changes)) // problem.steps_a_press)
        self._solutions = [
            Solution(board, Values(rules.buttons, 2, presses), count, bound)
            for presses, count in found
        ]

    def ties(self, watch: Watch) -> Iterator[Solution | Pause]:
        return (solution for solution in self._solutions if solution.minimal and self._are_all)

    def best(self) -> Solution | None:
        return min(self._solutions, key=lambda solution: solution.count, default=None)


class PartlyKnownAttempt(Attempt):
    """With only the buttons that were tried. Any other may do better, so nothing is proven."""

    def __init__(self, board: Board, attempt_for: Callable[[Board], Attempt]) -> None:
        assert board.rules.unknown
        self._board, self._unknown = board, board.rules.unknown
        known = replace(board.rules, unknown=None)
        known = known.replace(locked=[*known.locked, *self._unknown.untried])
        self._attempt = attempt_for(Board(known, board.lights))

    def begin(self) -> Work[None]:
        if self._unknown.patterns and not self._board.is_solved:
            raise Undecided(f"not known: {self._unknown}")
        with self._never_impossible():
            yield from self._attempt.begin()

    def search(self, watch: Watch, shortest: bool) -> Work[None]:
        with self._never_impossible():
            yield from self._attempt.search(watch, shortest)

    def ties(self, watch: Watch) -> Iterator[Solution | Pause]:
        yield from self.search(watch, shortest=True)
        if (best := self.best()) and best.minimal:
            yield best

    def best(self) -> Solution | None:
        best = self._attempt.best()
        return best and replace(best, board=self._board, lower_bound=0, proof_estimate=None)

    @contextmanager
    def _never_impossible(self) -> Iterator[None]:
        try:
            yield
        except Unsolvable:
            advice = f"{self._unknown}, so try {self._unknown.try_next} next"
            raise Undecided(f"not known: the buttons tried do not solve it; {advice}") from None


class Shortest:
    """The cheapest presses that make any one of some changes. `Cosets` takes over if they are many.

    Once it is begun, its best solution and its bound are true at every moment.
    """

    def __init__(self, problem: Problem, changes: list[int], memory: int) -> None:
        self._problem, self._changes, self._memory = problem, changes, memory
        self.starts: list[int] = []  # any one solution for each change that can be made
        self.is_begun = False
        self.every: list[int] = []  # solution, where they are few
        self._cosets: Cosets | None = None

    def begin(self) -> Work[None]:
        algebra = self._algebra = yield from algebra_of(self._problem, self._memory)
        for number, change in enumerate(self._changes):
            if number:
                yield None
            if (start := algebra.solve(change)) is not None:
                self.starts.append(start)
        self.every = [] if algebra.generators else self.starts
        self.is_begun = bool(self.starts)

    @property
    def best(self) -> int:
        if self._cosets:
            return self._cosets.leader.best
        return min(self.every or self.starts, key=self._problem.space.cost)

    @property
    def bound(self) -> int:
        if self.every:
            return min(map(self._problem.space.cost, self.every))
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
        elif self.every:
            par, cost = self.bound, self._problem.space.cost
            yield from (presses for presses in self.every if cost(presses) == par)

    def _floor(self) -> int:
        """A bound that needs no search: one press moves the lights by only so many steps."""
        steps = min(map(self._problem.space.cost, self._changes))
        return -(-steps // max(1, self._problem.steps_a_press))

    def _divide(self) -> Work["Cosets | None"]:
        """Into a search for each part and target, unless the solutions are few or far too many."""
        problem, algebra = self._problem, self._algebra
        if self.every or not is_searchable(problem, algebra):
            return None
        if algebra.quiet_count <= FEW_QUIET and problem.columns <= _FEW_BUTTONS:
            if FewSolutions not in problem.kept:
                problem.kept[FewSolutions] = FewSolutions(problem.space, algebra)
            self.every = problem.kept[FewSolutions].every(self.starts)
            return None
        from unlit.engine.search.plan import Cosets

        yield "searching"
        parts = yield from parts_of(problem)
        self._cosets = Cosets(parts, self.starts, self._floor(), self._memory)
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
