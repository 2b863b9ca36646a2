"""Which method to run. Costs are rough seconds; they choose a method and prove nothing."""

from collections.abc import Iterator
from math import inf

from unlit.engine import kernels
from unlit.engine.search.colours import colours_of
from unlit.engine.search.parts import Part
from unlit.engine.search.short import short_answers
from unlit.engine.search.state import Search
from unlit.engine.search.walk import compare, walk

PATIENCE = 0.5  # plain Python gets about as long as the kernels take to load
_INSTANT = 5e-4
_HOPELESS = 1e5


def plain(search: Search, patience: float = PATIENCE, may_defer: bool = True) -> Iterator[int]:
    """What can be done without Numba. It may leave the search unfinished.

    With `may_defer` it leaves to the kernels what they do faster, if they are loaded.
    """
    part = search.part
    rival = part.walk_cost
    if rival > _INSTANT:
        loading = 0 if may_defer and kernels.is_loaded("search") else PATIENCE
        rival = min(rival, loading + _exhaustive_cost(part))
        spare, budget = min(rival, patience) / 8, min(rival, 2 * patience)
        yield from short_answers(search, compare, part.step_cost, spare, budget)
    if not search.is_done and part.walk_cost <= min(rival, patience):
        yield from walk(search, compare)


def compiled(search: Search) -> Iterator[int]:
    """Finish the search, however long that takes."""
    kernels.load("search", search.watch)
    from unlit.engine.search import packed, pairs, transform

    part, colours = search.part, colours_of(search.part)
    rival = _exhaustive_cost(part)
    if rival > _HOPELESS and not colours:
        spare = budget = inf  # of all the methods, only this one keeps raising the bound
    else:
        spare, budget = min(rival / 32, 0.5 if colours else 4), min(rival, _HOPELESS)
    yield from short_answers(search, packed.compare, _compiled_step_cost(part), spare, budget)
    if colours and not search.is_done:
        yield from pairs.pair_up(search, colours)
    if search.is_done:
        return
    if part.ring.states == 2 and len(part.rows) <= transform.MOST_ROWS:
        yield from transform.transform(search)
    else:
        yield from walk(search, packed.compare)


def _compiled_step_cost(part: Part) -> float:
    return 3e-9 + 5e-11 * part.bytes


def _exhaustive_cost(part: Part) -> float:
    size = min(part.size, 2**200)
    if part.ring.states > 2:
        return _INSTANT + size * _compiled_step_cost(part)
    if colours := colours_of(part):
        longest = max(len(side.rows) for colour in colours for side in colour)
        return 2 * _INSTANT + 2.0 ** min(longest, 200) * 5e-9
    return _INSTANT + size * (1e-10 + 1e-14 * part.buttons)
