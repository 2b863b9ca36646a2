"""The par of every position, by breadth-first search back from the goals.

A set of positions is one integer, so a step is undone for all of them with a few masks and shifts.
"""

from collections.abc import Iterable

from unlit.engine.bitsets import Numbering
from unlit.engine.ordered.positions import Positions, Step, all_tried_from_goal
from unlit.engine.problem import Problem
from unlit.engine.work import Work, kept
from unlit.model.modes import Move

MOST_POSITIONS = 2**25  # a set of them is then 4 MB, and a table takes about a minute


class Table:
    def __init__(self, positions: Positions, solvable: int, planes: list[int], counts: list[int]):
        """`planes[n]` holds the positions whose par has bit `n` set."""
        self._positions, self._numbering = positions, Numbering(positions.radices)
        size = positions.size // 8 + 1
        # As bytes, since reading one bit of an integer copies it.
        self._solvable = solvable.to_bytes(size, "little")
        self._planes = [plane.to_bytes(size, "little") for plane in planes]
        self._solvable_count = solvable.bit_count()
        self.boards_by_par = counts  # at the first turn

    def par(self, position: bytes) -> int | None:
        byte, bit = divmod(self._numbering.number(position), 8)
        if not (self._solvable[byte] >> bit) & 1:
            return None
        return sum(((plane[byte] >> bit) & 1) << n for n, plane in enumerate(self._planes))

    def solution(self, position: bytes) -> Work[list[Move]]:
        par = self.par(position)
        if par is None:
            raise all_tried_from_goal(self._solvable_count)
        # A player pays for each change of button, so take the longest run that is on the way.
        moves: list[Move] = []
        while len(moves) < par:
            runs = [
                self._run(position, step.move, par - len(moves)) for step in self._positions.steps
            ]
            run, position = max(runs, key=lambda found: len(found[0]))
            moves += run
            yield None
        return moves

    def _run(self, position: bytes, move: Move, par: int) -> tuple[list[Move], bytes]:
        """One move for as long as it brings the par down, and where that ends."""
        run: list[Move] = []
        while True:
            onward = self._positions.after(position, move)
            nearer = [to for _, to in onward if self.par(to) == par - len(run) - 1]
            if not nearer:
                return run, position
            run.append(move)
            position = nearer[0]

    def board(self, par: int, index: int) -> list[int]:
        """The lights of one of the `boards_by_par[par]` boards."""
        chosen = int.from_bytes(self._solvable, "little")
        for bit, packed in enumerate(self._planes):
            plane = int.from_bytes(packed, "little")
            chosen &= plane if (par >> bit) & 1 else ~plane
        return self._numbering.digits(_nth_member(chosen, index))[:-1]


@kept
def table_of(problem: Problem, positions: Positions) -> Work[Table]:
    yield "trying every position"
    numbering = Numbering(positions.radices)
    first_turn = (1 << (positions.size // positions.turns)) - 1
    frontier = 0
    for goal in positions.goals:
        frontier |= _where(numbering, enumerate(goal))
    legal = []
    for step in positions.steps:
        legal.append(_where(numbering, step.needs.items()))
        yield None
    solvable, planes = 0, [0]
    counts: list[int] = []
    while frontier:
        par = len(counts)
        counts.append((frontier & first_turn).bit_count())
        solvable |= frontier
        if par.bit_length() > len(planes):
            planes.append(0)
        planes = [plane | frontier if (par >> n) & 1 else plane for n, plane in enumerate(planes)]
        earlier = 0
        for step, allowed in zip(positions.steps, legal, strict=True):
            earlier |= _undone(numbering, frontier, step) & allowed
            yield None
        frontier = (earlier | solvable) ^ solvable
    while not counts[-1]:
        counts.pop()
    return Table(positions, solvable, planes, counts)


def _where(numbering: Numbering, conditions: Iterable[tuple[int, range]]) -> int:
    """The positions in which some digits are each within a range."""
    members = (1 << numbering.size) - 1
    for digit, allowed in conditions:
        members &= numbering.below(digit, allowed.stop) ^ numbering.below(digit, allowed.start)
    return members


def _undone(numbering: Numbering, positions: int, step: Step) -> int:
    """Right for every position in which the step is legal; the others must be masked off."""
    offset = 0
    for digit, amount in step.adds.items():
        radix = numbering.radices[digit]
        allowed = step.needs.get(digit, range(radix))
        if allowed[-1] + amount < radix:  # it never wraps round, so it is part of one shift
            offset += amount * numbering.strides[digit]
        elif allowed[0] + amount >= radix:  # it always does
            offset += (amount - radix) * numbering.strides[digit]
        else:
            within, wrapped = numbering.add(positions, digit, radix - amount)
            positions = within | wrapped
    return positions >> offset if offset >= 0 else positions << -offset


def _nth_member(members: int, index: int) -> int:
    """Counting from the lowest, by halving the set."""
    skipped = 0
    while members > 1:
        half = members.bit_length() // 2
        low = members & ((1 << half) - 1)
        if index < low.bit_count():
            members = low
        else:
            members, index, skipped = members >> half, index - low.bit_count(), skipped + half
    return skipped
