"""A file from which a long search can be resumed, by this release or any later one.

It is a NumPy archive: the notes of each search as JSON, beside their arrays.
"""

import json
import os
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from time import monotonic
from typing import Any

import numpy as np

from unlit.engine.search.state import Notes, Outlook, Search
from unlit.engine.work import Work
from unlit.files import replacing
from unlit.model.errors import BadInput

# Notes count solutions in the order in which the methods try them. A change to that order needs a
# new format, and a way to read the old one; `tests/stored/test_checkpoints.py` notices it.
_FORMAT = "notes 1"
_READABLE = (
    _FORMAT,
    # The same format, as 150b513 named it: by a hash of its source, with LF and with CRLF.
    "e0958d1bc78463dfaeae30f19b9cb3e95a0d9935491f619d2ca51458f187ae3f",
    "646f7289a10c696c262bd5280a759fdf772e9f9d1c3e16ceb2ca7486722865bf",
)

_SAVE_EVERY = 5.0  # seconds
_SEARCHING_TO_SAVING = 20  # a large file is saved less often, to keep to this ratio of times


class Checkpoint:
    def __init__(self, path: str | os.PathLike[str], board_key: bytes) -> None:
        """Refuses, and leaves alone, a file that is not a search of this board."""
        self._path = Path(path)
        self._identity = {"release": _FORMAT, "board": sha256(board_key).hexdigest()}
        self._arrays: dict[str, Any] = {}
        self._saved: list[dict[str, Any]] = []
        if self._path.exists():
            self._load()
        elif not os.access(self._path.parent, os.W_OK):
            raise self._refusal("cannot be written")

    def keeping(self, searches: Sequence[Search], work: Work[None]) -> Work[None]:
        """Resume some searches, and save them while `work` does them and when it stops."""
        if self._saved:
            for number, (search, saved) in enumerate(zip(searches, self._saved, strict=True)):
                self._restore(number, search, saved)
        self._arrays.clear()
        due = monotonic()
        try:
            for pause in work:
                if (started := monotonic()) >= due:
                    self._save(searches)
                    took = monotonic() - started
                    due = monotonic() + max(_SAVE_EVERY, _SEARCHING_TO_SAVING * took)
                yield pause
        finally:
            work.close()
            self._save(searches)

    def _load(self) -> None:
        try:
            with np.load(self._path, allow_pickle=False) as archive:
                self._arrays = dict(archive)
            header = json.loads(self._arrays["header"].tobytes())
            release, board = header["identity"]["release"], header["identity"]["board"]
            self._saved = header["searches"]
        except Exception:  # NumPy raises many kinds for a file that is not its own
            raise self._refusal("is damaged, or is not a checkpoint") from None
        if release not in _READABLE:
            raise self._refusal("is a checkpoint of a later release")
        if board != self._identity["board"]:
            raise self._refusal("is a checkpoint of another board")

    def _refusal(self, cause: str) -> BadInput:
        return BadInput(f"{self._path} {cause}", option="checkpoint", remedy="name another file")

    def _restore(self, number: int, search: Search, saved: dict[str, Any]) -> None:
        search.offer([int(saved["best"], 16)])
        search.limit = min(search.limit, saved["limit"])
        search.bound, search.levels = saved["bound"], saved["levels"]
        search.outlook = Outlook(saved["done"])
        lists = {
            name: [(self._arrays[f"{number} {name} 0"], self._arrays[f"{number} {name} 1"])]
            for name in saved["lists"]
        }
        search.notes = Notes(saved["numbers"], lists)

    def _save(self, searches: Sequence[Search]) -> None:
        arrays: dict[str, Any] = {}
        saved = []
        for number, search in enumerate(searches):
            lists = {name: pieces for name, pieces in search.notes.lists.items() if pieces}
            for name, pieces in lists.items():
                for half, column in enumerate(zip(*pieces, strict=True)):
                    arrays[f"{number} {name} {half}"] = np.concatenate(column)
            saved.append(
                {
                    "best": f"{search.best:x}",
                    "limit": search.limit,
                    "bound": search.bound,
                    "levels": search.levels,
                    "done": search.outlook.done,
                    "numbers": search.notes.numbers,
                    "lists": list(lists),
                }
            )
        header = json.dumps({"identity": self._identity, "searches": saved}).encode()
        with replacing(self._path) as stream:
            np.savez(stream, header=np.frombuffer(header, np.uint8), **arrays)
