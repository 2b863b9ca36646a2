"""The options that describe rules, a row each.

The command line's options, the keys of packs and wiring files, `repr` and the pages' form are all
made from this table.
"""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from unlit.model import alphabet, limits, patterns
from unlit.model.catalogue import HANDHELDS
from unlit.model.cells import Cells
from unlit.model.errors import BadInput, unknown
from unlit.model.modes import MODES, parse_mode
from unlit.model.phrases import quoted
from unlit.model.shapes import Grid
from unlit.model.surfaces import SHAPES, Size

if TYPE_CHECKING:
    from unlit.model.rules import Rules

_SYNONYMS = {"grid": "rectangle", "square": "rectangle", "hex": "hexagon", "hexagonal": "hexagon"}


def parse_size(given: str | int) -> Size:
    text = str(given)
    if not re.fullmatch(r"[0-9]{1,9}( ?[x×] ?[0-9]{1,9})?", text.strip(), re.I):
        raise BadInput(f"a size is ROWSxCOLUMNS or one number, not {quoted(text)}")
    return tuple(map(int, re.findall("[0-9]+", text)))


def parse_shape(text: str) -> str | Cells:
    """A name, or a drawing with a lit symbol for a cell and a dark one for a hole."""
    name = text.strip().lower()
    name = _SYNONYMS.get(name, name)
    if name in SHAPES:
        return name
    rows = ["".join(row.split()) for row in alphabet.drawn_rows(name)]
    drawing = "".join(rows)
    if not drawing or set(drawing) - alphabet.LIT - alphabet.DARK - {alphabet.HOLE}:
        raise BadInput(unknown("shape", text, SHAPES) + ", or draw one as in .#./###/.#.")
    alphabet.check_one_lit_symbol(drawing)
    if len(set(map(len, rows))) > 1:
        raise BadInput("the rows of a drawn shape must all be as long as each other")
    limits.check(len(drawing), limits.CELLS, "cells in a drawn shape")
    holes = frozenset(place for place, symbol in enumerate(drawing) if symbol not in alphabet.LIT)
    return Cells(len(rows), len(rows[0]), holes)


class Option(NamedTuple):
    key: str
    types: tuple[type, ...]  # that a file may give. The command line gives the first
    in_words: str  # those types, for an error
    help: str
    placeholder: str | None = None  # for its value, on the command line
    usual: object = None
    parse: Callable[[Any], object] = lambda value: value
    of_grid: Callable[[Grid], object] | None = None  # its plain value, if it describes a grid
    of_rules: Callable[["Rules"], object] | None = None  # the same, if it is a keyword of `Rules`
    label: str | None = None  # on the pages' form, if it has a field there
    menu: dict[str, str] | None = None  # the labels of its values there
    mode: str | None = None  # if only that mode has it


_NAME_OR_DRAWING = "a name or a drawing"

OPTIONS = (
    Option(
        "rules",
        (str,),
        "a handheld's name or a code",
        f"A wiring file, a code, or a handheld: {', '.join(HANDHELDS)}.",
        "NAME|FILE|CODE",
    ),
    Option(
        "shape",
        (str,),
        _NAME_OR_DRAWING,
        f"{', '.join(SHAPES)}, or a drawing such as '.#./###/.#.'.",
        "NAME|DRAWING",
        usual="rectangle",
        parse=parse_shape,
        of_grid=lambda grid: grid.kind if grid.kind in SHAPES else "rectangle",
        label="Shape",
        menu={name: name.title() for name in SHAPES},
    ),
    Option(
        "size",
        (str, int),
        'a number, or text such as "4x6"',
        "ROWSxCOLUMNS; 5 means 5x5. For a ring, row, hexagon or cube, its side.",
        "SIZE",
        parse=parse_size,
        of_grid=lambda grid: "x".join(map(str, grid.size)),
        label="Size",
    ),
    Option(
        "pattern",
        (str,),
        _NAME_OR_DRAWING,
        f"What a press changes: {', '.join(patterns.NAMES)}, or a drawing.",
        "NAME|DRAWING",
        usual="plus",
        parse=patterns.normalise,
        of_grid=lambda grid: grid.pattern,
        label="Pattern",
        menu=patterns.LABELS,
    ),
    Option(
        "wrap",
        (bool,),
        "true or false",
        "Join opposite edges.",
        usual=False,
        of_grid=lambda grid: grid.kind == "torus",
        label="Wrap the edges",
    ),
    Option(
        "states",
        (int,),
        "the number of states",
        f"The states of a light, 2 to {limits.STATES}.",
        "K",
        usual=2,
        of_rules=lambda rules: rules.states,
        label="States",
    ),
    Option(
        "goal",
        (str, list, dict),
        "off, on, same, a board or a table like lights",
        "What counts as solved. In a board, ? is a light that does not matter.",
        "off|on|same|BOARD",
        usual="off",
        of_rules=lambda rules: rules.draw_goal("/"),
        label="Goal",
        menu={"off": "All off", "on": "All on", "same": "All alike", "picture": "A picture"},
    ),
    Option(
        "two_way",
        (bool,),
        "true or false",
        "A button may also be pressed backward.",
        usual=False,
        of_rules=lambda rules: rules.two_way,
        label="Cells turn both ways",
    ),
    Option(
        "locked",
        (str, list),
        "a list of buttons",
        "These cannot be pressed, as in 'B2 C3'.",
        "CELLS",
        usual=[],
        parse=lambda names: names if isinstance(names, str) else tuple(map(str, names)),
        of_rules=lambda rules: [str(name) for name in rules.locked],
    ),
    Option(
        "symbols",
        (str, list),
        "a list of the states' names",
        "The states' names in order, as in NESW or 1,2,3,4.",
        "NAMES",
        usual=[],
        parse=alphabet.parse_symbols,
        of_rules=lambda rules: list(rules.symbols or ()),
        label="Symbols",
    ),
    Option(
        "mode",
        (str,),
        "a mode's name",
        " ".join(f"{mode.name}: {mode.sentence}" for mode in MODES.values()),
        "|".join(MODES),
        usual="free",
        parse=parse_mode,
        of_rules=lambda rules: rules.mode,
        label="Mode",
        menu={name: mode.label for name, mode in MODES.items()},
    ),
    Option(
        "at",
        (str,),
        "a cell's name",
        "In a walk, where the player stands. By default the first step may be onto any cell.",
        "CELL",
        of_rules=lambda rules: rules.at,
        mode="walk",
    ),
    Option(
        "exit",
        (str,),
        "a cell's name",
        "Where a walk must end.",
        "CELL",
        of_rules=lambda rules: rules.exit,
        mode="walk",
    ),
    Option(
        "once",
        (bool,),
        "true or false",
        "A walk may enter each cell that matters only once. The start counts as entered.",
        usual=False,
        of_rules=lambda rules: rules.once,
        label="Step on each tile only once",
        mode="walk",
    ),
    Option("seed", (int,), "a whole number", "Makes deals and the random pattern repeatable.", "N"),
)
KEYWORDS = tuple(option.key for option in OPTIONS if option.of_rules)


def options_outside(mode: str) -> list[Option]:
    """Those that belong to other modes."""
    return [option for option in OPTIONS if option.mode not in (None, mode)]


def written(rules: "Rules", with_usual_keywords: bool = False) -> dict[str, Any]:
    """The options that give these rules, as plain values. They say nothing of holes or a wiring.

    >>> from unlit import Rules
    >>> written(Rules.hexagon(2, states=3))
    {'shape': 'hexagon', 'size': '2', 'states': 3}
    """
    values = {}
    for option in OPTIONS:
        if option.mode not in (None, rules.mode):
            continue
        if option.of_rules:
            value = option.of_rules(rules)
        elif option.of_grid and isinstance(rules.shape, Grid) and rules.shape.has_pattern:
            value = option.of_grid(rules.shape)
        else:
            continue
        # A mode may have a usual pattern of its own, and then any pattern is worth saying.
        is_in_doubt = option.key == "pattern" and MODES[rules.mode].pattern != option.usual
        is_wanted = with_usual_keywords and option.of_rules and value is not None
        if value != option.usual or is_in_doubt or is_wanted:
            values[option.key] = value
    return values
