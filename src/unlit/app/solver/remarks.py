"""Errors and doubts, worded for someone who has the solver page in front of them."""

from typing import NotRequired, TypedDict

from unlit.model.errors import AmbiguousBoard, BadInput

# Where each option is on the page. It has no control for the rest, so they get no advice.
_CONTROLS = {
    "states": "under Rules, in States",
    "size": "under Rules, in Rows and Columns",
    "shape": "under Rules, in Shape",
    "pattern": "under Rules, in Pattern",
    "goal": "under Rules, in Goal",
    "mode": "under Rules, in Mode",
    "symbols": "under Rules, in Symbols",
}


class Remark(TypedDict):
    """From `option` and `choices`, the page makes buttons that settle the matter."""

    message: str
    option: str | None
    choices: list[str]
    mayBeDark: NotRequired[bool]  # the board has one symbol, which may be lit or dark


def remark(error: BadInput) -> Remark:
    return {
        "message": error.message(lambda option, _choices: _CONTROLS.get(option)),
        "option": error.option,
        "choices": list(error.choices),
        "mayBeDark": isinstance(error, AmbiguousBoard) and len(error.symbols) == 1,
    }
