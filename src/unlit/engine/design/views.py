"""The ways to look at a shape: turned, mirrored and, where edges join, shifted.

A *view* gives each light a point with whole coordinates. Nothing here knows what a press does.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from math import prod
from typing import TypeAlias

from unlit.model.shapes import Grid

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


def named_view(grid: Grid, name: str) -> View | None:
    """`upright`, `mirror`, `half-turn` or `quarter-turn`. None if the shape has no such turn."""
    if grid.kind == "ring":
        return _named_ring_view(grid, name)
    turns = {"hexagon": _HEXAGON_TURNS, "cube": _CUBE_TURNS}.get(grid.kind, _SQUARE_TURNS)
    return _turned(grid, turns[name]) if name in turns else None


def centred_views(grid: Grid) -> Iterator[View]:
    """Every turn and mirror image about the middle of the shape."""
    if grid.kind == "ring":
        for direction, steps in product((1, -1), range(grid.lights.columns)):
            yield _ring_view(grid, direction, steps)
    else:
        yield from (_turned(grid, turn) for turn in _turns(grid))


def every_view(grid: Grid) -> Iterator[View]:
    """An axis whose ends join has no middle, so each turn may also be shifted round it."""
    rounds = _rounds(grid)
    if grid.kind == "ring" or not rounds:
        yield from centred_views(grid)
        return
    for turn in _turns(grid):
        view = _turned(grid, turn)
        # An axis that does not join is never shifted, so any length will do that holds it.
        width, height = (rounds.get(axis, grid.lights.area) for axis, _ in turn)
        for right, down in product(*(range(rounds.get(axis, 1)) for axis, _ in turn)):
            yield [((x + right) % width, (y + down) % height) for x, y in view]


def count_views(grid: Grid) -> int:
    """How many `every_view` gives."""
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
