"""Wiring files, whose keys packs and levels share. TOML and JSON have the same keys."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice
from typing import Any

from unlit.formats import code
from unlit.formats.options import Options
from unlit.formats.reading import Reading
from unlit.formats.text.boards import Boards
from unlit.formats.text.cells import Alphabet
from unlit.formats.text.decoding import numbered, tidied
from unlit.formats.text.tokens import Json
from unlit.model.alphabet import ANY_WORD
from unlit.model.board import Board
from unlit.model.cells import CELL_NAME
from unlit.model.errors import ParseError
from unlit.model.modes import MODES
from unlit.model.option_table import KEYWORDS, OPTIONS, written
from unlit.model.phrases import quoted
from unlit.model.rules import GOALS, Rules
from unlit.model.shapes import Wiring
from unlit.model.values import Values

# Each rules option, with the types that its value may have and those in words.
_RULE_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    **{option.key: (option.types, option.in_words) for option in OPTIONS},
    "lit": ((str,), "a symbol"),
    "wiring": ((dict,), "a table with lights and buttons"),
}
RULE_KEYS = tuple(_RULE_TYPES)
# Other programs mean other things by these, as in `"locked": true` or `"mode": "easy"`.
_COMMON_WORDS = ("size", "seed", "locked", "mode", "lit", "symbols", "wiring")
_CELL_KEYS = ("at", "exit")
_SYNONYMS = {"target": "goal", "torus": "wrap", "toroidal": "wrap"}
_ALIKE = 0.8  # by difflib's measure, one slip in five letters

KEYS = ("title", "lights", "buttons", *KEYWORDS)


def options_of(table: Mapping[str, Any]) -> Options:
    """The rules options of a wiring file, a pack or a level."""
    given = {key: _typed(key, table[key]) for key in RULE_KEYS if key in table}
    for key, value in given.items():
        types, in_words = _RULE_TYPES[key]
        if type(value) not in types:
            raise ParseError(f"{key!r} must be {in_words}, not {quoted(value)}")
    wired, goal = given.pop("wiring", None), given.get("goal")
    if (text := given.get("rules")) is not None:
        given["rules"] = (
            code.decode(text).rules if re.fullmatch(code.CODE, text) else Rules.named(text)
        )
    options = Options.parsed(given)
    if wired is not None and not given.keys() & {"rules", "size", "shape"}:
        options = replace(options, shape=wiring_in(wired))
    if isinstance(goal, str) and goal.lower() in GOALS:
        goal = goal.lower()
    elif isinstance(goal, str | list):
        goal = board_in(goal, "the goal", replace(options.alphabet, is_for_goal=True))
        if isinstance(goal, Board):
            raise ParseError("the goal is a board as text, not a code")
    return replace(options, goal=goal)


def as_whole(value: object) -> Any:
    """Other programs write the number 3 as 3.0, or as "3". Any other value is left as it is."""
    is_whole = type(value) in (str, float) and re.fullmatch(r"-?[0-9]{1,20}(\.0)?", str(value))
    return int(str(value).removesuffix(".0")) if is_whole else value


def _typed(key: str, value: object) -> Any:
    return as_whole(value) if int in _RULE_TYPES[key][0] else value


def is_option(key: str, value: object, is_walk: bool) -> bool:
    """Whether a key of a record is meant as a rules option, even if it is misspelt."""
    if key in _CELL_KEYS:  # which in another program may be a time, or a status
        return is_walk or bool(CELL_NAME.fullmatch(str(value)))
    if key in RULE_KEYS and key not in _COMMON_WORDS:
        return True
    if key == "holes":
        return bool(value) and isinstance(value, str | list)
    close = get_close_matches(_SYNONYMS.get(key, key)[:40], RULE_KEYS, 1, _ALIKE)
    if close == ["mode"]:
        return bool(get_close_matches(str(value)[:40].lower(), MODES))
    return bool(close) and type(_typed(close[0], value)) in _RULE_TYPES[close[0]][0]


def board_in(value: object, within: str, alphabet: Alphabet) -> Reading | Board:
    """A board that is a string, or a list of rows."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    found = [board for _, board in islice(Boards(numbered(tidied([text])), alphabet, None), 2)]
    if len(found) != 1 or isinstance(found[0], Json):
        raise ParseError(f"{within} must hold one board, not {quoted(value)}")
    if isinstance(found[0], ParseError):
        raise ParseError.of(found[0], within=within)
    return found[0]


def wiring_in(table: dict[str, Any]) -> Wiring:
    check_keys(table, ("lights", "buttons"))
    return shape_of(table.get("lights"), table.get("buttons"))


def check_keys(keys: Iterable[str], known: Sequence[str]) -> None:
    for key in keys:
        if key not in known:
            close = get_close_matches(_SYNONYMS.get(key, key)[:40], known, 1)
            hint = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(known)}"
            raise ParseError(f"unknown key {quoted(key)}; {hint}")


def shape_of(lights: object, buttons: object) -> Wiring:
    """`lights` is a table of states, or a list of names."""
    if not isinstance(buttons, dict):
        raise ParseError("'buttons' must be a table, with entries such as left = [\"left\"]")
    if not isinstance(lights, dict) and not are_names(lights):
        raise ParseError("'lights' must be a table, with entries such as left = 0")
    assert isinstance(lights, dict | list)
    changes = {name: _changes(name, changed) for name, changed in buttons.items()}
    return Wiring.of([str(name) for name in lights], changes)


def rules_on(shape: Wiring, options: Options) -> Rules:
    """A goal that is a table names every light."""
    rules = replace(options, shape=shape, goal=None).build()
    goal = options.goal
    if isinstance(goal, dict):
        goal = states_of(goal, rules, "the goal")
    return replace(options, shape=shape, goal=goal).build()


def _changes(button: str, changed: Any) -> list[str] | dict[str, int]:
    if are_names(changed):
        return [str(name) for name in changed]
    if isinstance(changed, dict):
        amounts = {light: as_whole(amount) for light, amount in changed.items()}
        if all(type(amount) is int for amount in amounts.values()):
            return amounts
    cause = f"button {quoted(button)} must have a list of lights or a table of whole amounts"
    if button in KEYS:
        cause += f"; put {button} before the first table"
    raise ParseError(cause)


def are_names(names: object) -> bool:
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
        return {name: str(as_whole(n) if type(n) is float else n) for name, n in table.items()}
    table = {name: as_whole(state) for name, state in table.items()}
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
