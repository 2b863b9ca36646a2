import io
import sys
from types import SimpleNamespace

import pytest
from hypothesis import settings

from unlit import cli
from unlit.game.database import Database

from harness import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """No test may touch the real records."""
    monkeypatch.setenv("UNLIT_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def database(data_dir):
    opened = Database(data_dir / "records.sqlite")
    yield opened
    opened.close()


@pytest.fixture
def server(data_dir):
    started = Server()
    yield started
    started.kill()


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs the command line in this process."""

    def run(*args, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        status = cli.run([str(arg) for arg in args])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
