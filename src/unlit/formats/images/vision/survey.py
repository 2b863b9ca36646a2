"""How much each site near a guessed grid looks like one of its cells.

The cells of a board are copies of a few *models*. So each site *earns* up to 1 for matching a
model, and down to -1 for matching none. A lattice with the wrong pitch or phase cuts cells in many
ways, and earns little.

A plain site proves nothing by matching, for it may be empty backdrop. It earns only if it is
*outlined*, which is to hold a blob, or, where no cells are, if its colour stops at its own side.
"""

from dataclasses import dataclass
from math import inf
from statistics import fmean, median

from unlit.formats.images.vision import looks
from unlit.formats.images.vision.groups import Groups, groups_in, more_groups
from unlit.formats.images.vision.holes import Backdrop
from unlit.formats.images.vision.lattice import Lattice, Site, Window
from unlit.formats.images.vision.linking import outlined_sites
from unlit.formats.images.vision.looks import FAINT, Vector, difference
from unlit.formats.images.vision.pixels import Pixels
from unlit.formats.images.vision.regions import Blob

REACH = 3  # lines by which a guess may be too small or too large

# Earnings, chosen on drawn boards and real ones. Their order matters more than their values.
_SEAMLESS = 0.7  # the most for a plain site with no outline
SHAPED = 0.35  # for a cell's outline or markings alone, whatever the colour
UNPROVEN = -0.01  # a plain site that may be a cell
EMPTY = -0.15  # backdrop: a board may have holes, but does not spread over them
_UNLIKELY = -0.2  # the most for a site that lacks the outline and the markings of its model

UNLIKE = 0.4  # of the contrast between models: a site this far from its model earns nothing
_UNUSUAL = 4  # times the usual distance of a cell from its model
_MARKED = 0.6  # of a model's relief: a site this near to it shares its markings
_STUB = 0.2  # of a cell: enough of it to show its colour
_OUTWARD = ((0, -1), (1, 0), (0, 1), (-1, 0))  # in the order of `Window.rims`
_WITHIN, _BEYOND = 0.42, 0.58  # of a cell from its centre, to each side of its boundary


@dataclass(frozen=True, eq=False)
class Model:
    patch: Vector
    relief: float  # how far it is from being all one colour
    is_outlined: bool

    def marks(self, patch: Vector) -> bool:
        """Whether a patch has this one's markings, though glare may have changed its colour."""
        if self.relief <= 2 * FAINT:
            return False
        return difference(looks.markings_of(patch), looks.markings_of(self.patch)) < self.relief / 2


@dataclass(frozen=True)
class Appraisal:
    model: Model  # the nearest
    likeness: float  # to that, from -1 to 1
    earning: float
    is_outlined: bool


class Survey:
    def __init__(self, pixels: Pixels, blobs: list[Blob], lattice: Lattice, guess: Window) -> None:
        self._pixels, self._lattice, self._guess = pixels, lattice, guess
        self._outlined = outlined_sites(lattice, guess, blobs)
        self._backdrop = Backdrop(pixels, lattice, guess)
        self._patches = {
            site: looks.patch_at(pixels, lattice, site)
            for site in guess.widened(REACH).sites()
            if pixels.holds(lattice.centre(site))
        }

    def appraisals(self, states: int) -> dict[Site, Appraisal]:
        """Of each site within reach that is in the picture."""
        cells = self._likely_cells(states)
        if not cells:
            return {}
        models = self._models_of(cells, states)
        nearest = {site: _nearest(models, patch) for site, patch in self._patches.items()}
        errors = {site: difference(self._patches[site], nearest[site].patch) for site in nearest}
        contrast = max(difference(one.patch, other.patch) for one in models for other in models)
        # A rough grid blurs a cell with its backdrop, by about the cell's relief.
        loose = max(FAINT, UNLIKE * contrast, *(model.relief for model in models))
        strict = min(loose, max(2 * FAINT, _UNUSUAL * median(errors[site] for site in cells)))

        appraisals = {}
        for site, error in errors.items():
            likeness = max(-1, 1 - error / loose)
            match = (likeness + max(-1, 1 - error / strict)) / 2
            earning = self._earning(site, nearest[site], likeness, match)
            if match < SHAPED and any(model.marks(self._patches[site]) for model in models):
                earning = max(earning, SHAPED)
            appraisals[site] = Appraisal(nearest[site], likeness, earning, site in self._outlined)
        return appraisals

    def is_cut_off(self, window: Window) -> bool:
        """Whether the picture ends in a further line of cells, short of their centres."""
        for rim, outward in zip(window.rims(), _OUTWARD, strict=True):
            if not self._patches.keys().isdisjoint(rim.sites()):
                continue
            stubs = self._stubs(rim, outward)
            is_margin = all(difference(stub, stubs[0]) < 2 * FAINT for stub in stubs)
            if len(stubs) < len(rim.sites()) or is_margin:
                continue
            cells = self._stubs(window, outward)
            errors = (min(difference(stub, cell) for cell in cells) for stub in stubs)
            if max(errors) < 2 * FAINT:
                return True
        return False

    def _stubs(self, window: Window, outward: Site) -> list[Vector]:
        """The colour a little way into each site, going outward, where that is in the picture."""
        across, down = (0.5 + step * (_STUB - 0.5) for step in outward)
        points = (self._lattice.point(u + across, v + down) for u, v in window.sites())
        return [self._pixels.sample([point], 2) for point in points if self._pixels.holds(point)]

    def _likely_cells(self, states: int) -> list[Site]:
        """The outlined sites, if they are most and show every state. Otherwise all but holes."""
        inside = {
            site: self._patches[site] for site in self._guess.sites() if site in self._patches
        }
        outlined = [site for site in inside if site in self._outlined]
        if (
            2 * len(outlined) >= len(inside) > 0
            and len(self._models_of(outlined, states)) >= states
        ):
            return outlined
        holes = self._backdrop.holes(inside, states)
        return [site for site in inside if site not in holes]

    def _models_of(self, cells: list[Site], states: int) -> list[Model]:
        models = []
        for sites in self._grouped(cells, states).split(cells):
            patch = looks.typical([self._patches[site] for site in sites])
            relief = difference(patch, looks.plain(looks.colour_of(patch)))
            is_outlined = fmean(site in self._outlined for site in sites) > 3 / 4
            models.append(Model(patch, relief, is_outlined))
        return models

    def _grouped(self, cells: list[Site], states: int) -> Groups:
        """A board may have more colours than were said. A look on one row may be its buttons."""
        cell_looks = [looks.look_of(self._patches[site]) for site in cells]
        more = more_groups(cell_looks, states) if self._outlined.issuperset(cells) else None
        if more and all(len({row for _, row in sites}) > 1 for sites in more.split(cells)):
            return more
        return groups_in(cell_looks, states)

    def _earning(self, site: Site, model: Model, likeness: float, match: float) -> float:
        if site in self._outlined:
            return SHAPED + (1 - SHAPED) * match
        patch = self._patches[site]
        error, shown = difference(patch, model.patch), self._backdrop.contrast(patch)
        if shown < error / 2:
            return EMPTY
        if model.relief > FAINT and error < _MARKED * min(model.relief, shown):
            return match
        if model.relief <= 2 * FAINT and match > 0 and not model.is_outlined:
            is_proven = shown > max(FAINT, 2 * error) and self._stops_at_side(site)
            return _SEAMLESS * match if is_proven else UNPROVEN
        return min(likeness, _UNLIKELY)

    def _stops_at_side(self, site: Site) -> bool:
        """Whether the colour changes all along a side that faces away from the guess's middle."""
        u, v = site[0] + 0.5, site[1] + 0.5
        across = 1 if 2 * u > self._guess.left + self._guess.right else -1
        down = 1 if 2 * v > self._guess.top + self._guess.bottom else -1
        own = looks.colour_of(self._patches[site])

        def change(sideways: float, upright: float) -> float:
            point = self._lattice.point(u + across * sideways, v + down * upright)
            if not self._pixels.holds(point):
                return inf
            return difference(self._pixels.sample([point], 2), own)

        spots = (-0.3, 0, 0.3)
        sides = (
            ((change(_WITHIN, along), change(_BEYOND, along)) for along in spots),
            ((change(along, _WITHIN), change(along, _BEYOND)) for along in spots),
        )
        return any(all(far > max(FAINT, 2 * near) for near, far in side) for side in sides)


def _nearest(models: list[Model], patch: Vector) -> Model:
    return min(models, key=lambda model: difference(patch, model.patch))
