import pytest

import unlit
from unlit import Board, Rules
from unlit.app import App
from unlit.app.forms import form_of
from unlit.app.solver import search

GRID = form_of(Rules.grid(5))


@pytest.fixture
def derive(ask):
    def derive(text, chosen=GRID, **brought):
        return ask("solver/derive", chosen=chosen, grid=GRID, brought={"text": text, **brought})

    return derive


def board_of(derived):
    rules = unlit.parse(derived["puzzle"]["code"]).rules
    return Board(rules, derived["lights"], turn=derived["turn"])


def position(board):
    return {"rules": {"code": board.code}, "lights": board.lights.listed()}


def test_a_levels_own_options_win_and_the_rest_are_the_users(derive):
    pack = 'states = 3\n[[levels]]\nboard = "01/20"\n[[levels]]\nboard = "12/00"\ngoal = "on"'
    chosen = GRID | {"pattern": "x", "goal": "same"}
    first, second = (derive(pack, chosen, index=index) for index in (0, 1))
    assert board_of(first) == Board(Rules.grid(2, pattern="x", states=3, goal="same"), "01/20")
    assert board_of(second) == Board(Rules.grid(2, pattern="x", states=3, goal="on"), "12/00")
    assert set(first["fromText"]) == {"size", "states"}
    assert set(second["fromText"]) == {"size", "states", "goal", "picture"}


@pytest.mark.parametrize(
    ("chosen", "text", "rules"),
    [
        ({"shape": "row", "size": "9"}, "#..#", Rules.grid(1, 4)),
        ({"shape": "ring", "size": "9"}, "#..#", Rules.ring(4)),
        ({"shape": "hexagon", "size": "9"}, "#./.#./..", Rules.hexagon(2)),
        ({"symbols": list("NESW"), "states": 4}, "NE/SW", Rules.grid(2, symbols="NESW")),
        ({"mode": "lit-only"}, "#./..", Rules.grid(2, mode="lit-only")),
        ({"size": "2x2", "locked": ["A1"]}, "#./..", Rules.grid(2, locked="A1")),
        ({"size": "3x3", "locked": ["A1"], "holes": ["B1"]}, "#./..", Rules.grid(2)),
    ],
)
def test_plain_rows_bring_their_size_and_take_the_rest(derive, chosen, text, rules):
    assert board_of(derive(text, GRID | chosen)) == Board(rules, text)


def test_a_long_row_is_folded_only_when_asked(derive):
    text = "1" + "0" * 24
    plain = derive(text)
    assert board_of(plain).rules == Rules.grid(1, 25)
    assert [(note["option"], note["choices"]) for note in plain["notes"]] == [("size", ["5x5"])]
    assert board_of(derive(text, takesSize=True)) == Board(Rules.grid(5), {"A1": 1})


def test_the_chosen_size_is_offered_only_if_the_text_can_be_read_at_it(derive):
    text = "101\n 011\n  110"
    assert derive(text)["problem"]["choices"] == []
    assert derive(text, GRID | {"size": "3x3"})["problem"]["choices"] == ["3x3"]


def test_a_lit_cell_under_a_hole_of_the_users_is_pointed_out(derive):
    derived = derive("##/..", GRID | {"size": "2x2", "holes": ["B1"]})
    assert "B1" in derived["notes"][0]["message"]


def test_a_toggle_board_keeps_its_turn(derive, ask):
    board = Board(Rules.grid(1, 2, mode="toggle"), "##", turn=1)
    assert board_of(derive(board.code)) == board
    assert "moves" in ask("solver/solve", **position(board))
    assert "reason" in ask("solver/solve", **position(board), turn=1)  # no dark cell to press


def test_advice_names_the_pages_controls_and_no_flags(derive):
    message = derive("012/210")["problem"]["message"]
    assert "under Rules, in States" in message
    assert "--" not in message + derive("OX/XX")["problem"]["message"]


def test_a_board_too_large_for_the_page_is_a_problem_of_that_board_alone(derive):
    text = f"{Board(Rules.grid(65)).code}\n{Board(Rules.grid(2)).code}"
    assert "too many cells" in derive(text)["problem"]["message"]
    assert board_of(derive(text, index=1)) == Board(Rules.grid(2))


def test_a_search_that_runs_out_of_time_does_not_claim_a_proof(ask, monkeypatch):
    monkeypatch.setattr(search, "TIME_LIMIT", 0.01)
    board = unlit.deal(Rules.grid(35, pattern="square", states=3), seed=1)
    answer = ask("solver/solve", **position(board))
    assert (answer["isProven"], answer["stage"]) == (False, None)
    presses = dict(zip(board.rules.buttons, answer["solutions"][0], strict=True))
    assert board.press(presses).is_solved


def test_a_search_with_neither_solution_nor_reason_is_not_called_impossible(ask, monkeypatch):
    monkeypatch.setattr(search, "TIME_LIMIT", 0.001)
    board = unlit.deal(Rules.grid(20, pattern="random:1"), seed=1)
    answer = ask(
        "solver/solve", **position(Board(board.rules.replace(mode="toggle"), board.lights))
    )
    assert answer["isUndecided"]
    assert answer["reason"].startswith("not known")


def test_closing_a_search_stops_the_engines_work(database, monkeypatch):
    closed = []

    def endless(*_, **__):
        try:
            while True:
                yield unlit.Progress(None, 0, 1, "searching")
        finally:
            closed.append(True)

    monkeypatch.setattr(search, "listing", endless)
    replies = App(database).call("solver/solve", position(Board(Rules.grid(2))))
    assert next(replies)["stage"] == "searching, 1 s left"
    replies.close()
    assert closed


@pytest.mark.parametrize(
    "board",
    [
        Board(Rules.hexagon(2, holes=["B2"], states=3, goal="same"), [0, 1, 2, 0, 1, 2]),
        Board(Rules.named("merlin"), "#../.../..."),
        Board(Rules.from_wiring({"a": {"a": -2}}, symbols="1,2,3", two_way=True), [2]),
    ],
)
def test_a_saved_file_holds_the_same_board(ask, board):
    assert unlit.parse(ask("solver/file", code=board.code)["text"]) == board
