"""Where each light and button is drawn. Pictures and the page share this geometry."""

from math import sqrt
from typing import NamedTuple

from unlit.model.cells import Cells
from unlit.model.shapes import Grid, Shape
from unlit.model.surfaces import Outline, Point

_MOST_IN_A_ROW = 8
_ACROSS, _DOWN = 1.2, 1.35  # from one named cell to the next


class Drawing(NamedTuple):
    """Centres by place, in units of one cell."""

    outline: Outline
    width: float
    height: float
    lights: dict[int, Point]
    buttons: dict[int, Point] | None  # None where each light is its own button


def drawing_of(shape: Shape) -> Drawing:
    if isinstance(shape, Grid):
        # Holes count towards the frame, so that taking a cell out moves nothing.
        places = [*shape.lights.places, *shape.holes]
        points = {place: shape.surface.centre(shape.lights, place) for place in places}
        return _framed(shape.surface.outline, points, None)
    outline: Outline = "square" if shape.panel else "circle"
    lights = _on_panel(shape.panel.lights) if shape.panel else _in_rows(shape.lights, 0)
    if shape.lights == shape.buttons:
        return _framed(outline, lights, None)
    bottom = max(y for _, y in lights.values())
    if shape.panel:  # which is tall, so its buttons take few rows
        across = min(len(shape.buttons), _MOST_IN_A_ROW)
        return _framed(outline, lights, _in_rows(shape.buttons, bottom + 1.2, across))
    return _framed(outline, lights, _in_rows(shape.buttons, bottom + 1.7))


def _on_panel(cells: Cells) -> dict[int, Point]:
    """Centred as `_in_rows` is, and by their places in the wiring."""
    left = -(cells.columns - 1 + _ACROSS) / 2
    spots = (divmod(place, cells.columns) for place in cells.places)
    return dict(enumerate((left + column, float(row)) for row, column in spots))


def _in_rows(cells: Cells, top: float, least_across: int = 0) -> dict[int, Point]:
    """Centred rows, with room for a name under each cell."""
    count = len(cells)
    across = (
        count if count <= 5 else min(max(4, round(sqrt(count))), max(_MOST_IN_A_ROW, count // 12))
    )
    across = max(across, least_across)
    points = {}
    for place in range(count):
        row, column = divmod(place, across)
        in_row = min(across, count - row * across)
        points[place] = (column - in_row / 2) * _ACROSS, top + row * _DOWN
    return points


def _framed(
    outline: Outline,
    lights: dict[int, Point],
    buttons: dict[int, Point] | None,
) -> Drawing:
    xs, ys = zip(*lights.values(), *(buttons or {}).values(), strict=True)
    margin = 1 / sqrt(3) if outline == "hexagon" else 0.5
    left, top = min(xs) - 0.5, min(ys) - margin

    def moved(points: dict[int, Point]) -> dict[int, Point]:
        return {place: (round(x - left, 3), round(y - top, 3)) for place, (x, y) in points.items()}

    width, height = round(max(xs) + 0.5 - left, 3), round(max(ys) + margin - top, 3)
    return Drawing(outline, width, height, moved(lights), buttons and moved(buttons))
