"""What the solver page asks about a picture, which the browser has decoded and shrunk."""

from typing import NotRequired, TypedDict

from unlit.app.calls import Calls, Context, Slow, file_bytes
from unlit.formats.images.vision import given, sight
from unlit.formats.images.vision.looks import Colour
from unlit.formats.images.vision.pixels import SIDE, Pixels, Point
from unlit.model.errors import BadInput, whole_number


class PictureGrid(TypedDict):
    corners: list[Point]  # in the pixels of the shrunk picture, clockwise from the top left
    rows: int
    columns: int


class Sight(TypedDict):
    colours: list[Colour]  # of each look that was seen, from the darkest
    columns: int
    cells: list[int | None]  # row by row, an index into `colours`, or None for a hole
    order: list[int | None]  # the look of each state, or None if no cell has it
    doubts: list[str]
    moreLooks: int | None  # how many there seem to be, if that is more than the states


class GridFound(TypedDict):
    grid: PictureGrid | None
    isSure: NotRequired[bool]
    sight: NotRequired[Sight]


def find(_: Context, width: int, height: int, pixels: str, states: int) -> Slow[GridFound]:
    """The grid and its cells, or no grid."""
    image, states = _pixels(width, height, pixels), given.states(states)
    candidates = []
    for candidate in sight.candidates_in(image, None, states):
        candidates.append(candidate)
        yield {"working": True}
    found = sight.choose(candidates, None)
    if found is None:
        return {"grid": None}
    grid = PictureGrid(corners=list(found.corners), rows=found.rows, columns=found.columns)
    return {"grid": grid, "isSure": found.is_sure, "sight": _view(image, found, states)}


def read(
    _: Context,
    width: int,
    height: int,
    pixels: str,
    states: int,
    corners: list[float],
    rows: int,
    columns: int,
) -> Sight:
    """The cells of a grid that the user has placed."""
    image, states = _pixels(width, height, pixels), given.states(states)
    placement = sight.Placement(given.corners(corners, width, height), *given.size(rows, columns))
    return _view(image, placement, states)


def _pixels(width: int, height: int, encoded: str) -> Pixels:
    whole_number("the width", width, 1, SIDE)
    whole_number("the height", height, 1, SIDE)
    data = file_bytes(encoded, "pixels")
    if len(data) != 3 * width * height:
        raise BadInput("'pixels' must have a red, a green and a blue byte for each pixel")
    return Pixels.from_rgb(width, height, data)


def _view(pixels: Pixels, placement: sight.Placement, states: int) -> Sight:
    seen = sight.see(pixels, placement, states)
    return {
        "colours": seen.colours,
        "columns": placement.columns,
        "cells": seen.cells,
        "order": seen.order(states),
        "doubts": list(seen.doubts),
        "moreLooks": seen.more_looks,
    }


CALLS: Calls = {"picture/find": find, "picture/read": read}
