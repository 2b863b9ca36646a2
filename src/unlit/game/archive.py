"""Records as a file to carry to another device. docs/records.md gives the format."""

import json
from binascii import crc32
from datetime import date
from typing import Any, NamedTuple, TypeVar

from unlit.formats.code import decode
from unlit.game import log
from unlit.game.log import Log
from unlit.game.rounds import new_id
from unlit.game.store.entries import DailyEntry, Damaged, PackEntry, ShownEntry, entry_of
from unlit.model import limits
from unlit.model.errors import BadInput

Entry = TypeVar("Entry")

MOST_BYTES = 2**26  # about 160,000 rounds of a dozen presses
OPENING_BYTES = 64  # enough to hold the name of the format

_FORMAT = "unlit records"
_VERSION = 1  # a round's `id` and `actions` came later, and a release that lacks them skips them


class Archive(NamedTuple):
    rounds: list[Log]
    shown: list[ShownEntry]
    dailies: list[DailyEntry]
    packs: list[PackEntry]


def write(archive: Archive) -> str:
    body = {
        name: [entry._asdict() for entry in entries] for name, entries in archive._asdict().items()
    }
    body["rounds"] = [_written_round(entry) for entry in archive.rounds]
    return _compact({"format": _FORMAT, "version": _VERSION, "checksum": _checksum(body), **body})


def _written_round(entry: Log) -> dict[str, object]:
    fields = entry._asdict() | {"actions": log.written(entry.actions)}
    if entry.is_undated:
        del fields["id"], fields["actions"]
    return fields


def read(text: str | bytes) -> Archive:
    """Checks the file's form. Whether its rounds are true is for whoever replays them."""
    limits.check(len(text), MOST_BYTES, "bytes in a file of records")
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        if looks_exported(text):
            raise damaged("it is cut short or garbled") from None
        document = None
    if not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise BadInput("this is not a file of records that unlit exported")
    version = document.get("version")
    if isinstance(version, int) and version > _VERSION:
        raise BadInput(
            f"these records are from a newer release of unlit (format {version}; "
            f"this reads {_VERSION})"
        )
    body: dict[str, Any] = {name: document.get(name) for name in Archive._fields}
    if version != _VERSION or document.get("checksum") != _checksum(body):
        raise damaged("its checksum does not match")
    try:
        archive = Archive(
            _entries(Log, map(_with_log, body["rounds"])),
            _entries(ShownEntry, body["shown"]),
            _entries(DailyEntry, body["dailies"]),
            _entries(PackEntry, body["packs"]),
        )
        _check_values(archive)
    except (Damaged, LookupError, TypeError, ValueError):
        raise damaged("an entry cannot be read") from None
    return archive


def looks_exported(text: str | bytes) -> bool:
    return f'"{_FORMAT}"' in str(text[:OPENING_BYTES])


def damaged(how: str) -> BadInput:
    return BadInput(f"this file of records is damaged: {how}")


def _entries(kind: type[Entry], items: Any) -> list[Entry]:
    return [entry_of(kind, [item[name] for name in kind.__annotations__]) for item in items]


def _with_log(item: Any) -> dict[str, object]:
    """A round from before logs has only its moves, and gets an id here."""
    if "actions" in item:
        return dict(item)
    if not all(isinstance(move, int) for move in item["moves"]):
        raise Damaged("a move is no number")
    return {**item, "id": new_id(), "actions": item["moves"]}


def _check_values(archive: Archive) -> None:
    if not all(0 <= entry.id <= log.LARGEST_ID for entry in archive.rounds):
        raise Damaged("an id is out of range")
    for entry in archive.shown:
        decode(entry.code)
    for pack in archive.packs:
        pack.document.encode()  # half a surrogate pair is not text
    times = [entry.touched for entry in archive.rounds]
    times += [entry.finished for entry in archive.rounds if entry.finished is not None]
    times += [entry.time for entry in archive.shown]
    times += [entry.added for entry in archive.packs]
    if not all(0 <= moment <= log.LATEST_TIME for moment in times):
        raise Damaged("a time is out of range")
    if any(date.fromisoformat(entry.day).isoformat() != entry.day for entry in archive.dailies):
        raise Damaged("a day is misspelt")


def _checksum(body: dict[str, Any]) -> int:
    return crc32(_compact(body).encode())


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
