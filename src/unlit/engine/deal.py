"""Deal solvable boards, uniformly."""

from collections.abc import Callable, Iterator
from itertools import count
from time import monotonic

from unlit.engine.census import par_ceiling, par_distribution
from unlit.engine.dice import Dice
from unlit.engine.solve import Progress, shortest_solutions, solve
from unlit.engine.watch import TIME_LIMIT, OutOfTime, Watch
from unlit.model.answers import Solution
from unlit.model.board import Board
from unlit.model.errors import BadInput, NoSuchPar, ParNotFound, whole_number
from unlit.model.rules import Rules
from unlit.model.values import Values

_TRIES_BEFORE_COUNTING = 200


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
    same board in every release. The default rules are the classic 5x5.

    >>> board = deal(Rules.grid(3), par=2, seed=1)
    >>> solve(board).count
    2
    """
    rules = rules or Rules.named("classic")
    return next(deals(rules, par=par, seed=seed, time_limit=time_limit, shortest=False)).board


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
    dice = Dice(seed)
    if par is not None:
        par = whole_number("the par", par, 0, 2**40)
        if not par:
            raise NoSuchPar("no board to deal has par 0: such a board is already solved")
    _check_dealable(rules)
    while True:
        if par is None:
            board = _any_board(rules, dice)
            yield solve(board, shortest=shortest, time_limit=time_limit, progress=progress)
            continue
        try:
            solution = _with_par(rules, dice, par, Watch(time_limit))
        except (OutOfTime, TimeoutError):
            raise ParNotFound(
                f"no board of par {par:,} was found in time; one may exist, so allow more time"
            ) from None
        yield solution


def _check_dealable(rules: Rules) -> None:
    harmless = {0, len(rules.lights)} if rules.goal == "same" else {0}
    if all(len(rules.shape.changes(button)) in harmless for button in rules.buttons.places):
        raise BadInput("under these rules every board that can be solved already is")


def _scrambled(rules: Rules, dice: Dice, presses: Values) -> Board:
    """The board that `presses` solve."""
    goals = rules.goals()
    goal = goals[dice.below(len(goals))]
    undone = presses if rules.states == 2 else presses.plus(presses, -2)
    return Board(rules, goal).press(undone)


def _any_board(rules: Rules, dice: Dice) -> Board:
    while True:
        board = _scrambled(rules, dice, dice.presses(rules.buttons, rules.states))
        if not board.is_solved:
            return board


def _with_par(rules: Rules, dice: Dice, par: int, watch: Watch) -> Solution:
    """Draw `par` presses, and keep them only if they are their board's first shortest solution.

    Each board of that par then has exactly one draw that gives it, however many it has of them.
    """
    if par > (ceiling := par_ceiling(rules, watch.tick)):
        raise NoSuchPar(f"no board has par {par:,}: none has a par above {ceiling:,}")
    for attempt in count():
        if attempt == _TRIES_BEFORE_COUNTING:
            distribution = par_distribution(rules, watch.tick)
            if distribution and par >= len(distribution):
                raise NoSuchPar(f"no board has par {par:,}: the worst is {len(distribution) - 1}")
        presses = dice.exactly(par, rules.buttons, rules.states, watch.tick)
        board = _scrambled(rules, dice, presses)
        rivals = shortest_solutions(board, time_limit=max(1e-9, watch.deadline - monotonic()))
        if all(rival.count == par and rival.presses.data >= presses.data for rival in rivals):
            return Solution(board, presses, par, par)
    raise AssertionError
