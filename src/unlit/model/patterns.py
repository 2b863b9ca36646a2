"""Patterns: which cells around a button a press changes."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from unlit.model import alphabet, limits
from unlit.model.errors import BadInput, unknown, whole_number
from unlit.model.phrases import quoted

Links: TypeAlias = tuple[tuple[int, ...], ...]  # for each button's place, its lights' places
Offsets: TypeAlias = tuple[tuple[int, int], ...]  # (down, right) from the button

DRAWINGS = {
    "plus": ".#./###/.#.",
    "x": "#.#/.#./#.#",
    "square": "###/###/###",
    "knight": ".#.#./#...#/..#../#...#/.#.#.",
    "neighbours": ".#./#.#/.#.",
    "self": "#",
}
NAMES = (*DRAWINGS, "lines", "random")
DRAWN = "drawn"  # stands for any drawing, among the names
LABELS = {
    "plus": "Plus",
    "x": "Diagonals",
    "square": "All eight",
    "knight": "Knight",
    "lines": "Whole lines",
    "neighbours": "Neighbours only",
    "self": "Only itself",
    "random": "Random",
    DRAWN: "Draw my own",
}
MAX_SEED = 2**64 - 1


def normalise(pattern: str, seed: int | None = None) -> str:
    """The one spelling of a pattern: its name, `random:SEED`, or its smallest drawing.

    >>> normalise("010/111/010"), normalise(".../.##/..."), normalise("random", seed=7)
    ('plus', '.##', 'random:7')
    """
    if not isinstance(pattern, str):
        raise BadInput(f"a pattern is a name or a drawing, not {quoted(pattern)}")
    text = pattern.strip().lower().replace("neighbors", "neighbours")
    if match := re.fullmatch(r"random(?::([0-9]{1,20}))?", text):
        if match[1]:
            seed = int(match[1])
        elif seed is None:
            raise BadInput("the pattern random needs a seed, as in random:7")
        return f"random:{whole_number('the seed of a pattern', seed, 0, MAX_SEED)}"
    if text in NAMES:
        return text
    symbols = set("".join("".join(alphabet.drawn_rows(text)).split()))
    if not text or not symbols <= alphabet.LIT | alphabet.DARK:
        raise BadInput(unknown("pattern", pattern, NAMES) + ", or draw one as in .#./###/.#.")
    alphabet.check_one_lit_symbol(text)
    drawing = draw(offsets(text))
    return next((name for name, known in DRAWINGS.items() if known == drawing), drawing)


def name_of(pattern: str) -> str:
    """One of `LABELS`, for a pattern in its one spelling."""
    name = pattern.partition(":")[0]
    return name if name in NAMES else DRAWN


@lru_cache(maxsize=64)
def offsets(pattern: str) -> Offsets:
    """The cells of a named or drawn pattern. The button is in the middle of the drawing."""
    rows = ["".join(row.split()) for row in alphabet.drawn_rows(DRAWINGS.get(pattern, pattern))]
    height, width = len(rows), len(rows[0]) if rows else 0
    if height % 2 == 0 or width % 2 == 0 or any(len(row) != width for row in rows):
        raise BadInput(
            "a drawn pattern needs an odd number of rows, all of one odd length, "
            "so that the button is in the middle"
        )
    limits.check(max(height, width), limits.PATTERN_SIDE, "rows or columns in a pattern")
    return tuple(
        (down - height // 2, right - width // 2)
        for down, row in enumerate(rows)
        for right, symbol in enumerate(row)
        if symbol in alphabet.LIT
    )


def draw(cells: Offsets) -> str:
    height = max((abs(down) for down, _ in cells), default=0)
    width = max((abs(right) for _, right in cells), default=0)
    return "/".join(
        "".join("#" if (down, right) in cells else "." for right in range(-width, width + 1))
        for down in range(-height, height + 1)
    )


def random_choice(pattern: str, place: int, candidates: Sequence[int | None]) -> list[int | None]:
    """Each candidate with even odds. Codes hold only the seed, so this must never change."""
    from hashlib import shake_256

    bits = int.from_bytes(shake_256(f"unlit pattern {pattern} {place}".encode()).digest(2))
    return [cell for index, cell in enumerate(candidates) if (bits >> index) & 1]
