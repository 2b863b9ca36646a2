"""Drawing a board in the mode `free`: undo random presses from a goal."""

from itertools import count

from unlit.engine.algebra.choice import algebra_of
from unlit.engine.attempts import FEW_QUIET
from unlit.engine.census import par_ceiling, par_distribution
from unlit.engine.dice import Dice
from unlit.engine.problem import Problem, problem_for
from unlit.engine.solve import attempt_for
from unlit.engine.vectors import as_vector
from unlit.engine.watch import OutOfTime, Watch
from unlit.engine.work import Work, kept
from unlit.model.answers import Solution
from unlit.model.board import Board, effect
from unlit.model.errors import NoSuchPar
from unlit.model.rules import Rules
from unlit.model.values import Values

_TRIES_BEFORE_COUNTING = 200  # by then, making sure that the par exists is worth its time

_MOST_STEPS = 2**20  # to list every board, which then takes about a second
# A seed must keep the board that drawing presses gives it. So that goes first, for more rolls than
# fit in the default time limit when each draw has to be checked by a search.
_ROLLS_TO_KEEP_SEEDS = 2**21

Draw = tuple[int, int]  # the index of a target, and presses


def any_board(rules: Rules, dice: Dice) -> Board:
    """Random presses reach every solvable board in equally many ways."""
    while True:
        presses = dice.presses(rules.buttons, rules.states).without(rules.locked_places)
        board = scrambled(rules, dice, presses)
        if not board.is_solved:
            return board


def with_par(rules: Rules, dice: Dice, par: int, watch: Watch) -> Work[Solution]:
    """Draw `par` presses, and keep them only if they are their board's first shortest solution.

    Each board of that par then has exactly one draw that gives it, however many it has of them.
    """
    problem = problem_for(rules)
    if par > (ceiling := (yield from par_ceiling(problem))):
        raise NoSuchPar(f"no board has par {par:,}: none has a par above {ceiling:,}")
    if (yield from _are_few(problem)):
        target, vector = yield from _one_of_few(problem, rules, dice, par)
        presses = problem.on_buttons(vector)
        return Solution(_undone(rules, dice, rules.goals()[target], presses), presses, par, par)
    for tries in count():
        if tries == _TRIES_BEFORE_COUNTING:
            distribution = yield from par_distribution(problem)
            if distribution and par >= len(distribution):
                raise NoSuchPar(f"no board has par {par:,}: the worst is {len(distribution) - 1}")
        presses = yield from dice.exactly(par, rules)
        board = scrambled(rules, dice, presses)
        if rules.two_way:
            presses = problem.on_buttons(as_vector(presses))
        solution = Solution(board, presses, par, par)
        if (yield from is_first_shortest(solution, watch)):
            return solution
    raise AssertionError


def scrambled(rules: Rules, dice: Dice, presses: Values) -> Board:
    """A board that `presses` solve in free play."""
    goals = rules.goals()
    return _undone(rules, dice, goals[dice.below(len(goals))], presses)


def _undone(rules: Rules, dice: Dice, goal: Values, presses: Values) -> Board:
    lights = goal.plus(effect(rules, presses), -1)
    if rules.ignored_places:
        noise = ((place, dice.below(rules.states)) for place in sorted(rules.ignored_places))
        lights = lights.plus(Values.at_places(rules.lights, rules.states, noise))
    return Board(rules, lights)


def is_first_shortest(solution: Solution, watch: Watch) -> Work[bool]:
    """Whether no solution is shorter, and none as short comes before it in the order of bytes."""
    attempt = attempt_for(solution.board)
    yield from attempt.begin()
    is_listed = False
    for rival in attempt.ties(watch):
        if not isinstance(rival, Solution):
            yield rival
        elif rival.count < solution.count or rival.presses.data < solution.presses.data:
            return False
        else:
            is_listed = True
    if not is_listed:
        raise OutOfTime  # no time would be enough for these rules
    return True


def _are_few(problem: Problem) -> Work[bool]:
    """Whether the boards are few, while each has very many solutions."""
    algebra = yield from algebra_of(problem)
    if algebra.quiet_count <= FEW_QUIET or problem.columns * problem.rows > _MOST_STEPS:
        return False
    boards: int = problem.target_count * problem.space.states**problem.columns
    return boards * problem.columns * problem.space.states <= _MOST_STEPS * algebra.quiet_count


def _one_of_few(problem: Problem, rules: Rules, dice: Dice, par: int) -> Work[Draw]:
    """Random presses seldom hit such a board's first shortest solution, so those are listed."""
    by_par = yield from _first_solutions(problem)
    if par not in by_par:
        raise NoSuchPar(f"no board has par {par:,}: the worst is {max(by_par)}")
    draws = by_par[par]
    if dice.is_seeded and len(draws) > 1:
        wanted, last_roll = set(draws), dice.rolls + _ROLLS_TO_KEEP_SEEDS
        while dice.rolls < last_roll and not dice.has_given_up:
            presses = yield from dice.exactly(par, rules)
            draw = dice.below(problem.target_count), as_vector(presses)
            if draw in wanted:
                return draw
        dice.has_given_up = True
    return draws[dice.below(len(draws))]


@kept
def _first_solutions(problem: Problem) -> Work[dict[int, list[Draw]]]:
    """Each board's first shortest solution, by par. Buttons are added from the last one back."""
    space = problem.space
    # By board: the cost, each button's presses so far, and the target.
    first = {target: (0, b"", index) for index, target in enumerate(problem.targets)}
    for amounts in reversed(list(problem.matrix.lights_of.values())):
        column, later, first = space.from_entries(amounts), first, {}
        for times, price in enumerate(space.prices):
            for lights, (cost, presses, target) in later.items():
                board = space.add(lights, column, -times)
                candidate = cost + price, bytes([times]) + presses, target
                first[board] = min(candidate, first.get(board, candidate))
            yield None
    by_par: dict[int, list[Draw]] = {}
    for cost, presses, target in sorted(first.values()):
        vector = space.from_entries(dict(zip(problem.matrix.lights_of, presses, strict=True)))
        by_par.setdefault(cost, []).append((target, vector))
    return by_par
