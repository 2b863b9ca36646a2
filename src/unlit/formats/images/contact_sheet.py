"""A contact sheet: many boards in one picture, each over its title, its par and any goal."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

from unlit.formats.images.scene import PALE, Label, Scene, board_of, order_of, scene_of
from unlit.model import limits
from unlit.model.answers import Solution
from unlit.model.board import Board
from unlit.model.phrases import counted, printable
from unlit.model.shapes import Wiring

MOST_CELLS = 100_000

# In the units of a scene, which is drawn at 48 to 64 pixels to the unit.
_PICTURE = 3.0
_LINE = 0.34
_MARGIN = 0.25
_TYPE_SIZE = 0.25
_GOAL = 1.6

_LONGEST_TITLE = 22  # characters that fit under a picture
_ASPECT = 1.5  # of the whole sheet, roughly


class Tile(NamedTuple):
    subject: Board | Solution
    title: str
    caption: str


def contact_sheet(tiles: Sequence[Tile]) -> Scene:
    cells = sum(board_of(tile.subject).rules.lights.area for tile in tiles)
    limits.check(cells, MOST_CELLS, "cells for a contact sheet")
    columns = min(len(tiles), ceil(sqrt(len(tiles) * _ASPECT)))
    rows = ceil(len(tiles) / columns)
    has_goals = any(_goal_of(tile) for tile in tiles)
    height = _PICTURE + 2 * _LINE + _MARGIN + (_GOAL if has_goals else 0)
    sheet = Scene(
        width=columns * _PICTURE + 2 * _MARGIN,
        height=rows * height + _MARGIN,
        figures=[],
        labels=[],
        caption=counted(len(tiles), "board"),
    )
    for number, tile in enumerate(tiles):
        row, column = divmod(number, columns)
        _draw(tile, sheet, _MARGIN + column * _PICTURE, _MARGIN + row * height)
    return sheet


def _draw(tile: Tile, sheet: Scene, left: float, top: float) -> None:
    middle, bottom = left + _PICTURE / 2, top + _PICTURE
    is_wiring = isinstance(board_of(tile.subject).rules.shape, Wiring)
    has_names = bool(order_of(tile.subject)) or (is_wiring and isinstance(tile.subject, Solution))
    _fit(scene_of(tile.subject, has_names, caption=""), sheet, middle, top, _PICTURE)
    title = printable(" ".join(tile.title.split()))
    if len(title) > _LONGEST_TITLE:  # not at a space, which many languages do without
        title = title[: _LONGEST_TITLE - 3].rstrip() + "..."
    goal = _goal_of(tile)
    for line, text in enumerate([title, tile.caption + (", to make:" if goal else "")]):
        sheet.labels.append(Label(text, (middle, bottom + line * _LINE), _TYPE_SIZE, PALE))
    if goal:
        _fit(scene_of(goal, False, is_goal=True), sheet, middle, bottom + 1.5 * _LINE, _GOAL)


def _goal_of(tile: Tile) -> Board | None:
    """If it is a picture. A floor shows its own plain cells."""
    rules = board_of(tile.subject).rules
    if rules.is_walk and not rules.goal:
        return None
    return None if isinstance(rules.goal, str) else Board(rules, rules.goal)


def _fit(scene: Scene, sheet: Scene, middle: float, top: float, side: float) -> None:
    scale = side / max(scene.width, scene.height)
    placed = scene.placed(
        middle - scene.width * scale / 2, top + (side - scene.height * scale) / 2, scale
    )
    sheet.figures.extend(placed.figures)
    sheet.labels.extend(placed.labels)
