"""Comments. Their marks may also be cells, so most start one only before words."""

import re
from collections.abc import Iterator

from unlit.formats.text.cells import NO_VALUE, Alphabet
from unlit.formats.text.decoding import Line
from unlit.model.errors import ParseError

QUOTED = r'"(?:[^"\\]|\\.)*+"?'  # no comment starts within quotes
_BLOCK = (
    rf"(?P<kept>{QUOTED}|//.*)|/(?<!\S/)\*"
    r"(?=\**+(?:\s|$|[^\W\d_]{3}|[-=]{3}[^/]*+/?\s*+$))(?:.*?\*/|(?P<unclosed>.*))"
)
_WHOLE_LINE = r"\s*+(?:[#%]++(?![.,;\t/|]|\s++[<←]| [.#] [.#] )|;++(?![^;]*;[^;]))"
_TRAILING = QUOTED + r"|(?<=\s)(?://|(?:#|% ?[0-9]*+) ?(?P<word>[^\W\d_]{2,}))"
LEVEL = r"(?:level|board|puzzle|case|stage)\b"
# A comment that is a title, as are `## Easy` and `// Level 1`.
HEADING = rf"(?i)\s*+(?:#{{2,6}} |[#/;%]++\s*+{LEVEL})"


def without_blocks(lines: Iterator[Line]) -> Iterator[Line]:
    """Each `/* ... */` becomes spaces, and a line with nothing else becomes a `//` comment."""
    opened_at = None
    for number, line in lines:
        if opened_at or "/*" in line:
            marked = f"/* {line}" if opened_at else line
            is_open = any(found["unclosed"] is not None for found in re.finditer(_BLOCK, marked))
            opened_at = (opened_at or number) if is_open else None
            rest = re.sub(_BLOCK, lambda found: found["kept"] or " " * len(found[0]), marked)
            line = rest[-len(line) :] if rest.strip() else "//"
        yield number, line
    if opened_at:
        raise ParseError("this comment is never closed", line=opened_at)


def without_comment(line: str, alphabet: Alphabet) -> str:
    for mark in re.finditer(_TRAILING, line):
        if mark[0] == "//" or alphabet.has_words(mark["word"] or ""):
            line = line[: mark.start()]
            break
    has_mark = re.match(_WHOLE_LINE, line) and not re.match(NO_VALUE, line.lstrip())
    return "" if line.startswith("//") or (has_mark and alphabet.has_words(line)) else line
