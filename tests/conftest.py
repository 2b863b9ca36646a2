import io
import sys
import time
from datetime import datetime
from types import SimpleNamespace

import pytest
from hypothesis import settings

from unlit import cli
from unlit.app import App
from unlit.game.database import Database

from harness import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out browsers and slow tests")
    parser.addoption("--every-host", action="store_true", help="run pages on the site as well")


def pytest_ignore_collect(collection_path, config):
    is_for_browsers = collection_path == config.rootpath / "tests/browser"
    return (is_for_browsers and config.getoption("quick")) or None


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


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
def ask(database):
    """Makes a call as a page does, and gives its answer."""
    app = App(database)
    return lambda name, /, **request: list(app.call(name, request))[-1]


@pytest.fixture
def clock(monkeypatch):
    """Sets `time.time`, which moves on a little at each look. Add to `now` to skip ahead."""
    clock = SimpleNamespace(now=datetime(2027, 2, 1, 12).timestamp())

    def look():
        clock.now += 0.001
        return clock.now

    monkeypatch.setattr(time, "time", look)
    return clock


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
