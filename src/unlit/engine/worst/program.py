"""A part's worst par as an integer program.

A variable counts the buttons of one kind that are pressed so many times. The last one is the par,
which is to be as high as can be, and no more than the presses cost with any quiet pattern added.

The presses need not be a shortest solution themselves, so each board is there once for every quiet
pattern. `_one_of_each` chooses among those copies in a way that cuts the search many times over.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice

from unlit.engine.highs import Constraint, maximising
from unlit.engine.search.parts import Part
from unlit.engine.work import Work
from unlit.engine.worst.bounds import Kind, Worst, kinds_of


def by_program(worst: Worst) -> Work[None]:
    """Ask for a board harder than the one in hand, until there is none, which is the proof.

    Starting afresh from each harder board lets the solver simplify the program for the new par.
    """
    program = _Program(worst.part, (yield from kinds_of(worst.part)))
    constraints = list(program.constraints())
    before = None
    while not worst.is_proven and worst.low != before:
        before = worst.low
        ranges = [*program.ranges(), range(worst.low + 1, worst.high + 1)]
        with closing(maximising(ranges, constraints, {program.par: 1})) as reports:
            for values, bound in reports:
                if values:
                    yield from worst.offer(program.presses(values))
                worst.high = max(worst.low, bound)
                if worst.low > before:
                    break
                yield None


class _Program:
    def __init__(self, part: Part, kinds: list[Kind]) -> None:
        self._part, self._space = part, part.space
        # Kinds that cannot be spread evenly are what the proof turns on, so they go first.
        self._kinds = sorted(kinds, key=lambda kind: (not kind.left_over, len(kind.lanes)))
        self._times = range(1, self._space.states)
        self.par = len(kinds) * len(self._times)  # the index of the last variable

    def ranges(self) -> list[range]:
        return [range(len(kind.lanes) + 1) for kind in self._kinds for _ in self._times]

    def constraints(self) -> Iterator[Constraint]:
        space = self._space
        for index, kind in enumerate(self._kinds):
            pressed = (self._variable(index, times) for times in self._times)
            yield Constraint(dict.fromkeys(pressed, 1), high=len(kind.lanes))
        patterns = [
            [space.entry(pattern, kind.lanes[0]) for kind in self._kinds]
            for pattern in space.span(self._part.rows)
        ]
        for shifts in patterns:
            weights, unpressed = {self.par: -1}, 0
            for index, shift in enumerate(shifts):
                weights |= self._weights(index, shift)
                unpressed += self._unpressed_cost(index, shift)
            yield Constraint(weights, low=-unpressed)
        yield from self._one_of_each(patterns)

    def _one_of_each(self, patterns: list[list[int]]) -> Iterator[Constraint]:
        """Of a board's copies, keep those in which the first kind is cheapest.

        The patterns that leave that kind alone can still make the next one cheapest, and so on.
        """
        for index in range(len(self._kinds)):
            as_it_stands = self._weights(index, 0)
            for shift in {shifts[index] for shifts in patterns} - {0}:
                shifted = self._weights(index, shift)
                dearer_by = {at: shifted[at] - as_it_stands[at] for at in shifted}
                yield Constraint(dearer_by, low=-self._unpressed_cost(index, shift))
            patterns = [shifts for shifts in patterns if not shifts[index]]

    def presses(self, values: Sequence[int]) -> int:
        digits = bytearray(self._space.length(self._part.mask))
        for index, kind in enumerate(self._kinds):
            lanes = iter(kind.lanes)
            for times in self._times:
                for lane in islice(lanes, values[self._variable(index, times)]):
                    digits[lane] = times
        return self._space.from_digits(digits)

    def _variable(self, index: int, times: int) -> int:
        return index * len(self._times) + times - 1

    def _unpressed_cost(self, index: int, shift: int) -> int:
        """What a kind costs under a shift, if all its variables are 0."""
        return len(self._kinds[index].lanes) * self._space.prices[shift]

    def _weights(self, index: int, shift: int) -> dict[int, int]:
        """What each of a kind's variables adds to that."""
        prices, states = self._space.prices, self._space.states
        return {
            self._variable(index, times): prices[(times + shift) % states] - prices[shift]
            for times in self._times
        }
