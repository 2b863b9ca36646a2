import json

import pytest

from unlit import BadInput, Rules
from unlit.app.forms import Form, form_of, rules_of

LOCK = Rules.from_wiring(
    {"front": {"front": 1, "back": -1}, "back": ["back"]},
    symbols="1,2,3",
    goal={"front": 1, "back": "any"},
    two_way=True,
    mode="bounded",
)


@pytest.mark.parametrize(
    "rules",
    [
        LOCK,
        Rules.grid(2, 3, holes=["B2"], locked=["A1"], goal="#?./._.", wrap=True, mode="toggle"),
        Rules.hexagon(2, states=4, goal="same", two_way=True),
    ],
)
def test_rules_survive_the_form(rules):
    assert rules_of(json.loads(json.dumps(form_of(rules)))) == rules


def test_what_a_smaller_size_leaves_outside_is_dropped():
    picture = [{"name": "A1", "state": 1}, {"name": "C3", "state": None}]
    form = {"size": "2", "holes": ["C1"], "locked": ["C2"], "goal": "picture", "picture": picture}
    assert rules_of(form) == Rules.grid(2, goal="#./..")


@pytest.mark.parametrize("links", [{"changes": [0, 0]}, {"changes": [0], "amounts": [1, 2]}])
def test_links_that_do_not_match_their_amounts_are_refused(links):
    with pytest.raises(BadInput, match="once, with one amount"):
        rules_of({"wiring": {"lights": ["a"], "buttons": [{"name": "b", **links}]}})


@pytest.mark.parametrize(
    ("name", "request_", "cause"),
    [
        ("learn/facts", {}, "'size' is missing"),
        ("learn/facts", {"size": True}, "'size' must be a whole number"),
        ("picker/preview", {"rules": []}, "'rules' must be an object"),
        ("picker/preview", {"rules": {"holes": [1]}}, "each of 'holes' must be text"),
        ("round/play", {"round": 1, "token": "", "moves": ["redo"]}, "number or undo or restart"),
    ],
)
def test_a_request_is_checked_against_the_types_of_its_call(ask, name, request_, cause):
    with pytest.raises(BadInput, match=cause):
        ask(name, **request_)


@pytest.mark.parametrize("typed", ["⬆️➡️⬇️⬅️", "⬆️ ➡️ ⬇️ ⬅️", "⬆️,➡️, ⬇️,⬅️"])
def test_symbols_are_read_as_the_command_line_reads_them(ask, typed):
    puzzle = ask("picker/preview", rules={"size": "2", "symbols": typed})["puzzle"]
    assert (puzzle["states"], puzzle["symbols"]) == (4, ["⬆", "➡", "⬇", "⬅"])


def test_the_form_has_a_key_for_each_option_of_the_table():
    assert form_of(Rules.grid(2)).keys() | form_of(LOCK).keys() <= Form.__annotations__.keys()
