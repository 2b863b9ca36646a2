import json
from pathlib import Path

import pytest

import unlit
from unlit import Board, Pack, Rules
from unlit.engine.design.symmetry import fingerprint

from reference import checked_par, lights_of, pars

STORED = Path(__file__).parents[1] / "stored/deals-cylinder.jsonl"
ROWS, COLUMNS = 2, 5
RULES = Rules.cylinder(ROWS, COLUMNS)
CELLS = [(row, column) for row in range(ROWS) for column in range(COLUMNS)]
WIRING = tuple(
    tuple(
        light
        for light, (r, c) in enumerate(CELLS)
        if abs(r - row) + min((c - column) % COLUMNS, (column - c) % COLUMNS) <= 1
    )
    for row, column in CELLS
)
PARS = pars(WIRING, 2, ((0,) * len(CELLS),))


def test_every_board_has_the_par_of_a_search():
    for number in range(2 ** len(CELLS)):
        board = Board(RULES, [number >> light & 1 for light in range(len(CELLS))])
        assert checked_par(board) == PARS.get(lights_of(board))


def test_it_is_written_and_read_back():
    board = Board(Rules.cylinder(2, 3, holes=["B1"], pattern="x", states=3)).press("A1", "B2")
    pack = Pack([board])
    assert unlit.parse(board.code) == unlit.parse(pack.to_toml()) == board
    assert unlit.parse(pack.to_json()) == eval(repr(board)) == board


def test_the_command_and_the_pages_take_it(run, ask):
    assert json.loads(run("solve", "##..#/#....", "--shape", "cylinder", "--json").out)[
        "presses"
    ] == {"A1": 1}
    puzzle = ask("picker/preview", rules={"shape": "cylinder", "size": "2x5"})["puzzle"]
    assert tuple(tuple(button["changes"]) for button in puzzle["buttons"]) == WIRING
    assert (puzzle["title"], puzzle["form"]["shape"]) == ("2x5, cylinder", "cylinder")
    assert "cannot wrap" in run("analyze", "--shape", "cylinder", "--wrap").err


def test_it_looks_the_same_turned_round_its_axis_or_upside_down_but_not_slid_along_it():
    rules = Rules.cylinder(3)
    top_left, top_middle, bottom, middle = (
        fingerprint(Board(rules, {cell: 1})) for cell in ("A1", "B1", "C3", "A2")
    )
    assert top_left == top_middle == bottom != middle


def test_a_symmetric_deal_is_symmetric(run):
    dealt = run("deal", "--shape", "cylinder", "--symmetry", "mirror", "--seed", 1, "--json")
    assert all(row == row[::-1] for row in json.loads(dealt.out)["board"].split("/"))
    assert run("deal", "--shape", "cylinder", "--symmetry", "quarter-turn").status == 2


@pytest.mark.parametrize("line", STORED.read_text("utf-8").splitlines(), ids=lambda line: line[:30])
def test_its_seeds_and_codes_keep_their_meaning(line):
    dealt = json.loads(line)
    board = Board(eval(dealt["rules"]), dealt["board"])
    assert unlit.deal(board.rules, par=dealt["par"], seed=1) == board
    assert (unlit.parse(dealt["code"]), board.code) == (board, dealt["code"])
