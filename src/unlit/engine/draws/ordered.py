"""Drawing a board where order matters: from the table, or by sifting free play's draws."""

from contextlib import suppress

from unlit.engine.census import presses_by_cost
from unlit.engine.dice import Dice
from unlit.engine.draws import free
from unlit.engine.ordered.detours import Buttons
from unlit.engine.ordered.driver import OrderedAttempt, is_tabled
from unlit.engine.ordered.positions import position_of, positions_of
from unlit.engine.ordered.table import table_of
from unlit.engine.problem import MEMORY, problem_for
from unlit.engine.watch import OutOfTime, Watch
from unlit.engine.work import Work
from unlit.model.answers import Solution, Unsolvable
from unlit.model.board import Board
from unlit.model.errors import BadInput, NoSuchPar
from unlit.model.rules import Rules

NOTHING_TO_DEAL = "under these rules every board that can be solved already is"


def is_goal_out_of_reach(rules: Rules) -> Work[bool]:
    """Whether it is plain that no move ends on the goal. Ignored lights make too many goals."""
    if rules.ignored_places:
        return False
    positions = yield from positions_of(problem_for(rules), rules)
    earlier = (found for goal in positions.goal_positions() for found in positions.before(goal))
    return all(positions.is_goal(position) for _, position in earlier)


def any_board(rules: Rules, dice: Dice, watch: Watch) -> Work[Board]:
    if is_tabled(rules):
        problem = problem_for(rules)
        positions = yield from positions_of(problem, rules)
        table = yield from table_of(problem, positions)
        if len(table.boards_by_par) == 1:
            raise BadInput(NOTHING_TO_DEAL)
        par = 1 + dice.weighted(table.boards_by_par[1:])
        return Board(rules, table.board(par, dice.below(table.boards_by_par[par])))
    if (yield from is_goal_out_of_reach(rules)):
        raise BadInput(NOTHING_TO_DEAL)
    while True:
        board = free.any_board(rules, dice)
        attempt = OrderedAttempt(board, MEMORY)
        try:
            yield from attempt.begin()
            yield from attempt.search(watch, shortest=False)
        except Unsolvable:
            continue
        if attempt.best() is None:
            raise OutOfTime  # to pass over a hard board would favour the easy ones
        return board


def with_par(rules: Rules, dice: Dice, par: int, watch: Watch) -> Work[Solution]:
    problem = problem_for(rules)
    positions = yield from positions_of(problem, rules)
    if not is_tabled(rules):
        if rules.mode == "toggle" and par % 2 == 0 and Buttons(positions).has_count:
            raise NoSuchPar(f"no board has par {par:,}: a game starts and ends on a lit press")
        return (yield from _sift(rules, dice, par, watch))
    table = yield from table_of(problem, positions)
    counts = table.boards_by_par
    if par >= len(counts) or not counts[par]:
        raise NoSuchPar(f"no board has par {par:,}: the worst is {len(counts) - 1}")
    board = Board(rules, table.board(par, dice.below(counts[par])))
    return Solution.in_order(board, (yield from table.solution(position_of(board))), par)


def _sift(rules: Rules, dice: Dice, par: int, watch: Watch) -> Work[Solution]:
    """A board of this par has one first shortest solution in free play, which is no longer."""
    problem, free_rules = problem_for(rules), rules.replace(mode="free")
    ways = yield from presses_by_cost(problem.space, problem.columns)
    while True:
        cost = dice.weighted(ways[: par + 1])
        presses = yield from dice.exactly(cost, rules)
        in_free_play = free.scrambled(free_rules, dice, presses)
        if not (yield from free.is_first_shortest(Solution(in_free_play, presses, cost, 0), watch)):
            continue
        with suppress(Unsolvable):
            solution = yield from _if_par_is(Board(rules, in_free_play.lights), par, watch)
            if solution:
                return solution


def _if_par_is(board: Board, par: int, watch: Watch) -> Work[Solution | None]:
    attempt = OrderedAttempt(board, MEMORY)
    yield from attempt.begin()
    for pause in attempt.search(watch, shortest=True):
        if attempt.bound() > par:
            return None
        yield pause
    best = attempt.best()
    if best and (best.minimal or best.count < par):
        return best if best.count == par else None
    raise OutOfTime
