"""What format some input is in: by the name of its file, or by how it starts."""

import io
import os
import re
import stat
from collections.abc import Iterator
from itertools import takewhile
from math import ceil, comb
from typing import Any

from unlit.formats.text.decoding import Line
from unlit.formats.text.lines import FENCE
from unlit.formats.text.lookalikes import TOML
from unlit.model.errors import ParseError

_EXTENSIONS = {".toml": "toml", ".json": "json", ".jsonl": "json"}
_HEAD = 12  # bytes; WebP's signature is the longest
_CHUNK = 2**16
_PICTURE = rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP"
_OTHER_PICTURE = rb"(?s)....ftyp|BM....\0\0|II\*\0|MM\0\*"
_PBM = re.compile(rb"P[14][\s#]")
_ARCHIVE = rb"PK\x03\x04|\xd0\xcf\x11\xe0"
_FLIP = re.compile(r"^[ \t]*+SAVEFILE:41:", re.M)
# A statement of TOML; or a slip at one, as in `states: 3`, which is no title.
_STATEMENT = r"""(?ix) [ \t]*+
    (?: [\w"'][\w"'. \t-]*+= | \[(?!\w++\ \w) | (?:states|goal|mode)[ \t]*+[:0-9] )"""
_ROW = r"(?i)[^a-np-wyz`~=]++"  # the line below one is no comment, though it starts with #
# Kinds of text that hold no board that unlit reads, known only so that a refusal can name them.
_KINDS = {
    "XML or HTML": r"\A\s*+<[?!a-zA-Z](?s:.*)(?:</|/>)",
    "a planner's problem in PDDL": r"(?i)\(\s*+define\s*+\(\s*+(?:problem|domain)\b",
    "a list of graphs in graph6": r"\A>>(?:graph|sparse)6<<",
    "source code": r"""(?mx) ^[ \t]*+ (?: \#! | \#[ ]?(?:include|define|ifn?def)\b
        | (?:def|fn|func|function|sub)[ ]\w++[ ]?[({] | class[ ]\w++.*[:{]$ | (?:const|let|var)[ ]\w
        | (?:public|private|static)[ ].*[;{]$ | (?:import|use|package)[ ][\w.:]++;?$ )""",
}


def of_name(name: str) -> str | None:
    return _EXTENSIONS.get(os.path.splitext(name)[1].lower())


def of_bytes(head: bytes) -> str | None:
    if re.match(_ARCHIVE, head):
        raise ParseError("this is a workbook or an archive; save the board as CSV or as text")
    if re.match(_OTHER_PICTURE, head):
        raise ParseError("unlit does not read this kind of picture; save it as PNG or JPEG")
    if is_picture(head):
        return "picture"
    return "pbm" if _PBM.match(head) else None


def is_picture(head: bytes) -> bool:
    return bool(re.match(_PICTURE, head))


def of_text(opening: str) -> str:
    if ("=" in opening or "[" in opening) and re.search(TOML, opening):  # it is slow to compile
        return "toml"
    return "flip" if _FLIP.search(opening) else "text"


def kind_of(text: str) -> str | None:
    """What a text seems to be, if it is of a kind that is not read."""
    if (words := text.split()) and all(map(_is_graph6, words)):
        return "a list of graphs in graph6"
    return next((kind for kind, sign in _KINDS.items() if re.search(sign, text)), None)


def _is_graph6(word: str) -> bool:
    """Its first character gives the number of nodes, and each other one six pairs of them."""
    nodes = ord(word[0]) - 63
    return bool(re.fullmatch("[A-~][?-~]+", word)) and len(word) == 1 + ceil(comb(nodes, 2) / 6)


def by_format(lines: Iterator[Line], opening: str, format: str) -> Iterator[tuple[str, Line]]:
    """Each line with its format. A document runs to a fence, and further ones must be fenced."""
    start = _lines_above(opening, format) + 1 if format in ("toml", "flip") else 0
    current, is_fenced = "text", False
    for number, text in lines:
        if not re.fullmatch(FENCE, text):
            current = format if number == start else current
            yield current, (number, text)
            continue
        current, is_fenced = "text", not is_fenced
        yield current, (number, text)
        if is_fenced and number >= start:
            block = list(takewhile(lambda line: not re.fullmatch(FENCE, line[1]), lines))
            inner = of_text("\n".join(text for _, text in block))
            yield from ((inner, line) for line in block)
            yield current, (number + len(block) + 1, "```")
            is_fenced = False


def _lines_above(opening: str, format: str) -> int:
    """How many lines stand above a TOML document or a Flip save. TOML keeps its own comments."""
    start = re.search(TOML if format == "toml" else _FLIP, opening)
    above = opening[: start.start() if start else 0].split("\n")[:-1]
    if format == "flip":
        return len(above)
    count, has_begun = 0, False
    for number, line in enumerate(above, 1):
        if re.fullmatch(FENCE, line):
            has_begun = False
        elif re.match(_STATEMENT, line):
            has_begun = True
        is_under_a_row = 0 < count == number - 1 and re.fullmatch(_ROW, above[count - 1])
        if not has_begun and (line if is_under_a_row else line.partition("#")[0]).strip():
            count = number
    return count


def is_pipe(stream: io.BufferedIOBase) -> bool:
    """Whether more may still be on its way. Some systems call even a terminal seekable."""
    try:
        return not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return not stream.seekable()


def peek(stream: io.BufferedIOBase) -> tuple[bytes, io.BufferedReader]:
    """The first bytes, even if a pipe brings them one by one, and the stream from its start."""
    head = b""
    while len(head) < _HEAD and not head.endswith(b"\n") and (more := stream.read1(_CHUNK)):
        head += more
    return head, io.BufferedReader(_Rewound(head, stream))


class _Rewound(io.RawIOBase):
    def __init__(self, head: bytes, stream: io.BufferedIOBase) -> None:
        self._head, self._stream = io.BytesIO(head), stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._stream.readinto1(buffer)
