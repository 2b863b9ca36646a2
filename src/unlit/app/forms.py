"""Rules as the pages' form holds them, in both directions."""

from typing import NotRequired, TypedDict

from unlit.formats.code import decode
from unlit.formats.options import Options, parse_shape, parse_size
from unlit.model import alphabet, limits, patterns
from unlit.model.cells import Cells
from unlit.model.errors import BadInput, whole_number
from unlit.model.rules import Keywords, Rules
from unlit.model.shapes import Grid, Shape, Wiring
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
    locked: list[str]
    symbols: list[str]


def check_size(shape: Shape) -> None:
    area = max(shape.lights.area, shape.buttons.area)
    limits.check(area, MOST_CELLS, "cells for the page (the command line takes more)")


def rules_of(form: Form) -> Rules:
    """A form names a handheld, or holds a code, or describes a grid or a wiring.

    Holes, locks and goal lights that a change of size has left outside the board are dropped.
    """
    if name := form.get("name"):
        return Rules.named(name, mode=form.get("mode") or "free")
    if code := form.get("code"):
        rules = decode(code).rules
        check_size(rules.shape)
        return rules
    shape = _wiring(form["wiring"]) if "wiring" in form else _grid(form)
    check_size(shape)
    keywords: Keywords = {
        "states": form.get("states"),
        "symbols": form.get("symbols", []) or None,
        "two_way": bool(form.get("twoWay")),
        "mode": form.get("mode") or "free",
        "locked": [name for name in form.get("locked", []) if name in shape.buttons],
    }
    rules = Rules.of(shape, **keywords)
    goal = form.get("goal") or "off"
    return rules.replace(goal=_picture(form, rules) if goal == "picture" else goal)


def options_of(form: Form) -> Options:
    """All but the size and what is drawn on the board, which a text brings or leaves out."""
    if form.get("name") or form.get("code") or form.get("wiring"):
        return Options(rules_of(form))
    goal = form.get("goal")
    return Options(
        shape=parse_shape(form.get("shape") or "rectangle"),
        pattern=patterns.normalise(form.get("pattern") or "plus"),
        wrap=bool(form.get("wrap")),
        states=form.get("states"),
        symbols=tuple(form.get("symbols", [])) or None,
        goal=None if goal == "picture" else goal,
    )


def _grid(form: Form) -> Grid:
    whole = Options(
        size=parse_size(form.get("size", "")),
        shape=parse_shape(form.get("shape") or "rectangle"),
        pattern=patterns.normalise(form.get("pattern") or "plus"),
        wrap=bool(form.get("wrap")),
    ).build()
    grid = whole.shape
    assert isinstance(grid, Grid)
    check_size(grid)
    holes = [grid.lights.place(name) for name in form.get("holes", []) if name in grid.lights]
    return Grid.of(grid.form, grid.size, grid.pattern, holes)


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
    if isinstance(shape, Grid) and not isinstance(shape.pattern, str):
        return None
    form: Form = {
        "states": rules.states,
        "symbols": list(rules.symbols or ()),
        "twoWay": rules.two_way,
        "mode": rules.mode,
        "locked": [str(name) for name in rules.locked],
        "goal": rules.goal if isinstance(rules.goal, str) else "picture",
        "picture": [],
    }
    if isinstance(rules.goal, Values):
        states = {**rules.goal, **dict.fromkeys(rules.ignored)}
        form["picture"] = [{"name": str(name), "state": state} for name, state in states.items()]
    return form | (_grid_form(shape) if isinstance(shape, Grid) else _wiring_form(shape))


def _grid_form(grid: Grid) -> Form:
    return {
        "shape": "rectangle" if grid.form == "torus" else grid.form,
        "size": "x".join(map(str, grid.size)),
        "pattern": str(grid.pattern),
        "wrap": grid.form == "torus",
        "holes": [str(grid.lights.name(hole)) for hole in sorted(grid.holes)],
    }


def _wiring_form(wiring: Wiring) -> Form:
    buttons: list[WiredButton] = []
    for place, name in enumerate(_names(wiring.buttons)):
        amounts = dict(wiring.effects(place))
        buttons.append({"name": name, "changes": list(amounts), "amounts": list(amounts.values())})
    return {"wiring": {"lights": _names(wiring.lights), "buttons": buttons}}


def _names(cells: Cells) -> list[str]:
    """A graph's nodes need not be text."""
    return [str(name) for name in cells]
