"""A board, a solution or a proof as SVG."""

from html import escape

from unlit.formats.images.scene import BACKGROUND, Figure, Scene, Subject, scene_of
from unlit.model.errors import BadInput
from unlit.model.phrases import printable

_CELL = 48  # pixels


def draw(subject: Subject, title: str | None = None) -> str:
    return draw_scene(scene_of(subject), title)


def draw_scene(scene: Scene, title: str | None = None) -> str:
    width, height = _pixels(scene.width), _pixels(scene.height)
    name = ": ".join(filter(None, [printable(title or ""), scene.caption])) or "A board"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">',
        f"<title>{escape(name)}</title>",
        f'<rect width="{width}" height="{height}" rx="12" fill="{BACKGROUND}"/>',
        *map(_figure, scene.figures),
    ]
    for text, (x, y), size, fill in scene.labels:
        place = f'x="{_pixels(x)}" y="{_pixels(y + 0.35 * size)}" font-size="{_pixels(size)}"'
        parts.append(f'<text {place} fill="{fill}">{escape(text)}</text>')
    return "\n".join([*parts, "</svg>\n"])


def for_notebook(subject: Subject) -> str | None:
    """None makes a notebook fall back on `repr`."""
    try:
        return draw(subject)
    except BadInput:
        return None


def _figure(figure: Figure) -> str:
    kind, (x, y), radius, fill, _ = figure
    if kind == "circle":
        return f'<circle cx="{_pixels(x)}" cy="{_pixels(y)}" r="{_pixels(radius)}" fill="{fill}"/>'
    if kind in ("hexagon", "polygon"):
        points = " ".join(f"{_pixels(x)},{_pixels(y)}" for x, y in figure.corners())
        return f'<polygon points="{points}" fill="{fill}"/>'
    size = (
        f'width="{_pixels(2 * radius)}" height="{_pixels(2 * radius)}" rx="{_pixels(radius / 3)}"'
    )
    return f'<rect x="{_pixels(x - radius)}" y="{_pixels(y - radius)}" {size} fill="{fill}"/>'


def _pixels(cells: float) -> str:
    return f"{round(cells * _CELL, 1):g}"
