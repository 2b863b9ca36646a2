"""Where boards begin and end in a text, and which title goes with which."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TypeAlias

from unlit.formats.reading import Reading
from unlit.formats.text import counts, lines, tables, titles
from unlit.formats.text.cells import Alphabet, Row
from unlit.formats.text.decoding import Line
from unlit.formats.text.states import doubt_of_spaces, reading_of
from unlit.formats.text.tokens import Count, Json, Lookahead, Mark, NotABoard, Title, Token
from unlit.model import limits
from unlit.model.board import Board
from unlit.model.errors import ParseError

Titled: TypeAlias = tuple[str | None, Reading | Board | Json | ParseError]

_RULED = r"\s*+(?:([^\w\s]|_)\1{2,}+|--|([-*])(?: \2)++)\s*+"


class Boards:
    """Each board as soon as it has ended. `height` is that of one board, if the user gave it.

    `rows` and `counts` are what the latest board was read from, and what stood above it.
    """

    def __init__(self, text: Iterator[Line], alphabet: Alphabet, height: int | None) -> None:
        tokens = titles.marked(Lookahead(lines.tokens(text, alphabet)), alphabet)
        self._tokens = Lookahead(counts.marked(Lookahead(tokens), alphabet))
        self._alphabet, self._height = alphabet, height
        self.title: str | None = None  # of the next board
        self.rows: list[Row] = []
        self.counts: list[Count] = []
        self._count: Count | None = None  # right above the next board
        self._singles: list[Row] = []  # rows between blank lines, which may yet be one board
        self._is_first = True
        self._has_boards = False  # since the last title
        self._last_ruled = ""

    def __iter__(self) -> Iterator[Titled]:
        above: Token | None = None
        for token in self._tokens:
            if isinstance(token, Row):
                yield from self._paragraph(token, above)
            elif isinstance(token, Title):
                yield from self._close(is_last=False)
                self.title = token.text.strip().lstrip("#/;% ").strip(",;\t\"'*:|[] ") or None
                self._count = None
            elif isinstance(token, Count) or token is Mark.END:
                yield from self._close(is_last=token is Mark.END)
                self._count = token if isinstance(token, Count) else None
                self.counts += [token] if isinstance(token, Count) else []
            elif not isinstance(token, Mark):
                yield from self._each_single(is_crowded=True)
                yield from self._finish(token)
            above = token
        yield from self._close(is_last=True)

    def _paragraph(self, first: Row, above: Token | None) -> Iterator[Titled]:
        """The rows up to the next blank line."""
        rows, comments, cells = [first], [0] if above is Mark.COMMENT else [], len(first.cells)
        while self._goes_on(rows):
            token = next(self._tokens)
            if isinstance(token, Row):
                rows.append(token)
                cells += len(token.cells)
                _check_size(first, len(rows), cells)
            elif token is Mark.COMMENT:
                comments.append(len(rows))
            while token is Mark.BLANK and isinstance(self._tokens.peek(), Mark):
                next(self._tokens)
        faults = [row.fault for row in rows] + [_comment_fault(rows, comments)]
        faults += [titles.lost_row(rows, beside) for beside in (above, self._tokens.peek())]
        if fault := next(filter(None, faults), None):
            yield from self._finish(fault)
            return
        for part in tables.split_at_empty_rows(rows):
            if len(part) == 1:
                self._singles += part
                _check_size(first, len(self._singles), 0)
            else:
                yield from self._each_single(is_crowded=True)
                yield from self._finish(part)

    def _goes_on(self, rows: list[Row]) -> bool:
        """Only a table with row labels goes on past a blank line."""
        token = self._tokens.peek()
        if token is Mark.BLANK and tables.is_labelled(rows):
            below = self._tokens.peek(past_marks=True)
            return isinstance(below, Row) and tables.goes_on(rows[-1], below)
        return isinstance(token, Row) or token is Mark.COMMENT

    def _close(self, is_last: bool) -> Iterator[Titled]:
        if len(self._singles) > 1 and not self._has_boards:
            rows, self._singles = self._singles, []
            yield from self._finish(rows)
        is_named_or_alone = self.title or self._count or (self._is_first and is_last)
        yield from self._each_single(is_crowded=self._has_boards or not is_named_or_alone)
        self._has_boards = False

    def _each_single(self, is_crowded: bool) -> Iterator[Titled]:
        """Each single row is a board, but among other boards one repeated mark is refused."""
        rows, self._singles = self._singles, []
        for row in rows:
            if re.fullmatch(_RULED, row.text) and (is_crowded or row.text == self._last_ruled):
                self._last_ruled = row.text
                yield None, _ruled(row)
            else:
                yield from self._finish([row])

    def _finish(self, found: list[Row] | Board | Json | ParseError) -> Iterator[Titled]:
        try:
            for board in self._split(found) if isinstance(found, list) else [found]:
                yield self.title, board
        except ParseError as error:
            yield self.title, error
        self.rows, self.counts = [], []
        self.title, self._count, self._is_first, self._has_boards = None, None, False, True

    def _split(self, rows: list[Row]) -> Iterator[Reading | ParseError]:
        _check_size(rows[0], len(rows), sum(len(row.cells) for row in rows))
        drawn = self.rows = rows
        rows, doubts = tables.cells_only(rows, self._alphabet)
        has_labels = (len(rows), len(rows[0].cells)) != (len(drawn), len(drawn[0].cells))
        doubt = None if self._height else doubt_of_spaces(rows if has_labels else drawn)
        parts = [rows]
        if self._count:
            parts = counts.split(rows, self._count, self._height, self._is_alone)
        elif _are_flat_boards(rows, self._height or 0):
            parts = [[row] for row in rows]
        for self.rows in parts:
            try:
                yield reading_of(self.rows, self._alphabet, (doubt,) if doubt else doubts)
            except ParseError as error:
                yield doubt if doubt and not doubt.option else error

    def _is_alone(self) -> bool:
        return self._is_first and self._tokens.peek(past_marks=True) is None


def _are_flat_boards(rows: list[Row], side: int) -> bool:
    """Whether each row lists a square board of the size that was given, and they are no board."""
    return side > 2 and len(rows[0].cells) == side**2 and len(rows) not in (side, side**2)


def _check_size(first: Row, rows: int, cells: int) -> None:
    if cells > limits.TEXT_CELLS:
        raise first.error(f"a board in text may have {limits.TEXT_CELLS:,} cells; use a PBM")
    if rows > limits.SIDE + 2:  # a table's heading and its rule may lead
        raise first.error(f"a board may have {limits.SIDE:,} rows")


def _comment_fault(rows: list[Row], comments: list[int]) -> ParseError | None:
    """A comment does not end a board, so refuse where it seems meant to."""
    cuts = sorted({0, *comments, len(rows)})
    heights = [bottom - top for top, bottom in pairwise(cuts)]
    if len(heights) == 1:
        return None
    if heights[0] == 1 and re.fullmatch(_RULED, rows[0].text) and rows[0].text == rows[1].text:
        return _ruled(rows[0])
    is_series = comments[0] == 0 and len(set(heights)) == 1
    if min(heights) > 1 and (is_series or len(rows) > len(rows[0].cells)):
        cause = "the comment above may start a new board; add a blank line, or remove it"
        return rows[cuts[1]].error(cause)
    return None


def _ruled(row: Row) -> ParseError:
    return NotABoard("this may be a ruled line; remove it, or end the row with /", line=row.line)
