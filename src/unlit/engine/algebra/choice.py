"""What the rest of the engine asks of a reduced move matrix, and which method reduces it."""

from collections.abc import Iterator
from typing import Protocol

from unlit.engine.algebra.echelon import Dense
from unlit.engine.problem import MEMORY, Problem
from unlit.engine.work import Work, kept

DENSE_LIMIT = 150  # buttons; past about this many, a chase is quicker than reducing everything


class Algebra(Protocol):
    generators: int  # how many vectors `quiet` yields: the nullity, where the states are prime
    quiet_count: int  # how many quiet patterns there are, the empty one included

    def solve(self, change: int) -> int | None:
        """Any presses that add `change` to the lights."""

    def quiet(self) -> Iterator[int]:
        """Presses that generate the quiet patterns."""

    def transposed(self) -> Work["Algebra"]:
        """Its quiet patterns are the weighted sums of lights that no press changes."""


@kept
def algebra_of(problem: Problem, memory: int = MEMORY) -> Work[Algebra]:
    if problem.columns <= DENSE_LIMIT:
        return (yield from Dense.reduce(problem.space, problem.matrix))
    # These are off a small board's start-up path.
    from unlit.engine.algebra.rectangle import Rectangle
    from unlit.engine.algebra.sparse import DecisionOrder, Sparse

    if problem.rectangle:
        return Rectangle(*problem.rectangle)
    yield "reducing the equations"
    order = yield from DecisionOrder.plan(problem.space, problem.matrix)
    order.check_memory(problem.space, memory)
    return (yield from Sparse.reduce(problem.space, problem.matrix, order))
