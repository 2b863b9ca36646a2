"""The tutor: the chase from any position, one press at a time, with a reason for each.

A lesson depends on the board alone, so a player who wanders off just gets a new one.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

from unlit.engine.chase import Walkthrough, walk_through
from unlit.model.board import Board

Stage = Literal["chase", "top", "finish"]  # the last is the chase that ends dark


class Step(TypedDict):
    button: int
    stage: Stage
    row: int  # steps of one stage and row may be made in any order
    reason: str


class Lesson(NamedTuple):
    chase: Walkthrough
    steps: list[Step]
    ending: str  # what to say when no steps are left


def lesson(board: Board) -> Lesson:
    start, made = _before_top_presses(board)
    chase, cells = walk_through(start), board.rules.lights

    def under(stage: Stage, places: list[int]) -> list[Step]:
        steps = []
        for place in places:
            reason = f"{cells[place - cells.columns]} is lit, so press {cells[place]}, under it."
            steps.append(Step(button=place, stage=stage, row=place // cells.columns, reason=reason))
        return steps

    if chase.top is None:
        ending = "The table cannot clear this bottom row, so this board is impossible."
        return Lesson(chase, under("chase", chase.first), ending)
    given = f"For that bottom row the table gives {_listed([str(cells[p]) for p in chase.top])}."
    top = [
        Step(button=place, stage="top", row=0, reason=f"{given} Press {cells[place]} now.")
        for place in chase.top
        if place not in made
    ]
    first = under("chase" if top else "finish", chase.first)
    return Lesson(chase, [*first, *top, *under("finish", chase.second)], "The board is dark.")


def _before_top_presses(board: Board) -> tuple[Board, set[int]]:
    """If some but not all of the table's presses have been made: the board before, and those.

    The chase left the top row dark, so the row now shows which were pressed, given the first.
    """
    cells = board.rules.lights
    for presses_first in (False, True):
        before = board.press(cells[0]) if presses_first else board
        made = {0} if presses_first else set()
        for column in range(1, cells.columns):
            if before.lights.at(column - 1):
                before = before.press(cells[column])
                made.add(column)
        chase = walk_through(before)
        if made and not chase.first and made < set(chase.top or ()):
            return before, made
    return board, set()


def _listed(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def pairs(presses: Sequence[int]) -> dict[int, int]:
    """How many pairs of presses cancelled on each button."""
    return {button: times // 2 for button, times in Counter(presses).items() if times > 1}
