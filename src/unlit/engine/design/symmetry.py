"""Which boards are one puzzle, seen from another side.

A turn or a mirror image is a *symmetry* of some rules if it leaves the holes, the goal, the locked
cells, a walk's start and exit, and what each press changes as they were. A wiring has no sides, so
it has no symmetry but staying as it is.

A *view* is one way to look at a shape: turned, mirrored and, where edges join, shifted. It gives
each light a point with whole coordinates.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations, product
from math import prod
from typing import NamedTuple, TypeAlias

from unlit.model.board import Board
from unlit.model.errors import BadInput, unknown
from unlit.model.rules import Rules
from unlit.model.shapes import Grid

SYMMETRIES = ("mirror", "half-turn", "quarter-turn", "all")

# Lights times views, which is about a second's work: a 200x200 grid, or a 14x14 torus.
_MOST_POINTS = 320_000
_ANY = -1  # in a goal, a light that does not matter

Order: TypeAlias = tuple[int, ...]  # the lights' indices, as a view meets them

Point: TypeAlias = tuple[int, ...]
View: TypeAlias = list[Point]  # in the order of the lights
Turn: TypeAlias = tuple[tuple[int, int], ...]  # for each new axis: an old axis, and 1 or -1

# The first two axes of a square grid or a cube are right and down. A cube turns about its front.
_SQUARE_TURNS: dict[str, Turn] = {
    "upright": ((0, 1), (1, 1)),
    "mirror": ((0, -1), (1, 1)),
    "half-turn": ((0, -1), (1, -1)),
    "quarter-turn": ((1, -1), (0, 1)),
}
_CUBE_TURNS: dict[str, Turn] = {name: (*turn, (2, 1)) for name, turn in _SQUARE_TURNS.items()}
# A hexagon has three axes, which add up to 0. The middle one counts rows.
_HEXAGON_TURNS: dict[str, Turn] = {
    "upright": ((0, 1), (1, 1), (2, 1)),
    "mirror": ((2, 1), (1, 1), (0, 1)),
    "half-turn": ((0, -1), (1, -1), (2, -1)),
}


class _Sight(NamedTuple):
    """Some rules as they look in one view. The lights are numbered as that view meets them."""

    points: list[Point]
    goals: list[tuple[int, ...]]
    effects: list[tuple[int, list[int]]]  # a button, and the lights that it changes
    ends: list[int]  # a walk's start and exit, or -1


def can_compare(rules: Rules) -> bool:
    """Whether the rules are small enough for `fingerprint` to try every view."""
    shape = rules.shape
    if not isinstance(shape, Grid):
        return True
    return len(rules.lights) * _count_views(shape) <= _MOST_POINTS


def fingerprint(board: Board) -> Hashable:
    """Equal for two boards just when one, with its rules, is a turn or a mirror image of the other.

    Where `can_compare` is false, it is equal only for equal boards.

    >>> from unlit import parse
    >>> fingerprint(parse("##./...")) == fingerprint(parse(".#/.#/.."))
    True
    """
    if not isinstance(board.rules.shape, Grid) or not can_compare(board.rules):
        return board
    standard_rules, orders = _standard_views(board.rules)
    lights = board.lights.listed()
    standard_lights = min(bytes([lights[index] for index in order]) for order in orders)
    return standard_rules, standard_lights, board.turn


def orbits(rules: Rules, symmetry: str) -> list[list[int]]:
    """The groups of lights, by index, that are alike on a board with this symmetry."""
    if symmetry not in SYMMETRIES:
        raise BadInput(unknown("symmetry", symmetry, SYMMETRIES))
    upright, orders = _symmetries(rules, symmetry)
    images = [dict(zip(upright, order, strict=True)) for order in orders]
    found: list[list[int]] = []
    placed: set[int] = set()
    for first in range(len(rules.lights)):
        if first in placed:
            continue
        orbit = [first]
        for light in orbit:  # which grows as it is read
            orbit.extend({image[light] for image in images}.difference(orbit))
        found.append(sorted(orbit))
        placed.update(orbit)
    return found


def _symmetries(rules: Rules, symmetry: str) -> tuple[Order, list[Order]]:
    """The order of the upright view, and those of the views that the name asks for."""
    grid = rules.shape
    if not isinstance(grid, Grid):
        raise BadInput("a wiring has no turns or mirror images, so it has no symmetric boards")
    upright_view = _named_view(grid, "upright")
    assert upright_view is not None
    upright, usual = _order(upright_view), _sight(rules, upright_view)
    wanted: Iterable[View | None]
    wanted = _centred_views(grid) if symmetry == "all" else [_named_view(grid, symmetry)]
    orders = [_order(view) for view in wanted if view and _sight(rules, view) == usual]
    if symmetry == "all" and len(orders) == 1:
        raise BadInput("these rules have no symmetry: every turn and mirror image changes them")
    if not orders:
        raise BadInput(
            f"these rules have no {symmetry} symmetry: "
            "it would change their shape, pattern, goal or locked cells"
            + (", or move the start or the exit" if rules.is_walk else "")
        )
    return upright, orders


@lru_cache(maxsize=64)
def _standard_views(rules: Rules) -> tuple[str, set[Order]]:
    """Of all the ways that the rules can look, the first in sorted order, and its views.

    Rules that are turns of each other can look the same ways, so they have the same first.
    """
    grid = rules.shape
    assert isinstance(grid, Grid)
    first: _Sight | None = None
    orders: set[Order] = set()
    for view in _every_view(grid):
        sight = _sight(rules, view)
        if first is None or sight < first:
            first, orders = sight, set()
        if sight == first:
            orders.add(_order(view))
    return repr((rules.states, rules.two_way, rules.mode, rules.once, first)), orders


def _order(view: View) -> Order:
    return tuple(sorted(range(len(view)), key=view.__getitem__))


def _sight(rules: Rules, view: View) -> _Sight:
    order = _order(view)
    number = {light: position for position, light in enumerate(order)}
    goals, effects = _by_index(rules)
    return _Sight(
        sorted(view),
        [tuple(goal[light] for light in order) for goal in goals],
        sorted((number[button], sorted(number[n] for n in lights)) for button, lights in effects),
        [
            -1 if at is None else number[rules.lights.places.index(at)]
            for at in (rules.at_place, rules.exit_place)
        ],
    )


@lru_cache(maxsize=8)
def _by_index(rules: Rules) -> tuple[list[list[int]], list[tuple[int, list[int]]]]:
    """A grid's goals, and the lights that each unlocked button changes."""
    index = {place: number for number, place in enumerate(rules.lights.places)}
    ignored, changes = rules.ignored_places, rules.shape.changes
    goals = [[_ANY if at in ignored else goal.at(at) for at in index] for goal in rules.goals()]
    unlocked = (button for button in index if button not in rules.locked_places)
    return goals, [(index[button], [index[n] for n in changes(button)]) for button in unlocked]


def _named_view(grid: Grid, name: str) -> View | None:
    """`upright`, `mirror`, `half-turn` or `quarter-turn`. None if the shape has no such turn."""
    if grid.kind == "ring":
        return _named_ring_view(grid, name)
    turns = {"hexagon": _HEXAGON_TURNS, "cube": _CUBE_TURNS}.get(grid.kind, _SQUARE_TURNS)
    return _turned(grid, turns[name]) if name in turns else None


def _centred_views(grid: Grid) -> Iterator[View]:
    """Every turn and mirror image about the middle of the shape."""
    if grid.kind == "ring":
        for direction, steps in product((1, -1), range(grid.lights.columns)):
            yield _ring_view(grid, direction, steps)
    else:
        yield from (_turned(grid, turn) for turn in _turns(grid))


def _every_view(grid: Grid) -> Iterator[View]:
    """An axis whose ends join has no middle, so each turn may also be shifted round it."""
    rounds = _rounds(grid)
    if grid.kind == "ring" or not rounds:
        yield from _centred_views(grid)
        return
    for turn in _turns(grid):
        view = _turned(grid, turn)
        # An axis that does not join is never shifted, so any length will do that holds it.
        width, height = (rounds.get(axis, grid.lights.area) for axis, _ in turn)
        for right, down in product(*(range(rounds.get(axis, 1)) for axis, _ in turn)):
            yield [((x + right) % width, (y + down) % height) for x, y in view]


def _count_views(grid: Grid) -> int:
    """How many `_every_view` gives."""
    turns = 2 if grid.kind == "ring" else len(list(_turns(grid)))
    return turns * prod(_rounds(grid).values())


def _rounds(grid: Grid) -> dict[int, int]:
    """The length of each axis whose ends join."""
    surface, lengths = grid.surface, (grid.lights.columns, grid.lights.rows)
    joined = (surface.joins_left_and_right, surface.joins_top_and_bottom)
    return {axis: lengths[axis] for axis in (0, 1) if joined[axis]}


def _turns(grid: Grid) -> Iterator[Turn]:
    axes = len(grid.surface.coordinates(grid.lights, grid.lights.places[0]))
    for order, signs in product(permutations(range(axes)), product((1, -1), repeat=axes)):
        if grid.kind != "hexagon" or len(set(signs)) == 1:
            yield tuple(zip(order, signs, strict=True))


def _turned(grid: Grid, turn: Turn) -> View:
    """Moved so that each coordinate starts at 0: a margin of holes does not spoil a symmetry."""
    points = [grid.surface.coordinates(grid.lights, place) for place in grid.lights.places]
    columns = [[sign * point[axis] for point in points] for axis, sign in turn]
    return list(zip(*map(_from_zero, columns), strict=True))


def _from_zero(coordinates: Sequence[int]) -> list[int]:
    lowest = min(coordinates)
    return [coordinate - lowest for coordinate in coordinates]


def _named_ring_view(grid: Grid, name: str) -> View | None:
    """A ring is drawn clockwise from the top."""
    if name == "mirror":
        return _ring_view(grid, -1, 0)
    parts = {"upright": 1, "half-turn": 2, "quarter-turn": 4}[name]
    steps, remainder = divmod(grid.lights.columns, parts)
    return None if remainder else _ring_view(grid, 1, steps)


def _ring_view(grid: Grid, direction: int, steps: int) -> View:
    size = grid.lights.columns
    return [((direction * place + steps) % size,) for place in grid.lights.places]
