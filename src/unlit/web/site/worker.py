"""The Python half of the Web Worker, which runs the app's calls a step at a time.

`js/worker.js` is the other half. It decides whose turn it is, and saves the records between steps.
"""

import gc
import json
import random
import sys
from collections.abc import Generator
from contextlib import closing
from importlib.machinery import ModuleSpec
from importlib.resources import files
from pathlib import Path
from zipimport import zipimporter

from unlit.app import App, refusal
from unlit.app.calls import parse_request
from unlit.game import transfer
from unlit.game.database import Database

_EXTRAS = Path("/lib/extras.zip")
_OTHER_RECORDS = Path("other-records.sqlite")


def prepare() -> None:
    """All of the start that is the same on every visit. A snapshot is taken after it."""
    sys.meta_path.append(_ExtrasFinder())
    gc.freeze()  # the modules stay for good, so the collector need never look at them
    gc.enable()


def resume() -> None:
    """For a Python that has been restored from a snapshot, and would repeat its random choices."""
    random.seed()


class Worker:
    def __init__(self, records: str, packs: str = "[]") -> None:
        """`records` is a path, and `packs` the site's own packs as a JSON list."""
        self._database = Database(
            Path(records),
            name="the file of records in this browser",
            remedy="clear this site's data",
        )
        self._app = App(self._database, json.loads(packs))
        self._calls: dict[int, Generator[str, None, None]] = {}

    def begin(self, number: int, name: str, request: str) -> None:
        """Begins a call, or begins it again."""
        self.close(number)
        self._calls[number] = self._lines(name, request)

    def step(self, number: int) -> str | None:
        """The call's next reply as JSON, or None after the last."""
        return next(self._calls[number], None)

    def close(self, number: int) -> None:
        if number in self._calls:
            self._calls.pop(number).close()

    def reopen_records(self) -> None:
        self._database.reopen()

    def merge(self, file: memoryview) -> None:
        """Adds what another file of records holds, as an import would."""
        _OTHER_RECORDS.write_bytes(file)
        with closing(Database(_OTHER_RECORDS)) as other:
            request = {"text": transfer.export(other)}
        _OTHER_RECORDS.unlink()
        list(self._app.call("records/import", request))
        if problem := other.problem or self._database.problem:
            raise OSError(problem)

    def add_extras(self, archive: memoryview) -> None:
        _EXTRAS.write_bytes(archive)

    def _lines(self, name: str, request: str) -> Generator[str, None, None]:
        """The same lines as the local server streams."""
        try:
            for reply in self._app.call(name, parse_request(request.encode())):
                yield json.dumps(reply)
        except Exception as error:
            status, body = refusal(error)
            yield json.dumps({"refused": status, **body})


class NeedsExtras(BaseException):
    """An import cannot wait for a download, so the call ends here and is begun again after it.

    This is no `Exception`, so that nothing on the way takes it for a missing module or a bug.
    """


class _ExtrasFinder:
    def __init__(self) -> None:
        listing = files(__package__).joinpath("extras.json")  # written by bundle.py
        self._names = set(json.loads(listing.read_bytes()))

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        if not _EXTRAS.exists():
            raise NeedsExtras(name)
        packages = name.split(".")[:-1]
        return zipimporter(str(_EXTRAS.joinpath(*packages))).find_spec(name)
