"""Make a designer's pack fit to play, by proving each level's par once."""

import json
from pathlib import PurePath

from unlit.formats.pack import Level, check_characters, level_name
from unlit.game.dealer import check_playable, measuring
from unlit.game.reports import Task
from unlit.model import limits
from unlit.model.errors import BadInput
from unlit.model.phrases import printable
from unlit.pack import Pack

_LONGEST_TITLE = 100
_LONGEST_NOTE = 500


def admitting(pack: Pack, file_name: str) -> Task[str]:
    """The pack as JSON, with proven pars and no solutions. A pack with no title takes its file's.

    Raises for the first level that cannot be played.
    """
    heading = _words(pack.title or printable(PurePath(file_name).stem)[:_LONGEST_TITLE], pack.note)
    levels = []
    for number, level in enumerate(pack, 1):
        yield None  # most levels are proven without a pause, but there may be a thousand
        try:
            words = _words(level.title, level.note)
            measure = yield from measuring(level.board)
        except BadInput as error:
            name = level_name(number, level.title)
            raise BadInput(f"{name} cannot be played. {error.cause}") from None
        levels.append(words | {"code": level.board.code, "par": measure.par})
    document = json.dumps(heading | {"levels": levels}, separators=(",", ":"))
    limits.check(len(document), limits.DOCUMENT_LENGTH, "characters in a pack")
    return document


def confirming(document: str) -> Task[None]:
    """Raises unless a text that claims to come from `admitting` has the pars that it would give."""
    pack = Pack.read(document)
    admitted = json.loads((yield from admitting(pack, "")))
    for number, (level, proven) in enumerate(zip(pack, admitted["levels"], strict=True), 1):
        if level.par != proven["par"]:
            name = level_name(number, level.title)
            raise BadInput(f"{name} has par {proven['par']}, which is not what the pack says")


def obstacle(level: Level) -> str | None:
    """Why a level cannot be played, as far as that shows without solving it."""
    try:
        _words(level.title, level.note)
        check_playable(level.board)
    except BadInput as error:
        return error.cause
    return None


def _words(title: str | None, note: str | None) -> dict[str, object]:
    limits.check(len(title or ""), _LONGEST_TITLE, "characters in a title")
    limits.check(len(note or ""), _LONGEST_NOTE, "characters in a note")
    check_characters(f"{title} {note}")
    return {key: text for key, text in {"title": title, "note": note}.items() if text}
