"""Picture files, through the library, the command line and the app."""

import base64
import io
import json
from random import Random

import pytest
from drawn import saved, screenshot
from PIL import Image, ImageChops, ImageOps

import unlit
from unlit import Board, ParseError, Rules
from unlit.formats.images import decoding, png, stamp
from unlit.model.errors import BadInput

ROWS = [[1, 1, 0], [1, 0, 1], [0, 1, 1], [0, 0, 0]]
SHOT = screenshot(1, "rounded", rows=ROWS)
BOARD = Board(Rules.grid(4, 3), ROWS)
CORNERS = [coordinate for corner in SHOT.corners for coordinate in corner]
GIVEN = {"rules": BOARD.rules, "corners": CORNERS}
FLAGS = ["--size", "4x3", "--corners", ",".join(map(str, CORNERS))]


@pytest.fixture
def shot(tmp_path):
    (tmp_path / "shot.png").write_bytes(SHOT.file())
    return tmp_path / "shot.png"


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_each_format_is_read(kind):
    assert unlit.parse(SHOT.file(kind), **GIVEN) == BOARD


def test_a_path_is_read(shot):
    assert [board for _, board in unlit.read(shot)] == [BOARD]


def test_a_large_photograph_is_turned_upright_and_its_corners_are_in_its_own_pixels():
    large = SHOT.image.resize((SHOT.image.width * 4, SHOT.image.height * 4))
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned a quarter clockwise
    data = saved(large.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)
    assert unlit.parse(data, rules=BOARD.rules, corners=[4 * at for at in CORNERS]) == BOARD


def test_what_is_transparent_does_not_show():
    hidden = Image.new("RGBA", (3, 4), (255, 255, 255, 0))
    for place in range(12):
        if ROWS[place // 3][place % 3]:
            hidden.putpixel((place % 3, place // 3), (255, 255, 255, 255))
    data = saved(hidden.resize((90, 120), Image.Resampling.NEAREST))
    assert unlit.parse(data, rules=BOARD.rules, corners="0,0,90,0,90,120,0,120") == BOARD


@pytest.mark.parametrize("orientation", range(1, 9))
def test_shrinking_by_strips_gives_what_shrinking_the_whole_does(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(Image.frombytes("RGB", (150, 210), Random(1).randbytes(3 * 150 * 210)), exif=exif)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    small, size = decoding.decode(data, 70)
    assert size == upright.size
    assert max(ImageChops.difference(small, upright.reduce(3)).tobytes()) <= 1


def test_sixteen_bits_of_grey():
    deep = ImageOps.grayscale(SHOT.image).convert("I").point(lambda level: level * 256)
    assert unlit.parse(saved(deep.convert("I;16")), **GIVEN) == BOARD


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
@pytest.mark.parametrize("share", [0.01, 0.5])
def test_a_file_that_is_cut_short_is_refused(kind, share):
    data = SHOT.file(kind)
    with pytest.raises(ParseError, match="damaged"):
        unlit.parse(data[: int(share * len(data))])


@pytest.mark.parametrize("side", [9_000, 10_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    header = stamp.chunk(b"IHDR", side.to_bytes(4) * 2 + bytes([8, 2, 0, 0, 0]))
    with pytest.raises(ParseError, match="80 megapixels"):
        unlit.parse(b"\x89PNG\r\n\x1a\n" + header + stamp.chunk(b"IDAT", b""))


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        ("1,2,3", "eight numbers"),
        ("a,b,c,d,e,f,g,h", "eight numbers"),
        (5, "eight numbers"),
        ("0,0,0,99,99,99,99,0", "clockwise"),
        ("0,0,9000,0,99,99,0,99", "outside the picture"),
        ("nan,0,99,0,99,99,0,99", "outside the picture"),
        ("0,0,3,0,3,3,0,3", "too small"),
    ],
)
def test_bad_corners(corners, cause):
    with pytest.raises(ParseError, match=cause):
        unlit.parse(SHOT.file(), rules=BOARD.rules, corners=corners)


def test_options_that_do_not_fit_the_input(run, shot):
    assert "no PNG, JPEG" in run("solve", "#./..", *FLAGS[2:]).err
    assert "--lit 'bright' or --lit 'dark'" in run("solve", shot, "--lit", "x").err
    assert "rows and columns" in run("solve", shot, "--shape", "hexagon").err
    assert "goal is not read from a picture" in run("solve", "#./..", "--goal", shot).err


@pytest.mark.parametrize(
    "rules",
    [
        Rules.grid(1, 1),
        Rules.grid(1, 40),
        Rules.grid(3, 4, states=17, pattern="x"),
        Rules.grid(110, 130, states=3),
    ],
    ids=repr,
)
def test_our_own_pictures_read_back(rules):
    random = Random(1)
    board = Board(rules, random.choices(range(rules.states), k=rules.lights.area))
    stream = io.BytesIO()
    png.write(board, stream)
    assert unlit.parse(stream.getvalue()) == board


def test_a_board_too_large_for_a_code_reads_back_from_its_pixels():
    board = Board(Rules.grid(1030, 1027)).press("A1", "C7", "AMM1030")
    stream = io.BytesIO()
    png.write(board, stream)
    assert unlit.parse(stream.getvalue()) == board


def test_a_stamp_does_not_outlive_an_edit():
    whole = stamp.stamped(SHOT.file(), Board.all_on(BOARD.rules))
    assert stamp.board_in(whole) == Board.all_on(BOARD.rules)
    edited = SHOT.file(compress_level=0)[:-12] + whole[len(SHOT.file()) - 12 :]
    assert unlit.parse(edited) == BOARD


def test_the_answer_says_how_the_picture_was_read(run, shot):
    first, second, *rest = run("solve", shot).out.splitlines()
    assert "The brighter look is lit" in second
    assert "1 # # ." in "\n".join(rest)
    again = json.loads(run("solve", shot, "--json", *first.split()[-4:]).out)
    assert again["board"] == "##./#.#/.##/..."
    assert again["picture"]["corners"] == pytest.approx(CORNERS, abs=3)


def test_the_darker_look_may_be_lit(run):
    result = run("solve", "--json", "--lit", "dark", *FLAGS, stdin=SHOT.file())
    assert json.loads(result.out)["board"] == "..#/.#./#../###"


def test_an_impossible_board_says_if_a_swap_would_help(run):
    drawn = screenshot(2, "square", rows=[[1, 0], [0, 0], [0, 0]])
    corners = ",".join(str(at) for corner in drawn.corners for at in corner)
    flags = ["--size", "3x2", "--corners", corners, "--goal", "#./../.."]
    swapped = run("solve", *flags, "--pattern", ".../.../...", "--lit", "dark", stdin=drawn.file())
    assert swapped.status == 1
    assert "with --lit bright this board has a solution" in swapped.err


@pytest.mark.parametrize("name", ["answer.png", "answer.jpg"])
def test_the_presses_are_drawn_on_the_picture(run, shot, name):
    assert run("solve", shot, *FLAGS, "--output", shot.with_name(name)).status == 0
    answer = Image.open(shot.with_name(name))
    (left, top), _, (right, _), _ = SHOT.corners
    pitch = (right - left) / 3
    changed = []
    for row in range(4):
        for column in range(3):
            centre = left + (column + 0.5) * pitch, top + (row + 0.5) * pitch
            pairs = zip(answer.getpixel(centre), SHOT.image.getpixel(centre), strict=True)
            if max(abs(new - old) for new, old in pairs) > 20:
                changed.append(f"{'ABC'[column]}{row + 1}")
    assert changed
    assert BOARD.press(*changed).is_solved


def test_a_walk_is_drawn_on_the_picture(run, shot):
    drawn = shot.with_name("walk.png")
    result = run("solve", shot, *FLAGS, "--mode", "walk", "--at", "A1", "--output", drawn, "--json")
    entered = [cell for cell, _ in json.loads(result.out)["moves"]] + ["A1"]
    (left, top), _, (right, _), _ = SHOT.corners
    pitch = (right - left) / 3
    for cell in BOARD.rules.lights:
        x, y = left + ("ABC".index(cell[0]) + 0.2) * pitch, top + (int(cell[1]) - 0.8) * pitch
        middle = Image.open(drawn).convert("RGB").crop((x, y, x + 0.6 * pitch, y + 0.6 * pitch))
        colours = {colour for _, colour in middle.getcolors(10**6)}
        assert ((0x35, 0xD0, 0xFF) in colours) == (cell in entered)


def test_the_picture_is_never_overwritten(run, shot):
    assert run("solve", shot, *FLAGS, "--output", shot).status == 2
    assert shot.read_bytes() == SHOT.file()


def request(image):
    pixels = base64.b64encode(image.tobytes()).decode()
    return {"width": image.width, "height": image.height, "pixels": pixels, "states": 2}


def test_the_app_finds_a_grid_and_reads_one_that_is_placed(ask):
    found = ask("picture/find", **request(SHOT.image))
    assert (found["grid"]["rows"], found["grid"]["columns"], found["isSure"]) == (4, 3, True)
    placed = ask("picture/read", **request(SHOT.image), corners=CORNERS, rows=4, columns=3)
    assert found["sight"]["cells"] == placed["cells"] == [state for row in ROWS for state in row]
    assert ask("picture/find", **request(Image.new("RGB", (50, 50)))) == {"grid": None}


@pytest.mark.parametrize(
    "change", [{"width": 7}, {"height": 9999}, {"pixels": "?"}, {"states": 99}, {"rows": 0}]
)
def test_the_app_refuses_a_bad_request(ask, change):
    good = request(SHOT.image) | {"corners": CORNERS, "rows": 4, "columns": 3}
    with pytest.raises(BadInput):
        ask("picture/read", **good | change)


def test_a_picture_that_was_lost_before_it_was_read_is_asked_for_again(ask):
    brought = {"text": "", "picture": {"states": 2}, "index": 0, "changes": {}}
    derived = ask("solver/derive", chosen={}, brought=brought)
    assert "choose it again" in derived["problem"]["message"]
