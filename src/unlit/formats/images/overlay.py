"""An answer drawn on the picture that its board was read from."""

from collections.abc import Iterator
from math import cos, sin, tau
from textwrap import wrap

from PIL import Image, ImageDraw

from unlit.formats.images import decoding
from unlit.formats.images.picture import Picture
from unlit.formats.images.png import font_of
from unlit.formats.images.scene import (
    BACKGROUND,
    PALE,
    PRESS,
    PROOF,
    Label,
    caption_of,
    order_of,
    values_of,
    walk_of,
)
from unlit.formats.images.vision.lattice import Lattice
from unlit.formats.images.vision.pixels import Point
from unlit.model.answers import Proof, Solution

_SIDE = 2400  # pixels, at most
_FINE = 2  # dots are drawn this many times too large, to smooth them
# A dot lies on any colour, so it has a light edge and a dark one. Radii are in cells.
_LIGHT_EDGE, _DARK_EDGE, _DOT = 0.28, 0.25, 0.21
_STEPS = 48  # round a dot, which perspective makes an ellipse
_LETTERS = 44  # in a line of the caption


def drawn_on(picture: Picture, answer: Solution | Proof) -> Image.Image:
    """A dot on each press, a walk's path, or a proof's weights, and the verdict below."""
    image = decoding.decode(picture.data, _SIDE).image
    scale = _FINE * image.width / picture.size[0]
    placement = picture.placement
    corners = [(x * scale, y * scale) for x, y in placement.corners]
    lattice = Lattice.spanning(corners, placement.rows, placement.columns)
    marks = Image.new("RGBA", (_FINE * image.width, _FINE * image.height))
    if isinstance(answer, Solution) and answer.board.rules.is_walk:
        _draw_walk(ImageDraw.Draw(marks), lattice, answer)
    else:
        _draw_dots(ImageDraw.Draw(marks), lattice, answer)
    marks = marks.reduce(_FINE)
    image.paste(marks, mask=marks)
    return _captioned(image, wrap(caption_of(answer), _LETTERS) + wrap(order_of(answer), _LETTERS))


def _draw_dots(pen: ImageDraw.ImageDraw, lattice: Lattice, answer: Solution | Proof) -> None:
    fill = PRESS if isinstance(answer, Solution) else PROOF
    for place, times in values_of(answer).by_place():
        row, column = divmod(place, answer.board.rules.lights.columns)
        site = column, row
        for radius, colour in ((_LIGHT_EDGE, "white"), (_DARK_EDGE, BACKGROUND), (_DOT, fill)):
            pen.polygon(list(_circle(lattice, (column + 0.5, row + 0.5), radius)), colour)
        if answer.board.rules.states > 2 or times != 1:
            font = font_of(max(1, _LIGHT_EDGE * lattice.pitch(site)))
            pen.text(lattice.centre(site), str(times), BACKGROUND, font, anchor="mm")


def _draw_walk(pen: ImageDraw.ImageDraw, lattice: Lattice, walk: Solution) -> None:
    cells = walk.board.rules.lights
    centres = {at: (at % cells.columns + 0.5, at // cells.columns + 0.5) for at in cells.places}
    for part in walk_of(walk, centres):
        if isinstance(part, Label):
            font = font_of(
                max(1, part.size * lattice.pitch((int(part.centre[0]), int(part.centre[1]))))
            )
            pen.text(lattice.point(*part.centre), part.text, part.fill, font, anchor="mm")
        elif part.kind == "circle":
            pen.polygon(list(_circle(lattice, part.centre, part.radius)), part.fill)
        else:
            pen.polygon([lattice.point(*corner) for corner in part.corners()], part.fill)


def _circle(lattice: Lattice, centre: Point, radius: float) -> Iterator[Point]:
    for step in range(_STEPS):
        angle = tau * step / _STEPS
        yield lattice.point(centre[0] + radius * cos(angle), centre[1] + radius * sin(angle))


def _captioned(image: Image.Image, lines: list[str]) -> Image.Image:
    size = max(1, 1.5 * image.width / _LETTERS)
    line_height = round(1.5 * size)
    sheet = Image.new("RGB", (image.width, image.height + len(lines) * line_height), BACKGROUND)
    sheet.paste(image)
    pen, font = ImageDraw.Draw(sheet), font_of(size)
    for index, line in enumerate(lines):
        centre = image.width / 2, image.height + (index + 0.5) * line_height
        pen.text(centre, line, PALE, font, anchor="mm")
    return sheet
