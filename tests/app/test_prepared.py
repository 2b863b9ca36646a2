"""What a page finds in the prepared files is what the app would have told it."""

import json
import random
import subprocess
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from unlit import Board, Pack, Rules, deal
from unlit.app import App
from unlit.app.prepared import prepare
from unlit.engine.work import finish
from unlit.formats.code import decode
from unlit.game import dealer
from unlit.game.admission import admitting
from unlit.game.database import Database
from unlit.game.levels import SHIPPED, shipped
from unlit.model.catalogue import HANDHELDS

pytestmark = pytest.mark.slow

TODAY = date.today()
BORROWED = shipped("ladder").levels[3].code
OWN = Board(Rules.grid(3, states=4, pattern="x")).press("A1").code
DOCUMENT = json.dumps({"title": "Mine", "levels": [{"code": OWN}, {"code": BORROWED}]})
BASE_32 = "abcdefghijklmnopqrstuvwxyz234567"


@pytest.fixture(scope="module")
def packs():
    return [finish(admitting(Pack.read(DOCUMENT), ""))]


@pytest.fixture(scope="module")
def files(packs):
    return {name: json.loads(text) for name, text in prepare(packs, TODAY.year).items()}


@pytest.fixture
def found(files):
    def found(*requests):
        dated = [{"today": TODAY.isoformat()} | request for request in requests]
        script = ["node", Path(__file__).parents[1] / "js/openings.js"]
        given = json.dumps({"files": files, "requests": dated})
        return json.loads(subprocess.check_output(script, input=given, text=True))

    return found


@pytest.fixture
def told(packs):
    """The app's reply, but for the round's id."""
    with closing(Database(None)) as database:

        def told(request):
            *_, reply = App(database, packs).call("round/start", request)
            reply["standing"]["id"] = None
            return json.loads(json.dumps(reply))

        yield told


def daily_of(days_on):
    day = TODAY + timedelta(days=days_on)
    return day.isoformat(), dealer.daily(day).code


def test_every_level_is_prepared_with_its_par_and_its_place(found, told):
    levels = [(pack, level) for pack in SHIPPED for level in shipped(pack).levels]
    openings = found(*({"code": level.code, "pack": pack} for pack, level in levels))
    for (pack, level), opening in zip(levels, openings, strict=True):
        assert (opening["stop"]["pack"], opening["par"]) == (pack, level.par)
        assert opening["layout"] == level.layout.lights.listed()

    requests = [{"code": shipped(pack).levels[1].code} for pack in SHIPPED]
    requests += [{"code": OWN}, {"code": BORROWED}, {"code": BORROWED, "pack": "ladder"}]
    assert found(*requests) == list(map(told, requests))
    assert found({"code": BORROWED, "pack": "added-0123456789ab"}) == [None]


def test_dailies_are_prepared_for_a_year_back_and_three_ahead(found, told):
    days = [daily_of(days_on)[0] for days_on in (-365, 0, 3 * 365)]
    requests = [{"daily": True, "today": day} for day in days] + [{"daily": True, "day": days[0]}]
    assert found(*requests) == list(map(told, requests))
    assert found({"daily": True, "today": daily_of(5 * 365)[0]}) == [None]


def test_a_link_to_a_daily_has_its_day_and_par_just_when_the_app_knows_them(found, told):
    requests = [{"code": daily_of(days_on)[1]} for days_on in (-366, -365, 0, 1, 2)]
    replies = [one if one["daily"] else one | {"par": None} for one in map(told, requests)]
    assert [bool(one["daily"]) for one in replies] == [False, True, True, True, False]
    assert found(*requests) == replies


def test_a_code_of_common_rules_is_read_as_python_reads_it(files, found, told):
    chance = random.Random(1)
    common = [decode(entry["code"]).rules for entry in files["index.json"]["rules"]]
    assert {*map(Rules.named, HANDHELDS), Rules.grid(12), Rules.grid(3, 8)} <= set(common)
    boards = [
        Board(rules, [chance.randrange(rules.states) for _ in rules.lights])
        for rules in common
        for _ in range(5)
    ]
    for board, opening in zip(boards, found(*({"code": one.code} for one in boards)), strict=True):
        if board.is_solved:
            assert opening is None
        else:
            assert opening["layout"] == board.lights.listed()
            assert opening["puzzle"]["code"] == Board(board.rules).code

    games = [*map(Rules.named, HANDHELDS), Rules.named("classic", mode="toggle")]
    requests = [{"code": deal(rules, seed=1).code} for rules in games]
    assert found(*requests) == [told(request) | {"par": None} for request in requests]


def test_any_other_code_is_left_to_the_engine(found):
    others = [
        Board(Rules.grid(5, **rule), [1] + [0] * 24).code
        for rule in ({"wrap": True, "states": 5}, {"locked": ["C3"]}, {"goal": "same"})
    ]
    others.append(Board(Rules.grid(5, mode="toggle"), [1] + [0] * 24, turn=1).code)
    code = deal(Rules.grid(4), seed=1).code
    mistyped = [
        code[:at] + digit + code[at + 1 :]
        for at in range(1, len(code))
        for digit in f"{BASE_32}1-"
        if digit != code[at]
    ]
    clumsy = [code[:-1], f"{code}a", code.upper(), f" {code}", "u1-", Board(Rules.grid(4)).code]
    assert not any(found(*({"code": text} for text in others + mistyped + clumsy)))
