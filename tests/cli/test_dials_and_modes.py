"""`unlit solve` on dials, locks and the ordered modes."""

import json
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

import unlit
from unlit import Board, Rules

EXAMPLES = Path(__file__).parents[2] / "examples"
LIT_ONLY = Board(Rules.grid(3, 4, mode="lit-only"), ".##./#..#/.#..")


def answer(run, *args):
    return json.loads(run("solve", *args, "--json").out)


def fewest_moves(board):
    seen, level, count = {board}, {board}, 0
    while not any(each.is_solved for each in level):
        level = {each.press(move) for each in level for move in each.legal_moves} - seen
        assert level
        seen |= level
        count += 1
    return count


@pytest.mark.parametrize("name", ["compass.toml", "dials.toml", "lock.toml"])
def test_examples_get_their_par(run, name):
    board = unlit.parse((EXAMPLES / name).read_bytes())
    record = answer(run, EXAMPLES / name)
    assert (record["count"], record["minimal"]) == (fewest_moves(board), True)
    assert board.press(*record.get("moves", [record["presses"]])).is_solved


def test_each_mode_of_the_example_pack_is_solvable(run):
    assert run("solve", EXAMPLES / "modes.toml").out.endswith("3 solvable, 0 impossible\n")


@pytest.mark.parametrize(
    ("args", "presses"),
    [
        ("1/ --states 12 --two-way", {"A1": -1}),
        ("E/ --symbols NESW", {"A1": 3}),
        ("2/ --symbols 1,2,3,4 --two-way", {"A1": -1}),
        ("'##' --locked A1", {"B1": 1}),
        ("'#..' --goal '?#.'", {"A1": 1}),
        ("'../..' --goal xx/x.", {"A1": 1}),
    ],
)
def test_rules_options(run, args, presses):
    assert answer(run, *shlex.split(args))["presses"] == presses


def test_a_mode_is_added_to_a_code_but_never_replaces_its_own(run):
    free = Board(Rules.grid(3, 4), LIT_ONLY.lights)
    assert answer(run, free.code, "--mode", "lit-only") == answer(run, LIT_ONLY.code)
    assert "contradicts" in run("solve", LIT_ONLY.code, "--mode", "toggle").err


def test_the_steps_in_text_can_be_played(run):
    line = run("solve", LIT_ONLY.code).out.splitlines()[-2]
    assert LIT_ONLY.press(*line.removeprefix("Press, in this order: ").split()).is_solved
    assert (
        "1. A1 back, 3 times"
        in run(*shlex.split("solve 3/ --states 5 --mode bounded --two-way")).out
    )


def test_a_picture_gives_the_order(run, tmp_path):
    moves = answer(run, LIT_ONLY.code, "--output", tmp_path / "answer.svg")["moves"]
    text = " ".join(
        " ".join(ElementTree.parse(tmp_path / "answer.svg").getroot().itertext()).split()
    )
    assert "In order: " + ", ".join(button for button, _ in moves) in text


def test_a_reason_that_is_not_linear_has_no_proof(run):
    result = run("solve", "#./..", "--mode", "toggle", "--json")
    record = json.loads(result.out)
    assert (result.status, record["solvable"], record["proof"]) == (1, False, None)
    assert "Modulo 4" in record["reason"]


def test_not_known_has_its_own_status(run):
    board = unlit.deal(Rules.grid(7, mode="lit-only"), seed=1)
    result = run("solve", board.code, "--json", "--time-limit", 1e-9)
    record = json.loads(result.out)
    assert (result.status, record["solvable"]) == (3, None)
    assert 0 < record["lower_bound"] <= unlit.solve(board).count
    result = run("solve", "--time-limit", 1e-9, stdin=f"{board.code}\n{board.code}")
    assert result.status == 3
    assert result.out.endswith("0 impossible, 2 not known\n")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("solve '##' --mode toggle --all", "not available in the mode toggle"),
        ("solve '##' --mode toggle --output answer.pbm", "order of the moves"),
        ("solve '#.?'", "unknown symbol '?'"),
        ("solve NE/SQ --symbols NESW", "unknown symbol 'q'; the states are N E S W"),
        ("solve '##' --locked C1", "no button to lock 'C1'"),
        ("explain '##' --mode toggle", "needs the classic rules, and these are 1x2, toggle"),
    ],
)
def test_what_cannot_be_done_says_why(run, args, cause):
    result = run(*shlex.split(args))
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_a_goal_may_be_a_pbm(run, tmp_path):
    (tmp_path / "goal.pbm").write_text("P1 2 2 11 10")
    assert answer(run, "../..", "--goal", tmp_path / "goal.pbm")["presses"] == {"A1": 1}


def test_a_hexagons_letters_head_their_columns(run):
    lines = run("solve", "_#./.../.._", "--shape", "hexagon").out.splitlines()
    assert [line[:15].rstrip() for line in lines[2:6]] == [
        "     B\\  C\\",
        "1  A\\   #   .",
        "2     .   .   .",
        "3       .   .",
    ]


def test_closest_leaves_the_fewest_lights_wrong(run):
    board = unlit.parse("#..../...../...../...../.....")
    result = run("solve", board.code, "--closest", "--json")
    record = json.loads(result.out)
    assert (result.status, record["left"], record["minimal"]) == (1, 1, True)
    assert list(board.press(record["presses"]).lights) == record["wrong"]
    assert "1 light stays wrong, proven fewest" in run("solve", board.code, "--closest").out
    assert answer(run, "##", "--closest")["left"] == 0


def test_closest_draws_its_presses(run, tmp_path):
    options = ("solve", "#..../...../...../...../.###.", "--closest")
    presses = json.loads(run(*options, "--json").out)["presses"]
    assert run(*options, "--output", tmp_path / "near.pbm").status == 1
    assert list(unlit.parse((tmp_path / "near.pbm").read_bytes()).lights) == list(presses) != []
    assert "No solution" in run(*options, "--output", tmp_path / "near.svg").out
    drawing = (tmp_path / "near.svg").read_text()
    assert "wrong, proven fewest" in drawing
    assert "shortest" not in drawing


@pytest.mark.slow
def test_a_search_that_is_cut_short_has_an_estimate_and_is_resumed(run, tmp_path):
    code = unlit.deal(Rules.grid(79), seed=1).code
    options = ("solve", code, "--json", "--checkpoint", tmp_path / "search.npz", "--time-limit")

    def once_under_way(*limits):
        """A busy machine needs one of the longer limits."""
        records = (json.loads(run(*options, seconds).out) for seconds in limits)
        return next(record for record in records if record["proof_estimate"] is not None)

    first = once_under_way(2, 8, 32)
    assert not first["minimal"]
    assert first["proof_estimate"] > 0
    resumed = once_under_way(0.25, 1, 4, 16)
    assert first["lower_bound"] <= resumed["lower_bound"] < resumed["count"] <= first["count"]
    assert "proof_estimate" not in answer(run, "##")


def test_a_checkpoint_is_for_one_search(run, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert run("solve", "--all-on", 39, "--checkpoint", notes).status == 2
    assert notes.read_text() == "mine"
    assert "one board" in run("solve", "--checkpoint", notes, stdin="#/\n#/").err
