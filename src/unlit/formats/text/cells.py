"""What a cell may be, and how a line is cut into cells."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from unlit.model import alphabet as plain
from unlit.model.errors import ParseError

WORDS = {"on", "off", "true", "false"}
DARK = plain.DARK | {"off", "false"}
LIT = plain.LIT | {"on", "true", "💡"}
TWO_FACED = set("○●⬜⬛□■⚪⚫")  # some sources light the hollow one, some the filled one
NUMBER = re.compile(r"([0-9]{1,9})(?:\.0*)?(?:e\+?0+)?")
NO_VALUE = r"(?i)\bN/A\b|#[A-Z/0]{3,}[!?]"  # what a spreadsheet's errors leave
DELIMITERS = (";", ",", "\t", "|")
ROW_LABEL = r"[a-z]{1,2}|(?:r|row|line)[ _]?[0-9]+"
_QUOTED = re.compile('"[^"]*"')


def spelling_of(cell: str) -> str:
    """1.0 and 1e+00 are both 1."""
    number = NUMBER.fullmatch(cell)
    return number[1] if number else cell


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]  # in lower case; a spreadsheet's empty cell is an empty string
    gap: str = ""  # what stands between the cells: nothing, a space or a delimiter
    start: int = 0  # where in the text the cells begin
    end: int | None = None
    fault: ParseError | None = None  # of a line that spoils the board that it is in

    def column(self, index: int) -> int:
        """Where in the line a cell is, or would be, counting from 1."""
        text, start, end = self.text.lower(), self.start, self.start
        for cell in self.cells[: index + 1]:
            start = max(text.find(cell, end), end)
            end = start + len(cell)
        return 1 + (start if index < len(self.cells) else end)

    def error(self, cause: str, index: int | None = None, **advice: Any) -> ParseError:
        column = None if index is None else self.column(index)
        return ParseError(cause, line=self.line, column=column, **advice)


@dataclass(frozen=True)
class Alphabet:
    """What the user has said about the symbols of a board."""

    states: int = 2
    lit_option: str | None = None
    names: tuple[str, ...] | None = None  # of the states
    is_for_goal: bool = False

    @cached_property
    def lit(self) -> frozenset[str]:
        text = plain.folded(self.lit_option or "").strip()
        return frozenset([text] if text in WORDS else "".join(text.replace(",", " ").split()))

    @cached_property
    def _symbols(self) -> frozenset[str]:
        names = frozenset(map(plain.folded, self.names or ()))
        return names | DARK | LIT | TWO_FACED | self.lit | {plain.HOLE, plain.ANY}

    def knows(self, cell: str) -> bool:
        return cell in self._symbols or bool(NUMBER.fullmatch(cell))

    def could_be_a_row(self, cells: Iterable[str]) -> bool:
        """Once the lit symbol is named, any one other symbol is the dark one."""
        others = set(cells) - self.lit - {"", plain.HOLE}
        is_the_dark_one = bool(self.lit) and len(others) == 1 and len(min(others)) == 1
        return is_the_dark_one or all(map(NUMBER.fullmatch, others - self._symbols))

    def is_out_of_range(self, *cells: str) -> bool:
        """Whether any of these is a number that is no state."""
        numbers = filter(None, map(NUMBER.fullmatch, set(cells) - self.lit))
        if self.names:
            return any(number[0] not in self.names for number in numbers)
        return any(int(number[1]) >= self.states for number in numbers)

    def has_words(self, text: str) -> bool:
        """A word is two letters or more that are not cells."""
        runs = set(re.findall(r"[^\W\d_]{2,}", text.lower())) - self._symbols
        return not all(self._symbols.issuperset(run) for run in runs)

    def is_one_cell(self, word: str) -> bool:
        """Whether a word that stands alone is one cell, and not a row written without gaps."""
        if len(word) == 1 or word in self._symbols:
            return True
        if word.isdecimal():
            return plain.need_gaps(self.names) if self.names else self.states > 10
        return word.endswith("0") and self.knows(word)

    def row(self, line: int, text: str, start: int = 0, end: int | None = None) -> Row:
        """The cells between two columns of a line."""
        cells, gap = self._split(text[start:end].lower())
        return Row(line, text, cells, gap, start, end)

    def _split(self, text: str) -> tuple[list[str], str]:
        unquoted = _QUOTED.sub("", text)
        if gap := next((mark for mark in DELIMITERS if mark in unquoted), None):
            try:
                fields = next(csv.reader([text], delimiter=gap, skipinitialspace=True))
            except csv.Error as error:
                raise ParseError(f"this is not valid CSV: {error}") from None
            cells = [field.strip().strip("'") for field in fields]
            filled = [cell for cell in cells if cell]
            only = filled[0] if len(filled) == 1 else None
            if not only or self.is_one_cell(only) or re.fullmatch(ROW_LABEL, only):
                return cells, gap
            if gap not in only:
                return self._split(only)  # a whole row or a title, in one spreadsheet cell
            text = only
        words = text.strip().strip("\"'").split()
        if len(words) == 1:
            return (words if self.is_one_cell(words[0]) else list(words[0])), ""
        return words, " "
