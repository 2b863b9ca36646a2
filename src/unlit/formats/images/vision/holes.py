"""Telling a missing cell from a dark one.

A hole shows the backdrop: right into its corners, it is a colour that is also seen round the
board. Dark cells may do that too. So such cells are holes only if the rest show every state.
"""

from functools import partial
from itertools import pairwise
from math import dist, inf

from unlit.formats.images.vision.groups import PROBABLE, Groups
from unlit.formats.images.vision.lattice import Lattice, Site, Window
from unlit.formats.images.vision.looks import (
    FAINT,
    Colour,
    Vector,
    colour_of,
    difference,
    look_of,
    plain,
    typical,
)
from unlit.formats.images.vision.pixels import Pixels

_BEYOND = 0.08  # of a cell, to clear the board's own outline
_CORNER = 0.43  # of a cell from its centre, each way: outside a round cell, inside a square one
_COMMON = 0.15  # of the way round the board, for a colour to be backdrop and not a caption


class Backdrop:
    """The colours just outside a board."""

    def __init__(self, pixels: Pixels, lattice: Lattice, window: Window) -> None:
        self._pixels, self._lattice = pixels, lattice
        left, top, right, bottom = window
        columns, rows = range(left, right), range(top, bottom)
        places = [(u + 0.5, v) for u in columns for v in (top - _BEYOND, bottom + _BEYOND)]
        places += [(u, v + 0.5) for v in rows for u in (left - _BEYOND, right + _BEYOND)]
        points = (lattice.point(*place) for place in places)
        self._colours = [pixels.sample([point], 2) for point in points if pixels.holds(point)]
        self._rank = int(_COMMON * len(places))
        self._nearest: dict[Colour, Vector] = {}  # the bare patch that is most like each colour

    def contrast(self, patch: Vector) -> float:
        """How far a patch is from being bare backdrop."""
        if len(self._colours) <= self._rank:
            return inf  # the board fills the picture
        own = colour_of(patch)
        if own not in self._nearest:
            self._nearest[own] = plain(sorted(self._colours, key=partial(dist, own))[self._rank])
        return difference(patch, self._nearest[own])

    def holes(self, patches: dict[Site, Vector], states: int) -> set[Site]:
        shown = {
            site: max(self.contrast(patch), self._corner_contrast(site, patch))
            for site, patch in patches.items()
        }
        looks = {site: look_of(patch) for site, patch in patches.items()}
        for last_hole, first_cell in pairwise(sorted(shown.values())):
            if last_hole > 3 * FAINT:
                break
            if first_cell < max(FAINT, 2 * last_hole):
                continue
            bare = [looks[site] for site in looks if shown[site] <= last_hole]
            rest = Groups.of([looks[site] for site in looks if shown[site] > last_hole], states)
            groups = Groups(list(looks.values()), [typical(bare), *rest.centres]).settled()
            # A single odd cell, or a slight tint, is more likely the pointer's doing than a state.
            is_every_state = len(groups.sizes) == states + 1 and min(groups.sizes[1:]) > 1
            if is_every_state and rest.gap > first_cell / 5 and groups.clarity > PROBABLE:
                return {site for site, label in zip(looks, groups.labels, strict=True) if not label}
        return set()

    def _corner_contrast(self, site: Site, patch: Vector) -> float:
        """Of the second best corner, since the grid may be a little off."""
        u, v = site[0] + 0.5, site[1] + 0.5
        steps = (-_CORNER, _CORNER)
        points = (self._lattice.point(u + across, v + down) for across in steps for down in steps)
        own = colour_of(patch)
        return sorted(difference(self._pixels.sample([point], 1), own) for point in points)[1]
