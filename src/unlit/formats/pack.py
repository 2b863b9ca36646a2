"""The levels of a pack, as its files hold them. docs/pack-format.md gives the format.

Nothing here is proven. `unlit/pack.py` does that before it writes a file.
"""

import json
import re
import tomllib
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from unlit.formats.entries import Entry
from unlit.formats.wiring import as_whole
from unlit.model import limits
from unlit.model.answers import Solution
from unlit.model.board import Board
from unlit.model.errors import BadInput, ParseError, whole_number
from unlit.model.modes import Move
from unlit.model.option_table import written
from unlit.model.phrases import quoted
from unlit.model.rules import Rules
from unlit.model.shapes import Grid, Wiring
from unlit.model.walks import beside, check_start

Table = dict[str, Any]

MOST_LEVELS = 1000

_HIGHEST_PAR = 2**40
_PAR_IN_TITLE = re.compile(r"\bpar ([0-9][0-9,]{0,11})\)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Level:
    """`par` and `solution` are only what the pack says. `note` is shown to the player."""

    board: Board
    title: str | None = None
    note: str | None = None
    par: int | None = None
    solution: tuple[Move, ...] | None = None

    @property
    def solution_works(self) -> bool:
        try:
            return self.solution is not None and self.board.press(*self.solution).is_solved
        except BadInput:
            return False

    @property
    def answer(self) -> Solution:
        """Of a level whose par and solution have been proven."""
        assert self.par is not None
        assert self.solution is not None
        in_order = Solution.in_order(self.board, self.solution, self.par)
        return in_order if self.board.rules.is_ordered else replace(in_order, order=None)

    def solved_by(self, found: Solution) -> "Level":
        """With the par that was found, if it is proven. Its own solution stays if it is as good.

        A title such as "Board 1, par 7" states the par too, so its number is put right.
        """
        par, title, moves = found.count if found.minimal else None, self.title, self.solution
        if moves is None or len(moves) > found.count or not self.solution_works:
            moves = tuple(found.moves)
        if title and par is not None and _par_in(title) not in (None, par):
            title = _PAR_IN_TITLE.sub(lambda end: end[0].replace(end[1], f"{par:,}"), title)
        return replace(self, title=title, par=par, solution=moves)


def for_people(levels: Sequence[Level], title: str | None, note: str | None) -> Table:
    """The document of a TOML file, which gives no solution away."""
    spelt = {rules: _rule_keys(rules, False) for rules in {level.board.rules for level in levels}}
    unsolved = [replace(level, solution=None) for level in levels]
    return _document(unsolved, title, note, [spelt[level.board.rules] for level in levels])


def for_other_games(
    levels: Sequence[Level],
    title: str | None,
    note: str | None,
    hints: Sequence[Table] | None = None,
) -> Table:
    """The document of a JSON file. `hints` has each level's keys for them, if any."""
    spelt = {rules: _rule_keys(rules, True) for rules in {level.board.rules for level in levels}}
    rule_keys = [
        spelt[level.board.rules] | (hints[index] if hints else {})
        for index, level in enumerate(levels)
    ]
    return _document(levels, title, note, rule_keys)


def _document(
    levels: Sequence[Level], title: str | None, note: str | None, rule_keys: list[Table]
) -> Table:
    """The top has the keys that all the levels share, and each level has the rest of its own."""
    shared = {
        key: value
        for key, value in rule_keys[0].items()
        if all(keys.get(key) is value or keys.get(key) == value for keys in rule_keys)
    }
    tables = []
    for level, keys in zip(levels, rule_keys, strict=True):
        board = level.board
        table: Table = {"title": level.title, "note": level.note}
        table |= {key: value for key, value in keys.items() if key not in shared}
        table |= {"code": board.code} if board.turn else {"board": board.draw("/")}
        table["par"] = level.par
        if level.solution is not None:
            table["solution"] = [[str(button), way] for button, way in level.solution]
        tables.append(_without_gaps(table))
    return _without_gaps({"title": title, "note": note} | shared | {"levels": tables})


def toml_text(document: Table) -> str:
    import tomli_w

    sections = [tomli_w.dumps(_without(document, "levels"))]
    for level in document["levels"]:  # one by one, or the writer would put each on a single line
        sections.append("[[levels]]\n" + tomli_w.dumps(_without(level, "wiring")))
        if "wiring" in level:
            sections.append(tomli_w.dumps({"levels": {"wiring": level["wiring"]}}))
    return _readable("\n".join(sections))


def sealed(toml: str) -> str:
    """Under a comment that shows any edit, even one that leaves every par right."""
    checksum = zlib.crc32(toml.encode())
    return _readable(
        f"# Edit freely. unlit sees your edits by this checksum: {checksum:08x}\n{toml}"
    )


def is_sealed(text: str) -> bool:
    return text == sealed(text.partition("\n")[2])


def json_text(document: Table) -> str:
    """A line for each key at the top, and for each level."""
    keys = "".join(f"  {_member(*item)},\n" for item in _without(document, "levels").items())
    levels = (", ".join(_member(*item) for item in level.items()) for level in document["levels"])
    rows = ",\n".join(f"    {{{level}}}" for level in levels)
    return _readable(f'{{\n{keys}  "levels": [\n{rows}\n  ]\n}}\n')


def length_of(keys: Table) -> int:
    """The most characters that they add to a JSON file."""
    return sum(len(f"  {_member(*item)},\n") for item in keys.items())


def _member(key: str, value: object) -> str:
    separators = (",", ":") if key == "hints" else None  # spaces would be a third of a matrix
    return f"{json.dumps(key)}: {json.dumps(value, separators=separators)}"


def document_in(text: str, is_json: bool) -> Table | None:
    """The document of a file that reads as a pack, unless it is not spaced as unlit writes it.

    So a file with a comment has none.
    """
    try:
        document = json.loads(text) if is_json else tomllib.loads(text)
    except ValueError:
        return None
    if not isinstance(document, dict) or not isinstance(document.get("levels"), list):
        return None
    return document if (json_text if is_json else toml_text)(document) == text else None


def _rule_keys(rules: Rules, in_full: bool) -> Table:
    """The keys that give these rules, together with a board, which shows the holes.

    `in_full` leaves nothing to be known: it gives the usual values too, and any grid's wiring.
    """
    table = written(rules, with_usual_keywords=in_full)
    if isinstance(rules.shape, Grid) and not rules.shape.has_pattern:
        shown = table if in_full else {"symbols": table.get("symbols")}
        table = {"rules": rules.name or Board(rules).code} | shown
    if not rules.symbols:
        table.pop("symbols", None)
    if in_full or isinstance(rules.shape, Wiring):
        table["wiring"] = spelt_out(rules)
    if in_full and rules.is_walk:
        table["steps"] = steps_of(rules)
    return table


def steps_of(rules: Rules) -> Table:
    """The value of the key `steps`: for each cell of a walk, those that are one step away."""
    name = rules.lights.name
    return {
        str(name(place)): [str(name(other)) for other in sorted(beside(rules, place))]
        for place in rules.lights.places
    }


@lru_cache(maxsize=8)
def spelt_out(rules: Rules) -> Table:
    """The value of the key `wiring`. It is shared, so it must not be changed."""
    return {
        "lights": [str(light) for light in rules.lights],
        "buttons": {
            str(button): {str(light): amount for light, amount in rules.amounts(button).items()}
            for button in rules.buttons
        },
    }


def level_name(number: int, title: str | None) -> str:
    return f"level {number} ({quoted(title)})" if title else f"level {number}"


def numbered(number: int, title: str | None) -> str:
    """What a level is called on a sheet."""
    return f"{number}. {title}" if title else f"Level {number}"


def level_at(number: int, entry: Entry) -> Level:
    """A document's errors have no line of the file, so they name the level."""
    try:
        return level_of(entry)
    except ParseError as error:
        if entry.pack or entry.table:
            error.within = ", ".join(filter(None, [level_name(number, entry.title), error.within]))
        raise


def heading_of(entry: Entry) -> tuple[str | None, str | None]:
    """The title and the note of the pack that it is in."""
    return _text(entry.pack, "title"), _text(entry.pack, "note")


def level_of(entry: Entry) -> Level:
    """What one board of any file says of itself. Raises if it could not be read."""
    if isinstance(entry.board, ParseError):
        raise entry.board
    try:
        entry.board.rules.check_known()
        check_start(entry.board)
        if not entry.pack:  # another program's record may mean something else by the other keys
            return Level(entry.board, entry.title, par=_stated_par(entry))
        note = _text(entry.table, "note")
        solution = _stated_moves(entry.table.get("solution"))
        return Level(entry.board, entry.title, note, _stated_par(entry), solution)
    except BadInput as error:
        raise ParseError.of(error) from None


def _stated_par(entry: Entry) -> int | None:
    """A title may end in one, as those that `unlit deal` prints do."""
    par = entry.table.get("par")
    if par is not None:
        return whole_number("a par", as_whole(par), 0, _HIGHEST_PAR)
    return _par_in(entry.title or "")


def _par_in(title: str) -> int | None:
    in_title = _PAR_IN_TITLE.search(title)
    return int(in_title[1].replace(",", "")) if in_title else None


def _stated_moves(moves: object) -> tuple[Move, ...] | None:
    if moves is None:
        return None
    if not isinstance(moves, list) or not all(map(_is_move, moves)):
        raise ParseError(f'a solution is a list of moves such as ["B2", 1], not {quoted(moves)}')
    return tuple(Move(button, direction) for button, direction in moves)


def _is_move(move: object) -> bool:
    if not isinstance(move, list):
        return False
    return [type(part) for part in move] == [str, int] and move[1] in (1, -1)


def _text(table: Mapping[str, object], key: str) -> str | None:
    value = table.get(key)
    if not isinstance(value, str | int | None):
        raise ParseError(f"a {key} is text, not {quoted(value)}")
    return None if value is None else str(value)


def _without(table: Table, key: str) -> Table:
    return {other: value for other, value in table.items() if other != key}


def _without_gaps(table: Table) -> Table:
    return {key: value for key, value in table.items() if value is not None}


def check_characters(words: str) -> None:
    """JSON can spell half of a surrogate pair, which neither TOML nor the records can hold."""
    if half := re.search("[\ud800-\udfff]", words):
        raise BadInput(f"a title or a note has {quoted(half[0])}, which is half of a character")


def _readable(text: str) -> str:
    """Nothing is written that could not be read back."""
    limits.check(len(text), limits.DOCUMENT_LENGTH, "characters in a pack")
    check_characters(text)
    return text
