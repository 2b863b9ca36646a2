"""What the methods share while they search one part for one board."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from unlit.engine.search.parts import Part
from unlit.engine.watch import Watch

MEMORY = 2 * 2**30


@dataclass
class Search:
    """A method is a generator. It yields solutions of at most `limit` presses, and raises `bound`.

    Its caller either lowers `limit` below each solution, to get the shortest, or sets `ties`
    and leaves `limit` at the par, to get them all.
    """

    part: Part
    best: int
    watch: Watch
    memory: int = MEMORY
    ties: bool = False
    bound: int = 0  # every solution with fewer presses has been yielded
    count: int = field(init=False)
    limit: int = field(init=False)
    levels: list[int] = field(default_factory=list)  # how far each information set has got

    def __post_init__(self) -> None:
        self.count = self.part.ring.weight(self.best)
        self.limit = self.count if self.ties else self.count - 1

    @property
    def is_done(self) -> bool:
        return self.bound > self.limit

    def raise_bound(self, bound: int) -> None:
        self.bound = max(self.bound, min(bound, self.limit + 1))

    def finish(self) -> None:
        self.raise_bound(self.limit + 1)

    def improve(self, candidates: Iterable[int]) -> None:
        for candidate in candidates:
            count = self.part.ring.weight(candidate)
            if count <= self.limit:
                self.best, self.count, self.limit = candidate, count, count - 1


# Given solutions, each with an index into a table of quiet patterns, a comparison adds each
# solution to every pattern from its index on, and yields the sums that are within the limit.
Comparison: TypeAlias = Callable[[Search, Iterable[tuple[int, int]], Sequence[int]], Iterator[int]]
