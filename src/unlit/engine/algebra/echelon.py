"""Gauss-Jordan elimination that stays right when the number of states is composite."""

from collections.abc import Iterable, Iterator, Sequence
from math import prod

from unlit.engine.problem import Matrix
from unlit.engine.vectors import Space
from unlit.engine.work import Work


class Echelon:
    """Rows in Howell form, which for a prime number of states is plain echelon form.

    Each row leads in a lane of its own with a divisor of the states, and the multiple that
    cancels its lead is spanned by the rows below. So every member of the span is one
    combination, with fewer than `space.order(row)` of each row, and `reduce` finds it.
    """

    def __init__(self, space: Space) -> None:
        self.space = space
        self._by_length: dict[int, int] = {}

    @classmethod
    def of(cls, space: Space, rows: Iterable[int]) -> Work["Echelon"]:
        echelon = cls(space)
        for row in rows:
            echelon.insert(row)
            yield None
        return echelon

    @property
    def rows(self) -> list[int]:
        return [self._by_length[length] for length in sorted(self._by_length)]

    def reduce(self, row: int) -> int:
        """Subtract rows for as long as one cancels the lead. Zero means "in the span"."""
        space, pivot_for = self.space, self._by_length.get
        if space.is_binary:  # the same, but this is the inner loop of most solves
            while pivot := pivot_for(row.bit_length()):
                row ^= pivot
            return row
        while pivot := pivot_for(space.length(row)):
            times = space.lead(row) // space.lead(pivot)
            if not times:
                break
            row = space.add(row, pivot, -times)
        return row

    def insert(self, row: int) -> None:
        space, waiting = self.space, [row]
        while waiting:
            if row := self.reduce(waiting.pop()):
                row = space.normalise(row, space.lead(row))
                length = space.length(row)
                # A row that was here has a larger lead, and goes round again as in Euclid.
                waiting.append(self._by_length.get(length, 0))
                waiting.append(space.scale(row, space.order(row)))
                self._by_length[length] = row

    def clear_above(self) -> Work[None]:
        """The Jordan half: leave each lead of 1 alone in its lane."""
        space, leads = self.space, 0
        for length in sorted(self._by_length):
            row = self._by_length[length]
            while above := row & leads:
                row = space.add(row, self._by_length[space.length(above)], -space.lead(above))
            self._by_length[length] = row
            if space.lead(row) == 1:
                leads |= space.lane_mask * space.unit(length - 1)
            yield None


def span_size(space: Space, rows: Sequence[int]) -> int:
    return prod(map(space.order, rows))


class Reduction:
    """A linear map, reduced once. Each row is an image, with its source in the low bits."""

    def __init__(self, echelon: Echelon, source_bits: int) -> None:
        self.echelon, self._source_bits = echelon, source_bits
        self.kernel = [row for row in echelon.rows if not row >> source_bits]

    @classmethod
    def of(cls, space: Space, pairs: Sequence[tuple[int, int]]) -> Work["Reduction"]:
        """From pairs of a source and its image."""
        bits = space.lane_bits * max((space.length(source) for source, _ in pairs), default=0)
        echelon = yield from Echelon.of(space, (image << bits | source for source, image in pairs))
        return cls(echelon, bits)

    def solve(self, image: int) -> int | None:
        """A vector with this image, if there is one."""
        rest = self.echelon.reduce(image << self._source_bits)
        return None if rest >> self._source_bits else self.echelon.space.scale(rest, -1)


class Dense:
    """The `Algebra` that eliminates the whole move matrix."""

    def __init__(self, space: Space, matrix: Matrix, reduction: Reduction) -> None:
        self._space, self._matrix, self._reduction = space, matrix, reduction
        self.generators = len(reduction.kernel)
        self.quiet_count = span_size(space, reduction.kernel)

    @classmethod
    def reduce(cls, space: Space, matrix: Matrix) -> Work["Dense"]:
        columns = [
            (space.unit(button), space.from_entries(amounts))
            for button, amounts in matrix.lights_of.items()
        ]
        reduction = yield from Reduction.of(space, columns)
        yield from reduction.echelon.clear_above()
        return cls(space, matrix, reduction)

    def solve(self, change: int) -> int | None:
        return self._reduction.solve(change)

    def quiet(self) -> Iterator[int]:
        return iter(self._reduction.kernel)

    def transposed(self) -> Work["Dense"]:
        return Dense.reduce(self._space, self._matrix.transposed())
