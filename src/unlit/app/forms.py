"""Rules as the pages' form holds them, in both directions, and the table that it is built from."""

from dataclasses import replace
from typing import Any, NotRequired, TypedDict, cast

from unlit.formats.code import decode
from unlit.formats.options import Options
from unlit.model import alphabet, limits
from unlit.model.cells import Cells
from unlit.model.errors import BadInput, whole_number
from unlit.model.modes import MODES, parse_mode
from unlit.model.option_table import KEYWORDS, OPTIONS, Option, options_outside
from unlit.model.rules import Rules
from unlit.model.shapes import Grid, Shape, Wiring
from unlit.model.surfaces import SHAPES
from unlit.model.values import Values

MOST_CELLS = 4096  # 64x64; each is a button on the page


class WiredButton(TypedDict):
    name: str
    changes: NotRequired[list[int]]
    amounts: NotRequired[list[int]]  # by default, 1 for each light that it changes


class WiringForm(TypedDict):
    lights: list[str]
    buttons: list[WiredButton]


class GoalLight(TypedDict):
    name: str
    state: NotRequired[int | None]  # None if it does not matter


class Form(TypedDict, total=False):
    """Rules: a handheld's name, a code that has them, or a grid or a wiring with its options."""

    name: str
    code: str
    wiring: WiringForm
    shape: str
    size: str
    pattern: str
    wrap: bool
    holes: list[str]
    states: int
    goal: str
    picture: list[GoalLight]
    twoWay: bool
    mode: str
    at: str | None
    exit: str | None
    once: bool
    locked: list[str]
    symbols: list[str] | str  # as it was typed


def check_size(shape: Shape) -> None:
    area = max(shape.lights.area, shape.buttons.area)
    limits.check(area, MOST_CELLS, "cells for the page (the command line takes more)")


def rules_of(form: Form) -> Rules:
    """A form names a handheld, or holds a code, or describes a grid or a wiring.

    Cells that a change of size has left outside the board are dropped, and so are the options
    that a change of mode has hidden.
    """
    if name := form.get("name"):
        return Rules.named(name, mode=form.get("mode") or "free")
    if code := form.get("code"):
        rules = decode(code).rules
        check_size(rules.shape)
        return rules
    shape = _wiring(form["wiring"]) if "wiring" in form else _grid(form)
    check_size(shape)
    said = {key: value for key, value in _said(form).items() if key in KEYWORDS}
    said["locked"] = [name for name in form.get("locked", []) if name in shape.buttons]
    said |= {key: None for key in ("at", "exit") if said.get(key) not in shape.buttons}
    mode = MODES[parse_mode(said.get("mode", "free"))]
    for option in options_outside(mode.name):
        said.pop(option.key, None)
    if mode.has_walker:
        said.pop("two_way", None)
    goal = said.pop("goal", "off")
    rules = Rules.of(shape, **said)
    return rules.replace(goal=_picture(form, rules) if goal == "picture" else goal)


def options_of(form: Form) -> Options:
    """What says how to read a text, which brings its own size and may bring more."""
    if form.get("name") or form.get("code") or form.get("wiring"):
        return Options(rules_of(form))
    said = {"shape": "rectangle", "pattern": "plus"} | _said(form)
    options = Options.parsed(
        {key: said.get(key) for key in ("shape", "pattern", "wrap", "states", "symbols")}
    )
    return replace(options, goal=None if said.get("goal") == "picture" else said.get("goal"))


def _key(option: Option) -> str:
    first, *rest = option.key.split("_")
    return first + "".join(map(str.title, rest))


def _said(form: Form) -> dict[str, Any]:
    """By the table's keys. An empty field says nothing."""
    values = {option.key: form.get(_key(option)) for option in OPTIONS}
    return {key: value for key, value in values.items() if value not in (None, "", [])}


def _grid(form: Form) -> Grid:
    said = {key: value for key, value in _said(form).items() if key not in KEYWORDS}
    grid = Options.parsed({"size": ""} | said).build().shape
    assert isinstance(grid, Grid)
    check_size(grid)
    holes = [grid.lights.place(name) for name in form.get("holes", []) if name in grid.lights]
    return Grid.of(grid.kind, grid.size, grid.pattern, holes)


def _wiring(wiring: WiringForm) -> Wiring:
    lights = wiring.get("lights", [])
    buttons = {}
    for button in wiring.get("buttons", []):
        name = button["name"]
        if name in buttons:
            raise BadInput("two buttons have the same name")
        buttons[name] = _links(button, lights)
    return Wiring.of(lights, buttons)


def _links(button: WiredButton, lights: list[str]) -> dict[str, int]:
    indices = button.get("changes", [])
    amounts = button.get("amounts", []) or [1] * len(indices)
    if len(amounts) != len(indices) or len(set(indices)) != len(indices):
        raise BadInput("a button must list each light that it changes once, with one amount")
    last = len(lights) - 1
    return {
        lights[whole_number("a light", index, 0, last)]: amount
        for index, amount in zip(indices, amounts, strict=True)
    }


def _picture(form: Form, rules: Rules) -> dict[str, int | str]:
    """A light with no state does not matter."""
    picture: dict[str, int | str] = {}
    for entry in form.get("picture", []):
        name, state = entry["name"], entry.get("state")
        if name in rules.lights:
            picture[name] = alphabet.ANY if state is None else min(state, rules.states - 1)
    return picture


def form_of(rules: Rules) -> Form | None:
    """None for a grid that is wired cell by cell, which the form cannot say."""
    shape = rules.shape
    values = {_key(row): row.of_rules(rules) for row in OPTIONS if row.of_rules}
    if isinstance(shape, Wiring):
        values["wiring"] = _wiring_form(shape)
    elif shape.has_pattern:
        values |= {_key(row): row.of_grid(shape) for row in OPTIONS if row.of_grid}
        values["holes"] = [shape.lights.name(hole) for hole in sorted(shape.holes)]
    else:
        return None
    form = cast(Form, values) | {"picture": []}
    if isinstance(rules.goal, Values):
        states = {**rules.goal, **dict.fromkeys(rules.ignored)}
        form["goal"] = "picture"
        form["picture"] = [{"name": str(name), "state": state} for name, state in states.items()]
    return form


def _wiring_form(wiring: Wiring) -> WiringForm:
    buttons: list[WiredButton] = []
    for place, name in enumerate(_names(wiring.buttons)):
        amounts = dict(wiring.effects(place))
        buttons.append({"name": name, "changes": list(amounts), "amounts": list(amounts.values())})
    return {"lights": _names(wiring.lights), "buttons": buttons}


def _names(cells: Cells) -> list[str]:
    """A graph's nodes need not be text."""
    return [str(name) for name in cells]


class Field(TypedDict):
    key: str
    label: str
    menu: dict[str, str] | None
    isOfGrid: bool
    mode: str | None  # if only that mode has it


class ModeRecord(TypedDict):
    pattern: str  # its usual one
    hasWalker: bool


class ShapeRecord(TypedDict):
    usualSize: list[int]
    canWrap: bool
    patterns: list[str]


class RuleTable(TypedDict):
    """All that the form knows of options, shapes and modes. It comes with the document."""

    usual: Form
    fields: list[Field]
    shapes: dict[str, ShapeRecord]
    modes: dict[str, ModeRecord]
    modesThatStop: list[str]  # at the first and the last state


def rule_table() -> RuleTable:
    return {
        "usual": form_of(Rules.named("classic")) or {},
        "fields": [
            {
                "key": _key(row),
                "label": row.label,
                "menu": row.menu,
                "isOfGrid": bool(row.of_grid),
                "mode": row.mode,
            }
            for row in OPTIONS
            if row.label
        ],
        "shapes": {
            name: {
                "usualSize": list(shape.usual_size),
                "canWrap": shape.is_flat and bool(shape.wrapped),
                "patterns": list(shape.patterns),
            }
            for name, shape in SHAPES.items()
        },
        "modes": {
            name: {"pattern": mode.pattern, "hasWalker": mode.has_walker}
            for name, mode in MODES.items()
        },
        "modesThatStop": [name for name, mode in MODES.items() if mode.stops_at_ends],
    }
