import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from unlit import Pack

STORED = Path(__file__).parents[1] / "stored" / "packs"
EDITED = """
title = "Mine"
note = "By hand"

[[levels]]
title = "Cross"
note = "Press the middle."
board = ".#./###/.#."
par = 4 # before the edit
solution = [["A1", 1]]

[[levels]]
board = "##./#../..."
solution = [["A1", 1], ["B2", 1], ["B2", 1]]
"""
IMPOSSIBLE = "#..../...../...../...../....."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text(EDITED)


@pytest.mark.parametrize("name", ["all.json", "all.TOML"])
def test_files_are_joined_in_order_and_what_was_stale_is_replaced(run, name):
    Path("more.txt").write_text("Board 1, par 7\n##\n##\n\nTurned\n...\n..#\n.##\n")
    result = run("pack", "mine.toml", "more.txt", "-", "--output", name, stdin="#")
    pack = Pack.read(Path(name))
    assert (result.status, pack.title, pack.note) == (0, "Mine", "By hand")
    assert [(level.title, level.note, level.par) for level in pack] == [
        ("Cross", "Press the middle.", 1),
        (None, None, 1),
        ("Board 1, par 4", None, 4),
        ("Turned", None, 1),
        (None, None, 1),
    ]
    for note in [
        "mine.toml, Level 1 (Cross): its par is now 1, not 4",
        "mine.toml, Level 1 (Cross): its solution did not solve it",
        "mine.toml, Level 2: its solution was not the shortest",
        "its title is now 'Board 1, par 4'",
        "more.txt, Level 2 (Turned): it is the same puzzle as mine.toml, Level 2",
    ]:
        assert note in result.err
    checked = map(json.loads, run("check", name, "--json").out.splitlines())
    assert all(r["par"] == r["stated_par"] and r.get("solution_works", True) for r in checked)


def test_a_second_packs_title_is_not_dropped_in_silence(run):
    Path("other.toml").write_text('title = "Other"\n[[levels]]\nboard = "#"')
    result = run("pack", "mine.toml", "other.toml", "--output", "all.json")
    assert "the pack's title is 'Mine', so 'Other' is left out" in result.err


@pytest.mark.parametrize(
    ("boards", "status", "named"),
    [
        (["#", IMPOSSIBLE], 1, ["Level 2 (T): it has no solution"]),
        (["#./.", IMPOSSIBLE], 2, ["Level 1 (T): ", "Level 2 (T): it has no solution"]),
        (["#", "/".join(["#" * 39] * 39)], 3, ["Level 2 (T): its par is from"]),
    ],
    ids=["impossible", "unreadable", "slow"],
)
def test_a_faulty_level_is_named_and_nothing_is_written(run, boards, status, named):
    text = json.dumps({"levels": [{"title": "T", "board": board} for board in boards]})
    result = run("pack", "-", "--output", "out.json", "--time-limit", 1e-9, stdin=text)
    assert (result.status, result.out, Path("out.json").exists()) == (status, "", False)
    assert all(words in result.err for words in named)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("mine.toml", "--output"),
        ("mine.toml --output out.txt", "must end in .toml"),
        ("mine.toml --output out.json --answers", "--answers is for"),
        ("mine.toml missing.toml --output out.json", "no such file: missing.toml"),
        ("mine.toml bad.toml --output out.json", "in bad.toml, line 1"),
        ("mine.toml --output nowhere/out.json", "cannot write"),
        ("half.json --output out.toml", "half of a character"),
        ("many.txt --output out.json", "1,000 levels at most"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused(run, options, cause):
    Path("half.json").write_text(json.dumps({"levels": [{"title": "\ud800", "board": "#"}]}))
    Path("bad.toml").write_text("[[levels]")
    Path("many.txt").write_text("#./..\n\n" * 1001)
    result = run("pack", *options.split())
    assert (result.status, list(Path().glob("out.*"))) == (2, [])
    assert cause in result.err


def test_an_export_can_be_made_again_after_its_source_changes(run):
    assert run("pack", "mine.toml", "--output", "out.json").status == 0
    Path("mine.toml").write_text(EDITED.replace("Cross", "Plus"))
    assert run("pack", "mine.toml", "--output", "out.json").status == 0
    assert Pack.read(Path("out.json"))[0].title == "Plus"


@pytest.mark.parametrize("command", [["deal"], ["pack", "mine.toml"]], ids=" ".join)
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("pack.toml", 'board = "..', 'board = "##'),
        ("pack.toml", "par = 1\n", ""),
        ("pack.toml", ".../#../##.", "##./#../..."),  # whose par is 1 too
        ("pack.toml", 'size = "3x3"', 'title = "Mine"\nsize = "3x3"'),
        ("pack.toml", "par = 1\n", "par = 1 # a warm-up\n"),
        ("pack.toml", 'size = "3x3"', 'size = "3x3"\nstates = 2'),
        ("pack.json", '"board": "..', '"board": "##'),
        ("pack.json", '"quiet":[]', '"quiet":[[0]]'),
        ("pack.json", "{\n", "{"),
        ("pack.json", "{\n", "not JSON"),
    ],
)
def test_an_edited_pack_is_replaced_only_by_force(run, command, name, old, new):
    path = Path(name)
    assert run("pack", "...#..##.", "--size", 3, "--output", path).status == 0
    edited = path.read_text().replace(old, new)
    assert edited != path.read_text()
    path.write_text(edited)
    result = run(*command, "--output", path)
    assert (result.status, path.read_text()) == (2, edited)
    assert "--force" in result.err
    assert run(*command, "--output", path, "--force").status == 0
    assert path.read_text() != edited


def test_a_deal_keeps_titles_even_where_unlit_wrote_them(run):
    assert run("pack", "mine.toml", "--output", "tidy.toml").status == 0
    assert "titles or notes" in run("deal", "--output", "tidy.toml").err


def test_a_deal_keeps_a_pack_that_was_tidied_in_place(run):
    Path("drawn.toml").write_text('[[levels]]\nboard = "##./#../..."')
    assert run("pack", "drawn.toml", "--output", "drawn.toml", "--force").status == 0
    assert run("pack", "drawn.toml", "--output", "drawn.toml").status == 0
    assert "--force" in run("deal", "--output", "drawn.toml").err


def test_a_toml_with_no_checksum_is_judged_by_its_pars(run):
    text = Pack.read("##./#../...").to_toml()
    for written, status in (text, 0), (text.replace("##./", "###/"), 2):
        Path("old.toml").write_text(written)
        assert run("deal", "--output", "old.toml").status == status


def test_a_contact_sheet_keeps_a_title_with_no_spaces_and_names_what_it_cannot_draw(run):
    Path("mine.toml").write_text(EDITED.replace("Cross", "é" + "灯" * 30), "utf-8")
    assert "the font lacks '灯'" in run("pack", "mine.toml", "--output", "sheet.png").err
    assert "font" not in run("pack", "mine.toml", "--output", "sheet.svg").err
    assert "1. é灯灯灯" in Path("sheet.svg").read_text("utf-8")


@pytest.mark.parametrize("path", sorted(STORED.glob("dealt-*")), ids=lambda path: path.name)
def test_a_pack_that_a_release_dealt_may_be_replaced(run, path):
    assert run("deal", "--output", shutil.copy(path, ".")).status == 0


@pytest.mark.parametrize("name", ["format-1.toml", "format-1.json", "mixed-with-hints.json"])
def test_a_pack_of_every_kind_that_a_release_wrote_may_be_replaced(run, name):
    assert run("pack", "mine.toml", "--output", shutil.copy(STORED / name, ".")).status == 0


def test_a_contact_sheet_shows_presses_only_when_asked(run):
    for options, presses in ([], 0), (["--answers"], 2):
        assert run("pack", "mine.toml", "--output", "sheet.svg", *options).status == 0
        sheet = ElementTree.parse("sheet.svg")
        assert [node.text for node in sheet.findall("{*}text")][:2] == ["1. Cross", "par 1"]
        assert len(sheet.findall("{*}circle[@fill='#35d0ff']")) == presses
