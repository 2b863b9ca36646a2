import pytest

import unlit
from unlit import Board, Rules

CODE = Board(Rules.grid(2, states=3), "12/21").code


def test_every_example_opens_and_only_one_is_impossible(ask):
    examples = ask("algebra/examples")
    systems = {each["title"]: ask("algebra/system", code=each["code"]) for each in examples}
    assert [title for title in systems if not systems[title]["solutions"]] == ["4×4, impossible"]


def test_rows_and_columns_skip_what_is_ignored_or_locked(ask):
    board = Board(Rules.grid(1, 3, locked="A1", goal=".?."), "#.#")
    system = ask("algebra/system", code=board.code)
    assert (system["lightOfRow"], system["buttonOfColumn"]) == ([0, 2], [1, 2])
    assert [row["entries"] for row in system["rows"]] == [[1, 0], [1, 1]]
    assert system["solutions"] == {"presses": [0, 1, 0], "best": [0, 1, 0], "isProven": True}


def test_a_dealt_board_has_the_rules_that_were_asked_for(ask):
    code = ask("algebra/board", rules={"size": "2x3", "states": 5})["code"]
    assert unlit.solve(unlit.parse(code)).board.rules == Rules.grid(2, 3, states=5)
    with pytest.raises(unlit.BadInput, match="the limit is 25"):
        ask("algebra/board", rules={"size": "39"})


@pytest.mark.parametrize(
    "step", [("add", 1, 1, 1), ("add", 4, 0, 1), ("swap", 0, -1, 1), ("scale", 0, 0, 3)]
)
def test_a_step_that_would_change_the_solutions_or_has_no_row_is_refused(ask, step):
    own = [dict(zip(("kind", "row", "other", "times"), step, strict=True))]
    with pytest.raises(unlit.BadInput):
        ask("algebra/system", code=CODE, own=own)
