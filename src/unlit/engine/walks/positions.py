"""Breadth-first search through positions, for rules that have too many errands to list."""

from collections.abc import Callable
from typing import TypeAlias

from unlit.engine.problem import problem_for
from unlit.engine.walks.bound import NEVER
from unlit.engine.walks.floor import Walk
from unlit.engine.work import Work
from unlit.model.board import Board
from unlit.model.walks import beside

# Where the walker is, what the steps have added to the lights, and the cells now closed to it.
_Position: TypeAlias = tuple[int | None, int, int]

_POSITIONS_A_PAUSE = 500


def breadth_first(board: Board, room: int, raise_bound: Callable[[int], None]) -> Work[Walk | None]:
    """A shortest walk. Without one, the bound ends as `NEVER` unless the room ran out first."""
    rules, problem = board.rules, problem_for(board.rules)
    space, wanted = problem.space, set(problem.changes_needed(board.lights))
    adds = {
        place: space.from_entries(problem.matrix.lights_of[space.lane(rules.buttons, place)])
        for place in rules.buttons.places
        if place not in rules.locked_places
    }
    nexts: dict[int | None, list[int]] = {None: list(adds)}
    nexts |= {at: [to for to in beside(rules, at) if to in adds] for at in rules.buttons.places}

    def closing(cell: int | None) -> int:
        return (
            1 << cell if rules.once and cell is not None and cell not in rules.ignored_places else 0
        )

    frontier: list[_Position] = [(rules.at_place, 0, closing(rules.at_place))]
    came_from: dict[_Position, _Position | None] = {frontier[0]: None}
    steps = 0
    while frontier:
        steps += 1
        raise_bound(steps)
        earlier, frontier = frontier, []
        for number, position in enumerate(earlier):
            here, added, closed = position
            for cell in nexts[here]:
                after = cell, space.add(added, adds[cell]), closed | closing(cell)
                if closed >> cell & 1 or after in came_from:
                    continue
                came_from[after] = position
                if after[1] in wanted and rules.exit_place in (None, cell):
                    return _way_to(after, came_from)
                frontier.append(after)
            if len(came_from) > room:
                return None
            if number % _POSITIONS_A_PAUSE == 0:
                yield None
    raise_bound(NEVER)
    return None


def _way_to(position: _Position, came_from: dict[_Position, _Position | None]) -> Walk:
    walk = []
    while earlier := came_from[position]:
        assert position[0] is not None
        walk.append(position[0])
        position = earlier
    return walk[::-1]
