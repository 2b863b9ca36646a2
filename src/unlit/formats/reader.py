"""The one reader behind the library, the command line and the page.

It decides once what format the input is in, and hands it to that format's parser.
"""

import io
import os
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, groupby, islice
from typing import Any, NamedTuple, TypeAlias

from unlit.formats import flip, signatures, verdict
from unlit.formats.doubts import Part
from unlit.formats.entries import Entry, entry_of
from unlit.formats.options import LOOKS, Options
from unlit.formats.reading import Reading
from unlit.formats.text import decoding
from unlit.formats.text.boards import Boards
from unlit.formats.text.tokens import Json
from unlit.model.board import Board
from unlit.model.errors import BadInput, ParseError
from unlit.model.phrases import quoted
from unlit.model.rules import GOALS, Rules
from unlit.model.values import Values

__all__ = ["Entry", "parse", "read", "read_goal", "read_source", "read_text"]

Source: TypeAlias = str | bytes | io.BufferedReader

_FILE_NAME = r"(?i)[^\n#]*\w\.(?![xo]+$)[a-z]{2,5}"


class TitledBoard(NamedTuple):
    title: str | None
    board: Board | ParseError


def parse(
    text: str | bytes,
    *,
    rules: Rules | str | None = None,
    lit: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    corners: Any = None,
    looks: Any = None,
) -> Board:
    """The one board in a text, in any notation, or in a code or a wiring file's contents.

    A board without `rules` is classic, of whatever size it has. `lit` names the lit symbol,
    where that is not plain. Anything unclear raises `ParseError`, and a doubt is a warning.

    >>> parse("[[1, 0, 1], [0, 1, 1]]")
    Board(Rules.grid(2, 3), '#.#/.##')
    >>> parse("OX/XX", lit="O") == parse("#./..")
    True
    """
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError("parse reads text or bytes; use read for a path, or Board for a list")
    boards = []
    found = read(
        text, rules=rules, lit=lit, encoding=encoding, format=format, corners=corners, looks=looks
    )
    for _, board in islice(found, 2):
        if isinstance(board, ParseError):
            raise board
        boards.append(board)
    if len(boards) > 1:
        raise ParseError("there is more than one board here; `read` gives each in turn")
    return boards[0]


def read(
    source: str | bytes | os.PathLike[str],
    *,
    rules: Rules | str | None = None,
    lit: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    corners: Any = None,
    looks: Any = None,
) -> Iterator[TitledBoard]:
    """Each board of a text, or of the file at a `Path`, with its title.

    A board that cannot be read comes as its `ParseError`, and the rest still follow.

    >>> [(title, str(board)) for title, board in read("One\\n#.\\nTwo\\n.#")]
    [('One', '#.'), ('Two', '.#')]
    """
    rules = Rules.named(rules) if isinstance(rules, str) else rules
    options = Options(
        rules, lit=lit, encoding=encoding, format=format, corners=corners, looks=looks
    )
    for entry in read_source(source, options):
        for doubt in entry.doubts:
            warnings.warn(str(doubt), stacklevel=2)
        yield TitledBoard(entry.title, entry.board)


def read_source(source: str | bytes | os.PathLike[str], options: Options) -> Iterator[Entry]:
    """What a caller of the library may pass: a text, or the `Path` of a file."""
    if isinstance(source, os.PathLike):
        with open(source, "rb") as stream:
            yield from read_text(stream, options, os.fspath(source))
        return
    is_file_name = isinstance(source, str) and re.fullmatch(_FILE_NAME, source)
    for entry in read_text(source, options):
        if is_file_name and isinstance(entry.board, ParseError):
            cause = f"a string is read as text; for the file, pass Path({quoted(source)})"
            yield Entry(None, ParseError(cause))
        else:
            yield entry


def read_text(source: Source, options: Options, name: str = "") -> Iterator[Entry]:
    """At least one entry, and each as soon as its board has ended. `name` is that of the file."""
    is_empty = True
    try:
        for _, found, _, _ in _parsed(source, options, name):
            is_empty = False
            yield found if isinstance(found, Entry) else entry_of(found, options)
        if is_empty:
            raise ParseError(f"there is no board here; one looks like {verdict.EXAMPLE}")
    except BadInput as error:
        yield Entry(None, ParseError.of(error))


def read_goal(source: Source, options: Options, name: str = "") -> str | Reading:
    """A goal's name, or a board in any notation that brings no rules."""
    if isinstance(source, str) and source.strip().lower() in GOALS:
        return source.strip().lower()
    try:
        items = list(islice(_parsed(source, replace(options, format=None), name, True), 2))
        found = items[0].found if len(items) == 1 else None
        if isinstance(found, BadInput):
            raise found
    except BadInput as error:
        raise ParseError.of(error, within="the goal") from None
    if isinstance(found, Values):
        return Reading([found.row(row) for row in range(found.cells.rows)])
    if not isinstance(found, Reading):
        given = f", not {quoted(source)}" if isinstance(source, str) else ""
        raise BadInput(f"the goal is {', '.join(GOALS)} or one board{given}")
    return found


def _parsed(source: Source, options: Options, name: str, is_goal: bool = False) -> Iterator[Part]:
    chosen = options.format or signatures.of_name(name)
    if isinstance(source, str):
        if (chosen or signatures.of_bytes(source[:3].encode(errors="replace"))) != "pbm":
            _refuse_picture_options(options, is_goal)
            return _from_text(iter([source]), options, chosen, is_goal)
        source = source.encode(errors="replace")
    stream = source if isinstance(source, io.BufferedIOBase) else io.BytesIO(source)
    is_pipe = signatures.is_pipe(stream)
    head, stream = signatures.peek(stream)
    chosen = options.format or signatures.of_bytes(head) or chosen
    if chosen == "picture":
        if is_goal:
            raise ParseError("a goal is not read from a picture; give it as text")
        from unlit.formats.images import picture  # it needs Pillow, which is slow to load

        return iter([Part(None, picture.read(stream, options))])
    _refuse_picture_options(options, is_goal)
    if chosen == "pbm":
        from unlit.formats.images import pbm

        return (Part(None, lights) for lights in pbm.read(stream))
    return _from_text(decoding.decoded(stream, options.encoding), options, chosen, is_goal, is_pipe)


def _refuse_picture_options(options: Options, is_goal: bool) -> None:
    said = {
        "corners were": options.corners is not None,
        "looks were": options.looks is not None,
        "a lit look was": options.lit in LOOKS,
    }
    if not is_goal and (given := next(filter(said.get, said), None)):
        raise ParseError(f"{given} given, but this is no PNG, JPEG, WebP or GIF picture")


def _from_text(
    chunks: Iterator[str],
    options: Options,
    chosen: str | None,
    is_goal: bool,
    is_pipe: bool = False,
) -> Iterator[Part]:
    chunks, parse = decoding.tidied(chunks), partial(_sections, chosen, is_goal)
    if is_goal:
        return parse(next(chunks, ""), chunks, options)
    return (Part(entry.title, entry) for entry in verdict.entries(chunks, parse, options, is_pipe))


def _sections(
    chosen: str | None, is_goal: bool, opening: str, rest: Iterator[str], options: Options
) -> Iterator[Part]:
    """Documents may stand in Markdown fences, among words and other boards."""
    lines = decoding.numbered(chain([opening], rest))
    marked = signatures.by_format(lines, opening, chosen or signatures.of_text(opening))
    title = None
    for format, group in groupby(marked, lambda pair: pair[0]):
        section = (line for _, line in group)
        if format == "text":
            boards = Boards(section, replace(options.alphabet, is_for_goal=is_goal), options.height)
            for title, found in boards:
                if isinstance(found, Json):
                    from unlit.formats import documents

                    yield from _titled(documents.from_json(found, options), title)
                else:
                    yield Part(title, found, boards.rows, boards.counts)
            title = boards.title
        elif format == "flip":
            yield Part(title, flip.from_save(section))
        else:
            from unlit.formats import documents

            yield from _titled(documents.from_toml(section, options), title)


def _titled(entries: Iterator[Entry], title: str | None) -> Iterator[Part]:
    for entry in entries:
        yield Part(title, entry if entry.title or entry.pack else replace(entry, title=title))
