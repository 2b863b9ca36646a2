"""The plan where the kernels are there. Importing this loads them all."""

from math import inf

from unlit.engine.search import arrays, estimates, transform
from unlit.engine.search.colours.pairs import by_colours
from unlit.engine.search.colours.split import colours_of
from unlit.engine.search.enumeration import by_enumeration
from unlit.engine.search.information_sets import by_information_sets
from unlit.engine.search.shifts import by_shifts
from unlit.engine.search.state import Search
from unlit.engine.work import Work

_HOPELESS = 1e5  # seconds, or about a day
# The time to spend on the chance of a short answer: a share of the exhaustive method's, up to a
# ceiling. The colours method rehearses, and so finds good answers by itself.
_GAMBLE = 1 / 32
_LONGEST_GAMBLE = 4.0
_LONGEST_GAMBLE_BEFORE_COLOURS = 0.15


def complete(search: Search) -> Work[None]:
    part = search.part
    colours = yield from colours_of(part)
    exhaustive = estimates.exhaustive(part, colours)
    search.outlook.total = exhaustive
    if exhaustive > _HOPELESS and not colours:
        spare = budget = inf  # of all the methods, only information sets keep raising the bound
    else:
        longest = _LONGEST_GAMBLE_BEFORE_COLOURS if colours else _LONGEST_GAMBLE
        spare, budget = min(_GAMBLE * exhaustive, longest), min(exhaustive, _HOPELESS)
    step = estimates.compiled_step(part)
    yield from by_information_sets(search, arrays.compare, step, spare, budget)
    if colours and not search.is_done:
        yield from by_colours(search, colours)
    if search.is_done:
        return
    if part.space.is_binary and len(part.rows) <= transform.MOST_ROWS:
        yield from transform.transform(search)
    elif estimates.suits_shifts(part):
        yield from by_shifts(search)
    else:
        search.outlook.total = estimates.times(part.size, step)
        yield from by_enumeration(search, arrays.compare)
