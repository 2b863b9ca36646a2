"""Whether a grid's quiet patterns split by checkerboard colour, as method 3 needs."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from unlit.engine.algebra.echelon import Echelon, Reduction
from unlit.engine.algebra.vectors import as_vector
from unlit.engine.search.parts import Part
from unlit.model.values import Values

_MOST_ROWS = 400


class Side(NamedTuple):
    """One colour's cells in the even rows, or in the odd rows."""

    mask: int
    rows: list[int]  # quiet patterns that leave the rest of the colour alone


Colour = tuple[Side, Side]  # between them, their rows are a basis of the quiet patterns

_known: WeakKeyDictionary[Part, list[Colour] | None] = WeakKeyDictionary()


def colours_of(part: Part) -> list[Colour] | None:
    if part not in _known:
        _known[part] = _split(part)
    return _known[part]


def _split(part: Part) -> list[Colour] | None:
    if part.ring.states > 2 or not 8 <= len(part.rows) <= _MOST_ROWS:
        return None
    colours = []
    for colour in (0, 1):
        even, odd = (part.mask & _lattice(part, row, row ^ colour) for row in (0, 1))
        on_even, on_odd = _avoiding(part, odd), _avoiding(part, even)
        # A pattern that avoids the whole colour is in both lists, and belongs in one.
        basis = Echelon(part.ring, on_even)
        independent = []
        for row in on_odd:
            if basis.reduce(row):
                basis.insert(row)
                independent.append(row)
        longest = max(len(on_even), len(independent))
        if len(basis.pivots) < len(part.rows) or longest > len(part.rows) * 3 // 4:
            return None
        colours.append((Side(even, on_even), Side(odd, independent)))
    return colours


def _lattice(part: Part, row: int, column: int) -> int:
    """Every other cell of every other row."""
    cells = part.cells
    marked = bytes(at % 2 == column for at in range(cells.columns))
    pair = [marked, bytes(cells.columns)]
    sheet = b"".join(pair[(at + row) % 2] for at in range(cells.rows))
    return as_vector(Values.pack(cells, 2, sheet))


def _avoiding(part: Part, mask: int) -> list[int]:
    return Reduction(part.ring, [(row, row & mask) for row in part.rows]).kernel
