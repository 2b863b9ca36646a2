"""A floor as a graph, and an *errand* on it: how often each cell is still to be entered.

A set of cells is one integer, with a bit for each place. A walk is the places that it enters.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import inf
from typing import NamedTuple, TypeAlias

Walk: TypeAlias = list[int]


def cells_in(cells: int) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def set_of(places: Iterable[int]) -> int:
    return sum(1 << place for place in set(places))


def first_of(cells: int) -> int:
    return next(cells_in(cells))


class Floor:
    """Cells that can all be walked between.

    Entering a `plain` cell changes nothing that matters. A `single` one may be entered only once.
    """

    def __init__(self, beside: Mapping[int, list[int]], states: int, plain: int, single: int):
        self.beside, self.states = beside, states
        self.cells = set_of(beside)
        self.plain, self.single = plain & self.cells, single & self.cells
        self.repeatable = self.cells & ~single
        self.span = self.cells.bit_length()
        self.around = {cell: set_of(others) for cell, others in beside.items()}
        lower_ends: dict[int, int] = defaultdict(int)
        for cell, others in beside.items():
            for other in others:
                if other > cell:
                    lower_ends[other - cell] |= 1 << cell
        # The edges, grouped by how far apart their ends are. A rectangle has two groups.
        self.edges = list(lower_ends.items())
        black = sum(self.rings(first_of(self.cells))[::2])
        white = self.cells ^ black
        is_chequered = not (self.spread(black) & black or self.spread(white) & white)
        # A chessboard's two colours, or all the cells as one where a loop of odd length forbids it.
        self.colours = (black, white) if is_chequered else (self.cells,)
        self._layers = sum(1 << (layer * self.span) for layer in range(states - 1))

    def spread(self, cells: int) -> int:
        """The cells that are one step from any of these."""
        found = 0
        for distance, lower in self.edges:
            found |= (cells & lower) << distance | (cells >> distance) & lower
        return found

    def rings(self, centre: int, until: int = 0, within: int = -1, most: float = inf) -> list[int]:
        """The cells at each distance from one, up to the nearest of `until`, or `most` steps."""
        found, seen = [1 << centre], 1 << centre
        while not found[-1] & until and len(found) <= most:
            if not (ring := self.spread(found[-1]) & within & ~seen):
                break
            found.append(ring)
            seen |= ring
        return found

    def path(self, start: int, end: int, within: int = -1) -> Walk:
        """The cells that a shortest way enters."""
        path = [start]
        for ring in reversed(self.rings(end, 1 << start, within)[:-1]):
            path.append(first_of(self.around[path[-1]] & ring))
        return path[1:]

    # The visits that are *due* are one integer too. It is a stack of sets, in which layer n holds
    # the cells that need more than n visits. So the lowest layer is the cells that are wrong.

    def due(self, visits: Mapping[int, int]) -> int:
        """Whole laps of the states, and visits to plain cells, change nothing and are not due."""
        return sum(
            1 << (cell + layer * self.span)
            for cell, count in visits.items()
            if not self.plain >> cell & 1
            for layer in range(count % self.states)
        )

    def count(self, due: int, cells: int) -> int:
        """How many visits are due to some cells."""
        return (due & cells * self._layers).bit_count()

    def after(self, due: int, cell: int) -> int:
        """What is due once a cell has been entered."""
        if self.plain >> cell & 1:
            return due
        stack = self._layers << cell
        if left := due & stack:
            return due ^ 1 << (left.bit_length() - 1)
        return due | stack


class Errand(NamedTuple):
    """Make the visits that are due, in a walk of at least one step."""

    floor: Floor
    due: int
    firsts: int  # the cells that the first step may enter
    exit: int  # the set of the one cell on which the walk must end, or 0

    @property
    def wrong(self) -> int:
        return self.due & self.floor.cells

    def leads(self) -> set[int]:
        """By how many a walk's visits to the first colour may outnumber those to the second."""
        signs = list(zip(self.floor.colours, (1, -1), strict=True))
        lasts = self.exit or self.floor.cells
        return {
            (first + last) // 2
            for first_colour, first in signs
            for last_colour, last in signs
            if first_colour & self.firsts and last_colour & lasts
        }

    def suits_the_colours(self) -> bool:
        """Whether extra visits could make up for a colour that has too few due."""
        floor = self.floor
        if len(floor.colours) == 1:
            return True
        black, white = floor.colours
        due_lead = floor.count(self.due, black) - floor.count(self.due, white)
        for lead in self.leads():
            short = lead - due_lead
            has_room = floor.repeatable & (black if short > 0 else white)
            if not short or (has_room and (floor.plain or short % floor.states == 0)):
                return True
        return False
