"""Method 4, after Brouwer and Zimmermann: try few presses in each of many information sets.

Once every solution with at most `w` presses in a set has been seen, an unseen one has at least
`w + 1` there. The sets are disjoint, so these bounds add up.
"""

from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from math import comb, inf

from unlit.engine.algebra.echelon import span_size
from unlit.engine.algebra.vectors import Ring
from unlit.engine.search.parts import InformationSet, Part
from unlit.engine.search.state import Comparison, Search

_TABLE_BYTES = 2**25
_TABLE_ENTRIES = 2**18


def short_answers(
    search: Search, comparison: Comparison, step_cost: float, spare: float, budget: float
) -> Iterator[int]:
    """Spend `spare` seconds on the chance of a short answer, or `budget` if that will prove it.

    The seconds are estimates from `step_cost`, so what is tried never depends on the clock.
    """
    part, levels, tick = search.part, search.levels, search.watch.tick
    opening = part.elimination_cost

    def next_step(index: int) -> tuple[float, int]:
        found = part.information_set(index, tick)
        assert found
        size = _choices(part.ring, len(found.pivots), levels[index])
        return min(size * span_size(part.ring, found.rest), 2**200) * step_cost, index

    queue = [*map(next_step, range(len(levels))), (opening, len(levels))]
    heapify(queue)
    spent = 0.0
    while queue and not search.is_done:
        cost, index = heappop(queue)
        spent += cost
        to_prove = _cost_to_prove(part, search.limit, opening, step_cost) if spent > spare else 0
        if max(to_prove, spent / 2) > budget:
            return
        found = part.information_set(index, tick)
        if found is None:
            continue
        if index == len(levels):
            levels.append(0)
            heappush(queue, (opening, len(levels)))
        elif levels[index] > len(found.pivots) * (part.ring.states - 1):
            search.finish()  # this set alone has been through every solution
        else:
            yield from _level(search, comparison, found, levels[index])
            levels[index] += 1
            search.raise_bound(sum(levels))
        heappush(queue, next_step(index))


def _choices(ring: Ring, buttons: int, presses: int) -> int:
    return comb(buttons if ring.states == 2 else buttons + presses - 1, presses)


def _cost_to_prove(part: Part, limit: int, opening: float, step_cost: float) -> float:
    rank = len(part.rows)
    sets = min(limit + 1, max(1, part.buttons // rank))
    if limit // sets > 64:
        return inf
    steps = sum(_choices(part.ring, rank, level) for level in range(limit // sets + 1))
    return sets * (opening + min(steps, 2**200) * step_cost)


def _level(
    search: Search, comparison: Comparison, found: InformationSet, level: int
) -> Iterator[int]:
    """Every solution with `level` presses in the set. The last few presses come from a table."""
    part, ring = search.part, search.part.ring
    start = search.best
    for lane, row in found.pivots:
        start = ring.add(start, row, -ring.entry(start, lane))
    rows = [row for _, row in found.pivots]
    step = 1 if ring.states == 2 else 0  # with more states, a button may be chosen again

    # `table[firsts[i]:]` holds the sums of `depth` rows that use no row before `i`.
    table, firsts, depth = [0], [0] * (len(rows) + 1), 0
    most = min(_TABLE_ENTRIES, _TABLE_BYTES // part.bytes)
    while 2 * depth < level and _choices(ring, len(rows), depth + 1) <= most:
        longer: list[int] = []
        for index, row in enumerate(rows):
            search.watch.tick()
            later, firsts[index] = table[firsts[index + step] :], len(longer)
            longer += [ring.add(row, pattern) for pattern in later]
        table, firsts[-1], depth = longer, len(longer), depth + 1

    starts = (
        (solution, firsts[index])
        for shifted in ring.span(found.rest, start)
        for solution, index in _sums(ring, rows, step, shifted, 0, level - depth)
    )
    return comparison(search, starts, table)


def _sums(
    ring: Ring, rows: Sequence[int], step: int, start: int, first: int, presses: int
) -> Iterator[tuple[int, int]]:
    """`start` plus each choice of rows from `first` on, with the row that may come next."""
    if not presses:
        yield start, first
        return
    for index in range(first, len(rows)):
        added = ring.add(start, rows[index])
        yield from _sums(ring, rows, step, added, index + step, presses - 1)
