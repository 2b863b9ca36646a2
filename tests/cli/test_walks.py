import json
import re

import pytest

import unlit

WALK = ("--mode", "walk")


def test_an_answer_is_a_path_and_runs(run):
    result = run("solve", ".#./__#", *WALK, "--at", "A1", "--exit", "C1")
    assert result.status == 0
    assert result.out.splitlines()[1:] == [
        "Start: A1. Exit: C1",
        "Board      Steps",
        "  A B C      A   B    C",
        "1 . # .    1 S → 1 → 2,4",
        "2     #               ↕",
        "           2          3",
        "",
        "Walk: right 2, down 1, up 1",
        "4 steps, proven shortest",
    ]


def test_json_lists_the_cells_entered(run):
    record = json.loads(run("solve", ".#./__#", *WALK, "--at", "a1", "--exit", "C1", "--json").out)
    assert record["moves"] == [["B1", 1], ["C1", 1], ["C2", 1], ["C1", 1]]
    assert (record["count"], record["minimal"]) == (4, True)


def test_impossible_has_its_reason_and_its_status(run):
    result = run("solve", "._#", *WALK, "--at", "A1", "--json")
    assert (result.status, json.loads(result.out)["solvable"]) == (1, False)
    assert "C1 is wrong, and it cannot be reached" in json.loads(result.out)["reason"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--at", "A1"), "is for the mode walk, not free; choose it with --mode 'walk'"),
        (("--mode", "lit-only", "--once"), "is for the mode walk, not lit-only"),
        ((*WALK, "--at", "B1"), "the start B1 is a hole"),
        ((*WALK, "--exit", "C9"), "the exit 'C9' is not on the board"),
        ((*WALK, "--at", "A1", "--once"), "draw it as already flipped"),
        ((*WALK, "--all"), "not available in the mode walk"),
    ],
)
def test_what_makes_no_walk_is_refused(run, arguments, cause):
    result = run("solve", "#_#/###", *arguments)
    assert result.status == 2
    assert cause in result.err


def test_a_record_may_name_its_start_but_a_time_is_not_one(run):
    assert unlit.parse('{"board": "#./.#", "at": "2027-01-01", "exit": 0}').rules.at is None
    assert unlit.parse('{"board": "#./.#", "mode": "walk", "at": "B1"}').rules.at == "B1"
    assert run("solve", "-", stdin='{"board": "#./.#", "at": "B1"}').status == 2
    assert run("solve", "-", *WALK, stdin='{"board": "#./.#", "at": [0, 1]}').status == 2


@pytest.mark.parametrize("kind", ["toml", "json"])
@pytest.mark.parametrize("options", [("--exit", "C2"), ("--once",), ("--pattern", "plus")])
def test_a_dealt_pack_reads_back_and_checks(run, tmp_path, kind, options):
    file = tmp_path / f"floors.{kind}"
    arguments = ("--size", 3, "--at", "A1", "--par", "3-5", "--count", 3, "--distinct", "--seed", 1)
    assert run("deal", *WALK, *arguments, *options, "--output", file).status == 0
    for level in unlit.Pack.read(file):
        rules = level.board.rules
        assert (rules.at, rules.once) == ("A1", "--once" in options)
        assert rules.shape.pattern == ("plus" if "plus" in options else "self")
    assert run("check", file).status == 0


def test_check_turns_the_start_with_the_floor_and_names_a_wrong_start(run):
    def pack(*levels):
        tables = (f'[[levels]]\nboard = "{board}"\nat = "{at}"\n' for board, at in levels)
        return 'mode = "walk"\n' + "".join(tables)

    levels = pack((".#/##", "A1"), (".#/##", "B1"), ("#./##", "B1"))
    records = map(json.loads, run("check", "-", "--json", stdin=levels).out.splitlines())
    assert [record["same_as"] for record in records] == [None, None, 1]
    result = run("check", "-", stdin="once = true\n" + levels)
    assert result.status == 2
    assert "already flipped" in result.out + result.err


def test_a_picture_numbers_each_step_at_a_point_of_its_own():
    board = unlit.Board(unlit.Rules.grid(1, 3, mode="walk", at="A1", exit="B1"), "..#")
    picture = unlit.solve(board)._repr_svg_()
    labels = re.findall(r'<text x="([0-9.]+)" y="([0-9.]+)"[^>]*fill="#11141c">(\w+)<', picture)
    assert [text for _, _, text in labels] == ["EXIT", "S", "1", "2", "3"]
    assert len({(x, y) for x, y, _ in labels}) == len(labels)
