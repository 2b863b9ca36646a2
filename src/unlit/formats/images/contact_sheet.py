"""A contact sheet: many boards in one picture, each over its title and its par."""

from collections.abc import Sequence
from math import ceil, sqrt
from textwrap import shorten
from typing import NamedTuple

from unlit.formats.images.scene import PALE, Label, Scene, board_of, order_of, scene_of
from unlit.model import limits
from unlit.model.answers import Solution
from unlit.model.board import Board
from unlit.model.phrases import counted, printable
from unlit.model.surfaces import Point

MOST_CELLS = 100_000

# In the units of a scene, which is drawn at 48 to 64 pixels to the unit.
_PICTURE = 3.0
_LINE = 0.34
_MARGIN = 0.25
_TYPE_SIZE = 0.25
_TILE_HEIGHT = _PICTURE + 2 * _LINE + _MARGIN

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
    sheet = Scene(
        width=columns * _PICTURE + 2 * _MARGIN,
        height=rows * _TILE_HEIGHT + _MARGIN,
        figures=[],
        labels=[],
        caption=counted(len(tiles), "board"),
    )
    for number, tile in enumerate(tiles):
        row, column = divmod(number, columns)
        _draw(tile, sheet, _MARGIN + column * _PICTURE, _MARGIN + row * _TILE_HEIGHT)
    return sheet


def _draw(tile: Tile, sheet: Scene, left: float, top: float) -> None:
    scene = scene_of(tile.subject, labels=bool(order_of(tile.subject)), caption="")
    scale = _PICTURE / max(scene.width, scene.height)
    middle = left + _PICTURE / 2

    def placed(point: Point) -> Point:
        x, y = point[0] - scene.width / 2, point[1] - scene.height / 2
        return middle + x * scale, top + _PICTURE / 2 + y * scale

    for figure in scene.figures:
        radius = figure.radius * scale
        sheet.figures.append(figure._replace(centre=placed(figure.centre), radius=radius))
    for label in scene.labels:
        sheet.labels.append(label._replace(centre=placed(label.centre), size=label.size * scale))
    title = shorten(printable(tile.title), _LONGEST_TITLE, placeholder="...")
    for line, text in enumerate([title, tile.caption]):
        sheet.labels.append(Label(text, (middle, top + _PICTURE + line * _LINE), _TYPE_SIZE, PALE))
