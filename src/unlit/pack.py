"""A pack, and its export. It joins the file format to the engine, which proves what is written."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import NamedTuple

from unlit.engine.solve import Progress, solve
from unlit.engine.watch import TIME_LIMIT
from unlit.formats import pack as files
from unlit.formats.entries import Entry
from unlit.formats.options import Options
from unlit.formats.pack import MOST_LEVELS, Level, Table, level_name
from unlit.formats.reader import read_source
from unlit.model import limits
from unlit.model.answers import Solution, Undecided, Unsolvable
from unlit.model.board import Board
from unlit.model.errors import BadInput
from unlit.model.keywords import Goal
from unlit.model.rules import Rules

_NO_ROOM = f"they would take the file past {limits.DOCUMENT_LENGTH:,} characters"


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
        levels = map(files.level_at, count(1), chain([first], entries))
        return cls(levels, *files.heading_of(first))

    def to_toml(self, *, time_limit: float | None = TIME_LIMIT) -> str:
        """For people to edit. It leaves the solutions out.

        Each par is proven afresh. A level that is impossible, or is not proven in `time_limit`
        seconds, is written with no par, and with a warning.
        """
        return toml_of(self._proven(time_limit))

    def to_json(self, *, time_limit: float | None = TIME_LIMIT) -> str:
        """For another game to load: what each button does, each solution, and the hints.

        Each par is proven as for `to_toml`.
        """
        return export_of(self._proven(time_limit)).text

    def _proven(self, time_limit: float | None) -> "Pack":
        levels = []
        for number, level in enumerate(self, 1):
            try:
                level = level.solved_by(solve(level.board, time_limit=time_limit))
                fault = "was not proven in time"
            except (Unsolvable, Undecided) as error:
                moves = level.solution if level.solution_works else None
                level = replace(level, par=None, solution=moves)
                fault = "is impossible" if isinstance(error, Unsolvable) else "was not settled"
            if level.par is None:
                name = level_name(number, level.title)
                warnings.warn(f"{name} {fault}, so it is written with no par", stacklevel=3)
            levels.append(level)
        return Pack(levels, self.title, self.note)

    def __len__(self) -> int:
        return len(self.levels)

    def __iter__(self) -> Iterator[Level]:
        return iter(self.levels)

    def __getitem__(self, index: int) -> Level:
        return self.levels[index]


class Export(NamedTuple):
    text: str
    unhinted: dict[str, list[int]]  # for each reason to have no hints, the levels' numbers


def toml_of(proven: Pack) -> str:
    return files.toml_text(files.for_people(proven.levels, proven.title, proven.note))


def export_of(proven: Pack) -> Export:
    document, unhinted = _hinted(proven)
    return Export(files.json_text(document), unhinted)


def untouched(
    text: str, is_json: bool, time_limit: float | None, progress: Callable[[Progress], None]
) -> Pack | None:
    """The pack in a file that is just as unlit writes it, or as an earlier release did.

    Where there is no checksum, the pack is written again and compared. The order of the keys is
    passed over, since that has changed between releases.
    """
    try:
        pack = Pack.from_entries(read_source(text, Options(format="json" if is_json else "toml")))
        if files.is_sealed(text):
            return pack
        if not _has_document(pack, files.document_in(text, is_json), is_json):
            return None
        for level in pack:  # a board that was edited in place shows only in its par or solution
            proven = level.solved_by(solve(level.board, time_limit=time_limit, progress=progress))
            expected = proven if is_json else replace(proven, solution=None)
            if level.par is None or level != expected:
                return None
    except (BadInput, Unsolvable, Undecided):
        return None
    return pack


def _has_document(pack: Pack, document: Table | None, is_json: bool) -> bool:
    if not is_json:
        return document == files.for_people(pack.levels, pack.title, pack.note)
    bare = files.for_other_games(pack.levels, pack.title, pack.note)
    return document == bare or document == _hinted(pack)[0]


def _hinted(pack: Pack) -> tuple[Table, dict[str, list[int]]]:
    """The document with all the hints that can be given, and that there is room for."""
    from unlit.engine.design.hints import NoHints, hints_for  # off the game's start-up path

    bare = files.for_other_games(pack.levels, pack.title, pack.note)
    room = limits.DOCUMENT_LENGTH - len(files.json_text(bare))
    kinds: dict[Rules, list[int]] = {}
    for number, level in enumerate(pack, 1):
        kinds.setdefault(_as_hints_see(level.board.rules), []).append(number)
    keys: dict[int, Table] = {}
    unhinted: dict[str, list[int]] = {}
    for rules in sorted(kinds, key=lambda rules: len(rules.lights)):
        first, *others = kinds[rules]
        try:
            if 2 * len(rules.lights) * len(rules.buttons) > room:  # before the work
                raise NoHints(_NO_ROOM)
            # The rows are named, since many readers of JSON lose the order of `wiring.buttons`.
            table = {"buttons": list(map(str, rules.buttons))} | hints_for(rules)._asdict()
            own: Table = {"hints": table}
            # With one kind, every level has the same key, which is then written once, at the top.
            is_at_top = len(kinds) == 1
            borrowed: Table = own if is_at_top else {"hints_from": first}
            length = files.length_of(own)
            if not is_at_top:
                length += len(others) * files.length_of(borrowed)
            if length > room:
                raise NoHints(_NO_ROOM)
            keys |= {first: own} | dict.fromkeys(others, borrowed)
            room -= length
        except NoHints as reason:
            unhinted[str(reason)] = sorted(unhinted.get(str(reason), []) + kinds[rules])
    by_level = [keys.get(number, {}) for number in range(1, len(pack) + 1)]
    return files.for_other_games(pack.levels, pack.title, pack.note, by_level), unhinted


def _as_hints_see(rules: Rules) -> Rules:
    """Levels that differ only in the picture to make, or in names, have the same hints."""
    goal: Goal = "same" if rules.goal == "same" else "off"
    return replace(rules, goal=goal, two_way=False, symbols=None)


def _as_level(item: Level | Board | Solution) -> Level:
    if isinstance(item, Solution):
        return Level(item.board).solved_by(item)
    if not isinstance(item, Level | Board):
        raise TypeError("a pack is made of levels, boards or solutions; use Pack.read for a file")
    return Level(item) if isinstance(item, Board) else item
