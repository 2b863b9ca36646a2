"""A round, with no records: a layout and its moves. All else follows by replaying them.

A move is a whole number: `n` presses button `n`, counted from 0, and `-1 - n` presses it backward.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from unlit.model import limits
from unlit.model.board import Board
from unlit.model.errors import whole_number
from unlit.model.modes import IllegalMove, Move
from unlit.model.rules import Rules

Action: TypeAlias = int | Literal["undo", "restart"]

MOST_MOVES = 20_000  # fifty for each button of the largest game


@dataclass(frozen=True)
class Round:
    layout: Board
    moves: tuple[int, ...]
    board: Board  # the layout after those moves

    @classmethod
    def replayed(cls, layout: Board, moves: Sequence[int] = ()) -> "Round":
        """Raises `BadInput` if the moves could not have been made."""
        rules = layout.rules
        named = {number: move_of(rules, number) for number in set(moves)}
        return cls(layout, tuple(moves), layout.press(*(named[number] for number in moves)))

    @property
    def is_finished(self) -> bool:
        return self.board.is_solved

    def prefix(self, length: int) -> "Round":
        return Round.replayed(self.layout, self.moves[:length])

    def after(self, action: Action) -> "Round":
        """An illegal move is not made, and not counted."""
        if action == "restart":
            return self.prefix(0)
        if action == "undo":
            return self.prefix(max(0, len(self.moves) - 1))
        limits.check(len(self.moves) + 1, MOST_MOVES, "moves in one round")
        try:
            board = self.board.press(move_of(self.layout.rules, action))
        except IllegalMove:
            return self
        return Round(self.layout, (*self.moves, action), board)


def move_of(rules: Rules, number: int) -> Move:
    count = len(rules.buttons)
    whole_number("a button", number, -count if rules.two_way else 0, count - 1)
    if number < 0:
        return Move(rules.buttons[-1 - number], -1)
    return Move(rules.buttons[number], 1)


def numbers_of(rules: Rules, moves: Iterable[Move]) -> list[int]:
    index = {name: number for number, name in enumerate(rules.buttons)}
    return [index[button] if direction == 1 else -1 - index[button] for button, direction in moves]
