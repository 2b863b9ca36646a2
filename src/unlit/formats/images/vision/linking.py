"""Guessing lattices from blobs that repeat.

A blob and its two nearest neighbours of like size fix a lattice. Every other blob that sits on it
is linked in, nearest first, and the lattice is fitted again as it grows, so that it bends to follow
perspective. It steps over one missing cell.
"""

from collections.abc import Iterator
from itertools import islice
from math import dist, floor
from statistics import fmean, median

from unlit.formats.images.vision.lattice import Lattice, Site, Window, turn
from unlit.formats.images.vision.pixels import Point
from unlit.formats.images.vision.regions import Blob

_LIKE_SIZE = 1.5  # a lit cell is often drawn larger, and so is a near one
_LIKE_SHAPE = 1.35  # which leaves out words and buttons
_OFF_CENTRE = 0.17  # of a cell; about a tenth of blobs that fall at random are this near a centre
_LEAST_SHARE, _MOST_SHARE = 0.3, 1.15  # of a cell's side, for a blob to be that cell
_FARTHEST = 5  # blob sides to a neighbour
_LEAST_SINE = 0.8  # of the angle between rows and columns; a diagonal makes 0.71
_TOUCHING, _OVERLAPPING = 0.85, 0.7  # blob sides between centres
_STIFFNESS = 100  # enough to hold three points flat, and nothing against a whole board
# A lattice of many blobs is fitted again only when it has grown by half, or time would not keep in
# step with the cells.
_MANY, _GROWTH = 100, 1.5
_STRAY = 3  # times the usual distance of a blob from its site's centre
_SAME_PLACE = 8  # pixels
_FEWEST = 4  # blobs in a lattice
_DENSE = 0.6  # of its window; a sparser lattice may be a wrong one through the right blobs
_MOST_SEEDS, _MOST_GUESSES = 150, 6  # these bound the time
_MOST_LINKS = 12  # times that the usual blob is linked, which bounds it on a large board


def linked_lattices(blobs: list[Blob]) -> list[tuple[Lattice, Window]]:
    """The lattices that link the most and the largest blobs, each with the window round them."""
    found: list[tuple[float, Lattice, Window]] = []
    used: set[Blob] = set()
    links = 0
    seeds = (blob for blob in blobs if blob not in used)
    for seed in islice(seeds, _MOST_SEEDS):
        alike = [blob for blob in blobs if _are_alike(blob, seed)]
        start = _first_three(seed, alike)
        if start is None:
            continue
        lattice, linked = _grown(start, alike)
        links += len(linked)
        if len(linked) < _FEWEST:
            continue
        window = Window.around(list(linked))
        density = len(linked) / len(window.sites())
        if min(window.size) > 1:  # one line of blobs is a toolbar or a caption
            found.append((len(linked) * density * seed.side, lattice, window))
        if links > _MOST_LINKS * max(len(blobs), _MANY):
            break
        # The blobs that a good lattice fits closely need not be tried again.
        if density > _DENSE or len(linked) > max(_MANY, _DENSE * len(alike)):
            used.update(
                blob
                for site, blob in _on_lattice(lattice, alike)
                if site in linked
                and dist(blob.centre, lattice.centre(site)) < max(1, blob.side / 12)
            )
    distinct: dict[tuple[float, ...], tuple[Lattice, Window]] = {}
    for _, lattice, window in sorted(found, key=lambda guess: -guess[0]):
        x, y = lattice.centre((window.left, window.top))
        distinct.setdefault((*window.size, x // _SAME_PLACE, y // _SAME_PLACE), (lattice, window))
    return list(distinct.values())[:_MOST_GUESSES]


def outlined_sites(lattice: Lattice, window: Window, blobs: list[Blob]) -> set[Site]:
    """The sites that hold a blob like those that are usual in the window."""
    held = []
    for site, blob in _on_lattice(lattice, blobs):
        share = blob.side / lattice.pitch(site)
        if _LEAST_SHARE < share < _MOST_SHARE:
            held.append((site, blob._replace(side=share)))
    largest = dict(sorted(held, key=lambda pair: pair[1].side))
    inside = [largest[site] for site in window.sites() if site in largest]
    if not inside:
        return set()
    side, stretch = median(b.side for b in inside), median(b.stretch for b in inside)
    return {site for site, blob in held if _are_alike(blob, Blob((0, 0), side, stretch))}


def _are_alike(one: Blob, other: Blob) -> bool:
    is_as_large = 1 / _LIKE_SIZE < one.side / other.side < _LIKE_SIZE
    return is_as_large and 1 / _LIKE_SHAPE < one.stretch / other.stretch < _LIKE_SHAPE


def _on_lattice(lattice: Lattice, blobs: list[Blob]) -> Iterator[tuple[Site, Blob]]:
    """The blobs that are centred on a site."""
    inverse = lattice.inverse()
    for blob in blobs:
        u, v = inverse.point(*blob.centre)
        if abs(u % 1 - 0.5) < _OFF_CENTRE and abs(v % 1 - 0.5) < _OFF_CENTRE:
            yield (floor(u), floor(v)), blob


def _first_three(seed: Blob, alike: list[Blob]) -> dict[Site, Point] | None:
    """The seed, with a neighbour in its row and one in its column."""
    here = seed.centre
    near: list[Point] = []
    for blob in alike:
        is_in_reach = _TOUCHING < dist(here, blob.centre) / seed.side < _FARTHEST
        gaps = (dist(point, blob.centre) / seed.side for point in near)
        if is_in_reach and all(gap > _OVERLAPPING for gap in gaps):
            near.append(blob.centre)  # of blobs that overlap, only the most telling
    near.sort(key=lambda point: dist(here, point))

    def is_square_on(point: Point) -> bool:
        lengths = dist(here, near[0]) * dist(here, point)
        return abs(turn(here, near[0], point)) > _LEAST_SINE * lengths

    second = next(filter(is_square_on, near), None)
    if second is None:
        return None
    beside, below = sorted((near[0], second), key=lambda p: abs(p[1] - here[1]) / dist(here, p))
    column = 1 if beside[0] > here[0] else -1
    row = 1 if below[1] > here[1] else -1
    return {(0, 0): here, (column, 0): beside, (0, row): below}


def _grown(start: dict[Site, Point], alike: list[Blob]) -> tuple[Lattice, dict[Site, Point]]:
    linked = dict(start)
    while True:
        lattice = _fitted(linked)
        # Where blobs share a site, the most telling is the last to be written.
        centres = {site: blob.centre for site, blob in _on_lattice(lattice, alike[::-1])}
        free = {site: point for site, point in centres.items() if site not in linked}
        joining = _within(1, free, linked) or _within(2, free, linked)
        if not joining:
            break
        enough = _GROWTH * len(linked)
        while joining:
            linked |= joining
            free = {site: point for site, point in free.items() if site not in joining}
            joining = _within(1, free, joining) if _MANY < len(linked) < enough else {}
    centred = {site: centres.get(site, point) for site, point in linked.items()}
    lattice, linked = lattice if centred == linked else _fitted(centred), centred
    # A stray blob that was linked by chance would bend the lattice.
    misses = {site: dist(point, lattice.centre(site)) for site, point in linked.items()}
    allowed = max(1, _STRAY * median(misses.values()))
    close = {site: point for site, point in linked.items() if misses[site] <= allowed}
    kept = _without_stragglers(close)
    return lattice if kept == linked else _fitted(kept), kept


def _without_stragglers(linked: dict[Site, Point]) -> dict[Site, Point]:
    """Drops outer lines that are nearly empty: a caption or a button is no reason for a row."""
    while len(linked) > _FEWEST:
        window = Window.around(list(linked))
        lines = (line.sites() for line in window.outer_lines())
        sparsest = min(lines, key=lambda sites: fmean(site in linked for site in sites))
        density = len(linked) / len(window.sites())
        if fmean(site in linked for site in sparsest) > density / 2:
            break
        dropped = set(sparsest)
        linked = {site: point for site, point in linked.items() if site not in dropped}
    return linked


def _fitted(linked: dict[Site, Point]) -> Lattice:
    pairs = [((column + 0.5, row + 0.5), point) for (column, row), point in linked.items()]
    return Lattice.through(pairs, _STIFFNESS)


def _within(reach: int, free: dict[Site, Point], linked: dict[Site, Point]) -> dict[Site, Point]:
    steps = Window(0, 0, 1, 1).widened(reach).sites()
    near = {(column + across, row + down) for column, row in linked for across, down in steps}
    return {site: point for site, point in free.items() if site in near}
