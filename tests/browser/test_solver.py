import io
from operator import ne

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import unlit
from unlit import Board, Rules

from browser.pages import button, cell, follow_hints, hinted, lit, names, press
from browser.solver_page import (
    PHONE,
    expect_board,
    expect_verdict,
    field,
    link,
    load,
    open_solver,
    paste,
    save,
    settle,
    tool,
)
from harness import Server
from published import FLIP_IDS
from reference import lights_of, pars_of

pytestmark = pytest.mark.both_hosts


def test_a_board_with_holes_is_entered_and_followed_to_the_goal(open_page):
    board = Board(Rules.grid(3, 4, holes=["B2"], goal="on"), "##../._../..#.")
    page = open_solver(open_page)
    expect_verdict(page, "Nothing to press")
    field(page, "rows").fill("3")
    field(page, "columns").fill("4")
    field(page, "goal").select_option("on")
    expect(page.locator("#in-force")).to_have_text(
        "On a 3×4 grid, a press flips a light and its neighbours; turn them all on."
    )
    tool(page, "Remove").click()
    press(page, "B2")
    expect(cell(page, "B2")).to_have_accessible_name("B2, removed")
    tool(page, "Lights").click()
    cell(page, "A1").drag_to(cell(page, "B1"))
    press(page, "C3")
    expect_board(page, board)

    button(page, "Follow").click()
    first = names(hinted(page))[0]
    wrong = next(name for name in board.rules.buttons if name not in names(hinted(page)))
    press(page, first)
    expect(page.locator(".steps .done")).to_have_text([first])
    press(page, wrong)
    expect_verdict(page, f"{pars_of(board.rules)[lights_of(board.press(first, wrong))]} press")
    follow_hints(page)
    expect_verdict(page, "Solved!")
    expect(lit(page)).to_have_count(11)


def test_a_three_state_puzzle_is_wired_from_scratch_and_saved(open_page):
    wired = {"B1": ["L1", "L2"], "B2": ["L1", "L2", "L3"], "B3": ["L2", "L3"]}
    board = Board(Rules.from_wiring(wired, states=3, goal="same"), [0, 2, 1])
    page = open_solver(open_page)
    page.get_by_label("Puzzle").select_option("wiring")
    page.get_by_role("spinbutton", name="Lights").fill("3")
    page.get_by_role("spinbutton", name="Buttons").fill("3")
    for name, changed in wired.items():
        for light in changed:
            link(page, name, light).click()
    field(page, "goal").select_option("same")
    field(page, "states").fill("3")
    expect(page.locator("#in-force")).to_contain_text("after 2 comes off")
    press(page, "L2", "L2", "L3")
    expect_board(page, board)
    saved = save(page)
    assert unlit.parse(saved["data"]) == board
    button(page, "Follow").click()
    follow_hints(page)
    expect_verdict(page, "Solved!")

    paste(page, "#.")
    load(page, **saved)
    expect_board(page, board)
    expect(link(page, "B3", "L2")).to_have_attribute("aria-pressed", "true")


def test_a_flip_id_is_pasted_and_played_as_assisted(open_page):
    game_id, par = list(FLIP_IDS.items())[-1]
    page = open_solver(open_page)
    paste(page, game_id)
    expect_verdict(page, f"{par} presses, proven shortest")
    button(page, "Play it, assisted").click()
    expect(page.locator("#par")).to_have_text(str(par))
    expect(page.locator("#kind")).to_have_text("assisted")


def test_an_impossible_board_is_corrected(open_page):
    page = open_solver(open_page)
    press(page, "A1", "B1")
    expect_verdict(page, "No solution")
    expect(page.locator('[aria-label*="in the proof"]')).to_have_count(12)
    expect(cell(page, "A2")).to_have_accessible_name("A2, in the proof, possible slip")
    press(page, "A2")
    expect_verdict(page, "1 press, proven shortest")
    assert names(hinted(page)) == ["A1"]


@pytest.mark.local_only
def test_a_board_that_no_slip_explains_is_brought_as_close_as_it_can_be(open_page):
    board = Board(Rules.grid(4), "..../..../..../.##.")
    fewest = min(sum(map(ne, lights_of(board), solvable)) for solvable in pars_of(board.rules))
    page = open_solver(open_page, board)
    button(page, "Get as close as possible").click()
    expect_verdict(page, f"{fewest} lights stay wrong, proven fewest")
    button(page, "Follow").click()
    follow_hints(page)
    expect_verdict(page, "stay wrong")
    expect(lit(page)).to_have_count(fewest)


def test_the_other_shortest_solutions_can_be_stepped_through(open_page):
    page = open_solver(open_page, Board.all_on(Rules.grid(5)))
    seen = set()
    for number in range(1, 5):
        expect(page.locator("#which")).to_have_text(f"Solution {number} of 4")
        seen.add(tuple(names(hinted(page))))
        button(page, "Next solution").click()
    assert len(seen) == 4


def test_two_readings_are_asked_about_and_titles_stay_text(open_page):
    page = open_solver(open_page)
    paste(page, "<b>Crypt</b> of doom\nO##\n##O")
    button(page, "O is lit").click()
    expect(page.locator("#source")).to_contain_text("<b>Crypt</b> of doom")
    expect_board(page, Board(Rules.grid(2, 3), "#../..#"))


@pytest.mark.site_first
def test_a_long_search_shows_its_best_until_the_next_edit(open_page, host):
    board = unlit.deal(Rules.grid(23, pattern="square", states=3), seed=1)
    page = open_solver(open_page, board)
    expect_verdict(page, "not proven shortest")
    expect(hinted(page).first).to_be_visible()
    expect(page.locator("#stage")).to_contain_text("s left")
    if isinstance(host, Server):
        expect(page.locator("#detail")).not_to_contain_text("command line")
    else:
        expect(page.locator("#detail")).to_contain_text("The command line has a compiled search")
    button(page, "Clear").click()
    expect_verdict(page, "Nothing to press")
    expect(page.locator("#stage")).to_be_hidden()


def test_a_full_link_is_shared(open_page):
    page = open_solver(open_page)
    page.evaluate("navigator.share = async (data) => { window.shared = data.url; }; 0")
    press(page, "A1")
    settle(page)
    button(page, "Share a link").click()
    assert page.evaluate("shared") == page.url
    assert unlit.parse(page.url) == Board(Rules.grid(5), {"A1": 1})


@pytest.mark.local_only
def test_a_damaged_link_gives_no_board(open_page):
    page = open_page(f"solver#{Board(Rules.grid(5)).code[:-2]}")
    expect(page.locator("#problem-card")).to_contain_text("code")
    expect(page.locator("#board")).to_be_hidden()


@pytest.mark.local_only
def test_nothing_scrolls_sideways_on_a_phone_with_large_text(open_page):
    page = open_solver(open_page, **PHONE)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.locator("#setup > summary").tap()
    page.locator("#bring > summary").tap()
    for kind in ("grid", "lock", "compass"):
        page.get_by_label("Puzzle").select_option(kind)
        settle(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, kind
    paste(page, "A rather long title for a level\n#.#\n.#.\n\nTwo\n#..\n...")
    expect(page.locator("#pack li")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.local_only
def test_swapping_a_pictures_lit_and_dark_is_offered_and_keeps_corrections(open_page):
    """Only a pattern that skips the cell itself can make the swap matter."""
    meant = Board(Rules.grid(3, pattern="neighbours")).press("B1", "B2")
    image = Image.new("RGB", (190, 190), "teal")
    for place, name in enumerate(meant.rules.lights):
        x, y = 20 + place % 3 * 50, 20 + place // 3 * 50
        is_bright = meant[name] == 0 and name != "C3"
        ImageDraw.Draw(image).rectangle((x, y, x + 44, y + 44), "white" if is_bright else "black")
    file = io.BytesIO()
    image.save(file, "PNG")
    page = open_solver(open_page)
    field(page, "pattern").select_option("neighbours")
    paste(page, name="image.png", kind="image/png", data=file.getvalue())
    page.get_by_role("button", name="The brighter is lit").click()
    expect(page.locator("#from-text")).to_contain_text("From the picture")
    cell(page, "C3", "#picture").click()
    expect(page.locator("#detail")).to_contain_text("With lit and dark swapped")
    page.locator("#swap").click()
    expect_board(page, meant)
