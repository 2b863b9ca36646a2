"""Walks over a grid: which cells are a step apart, and a walk in words and as a line."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from unlit.model.errors import BadInput
from unlit.model.shapes import Grid
from unlit.model.surfaces import Point

if TYPE_CHECKING:
    from unlit.model.board import Board
    from unlit.model.rules import Rules

_APART, _WIDEST = 0.28, 0.6  # in cells: two visits to one cell, and all of them


def beside(rules: "Rules", place: int) -> dict[int, str | None]:
    """The cells that share an edge with one, each with its direction where that has a name."""
    grid = rules.shape
    assert isinstance(grid, Grid)
    surface, cells = grid.surface, grid.lights
    reached = surface.reached(cells, place, surface.steps)
    directions = dict(zip(reached, surface.directions, strict=True))
    return {
        other: directions.get(other)
        for other in surface.beside(cells, place)
        if other is not None and other != place and other not in cells.holes
    }


def changed_only_by_themselves(rules: "Rules") -> set[int]:
    changes = {place: rules.shape.changes(place) for place in rules.buttons.places}
    shared = {light for place, lights in changes.items() for light in lights if light != place}
    return {place for place, lights in changes.items() if place in lights} - shared


class WrongStart(BadInput):
    """The board shows the start as it was before the walker stepped onto it."""


def check_start(board: "Board") -> None:
    """With `once`. A start that is locked was reached in play, and then the game is simply lost."""
    rules, start = board.rules, board.rules.at_place
    if not rules.once or start is None or start in rules.ignored_places | rules.locked_places:
        return
    is_wrong = all(goal.at(start) != board.lights.at(start) for goal in rules.goals())
    if is_wrong and start in changed_only_by_themselves(rules):
        raise WrongStart(
            f"only a step onto the start, {rules.at}, could put it right, but with once it counts "
            "as entered already; draw it as already flipped"
        )


class Run(NamedTuple):
    """Steps in one direction. A step with none, such as a first one onto any cell, stands alone."""

    direction: str | None
    places: list[int]
    words: str


def runs_of(rules: "Rules", places: Sequence[int]) -> list[Run]:
    """
    >>> from unlit import Rules
    >>> [run.words for run in runs_of(Rules.grid(3, mode="walk"), [0, 1, 2, 5])]
    ['start on A1', 'right 2', 'down 1']
    """
    starts = [rules.at_place, *places]
    steps = [
        (None if start is None else beside(rules, start)[end], end)
        for start, end in zip(starts, places, strict=False)
    ]
    runs: list[Run] = []
    for direction, group in groupby(steps, key=lambda step: step[0]):
        entered = [place for _, place in group]
        if direction:
            runs.append(Run(direction, entered, f"{direction} {len(entered)}"))
            continue
        for place in entered:
            how = "start on" if rules.at_place is None and not runs else "over the edge to"
            runs.append(Run(None, [place], f"{how} {rules.buttons.name(place)}"))
    return runs


def trail(centres: Sequence[Point]) -> list[Point]:
    """Where to draw each visit. Those to one cell lie along its diagonal, so no line hides another.

    >>> trail([(0, 0), (1, 0), (0, 0)])
    [(-0.14, 0.14), (1.0, 0.0), (0.14, -0.14)]
    """
    visits, made = Counter(centres), Counter[Point]()
    points = []
    for centre in centres:
        last = visits[centre] - 1
        shift = (made[centre] - last / 2) * min(_APART, _WIDEST / max(1, last))
        made[centre] += 1
        points.append((centre[0] + shift, centre[1] - shift))
    return points
