"""Method 3: visit only the solutions that are light on one checkerboard colour.

A colour's count is `g(x) + h(y)` for independent `x` and `y`, and a transform gives all of `g`
or of `h`. Each colour's pairs are visited by rising count, up to its *reach*. An unseen solution
has at least the reach on each colour, so the two reaches add up to a lower bound.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from weakref import WeakKeyDictionary

import numpy as np

from unlit.engine.kernels.search import TILE, pair, sift
from unlit.engine.search.axes import Axis, Entries, Light, Sieve
from unlit.engine.search.colours import Colour
from unlit.engine.search.packed import combine
from unlit.engine.search.parts import Part
from unlit.engine.search.state import Search
from unlit.engine.search.threads import in_parallel
from unlit.engine.search.transform import Columns

_MOST_ROWS = 56
_JOB_WORDS = 2**26
_SMALL = 2**18  # entries on a side, up to which threads and a sieve cost more than they save


class Sweep:
    """The pairs of one colour. Every pair of kept entries below `reach` has been visited."""

    def __init__(
        self, search: Search, start: int, x: Light, y: Light, far_least: int, sieve: Sieve | None
    ) -> None:
        self.search, self.start, self.x, self.y = search, start, x, y
        self.far_least, self.sieve = far_least, sieve
        self.reach = x.least + y.least
        self.whole_below = min(x.ceiling + y.least, y.ceiling + x.least)
        # How many pairs of kept entries have each count, from the lowest possible one up.
        g, h = (np.bincount(side.entries.counts - side.least, minlength=1) for side in (x, y))
        self._tally = np.convolve(g, h).cumsum()

    def pairs_below(self, count: int) -> int:
        index = min(count - self.x.least - self.y.least, len(self._tally))
        return int(self._tally[index - 1]) if index > 0 else 0

    def cost(self, reach: int) -> float:
        """A reach is out of the question if two entries that were not kept could be below it."""
        return inf if reach > self.x.ceiling + self.y.ceiling else self.pairs_below(reach)

    def advance(self, reach: int) -> Iterator[int]:
        low, self.reach = self.reach, reach
        return self._visit(self._jobs(self.x, self.x.entries, self.y, low, lambda: reach))

    def stream(self, reach: Callable[[], int]) -> Iterator[int]:
        """The pairs with one entry that was not kept: the large side against the small one."""
        for large, small in ((self.x, self.y), (self.y, self.x)):
            pieces = large.heavier(self.search, partial(_room, reach, small))
            yield from self._visit(
                job for piece in pieces for job in self._jobs(large, piece, small, 0, reach)
            )

    def _visit(self, jobs: Iterator[Callable[[], list[int]]]) -> Iterator[int]:
        small = self.x.size <= _SMALL
        for found in in_parallel(jobs, self.search.watch, alone=1000 if small else 0):
            yield from found

    def _jobs(
        self, one: Light, entries: Entries, other: Light, low: int, high: Callable[[], int]
    ) -> Iterator[Callable[[], list[int]]]:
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
                pairs = _JOB_WORDS // (8 if sieve else one.axis.near + 4)
                for rectangle in _rectangles(entries.cut(first, last), ys, pairs):
                    yield partial(self._run, one, other, *rectangle, sieve, self.search.limit)
            first = last

    def _run(
        self, one: Light, other: Light, xs: Entries, ys: Entries, sieve: Sieve | None, limit: int
    ) -> list[int]:
        sides, tighten = (*xs, one.tables, *ys, other.tables), int(not self.search.ties)
        if sieve:
            hits = sift(*sides, one.axis.keys, other.axis.keys, sieve.bloom, limit, tighten)
        else:
            hits = pair(*sides, one.axis.near, self.far_least, limit, tighten)
        return [
            self.start ^ combine(one.axis.rows, x) ^ combine(other.axis.rows, y)
            for x, y in hits.tolist()
        ]


def _rectangles(xs: Entries, ys: Entries, pairs: int) -> Iterator[tuple[Entries, Entries]]:
    wide = 16 * TILE if len(xs.counts) > 1024 else 1024 * TILE
    for left in range(0, len(ys.counts), wide):
        columns = ys.cut(left, left + wide)
        tall = max(1, pairs // (len(columns.counts) + 16))
        for top in range(0, len(xs.counts), tall):
            yield xs.cut(top, top + tall), columns


def _room(reach: Callable[[], int], partner: Light) -> int:
    return reach() - 1 - partner.least


_axes: WeakKeyDictionary[Part, list[Axis]] = WeakKeyDictionary()


def pair_up(search: Search, colours: list[Colour]) -> Iterator[int]:
    """Small rehearsals first, so that a search which is cut short still has a good answer."""
    if search.part not in _axes:
        axes = []
        for colour, other in zip(colours, reversed(colours), strict=True):
            others = (Columns([], other[0].mask), Columns([], other[1].mask))
            for side in colour:
                search.watch.tick()
                axes.append(Axis(side.rows[:_MOST_ROWS], side.mask, others))
        _axes[search.part] = axes
    longest = max(len(side.rows) for colour in colours for side in colour)
    for depth in range(22, min(longest, _MOST_ROWS) - 3, 3):
        yield from _rehearse(search, _sweeps(search, depth, is_whole=False), 1 << depth - 2)
    if longest <= _MOST_ROWS:
        yield from _prove(search, _sweeps(search, longest, is_whole=True))


def _sweeps(search: Search, depth: int, is_whole: bool) -> list[Sweep]:
    start = search.best
    a, b, c, d = (
        Light(search, axis, start, depth, index % 2 == 0)
        for index, axis in enumerate(_axes[search.part])
    )
    is_sifted = is_whole and 1 << depth > _SMALL
    return [
        Sweep(search, start, x, y, far.least, Sieve(near, far) if is_sifted else None)
        for x, y, near, far in ((a, b, c, d), (c, d, a, b))
    ]


def _rehearse(search: Search, sweeps: list[Sweep], pairs: int) -> Iterator[int]:
    for sweep in sweeps:
        reach = sweep.reach
        while sweep.pairs_below(reach + 1) <= pairs and reach < search.limit:
            reach += 1
        yield from sweep.advance(reach)


def _prove(search: Search, sweeps: list[Sweep]) -> Iterator[int]:
    one, other = sweeps
    while one.reach + other.reach <= search.limit:
        # Raise whichever reach costs fewer pairs, until there is a fair batch of them.
        reaches = [one.reach, other.reach]
        done = sum(sweep.pairs_below(sweep.reach) for sweep in sweeps)
        while sum(reaches) <= search.limit:
            costs = [sweep.cost(reach + 1) for sweep, reach in zip(sweeps, reaches, strict=True)]
            if min(costs) == inf:
                return  # the lists are too short, and another method must take over
            reaches[costs.index(min(costs))] += 1
            if 2 * min(costs) > 3 * done + 4096:
                break
        for sweep, reach in zip(sweeps, reaches, strict=True):
            yield from sweep.advance(reach)
        search.raise_bound(sum(min(sweep.reach, sweep.whole_below) for sweep in sweeps))
    for sweep, rest in ((one, other), (other, one)):
        yield from sweep.stream(partial(_needed, sweep, rest))
        sweep.reach = _needed(sweep, rest)
    search.finish()


def _needed(sweep: Sweep, rest: Sweep) -> int:
    return min(sweep.reach, sweep.search.limit + 1 - rest.reach)
