"""Independent parts of the quiet patterns. Each is searched alone."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from unlit.engine.algebra.echelon import Echelon, span_size
from unlit.engine.algebra.vectors import Ring
from unlit.model.cells import Cells

_KEPT_BYTES = 2**26  # for one part's information sets


class InformationSet(NamedTuple):
    """Buttons whose presses can be chosen freely, and then fix all the others but for `rest`."""

    pivots: list[tuple[int, int]]  # a lane, and the quiet pattern that is 1 there, 0 in the others
    rest: list[int]  # echelon rows of the quiet patterns that are 0 in all these lanes


class Part:
    """Quiet patterns that share no button with those of any other part."""

    def __init__(self, ring: Ring, cells: Cells, rows: list[int], mask: int) -> None:
        self.ring, self.cells, self.rows, self.mask = ring, cells, rows, mask
        self.size = span_size(ring, rows)
        self.buttons = mask.bit_count() // ring.width
        self.bytes = (mask.bit_length() + 7) // 8
        self._sets: dict[int, tuple[InformationSet | None, int]] = {}

    @property
    def step_cost(self) -> float:
        """Roughly the seconds that plain Python takes over one solution."""
        return 5e-8 + 1e-9 * self.bytes if self.ring.states == 2 else 3e-7 + 7e-9 * self.bytes

    @property
    def elimination_cost(self) -> float:
        """The same for one information set. An XOR costs far less than counting its bits."""
        each = 1e-7 + 2e-10 * self.bytes if self.ring.states == 2 else self.step_cost
        return len(self.rows) ** 2 * each

    @property
    def walk_cost(self) -> float:
        return min(self.size, 2**200) * self.step_cost

    def information_set(self, index: int, tick: Callable[[], None]) -> InformationSet | None:
        """Disjoint sets, to be asked for in order. None when no useful one is left."""
        if index not in self._sets:
            if index and (index + 1) * len(self.rows) * self.bytes > _KEPT_BYTES:
                return None
            free = self._sets[index - 1][1] if index else self.mask
            self._sets[index] = self._eliminate(free, tick)
        return self._sets[index][0]

    def _eliminate(self, free: int, tick: Callable[[], None]) -> tuple[InformationSet | None, int]:
        ring, rows, lanes = self.ring, list(self.rows), {}
        for index in range(len(rows)):
            tick()
            lane = ring.invertible_lane(rows[index] & free)
            if lane >= 0:
                pivot = ring.normalise(rows[index], ring.entry(rows[index], lane))
                mask = ring.lane_mask * ring.unit(lane)
                rows = [
                    ring.add(row, pivot, -ring.entry(row, lane)) if row & mask else row
                    for row in rows
                ]
                rows[index], lanes[index] = pivot, lane
                free ^= mask
        if not lanes:
            return None, free
        rest = Echelon(ring, (row for index, row in enumerate(rows) if index not in lanes)).rows
        return InformationSet([(lane, rows[index]) for index, lane in lanes.items()], rest), free


def independent_parts(
    ring: Ring, cells: Cells, quiet: Iterable[int], tick: Callable[[], None]
) -> list[Part]:
    """In reduced form, rows of different parts do not overlap."""
    echelon = Echelon(ring)
    for row in quiet:
        tick()
        echelon.insert(row)
    echelon.clear_above(tick)
    groups: dict[int, list[int]] = {}  # by the mask of their buttons
    for row in echelon.rows:
        tick()
        mask, rows = ring.support(row), [row]
        for other in [other for other in groups if other & mask]:
            mask |= other
            rows += groups.pop(other)
        groups[mask] = rows
    parts = [Part(ring, cells, sorted(rows), mask) for mask, rows in groups.items()]
    return sorted(parts, key=lambda part: part.size)
