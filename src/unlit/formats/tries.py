"""A wiring file with tries: the lights as first seen, then each press and the lights after it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from unlit.formats import wiring
from unlit.formats.options import Options
from unlit.formats.reading import Reading
from unlit.formats.text.tokens import Unlikely
from unlit.model import limits
from unlit.model.board import Board
from unlit.model.errors import BadInput, ParseError
from unlit.model.modes import Move
from unlit.model.option_table import written
from unlit.model.phrases import quoted
from unlit.model.rules import Rules
from unlit.model.shapes import Wiring
from unlit.model.tries import Try
from unlit.model.values import Values

KEYS = (*wiring.KEYS, "shape", "tries")
_TRY_KEYS = ("press", "backward", "lights")


class Tries(NamedTuple):
    """As `learn` takes them."""

    frame: Board
    tries: list[Try]


def has_tries(fields: Mapping[str, Any]) -> bool:
    """A list of the buttons' names alone is such a file before its first try."""
    return "tries" in fields or isinstance(fields.get("buttons"), list)


def are_presses(value: object) -> bool:
    """Beside a `board`, another program may mean a count by `tries`, or its own history."""
    return isinstance(value, list) and any(
        isinstance(table, dict) and "lights" in table for table in value
    )


def read(fields: Mapping[str, Any], options: Options) -> Tries:
    """`options` are the file's own, with the user's."""
    if options.rules or options.pattern:
        option = "rules" if options.rules else "pattern"
        cause = "tries work out what a press does, so that cannot be chosen too"
        raise ParseError(cause, option=option, remedy="drop the choice made")
    if "lights" not in fields:
        raise ParseError("the key 'lights' is missing; it must come before the first [[tries]]")
    tables = fields.get("tries", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise ParseError("'tries' must be a list of tables; begin each with [[tries]]")
    limits.check(len(tables), limits.TRIES, "tries")
    moves = {number: _move(number, table) for number, table in enumerate(tables, 1)}
    shown = _lights_alone(fields["lights"], options)
    rules = _with_buttons(shown, fields.get("buttons"), moves, options)

    def seen(lights: object, within: str) -> Values:
        try:
            return Board(rules, _states(lights, shown, options)).lights
        except BadInput as error:
            raise ParseError(error.cause, within=within) from None

    tries, before = [], seen(fields["lights"], "'lights'")
    for (number, move), table in zip(moves.items(), tables, strict=True):
        after = seen(table["lights"], f"try {number}")
        if move:
            tries.append(Try(number, move, before, after))
        before = after
    return Tries(Board(rules, before), tries)


def _move(number: int, table: dict[str, Any]) -> Move | None:
    try:
        wiring.check_keys(table, _TRY_KEYS)
        press, is_backward = table.get("press"), table.get("backward", False)
        if "lights" not in table:
            raise ParseError("'lights' is missing; give them as they stood after the try")
        if not isinstance(is_backward, bool):
            raise ParseError(f"'backward' must be true or false, not {quoted(is_backward)}")
        if press is None and not is_backward:
            return None
        if type(press) not in (str, int) or press == "":
            raise ParseError(f"'press' must be the name of one button, not {quoted(press)}")
    except BadInput as error:
        raise ParseError(error.cause, within=f"try {number}") from None
    return Move(str(press), -1 if is_backward else 1)


def _lights_alone(lights: object, options: Options) -> Rules:
    """Rules in which each light is its own button, and none is locked."""
    options = replace(options, locked=None, mode=None)
    if not isinstance(lights, dict):
        return options.build(_drawing(lights, options))
    if options.shape or options.size or options.wrap:
        raise ParseError("lights with names of their own can have no shape")
    shape = Wiring.of(list(lights), dict.fromkeys(lights, ()))
    return wiring.rules_on(shape, options)


def _drawing(lights: object, options: Options) -> Reading:
    if not isinstance(lights, str | list):
        raise ParseError(f"'lights' must be a drawing or a table, not {quoted(lights)}")
    found = wiring.board_in(lights, "'lights'", options.alphabet)
    if not isinstance(found, Reading):
        raise ParseError("'lights' must be a drawing or a table, not a code")
    for doubt in found.doubts:
        if isinstance(doubt, Unlikely) and options.is_flat and not options.height:
            raise ParseError.of(doubt, within="'lights'")
    return found


def _states(lights: object, shown: Rules, options: Options) -> dict[str, Any] | list[int]:
    if isinstance(lights, dict):
        return wiring.states_of(lights, shown, "'lights'")
    states = _drawing(lights, options).states_on(shown.lights)
    return [states[place] for place in shown.lights.places]


def _with_buttons(
    shown: Rules, listed: object, moves: dict[int, Move | None], options: Options
) -> Rules:
    """The buttons are those listed, or else the lights themselves, or else those pressed."""
    presses = {number: move.button for number, move in moves.items() if move}
    strangers = [number for number, name in presses.items() if name not in shown.lights]
    if listed is not None:
        if not wiring.are_names(listed):
            raise ParseError('beside tries, \'buttons\' is a list of names, as in ["A", "B"]')
        assert isinstance(listed, list)
        names = list(map(str, listed))
        if len(set(names)) < len(names):
            raise ParseError("'buttons' lists a name twice")
    elif len(strangers) == len(presses) > 0:
        spellings: dict[str, str] = {}
        for number, name in presses.items():
            if (first := spellings.setdefault(str(name).lower(), str(name))) != name:
                cause = f"{quoted(name)} may mean {quoted(first)}; if not, list both in 'buttons'"
                raise ParseError(cause, within=f"try {number}")
        names = list(spellings.values())
    elif strangers:
        cause = (
            f"there is no cell {quoted(presses[strangers[0]])}, though other tries press cells; "
            "if it is a button of its own, list them all in 'buttons'"
        )
        raise ParseError(cause, within=f"try {strangers[0]}")
    else:
        names = None
    if names is not None:
        shown = shown.on(Wiring.of(list(shown.lights), dict.fromkeys(names, ())))
    return shown.replace(
        locked=options.locked or (), mode=options.mode or "free", two_way=options.two_way
    )


def to_toml(frame: Board, tries: list[Try]) -> str:
    """A try with no press stands wherever the lights changed between one try and the next."""
    import tomli_w

    rules = frame.rules
    whole = wiring.to_document(frame)
    panel = rules.shape.panel

    def shown(lights: Values) -> object:
        if panel:
            return lights.on(panel.lights).draw("/", rules.symbols)
        return wiring.to_document(Board(rules, lights))["lights"]

    document = {key: value for key, value in whole.items() if key != "buttons"}
    if shape := written(rules).get("shape"):
        document["shape"] = shape
    if isinstance(rules.shape, Wiring) and (panel or rules.buttons != rules.lights):
        document["buttons"] = list(whole["buttons"])
    now = tries[0].before if tries else frame.lights
    document["lights"] = shown(now)
    tables: list[dict[str, object]] = []
    for one in tries:
        if one.before != now:
            tables.append({"lights": shown(one.before)})
        way = {"backward": True} if one.move.direction < 0 else {}
        tables.append({"press": str(one.move.button), **way, "lights": shown(one.after)})
        now = one.after
    if frame.lights != now:
        tables.append({"lights": shown(frame.lights)})
    return tomli_w.dumps(document | {"tries": tables})
