"""Packs: levels in order, each a layout with a title. docs/packs.md gives the format."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from unlit.formats.entries import Entry
from unlit.formats.options import Options
from unlit.formats.reader import read_source
from unlit.model import limits
from unlit.model.answers import Solution
from unlit.model.board import Board
from unlit.model.errors import BadInput, ParseError, whole_number
from unlit.model.modes import Move
from unlit.model.option_table import written
from unlit.model.phrases import quoted
from unlit.model.rules import Rules
from unlit.model.shapes import Grid, Wiring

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


@dataclass(frozen=True, init=False)
class Pack:
    """Levels in order. Make one from boards, from solutions, which bring their pars, or by `read`.

    >>> import unlit
    >>> pack = Pack([unlit.solve(unlit.parse(".#./###/.#."))], title="First steps")
    >>> print(pack.to_toml())
    title = "First steps"
    size = "3x3"
    <BLANKLINE>
    [[levels]]
    board = ".#./###/.#."
    par = 1
    <BLANKLINE>
    >>> Pack.read(pack.to_json()) == pack
    True
    """

    levels: tuple[Level, ...]
    title: str | None
    note: str | None

    def __init__(
        self,
        levels: Iterable[Level | Board | Solution],
        title: str | None = None,
        note: str | None = None,
    ) -> None:
        found: list[Level] = []
        for level in levels:
            found.append(_as_level(level))
            if len(found) > MOST_LEVELS:
                raise BadInput(f"a pack may have {MOST_LEVELS:,} levels at most")
        if not found:
            raise BadInput("a pack needs at least one level")
        object.__setattr__(self, "levels", tuple(found))
        object.__setattr__(self, "title", title)
        object.__setattr__(self, "note", note)

    @classmethod
    def read(cls, source: str | bytes | os.PathLike[str]) -> "Pack":
        """From a text, or the file at a `Path`. Any file of boards is a pack with no title.

        Raises `ParseError` if any level cannot be read.
        """
        return cls.from_entries(read_source(source, Options()))

    @classmethod
    def from_entries(cls, entries: Iterator[Entry]) -> "Pack":
        first = next(entries)
        levels = map(_numbered_level, count(1), chain([first], entries))
        return cls(levels, _text(first.pack, "title"), _text(first.pack, "note"))

    def to_toml(self) -> str:
        """For people to edit. It leaves the solutions out."""
        import tomli_w

        top, levels = self._tables(for_other_games=False)
        sections = [tomli_w.dumps(top)]
        for level in levels:  # one by one, or the writer would put short ones on a line each
            wiring = level.pop("wiring", None)
            sections.append("[[levels]]\n" + tomli_w.dumps(level))
            if wiring:
                sections.append(tomli_w.dumps({"levels": {"wiring": wiring}}))
        return _readable("\n".join(sections))

    def to_json(self) -> str:
        """For another game to load. It spells out what each button does, and each solution."""
        top, levels = self._tables(for_other_games=True)
        keys = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in top.items())
        rows = ",\n".join(f"    {json.dumps(level)}" for level in levels)
        return _readable(f'{{\n{keys}  "levels": [\n{rows}\n  ]\n}}\n')

    def _tables(self, for_other_games: bool) -> tuple[Table, list[Table]]:
        """The top of the file, with the options that all the levels share, and then each level."""
        kinds = {level.board.rules for level in self}
        spelt = {rules: _rule_keys(rules, in_full=for_other_games) for rules in kinds}
        shared = {
            key: value
            for key, value in spelt[self.levels[0].board.rules].items()
            if all(table.get(key) == value for table in spelt.values())
        }
        levels = []
        for level in self:
            board = level.board
            table: Table = {"title": level.title, "note": level.note}
            table |= {key: value for key, value in spelt[board.rules].items() if key not in shared}
            table |= {"code": board.code} if board.turn else {"board": board.draw("/")}
            table["par"] = level.par
            if for_other_games and level.solution is not None:
                table["solution"] = [[str(button), way] for button, way in level.solution]
            levels.append(_without_gaps(table))
        return _without_gaps({"title": self.title, "note": self.note} | shared), levels

    def __len__(self) -> int:
        return len(self.levels)

    def __iter__(self) -> Iterator[Level]:
        return iter(self.levels)

    def __getitem__(self, index: int) -> Level:
        return self.levels[index]


def _rule_keys(rules: Rules, in_full: bool) -> Table:
    """The keys that give these rules, together with a board, which shows the holes.

    `in_full` leaves nothing to be known: it gives the usual values too, and any grid's wiring.
    """
    table = written(rules, with_usual_keywords=in_full)
    if isinstance(rules.shape, Grid) and not rules.shape.has_pattern:
        table = {"rules": rules.name or Board(rules).code} | (table if in_full else {})
    if not rules.symbols:
        table.pop("symbols", None)
    if in_full or isinstance(rules.shape, Wiring):
        table["wiring"] = {
            "lights": [str(light) for light in rules.lights],
            "buttons": {
                str(button): {str(light): amount for light, amount in rules.amounts(button).items()}
                for button in rules.buttons
            },
        }
    return table


def level_name(number: int, title: str | None) -> str:
    return f"level {number} ({quoted(title)})" if title else f"level {number}"


def _numbered_level(number: int, entry: Entry) -> Level:
    """A document's errors have no line of the file, so they name the level."""
    try:
        return level_of(entry)
    except ParseError as error:
        if entry.pack or entry.table:
            error.within = ", ".join(filter(None, [level_name(number, entry.title), error.within]))
        raise


def level_of(entry: Entry) -> Level:
    """What one board of any file says of itself. Raises if it could not be read."""
    if isinstance(entry.board, ParseError):
        raise entry.board
    try:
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
        return whole_number("a par", par, 0, _HIGHEST_PAR)
    in_title = _PAR_IN_TITLE.search(entry.title or "")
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


def _as_level(item: Level | Board | Solution) -> Level:
    if isinstance(item, Solution):
        par = item.count if item.minimal else None
        return Level(item.board, par=par, solution=tuple(item.moves))
    if not isinstance(item, Level | Board):
        raise TypeError("a pack is made of levels, boards or solutions; use Pack.read for a file")
    return Level(item) if isinstance(item, Board) else item


def _without_gaps(table: Table) -> Table:
    return {key: value for key, value in table.items() if value is not None}


def _readable(text: str) -> str:
    """Nothing is written that could not be read back."""
    limits.check(len(text), limits.DOCUMENT_LENGTH, "characters in a pack")
    return text
