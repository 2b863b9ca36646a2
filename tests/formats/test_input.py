"""How input arrives: its format, its encoding, and a pipe's pieces."""

import io

import pytest

import unlit
from unlit import Board, ParseError, Rules
from unlit.formats import signatures
from unlit.formats.options import Options
from unlit.formats.reader import read_text

BOARD = Board(Rules.grid(2, 3), "#.#/.#.")
WIRED = Board(Rules.from_wiring({"lever": ["hall"]}), [1])
TABLES = '[lights]\nhall = 1\n[buttons]\nlever = ["hall"]\n'
SAVE = """\
SAVEFILE:41:Simon Tatham's Portable Puzzle Collection
GAME    :4:Flip
PARAMS  :4:2x2c
DESC    :6:edb7,8
STATEPOS:1:{}
MOVE    :4:M1,0
SOLVE   :5:S0000
RESTART :6:edb7,8
MOVE    :4:M0,1
"""


class Pipe(io.RawIOBase):
    def __init__(self, pieces):
        self.pieces = list(pieces)

    def readable(self):
        return True

    def readinto(self, buffer):
        piece = self.pieces.pop(0) if self.pieces else b""
        buffer[: len(piece)] = piece
        return len(piece)


def piped(pieces):
    return read_text(io.BufferedReader(Pipe(pieces)), Options())


@pytest.mark.parametrize(
    ("data", "board"),
    [
        (b"P1\n# a floor\n3 2\n101\n010\n", BOARD),
        (b"P1#a\r03#b\r02#c\r101 010", BOARD),
        (b"P4 3\n2\n\xa0\x40", BOARD),
        ("Café\nO·O\n·O·\n".encode(), BOARD),
        ("Café\nO·O\n·O·\n".encode("cp1252"), BOARD),
        ("Café\r\nO·O\r\n·O·\r\n".encode("utf-16"), BOARD),
        (b"#.#\r\n.#.\r\n\x1a", BOARD),
        (b'[\n{\n"board": "#.#/.#."}]', BOARD),
        (f"####\n# .#.\n####\n{TABLES}".encode(), WIRED),
    ],
    ids=range(9),
)
def test_input_may_come_whole_or_a_byte_at_a_time(data, board):
    assert unlit.parse(data) == board
    assert [entry.board for entry in piped(bytes([byte]) for byte in data)] == [board]


@pytest.mark.parametrize(
    "first", [b"##\n#.\n\n", b"##/#.\n", b'{"board": "##/#."}\n', b"11\n10\n\n"]
)
def test_a_board_is_given_without_waiting_for_more(first):
    pipe = Pipe([first, b"more"])
    assert str(next(read_text(io.BufferedReader(pipe), Options())).board) == "##\n#."
    assert pipe.pieces == [b"more"]


@pytest.mark.parametrize(
    "pieces", [[b"#.\n.\n\n", b"##/#.\n"], [b"]]>\n\n[]\n", b"()\n", b"##/#.\n"], [b"3\n##/#.\n"]]
)
def test_nor_does_it_wait_after_bad_boards_or_a_count(pieces):
    pipe = Pipe([*pieces, b"more"])
    entries = read_text(io.BufferedReader(pipe), Options())
    assert next(str(e.board) for e in entries if isinstance(e.board, Board)) == "##\n#."
    assert pipe.pieces == [b"more"]


def test_a_foreign_file_is_refused_once_on_a_pipe_too():
    stage = b"<stage>\n<![CDATA[\n10\n01\n\n]]>\n\n</stage>\n"
    (entry,) = piped([stage * 3])
    assert "seems to be XML" in entry.board.cause


def test_a_wiring_file_may_follow_a_board_on_a_pipe():
    entries = piped([b"#.#/.#.\n", b"```\n", TABLES.encode(), b"```\n"])
    assert [entry.board for entry in entries] == [BOARD, WIRED]


def test_toml_may_come_line_by_line_after_any_comment():
    lines = f"Hall\n# on/off\ntwo_way = false\n{TABLES}".encode().splitlines(keepends=True)
    assert [(entry.title, entry.board) for entry in piped(lines)] == [("Hall", WIRED)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_long_file_keeps_its_encoding_across_pieces(encoding):
    data = ("Tür" * 600 + "\n💡⬛💡\n⬛💡⬛\n") * 80
    assert set(unlit.read(data.encode(encoding))) == {("Tür" * 600, BOARD)}


@pytest.mark.parametrize("text", ["·O·\n", "·O·", "É\n·O·"])
def test_a_very_short_file_may_be_in_windows_1252(text):
    assert str(unlit.parse(text.encode("cp1252"))) == ".#."


@pytest.mark.parametrize("form", [str, str.encode])
def test_ctrl_z_only_ever_ends_a_file(form):
    assert unlit.parse(form("#.#\n.#.\x1a\x1a\n")) == BOARD
    with pytest.raises(ParseError, match=r"line 1, column 3: unknown symbol '.x1a'"):
        unlit.parse(form("#.\x1a#\n.#.\n"))


@pytest.mark.parametrize(
    "text",
    [
        'buttons = ["A", "B"]\nlights = ["10", "01"]\n',
        'buttons = [\n  "A",\n]\n',
        'lights = [[1, 0], [0, 1]]\n\n[[tries]]\npress = "A1"\n',
        'lights = ["10"]\ntries = [{ press = "A1", lights = ["01"] }]\n',
    ],
)
def test_tries_are_known_as_toml(text):
    assert signatures.of_text(text) == "toml"


@pytest.mark.parametrize("rows", ["[[1, 0, 1], [0, 1, 0]]", '["#.#", ".#."]'])
def test_a_matrix_may_still_be_called_buttons(rows):
    assert unlit.parse(f"buttons = {rows}") == BOARD


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_encoding_may_show_only_late(encoding):
    entries = piped([b"#./..\n", "Tür\n.#/..\n".encode(encoding)])
    assert [entry.title for entry in entries] == [None, "Tür"]


def test_any_other_encoding_can_be_named():
    ((title, board),) = unlit.read("Дом\n#.#/.#.".encode("koi8-r"), encoding="koi8-r")
    assert (title, board) == ("Дом", BOARD)
    for name in ("klingon", "rot13", "hex"):
        with pytest.raises(ParseError, match="cannot be read as"):
            unlit.parse(b"#.", encoding=name)


@pytest.mark.parametrize(
    "text",
    [
        TABLES.replace("[lights]", "['lights']"),
        'lights.hall = 1\nbuttons.lever = ["hall"]',
        f"# The floor:\n# .#.\n#.#\n\n####\n\n{TABLES}",
        f"Here it is:\n```toml\n{TABLES}```\nThanks for looking",
    ],
)
def test_toml_is_known_by_its_keys(text):
    assert unlit.parse(text) == WIRED


@pytest.mark.parametrize(
    "above", ["Hall", "[Hall 1]\n", "// a note\nHall\n####", "Hall\n====\n% a note"]
)
def test_a_title_and_comments_may_stand_above_toml(above):
    ((title, board),) = unlit.read(f"{above}\n{TABLES}")
    assert (title[:4], board) == ("Hall", WIRED)


@pytest.mark.parametrize("above", ["sates = 3", "states: 3", "Hall\nsates = 3\nDoor", ".#/.."])
def test_nothing_else_above_toml_is_dropped(above):
    with pytest.raises(ParseError):
        unlit.parse(f"{above}\n{TABLES}")


@pytest.mark.parametrize(
    "extra",
    [
        '"mode": "easy"',
        '"locked": true',
        '"state": "new"',
        '"size": [2, 3]',
        '"seed": "a"',
        '"model": "b"',
        '"puzzle": "c"',
        '"levels": 9',
        '"code": 7',
        '"lit": 3',
    ],
)
def test_a_record_may_have_keys_of_its_own(extra):
    assert unlit.parse(f'{{"board": "#.#/.#.", {extra}}}') == BOARD


@pytest.mark.parametrize(
    "extra", ['"mode": "lit_only"', '"size": 4', '"wraps": true', '"state": 3', '"holes": ["A1"]']
)
def test_but_what_seems_to_be_an_option_is_not_passed_over(extra):
    with pytest.raises(ParseError):
        unlit.parse(f'{{"board": "#.#/.#.", {extra}}}')


def test_a_name_or_an_option_decides_the_format(tmp_path):
    (tmp_path / "board.toml").write_text("#.#\n.#.")
    (tmp_path / "board.json").write_text("[[1, 0, 1], [0, 1, 0]]")
    assert isinstance(next(unlit.read(tmp_path / "board.toml")).board, ParseError)
    assert next(unlit.read(tmp_path / "board.toml", format="text")).board == BOARD
    assert next(unlit.read(tmp_path / "board.json")).board == BOARD
    assert unlit.parse("P1\n#.#\n.#.", format="text") == BOARD


@pytest.mark.parametrize(
    ("position", "lights"), [(1, "#./.."), (2, ".#/.#"), (3, ".#/.#"), (4, "#./.."), (5, "../##")]
)
def test_a_flip_save_gives_its_current_position(position, lights):
    assert unlit.parse(SAVE.format(position)) == Board(Rules.grid(2), lights)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAVE.format(6), "cut short"),
        (SAVE.format(5).replace("M0,1", "M0,2"), "line 9: 'M0,2' is not a move"),
        (SAVE.format(1).replace("Flip", "Mines"), "'Mines', not of Flip"),
    ],
)
def test_a_bad_save_is_refused(text, cause):
    with pytest.raises(ParseError, match=cause):
        unlit.parse(text)
