"""Chasing the lights, for any wiring. Only what the chase leaves over needs elimination.

A light with one undecided button decides that button. Where there is no such light, a button
becomes an *unknown*. The lights that decide nothing are *leftovers*: equations in the unknowns.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from math import gcd
from typing import NamedTuple

from unlit.engine.algebra.echelon import Reduction, span_size
from unlit.engine.problem import Matrix
from unlit.engine.vectors import Space
from unlit.engine.work import Work, finish
from unlit.model.errors import BadInput

_BATCH = 64  # quiet patterns to a chase; each has a lane, so 64 bits cost little more than one
_STEPS_A_PAUSE = 256


class DecisionOrder(NamedTuple):
    steps: Sequence[tuple[int, int]]  # a button, and the light that decides it
    unknowns: Sequence[int]
    leftovers: Sequence[int]
    idle_buttons: Sequence[int]  # these change nothing, and need no elimination
    fixed_lights: Sequence[int]  # nothing changes these

    @classmethod
    def plan(cls, space: Space, matrix: Matrix) -> Work["DecisionOrder"]:
        """Always work on the light with the fewest undecided buttons."""
        lights_of, buttons_of = matrix
        undecided = {light: len(buttons) for light, buttons in buttons_of.items() if buttons}
        queues: dict[int, deque[int]] = defaultdict(deque)  # by that number, with stale entries
        for light, count in undecided.items():
            queues[count].append(light)
        idle = [button for button, lights in lights_of.items() if not lights]
        decided = set(idle)
        steps, unknowns, fewest = [], [], 1
        while len(decided) < len(lights_of):
            if not queues[fewest]:
                fewest += 1
                continue
            light = queues[fewest].popleft()
            if undecided[light] != fewest:
                continue
            button = next(button for button in buttons_of[light] if button not in decided)
            decided.add(button)
            if fewest == 1 and gcd(buttons_of[light][button], space.states) == 1:
                steps.append((button, light))
            else:
                unknowns.append(button)
            for other in lights_of[button]:
                undecided[other] -= 1
                queues[undecided[other]].append(other)
            fewest = max(1, fewest - 1)
            if len(decided) % _STEPS_A_PAUSE == 0:
                yield None
        used = {light for _, light in steps}
        leftovers = [light for light in undecided if light not in used]
        fixed = [light for light, buttons in buttons_of.items() if not buttons]
        return cls(steps, unknowns, leftovers, idle, fixed)

    def reversed(self) -> "DecisionOrder":
        """Read backwards, an order is one for the transposed matrix."""
        steps = [(light, button) for button, light in reversed(self.steps)]
        return DecisionOrder(
            steps, self.leftovers, self.unknowns, self.fixed_lights, self.idle_buttons
        )

    def check_memory(self, space: Space, memory: int) -> None:
        """Each step holds a vector over what is left, and so do both halves of its elimination."""
        left = max(len(self.unknowns), len(self.leftovers))
        needed = (len(self.steps) + 3 * left) * left * space.lane_bits // 8
        if needed > memory:
            raise BadInput(
                f"the algebra of these rules needs about {needed >> 20:,} MB",
                option="memory",
                remedy="allow more",
            )


class Sparse:
    """The `Algebra` that chases, and eliminates only the leftovers."""

    def __init__(
        self, space: Space, matrix: Matrix, order: DecisionOrder, reduction: Reduction
    ) -> None:
        self._space, self._matrix, self._order, self._reduction = space, matrix, order, reduction
        idle = len(order.idle_buttons)
        self.generators = len(reduction.kernel) + idle
        self.quiet_count = span_size(space, reduction.kernel) * space.states**idle

    @classmethod
    def reduce(cls, space: Space, matrix: Matrix, order: DecisionOrder) -> Work["Sparse"]:
        """One chase of the transposed matrix gives what each unknown adds to the leftovers."""
        units = {light: space.unit(index) for index, light in enumerate(order.leftovers)}
        shares = yield from _chase(space, matrix.transposed(), order.reversed(), units)
        columns = []
        for index, button in enumerate(order.unknowns):
            columns.append((space.unit(index), space.combine(shares, matrix.lights_of[button])))
            yield None
        return cls(space, matrix, order, (yield from Reduction.of(space, columns)))

    def solve(self, change: int) -> int | None:
        space, order, buttons_of = self._space, self._order, self._matrix.buttons_of
        wanted = space.digits(change, max(buttons_of, default=0) + 1)
        if any(wanted[light] for light in order.fixed_lights):
            return None
        presses = self._presses({}, wanted)
        missing = bytes(
            (wanted[light] - space.combine(presses, buttons_of[light])) % space.states
            for light in order.leftovers
        )
        unknowns = self._reduction.solve(space.from_digits(missing))
        if unknowns is None:
            return None
        chosen = {order.unknowns[index]: times for index, times in space.entries(unknowns).items()}
        return space.from_digits(bytes(self._presses(chosen, wanted)))

    def quiet(self) -> Iterator[int]:
        space, unknowns, rows = self._space, self._order.unknowns, self._reduction.kernel
        yield from map(space.unit, self._order.idle_buttons)
        for first in range(0, len(rows), _BATCH):
            batch = rows[first : first + _BATCH]
            chosen = _transpose(space, batch, len(unknowns))
            presses = self._presses(dict(zip(unknowns, chosen, strict=True)))
            yield from _transpose(space, presses, len(batch))

    def transposed(self) -> Work["Sparse"]:
        return Sparse.reduce(self._space, self._matrix.transposed(), self._order.reversed())

    def _presses(self, unknowns: Mapping[int, int], wanted: bytes | None = None) -> list[int]:
        return finish(_chase(self._space, self._matrix, self._order, unknowns, wanted))


def _chase(
    space: Space,
    matrix: Matrix,
    order: DecisionOrder,
    unknowns: Mapping[int, int],
    wanted: bytes | None = None,
) -> Work[list[int]]:
    """Every button's presses, given those of the unknowns and the change to each light."""
    presses = [unknowns.get(button, 0) for button in range(max(matrix.lights_of, default=0) + 1)]
    for number, (button, light) in enumerate(order.steps):
        amounts = matrix.buttons_of[light]
        missing = space.add(wanted[light] if wanted else 0, space.combine(presses, amounts), -1)
        if amounts[button] != 1:
            missing = space.scale(missing, pow(amounts[button], -1, space.states))
        presses[button] = missing
        if number % _STEPS_A_PAUSE == 0:
            yield None
    return presses


def _transpose(space: Space, vectors: Sequence[int], lanes: int) -> list[int]:
    digits = b"".join(space.digits(vector, lanes) for vector in vectors)
    return [space.from_digits(digits[lane::lanes]) for lane in range(lanes)]
