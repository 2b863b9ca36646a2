"""Input that brings its own rules, and pictures."""

import io
import json
import random
from base64 import b32decode, b32encode
from binascii import crc_hqx
from xml.etree import ElementTree

import pytest
from PIL import Image

import unlit
from unlit import Board, ParseError, Rules
from unlit.formats import wiring
from unlit.formats.images import pbm, png, svg
from unlit.formats.options import Options
from unlit.formats.reader import read_text

from published import FLIP_IDS, HANDHELDS
from reference import checked_par, random_board

BOARD = Board(
    Rules.from_wiring({"a": ["x", "y"], "b": ["y"], "c": []}, states=3, goal="same"), [0, 2]
)
DOCUMENT = {
    "states": 3,
    "goal": "same",
    "lights": {"x": 0, "y": 2},
    "buttons": {"a": ["x", "y"], "b": ["y"], "c": []},
}
TOML = """\
states = 3  # a comment with a [ in it
goal = "same"
lights = { x = 0, y = 2 }
buttons = { a = ["x", "y"], b = ["y"], c = [] }
"""


@pytest.mark.parametrize(
    "text",
    [TOML, wiring.to_toml(BOARD), json.dumps(DOCUMENT), json.dumps(DOCUMENT, indent=2)],
    ids=["inline TOML", "tables", "JSON", "indented JSON"],
)
def test_wiring_files_as_people_save_them(text):
    for data in (
        text,
        text.replace("\n", "  \r\n").encode("utf-8-sig"),
        text.encode("utf-16"),
        f"\n# the crypt\n\n{text}\n\n",
        f"My puzzle\n```\n{text}\n```",
        "  " + text.replace("\n", "\n  "),
        text.replace("states", "States").replace("same", "SAME"),
    ):
        assert unlit.parse(data) == BOARD


def test_any_names_survive_a_wiring_file():
    names = ['a "b"', "é\n\x7f", "1.5", "lights"]
    board = Board(
        Rules.from_wiring({name: [name] for name in names}, goal=[1, 0, 0, 1]), [1, 1, 0, 0]
    )
    assert unlit.parse(wiring.to_toml(board)) == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TOML.replace('["y"]', '["z"]'), "button 'b' lists the unknown light 'z'"),
        (TOML.replace('["y"]', '["y", "y"]'), "the light 'y' twice"),
        (TOML.replace("states", "sates"), "unknown key 'sates'; did you mean 'states'"),
        (TOML.replace("goal", "gaol"), "unknown key 'gaol'"),
        (TOML + "states = 4", "line 5.*'states' is repeated"),
        (TOML.replace("y = 2", "x = 2"), "line 3.*'x'"),
        ("[lights]\nx = 0\nx = 1\n", "line 3.*'x' is repeated"),
        ("[lights]\nx = 0\n[buttons]\na = []\nstates = 3", "before the first table"),
        ('{"lights": {"x": 0, "x": 1}}', "'x' is repeated"),
        ('{"lights": {"x": 0},\n}', "line [12], column"),
        (TOML.replace("y = 2", "y = 3"), "state of 'y' must be a whole number from 0 to 2"),
        (TOML.replace("y = 2", "y = true"), "state of 'y'"),
        (TOML.replace('"same"', "{ x = 1 }"), "leaves out the light 'y'"),
        (TOML.replace("states = 3", 'states = "three"'), "number of states"),
        (json.dumps(DOCUMENT) + '\n"locked": ["a"]', "line 2: .* outside the braces"),
        ("states = 2", "'lights' is missing"),
        ("states = 2\ngoal = " + "[" * 5000, "nesting"),
        (TOML + "# padding\n" * 120_000, "limit is 1,048,576"),
        (json.dumps({"lights": dict.fromkeys(range(5001), 0), "buttons": {"a": []}}), "5,000"),
        ("5x5c#123", "game ID instead"),
        ("2x2:edb,f", "has 3 digits, not 4"),
        ("99x99:ab,c", "limit is 2,500"),
        ("[.#] (0,2)", "unknown light 'L2'"),
        (BOARD.code[:-3], "cut short"),
        ("u3" + BOARD.code[2:], "newer unlit"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_documents_name_the_cause(text, cause):
    with pytest.raises(ParseError, match=cause):
        unlit.parse(text)


@pytest.mark.parametrize("game_id", FLIP_IDS, ids=lambda text: text[:8])
def test_flip_ids_get_flips_par(game_id):
    assert checked_par(unlit.parse(game_id)) == FLIP_IDS[game_id]
    assert unlit.parse(game_id.upper()) == unlit.parse(game_id)


def test_a_flip_id_has_its_columns_first_and_a_row_for_each_press():
    board = unlit.parse(f"3x2r:{int('110000010000000000000100000010100001', 2):x},84")
    assert str(board) == "#..\n..#"
    assert [board.rules.changes(b) for b in ("A1", "B1", "C1")] == [["A1", "B1"], ["B1"], []]


def test_an_advent_machine_starts_dark_and_aims_at_its_bracket():
    board = unlit.parse("[##.#] (0,1) (2) (1,3) (3) {4,2,7,1}")
    assert not board.lights
    assert unlit.solve(board).presses == {"B0": 1, "B3": 1}


@pytest.mark.slow
def test_a_code_with_a_good_checksum_and_bad_contents_is_still_only_refused():
    rng = random.Random(1)
    codes = [BOARD.code, *(unlit.deal(Rules.named(name), seed=1).code for name in HANDHELDS)]
    for _ in range(3000):
        text = rng.choice(codes)[3:]
        data = bytearray(b32decode(text + "=" * (-len(text) % 8), casefold=True)[:-2])
        data[rng.randrange(len(data))] = rng.choice([rng.randrange(8), rng.randrange(256)])
        code = "u1-" + b32encode(data + crc_hqx(data, 1).to_bytes(2)).decode().rstrip("=")
        (entry,) = unlit.read(code)
        assert isinstance(entry.board, ParseError) or unlit.parse(entry.board.code) == entry.board


@pytest.mark.parametrize("columns", [7, 8, 9, 1001])
def test_pbm_agrees_with_pillow(columns):
    board = random_board(Rules.grid(5, columns), random.Random(1))
    ours, theirs = io.BytesIO(), io.BytesIO()
    pbm.write(board.lights, ours)
    image = Image.open(ours)
    assert [int(not pixel) for pixel in image.convert("L").tobytes()] == board.lights.listed()
    image.save(theirs, "PPM")
    assert [entry.board for entry in unlit.read(theirs.getvalue() * 2)] == [board, board]


def test_the_padding_of_a_pbm_is_ignored():
    assert unlit.parse(b"P4 3 2\n\xbf\x5f") == unlit.parse("#.#/.#.")


@pytest.mark.parametrize("states", [2, 3])
def test_a_large_png_has_a_pixel_for_each_cell(states):
    solution = unlit.solve(unlit.deal(Rules.grid(3, 4001, states=states), seed=1), shortest=False)
    png.write(solution, stream := io.BytesIO())
    image = Image.open(stream).convert("L")
    assert image.size == (4001, 3)
    shades = [round((255 - pixel) * (states - 1) / 255) for pixel in image.tobytes()]
    assert shades == solution.presses.listed()


def test_names_stay_text_in_svg():
    name = "<b>&\x1b"
    solution = unlit.solve(Board.all_on(Rules.from_wiring({name: [name]})))
    texts = set(ElementTree.fromstring(svg.draw(solution, "</title>")).itertext())
    assert {"<b>&\\x1b", "</title>: 1 press, proven shortest"} <= texts


def test_accented_letters_are_drawn_in_png():
    def drawn(name):
        board = Board(Rules.from_wiring({name: [name]}))
        png.write(board, stream := io.BytesIO())
        return Image.open(stream).tobytes()

    assert len({drawn(name) for name in ["é", "ü", "e", "\U000f0000"]}) == 4


@pytest.mark.parametrize(
    "keywords",
    [
        {"states": 6, "two_way": True, "goal": {"x": 3, "y": "any"}},
        {"symbols": "1,2,3", "mode": "bounded", "goal": [2, 1]},
        {"symbols": "NESW", "locked": ["b"], "goal": "same"},
    ],
)
def test_every_kind_of_rule_survives_a_wiring_file(keywords):
    board = Board(Rules.from_wiring({"a": {"x": 2, "y": -1}, "b": ["y"]}, **keywords), [1, 2])
    assert unlit.parse(wiring.to_toml(board)) == board
    assert unlit.parse(json.dumps(wiring.to_document(board))) == board


def test_where_symbols_are_numbers_a_number_is_a_symbol():
    text = "symbols = [1, 2, 3]\nlights = { a = 1, b = 3 }\nbuttons = { a = { a = 1 } }"
    assert unlit.parse(text).lights.listed() == [0, 2]
    with pytest.raises(ParseError, match="'0'"):
        unlit.parse(text.replace("b = 3", "b = 0"))


PACK = """\
title = "Two"
wrap = true
[[levels]]
board = "#../_.."
[[levels]]
title = "Flat"
board = [[1, 0], [0, 0]]
wrap = false
goal = "?#/.."
"""


def test_a_level_has_its_own_options_over_those_of_its_pack():
    first, second = read_text(PACK, Options())
    assert first.board == Board(Rules.grid(2, 3, wrap=True, holes=["A2"]), {"A1": 1})
    assert (first.title, first.given) == (None, {"size", "holes", "wrap"})
    assert second.board == Board(Rules.grid(2, goal="?#/.."), "#./..")


def test_options_fill_in_what_a_level_leaves_out_and_may_not_contradict_it():
    first, second = read_text(PACK, Options(goal="on"))
    assert (first.board.rules.goal, second.board.option) == ("on", "goal")
    _, second = read_text(PACK, Options(goal="on", are_defaults=True))
    assert second.board.rules.draw_goal("/") == "?#/.."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PACK.replace("wrap = true", "warp = true"), "unknown key 'warp'; did you mean 'wrap'"),
        (PACK.replace("wrap = true", 'wrap = "klein"'), "'wrap' must be true or false"),
        (PACK.replace("#../_..", "#../.q."), "in 'board', line 1, column 6: unknown symbol 'q'"),
        (json.dumps({"board": "#.", "sates": 3}), "did you mean 'states'"),
        (json.dumps({"board": "12", "code": BOARD.code}), "'board' and 'code' disagree"),
        (TOML.replace('["y"]', "{ y = 1.5 }"), "table of whole amounts"),
    ],
    ids=range(6),
)
def test_bad_tables_name_the_cause(text, cause):
    with pytest.raises(ParseError, match=cause):
        unlit.parse(text)


@pytest.mark.parametrize("three", ["3", "3.0", '"3"'])
def test_a_whole_number_may_be_written_as_other_programs_do(three):
    text = f'{{"board": "012/000/000", "states": {three}, "size": {three}}}'
    assert unlit.parse(text) == Board(Rules.grid(3, states=3), "012/000/000")
    wired = '{"states": 4, "lights": {"a": N}, "goal": {"a": N}, "buttons": {"b": {"a": N}}}'
    assert unlit.parse(wired.replace("N", three)) == unlit.parse(wired.replace("N", "3"))
    assert unlit.Pack.read(f'{{"levels": [{{"board": "#./..", "par": {three}}}]}}')[0].par == 3
