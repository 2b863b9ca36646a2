"""Two ways to reduce a move matrix: all of it, or what a chase leaves over."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple, TypeAlias

from unlit.engine.algebra.echelon import Reduction
from unlit.engine.algebra.vectors import Ring

Links: TypeAlias = Mapping[int, Sequence[int]]


class Matrix(NamedTuple):
    """A matrix of zeros and ones, by lane: each button's lights, and each light's buttons."""

    lights_of: Links
    buttons_of: Links

    @classmethod
    def of(cls, lights_of: Links, lights: Sequence[int]) -> "Matrix":
        buttons_of: dict[int, list[int]] = {light: [] for light in lights}
        for button, changed in lights_of.items():
            for light in changed:
                buttons_of[light].append(button)
        return cls(lights_of, buttons_of)

    def transposed(self) -> "Matrix":
        return Matrix(self.buttons_of, self.lights_of)


class Dense:
    """Gauss-Jordan elimination of the whole matrix."""

    def __init__(self, ring: Ring, matrix: Matrix) -> None:
        self.ring, self.matrix = ring, matrix
        columns = matrix.lights_of.items()
        self.reduction = Reduction(
            ring, [(ring.unit(button), sum(map(ring.unit, lights))) for button, lights in columns]
        )
        self.reduction.echelon.clear_above()

    def solve(self, change: int) -> int | None:
        return self.reduction.solve(change)

    def kernel(self) -> Iterator[int]:
        return iter(self.reduction.kernel)

    def transposed(self) -> "Dense":
        return Dense(self.ring, self.matrix.transposed())


class Chase(NamedTuple):
    """An order in which to decide the buttons."""

    steps: Sequence[tuple[int, int]]  # a button, and the light that decides it
    unknowns: Sequence[int]  # buttons that no light decides
    leftovers: Sequence[int]  # lights that decide no button

    @classmethod
    def plan(cls, matrix: Matrix) -> "Chase":
        """Always work on the light with the fewest undecided buttons."""
        lights_of, buttons_of = matrix
        undecided = {light: len(buttons) for light, buttons in buttons_of.items()}
        queues: dict[int, deque[int]] = defaultdict(deque)  # by that number, with stale entries
        for light, count in undecided.items():
            queues[count].append(light)
        unknowns = [button for button, lights in lights_of.items() if not lights]
        steps, decided, count = [], set(unknowns), 1
        while len(decided) < len(lights_of):
            if not queues[count]:
                count += 1
            elif undecided[light := queues[count].popleft()] == count:
                button = next(filterfalse(decided.__contains__, buttons_of[light]))
                decided.add(button)
                if count == 1:
                    steps.append((button, light))
                else:
                    unknowns.append(button)
                for other in lights_of[button]:
                    undecided[other] = left = undecided[other] - 1
                    queues[left].append(other)
                count = max(1, count - 1)
        used = {light for _, light in steps}
        return cls(steps, unknowns, [light for light in undecided if light not in used])

    def reversed(self) -> "Chase":
        """Read backwards, a chase is one for the transposed matrix."""
        steps = [(light, button) for button, light in reversed(self.steps)]
        return Chase(steps, self.leftovers, self.unknowns)


class Sparse:
    """Chasing the lights, for any wiring. Only the unknowns need elimination."""

    def __init__(self, ring: Ring, matrix: Matrix, chase: Chase | None = None) -> None:
        self.ring, self.matrix = ring, matrix
        self.chase = chase or Chase.plan(matrix)
        self._buttons = max(matrix.lights_of) + 1
        self._lights = max(matrix.buttons_of) + 1

    @cached_property
    def reduction(self) -> Reduction:
        """The map from the unknowns to what they add to the leftover lights."""
        ring, lights_of = self.ring, self.matrix.lights_of
        units = map(ring.unit, range(len(self.chase.leftovers)))
        shares = self.transposed()._run(dict(zip(self.chase.leftovers, units, strict=True)))
        return Reduction(
            ring,
            [
                (ring.unit(index), ring.sum(shares[light] for light in lights_of[button]))
                for index, button in enumerate(self.chase.unknowns)
            ],
        )

    def solve(self, change: int) -> int | None:
        ring, buttons_of = self.ring, self.matrix.buttons_of
        wanted = ring.digits(change, self._lights)
        presses = self._run({}, wanted)
        missing = bytes(
            (wanted[light] - sum(presses[button] for button in buttons_of[light])) % ring.states
            for light in self.chase.leftovers
        )
        unknowns = self.reduction.solve(ring.from_digits(missing))
        if unknowns is None:
            return None
        chosen = ring.digits(unknowns, len(self.chase.unknowns))
        presses = self._run(dict(zip(self.chase.unknowns, chosen, strict=False)), wanted)
        return ring.from_digits(bytes(presses))

    def kernel(self) -> Iterator[int]:
        """One chase serves a batch of patterns, each in a lane of its own."""
        ring, count, rows = self.ring, len(self.chase.unknowns), self.reduction.kernel
        for first in range(0, len(rows), 64):
            batch = rows[first : first + 64]
            chosen = _transpose(ring, batch, count)
            presses = self._run(dict(zip(self.chase.unknowns, chosen, strict=True)))
            yield from _transpose(ring, presses, len(batch))

    def transposed(self) -> "Sparse":
        return Sparse(self.ring, self.matrix.transposed(), self.chase.reversed())

    def _run(self, unknowns: Mapping[int, int], wanted: bytes | None = None) -> list[int]:
        """Every button's presses, given those of the unknowns and the change to each light."""
        add, total, buttons_of = self.ring.add, self.ring.sum, self.matrix.buttons_of
        change: Mapping[int, int] | bytes = wanted or defaultdict(int)
        presses = [unknowns.get(button, 0) for button in range(self._buttons)]
        for button, light in self.chase.steps:
            so_far = total(map(presses.__getitem__, buttons_of[light]))
            presses[button] = add(change[light], so_far, -1)
        return presses


def _transpose(ring: Ring, vectors: Sequence[int], lanes: int) -> list[int]:
    digits = b"".join(ring.digits(vector, lanes) for vector in vectors)
    return [ring.from_digits(digits[lane::lanes]) for lane in range(lanes)]
