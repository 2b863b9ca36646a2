"""Rounds that are played in more than one place, or reach the records late."""

import json
from contextlib import closing
from datetime import date, datetime, timedelta

import pytest

from unlit import BadInput
from unlit.engine.work import finish
from unlit.game import archive, dealer, history, rounds, transfer
from unlit.game.archive import Archive
from unlit.game.database import Database
from unlit.game.log import Log, Logged
from unlit.game.replay import Round

from playing import HOUR, LAYOUT, play, shortest

DAY = date(2027, 2, 1)  # the `clock` starts at its noon
DAILY = dealer.daily(DAY)
NOON = datetime(2027, 2, 1, 12).timestamp()


@pytest.fixture
def phone():
    with closing(Database(None)) as opened:
        yield opened


def take(database, text):
    return finish(transfer.importing(database, archive.read(text)))


def carry(source, target):
    return take(target, transfer.export(source))


def old_export(*played):
    """As a release from before logs wrote it. Each round is its moves and when it was touched."""
    logs = []
    for moves, seconds in played:
        touched = float(seconds)
        finished = touched if Round.replayed(LAYOUT, moves).is_finished else None
        logs.append(Log(0, LAYOUT.code, tuple(map(Logged, moves)), moves, False, touched, finished))
    return archive.write(Archive(logs, [], [], []))


def held(database):
    return [one["moves"] for one in json.loads(transfer.export(database))["rounds"]]


def send(ask, layout, actions, moment, round_id=7, **fields):
    """A page's log, whose actions were all made at one moment."""
    logged = [{"action": action, "time": moment} for action in actions]
    return ask(
        "round/record",
        code=layout.code,
        sent={"round": round_id, "actions": logged, "assisted": False},
        played_on=str(date.fromtimestamp(moment)),
        **fields,
    )


def test_opening_a_round_does_not_make_it_the_one_pressed_last(database, phone, clock):
    play(database, [1, 2])
    carry(database, phone)
    play(phone, [3, 4] * 6)
    rounds.start(database, LAYOUT)
    carry(phone, database)
    assert len(rounds.start(database, LAYOUT).presses) == 14
    assert len(held(database)) == 1


def test_a_round_finished_on_another_device_leaves_no_twin(database, phone, clock):
    play(database, [1, 0])
    carry(database, phone)
    play(phone, [1, 8])
    rounds.start(database, LAYOUT)
    carry(phone, database)
    assert (held(database), history.unfinished(database, 9)) == ([[1, 0, 1, 8]], [])
    assert rounds.start(database, LAYOUT).presses == []


def test_an_undo_and_a_restart_travel_too(database, phone, clock):
    play(database, [1, 2])
    for action, left in [("undo", [1]), ("restart", [])]:
        carry(database, phone)
        play(phone, [action])
        carry(phone, database)
        assert rounds.start(database, LAYOUT).presses == left


def test_where_devices_part_the_last_pressed_is_the_round(database, phone, clock, ask):
    play(database, [1])
    carry(database, phone)
    play(database, [2, 3, 4])
    play(phone, [5])
    carry(phone, database)
    opening = ask("round/start", code=LAYOUT.code)
    assert opening["standing"]["presses"] == [1, 5]
    assert [len(log["actions"]) for log in opening["logs"]] == [2, 4]
    assert [one["clicks"] for one in ask("records/unfinished")] == [2]


@pytest.mark.parametrize(
    ("one", "other", "left"),
    [
        ([((1, 2), 9)], [((1, 2, 3), 5)], [[1, 2, 3]]),
        ([((1, 2), 9)], [((1, 2), 5)], [[1, 2]]),
        ([((1, 2), 9)], [((1, 3), 5)], [[1, 3], [1, 2]]),
        ([((0,), 9)], [((0, 8), 5)], [[0, 8]]),
        ([((0, 8), 9)], [((0, 8), 5)], [[0, 8], [0, 8]]),
        ([((0, 8), 5), ((0,), 9)], [((0, 8), 5)], [[0, 8], [0]]),  # played again, and begun alike
    ],
)
def test_rounds_from_before_ids_are_one_if_one_begins_the_other(database, phone, one, other, left):
    for device, order in [(database, (one, other)), (phone, (other, one))]:
        for played in order:
            take(device, old_export(*played))
        assert [take(device, old_export(*played)) for played in order] == [(0, 0, 0)] * 2
    assert held(database) == left
    assert transfer.export(database) == transfer.export(phone)


def test_an_old_export_does_not_bring_back_a_round_that_has_gone_on(database, clock):
    take(database, old_export(((1, 2), 5)))
    play(database, ["undo", "undo", 0, 8])
    assert take(database, old_export(((1, 2), 5))) == (0, 0, 0)


def test_an_old_finish_does_not_swallow_a_new_round(database, clock):
    play(database, [0])
    take(database, old_export(((0, 8), 5)))
    assert rounds.start(database, LAYOUT).presses == [0]


def test_a_finish_belongs_to_the_moment_of_its_press(ask, database, clock):
    before_midnight = NOON + 12 * HOUR - 1
    clock.now += 13 * HOUR
    rounds.show(database, DAILY)
    for _ in range(2):
        send(ask, DAILY, shortest(DAILY), before_midnight)
    calendar = ask("records/calendar", today="2027-02-02")
    assert calendar["days"] == {str(DAY): {"result": "par", "onTime": True}}
    assert calendar["streak"]["current"] == 1
    assert [one.finished for one in history.every_round(database)] == [before_midnight]


@pytest.mark.parametrize("days_later", [2, 365])
def test_a_link_to_an_earlier_daily_is_that_daily(ask, days_later):
    today = str(DAY + timedelta(days=days_later))
    opening = ask("round/start", code=DAILY.code, today=today)
    assert opening["daily"] == str(DAY)
    send(ask, DAILY, shortest(DAILY), NOON + days_later * 24 * HOUR)
    days = ask("records/calendar", month="2027-02", today=today)["days"]
    assert days == {str(DAY): {"result": "par", "onTime": False}}


def test_a_days_result_is_its_first_finish_with_the_streak_of_that_day(ask):
    for number in range(3):
        layout = dealer.daily(DAY + timedelta(days=number))
        send(ask, layout, [0, 0, *shortest(layout)], NOON + number * 24 * HOUR, number)
    second = dealer.daily(DAY + timedelta(days=1))
    result = {"clicks": 11, "assisted": False, "streak": 2, "isReplay": False}
    for replay in ([0], [0, "undo", *shortest(second)]):
        reply = send(ask, second, replay, NOON + 50 * HOUR)
        opening = ask("round/start", daily=True, day="2027-02-02", today="2027-02-03")
        assert opening["standing"]["finish"]["daily"] == result
    assert reply["standing"]["finish"]["daily"] == result | {"isReplay": True}
    assert ask("records/calendar", today="2027-02-03")["days"]["2027-02-02"]["result"] == "clean"


def test_moves_that_had_help_are_not_made_clean_by_undo_and_redo(database, clock):
    rounds.show(database, LAYOUT)
    play(database, [0, "undo"])
    clock.now += 25 * HOUR
    assert play(database, [0, 8]).assisted


def test_help_on_another_device_reaches_the_moves_made_under_it(database, phone, clock):
    play(database, [0])
    rounds.show(phone, LAYOUT)
    clock.now += 25 * HOUR
    carry(phone, database)
    assert play(database, [8]).assisted


@pytest.mark.parametrize(
    ("actions", "fields", "cause"),
    [
        ([9], {}, "button"),
        ([0, 8, "undo"], {}, "after the finish"),
        (["redo"], {}, "must be"),
        ([0], {"daily": "2027-02-01"}, "not the daily board"),
        ([0], {"shown": float("nan")}, "seconds since 1970"),
        ([0], {"round_id": -1}, "a round"),
        (["undo"] * 100_001, {}, "actions in one round"),
    ],
    ids=range(7),
)
@pytest.mark.slow
def test_a_log_that_cannot_be_true_is_refused(ask, database, actions, fields, cause):
    with pytest.raises(BadInput, match=cause):
        send(ask, LAYOUT, actions, NOON, **fields)
    assert held(database) == []
