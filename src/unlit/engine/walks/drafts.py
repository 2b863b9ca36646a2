"""Some walk for an errand at once, however large the floor, and then shorter ones."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from unlit.engine.walks.deepening import Deepening
from unlit.engine.walks.floor import Errand, Walk, cells_in, first_of, set_of
from unlit.engine.work import Work, within_pauses

_FIRST_STRETCH, _LONGEST_STRETCH = 10, 40  # steps
_PAUSES_A_STRETCH = 2
_ROOM = 10_000  # positions; more than those pauses reach


def draft(errand: Errand) -> Work[Walk | None]:
    """For a floor with no single cells, on which it finds a walk if there is one.

    Pass over every wrong cell, and then put right what that leaves wrong. Only the chessboard's
    colours can stand in the way, so it is enough to try each way of changing their balance.
    """
    floor = errand.floor
    for colour in floor.colours:
        if firsts := errand.firsts & colour:
            tour = yield from _tour(errand, first_of(firsts & errand.wrong or firsts))
            for ending in _endings(errand, tour[-1]):
                if walk := _mended(errand, tour + ending):
                    return walk
                yield None
    return None


def _tour(errand: Errand, first: int) -> Work[Walk]:
    """On to the nearest wrong cell each time, and among those to the loneliest."""
    floor, tour = errand.floor, [first]
    left = errand.wrong & ~(1 << first)
    while left:
        nearest = floor.rings(tour[-1], until=left)[-1] & left
        end = min(cells_in(nearest), key=lambda cell: (floor.around[cell] & left).bit_count())
        tour += floor.path(tour[-1], end)
        left ^= 1 << end
        yield None
    return tour + floor.path(tour[-1], first_of(errand.exit)) if errand.exit else tour


def _endings(errand: Errand, last: int) -> Iterator[Walk]:
    """None; one more step; a trip to a plain cell and back; laps of a loop of odd length."""
    floor = errand.floor
    yield []
    if not errand.exit:
        yield floor.beside[last][:1]
    if floor.plain:
        plain = first_of(floor.rings(last, until=floor.plain)[-1] & floor.plain)
        yield floor.path(last, plain) + floor.path(plain, last)
    elif len(floor.colours) == 1:
        ring = next(ring for ring in floor.rings(last) if floor.spread(ring) & ring)
        one = first_of(floor.spread(ring) & ring)
        other = first_of(floor.around[one] & ring)
        lap = [*floor.path(last, one), other, *floor.path(other, last)]
        yield from (lap * laps for laps in range(1, floor.states + 1))


def _mended(errand: Errand, tour: Walk) -> Walk | None:
    """A step aside and back presses both cells, so it moves a fault from one to the other.

    All the faults are moved to plain cells, or else to the last cell, where they must cancel out.
    """
    floor, visits, on_tour = errand.floor, Counter(tour), set_of(tour)
    faults = {cell: floor.count(errand.due, 1 << cell) - visits[cell] for cell in visits}
    sinks = on_tour & floor.plain or 1 << tour[-1]
    order, towards = list(cells_in(sinks)), {}
    for cell in order:  # which grows as it is read
        for other in cells_in(floor.around[cell] & on_tour & ~sinks):
            if other not in towards:
                towards[other] = cell
                order.append(other)
    asides = {}
    for cell in reversed(towards):
        times = faults[cell] % floor.states
        asides[cell] = [towards[cell], cell] * times
        faults[towards[cell]] -= times
    if not sinks & floor.plain and faults[tour[-1]] % floor.states:
        return None
    return [entered for cell in tour for entered in (cell, *asides.pop(cell, ()))]


def shorten(errand: Errand, walk: Walk, offer: Callable[[Walk], None]) -> Work[None]:
    """Without end: replace each stretch of the walk by a shorter one that does the same.

    Between passes, loops are turned round, so that other parts of the walk meet in one stretch.
    """
    dice, stretch = Random(0), _FIRST_STRETCH
    while True:
        before, start = len(walk), 0
        while start < len(walk):
            end = min(len(walk), start + stretch)
            search = Deepening(_errand_of(errand, walk, start, end), _ROOM)
            shorter = yield from within_pauses(_PAUSES_A_STRETCH, search.within(end - start - 1))
            if shorter:
                walk = walk[:start] + shorter + walk[end:]
                offer(walk)
            else:
                start += stretch // 2
            yield None
        if len(walk) == before:
            stretch = stretch + 2 if stretch < _LONGEST_STRETCH else _FIRST_STRETCH
        walk = _with_loops_turned(walk, dice)


def _errand_of(whole: Errand, walk: Walk, start: int, end: int) -> Errand:
    floor = whole.floor
    stretch = walk[start:end]
    firsts = floor.around[walk[start - 1]] if start else whole.firsts & set_of(stretch)
    exit = 1 << stretch[-1] if end < len(walk) else whole.exit
    return Errand(floor, floor.due(Counter(stretch)), firsts, exit)


def _with_loops_turned(walk: Walk, dice: Random) -> Walk:
    walk = list(walk)
    for start in range(len(walk)):
        if dice.random() < 0.5 and walk[start] in walk[start + 1 :]:
            end = walk.index(walk[start], start + 1)
            walk[start:end] = walk[end:start:-1]
    return walk
