"""An attempt: one board being solved. The modes in which order matters have theirs in `ordered`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from os import PathLike

from unlit.engine.algebra.choice import DENSE_LIMIT, algebra_of
from unlit.engine.problem import problem_for
from unlit.engine.proofs import proving
from unlit.engine.search.driver import FewSolutions, Shortest
from unlit.engine.watch import Watch
from unlit.engine.work import Pause, Work
from unlit.model.answers import Proof, Solution, Unsolvable
from unlit.model.board import Board
from unlit.model.values import Values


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
        self._board, self._memory = board, memory
        self._checkpoint = None
        if checkpoint is not None:
            from unlit.engine.search.checkpoint import Checkpoint  # it loads NumPy

            self._checkpoint = Checkpoint(checkpoint, board.code.encode())
        self.problem = problem_for(board.rules)
        self.starts: list[int] = []  # any one solution for each target that can be reached
        self.shortest: Shortest | None = None

    def begin(self) -> Work[None]:
        algebra = yield from algebra_of(self.problem, self._memory)
        changes = self.problem.changes_needed(self._board.lights)
        for number, change in enumerate(changes):
            if number:
                yield None
            if (start := algebra.solve(change)) is not None:
                self.starts.append(start)
        if not self.starts:
            raise Unsolvable((yield from proving(self._board)))
        self.shortest = Shortest(self.problem, algebra, changes, self.starts, self._memory)

    def search(self, watch: Watch, shortest: bool) -> Work[None]:
        if self.shortest and shortest:
            yield from self.shortest.run(watch, self._checkpoint)

    def search_briefly(self) -> Work[None]:
        if self.shortest:
            yield from self.shortest.run_plainly()

    def ties(self, watch: Watch) -> Iterator[Solution | Pause]:
        for found in self.shortest.ties(watch) if self.shortest else ():
            if isinstance(found, int):
                par = self.problem.space.cost(found)
                yield Solution(self._board, self.problem.on_buttons(found), par, par)
            else:
                yield found

    def outlook(self) -> tuple[float | None, float | None]:
        return self.shortest.outlook() if self.shortest else (None, None)

    def best(self) -> Solution | None:
        if self.shortest is None:
            return None
        presses = self.shortest.best
        count = self.problem.space.cost(presses)
        bound = min(count, self.shortest.bound)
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
