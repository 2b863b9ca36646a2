"""Forms that are no board here, each refused by its name. Nothing in this file reads a board."""

import re

from unlit.formats.text.tokens import NotABoard

# A table or a key of a wiring file or a pack, but not `lights = [[0, 1], ...`.
TOML = r"""(?imx) ^[ \t]*+ (?: \[[ \t"']*+(?:lights|buttons|goal|wiring)[ \t"']*+[\].]
    | \[\[[ \t"']*+(?:levels|tries) | (?:levels|tries)[ \t]*+=[ \t]*+\[\s*+\{
    | ["']?buttons["']?[ \t]*+=[ \t]*+\[\s*+(?![\[01]|["'][#.01x*]{2})
    | ["']?(?:lights|buttons|goal|states|title|mode|wiring)["']?(?:\.[^=\n]{1,200}+)?[ \t]*+=[ \t]*+
      (?![\[(]|\{\s*+\{|[\w.]++\() )"""
OBJECT = r"""\{\s*+(?:"[^"\n]*+"|'?\w++'?)\s*+:"""
DRAW_IT = "draw the board, as in #.#/.#./#.#"
_LINES = {
    TOML: "TOML; put it between two lines of ```",
    r"(?:^|[\s,=(\[{])(?:0x(?=[0-9a-f]*[1-9a-f])[0-9a-f]{2,}|\$[0-9a-f]{4,})\b": (
        f"a mask in hexadecimal, which could be read from either end; {DRAW_IT}"
    ),
    r"(?:^|[\s,=(\[{])(?:0b|%)[01]{3,}\b": f"a number in binary; without the prefix, {DRAW_IT}",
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


def fault_of(number: int, text: str) -> NotABoard | None:
    is_drawing = not text.strip("#./ ")  # then spare the start the compiling of each pattern
    for pattern, name in _LINES.items():
        if not is_drawing and re.search(pattern, text, re.I):
            return NotABoard(f"this seems to be {name}", line=number)
    return None
