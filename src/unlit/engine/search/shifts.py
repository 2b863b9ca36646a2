"""The shift transform: count every solution's presses in a few additions each, for any states.

Adding quiet patterns with digits `u` shifts a button's presses by `column · u`. So keep, for each
column, a *table* of what its buttons cost at each shift. Fixing one digit of `u` rotates the
tables, and shortens the columns; those that are then multiples of one another are added into one.
After the last digit one entry is left, which is the solution's count.

The additions are the same whatever the start, so they are planned once, and a kernel makes them
for many starts side by side.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import gcd
from typing import NamedTuple

import numpy as np

from unlit.engine.algebra.echelon import span_size
from unlit.engine.kernels.counting import STARTS, fold
from unlit.engine.search import estimates
from unlit.engine.search.arrays import as_array, in_parallel
from unlit.engine.search.parts import Part
from unlit.engine.search.state import Search
from unlit.engine.work import Work, kept
from unlit.model.values import Array

_JOB_DIGITS = 2**17  # combinations for each start in one kernel call, which takes a few ms

Column = tuple[int, ...]


class Plan(NamedTuple):
    """Tables lie in one array, level after level, with a row for each table and shift.

    Level `n` fixes digit `n`. Its sums are those from `first_sum[n]`. Sum `s` goes to the row
    `targets[s]`, and adds the rows `sources[digit]`, from `first_source[s]` on.
    """

    orders: Array
    first_sum: Array
    targets: Array
    first_source: Array
    sources: Array
    rows: int


def by_shifts(search: Search) -> Work[None]:
    part, space = search.part, search.part.space
    inner, outer = _split_rows(part)
    plan = yield from _plan_of(part, inner)
    lanes = list(space.entries(part.mask))
    prices = np.array(space.prices * 2, np.int16)

    def run(starts: list[int], presses: Array, limit: int) -> list[int]:
        hits = fold(presses, prices, *plan, limit, int(not search.wants_ties))
        return [
            _combined(part, starts[start], inner, index)
            for start, index in hits.tolist()
            if start < len(starts)
        ]

    def jobs() -> Iterator[Callable[[], list[int]]]:
        every = islice(space.span(outer, search.start), search.notes.reached("shifts"), None)
        while starts := list(islice(every, STARTS)):
            padded = starts + [starts[-1]] * (STARTS - len(starts))
            presses = np.ascontiguousarray(as_array(padded, part.bytes)[:, lanes].T)
            yield partial(run, starts, presses, search.limit)

    yield "trying every solution"
    step = estimates.shift_step(part)
    search.outlook.total = estimates.times(part.size, step)
    for found in in_parallel(jobs()):
        search.offer(found)
        search.notes.note("shifts", search.notes.reached("shifts") + STARTS)
        search.outlook.advance(STARTS * span_size(space, inner) * step)
        yield None
    search.finish()


def _combined(part: Part, start: int, rows: list[int], index: int) -> int:
    """The last row's digit is the lowest in `index`."""
    for row in reversed(rows):
        index, digit = divmod(index, part.space.order(row))
        start = part.space.add(start, row, digit)
    return start


def _split_rows(part: Part) -> tuple[list[int], list[int]]:
    """The rows whose digits the kernel fixes, and those that make its starts.

    Most additions go to the last digits. So those are for the rows that have as many multiples
    as their entries have values, whose tables shrink as fast as their digits multiply.
    """
    space = part.space

    def thrift(row: int) -> tuple[float, int]:
        values = space.states // gcd(space.states, *space.entries(row).values())
        return space.order(row) / values, space.order(row)

    outer = sorted(part.rows, key=thrift)
    inner = [outer.pop()]
    most = min(_JOB_DIGITS, part.size // STARTS)
    while outer and span_size(space, [outer[-1], *inner]) <= most:
        inner.insert(0, outer.pop())
    return inner, outer


@kept
def _plan_of(part: Part, inner: list[int]) -> Work[Plan]:
    space, states = part.space, part.space.states
    orders = [space.order(row) for row in inner]
    rows = [space.digits(row, part.bytes) for row in inner]
    columns = [tuple(row[lane] for row in rows) for lane in space.entries(part.mask)]

    digits = np.arange(states)
    first_sum, first_source = [0], [0]
    targets: list[int] = []
    sources: list[Array] = []
    old_rows, new_rows = 0, len(columns) * states
    for _ in orders:
        merged = _merge([column[1:] for column in columns], states)
        for table, (column, members) in enumerate(merged.items()):
            olds, factors = np.array(members).T
            leads = np.array([columns[old][0] for old in olds])
            for shift in range(0, states, gcd(states, *column)):  # the others never come up
                old_shifts = (np.outer(digits, leads) + factors * shift) % states
                sources.append(old_rows + olds * states + old_shifts)
                targets.append(new_rows + table * states + shift)
                first_source.append(first_source[-1] + len(members))
            yield None
        first_sum.append(len(targets))
        columns = list(merged)
        old_rows, new_rows = new_rows, new_rows + len(columns) * states
    unsigned = partial(np.array, dtype=np.uint32)  # or Numba checks for a negative index
    return Plan(
        unsigned(orders),
        unsigned(first_sum),
        unsigned(targets),
        unsigned(first_source),
        unsigned(np.hstack(sources), order="C"),
        new_rows,
    )


def _merge(columns: list[Column], states: int) -> dict[Column, list[tuple[int, int]]]:
    """Some of the columns, each with the index and the factor of those that are its multiples."""
    merged: dict[Column, list[tuple[int, int]]] = {}
    multiples: dict[Column, tuple[Column, int]] = {}
    for index, column in sorted(enumerate(columns), key=lambda pair: gcd(states, *pair[1])):
        if column not in multiples:
            merged[column] = []
            for factor in range(states):
                multiple = tuple(factor * entry % states for entry in column)
                multiples.setdefault(multiple, (column, factor))
        leader, factor = multiples[column]
        merged[leader].append((index, factor))
    return merged
