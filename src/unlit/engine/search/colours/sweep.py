"""Visiting the pairs of one colour: an entry from each of its sides."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf

import numpy as np

from unlit.engine.kernels.counting import TILE, pair, sift
from unlit.engine.search import estimates
from unlit.engine.search.arrays import combine, in_parallel
from unlit.engine.search.colours.sides import Entries, Lightest, Sieve
from unlit.engine.search.state import Search
from unlit.engine.work import Work

SMALL = 2**18  # entries on a side, up to which threads and a sieve cost more than they save
_SMALL_JOBS = 1000  # which such a side runs without threads
# One kernel call takes a few milliseconds. Its work is counted in words that it reads.
_JOB_WORDS = 2**26
_WORDS_TO_SIFT = 8
_WORDS_OVERHEAD = 4
_EXPANDING = 16  # an entry costs about as much as this many of its pairs

Job = Callable[[], tuple[list[int], int]]  # it gives solutions, and how many pairs it has seen


class Sweep:
    """Every pair of kept entries with a count below `reach` has been visited, up to symmetry.

    That is so since a pair has an image whose first entry is in a block that is searched.
    """

    def __init__(
        self,
        search: Search,
        start: int,
        x: Lightest,
        y: Lightest,
        far_least: int,
        sieve: Sieve | None,
    ) -> None:
        self.search, self.start, self.x, self.y = search, start, x, y
        self.far_least, self.sieve = far_least, sieve
        self.reach = x.least + y.least
        self.whole_below = min(x.ceiling + y.least, y.ceiling + x.least)
        # How many pairs of kept entries have each count, from the lowest possible one up.
        g = np.bincount(x.searched.counts - x.least, minlength=1)
        h = np.bincount(y.entries.counts - y.least, minlength=1)
        self._tally = np.convolve(g, h).cumsum()

    def pairs_below(self, count: int) -> int:
        index = min(count - self.x.least - self.y.least, len(self._tally))
        return int(self._tally[index - 1]) if index > 0 else 0

    def cost(self, reach: int) -> float:
        """A reach is out of the question if two entries that were not kept could be below it."""
        return inf if reach > self.x.ceiling + self.y.ceiling else self.pairs_below(reach)

    def advance(self, reach: int, batch: int) -> Work[None]:
        """Visit the pairs from the present reach up to a new one, by the count of their x."""
        xs, notes, task = self.x.searched, self.x.notes, f"{self.x.name}, batch {batch}"
        for count in range(max(self.x.least, notes.reached(task)), reach - self.y.least):
            alike = xs.cut(xs.below(count), xs.below(count + 1))
            yield from self._visit(self._jobs(self.x, alike, self.y, self.reach, lambda: reach))
            notes.note(task, count + 1)
        self.reach = reach

    def stream(self, reach: Callable[[], int]) -> Work[None]:
        """The pairs with one entry that was not kept: the large side against the small one."""
        for large, small in ((self.x, self.y), (self.y, self.x)):
            for piece in large.heavier(partial(_room, reach, small)):
                yield from self._visit(self._jobs(large, piece, small, 0, reach))
                yield None

    def _visit(self, jobs: Iterator[Job]) -> Work[None]:
        for found, pairs in in_parallel(jobs, alone=_SMALL_JOBS if self.x.size <= SMALL else 0):
            self.search.offer(found)
            self.search.outlook.advance(pairs * estimates.PAIR)
            yield None

    def _jobs(
        self, one: Lightest, entries: Entries, other: Lightest, low: int, high: Callable[[], int]
    ) -> Iterator[Job]:
        """Rectangles that cover the pairs with a count from `low` up to `high`."""
        first, kept = 0, other.entries
        while first < len(entries.counts):
            count, limit = int(entries.counts[first]), self.search.limit
            last = entries.below(count + 1)
            left, right = kept.below(low - count), kept.below(high() - count)
            if not right:
                return
            # From `split` on, a pair leaves so few presses for the other colour that it is sifted.
            split = kept.below(limit - self.sieve.covers - count) if self.sieve else right
            split = max(left, min(split, right))
            for sieve, ys in ((None, kept.cut(left, split)), (self.sieve, kept.cut(split, right))):
                words = _WORDS_TO_SIFT if sieve else one.side.near_words + _WORDS_OVERHEAD
                for rectangle in _rectangles(entries.cut(first, last), ys, _JOB_WORDS // words):
                    yield partial(self._run, one, other, *rectangle, sieve, self.search.limit)
            first = last

    def _run(
        self,
        one: Lightest,
        other: Lightest,
        xs: Entries,
        ys: Entries,
        sieve: Sieve | None,
        limit: int,
    ) -> tuple[list[int], int]:
        sides, tighten = (*xs, one.tables, *ys, other.tables), int(not self.search.wants_ties)
        if sieve:
            hits = sift(*sides, one.side.keys, other.side.keys, sieve.bloom, limit, tighten)
        else:
            hits = pair(*sides, one.side.near_words, self.far_least, limit, tighten)
        solutions = [
            self.start ^ combine(one.side.rows, x) ^ combine(other.side.rows, y)
            for x, y in hits.tolist()
        ]
        return solutions, len(xs.counts) * len(ys.counts)


def _rectangles(xs: Entries, ys: Entries, pairs: int) -> Iterator[tuple[Entries, Entries]]:
    """A kernel expands each x again for each rectangle, so few xs get wide ones."""
    wide = 16 * TILE if len(xs.counts) > 1024 else 1024 * TILE
    for left in range(0, len(ys.counts), wide):
        columns = ys.cut(left, left + wide)
        tall = max(1, pairs // (len(columns.counts) + _EXPANDING))
        for top in range(0, len(xs.counts), tall):
            yield xs.cut(top, top + tall), columns


def _room(reach: Callable[[], int], partner: Lightest) -> int:
    return reach() - 1 - partner.least
