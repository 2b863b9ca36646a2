"""Take off what stands around a board's cells: labels, empty margins and counts."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from unlit.formats.rows import DARK, NUMBER, TWO_FACED, Alphabet, Row
from unlit.model.cells import column_name

_NUMBERED = re.compile(r"([^\W\d]*[ _]?)([0-9]{1,6})[:.)]?")


def _counts_up(cells: Sequence[str]) -> bool:
    """A, B, C; or 0, 1, 2; or 1, 2, 3; or col1, col2, col3."""
    if all(cell.rstrip(":.)") == column_name(at).lower() for at, cell in enumerate(cells)):
        return bool(cells)
    first = _NUMBERED.fullmatch(cells[0])
    if not first or int(first[2]) > 1:
        return False
    names = (f"{first[1]}{int(first[2]) + at}" for at in range(len(cells)))
    return all(cell.rstrip(":.)") == name for cell, name in zip(cells, names, strict=True))


def _column_labels(cells: list[str], alphabet: Alphabet) -> list[str]:
    """The labels in a line that could be a header, without its corner. Empty if it cannot."""
    cells = cells[:-1] if len(cells) > 2 and not cells[-1] else cells
    if len(cells) > 1 and _counts_up(cells):
        return cells
    has_corner = len(cells) > 1 and not alphabet.knows(cells[0])
    return cells[1:] if has_corner and _counts_up(cells[1:]) else []


def is_header(cells: list[str], alphabet: Alphabet) -> bool:
    labels = _column_labels(cells, alphabet)
    return len(labels) > 1 or (bool(labels) and not cells[0])


def without_labels(rows: list[Row], alphabet: Alphabet) -> list[Row]:
    """Labels go only when they cannot be cells. Where they could be, the board is refused."""
    head, body = rows[0], rows[1:]
    labels = _column_labels(head.cells, alphabet) if body and head.has_gaps else []
    firsts = [row.cells[0] for row in body]
    inner = {cell for row in body for cell in row.cells[1:]}
    has_digits = any(NUMBER.fullmatch(cell) for cell in inner)

    def cannot_be_cells(cells: list[str]) -> bool:
        numbers = [int(cell) for cell in cells if cell.isascii() and cell.isdecimal()]
        return len(numbers) < len(cells) or max(numbers) >= alphabet.states

    if labels:
        is_wider = all(len(row.cells) > len(labels) for row in body) and _counts_up(firsts)
        if is_wider and (head.cells == labels or "0" in inner or cannot_be_cells(labels + firsts)):
            return [_cut(row, 1, len(row.cells)) for row in body]
        if head.cells[0] != labels[0] and all(row.cells[0] for row in body) and not is_wider:
            row = next((r for n, r in enumerate(body) if not _counts_up(firsts[: n + 1])), body[0])
            raise row.error("under column labels with a corner, row labels must count up", 0)
        is_plain = not labels[0].isdecimal() or (inner - {""} and not has_digits)
        if is_plain or (head.is_heading and cannot_be_cells(labels)):
            return body
        if head.is_heading or (is_wider and len(labels) > 1):
            raise head.error("this could be column labels or the first row; use letters as labels")
    elif head.is_heading and body:
        if not any(head.cells) and not inner & DARK and "" in inner:
            raise head.error("this could be an empty heading or a dark row; write 0 for dark")
        if not any(alphabet.knows(cell) for cell in head.cells):
            return without_labels(body, alphabet)
    firsts = [row.cells[0] for row in rows]
    is_number = firsts[0].isdecimal()
    if (
        body
        and head.has_gaps
        and _counts_up(firsts)
        and not (is_number and (has_digits or inner <= {""}))
    ):
        return [_cut(row, 1, len(row.cells)) for row in rows]
    return rows


def _cut(row: Row, first: int, last: int) -> Row:
    skipped = next((cell for cell in reversed(row.cells[:first]) if cell), "")
    offset = row.text.lower().find(skipped, row.offset) + len(skipped)
    return row._replace(cells=row.cells[first:last], offset=offset)


def is_short_title(row: Row, below: Row, alphabet: Alphabet) -> bool:
    """`Box`, `A` and `1-1` look like rows, but have neither the width nor the symbols below."""
    text, used = row.text.strip().lower(), set(below.cells)
    if len(row.cells) == len(below.cells) or is_header(row.cells, alphabet):
        return False
    if re.fullmatch(r"#[0-9]+|[0-9]+-[0-9]+", text):
        return not any(cell.isdecimal() for cell in used) or bool(set(text) & set("#-") - used)
    is_word = re.fullmatch(r"[^\W\d_]+ ?[0-9]*", text) and not all(map(alphabet.knows, row.cells))
    return (
        bool(is_word)
        and 2 * sum(letter in used for letter in text) <= len(text)
        and all(map(alphabet.knows, used))
    )


def has_dark_symbol(rows: Sequence[Row]) -> bool:
    """If so, a spreadsheet's empty cell is not a dark one."""
    symbols = {cell for row in rows for cell in row.cells if cell}
    numbers = (NUMBER.fullmatch(cell) for cell in symbols)
    is_zero = any(number and not int(number[1]) for number in numbers)
    return bool(symbols & DARK) or is_zero or len(symbols & (TWO_FACED | set("xo#"))) > 1


def without_margins(rows: list[Row]) -> list[Row]:
    """Drop a spreadsheet's unused columns, and stray delimiters at the ends of lines."""
    if all(all(row.cells) for row in rows) or not has_dark_symbol(rows):
        return rows
    filled = [[at for at, cell in enumerate(row.cells) if cell] for row in rows]
    first = min(ats[0] for ats in filled if ats)
    last = max(ats[-1] for ats in filled if ats) + 1
    return [_cut(row, first, last) for row in rows]


def split_at_counts(rows: list[Row], alphabet: Alphabet, is_alone: bool) -> Iterator[list[Row]]:
    """Contest input puts a count or a size above its boards. A number that can be a row is one."""
    if len(rows) < 2 or not is_count(rows[0], rows[1:], alphabet):
        yield rows
        return
    if len(rows) > 2 and is_count(rows[1], rows[2:], alphabet):  # the number of boards came first
        rows, is_alone = rows[1:], False
    starts, at = [], 0
    while at < len(rows) and (numbers := _numbers(rows[at])):
        if at and len(rows[at].cells) == len(rows[at - 1].cells):
            break  # it is only the next row
        starts.append(at)
        at += 1 + numbers[0]
    if at == len(rows):  # each number gave the height of the board under it
        yield from filter(None, (rows[a + 1 : b] for a, b in pairwise([*starts, at])))
        return
    count, height, width = _numbers(rows[0])[0], len(rows) - 1, len(rows[1].cells)
    if is_alone and 1 < count < height and count != width and not height % count:
        raise rows[0].error(f"this could be one board or {count}; put a blank line between boards")
    yield rows[1:]


def is_count(row: Row, below: list[Row], alphabet: Alphabet) -> bool:
    numbers = _numbers(row)
    if not numbers or not numbers[0]:
        return False
    cells = {cell for under in below[:2] for cell in under.cells}
    if cells & (DARK - {"0"} | TWO_FACED | set("#x*o")):
        return True  # the rows are not written in digits
    width = len(below[0].cells)
    if len(numbers) == 2:
        return max(numbers) >= alphabet.states and width in numbers and len(below) >= min(numbers)
    if len(row.cells) == width:
        return False
    has_no_state = any(int(cell or 0) >= alphabet.states for cell in row.cells)
    return len(row.cells) == 1 or has_no_state or numbers[0] in (width, len(below))


def _numbers(row: Row) -> list[int]:
    found = re.fullmatch(r"\s*(0|[1-9][0-9]{0,4})(?:[ \t]+([1-9][0-9]{0,4}))?\s*", row.text)
    return [int(number) for number in found.groups() if number] if found else []
