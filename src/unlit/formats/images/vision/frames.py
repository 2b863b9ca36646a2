"""Guessing lattices from frames, for boards whose cells run together with no lines between them.

A large region with four straight sides may be a board's outline. Inside a board, colour changes
at even steps from one side to the other, and the step gives the number of rows and of columns.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist, sqrt
from operator import mul, sub
from statistics import fmean

from unlit.formats.images.vision.lattice import Lattice, Size, Window, is_clockwise, turn
from unlit.formats.images.vision.pixels import Pixels, Point
from unlit.formats.images.vision.regions import Region

_SMALLEST = 48  # pixels along a frame's side
_LONGEST_CELL = 2.5  # times as long as it is wide
_MOST_FRAMES = 10
_SAME_CORNER = 5  # pixels
_BULGE = 0.02  # of its length, for a side that is straight
_STEPS, _TRACKS = 180, 16  # samples from side to side, and how many such lines are sampled
_MOST_LINES = 30  # rows or columns that so many steps can count
_LEAST_REPEAT = 0.25


def framed_lattices(
    pixels: Pixels, regions: list[Region], size: Size | None
) -> Iterator[tuple[Lattice, Window]]:
    for corners in _frames(pixels, regions):
        counted = size or count_cells(pixels, corners)
        if counted is None:
            continue
        rows, columns = counted
        shape = (dist(corners[0], corners[1]) / columns) / (dist(corners[0], corners[3]) / rows)
        if 1 / _LONGEST_CELL < shape < _LONGEST_CELL:
            yield Lattice.spanning(corners, rows, columns), Window(0, 0, columns, rows)


def count_cells(pixels: Pixels, corners: Sequence[Point]) -> Size | None:
    """The rows and columns between four corners, if changes of colour repeat both ways."""
    first, second, third, fourth = corners
    columns = _repeats(_changes(pixels, corners))
    rows = columns and _repeats(_changes(pixels, [first, fourth, third, second]))
    return (rows, columns) if rows and columns else None


def _changes(pixels: Pixels, corners: Sequence[Point]) -> list[float]:
    """How much the colour changes at each step from the first corner towards the second."""
    lattice = Lattice.spanning(corners, _TRACKS, _STEPS)
    spacing = dist(corners[0], corners[1]) / _STEPS
    lines = []
    for step in range(_STEPS + 1):
        points = (lattice.point(step, track + 0.5) for track in range(_TRACKS))
        lines.append(pixels.sample(points, spacing))
    changes = [sqrt(sum(map(abs, map(sub, one, other)))) for one, other in pairwise(lines)]
    return [sum(changes[max(step - 1, 0) : step + 2]) for step in range(_STEPS)]


def _repeats(changes: list[float]) -> int | None:
    """The changes match themselves a cell further on, and not half a cell further on."""
    mean = fmean(changes)
    wave = [change - mean for change in changes]
    power = sum(map(mul, wave, wave)) or 1

    def match(shift: float) -> float:
        steps = round(shift)
        return sum(map(mul, wave, wave[steps:] + wave[:steps])) / power

    counts = range(2, _MOST_LINES + 1)
    scores = {count: match(_STEPS / count) - match(_STEPS / count / 2) for count in counts}
    # Three cells repeat as well as one does, so take the largest count that is nearly the best.
    needed = max(_LEAST_REPEAT, 0.8 * max(scores.values()))
    return max((count for count in counts if scores[count] >= needed), default=None)


def _frames(pixels: Pixels, regions: list[Region]) -> list[list[Point]]:
    """The outlines that are found most often, and the picture's own."""
    groups: list[list[list[Point]]] = []
    for region in regions:
        corners = region.height >= _SMALLEST and _corners(region.outline())
        if not corners or min(map(dist, corners, corners[1:])) < _SMALLEST:
            continue
        for group in groups:
            if max(map(dist, corners, group[0])) < _SAME_CORNER:
                group.append(corners)
                break
        else:
            groups.append([corners])
    groups.sort(key=lambda group: -len(group) * dist(group[0][0], group[0][2]))
    whole = Window(0, 0, pixels.width, pixels.height).corners()
    return [whole, *(group[0] for group in groups[:_MOST_FRAMES])]


def _corners(outline: list[Point]) -> list[Point] | None:
    """Where the middle stretch of each side meets the next, so that corners may be rounded."""
    hull = _half_hull(outline[1::2]) + _half_hull(outline[-2::-2])
    tips = [
        max(range(len(hull)), key=lambda n: across * hull[n][0] + down * hull[n][1])
        for across, down in ((-1, 1), (-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    sides = []
    for first, last in pairwise(tips):
        path = (hull + hull)[first : first + (last - first) % len(hull) + 1]
        start, middle, end = (_along(path, share) for share in (0.2, 0.5, 0.8))
        if start == end or abs(turn(start, middle, end)) > _BULGE * dist(start, end) ** 2:
            return None
        sides.append((start, end))
    corners = []
    for (start, end), other in pairwise([*sides, sides[0]]):
        before, after = turn(*other, start), turn(*other, end)
        if before == after:
            return None
        corners.append(_between(start, end, before / (before - after)))
    return corners if is_clockwise(corners) else None


def _along(path: list[Point], share: float) -> Point:
    left = share * sum(map(dist, path, path[1:]))
    for start, end in pairwise(path):
        if left < dist(start, end):
            return _between(start, end, left / dist(start, end))
        left -= dist(start, end)
    return path[-1]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _half_hull(points: list[Point]) -> list[Point]:
    """One side of a convex hull, by Andrew's monotone chain."""
    hull: list[Point] = []
    for point in points:
        while len(hull) >= 2 and turn(hull[-2], hull[-1], point) <= 0:
            hull.pop()
        hull.append(point)
    return hull
