"""Which state each symbol of a board stands for. Nothing is guessed."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any

from unlit.formats.reading import ANY, HOLE, Reading
from unlit.formats.text.cells import DARK, LIT, NUMBER, TWO_FACED, Alphabet, Row, spelling_of
from unlit.formats.text.tokens import Unlikely
from unlit.model import alphabet as plain
from unlit.model.errors import AmbiguousBoard, ParseError
from unlit.model.phrases import quoted

_QUOTES = r"""^\s*["']|["'],?\s*$"""


def reading_of(rows: Sequence[Row], alphabet: Alphabet, doubts: tuple[ParseError, ...]) -> Reading:
    spelling = {cell: spelling_of(cell) for cell in chain(*(dict.fromkeys(r.cells) for r in rows))}
    meaning = {plain.HOLE: HOLE, "": 0} | ({plain.ANY: ANY} if alphabet.is_for_goal else {})
    symbols = [symbol for symbol in dict.fromkeys(spelling.values()) if symbol not in meaning]
    if "" in spelling and (alphabet.names or has_dark_symbol(rows)):
        raise _error(rows, "", "an empty cell could be dark or missing; write _ if it is missing")
    if not alphabet.names:
        _check_numbers(rows, symbols, alphabet)
    if alphabet.states == 2 and not alphabet.names:
        meaning |= _lit_or_dark(rows, symbols, alphabet, has_empty_cells="" in spelling)
    else:
        meaning |= plain.meanings(alphabet.states, alphabet.names)
    for symbol in symbols:
        if symbol not in meaning:
            known = " ".join(alphabet.names or ["0", "to", str(alphabet.states - 1)])
            raise _error(rows, symbol, f"unknown symbol {quoted(symbol)}; the states are {known}")
    state = {cell: meaning[symbol] for cell, symbol in spelling.items()}
    return Reading(
        [bytes(map(state.__getitem__, row.cells)) for row in rows],
        origin=lambda row, column: (rows[row].line, rows[row].column(column)),
        doubts=doubts,
    )


def doubt_of_spaces(rows: Sequence[Row]) -> Unlikely | None:
    """Spaces mean nothing here, but other sources draw dark or missing cells with them."""
    if len(rows) < 2 or any(row.gap.strip(" ") for row in rows):
        return None
    padding = None if rows[0].line == rows[1].line else ""
    texts = [re.sub(_QUOTES, "", row.text[row.start : row.end].strip(padding)) for row in rows]
    first, *others = indents = [len(text.expandtabs(4)) - len(text.lstrip()) for text in texts]
    symbols = set("".join(texts)) - {" ", "\t"}
    lacks_dark = len(symbols) == 1 and symbols.isdisjoint(DARK)
    # In a string of source code, the first row follows the quote and the others are indented.
    is_string = not first and len(set(others)) == 1 and (others[0] >= 4 or not lacks_dark)
    has_wide_cells = any(len(c) > 1 for row in rows for c in row.cells)  # lined up on the right
    is_even = len(set(indents)) == 1 or is_string or has_wide_cells
    if lacks_dark:
        gaps = {gap for text in texts for gap in re.findall(r"(?<=\S) *(?=\S)", text)}
        is_spaced_out = any(below.line > above.line + 1 for above, below in pairwise(rows))
        has_lost_rows = is_spaced_out and not 2 < len(rows) == len(rows[0].cells)
        if len(gaps) > 1 or not is_even or has_lost_rows:
            cause = "the spaces may be dark cells; write . for each, as in #.#/.#./#.#"
            return Unlikely(cause, line=rows[0].line)
    if is_even:
        return None
    odd = next(row for row, indent in zip(rows, indents, strict=True) if indent != first)
    cause = "the rows are unevenly indented; write . for a dark cell and _ for a missing one"
    return Unlikely(cause, line=odd.line, option="size", remedy="to ignore spaces, give the size")


def has_dark_symbol(rows: Sequence[Row]) -> bool:
    """If so, a spreadsheet's empty cell is not a dark one."""
    symbols = set(map(spelling_of, {cell for row in rows for cell in row.cells}))
    return bool(symbols & DARK) or len(symbols & (TWO_FACED | set("xo#"))) > 1


def _check_numbers(rows: Sequence[Row], symbols: list[str], alphabet: Alphabet) -> None:
    for symbol in filter(NUMBER.fullmatch, symbols):
        is_row = len(symbol) > 1 and (symbol[0] == "0" or set(symbol) <= {"0", "1"})
        if is_row and (symbol[0] == "0" or alphabet.is_out_of_range(symbol)):
            cause = f"{symbol} is not one of {alphabet.states} states"
            raise _error(rows, symbol, f"{cause}; if it is a row, end it with /")
        if alphabet.is_out_of_range(symbol):
            if not all(NUMBER.fullmatch(other) or other in ".#" for other in symbols):
                cause = f"{symbol} stands among other symbols; if it is a label, all must count up"
                raise _error(rows, symbol, cause)
            cause = f"state {symbol} is out of range for {alphabet.states} states"
            raise _error(rows, symbol, cause, option="states", remedy="give the number of states")


def _lit_or_dark(
    rows: Sequence[Row], symbols: list[str], alphabet: Alphabet, has_empty_cells: bool
) -> dict[str, int]:
    others = [symbol for symbol in symbols if symbol not in alphabet.lit]
    dark = [symbol for symbol in others if symbol in DARK]
    marks = [symbol for symbol in others if symbol not in DARK]
    if len(dark) > 1:
        raise _both(rows, dark, "dark")
    is_plain = dark and LIT.issuperset(marks) and others == symbols  # as in a mixed pack
    if alphabet.lit and not is_plain:
        if len(others) > 1:
            cause = f"unknown symbol {quoted(marks[-1])}: it is neither lit nor the dark one"
            raise _error(rows, marks[-1], cause)
        return {symbol: int(symbol in alphabet.lit) for symbol in symbols}
    has_dark = bool(dark) or has_empty_cells
    if not has_dark and len(marks) == 2 and "💡" in marks and TWO_FACED.intersection(marks):
        return {symbol: int(symbol == "💡") for symbol in symbols}
    if len(marks) < 2 and (LIT | TWO_FACED if has_dark else LIT).issuperset(marks):
        return {symbol: int(symbol in marks) for symbol in symbols}
    if not has_dark and (len(marks) == 2 or (len(marks) == 1 and marks[0] in TWO_FACED)):
        text = "".join(row.text for row in rows)
        shown = tuple(mark.upper() if mark.upper() in text else mark for mark in marks)
        question = "which symbol is lit" if len(shown) > 1 else f"whether {shown[0]} is lit"
        raise AmbiguousBoard(f"it is not clear {question}", shown, rows[0].line)
    if LIT.issuperset(marks):
        raise _both(rows, marks, "lit")
    uses = Counter(chain.from_iterable(row.cells for row in rows))
    odd = min(marks, key=lambda symbol: (symbol in LIT | TWO_FACED, uses[symbol]))
    advice = {"option": "lit", "remedy": "if it is lit, say so", "choices": (odd,)}
    raise _error(rows, odd, f"unknown symbol {quoted(odd)}", **advice if len(marks) == 1 else {})


def _both(rows: Sequence[Row], symbols: list[str], state: str) -> ParseError:
    both = f"{quoted(symbols[0])} and {quoted(symbols[1])}"
    return _error(rows, symbols[1], f"{both} cannot both be {state}; a missing cell is _")


def _error(rows: Sequence[Row], symbol: str, cause: str, **advice: Any) -> ParseError:
    """An error at the first cell that holds `symbol`."""
    cells = ((row, index, cell) for row in rows for index, cell in enumerate(row.cells))
    row, index, _ = next(found for found in cells if spelling_of(found[2]) == symbol)
    return row.error(cause, index, **advice)
