"""The search for one board, over all its goals and all their parts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, product
from weakref import WeakKeyDictionary

from unlit.engine.algebra.system import System
from unlit.engine.search import plan
from unlit.engine.search.parts import Part, independent_parts
from unlit.engine.search.state import Search
from unlit.engine.watch import OutOfTime, Watch

_MOST_BUTTONS = 2**22
_MOST_BITS = 2**28  # in a basis of the quiet patterns

_parts: WeakKeyDictionary[System, list[Part]] = WeakKeyDictionary()


def is_searchable(system: System) -> bool:
    buttons = len(system.shape.buttons)
    bits = system.generators * buttons * system.ring.width
    return buttons <= _MOST_BUTTONS and bits <= _MOST_BITS


def parts_of(system: System, tick: Callable[[], None]) -> list[Part]:
    if system not in _parts:
        _parts[system] = independent_parts(system.ring, system.shape.buttons, system.quiet(), tick)
    return _parts[system]


class Coset:
    """The solutions that reach one goal: presses that all share, and a choice in each part."""

    def __init__(self, system: System, start: int, watch: Watch, memory: int) -> None:
        parts = parts_of(system, watch.tick)
        self.searches = [Search(part, start & part.mask, watch, memory) for part in parts]
        self.shared = start - sum(search.best for search in self.searches)
        self._shared_count = system.ring.weight(self.shared)

    @property
    def best(self) -> int:
        return self.shared + sum(search.best for search in self.searches)

    @property
    def count(self) -> int:
        return self._shared_count + sum(search.count for search in self.searches)

    @property
    def bound(self) -> int:
        return self._shared_count + sum(search.bound for search in self.searches)


class Shortest:
    """Its best solution and its bound are true at every moment, so it can stop at any."""

    def __init__(self, cosets: Sequence[Coset], watch: Watch, floor: int, ties: bool) -> None:
        self.cosets, self.watch, self._floor, self._ties = cosets, watch, floor, ties
        self.current = watch

    @property
    def leader(self) -> Coset:
        return min(self.cosets, key=lambda coset: coset.count)

    @property
    def bound(self) -> int:
        return max(self._floor, min(coset.bound for coset in self.cosets))

    def run_plain(self, may_defer: bool = True) -> None:
        slow = sum(s.part.walk_cost > 0.01 for coset in self.cosets for s in coset.searches)
        for search in self._open():
            search.improve(plan.plain(search, plan.PATIENCE / max(1, slow), may_defer))

    def run_compiled(self) -> None:
        """Open parts share the time. What one leaves goes to those that ran out."""
        while waiting := sum(1 for _ in self._open()):
            self.watch.tick()
            for search in self._open():
                search.watch = self.current = self.watch.share(max(1, waiting))
                waiting -= 1
                with suppress(OutOfTime):
                    search.improve(plan.compiled(search))

    def _open(self) -> Iterator[Search]:
        """The searches that could still matter, each with the tightest limit that is known."""
        for coset in sorted(self.cosets, key=lambda coset: coset.count):
            for search in coset.searches:
                if search.is_done:
                    continue
                if len(self.cosets) > 1 or self._floor >= search.count:
                    to_beat = self.leader.count + self._ties
                    if to_beat <= self._floor:
                        return
                    search.limit = min(search.limit, to_beat - 1 - coset.bound + search.bound)
                if not search.is_done:
                    yield search


def ties_in(coset: Coset, watch: Watch) -> Iterator[int]:
    """Every solution as short as the best of a finished coset."""
    if not coset.searches:
        yield coset.shared
        return
    *smaller, largest = (_part_ties(search, watch) for search in coset.searches)
    others = [list(ties) for ties in smaller]
    for presses in largest:
        for rest in product(*others):
            yield coset.shared + presses + sum(rest)


def _part_ties(finished: Search, watch: Watch) -> Iterator[int]:
    search = Search(finished.part, finished.best, watch, finished.memory, ties=True)
    seen = set()

    def rest() -> Iterator[int]:
        if not search.is_done:
            yield from plan.compiled(search)

    for presses in chain([search.best], plan.plain(search), rest()):
        if presses not in seen:
            seen.add(presses)
            yield presses
