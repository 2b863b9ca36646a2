"""Game IDs of Flip, from Simon Tatham's puzzles: `WxH:MATRIX,GRID`, columns first."""

import re

from unlit.model import limits
from unlit.model.board import Board
from unlit.model.errors import ParseError
from unlit.model.rules import Rules
from unlit.model.shapes import Grid

GAME_ID = re.compile(
    r"([0-9]{1,5})(?:x([0-9]{1,5}))?[cr]?(?::([0-9a-z]+),([0-9a-z]*)|:[0-9a-f]{8,}|(#)[0-9]+)", re.I
)


def decode(text: str) -> Board:
    match = GAME_ID.fullmatch(text)
    assert match
    if match[5]:
        raise ParseError("this is a seed for Flip's own generator; copy the game ID instead")
    size = int(match[2] or match[1]), int(match[1])
    cells = size[0] * size[1]
    limits.check(cells, limits.DENSE_CELLS, "cells in a Flip game ID")
    grid = Grid.of("rectangle", size)
    matrix, lights = _bits(match[3], cells * cells, "matrix"), _bits(match[4], cells, "grid")
    limits.check(matrix.count("1"), limits.LINKS, "links")
    links = tuple(
        tuple(bit.start() for bit in re.finditer("1", matrix[at : at + cells]))
        for at in range(0, cells * cells, cells)
    )
    if links != tuple(map(grid.changes, range(cells))):
        grid = Grid.of("rectangle", size, links)
    return Board(Rules.of(grid), list(map(int, lights)))


def _bits(digits: str | None, count: int, what: str) -> str:
    digits, length = digits or "", (count + 3) // 4
    if len(digits) != length:
        raise ParseError(f"the {what} of this Flip game ID has {len(digits)} digits, not {length}")
    if not re.fullmatch("[0-9a-fA-F]+", digits):
        raise ParseError(f"the {what} of this Flip game ID is not in hexadecimal")
    return f"{int(digits, 16):0{4 * length}b}"[:count]
