import pytest

import unlit
from unlit import BadInput, Board, Rules
from unlit.app.prepared import first_opening
from unlit.game import dealer
from unlit.game.levels import shipped

from playing import LAYOUT, shortest


def test_nothing_that_is_sent_before_a_hint_depends_on_the_solution(ask):
    """Two layouts of one par are told apart only by what the player can see anyway."""

    def sent(*solution):
        opening = ask("round/start", code=Board(Rules.grid(4, 6)).press(*solution).code)
        played = ask("round/play", round=opening["standing"]["id"], token="a", moves=[1])
        del opening["code"], opening["fragment"], opening["layout"]
        del opening["standing"]["id"], played["id"]
        return opening, played

    assert sent("A1", "C3") == sent("F1", "B4")


def test_a_hard_level_opens_on_a_device_that_is_too_slow_to_prove_it(ask, monkeypatch):
    monkeypatch.setattr(dealer, "PROOF_SECONDS", 1e-6)
    level = next(level for level in shipped("floors").levels if level.title == "Great hall")
    assert ask("round/start", code=level.code)["par"] == 35


def test_a_hint_is_a_shortest_solution_and_makes_the_round_assisted(ask):
    standing = ask("round/start", code=LAYOUT.code)["standing"]
    assert not standing["assisted"]
    reply = ask("round/hint", round=standing["id"])
    assert reply["hint"]["presses"] == [1, 0, 0, 0, 0, 0, 0, 0, 1]
    assert reply["standing"]["assisted"]


@pytest.mark.parametrize("text", ["try this: {}.", '"{}"', "<https://a.test/u/?pack=b#{}>"])
def test_a_code_is_found_in_what_was_pasted(ask, text):
    assert ask("round/start", code=text.format(LAYOUT.code))["code"] == LAYOUT.code


def test_what_cannot_be_opened_is_refused(ask):
    for fields, cause in [
        ({"code": f"{LAYOUT.code} or {unlit.parse('#').code}"}, "2 codes"),
        ({"code": "hello"}, "not a code"),
        ({"daily": True, "day": "2999-01-01"}, "not out yet"),
        ({"daily": True, "day": "Monday"}, "must be a date"),
    ]:
        with pytest.raises(BadInput, match=cause):
            ask("round/start", **fields)


def test_a_finished_round_can_be_looked_at_again(ask):
    finished = ask("round/start", code=LAYOUT.code)["standing"]["id"]
    ask("round/play", round=finished, token="a", moves=[0, 8])
    assert ask("round/start", resume=finished, code=LAYOUT.code)["standing"]["finish"]
    assert not ask("round/start", resume=1, code=LAYOUT.code)["standing"]["finish"]


def test_a_newcomer_gets_the_prepared_board_and_then_the_next_level(ask):
    first = ask("round/start", onward=True)
    assert first | {"standing": first["standing"] | {"id": None}} == first_opening()
    moves = shortest(unlit.parse(first["code"]))
    assert len(moves) == 1
    ask("round/play", round=first["standing"]["id"], token="a", moves=moves)
    assert ask("round/start", onward=True)["code"] == first["nextLevel"]
