"""Where the cells of a grid lie in a picture.

A flat grid, seen from any angle, is a projective map from (column, row) to (x, y). The cell in
column `c` and row `r` covers the unit square whose top left corner is `(c, r)`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import dist, prod, sqrt
from operator import mul, sub
from typing import NamedTuple

from unlit.formats.images.vision.pixels import Point

Site = tuple[int, int]  # the column and row of a place where a cell may be
Size = tuple[int, int]  # rows and columns


class Window(NamedTuple):
    """A rectangle of sites. Like a range, it stops short of `right` and `bottom`."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, sites: Sequence[Site]) -> "Window":
        columns, rows = zip(*sites, strict=True)
        return cls(min(columns), min(rows), max(columns) + 1, max(rows) + 1)

    @property
    def size(self) -> Size:
        return self.bottom - self.top, self.right - self.left

    def sites(self) -> list[Site]:
        columns = range(self.left, self.right)
        return [(column, row) for row in range(self.top, self.bottom) for column in columns]

    def corners(self) -> list[Point]:
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def widened(self, by: int) -> "Window":
        return Window(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def parts(self, size: Size) -> list["Window"]:
        """Every window of this size that lies within it."""
        rows, columns = size
        starts = self._replace(right=self.right - columns + 1, bottom=self.bottom - rows + 1)
        return [Window(left, top, left + columns, top + rows) for left, top in starts.sites()]

    def outer_lines(self) -> list["Window"]:
        """The line of sites just inside each side."""
        left, top, right, bottom = self
        return [
            self._replace(bottom=top + 1),
            self._replace(left=right - 1),
            self._replace(top=bottom - 1),
            self._replace(right=left + 1),
        ]

    def rims(self) -> Iterator["Window"]:
        """The line of sites just outside each side."""
        left, top, right, bottom = self
        yield Window(left, top - 1, right, top)
        yield Window(right, top, right + 1, bottom)
        yield Window(left, bottom, right, bottom + 1)
        yield Window(left - 1, top, left, bottom)


@dataclass(frozen=True)
class Lattice:
    terms: tuple[float, ...]  # a 3x3 matrix, row by row

    @classmethod
    def through(cls, pairs: Sequence[tuple[Point, Point]], stiffness: float = 0) -> "Lattice":
        """The best fit, by least squares, to pairs of a place on the grid and its point.

        `stiffness` resists perspective, which a few rough points cannot measure.
        """
        equations = [[0, 0, 0, 0, 0, 0, stiffness, 0, 0], [0, 0, 0, 0, 0, 0, 0, stiffness, 0]]
        for (u, v), (x, y) in pairs:
            equations.append([u, v, 1, 0, 0, 0, -u * x, -v * x, x])
            equations.append([0, 0, 0, u, v, 1, -u * y, -v * y, y])
        columns = list(zip(*equations, strict=True))
        normal = [[sum(map(mul, one, other)) for other in columns] for one in columns[:-1]]
        return cls((*_solved(normal), 1))

    @classmethod
    def spanning(cls, corners: Sequence[Point], rows: int, columns: int) -> "Lattice":
        """The grid with these outer corners, clockwise from the top left."""
        return cls.through(list(zip(Window(0, 0, columns, rows).corners(), corners, strict=True)))

    def point(self, u: float, v: float) -> Point:
        a, b, c, d, e, f, g, h, i = self.terms
        depth = (g * u + h * v + i) or 1e-9  # 0 on the horizon
        return (a * u + b * v + c) / depth, (d * u + e * v + f) / depth

    def points_near(self, site: Site, steps: Iterable[Point]) -> list[Point]:
        """The points at steps from a cell's centre, near which the map is as good as linear."""
        u, v = site[0] + 0.5, site[1] + 0.5
        x, y = self.point(u, v)
        across_x, across_y = map(sub, self.point(u + 0.5, v), self.point(u - 0.5, v))
        down_x, down_y = map(sub, self.point(u, v + 0.5), self.point(u, v - 0.5))
        return [(x + a * across_x + b * down_x, y + a * across_y + b * down_y) for a, b in steps]

    def centre(self, site: Site) -> Point:
        return self.point(site[0] + 0.5, site[1] + 0.5)

    def corners(self, window: Window) -> tuple[Point, ...]:
        return tuple(self.point(*corner) for corner in window.corners())

    def inverse(self) -> "Lattice":
        """The map from the picture back to the grid."""
        a, b, c, d, e, f, g, h, i = self.terms
        first = (e * i - f * h, c * h - b * i, b * f - c * e)
        second = (f * g - d * i, a * i - c * g, c * d - a * f)
        third = (d * h - e * g, b * g - a * h, a * e - b * d)
        return Lattice(first + second + third)

    def pitch(self, site: Site) -> float:
        """The side of a square as large as this cell, in pixels."""
        return sqrt(prod(self.sides(site)))

    def sides(self, site: Site) -> tuple[float, float]:
        column, row = site
        corner = self.point(column, row)
        return dist(corner, self.point(column + 1, row)), dist(corner, self.point(column, row + 1))


def turn(first: Point, second: Point, third: Point) -> float:
    """Twice the area of a triangle: positive if its points run clockwise on the screen."""
    (ax, ay), (bx, by), (cx, cy) = first, second, third
    return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)


def is_clockwise(corners: Sequence[Point]) -> bool:
    """Whether four corners go clockwise round a convex shape of more than a pixel."""
    return all(turn(corners[n - 2], corners[n - 1], corners[n]) > 1 for n in range(4))


def _solved(rows: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. Normal equations are positive definite, so need no pivoting."""
    for n in range(len(rows)):
        pivot = rows[n][n] or 1e-9
        unit = [value / pivot for value in rows[n]]
        rows = [[a - row[n] * b for a, b in zip(row, unit, strict=True)] for row in rows]
        rows[n] = unit
    return [row[-1] for row in rows]
