"""What the Algebra page asks."""

from typing import Literal, TypedDict

from unlit.app import views
from unlit.app.calls import Calls, Context, Slow, working
from unlit.app.forms import Form, rules_of
from unlit.engine.deal import deal
from unlit.engine.eliminate import eliminating, obstacle
from unlit.formats.code import decode
from unlit.formats.handout import remarks
from unlit.model import limits
from unlit.model.board import Board
from unlit.model.elimination import Elimination, Row, Step
from unlit.model.errors import BadInput, whole_number
from unlit.model.rules import Rules

_MOST_OWN_STEPS = 2000
_LEVERS = {"iron": ["gate", "lamp"], "brass": ["lamp", "bell"], "oak": ["gate", "bell"]}


class Example(TypedDict):
    title: str
    code: str


class ChosenBoard(TypedDict):
    code: str


class Equation(TypedDict):
    entries: list[int]  # for each column
    change: int
    weights: list[int]  # for each of the first rows, how often it has been added into this one


class RowStep(TypedDict):
    """Adds `times` row `other` to `row`, swaps the two, or multiplies `row` by `times`."""

    kind: Literal["add", "swap", "scale"]
    row: int
    other: int
    times: int


class ShownStep(TypedDict):
    step: RowStep
    sentence: str
    result: Equation  # what its `row` becomes


class Solutions(TypedDict):
    presses: list[int]  # with the free buttons left alone
    best: list[int]
    isProven: bool  # whether the best is the shortest


class LinearSystem(TypedDict):
    puzzle: views.Puzzle
    lights: list[int]
    target: list[int]
    remarks: list[str]
    lightOfRow: list[int]
    buttonOfColumn: list[int]
    unknowns: list[str]
    rows: list[Equation]
    steps: list[ShownStep]
    freeColumns: list[int]
    quiet: list[list[int]]  # for each free column, presses for each button
    solutions: Solutions | None
    proofs: list[str | None]  # for each reduced row that is false, why, in words


def examples(_: Context) -> list[Example]:
    """The page opens on the first."""
    boards = {
        "3×3": Board(Rules.grid(3), "##./#.#/.##"),
        "2×2": Board(Rules.grid(2), "#./.."),
        "2×3 with choices": Board(Rules.grid(2, 3), "..#/##."),
        "4×4, impossible": Board(Rules.grid(4), "#.../..../..../...."),
        "5×5": Board(Rules.grid(5)).press("B2", "D2", "C4", "E5"),
        "Three states": Board(Rules.grid(2, states=3), "12/21"),
        "Five states": Board(Rules.grid(2, states=5), "13/40"),
        "Levers": Board(Rules.from_wiring(_LEVERS), [1, 0, 1]),
    }
    return [{"title": title, "code": board.code} for title, board in boards.items()]


def board_code(_: Context, rules: Form, lights: list[int] | None = None) -> ChosenBoard:
    """With no lights, a solvable board is dealt."""
    chosen = rules_of(rules)
    if cause := obstacle(chosen):
        raise BadInput(cause)
    return {"code": (deal(chosen) if lights is None else Board(chosen, lights)).code}


def system(_: Context, code: str, own: list[RowStep] | None = None) -> Slow[LinearSystem]:
    """The steps begin with the student's own, and go on from where those lead."""
    board = decode(code)
    limits.check(len(own or []), _MOST_OWN_STEPS, "steps of your own")
    first = [_checked(step, board.rules) for step in own or []]
    work = yield from working(eliminating(board, first))
    rules = board.rules
    return {
        "puzzle": views.puzzle(rules),
        "lights": board.lights.listed(),
        "target": work.target.listed(),
        "remarks": remarks(work),
        "lightOfRow": list(map(rules.lights.index, work.lights)),
        "buttonOfColumn": list(map(rules.buttons.index, work.buttons)),
        "unknowns": work.unknowns,
        "rows": list(map(_equation, work.stages[0])),
        "steps": [
            {"step": _row_step(step), "sentence": sentence, "result": _equation(rows[step[1]])}
            for step, sentence, rows in zip(
                work.steps, work.sentences(), work.stages[1:], strict=True
            )
        ],
        "freeColumns": work.free_columns,
        "quiet": [pattern.listed() for pattern in work.quiet_patterns],
        "solutions": _solutions(work),
        "proofs": [
            str(work.proof_from(row)) if row.is_contradiction else None for row in work.stages[-1]
        ],
    }


def _checked(step: RowStep, rules: Rules) -> Step:
    last = len(rules.lights) - len(rules.ignored_places) - 1
    row = whole_number("a step's row", step["row"], 0, last)
    other = whole_number("a step's row", step["other"], 0, last)
    times = whole_number("a step's multiple", step["times"], 1, rules.states - 1)
    if step["kind"] == "scale":
        return "scale", row, times
    if row == other:
        raise BadInput("to add or to swap takes two different rows")
    return ("add", row, other, times) if step["kind"] == "add" else ("swap", row, other)


def _row_step(step: Step) -> RowStep:
    kind, row, *rest = step
    other = row if kind == "scale" else rest[0]
    return {"kind": kind, "row": row, "other": other, "times": 1 if kind == "swap" else rest[-1]}


def _equation(row: Row) -> Equation:
    return {"entries": list(row.entries), "change": row.change, "weights": list(row.weights)}


def _solutions(work: Elimination) -> Solutions | None:
    if work.presses is None or work.shortest is None:
        return None
    best = work.shortest
    return {
        "presses": work.presses.listed(),
        "best": best.presses.listed(),
        "isProven": best.minimal,
    }


CALLS: Calls = {
    "algebra/examples": examples,
    "algebra/board": board_code,
    "algebra/system": system,
}
