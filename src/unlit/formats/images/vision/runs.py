"""Where no lines part the cells, a run of like cells may pass for one, and the size is open."""

from collections.abc import Iterator
from itertools import product
from math import dist
from typing import NamedTuple

from unlit.formats.images.vision.lattice import Lattice, Site, Window
from unlit.formats.images.vision.looks import (
    FAINT,
    Vector,
    brightness,
    colour_of,
    difference,
    patch_at,
    plain,
)
from unlit.formats.images.vision.pixels import Pixels

_MOST_CELLS = 64  # runs do not make a larger grid look even
_BOLD = 4 * FAINT  # levels between two looks
_TRESPASS = 0.12  # of a cell: a colour that goes this far into the next one belongs there
# From the side between two cells: their centres, a trespass, and where a line would show.
_STEPS = (-0.5, 0.5, _TRESPASS, *(step / 100 for step in range(-4, 5)))
_FEWEST_SEAMLESS = 16  # cells; fewer may well be blocks of smaller ones
_OBLONG = 1.8  # times as long as it is wide: it may be two


class _Side(NamedTuple):
    """What is met on the way from a cell into its neighbour."""

    contrast: float
    is_brighter: bool  # the cell, than its neighbour
    is_overrun: bool  # the cell's colour goes on into its neighbour
    has_line: bool


def doubt_about(pixels: Pixels, lattice: Lattice, window: Window, is_sized: bool) -> str | None:
    """Why these may not be the cells. If the user gave the size, only plain evidence counts."""
    if len(window.sites()) > _MOST_CELLS:
        return None
    sides = list(_sides(pixels, lattice, window))
    grid = "the grid may be {}x{}".format(*window.size)
    if _are_astray(sides) or _cuts_up_the_picture(pixels, lattice, window, sides):
        return f"{grid}, but its colours do not change where its cells do"
    if any(side.has_line for side in sides):
        return None
    if may_go_on(pixels, lattice, window.sites(), is_sized):
        return f"{grid}, but its colours go on beyond that"
    width, height = lattice.sides((window.left, window.top))
    is_oblong = max(width / height, height / width) > _OBLONG
    if not is_sized and (is_oblong or len(window.sites()) < _FEWEST_SEAMLESS):
        return f"{grid}, but no lines part its cells, so each may be a run of smaller ones"
    return None


def _are_astray(sides: list[_Side]) -> bool:
    """One colour may overrun another as the gap round it does, but then it does so everywhere."""
    overrun = {not side.is_brighter for side in sides if side.is_overrun}
    whole = {side.is_brighter for side in sides if side.contrast > _BOLD and not side.has_line}
    return bool(overrun & whole)


def _cuts_up_the_picture(
    pixels: Pixels, lattice: Lattice, window: Window, sides: list[_Side]
) -> bool:
    """Any picture can be cut into a grid. With no lines to show it, each cell must be plain."""
    own = Window(0, 0, pixels.width, pixels.height).corners()
    is_own_outline = max(map(dist, lattice.corners(window), own)) < 1
    if not is_own_outline or 2 * sum(side.has_line for side in sides) > len(sides):
        return False
    patches = (patch_at(pixels, lattice, site) for site in window.sites())
    return any(difference(patch, plain(colour_of(patch))) > 2 * FAINT for patch in patches)


def may_go_on(pixels: Pixels, lattice: Lattice, sites: list[Site], is_sized: bool) -> bool:
    """Whether a line beside the grid has only its colours. With one alone it may be backdrop."""

    def colours(part: list[Site]) -> list[Vector]:
        points = map(lattice.centre, part)
        return [pixels.sample([point], 2) for point in points if pixels.holds(point)]

    cells = colours(sites)
    for rim in filter(None, (colours(rim.sites()) for rim in Window.around(sites).rims())):
        is_alike = all(min(difference(one, cell) for cell in cells) < FAINT for one in rim)
        if is_alike and (not is_sized or any(difference(one, rim[0]) > _BOLD for one in rim)):
            return True
    return False


def _sides(pixels: Pixels, lattice: Lattice, window: Window) -> Iterator[_Side]:
    sites = set(window.sites())
    for (column, row), (across, down) in product(sites, ((1, 0), (0, 1), (-1, 0), (0, -1))):
        if (column + across, row + down) not in sites:
            continue
        u, v = column + (1 + across) / 2, row + (1 + down) / 2
        levels = pixels.sample((lattice.point(u + across * s, v + down * s) for s in _STEPS), 1)
        own, other, beyond, *line = (levels[at :: len(_STEPS)] for at in range(len(_STEPS)))
        contrast = difference(own, other)
        is_overrun = contrast > _BOLD and all(
            difference(own, colour) < contrast / 8 for colour in (beyond, *line)
        )
        is_whole = difference(own, line[0]) <= 2 * FAINT  # right up to its side
        is_seamless = is_whole and all(_is_blend(colour, own, other) for colour in line)
        is_brighter = brightness(own) > brightness(other)
        yield _Side(contrast, is_brighter, is_overrun, not is_seamless)


def _is_blend(colour: Vector, one: Vector, other: Vector) -> bool:
    return difference(one, colour) + difference(colour, other) <= difference(one, other) + FAINT
