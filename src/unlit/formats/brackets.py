"""Matrices as JSON, Python, NumPy, MATLAB and Mathematica write them."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from unlit.formats.rows import Alphabet, Row, without_comment
from unlit.model import limits

# What may stand before the first bracket: `mat =`, `const board: number[][] =`, `np.array(`.
OPENING = re.compile(
    r"\s*+(?:([^\W\d][\w .:\[\]]{0,60}?) ?:?= *)?"
    r"(?:[A-Za-z][\w.]{0,30}\((?=\s*+(?:[\[{]|$)))?(?=\s*+[\[{(]|(?<=\()\s*+$)"
)

_STRING = r""""(?:[^"\\]|\\.)*+"?|'[^']*'"""
_TOKEN = re.compile(rf"{_STRING}|[\[\]{{}}();]|[^\s\[\]{{}}();,]+")
_DTYPE = re.compile(
    r"\b(?:dtype|shape) ?= ?(?:\([0-9, ]*\)|[\w.'\"]+)|(?<=\]), *(?:np\.\w+|bool|int)\b"
)

Nest: TypeAlias = "list[Row | Nest]"


def depth_change(text: str) -> int:
    """How many more brackets a line opens than it closes."""
    bare = re.sub(_STRING, "", without_comment(text))
    return sum(map(bare.count, "[{(")) - sum(map(bare.count, "]})"))


def read(lines: Sequence[tuple[int, str]], start: int, alphabet: Alphabet) -> list[list[Row]]:
    """The rows of each board. `start` is where the brackets begin in the first line."""
    stack: list[Nest] = [[]]
    for number, text in lines:
        is_open = False  # whether the last row can take another cell
        bare = _DTYPE.sub(lambda found: " " * len(found[0]), without_comment(text))
        if re.match(r"\s*+(?://|%|# ?[^\W\d_]{2})", bare):
            continue
        if len(stack) > 2 and stack[-1] and isinstance(stack[-1][-1], Row):
            is_open = True  # NumPy folds a long row over several lines
        for token in _TOKEN.finditer(bare, start):
            word, here = token[0], Row(number, text, [], token.start())
            if word in "[{(":
                limits.check(len(stack), limits.NESTING, "levels of nesting")
                stack.append([])
                stack[-2].append(stack[-1])
            elif word in "]})":
                if len(stack) == 1:
                    if word != ")":
                        raise here.error("this bracket closes nothing", 0)
                else:
                    stack.pop()
            elif word != ";":
                cell = word.strip("\"'").lower()
                if word[0] in "\"'" and cell and not alphabet.is_one_cell(cell):
                    stack[-1].append(here._replace(cells=alphabet.split(cell)))
                else:
                    if not is_open:
                        stack[-1].append(here)
                    last = stack[-1][-1]
                    assert isinstance(last, Row)
                    last.cells.append(cell)
                    is_open = True
                    continue
            is_open = False
        start = 0
    if len(stack) > 1:
        raise Row(*lines[0], []).error("a bracket here is never closed")
    boards = list(_boards(stack[0]))
    if not boards:
        raise Row(*lines[0], []).error("these brackets hold no cells")
    return boards


def _boards(nest: Nest) -> Iterator[list[Row]]:
    rows = [item for item in nest if isinstance(item, Row)]
    inner = [item for item in nest if not isinstance(item, Row)]
    if rows and inner:
        cell = rows[0].cells[0] if rows[0].cells else ""
        raise rows[0].error(f"{cell[:20]!r} stands outside the rows of this matrix", 0)
    if rows:
        yield rows
    elif all((len(item) == 1 and isinstance(item[0], Row)) or not item for item in inner):
        found = [row for item in inner for row in item if isinstance(row, Row)]
        if found and len(found) < len(inner):
            raise found[0].error("a row of this matrix is empty")
        yield from [found] if found else []
    else:
        for item in inner:
            yield from _boards(item)
