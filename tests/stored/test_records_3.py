"""Records of version 3, and an export with logs, which hold the same rounds. Never change them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

HERE = Path(__file__).parent
EXPORT = HERE / "export-1-with-logs.json"


@pytest.mark.parametrize("stored", ["records-3.sql", EXPORT.name])
def test_stored_logs_open_whole(stored, data_dir, run, request):
    if stored.endswith(".sql"):
        data_dir.mkdir()
        with closing(sqlite3.connect(data_dir / "records.sqlite")) as connection:
            connection.executescript((HERE / stored).read_text("utf-8"))
    else:
        assert run("records", "--import", EXPORT).status == 0

    ask = request.getfixturevalue("ask")  # only now, since it opens the file
    exported, original = json.loads(ask("records/export")["text"]), json.loads(EXPORT.read_bytes())
    for name in ("rounds", "shown", "dailies", "packs"):
        for entry, was in zip(exported[name], original[name], strict=True):
            assert entry.items() >= was.items()
    assert ask("round/start")["standing"]["presses"] == [-1]
    parted = ask("round/start", code="u1-aabqhadaict6w")
    assert (parted["standing"]["presses"], len(parted["logs"])) == ([1, 5, 6, 7], 2)
    assert (
        "Nothing new" in ask("records/import", text=(HERE / "export-1.json").read_text())["summary"]
    )
