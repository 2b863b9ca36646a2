"""A picture on the solver page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from drawn import photograph, saved, screenshot
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import unlit
from unlit import Board, Rules

from browser.pages import cell
from browser.solver_page import PHONE, expect_board, expect_verdict, field, open_solver, paste, tool

ROWS = [[1, 1, 0], [1, 0, 0], [0, 1, 1], [0, 1, 0]]
BOARD = Board(Rules.grid(4, 3), ROWS)
SHOT = screenshot(1, "rounded", rows=ROWS)


def choose(page, data, kind="image/png"):
    page.locator("#file").set_input_files({"name": "picture", "mimeType": kind, "buffer": data})


def control(page, name):
    return page.locator("#picture").get_by_role("button", name=name)


def bring(page, data, kind="image/png"):
    choose(page, data, kind)
    control(page, "The brighter is lit").click()


def expect_no_verdict(page):
    expect(page.locator("#verdict")).to_be_hidden()
    assert "#" not in page.url


def set_looks(page, *states):
    for look, state in enumerate(states, 1):
        page.get_by_label(f"State of colour {look}").select_option(state)
    control(page, "The colours are right").click()


def drag_corner(page, name, point, picture):
    """To a point of the picture, in its own pixels."""
    handle = control(page, f"{name} corner")
    handle.hover()
    shown = page.locator("#picture canvas").bounding_box()
    scale = shown["width"] / picture.width
    page.mouse.down()
    page.mouse.move(shown["x"] + point[0] * scale, shown["y"] + point[1] * scale, steps=3)
    page.mouse.up()


@pytest.mark.both_hosts
def test_a_skewed_picture_is_corrected_and_followed_to_the_goal(open_page):
    photo = photograph(SHOT, 3)
    page = open_solver(open_page, **PHONE)
    bring(page, photo.file("JPEG"), "image/jpeg")
    expect_board(page, BOARD)

    control(page, "Adjust grid").tap()
    x, y = photo.corners[0]
    drag_corner(page, "Top left", (x - 130, y - 130), photo.image)
    expect(page).not_to_have_url(page.url.partition("#")[0] + f"#{BOARD.code}")
    drag_corner(page, "Top left", (x, y), photo.image)
    control(page, "The grid fits").tap()
    page.add_locator_handler(control(page, "The brighter is lit"), lambda answer: answer.tap())
    expect_board(page, BOARD)  # the question comes again if the colours were lost on the way

    control(page, "C2").tap()
    corrected = Board(BOARD.rules, [[1, 1, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]])
    expect_board(page, corrected)

    page.get_by_role("button", name="Follow").tap()
    names = [hint.get_attribute("aria-label")[:2] for hint in control(page, "hint").all()]
    assert corrected.press(*names).is_solved
    for name in names:
        control(page, name).tap()
        expect(control(page, name)).to_have_accessible_name(f"{name}, done")
    expect(page.locator("#picture [aria-pressed=true]")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_where_no_grid_is_found_it_is_placed_by_keyboard(open_page):
    image = Image.new("RGB", (200, 200), "navy")
    ImageDraw.Draw(image).rectangle((30, 30, 99, 99), "yellow")
    page = open_solver(open_page)
    choose(page, saved(image, "PNG"))
    expect(page.locator("#picture")).to_contain_text("No grid was found")

    page.locator("#picture").get_by_label("Rows").fill("2")
    page.locator("#picture").get_by_label("Columns").fill("2")
    corner = control(page, "Top left corner")
    before = corner.bounding_box()
    corner.press("ArrowRight")
    assert corner.bounding_box()["x"] > before["x"]
    expect_no_verdict(page)
    control(page, "The grid fits").press("Enter")
    control(page, "The brighter is lit").press("Enter")
    expect_board(page, Board(Rules.grid(2), "#./.."))
    control(page, "A1").press("ArrowDown")
    page.keyboard.press("Enter")
    expect_board(page, Board(Rules.grid(2), "#./#."))

    control(page, "Swap lit and dark").press("Enter")
    expect_board(page, Board(Rules.grid(2), ".#/.#"))
    tool(page, "Remove").click()
    control(page, "B2").press("Enter")
    expect(control(page, "B2")).to_have_accessible_name("B2, no cell")


def test_which_look_is_lit_is_asked_before_the_first_verdict(open_page):
    page = open_solver(open_page, bypass_csp=True, **PHONE)  # for axe
    choose(page, SHOT.file())
    expect(control(page, "The darker is lit")).to_be_in_viewport()
    expect_no_verdict(page)
    assert not Axe().run(page, context="#picture").response["violations"]
    control(page, "C1").tap()
    expect_board(page, Board(BOARD.rules, [[1 - state for state in row] for row in ROWS]))


def test_the_colours_seen_are_used_and_reordering_them_keeps_a_correction(open_page):
    page = open_solver(open_page)
    choose(page, screenshot(3, "round", states=3, rows=[[0, 1, 2], [2, 0, 1], [0, 1, 2]]).file())
    expect(page.locator("#picture")).to_contain_text("There are 3 colours")
    expect_no_verdict(page)
    set_looks(page)
    expect_board(page, Board(Rules.grid(3, states=3), "012/201/012"))
    control(page, "A1").click()
    expect_board(page, Board(Rules.grid(3, states=3), "112/201/012"))
    control(page, "Change what the colours mean").click()
    set_looks(page, "0", "2", "1")
    expect_board(page, Board(Rules.grid(3, states=3), "221/102/021"))
    control(page, "Change what the colours mean").click()
    set_looks(page, "0", "No cell", "1")
    expect_board(page, unlit.parse("0_1/10_/0_1"))


@pytest.mark.parametrize("grey", [135, 162])
def test_an_unclear_cell_is_asked_about_and_a_doubtful_one_is_suspected(open_page, grey):
    meant = Board(Rules.grid(4)).press("A1", "D3")
    image = Image.new("RGB", (240, 240), "teal")
    for place, name in enumerate(meant.rules.lights):
        x, y = 20 + place % 4 * 50, 20 + place // 4 * 50
        shade = grey if name == "B3" else 255 * meant[name]
        ImageDraw.Draw(image).rectangle((x + 3, y + 3, x + 47, y + 47), (shade,) * 3)
    page = open_solver(open_page, bypass_csp=True)  # for axe
    paste(page, name="image.png", kind="image/png", data=saved(image, "PNG"))
    control(page, "The brighter is lit").click()
    is_unclear = grey < 150
    if is_unclear:
        expect(page.locator("#picture")).to_contain_text("Check B3")
        expect_no_verdict(page)
    else:
        expect_verdict(page, "No solution")
        expect(page.locator("#detail")).to_contain_text("Check B3 first")
    assert not Axe().run(page, context="#picture").response["violations"]
    control(page, "B3, doubtful").click()
    if is_unclear:
        control(page, "The cells are right").click()
    expect_board(page, meant)


def test_a_photograph_is_turned_upright_and_a_damaged_one_loses_nothing(open_page):
    exif = Image.Exif()
    exif[0x0112] = 6
    page = open_solver(open_page)
    turned = SHOT.image.transpose(Image.Transpose.ROTATE_90)
    bring(page, saved(turned, "JPEG", exif=exif), "image/jpeg")
    expect_board(page, BOARD)
    choose(page, SHOT.file()[:4000])
    expect(page.locator("#bring-obstacle")).to_contain_text("damaged")
    expect(control(page, "A1")).to_be_visible()
    expect_board(page, BOARD)


@pytest.mark.parametrize(
    "earlier",
    [
        Board(Rules.grid(2, states=5), "12/34"),
        Board(Rules.from_wiring({"crank": ["dial"]}, states=7), [3]),
    ],
)
def test_a_picture_does_not_take_the_states_of_the_text_before_it(open_page, earlier):
    page = open_solver(open_page)
    paste(page, earlier.code)
    expect(page).to_have_url(page.url.partition("#")[0] + f"#{earlier.code}")
    bring(page, SHOT.file())
    expect_board(page, BOARD)


def test_undo_takes_back_a_swap_and_the_picture_outlasts_another_page(open_page):
    page = open_solver(open_page)
    bring(page, SHOT.file())
    expect_board(page, BOARD)
    control(page, "Swap").click()
    expect_board(page, Board(BOARD.rules, [[1 - state for state in row] for row in ROWS]))
    page.get_by_role("button", name="Undo").click()
    expect_board(page, BOARD)
    expect(control(page, "A1")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("link", name="Learn").click()
    expect(page.locator("#picture")).to_have_count(0)
    page.go_back()
    expect(control(page, "A1")).to_have_attribute("aria-pressed", "true")


def test_the_states_under_rules_read_the_picture_again(open_page):
    rows = [[0, 2, 1], [1, 0, 2], [0, 2, 1]]
    page = open_solver(open_page)
    choose(page, screenshot(3, "square", states=3, rows=rows).file())
    set_looks(page)
    expect_board(page, Board(Rules.grid(3, states=3), rows))
    field(page, "states").fill("")
    field(page, "states").press("4")
    set_looks(page, "0", "1", "3")
    meant = Board(Rules.grid(3, states=4), "031/103/031")
    expect(page).to_have_url(page.url.partition("#")[0] + f"#{meant.code}")
    field(page, "rows").fill("55")
    expect(page.locator("#picture")).to_be_hidden()
    expect(cell(page, "A55")).to_be_attached()
    field(page, "rows").fill("3")
    expect(control(page, "A3")).to_be_visible()
    field(page, "columns").fill("4")
    expect(control(page, "D3")).to_be_attached()


def test_retyping_a_number_keeps_the_swap_and_the_corrections(open_page):
    page = open_solver(open_page)
    bring(page, SHOT.file())
    control(page, "Swap").click()
    corrected = Board(BOARD.rules, "..#/.##/#../###")
    expect_board(page, Board(BOARD.rules, "..#/.##/#../#.#"))
    control(page, "B4").click()
    expect_board(page, corrected)
    control(page, "Adjust grid").click()
    rows = page.locator("#picture").get_by_label("Rows")
    rows.fill("")
    with page.expect_response("**/picture/read"):
        rows.fill("4")
    control(page, "The grid fits").click()
    expect_board(page, corrected)


def test_a_reading_that_was_interrupted_is_taken_up_again(open_page):
    rows = [[0, 2, 1], [1, 0, 2], [0, 2, 1]]
    page = open_solver(open_page)
    page.route("**/picture/find", lambda route: None, times=2)  # these never get an answer
    with page.expect_request("**/picture/find"):
        choose(page, screenshot(3, "square", states=3, rows=rows).file())
    page.get_by_role("link", name="Learn").click()
    expect(page.locator("#picture")).to_have_count(0)
    with page.expect_request("**/picture/find"):
        page.go_back()
    field(page, "states").fill("3")
    set_looks(page)
    expect_board(page, Board(Rules.grid(3, states=3), rows))
