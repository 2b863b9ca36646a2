"""Readings that the grammar allows, but that their neighbours make unlikely.

Each is refused, unless the user has given the size.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from unlit.formats.entries import Entry, Found
from unlit.formats.reading import Reading
from unlit.formats.text.cells import Alphabet, Row
from unlit.formats.text.lookalikes import DRAW_IT
from unlit.formats.text.tokens import Count, NotABoard, Unlikely
from unlit.model.cells import Cells
from unlit.model.errors import ParseError

_ROW_NAME = r"(?i)(?<![a-z])(?:rows?|line|top|mid|middle|bottom|[ry](?=[ _\[]?[0-9]))(?![a-z])"
_FLAT_SQUARES = [side**2 for side in range(3, 11)]


class Part(NamedTuple):
    """One board of the input. A document gives an `Entry`, since it has its own rules."""

    title: str | None
    found: Found | Entry
    rows: Sequence[Row] = ()  # that it was read from
    counts: Sequence[Count] = ()  # that stood above it

    @property
    def cells(self) -> int:
        return sum(map(len, self.found.rows)) if isinstance(self.found, Reading) else 0

    @property
    def size(self) -> str:
        return f"{len(self.rows)}x{len(self.rows[0].cells)}" if self.rows else ""

    @property
    def is_number(self) -> bool:
        """Whether it is one small number, such as a par."""
        is_alone = len(self.rows) == 1 and not self.counts
        return is_alone and bool(re.fullmatch(r"\s*+[0-9]{1,2}\s*+", self.rows[0].text))

    @property
    def has_title(self) -> bool:
        """The name of a row, as in `Row 1` or `top`, is not that of a board."""
        return bool(self.title) and not re.search(_ROW_NAME, self.title or "")


def doubted(parts: Iterator[Part]) -> Iterator[Part]:
    """The same parts, with an error in place of each that is unlikely after those before it."""
    ledger, most_cells, size = _Ledger(), 0, ""
    for part in parts:
        own = part.found.doubts if isinstance(part.found, Reading) else ()
        unlikely = (doubt for doubt in own if isinstance(doubt, Unlikely))
        doubt = ledger.doubt(part) or _stray(part, most_cells, size) or next(unlikely, None)
        yield part._replace(found=doubt) if doubt else part
        if part.cells > most_cells:
            most_cells, size = part.cells, part.size
    if ledger.total and ledger.total.counts[0].numbers != [ledger.boards]:
        yield ledger.total._replace(found=_unfit(ledger.total.counts[0]))


def of_whole(parts: Sequence[Part]) -> Part | None:
    """The first part that is unlikely, given those that follow it too."""
    for run in _runs(parts):
        most_cells = max(part.cells for part in parts) if run[0] is parts[0] else 0
        if doubt := _split_board(run) or _stray(run[0], most_cells):
            return run[0]._replace(title=None, found=doubt)
    return None


def _stray(part: Part, most_cells: int, size: str = "") -> ParseError | None:
    """A cell or a small number among larger boards may be a par, or anything else.

    `size` is that of the largest board above it. Given that, a number is passed over.
    """
    if len(part.rows) != 1 or part.counts or "/" in part.rows[0].text or most_cells < 4:
        return None
    line, cause = part.rows[0].line, "this is too small to be one of these boards; remove it"
    advice: dict[str, Any] = {}
    if part.is_number and size:
        remedy = "to pass over it, give their size"
        advice = {"option": "size", "remedy": remedy, "choices": (size,)}
    if not part.cells:
        return NotABoard(cause, line=line, **advice) if part.is_number else None
    is_in_digits = re.fullmatch(r"\s*+(?:[0-9]++|[0-9][ ,][0-9])\s*+", part.rows[0].text)
    if part.cells > (1 if not is_in_digits else 2 if part.title else 3):
        return None
    return Unlikely(f"{cause}, or end the row with /", line=line, **advice)


class _Ledger:
    """Each count must be the size of its board, its place in the file, or the number of boards."""

    def __init__(self) -> None:
        self.boards = 0
        self.total: Part | None = None  # the first board, if only the end can confirm its count
        self._last_numbers: list[int] = []

    def doubt(self, part: Part) -> Unlikely | None:
        self.boards += 1
        places = [1, self.boards, *(number + 1 for number in self._last_numbers)]
        self._last_numbers = [count.numbers[0] for count in part.counts]
        if doubt := _list_of_places(part) or _top_cell(part) or _other_size(part):
            return doubt
        if not isinstance(part.found, Reading):
            self.total = None  # there is no telling how many boards this is
            return None
        if self.total and self.total.counts[0].numbers[0] + 1 in self._last_numbers:
            self.total = None  # the boards are numbered from there
        size = [len(part.found.rows), len(part.found.rows[0])]
        for count in part.counts:
            first, *second = count.numbers
            if first * count.numbers[-1] == part.cells or (not second and first in size + places):
                continue
            if second or self.boards > 1 or count is not part.counts[0]:
                return _unfit(count)
            self.total = part
        return None


def _list_of_places(part: Part) -> Unlikely | None:
    """A count of lit cells, and the row and column of each, could pass for a narrow board."""
    if not part.counts or part.counts[-1].numbers[1:] == [2] or not _are_places(part.rows):
        return None
    if len(part.counts) == 1 and part.rows[0].gap != " ":
        return None  # a matrix under its height
    cause = f"this seems to count the lit cells and list their places; {DRAW_IT}"
    remedy = "if these rows are the board, give its size"
    return Unlikely(cause, line=part.counts[0].line, option="size", remedy=remedy)


def _top_cell(part: Part) -> Unlikely | None:
    """A `1` that is further in than the board below it may be the tip of a shape."""
    if not (part.counts and part.cells) or part.counts[-1].numbers != [1]:
        return None
    count, row = part.counts[-1], part.rows[0]
    if row.line > count.line + 1 or count.text.index("1") < row.column(0):
        return None
    cause = "this may be a count or a cell; write . for a dark cell and _ for a missing one"
    return Unlikely(cause, line=count.line, option="size", remedy="to pass over it, give the size")


def _other_size(part: Part) -> Unlikely | None:
    """A title that is just a size, such as `5x5`, must be that of its board."""
    said = re.fullmatch(r"([0-9]{1,4}) ?[x×] ?([0-9]{1,4})", part.title or "")
    if not (said and part.cells) or int(said[1]) * int(said[2]) == part.cells:
        return None
    cause = f"this board is {part.size}, but its title says {part.title}"
    return Unlikely(cause, line=part.rows[0].line, option="size", remedy="give the size")


def _are_places(rows: Sequence[Row]) -> bool:
    """Whether these are pairs of numbers, none twice, that make no square."""
    pairs = {tuple(row.cells) for row in rows if row.gap and len(row.cells) == 2}
    return 0 < len(pairs) == len(rows) != 2 and all("".join(pair).isdecimal() for pair in pairs)


def _unfit(count: Count) -> Unlikely:
    cause = "this is neither the size of the board below nor the number of boards"
    return Unlikely(cause, line=count.line, option="size", remedy="remove it, or give the size")


def _runs(parts: Sequence[Part]) -> list[list[Part]]:
    """Boards of one width, with no title or count between them."""
    runs: list[list[Part]] = []
    last_width = 0
    for part in parts:
        width = len(part.rows[0].cells) if part.cells else 0
        if width and (width != last_width or part.has_title or part.counts):
            runs.append([])
        if width:
            runs[-1].append(part)
        last_width = width
    return runs


def _split_board(run: list[Part]) -> Unlikely | None:
    """Single rows that are named as rows, or that would stack into a square."""
    heights, width = [len(part.rows) for part in run], len(run[0].rows[0].cells)
    if len(run) < 2 or width < 2 or min(heights) > 1:
        return None
    is_square = sum(heights) == width
    if max(heights) > 1:
        cause = "a blank line ends a board; remove it, or give each of these boards a title"
        return Unlikely(cause, line=run[1].rows[0].line) if is_square else None
    is_named = all(re.search(_ROW_NAME, f"{part.title} {part.rows[0].text}") for part in run)
    are_variables = all(part.rows[0].start and not part.title and part.rows[0].gap for part in run)
    goes_on = [part.rows[0].text.rstrip().endswith("/") for part in run]
    is_wrapped = all(goes_on[:-1]) and not goes_on[-1]  # a one-line board, broken after each row
    if not is_named and (width in _FLAT_SQUARES or not (is_square or are_variables or is_wrapped)):
        return None
    return Unlikely(
        f"these {len(run)} rows could be one board or several",
        line=run[0].rows[0].line,
        option="size",
        remedy="give the size of one",
        choices=(f"{width}x{width}",) if is_square else (),
    )


def stacked(parts: Iterator[Part], size: Cells) -> Iterator[Part]:
    """Where the user gave the size, single rows of its width make up a board.

    A number below a board is passed over, as one above it is.
    """
    held: list[Part] = []
    is_below_a_board = False
    for part in parts:
        is_passed_over = is_below_a_board and part.is_number and size.rows > 1 and size.columns > 2
        is_below_a_board = len(part.rows) == size.rows
        if is_passed_over:
            continue
        is_row = len(part.rows) == 1 < size.rows and part.cells == size.columns > 1
        if held and (part.has_title or not is_row):
            yield _joined(held)
            held = []
        if not is_row:
            yield part
            continue
        held.append(part)
        if len(held) == size.rows:
            yield _joined(held)
            held = []
    if held:
        yield _joined(held)


def _joined(parts: list[Part]) -> Part:
    rows = [part.rows[0] for part in parts]
    states = [part.found.rows[0] for part in parts if isinstance(part.found, Reading)]
    reading = Reading(states, lambda row, column: (rows[row].line, rows[row].column(column)))
    return Part(parts[0].title if parts[0].has_title else None, reading, rows)


def of_numbers(rows: Sequence[Row], alphabet: Alphabet) -> ParseError | None:
    """What rows seem to be, if they hold a number that is too large to be a state."""
    if not all(cell.isdecimal() and len(cell) < 10 for row in rows for cell in row.cells):
        return None
    if not any(row.gap for row in rows) and any(len(row.cells) > 1 for row in rows):
        return None
    # Among rows with gaps, digits that have none are one number, such as a count.
    table = [list(map(int, row.cells if row.gap else ["".join(row.cells)[:9]])) for row in rows]
    first, *rest = table
    if len(table) > 3 and len(table[1]) == 1 < len(table[2]):  # a size, and then a count
        first, *rest = table[1:]
    are_pairs = len(rest) > 1 and all(len(pair) == 2 for pair in rest)
    if are_pairs and (max(map(max, table)) > 2 or (len(rest) > 2 and _are_places(rows))):
        example = 'lights = {a = 1, b = 0} and buttons = {a = ["a", "b"], b = ["a", "b"]}'
        cause = f"this seems to list edges or cells; a wiring file has {example}"
        return NotABoard(cause, line=rows[0].line)
    rises = first[-1] > len(first) > 1 and all(a < b for a, b in pairwise(first))
    if (rises and not rest) or (rest and all(len(row) == 1 for row in table)):
        cause = f"this seems to list the numbers of the lit cells; {DRAW_IT}"
        return NotABoard(cause, line=rows[0].line)
    for labels, inner, side in (
        ([row[0] for row in table], [row.cells[1:] for row in rows], "column"),
        (first, [row.cells for row in rows[1:]], "row"),
    ):
        counts_up = labels[0] <= 1 and all(a + 1 == b for a, b in pairwise(labels))
        is_board = not any(alphabet.is_out_of_range(*cells) for cells in inner)
        if rest and len(labels) > 2 and counts_up and is_board:
            cause = f"the first {side} seems to hold labels; remove it, or use letters as labels"
            remedy = "if it holds states, say how many"
            return rows[0].error(cause, 0, option="states", remedy=remedy)
    return None
