"""Bytes as text, and text as numbered lines, each as soon as it has arrived."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeAlias

from unlit.model import limits
from unlit.model.errors import ParseError
from unlit.model.phrases import quoted

Line: TypeAlias = tuple[int, str]

_CHUNK = 2**16
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252"
_CONTROLS = b"[\a\b\x1a\x1b]"  # text may hold one, but chardet would call a short file binary
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\ufe0f]|\x1a(?=[\x1a\\s]{0,256}+\\Z)")
_NOT_TEXT = "this is not text, nor a picture that unlit reads"


def decoded(stream: io.BufferedReader, encoding: str | None) -> Iterator[str]:
    """The first piece that is more than ASCII names the encoding of all that follows."""
    import chardet  # it is slow to load, and a board that is already text has no need of it

    pieces = iter(lambda: stream.read1(_CHUNK), b"")
    for piece in pieces:
        if not piece[-1:].isascii():  # it may end in the middle of a character
            piece += stream.readline(_CHUNK)
        sample = re.sub(_CONTROLS, b" ", piece)
        name = encoding or chardet.detect(sample, include_encodings=_ENCODINGS.split())["encoding"]
        if not name:
            raise ParseError(_NOT_TEXT)
        try:
            b"\0".decode(name, "replace")  # refuses a codec that is not for text
            rest = () if name == "ascii" else pieces
            yield from codecs.iterdecode(chain([piece], rest), name, "replace")
        except (LookupError, ValueError):
            raise ParseError(f"this cannot be read as {quoted(name)}", option="encoding") from None


def tidied(chunks: Iterable[str]) -> Iterator[str]:
    """With one kind of line end, and without invisible marks."""
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    for chunk in chunks:
        if "\0" in chunk:
            raise ParseError(_NOT_TEXT)
        yield line_ends.decode(_INVISIBLE.sub("", chunk))


def numbered(chunks: Iterable[str]) -> Iterator[Line]:
    number, unfinished = 1, ""
    for chunk in chain(chunks, ["\n"]):
        *lines, unfinished = (unfinished + chunk).split("\n")
        for line in lines if len(unfinished) <= limits.LINE_LENGTH else [*lines, unfinished]:
            if len(line) > limits.LINE_LENGTH:
                cause = f"a line may have {limits.LINE_LENGTH:,} characters at most"
                raise ParseError(cause, line=number)
            yield number, line
            number += 1
