"""What a line of text can turn out to be."""

from collections import deque
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from unlit.formats.text.cells import Row
from unlit.model.board import Board
from unlit.model.errors import ParseError


class Mark(Enum):
    BLANK = auto()
    COMMENT = auto()
    END = auto()


class Title(NamedTuple):
    line: int
    text: str


class Count(NamedTuple):
    """How many boards there are, or how large the next one is."""

    line: int
    numbers: list[int]
    text: str


class Json(NamedTuple):
    """A JSON object, or a list of them."""

    line: int
    text: str


class NotABoard(ParseError):
    """Of lines that do not even look like a board."""


class Unlikely(ParseError):
    """Of a reading that is possible, but is refused unless the size confirms it."""


# A list of rows is a whole board. A `Board` has brought its own rules.
Token: TypeAlias = Mark | Title | Count | Row | list[Row] | Board | Json | ParseError


class Lookahead(Iterator[Token]):
    """To look ahead is to wait on a pipe, so it is done only where a line needs it."""

    def __init__(self, tokens: Iterator[Token]) -> None:
        self._tokens = tokens
        self._waiting: deque[Token] = deque()

    def __next__(self) -> Token:
        return self._waiting.popleft() if self._waiting else next(self._tokens)

    def peek(self, past_marks: bool = False) -> Token | None:
        for token in self._waiting:
            if not (past_marks and isinstance(token, Mark)):
                return token
        for token in self._tokens:
            self._waiting.append(token)
            if not (past_marks and isinstance(token, Mark)):
                return token
        return None
