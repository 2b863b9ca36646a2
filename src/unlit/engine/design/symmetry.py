"""Which boards are one puzzle, seen from another side.

A turn or a mirror image is a *symmetry* of some rules if it leaves the holes, the goal, the locked
cells and what each press changes as they were. A wiring has no sides, so it has no symmetry but
staying as it is.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from unlit.engine.design import views
from unlit.model.board import Board
from unlit.model.errors import BadInput, unknown
from unlit.model.rules import Rules
from unlit.model.shapes import Grid

SYMMETRIES = ("mirror", "half-turn", "quarter-turn", "all")

# Lights times views, which is about a second's work: a 200x200 grid, or a 14x14 torus.
_MOST_POINTS = 320_000
_ANY = -1  # in a goal, a light that does not matter

Order: TypeAlias = tuple[int, ...]  # the lights' indices, as a view meets them


class _Sight(NamedTuple):
    """Some rules as they look in one view. The lights are numbered as that view meets them."""

    points: list[views.Point]
    goals: list[tuple[int, ...]]
    effects: list[tuple[int, list[int]]]  # a button, and the lights that it changes


def can_compare(rules: Rules) -> bool:
    """Whether the rules are small enough for `fingerprint` to try every view."""
    shape = rules.shape
    if not isinstance(shape, Grid):
        return True
    return len(rules.lights) * views.count_views(shape) <= _MOST_POINTS


def fingerprint(board: Board) -> Hashable:
    """Equal for two boards just when one, with its rules, is a turn or a mirror image of the other.

    Where `can_compare` is false, it is equal only for equal boards.

    >>> from unlit import parse
    >>> fingerprint(parse("##./...")) == fingerprint(parse(".#/.#/.."))
    True
    """
    if not isinstance(board.rules.shape, Grid) or not can_compare(board.rules):
        return board
    standard_rules, orders = _standard_views(board.rules)
    lights = board.lights.listed()
    standard_lights = min(bytes(lights[index] for index in order) for order in orders)
    return standard_rules, standard_lights, board.turn


def orbits(rules: Rules, symmetry: str) -> list[list[int]]:
    """The groups of lights, by index, that are alike on a board with this symmetry."""
    if symmetry not in SYMMETRIES:
        raise BadInput(unknown("symmetry", symmetry, SYMMETRIES))
    upright, orders = _symmetries(rules, symmetry)
    images = [dict(zip(upright, order, strict=True)) for order in orders]
    found: list[list[int]] = []
    placed: set[int] = set()
    for first in range(len(rules.lights)):
        if first in placed:
            continue
        orbit = [first]
        for light in orbit:  # which grows as it is read
            orbit.extend({image[light] for image in images}.difference(orbit))
        found.append(sorted(orbit))
        placed.update(orbit)
    return found


def _symmetries(rules: Rules, symmetry: str) -> tuple[Order, list[Order]]:
    """The order of the upright view, and those of the views that the name asks for."""
    grid = rules.shape
    if not isinstance(grid, Grid):
        raise BadInput("a wiring has no turns or mirror images, so it has no symmetric boards")
    upright_view = views.named_view(grid, "upright")
    assert upright_view is not None
    upright, usual = _order(upright_view), _sight(rules, upright_view)
    wanted: Iterable[views.View | None]
    wanted = views.centred_views(grid) if symmetry == "all" else [views.named_view(grid, symmetry)]
    orders = [_order(view) for view in wanted if view and _sight(rules, view) == usual]
    if symmetry == "all" and len(orders) == 1:
        raise BadInput("these rules have no symmetry: every turn and mirror image changes them")
    if not orders:
        raise BadInput(
            f"these rules have no {symmetry} symmetry: "
            "it would change their shape, pattern, goal or locked cells"
        )
    return upright, orders


@lru_cache(maxsize=64)
def _standard_views(rules: Rules) -> tuple[str, set[Order]]:
    """Of all the ways that the rules can look, the first in sorted order, and its views.

    Rules that are turns of each other can look the same ways, so they have the same first.
    """
    grid = rules.shape
    assert isinstance(grid, Grid)
    first: _Sight | None = None
    orders: set[Order] = set()
    for view in views.every_view(grid):
        sight = _sight(rules, view)
        if first is None or sight < first:
            first, orders = sight, set()
        if sight == first:
            orders.add(_order(view))
    return repr((rules.states, rules.two_way, rules.mode, first)), orders


def _order(view: views.View) -> Order:
    return tuple(sorted(range(len(view)), key=view.__getitem__))


def _sight(rules: Rules, view: views.View) -> _Sight:
    order = _order(view)
    number = {light: position for position, light in enumerate(order)}
    goals, effects = _by_index(rules)
    return _Sight(
        sorted(view),
        [tuple(goal[light] for light in order) for goal in goals],
        sorted((number[button], sorted(number[n] for n in lights)) for button, lights in effects),
    )


@lru_cache(maxsize=8)
def _by_index(rules: Rules) -> tuple[list[list[int]], list[tuple[int, list[int]]]]:
    """A grid's goals, and the lights that each unlocked button changes."""
    index = {place: number for number, place in enumerate(rules.lights.places)}
    ignored, changes = rules.ignored_places, rules.shape.changes
    goals = [[_ANY if at in ignored else goal.at(at) for at in index] for goal in rules.goals()]
    unlocked = (button for button in index if button not in rules.locked_places)
    return goals, [(index[button], [index[n] for n in changes(button)]) for button in unlocked]
