"""What the methods share while they search one part for one board."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, TypeAlias

from unlit.engine.problem import MEMORY
from unlit.engine.search.parts import Part
from unlit.engine.work import Work

_TRUST = 1.0  # seconds of work, until which the estimates count for more than the clock does
_LEAST_LEFT = 0.02  # the share that is said to be left of a proof that outlasts its estimate


@dataclass
class Notes:
    """What the methods have done so far, so that they can go on from there.

    A note is made only after the fact, and in one step. So the notes are true at every moment.
    """

    numbers: dict[str, int] = field(default_factory=dict)
    lists: dict[str, list[tuple[Any, Any]]] = field(default_factory=dict)  # pairs of arrays

    def reached(self, task: str) -> int:
        """How far a task has got."""
        return self.numbers.get(task, 0)

    def note(self, task: str, reached: int) -> None:
        self.numbers[task] = reached

    def settle(self, choice: str, value: int) -> int:
        """The value that was chosen first, since later work has relied on it."""
        return self.numbers.setdefault(choice, value)


class Outlook:
    """How far a proof has got, and how long the rest may take.

    Methods count their work in estimated seconds. The clock then corrects the scale.
    """

    def __init__(self, done: float = 0.0) -> None:
        self.total: float | None = None  # None where there is no telling
        self.done = done
        self._first_reading: tuple[float, float] | None = None  # the clock, and `done`

    def advance(self, seconds: float) -> None:
        self.done += seconds
        self._first_reading = self._first_reading or (monotonic(), self.done)

    @property
    def share(self) -> float:
        return min(self.done / self.total, 1 - _LEAST_LEFT) if self.total else 0.0

    @property
    def seconds_left(self) -> float | None:
        if self.total is None:
            return None
        pace = 1.0
        if self._first_reading:
            clock, done = self._first_reading
            pace = (monotonic() - clock + _TRUST) / (self.done - done + _TRUST)
        return pace * (1 - self.share) * max(self.total, self.done)


@dataclass
class Search:
    """A method is `Work` that offers every solution of at most `limit` presses, and raises `bound`.

    Each offer lowers `limit` below itself, which leads to the shortest. With `wants_ties`, `start`
    is a shortest already, `limit` stays where it is, and the offers are gathered in `ties`.
    """

    part: Part
    start: int  # any solution; the methods count the others from it
    memory: int = MEMORY
    wants_ties: bool = False
    bound: int = field(init=False)  # every solution with fewer presses has been offered
    best: int = field(init=False)
    count: int = field(init=False)
    limit: int = field(init=False)
    ties: list[int] = field(default_factory=list)
    outlook: Outlook = field(default_factory=Outlook)
    notes: Notes = field(default_factory=Notes)
    levels: list[int] = field(default_factory=list)  # how far each information set has got

    def __post_init__(self) -> None:
        self.best, self.count = self.start, self.part.space.cost(self.start)
        self.bound = self.count % self.part.cost_step
        self.limit = self.count if self.wants_ties else self.count - self.part.cost_step

    @property
    def is_done(self) -> bool:
        return self.bound > self.limit

    def offer(self, solutions: Iterable[int]) -> None:
        if self.wants_ties:
            self.ties.extend(solutions)
            return
        for presses in solutions:
            count = self.part.space.cost(presses)
            if count <= self.limit:
                self.best, self.count, self.limit = presses, count, count - self.part.cost_step

    def raise_bound(self, bound: int) -> None:
        bound = min(bound, self.limit + 1)
        self.bound = max(self.bound, bound + (self.count - bound) % self.part.cost_step)

    def finish(self) -> None:
        self.raise_bound(self.limit + 1)


# Given solutions, each with an index into a table of quiet patterns, a comparison adds each
# solution to every pattern from its index on, and offers the sums that are within the limit.
# It notes how many it has done under the name of its task, and skips those.
Comparison: TypeAlias = Callable[
    [Search, str, Iterable[tuple[int, int]], Sequence[int]], Work[None]
]
