"""Wiring files: named lights, and what each button changes. TOML and JSON have the same keys."""

from collections.abc import Mapping
from typing import Any

from unlit.model.alphabet import ANY_WORD
from unlit.model.board import Board
from unlit.model.errors import ParseError
from unlit.model.option_table import KEYWORDS, written
from unlit.model.phrases import quoted
from unlit.model.rules import Rules
from unlit.model.shapes import Wiring
from unlit.model.values import Values

KEYS = ("title", "lights", "buttons", *KEYWORDS)


def shape_of(lights: object, buttons: object) -> Wiring:
    """`lights` is a table of states, or a list of names."""
    if not isinstance(buttons, dict):
        raise ParseError("'buttons' must be a table, with entries such as left = [\"left\"]")
    if not isinstance(lights, dict) and not _are_names(lights):
        raise ParseError("'lights' must be a table, with entries such as left = 0")
    assert isinstance(lights, dict | list)
    changes = {name: _changes(name, changed) for name, changed in buttons.items()}
    return Wiring.of([str(name) for name in lights], changes)


def _changes(button: str, changed: Any) -> list[str] | dict[str, int]:
    if _are_names(changed):
        return [str(name) for name in changed]
    if isinstance(changed, dict) and all(type(amount) is int for amount in changed.values()):
        return changed
    cause = f"button {quoted(button)} must have a list of lights or a table of whole amounts"
    if button in KEYS:
        cause += f"; put {button} before the first table"
    raise ParseError(cause)


def _are_names(names: object) -> bool:
    return isinstance(names, list) and all(type(name) in (str, int) for name in names)


def states_of(table: object, rules: Rules, what: str) -> dict[str, Any]:
    """A state for every light. Where the symbols are numbers, a number means that symbol."""
    if not isinstance(table, Mapping):
        raise ParseError(f"{what} must be a table, with entries such as left = 0")
    for name in table:
        if name not in rules.lights:
            raise ParseError(f"{what} lists the unknown light {quoted(name)}")
    for light in rules.lights:
        if light not in table:
            raise ParseError(f"{what} leaves out the light {quoted(light)}")
    if any(symbol.lstrip("+-").isdecimal() for symbol in rules.symbols or ()):
        return {name: str(state) for name, state in table.items()}
    if rules.states == 2:
        return {name: int(on) if isinstance(on, bool) else on for name, on in table.items()}
    return dict(table)


def to_document(board: Board) -> dict[str, Any]:
    rules = board.rules
    if board.turn:
        raise ParseError("a wiring file cannot say that a dark button is next; use a code")

    def table(values: Values) -> dict[str, int | str]:
        states = [rules.symbols[n] if rules.symbols else n for n in values.listed()]
        return dict(zip(map(str, rules.lights), states, strict=True))

    said = {key: value for key, value in written(rules).items() if key in KEYWORDS}
    document: dict[str, Any] = {"states": rules.states}
    if rules.symbols:
        document["symbols"] = said["symbols"]  # beside the states that they name
    document |= {key: value for key, value in said.items() if key != "goal"}
    if isinstance(rules.goal, Values):
        document["goal"] = table(rules.goal) | dict.fromkeys(map(str, rules.ignored), ANY_WORD)
    else:
        document["goal"] = rules.goal
    document["lights"] = table(board.lights)
    document["buttons"] = {str(name): _links(rules, name) for name in rules.buttons}
    return document


def _links(rules: Rules, button: object) -> list[str] | dict[str, int]:
    amounts = {str(light): amount for light, amount in rules.amounts(button).items()}
    if isinstance(rules.shape, Wiring) and rules.shape.amounts:
        return amounts  # all as tables, since TOML would move the lists above the tables
    return list(amounts)


def to_toml(board: Board) -> str:
    import tomli_w

    return tomli_w.dumps(to_document(board))
