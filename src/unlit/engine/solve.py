"""Solve a board: any solution by algebra, then the shortest by search."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from unlit.engine.algebra.system import System
from unlit.engine.algebra.vectors import as_vector
from unlit.engine.proofs import prove
from unlit.engine.search.shortest import Coset, Shortest, is_searchable, ties_in
from unlit.engine.search.state import MEMORY
from unlit.engine.systems import changes_needed, system_for
from unlit.engine.watch import TIME_LIMIT, OutOfTime, Watch, seconds
from unlit.model.answers import Interrupted, Solution, Unsolvable
from unlit.model.board import Board
from unlit.model.values import Values


@dataclass(frozen=True)
class Progress:
    """A report from a search. `remaining` is infinite where there is no time limit."""

    best: Solution
    elapsed: float
    remaining: float
    stage: str


def solve(
    board: Board,
    *,
    shortest: bool = True,
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], None] | None = None,
    memory: int = MEMORY,
) -> Solution:
    """The shortest solution of a board. Raises `Unsolvable`, with a proof, if it has none.

    The solutions are one solution plus each quiet pattern, and the shortest is the lightest of
    them. A search that reaches `time_limit` seconds (0 or None for no limit) returns its best,
    with `minimal` false. `progress` is called about ten times a second, and may raise to cancel.
    `memory` is the search's budget in bytes. `shortest=False` skips the search.

    >>> import unlit
    >>> solution = solve(unlit.parse("#.#/.#./#.#").press("A1"))
    >>> solution.count, solution.minimal
    (8, True)
    >>> solution.board.press(solution.presses).is_solved
    True
    """
    seconds(time_limit)
    started = monotonic()
    system = system_for(board.rules)
    starts = _starts(board, system)
    if shortest and system.few_quiet:
        return _lightest(board, system, starts)
    job = _Job(board, system, starts, Watch(time_limit, started), progress, memory)
    if shortest and system.generators and is_searchable(system):
        try:
            with suppress(OutOfTime):
                job.run()
        except KeyboardInterrupt:
            raise Interrupted(job.solution()) from None
    return job.solution()


def shortest_solutions(
    board: Board,
    *,
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], None] | None = None,
    memory: int = MEMORY,
) -> Iterator[Solution]:
    """Every shortest solution, once each. Raises `TimeoutError` if it cannot finish in time.

    Time that the caller spends between solutions does not count.

    >>> import unlit
    >>> all_on = unlit.Board.all_on(unlit.Rules.grid(5))
    >>> [solution.count for solution in shortest_solutions(all_on)]
    [15, 15, 15, 15]
    """
    watch = Watch(time_limit)
    system = system_for(board.rules)
    starts = _starts(board, system)
    if system.few_quiet:
        return iter(_all_lightest(board, system, starts))
    return _Job(board, system, starts, watch, progress, memory).ties()


class Unfinished(TimeoutError):
    """The shortest solutions could not all be listed. `solution` is the best that was found."""

    def __init__(self, solution: Solution) -> None:
        super().__init__(f"the search could not finish; its best has {solution.verdict}")
        self.solution = solution


def is_quick(board: Board) -> bool:
    """Whether plain Python proves this board's par, which takes a second at most."""
    system = system_for(board.rules)
    job = _Job(board, system, _starts(board, system), Watch(), None, MEMORY)
    if is_searchable(system):
        job.begin().run_plain(may_defer=False)
    return job.solution().minimal


def _starts(board: Board, system: System) -> list[tuple[Values, int]]:
    """One solution, with its count, for each goal that can be reached."""
    changes = changes_needed(board.rules, board.lights)
    starts = [start for change in changes if (start := system.solve(change))]
    if not starts:
        raise Unsolvable(prove(board))
    return starts


def _lightest(board: Board, system: System, starts: list[tuple[Values, int]]) -> Solution:
    """The quick way for rules with a handful of quiet patterns."""
    ring, quiet = system.ring, system.few_quiet or []
    best, fewest = starts[0]
    for presses, _ in starts:
        start = as_vector(presses)
        counts = ring.weights(start, quiet)
        if (count := min(counts)) < fewest:
            best = ring.values(presses.cells, ring.add(start, quiet[counts.index(count)]))
            fewest = count
    return Solution(board, best, fewest, fewest)


def _all_lightest(board: Board, system: System, starts: list[tuple[Values, int]]) -> list[Solution]:
    ring, quiet = system.ring, system.few_quiet or []
    every = [ring.add(as_vector(presses), pattern) for presses, _ in starts for pattern in quiet]
    par = min(map(ring.weight, every))
    lightest = (presses for presses in every if ring.weight(presses) == par)
    return [Solution(board, ring.values(board.rules.buttons, x), par, par) for x in lightest]


@dataclass
class _Job:
    """One board's search, and the solution that it stands at."""

    board: Board
    system: System
    starts: list[tuple[Values, int]]
    watch: Watch
    progress: Callable[[Progress], None] | None
    memory: int
    search: Shortest | None = None

    def begin(self, ties: bool = False) -> Shortest:
        if self.progress:
            self.watch.report = self._report
        vectors = [as_vector(presses) for presses, _ in self.starts]
        cosets = [Coset(self.system, vector, self.watch, self.memory) for vector in vectors]
        self.search = Shortest(cosets, self.watch, self._floor(), ties)
        return self.search

    def run(self, ties: bool = False) -> Shortest:
        search = self.begin(ties)
        search.run_plain()
        search.run_compiled()
        return search

    def solution(self) -> Solution:
        if self.search:
            best = self.search.leader.best
            count = self.system.ring.weight(best)
            presses = self.system.ring.values(self.board.rules.buttons, best)
            return Solution(self.board, presses, count, min(count, self.search.bound))
        presses, count = min(self.starts, key=lambda start: start[1])
        return Solution(
            self.board, presses, count, self._floor() if self.system.generators else count
        )

    def ties(self) -> Iterator[Solution]:
        if not self.system.generators:
            par = self.solution().count
            yield from (Solution(self.board, x, par, par) for x, n in self.starts if n == par)
            return
        if not is_searchable(self.system):
            raise Unfinished(self.solution())
        try:
            search = self.run(ties=True)
            par = search.leader.count
            for coset in search.cosets:
                for vector in ties_in(coset, self.watch) if coset.count == par else ():
                    presses = self.system.ring.values(self.board.rules.buttons, vector)
                    paused = monotonic()
                    yield Solution(self.board, presses, par, par)
                    self.watch.deadline += monotonic() - paused
        except OutOfTime:
            raise Unfinished(self.solution()) from None
        except KeyboardInterrupt:
            raise Interrupted(self.solution()) from None

    def _floor(self) -> int:
        """A bound that needs no search: a press moves only so many lights, by one step each."""
        steps = min(map(self.system.steps, changes_needed(self.board.rules, self.board.lights)))
        return -(-steps // max(1, self.system.fan_out))

    def _report(self) -> None:
        assert self.progress
        now, watch = monotonic(), self.watch
        stage = (self.search.current if self.search else watch).stage
        self.progress(Progress(self.solution(), now - watch.started, watch.deadline - now, stage))
