"""Pages of text and scenes as PDF, in black ink. Lengths are in millimetres, from the top left.

A scene is bright on dark, so its negative is printed: a lit cell is black.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeAlias

import font_source_sans_pro
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from unlit.formats.images.scene import BACKGROUND, DARK, Figure, Scene

WIDTH, HEIGHT = A4[0] / mm, A4[1] / mm

_BLACK, _WHITE = 0, 1
_OUTLINE = 0.2


class Text(NamedTuple):
    text: str
    x: float
    y: float  # of its baseline
    size: float
    is_bold: bool = False


class Picture(NamedTuple):
    scene: Scene
    x: float
    y: float
    cell: float  # the length of the scene's unit


class Line(NamedTuple):
    x: float
    y: float
    length: float  # to the right


Item: TypeAlias = Text | Picture | Line


def write(pages: Sequence[Sequence[Item]], stream: BinaryIO, title: str) -> str:
    """Gives the characters that it used. Those that the font lacks are printed as boxes."""
    canvas = Canvas(stream, A4, initialFontName=_font(False).fontName)
    canvas.setTitle(title)
    canvas.setCreator("unlit")
    canvas.setAuthor("")  # or it would be "anonymous"
    canvas.setSubject("")
    used: set[str] = set()
    for page in pages:
        canvas.setLineWidth(_OUTLINE * mm)
        for item in page:
            if isinstance(item, Text):
                _draw_text(canvas, item, _BLACK)
                used.update(item.text)
            elif isinstance(item, Line):
                canvas.line(*_on_page(item.x, item.y), *_on_page(item.x + item.length, item.y))
            else:
                _draw_picture(canvas, item)
                used.update(*(label.text for label in item.scene.labels))
        canvas.showPage()
    canvas.save()
    return "".join(used)


def can_print(text: str) -> bool:
    return all(ord(character) in _font(False).face.charToGlyph for character in text)


def width_of(text: str, size: float, is_bold: bool = False) -> float:
    return float(_font(is_bold).stringWidth(text, size))


def wrapped(text: str, width: float, size: float, is_bold: bool = False) -> Iterator[str]:
    """Unlike ReportLab's own, this breaks a word that is wider than the line."""
    line = ""
    for character in text:
        line += character
        if character != " " and width_of(line, size, is_bold) > width:
            words, _, rest = line.rpartition(" ")
            yield words or line[:-1]
            line = rest if words else character
    if line:
        yield line


@cache
def _font(is_bold: bool) -> TTFont:
    """The package's own names are for OpenType files, which ReportLab cannot embed."""
    name = "SourceSansPro-Semibold" if is_bold else "SourceSansPro-Regular"
    font = TTFont(name, str(Path(font_source_sans_pro.font_directory, f"{name}.ttf")))
    registerFont(font)
    return font


def _ink(fill: str) -> int:
    """There is no grey, whose dots would blur the number on a cell."""
    return _WHITE if fill in (BACKGROUND, DARK) else _BLACK


def _on_page(x: float, y: float) -> tuple[float, float]:
    return x * mm, (HEIGHT - y) * mm


def _draw_text(canvas: Canvas, text: Text, ink: int) -> None:
    canvas.setFillGray(ink)
    canvas.setFont(_font(text.is_bold).fontName, text.size * mm)
    canvas.drawString(*_on_page(text.x, text.y), text.text)


def _draw_picture(canvas: Canvas, picture: Picture) -> None:
    placed = picture.scene.placed(picture.x, picture.y, picture.cell)
    for figure in placed.figures:
        _draw_figure(canvas, figure)
    for text, (x, y), size, fill in placed.labels:
        centred = Text(text, x - width_of(text, size, True) / 2, y + 0.33 * size, size, True)
        _draw_text(canvas, centred, _ink(fill))


def _draw_figure(canvas: Canvas, figure: Figure) -> None:
    (x, y), radius = _on_page(*figure.centre), figure.radius * mm
    canvas.setFillGray(_ink(figure.fill))
    paint = {"fill": True, "stroke": figure.fill == DARK}
    if figure.kind == "circle":
        canvas.circle(x, y, radius, **paint)
    elif figure.kind in ("hexagon", "polygon"):
        path = canvas.beginPath()
        first, *others = (_on_page(*corner) for corner in figure.corners())
        path.moveTo(*first)
        for corner in others:
            path.lineTo(*corner)
        path.close()
        canvas.drawPath(path, **paint)
    else:
        canvas.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius / 3, **paint)
