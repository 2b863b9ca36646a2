"""The rank and the nullity of each member of a family: of graphs, or of any rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, groupby, islice
from typing import Any, NamedTuple

import numpy as np

from unlit.engine.algebra.echelon import Echelon
from unlit.engine.algebra.ranks import ranks
from unlit.engine.analyze import analyze
from unlit.engine.vectors import space_of
from unlit.engine.work import finish
from unlit.formats import graph6
from unlit.model import limits
from unlit.model.errors import BadInput, ParseError, whole_number
from unlit.model.graphs import reach_of
from unlit.model.keywords import flag
from unlit.model.phrases import quoted
from unlit.model.rules import Rules
from unlit.model.values import Array

_BATCH = 4096  # lines taken from an iterable at once


class Ranked(NamedTuple):
    """A member of a family, as it was given. The numbers are None where `analyze` has none."""

    member: Any
    rank: int | None
    nullity: int | None


class Batch(NamedTuple):
    """Several members, with an array of each number."""

    members: Sequence[Any]
    ranks: Array
    nullities: Array

    def each(self) -> Iterator[tuple[Any, int, int]]:
        return zip(self.members, self.ranks.tolist(), self.nullities.tolist(), strict=True)


def sweep(family: Iterable[Any], *, states: int = 2, include_self: bool = True) -> Iterator[Ranked]:
    """A `(member, rank, nullity)` for each member of a family, in order.

    A member is a line of graph6, sparse6 or digraph6, or a graph as `Rules.from_graph` takes it.
    `states`, which must be prime, and `include_self` are for those. It may also be `Rules`.

    >>> [(line, nullity) for line, rank, nullity in sweep(["Bg", "Bw"])]
    [('Bg', 0), ('Bw', 2)]
    >>> [each.nullity for each in sweep(map(Rules.grid, range(1, 10)))]
    [0, 0, 0, 4, 2, 0, 0, 0, 8]
    """
    batches = Sweep(states, include_self).of_family(family)
    return (Ranked(*found) for batch in batches for found in batch.each())


def count_by_nullity(
    family: Iterable[Any], *, states: int = 2, include_self: bool = True
) -> list[int]:
    """How many members have each nullity, from 0 to the highest. It takes what `sweep` takes.

    >>> count_by_nullity(["B?", "BO", "BW", "Bw"])
    [2, 1, 1]
    """
    return tally(Sweep(states, include_self).of_family(family))


def tally(batches: Iterable[Batch]) -> list[int]:
    counts: Counter[int] = Counter()
    for batch in batches:
        if batch.nullities.dtype == object:  # it holds None
            raise BadInput(f"{quoted(batch.members[0])} has no nullity to count")
        counts.update(dict(enumerate(np.bincount(batch.nullities).tolist())))
    return [counts[nullity] for nullity in range(len(counts))]


class Sweep:
    """One pass over a family. It counts the members, so that an error can say where it is."""

    def __init__(self, states: int, include_self: bool) -> None:
        self._states = whole_number("the number of states", states, 2, limits.STATES)
        self._include_self = flag("include_self", include_self)
        self._passed = 0
        if not space_of(self._states).is_field:
            raise BadInput(f"rank and nullity need a prime number of states, and {states} is not")
        # Once glibc has freed a block this large, it keeps each batch's memory for the next.
        # To hand it back to the system every time nearly doubles the cost of a sweep.
        np.empty(2**24, np.uint8)

    def of_file(self, chunks: Iterable[bytes]) -> Iterator[Batch]:
        for lines in map(graph6.bare, graph6.batches(chunks)):
            yield from self._of_lines(lines, lines)

    def of_family(self, family: Iterable[Any]) -> Iterator[Batch]:
        if isinstance(family, str | bytes):
            raise BadInput(f"a family is a list of lines or an open file, not {quoted(family)}")
        for kind, members in groupby(family, type):
            if not issubclass(kind, str | bytes):
                yield from map(self._of_one, members)
                continue
            while given := list(islice(members, _BATCH)):
                lines = given
                if issubclass(kind, bytes):
                    lines = [line.decode(errors="replace") for line in given]
                yield from self._of_lines(graph6.bare(lines), given)

    def _of_lines(self, lines: list[str], members: list[Any]) -> Iterator[Batch]:
        try:
            batch = self._ranked(lines, members)
        except BadInput as error:
            if len(lines) == 1:
                raise ParseError.of(error, line=self._passed + 1) from None
            # Halving finds the first bad line, and answers all those before it.
            half = len(lines) // 2
            yield from self._of_lines(lines[:half], members[:half])
            yield from self._of_lines(lines[half:], members[half:])
        else:
            self._passed += len(lines)
            yield batch

    def _ranked(self, lines: list[str], members: list[Any]) -> Batch:
        rank, size = np.zeros(len(lines), np.intp), np.full(len(lines), -1)
        for where, stack in graph6.matrices(lines):
            if self._include_self:
                stack[range(len(stack)), range(len(stack))] = 1
            rank[where], size[where] = ranks(stack, self._states), len(stack)
        is_graph = size >= 0
        if not is_graph.all():
            members, rank, size = list(compress(members, lines)), rank[is_graph], size[is_graph]
        return Batch(members, rank, size - rank)

    def _of_one(self, member: object) -> Batch:
        self._passed += 1
        try:
            found = _of_rules(member) if isinstance(member, Rules) else self._of_graph(member)
        except BadInput as error:
            raise ParseError.of(error, within=f"member {self._passed:,}") from None
        rank, nullity = found
        return Batch([member], np.array([rank]), np.array([nullity]))

    def _of_graph(self, graph: object) -> tuple[int, int]:
        reach, space = reach_of(graph), space_of(self._states)
        limits.check(len(reach), limits.NAMES, "vertices")
        if any(weight not in (None, 1) for row in reach.values() for weight in row.values()):
            raise BadInput("this graph has weights; give Rules.from_graph(graph, weights=...)")
        units = {node: space.unit(lane) for lane, node in enumerate(reach)}
        rows = (
            sum(map(units.__getitem__, row)) | (units[node] if self._include_self else 0)
            for node, row in reach.items()
        )
        rank = len(finish(Echelon.of(space, rows)).rows)
        return rank, len(reach) - rank


def _of_rules(rules: Rules) -> tuple[int | None, int | None]:
    facts = analyze(rules)
    return facts.rank, facts.nullity
