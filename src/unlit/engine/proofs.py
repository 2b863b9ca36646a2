"""Why a board is impossible, and which single light may be to blame.

A *check* is weights on the lights whose weighted sum no press changes, and all targets share.
"""

from collections.abc import Iterator

from unlit.engine.algebra.choice import Algebra, algebra_of
from unlit.engine.algebra.echelon import Echelon, Reduction
from unlit.engine.problem import Problem, problem_for
from unlit.engine.work import Work, finish, kept
from unlit.model.answers import Proof
from unlit.model.board import Board
from unlit.model.cells import Name
from unlit.model.errors import BadInput
from unlit.model.values import SHOWN_CELLS

# Up to this many weightings, all are listed, so that a proof can be the smallest.
_FEW = 256


def proving(board: Board) -> Work[Proof]:
    """The proof for a board whose equations are known to have no solution."""
    problem = problem_for(board.rules)
    change = problem.changes_needed(board.lights)[0]
    for weights in (yield from checks_of(problem)):
        if problem.space.dot(weights, change):
            return Proof(board, problem.on_lights(weights))
        yield None
    raise AssertionError("this board can be solved")


def prove(board: Board) -> Proof:
    return finish(proving(board))


def slips(board: Board) -> dict[Name, list[int]]:
    """The single lights whose change makes an impossible board solvable, with their new states.

    It is empty for a solvable board, and for one of more than 10,000 cells.

    >>> import unlit
    >>> slips(unlit.parse("#..../...../...../...../....."))
    {'A1': [0], 'E1': [1], 'A5': [1], 'E5': [1]}
    """
    rules = board.rules
    if rules.is_ordered:
        raise BadInput(f"slips are not available in the mode {rules.mode}")
    if rules.lights.area > SHOWN_CELLS:
        return {}
    problem = problem_for(rules)
    space, ones = problem.space, problem.all_ones
    change = problem.changes_needed(board.lights)[0]
    # For each step, the lights that would mend every check so far if they moved on by it.
    menders = dict.fromkeys(range(1, rules.states), ones)
    is_solvable = True
    for weights in finish(checks_of(problem)):
        error = space.dot(weights, change)
        is_solvable = is_solvable and not error
        for step in menders:
            menders[step] &= ~space.support(space.add(space.scale(weights, step), ones, -error))
        if not any(menders.values()):
            break
    if is_solvable:
        return {}
    edits = sorted(
        (place, (board.lights.at(place) + step) % rules.states)
        for step, lights in menders.items()
        for place, _ in problem.on_lights(lights).by_place()
    )
    found: dict[Name, list[int]] = {}
    for place, state in edits:
        found.setdefault(rules.lights.name(place), []).append(state)
    return found


def checks_of(problem: Problem, listed: bool = True) -> Work[Iterator[int]]:
    """Checks that between them tell every impossible board from the solvable ones.

    With `listed`, and where they are few, it gives them all, the smallest first.
    """
    transposed, every = yield from _unchanged_sums(problem)
    weightings = iter(every) if listed and every else transposed.quiet()
    if problem.target_count == 1:
        return weightings
    return _shared_by_targets(problem, weightings)


@kept
def _unchanged_sums(problem: Problem) -> Work[tuple[Algebra, list[int] | None]]:
    """Their algebra, and where they are few, all of them, with the fewest lights first."""
    space = problem.space
    algebra = yield from algebra_of(problem)
    transposed = yield from algebra.transposed()
    if transposed.quiet_count > _FEW:
        return transposed, None
    echelon = yield from Echelon.of(space, transposed.quiet())
    every = space.span(echelon.rows)
    return transposed, sorted(every, key=lambda w: (space.support(w).bit_count(), space.cost(w)))


def _shared_by_targets(problem: Problem, weightings: Iterator[int]) -> Iterator[int]:
    """The combinations that weigh the step from one target to the next as 0."""
    others = []
    for weights in weightings:
        if step := problem.space.dot(weights, problem.targets[1]):
            others.append((weights, step))
        else:
            yield weights
    yield from finish(Reduction.of(problem.space, others)).kernel
