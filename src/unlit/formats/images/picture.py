"""A screenshot or a photograph as a `Reading`, or a refusal that says what would settle it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import BufferedIOBase
from typing import Any

from unlit.formats.images import decoding, stamp
from unlit.formats.images.vision import given, sight
from unlit.formats.images.vision.lattice import Size
from unlit.formats.images.vision.looks import Colour, hex_of
from unlit.formats.images.vision.pixels import SIDE, Pixels, Point
from unlit.formats.images.vision.sight import Placement, Sight
from unlit.formats.options import LOOKS, Options
from unlit.formats.reading import HOLE, Reading
from unlit.model.board import Board
from unlit.model.cells import Cells
from unlit.model.errors import BadInput, Directions, ParseError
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
    states: int
    looks: list[Colour]  # from the darkest
    meanings: list[int | None]  # the state of each look, or None for a missing cell
    is_dark_lit: bool
    are_looks_given: bool


class _UnclearLooks(ParseError):
    """A refusal that `looks` would settle, as well as any option that it names."""

    def message(self, directions: Directions) -> str:
        text, where = super().message(directions), directions("looks", ())
        advice = "say what each look is, darkest first, as a state or as _ for a missing cell,"
        return f"{text}, or {advice} {where}" if where else text


def read(stream: BufferedIOBase, options: Options) -> Reading | Board | Values:
    data = stream.read(decoding.MOST_BYTES + 1)
    if options.lit not in (None, *LOOKS):
        cause = f"a picture has no symbol {quoted(options.lit)}"
        raise BadInput(cause, option="lit", remedy="say which look is lit", choices=LOOKS)
    is_by_sight = options.corners is not None or options.looks is not None or options.lit == "dark"
    if not is_by_sight and (own := _own_board(data)):
        return own
    states, size, told = given.states(options.alphabet.states), _size(options), _told(options)
    image, (width, height) = decoding.decode(data, SIDE)
    pixels = Pixels.from_rgb(image.width, image.height, image.tobytes())
    if options.corners is None:
        placement = _found(pixels, size, states, len(told))
    else:
        corners = given.corners(_coordinates(options.corners), width, height)
        corners = _scaled(corners, image.width / width, image.height / height)
        placement = _placed(pixels, corners, size, states)

    if told:
        seen, meanings = _seen_as_told(pixels, placement, len(told)), told
    else:
        seen = sight.see(pixels, placement, states)
        order = seen.order(states)[:: -1 if options.lit == "dark" else 1]
        meanings = [order.index(look) for look in range(len(seen.patches))]
    lights = (None if look is None else meanings[look] for look in seen.cells)
    cells = bytes(HOLE if state is None else state for state in lights)
    rows = [cells[at : at + placement.columns] for at in range(0, len(cells), placement.columns)]
    if not told:
        _refuse_odd_looks(pixels, placement, seen, rows, options)
    _refuse_unclear_cells(pixels, placement, seen, rows, options)

    corners = _scaled(placement.corners, width / image.width, height / image.height)
    picture = Picture(
        data,
        (width, height),
        replace(placement, corners=corners),
        states,
        seen.colours,
        meanings,
        is_dark_lit=options.lit == "dark",
        are_looks_given=bool(told),
    )
    return Reading(rows, doubts=tuple(_notes(seen)), picture=picture)


def _told(options: Options) -> list[int | None]:
    if options.looks is None:
        return []
    if options.lit:
        raise BadInput(
            "the looks already say which is lit", option="lit", remedy="drop the choice made"
        )
    return given.looks(options.looks, options.alphabet.states, options.alphabet.names)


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


def _found(pixels: Pixels, size: Size | None, states: int, looks: int) -> Placement:
    """First as with no looks given, so that the grid is the one whose looks a refusal listed."""
    for count in (states, looks) if looks > states else (states,):
        placement = sight.choose(pixels, sight.candidates_in(pixels, size, count), size, count)
        if placement and not placement.doubt:
            return placement
    if placement and not size:
        raise ParseError(
            placement.doubt, option="size", remedy="to read it, give its rows and columns"
        )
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


def _seen_as_told(pixels: Pixels, placement: Placement, count: int) -> Sight:
    seen = sight.see(pixels, placement, max(2, count), has_shades=count > 2)
    seen = sight.with_every_look(pixels, placement, seen)
    if len(seen.patches) != count:
        said = f"{counted(count, 'look')} {'was' if count == 1 else 'were'} given"
        cause = f"{said}, but the cells have {_looks_in(seen, placement)}"
        raise ParseError(cause, option="looks", remedy="say what each of those is")
    return seen


def _refuse_odd_looks(
    pixels: Pixels, placement: Placement, seen: Sight, rows: list[bytes], options: Options
) -> None:
    """Unless there is one look for each state, it is not known which is which."""
    states = options.alphabet.states
    is_insisted = (
        options.states or options.symbols or (options.rules and options.corners is not None)
    )
    if seen.more_looks and not is_insisted:
        every = sight.with_every_look(pixels, placement, seen)
        advice: dict[str, Any] = {"option": "states", "remedy": "give the number of states"}
        if every is seen:
            raise ParseError(f"the cells seem to have {seen.more_looks} looks", **advice)
        cause = f"there are {states} states, but the cells have {_looks_in(every, placement)}"
        raise _UnclearLooks(cause, **advice)
    if len(seen.colours) == 1 and options.lit is None:
        cause = "every cell looks alike, so all may be lit or all dark"
        is_bright = seen.order(states)[0] is None
        choice = ("bright",) if is_bright else ("dark",)
        raise ParseError(cause, option="lit", remedy="to take them as lit, say so", choices=choice)
    if 1 < len(seen.colours) < states:
        cause = f"there are {states} states, but the cells have only {_looks_in(seen, placement)}"
        raise _UnclearLooks(f"{cause}; {_as_text(rows)}")


def _refuse_unclear_cells(
    pixels: Pixels, placement: Placement, seen: Sight, rows: list[bytes], options: Options
) -> None:
    doubt = max(seen.doubts.values(), default=0)
    if doubt <= (sight.REAL_DOUBT if options.corners is None else _TOSS_UP):
        return
    cause = f"{_listed(seen)} could not be read for certain"
    # The unclear cells may have looks of their own, as under a pointer.
    for count in range(len(seen.patches) + 1, min(len(seen.patches) + 2, given.MOST_STATES) + 1):
        closer = sight.see(pixels, placement, count, has_shades=True)
        if len(closer.patches) == count and not closer.unclear and not closer.more_looks:
            cause += f", and the cells have {_looks_in(closer, placement)}"
            raise _UnclearLooks(f"{cause}; {_as_text(rows)}")
    cause += f"; {_as_text(rows)}"
    if doubt > _TOSS_UP:
        raise ParseError(cause)
    raise ParseError(cause, option="corners", remedy="or place the grid yourself")


def _looks_in(seen: Sight, placement: Placement) -> str:
    """Each with a cell that has it, which is easier to find in the picture than a colour is."""
    names = [sight.name_of(site) for site in placement.window.sites()]
    looks = []
    for look, colour in enumerate(seen.colours):
        cells = (name for name, own in zip(names, seen.cells, strict=True) if own == look)
        clearest = min(cells, key=lambda name: seen.doubts.get(name, 0))
        looks.append(f"{hex_of(colour)} as at {clearest}")
    return f"{counted(len(looks), 'look')} ({', '.join(looks)})"


def _as_text(rows: list[bytes]) -> str:
    text = "/".join("".join("_" if state == HOLE else str(state) for state in row) for row in rows)
    return f"if the board is '{text}', or nearly, give it as text"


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
