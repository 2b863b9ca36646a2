"""Telling a calendar or a keypad from a board: its cells each hold a different mark.

A mark is ink that lies clear of its cell's sides. Marks are compared by their moments, which stay
the same when a mark is blurred, recoloured, or moved by part of a pixel.
"""

from itertools import product
from math import dist, log, sqrt
from statistics import fmean, median

from unlit.formats.images.vision.lattice import Lattice, Site, Window
from unlit.formats.images.vision.looks import FAINT, Vector
from unlit.formats.images.vision.pixels import Pixels

_CELLS = 16  # that are looked at
_REACH, _SPACING = 12, 0.04  # samples each way from a cell's centre, and their step in cells
_LINE = range(-_REACH, _REACH + 1)
_PLACES = list(product(_LINE, _LINE))
_STEPS = [(across * _SPACING, down * _SPACING) for across, down in _PLACES]
_RIM = [place for place in _PLACES if _REACH in map(abs, place)]
_LEAST_INK = 4  # samples
_POWERS = ((1, 1), (3, 0), (2, 1), (1, 2), (0, 3))  # of x and y, in the moments that give a shape
_ALIKE, _ALIKE_IN_GRAIN = 0.15, 0.3  # between the shapes of two copies of a mark
_SPARE = 2  # kinds of mark beyond the states, for a pointer or a cursor


def are_all_different(pixels: Pixels, lattice: Lattice, window: Window, states: int) -> bool:
    sites = window.sites()
    sites = sites[max(0, len(sites) - _CELLS) // 2 :][:_CELLS]  # a month's first days may be blank
    kinds: list[Vector] = []
    repeats = 0
    for site in sites:
        mark, grain = _mark_at(pixels, lattice, site)
        shape, alike = _shape_of(mark), _ALIKE_IN_GRAIN if grain else _ALIKE
        if shape and all(dist(shape, kind) > alike for kind in kinds):
            kinds.append(shape)
        else:
            repeats += 1
        if 2 * repeats >= len(sites):
            return False
    return len(kinds) > states + _SPARE


def _mark_at(pixels: Pixels, lattice: Lattice, site: Site) -> tuple[dict[Site, float], float]:
    """How far each sample of it is from the cell's own grey, and how far the others are."""
    points = lattice.points_near(site, _STEPS)
    greys = pixels.grey.sample(points, _SPACING * lattice.pitch(site))
    ground = median(greys)
    strengths = [abs(grey - ground) for grey in greys]
    grain = median(strengths)
    least = FAINT + 4 * grain
    ink = {
        place: strength - least
        for place, strength in zip(_PLACES, strengths, strict=True)
        if strength > least
    }
    outline = list(_RIM)
    while outline:
        x, y = place = outline.pop()
        if ink.pop(place, None):
            outline += ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
    return ink, grain


def _shape_of(mark: dict[Site, float]) -> Vector | None:
    if len(mark) < _LEAST_INK:
        return None
    weights, axes, spreads = list(mark.values()), [], []
    for values in zip(*mark, strict=True):
        centre = fmean(values, weights)
        spread = sqrt(fmean([(value - centre) ** 2 for value in values], weights) + 1 / 12)
        axes.append([(value - centre) / spread for value in values])
        spreads.append(log(spread))
    pairs = list(zip(*axes, strict=True))
    return spreads + [fmean([x**p * y**q for x, y in pairs], weights) for p, q in _POWERS]
