"""The shapes in a picture that might be cells, or the frame round them.

No one test separates cells from their surroundings in every game, so the picture is cut up in
several ways: into smooth areas and the edges between them, for edges from faint to strong, and
into bright and dark areas. A connected piece, with its holes filled, is a *region*. A compact,
convex region is a *blob*: it may be a cell, whether square or round, and whatever is drawn on it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import dist, pi, sqrt
from typing import NamedTuple

from unlit.formats.images.vision.pixels import Pixels, Point

# Steps of about three times, from the faintest line that survives shrinking to a bold outline.
_EDGE_LEVELS = (2, 6, 18, 50)
_HALVED_EDGE_LEVELS = (8, 20, 50)  # for photographs, which are noisy and blurred
_BRIGHTNESS_LEVELS = (50, 100, 150, 200)  # for lights that glow, and so have no edge
_SMALLEST = 5  # pixels across a blob
_SQUARE = 16  # pixels; blobs are filed by squares, to find those that are near
_LONGEST = 3  # times as long as it is wide
# An ellipse fills all of the ellipse with the same moments, a parallelogram 0.95, a triangle 0.83.
_LEAST_FILL = 0.91

# Runs of pixels below and above a cut, and how each starts. A smooth run of under three pixels is
# noise, or a leak through an edge.
_RUNS = ((re.compile(b"\0{3,}"), b"\1\0\0\0"), (re.compile(b"\1+"), b"\0\1"))
_NOISY = 35  # runs in a row, on average: such a cut shows only grain, and is slow

# Where it starts and stops down the picture, and then across it. A screenshot has many rows that
# are alike, and each band of them is dealt with once.
_Box = tuple[int, int, int, int]


class Blob(NamedTuple):
    centre: Point
    side: float  # of a square with the same area
    stretch: float  # its width over its height

    def is_same(self, other: "Blob") -> bool:
        is_as_large = 0.8 < self.side / other.side < 1.25
        return is_as_large and dist(self.centre, other.centre) < self.side / 10


class Region(NamedTuple):
    boxes: list[_Box]  # from the top
    scale: int  # pixels of the picture to one of these
    shift: float  # an edge lies half a pixel past the pixel that records it

    @property
    def height(self) -> int:
        return (self.boxes[-1][1] - self.boxes[0][0]) * self.scale

    def outline(self) -> list[Point]:
        """Pairs of a point on the left and one on the right, from the top."""
        return [
            ((x + self.shift) * self.scale, (y + 0.5 + self.shift) * self.scale)
            for top, bottom, start, stop in self.boxes
            for y in ((top, bottom - 1) if bottom - top > 1 else (top,))
            for x in (start + 0.5, stop - 0.5)
        ]

    def blob(self) -> Blob | None:
        area = sum_x = sum_y = sum_xx = sum_xy = sum_yy = 0.0
        for top, bottom, start, stop in self.boxes:
            width, height, x, y = stop - start, bottom - top, (start + stop) / 2, (top + bottom) / 2
            size = width * height
            area += size
            sum_x += size * x
            sum_y += size * y
            sum_xx += size * (x * x + width * width / 12)
            sum_xy += size * x * y
            sum_yy += size * (y * y + height * height / 12)
        x, y = sum_x / area, sum_y / area
        xx, xy, yy = sum_xx / area - x * x, sum_xy / area - x * y, sum_yy / area - y * y
        spread = sqrt(xx * yy - xy * xy)
        is_convex = area >= _LEAST_FILL * 4 * pi * spread
        is_compact = (xx + yy) / spread <= _LONGEST + 1 / _LONGEST
        if not (is_convex and is_compact and area >= _SMALLEST**2):
            return None
        centre = (x + self.shift) * self.scale, (y + self.shift) * self.scale
        return Blob(centre, sqrt(area) * self.scale, sqrt(xx / yy))


def regions_of(pixels: Pixels) -> list[Region]:
    return fine_regions(pixels) + bold_regions(pixels)


def fine_regions(pixels: Pixels) -> list[Region]:
    return _cut(pixels.edges, pixels, 1, 0.5, _EDGE_LEVELS)


def bold_regions(pixels: Pixels) -> list[Region]:
    """Those that show at half the size, which are found in a quarter of the time."""
    half = pixels.halved
    by_edges = _cut(half.edges, half, 2, 0.5, _HALVED_EDGE_LEVELS)
    return by_edges + _cut(half.brightness, half, 2, 0.0, _BRIGHTNESS_LEVELS)


def _cut(
    plane: bytes, pixels: Pixels, scale: int, shift: float, cuts: Sequence[int]
) -> list[Region]:
    regions = []
    for cut in cuts:
        mask = _above(plane, cut)
        bands = _bands(mask, pixels.width)
        for run, start in _RUNS:
            if mask.count(start) < _NOISY * pixels.height:
                regions += [Region(boxes, scale, shift) for boxes in _pieces(bands, run)]
    return regions


def blobs_of(regions: list[Region]) -> list[Blob]:
    """Each blob once, the most telling first: those that are large, and that many cuts find."""
    votes: dict[Blob, int] = {}
    nearby: dict[tuple[int, int], list[Blob]] = {}
    for blob in filter(None, map(Region.blob, regions)):
        x, y = blob.centre
        steps = (-_SQUARE / 4, _SQUARE / 4)
        squares = {_square(x + across, y + down) for across in steps for down in steps}
        others = (other for square in squares for other in nearby.get(square, []))
        same = next(filter(blob.is_same, others), blob)
        if same not in votes:
            nearby.setdefault(_square(x, y), []).append(blob)
        votes[same] = votes.get(same, 0) + 1
    return sorted(votes, key=lambda blob: -blob.side * votes[blob])


def _square(x: float, y: float) -> tuple[int, int]:
    return int(x // _SQUARE), int(y // _SQUARE)


def _above(plane: bytes, cut: int) -> bytes:
    return plane.translate(bytes(value >= cut for value in range(256)))


def _bands(mask: bytes, width: int) -> list[tuple[int, int, bytes]]:
    """Where each band of like rows starts and stops, and its row."""
    bands, top = [], 0
    for row, alike in groupby(mask[at : at + width] for at in range(0, len(mask), width or 1)):
        bottom = top + len(list(alike))
        bands.append((top, bottom, row))
        top = bottom
    return bands


def _pieces(
    bands: list[tuple[int, int, bytes]], pattern: re.Pattern[bytes]
) -> Iterator[list[_Box]]:
    """Joins runs that touch from one band to the next, by union-find."""
    runs: list[_Box] = []
    parents: list[int] = []  # never a later run

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    above = 0
    for top, bottom, row in bands:
        first = len(runs)
        for match in pattern.finditer(row):
            start, stop = match.span()
            while above < first and runs[above][3] <= start:
                above += 1
            if above < first and runs[above][2] < stop:
                parents.append(above)
                touching = above + 1
                while touching < first and runs[touching][2] < stop:
                    one, other = root(above), root(touching)
                    parents[max(one, other)] = min(one, other)
                    touching += 1
            else:
                parents.append(len(runs))
            runs.append((top, bottom, start, stop))
        above = first

    pieces: list[list[_Box]] = []
    piece_of: list[list[_Box]] = []  # each run's
    for here, (run, parent) in enumerate(zip(runs, parents, strict=True)):
        if parent == here:
            boxes = [run]
            pieces.append(boxes)
        elif (boxes := piece_of[parent])[-1][0] == run[0]:
            boxes[-1] = (run[0], run[1], boxes[-1][2], run[3])  # which fills the gap between them
        else:
            boxes.append(run)
        piece_of.append(boxes)
    return (boxes for boxes in pieces if boxes[-1][1] - boxes[0][0] >= _SMALLEST)
