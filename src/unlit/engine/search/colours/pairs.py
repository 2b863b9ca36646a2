"""Pairs of entries, one from each side of a colour, and the proof that no other pair can win.

A colour's count is `g(x) + h(y)` for independent `x` and `y`, and a transform gives all of `g`
or of `h`. Each colour's pairs are visited by rising count, up to its *reach*. An unseen solution
has at least the reach on each colour, so the two reaches add up to a lower bound.
"""

from collections.abc import Callable
from functools import partial
from itertools import count
from math import erfc, hypot, inf, log, sqrt

from unlit.engine.search import estimates
from unlit.engine.search.colours import sweep as sweeping
from unlit.engine.search.colours.sides import Lightest, SideTables, Sieve
from unlit.engine.search.colours.split import Colour
from unlit.engine.search.colours.sweep import Sweep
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
        is_sifted = 2**longest > sweeping.SMALL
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
    for batch in count():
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
