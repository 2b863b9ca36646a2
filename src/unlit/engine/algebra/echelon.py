"""Gauss-Jordan elimination that stays right when the number of states is composite."""

from collections.abc import Callable, Iterable, Sequence
from math import prod

from unlit.engine.algebra.vectors import Ring


class Echelon:
    """Rows in Howell form, which for a prime number of states is plain echelon form.

    Each row leads in a lane of its own with a divisor of the states, and the multiple that
    cancels its lead is spanned by the rows below. So every member of the span is one
    combination, with fewer than `ring.order(row)` of each row, and `reduce` finds it.
    """

    def __init__(self, ring: Ring, rows: Iterable[int] = ()) -> None:
        self.ring = ring
        self.pivots: dict[int, int] = {}  # by length
        for row in rows:
            self.insert(row)

    @property
    def rows(self) -> list[int]:
        return [self.pivots[length] for length in sorted(self.pivots)]

    def reduce(self, row: int) -> int:
        """Subtract rows for as long as one cancels the lead. Zero means "in the span"."""
        ring, find = self.ring, self.pivots.get
        if ring.states == 2:
            while pivot := find(row.bit_length()):
                row ^= pivot
            return row
        while (pivot := find(ring.length(row))) and (times := ring.lead(row) // ring.lead(pivot)):
            row = ring.add(row, pivot, -times)
        return row

    def insert(self, row: int) -> None:
        ring, waiting = self.ring, [row]
        while waiting:
            if row := self.reduce(waiting.pop()):
                row = ring.normalise(row, ring.lead(row))
                length = ring.length(row)
                # A row that was here has a larger lead, and goes round again as in Euclid.
                waiting += self.pivots.get(length, 0), ring.scale(row, ring.order(row))
                self.pivots[length] = row

    def clear_above(self, tick: Callable[[], None] = lambda: None) -> None:
        """The Jordan half: leave each lead of 1 alone in its lane."""
        ring, leads = self.ring, 0
        for length in sorted(self.pivots):
            tick()
            row = self.pivots[length]
            while above := row & leads:
                row = ring.add(row, self.pivots[ring.length(above)], -ring.lead(above))
            self.pivots[length] = row
            if ring.lead(row) == 1:
                leads |= ring.lane_mask * ring.unit(length - 1)


def span_size(ring: Ring, rows: Sequence[int]) -> int:
    return prod(map(ring.order, rows))


class Reduction:
    """A linear map, given as pairs of a vector and its image, reduced once.

    Each row carries its source in its low lanes, which keeps the row operations.
    """

    def __init__(self, ring: Ring, pairs: Sequence[tuple[int, int]]) -> None:
        self.ring = ring
        self._shift = max((ring.length(source) for source, _ in pairs), default=0) * ring.width
        self.echelon = Echelon(ring, (image << self._shift | source for source, image in pairs))
        self.kernel = [row for row in self.echelon.rows if not row >> self._shift]

    def solve(self, image: int) -> int | None:
        """A vector with this image, if there is one."""
        rest = self.echelon.reduce(image << self._shift)
        return None if rest >> self._shift else self.ring.scale(rest, -1)
