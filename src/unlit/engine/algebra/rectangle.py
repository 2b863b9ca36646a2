"""The classic rectangle of any size: chase, solve one polynomial congruence, chase again."""

from collections.abc import Iterator
from types import ModuleType

from unlit.engine import kernels
from unlit.engine.algebra import rows
from unlit.engine.algebra.system import System
from unlit.model.shapes import Shape
from unlit.model.values import Values, stride

_WORTH_LOADING = 2**29  # cells at which plain integers take longer than loading the kernels
_WORTH_CALLING = 2**14


class Rectangle(System):
    fan_out = 5

    def __init__(self, shape: Shape, states: int = 2) -> None:
        super().__init__(shape, states)
        self._cells = shape.lights
        self._columns = self._cells.columns
        self._first_cell = b"\x80".ljust(stride(self._cells, 2), b"\0")
        self._modulus = _fibonacci(self._columns, 0)[1]
        # A chase multiplies the top row by the second of these, and ends by pressing the first.
        self._to_bottom, chased = _fibonacci(self._cells.rows, 1)
        self._divisor, self._factor = self._rows.euclid(chased, self._modulus)
        self.generators = self._divisor.bit_length() - 1
        self.quiet_count = 1 << self.generators

    @property
    def _rows(self) -> ModuleType:
        area = self._cells.area
        if area >= _WORTH_LOADING or (area >= _WORTH_CALLING and kernels.is_loaded("rows")):
            return kernels.load("rows")
        return rows

    def solve(self, change: Values) -> tuple[Values, int] | None:
        do, columns = self._rows, self._columns
        row = do.residue(change.data, columns)
        if self.generators:
            quotient, remainder = _divide(do.polynomial(row, columns), self._divisor)
            if remainder:
                return None
            row = do.apply(quotient, self._first_cell, columns)
        presses, count = do.chase(change.data, columns, do.apply(self._factor, row, columns))
        return Values(self._cells, 2, presses), count

    def steps(self, change: Values) -> int:
        return int(self._rows.count(change.data))

    def quiet(self) -> Iterator[int]:
        return (int.from_bytes(self._pattern(top).data, "little") for top in self._quiet_rows())

    def checks(self) -> Iterator[int]:
        return self.quiet()  # the matrix is symmetric

    def witness(self, change: Values) -> Values:
        """A quiet pattern that meets an impossible `change` in an odd number of cells.

        A chase keeps that parity, so the bottom rows alone tell which pattern to build.
        """
        do, columns = self._rows, self._columns
        left = int.from_bytes(do.residue(change.data, columns))
        odd = (row for row in self._quiet_rows() if (int.from_bytes(row) & left).bit_count() % 2)
        return self._pattern(do.apply(self._to_bottom, next(odd), columns))

    def _quiet_rows(self) -> Iterator[bytes]:
        """A basis of the top rows of quiet patterns, and so by symmetry of their bottom rows."""
        operator, row = _divide(self._modulus, self._divisor)[0], self._first_cell
        for _ in range(self.generators):
            yield (row := self._rows.apply(operator, row, self._columns))
            operator = 0b10

    def _pattern(self, top: bytes) -> Values:
        dark = bytes(len(top) * self._cells.rows)
        return Values(self._cells, 2, self._rows.chase(dark, self._columns, top)[0])


def _fibonacci(n: int, constant: int) -> tuple[int, int]:
    """`f(n - 1)` and `f(n)` at `y + constant`, by doubling. `f(n+1) = y f(n) + f(n-1)`."""
    low, high = 0, 1
    for bit in f"{n:b}":
        low, high = _square(low), _square(high)
        odd = high if bit == "1" else low
        even, odd = low ^ high, odd << 1 ^ odd * constant
        low, high = (even, odd) if bit == "1" else (odd, even)
    return low, high


def _square(polynomial: int) -> int:
    return int(f"{polynomial:b}", 4)  # over GF(2), squaring only spreads the bits


def _divide(dividend: int, divisor: int) -> tuple[int, int]:
    quotient = 0
    while (shift := dividend.bit_length() - divisor.bit_length()) >= 0:
        dividend ^= divisor << shift
        quotient |= 1 << shift
    return quotient, dividend
