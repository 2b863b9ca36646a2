import sqlite3
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

import pytest

from unlit.game import dailies, dealer, history, rounds
from unlit.game.database import Busy, Database
from unlit.game.store import file

from playing import HOUR, LAYOUT, play, shortest

RELEASED = (Path(__file__).parents[1] / "stored" / "records-1.sql").read_text()


def spoil(path, how):
    if how == "garbage":
        path.write_bytes(b"not a database" * 100)
    elif how == "cut short":
        path.write_bytes(path.read_bytes()[:5000])
    elif how == "a bad page":
        data = path.read_bytes()
        path.write_bytes(data[:8192] + b"\xff" * 4096 + data[12288:])
    else:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(how)


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ("garbage", "damaged"),
        ("cut short", "damaged"),
        ("a bad page", "damaged"),
        ("DROP TABLE totals", "damaged"),
        ("PRAGMA user_version = 4", "newer release"),
        ("UPDATE totals SET rules = CAST(x'ff' AS TEXT)", "not UTF-8"),
        ("UPDATE layouts SET par = 'two'", "wrong kind"),
        ("PRAGMA application_id = 7", "not a file of unlit"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_untouched(database, run, how, cause):
    play(database, [0, 8])
    database.close()
    spoil(database.path, how)
    before = database.path.read_bytes()
    with closing(Database(database.path)) as reopened:
        history.summaries(reopened)
        assert play(reopened, [0, 8]).is_finished
        assert reopened.problem.startswith("Not saving")
        assert cause in reopened.problem
    result = run("records")
    assert (result.status, cause in result.err) == (2, True)
    assert database.path.read_bytes() == before


def test_the_game_plays_where_nothing_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    with closing(Database(tmp_path / "file" / "records.sqlite")) as database:
        assert "cannot be written" in database.problem
        assert play(database, [0, 8]).is_finished


def test_a_round_outlives_a_disk_that_stops_taking_writes(database):
    play(database, [0])
    database.read(lambda store: store._connection.execute("PRAGMA query_only = ON"))
    assert play(database, [8]).is_finished
    assert "Not saving" in database.problem


@pytest.mark.parametrize("moves", ["[1", "[99]", '["a"]', "5", "[0, 8]"])
def test_a_round_that_cannot_be_replayed_does_not_stop_the_game(database, moves):
    play(database, [0])
    spoil(database.path, f"UPDATE rounds SET moves = '{moves}'")
    assert rounds.latest_open(database) is None
    assert "damaged" in database.problem


def test_a_lock_at_the_start_only_delays_saving(database, run, monkeypatch):
    monkeypatch.setattr(file, "_LOCK_SECONDS", 0)
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        waiting = Database(database.path)
        with pytest.raises(Busy):
            play(waiting, [0])
        assert "another program" in run("records").err
    with closing(waiting):
        play(waiting, [0, 8])
        assert (waiting.problem, len(history.every_round(database))) == (None, 1)


def test_a_commit_waits_for_the_journal_to_leave_the_disk(database):
    setting = database.read(
        lambda store: store._connection.execute("PRAGMA synchronous").fetchone()
    )
    assert setting == (3,)  # EXTRA


@pytest.fixture
def released(data_dir):
    data_dir.mkdir()
    spoil(data_dir / "records.sqlite", RELEASED)
    return data_dir / "records.sqlite"


def test_an_upgrade_corrects_at_par_and_its_marks_lapse_a_day_later(released, clock):
    Database(released).close()
    clock.now += 23 * HOUR
    with closing(Database(released)) as database:
        assert history.summaries(database) == [("3x3", 2, 1, 0)]
        opened = rounds.latest_open(database)
        assert rounds.play(database, opened.id, "c", [1]).presses == [3, 3, 24]  # a batch it had
        assert rounds.start(database, LAYOUT).assisted
        clock.now += 2 * HOUR
        assert not play(database, [0, 8]).assisted
        assert history.summaries(database) == [("3x3", 3, 2, 1)]


def test_an_upgrade_finds_the_daily_boards_that_were_finished(released):
    day = date(2026, 12, 21)
    layout, noon = dealer.daily(day), datetime(2026, 12, 21, 12).timestamp()
    spoil(
        released,
        f"""INSERT INTO layouts VALUES ('{layout.code}', '5x5', 8, 1, 8, NULL, {noon});
        INSERT INTO rounds
        VALUES (1, '{layout.code}', '5x5', '{shortest(layout)}', {noon}, {noon}, 0, NULL)""",
    )
    with closing(Database(released)) as database:
        assert dailies.month(database, 2026, 12) == {"2026-12-21": ("par", True)}


def test_looking_at_released_records_leaves_them_as_they_are(released, run):
    before = released.read_bytes()
    assert run("records").out.splitlines()[1].split()[:4] == ["3x3", "2", "50%", "0%"]
    assert released.read_bytes() == before


def test_released_records_that_cannot_be_upgraded_are_left_untouched(released):
    spoil(released, "UPDATE rounds SET presses = '[' WHERE finished IS NULL")
    before = released.read_bytes()
    with closing(Database(released)) as database:
        assert "damaged" in database.problem
    assert released.read_bytes() == before


def test_connecting_names_its_options_as_python_3_15_requires(monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda path, **options: connect(path, **options))
    with closing(file.connect(None)) as connection:
        assert connection.execute("PRAGMA busy_timeout").fetchone() == (5000,)
