"""Deal solvable boards, uniformly."""

from collections.abc import Callable, Generator, Iterator

from unlit.engine.dice import Dice
from unlit.engine.draws import free, ordered, walks
from unlit.engine.problem import problem_for
from unlit.engine.solve import Progress, solving
from unlit.engine.watch import ALGEBRA_SECONDS, TIME_LIMIT, OutOfTime, Watch
from unlit.engine.work import Work, finish
from unlit.model.answers import Solution, Undecided
from unlit.model.board import Board
from unlit.model.errors import BadInput, NoSuchPar, ParNotFound, whole_number
from unlit.model.rules import Rules, or_classic

_HIGHEST_PAR = 2**40


def deal(
    rules: Rules | None = None,
    *,
    par: int | None = None,
    seed: int | str | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> Board:
    """A board that can be solved and is not yet, each with the same chance.

    Random presses on a goal reach every solvable board in equally many ways. With `par`, the
    board has exactly that par, or `NoSuchPar` or `ParNotFound` says why not. A seed gives the
    same board in every release. The default rules are the classic 5x5. In a walk with `par` or
    `once`, the chances are not all the same.

    >>> import unlit
    >>> board = deal(Rules.grid(3), par=2, seed=1)
    >>> unlit.solve(board).count
    2
    """
    dealer = _Dealer(or_classic(rules), par, seed, time_limit)
    return finish(dealer.any_board()) if par is None else finish(dealer.solved_board()).board


def deals(
    rules: Rules,
    *,
    par: int | None = None,
    seed: int | str | None = None,
    time_limit: float | None = TIME_LIMIT,
    shortest: bool = True,
    progress: Callable[[Progress], None] | None = None,
) -> Iterator[Solution]:
    """Boards without end, each as the solution that confirmed it. Each has its own time limit."""
    dealer = _Dealer(rules, par, seed, time_limit)
    while True:
        yield finish(dealer.solved_board(shortest), progress)


def dealing(
    rules: Rules,
    *,
    par: int | None = None,
    seed: int | str | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> Generator[Progress, None, Solution]:
    """The first of `deals`, as work that yields its reports."""
    return _Dealer(rules, par, seed, time_limit).solved_board()


class _Dealer:
    def __init__(
        self, rules: Rules, par: int | None, seed: int | str | None, time_limit: float | None
    ) -> None:
        self._rules, self._dice, self._time_limit = rules, Dice(seed), time_limit
        self._par = None if par is None else whole_number("the par", par, 0, _HIGHEST_PAR)
        if self._par == 0:
            raise NoSuchPar("no board to deal has par 0: such a board is already solved")
        if problem_for(rules).is_trivial:
            raise BadInput(ordered.NOTHING_TO_DEAL)

    def any_board(self) -> Generator[Progress, None, Board]:
        watch = Watch(self._time_limit)
        if not self._rules.is_ordered:
            return free.any_board(self._rules, self._dice)
        draws = walks if self._rules.is_walk else ordered
        work: Work[Board] = draws.any_board(self._rules, self._dice, watch)
        try:
            return (yield from watch.run(work, lambda: _report(watch), ALGEBRA_SECONDS))
        except OutOfTime:
            raise Undecided("no board that can be solved was found in time") from None

    def solved_board(self, shortest: bool = True) -> Generator[Progress, None, Solution]:
        if self._par is None:
            board = yield from self.any_board()
            return (yield from solving(board, shortest=shortest, time_limit=self._time_limit))
        watch = Watch(self._time_limit)
        draws = walks if self._rules.is_walk else ordered if self._rules.is_ordered else free
        work = draws.with_par(self._rules, self._dice, self._par, watch)
        try:
            solution: Solution = yield from watch.run(work, lambda: _report(watch))
        except OutOfTime:
            raise ParNotFound(
                f"no board of par {self._par:,} was found in time; "
                "one may exist, so allow more time"
            ) from None
        return solution


def _report(watch: Watch) -> Progress:
    return Progress(None, watch.elapsed, watch.remaining, "dealing")
