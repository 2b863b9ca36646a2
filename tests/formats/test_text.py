import io
import random
from itertools import islice

import pytest
from dressing import random_pack
from hypothesis import given, settings
from hypothesis import strategies as st

import unlit
from unlit import Board, ParseError, Rules
from unlit.formats.options import Options
from unlit.formats.reader import read_text
from unlit.model import limits

from reference import random_board

BOARD = Board(Rules.grid(3, 4), [[1, 1, 0, 1], [0, 0, 0, 0], [0, 1, 1, 0]])
TEXT = "##.#\n....\n.##."
CSV = "1,1,0,1\n0,0,0,0\n0,1,1,0"


def written(lit, dark, gap=""):
    return "\n".join(gap.join({"#": lit, ".": dark}[c] for c in row) for row in TEXT.split())


NOTATIONS = [
    TEXT,
    CSV,
    *(written("1", "0", gap) for gap in ["", " ", "  ", ", ", ";", "\t", "\xa0"]),
    *(written(*pair) for pair in ["x.", "X.", "*.", "O.", "O·", "x-", "💡⬛", "●.", "#0"]),
    written("💡", "⬛\ufe0f"),
    written("#", ".", " "),
    written("on", "off", " "),
    written("TRUE", "FALSE", ","),
    written("1.0", "0.0", ","),
    written("1.000e+00", "0.000e+00", " "),
    written('"1"', '"0"', ","),
    "##.#/..../.##.",
    "xx-x|----|-xx-|",
    "|xx-x|----|-xx-|",
    "1 1 0 1 / 0 0 0 0 / 0 1 1 0",
    "1 1 0 1; 0 0 0 0; 0 1 1 0",
    "[[1,1,0,1],[0,0,0,0],[0,1,1,0]]",
    "mat = [[1,1,0,1],[0,0,0,0],[0,1,1,0]]",
    "lights = [\n  [1, 1, 0, 1],  # top row\n  [0, 0, 0, 0],\n  [0, 1, 1, 0],\n]",
    "const board = [[true,true,false,true],[false,false,false,false],[false,true,true,false]];",
    "[1 1 0 1; 0 0 0 0; 0 1 1 0]",
    "A = [1 1 0 1\n     0 0 0 0\n     0 1 1 0];",
    "{{1,1,0,1},{0,0,0,0},{0,1,1,0}}",
    "[[1 1 0 1]\n [0 0 0 0]\n [0 1 1 0]]",
    "[[1. 1. 0.\n  1.]\n [0. 0. 0.\n  0.]\n [0. 1. 1.\n  0.]]",
    "array([[1, 1, 0, 1],\n       [0, 0, 0, 0],\n       [0, 1, 1, 0]], dtype=uint8)",
    "board = np.array([[1, 1, 0, 1], [0, 0, 0, 0], [0, 1, 1, 0]])",
    "[1,1,0,1],\n[0,0,0,0],\n[0,1,1,0]",
    "((1,1,0,1),(0,0,0,0),(0,1,1,0))",
    '["##.#", "....", ".##."]',
    '{"board": "##.#/..../.##.", "par": 3}',
    TEXT.replace("\n", "\n\n"),
    f"Level 1\n{TEXT}\nend",
    f"Level 1: {TEXT.replace(chr(10), '/')}",
    f"[Level 1]\n\n{TEXT}",
    f"1\n{CSV}",
    f"3\n{written('1', '0')}",
    f"3 4\n{written('1', '0', ' ')}",
    f"1\n\n{TEXT}",
    f"3x4\n{TEXT}",
    "# my board\n##.#\n// the dark row\n....\n.##.  # the last row",
    f"```text\n{TEXT}\n```",
    "|   | A | B | C | D |\n|---|---|---|---|---|\n"
    "| 1 | x | x | . | x |\n| 2 | . | . | . | . |\n| 3 | . | x | x | . |",
    "| 1 | 1 | 0 | 1 |\n|:-:|:-:|:-:|:-:|\n| 0 | 0 | 0 | 0 |\n| 0 | 1 | 1 | 0 |",
    "| | | | |\n|-|-|-|-|\n|1|1|0|1|\n|0|0|0|0|\n|0|1|1|0|",
    "A | B | C | D\n--|---|---|--\n1 | 1 | 0 | 1\n0 | 0 | 0 | 0\n0 | 1 | 1 | 0",
    "| 1 | 2 | 3 | 4 |\n|---|---|---|---|\n| x | x |   | x |\n|   |   |   |   |\n|   | x | x |   |",
    "+-+-+-+-+\n|#|#|.|#|\n+-+-+-+-+\n|.|.|.|.|\n+-+-+-+-+\n|.|#|#|.|\n+-+-+-+-+",
    "| Hall | | | |\n|---|---|---|---|\n|1|1|0|1|\n|0|0|0|0|\n|0|1|1|0|",
    "+----+\n|##.#|\n|....|\n|.##.|\n+----+",
    "| # # . # |\n| . . . . |\n| . # # . |",
    *(f"{title}\n{TEXT}" for title in ["Box", "XOR", "Box 2", "A", "#1", "1-1", "Easy\n----"]),
    ",A,B,C,D\n1,1,1,0,1\n2,0,0,0,0\n3,0,1,1,0",
    ",0,1,2,3\n0,1,1,0,1\n1,0,0,0,0\n2,0,1,1,0",
    "row,c1,c2,c3,c4\nr1,1,1,0,1\nr2,0,0,0,0\nr3,0,1,1,0",
    ",1,2,3,4\nA,x,x,,x\nB,,,,\nC,,x,x,",
    ",A,B,C,D\n1,1,1,,1\n2,,,,\n3,,1,1,",
    ",A,B,C,D\n1,1,1,0,1\n,,,,\n2,0,0,0,0\n\n3,0,1,1,0",
    "A,1,1,0,1\nB,0,0,0,0\nC,0,1,1,0",
    "Row 1: 1 1 0 1\nRow 2: 0 0 0 0\nRow 3: 0 1 1 0",
    f"A,B,C,D\n{CSV}",
    "  A B C D\n1 # # . #\n2 . . . .\n3 . # # .",
    "1. 1 1 0 1\n2. 0 0 0 0\n3. 0 1 1 0",
    written("1.", "0.", " "),
    "1,1,,1\n,,,\n,1,1,",
    "x\tx\t\tx\n\t\t\t\n\tx\tx\t",
    f"My board,,,\n,,,\n{CSV}\n,,,",
    ",,,,,\n,1,1,0,1,\n,0,0,0,0,\n,0,1,1,0,",
    f"sep=,\n{CSV}",
    f"/* the old board:\n#..#\n*/\n{TEXT}",
    "int b[3][4] = {{1,1,0,1}, /* dark row */ {0,0,0,0}, {0,1,1,0}};",
    "Level 1: [[1,1,0,1],[0,0,0,0],[0,1,1,0]]",
    "Level 1: 1 1 0 1 / 0 0 0 0 / 0 1 1 0",
    ",A,B,C,D,\n1,x,x,,x,\n2,,,,,\n3,,x,x,,",
    "Crypt;;;;\n;;;;\n;A;B;C;D\n1;x;x;;x\n2;;;;\n3;;x;x;\n;;;;\n;;;;",
    f"left,inner,outer,right\n{CSV}",
    '"row; column";A;B;C;D\n1;1;1;0;1\n2;0;0;0;0\n3;0;1;1;0',
    f"1\n\n4 3\n{TEXT}\n0 0",
    '{"title": null, "size": "3x4", "board": "110100000110"}',
    '{"rows": 3, "cols": 4, "board": [1,1,0,1,0,0,0,0,0,1,1,0]}',
    '{"width": 4, "height": 3, "board": "110100000110", "target": 5}',
    '{"width": 400, "height": 300, "board": "1101/0000/0110"}',
    '{"rows": "3", "columns": 4.0, "board": "110100000110"}',
    *(f"{mark} ##.#/..../.##." for mark in ["1.", "-"]),
    f's = """\n{TEXT}\n"""',
    f"<pre>\n{TEXT}\n</pre>",
    f"---- Hall ----\n{TEXT}",
    "P1\n# a picture\n4 3\n1 1 0 1\n0000 0110\n",
    BOARD.code,
    f"http://127.0.0.1:8642/#{BOARD.code}",
]

SAVED = {
    "as it is": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "trailing spaces": lambda text: (text.replace("\n", "  \n") + " ").encode(),
    "indented": lambda text: ("    " + text.replace("\n", "\n    ")).encode(),
    "empty lines": lambda text: f"\n\n{text}\n\n\n".encode(),
    "comment": lambda text: f"# saved today\n{text}".encode(),
    "title": lambda text: f"The crypt, second floor\n{text}".encode(),
    "fence": lambda text: f"```\n{text}\n```\n".encode(),
}


@pytest.mark.parametrize("text", NOTATIONS, ids=range(len(NOTATIONS)))
def test_each_notation_as_people_save_it(text):
    for how, save in SAVED.items():
        if not text.startswith("P1") or how in ("as it is", "CRLF", "trailing spaces"):
            assert unlit.parse(save(text)) == BOARD, how


@pytest.mark.parametrize(
    "data",
    [
        written("O", "·").encode("cp1252"),
        CSV.encode("utf-16-le"),
        TEXT.encode("utf-16-le"),
        "xx-x|----|-xx-|".encode("utf-16-be"),
        f"The crypt, upstairs\nBoard 1, par 3\n{TEXT}",
        "\t" + TEXT.replace("\n", "\n\t"),
    ],
)
def test_other_encodings_and_tabs(data):
    assert unlit.parse(data) == BOARD


@pytest.mark.parametrize(("lit", "dark"), ["O#", "#O", "OX", "○●", "⬜⬛", "RG"])
def test_two_readings_need_lit(lit, dark):
    with pytest.raises(unlit.AmbiguousBoard, match=f"lit='{lit}'"):
        unlit.parse(written(lit, dark))
    assert unlit.parse(written(lit, dark), lit=lit) == BOARD


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#.#\n.#\n#.#", "line 2, column 3: this row has 2 cells, but should have 3"),
        ("110\n0110\n1001", "line 1, column 4: this row has 3 cells"),
        ("#.#/.#../#.#", "line 1, column 8: this row has 4 cells"),
        ("#.#\n.q.\n#.#", "line 2, column 2: unknown symbol 'q'"),
        ("#.#\n#.?\n#.#", "line 2, column 3: unknown symbol '?'"),
        ("# . #\n# q .\n# . #", "line 2, column 3: unknown symbol 'q'"),
        ("q.#\n.#.\n#.#", "line 1, column 1: unknown symbol 'q'"),
        ("#.#\nabc\n#.#", "line 2, column 1: unknown symbol 'a'"),
        ("on off on\noff onn off", "line 2, column 5: unknown symbol 'onn'"),
        ("TURE FALSE TRUE\nTRUE TRUE FALSE", "line 1, column 1: unknown symbol 'ture'"),
        ("0, 1\n2, 0", "line 2, column 1: state 2 is out of range.*rules="),
        ("120\n010\n101", "line 1, column 2: state 2"),
        ("[[0,1],\n [1,7]]", "line 2, column 5: state 7"),
        ("0,1,0\n1,,1", "line 2, column 2: an empty cell"),
        ("#DIV/0!,1,0\n0,1,1", "line 1, column 1: unknown symbol '#div/0!'"),
        ("0,1,1\n0,N/A,1", "line 2, column 3: unknown symbol 'n/a'"),
        (",A,B\n1,0,1\n3,1,1", "line 3, column 1: .* must count up"),
        ("TRUE,FALSE\nTRUE,TRUE\n#REF!,#REF!", "line 3, column 1: unknown symbol '#ref!'"),
        ("n/a,n/a\n1,0\n0,1", "line 1, column 1: unknown symbol 'n/a'"),
        ("Level 1\n1,0\n0,1\nyes,maybe", "line 4, column 1: unknown symbol 'yes'"),
        ("tru false\ntrue true", "line 1, column 1: unknown symbol 'tru'"),
        ("Level 1\non off\nof onn\noff on", "line 3, column 1: unknown symbol 'of'"),
        ("l01\n010\n110", "line 1, column 1: unknown symbol 'l'"),
        ("Level 1: #.q/.#.", "line 1, column 12: unknown symbol 'q'"),
        ("Easy\n----\nx-xx\n-x--", "dark row or the title's underline"),
        ("1,0\n" * 60_000, "50,000 rows"),
        ("#./" * 60_000, "rows.*limit is 50,000"),
        ("Level 1: 10101\n         01010\n         11011", "line 1: .* seems to hold a row"),
        ("Stuck on this: #.#.#\n.....\n##...", "line 1: .* seems to hold a row"),
        ("010\n110\n011 thanks", "line 3: .* seems to hold a row"),
        ("Here it is: 1 0 1\n0 1 1\n1 1 0", "line 1: .* seems to hold a row"),
        ("[code]101\n011\n110\n[/code]", "line 1: .* seems to hold a row"),
        ("#....\n.#...\n##.## <- here\n..#..\n.....", "line 3: .* seems to hold a row"),
        ("#....\n.#...\n##### <- here\n..#..\n.....", "line 3: .* seems to hold a row"),
        ("101\n011 thanks\n110", "line 2: .* seems to hold a row"),
        ("# . # <- top row\n. # #\n# # .", "line 1"),
        ("```101\n011\n110\n```", "line 1, column 1: unknown symbol '`'"),
        ("```1 0 1\n0 1 1\n1 1 0\n```", "column labels or the first row"),
        ("Level 2: 010/110/001 (hard)", "a board with words after it"),
        ("I did [[1, 0], [0, 1]] but not\n#.\n..", "line 1: this seems to be a matrix"),
        ("#.\n..\n\n-- \nA friend", "line 4: this may be a ruled line"),
        ("#.\n..\n\n* * *\n\n##\n..", "line 4: this may be a ruled line"),
        ("goal: all on\n#.\n..", "line 1: this seems to be a rule"),
        ("#.\n..\nwrap = true", "line 3: this seems to be a rule"),
        ('{"board": "#./..", "target": [[1, 1], [1, 1]]}', "did you mean 'goal'"),
        ("x.-", "cannot both be dark"),
        ("010 101 010", "010 is not one"),
        ("0|1|0\n1|0|1", "the bars may end rows or cells"),
        ("# first\n#.\n.#\n# second\n##\n..", "may start a new board"),
        ("2\n010\n101\n110\n011", "one board or 2"),
        ("| | |\n|--|--|\n|x| |\n| |x|", "an empty heading or a dark row"),
        ("|x|x|\n|-|-|\n|x|-|", "a dark row or a table's rule"),
        ("|0|1|\n|--|--|\n|1|0|", "column labels or the first row"),
        ("#.#.\n#.ab#.\n#..#", "line 2, column 3: unknown symbol 'a'"),
        ("x.\n.7", "7 stands among other symbols"),
        ("[]", "hold no cells"),
        ("[[1,0]]]", "closes nothing"),
        ("[[1,0],1]", "outside the rows"),
        ("[[0,1],[1,0]", "never closed"),
        ("[[0,1],[],[1,0]]", "empty"),
        ("[" * 100, "nesting"),
        ("101\n101q\n010", "line 2, column 4: unknown symbol 'q'"),
        ("10\n101\n010", "line 1, column 3: this row has 2 cells"),
        ("3\n101\n1\n010", "line 3, column 2: this row has 1 cell,"),
        ("2 2\n1 0\n0 1\n1 1", "line 1: this size does not fit the 3x2 board"),
        ("1,1,0\n2,0,1\n3,1,1", "first column seems to hold labels"),
        ("0,1,2\n1,0,1\n0,1,1", "first row seems to hold labels"),
        (",A,B\n1,x,,x\n2,,x,", "line 2: this row has a cell with no column label"),
        ("#.#\n0b101\n...", "line 2: this seems to be a number in binary"),
        ("mask = [0x1f, 0x03]", "hexadecimal"),
        ("1,00;0,00\n0,00;1,00", "decimal commas"),
        ("{board: [[0, 1]]}", "not valid JSON"),
        ('Level 1: {"board": [[0, 1]]}', "an object"),
        ("########\n# Two rooms\n########\n\n#.\n..", "line 1: this may be a ruled line"),
        ("#./..\n\n-----\n\n##/..", "line 3: this may be a ruled line"),
        ("/* never\n#.\n..", "line 1: this comment is never closed"),
        ('{"board": {"board": "#."}}', "must hold one board"),
        ("hello there", "no board"),
        ("", "no board"),
        ("#./..\n##/..", "more than one board"),
        (b"PK\x03\x04", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture is damaged"),
        (b"RIFF\n\0\0\0WEBPVP8 ", "picture is damaged"),
        (b"P4\n50001 9\n", "from 1 to 50,000"),
        (b"P4\n50000 50000\nabc", "cut short"),
        ("#" * (limits.LINE_LENGTH + 1), "characters at most"),
        (("#" * 3000 + "\n") * 3000, "1,048,576 cells"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_bad_text_is_refused_with_the_place_and_the_cause(text, cause):
    with pytest.raises(ParseError, match=cause.replace("?", r"\?")):
        unlit.parse(text)


def titled(text):
    return [(title, str(board).replace("\n", "/")) for title, board in unlit.read(text)]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("#./..\n.#/##", [None, None]),
        ("#.\n..\n\n.#\n##", [None, None]),
        ("one\n#.\n..\ntwo\n.#\n##\nend", ["one", "two"]),
        ("A\n#.\n..\nB\n.#\n##", ["A", "B"]),
        ("1\n1 0\n0 0\n\n1\n0 1\n1 1", [None, None]),
        ("2\none\n#.\n..\ntwo\n.#\n##", ["one", "two"]),
        ("# Level 1\n#.\n..\n# Level 2\n.#\n##", ["Level 1", "Level 2"]),
        ("Level 1\n\n#.\n\n..\n\nLevel 2\n\n.#\n\n##", ["Level 1", "Level 2"]),
        ("2\n\n1 0\n0 0\n\n0 1\n1 1", [None, None]),
        ("2\n1 0\n0 0\n2\n0 1\n1 1\n0", [None, None]),
        ("1\n#.\n..\n\n2\n.#\n##", [None, None]),
        ("2\n2 2\n1 0\n0 0\n2 2\n0 1\n1 1", [None, None]),
        (",A,B\n1,x,\n2,,\n,,\n,A,B\n1,,x\n2,x,x", [None, None]),
        ("#2\n#.\n..\n1-3\n.#\n##", ["2", "1-3"]),
        ("1,0\n0,0\n,\n0,1\n1,1", [None, None]),
        ('#.\n..\n{"board": ".#/##"}', [None, None]),
        ('{"board": "#./.."}\n.#\n##', [None, None]),
        ('2\n#1\n{"board": "#./.."}\n2:\n{"board": ".#/##"} // hard', ["1", "2"]),
        (
            '[{"name": "a // b", "board": "#./.."},\n{"name": "/* c #one", "board": ".#/##"}]',
            ["a // b", "/* c #one"],
        ),
        ("[[[1,0],[0,0]],[[0,1],[1,1]]]", [None, None]),
        ('{"level": 1, "board": "x-|--|"}\n{"level": 2, "board": "-x|xx|"}', ["1", "2"]),
    ],
)
def test_where_boards_begin_and_end(text, titles):
    assert titled(text) == list(zip(titles, ["#./..", ".#/##"], strict=True))


@pytest.mark.parametrize("gap", ["", " ", ","])
@pytest.mark.parametrize(
    "title", ["Level {:03}", "No. {}", "Case #{}:", "{}. Easy", "Level {} *", "Easy - {}"]
)
@pytest.mark.slow
def test_a_numbered_title_is_no_row(title, gap):
    rows = "\n".join(gap.join(row) for row in ["101", "011", "110"])
    text = "\n\n".join(f"{title.format(number)}\n{rows}" for number in range(1, 121))
    assert [str(board) for _, board in unlit.read(text)] == ["#.#\n.##\n##."] * 120


def test_a_title_such_as_number_ten_is_no_row_of_three_states():
    ((title, board),) = unlit.read("#10\n012\n120\n111", rules=Rules.grid(3, states=3))
    assert (title, board.draw("/")) == ("10", "012/120/111")


def test_a_list_of_flat_levels_is_doubted_and_a_size_folds_each():
    text = "[[1,0,1,0,1,1,1,1,0], [0,1,0,1,1,0,0,0,1]]"
    with pytest.warns(UserWarning, match="2 rows of 9 cells were read as one board"):
        unlit.parse(text)
    boards = [board.draw("/") for _, board in unlit.read(text, rules=Rules.grid(3))]
    assert boards == ["#.#/.##/##.", ".#./##./..#"]
    with pytest.raises(ParseError, match="the board is 9x9"):
        unlit.parse("101011110\n" * 9, rules=Rules.grid(3))


def test_a_look_is_no_lit_symbol():
    with pytest.raises(ParseError, match="is no PNG"):
        unlit.parse(CSV, lit="dark")


def test_symbols_name_the_numbers_of_a_wiring_file():
    text = 'lights = {a = 1, b = 4}\nbuttons = {a = ["a"], b = ["b"]}'
    (entry,) = read_text(text, Options(symbols=("1", "2", "3", "4")))
    assert entry.board.lights.listed() == [0, 3]


def test_lit_leaves_the_plain_boards_of_a_pack_alone():
    boards = [str(board) for _, board in unlit.read("#./\nXO/\nOO/", lit="X")]
    assert boards == ["#.", "#.", ".."]


def test_a_board_with_no_lit_cell_is_no_title():
    boards = [str(board) for _, board in unlit.read("bb\nbb\n\nwb\nbw", lit="w")]
    assert boards == ["..\n..", "#.\n.#"]


def test_a_size_folds_one_long_row_and_without_it_there_is_a_doubt():
    (folded,) = read_text("110_01000", Options(size=(3,)))
    assert (folded.board.draw("/"), folded.doubts, folded.given) == ("##./_.#/...", (), {"holes"})
    (row,) = read_text("110001000", Options())
    assert (row.board.draw(), row.given) == ("##...#...", {"size"})
    assert [(doubt.option, doubt.choices) for doubt in row.doubts] == [("size", ("3x3",))]


@pytest.mark.parametrize(
    ("text", "rows"), [("x,,\n,x,", "#../.#."), ("1,1,\n1,1,", "##./##."), ("x,x\n,", "##/..")]
)
def test_an_empty_edge_is_read_as_dark_with_a_warning_unless_the_size_is_given(text, rows):
    with pytest.warns(UserWarning, match="empty cells at the edge were read as dark"):
        board = unlit.parse(text)
    assert board.draw("/") == rows
    (entry,) = read_text(text, Options(board.rules))
    assert (entry.board, entry.doubts) == (board, ())


@pytest.mark.parametrize(
    ("symbols", "text"),
    [
        ("NESW", "NEW\nSSN"),
        ("NESW", "Level 1: new/ssn"),
        ("1234", "1 2 4\n3 3 1"),
        ("↑→↓←", "↑→←/↓↓↑"),
        ("red green blue pink", ",A,B,C\n1,red,green,pink\n2,blue,blue,red"),
        ("red green blue pink", '[["red", "green", "pink"], ["blue", "blue", "red"]]'),
    ],
)
def test_states_are_read_by_their_names(symbols, text):
    rules = Rules.grid(2, 3, symbols=symbols)
    assert unlit.parse(text, rules=rules) == Board(rules, [[0, 1, 3], [2, 2, 0]])


@pytest.mark.slow
def test_a_dressed_pack_gives_its_boards_or_a_refusal_or_a_note():
    rng, refused = random.Random(1), 0
    for _ in range(1500):
        rows, text = random_pack(rng)
        boards = [Board(Rules.grid(len(each), len(each[0])), each) for each in rows]
        entries = read_text(text, Options())
        # All lit, with trailing commas, is also how a dark last column is written.
        found = [entry.doubts[0] if entry.doubts else entry.board for entry in entries]
        if found != boards:
            refused += 1
            in_order = iter(boards)
            assert any(isinstance(board, ParseError) for board in found), text
            assert all(isinstance(board, ParseError) or board in in_order for board in found), text
    assert refused < 1500 / 5


def test_a_bad_board_does_not_lose_the_others():
    first, bad, last = unlit.read("one\n#.\n..\ntwo\n#.\n.\nthree\n##")
    assert (str(first.board), bad.title, str(last.board)) == ("#.\n..", "two", "##")
    assert str(bad.board).startswith("line 6")


def test_a_file_is_read_as_a_stream():
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:7] = b"#.\n.#\n\n"
            return 7

    entries = read_text(io.BufferedReader(Endless()), Options())
    assert [str(entry.board) for entry in islice(entries, 3)] == ["#.\n.#"] * 3


def test_a_hexagon_may_be_written_with_or_without_its_corners():
    rules = Rules.hexagon(2)
    assert unlit.parse(" # .\n. . #\n # #", rules=rules) == unlit.parse("_#./..#/##_", rules=rules)


@settings(max_examples=100)
@given(
    st.integers(1, 7), st.integers(1, 7), st.sampled_from([2, 2, 3, 4, 10, 11, 64]), st.randoms()
)
def test_every_grid_survives_print_and_parse(rows, columns, states, rng):
    cells = [divmod(place, columns) for place in range(rows * columns)]
    holes = rng.sample(cells, rng.choice([0, rng.randrange(len(cells))]))
    board = random_board(Rules.grid(rows, columns, holes=holes, states=states), rng)
    for text in (str(board), board.lights.draw("/"), board.code):
        assert unlit.parse(text, rules=board.rules) == board


FRAGMENTS = [
    *"#.x01_-|/,;\t\n\n []{}()\"'=:2AB",
    "lights",
    "buttons",
    "goal",
    "u1-",
    "3x3:",
    "P1 ",
    "on",
    "---",
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=300)
@given(st.binary(max_size=40) | st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join))
def test_the_reader_raises_nothing_but_its_own_error(data):
    for _, board in unlit.read(data):
        assert isinstance(board, Board | ParseError)


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=300)
@given(st.sampled_from(NOTATIONS), st.randoms())
def test_nor_does_it_on_a_spoilt_notation(text, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *FRAGMENTS]) + text[at + rng.randrange(4) :]
    for _, board in unlit.read(text):
        assert isinstance(board, Board | ParseError)
