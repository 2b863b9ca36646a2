"""Independent parts of the quiet patterns. Each is searched alone."""

from collections.abc import Iterable
from math import gcd
from typing import Any

from unlit.engine.algebra.choice import Algebra, algebra_of
from unlit.engine.algebra.echelon import Echelon, span_size
from unlit.engine.problem import Problem
from unlit.engine.vectors import Pricing
from unlit.engine.work import Work, kept

# Past these, one pass over the quiet patterns is already slow, and they take over 32 MiB.
MOST_BUTTONS = 2**22
_MOST_BITS = 2**28


class Part:
    """Quiet patterns that share no button with those of any other part.

    What a method works out once for the part, whatever the board, is in `kept`.
    """

    def __init__(self, problem: Problem, rows: list[int], mask: int) -> None:
        self.problem, self.space, self.rows, self.mask = problem, problem.space, rows, mask
        self.size = span_size(self.space, rows)
        self.buttons = mask.bit_count() // self.space.lane_bits
        self.bytes = (mask.bit_length() + 7) // 8
        # The counts of any two solutions differ by a multiple of this. On a classic board it is 2.
        self.cost_step = 1
        if self.space.pricing is Pricing.FORWARD:
            self.cost_step = gcd(self.space.states, *map(self.space.cost, rows))
        self.kept: dict[object, Any] = {}


def is_searchable(problem: Problem, algebra: Algebra) -> bool:
    bits = algebra.generators * problem.columns * problem.space.lane_bits
    return problem.columns <= MOST_BUTTONS and bits <= _MOST_BITS


@kept
def parts_of(problem: Problem) -> Work[list[Part]]:
    algebra = yield from algebra_of(problem)
    return (yield from independent_parts(problem, algebra.quiet()))


def independent_parts(problem: Problem, quiet: Iterable[int]) -> Work[list[Part]]:
    """The smallest first. In reduced form, rows of different parts do not overlap."""
    echelon = yield from Echelon.of(problem.space, quiet)
    yield from echelon.clear_above()
    groups: dict[int, list[int]] = {}  # by the mask of their buttons
    for row in echelon.rows:
        mask, rows = problem.space.support(row), [row]
        for other in [other for other in groups if other & mask]:
            mask |= other
            rows += groups.pop(other)
        groups[mask] = rows
        yield None
    parts = [Part(problem, sorted(rows), mask) for mask, rows in groups.items()]
    return sorted(parts, key=lambda part: part.size)
