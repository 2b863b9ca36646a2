"""A screenshot or a photograph as a `Reading`, or a refusal that says what would settle it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import BufferedIOBase
from typing import Any

from unlit.formats.images import decoding, stamp
from unlit.formats.images.vision import given, sight
from unlit.formats.images.vision.lattice import Size
from unlit.formats.images.vision.looks import Colour
from unlit.formats.images.vision.pixels import SIDE, Pixels, Point
from unlit.formats.images.vision.sight import Placement, Sight
from unlit.formats.options import LOOKS, Options
from unlit.formats.reading import HOLE, Reading
from unlit.model.board import Board
from unlit.model.cells import Cells
from unlit.model.errors import BadInput, ParseError
from unlit.model.phrases import counted, quoted
from unlit.model.shapes import Grid
from unlit.model.values import Values

# Someone who has given the corners has no option left to give, so only a toss-up is refused.
_TOSS_UP = 0.9
_MOST_NAMED = 6  # cells in a message


@dataclass(frozen=True)
class Picture:
    """A picture, and how it was read."""

    data: bytes
    size: tuple[int, int]  # upright, in pixels
    placement: Placement  # in those pixels
    colours: list[Colour | None]  # of each state; None if no cell has it
    is_dark_lit: bool


def read(stream: BufferedIOBase, options: Options) -> Reading | Board | Values:
    data = stream.read(decoding.MOST_BYTES + 1)
    if options.lit not in (None, *LOOKS):
        cause = f"a picture has no symbol {quoted(options.lit)}"
        raise BadInput(cause, option="lit", remedy="say which look is lit", choices=LOOKS)
    if options.corners is None and options.lit != "dark" and (own := _own_board(data)):
        return own
    states, size = given.states(options.alphabet.states), _size(options)
    image, (width, height) = decoding.decode(data, SIDE)
    pixels = Pixels.from_rgb(image.width, image.height, image.tobytes())
    if options.corners is None:
        placement = _found(pixels, size, states)
    else:
        corners = given.corners(_coordinates(options.corners), width, height)
        corners = _scaled(corners, image.width / width, image.height / height)
        placement = _placed(pixels, corners, size, states)
    seen = sight.see(pixels, placement, states)

    order = seen.order(states)
    if options.lit == "dark":
        order.reverse()
    cells = bytes(HOLE if look is None else order.index(look) for look in seen.cells)
    rows = [cells[at : at + placement.columns] for at in range(0, len(cells), placement.columns)]
    _refuse_doubts(seen, rows, options)
    corners = _scaled(placement.corners, width / image.width, height / image.height)
    colours = [None if look is None else seen.colours[look] for look in order]
    picture = Picture(
        data, (width, height), replace(placement, corners=corners), colours, options.lit == "dark"
    )
    return Reading(rows, doubts=tuple(_notes(seen)), picture=picture)


def _own_board(data: bytes) -> Board | Values | None:
    """What unlit itself drew is known exactly, however small its cells or many its states."""
    if board := stamp.board_in(data):
        return board
    with decoding.opened(data) as image:
        if image.mode == "1" and image.info.get(stamp.KEYWORD) == stamp.ONE_PIXEL_A_CELL:
            return Values(Cells(image.height, image.width), 2, image.tobytes("raw", "1;I"))
    return None


def _size(options: Options) -> Size | None:
    is_sized = options.rules or options.size or isinstance(options.shape, Cells)
    if not is_sized and options.is_flat:
        return None
    shape = options.build().shape
    if not isinstance(shape, Grid) or not shape.surface.is_flat:
        raise BadInput("only a grid of rows and columns is read from a picture")
    return given.size(shape.lights.rows, shape.lights.columns) if is_sized else None


def _coordinates(corners: Any) -> list[Any]:
    """Text with commas, eight numbers, or four pairs."""
    try:
        if isinstance(corners, str):
            return [float(number) for number in re.split(r"[,\s]+", corners.strip())]
        return [number for pair in corners for number in pair] if len(corners) == 4 else corners
    except (TypeError, ValueError):
        return []


def _scaled(corners: tuple[Point, ...], across: float, down: float) -> tuple[Point, ...]:
    return tuple((x * across, y * down) for x, y in corners)


def _found(pixels: Pixels, size: Size | None, states: int) -> Placement:
    placement = sight.choose(sight.candidates_in(pixels, size, states), size)
    if placement and not placement.doubt:
        return placement
    if placement and not size:
        raise ParseError(placement.doubt, option="size", remedy="give its rows and columns")
    grid = f"{size[0]}x{size[1]} grid" if size else "grid"
    cause = f"no {grid} was found for certain in this picture"
    raise ParseError(
        cause, option="corners", remedy="give its corners, clockwise from the top left,"
    )


def _placed(
    pixels: Pixels, corners: tuple[Point, ...], size: Size | None, states: int
) -> Placement:
    given.check_room(corners, size or (1, 1))
    size = size or sight.size_within(pixels, corners, states)
    if size is None:
        cause = "the cells between these corners could not be counted"
        raise ParseError(cause, option="size", remedy="give the rows and columns")
    return Placement(corners, *size)


def _refuse_doubts(seen: Sight, rows: list[bytes], options: Options) -> None:
    states = options.alphabet.states
    is_insisted = (
        options.states or options.symbols or (options.rules and options.corners is not None)
    )
    if seen.more_looks and not is_insisted:
        cause = f"the cells seem to have {seen.more_looks} looks, not {states}"
        raise ParseError(cause, option="states", remedy="give the number of states")
    if len(seen.colours) == 1 and options.lit is None:
        cause = "every cell looks alike, so all may be lit or all dark"
        is_bright = seen.order(states)[0] is None
        choice = ("bright",) if is_bright else ("dark",)
        raise ParseError(cause, option="lit", remedy="to take them as lit, say so", choices=choice)
    text = "/".join("".join("_" if state == HOLE else str(state) for state in row) for row in rows)
    instead = f"if the board is '{text}', or nearly, give it as text"
    if 1 < len(seen.colours) < states:
        looks = counted(len(seen.colours), "look")
        cause = (
            f"only {looks} can be told apart for {states} states, so which is which is not known"
        )
        raise ParseError(f"{cause}; {instead}")
    doubt = max(seen.doubts.values(), default=0)
    cause = f"{_listed(seen)} could not be read for certain; {instead}"
    if doubt > _TOSS_UP:
        raise ParseError(cause)
    if doubt > sight.REAL_DOUBT and options.corners is None:
        raise ParseError(cause, option="corners", remedy="or place the grid yourself")


def _notes(seen: Sight) -> Iterator[BadInput]:
    if seen.more_looks:
        yield BadInput(f"the cells seem to have {seen.more_looks} looks; check the board as read")
    if seen.doubts:
        yield BadInput(f"check {_listed(seen)}: unlike any other cell in the picture")


def _listed(seen: Sight) -> str:
    names = list(seen.doubts)
    if len(names) <= _MOST_NAMED:
        return ", ".join(names)
    return f"{', '.join(names[:_MOST_NAMED])} and {len(names) - _MOST_NAMED} more"
