"""Depth-first search for a walk of at most so many steps, which remembers where it has failed."""

from math import inf
from random import Random
from typing import NamedTuple

from unlit.engine.walks.bound import NEVER, least_steps
from unlit.engine.walks.floor import Errand, Walk, cells_in
from unlit.engine.work import Work

_WORK_A_PAUSE = 1500  # a position takes about 10 of these, and one more for each visit due


class _Step(NamedTuple):
    """Steps sort into the order in which to try them."""

    least: int  # steps after this one
    ways_on: float  # a cell with few wrong neighbours is soon cut off, so it comes first
    cell: int
    due: int


class Deepening:
    """`bound` is the fewest steps that the errand can take, and rises as searches fail.

    `room` is how many positions it may remember. `dice` break ties, for a fresh start.
    """

    def __init__(self, errand: Errand, room: int, dice: Random | None = None) -> None:
        self.errand, self._room, self._dice = errand, room, dice
        self.bound = max(1, errand.due.bit_count())
        self._least: dict[int, int] = {}  # the steps still needed, by position

    def within(self, most: float = inf) -> Work[Walk | None]:
        """Once this has found a walk, or has been cancelled, it must not be called again.

        A position counts as failed from the moment that it is entered, which stops the search
        from going round in circles, but is true only once the whole search has failed.
        """
        errand, least, span = self.errand, self._least, self.errand.floor.span
        firsts: list[_Step] = []
        between_pauses = 1 + _WORK_A_PAUSE // (10 + errand.due.bit_count())
        for number, cell in enumerate(cells_in(errand.firsts), 1):
            firsts += self._steps(1 << cell, errand.due)
            if number % between_pauses == 0:
                yield None
        # For each position on the way: its key, the steps from it, and those not yet tried.
        stack = [(-1, firsts, sorted(firsts, reverse=True))]
        walk: Walk = []
        entered = 0
        while stack:
            position, steps, untried = stack[-1]
            if not untried:
                onward = (least.get(s.due * span + s.cell, s.least) for s in steps)
                least[position] = min(NEVER, 1 + min(onward, default=NEVER))
                stack.pop()
                del walk[-1:]
                continue
            estimate, _, cell, due = untried.pop()
            position, left = due * span + cell, most - len(stack)
            needed = least.get(position, estimate)
            if needed > left or needed >= NEVER:
                continue
            walk.append(cell)
            if not needed:
                return walk
            if len(least) > self._room:
                least.clear()
            least[position] = int(min(left + 1, NEVER))
            steps = self._steps(errand.floor.around[cell], due)
            stack.append((position, steps, sorted(steps, reverse=True)))
            entered += 1
            if entered % between_pauses == 0:
                yield None
        self.bound = max(self.bound, least[-1], int(min(most + 1, NEVER)))
        return None

    def _steps(self, nexts: int, due: int) -> list[_Step]:
        floor, exit = self.errand.floor, self.errand.exit
        steps = []
        for cell in cells_in(nexts & (due | floor.repeatable)):
            after = floor.after(due, cell)
            position = after * floor.span + cell
            least = self._least.get(position)
            if least is None:
                least = self._least[position] = least_steps(floor, cell, after, exit)
            ways_on = (floor.around[cell] & after).bit_count()
            tie_break = self._dice.random() if self._dice else 0
            steps.append(_Step(least, ways_on + tie_break, cell, after))
        return steps
