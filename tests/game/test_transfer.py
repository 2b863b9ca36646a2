import json
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

import unlit
from unlit import BadInput, Rules
from unlit.engine.work import finish
from unlit.game import archive, dailies, dealer, history, rounds, transfer
from unlit.game.admission import admitting
from unlit.game.archive import Archive
from unlit.game.database import Database
from unlit.game.levels import Shelf
from unlit.game.log import Logged
from unlit.game.store.entries import PackEntry
from unlit.game.store.queries import Store

from playing import LAYOUT, play, shortest

OTHER = unlit.deal(Rules.named("2000"), seed=1)


@pytest.fixture
def phone():
    with closing(Database(None)) as opened:
        yield opened


def carry(source, target):
    return finish(transfer.importing(target, archive.read(transfer.export(source))))


def test_an_import_merges_and_a_second_changes_nothing(database, phone):
    play(phone, [1, 1, 0, 8])
    play(database, [1, 1, 2, 2, 0, 8])
    rounds.show(phone, LAYOUT)
    play(phone, [0, 8])
    play(phone, [3, 24], OTHER)
    daily = dealer.daily(date.today())
    rounds.start(phone, daily, day=date.today())
    play(phone, shortest(daily), daily)
    pack_id = Shelf(phone).add(finish(admitting(unlit.Pack.read("##./#.#/.##"), "mine")))

    assert carry(phone, database) == (3, 1, 1)
    assert history.summaries(database) == [("3x3", 3, 2, 0), ("5x5", 1, 1, 1)]
    assert dailies.streak(database, date.today()).current == 1
    assert [pack.id for pack in database.read(Store.packs)] == [pack_id]
    before = database.path.read_bytes()
    assert carry(phone, database) == (0, 0, 0)
    assert database.path.read_bytes() == before
    assert carry(database, phone) == (1, 0, 0)
    assert transfer.export(phone) == transfer.export(database)
    again = rounds.start(database, LAYOUT)
    assert (again.assisted, again.best_clean, again.best_assisted) == (True, 4, 2)


def test_an_unfinished_round_travels_there_and_back(database, phone):
    play(database, [1])
    carry(database, phone)
    play(phone, [2])
    carry(database, phone)
    carry(phone, database)
    assert rounds.latest_open(database).presses == [1, 2]
    play(phone, ["restart", 0, 8])
    assert carry(database, phone) == (0, 0, 0)


def test_an_import_leaves_the_open_round_of_its_layout_open(database, phone):
    play(phone, [0, 8])
    opened = play(database, [4])
    carry(phone, database)
    assert rounds.load(database, opened.id).presses == [4]


def with_a_round(text, **changes):
    whole = archive.read(text)
    whole.rounds.append(whole.rounds[0]._replace(**changes))
    return archive.write(whole)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-20], "damaged: it is cut short"),
        (lambda text: text.replace("false", "true"), "damaged: its checksum"),
        (lambda text: json.dumps(json.loads(text) | {"version": 2}), "newer release"),
        (lambda text: '{"levels": []}', "not a file of records"),
        (lambda text: "[" * 100_000, "not a file of records"),
        (lambda text: "", "not a file of records"),
        (lambda text: with_a_round(text, moves=[0]), "round 2 does not replay"),
        (lambda text: with_a_round(text, actions=[Logged(99, 1)]), "round 2 of these records"),
        (lambda text: with_a_round(text, moves=["undo"]), "an entry cannot be read"),
        (lambda text: with_a_round(text, finished=1e300), "an entry cannot be read"),
    ],
)
def test_a_bad_file_changes_nothing_and_says_why(database, phone, run, tmp_path, spoil, cause):
    play(phone, [0, 8])
    (tmp_path / "in.json").write_text(spoil(transfer.export(phone)))
    before = database.path.read_bytes()
    result = run("records", "--import", tmp_path / "in.json")
    assert (result.status, cause in result.err) == (2, True), result.err
    assert database.path.read_bytes() == before


def test_the_command_carries_records_to_another_folder(database, run, tmp_path, monkeypatch):
    play(database, [0, 8])
    listed = run("records", "--json").out
    for _ in range(2):
        assert run("records", "--export", tmp_path / "out.json").status == 0
    assert "not an earlier export" in run("records", "--export", database.path).err
    assert run("records", "--export", tmp_path / "no" / "out.json").status == 2
    monkeypatch.setenv("UNLIT_DATA_DIR", str(tmp_path / "elsewhere"))
    assert run("records", "--import", tmp_path / "missing.json").status == 2
    assert "1 finished round" in run("records", "--import", tmp_path / "out.json").out
    assert "Nothing new" in run("records", "--import", tmp_path / "out.json").out
    assert run("records", "--json").out == listed


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("false-pars", "pack 1 of these records cannot be added: level 2 cannot be played"),
        ("lone-surrogate", "an entry cannot be read"),
        ("streak-without-rounds", "is not that day's daily board"),
        ("year-one", "0001-01-01 is not that day's daily board"),
    ],
)
def test_an_edited_file_with_a_valid_checksum_changes_nothing(database, run, name, cause):
    before = database.path.read_bytes()
    result = run("records", "--import", Path(__file__).parent / f"exports/{name}.json")
    assert (result.status, cause in result.err) == (2, True), result.err
    assert database.path.read_bytes() == before


def pack_of(title, par=2):
    document = json.dumps({"title": title, "levels": [{"code": LAYOUT.code, "par": par}]})
    return PackEntry("ladder", document, 5.0)


def test_an_imported_pack_has_its_pars_proven_and_takes_no_shipped_name(database):
    def take(packs):
        return finish(transfer.importing(database, Archive([], [], [], packs)))

    with pytest.raises(BadInput, match=r"pack 2 .* level 1 has par 2"):
        take([pack_of("True"), pack_of("False", par=1)])
    with pytest.raises(BadInput, match="half of a character"):
        take([pack_of("\ud800")])
    assert database.read(Store.packs) == []
    assert take([pack_of(f"Pack {number}") for number in range(60)]).packs == 60
    assert sum(pack.id.startswith("added-") for pack in Shelf(database)) == 60


def test_a_daily_was_on_time_only_if_a_round_finished_it_then(database, phone, clock):
    day = date(2027, 1, 29)
    rounds.start(phone, dealer.daily(day), day=day)
    for moves in ([], shortest(dealer.daily(day))):  # unplayed, and then three days late
        play(phone, moves, dealer.daily(day))
        whole = archive.read(transfer.export(phone))
        whole.dailies[0] = whole.dailies[0]._replace(on_time=True)
        with pytest.raises(BadInput, match="no round that finished the daily of 2027-01-29"):
            finish(transfer.importing(database, whole))
    assert database.read(Store.dailies) == []
