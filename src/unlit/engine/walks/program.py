"""An errand as an integer program. Import this through a `Loader`: HiGHS may be absent.

A walk is a number of crossings for each edge, which agree with the visits to each cell and hang
together. That last has too many constraints to list, so whenever a solution falls apart, its
pieces are forbidden and the program is solved again. Each solution on the way is a bound.
"""

from collections.abc import Callable, Iterator
from contextlib import closing

from unlit.engine.highs import Constraint, maximising
from unlit.engine.walks.bound import NEVER
from unlit.engine.walks.floor import Errand, Walk, cells_in, first_of, set_of
from unlit.engine.work import Work


def by_integer_program(
    errand: Errand, offer: Callable[[Walk], None], raise_bound: Callable[[int], None]
) -> Work[None]:
    """Until the errand's bound has met a walk, or is `NEVER`."""
    program = _Program(errand)
    yield None
    due = errand.due.bit_count()
    objective = {variable: -program.lap(cell) for cell, variable in program.extras.items()}
    lowest = sum(weight * program.ranges[at][-1] for at, weight in objective.items())
    while True:
        constraints, seen, is_whole = list(program.constraints), None, False
        with closing(maximising(program.ranges, constraints, objective)) as reports:
            for values, bound in reports:
                raise_bound(NEVER if bound < lowest else due - bound)
                if values and values != seen:
                    seen = values
                    pieces = list(program.pieces(values))
                    if is_whole := len(pieces) == 1:
                        offer(program.walk(values))
                    else:
                        program.keep_together(pieces)
                yield "solving an integer program"
        if seen is None or is_whole:
            return


class _Program:
    """Variables, by cell or by edge: laps of extra visits, the first and last cells, crossings."""

    def __init__(self, errand: Errand) -> None:
        self._errand, floor = errand, errand.floor
        self.ranges: list[range] = []
        enterable = errand.wrong | floor.repeatable
        # An edge that is crossed more often than this can lose a lap each way, and still be used.
        most = 2 * floor.states
        self.extras = {
            cell: self._variable(most * len(floor.beside[cell]) // self.lap(cell) + 1)
            for cell in cells_in(floor.repeatable)
        }
        self._firsts = {cell: self._variable(1) for cell in cells_in(errand.firsts & enterable)}
        self._lasts = {cell: self._variable(1) for cell in cells_in(errand.exit or enterable)}
        self._crossings = {
            (cell, other): self._variable(most if floor.repeatable else 1)
            for cell, others in floor.beside.items()
            for other in others
            if cell < other
        }
        self.constraints = [
            Constraint(dict.fromkeys(ends.values(), 1), 1, 1)
            for ends in (self._firsts, self._lasts)
        ]
        for cell in floor.beside:
            ways = self._ways_out(1 << cell)
            if cell in self.extras:
                ways[self.extras[cell]] = -2 * self.lap(cell)
            twice_due = 2 * floor.count(errand.due, 1 << cell)
            self.constraints.append(Constraint(ways, twice_due, twice_due))
        for cell in cells_in(errand.wrong):
            self._flank(cell)
        self.keep_together(list(_connected(errand.wrong, floor.around)))

    def lap(self, cell: int) -> int:
        floor = self._errand.floor
        return 1 if floor.plain >> cell & 1 else floor.states

    def pieces(self, values: list[int]) -> Iterator[int]:
        """The sets of cells that a solution joins."""
        around = {cell: set_of(others) for cell, others in self._edges(values).items()}
        return _connected(set_of(around), around)

    def keep_together(self, pieces: list[int]) -> None:
        """A walk comes to each piece that has a wrong cell, and leaves it."""
        floor, wrong = self._errand.floor, self._errand.wrong
        for piece in pieces:
            if piece & wrong:
                self.constraints.append(Constraint(self._ways_out(piece), low=2))
            rim = floor.spread(piece) & ~piece
            if piece & wrong and wrong & ~piece and not rim & wrong:
                self.constraints.append(Constraint(self._extras_among(rim), low=1))

    def walk(self, values: list[int]) -> Walk:
        """Cross each edge as often as a solution says, by Hierholzer's method."""
        edges = self._edges(values)
        walk, stack = [], [next(cell for cell, first in self._firsts.items() if values[first])]
        while stack:
            if onward := edges[stack[-1]]:
                other = onward.pop()
                edges[other].remove(stack[-1])
                stack.append(other)
            else:
                walk.append(stack.pop())
        return walk[::-1]

    def _variable(self, most: int) -> int:
        self.ranges.append(range(most + 1))
        return len(self.ranges) - 1

    def _edges(self, values: list[int]) -> dict[int, list[int]]:
        edges: dict[int, list[int]] = {c: [] for c, first in self._firsts.items() if values[first]}
        for (cell, other), crossings in self._crossings.items():
            for _ in range(values[crossings]):
                edges.setdefault(cell, []).append(other)
                edges.setdefault(other, []).append(cell)
        return edges

    def _ways_out(self, cells: int) -> dict[int, int]:
        """The crossings of the border of some cells, and the walk's two ends."""
        ways = []
        for cell in cells_in(cells):
            ways += [ends[cell] for ends in (self._firsts, self._lasts) if cell in ends]
            outside = cells_in(self._errand.floor.around[cell] & ~cells)
            ways += [self._crossings[min(cell, other), max(cell, other)] for other in outside]
        return dict.fromkeys(ways, 1)

    def _extras_among(self, cells: int) -> dict[int, int]:
        return {self.extras[cell]: 1 for cell in cells_in(cells) if cell in self.extras}

    def _flank(self, cell: int) -> None:
        """As in `bound.py`: unless it is an end, a cell needs two visits beside it."""
        floor = self._errand.floor
        if floor.count(self._errand.due, floor.around[cell]) < 2:
            ends = {ends[cell]: 1 for ends in (self._firsts, self._lasts) if cell in ends}
            self.constraints.append(
                Constraint(self._extras_among(floor.around[cell]) | ends, low=1)
            )


def _connected(cells: int, around: dict[int, int]) -> Iterator[int]:
    while cells:
        piece = edge = 1 << first_of(cells)
        while edge:
            cell = first_of(edge)
            new = around[cell] & cells & ~piece
            piece, edge = piece | new, (edge ^ 1 << cell) | new
        yield piece
        cells ^= piece
