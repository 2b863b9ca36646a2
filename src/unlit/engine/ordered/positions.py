"""A puzzle as positions, the legal steps between them, and what a search among them has found.

A *position* has a digit for each light, by index, and a last one for the turn.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple

from unlit.engine.problem import Problem
from unlit.engine.work import Work, kept
from unlit.model.answers import Unsolvable
from unlit.model.board import Board
from unlit.model.modes import MODES, Move
from unlit.model.rules import Rules

_BYTES_A_POSITION = 300  # in a Python dict, besides its digits
_METHODS = 3  # that may run at once, and share the memory


class Step(NamedTuple):
    """A move, on one turn."""

    move: Move
    lane: int  # its button's, in a vector of presses
    needs: dict[int, range]  # by digit
    adds: dict[int, int]  # by digit, modulo its radix

    def is_legal(self, position: bytes | bytearray) -> bool:
        needs = self.needs.items()
        return not needs or all(position[digit] in allowed for digit, allowed in needs)


class Positions:
    def __init__(self, rules: Rules, steps: list[Step]) -> None:
        self.steps = steps
        self._steps_of: dict[Move, list[Step]] = {}
        for step in steps:
            self._steps_of.setdefault(step.move, []).append(step)
        self.turns = MODES[rules.mode].turns
        self.radices = [rules.states] * len(rules.lights) + [self.turns]
        self.size = prod(self.radices)
        # For each goal, the states that each digit may have.
        self.goals = [
            [
                range(rules.states) if place in rules.ignored_places else range(state, state + 1)
                for place, state in zip(rules.lights.places, goal.listed(), strict=True)
            ]
            + [range(self.turns)]
            for goal in rules.goals()
        ]
        self.goal_count = sum(prod(len(allowed) for allowed in goal) for goal in self.goals)

    def is_goal(self, position: bytes) -> bool:
        return any(all(map(range.__contains__, goal, position)) for goal in self.goals)

    def goal_positions(self) -> list[bytes]:
        return [bytes(digits) for goal in self.goals for digits in product(*goal)]

    def after(self, position: bytes, only: Move | None = None) -> Iterator[tuple[Step, bytes]]:
        """Each legal step, or that of one move, and where it leads."""
        for step in self._steps_of[only] if only else self.steps:
            if step.is_legal(position):
                yield step, self.moved(position, step)

    def before(self, position: bytes) -> Iterator[tuple[Step, bytes]]:
        """Each step that leads here, and from where."""
        for step in self.steps:
            earlier = self.moved(position, step, -1)
            if step.is_legal(earlier):
                yield step, earlier

    def moved(self, position: bytes, step: Step, sign: int = 1) -> bytes:
        digits = bytearray(position)
        for digit, amount in step.adds.items():
            digits[digit] = (digits[digit] + sign * amount) % self.radices[digit]
        return bytes(digits)


def position_of(board: Board) -> bytes:
    return bytes([*board.lights.listed(), board.turn])


@kept
def positions_of(problem: Problem, rules: Rules) -> Work[Positions]:
    """Ask the mode, once, what each move needs and adds on each turn."""
    mode, shape, states = MODES[rules.mode], rules.shape, rules.states
    digit_of = {place: index for index, place in enumerate(rules.lights.places)}
    turn_digit = len(digit_of)
    steps = []
    for button in rules.buttons.places:
        if button in rules.locked_places:
            continue
        for direction, turn in product(rules.directions, range(mode.turns)):
            wanted = mode.needs(shape, states, button, direction, turn)
            needs = {digit_of[light]: allowed for light, allowed in wanted.items()}
            added = mode.adds(shape, button, direction).items()
            adds = {digit_of[light]: amount % states for light, amount in added if amount % states}
            if mode.turns > 1:
                needs[turn_digit], adds[turn_digit] = range(turn, turn + 1), 1
            if all(needs.values()):
                move = Move(rules.buttons.name(button), direction)
                steps.append(Step(move, problem.space.lane(rules.buttons, button), needs, adds))
        yield None
    return Positions(rules, steps)


@dataclass
class Findings:
    """A method is `Work` that offers solutions, raises `bound`, or raises `Unsolvable`."""

    positions: Positions
    start: bytes
    memory: int
    best: Sequence[Move] | None = None
    bound: int = 0  # no solution has fewer moves

    @property
    def is_proven(self) -> bool:
        return self.best is not None and self.bound >= len(self.best)

    @property
    def room(self) -> int:
        """How many positions a method may remember."""
        return self.memory // (_METHODS * (_BYTES_A_POSITION + 2 * len(self.start)))

    def offer(self, moves: Sequence[Move]) -> None:
        if self.best is None or len(moves) < len(self.best):
            self.best = moves

    def raise_bound(self, bound: int) -> None:
        self.bound = max(self.bound, bound)


def all_tried_from_start(count: int) -> Unsolvable:
    return Unsolvable(
        f"Every position that legal moves can reach was tried ({count:,} in all), "
        "and none is the goal."
    )


def all_tried_from_goal(count: int) -> Unsolvable:
    return Unsolvable(
        f"Every position from which legal moves reach the goal was tried ({count:,} in all), "
        "and this is not one of them."
    )
