"""Matrices as JSON, Python, NumPy, MATLAB and Mathematica write them."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from unlit.formats.text.cells import Alphabet, Row
from unlit.formats.text.comments import QUOTED
from unlit.formats.text.decoding import Line
from unlit.formats.text.tokens import NotABoard
from unlit.model import limits
from unlit.model.errors import ParseError

OPENING = r"""(?x)\s*+
    (?: [^\W\d][\w .:\[\]]{0,60}? (?: \ ?:?= | :(?=\ *\[\s*\[) ) \ * )?  # const board: int[][] =
    (?: [A-Za-z][\w.]{0,30} (?=\(\s*+(?:[\[{]|$)) )?                     # np.array
    (?=[\[{(])"""

_STRING = f"{QUOTED}|'[^']*+'?"
_TOKEN = rf"{_STRING}|[\[\]{{}}();]|[^\s\[\]{{}}();,]+"
_DTYPE = r"\b(?:dtype|shape) ?= ?(?:\([0-9, ]*\)|[\w.'\"]+)|(?<=\]), *+(?:np\.\w+|bool|int)\b"

Nest: TypeAlias = "list[Row | Nest]"


def until_closed(first: Line, lines: Iterator[Line]) -> list[Line]:
    """The lines from one that opens a bracket to the one that closes it, or to the end."""
    taken, depth, size = [], 0, 0
    line: Line | None = first
    while line:
        taken.append(line)
        size += len(line[1]) + 1
        if size > limits.DOCUMENT_LENGTH:
            cause = f"what starts here is over the limit of {limits.DOCUMENT_LENGTH:,} characters"
            raise ParseError(cause, line=first[0])
        bare = re.sub(_STRING, "", line[1])
        depth += sum(map(bare.count, "[{(")) - sum(map(bare.count, "]})"))
        line = next(lines, None) if depth > 0 else None
    return taken


def read(lines: Sequence[Line], alphabet: Alphabet) -> list[list[Row]]:
    """The rows of each board, in lines that hold nothing but brackets and their contents."""
    stack: list[Nest] = [[]]
    row: Row | None = None  # the one that can take another cell
    for number, text in lines:
        if len(stack) <= 2:
            row = None  # MATLAB ends a row with its line, but NumPy folds a long inner one
        for token in re.finditer(_TOKEN, re.sub(_DTYPE, lambda found: " " * len(found[0]), text)):
            word, cell = token[0], token[0].strip("\"'").lower()
            if word in "[{(":
                limits.check(len(stack), limits.NESTING, "levels of nesting")
                inner: Nest = []
                stack[-1].append(inner)
                stack.append(inner)
            elif word in "]})":
                if len(stack) == 1:
                    raise NotABoard("this bracket closes nothing", line=number, column=token.end())
                stack.pop()
            elif word[0] in "\"'" and cell and not alphabet.is_one_cell(cell):
                quote = 1 if "," in cell else 0  # between quotes, a comma would not part cells
                inside = token.start() + quote, token.end() - quote
                stack[-1].append(alphabet.row(number, text, *inside))
            elif word != ";":
                if row is None:
                    row = Row(number, text, [], ",", token.start())
                    stack[-1].append(row)
                row.cells.append(cell)
                continue
            row = None
    if len(stack) > 1:
        raise NotABoard("a bracket here is never closed")
    boards = list(_boards(stack[0]))
    if not boards:
        raise NotABoard("these brackets hold no cells")
    return boards


def _boards(nest: Nest) -> Iterator[list[Row]]:
    rows = [item for item in nest if isinstance(item, Row)]
    inner = [item for item in nest if not isinstance(item, Row)]
    if rows and inner:
        cause = "this stands outside the rows of the matrix"
        raise NotABoard(cause, line=rows[0].line, column=rows[0].column(0))
    if not rows and all(len(item) <= 1 for item in inner):
        rows = [row for item in inner for row in item if isinstance(row, Row)]
        if 0 < len(rows) < len(inner):
            raise rows[0].error("a row of this matrix is empty")
    if rows:
        yield rows
    else:
        for item in inner:
            yield from _boards(item)
