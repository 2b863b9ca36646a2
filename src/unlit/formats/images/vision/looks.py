"""What a cell looks like, as numbers that can be compared.

A cell's *patch* is a few samples spread over it. Its *look* is the mean colour of each ring of the
patch, from the centre out, which tells an icon from a plain cell and forgives a grid that is a
little off. Both are vectors of levels from 0 to 255.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, hypot, sqrt
from operator import sub
from statistics import median

from unlit.formats.images.vision.lattice import Lattice, Site
from unlit.formats.images.vision.pixels import Pixels

Colour = tuple[int, int, int]
Vector = Sequence[float]

FAINT = 6  # levels; a smaller difference may be JPEG's doing

_SPACING = 0.12  # of a cell, so that seven samples across stop short of the lines round it
_OFFSETS = sorted(
    ((across, down) for down in range(-3, 4) for across in range(-3, 4)),
    key=lambda offset: hypot(*offset),
)
_STEPS = [(across * _SPACING, down * _SPACING) for across, down in _OFFSETS]
_SAMPLES = len(_OFFSETS)
_RINGS = list(pairwise((0, 9, 21, 37, _SAMPLES)))  # where each starts and stops in `_OFFSETS`
PATCH_LENGTH = 3 * _SAMPLES
_PLANES = range(0, PATCH_LENGTH, _SAMPLES)


def patch_at(pixels: Pixels, lattice: Lattice, site: Site) -> Vector:
    return pixels.sample(lattice.points_near(site, _STEPS), _SPACING * lattice.pitch(site))


def look_of(patch: Vector) -> Vector:
    return [
        sum(patch[plane + start : plane + stop]) / (stop - start)
        for start, stop in _RINGS
        for plane in _PLANES
    ]


def middle_of(look: Vector) -> Vector:
    """The two inner rings, which stay on the cell when the grid is well off."""
    return look[:6]


def hues_of(look: Vector) -> Vector:
    """Each ring's colour less its grey, which shade and glare hardly change."""
    colours = (look[start : start + 3] for start in range(0, len(look), 3))
    return [level - sum(colour) / 3 for colour in colours for level in colour]


def colour_of(patch: Vector) -> Colour:
    """The mean colour, leaving out the corners, where a round cell shows its backdrop."""
    samples = _RINGS[-1][0]
    red, green, blue = (round(sum(patch[plane : plane + samples]) / samples) for plane in _PLANES)
    return red, green, blue


def hex_of(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def plain(colour: Vector) -> Vector:
    """The patch of a cell that is all one colour."""
    red, green, blue = colour
    return [red] * _SAMPLES + [green] * _SAMPLES + [blue] * _SAMPLES


def markings_of(patch: Vector) -> Vector:
    """A patch less its mean colour."""
    return list(map(sub, patch, plain(colour_of(patch))))


def brightness(colour: Vector) -> float:
    """Luma, as in ITU-R BT.601."""
    red, green, blue = colour
    return 0.299 * red + 0.587 * green + 0.114 * blue


def difference(one: Vector, other: Vector) -> float:
    """The root mean square, in levels."""
    return dist(one, other) / sqrt(len(one))


def typical(vectors: Sequence[Vector]) -> Vector:
    return [median(values) for values in zip(*vectors, strict=True)]
