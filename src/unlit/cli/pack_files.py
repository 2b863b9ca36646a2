"""Packs as files: those that the game is given, and the pack or sheet that `--output` names."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from unlit.cli.output import check_writable
from unlit.cli.sources import is_same_file
from unlit.engine.work import finish
from unlit.files import replacing
from unlit.formats.images import png, svg
from unlit.formats.images.contact_sheet import Tile, contact_sheet
from unlit.formats.pack import Pack
from unlit.game.admission import admitting
from unlit.model.errors import BadInput

PACKS = (".toml", ".json")
SHEETS = (".png", ".svg")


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


def check_sheet(path: Path, source: str | None) -> None:
    """Refuse before the work, not after it."""
    if path.suffix.lower() not in SHEETS:
        raise BadInput(f"a contact sheet must end in .png or .svg, which {path.name} does not")
    if is_same_file(source, path):
        raise BadInput("--output would overwrite the file that is being checked")
    check_writable(path)


def check_replaceable(path: Path) -> None:
    """A dealt pack may be dealt again, but titles and notes are somebody's work."""
    if not path.exists() or not path.stat().st_size:
        return
    try:
        is_dealt = not any(level.title or level.note for level in Pack.read(path))
    except BadInput:
        is_dealt = False
    if not is_dealt:
        raise BadInput(f"{path} holds more than a dealt pack; remove it, or name another file")


def write_sheet(path: Path, tiles: Sequence[Tile]) -> None:
    scene = contact_sheet(tiles)
    with replacing(path) as stream:
        if path.suffix.lower() == ".svg":
            stream.write(svg.draw_scene(scene, None).encode())
        else:
            png.write_scene(scene, stream)


def write_pack(path: Path, pack: Pack) -> None:
    text = pack.to_json() if path.suffix.lower() == ".json" else pack.to_toml()
    with replacing(path) as stream:
        stream.write(text.encode())
