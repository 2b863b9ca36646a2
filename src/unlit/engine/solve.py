"""Solve a board within a time limit, at once or as work that reports as it goes."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from os import PathLike
from typing import NamedTuple

from unlit.engine.attempts import (
    Attempt,
    FreeAttempt,
    HugeAttempt,
    PartlyKnownAttempt,
    solve_at_once,
)
from unlit.engine.problem import MEMORY
from unlit.engine.search.parts import MOST_BUTTONS
from unlit.engine.watch import TIME_LIMIT, OutOfTime, Watch, is_limit
from unlit.engine.work import finish
from unlit.model.answers import Interrupted, Solution, Undecided
from unlit.model.board import Board
from unlit.model.errors import BadInput
from unlit.model.modes import MODES
from unlit.model.phrases import counted, quoted

_LEAST_MEMORY = 2**24  # a smaller budget is lost in what Python itself takes
_MOST_MEMORY = 2**50


@dataclass(frozen=True)
class Progress:
    """A report from long work. `remaining` is infinite where there is no time limit."""

    best: Solution | None  # None until a solution is known
    elapsed: float
    remaining: float
    stage: str
    share: float | None = None  # of the proof that is done, from 0 to 1
    estimate: float | None = None  # the seconds that the rest of it may take

    @classmethod
    def now(cls, watch: Watch, attempt: Attempt | None = None) -> "Progress":
        if attempt is None:
            return cls(None, watch.elapsed, watch.remaining, watch.stage)
        return cls(attempt.best(), watch.elapsed, watch.remaining, watch.stage, *attempt.outlook())


class Listing(NamedTuple):
    solutions: list[Solution]  # at least one, which is the best found if none is proven shortest
    is_whole: bool  # whether these are all the shortest


class Unfinished(TimeoutError):
    """The shortest solutions could not all be listed. `solution` is the best that was found."""

    def __init__(self, solution: Solution) -> None:
        super().__init__(f"the search could not finish; its best has {solution.verdict}")
        self.solution = solution


def solve(
    board: Board,
    *,
    shortest: bool = True,
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], None] | None = None,
    memory: int = MEMORY,
    checkpoint: str | PathLike[str] | None = None,
) -> Solution:
    """The shortest solution of a board. Raises `Unsolvable`, with the reason, if it has none.

    The solutions are one solution plus each quiet pattern, and the shortest is the lightest of
    them. A search that reaches `time_limit` seconds (0 or None for no limit) returns its best,
    with `minimal` false, or raises `Undecided` if it has none. `progress` is called about ten
    times a second, and may raise to cancel. `memory` is the budget in bytes. `shortest=False`
    takes any solution. `checkpoint` is a file to save the search in, and to resume it from.

    >>> import unlit
    >>> solution = solve(unlit.parse("#.#/.#./#.#").press("A1"))
    >>> solution.count, solution.minimal
    (8, True)
    >>> solution.board.press(solution.presses).is_solved
    True
    """
    is_plain_call = (shortest, memory, checkpoint) == (True, MEMORY, None) and is_limit(time_limit)
    if is_plain_call and isinstance(board, Board) and (solution := solve_at_once(board)):
        return solution
    work = solving(
        board, shortest=shortest, time_limit=time_limit, memory=memory, checkpoint=checkpoint
    )

    def pass_on(report: Progress) -> None:
        # In the mode `free`, callers are promised a `best` in every report.
        if progress and (report.best or board.rules.is_ordered):
            progress(report)

    return finish(work, pass_on)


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
    if board.rules.is_ordered:
        raise BadInput(f"listing solutions is not available in the mode {board.rules.mode}")
    timed = _TimedAttempt(board, time_limit, memory)
    finish(timed.begin())

    def solutions() -> Iterator[Solution]:
        with timed:
            for found in timed.ties():
                if isinstance(found, Solution):
                    with timed.watch.stopped():
                        yield found
                elif progress:
                    progress(found)

    return solutions()


def solving(
    board: Board,
    *,
    shortest: bool = True,
    time_limit: float | None = TIME_LIMIT,
    memory: int = MEMORY,
    checkpoint: str | PathLike[str] | None = None,
) -> Generator[Progress, None, Solution]:
    """`solve`, as work that yields its reports."""
    timed = _TimedAttempt(board, time_limit, memory, checkpoint)
    yield from timed.begin()
    with timed, suppress(OutOfTime):
        yield from timed.watch.run(timed.attempt.search(timed.watch, shortest), timed.report)
    return timed.best()


def listing(
    board: Board, most: int, *, time_limit: float | None = TIME_LIMIT, memory: int = MEMORY
) -> Generator[Progress, None, Listing]:
    """Up to `most` shortest solutions, as many as there is time for. Where order matters, one."""
    if board.rules.is_ordered:
        return Listing([(yield from solving(board, time_limit=time_limit, memory=memory))], False)
    timed = _TimedAttempt(board, time_limit, memory)
    yield from timed.begin()
    solutions: list[Solution] = []
    with timed, suppress(Unfinished), closing(timed.ties()) as ties:
        for found in ties:
            if isinstance(found, Progress):
                yield found
            elif len(solutions) == most:
                return Listing(solutions, False)
            else:
                solutions.append(found)
        return Listing(solutions, True)
    return Listing(solutions or [timed.best()], False)


def is_quick(board: Board) -> bool:
    """Whether plain Python proves this board's par, which takes about a second at most."""
    attempt = attempt_for(board)
    finish(attempt.begin())
    finish(attempt.search_briefly())
    best = attempt.best()
    return best is not None and best.minimal


def attempt_for(
    board: Board, memory: int = MEMORY, checkpoint: str | PathLike[str] | None = None
) -> Attempt:
    if board.rules.unknown:
        return PartlyKnownAttempt(board, lambda known: attempt_for(known, memory, checkpoint))
    if board.rules.is_ordered:
        if checkpoint is not None:
            raise BadInput(f"a checkpoint is not available in the mode {board.rules.mode}")
        # These are off the start-up path.
        if board.rules.is_walk:
            from unlit.engine.walks.driver import WalkAttempt

            return WalkAttempt(board, memory)
        from unlit.engine.ordered.driver import OrderedAttempt

        return OrderedAttempt(board, memory)
    if board.rules.buttons.area > MOST_BUTTONS:
        return HugeAttempt(board)
    return FreeAttempt(board, memory, checkpoint)


class _TimedAttempt:
    def __init__(
        self,
        board: Board,
        time_limit: float | None,
        memory: int,
        checkpoint: str | PathLike[str] | None = None,
    ) -> None:
        if not isinstance(board, Board):
            raise TypeError(f"a Board is needed, not {quoted(board)}; parse makes one from text")
        self._mode = MODES[board.rules.mode]
        self.watch = Watch(time_limit)
        self.attempt = attempt_for(board, memory_budget(memory), checkpoint)

    def report(self) -> Progress:
        return Progress.now(self.watch, self.attempt)

    def begin(self) -> Generator[Progress, None, None]:
        return self.watch.run_algebra(self.attempt.begin(), self.report)

    def ties(self) -> Generator[Solution | Progress, None, None]:
        is_listed = False
        with suppress(OutOfTime):
            for found in self.attempt.ties(self.watch):
                if isinstance(found, Solution):
                    is_listed = True
                    yield found
                elif self.watch.is_report_due(found):
                    yield self.report()
            if is_listed:
                return
        raise Unfinished(self.best())

    def best(self) -> Solution:
        if best := self.attempt.best():
            return best
        bound = self.attempt.bound()
        raise Undecided(
            "not known: the search ended with neither a solution nor a reason that there is none; "
            f"one would need at least {counted(bound, *self._mode.move_words)}",
            bound,
        )

    def __enter__(self) -> None:
        """Within this, Ctrl-C is answered with the best solution so far."""

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, KeyboardInterrupt) and (best := self.attempt.best()):
            raise Interrupted(best) from None


def memory_budget(memory: int | None) -> int:
    if memory is None or memory == MEMORY:
        return MEMORY
    if not hasattr(memory, "__float__") or not memory >= 0:
        raise BadInput(f"the memory must be a number of bytes, not {quoted(memory)}")
    return int(min(max(memory, _LEAST_MEMORY), _MOST_MEMORY))
