"""Forms that are no board here, each refused by its name. Nothing in this file reads a board."""

import re
from collections.abc import Sequence
from itertools import pairwise

from unlit.formats.text.cells import Alphabet, Row
from unlit.model.errors import ParseError

TOML = re.compile(  # a table or a key of a wiring file or a pack, but not `lights = [[0, 1], ...`
    r"""^[ \t]*+ (?: \[[ \t"']*+(?:lights|buttons|goal|wiring)[ \t"']*+[\].]
    | \[\[[ \t"']*+(?:levels|tries) | (?:levels|tries)[ \t]*+=[ \t]*+\[\s*+\{
    | ["']?buttons["']?[ \t]*+=[ \t]*+\[\s*+(?![\[01]|["'][#.01x*]{2})
    | ["']?(?:lights|buttons|goal|states|title|mode|wiring)["']?(?:\.[^=\n]{1,200}+)?[ \t]*+=[ \t]*+
      (?![\[(]|\{\s*+\{|[\w.]++\() )""",
    re.I | re.M | re.VERBOSE,
)
OBJECT = r"""\{\s*+(?:"[^"\n]*+"|'?\w++'?)\s*+:"""
_DRAW_IT = "draw the board, as in #.#/.#./#.#"
_LINES = {
    r"(?:^|[\s,=(\[{])(?:0x(?=[0-9a-f]*[1-9a-f])[0-9a-f]{2,}|\$[0-9a-f]{4,})\b": (
        f"a mask in hexadecimal, which could be read from either end; {_DRAW_IT}"
    ),
    r"(?:^|[\s,=(\[{])(?:0b|%)[01]{3,}\b": f"a number in binary; without the prefix, {_DRAW_IT}",
    r"^\s*[0-9],0+(?:[;\t]+[0-9],0+)+[;\s]*$": (
        "numbers with decimal commas; write whole numbers, as in 1;0;1, or end rows with /"
    ),
    r'^\s*"(?:states|goal|lights|buttons|two_way|locked|symbols|mode)"\s*:': (
        "a key of JSON, outside the braces of its object"
    ),
    r"^\s*(?:wrap\w*\s*[:=]\s*(?:true|yes|on)|goal\s*:\s*(?:all )?(?:on|lit|same))\s*$": (
        "a rule, which a board in text cannot have; remove it, and choose that rule yourself"
    ),
    r"(?<![01#./])(?:[01#.]{3,}+/){2,}+[01#.]{3,}+\W++[^\W\d]{2}": (
        "a board with words after it; put them before it, or after //"
    ),
    OBJECT: 'an object; as JSON it must start its line, as in {"board": "#./.#"}',
    r"^(?=[^\[]*?[^\W\d]{2})[^\[]*+\[\[ ?[01][, ]": "a matrix in a sentence; give it its own line",
}


def fault_of(number: int, text: str) -> ParseError | None:
    if TOML.match(text):
        cause = "this seems to be TOML, which must be all of the input"
        return ParseError(cause, line=number, option="format", remedy="say so", choices=("toml",))
    for pattern, name in _LINES.items():
        if re.search(pattern, text, re.I):
            return ParseError(f"this seems to be {name}", line=number)
    return None


def check_numbers(rows: Sequence[Row], alphabet: Alphabet) -> None:
    """For rows in which some number is too large to be a state."""
    if not all(cell.isdecimal() and len(cell) < 10 for row in rows for cell in row.cells):
        return
    table = [list(map(int, row.cells)) for row in rows if row.gap]
    if len(table) < len(rows):
        return
    first, *rest = table
    if len(rest) > 1 and all(len(pair) == 2 and pair[0] != pair[1] for pair in rest):
        example = 'lights = {a = 1, b = 0} and buttons = {a = ["a", "b"], b = ["a", "b"]}'
        if max(map(max, table)) > 2:
            raise rows[0].error(f"this seems to list edges or cells; a wiring file has {example}")
    if not rest and first[-1] > len(first) and all(a < b for a, b in pairwise(first)):
        raise rows[0].error(f"this seems to list the numbers of the lit cells; {_DRAW_IT}")
    for labels, inner, side in (
        ([row[0] for row in table], [row.cells[1:] for row in rows], "column"),
        (first, [row.cells for row in rows[1:]], "row"),
    ):
        counts_up = labels[0] <= 1 and all(a + 1 == b for a, b in pairwise(labels))
        is_board = not any(alphabet.is_out_of_range(*cells) for cells in inner)
        if rest and len(labels) > 2 and counts_up and is_board:
            cause = f"the first {side} seems to hold labels; remove it, or use letters as labels"
            raise rows[0].error(
                cause, 0, option="states", remedy="if it holds states, say how many"
            )
