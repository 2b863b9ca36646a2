import json
import shlex
from pathlib import Path

import pytest
from PIL import Image

import unlit
from unlit import Rules
from unlit.cli import solve as solve_command
from unlit.game import rounds

from published import CLASSIC_PARS, NULLITY
from reference import lights_of, pars_of

EXAMPLES = Path(__file__).parents[2] / "examples"
IMPOSSIBLE = ".#.../...../...../...../....."


def objects(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_a_solution_stands_beside_its_board(run):
    result = run("solve", "##./#.#/.##")
    assert (result.status, result.err) == (0, "")
    assert result.out.splitlines() == [
        "Board      Presses",
        "  A B C      A B C",
        "1 # # .    1 x . .",
        "2 # . #    2 . . .",
        "3 . # #    3 . . x",
        "",
        "Press A1 C3",
        "2 presses, proven shortest",
    ]


def test_json(run):
    solved, impossible = objects(run("solve", "--json", stdin="Easy\n##./#.#/.##\n#./"))
    assert solved == {
        "title": "Easy",
        "board": "##./#.#/.##",
        "solvable": True,
        "count": 2,
        "minimal": True,
        "lower_bound": 2,
        "presses": {"A1": 1, "C3": 1},
    }
    assert "even number" in impossible.pop("reason")
    assert impossible == {
        "board": "#.",
        "solvable": False,
        "proof": {"A1": 1, "B1": 1},
        "slips": {"A1": [0], "B1": [1]},
    }


def test_an_impossible_board_has_a_proof_and_its_slips(run):
    result = run("solve", IMPOSSIBLE)
    assert result.status == 1
    assert "flips an even number of these cells, and an odd number of them are lit" in result.out
    assert "makes it solvable: B1" in result.out


@pytest.mark.parametrize(
    ("board", "count"), [("-x-|xxx|-x-", 1), ("../..", 0), ("--x|-xx", 1), ("-x-", 3)]
)
def test_boards_that_look_like_options_or_paths(run, board, count):
    assert objects(run("solve", board, "--json"))[0]["count"] == count


def test_all_shortest_solutions(run, monkeypatch):
    (record,) = objects(run("solve", "--all-on", 5, "--all", "--json"))
    assert (len(record["solutions"]), record["complete"]) == (4, True)
    monkeypatch.setattr(solve_command, "MOST_LISTED", 3)
    assert (
        "3 shortest solutions listed; there may be more" in run("solve", "--all-on", 5, "--all").out
    )


@pytest.mark.parametrize(
    "option", [["--any"], ["--time-limit", "1e-9"], ["--all", "--time-limit", "1e-9"]]
)
def test_an_unproven_answer_says_so(run, option):
    result = run("solve", "--all-on", 39, *option)
    assert result.status == 0
    assert "not proven shortest (at least" in result.out


def test_a_pack_gets_a_result_each_and_a_count(run):
    pack = f"One\n##./#../...\nTwo\n{IMPOSSIBLE}\nThree \x1b[2J\n#./.\nFour\n#/"
    result = run("solve", "-", stdin=pack)
    assert result.status == 2
    assert result.out.endswith("4 boards: 2 solvable, 1 impossible, 1 not read\n")
    assert result.err.startswith("unlit: Three \\x1b[2J: line 6")
    records = objects(run("solve", "--json", stdin=pack))
    assert [record.get("solvable", "error") for record in records] == [True, False, "error", True]


def test_a_stray_blank_line_is_pointed_out(run):
    assert "a blank line ends a board" in run("solve", stdin="#..\n\n...\n..#").err


@pytest.mark.parametrize(
    "options",
    [
        "--size 5",
        "--size 1x4",
        "--size 1",
        "--size 3x4 --codes",
        "--rules merlin",
        "--rules cube",
        "--shape ring --size 9 --states 4 --goal same",
        "--shape hexagon --pattern random",
        "--shape row --size 6 --goal on",
        "--shape .##/###/##. --pattern x --wrap",
        "--size 2x3 --goal '#../.##' --pattern .#./.##/...",
        f"--rules {EXAMPLES / 'cubes.toml'}",
    ],
)
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_solve_reads_what_deal_prints(run, options, form):
    args = ["deal", *shlex.split(options), "--count", 5, "--seed", 1]
    pars = [record["par"] for record in objects(run(*args, "--json"))]
    solved = run("solve", "-", "--json", stdin=run(*args, *form).out)
    assert solved.status == 0
    assert [record["count"] for record in objects(solved)] == pars


def test_the_first_deal_is_the_librarys(run):
    (record,) = objects(run("deal", "--size", "4x6", "--par", 5, "--seed", 9, "--json"))
    board = unlit.deal(Rules.grid(4, 6), par=5, seed=9)
    assert record == {"board": str(board).replace("\n", "/"), "code": board.code, "par": 5}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("solve '#.#/.q./#.#'", "line 1, column 6: unknown symbol 'q'"),
        ("solve 'O#/#O'", "--lit 'O'"),
        ("solve 012/210", "--states"),
        ("solve levels.txt", "no such file: levels.txt"),
        ("solve 'my levels/one'", "no such file"),
        ("solve --jsno", "No such option"),
        ("solve '#.' --size 3", "1x2, but the rules are for 3x3"),
        ("solve '#.' --all-on 3", "not both"),
        ("solve '#.' --all --any", "contradicts"),
        ("solve '#.' --time-limit nan", "0 or more"),
        ("solve '#.' --pattern random", "needs --seed"),
        ("solve '#.' --output answer.gif", ".svg, .png or .pbm"),
        ("solve '#.' --output ''", "--output needs a file's name"),
        ("solve '#.' --checkpoint ''", "--checkpoint needs a file's name"),
        ("solve '#.' --output nowhere/answer.svg", "no such folder"),
        ("solve --all-on 50001", "50,000"),
        (f"solve {unlit.deal(seed=1).code} --wrap", "drop the choice made with --wrap"),
        ("deal --rules tiger", "classic, mini, 2000, cube, deluxe, deluxe-x, merlin, xl25"),
        ("deal --rules merlin --states 3", "states contradicts the rules"),
        ("deal --shape cube --wrap", "cannot wrap"),
        ("deal --shape '##/#.' --size 3", "contradicts"),
        ("deal --size 3 --goal '##/##'", "in the goal"),
        ("deal --par 16", "no board has par 16"),
        ("deal --size 3000", "--output"),
        ("analyze --size five", "ROWSxCOLUMNS"),
        (f"explain {unlit.deal(Rules.named('mini'), seed=1).code}", "classic rules"),
        ("slove", "no such command"),
    ],
)
def test_bad_input_gets_one_line(run, args, cause):
    result = run(*shlex.split(args))
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_a_crash_is_not_taken_for_an_impossible_board(run, monkeypatch):
    monkeypatch.setattr(solve_command, "solving", lambda *_, **__: 1 / 0)
    assert run("solve", "#").status == 70


@pytest.mark.parametrize("command", ["", "play", "solve", "deal", "analyze", "explain", "records"])
def test_help_has_examples(run, command):
    assert "Examples:\n" in run(*command.split(), "--help").out


@pytest.mark.parametrize("board", ["##./#.#/.##", IMPOSSIBLE, EXAMPLES / "levers.json"])
def test_pictures(run, tmp_path, board):
    for name in ("answer.svg", "answer.png"):
        assert (
            "presses" not in objects(run("solve", board, "--json", "--output", tmp_path / name))[0]
        )
    assert "<circle" in (tmp_path / "answer.svg").read_text()
    mark = (255, 107, 139) if board == IMPOSSIBLE else (53, 208, 255)
    assert mark in {colour for _, colour in Image.open(tmp_path / "answer.png").getcolors(2**16)}


def test_large_boards_go_in_and_out_as_pbm(run, tmp_path):
    board, answer = tmp_path / "board.pbm", tmp_path / "answer.pbm"
    assert run("deal", "--size", "2500x2001", "--seed", 1, "--output", board).status == 0
    assert "too large to draw" in run("solve", board, "--output", answer).out
    dealt, presses = (unlit.parse(path.read_bytes()) for path in (board, answer))
    assert dealt.press(presses.lights).is_solved
    assert "overwrite" in run("solve", board, "--output", board).err


@pytest.mark.slow
def test_analyze(run):
    (record,) = objects(run("analyze", "--json"))
    assert record["par_distribution"] == CLASSIC_PARS
    assert (record["solvable_boards"], record["chase_table"]["00111"]) == (2**23, "00010")
    (large,) = objects(run("analyze", "--size", 287, "--json"))
    assert (large["nullity"], large["solvable_boards"], large["worst_par"]) == (
        NULLITY[286],
        None,
        None,
    )
    assert objects(run("analyze", "--size", 3, "--states", 6, "--json"))[0]["rank"] is None
    text = run("analyze").out
    assert all(
        words in text for words in ["(1 in 4)", "Quiet patterns", "if B5 is lit, press B1 E1"]
    )


@pytest.mark.parametrize("size", [3, 5, 8])
def test_the_steps_that_explain_prints_clear_the_board(run, size):
    board = unlit.deal(Rules.grid(size), seed=1)
    lines = run("explain", str(board)).out.splitlines()
    presses = [name for line in lines if line.startswith("Row ") for name in line.split()[3:]]
    assert board.press(*presses).is_solved


def test_explain_finds_a_board_impossible(run):
    result = run("explain", IMPOSSIBLE)
    assert (result.status, "so the board is impossible" in result.out) == (1, True)


def test_records(run, database):
    assert "No finished rounds" in run("records").out
    board = unlit.parse("##./#../...")
    rounds.play(database, rounds.start(database, board).id, "a", [1, 1, 0])
    (record,) = objects(run("records", "--json"))
    expected = {
        "board": "##./#../...",
        "code": board.code,
        "par": 1,
        "clicks": 3,
        "assisted": False,
    }
    assert record.items() >= expected.items()
    assert run("records").out.splitlines()[1].split()[:4] == ["3x3", "1", "100%", "0%"]


@pytest.mark.parametrize("name", ["torches.toml", "cubes.toml", "levers.json", "board.csv"])
def test_examples_get_their_par(run, name):
    board = unlit.parse((EXAMPLES / name).read_bytes())
    assert (
        objects(run("solve", EXAMPLES / name, "--json"))[0]["count"]
        == pars_of(board.rules)[lights_of(board)]
    )


def test_examples_do_as_their_comments_say(run):
    assert run("solve", EXAMPLES / "floor.txt", "--goal", "on").status == 0
    assert run("solve", EXAMPLES / "pack.txt").out.endswith("2 solvable, 1 impossible\n")
