"""A later picture of a game, read with the grid and the looks of the first."""

import base64
import json

import pytest
from drawn import SHAPES, Drawn, photograph, screenshot
from PIL import Image, ImageDraw

from unlit.model.errors import BadInput

FIRST, LATER = "1101/0110/1000/0101", "0011/1110/0001/1100"
DARK, LIT = "0000/0000/0000/0000", "1111/1111/1111/1111"


def shot(board, shape="rounded", states=2):
    rows = [[None if cell == "_" else int(cell) for cell in row] for row in board.split("/")]
    return screenshot(5, shape, states=states, rows=rows, is_dressed="_" not in board)


def request(image):
    image = image.convert("RGB")
    image.thumbnail((640, 640), Image.Resampling.BOX)
    pixels = base64.b64encode(image.tobytes()).decode()
    return {"width": image.width, "height": image.height, "pixels": pixels}


def template_of(ask, drawn, states=2):
    sent = request(drawn.image)
    scale = sent["width"] / drawn.image.width
    corners = [number * scale for corner in drawn.corners for number in corner]
    rows, columns = drawn.size
    sight = ask("picture/read", **sent, states=states, corners=corners, rows=rows, columns=columns)
    return json.loads(json.dumps(sight["template"]))


def again(ask, template, image):
    return ask("picture/again", **request(image), template=template)


def lights(ask, template, image):
    reading = again(ask, template, image)
    assert not reading["doubts"]
    return reading["rows"]


@pytest.mark.parametrize("shape", SHAPES[::2])
@pytest.mark.slow
def test_a_second_screenshot_is_read_even_if_it_is_all_one_look(ask, shape):
    template = template_of(ask, shot(FIRST, shape))
    assert len(json.dumps(template)) < 2500
    for board in (LATER, DARK, LIT):
        assert lights(ask, template, shot(board, shape).image) == board


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "board"), [("round", LATER), ("seamless", LATER), ("lined", DARK), ("seamless", LIT)]
)
def test_another_crop_at_another_size_is_read(ask, shape, board):
    image = shot(board, shape).image
    image = image.crop((15, 70, image.width, image.height - 10))
    image = image.resize((image.width * 2 // 3, image.height * 2 // 3))
    assert lights(ask, template_of(ask, shot(FIRST, shape)), image) == board


@pytest.mark.slow
@pytest.mark.parametrize("cells", [0.3, 0.7, 1])
def test_a_board_that_has_moved_within_the_picture_is_followed(ask, cells):
    drawn = shot(LATER, "seamless")
    pitch = (drawn.corners[3][1] - drawn.corners[0][1]) / 4
    moved = drawn.image.rotate(0, translate=(0, round(cells * pitch)))
    assert lights(ask, template_of(ask, shot(FIRST, "seamless")), moved) == LATER


@pytest.mark.slow
def test_a_second_photograph_is_read(ask):
    template = template_of(ask, photograph(shot(FIRST), 1))
    assert lights(ask, template, photograph(shot(LATER), 2).image) == LATER


def test_holes_and_the_users_order_of_looks_are_kept(ask):
    template = template_of(ask, shot("1_01/0110/1000/01_1")) | {"looks": [1, 0]}
    assert lights(ask, template, shot("0_11/1110/0001/11_0").image) == "1_00/0001/1110/00_1"


def test_the_one_look_that_the_first_picture_lacked_is_learnt(ask):
    template = template_of(ask, shot(DARK)) | {"looks": [0]}
    reading = again(ask, template, shot(LATER).image)
    assert (reading["rows"], reading["doubts"]) == (LATER, [])
    assert lights(ask, reading["template"], shot(LIT).image) == LIT


@pytest.mark.slow
def test_a_covered_cell_is_doubted(ask):
    drawn = shot(LATER)
    (left, top), _, (right, bottom), _ = drawn.corners
    cell = left, top, left + (right - left) / 4, top + (bottom - top) / 4
    ImageDraw.Draw(drawn.image).rectangle(cell, "magenta")
    assert again(ask, template_of(ask, shot(FIRST)), drawn.image)["doubts"] == ["A1"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "other",
    [
        Image.new("RGB", (300, 400), "white"),
        shot("11010/01101/10001/01011/00110").image,
        shot("110/011/100").image,
    ],
)
def test_another_board_is_refused(ask, other):
    with pytest.raises(BadInput, match="the first picture's 4x4 board"):
        again(ask, template_of(ask, shot(FIRST)), other)


@pytest.mark.parametrize(
    "damage", [{"rows": 5}, {"looks": [0]}, {"looks": [0, 2]}, {"patches": [[1], [2]]}]
)
def test_a_damaged_template_is_refused(ask, damage):
    with pytest.raises(BadInput, match="damaged"):
        again(ask, template_of(ask, shot(FIRST)) | damage, shot(LATER).image)


@pytest.mark.slow
def test_bare_backdrop_is_not_taken_for_a_board_that_has_gone_dark(ask):
    """The dark cells are the backdrop's own colour."""

    def drawn(board, left):
        image = Image.new("RGB", (600, 260), "purple")
        for place, state in enumerate(board.replace("/", "")):
            x, y = left + place % 4 * 50, 30 + place // 4 * 50
            if state == "1":
                ImageDraw.Draw(image).ellipse((x + 5, y + 5, x + 45, y + 45), "white")
        return Drawn(
            image, [[0] * 4] * 4, [(left, 30), (left + 200, 30), (left + 200, 230), (left, 230)]
        )

    template = template_of(ask, drawn(FIRST, 30))
    assert lights(ask, template, drawn(LATER, 330).image) == LATER
    assert lights(ask, template, drawn(DARK, 30).image) == DARK
