"""Where boards begin and end in a text, and which title goes with which."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import TypeAlias

from unlit.formats.labels import has_dark_symbol, is_count, is_short_title, split_at_counts
from unlit.formats.pieces import Coded, Document, Gap, Piece, Whole, Words
from unlit.formats.rows import DARK, Alphabet, Row
from unlit.model import limits
from unlit.model.errors import BadInput, ParseError

Block: TypeAlias = Whole | Coded | Document | BadInput
Titled: TypeAlias = tuple[str | None, Block]

_UNDERLINE = "this may be a dark row or the title's underline; put a blank line above or below it"


class Blocks:
    """Holds no more than one board at a time."""

    def __init__(self, alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        self._title: str | None = None
        self._rows: list[Row] = []  # of the board that is being read
        self._singles: list[Row] = []  # rows between blank lines, which may yet be one board
        self._comments: list[int] = []  # how many rows there were at each comment
        self._has_boards = False  # since the last title
        self._is_first = True
        self._cells = 0
        self._underline = (0, "")  # the line that would underline the last title

    def read(self, pieces: Iterable[Piece]) -> Iterator[Titled]:
        for piece in pieces:
            if isinstance(piece, Row):
                above = self._rows or self._singles
                if above and is_short_title(above[-1], piece, self._alphabet):
                    yield from self._entitle(above.pop())
                self._add(piece)
            elif isinstance(piece, Gap):
                yield from self._close() if piece.is_end else self._pause()
            elif not isinstance(piece, Words):
                yield from self._before(piece)
                yield self._titled(piece)
            elif self._is_stray(piece):
                self._add(piece.row)
            elif piece.is_comment:
                self._comments.append(len(self._rows))
            else:
                yield from self._entitle(piece.row)
        yield from self._close(is_last=True)

    def _entitle(self, words: Row) -> Iterator[Titled]:
        yield from self._close()
        self._title = words.text.strip().lstrip("#/;% ").strip(",;\t\"'*:[] ") or None
        self._underline = (words.number + 1, "-" * len(words.text.strip()))

    def _add(self, row: Row) -> None:
        self._rows.append(row)
        self._cells += len(row.cells)
        if self._cells > limits.TEXT_CELLS:
            raise row.error(f"a board in text may have {limits.TEXT_CELLS:,} cells; use a PBM")
        if len(self._rows) + len(self._singles) > limits.SIDE + 2:  # a count and labels may lead
            raise row.error(f"a board may have {limits.SIDE:,} rows")

    def _is_stray(self, words: Words) -> bool:
        """A line of words that is laid out just like the row above it is a spoilt row."""
        cells = words.row.cells
        if not self._rows or not 1 < len(cells) == len(self._rows[-1].cells):
            return False
        if all(re.search("[,;\t]", row.text.strip()) for row in (words.row, self._rows[-1])):
            return all(cells) and not words.is_comment
        has_no_titles = self._title is None and self._is_first
        return has_no_titles and not words.is_comment and not words.row.has_gaps

    def _titled(self, block: Block) -> Titled:
        title, self._title = self._title, None
        self._is_first, self._has_boards, self._cells = False, True, 0
        return title, block

    def _before(self, block: Block) -> Iterator[Titled]:
        waiting = self._singles + self._rows
        below = block.rows if isinstance(block, Whole) else None
        if len(waiting) == 1 and below and is_count(waiting[0], below, self._alphabet):
            self._singles, self._rows = [], []
        yield from self._close()

    def _pause(self, is_last: bool = False) -> Iterator[Titled]:
        rows, comments, self._rows, self._comments = self._rows, self._comments, [], []
        if not any(row.text.strip() for row in rows):
            return  # nothing, or lines of tabs
        if not all(any(row.cells) for row in rows) and has_dark_symbol(rows):
            # Where dark is written out, a spreadsheet's empty row is a blank line.
            for is_filled, run in groupby(rows, lambda row: any(row.cells) or row.is_heading):
                if is_filled:
                    yield from self._take(list(run), [], is_last)
        else:
            yield from self._take(rows, comments, is_last)

    def _take(self, rows: list[Row], comments: list[int], is_last: bool) -> Iterator[Titled]:
        if (rows[0].number, rows[0].text.strip()) == self._underline:
            is_other_dark = any(set(row.cells) & DARK - {"-"} for row in rows)
            if rows[1:] and len(rows[1].cells) == len(rows[0].cells) and not is_other_dark:
                yield self._titled(rows[0].error(_UNDERLINE))
                return
            rows = rows[1:]
        if len(rows) <= 1:
            self._singles += rows
            return
        singles, self._singles = self._singles, []
        if len(singles) == 1 and is_count(singles[0], rows, self._alphabet):
            singles = []
        for single in singles:
            yield self._titled(Whole([single]))
        heights = {b - a for a, b in pairwise(dict.fromkeys([*comments, len(rows)]))}
        try:
            if comments[:1] == [0] and len(heights) == 1 and 1 < min(heights) < len(rows):
                cause = "the comment above may start a new board; add a blank line, or remove it"
                raise rows[min(heights)].error(cause)
            for board in split_at_counts(rows, self._alphabet, is_last and self._is_first):
                yield self._titled(Whole(board))
        except ParseError as error:
            yield self._titled(error)

    def _close(self, is_last: bool = False) -> Iterator[Titled]:
        yield from self._pause(is_last)
        singles, self._singles = self._singles, []
        is_heading = len(singles) == 1 and self._is_first and not (is_last or self._title)
        if is_heading and re.fullmatch("[0-9]{1,2}", singles[0].text.strip()):
            singles = []  # the number of boards, above the first one's name
        if len(singles) > 1 and not self._has_boards:
            yield from self._take(singles, [], is_last)
        else:
            yield from (self._titled(Whole([single])) for single in singles)
        self._has_boards = False
