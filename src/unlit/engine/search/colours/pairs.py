"""Pairs of entries, one from each side of a colour, and the proof that no other pair can win.

A colour's count is `g(x) + h(y)` for independent `x` and `y`, and a transform gives all of `g`
or of `h`. Each colour's pairs are visited by rising count, up to its *reach*. An unseen solution
has at least the reach on each colour, so the two reaches add up to a lower bound.
"""

import itertools
from collections.abc import Callable, Iterator
from functools import partial
from math import erfc, hypot, inf, log, sqrt

import numpy as np

from unlit.engine.kernels.counting import TILE, pair, sift
from unlit.engine.search import estimates
from unlit.engine.search.arrays import combine, in_parallel
from unlit.engine.search.colours.sides import Entries, Lightest, SideTables, Sieve
from unlit.engine.search.colours.split import Colour
from unlit.engine.search.parts import Part
from unlit.engine.search.state import Notes, Search
from unlit.engine.search.symmetry import Blocks, Symmetry, blocks_of, symmetries_of
from unlit.engine.search.transform import Columns
from unlit.engine.work import Work, kept

_MOST_ROWS = 56  # of one side; its transform would take years
# The first rehearsal is instant, and each is 8 times the one before. The last is a 64th of a side,
# which symmetry can make an 8th of the proof's own transform.
_FIRST_REHEARSAL = 22
_REHEARSAL_STEP = 3
_LAST_REHEARSAL_BELOW = 6
_ENTRIES_A_PAIR = 32  # that a transform lists in the time of one pair that is not sifted
# Reaches rise until the pairs to visit have grown by half, and by at least this many.
_SMALLEST_BATCH = 2048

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


def by_colours(search: Search, colours: list[Colour]) -> Work[None]:
    """Small rehearsals first, so that a search which is cut short still has a good answer."""
    plain = yield from _plain_tables(search.part, colours)
    longest = max(len(side.rows) for colour in colours for side in colour)
    lists = []
    if longest <= _MOST_ROWS:
        sides = plain
        if symmetries := (yield from symmetries_of(search, longest)):
            sides = yield from _tables(search.part, colours, search.start, symmetries)
        lists = _lists(search, sides, search.start, longest, search.notes)
        search.outlook.total = _estimate(search, lists)
    yield "rehearsing"
    first = max(_FIRST_REHEARSAL, search.notes.reached("rehearsals"))
    last = min(longest, _MOST_ROWS) - _LAST_REHEARSAL_BELOW
    for depth in range(first, last + 1, _REHEARSAL_STEP):
        yield from _rehearse(search, _lists(search, plain, search.best, depth, Notes()))
        search.notes.note("rehearsals", depth + _REHEARSAL_STEP)
    if lists:
        for number, lightest in enumerate(lists, 1):
            yield f"listing the lightest on side {number} of {len(lists)}"
            yield from lightest.collect()
        is_sifted = 2**longest > SMALL
        sweeps = _sweeps(search, search.start, lists, is_sifted)
        yield from _prove(search, sweeps, partial(_estimate, search, lists))


@kept
def _plain_tables(part: Part, colours: list[Colour]) -> Work[list[SideTables]]:
    return _tables(part, colours, 0, [])


def _tables(
    part: Part, colours: list[Colour], start: int, symmetries: list[Symmetry]
) -> Work[list[SideTables]]:
    """A colour uses the symmetries that map each of its sides onto itself."""
    tables = []
    for colour, other in zip(colours, reversed(colours), strict=True):
        others = (Columns([], other[0].mask), Columns([], other[1].mask))
        usable = [s for s in symmetries if all(s(side.mask) == side.mask for side in colour)]
        blocks = [blocks_of(part, x.rows[:_MOST_ROWS], x.mask, start, usable) for x in colour]
        if not all(side.is_reduced for side in blocks):
            blocks = [Blocks.whole(side.rows[:_MOST_ROWS]) for side in colour]
        for side, searched in zip(colour, blocks, strict=True):
            tables.append(SideTables(searched, side.mask, others))
            yield None
    return tables


def _lists(
    search: Search, sides: list[SideTables], start: int, depth: int, notes: Notes
) -> list[Lightest]:
    return [
        Lightest(search, side, number, start, depth, notes) for number, side in enumerate(sides)
    ]


def _sweeps(search: Search, start: int, lists: list[Lightest], is_sifted: bool) -> list[Sweep]:
    black, white = lists[:2], lists[2:]
    return [
        Sweep(search, start, x, y, far.least, Sieve(near, far) if is_sifted else None)
        for (x, y), (near, far) in ((black, white), (white, black))
    ]


def _rehearse(search: Search, lists: list[Lightest]) -> Work[None]:
    """On part of each side, near the best so far, spend about as long on pairs as on listing."""
    start, most_pairs = search.best, max(lightest.size for lightest in lists) // _ENTRIES_A_PAIR
    for lightest in lists:
        yield from lightest.collect()
    for sweep in _sweeps(search, start, lists, is_sifted=False):
        reach = sweep.reach
        while sweep.pairs_below(reach + 1) <= most_pairs and reach < search.limit:
            reach += 1
        yield from sweep.advance(reach, batch=0)


def _prove(search: Search, sweeps: list[Sweep], estimate: Callable[[], float]) -> Work[None]:
    """A resumed search goes through the same batches, and skips what its notes say is done.

    Its limit can only be lower, which cuts the last batch short and changes no other. Streaming
    relies on the reaches that it began with, so those are settled once.
    """
    one, other = sweeps
    yield "pairing the lightest"
    for batch in itertools.count():
        if one.reach + other.reach > search.limit:
            break
        reaches = _next_reaches(sweeps, search.limit)
        if reaches is None:
            return  # the lists are too short, and another method must take over
        for sweep, reach in zip(sweeps, reaches, strict=True):
            yield from sweep.advance(reach, batch)
        search.raise_bound(sum(min(sweep.reach, sweep.whole_below) for sweep in sweeps))
        search.outlook.total = estimate()
    yield "pairing the rest"
    for sweep in sweeps:
        sweep.reach = search.notes.settle(f"{sweep.x.name}, reach", sweep.reach)
    for sweep, rest in ((one, other), (other, one)):
        yield from sweep.stream(partial(_needed, sweep, rest))
        sweep.reach = search.notes.settle(f"{sweep.x.name}, reach streamed", _needed(sweep, rest))
    search.finish()


def _next_reaches(sweeps: list[Sweep], limit: int) -> list[int] | None:
    """Raise whichever reach costs fewer pairs, until there is a fair batch of them."""
    reaches = [sweep.reach for sweep in sweeps]
    done = sum(sweep.pairs_below(sweep.reach) for sweep in sweeps)
    while sum(reaches) <= limit:
        costs = [sweep.cost(reach + 1) for sweep, reach in zip(sweeps, reaches, strict=True)]
        if min(costs) == inf:
            return None
        reaches[costs.index(min(costs))] += 1
        if min(costs) > 1.5 * done + _SMALLEST_BATCH:
            break
    return reaches


def _needed(sweep: Sweep, rest: Sweep) -> int:
    return min(sweep.reach, sweep.search.limit + 1 - rest.reach)


def _estimate(search: Search, lists: list[Lightest]) -> float:
    """Each side is transformed twice. The pairs are counted as if the counts were normal."""
    colours = lists[:2], lists[2:]
    mean = sum(lightest.counts.mean for lightest in lists)
    spreads = [hypot(x.counts.spread, y.counts.spread) for x, y in colours]
    likely_par = mean - hypot(*spreads) * sqrt(2 * log(search.part.size))
    deviations = (mean - min(search.limit, likely_par)) / (sum(spreads) or 1)
    share_below = erfc(deviations / sqrt(2)) / 2
    pairs = sum(x.side.blocks.size * y.size * share_below for x, y in colours)
    listed = sum(lightest.side.blocks.size for lightest in lists)
    return pairs * estimates.PAIR + 2 * listed * estimates.transform_step(search.part)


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
