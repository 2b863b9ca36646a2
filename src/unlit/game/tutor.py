"""The tutor: the chase from any position, one press at a time, with a reason for each.

A lesson depends on the board alone, so a player who wanders off just gets a new one.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from unlit.engine.chase import Walkthrough, walk_through
from unlit.model.board import Board


class Step(NamedTuple):
    button: int
    stage: str  # chase, top, or finish for the chase that ends dark
    row: int  # steps of one stage and row may be made in any order
    reason: str


class Lesson(NamedTuple):
    chase: Walkthrough
    steps: list[Step]
    ending: str  # what to say when no steps are left


def lesson(board: Board) -> Lesson:
    chase, cells = walk_through(board), board.rules.lights

    def under(stage: str, places: list[int]) -> list[Step]:
        return [
            Step(
                place,
                stage,
                place // cells.columns,
                f"{cells[place - cells.columns]} is lit, so press {cells[place]}, under it.",
            )
            for place in places
        ]

    if chase.top is None:
        ending = "The table cannot clear this bottom row, so this board is impossible."
        return Lesson(chase, under("chase", chase.first), ending)
    names = " and ".join(", ".join(str(cells.name(place)) for place in chase.top).rsplit(", ", 1))
    top = [
        Step(
            place,
            "top",
            0,
            f"For that bottom row the table gives {names}. Press {cells[place]} now.",
        )
        for place in chase.top
    ]
    first = under("chase" if top else "finish", chase.first)
    return Lesson(chase, [*first, *top, *under("finish", chase.second)], "The board is dark.")


def pairs(presses: Sequence[int]) -> dict[int, int]:
    """How many pairs of presses cancelled on each button."""
    return {button: times // 2 for button, times in Counter(presses).items() if times > 1}
