"""Drawing a floor for a walk. Only pars steer it, so a seed's board never depends on the clock."""

from collections import Counter
from contextlib import closing

from unlit.engine.dice import Dice
from unlit.engine.draws.ordered import NOTHING_TO_DEAL
from unlit.engine.problem import MEMORY
from unlit.engine.walks.driver import WalkAttempt
from unlit.engine.walks.errands import errands_of, floors_of
from unlit.engine.walks.floor import Errand, Walk, cells_in, first_of
from unlit.engine.watch import OutOfTime, Watch
from unlit.engine.work import Work
from unlit.model.answers import Solution, Unsolvable
from unlit.model.board import Board, effect
from unlit.model.errors import BadInput, NoSuchPar
from unlit.model.rules import Rules
from unlit.model.values import Values

_TRIES_AT_A_LONG_WALK = 8
_PATIENCE = 40  # changes that bring a board no nearer to its par, before starting afresh


def any_board(rules: Rules, dice: Dice, watch: Watch) -> Work[Board]:
    """Uniform among the boards of the largest floor. With `once`, that of a long random walk."""
    blank = yield from _blank_errand(rules)
    floor = blank.floor
    while True:
        yield None
        if floor.single or len(floor.beside) == 1:
            walks = []
            for _ in range(_TRIES_AT_A_LONG_WALK):
                walks.append((yield from _wander(blank, dice, len(floor.beside))))
            longest: Walk = max(walks, key=len)
            board = _solved_by(rules, dice, Counter(longest))
            if longest and not board.is_solved:
                return board
            continue
        board = _solved_by(rules, dice, {cell: dice.below(rules.states) for cell in floor.beside})
        if not board.is_solved:
            try:
                yield from errands_of(board, MEMORY)  # each errand that it gives has a walk
            except Unsolvable:
                continue
            return board


def with_par(rules: Rules, dice: Dice, par: int, watch: Watch) -> Work[Solution]:
    """Undo a random walk of that length. While there is a shorter one, change a cell at a time."""
    blank = yield from _blank_errand(rules)
    floor = blank.floor
    _check_par(blank, par)
    while True:
        walk = yield from _wander(blank, dice, par)
        if len(walk) < par:
            continue
        board = _solved_by(rules, dice, Counter(walk))
        near = list(cells_in(sum(floor.rings(walk[0])[:par])))
        kept, kept_par, idle = board, 0, 0
        while idle < _PATIENCE:
            solution = yield from _shortest_up_to(board, par, watch)
            if solution and solution.count == par:
                return solution
            if floor.single:
                break
            idle = 0 if solution and solution.count > kept_par else idle + 1
            if solution and solution.count >= kept_par:
                kept, kept_par = board, solution.count
            # Two presses, since where the exit is fixed one alone upsets the colours.
            changed = (near[dice.below(len(near))] for _ in range(1 + dice.below(2)))
            board = _before(kept, Counter(changed))


def _blank_errand(rules: Rules) -> Work[Errand]:
    """Nothing is due, on the largest floor that can be walked and has the exit."""
    exit = 0 if rules.exit_place is None else 1 << rules.exit_place
    floors = yield from floors_of(rules)
    errands = [
        Errand(floor, 0, firsts, exit) for floor, firsts in floors if exit & ~floor.cells == 0
    ]
    if not errands:
        raise BadInput(f"the exit, {rules.exit}, cannot be reached" if exit else NOTHING_TO_DEAL)
    largest = max(errands, key=lambda errand: len(errand.floor.beside))
    if largest.floor.plain == largest.floor.cells and not exit:
        raise BadInput(NOTHING_TO_DEAL)
    return largest


def _check_par(blank: Errand, par: int) -> None:
    floor, none = blank.floor, f"no board has par {par:,}"
    if not floor.repeatable and par > len(floor.beside):
        raise NoSuchPar(f"{none}: there are only {len(floor.beside):,} cells to enter")
    if not blank.exit:
        return
    if par < (nearest := len(floor.rings(first_of(blank.exit), until=blank.firsts))):
        raise NoSuchPar(f"{none}: the exit is {nearest:,} steps away")
    if len(floor.colours) == 2 and all(lead % 2 != par % 2 for lead in blank.leads()):
        raise NoSuchPar(f"{none}: every walk to the exit has an {('odd', 'even')[par % 2]} length")


def _wander(blank: Errand, dice: Dice, most: int) -> Work[Walk]:
    """A random walk to the exit that is no longer than `most`. It seldom turns straight back."""
    floor = blank.floor
    walk: Walk = []
    nexts, open_cells, ended = blank.firsts, floor.cells, 0
    while len(walk) < most:
        choices = nexts & open_cells
        if blank.exit:
            in_reach = sum(floor.rings(first_of(blank.exit), 0, open_cells, most - len(walk) - 1))
            choices &= in_reach
            choices = choices & ~(blank.exit & floor.single) or choices
        if len(walk) > 1 and dice.below(4):
            choices = choices & ~(1 << walk[-2]) or choices
        if not choices:
            break
        cell = list(cells_in(choices))[dice.below(choices.bit_count())]
        walk.append(cell)
        nexts, open_cells = floor.around[cell], open_cells & ~(floor.single & 1 << cell)
        if blank.exit in (0, 1 << cell):
            ended = len(walk)
        yield None
        if blank.exit & ~open_cells:
            break
    yield None
    return walk[:ended]


def _solved_by(rules: Rules, dice: Dice, visits: dict[int, int]) -> Board:
    goals = rules.goals()
    return _before(Board(rules, goals[dice.below(len(goals))]), visits)


def _before(board: Board, visits: dict[int, int]) -> Board:
    """As it was before some presses. Plain floor is left dark."""
    rules = board.rules
    added = effect(rules, Values.at_places(rules.buttons, rules.states, visits.items()))
    return Board(rules, board.lights.plus(added, -1).without(rules.ignored_places))


def _shortest_up_to(board: Board, par: int, watch: Watch) -> Work[Solution | None]:
    attempt = WalkAttempt(board, MEMORY)
    try:
        yield from attempt.begin()
        with closing(attempt.search(watch, shortest=True)) as pauses:
            for pause in pauses:
                if attempt.bound() > par:
                    return None
                yield pause
    except Unsolvable:
        return None
    best = attempt.best()
    if not best or not best.minimal:
        raise OutOfTime
    return best if best.count <= par else None
