import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from unlit import Pack, Rules, parse

from reference import lights_of, pars_of

FAULTY = """
title = "Faulty"

[[levels]]
title = "Corner"
board = "##./#../..."
par = 1

[[levels]]
title = "Turned"
board = ".../..#/.##"

[[levels]]
title = "Boast"
board = ".#./###/.#."
par = 99

[[levels]]
title = "Lone\\u001b[31m"
board = "#..../...../...../...../....."
"""


def records(result):
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.mark.parametrize("name", ["pack.toml", "pack.JSON"])
def test_a_dealt_pack_holds_the_boards_that_were_printed_and_passes_its_check(run, tmp_path, name):
    options = ["--size", 3, "--par", "2-6", "--count", 10, "--distinct", "--seed", 3, "--json"]
    dealt = records(run("deal", *options, "--output", tmp_path / name))
    assert dealt == records(run("deal", *options))
    pack = Pack.read(tmp_path / name)
    assert [level.board.code for level in pack] == [record["code"] for record in dealt]
    pars = [pars_of(Rules.grid(3))[lights_of(level.board)] for level in pack]
    assert [level.par for level in pack] == pars == [2, 2, 3, 3, 4, 4, 5, 5, 6, 6]
    checked = run("check", tmp_path / name)
    assert (checked.status, checked.out.splitlines()[-1]) == (0, "10 levels: nothing wrong")


def test_writing_a_pack_does_not_change_what_a_seed_deals(run, tmp_path):
    options = ["deal", "--par", 6, "--count", 3, "--seed", 1]
    assert run(*options).out == run(*options, "--output", tmp_path / "pack.toml").out


def test_several_boards_make_a_contact_sheet(run, tmp_path):
    for name in ("sheet.svg", "sheet.png"):
        assert run("deal", "--size", 3, "--par", "2-4", "--output", tmp_path / name).status == 0
    texts = [node.text for node in ElementTree.parse(tmp_path / "sheet.svg").findall("{*}text")]
    assert texts == ["Board 1", "par 2", "Board 2", "par 3", "Board 3", "par 4"]
    with Image.open(tmp_path / "sheet.png") as image:
        assert image.width > 2 * image.height


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--par 12-3", "starts at 1 or more and rises"),
        ("--par 0-3", "starts at 1 or more and rises"),
        ("--par 3-", "a range such as 3-12"),
        ("--par 1-99999999", "too many pars"),
        ("--par 16-18", "no board of par 16 to 18"),
        ("--size 3 --par 1 --count 4 --distinct", "only 3 distinct boards of par 1"),
        ("--size 3x4 --symmetry quarter-turn", "no quarter-turn symmetry"),
        ("--size 6 --par 3 --symmetry mirror", "no symmetric board of par 3"),
        ("--size 30 --wrap --distinct", "too large to compare"),
        ("--count 1001", "too many levels"),
    ],
)
def test_a_deal_that_cannot_be_made_leaves_the_old_file(run, tmp_path, options, cause):
    path, old = tmp_path / "pack.toml", '[[levels]]\nboard = "#"'
    path.write_text(old)
    result = run("deal", *options.split(), "--output", path, "--force")
    assert (result.status, result.out, path.read_text()) == (2, "", old)
    assert cause in result.err


def test_check_reports_each_fault_as_json(run):
    result = run("check", "-", "--json", stdin=FAULTY)
    keys = ("solvable", "par", "stated_par", "same_as", "greedy_wins")
    assert [tuple(record[key] for key in keys) for record in records(result)] == [
        (True, 1, 1, None, 1.0),
        (True, 1, None, 1, 1.0),
        (True, 1, 99, None, 1.0),
        (False, None, None, None, None),
    ]
    assert records(result)[3]["slips"] == {"A1": [0], "E1": [1], "A5": [1], "E5": [1]}
    assert result.status == 1


def test_check_reports_each_fault_in_words(run, tmp_path):
    result = run("check", "-", "--output", tmp_path / "sheet.svg", stdin=FAULTY)
    words = " ".join(result.out.split())
    assert "Level 2 (Turned): It is level 1 again" in words
    assert "Level 3 (Boast): Its par is 1, not 99 as stated." in words
    assert "A1, E1, A5, E5" in words
    assert "proxy for ease, not measured on people" in words
    assert words.endswith("4 levels: 1 impossible, 1 repeated, 1 with the wrong par")
    assert "\x1b" not in result.out
    texts = [node.text for node in ElementTree.parse(tmp_path / "sheet.svg").findall("{*}text")]
    assert texts[:2] + texts[-1:] == ["1. Corner", "par 1", "no solution"]


@pytest.mark.parametrize(
    "text",
    [
        '{"board": ".#./###/.#.", "par": 99}',
        '[{"code": "u1-aabqhqfamceha", "par": 1}]',
        "Board 1, par 99\n.#.\n###\n.#.",
        '{"levels": [{"board": ".#./###/.#.", "solution": [["A1", 1]]}]}',
        '{"levels": [{"board": ".#./###/.#.", "solution": [["Z9", 1]]}]}',
        "##.\n...\n\n.#\n.#\n..\n\n##.\n...",
    ],
)
def test_one_fault_in_any_file_of_boards_fails_the_check(run, text):
    assert run("check", "-", stdin=text).status == 1


def test_a_level_that_cannot_be_read_keeps_its_number(run):
    levels = [{"board": "#./."}, {"board": "##/#."}, {"board": ".#/##"}]
    result = run("check", "-", "--json", stdin=json.dumps({"levels": levels}))
    assert ["error" in record for record in records(result)] == [True, False, False]
    assert (records(result)[2]["same_as"], result.status) == (2, 2)


def test_a_par_that_cannot_be_proven_in_time_is_neither_confirmed_nor_denied(run):
    board = parse("/".join(["#" * 39] * 39))
    level = json.dumps({"code": board.code, "par": 561})
    result = run("check", "-", "--json", "--time-limit", 1e-9, stdin=level)
    assert (records(result)[0]["par"], result.status) == (None, 3)


def test_the_example_pack_is_sound(run):
    assert run("check", Path(__file__).parents[2] / "examples" / "levels.toml").status == 0


@pytest.mark.parametrize("options", [[], ["--distinct"]])
def test_a_range_may_run_past_the_worst_par(run, options):
    worst = max(pars_of(Rules.grid(3)).values())
    result = run("deal", "--size", "3", "--par", "7-12", "--seed", "1", "--json", *options)
    pars = [record["par"] for record in records(result)]
    assert (len(pars), set(pars)) == (6, set(range(7, worst + 1)))
    assert "no board of par 10, 11 or 12" in result.err


@pytest.mark.parametrize("precious", [FAULTY, "[project]\nname = 'game'\n"])
def test_a_deal_replaces_a_dealt_pack_and_nothing_else(run, tmp_path, precious):
    path = tmp_path / "pack.toml"
    for count in (2, 3):
        run("deal", "--count", count, "--output", path)
        assert len(Pack.read(path)) == count
    path.write_text(precious)
    assert run("deal", "--output", path).status == 2
    assert path.read_text() == precious


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        ('board = "../.."', "already solved"),
        (f'board = "{"#" * 401}"', "400 lights"),
        (f'board = "#./.."\ntitle = "{"Long" * 30}"', "characters in a title"),
    ],
    ids=["solved", "large", "wordy"],
)
def test_check_names_a_level_that_the_game_would_refuse(run, tmp_path, level, cause):
    (tmp_path / "pack.toml").write_text(f"[[levels]]\n{level}")
    out = " ".join(run("check", tmp_path / "pack.toml").out.split())
    assert cause in out
    assert "1 not playable in unlit" in out


def test_a_level_that_cannot_be_read_is_named(run, tmp_path):
    (tmp_path / "pack.toml").write_text(FAULTY.replace(".../..#/.##", ".../..z/.##"))
    result = run("play", tmp_path / "pack.toml", "--no-browser")
    assert "level 2 ('Turned')" in result.err
    with pytest.raises(ValueError, match=r"pass Path\('pack.toml'\)"):
        Pack.read("pack.toml")
