"""Method 1: look at every solution."""

from collections.abc import Iterable, Iterator, Sequence
from math import isqrt

from unlit.engine.search.state import Comparison, Search

_TABLE_BYTES = 2**21


def compare(
    search: Search, starts: Iterable[tuple[int, int]], table: Sequence[int]
) -> Iterator[int]:
    """The comparison in plain integers."""
    ring = search.part.ring
    for start, first in starts:
        search.watch.tick()
        patterns = table[first:]
        counts = ring.weights(start, patterns)
        if counts and min(counts) <= search.limit:
            for pattern, count in zip(patterns, counts, strict=True):
                if count <= search.limit:
                    yield ring.add(start, pattern)


def walk(search: Search, comparison: Comparison) -> Iterator[int]:
    """A Gray code over most of the rows, against a table of what the others span."""
    part, ring = search.part, search.part.ring
    most = min(2 * isqrt(part.size), 2**15, _TABLE_BYTES // part.bytes)
    size, split = 1, 0
    while split < len(part.rows) and (size := size * ring.order(part.rows[split])) <= most:
        split += 1
    table = list(ring.span(part.rows[:split]))
    starts = ((start, 0) for start in ring.span(part.rows[split:], search.best))
    yield from comparison(search, starts, table)
    search.finish()
