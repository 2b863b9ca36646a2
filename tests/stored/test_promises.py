"""What a release has handed to users. These files record it; add to them, and never change them."""

import json
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

import unlit
from unlit.game import dealer, history, levels, rounds
from unlit.game.database import Database

HERE = Path(__file__).parent
DEALS = [json.loads(line) for line in (HERE / "deals.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("dealt", DEALS, ids=range(len(DEALS)))
def test_seeds_and_codes_keep_their_meaning(dealt):
    rules = eval(dealt["rules"], vars(unlit))
    board = unlit.Board(rules, dealt["board"])
    assert unlit.deal(rules, par=dealt["par"], seed=1) == board
    assert (unlit.parse(dealt["code"]), board.code) == (board, dealt["code"])
    assert list(map(str, rules.changes(rules.buttons[-1]))) == dealt["last_button"]


def test_the_levels_and_the_daily_boards_never_change():
    assert list(levels.ladder()) == (HERE / "levels.txt").read_text().split()
    boards = [dealer.daily(date(2027, 1, day)).lights.draw("/") for day in (1, 3)]
    assert boards == ["#.##./.#.##/###../##.../##.##", "####./.##.#/#...#/##.##/.####"]


def test_records_of_version_1_open_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "records.sqlite")) as connection:
        connection.executescript((HERE / "records-1.sql").read_text())
    with closing(Database(tmp_path / "records.sqlite")) as database:
        assert database.problem is None
        played = [(r.par, r.clicks, r.assisted) for r in history.every_round(database)]
        assert played == [(2, 4, False), (2, 2, True)]
        assert history.totals(database) == [("3x3", 2, 1, 1)]
        assert rounds.latest_open(database).presses == [3, 3, 24]
        again = rounds.start(database, unlit.parse("##./#.#/.##"))
        assert (again.assisted, again.best_clean, again.best_assisted) == (True, 4, 2)
