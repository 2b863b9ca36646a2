"""Writes a site into a folder, and touches nothing there but what an earlier build wrote."""

import hashlib
import json
from pathlib import Path, PurePosixPath

from unlit.files import replacing
from unlit.model.errors import BadInput
from unlit.web.site.pyodide import Files

LEDGER = ".unlit-site.json"
"""Lists the checksum of each file that was written. One that has been edited since is not ours."""


def write(folder: Path, files: Files) -> None:
    """If anything is in the way, it writes nothing."""
    ours = _still_ours(folder)
    for path, content in files.items():
        if path not in ours:
            _check_is_free(folder, path, content)

    written = {(path, _checksum(content)) for path, content in files.items()}
    _write_ledger(folder, written | set(ours.items()))  # so an interrupted build can be run again
    for path, content in files.items():
        _replace(folder / path, content)
    for path in ours.keys() - files.keys():
        _remove(folder, path)
    _write_ledger(folder, written)


def _still_ours(folder: Path) -> dict[str, str]:
    ledger = folder / LEDGER
    if ledger.is_symlink():
        raise _in_the_way(ledger)
    if not ledger.exists():
        return {}
    try:
        listed = {(str(path), checksum) for path, checksum in json.loads(ledger.read_bytes())}
    except (ValueError, TypeError):
        raise BadInput(f"{ledger} is damaged; choose another folder, or empty this one") from None
    ours = {}
    for path, checksum in listed:
        file = folder.resolve() / path
        is_inside = file == file.resolve() and file.is_relative_to(folder.resolve())
        if is_inside and file.is_file() and _checksum(file.read_bytes()) == checksum:
            ours[path] = checksum
    return ours


def _check_is_free(folder: Path, path: str, content: bytes) -> None:
    file = folder / path
    if file.is_symlink() or (file.exists() and not _holds(file, content)):
        raise _in_the_way(file)
    for parent in PurePosixPath(path).parents[:-1]:
        above = folder / parent
        if above.is_symlink() or above.is_file():
            raise _in_the_way(above)


def _holds(file: Path, content: bytes) -> bool:
    return file.is_file() and file.read_bytes() == content


def _in_the_way(file: Path) -> BadInput:
    return BadInput(
        f"{file} is in the way, and is not as unlit wrote it. Nothing has been changed; "
        "move it, or choose another folder"
    )


def _write_ledger(folder: Path, entries: set[tuple[str, str]]) -> None:
    _replace(folder / LEDGER, json.dumps(sorted(entries)).encode())


def _replace(file: Path, content: bytes) -> None:
    """All at once, since the folder may be being served."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with replacing(file) as stream:
        stream.write(content)


def _remove(folder: Path, path: str) -> None:
    (folder / path).unlink()
    for parent in PurePosixPath(path).parents[:-1]:
        if any((folder / parent).iterdir()):
            return
        (folder / parent).rmdir()


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
