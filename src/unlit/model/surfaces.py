"""Surfaces: what the cells of a grid lie on. One record says all that unlit knows of each.

Every surface is kept as a rectangle of places, its *frame*, which may have places outside it.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import cos, pi, sin, sqrt
from typing import Literal, TypeAlias

from unlit.model import patterns
from unlit.model.cells import Cells
from unlit.model.errors import BadInput
from unlit.model.patterns import DRAWN, Offsets

Size: TypeAlias = tuple[int, ...]  # rows and columns, or one side
Point: TypeAlias = tuple[float, float]
Outline = Literal["square", "hexagon", "circle"]


class Surface:
    """The rectangle. Each other surface says how it differs."""

    name = "rectangle"
    usual_size: Size = (5, 5)
    wrapped: str | None = "torus"  # what `wrap` makes of it
    joins_left_and_right = False
    joins_top_and_bottom = False
    steps: Offsets = ((-1, 0), (0, -1), (0, 1), (1, 0))  # to the cells that share an edge
    directions: tuple[str, ...] = ("up", "left", "right", "down")  # of those steps
    patterns: tuple[str, ...] = (*patterns.NAMES, DRAWN)
    outline: Outline = "square"
    word = ""  # in the name of some rules, after their size
    reach = ""  # in the sentence that says what a press changes

    @property
    def is_flat(self) -> bool:
        """Whether it has rows and columns, just as they are drawn."""
        return len(self.usual_size) == 2

    def size(self, numbers: Size) -> Size:
        """From the one or two numbers that a user gave."""
        if self.is_flat:
            return numbers[0], numbers[-1]
        if numbers[0] != numbers[-1]:
            raise BadInput(f"the size of a {self.name} is one number, the length of a side")
        return numbers[:1]

    def frame(self, size: Size) -> tuple[int, int]:
        return size[0], size[-1]

    def size_in(self, frame: Cells) -> Size:
        return frame.rows, frame.columns

    def outside(self, rows: int, columns: int) -> frozenset[int]:
        return frozenset()

    def beside(self, frame: Cells, place: int) -> Sequence[int | None]:
        return self.reached(frame, place, self.steps)

    def reached(self, frame: Cells, place: int, offsets: Offsets) -> list[int | None]:
        """The place at each offset, or None past an edge."""
        rows, columns = frame.rows, frame.columns
        found: list[int | None] = []
        for down, right in offsets:
            row, column = place // columns + down, place % columns + right
            if self.joins_top_and_bottom:
                row %= rows
            if self.joins_left_and_right:
                column %= columns
            is_inside = 0 <= row < rows and 0 <= column < columns
            found.append(row * columns + column if is_inside else None)
        return found

    def upright_centre(self, frame: Cells, place: int) -> Point | None:
        """As `centre`, in a second drawing for narrow screens. None if there is no such drawing."""
        return None

    def centre(self, frame: Cells, place: int) -> Point:
        """Where a cell is drawn, in units of one cell."""
        return place % frame.columns, place // frame.columns

    def coordinates(self, frame: Cells, place: int) -> tuple[int, ...]:
        """Whole numbers, which the surface's turns only swap and negate. Right and down lead."""
        return place % frame.columns, place // frame.columns


class Torus(Surface):
    name = "torus"
    joins_left_and_right = joins_top_and_bottom = True
    word = "wrapped"
    reach = ", across the edges too"


class Cylinder(Surface):
    name = "cylinder"
    wrapped = None
    joins_left_and_right = True
    word = "cylinder"
    reach = ", across the left and right edges too"


class Row(Surface):
    """Only a way to ask for a rectangle of one row."""

    name = "row"
    usual_size = (5,)
    patterns: tuple[str, ...] = ("plus", "neighbours", "self", "lines", "random", DRAWN)

    def size(self, numbers: Size) -> Size:
        if len(numbers) == 2 and numbers[0] != 1:
            raise BadInput(f"the size of a {self.name} is one number, its length")
        return numbers[-1:]

    def frame(self, size: Size) -> tuple[int, int]:
        return 1, size[0]

    def size_in(self, frame: Cells) -> Size:
        return (frame.columns,)


class Ring(Row):
    name = wrapped = "ring"
    usual_size = (8,)
    joins_left_and_right = True
    steps = ((0, -1), (0, 1))
    directions = ("anticlockwise", "clockwise")
    outline = "circle"

    def centre(self, frame: Cells, place: int) -> Point:
        turn = 2 * pi / frame.columns
        radius = 0.52 / sin(min(turn, pi) / 2)
        return radius * sin(place * turn), -radius * cos(place * turn)


class Hexagon(Surface):
    """Its frame is a sheared square, in which each row starts half a cell further right."""

    name = "hexagon"
    usual_size = (3,)
    wrapped = None
    steps = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))
    directions = ("up-left", "up-right", "left", "right", "down-left", "down-right")
    patterns = ("plus", "neighbours", "self", "lines", "random")
    outline = "hexagon"

    def frame(self, size: Size) -> tuple[int, int]:
        return 2 * size[0] - 1, 2 * size[0] - 1

    def size_in(self, frame: Cells) -> Size:
        return ((frame.rows + 1) // 2,)

    def outside(self, rows: int, columns: int) -> frozenset[int]:
        middle, places = rows // 2, range(rows * columns)
        return frozenset(p for p in places if abs(sum(divmod(p, columns)) - 2 * middle) > middle)

    def centre(self, frame: Cells, place: int) -> Point:
        row, column = divmod(place, frame.columns)
        return column + row / 2, row * sqrt(3) / 2

    def coordinates(self, frame: Cells, place: int) -> tuple[int, ...]:
        row, column = divmod(place, frame.columns)
        return column, row, -column - row


class Cube(Surface):
    """Its frame holds it unfolded into a cross: top; left, front, right, back; bottom."""

    name = "cube"
    usual_size = (3,)
    wrapped = None
    patterns = ("plus", "neighbours", "self", "random")

    def frame(self, size: Size) -> tuple[int, int]:
        return 3 * size[0], 4 * size[0]

    def size_in(self, frame: Cells) -> Size:
        return (max(1, frame.rows // 3),)

    def outside(self, rows: int, columns: int) -> frozenset[int]:
        return frozenset(range(rows * columns) - _cube_neighbours(rows // 3).keys())

    def beside(self, frame: Cells, place: int) -> Sequence[int | None]:
        return _cube_neighbours(frame.rows // 3)[place]

    def centre(self, frame: Cells, place: int) -> Point:
        (row, column), side = divmod(place, frame.columns), frame.rows // 3
        return _on_net(row, column, side)

    def upright_centre(self, frame: Cells, place: int) -> Point:
        """The back face hangs from the bottom one instead, which turns it upside down."""
        (row, column), side = divmod(place, frame.columns), frame.rows // 3
        if column >= 3 * side:
            row, column = 5 * side - 1 - row, 5 * side - 1 - column
        return _on_net(row, column, side)

    def coordinates(self, frame: Cells, place: int) -> tuple[int, ...]:
        (row, column), side = divmod(place, frame.columns), frame.rows // 3
        face = row // side, column // side
        return _folded(face, 2 * (row % side) + 1, 2 * (column % side) + 1, 2 * side)


_FACES = ((0, 1), (1, 0), (1, 1), (1, 2), (1, 3), (2, 1))
_FACE_GAP = 0.18


def _on_net(row: int, column: int, side: int) -> Point:
    return column + column // side * _FACE_GAP, row + row // side * _FACE_GAP


@lru_cache(maxsize=4)
def _cube_neighbours(side: int) -> dict[int, list[int]]:
    """For each place on the cross, the four cells that share an edge with it when folded."""
    sharing = defaultdict(list)
    for face, row, column in product(_FACES, range(side), range(side)):
        place = (face[0] * side + row) * 4 * side + face[1] * side + column
        for down, right in ((0, 1), (1, 0), (1, 2), (2, 1)):
            sharing[_folded(face, 2 * row + down, 2 * column + right, 2 * side)].append(place)
    found = defaultdict(list)
    for one, other in sharing.values():
        found[one].append(other)
        found[other].append(one)
    return {place: sorted(cells) for place, cells in found.items()}


def _folded(face: tuple[int, int], down: int, right: int, edge: int) -> tuple[int, int, int]:
    """Where a point of a face lies in space: right, down, and away from the front.

    All is in half cells, so that the middle of each cell and of each edge is whole.
    """
    return {
        (0, 1): (right, 0, edge - down),
        (1, 0): (0, down, edge - right),
        (1, 1): (right, down, 0),
        (1, 2): (edge, down, right),
        (1, 3): (edge - right, down, edge),
        (2, 1): (right, edge, down),
    }[face]


SHAPES = {
    surface.name: surface for surface in (Surface(), Cylinder(), Row(), Ring(), Hexagon(), Cube())
}
"""What the option `shape` may name. A torus is asked for with `wrap`."""

SURFACES = {name: surface for name, surface in SHAPES.items() if name != "row"} | {"torus": Torus()}
"""What a grid may lie on."""
