"""Graphs as nauty writes them, one on a line: graph6, sparse6 and digraph6.

A line is a mark that names its format, the number of vertices, and then the edges, at six bits to
a character. Files have millions of lines, so all those of one format, size and length are decoded
together. In every array here, the last axis runs over those graphs.
"""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from unlit.model import limits
from unlit.model.errors import BadInput, ParseError
from unlit.model.phrases import counted, quoted
from unlit.model.values import Array

_ZERO, _HIGHEST = ord("?"), ord("~")  # the characters for 000000 and 111111
_SPACES = " \t\r\n"
_HEADER = re.compile("^>>(?:graph6|sparse6|digraph6)<<")
_HEAD = re.compile("([:&]?)(?:([?-}])|~([?-}][?-~]{2})|~~([?-~]{6}))")
_MOST_ENTRIES = 2**20  # to decode at once, since a short line may be a large graph


class Head(NamedTuple):
    """What a line says before its edges."""

    mark: str
    vertices: int
    length: int


def batches(chunks: Iterable[bytes]) -> Iterator[list[str]]:
    """The lines that each chunk of a file completes."""
    count, unfinished = 0, ""
    for text in codecs.iterdecode(chunks, "utf-8-sig", "replace"):
        lines = (unfinished + text).split("\n")
        unfinished = lines.pop()
        yield lines
        count += len(lines)
        if len(unfinished) > limits.LINE_LENGTH:
            cause = f"a line may have {limits.LINE_LENGTH:,} characters at most"
            raise ParseError(cause, line=count + 1)
    yield [unfinished]


def bare(lines: list[str]) -> list[str]:
    """Without white space or headers. Files that were joined have a header for each."""
    joined = "".join(lines)
    if any(space in joined for space in _SPACES):
        lines = list(map(str.strip, lines))
    if ">" in joined:
        lines = [_HEADER.sub("", line) for line in lines]
    return lines


def matrices(lines: list[str]) -> Iterator[tuple[Array, Array]]:
    """Adjacency matrices of bare lines, a stack at a time, each with the indices of its lines.

    An empty line is passed over. An error means that some line is bad, and its words are right
    only where there is one line.

    >>> [(where.tolist(), stack[:, :, 0].tolist()) for where, stack in matrices(["", "Bg"])]
    [([1], [[0, 1, 0], [1, 0, 1], [0, 1, 0]])]
    """
    if not lines:
        return
    joined = "\n".join(lines) + "\n"
    if not joined.isascii():
        raise _stray_character(lines[0])
    characters = np.frombuffer(joined.encode(), np.uint8)
    ends = np.flatnonzero(characters == ord("\n"))
    if len(ends) != len(lines):
        raise _stray_character(lines[0])
    lengths = np.diff(ends, prepend=-1) - 1
    starts = ends - lengths
    is_waiting = lengths > 0
    while is_waiting.any():
        first = lines[is_waiting.argmax()]
        head = _head(first)
        most = max(1, _MOST_ENTRIES // (head.vertices**2 or 1))
        alike = np.flatnonzero(is_waiting & (lengths == len(first)))[:most]
        text = characters.take(starts[alike] + np.arange(len(first))[:, None])
        has_head = (text[: head.length] == text[: head.length, :1]).all(axis=0)
        if not has_head.all():
            alike, text = alike[has_head], text[:, has_head]
        is_waiting[alike] = False
        digits = text[head.length :] - _ZERO  # a character below it wraps round
        if (digits > _HIGHEST - _ZERO).any():
            raise _stray_character(first)
        yield alike, _DECODERS[head.mark](_bits(digits), head.vertices)


def _head(line: str) -> Head:
    if line.startswith(";"):
        raise BadInput("incremental sparse6 is not read; nauty's `copyg -s` makes sparse6 of it")
    match = _HEAD.match(line)
    if not match:
        raise BadInput(f"{quoted(line)} is not graph6, sparse6 or digraph6")
    vertices = 0
    for character in match[2] or match[3] or match[4]:
        vertices = vertices * 64 + ord(character) - _ZERO
    limits.check(vertices, limits.NAMES, "vertices")
    return Head(match[1], vertices, match.end())


def _stray_character(line: str) -> BadInput:
    stray = re.sub("^[:&]|[?-~]", "", line)[:1]
    return BadInput(f"{quoted(line)} is not graph6, sparse6 or digraph6: it has {quoted(stray)}")


def _bits(digits: Array) -> Array:
    masks = np.array([32, 16, 8, 4, 2, 1], np.uint8)[:, None]
    bits: Array = ((digits[:, None] & masks) != 0).view(np.uint8)
    return bits.reshape(6 * len(digits), digits.shape[1])


def _unpadded(bits: Array, count: int, what: str) -> Array:
    """The first `count` bits, which zeros fill up to a whole character."""
    needed, found = (count + 5) // 6, len(bits) // 6
    if found != needed:
        raise BadInput(f"{what} has {counted(needed, 'character')} of edges, not {found:,}")
    if bits[count:].any():
        raise BadInput(f"{what} cannot end in this character")
    return bits[:count]


def _graph6(bits: Array, size: int) -> Array:
    """A bit for each pair of vertices: 1 and 0, then 2 and 0, 2 and 1, and so on."""
    what = f"graph6 with {counted(size, 'vertex', 'vertices')}"
    bits = _unpadded(bits, size * (size - 1) // 2, what)
    stack = np.zeros((size, size, bits.shape[1]), np.uint8)
    for vertex in range(size):
        stack[vertex, :vertex] = stack[:vertex, vertex] = bits[:vertex]
        bits = bits[vertex:]
    return stack


def _digraph6(bits: Array, size: int) -> Array:
    """The whole matrix, row by row."""
    what = f"digraph6 with {counted(size, 'vertex', 'vertices')}"
    return _unpadded(bits, size * size, what).reshape(size, size, bits.shape[1])


def _sparse6(bits: Array, size: int) -> Array:
    """A list of items, each one bit and then a vertex.

    A current vertex starts at 0, and the bit is added to it. If the item's vertex is higher, that
    becomes the current one. Otherwise there is an edge between the two.
    """
    width, graphs = 1 + max(size - 1, 0).bit_length(), bits.shape[1]
    count = len(bits) // width
    items = bits[: count * width].reshape(count, width, graphs)
    named = np.zeros((count, graphs), np.intp)
    for digit in range(1, width):
        named = 2 * named + items[:, digit]
    # The current vertex is the sum of the bits so far, plus the furthest that a jump has led it.
    added = items[:, 0].cumsum(axis=0, dtype=np.intp)
    lead = np.maximum.accumulate(np.maximum(named - added, 0), axis=0)
    current = added + lead
    is_jump = np.diff(lead, axis=0, prepend=0) > 0
    is_padding = np.arange(count)[:, None] * width > len(bits) - 6
    if ((current >= size) & ~is_padding).any():
        vertices = counted(size, "vertex", "vertices")
        raise BadInput(f"this sparse6 has {vertices}, and an edge that leads outside them")
    item, graph = np.nonzero(~is_jump & (current < size))
    one, other = named[item, graph], current[item, graph]
    stack = np.zeros((size, size, graphs), np.uint8)
    stack[one, other, graph] = stack[other, one, graph] = 1
    return stack


_DECODERS: dict[str, Callable[[Array, int], Array]] = {"": _graph6, "&": _digraph6, ":": _sparse6}
