"""What a user may say about a picture, checked alike for every front door."""

import re
from collections.abc import Iterable, Sequence
from numbers import Integral, Real

from unlit.formats.images.vision.lattice import Lattice, Size, is_clockwise
from unlit.formats.images.vision.pixels import Point
from unlit.model import alphabet
from unlit.model.errors import BadInput, whole_number
from unlit.model.phrases import quoted

MOST_LINES = 50  # rows or columns
MOST_STATES = 8  # that can be told apart by colour
_LEAST_PITCH = 2  # pixels
_OVERHANG = 0.25  # of the picture: a grid's corner may be cut off by its edge


def states(count: int) -> int:
    return whole_number("the number of colours in a picture", count, 2, MOST_STATES)


def size(rows: int, columns: int) -> Size:
    return (
        whole_number("the number of rows in a picture", rows, 1, MOST_LINES),
        whole_number("the number of columns in a picture", columns, 1, MOST_LINES),
    )


def corners(coordinates: Iterable[object], width: int, height: int) -> tuple[Point, ...]:
    """From eight numbers: the x and y of each corner, clockwise from the top left."""
    items = list(coordinates)
    numbers = [float(item) for item in items if isinstance(item, Real)]
    if len(items) != 8 or len(numbers) != 8:
        raise BadInput("the corners are eight numbers: an x and a y for each", option="corners")
    points = tuple(zip(numbers[::2], numbers[1::2], strict=True))
    for x, y in points:
        if not all(-_OVERHANG <= share <= 1 + _OVERHANG for share in (x / width, y / height)):
            cause = f"the corner {x:g},{y:g} is outside the picture, which is {width} by {height}"
            raise BadInput(cause, option="corners")
    if not is_clockwise(points):
        cause = "the corners must go clockwise round the grid, from its top left"
        raise BadInput(cause, option="corners")
    return points


def looks(said: object, states: int, symbols: Sequence[str] | None = None) -> list[int | None]:
    """The state of each look, or None for a missing cell.

    >>> looks("0,1,0,_", 2), looks([0, 2, None], 3), looks("green red", 2, ["red", "green"])
    ([0, 1, 0, None], [0, 2, None], [1, 0])
    """
    items = re.split(r"\s*,\s*|\s+", said.strip()) if isinstance(said, str) else said
    if not isinstance(items, Sequence) or not 1 <= len(items) <= MOST_STATES:
        raise BadInput(f"the looks are a list of 1 to {MOST_STATES} states", option="looks")
    known = {alphabet.HOLE: None, **alphabet.meanings(states, symbols)}
    meanings: list[int | None] = []
    for item in items:
        word = alphabet.HOLE if item is None else alphabet.folded(str(item))
        if isinstance(item, Integral) and int(item) in range(states):
            meanings.append(int(item))
        elif word in known:
            meanings.append(known[word])
        elif word.isdecimal() and not symbols:
            cause = f"the look {quoted(item)} is out of range for {states} states"
            raise BadInput(cause, option="states", remedy="give the number of states")
        else:
            cause = f"the look {quoted(item)} is neither a state nor _ for a missing cell"
            raise BadInput(cause, option="looks")
    if all(state is None for state in meanings):
        raise BadInput("every look is a missing cell, which leaves no board", option="looks")
    return meanings


def check_room(points: tuple[Point, ...], cells: Size) -> None:
    """The corners are in the pixels that will be read."""
    if not is_clockwise(points) or Lattice.spanning(points, *cells).pitch((0, 0)) < _LEAST_PITCH:
        raise BadInput("these corners leave the cells too small to read", option="corners")
