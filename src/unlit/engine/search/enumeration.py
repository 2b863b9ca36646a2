"""Enumeration: look at every solution."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import isqrt

from unlit.engine.search import estimates
from unlit.engine.search.state import Comparison, Search
from unlit.engine.work import Work

# The table stays within the second-level cache, and one pass over it within a few milliseconds.
_TABLE_BYTES = 2**21
_TABLE_ENTRIES = 2**15
_TASK = "walk"  # as checkpoints name it, so it must never change


def compare(
    search: Search, task: str, starts: Iterable[tuple[int, int]], table: Sequence[int]
) -> Work[None]:
    """The comparison in plain integers."""
    space, step = search.part.space, estimates.plain_step(search.part)
    for number, (start, first) in islice(enumerate(starts, 1), search.notes.reached(task), None):
        yield None
        patterns = table[first:]
        counts = space.costs(start, patterns)
        if counts and min(counts) <= search.limit:
            pairs = zip(patterns, counts, strict=True)
            search.offer(space.add(start, pattern) for pattern, n in pairs if n <= search.limit)
        search.notes.note(task, number)
        search.outlook.advance(len(patterns) * step)


def by_enumeration(search: Search, comparison: Comparison) -> Work[None]:
    """A Gray code over most of the rows, against a table of what the others span."""
    part, space = search.part, search.part.space
    most_entries = min(2 * isqrt(part.size), _TABLE_ENTRIES, _TABLE_BYTES // part.bytes)
    entries, tabled_rows = 1, 0
    for row in part.rows:
        entries *= space.order(row)
        if entries > most_entries:
            break
        tabled_rows += 1
    table = list(space.span(part.rows[:tabled_rows]))
    starts = ((start, 0) for start in space.span(part.rows[tabled_rows:], search.start))
    yield "trying every solution"
    yield from comparison(search, _TASK, starts, table)
    search.finish()
