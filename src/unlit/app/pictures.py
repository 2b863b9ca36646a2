"""What the solver page asks about a picture, which the browser has decoded and shrunk."""

from itertools import chain
from typing import Literal, NotRequired, TypedDict

from unlit.app.calls import Calls, Context, Slow, file_bytes
from unlit.formats.images.vision import given, sight
from unlit.formats.images.vision.looks import PATCH_LENGTH, Colour, Vector
from unlit.formats.images.vision.pixels import SIDE, Pixels, Point
from unlit.formats.images.vision.template import Template, best_match, matches
from unlit.model.errors import BadInput, whole_number

# How many looks to tell apart: that many, all that there are, or by default one for each state.
Looks = int | Literal["all"] | None


class PictureGrid(TypedDict):
    corners: list[Point]  # in the pixels of the shrunk picture, clockwise from the top left
    rows: int
    columns: int


class PictureTemplate(TypedDict):
    """What reads a later picture of the same game. The page keeps it, and may change `looks`."""

    width: int
    height: int
    corners: list[float]
    rows: int
    columns: int
    holes: list[str]
    states: int
    looks: list[int | None]  # the state of each look, or None if it is a missing cell
    patches: list[list[int]]
    scatter: int
    surroundings: list[list[int] | None]


class LaterReading(TypedDict):
    rows: str  # digits, with _ for a hole and / between rows
    doubts: list[str]  # the cells that the user must check before `rows` is believed
    template: PictureTemplate  # for the next picture, since this one may have shown a new look


class Sight(TypedDict):
    colours: list[Colour]  # of each look that was seen, from the darkest
    columns: int
    cells: list[int | None]  # row by row, an index into `colours`, or None for a hole
    order: list[int | None]  # the look of each state, or None if no cell has it
    doubts: list[str]
    unclear: list[str]  # those of the doubts that the user must settle
    moreLooks: int | None  # how many there seem to be, if that is more than the states
    template: PictureTemplate


class GridFound(TypedDict):
    grid: PictureGrid | None
    isSure: NotRequired[bool]
    doubt: NotRequired[str | None]  # why it is not
    sight: NotRequired[Sight]


def find(
    _: Context, width: int, height: int, pixels: str, states: int, looks: Looks = None
) -> Slow[GridFound]:
    """The grid and its cells, or no grid."""
    image, states = _pixels(width, height, pixels), given.states(states)
    candidates = []
    for candidate in sight.candidates_in(image, None, states):
        candidates.append(candidate)
        yield {"working": True}
    found = sight.choose(image, candidates, None, states)
    if found is None:
        return {"grid": None}
    grid = PictureGrid(corners=list(found.corners), rows=found.rows, columns=found.columns)
    seen = _view(image, found, states, looks)
    return {"grid": grid, "isSure": not found.doubt, "doubt": found.doubt, "sight": seen}


def read(
    _: Context,
    width: int,
    height: int,
    pixels: str,
    states: int,
    corners: list[float],
    rows: int,
    columns: int,
    looks: Looks = None,
) -> Sight:
    """The cells of a grid that the user has placed."""
    image, states = _pixels(width, height, pixels), given.states(states)
    placement = sight.Placement(given.corners(corners, width, height), *given.size(rows, columns))
    return _view(image, placement, states, looks)


def read_again(
    _: Context, width: int, height: int, pixels: str, template: PictureTemplate
) -> Slow[LaterReading]:
    """The lights in a later picture, by the grid and the looks of the first."""
    image, first = _pixels(width, height, pixels), _template_from(template)
    unseen = [state for state in range(template["states"]) if state not in template["looks"]]
    found = []
    # A new look can only be named if just one state has not been seen.
    for match in matches(image, first, may_learn=len(unseen) == 1):
        found.append(match)
        yield {"working": True}
    best = best_match(found, first)
    looks = [*template["looks"], *unseen][: len(best.patches)]
    states = {site: looks[look] for site, look in best.cells.items()}
    if None in states.values():
        raise BadInput("a cell of the first picture is missing from this one")
    columns = range(template["columns"])
    rows = ("".join(str(states.get((u, v), "_")) for u in columns) for v in range(template["rows"]))
    learnt = template.copy()
    if not best.doubts:
        learnt.update({"looks": looks, "patches": [_rounded(patch) for patch in best.patches]})
    return {"rows": "/".join(rows), "doubts": best.doubts, "template": learnt}


def _template_from(kept: PictureTemplate) -> Template:
    width, height = (whole_number("a side", kept[side], 1, SIDE) for side in ("width", "height"))
    corners = given.corners(kept["corners"], width, height)
    placement = sight.Placement(corners, *given.size(kept["rows"], kept["columns"]))
    sites, names = placement.window.sites(), set(kept["holes"])
    holes = frozenset(site for site in sites if sight.name_of(site) in names)
    colours = [colour for colour in kept["surroundings"] if colour is not None]
    levels = [kept["scatter"], *chain(*kept["patches"], *colours)]
    is_whole = (
        len(holes) < len(sites)
        and 0 < len(kept["patches"]) == len(kept["looks"]) <= 2 * given.MOST_STATES
        and set(kept["looks"]) <= {None, *range(given.states(kept["states"]))}
        and len(kept["surroundings"]) == 2 * (placement.rows + placement.columns)
        and all(len(patch) == PATCH_LENGTH for patch in kept["patches"])
        and all(len(colour) == 3 for colour in colours)
        and all(0 <= level <= 255 for level in levels)
    )
    if not is_whole:
        raise BadInput("what was kept of the first picture is damaged")
    patches, around = kept["patches"], kept["surroundings"]
    return Template((width, height), placement, holes, patches, kept["scatter"], around)


def _kept(template: Template, looks: list[int | None], states: int) -> PictureTemplate:
    (width, height), placement = template.size, template.placement
    return {
        "width": width,
        "height": height,
        "corners": [round(number, 2) for corner in placement.corners for number in corner],
        "rows": placement.rows,
        "columns": placement.columns,
        "holes": sorted(map(sight.name_of, template.holes)),
        "states": states,
        "looks": looks,
        "patches": [_rounded(patch) for patch in template.patches],
        "scatter": round(template.scatter),
        "surroundings": [_rounded(colour) if colour else None for colour in template.surroundings],
    }


def _rounded(levels: Vector) -> list[int]:
    return [round(level) for level in levels]


def _pixels(width: int, height: int, encoded: str) -> Pixels:
    whole_number("the width", width, 1, SIDE)
    whole_number("the height", height, 1, SIDE)
    data = file_bytes(encoded, "pixels")
    if len(data) != 3 * width * height:
        raise BadInput("'pixels' must have a red, a green and a blue byte for each pixel")
    return Pixels.from_rgb(width, height, data)


def _view(pixels: Pixels, placement: sight.Placement, states: int, looks: Looks) -> Sight:
    if isinstance(looks, int):
        seen = sight.see(pixels, placement, given.states(looks), has_shades=True)
    else:
        seen = sight.see(pixels, placement, states)
    if looks == "all":
        seen = sight.with_every_look(pixels, placement, seen)
    order = seen.order(states)
    meanings: list[int | None] = [order.index(look) for look in range(len(seen.patches))]
    return {
        "colours": seen.colours,
        "columns": placement.columns,
        "cells": seen.cells,
        "order": order,
        "doubts": list(seen.doubts),
        "unclear": seen.unclear,
        "moreLooks": seen.more_looks,
        "template": _kept(Template.of(pixels, placement, seen), meanings, len(order)),
    }


CALLS: Calls = {"picture/find": find, "picture/read": read, "picture/again": read_again}
