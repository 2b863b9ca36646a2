"""From a board to errands, or to the reason that it has no walk.

A walk presses cells, so it is one of free play's solutions, with laps added. Each such solution
is an errand. With the pattern `self` there is only one.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from unlit.engine.algebra.choice import Algebra, algebra_of
from unlit.engine.algebra.echelon import Echelon
from unlit.engine.problem import Problem, problem_for
from unlit.engine.proofs import proving
from unlit.engine.walks.floor import Errand, Floor, cells_in, first_of, set_of
from unlit.engine.work import Work
from unlit.model.answers import Unsolvable, listing
from unlit.model.board import Board
from unlit.model.phrases import counted
from unlit.model.rules import Rules
from unlit.model.walks import beside, changed_only_by_themselves, check_start

_MOST_ERRANDS = 2**12

ALL_TRIED = "Every walk was tried, and none solves it."
_CHESSBOARD = "Colour the floor like a chessboard. Steps alternate between the two colours, so "


class Errands(NamedTuple):
    some: list[Errand]  # those with the fewest visits first
    are_all: bool


def floors_of(rules: Rules, walls: frozenset[int] = frozenset()) -> Work[list[tuple[Floor, int]]]:
    """Each separate floor that the first step can enter, with the cells where it can."""
    closed = rules.locked_places | walls
    single = set(rules.lights.places) - rules.ignored_places if rules.once else set()
    if rules.at_place in single:
        closed |= {rules.at_place}
    near = {
        place: [other for other in beside(rules, place) if other not in closed]
        for place in rules.buttons.places
    }
    firsts = set(near) - closed if rules.at_place is None else set(near[rules.at_place])
    plain = set_of(
        place
        for place in near
        if place not in single and rules.ignored_places.issuperset(rules.shape.changes(place))
    )
    floors, single_cells = [], set_of(single)
    while firsts:
        yield None
        reached = [min(firsts)]
        links = {reached[0]: near[reached[0]]}
        for cell in reached:  # which grows as it is read
            new = [other for other in near[cell] if other not in links]
            links |= {other: near[other] for other in new}
            reached += new
        floor = Floor(links, rules.states, plain, single_cells)
        floors.append((floor, set_of(firsts.intersection(links))))
        firsts.difference_update(links)
    return floors


def errands_of(board: Board, memory: int) -> Work[Errands]:
    """For a board that is not solved. Raises `Unsolvable` if it is plain that it has no walk."""
    check_start(board)
    wrong = _wrong_lights(board)
    floors = yield from floors_of(board.rules, _walls(board.rules, wrong))
    floors = _that_reach(board.rules, floors, wrong)
    errands, are_all, failure = [], True, None
    for floor, firsts in floors:
        try:
            found = yield from _errands_on(board, floor, firsts, memory)
        except Unsolvable as reason:
            failure = reason
        else:
            errands += found.some
            are_all = are_all and found.are_all
    if failure and are_all and not errands:
        raise failure if len(floors) == 1 or failure.proof else Unsolvable(ALL_TRIED)
    return Errands(sorted(errands, key=lambda errand: errand.due.bit_count()), are_all)


def _wrong_lights(board: Board) -> list[set[int]]:
    """For each goal."""
    differences = (goal.plus(board.lights, -1) for goal in board.rules.goals())
    ignored = board.rules.ignored_places
    return [{place for place, _ in each.by_place()} - ignored for each in differences]


def _walls(rules: Rules, wrong: list[set[int]]) -> frozenset[int]:
    """With `once`, a cell that is right must be left alone if nothing else could put it back."""
    if not rules.once:
        return frozenset()
    return frozenset(changed_only_by_themselves(rules).difference(rules.ignored_places, *wrong))


def _that_reach(
    rules: Rules, floors: list[tuple[Floor, int]], wrong: list[set[int]]
) -> list[tuple[Floor, int]]:
    """The floors that hold the exit, and from which every wrong light can be changed."""
    how = " without entering a cell twice, or one that must stay as it is" if rules.once else ""
    every = [floor.cells for floor, _ in floors]
    if rules.exit_place is not None:
        floors = [each for each in floors if each[0].cells >> rules.exit_place & 1]
        if not floors:
            raise Unsolvable(f"The exit, {rules.exit}, cannot be reached{how}.")

    def missed(cells: int) -> set[int]:
        changed = {light for cell in cells_in(cells) for light in rules.shape.changes(cell)}
        return min((lights - changed for lights in wrong), key=len)

    if reaching := [(floor, firsts) for floor, firsts in floors if not missed(floor.cells)]:
        return reaching
    cells = min((floor.cells for floor, _ in floors), key=lambda c: len(missed(c)), default=0)
    light = min(missed(cells))
    name = rules.lights.name(light)
    what = "it" if light in rules.shape.changes(light) else "a cell that changes it"
    where = ""
    if any(light in rules.shape.changes(cell) for other in every for cell in cells_in(other)):
        where = f" in one walk with {rules.exit or rules.lights.name(first_of(cells))}"
    raise Unsolvable(f"{name} is wrong, and {what} cannot be reached{where}{how}.")


def _errands_on(board: Board, floor: Floor, firsts: int, memory: int) -> Work[Errands]:
    rules = board.rules
    unpressed = frozenset(rules.buttons.places).difference(cells_in(floor.cells & ~floor.plain))
    in_free_play = replace(rules.replace(mode="free"), locked_places=unpressed)
    problem = problem_for(in_free_play)
    algebra = yield from algebra_of(problem, memory)
    solved = map(algebra.solve, problem.changes_needed(board.lights))
    starts = [start for start in solved if start is not None]
    if not starts:
        raise (yield from _by_algebra(board, Board(in_free_play, board.lights), memory))
    are_all = algebra.quiet_count * len(starts) <= _MOST_ERRANDS
    if are_all:
        quiet = yield from Echelon.of(problem.space, algebra.quiet())
        solutions = [vector for s in starts for vector in problem.space.span(quiet.rows, s)]
    else:
        solutions = yield from _one_for_each_lead(problem, algebra, floor, starts)
    exit = 0 if rules.exit_place is None else 1 << rules.exit_place
    errands = []
    for vector in solutions:
        visits = dict(problem.on_buttons(vector).by_place())
        errands.append(Errand(floor, floor.due(visits), firsts, exit))
        yield None
    possible = [e for e in errands if not _due_twice(e) and e.suits_the_colours()]
    # With no single cells the lead alone decides, and every lead is among the errands.
    if not possible and (are_all or not floor.single):
        raise Unsolvable(_objection(rules, errands))
    return Errands(possible, are_all)


def _by_algebra(board: Board, on_floor: Board, memory: int) -> Work[Unsolvable]:
    """A proof for all the buttons if there is one, or else for those that can be reached."""
    problem = problem_for(board.rules)
    algebra = yield from algebra_of(problem, memory)
    if all(algebra.solve(change) is None for change in problem.changes_needed(board.lights)):
        return Unsolvable((yield from proving(board)))
    proof = yield from proving(on_floor)
    cells = listing(proof.weights)
    return Unsolvable(f"Count only the presses that a walk can make, and look at {cells}. {proof}")


def _one_for_each_lead(
    problem: Problem, algebra: Algebra, floor: Floor, starts: list[int]
) -> Work[list[int]]:
    """A solution for each lead, modulo the states, that one colour can have over the other."""

    def lead(vector: int) -> int:
        presses = problem.on_buttons(vector).by_place()
        return sum(n if floor.colours[0] >> cell & 1 else -n for cell, n in presses) % floor.states

    found = {lead(start): start for start in starts}
    for quiet in algebra.quiet():
        step, leads = lead(quiet), list(found)
        for earlier in leads:  # which grows as it is read
            if (later := (earlier + step) % floor.states) not in found:
                found[later] = problem.space.add(found[earlier], quiet)
                leads.append(later)
        if len(found) == floor.states:
            break
        yield None
    return list(found.values())


def _due_twice(errand: Errand) -> int:
    return errand.due >> errand.floor.span & errand.floor.single


def _objection(rules: Rules, errands: list[Errand]) -> str:
    if all(map(_due_twice, errands)):
        name = rules.lights.name(first_of(_due_twice(errands[0])))
        what = name if len(errands) == 1 else "some cell"
        return f"To solve it, {what} must be pressed more than once, but may be entered only once."
    if len(errands) > 1:
        return _CHESSBOARD + (
            "a walk enters both about equally often. No way to solve it in free play, with no "
            "cell pressed more often than the rules allow, has the balance that a walk needs."
        )
    return _CHESSBOARD + " ".join(_imbalance(rules, errands[0]))


def _imbalance(rules: Rules, errand: Errand) -> Iterator[str]:
    floor = errand.floor
    words = {-1: "once less often than", 0: "as often as", 1: "once more often than"}
    leads = " or ".join(words[lead] for lead in sorted(errand.leads()))
    ends = "".join(
        f" {word} {cell}" for word, cell in (("from", rules.at), ("to", rules.exit)) if cell
    )
    name = rules.lights.name(first_of(floor.colours[0]))
    black, white = (floor.count(errand.due, colour) for colour in floor.colours)
    yield f"a walk{ends} enters the colour of {name} {leads} the other."
    yield f"But that colour needs {counted(black, 'visit')}, and the other {white:,}."
    if not floor.single:
        yield f"Further visits to a cell come {floor.states} at a time, which cannot mend that."
