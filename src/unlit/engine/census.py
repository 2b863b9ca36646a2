"""Count the boards of each par, by breadth-first search over all of them at once."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, chain
from math import gcd, prod
from weakref import WeakKeyDictionary

from unlit.engine.algebra.system import System
from unlit.engine.algebra.vectors import Ring, as_vector
from unlit.engine.search.parts import Part, independent_parts
from unlit.engine.search.shortest import is_searchable, parts_of
from unlit.engine.systems import system_for
from unlit.model.rules import Rules
from unlit.model.values import SHOWN_CELLS

MOST_BOARDS = 2**25  # in one part
_MOST_FREE = 1024  # buttons that are in no part

_known: WeakKeyDictionary[System, dict[bool, list[int] | None]] = WeakKeyDictionary()


def goal_shifts(rules: Rules) -> list[int]:
    """For the goal `same`, presses that lead from all off to each other goal that they can."""
    if rules.goal != "same":
        return []
    found = map(system_for(rules).solve, rules.goals()[1:])
    return [as_vector(solution[0]) for solution in found if solution]


def par_ceiling(rules: Rules, tick: Callable[[], None]) -> int:
    """No par is higher: the shortest solution is no longer than the average one."""
    system, states = system_for(rules), rules.states
    most = len(rules.buttons) * (states - 1)
    if not system.generators or not is_searchable(system) or len(rules.buttons) > SHOWN_CELLS:
        return most
    ring = system.ring
    for part in parts_of(system, tick):
        if ring.is_field:
            savings = part.buttons * (states - 1)
        else:  # over all the solutions, a button's presses go round in equal steps
            rows = (ring.digits(row, ring.length(part.mask)) for row in part.rows)
            savings = sum(states - gcd(states, *column) for column in zip(*rows, strict=True))
        most -= (savings + 1) // 2
    return most


def par_distribution(rules: Rules, tick: Callable[[], None]) -> list[int] | None:
    """How many boards have each par, from 0. None where there are too many to count."""
    known = _known.setdefault(system_for(rules), {})
    is_same = rules.goal == "same"
    if is_same not in known:
        known[is_same] = _count(rules, tick)
    return known[is_same]


def _count(rules: Rules, tick: Callable[[], None]) -> list[int] | None:
    """A board is a class of presses modulo the quiet patterns, and parts add up independently."""
    system, states = system_for(rules), rules.states
    if not is_searchable(system) or len(rules.buttons) > SHOWN_CELLS:
        return None
    if shifts := goal_shifts(rules):
        parts = independent_parts(system.ring, rules.buttons, chain(system.quiet(), shifts), tick)
    else:
        parts = parts_of(system, tick)
    free = len(rules.buttons) - sum(part.buttons for part in parts)
    if free > _MOST_FREE or any(states**part.buttons > MOST_BOARDS * part.size for part in parts):
        return None
    counts = [len(rules.goals())]
    for part in parts:
        levels = list(_Classes(system.ring, part).levels(tick))
        counts = [
            sum(n * counts[par - at] for at, n in enumerate(levels) if 0 <= par - at < len(counts))
            for par in range(len(counts) + len(levels) - 1)
        ]
    for _ in range(free):  # each takes any number of presses below `states`
        tick()
        sums = [0] * states + list(accumulate(counts + [0] * (states - 1)))
        counts = [later - earlier for earlier, later in zip(sums, sums[states:], strict=False)]
    return counts


class _Classes:
    """Sets of one part's classes, as integers with a bit for each class.

    A class is numbered in a mixed radix, with a digit for each button. A button that leads a
    quiet pattern has a short digit, and on overflow carries into the rest of that pattern.
    """

    def __init__(self, ring: Ring, part: Part) -> None:
        leaders = {ring.length(row) - 1: row for row in part.rows}
        lanes = [lane for lane, _ in _entries(ring, part.mask)]
        self._ring = ring
        self._radix = {n: ring.lead(leaders[n]) if n in leaders else ring.states for n in lanes}
        self._carry = {n: ring.scale(row & ring.unit(n) - 1, -1) for n, row in leaders.items()}
        strides = accumulate(self._radix.values(), int.__mul__, initial=1)
        self._stride = dict(zip(lanes, strides, strict=False))
        self._size = prod(self._radix.values())
        self._below = lru_cache(maxsize=64)(self._digit_below)

    def levels(self, tick: Callable[[], None]) -> Iterator[int]:
        seen, known = 1, 1
        yield 1
        while known < self._size:
            reached = seen
            for lane in self._radix:
                tick()
                reached |= self._press(seen, lane, 1)
            seen, before, known = reached, known, reached.bit_count()
            yield known - before

    def _press(self, classes: int, lane: int, times: int) -> int:
        radix, stride = self._radix[lane], self._stride[lane]
        carries, times = divmod(times, radix)
        if times:
            low = classes & self._below(lane, radix - times)
            high = self._carried((classes ^ low) >> (radix - times) * stride, lane, 1)
            classes = low << times * stride | high
        return self._carried(classes, lane, carries)

    def _carried(self, classes: int, lane: int, carries: int) -> int:
        presses = self._ring.scale(self._carry.get(lane, 0), carries)
        for other, times in _entries(self._ring, presses) if classes else ():
            classes = self._press(classes, other, times)
        return classes

    def _digit_below(self, lane: int, bound: int) -> int:
        mask = (1 << bound * self._stride[lane]) - 1
        period = self._radix[lane] * self._stride[lane]
        while period < self._size:
            mask, period = mask | mask << period, 2 * period
        return mask


def _entries(ring: Ring, vector: int) -> list[tuple[int, int]]:
    return [(lane, n) for lane, n in enumerate(ring.digits(vector, ring.length(vector))) if n]
