"""The tries made on the solver page, to and from the model's, and what they have shown."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NotRequired, TypedDict

from unlit.model.board import Board
from unlit.model.errors import BadInput
from unlit.model.modes import Move
from unlit.model.phrases import quoted
from unlit.model.rules import Rules, Unknown
from unlit.model.shapes import Grid, Wiring
from unlit.model.tries import Disagreement, Try, learn


class PageTry(TypedDict):
    press: str
    isBackward: NotRequired[bool]
    before: list[int]
    after: list[int]


class Learning(TypedDict):
    """Beside this, what the rules say that a press does is not used."""

    switches: NotRequired[list[str] | None]  # where a grid's cells are not its buttons
    lights: list[str]  # whose states each try lists
    tries: list[PageTry]


class StillUnknown(TypedDict):
    untried: list[str]
    tryNext: str
    patterns: int


class Conflict(TypedDict):
    tries: list[int]  # counted from 0
    lights: list[str]


class Learnt(TypedDict):
    learning: Learning
    unknown: StillUnknown | None
    basis: str | None
    conflict: Conflict | None


def learning_of(frame: Board, tries: list[Try]) -> Learning:
    return {
        "lights": [str(light) for light in frame.rules.lights],
        "tries": [
            {
                "press": str(frame.rules.buttons.name(frame.rules.buttons.place(one.move.button))),
                "isBackward": one.move.direction < 0,
                "before": one.before.listed(),
                "after": one.after.listed(),
            }
            for one in tries
        ],
    }


def tries_of(board: Board, learning: Learning) -> tuple[Board, list[Try]]:
    """The frame and the tries, as `learn` takes them."""
    rules = _frame(board.rules, learning.get("switches"))
    if learning["tries"] and learning["lights"] != [str(light) for light in rules.lights]:
        raise BadInput("the tries were made on a board with other lights", option="tries")
    tries = []
    for number, one in enumerate(learning["tries"], 1):
        try:
            before, after = (Board(rules, one[key]).lights for key in ("before", "after"))
        except BadInput as error:
            raise BadInput(error.cause, within=f"try {number}", option="tries") from None
        move = Move(one["press"], -1 if one.get("isBackward") else 1)
        tries.append(Try(number, move, before, after))
    return Board(rules, board.lights.listed()), tries


def _frame(rules: Rules, switches: list[str] | None) -> Rules:
    shape = rules.shape
    if not isinstance(shape, Grid):
        return rules
    if switches:
        if len(set(switches)) < len(switches):
            raise BadInput(f"two switches have one name in {quoted(switches)}")
        return rules.on(Wiring.of(list(rules.lights), dict.fromkeys(switches, ())), locked=())
    # Whether the edges wrap is for the tries to say.
    kind = "rectangle" if shape.kind == "torus" else shape.kind
    return replace(rules, shape=replace(shape, kind=kind, pattern="plus"))


def learnt_from(board: Board, learning: Learning) -> tuple[Board, Learnt]:
    """The board is wired as far as is known, and `Learnt` says what is not."""
    frame, tries = tries_of(board, learning)
    learnt = Learnt(learning=learning, unknown=None, basis=None, conflict=None)
    try:
        board, learnt["basis"] = learn(frame, tries)
    except Disagreement as error:
        indices = [number - 1 for number in error.numbers]
        return frame, learnt | {"conflict": {"tries": indices, "lights": _texts(error.lights)}}
    except BadInput as error:
        error.option = "tries" if tries else None
        raise
    if unknown := board.rules.unknown:
        learnt["unknown"] = {
            "untried": _texts(unknown.untried),
            "tryNext": str(unknown.try_next),
            "patterns": unknown.patterns,
        }
    return Board(replace(board.rules, unknown=None), board.lights), learnt


def partly_known(rules: Rules, unknown: StillUnknown) -> Rules:
    buttons = rules.buttons
    untried = tuple(buttons.name(buttons.place(name, "button")) for name in unknown["untried"])
    return replace(rules, unknown=Unknown(untried, unknown["tryNext"], unknown["patterns"]))


def _texts(names: Iterable[object]) -> list[str]:
    return [str(name) for name in names]
