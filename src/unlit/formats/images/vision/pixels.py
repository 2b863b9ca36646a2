"""A small picture as three planes of bytes, and arithmetic on whole planes.

A loop over pixels is too slow in a browser. So a plane is changed by `bytes.translate`, and two
planes are added as two long integers, after scaling them so that no byte can carry into the next.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

Point = tuple[float, float]

# Pictures are shrunk to this many pixels on their longer side before they are read. A thin line
# between cells survives that, and a board 30 cells wide on a phone still has 9 pixels to a cell.
SIDE = 640


_HALF = bytes(value // 2 for value in range(256))
_HALF_UP = bytes((value + 1) // 2 for value in range(256))
_HALF_NEGATED = bytes(127 - value // 2 for value in range(256))
# From a difference raised by 127 to its size, capped so that six of them fit in a byte.
_CAPPED_SIZE = bytes(min(abs(value - 127), 255 // 6) for value in range(256))


def _added(planes: list[bytes]) -> bytes:
    return sum(map(int.from_bytes, planes)).to_bytes(len(planes[0]))


def _mean(first: bytes, second: bytes) -> bytes:
    """One is rounded down and the other up, so that repeated means do not darken."""
    return _added([first.translate(_HALF), second.translate(_HALF_UP)])


def _shifted(plane: bytes, step: int) -> bytes:
    return plane[step:] + plane[-step:]


def _difference(first: bytes, second: bytes) -> bytes:
    """Half the distance between each pair of bytes, up to a cap."""
    return _added([first.translate(_HALF), second.translate(_HALF_NEGATED)]).translate(_CAPPED_SIZE)


@dataclass(frozen=True)
class Pixels:
    width: int
    height: int
    planes: tuple[bytes, ...]  # red, green and blue, each row by row

    @classmethod
    def from_rgb(cls, width: int, height: int, data: bytes) -> "Pixels":
        return cls(width, height, (data[0::3], data[1::3], data[2::3]))

    @cached_property
    def softened(self) -> "Pixels":
        """Each pixel is the mean of the square of four that it starts."""
        across = (_mean(plane, _shifted(plane, 1)) for plane in self.planes)
        planes = (_mean(plane, _shifted(plane, self.width)) for plane in across)
        return Pixels(self.width, self.height, tuple(planes))

    @cached_property
    def halved(self) -> "Pixels":
        """Half as wide and half as high, which evens out noise and sharpens a blurred edge."""
        width, height = self.width // 2, self.height // 2
        starts = [2 * row * self.width for row in range(height)]
        planes = (
            b"".join(plane[start : start + 2 * width : 2] for start in starts)
            for plane in self.softened.planes
        )
        return Pixels(width, height, tuple(planes))

    @cached_property
    def brightness(self) -> bytes:
        red, green, blue = self.planes
        return _mean(_mean(red, blue), green)

    @cached_property
    def grey(self) -> "Pixels":
        return Pixels(self.width, self.height, (self.brightness,))

    @cached_property
    def edges(self) -> bytes:
        """How much each pixel differs from the next to its right and the next below it."""
        steps = (1, self.width)
        return _added([_difference(p, _shifted(p, step)) for p in self.planes for step in steps])

    def holds(self, point: Point) -> bool:
        x, y = point
        return 0 <= x <= self.width and 0 <= y <= self.height

    def sample(self, points: Iterable[Point], spacing: float) -> list[int]:
        """The reds, the greens, then the blues at some points, blurred to suit their spacing."""
        level, scale, shift = self, 1, 0.0
        while 3 * scale <= spacing and min(level.width, level.height) >= 4:
            level, scale = level.halved, 2 * scale
        if spacing >= 1.5 and min(level.width, level.height) >= 2:
            level, shift = level.softened, 0.5
        width, right, bottom = level.width, level.width - 1, level.height - 1
        offsets = []
        for x, y in points:
            column, row = int(x / scale - shift), int(y / scale - shift)
            if not (0 <= column <= right and 0 <= row <= bottom):
                column, row = min(max(column, 0), right), min(max(row, 0), bottom)
            offsets.append(row * width + column)
        return [plane[offset] for plane in level.planes for offset in offsets]
