"""Bounds on one part's worst par: hard boards from below, and averages from above."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from math import floor, gcd
from random import Random
from typing import NamedTuple

from unlit.engine.census import average_ceiling, worst_average
from unlit.engine.search import plan
from unlit.engine.search.parts import Part
from unlit.engine.search.state import Search
from unlit.engine.vectors import Space
from unlit.engine.work import Work, kept

_LANES_A_PAUSE = 4096

# One more press often lowers the par by one, so it takes two to move along a plateau.
_LEAST_STRIDE = 2
_MOST_FAILURES = 300  # in a row
_FEW_PATTERNS = 2**22  # up to this any board is proven within a second, so easy ones are skipped


class Kind(NamedTuple):
    """Buttons that every quiet pattern presses equally often.

    Swapping two of them changes no par, so only how many of each kind are pressed matters.
    """

    lanes: list[int]
    shifts: range  # how often the quiet patterns press it; with prime states, any number of times

    @property
    def left_over(self) -> int:
        """How many buttons remain, once they are put in groups of one for each shift."""
        return len(self.lanes) % len(self.shifts)


@kept
def kinds_of(part: Part) -> Work[list[Kind]]:
    space = part.space
    rows = (space.digits(row, space.length(part.mask)) for row in part.rows)
    lanes_by_column = defaultdict(list)
    for lane, column in enumerate(zip(*rows, strict=True)):
        if any(column):
            lanes_by_column[column].append(lane)
        if lane % _LANES_A_PAUSE == 0:
            yield None
    return [
        Kind(lanes, range(0, space.states, gcd(space.states, *column)))
        for column, lanes in lanes_by_column.items()
    ]


def even_spread(part: Part, kinds: list[Kind]) -> int:
    """Presses that no quiet pattern shortens: with two states, half of each kind, rounded down.

    A group of buttons that is pressed once for each shift costs the same however it is shifted,
    and the buttons that are left over cost nothing as they stand.
    """
    space = part.space
    digits = bytearray(space.length(part.mask))
    for kind in kinds:
        step = kind.shifts.step
        groups = (range(first, space.states, step) for first in range(step))
        dearest = max(groups, key=lambda group: sum(space.prices[times] for times in group))
        for index, lane in enumerate(kind.lanes[kind.left_over :]):
            digits[lane] = dearest[index % len(dearest)]
    return space.from_digits(digits)


@dataclass
class Worst:
    """The board that `presses` solve has the par `low`, and no board has a par above `high`.

    That holds at every moment, so a method can be stopped at any.
    """

    part: Part
    high: int
    low: int = 0
    presses: int = 0

    @property
    def is_proven(self) -> bool:
        return self.low == self.high

    def offer(self, presses: int) -> Work[None]:
        """Prove the par of the board that these presses solve, and keep it unless it is easier."""
        search = Search(self.part, presses)
        yield from plan.prove(search)
        if search.is_done and search.count >= self.low:
            self.low, self.presses = search.count, search.best


def ceiling_by_rank(part: Part) -> int:
    """Some solution leaves alone every button that leads a quiet pattern with a single press."""
    space = part.space
    leaders = sum(space.lead(row) == 1 for row in part.rows)
    return (part.buttons - leaders) * max(space.prices)


def ceiling_by_averages(part: Part) -> Work[int]:
    """The shortest solution is no longer than the average one, and that holds layer by layer.

    Take the quiet patterns in turn, and let each one's *layer* be its buttons that are in no
    earlier one. Then go back from the last, and add the multiple of each that makes its layer
    cheapest, which leaves the later layers alone. Each layer's average may be rounded down, so
    those with a fraction to lose are taken first.
    """
    space, layers, ceiling = part.space, list(part.rows), 0
    while layers:
        uneven = (layer for layer in layers if _average(space, layer).denominator > 1)
        chosen = next(uneven, layers[0])
        ceiling += floor(_average(space, chosen))
        others = ~space.support(chosen)
        layers = [layer & others for layer in layers if layer & others]
        yield None
    return min(ceiling, average_ceiling(part))


def _average(space: Space, layer: int) -> Fraction:
    """The most that some presses can cost, on average over the multiples of a layer."""
    if space.is_field:
        buttons = space.support(layer).bit_count() // space.lane_bits
        return buttons * worst_average(space, 1)
    entries = Counter(space.entries(layer).values())
    averages = (
        buttons * worst_average(space, gcd(space.states, times))
        for times, buttons in entries.items()
    )
    return sum(averages, Fraction())


def climb(worst: Worst) -> Work[None]:
    """Look for a harder board by adding presses to the shortest solution of the hardest so far.

    It adds more at a time while that works, so a large part needs few searches.
    """
    space, random = worst.part.space, Random(0)
    lanes, length = list(space.entries(worst.part.mask)), space.length(worst.part.mask)
    dearer_than = [
        [other for other in range(space.states) if space.prices[other] > price]
        for price in space.prices
    ]
    stride = len(lanes) if worst.part.size <= _FEW_PATTERNS else _LEAST_STRIDE
    failures = 0
    while failures < _MOST_FAILURES and not worst.is_proven:
        digits = bytearray(space.digits(worst.presses, length))
        choices = [lane for lane in lanes if dearer_than[digits[lane]]]
        count = min(len(choices), random.randint(stride // 2, stride))
        for lane in random.sample(choices, count):
            digits[lane] = random.choice(dearer_than[digits[lane]])
        before = worst.low
        yield from worst.offer(space.from_digits(digits))
        if worst.low > before:
            stride, failures = min(2 * stride, len(lanes)), 0
        else:
            stride, failures = max(_LEAST_STRIDE, stride // 2), failures + 1
        yield None
