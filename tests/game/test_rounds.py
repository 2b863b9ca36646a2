import sqlite3
from contextlib import closing
from datetime import date
from itertools import groupby

import pytest

import unlit
from unlit import BadInput, Rules
from unlit.game import dealer, history, levels, rounds, tutor
from unlit.game.database import Database

from reference import checked_par

LAYOUT = unlit.parse("##./#.#/.##")  # A1 and C3, buttons 0 and 8


def play(database, moves, layout=LAYOUT):
    return rounds.play(database, rounds.start(database, layout).id, str(moves), moves)


def test_clicks_and_the_finish_come_from_replay(database):
    assert play(database, [4, "undo", "undo", 0]).presses == [0]
    assert play(database, ["restart", 3]).presses == [3]
    done = play(database, [3, 0, 8, 5])
    assert (done.is_finished, done.presses, done.par, done.assisted) == (
        True,
        [3, 3, 0, 8],
        2,
        False,
    )
    assert rounds.play(database, done.id, "late", ["undo"]) == done


def test_a_batch_counts_once_and_whole_or_not_at_all(database):
    opened = rounds.start(database, LAYOUT)
    for token in "aba":
        rounds.play(database, opened.id, token, [1])
    with pytest.raises(BadInput, match="button"):
        rounds.play(database, opened.id, "c", [2, 9])
    assert rounds.latest_open(database).presses == [1, 1]


def test_each_layout_keeps_its_bests(database):
    assert play(database, [1, 1, 2, 2, 0, 8]).earlier_best is None
    assert play(database, [1, 1, 0, 8]).earlier_best == 6
    rounds.hint(database, rounds.start(database, LAYOUT).id)
    helped = play(database, ["restart", 0, 8])
    assert (helped.assisted, helped.best_clean, helped.best_assisted) == (True, 4, 2)
    assert play(database, [8, 0]).assisted
    assert [played.assisted for played in history.every_round(database)] == [
        False,
        False,
        True,
        True,
    ]
    assert history.totals(database) == [("3x3", 4, 2, 2)]


def test_a_layout_that_was_shown_before_it_was_played_is_assisted(database):
    rounds.show(database, LAYOUT)
    assert play(database, [0, 8]).assisted


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        (unlit.parse("#."), "no solution"),
        (unlit.parse(".."), "already solved"),
        (unlit.deal(Rules.grid(21), seed=1), "400 lights"),
        (unlit.deal(Rules.grid(20, pattern="square"), seed=1), "cannot be proven"),
    ],
    ids=range(4),
)
def test_only_a_layout_with_a_proven_par_is_played(database, layout, cause):
    with pytest.raises(BadInput, match=cause):
        rounds.start(database, layout)


def test_every_rectangle_up_to_20_can_be_dealt():
    assert not any(dealer.obstacle(Rules.grid(r, c)) for r in range(1, 21) for c in range(r, 21))


@pytest.mark.parametrize(
    "rules", [Rules.grid(3), Rules.grid(5), Rules.grid(7), Rules.named("2000")]
)
def test_difficulty_goes_by_par(rules):
    easy, medium, hard = (
        [checked_par(dealer.free_play(rules, difficulty)) for _ in range(15)]
        for difficulty in ("easy", "medium", "hard")
    )
    assert max(easy) < min(medium) <= max(medium) < min(hard)


@pytest.mark.parametrize("difficulty", dealer.DIFFICULTIES)
def test_the_smallest_board_has_every_difficulty(difficulty):
    assert str(dealer.free_play(Rules.grid(1), difficulty)) == "#"


def test_the_ladder_climbs(database):
    ladder = list(levels.ladder().values())
    assert [level.number for level in ladder] == list(range(1, 61))
    assert all(checked_par(level.layout) == level.par for level in ladder)
    for _, group in groupby(ladder, lambda level: level.layout.rules):
        pars = [level.par for level in group]
        assert pars == sorted(set(pars))
    for level, extra in zip(ladder[3:6], ([], [4, 4], []), strict=True):
        if level.number == 6:
            rounds.show(database, level.layout)
        solution = unlit.solve(level.layout).presses
        play(database, extra + [place for place, _ in solution.by_place()], level.layout)
    assert list(levels.progress(database).values())[2:6] == ["unplayed", "par", "clean", "finished"]


def test_each_day_has_its_own_board():
    assert len({dealer.daily(date(2027, 1, day)) for day in range(1, 29)}) == 28


@pytest.mark.parametrize("size", [(2, 2), (5, 5), (4, 9), (9, 9)])
def test_a_new_lesson_keeps_to_the_same_table(size):
    board = unlit.deal(Rules.grid(*size), seed=2)
    steps = tutor.lesson(board).steps
    assert board.press(*(board.rules.buttons[step.button] for step in steps)).is_solved
    while steps and steps[0].stage != "top":
        board, steps = board.press(board.rules.buttons[steps[0].button]), steps[1:]
        assert tutor.lesson(board).steps == steps


def test_the_tutor_says_when_a_board_is_impossible():
    assert "impossible" in tutor.lesson(unlit.parse("#.")).ending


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
        ("PRAGMA user_version = 2", "newer release"),
        ("PRAGMA application_id = 7", "not a file of unlit"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_untouched(database, run, how, cause):
    play(database, [0, 8])
    database.close()
    spoil(database.path, how)
    before = database.path.read_bytes()
    with closing(Database(database.path)) as reopened:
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
    database.read(lambda db: db.execute("PRAGMA query_only = ON"))
    assert play(database, [8]).is_finished
    assert "Not saving" in database.problem
