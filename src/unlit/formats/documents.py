"""What a TOML or JSON file holds: a wiring, a pack of levels, or records of boards."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from unlit.formats import code, tries, wiring
from unlit.formats.entries import Entry, entry_of
from unlit.formats.options import Options, contradiction
from unlit.formats.pack import spelt_out, steps_of
from unlit.formats.text.cells import NUMBER, spelling_of
from unlit.formats.text.decoding import Line
from unlit.formats.text.tokens import Json
from unlit.formats.wiring import RULE_KEYS, board_in, check_keys, is_option, options_of, wiring_in
from unlit.model import limits
from unlit.model.board import Board
from unlit.model.errors import BadInput, ParseError
from unlit.model.phrases import quoted
from unlit.model.rules import Rules
from unlit.model.shapes import Wiring
from unlit.model.tries import learn

Table = dict[str, Any]

_TITLE_KEYS = ("title", "name", "level", "id")
_FOR_OTHER_GAMES = ("hints", "hints_from", "steps")
_PACK_KEYS = ("title", "note", "levels", *_FOR_OTHER_GAMES, *RULE_KEYS)
_BOARD_KEYS = ("board", "code", "lights", "buttons")
_LEVEL_KEYS = (*_TITLE_KEYS, "note", "par", "solution", *_FOR_OTHER_GAMES, *_BOARD_KEYS, *RULE_KEYS)

_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#.*""")
_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)")
_DEEP_DOTTED_KEY = re.compile(r"(?:\.[^.=\n\[\]{},]{1,200}+){64}")


def from_toml(lines: Iterable[Line], options: Options) -> Iterator[Entry]:
    return entries(_load_toml(_joined(lines)), options)


def from_json(token: Json, options: Options) -> Iterator[Entry]:
    try:
        value = _load_json(token.text, token.line)
    except BadInput as error:
        yield Entry(None, ParseError.of(error, token.line))
        return
    for item in value if isinstance(value, list) else [value]:
        for entry in entries(item, options):
            if "\n" not in token.text and isinstance(entry.board, ParseError):
                entry = replace(entry, board=ParseError.of(entry.board, token.line))
            yield entry


def _joined(lines: Iterable[Line]) -> str:
    """Blank lines stand for those above, so that the parser counts lines as the file does."""
    texts: list[str] = []
    size = 0
    for number, text in lines:
        size += len(text) + 1
        limits.check(size, limits.DOCUMENT_LENGTH, "characters in a TOML file")
        texts += [""] * (number - 1 - len(texts)) + [text]
    return "\n".join(texts)


def entries(document: object, options: Options) -> Iterator[Entry]:
    """The levels of a pack, or the one board of any other table."""
    try:
        top = _table(document)
        if "levels" not in top or isinstance(top["levels"], int):
            yield _entry(top, {}, options)
            return
        check_keys(top, _PACK_KEYS)
        if not isinstance(top["levels"], list) or not top["levels"]:
            raise ParseError("'levels' must be a list of tables, each with a board or a code")
        levels = list(map(_table, top["levels"]))
    except BadInput as error:
        yield Entry(None, ParseError.of(error))
        return
    for level in levels:
        yield _entry(level, top, options)


def _table(value: object) -> Table:
    """Keys may be in any case, and null is as good as nothing."""
    if not isinstance(value, dict):
        raise ParseError(f"{quoted(value)} is not a table with a board, a code or a wiring")
    pairs = [(key.lower(), item) for key, item in value.items() if item is not None]
    return _without_repeats(pairs)


def _entry(table: Table, pack: Table, options: Options) -> Entry:
    title = next((str(table[key]) for key in _TITLE_KEYS if key in table), None)
    try:
        if pack:
            check_keys(table, _LEVEL_KEYS)
            if table.keys().isdisjoint(_BOARD_KEYS):
                raise ParseError("a level needs a board or a code")
            fields = {key: pack[key] for key in RULE_KEYS if key in pack} | table
        else:
            inner = table.get("puzzle")
            fields = _record(_table(inner) if isinstance(inner, dict) else table, options.mode)
        entry = _fitted(fields, options)
        if pack and isinstance(entry.board, Board):
            _check_steps(table.get("steps", pack.get("steps")), entry.board.rules)
    except BadInput as error:
        entry = Entry(None, ParseError.of(error))
    return replace(entry, title=title, table=table, pack=pack)


def _record(table: Table, mode: str | None) -> Table:
    """Other programs' records have keys of their own, but a misspelt option is refused."""
    if isinstance(table.get("code"), str):
        return {key: table[key] for key in ("code", "board") if key in table}
    if table.keys().isdisjoint({"board", *wiring.KEYS} - {"title"}):
        among = f", among the keys {quoted(', '.join(table))}" if table else ""
        raise ParseError(f'no board is named here{among}; write one as in {{"board": "#./.#"}}')
    if "board" not in table:
        check_keys(table, tries.KEYS if tries.has_tries(table) else wiring.KEYS)
        return table
    is_walk = "walk" in (mode, str(table.get("mode")).lower())
    options = {key: value for key, value in table.items() if is_option(key, value, is_walk)}
    check_keys(options, RULE_KEYS)
    own: Table = {key: table[key] for key in ("board", "buttons") if key in table}
    if tries.are_presses(table.get("tries")):
        own["tries"] = table["tries"]
    return _size_of_flat_board(table) | options | own


def _size_of_flat_board(table: Table) -> Table:
    """Rows and columns fold a list of just so many cells. Otherwise they may be pixels."""
    rows = spelling_of(str(table.get("rows", table.get("height"))))
    columns = spelling_of(str(table.get("columns", table.get("cols", table.get("width")))))
    board = table["board"]
    if not (NUMBER.fullmatch(rows) and NUMBER.fullmatch(columns) and isinstance(board, str | list)):
        return {}
    is_flat = columns != "1" and len(board) == int(rows) * int(columns)
    return {"size": f"{rows}x{columns}"} if is_flat else {}


def _fitted(fields: Table, options: Options) -> Entry:
    if "board" in fields and "buttons" in fields:
        raise ParseError("'buttons' cannot stand beside 'board'; give the states in 'lights'")
    if "board" in fields and "tries" in fields:
        raise ParseError("'tries' cannot stand beside 'board'; give the first states in 'lights'")
    if "code" in fields:
        return entry_of(_coded(fields), options)
    if "board" not in fields and tries.has_tries(fields):
        return _from_tries(fields, options)
    if "board" not in fields:
        if options.symbols and not options.are_defaults:  # the file's numbers may be these names
            fields = {"symbols": list(options.symbols)} | fields
        return entry_of(_wired(fields), options)
    own = options_of(fields)
    merged = _merged(options, own, fields)
    entry = entry_of(board_in(fields["board"], "'board'", merged.alphabet), merged)
    if isinstance(entry.board, Board) and "wiring" in fields and not isinstance(own.shape, Wiring):
        _check_wiring(fields["wiring"], entry.board.rules)
    given = {"rules" if key == "wiring" else key for key in RULE_KEYS if key in fields}
    return replace(entry, given=entry.given | given)


def _coded(fields: Table) -> Board:
    board = options_of(fields).checked(code.decode(str(fields["code"])))
    if "board" in fields:
        options = Options(board.rules)
        drawn = entry_of(board_in(fields["board"], "'board'", options.alphabet), options).board
        if not isinstance(drawn, Board) or drawn.lights != board.lights:
            raise ParseError("'board' and 'code' disagree; remove one")
    return board


def _wired(fields: Table) -> Board:
    for key in ("lights", "buttons"):
        if key not in fields:
            around = [name for name, t in fields.items() if isinstance(t, dict) and key in t]
            advice = f"; it must come before the table [{around[0]}]" if around else ""
            raise ParseError(f"the key {key!r} is missing{advice}")
    shape = wiring.shape_of(fields["lights"], fields["buttons"])
    own = options_of(fields)
    if own.shape or own.rules:
        raise ParseError("a board with its own lights and buttons can have no other shape")
    rules = wiring.rules_on(shape, own)
    return Board(rules, wiring.states_of(fields["lights"], rules, "'lights'"))


def _from_tries(fields: Table, options: Options) -> Entry:
    own = options_of(fields)
    given = tries.read(fields, own if options.are_defaults else _merged(options, own, fields))
    try:
        board, basis = learn(*given)
    except BadInput as error:
        return Entry(None, ParseError.of(error), tries=given)
    notes = (BadInput(basis),) if basis else ()
    return Entry(None, board, frozenset({"rules"}), notes, tries=given)


def _merged(options: Options, own: Options, fields: Table) -> Options:
    """The user's options, with those that a table sets."""
    said = {key: getattr(own, key) for key in RULE_KEYS if key in fields and hasattr(own, key)}
    if isinstance(own.shape, Wiring):
        said["shape"] = own.shape
    if options.are_defaults:
        is_whole = "rules" in said or isinstance(own.shape, Wiring)
        if is_whole or (said and options.rules):
            return replace(own, are_defaults=True)
        return replace(options, **said)
    for key, value in said.items():
        chosen = getattr(options, key)
        if key == "size" and chosen:
            chosen, value = (chosen[0], chosen[-1]), (value[0], value[-1])
        if chosen and chosen != value:
            raise contradiction(key, "the file's own")
    return replace(options, **said)


def _check_wiring(table: Table, rules: Rules) -> None:
    """A JSON pack spells a grid's wiring out for other programs, perhaps for a thousand levels."""
    expected = spelt_out(rules)
    if table != expected and wiring_in(table) != wiring_in(expected):
        raise ParseError("'wiring' does not match the other rules; correct or remove it")


def _check_steps(steps: object, rules: Rules) -> None:
    if steps is not None and not (rules.is_walk and steps == steps_of(rules)):
        raise ParseError("'steps' does not match the other rules; correct or remove it")


def _load_toml(text: str) -> dict[str, Any]:
    _check_depth(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        found = _TOML_PLACE.fullmatch(str(error))  # Python 3.11 gives the place only in words
        if not found:
            raise ParseError("this TOML holds a number that is too long") from None
        lines = text.split("\n")
        cause, line = found[1][0].lower() + found[1][1:], int(found[2] or len(lines))
        if cause == "cannot overwrite a value" and "=" in lines[line - 1]:
            key = lines[line - 1].partition("=")[0].strip().strip('"')
            cause = f"the key {quoted(key)} is repeated"
        raise ParseError(cause, line=line, column=int(found[3]) if found[3] else None) from None


def _load_json(text: str, first_line: int = 1) -> Any:
    _check_depth(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON ({error.msg.lower()})"
        raise ParseError(cause, line=error.lineno + first_line - 1, column=error.colno) from None
    except BadInput:
        raise
    except ValueError:
        raise ParseError("this JSON holds a number that is too long") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ParseError(f"the key {quoted(key)} is repeated")
    return dict(pairs)


def _check_depth(text: str) -> None:
    """Both parsers recurse."""
    bare = _STRING_OR_COMMENT.sub("s", text)
    depth = 0
    for bracket in re.findall(r"[\[\]{}]", bare):
        depth += 1 if bracket in "[{" else -1
        limits.check(depth, limits.NESTING, "levels of nesting")
    if _DEEP_DOTTED_KEY.search(bare):
        raise ParseError("a dotted key is nested too deeply")
