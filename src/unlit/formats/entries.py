"""Fit what a reader found to the rules that the user chose."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import isqrt
from typing import Any, TypeAlias

from unlit.formats.options import Options
from unlit.formats.reading import Reading
from unlit.model.board import Board
from unlit.model.errors import BadInput, ParseError
from unlit.model.values import Values

# A PBM stays packed, since it may have billions of cells. A `Board` has brought its own rules.
Found: TypeAlias = Reading | Values | Board | BadInput


@dataclass(frozen=True)
class Entry:
    """One board of the input, or the reason that it could not be read."""

    title: str | None
    board: Board | ParseError
    given: frozenset[str] = frozenset()  # the options that the input set; "rules" means all
    doubts: tuple[BadInput, ...] = ()
    table: Mapping[str, Any] = field(default_factory=dict)  # its record in a JSON or TOML file
    pack: Mapping[str, Any] = field(default_factory=dict)  # the top of the pack that it is in
    picture: Any = None  # as in its `Reading`
    tries: Any = None  # as `tries.read` gave them, even if they disagree


def entry_of(found: Found, options: Options, title: str | None = None) -> Entry:
    if isinstance(found, BadInput):
        return Entry(title, ParseError.of(found))
    try:
        if isinstance(found, Board):
            return Entry(title, options.checked(found), frozenset({"rules"}))
        if isinstance(found, Values):
            return Entry(title, _from_packed(found, options), frozenset({"size"}))
        return _from_reading(found, options, title)
    except BadInput as error:
        line = found.origin(0, 0)[0] if isinstance(found, Reading) else None
        return Entry(title, ParseError.of(error, line))


def _from_reading(reading: Reading, options: Options, title: str | None) -> Entry:
    rules = options.build(reading)
    board = Board(rules, Values.pack(rules.lights, rules.states, reading.states_on(rules.lights)))
    if options.rules or options.size or not options.is_flat:
        doubts = reading.doubts if reading.picture else ()  # the size settles a text's edges
    else:
        doubts = reading.doubts + _may_be_a_square(reading)
    return Entry(title, board, options.left_to(reading), doubts, picture=reading.picture)


def _may_be_a_square(reading: Reading) -> tuple[BadInput, ...]:
    """Games often keep each level as one long row."""
    count, length = len(reading.rows), len(reading.rows[0])
    side = isqrt(length)
    is_usual_shape = count == length or (side < 5 and length / 2 <= count <= 2 * length)
    if side < 3 or side * side != length or is_usual_shape:
        return ()
    cause = f"these {length:,} cells were read as one row"
    if count > 1:
        cause = f"these {count:,} rows of {length:,} cells were read as one board"
    return (reading.error(cause, option="size", remedy="fold them", choices=(f"{side}x{side}",)),)


def _from_packed(lights: Values, options: Options) -> Board:
    rules = options.build(lights.cells)
    cells = rules.lights
    if rules.states > 2 or replace(cells, holes=frozenset()) != lights.cells:
        size = f"{lights.cells.rows}x{lights.cells.columns}"
        raise BadInput(f"this PBM is {size} with two states, which contradicts the options")
    if any(map(lights.at, cells.holes)):
        raise BadInput("this PBM has a lit cell where the rules have a hole")
    return Board(rules, Values(cells, 2, lights.data))
