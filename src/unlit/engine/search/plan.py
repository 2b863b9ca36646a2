"""Which methods run on a part, in plain Python and then compiled, and how parts share the time."""

from collections.abc import Iterator
from itertools import chain, product
from math import inf

from unlit.engine.kernels.loader import Loader
from unlit.engine.search import estimates
from unlit.engine.search.annealing import anneal
from unlit.engine.search.colours.split import colours_of
from unlit.engine.search.enumeration import by_enumeration, compare
from unlit.engine.search.information_sets import by_information_sets, time_to_prove
from unlit.engine.search.parts import Part
from unlit.engine.search.state import Search
from unlit.engine.vectors import Pricing
from unlit.engine.watch import COMPILING, Watch
from unlit.engine.work import Pause, Work, relayed

KERNELS = Loader("unlit.engine.search.compiled")
HIGHS = Loader("unlit.engine.search.integer_program")

PATIENCE = estimates.LOADING_KERNELS  # plain Python gets as long as the kernels take to load
WITHOUT_KERNELS = "searching in plain Python"

_GAMBLE = 1 / 8  # the share of its time that plain Python spends on the chance of a short answer
_NOTICEABLE = 0.02  # seconds; no game's board takes this long, so a game never loads the kernels
_LONGEST_PLAIN_ENUMERATION = 100.0  # seconds; a longer one would be cut short, and leave no bound

# Where an integer program beat the other methods, on random wirings.
_WORTH_A_PROGRAM = 5.0  # seconds by any other method
_LEAST_QUIET_SHARE = 1 / 3  # independent quiet patterns for each button
_MOST_LINKS_A_BUTTON = 4.5
_MOST_PROGRAMMED = 2000  # buttons
# Seconds of annealing, for the square of the quiet patterns' rank. HiGHS needs a good start.
_ANNEALING = 5e-5
_LONGEST_ANNEALING = 2.0

_SLOW_ENUMERATION = 0.01  # seconds; parts that take longer have to share plain Python's patience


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
    enumerating = quickest = estimates.plain_enumeration(part)
    if enumerating > estimates.STARTING_KERNEL:
        # Many searches, or many threads, share one patience between them.
        is_worth_it = KERNELS.is_started or KERNELS.seconds_missed >= estimates.LOADING_KERNELS
        loading = 0 if may_defer and is_worth_it else estimates.LOADING_KERNELS
        if may_defer and enumerating > _NOTICEABLE:
            KERNELS.seconds_missed += min(enumerating, patience)
        colours = yield from colours_of(part)
        quickest = min(enumerating, loading + estimates.exhaustive(part, colours))
        search.outlook.total = quickest
        spare, budget = _GAMBLE * min(quickest, patience), min(quickest, 2 * patience)
        yield from by_information_sets(search, compare, estimates.plain_step(part), spare, budget)
    if not search.is_done and enumerating <= min(quickest, patience):
        yield from by_enumeration(search, compare)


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
    enumerating = estimates.plain_enumeration(search.part)
    search.outlook.total = enumerating
    if enumerating > _LONGEST_PLAIN_ENUMERATION:
        enumerating = inf
    step = estimates.plain_step(search.part)
    yield from by_information_sets(search, compare, step, _GAMBLE * enumerating, enumerating)
    if not search.is_done:
        yield from by_enumeration(search, compare)


class Coset:
    """The solutions that reach one target: presses that all share, and a choice in each part."""

    def __init__(self, parts: list[Part], start: int, memory: int) -> None:
        self.searches = [Search(part, start & part.mask, memory) for part in parts]
        self.shared = start - sum(search.best for search in self.searches)
        self._shared_count = parts[0].space.cost(self.shared)

    @property
    def best(self) -> int:
        return self.shared + sum(search.best for search in self.searches)

    @property
    def count(self) -> int:
        return self._shared_count + sum(search.count for search in self.searches)

    @property
    def bound(self) -> int:
        return self._shared_count + sum(search.bound for search in self.searches)

    def ties(self) -> Iterator[int | Pause]:
        """Every solution as short as the best, once the searches are done."""
        *smaller, largest = self.searches
        choices = []
        for search in smaller:
            ties = []
            for found in _ties_in_part(search):
                if isinstance(found, int):
                    ties.append(found)
                else:
                    yield found
            choices.append(ties)
        for found in _ties_in_part(largest):
            if isinstance(found, int):
                yield from (self.shared + found + sum(rest) for rest in product(*choices))
            else:
                yield found


class Cosets:
    """The search over all of a board's targets. `floor` is a bound that needs no search."""

    def __init__(self, parts: list[Part], starts: list[int], floor: int, memory: int) -> None:
        self._cosets = [Coset(parts, start, memory) for start in starts]
        self._floor = floor
        self.searches = [search for coset in self._cosets for search in coset.searches]

    @property
    def leader(self) -> Coset:
        return min(self._cosets, key=lambda coset: coset.count)

    @property
    def bound(self) -> int:
        return max(self._floor, min(coset.bound for coset in self._cosets))

    def outlook(self) -> tuple[float | None, float | None]:
        outlooks = [search.outlook for search in self.searches if not search.is_done]
        known = [(o.share, left) for o in outlooks if (left := o.seconds_left) is not None]
        if not known or len(known) < len(outlooks):
            return None, None
        return min(share for share, _ in known), sum(left for _, left in known)

    def search(self, watch: Watch, keeps_ties: bool = False) -> Work[None]:
        """Parts that are left open share the time, and what one leaves goes to the others."""
        yield from self.search_plainly(True, keeps_ties)
        while waiting := sum(1 for _ in self._open_searches(keeps_ties)):
            for search in self._open_searches(keeps_ties):
                yield from watch.share(complete(search), max(1, waiting))
                waiting -= 1

    def search_plainly(self, may_defer: bool, keeps_ties: bool = False) -> Work[None]:
        slow = sum(
            estimates.plain_enumeration(search.part) > _SLOW_ENUMERATION for search in self.searches
        )
        for search in self._open_searches(keeps_ties):
            yield from begin_plainly(search, PATIENCE / max(1, slow), may_defer)

    def ties(self, watch: Watch) -> Iterator[int | Pause]:
        yield from self.search(watch, keeps_ties=True)
        par = self.leader.count
        for coset in self._cosets:
            if coset.count == par:
                yield from coset.ties()

    def _open_searches(self, keeps_ties: bool) -> Iterator[Search]:
        """Lower each search's limit to what could still matter, and give those that are not done.

        With `keeps_ties`, a coset matters if it could only equal the leader.
        """
        for coset in sorted(self._cosets, key=lambda coset: coset.count):
            for search in coset.searches:
                if search.is_done:
                    continue
                if len(self._cosets) > 1 or self._floor >= search.count:
                    wanted = self.leader.count if keeps_ties else self.leader.count - 1
                    if wanted < self._floor:
                        return
                    # The rest of the coset needs at least this, which leaves so much for the part.
                    elsewhere = coset.bound - search.bound
                    search.limit = min(search.limit, wanted - elsewhere)
                if not search.is_done:
                    yield search


def _ties_in_part(finished: Search) -> Iterator[int | Pause]:
    search = Search(finished.part, finished.best, finished.memory, wants_ties=True)
    seen = {search.best}
    yield search.best

    for pause in chain(prove(search), [None]):
        offered, search.ties = search.ties, []
        for presses in offered:
            if presses not in seen:
                seen.add(presses)
                yield presses
        yield pause
