"""Which methods to run on a part: first in plain Python, and then with the kernels."""

from math import inf

from unlit.engine.kernels.loader import Loader
from unlit.engine.search import estimates
from unlit.engine.search.annealing import anneal
from unlit.engine.search.colours.split import colours_of
from unlit.engine.search.information_sets import by_information_sets, time_to_prove
from unlit.engine.search.state import Search
from unlit.engine.search.walk import compare, walk
from unlit.engine.vectors import Pricing
from unlit.engine.watch import COMPILING
from unlit.engine.work import Work, relayed

KERNELS = Loader("unlit.engine.search.compiled")
HIGHS = Loader("unlit.engine.search.integer_program")

PATIENCE = estimates.LOADING_KERNELS  # plain Python gets as long as the kernels take to load
WITHOUT_KERNELS = "searching in plain Python"

_GAMBLE = 1 / 8  # the share of its time that plain Python spends on the chance of a short answer
_NOTICEABLE = 0.02  # seconds; no game's board takes this long, so a game never loads the kernels
_LONGEST_PLAIN_WALK = 100.0  # seconds; a longer one would be cut short, and leave no bound

# Where an integer program beat the other methods, on random wirings.
_WORTH_A_PROGRAM = 5.0  # seconds by any other method
_LEAST_QUIET_SHARE = 1 / 3  # independent quiet patterns for each button
_MOST_LINKS_A_BUTTON = 4.5
_MOST_PROGRAMMED = 2000  # buttons
# Seconds of annealing, for the square of the quiet patterns' rank. HiGHS needs a good start.
_ANNEALING = 5e-5
_LONGEST_ANNEALING = 2.0


def prove(search: Search) -> Work[None]:
    """The whole search of a part that has the time to itself."""
    yield from begin_plainly(search)
    if not search.is_done:
        yield from complete(search)


def begin_plainly(search: Search, patience: float = PATIENCE, may_defer: bool = True) -> Work[None]:
    """What is quicker than loading the kernels. It may leave the search unfinished.

    With `may_defer` it leaves to the kernels what they do faster, once they are worth having.
    """
    part = search.part
    walking = quickest = estimates.plain_walk(part)
    if walking > estimates.STARTING_KERNEL:
        # Many searches, or many threads, share one patience between them.
        is_worth_it = KERNELS.is_started or KERNELS.seconds_missed >= estimates.LOADING_KERNELS
        loading = 0 if may_defer and is_worth_it else estimates.LOADING_KERNELS
        if may_defer and walking > _NOTICEABLE:
            KERNELS.seconds_missed += min(walking, patience)
        colours = yield from colours_of(part)
        quickest = min(walking, loading + estimates.exhaustive(part, colours))
        search.outlook.total = quickest
        spare, budget = _GAMBLE * min(quickest, patience), min(quickest, 2 * patience)
        yield from by_information_sets(search, compare, estimates.plain_step(part), spare, budget)
    if not search.is_done and walking <= min(quickest, patience):
        yield from walk(search, compare)


def complete(search: Search) -> Work[None]:
    """Finish the search, however long that takes."""
    if not search.wants_ties and _is_sparse_and_hard(search):
        rank = len(search.part.rows)
        yield from anneal(search, min(_ANNEALING * rank**2, _LONGEST_ANNEALING))
        if highs := (yield from HIGHS.loading()):
            yield from highs.by_integer_program(search)
        if search.is_done:
            return
    for pause in KERNELS.loading():
        yield pause
        if pause == COMPILING:  # that takes many seconds, which plain Python may not need
            yield from begin_plainly(search, may_defer=False)
            if search.is_done:
                return
            break
    if compiled := (yield from KERNELS.loading()):
        yield from compiled.complete(search)
    else:
        yield from relayed(_complete_plainly(search), lambda _: [WITHOUT_KERNELS])


def _is_sparse_and_hard(search: Search) -> bool:
    """Many quiet patterns, few lights to a button, and no quick proof by other means."""
    part = search.part
    if part.space.pricing is Pricing.ANY_AMOUNT or part.buttons > _MOST_PROGRAMMED:
        return False
    by_sets = time_to_prove(part, search.limit, estimates.compiled_step(part))
    is_quick = min(by_sets, estimates.exhaustive(part, None)) < _WORTH_A_PROGRAM
    if is_quick or len(part.rows) < _LEAST_QUIET_SHARE * part.buttons:
        return False
    columns = (part.problem.matrix.lights_of[lane] for lane in part.space.entries(part.mask))
    return sum(map(len, columns)) <= _MOST_LINKS_A_BUTTON * part.buttons


def _complete_plainly(search: Search) -> Work[None]:
    walking = estimates.plain_walk(search.part)
    search.outlook.total = walking
    if walking > _LONGEST_PLAIN_WALK:
        walking = inf
    step = estimates.plain_step(search.part)
    yield from by_information_sets(search, compare, step, _GAMBLE * walking, walking)
    if not search.is_done:
        yield from walk(search, compare)
