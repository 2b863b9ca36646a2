"""Some walk that enters each wrong cell once, by Pósa's rotations. It proves nothing if it fails.

A path grows until its end is shut in. The end is then joined to one of its neighbours on the path,
and the part after that neighbour is turned round, which gives the same cells a new end.
"""

from itertools import pairwise
from random import Random

from unlit.engine.walks.floor import Errand, Floor, Walk, cells_in, first_of
from unlit.engine.work import Work

_MOVES_A_PAUSE = 1000


def by_rotation(errand: Errand, dice: Random) -> Work[Walk | None]:
    """It ends only with a walk, or if it is plain that it can make none."""
    floor, wrong = errand.floor, errand.wrong
    firsts = list(cells_in(_over_plain(floor, errand.firsts) & wrong))
    if not firsts or wrong & ~floor.single:
        return None
    near = {
        cell: _over_plain(floor, floor.around[cell]) & wrong & ~(1 << cell)
        for cell in cells_in(wrong)
    }
    # An exit that is wrong is kept for last, so the path must end beside it.
    lasts = (
        near[first_of(errand.exit)]
        if errand.exit & wrong
        else _over_plain(floor, errand.exit or wrong)
    )
    path = [dice.choice(firsts)]
    left = wrong & ~errand.exit & ~(1 << path[0])
    moves = 0
    while left or not lasts >> path[-1] & 1:
        end = path[-1]
        if onward := near[end] & left:
            path.append(
                min(cells_in(onward), key=lambda c: (near[c] & left).bit_count() + dice.random())
            )
            left ^= 1 << path[-1]
        elif pivots := near[end] & ~errand.exit:
            after = path.index(dice.choice(list(cells_in(pivots)))) + 1
            path[after:] = reversed(path[after:])
        else:
            return None
        moves += 1
        if moves % _MOVES_A_PAUSE == 0:
            yield None
    if 1 << path[0] == errand.exit:
        return None
    return _joined(errand, path + list(cells_in(errand.exit)))


def _over_plain(floor: Floor, cells: int) -> int:
    """These cells, and all that can be reached from the plain ones by way of plain floor."""
    while (more := cells | floor.spread(cells & floor.plain)) != cells:
        cells = more
    return cells


def _joined(errand: Errand, path: Walk) -> Walk:
    """With the plain floor that lies before and between the cells of a path."""
    floor = errand.floor
    rings = floor.rings(path[0], until=errand.firsts, within=floor.plain)
    walk = [first_of(rings[-1] & errand.firsts)]
    for here, onward in pairwise(walk + path):
        walk += floor.path(here, onward, floor.plain | 1 << here)
    return walk
