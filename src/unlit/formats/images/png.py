"""A board, a solution or a proof as PNG: a drawing, or for a large one a pixel for each cell."""

import io
import zlib
from typing import TYPE_CHECKING, BinaryIO

from unlit.formats.images import stamp
from unlit.formats.images.scene import BACKGROUND, Scene, Subject, scene_of, values_of
from unlit.model.board import Board
from unlit.model.limits import TEXT_CELLS
from unlit.model.values import SHOWN_CELLS, Values, stride

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

_CELL = 64  # pixels, at most
_SMALLEST_CELL = 4
_WIDEST = 2400
_OVERSAMPLING = 2  # Pillow draws hard edges, so a larger drawing is reduced


def write(subject: Subject, stream: BinaryIO) -> None:
    values = values_of(subject)
    is_drawing = values.cells.area <= SHOWN_CELLS
    if not is_drawing and not isinstance(subject, Board):
        _write_pixels(values, stream)  # these are not lights, and must not read back as a board
    elif values.cells.area > TEXT_CELLS:
        _write_pixels(values, stream, stamp.text_chunk(stamp.ONE_PIXEL_A_CELL))
    else:
        draft = io.BytesIO()
        if is_drawing:
            write_scene(scene_of(subject), draft)
        else:
            _write_pixels(values, draft)
        board = subject if isinstance(subject, Board) else subject.board
        stream.write(stamp.stamped(draft.getvalue(), board))


def write_scene(scene: Scene, stream: BinaryIO) -> None:
    from PIL import Image, ImageDraw

    fitting = _WIDEST / max(scene.width, scene.height)
    scale = _OVERSAMPLING * max(_SMALLEST_CELL, min(_CELL, fitting))
    image = Image.new("RGB", (round(scene.width * scale), round(scene.height * scale)), BACKGROUND)
    pen = ImageDraw.Draw(image)
    for figure in scene.figures:
        kind, (x, y), radius, fill, _ = figure
        box = [
            (x - radius) * scale,
            (y - radius) * scale,
            (x + radius) * scale,
            (y + radius) * scale,
        ]
        if kind == "circle":
            pen.ellipse(box, fill)
        elif kind in ("hexagon", "polygon"):
            pen.polygon([(x * scale, y * scale) for x, y in figure.corners()], fill)
        else:
            pen.rounded_rectangle(box, radius * scale / 3, fill)
    fonts = {size: font_of(size * scale) for size in {s.size for s in scene.labels}}
    for text, (x, y), size, fill in scene.labels:
        pen.text((x * scale, y * scale), text, fill, fonts[size], anchor="mm")
    image.reduce(_OVERSAMPLING).save(stream, "PNG")


def font_of(size: float) -> "FreeTypeFont":
    """Pillow's own font has only ASCII. This one has accents, Greek, Cyrillic and arrows."""
    from font_source_sans_pro import SourceSansProSemibold
    from PIL import ImageFont

    return ImageFont.truetype(SourceSansProSemibold, size)


def _write_pixels(values: Values, stream: BinaryIO, note: bytes = b"") -> None:
    """Row by row, since Pillow would take a byte for each of up to 2.5 billion cells."""

    def chunk(kind: bytes, data: bytes) -> None:
        stream.write(stamp.chunk(kind, data))

    cells, states, size = values.cells, values.states, stride(values.cells, values.states)
    greys = bytes(255 - 255 * min(n, states - 1) // (states - 1) for n in range(256))
    shades = bytes(range(255, -1, -1)) if states == 2 else greys  # black is 1, as in a PBM
    stream.write(b"\x89PNG\r\n\x1a\n")
    depth = 1 if states == 2 else 8
    chunk(b"IHDR", cells.columns.to_bytes(4) + cells.rows.to_bytes(4) + bytes([depth, 0, 0, 0, 0]))
    stream.write(note)
    packer = zlib.compressobj(1)
    for at in range(0, len(values.data), size):
        if packed := packer.compress(b"\0" + values.data[at : at + size].translate(shades)):
            chunk(b"IDAT", packed)
    chunk(b"IDAT", packer.flush())
    chunk(b"IEND", b"")
