import pytest

import unlit
from unlit import BadInput, Board, Rules
from unlit.game import history, rounds
from unlit.game.replay import Round

from playing import HOUR, LAYOUT, play, shortest


def test_clicks_and_the_finish_come_from_replay(database):
    assert play(database, [4, "undo", "undo", 0]).presses == [0]
    assert play(database, ["restart", 3]).presses == [3]
    done = play(database, [3, 0, 8, 5])
    assert (done.is_finished, done.presses, done.assisted) == (True, [3, 3, 0, 8], False)
    assert rounds.play(database, done.id, "late", ["undo"]) == done


def test_undo_works_where_a_move_cannot_be_pressed_back():
    layout = Board(Rules.grid(1, 3, mode="toggle"), "#..")
    played = Round.replayed(layout).after(0).after(1).after(2)  # B1 is lit, on a dark one's turn
    assert (played.moves, str(played.board), played.board.turn) == ((0, 2), "..#", 0)
    undone = played.after("undo")
    assert (undone.moves, str(undone.board), undone.board.turn) == ((0,), ".#.", 1)


def test_a_backward_move_is_one_click_and_a_locked_cell_none(database):
    rules = Rules.grid(1, 4, states=5, two_way=True, locked="D1")
    played = Round.replayed(Board(rules, [1, 1, 0, 0])).after(3).after(-1)
    assert (played.moves, played.is_finished) == ((-1,), True)
    with pytest.raises(BadInput, match="button"):
        play(database, [-1])


def test_a_batch_counts_once_and_whole_or_not_at_all(database):
    opened = rounds.start(database, LAYOUT)
    for token in "aba":
        rounds.play(database, opened.id, token, [1])
    with pytest.raises(BadInput, match="button"):
        rounds.play(database, opened.id, "c", [2, 9])
    assert rounds.latest_open(database).presses == [1, 1]


def test_a_best_compares_like_with_like_and_at_par_means_clean(database):
    assert play(database, [1, 1, 2, 2, 0, 8]).earlier_best is None
    assert play(database, [1, 1, 0, 8]).earlier_best == 6
    rounds.show(database, LAYOUT)
    helped = play(database, [0, 8])
    assert (helped.earlier_best, helped.best_clean, helped.best_assisted) == (None, 4, 2)
    assert play(database, [1, 1, 8, 0]).earlier_best == 2
    assert [one.assisted for one in history.every_round(database)] == [False, False, True, True]
    assert history.summaries(database) == [("3x3", 4, 2, 0)]


def test_a_shown_layout_is_assisted_for_a_day(database, clock):
    rounds.show(database, LAYOUT)
    clock.now += 23.9 * HOUR
    assert play(database, [0, 8]).assisted
    assert rounds.start(database, LAYOUT).assisted
    clock.now += 0.2 * HOUR
    assert not play(database, [0, 8]).assisted


def test_moves_that_had_help_stay_assisted_until_they_are_taken_back(database, clock):
    play(database, [0])
    rounds.show(database, LAYOUT)
    clock.now += 25 * HOUR
    assert play(database, [4, 4]).assisted
    assert not play(database, ["restart", 0]).assisted
    rounds.show(database, LAYOUT)
    clock.now += 25 * HOUR
    assert play(database, [8, "restart"]).assisted


def test_help_that_is_left_on_the_screen_outlasts_its_mark(database, clock):
    opened = rounds.assist(database, rounds.start(database, LAYOUT).id)
    clock.now += 25 * HOUR
    assert rounds.play(database, opened.id, "a", [0, 8], helped=True).assisted


def test_rewording_the_rules_does_not_split_the_totals(database, monkeypatch):
    play(database, [0, 8])
    monkeypatch.setattr(history, "size_of", lambda code: "three by three")
    play(database, [0, 8])
    assert history.summaries(database) == [("three by three", 2, 2, 2)]
    assert len(history.recent(database, "three by three", 5)) == 2


def test_rules_that_are_called_the_same_are_shown_together(database):
    for hole in ("A1", "B2"):
        layout = unlit.deal(Rules.grid(3, holes=[hole]), seed=1)
        play(database, shortest(layout), layout)
    assert history.summaries(database) == [("3x3, 1 hole", 2, 2, 2)]
    assert [one.code for one in history.recent(database, "3x3, 1 hole", 1)] == [layout.code]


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
