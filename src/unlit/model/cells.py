"""A puzzle's lights or buttons, and the three ways to point at one.

- Its *name*, such as `B2` or `lever`, is what people and the library use.
- Its *place*, `row * columns + column`, is where it is stored. A hole has a place too.
- Its *index* counts the cells from 0, skipping holes. The pages and the records use it.
"""

import re
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias, overload

from unlit.model.errors import BadInput, whole_number
from unlit.model.phrases import quoted

Name: TypeAlias = Hashable  # a string, except that a graph keeps its own nodes

_MOST_LISTED = 100  # names in a `repr`
CELL_NAME = re.compile(r"([A-Za-z]{1,4})([1-9][0-9]{0,5})")


def column_name(column: int) -> str:
    """
    >>> [column_name(column) for column in (0, 25, 26, 702)]
    ['A', 'Z', 'AA', 'AAA']
    """
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)


@dataclass(frozen=True)
class Cells(Sequence[Name]):
    """A sequence of names, in reading order, that holds no object per cell.

    Cells with `labels` stand in one row; the others are named as in a spreadsheet.
    """

    rows: int
    columns: int
    holes: frozenset[int] = frozenset()
    labels: tuple[Name, ...] | None = None

    @classmethod
    def labelled(cls, labels: Sequence[Name]) -> "Cells":
        return cls(1, len(labels), labels=tuple(labels))

    @property
    def area(self) -> int:
        return self.rows * self.columns

    @cached_property
    def places(self) -> Sequence[int]:
        if not self.holes:
            return range(self.area)
        return [place for place in range(self.area) if place not in self.holes]

    @property
    def row_lengths(self) -> list[int]:
        """How many cells each row has, without its holes."""
        lengths = [self.columns] * self.rows
        for hole in self.holes:
            lengths[hole // self.columns] -= 1
        return lengths

    def name(self, place: int) -> Name:
        if self.labels is not None:
            return self.labels[place]
        row, column = divmod(place, self.columns)
        return f"{column_name(column)}{row + 1}"

    def find(self, name: object) -> int | None:
        if self.labels is not None:
            return self._labelled_places.get(name) if isinstance(name, Hashable) else None
        match = CELL_NAME.fullmatch(name) if isinstance(name, str) else None
        if not match:
            return None
        column = 0
        for letter in match[1].upper():
            column = column * 26 + ord(letter) - ord("A") + 1
        row = int(match[2])
        place = (row - 1) * self.columns + column - 1
        inside = row <= self.rows and column <= self.columns and place not in self.holes
        return place if inside else None

    def place(self, name: object, kind: str = "cell") -> int:
        place = self.find(name)
        if place is None:
            raise BadInput(f"there is no {kind} {quoted(name)}")
        return place

    def locate(self, cell: object, kind: str = "cell") -> int:
        """The place of a name or, on a grid, of a (row, column) pair that counts from 0."""
        if self.labels is not None or isinstance(cell, str) or not isinstance(cell, Collection):
            return self.place(cell, kind)
        if len(cell) != 2:
            raise BadInput(f"a {kind} is a name or a (row, column) pair, not {quoted(cell)}")
        given_row, given_column = cell
        row = whole_number(f"the row of a {kind}", given_row, 0, self.rows - 1)
        column = whole_number(f"the column of a {kind}", given_column, 0, self.columns - 1)
        return row * self.columns + column

    @cached_property
    def _labelled_places(self) -> dict[Name, int]:
        return {label: place for place, label in enumerate(self.labels or ())}

    def __len__(self) -> int:
        return self.area - len(self.holes)

    def __iter__(self) -> Iterator[Name]:
        return map(self.name, self.places)

    def __contains__(self, name: object) -> bool:
        return self.find(name) is not None

    @overload
    def __getitem__(self, index: int) -> Name: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Name]: ...
    def __getitem__(self, index: int | slice) -> Name | Sequence[Name]:
        if isinstance(index, slice):
            return [self.name(place) for place in self.places[index]]
        return self.name(self.places[index])

    def __repr__(self) -> str:
        if len(self) > _MOST_LISTED:
            return f"<{len(self):,} names, {self[0]!r} to {self[-1]!r}>"
        return repr(list(self))
