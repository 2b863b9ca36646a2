"""Some walk for an errand at once, however large the floor, and then shorter ones."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random

from unlit.engine.walks.deepening import Deepening
from unlit.engine.walks.floor import Errand, Floor, Walk, cells_in, first_of, set_of
from unlit.engine.work import Work, within_pauses

_REACHES = (1, 2, 3, 4, 6, 9, 14)  # steps between two faults
_FIRST_STRETCH, _LONGEST_STRETCH = 10, 40  # steps
_LONGEST_LOOP = 400
_PAUSES_A_STRETCH = 2
_CELLS_A_PAUSE, _STRETCHES_A_PAUSE = 50, 10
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
            tour = yield from _with_near_faults_met(errand, tour)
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
        if left.bit_count() % _CELLS_A_PAUSE == 0:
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


def _with_near_faults_met(errand: Errand, tour: Walk) -> Work[Walk]:
    """Moving each fault to the next, where two often cancel, is cheaper than moving all to one."""
    floor, faults, on_tour = errand.floor, _faults(errand, tour), set_of(tour)
    asides: dict[int, Walk] = defaultdict(list)
    faulty = set_of(cell for cell, fault in faults.items() if fault % floor.states) & ~floor.plain
    for reach in _REACHES:
        for cell in cells_in(faulty):
            others = (faulty | floor.plain) & ~(1 << cell)
            rings = floor.rings(cell, until=others, within=on_tour, most=reach)
            if faulty >> cell & 1 and rings[-1] & others:
                path = [cell, *floor.path(cell, first_of(rings[-1] & others), on_tour)]
                for here, onward in pairwise(path):
                    _move_fault(floor, faults, asides, here, onward)
                faulty ^= 1 << cell
                if not faults[path[-1]] % floor.states:
                    faulty &= ~(1 << path[-1])
        yield None
    return _with_asides(tour, asides)


def _mended(errand: Errand, tour: Walk) -> Walk | None:
    """All the faults are moved to plain cells, or else to the last, where they must cancel out."""
    floor, faults, on_tour = errand.floor, _faults(errand, tour), set_of(tour)
    sinks = on_tour & floor.plain or 1 << tour[-1]
    order, towards = list(cells_in(sinks)), {}
    for cell in order:  # which grows as it is read
        for other in cells_in(floor.around[cell] & on_tour & ~sinks):
            if other not in towards:
                towards[other] = cell
                order.append(other)
    asides: dict[int, Walk] = defaultdict(list)
    for cell in reversed(towards):
        _move_fault(floor, faults, asides, cell, towards[cell])
    if not sinks & floor.plain and faults[tour[-1]] % floor.states:
        return None
    return _with_asides(tour, asides)


def _faults(errand: Errand, tour: Walk) -> dict[int, int]:
    """The visits that each cell on a tour would still be due after it."""
    return {
        cell: errand.floor.count(errand.due, 1 << cell) - visits
        for cell, visits in Counter(tour).items()
    }


def _move_fault(
    floor: Floor, faults: dict[int, int], asides: dict[int, Walk], cell: int, onward: int
) -> None:
    """A step aside and back presses both cells, so it moves a fault from one to the other."""
    times = faults[cell] % floor.states
    asides[cell] += [onward, cell] * times
    faults[cell] -= times
    faults[onward] -= times


def _with_asides(tour: Walk, asides: dict[int, Walk]) -> Walk:
    return [entered for cell in tour for entered in (cell, *asides.pop(cell, ()))]


def shorten(errand: Errand, walk: Walk, offer: Callable[[Walk], None]) -> Work[None]:
    """Without end: replace each stretch of the walk by a shorter one that does the same.

    Between passes, loops are turned round, so that other parts of the walk meet in one stretch.
    """
    dice, stretch, tried = Random(0), _FIRST_STRETCH, 0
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
            tried += 1
            if tried % _STRETCHES_A_PAUSE == 0:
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
        if dice.random() < 0.5 and walk[start] in walk[start + 1 : start + _LONGEST_LOOP]:
            end = walk.index(walk[start], start + 1)
            walk[start:end] = walk[end:start:-1]
    return walk
