"""Vectors modulo the number of states, each held in one Python integer.

A vector's entries are its *lanes*: bits for two states, bytes for more. A `Values` becomes a
vector by reading its data as a little-endian integer.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from math import gcd
from operator import xor

from unlit.model.cells import Cells
from unlit.model.values import FROM_DIGITS, TO_DIGITS, Values, stride


class Ring:
    """Arithmetic on vectors with a byte for each lane."""

    width = 8

    def __init__(self, states: int) -> None:
        self.states = states
        self.lane_mask = (1 << self.width) - 1
        self._times = [bytes(n * times % states for n in range(256)) for times in range(states)]
        self._nonzero = b"\0" + b"\xff" * 255
        self._units = bytes(gcd(n, states) == 1 for n in range(256))

    @property
    def is_field(self) -> bool:
        return sum(self._units[: self.states]) == self.states - 1

    def add(self, vector: int, other: int, times: int = 1) -> int:
        """`vector + times * other`."""
        times %= self.states
        if (times + 1) * (self.states - 1) > 255:  # a lane would spill into the next
            other, times = self.scale(other, times), 1
        return _translate(vector + times * other, self._times[1])

    def scale(self, vector: int, times: int) -> int:
        return _translate(vector, self._times[times % self.states])

    def sum(self, vectors: Iterable[int]) -> int:
        return reduce(self.add, vectors, 0)

    def weight(self, vector: int) -> int:
        """The number of presses."""
        return sum(_bytes(vector))

    def weights(self, vector: int, others: Sequence[int]) -> list[int]:
        """The weight of `vector` plus each of `others`."""
        modulo = self._times[1]
        return [sum(_bytes(vector + other).translate(modulo)) for other in others]

    def support(self, vector: int) -> int:
        """A mask of the lanes that are not zero."""
        return _translate(vector, self._nonzero)

    def length(self, vector: int) -> int:
        """One more than the highest lane that is not zero."""
        return (vector.bit_length() + self.width - 1) // self.width

    def entry(self, vector: int, lane: int) -> int:
        return vector >> lane * self.width & self.lane_mask

    def lead(self, vector: int) -> int:
        return self.entry(vector, self.length(vector) - 1)

    def unit(self, lane: int) -> int:
        return 1 << lane * self.width

    def invertible_lane(self, vector: int) -> int:
        """The highest lane whose entry has an inverse, or -1."""
        return self.length(_translate(vector, self._units)) - 1

    def normalise(self, vector: int, entry: int) -> int:
        """Multiply by an invertible number that turns `entry` into a divisor of the states."""
        return self.scale(vector, _normaliser(entry, self.states))

    def digits(self, vector: int, lanes: int) -> bytes:
        return vector.to_bytes(lanes, "little")

    def from_digits(self, digits: bytes | bytearray) -> int:
        return int.from_bytes(digits, "little")

    def lane(self, cells: Cells, place: int) -> int:
        return place

    def lanes(self, cells: Cells) -> int:
        return cells.rows * stride(cells, self.states) * 8 // self.width

    def values(self, cells: Cells, vector: int) -> Values:
        size = cells.rows * stride(cells, self.states)
        return Values(cells, self.states, vector.to_bytes(size, "little"))

    def order(self, row: int) -> int:
        """How many multiples of an echelon row count as different."""
        return self.states // self.lead(row)

    def span(self, rows: Sequence[int], start: int = 0) -> Iterator[int]:
        """`start` plus each combination of echelon rows, in Gray-code order."""
        orders = [self.order(row) for row in rows]
        digits, steps = [0] * len(rows), [1] * len(rows)
        while True:
            yield start
            for index, order in enumerate(orders):
                if 0 <= digits[index] + steps[index] < order:
                    digits[index] += steps[index]
                    start = self.add(start, rows[index], steps[index])
                    break
                steps[index] = -steps[index]
            else:
                return


class Bits(Ring):
    """The same for two states, where a lane is a bit and addition is XOR."""

    width = 1

    def add(self, vector: int, other: int, times: int = 1) -> int:
        return vector ^ other if times & 1 else vector

    def scale(self, vector: int, times: int) -> int:
        return vector if times & 1 else 0

    def sum(self, vectors: Iterable[int]) -> int:
        return reduce(xor, vectors, 0)

    def weight(self, vector: int) -> int:
        return vector.bit_count()

    def weights(self, vector: int, others: Sequence[int]) -> list[int]:
        return [(vector ^ other).bit_count() for other in others]

    def support(self, vector: int) -> int:
        return vector

    def invertible_lane(self, vector: int) -> int:
        return vector.bit_length() - 1

    def digits(self, vector: int, lanes: int) -> bytes:
        return f"{vector:0{lanes}b}".encode().translate(FROM_DIGITS)[::-1]

    def from_digits(self, digits: bytes | bytearray) -> int:
        return int(digits[::-1].translate(TO_DIGITS) or b"0", 2)

    def lane(self, cells: Cells, place: int) -> int:
        row, column = divmod(place, cells.columns)
        return row * stride(cells, 2) * 8 + column ^ 7  # a byte's first cell is its high bit


@cache
def ring_of(states: int) -> Ring:
    return Bits(2) if states == 2 else Ring(states)


def as_vector(values: Values) -> int:
    return int.from_bytes(values.data, "little")


def _bytes(vector: int) -> bytes:
    return vector.to_bytes((vector.bit_length() + 7) // 8, "little")


def _translate(vector: int, table: bytes) -> int:
    return int.from_bytes(_bytes(vector).translate(table), "little")


@cache
def _normaliser(entry: int, states: int) -> int:
    units = (unit for unit in range(1, states) if gcd(unit, states) == 1)
    return next(unit for unit in units if unit * entry % states == gcd(entry, states))
