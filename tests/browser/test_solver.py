from playwright.sync_api import expect

import unlit
from unlit import Board, Rules

from browser.pages import button, cell, follow_hints, hinted, lit, names, press
from published import FLIP_IDS
from reference import lights_of, pars_of


def expect_verdict(page, text):
    expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#verdict")).to_contain_text(text)


def paste(page, text):
    expect(page.locator("#board button").first).to_be_visible()
    page.get_by_role("textbox", name="Paste a board").fill(text)


def test_a_board_with_holes_is_entered_and_followed_to_the_goal(open_page):
    board = Board(Rules.grid(3, 4, holes=["B2"], goal="on"), "##../._../..#.")
    par = pars_of(board.rules)[lights_of(board)]
    page = open_page("solver")
    expect_verdict(page, "Nothing to press")
    page.get_by_label("Rows").fill("3")
    page.get_by_label("Columns").fill("4")
    page.locator("select[name=goal]").select_option("on")
    expect(page.locator("#line")).to_contain_text("3×4, goal all on")
    button(page, "Remove cells").click()
    press(page, "B2")
    expect(cell(page, "B2")).to_have_accessible_name("B2, removed")
    button(page, "Lights").click()
    cell(page, "A1").drag_to(cell(page, "B1"))
    press(page, "C3")
    expect_verdict(page, f"{par} presses, proven shortest")
    assert unlit.parse(page.url) == board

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
    page = open_page("solver")
    expect_verdict(page, "Nothing to press")
    page.get_by_label("Puzzle").select_option("wiring")
    page.get_by_role("spinbutton", name="Lights").fill("3")
    page.get_by_role("spinbutton", name="Buttons").fill("3")
    for name, changed in wired.items():
        for light in changed:
            page.get_by_label(f"{name} changes {light}").check()
    page.locator("select[name=goal]").select_option("same")
    page.get_by_label("States").fill("3")
    expect(page.locator("#line")).to_contain_text("3 states")
    press(page, "L2", "L2", "L3")
    expect_verdict(page, f"{pars_of(board.rules)[lights_of(board)]} press")
    with page.expect_download() as saved:
        button(page, "Save wiring file").click()
    assert unlit.parse(saved.value.path().read_bytes()) == board
    button(page, "Follow").click()
    follow_hints(page)
    expect_verdict(page, "Solved!")

    other = open_page("solver")
    expect_verdict(other, "Nothing to press")
    other.locator("#file").set_input_files(saved.value.path())
    expect(other.get_by_label("B3 changes L2")).to_be_checked()
    expect(cell(other, "L2")).to_have_accessible_name("L2, state 2")


def test_a_flip_id_is_pasted_and_played_as_assisted(open_page):
    game_id, par = list(FLIP_IDS.items())[-1]
    page = open_page("solver")
    paste(page, game_id)
    expect_verdict(page, f"{par} presses, proven shortest")
    button(page, "Play it, assisted").click()
    expect(page.locator("#par")).to_have_text(str(par))
    expect(page.locator("#kind")).to_have_text("assisted")


def test_an_impossible_board_is_corrected(open_page):
    page = open_page("solver")
    press(page, "A1", "B1")
    expect_verdict(page, "No solution")
    expect(page.locator('[aria-label*="in the proof"]')).to_have_count(12)
    expect(cell(page, "A2")).to_have_accessible_name("A2, in the proof, possible slip")
    press(page, "A2")
    expect_verdict(page, "1 press, proven shortest")
    assert names(hinted(page)) == ["A1"]


def test_the_other_shortest_solutions_can_be_stepped_through(open_page):
    page = open_page(f"solver#{Board.all_on(Rules.grid(5)).code}")
    seen = set()
    for number in range(1, 5):
        expect(page.locator("#which")).to_have_text(f"Solution {number} of 4")
        seen.add(tuple(names(hinted(page))))
        button(page, "Next solution").click()
    assert len(seen) == 4


def test_two_readings_are_asked_about_and_titles_stay_text(open_page):
    page = open_page("solver")
    paste(page, "<b>Crypt</b> of doom\nO##\n##O")
    button(page, "O is lit").click()
    expect(page.locator("#reading")).to_contain_text("<b>Crypt</b> of doom")
    expect(page.locator("#board button")).to_have_count(6)
    assert names(lit(page)) == ["A1", "C2"]


def test_a_paste_keeps_the_drawn_goal_but_not_an_earlier_pastes_wiring(open_page):
    page = open_page(f"solver#{Board(Rules.grid(2, 3, holes=['B2'], goal='#../._.')).code}")
    paste(page, "..#/#..")
    expect(lit(page)).to_have_count(2)
    expect(page.locator("#line")).to_contain_text("1 hole, goal a picture")
    paste(page, "[.##.] (3) (1,3) (2)")
    expect(page.locator("#line")).to_contain_text("4 lights, 3 buttons")
    paste(page, "##/#.")
    expect(page.locator("#line")).to_contain_text("2×2. ")


def test_a_dropped_pack_offers_each_board(open_page):
    page = open_page("solver")
    expect_verdict(page, "Nothing to press")
    transfer = page.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["One\\n1,1\\n1,0\\nTwo\\n1,0\\n1"], "pack.csv"));
            return transfer;
        }"""
    )
    page.dispatch_event("main", "drop", {"dataTransfer": transfer})
    expect_verdict(page, "1 press")
    page.get_by_label("Board to show").select_option("Two (not read)")
    expect(page.locator("#reading")).to_contain_text("Line 6")


def test_a_long_search_shows_its_best_until_the_next_edit(open_page):
    page = open_page(
        f"solver#{unlit.deal(Rules.grid(35, pattern='square', states=3), seed=1).code}"
    )
    expect_verdict(page, "not proven shortest")
    expect(page.locator("#stage")).to_contain_text("s left")
    expect(hinted(page).first).to_be_visible()
    button(page, "Clear").click()
    expect_verdict(page, "Nothing to press")
    expect(page.locator("#stage")).to_be_hidden()
