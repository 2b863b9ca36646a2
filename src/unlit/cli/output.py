"""Draw a board or an answer in the file that `--output` names."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from unlit.cli import sources
from unlit.cli.answers import Report
from unlit.cli.terminal import complain
from unlit.files import replacing
from unlit.formats.entries import Entry
from unlit.formats.images import pbm, png, svg
from unlit.formats.images.scene import Subject, values_of
from unlit.model.answers import Proof, Solution, Unsolvable
from unlit.model.board import Board
from unlit.model.errors import BadInput
from unlit.model.rules import Rules
from unlit.model.shapes import Grid
from unlit.model.values import SHOWN_CELLS

# Those in which an answer is drawn on the picture that its board came from.
_PHOTO_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
_QUALITY = 90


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


@dataclass(frozen=True, kw_only=True)
class _ClosestPresses(Solution):
    """Drawn as a solution is, but under their own verdict."""

    caption: str

    @property
    def verdict(self) -> str:
        return self.caption


def check_answer(file: str, entry: Entry, source: str | None) -> None:
    """Refuse before the search, not after it."""
    path = Path(file)
    assert isinstance(entry.board, Board)  # a bad board on its own has been raised
    if sources.is_same_file(source, path):
        raise BadInput("--output would overwrite the board's own file")
    if entry.board.rules.is_ordered and path.suffix.lower() == ".pbm":
        raise BadInput("a PBM cannot hold the order of the moves; use .svg or .png")
    if _goes_on_its_picture(path, entry):
        check_writable(path)
    else:
        check(path, entry.board.rules)


def draw_answer(file: str, entry: Entry, report: Report) -> None:
    path, subject = Path(file), _subject(report)
    if subject is None:
        complain(f"there are no presses or weights to draw, so {path} was not written")
    elif _goes_on_its_picture(path, entry):
        from unlit.formats.images.overlay import drawn_on

        photo = drawn_on(entry.picture, subject)
        with replacing(path) as stream:
            photo.save(stream, _PHOTO_FORMATS[path.suffix.lower()], quality=_QUALITY)
    else:
        write(path, [subject], entry.title)


def _goes_on_its_picture(path: Path, entry: Entry) -> bool:
    return bool(entry.picture) and path.suffix.lower() in _PHOTO_FORMATS


def _subject(report: Report) -> Solution | Proof | None:
    if found := report.closest:
        caption = f"No solution. With these presses, {found.verdict}"
        return _ClosestPresses(report.board, found.presses, found.count, 0, caption=caption)
    if isinstance(report.failure, Unsolvable):
        return report.failure.proof
    return report.solutions[0] if report.solutions else None
