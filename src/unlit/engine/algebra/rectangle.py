"""The classic rectangle of any size: chase, solve one polynomial congruence, chase again."""

from collections.abc import Iterator
from types import ModuleType

from unlit.engine.algebra import polynomials
from unlit.engine.kernels.loader import Loader
from unlit.engine.work import Work
from unlit.model.values import Packed

KERNELS = Loader("unlit.engine.kernels.rectangles")

# Cells at which plain integers take longer than loading the kernels, and than calling them.
_WORTH_LOADING = 2**29
_WORTH_CALLING = 2**14
_Y = 0b10  # the polynomial `y`


class Rectangle:
    """An `Algebra`. Besides vectors it takes packed rows, so that a huge board is never copied."""

    def __init__(self, rows: int, columns: int) -> None:
        self._rows, self._columns = rows, columns
        self._first_cell = b"\x80".ljust((columns + 7) // 8, b"\0")
        self._size = rows * len(self._first_cell)
        _, self._modulus = _fibonacci(columns, 0)
        # A chase multiplies the top row by the second of these, and ends by pressing the first.
        self._to_bottom, chased = _fibonacci(rows, 1)
        self._divisor, self._factor = self.arithmetic.euclid(chased, self._modulus)
        self.generators = self._divisor.bit_length() - 1
        self.quiet_count = 1 << self.generators

    @property
    def arithmetic(self) -> ModuleType:
        """The module `polynomials`, or its compiled twin where that pays."""
        area = self._rows * self._columns
        if area >= _WORTH_LOADING or (area >= _WORTH_CALLING and KERNELS.is_loaded):
            return KERNELS.load() or polynomials
        return polynomials

    def solve(self, change: int) -> int | None:
        found = self.solve_packed(change.to_bytes(self._size, "little"))
        return None if found is None else int.from_bytes(found[0], "little")

    def solve_packed(self, change: Packed) -> tuple[Packed, int] | None:
        """The presses, and how many they are."""
        arithmetic, columns = self.arithmetic, self._columns
        row = arithmetic.residue(change, columns)
        if self.generators:
            quotient, remainder = _divide(arithmetic.polynomial(row, columns), self._divisor)
            if remainder:
                return None
            row = arithmetic.apply(quotient, self._first_cell, columns)
        presses, count = arithmetic.chase(
            change, columns, arithmetic.apply(self._factor, row, columns)
        )
        return presses, count

    def quiet(self) -> Iterator[int]:
        return (int.from_bytes(self._pattern(top), "little") for top in self._quiet_rows())

    def transposed(self) -> Work["Rectangle"]:
        yield None
        return self  # the matrix is symmetric

    def witness(self, change: Packed) -> Packed:
        """A quiet pattern that meets an impossible `change` in an odd number of cells.

        A chase keeps that parity, so the bottom rows alone tell which pattern to build.
        """
        arithmetic, columns = self.arithmetic, self._columns
        left = int.from_bytes(arithmetic.residue(change, columns))
        odd = (row for row in self._quiet_rows() if (int.from_bytes(row) & left).bit_count() % 2)
        return self._pattern(arithmetic.apply(self._to_bottom, next(odd), columns))

    def _quiet_rows(self) -> Iterator[bytes]:
        """A basis of the top rows of quiet patterns, and so by symmetry of their bottom rows."""
        operator, _ = _divide(self._modulus, self._divisor)
        row = self._first_cell
        for _ in range(self.generators):
            row = self.arithmetic.apply(operator, row, self._columns)
            yield row
            operator = _Y

    def _pattern(self, top: bytes) -> Packed:
        presses: Packed = self.arithmetic.chase(bytes(self._size), self._columns, top)[0]
        return presses


def _fibonacci(n: int, constant: int) -> tuple[int, int]:
    """`f(n - 1)` and `f(n)` at `y + constant`, by doubling. `f(n+1) = y f(n) + f(n-1)`."""

    def times_variable(polynomial: int) -> int:
        return (polynomial << 1) ^ (polynomial * constant)

    before, current = 0, 1
    for bit in f"{n:b}":
        before, current = _square(before), _square(current)
        if bit == "1":
            before, current = before ^ current, times_variable(current)
        else:
            before, current = times_variable(before), before ^ current
    return before, current


def _square(polynomial: int) -> int:
    """Over GF(2), squaring moves bit `n` to bit `2n`, as reading binary digits in base 4 does."""
    return int(f"{polynomial:b}", 4)


def _divide(dividend: int, divisor: int) -> tuple[int, int]:
    quotient = 0
    while (shift := dividend.bit_length() - divisor.bit_length()) >= 0:
        dividend ^= divisor << shift
        quotient |= 1 << shift
    return quotient, dividend
