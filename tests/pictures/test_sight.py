"""The reader, on boards that the tests draw themselves."""

import io
import json
from random import Random

import pytest
from drawn import SHAPES, Drawn, photograph, screenshot
from PIL import Image, ImageDraw, ImageFont, ImageOps

import unlit
from unlit import ParseError, Rules
from unlit.formats.images import png
from unlit.formats.images.vision import linking
from unlit.formats.options import Options
from unlit.formats.reader import read_text


def entry_of(drawn, **options):
    [entry] = read_text(drawn.file(compress_level=1), Options(**options))
    return entry


def rows_of(board):
    cells = board.rules.lights
    states = [None if at in cells.holes else board.lights.at(at) for at in range(cells.area)]
    return [states[at : at + cells.columns] for at in range(0, cells.area, cells.columns)]


def read(drawn, **options):
    board = entry_of(drawn, **options).board
    if isinstance(board, ParseError):
        raise board
    return rows_of(board)


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape != "numbered"])
@pytest.mark.slow
def test_a_screenshot_is_read_with_no_help(shape):
    drawn = screenshot(shape, shape)
    assert read(drawn) == drawn.rows


@pytest.mark.parametrize("shape", ["square", "round", "seamless"])
def test_three_states_rise_with_brightness(shape):
    drawn = screenshot(3, shape, states=3)
    assert read(drawn, states=3) == drawn.rows


@pytest.mark.parametrize("shape", ["rounded", "round"])
def test_missing_cells_are_holes(shape):
    drawn = screenshot(4, shape, holes=True)
    assert read(drawn) == drawn.rows


@pytest.mark.slow
def test_photographs_are_read_or_doubted_and_never_misread():
    exact = 0
    for seed, shape in enumerate(SHAPES[::2]):
        drawn = photograph(screenshot(seed, shape), seed)
        entry = entry_of(drawn)
        if not isinstance(entry.board, ParseError):
            assert rows_of(entry.board) == drawn.rows, shape
            exact += 1
    assert exact >= 5  # of 7


@pytest.mark.parametrize("shape", SHAPES[1::2])
@pytest.mark.slow
def test_rough_corners_and_the_size_read_a_photograph(shape):
    drawn, hand = photograph(screenshot(shape, shape), 9), Random(9)
    corners = [(x + hand.uniform(-3, 3), y + hand.uniform(-3, 3)) for x, y in drawn.corners]
    assert read(drawn, size=drawn.size, corners=corners) == drawn.rows


@pytest.mark.parametrize("shape", ["round", "seamless"])
def test_cells_are_counted_between_corners(shape):
    drawn = screenshot(6, shape)
    assert read(drawn, corners=drawn.corners) == drawn.rows


def test_corners_say_which_way_is_up():
    drawn = screenshot(7, "square", rows=[[1, 1, 0], [0, 0, 0], [0, 1, 0]])
    turned = [*drawn.corners[1:], drawn.corners[0]]
    assert read(drawn, size=(3,), corners=turned) == [[0, 0, 0], [1, 0, 1], [1, 0, 0]]


@pytest.mark.parametrize("states", [3, 4])
def test_further_colours_ask_for_the_states(states):
    rows = [[(row + column) % states for column in range(4)] for row in range(4)]
    with pytest.raises(ParseError, match=f"{states} looks") as refusal:
        read(screenshot(3, "square", states=states, rows=rows))
    assert refusal.value.option == "states"


def test_a_state_that_is_not_in_the_picture_is_not_guessed():
    with pytest.raises(ParseError, match="only 2 looks"):
        read(screenshot(3, "square"), states=3)


def test_cells_that_all_look_alike_ask_whether_they_are_lit():
    drawn = tiles(["222"] * 3)
    with pytest.raises(ParseError) as refusal:
        read(drawn)
    assert (refusal.value.option, refusal.value.choices) == ("lit", ("bright",))
    assert read(drawn, lit="bright") == [[1, 1, 1]] * 3


def test_a_cell_between_two_looks_is_refused_by_name():
    with pytest.raises(ParseError, match="C2 could not be read for certain"):
        read(tiles(["2002", "0210", "2200", "0022"]))


def test_two_boards_are_not_chosen_between():
    with pytest.raises(ParseError) as refusal:
        read(tiles(["202     022", "020     200", "220     002"]))
    assert refusal.value.option in ("size", "corners")


def test_the_wrong_size_does_not_give_part_of_the_board():
    with pytest.raises(ParseError):
        read(tiles(["20020", "02200", "22002", "00220", "20202"]), size=(4,))


@pytest.mark.parametrize("size", [(1, 1), (2, 700), (300, 200)])
def test_noise_has_no_grid(size):
    noise = Image.frombytes("L", size, Random(1).randbytes(size[0] * size[1]))
    with pytest.raises(ParseError) as refusal:
        read(Drawn(noise, [], []))
    assert refusal.value.option == "corners"


def test_a_drawing_of_ours_is_read_by_sight_once_it_is_saved_again():
    board = unlit.deal(Rules.grid(6, 9), seed=2)
    stream = io.BytesIO()
    png.write(board, stream)
    assert read(Drawn(Image.open(stream), [], [])) == rows_of(board)


def tiles(rows):
    """0 is black, 1 grey and 2 white."""
    image = Image.new("RGB", (40 * len(rows[0]) + 40, 40 * len(rows) + 40), "teal")
    for row, line in enumerate(rows):
        for column, shade in enumerate(line):
            if shade != " ":
                x, y = 20 + 40 * column, 20 + 40 * row
                ImageDraw.Draw(image).rectangle(
                    (x + 2, y + 2, x + 37, y + 37), (int(shade) * 127,) * 3
                )
    return Drawn(image, [], [])


def test_a_board_that_runs_off_the_picture_needs_its_size():
    whole = tiles(["20020", "02200", "22002", "00220", "20202"]).image
    cropped = Drawn(whole.crop((0, 0, whole.width, 195)), [], [])
    assert entry_of(cropped).board.option == "size"


def test_two_shades_of_one_colour_are_not_two_states():
    image = tiles(["20020", "02200", "22002", "00220", "20202"]).image
    top = (0, 0, image.width, 100)
    image.paste(image.crop(top).point(lambda level: min(level, 236)), top)
    with pytest.raises(ParseError, match="only 2 looks"):
        read(Drawn(image, [], []), states=3)


def coloured(rows):
    colours = {"k": "#202020", "r": "#c03020", "g": "#30c040", "y": "#f0e060", "w": "#f8f8f8"}
    image = Image.new("RGB", (40 * len(rows[0]) + 40, 40 * len(rows) + 40), "#3060a0")
    for row, line in enumerate(rows):
        for column, look in enumerate(line):
            x, y = 20 + 40 * column, 20 + 40 * row
            ImageDraw.Draw(image).rectangle((x + 2, y + 2, x + 37, y + 37), colours[look])
    return Drawn(image, [], [])


FOUR_LOOKS = coloured(["krgw", "gkkr", "wrgk", "kgrr"]).file()


@pytest.mark.parametrize("looks", ["0,1,0,_", ". # . _", [0, 1, 0, None]])
def test_looks_may_share_a_state_or_be_a_missing_cell(looks):
    assert unlit.parse(FOUR_LOOKS, looks=looks) == unlit.parse("010_/0001/_100/0011")


def test_a_refusal_lists_the_looks_in_the_order_that_they_are_given(run):
    listed = "4 looks (#202020 as at A1, #c03020 as at B1, #30c040 as at C1, #f8f8f8 as at D1)"
    for flags in ([], ["--looks", "0,1,0"], ["--looks", "0,1,0,1,1"]):
        refusal = run("solve", *flags, stdin=FOUR_LOOKS)
        assert refusal.status == 2
        assert listed in refusal.err
        assert "with --looks" in refusal.err


def test_looks_give_states_in_any_order_and_may_skip_one(run):
    flags = ["--symbols", "a,b,c,d,e", "--looks", "e,a,d,b", "--json"]
    answer = json.loads(run("solve", *flags, stdin=FOUR_LOOKS).out)
    assert answer["board"] == "eadb/deea/bade/edaa"
    assert answer["picture"]["colours"] == ["#c03020", "#f8f8f8", None, "#30c040", "#202020"]
    assert answer["picture"]["looks"][0] == {"colour": "#202020", "state": 4}


def test_a_look_that_only_one_cell_has_can_be_given():
    picture = tiles(["2002", "0210", "2200", "0022"]).file()
    with pytest.raises(ParseError, match=r"#7f7f7f as at C2.* with looks="):
        unlit.parse(picture)
    assert unlit.parse(picture, looks="0,0,1") == unlit.parse("1001/0100/1100/0011")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"looks": "0,1,2"}, "out of range for 2 states"),
        ({"looks": "0,,1"}, "neither a state"),
        ({"looks": "0,red"}, "neither a state"),
        ({"looks": [0, -1]}, "neither a state"),
        ({"looks": "_,_"}, "no board"),
        ({"looks": 5}, "a list"),
        ({"looks": [0] * 9}, "a list"),
        ({"looks": "0,1", "lit": "dark"}, "already say"),
    ],
)
def test_bad_looks(given, cause):
    with pytest.raises(ParseError, match=cause):
        unlit.parse(FOUR_LOOKS, **given)


def test_looks_are_only_for_a_picture():
    with pytest.raises(ParseError, match="looks were given"):
        unlit.parse("#./..", looks="0,1")


def keys(labels, columns, chosen):
    image = Image.new("RGB", (60 * columns + 80, 60 * len(labels) // columns + 120), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(22)
    for place, label in enumerate(labels):
        x, y = 40 + 60 * (place % columns), 80 + 60 * (place // columns)
        pen.rectangle((x, y, x + 60, y + 60), "skyblue" if label in chosen else "white", "gray")
        pen.text((x + 30, y + 30), label, "black", font, anchor="mm")
    return Drawn(image, [], [])


@pytest.mark.parametrize(
    ("labels", "columns", "chosen"),
    [([str(day % 31 + 1) for day in range(35)], 7, ["18"]), (list("123456789*0#"), 3, ["*", "#"])],
)
def test_a_calendar_or_a_keypad_is_a_board_only_if_its_size_is_given(labels, columns, chosen):
    drawn = keys(labels, columns, chosen)
    with pytest.raises(ParseError, match="each cell holds a different mark") as refusal:
        read(drawn)
    assert refusal.value.option == "size"
    rows = read(drawn, size=(len(labels) // columns, columns), lit="dark")
    assert [state for row in rows for state in row] == [label in chosen for label in labels]


def seamless(board, margin=0):
    rows = [[int(cell) for cell in row] for row in board.split("/")]
    image = Image.new("P", (len(rows[0]), len(rows)))
    image.putpalette([50, 50, 50, 255, 220, 50, 80, 120, 200])
    image.putdata([state for row in rows for state in row])
    image = ImageOps.expand(image.resize((50 * image.width, 50 * image.height)), margin, 2)
    return Drawn(image.convert("RGB"), rows, [])


@pytest.mark.parametrize(
    ("board", "margin"),
    [
        ("00101/00101/11010/00101/11010", 0),  # its last three lines are a board in themselves
        ("11011/11011/00100/11011/11011", 30),
        ("110011/110011/001100/001100/111100/111100", 30),
    ],
)
def test_runs_of_like_cells_are_not_read_as_a_smaller_board(board, margin):
    drawn = seamless(board, margin)
    unaided = entry_of(drawn).board
    assert isinstance(unaided, ParseError) or rows_of(unaided) == drawn.rows
    assert read(drawn, size=drawn.size) == drawn.rows


def test_a_margin_is_not_taken_for_dark_cells_to_make_up_the_size():
    image = ImageOps.expand(seamless("1101/1101/0000/0000").image, 90, (50, 50, 50))
    assert entry_of(Drawn(image, [], []), size=(4,)).board.option == "corners"


@pytest.mark.slow
def test_a_large_board_is_not_grown_again_from_each_of_its_cells(monkeypatch):
    random, grown, links = Random(1), linking._grown, []
    rows = ["".join(random.choices("02", k=36)) for _ in range(36)]

    def counting(start, alike):
        lattice, linked = grown(start, alike)
        links.append(len(linked))
        return lattice, linked

    monkeypatch.setattr(linking, "_grown", counting)
    assert read(tiles(rows)) == [[int(shade) // 2 for shade in row] for row in rows]
    assert sum(links) < 13 * 36 * 36
