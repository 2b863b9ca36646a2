"""Reading a later picture of a game with the grid and the looks of the first.

The grid is tried where it was, which settles a second screenshot at once. Failing that, it is
looked for as in any picture, and last on every lattice that the picture suggests. A place fits if
its cells have the known looks and its surroundings are as they were. So a board that is now all one
look still reads, though such a place is believed least, for it may be bare backdrop.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain
from math import dist, isclose
from statistics import fmean, median_low

from unlit.formats.images.vision.frames import framed_lattices
from unlit.formats.images.vision.groups import Groups, groups_in
from unlit.formats.images.vision.lattice import Lattice, Site, Window
from unlit.formats.images.vision.linking import linked_lattices
from unlit.formats.images.vision.looks import (
    FAINT,
    Vector,
    colour_of,
    difference,
    look_of,
    patch_at,
    plain,
    typical,
)
from unlit.formats.images.vision.pixels import Pixels
from unlit.formats.images.vision.regions import blobs_of, regions_of
from unlit.formats.images.vision.sight import (
    REAL_DOUBT,
    Placement,
    Sight,
    candidates_in,
    choose,
    distinct,
    name_of,
)
from unlit.formats.images.vision.survey import REACH, UNLIKE
from unlit.model.errors import BadInput

_BEYOND = 0.2  # of a cell outside the grid, where its surroundings are sampled
_RIVAL = 1.25  # times the least misfit
_MOST_DOUBTFUL = 0.25  # of the cells; with more, it is not this board


@dataclass(frozen=True)
class Template:
    size: tuple[int, int]  # the first picture's width and height
    placement: Placement
    holes: frozenset[Site]
    patches: Sequence[Vector]  # of each look
    scatter: float  # how far the cells were from their looks
    surroundings: Sequence[Vector | None]  # colours round the grid; None off the picture

    @classmethod
    def of(cls, pixels: Pixels, placement: Placement, seen: Sight) -> "Template":
        pairs = zip(placement.window.sites(), seen.cells, strict=True)
        holes = frozenset(site for site, look in pairs if look is None)
        around = _surroundings(pixels, placement.lattice, placement.window)
        size = pixels.width, pixels.height
        return cls(size, placement, holes, seen.patches, seen.scatter, around)

    @property
    def usual(self) -> float:
        """The difference from its look that a cell of a like screenshot may have."""
        return max(FAINT, 2 * self.scatter)

    @property
    def allowed(self) -> float:
        """The same for a picture at another size or angle, or in another light."""
        contrast = max(difference(one, other) for one in self.patches for other in self.patches)
        relief = max(difference(patch, plain(colour_of(patch))) for patch in self.patches)
        return max(2 * self.usual, UNLIKE * contrast, relief / 2)


@dataclass(frozen=True)
class Match:
    """The template laid on one place in the later picture."""

    patches: Sequence[Vector]  # the template's, and then any new look
    cells: dict[Site, int]  # an index into `patches`
    doubts: list[str]
    misfit: float  # the mean difference of the cells and the surroundings, in levels
    worst_side: float  # the difference along the side that fits worst, a cell or so apart
    worst_change: float  # at any one point of the surroundings
    is_blank: bool  # nothing shows that there is a board here
    is_sure: bool = False

    @property
    def rank(self) -> tuple[bool, bool]:
        return not self.is_sure, len(set(self.cells.values())) == 1


def matches(pixels: Pixels, template: Template, may_learn: bool) -> Iterator[Match]:
    """The slow part, a step at a time. With `may_learn`, one look may be new."""
    first, (width, height) = template.placement, template.size
    size, on = first.window.size, partial(_matches_on, pixels, template, may_learn)
    across, down = pixels.width / width, pixels.height / height
    if isclose(across, down, rel_tol=0.01):
        in_place = Lattice.spanning([(x * across, y * down) for x, y in first.corners], *size)
        for match in on(in_place, [first.window]):
            is_as_before = max(match.worst_side, match.worst_change) <= template.usual
            is_sure = is_as_before and not (match.is_blank or match.doubts)
            yield replace(match, is_sure=is_sure)
            if is_sure:
                return

    states = max(2, len(template.patches))
    found = choose(pixels, candidates_in(pixels, size, states), size, states)
    for match in on(found.lattice, [found.window]) if found and not found.doubt else ():
        if match.worst_side <= template.allowed and not match.is_blank:
            yield replace(match, is_sure=True)
            return

    regions = regions_of(pixels)
    guesses = chain(linked_lattices(blobs_of(regions)), framed_lattices(pixels, regions, size))
    for lattice, guess in distinct(guesses):
        windows = guess.widened(REACH).parts(size)
        yield from (match for match in on(lattice, windows) if not match.is_blank)


def best_match(found: Sequence[Match], template: Template) -> Match:
    fitting = [match for match in found if match.worst_side <= template.allowed]
    best = min(fitting, key=lambda match: (match.rank, match.misfit), default=None)
    board = f"the first picture's {template.placement.rows}x{template.placement.columns} board"
    if best is None or len(best.doubts) > max(1, _MOST_DOUBTFUL * len(best.cells)):
        raise BadInput(f"{board} was not found in this one, or its cells look different")
    for match in fitting:
        is_rival = match.rank == best.rank and match.misfit <= _RIVAL * best.misfit + 1
        if is_rival and match.cells != best.cells:
            raise BadInput(f"{board} could be in more than one place in this one")
    return best


def _matches_on(
    pixels: Pixels, template: Template, may_learn: bool, lattice: Lattice, windows: list[Window]
) -> Iterator[Match]:
    patch_of = cache(partial(patch_at, pixels, lattice))  # the windows overlap
    sites = [site for site in template.placement.window.sites() if site not in template.holes]
    for window in windows:
        if not all(pixels.holds(lattice.centre(site)) for site in window.sites()):
            continue
        around = zip(_surroundings(pixels, lattice, window), template.surroundings, strict=True)
        changes = {
            site: difference(now, before)
            for site, (now, before) in zip(_rim(template.placement.window), around, strict=True)
            if now and before
        }
        if _worst_rim(changes, template.placement.window) <= template.allowed:
            cells = {(u, v): patch_of((u + window.left, v + window.top)) for u, v in sites}
            yield _match(template, cells, changes, may_learn)


def _match(
    template: Template, cells: dict[Site, Vector], changes: dict[Site, float], may_learn: bool
) -> Match:
    if may_learn:
        template = replace(template, patches=[*template.patches, *_new_look(template, cells)])
    looks = [look_of(patch) for patch in cells.values()]
    groups = Groups(looks, [look_of(patch) for patch in template.patches])
    labels = dict(zip(cells, groups.labels, strict=True))
    errors = {site: difference(cells[site], template.patches[labels[site]]) for site in cells}
    allowed = template.allowed
    doubts = [
        name_of(site)
        for site, look, error in zip(cells, looks, groups.errors, strict=True)
        if error > allowed or groups.doubt(look) > REAL_DOUBT
    ]
    window = template.placement.window
    lines = (_along(line, errors) for line in window.outer_lines())
    bare = plain(colour_of(template.patches[groups.labels[0]]))
    around = [difference(plain(colour), bare) for colour in template.surroundings if colour]
    relief = max(difference(patch, bare) for patch in cells.values())
    return Match(
        template.patches,
        labels,
        doubts,
        misfit=fmean((errors | changes).values()),
        worst_side=max(_worst_rim(changes, window), *map(median_low, lines)),
        worst_change=max(changes.values(), default=0),
        is_blank=max(relief, median_low(around or [0])) < FAINT,
    )


def _new_look(template: Template, cells: dict[Site, Vector]) -> list[Vector]:
    """The patch of the one group of cells that has none of the known looks, if there is one."""
    patches = list(cells.values())
    groups = groups_in([look_of(patch) for patch in patches], len(template.patches) + 1)
    seen = [typical(group) for group in groups.split(patches)]
    seen.sort(key=lambda patch: min(dist(patch, known) for known in template.patches))
    is_new = all(difference(seen[-1], known) > template.allowed for known in template.patches)
    # With no known look beside it, it may be anything, such as a curtain over the board.
    return seen[-1:] if is_new and len(seen) > 1 else []


def _worst_rim(changes: dict[Site, float], window: Window) -> float:
    """One point of each side may have changed, as under a pointer."""
    return max(_along(rim, changes)[-2:][0] for rim in window.rims())


def _along(line: Window, errors: dict[Site, float]) -> list[float]:
    return sorted(errors[site] for site in line.sites() if site in errors) or [0]


def _rim(window: Window) -> list[Site]:
    return [site for rim in window.rims() for site in rim.sites()]


def _surroundings(pixels: Pixels, lattice: Lattice, window: Window) -> list[Vector | None]:
    colours: list[Vector | None] = []
    for column, row in _rim(window):
        u = min(max(column + 0.5, window.left - _BEYOND), window.right + _BEYOND)
        v = min(max(row + 0.5, window.top - _BEYOND), window.bottom + _BEYOND)
        point, spacing = lattice.point(u, v), _BEYOND / 2 * lattice.pitch((column, row))
        colours.append(pixels.sample([point], spacing) if pixels.holds(point) else None)
    return colours
