"""The keywords that every constructor of `Rules` takes, and their checks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal, TypeAlias, TypedDict, cast

from unlit.model import alphabet, limits
from unlit.model.cells import Cells
from unlit.model.errors import BadInput, unknown, whole_number
from unlit.model.option_table import options_outside
from unlit.model.phrases import quoted
from unlit.model.values import Picture, Values, states_by_place

GOALS = ("off", "on", "same")
Goal: TypeAlias = Literal["off", "on", "same"] | Values
SomeCells: TypeAlias = Iterable[Any]  # names, or on a grid (row, column) pairs that count from 0
OneCell: TypeAlias = str | Sequence[int] | None


class Keywords(TypedDict, total=False):
    """What every constructor of `Rules` takes, besides its shape."""

    states: int | None
    goal: Picture
    two_way: bool
    locked: SomeCells
    symbols: str | Sequence[str | int] | None
    mode: str
    at: OneCell
    exit: OneCell
    once: bool


def count_states(states: int | None, symbols: tuple[str, ...] | None) -> int:
    if states is None:
        return len(symbols) if symbols else 2
    states = whole_number("the number of states", states, 2, limits.STATES)
    if symbols and len(symbols) != states:
        raise BadInput(f"there are {len(symbols)} symbols for {states} states")
    return states


def flag(name: str, value: object) -> bool:
    if isinstance(value, Iterable) or value not in (True, False, None):
        raise BadInput(f"{name} must be true or false, not {quoted(value)}")
    return bool(value)


def goal_of(
    lights: Cells, states: int, goal: Picture, symbols: tuple[str, ...] | None
) -> tuple[Goal, frozenset[int]]:
    """The goal, by name if it has one, and the places of the lights that do not matter."""
    if isinstance(goal, str) and goal.isalpha():
        if goal.lower() in GOALS:
            return cast(Goal, goal.lower()), frozenset()
        if not symbols and not alphabet.LIT.issuperset(goal.lower()):
            raise BadInput(unknown("goal", goal, GOALS) + ", or give a board")
    if isinstance(goal, Values):
        picture = Values.of(lights, states, goal)
    else:
        given = states_by_place(lights, states, goal, symbols)
        picture = Values.at_places(lights, states, ((p, state or 0) for p, state in given.items()))
        if ignored := frozenset(place for place, state in given.items() if state is None):
            return picture, ignored
    if not picture:
        return "off", frozenset()
    is_on = picture == Values.filled(lights, states, states - 1)
    return "on" if is_on else picture, frozenset()


def places_of(cells: Cells, chosen: SomeCells, kind: str) -> frozenset[int]:
    if isinstance(chosen, str):
        chosen = [chosen] if chosen in cells else chosen.replace(",", " ").split()
    if not isinstance(chosen, Iterable):
        raise BadInput(f"cells are given as a list of names, not {quoted(chosen)}")
    return frozenset(cells.locate(cell, kind) for cell in chosen)


def check_mode_has(mode: str, given: dict[str, object]) -> None:
    for option in options_outside(mode):
        if given[option.key] != option.usual:
            cause = f"the option {option.key} is for the mode {option.mode}, not {mode}"
            raise BadInput(cause, option="mode", remedy="choose it", choices=(str(option.mode),))


def place_on_floor(cells: Cells, cell: OneCell, what: str) -> int | None:
    """Where a walk starts or ends."""
    if cell is None:
        return None
    frame = replace(cells, holes=frozenset())
    if isinstance(cell, str) and cell not in frame:
        extent = f"whose cells run from A1 to {frame[-1]}"
        raise BadInput(f"the {what} {quoted(cell)} is not on the board, {extent}")
    place = frame.locate(cell, what)
    if place in cells.holes:
        raise BadInput(f"the {what} {frame.name(place)} is a hole, where nobody can stand")
    return place
