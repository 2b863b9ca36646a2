"""What the engine asks of a shape's equations, and the answer for any wiring."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from unlit.engine.algebra.echelon import Echelon, span_size
from unlit.engine.algebra.matrices import Dense, Matrix, Sparse
from unlit.engine.algebra.vectors import as_vector, ring_of
from unlit.model.shapes import Shape
from unlit.model.values import Values

DENSE_LIMIT = 150  # buttons; past this a chase is quicker than reducing everything
_FEW = 64


class System(ABC):
    """The equations of one shape, modulo one number of states."""

    fan_out: int  # the most lights that one press changes
    generators: int  # how many vectors `quiet` yields: the nullity, where the states are prime
    quiet_count: int  # how many quiet patterns there are, the empty one included

    def __init__(self, shape: Shape, states: int) -> None:
        self.shape, self.ring = shape, ring_of(states)

    @abstractmethod
    def solve(self, change: Values) -> tuple[Values, int] | None:
        """Presses that add `change` to the lights, and their number."""

    @abstractmethod
    def quiet(self) -> Iterator[int]:
        """Vectors of presses that generate the quiet patterns."""

    @abstractmethod
    def checks(self) -> Iterator[int]:
        """Vectors of weights that generate every weighted sum that no press changes."""

    def steps(self, change: Values) -> int:
        """How many single steps of single lights a change is."""
        return change.total()

    @cached_property
    def few_quiet(self) -> list[int] | None:
        """All the quiet patterns, where trying each is quicker than planning a search."""
        if self.quiet_count > _FEW or len(self.shape.buttons) > 10_000:
            return None
        return list(self.ring.span(Echelon(self.ring, self.quiet()).rows))

    def small_checks(self) -> Iterator[int]:
        """Like `checks`, but where there are few, all of them, with the fewest lights first."""
        return iter(self._all_checks) if self._all_checks else self.checks()

    @cached_property
    def _all_checks(self) -> list[int] | None:
        ring = self.ring
        first = list(islice(self.checks(), 9))
        if len(first) > 8 or span_size(ring, rows := Echelon(ring, first).rows) > 256:
            return None
        return sorted(ring.span(rows), key=lambda w: (ring.support(w).bit_count(), ring.weight(w)))


class Wired(System):
    """Any shape. Its move matrix comes from asking each button what it changes."""

    def __init__(self, shape: Shape, states: int) -> None:
        super().__init__(shape, states)
        ring = self.ring
        lanes = {place: ring.lane(shape.lights, place) for place in shape.lights.places}
        lights_of = {
            ring.lane(shape.buttons, button): [lanes[light] for light in shape.changes(button)]
            for button in shape.buttons.places
        }
        method = Dense if len(lights_of) <= DENSE_LIMIT else Sparse
        self._method = method(ring, Matrix.of(lights_of, list(lanes.values())))
        self.fan_out = max(map(len, lights_of.values()))
        self.generators = len(self._method.reduction.kernel)
        self.quiet_count = span_size(ring, self._method.reduction.kernel)

    def solve(self, change: Values) -> tuple[Values, int] | None:
        presses = self._method.solve(as_vector(change))
        if presses is None:
            return None
        return self.ring.values(self.shape.buttons, presses), self.ring.weight(presses)

    def quiet(self) -> Iterator[int]:
        return self._method.kernel()

    def checks(self) -> Iterator[int]:
        return self._transposed.kernel()

    @cached_property
    def _transposed(self) -> Dense | Sparse:
        return self._method.transposed()
