"""What the Learn page asks."""

from typing import TypedDict

from unlit.app import views
from unlit.app.calls import Calls, Context
from unlit.app.forms import Form, rules_of
from unlit.engine.analyze import analyze
from unlit.engine.deal import deal
from unlit.engine.solve import solve
from unlit.model.answers import Unsolvable
from unlit.model.board import Board
from unlit.model.errors import BadInput, unknown, whole_number
from unlit.model.rules import Rules

_LARGEST_SIZE = 20

# In free play two dark cells solve the first, so in its mode it needs a detour.
_ORDERED_EXAMPLES = {"lit-only": ".../.##/#..", "toggle": "..#/##./#.."}


class Facts(TypedDict):
    """About a classic square."""

    puzzle: views.Puzzle
    solutions: int | None  # of a solvable board
    quiet: list[list[int]]  # independent quiet patterns, as presses for each button
    practice: list[int]  # a solvable layout


class OrderedExample(TypedDict):
    puzzle: views.Puzzle
    layout: list[int]


class WayOn(TypedDict):
    order: list[int] | None  # None if there is none


def facts(_: Context, size: int) -> Facts:
    rules = Rules.grid(whole_number("the size", size, 1, _LARGEST_SIZE))
    found = analyze(rules)
    return {
        "puzzle": views.puzzle(rules),
        "solutions": found.solutions_per_board,
        "quiet": [pattern.listed() for pattern in found.quiet_patterns or []],
        "practice": deal(rules, seed="practice").lights.listed(),
    }


def practice(_: Context, rules: Form, lights: list[int]) -> views.Lesson:
    return views.lesson(Board(rules_of(rules), lights))


def ordered_examples(_: Context) -> list[OrderedExample]:
    return [
        {"puzzle": views.puzzle(board.rules), "layout": board.lights.listed()}
        for board in map(_ordered_example, _ORDERED_EXAMPLES)
    ]


def order(_: Context, mode: str, presses: list[int] | None = None) -> WayOn:
    """The shortest way to finish an ordered example after some presses."""
    board = _ordered_example(mode)
    names = list(board.rules.buttons)
    for press in presses or []:
        board = board.press(names[whole_number("a press", press, 0, len(names) - 1)])
    try:
        return {"order": [names.index(move.button) for move in solve(board).moves]}
    except Unsolvable:
        return {"order": None}


def _ordered_example(mode: str) -> Board:
    if mode not in _ORDERED_EXAMPLES:
        raise BadInput(unknown("mode", mode, _ORDERED_EXAMPLES))
    return Board(Rules.grid(3, mode=mode), _ORDERED_EXAMPLES[mode])


CALLS: Calls = {
    "learn/ordered": ordered_examples,
    "learn/order": order,
    "learn/facts": facts,
    "learn/lesson": practice,
}
