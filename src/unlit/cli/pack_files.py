"""Packs as files: those that the game is given, and the pack or sheet that `--output` names."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

import click

from unlit.cli.output import check_writable
from unlit.cli.terminal import Display, complain
from unlit.engine.work import finish
from unlit.files import replacing
from unlit.formats.images import png, svg
from unlit.formats.images.contact_sheet import MOST_CELLS, Tile, contact_sheet
from unlit.formats.pack import numbered, sealed
from unlit.game.admission import admitting
from unlit.model import limits
from unlit.model.errors import BadInput
from unlit.model.phrases import quoted
from unlit.model.rules import Rules
from unlit.model.values import SHOWN_CELLS
from unlit.pack import Pack, export_of, toml_of, untouched

PACKS = (".toml", ".json")
SHEETS = (".png", ".svg")
HANDOUT = ".pdf"
KINDS = (*PACKS, HANDOUT, *SHEETS)

_OWN_LEVELS = "# This may be the only copy of these levels, so unlit deal does not replace it.\n"

force_option = click.option(
    "--force", is_flag=True, help="Replace a .toml or .json even if somebody has edited it."
)


def offered(paths: Iterable[Path]) -> list[str]:
    """Each pack as the app takes it."""
    documents = []
    for path in paths:
        try:
            documents.append(finish(admitting(Pack.read(path), path.name)))
        except BadInput as error:
            # The error's own advice would name an option, which these commands do not take.
            cause = error.message(lambda option, _: f"with the key {option!r}")
            raise BadInput(f"{path}: {cause}") from None
    return documents


def level_heading(number: int, title: str | None) -> str:
    return f"Level {number} ({title})" if title else f"Level {number}"


def check_kind(path: Path, kinds: Sequence[str]) -> None:
    if path.suffix.lower() not in kinds:
        listed = f"{', '.join(kinds[:-1])} or {kinds[-1]}"
        raise BadInput(f"--output must end in {listed}, which {path.name} does not")
    check_writable(path)


def check_fit(path: Path, rules: Sequence[Rules]) -> None:
    """Refuse before the work, not after it. `rules` are those of each level."""
    areas = [each.lights.area for each in rules]
    if path.suffix.lower() in PACKS:
        limits.check(sum(areas), limits.DOCUMENT_LENGTH, "cells for a pack")
        return
    limits.check(max(areas, default=0), SHOWN_CELLS, "cells for a drawing")
    limits.check(sum(areas), MOST_CELLS, "cells for a contact sheet or a handout")
    if path.suffix.lower() == HANDOUT:
        from unlit.formats.images import handout  # ReportLab is slow to load

        for each in set(rules):
            handout.check(each)


def check_replaceable(path: Path, time_limit: float, by_a_deal: bool = False) -> None:
    """What unlit wrote, it can write again. Anything else is somebody's work.

    So are titles, notes and a pack that was tidied in place, when a deal is to replace them.
    """
    kind = path.suffix.lower()
    if kind not in PACKS or not path.is_file() or not path.stat().st_size:
        return
    with path.open(encoding="utf-8", errors="replace") as stream:
        text = stream.read(limits.DOCUMENT_LENGTH + 1)
    advice = "name another file, or replace it with --force"
    with Display() as display:
        pack = untouched(text, kind == ".json", time_limit, display.show)
    if pack is None:
        raise BadInput(f"{path} is not as unlit would write it, so it may be your work; {advice}")
    if by_a_deal and (pack.note or any(level.title or level.note for level in pack)):
        raise BadInput(f"{path} has titles or notes, which a deal would lose; {advice}")
    if by_a_deal and _OWN_LEVELS in text:
        raise BadInput(f"{path} may have your own levels, which a deal would lose; {advice}")


def write(path: Path, proven: Pack, answers: bool = False, is_own: bool = False) -> None:
    """In the kind of file that its extension names. `is_own` if it replaces its own source."""
    kind = path.suffix.lower()
    if kind == ".toml":
        _write_text(path, sealed((_OWN_LEVELS if is_own else "") + toml_of(proven)))
    elif kind == ".json":
        export = export_of(proven)
        _write_text(path, export.text)
        for reason, numbers in export.unhinted.items():
            which = "the pack" if len(numbers) == len(proven) else _levels(numbers)
            complain(f"note: there are no hints for {which}, since {reason}")
    elif kind == HANDOUT:
        _write_handout(path, proven, answers)
    else:
        tiles = [
            Tile(
                level.answer if answers else level.board,
                numbered(number, level.title),
                f"par {level.par:,}",
            )
            for number, level in enumerate(proven, 1)
        ]
        write_sheet(path, tiles)


def write_sheet(path: Path, tiles: Sequence[Tile]) -> None:
    scene = contact_sheet(tiles)
    with replacing(path) as stream:
        if path.suffix.lower() == ".svg":
            stream.write(svg.draw_scene(scene, None).encode())
        else:
            png.write_scene(scene, stream)
            _note_lacking("".join(label.text for label in scene.labels))


def _write_handout(path: Path, proven: Pack, answers: bool) -> None:
    from unlit.formats.images import handout

    with replacing(path) as stream:
        _note_lacking(handout.write(proven.levels, proven.title, proven.note, answers, stream))


def _note_lacking(text: str) -> None:
    if text.isascii():  # which spares loading the font
        return
    from unlit.formats.images.pdf import can_print

    if lacking := "".join(sorted(each for each in set(text) if not can_print(each))):
        complain(f"note: the font lacks {quoted(lacking)}, so boxes are printed")


def _write_text(path: Path, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode())


def _levels(numbers: Sequence[int]) -> str:
    """
    >>> _levels([2]), _levels([1, 2, 3, 7])
    ('level 2', 'levels 1-3, 7')
    """
    runs = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        runs.append(f"{first}-{rest[-1]}" if rest else str(first))
    return f"{'levels' if len(numbers) > 1 else 'level'} {', '.join(runs)}"
