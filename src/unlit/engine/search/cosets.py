"""The search over all of a board's targets and all their parts."""

from collections.abc import Iterator
from itertools import chain, product

from unlit.engine.search import estimates, plan
from unlit.engine.search.parts import Part
from unlit.engine.search.state import Search
from unlit.engine.watch import Watch
from unlit.engine.work import Pause, Work

_SLOW_WALK = 0.01  # seconds; parts that take longer have to share plain Python's patience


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
    """`floor` is a bound that is known without any search."""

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
                yield from watch.share(plan.complete(search), max(1, waiting))
                waiting -= 1

    def search_plainly(self, may_defer: bool, keeps_ties: bool = False) -> Work[None]:
        slow = sum(estimates.plain_walk(search.part) > _SLOW_WALK for search in self.searches)
        for search in self._open_searches(keeps_ties):
            yield from plan.begin_plainly(search, plan.PATIENCE / max(1, slow), may_defer)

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

    for pause in chain(plan.prove(search), [None]):
        offered, search.ties = search.ties, []
        for presses in offered:
            if presses not in seen:
                seen.add(presses)
                yield presses
        yield pause
