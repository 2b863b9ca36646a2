import json
import re
from xml.etree import ElementTree

import pytest

import unlit
from unlit import Board, Rules

NAMES = ["a_b & 50%", "\\input{x} $#", "<b>*x*|[y]~^", "é中", "two\nlines"]
AWKWARD = Board.all_on(Rules.from_wiring({name: NAMES[: n + 1] for n, name in enumerate(NAMES)}))


def test_the_system_the_steps_and_the_result_are_printed(run):
    result = run("explain", "#./..", "--algebra")
    assert result.status == 0
    for words in (
        "1. Light A1: A1 + B1 + A2 = 1",
        "1  1  1  1  0 | 1",
        "1. Add row 1 to row 2, to clear A1 from it. Row 2 now says A2 + B2 = 1.",
        "The solution: A1 B1 A2.",
        "3 presses, proven shortest",
    ):
        assert words in result.out


def test_an_impossible_board_ends_in_its_proof(run):
    result = run("explain", "#.", "--algebra")
    assert result.status == 1
    assert "Row 2 says 0 = 1" in result.out
    assert "these lights' equations: A1 B1." in result.out


def test_json_has_a_line_for_each_board_and_a_bad_one_does_not_stop_the_rest(run):
    boards = "One\n12/\n\nLarge\n" + "1" * 26 + "\n\nTwo\n11/\n"
    result = run("explain", "-", "--algebra", "--json", "--states", 3, stdin=boards)
    one, two = map(json.loads, result.out.splitlines())
    assert (result.status, two["solvable"]) == (2, True)
    assert "Large: this board is too large" in result.err
    assert one == {
        "title": "One",
        "solvable": False,
        "lights": ["A1", "B1"],
        "buttons": ["A1", "B1"],
        "matrix": [[1, 1, 2], [1, 1, 1]],
        "steps": [["add", 1, 0, 2]],
        "reduced": [[1, 1, 2], [0, 0, 2]],
    }


def test_latex_is_a_whole_document_in_ascii_with_its_names_escaped(run, tmp_path):
    result = run("explain", AWKWARD.code, "--algebra", "--output", tmp_path / "a.tex")
    text = (tmp_path / "a.tex").read_text("ascii")
    assert (result.status, result.out) == (0, "")
    assert text.startswith(r"\documentclass")
    assert text.endswith("\\end{document}\n")
    assert r"Light a\_b \& 50\%:" in text
    assert r"Light \textbackslash{}input\{x\} \$\#:" in text
    assert r"\'{e}\allowbreak(U+4E2D)" in text
    assert re.findall(r"\\begin\{(\w+)", text)[1:] == re.findall(r"\\end\{(\w+)", text)[:-1]
    for columns, rows in re.findall(r"\{tabular\}\{([rc|]+)\}\n(.*?)\\end", text, re.DOTALL):
        widths = {row.count("&") + 1 for row in rows.split(r"\\")[:-1]}
        assert widths == {len(columns.replace("|", ""))}


def test_markdown_holds_every_board_with_its_names_escaped(run, tmp_path):
    boards = f"{AWKWARD.code}\n{unlit.parse('#.').code}\n"
    assert run("explain", "--algebra", "--output", tmp_path / "a.md", stdin=boards).status == 1
    text = (tmp_path / "a.md").read_text("utf-8")
    assert text.count("## The result") == 2
    assert r"Light \<b\>\*x\*\|\[y\]\~^:" in text
    assert "| 1 | **1** | 1 | 1 |" in text


def test_a_notebook_gets_html_in_which_names_stay_text():
    page = ElementTree.fromstring(f"<div>{unlit.eliminate(AWKWARD)._repr_html_()}</div>")
    assert (page.find(".//b"), len(page.findall("table")[-1].findall(".//mark"))) == (None, 5)
    assert all(name in "".join(page.itertext()) for name in NAMES[:4])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("#. --json", "--json needs --algebra"),
        ("#. --output a.md", "--output needs --algebra"),
        ("#. --algebra --output a.pdf", ".md or .tex"),
        ("#. --algebra --output missing/a.md", "cannot write"),
        ("board.md --algebra --output board.md", "own file"),
        ("10 --algebra --states 6 --output board.md", "6 is not prime"),
    ],
)
def test_a_refusal_writes_nothing(run, tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board.md").write_text("#.")
    result = run("explain", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert words in result.err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["#."]
