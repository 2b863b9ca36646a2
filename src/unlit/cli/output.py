"""Write pictures to the file that `--output` names."""

import os
from collections.abc import Iterable
from pathlib import Path

from unlit.files import replacing
from unlit.formats.images import pbm, png, svg
from unlit.formats.images.scene import Subject, values_of
from unlit.model.errors import BadInput
from unlit.model.rules import Rules
from unlit.model.shapes import Grid
from unlit.model.values import SHOWN_CELLS

# Those in which an answer is drawn on the picture that its board came from.
PHOTO_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def check(path: Path, rules: Rules) -> None:
    """Refuse before the search, not after it."""
    kind = path.suffix.lower()
    if kind not in (".svg", ".png", ".pbm"):
        raise BadInput(f"--output must end in .svg, .png or .pbm, which {path.name} does not")
    if kind == ".svg" and rules.lights.area > SHOWN_CELLS:
        raise BadInput(f"an SVG may have {SHOWN_CELLS:,} cells; use .png or .pbm for this board")
    if kind == ".pbm" and (rules.states > 2 or not isinstance(rules.shape, Grid)):
        raise BadInput("a PBM can hold only a grid with two states; use .svg or .png")
    check_writable(path)


def check_writable(path: Path) -> None:
    if path.is_dir() or not os.access(path.parent, os.W_OK):
        raise BadInput(f"cannot write {path}: there is no such folder, or it may not be written")


def write(path: Path, subjects: Iterable[Subject], title: str | None = None) -> None:
    kind = path.suffix.lower()
    with replacing(path) as stream:
        for subject in subjects:
            if kind == ".svg":
                stream.write(svg.draw(subject, title).encode())
            elif kind == ".png":
                png.write(subject, stream)
            else:
                pbm.write(values_of(subject), stream)
