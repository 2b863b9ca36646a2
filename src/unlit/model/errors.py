"""The errors that bad input raises.

An error holds facts. Each front door words the advice for its own user, since what is an option
on the command line is an argument in Python and a box on the page.
"""

from collections.abc import Callable, Iterable
from copy import copy
from typing import TypeAlias

from unlit.model.phrases import quoted

# From an option and the values to try, where the user gives it, as in "with --lit 'O'".
# None means that this front door has no such option.
Directions: TypeAlias = Callable[[str, tuple[str, ...]], str | None]


class BadInput(ValueError):
    """A request that cannot be met as it stands.

    `cause` says why. Where the fault is in a text, `line` and `column` count from 1, and `within`
    names the text if it is not the main one. `option` is the one that would settle the matter,
    `remedy` says what to do with it, and `choices` are the values that it might take.

    >>> error = BadInput("it is too wide", line=2, option="size", remedy="give the size")
    >>> error.message(lambda option, choices: f"with --{option}")
    'line 2: it is too wide; give the size with --size'
    """

    def __init__(
        self,
        cause: object = "",
        *,
        line: int | None = None,
        column: int | None = None,
        within: str | None = None,
        option: str | None = None,
        remedy: str = "change it",
        choices: tuple[str, ...] = (),
    ) -> None:
        super().__init__(cause)
        self.cause = str(cause)
        self.line = line
        self.column = column
        self.within = within
        self.option = option
        self.remedy = remedy
        self.choices = choices

    def message(self, directions: Directions) -> str:
        """The place, the cause and the advice, for the user of one front door."""
        place = []
        if self.within:
            place.append(f"in {self.within}")
        if self.line:
            place.append(f"line {self.line}")
        if self.column:
            place.append(f"column {self.column}")
        text = f"{', '.join(place)}: {self.cause}" if place else self.cause
        if self.option and (where := directions(self.option, self.choices)):
            return f"{text}; {self.remedy} {where}"
        return text

    def __str__(self) -> str:
        return self.message(_in_python)


class ParseError(BadInput):
    """Text or a file that does not describe a board."""

    @staticmethod
    def of(error: BadInput, line: int | None = None, within: str | None = None) -> "ParseError":
        """The same fault as one of reading, placed at `line` if it has no place of its own."""
        placed = copy(error) if isinstance(error, ParseError) else ParseError(error.cause)
        vars(placed).update(vars(error))
        if not error.within:
            placed.line = error.line or line
            placed.within = within
        return placed


class AmbiguousBoard(ParseError):
    """A board in which any of `symbols` might be the lit one."""

    def __init__(
        self, message: str, symbols: tuple[str, ...] = (), line: int | None = None
    ) -> None:
        super().__init__(message, line=line, option="lit", remedy="say so", choices=symbols)
        self.symbols = symbols


class NoSuchPar(BadInput):
    """It is proven that no board has the par that was asked for."""


class ParNotFound(BadInput):
    """No board of the par that was asked for turned up in time. One may exist."""


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    return f"unknown {kind} {quoted(name)}; choose from {', '.join(known)}"


def whole_number(what: str, value: object, low: int, high: int) -> int:
    """`value` as an int from `low` to `high`. NumPy's integers pass; True and 2.0 do not."""
    index = getattr(value, "__index__", None)
    if index is None or isinstance(value, bool) or not low <= index() <= high:
        raise BadInput(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(value)}"
        )
    return int(index())


def _in_python(option: str, choices: tuple[str, ...]) -> str:
    """A few options are keywords of the call itself, and the rest are part of some rules."""
    own = ("rules", "lit", "encoding", "format", "corners", "looks", "memory", "checkpoint")
    if option not in own:
        return "in rules=Rules.grid(...)"
    if choices:
        return "with " + " or ".join(f"{option}={choice!r}" for choice in choices)
    return f"with {option}="
