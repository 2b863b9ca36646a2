"""One puzzle at a time, in a browser. `app/test_solver_tab.py` has the rest, without one."""

import json
import re
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

import unlit
from unlit import Board, Rules

from browser.pages import button, cell, hinted, lit, names, press
from browser.solver_page import (
    PHONE,
    board_of,
    expect_board,
    expect_verdict,
    field,
    link,
    load,
    open_solver,
    paste,
    same_rules,
    save,
    settle,
    text_box,
    tile,
    tool,
    transfer,
)

pytestmark = pytest.mark.both_hosts

PACK = "One\n#_#\n.#.\n\nTwo\n#..\n...\n\nThree\n##.\n#..\n"
WIRED = Rules.from_wiring(
    {"a": ["a", "b"], "b": ["a", "b", "c"], "c": ["b", "c", "d"], "d": ["c", "d"]}, states=3
)


def test_a_level_does_not_inherit_the_hole_of_another(open_page):
    page = open_solver(open_page)
    paste(page, PACK)
    expect_board(page, Board(Rules.grid(2, 3, holes=["B1"]), "#_#/.#."))
    expect(page.locator("#from-text")).to_have_text("From the text: size, holes.")
    text_box(page).press("Control+End")
    text_box(page).press("Enter")
    tile(page, "Two").click()
    expect_board(page, Board(Rules.grid(2, 3), "#../..."))
    expect_verdict(page, "No solution")


@pytest.mark.local_only
def test_a_choice_made_on_one_level_holds_for_the_next(open_page):
    page = open_solver(open_page)
    paste(page, PACK)
    field(page, "wrap").check()
    field(page, "goal").select_option("on")
    tile(page, "Three").click()
    expect_board(page, Board(Rules.grid(2, 3, wrap=True, goal="on"), "##./#.."))


@pytest.mark.local_only
def test_a_change_to_the_rules_of_codes_holds_for_those_codes_alone(open_page):
    boards = [Board(Rules.grid(2, 3, states=3), lights) for lights in ("012/000", "110/100")]
    page = open_solver(open_page)
    paste(page, "\n".join(board.code for board in boards))
    field(page, "wrap").check()
    tile(page, "Board 2").click()
    expect_board(page, Board(Rules.grid(2, 3, states=3, wrap=True), "110/100"))
    expect(page.locator("#from-text")).to_contain_text("all the rules, but your wrapping")
    paste(page, "##/#.")
    expect_board(page, Board(Rules.grid(2), "##/#."))


@pytest.mark.local_only
def test_a_size_does_not_turn_the_form_into_a_handheld(open_page):
    page = open_solver(open_page)
    for side in (6, 5):
        paste(page, "\n".join(["#" * side] * side))
        assert board_of(page) == Board.all_on(Rules.grid(side))
    text_box(page).fill("\n".join(["######"] * 6))
    expect(page.locator("#board button")).to_have_count(36)
    text_box(page).press_sequentially("\n######")
    expect(page.locator("#board button")).to_have_count(42)
    assert board_of(page) == Board.all_on(Rules.grid(7, 6))


@pytest.mark.local_only
def test_a_row_takes_the_last_wiring_when_asked_even_after_a_reload(open_page):
    page = open_solver(open_page)
    paste(page, Board(WIRED, [2, 0, 0, 1]).code)
    load(page, **save(page))
    expect(page.locator("#source")).to_contain_text("puzzle.toml")
    paste(page, "0 1 1 0")
    expect_board(page, unlit.parse(".##."))
    same_rules(page)
    expect_board(page, Board(WIRED, [0, 1, 1, 0]))
    page.reload()
    settle(page)
    paste(page, "2 1 1 0")
    same_rules(page)
    expect_board(page, Board(WIRED, [2, 1, 1, 0]))


@pytest.mark.local_only
def test_rows_under_a_wiring_are_a_grid_or_are_asked_about(open_page):
    page = open_solver(open_page, Board(WIRED))
    paste(page, "#.#/.#.")
    same_rules(page)
    expect_board(page, Board(Rules.grid(2, 3), "#.#/.#."))
    expect(page.locator("#source")).to_contain_text("your wiring is set aside")
    page = open_solver(open_page, Board(WIRED))
    paste(page, "01/10")
    same_rules(page)
    button(page, "They are its lights").click()
    expect_board(page, Board(WIRED, [0, 1, 1, 0]))
    paste(page, "0 1 1")
    same_rules(page)
    button(page, "Read it as a grid").click()
    expect_board(page, Board(Rules.grid(1, 3), ".##"))


def test_a_pack_is_a_sheet_and_an_unread_level_has_no_answer(open_page):
    page = open_solver(open_page)
    dropped = transfer(page, name="pack.txt", data=f"{PACK}\nFour\n#..\n#\n".encode())
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    expect(page.locator("#pack-count")).to_have_text(
        "4 boards: 2 solvable, 1 impossible, 1 not read"
    )
    expect(page.locator("#pack .outcome").nth(1)).to_have_text("impossible")
    expect(tile(page, "Three")).to_have_text("Three par 1")
    expect(page.locator("#pack svg")).to_have_count(3)
    button(page, "4 boards").click()
    expect(tile(page, "Four")).to_be_in_viewport()
    tile(page, "Four").click()
    expect(page.locator("#problem-card")).to_contain_text("Line 15")
    expect(page.locator("#answer")).to_be_hidden()
    expect(page.locator("#board")).to_be_hidden()
    expect(page.locator("#source")).to_be_empty()
    assert "#" not in page.url


@pytest.mark.local_only
def test_a_spreadsheets_text_wins_over_its_picture(open_page):
    page = open_solver(open_page)
    paste(page, "1\t1\n1\t0", name="image.png", kind="image/png", data=b"\x89PNG\r\n\x1a\n\0\0")
    expect_board(page, Board(Rules.grid(2), "##/#."))


def test_a_saved_floor_comes_back_as_that_grid(open_page):
    floor = Board(Rules.grid(3, 4, holes=["B2"], goal="on", pattern="x"), "##../._../..#.")
    saved = save(open_solver(open_page, floor))
    page = open_solver(open_page)
    load(page, **saved)
    expect_board(page, floor)
    expect(field(page, "columns")).to_have_value("4")


def test_a_reload_in_follow_keeps_the_presses(open_page):
    page = open_solver(open_page, Board(Rules.grid(3)).press("A1", "B2", "C3"))
    button(page, "Follow").click()
    press(page, "A1", "B2")
    page.reload()
    expect(page.locator(".steps .done")).to_have_text(["A1", "B2"])
    assert names(hinted(page)) == ["C3"]
    button(page, "Undo").click()
    expect(hinted(page)).to_have_count(2)
    button(page, "Edit").click()
    button(page, "Undo").click()
    expect(page.locator(".steps .done")).to_have_text(["A1"])


def swipe_up(page, x, y):
    touch = partial(page.context.new_cdp_session(page).send, "Input.dispatchTouchEvent")
    touch({"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    for distance in range(30, 150, 30):
        touch({"type": "touchMove", "touchPoints": [{"x": x, "y": y - distance}]})
    touch({"type": "touchEnd", "touchPoints": []})


@pytest.mark.local_only
def test_on_a_phone_the_rules_come_first_and_a_swipe_edits_nothing(open_page):
    page = open_solver(open_page, **PHONE)
    cell(page, "A1").tap()
    expect_verdict(page, "No solution")
    for part in ("#setup summary", "#board", "#verdict", "#undo"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)
    assert page.locator("#setup").bounding_box()["y"] < page.locator("#board").bounding_box()["y"]

    box = cell(page, "C5").bounding_box()
    swipe_up(page, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_function("() => scrollY > 0")
    assert names(lit(page)) == ["A1"]
    button(page, "Undo").click()
    expect(lit(page)).to_have_count(0)


@pytest.mark.local_only
def test_rules_that_are_refused_leave_no_board_to_answer(open_page):
    page = open_solver(open_page)
    press(page, "A1")
    box = cell(page, "B2").bounding_box()
    field(page, "states").fill("65")
    expect(page.locator("#problem-card")).to_contain_text("from 2 to 64")
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(page.locator("#problem-card")).to_contain_text("from 2 to 64")
    expect(page.locator("#answer")).to_be_hidden()
    field(page, "states").fill("3")
    expect(cell(page, "A1")).to_have_accessible_name(re.compile("A1, state 1"))


@pytest.mark.local_only
def test_ctrl_v_works_while_a_checkbox_has_the_focus(open_page):
    page = open_solver(open_page)
    text_box(page).fill("##/#.")
    text_box(page).press("Control+a")
    text_box(page).press("Control+x")
    field(page, "wrap").check()
    page.keyboard.press("Control+v")
    expect_board(page, Board(Rules.grid(2, wrap=True), "##/#."))


@pytest.mark.local_only
def test_as_it_was_read_is_said_only_of_the_board_that_was_read(open_page):
    page = open_solver(open_page)
    paste(page, "Crypt\n##\n#.")
    expect(page.locator("#source")).to_have_text("Crypt is shown as it was read.")
    press(page, "B2")
    expect(page.locator("#source")).to_have_text("Crypt is shown with your changes.")
    page.get_by_label("Puzzle").select_option("wiring")
    expect(link(page, "B1", "L1")).to_be_visible()
    expect(page.locator("#source")).to_be_empty()
    button(page, "Undo").click()
    expect_board(page, Board(Rules.grid(2), "##/##"))


@pytest.mark.local_only
def test_follow_on_an_impossible_board_speaks_of_no_outlines(open_page):
    page = open_solver(open_page, Board(Rules.grid(2, 3), "#../..."))
    expect(page.locator("#detail")).to_contain_text("dashed outline")
    button(page, "Follow").click()
    expect(page.locator("#detail")).to_contain_text("Choose Edit")
    expect(page.locator("#detail")).not_to_contain_text("outline")


@pytest.mark.local_only
def test_a_drawn_goal_serves_boards_of_its_size_and_is_never_dropped_in_silence(open_page):
    rules = Rules.grid(2, 3, holes=["B2"], goal="#../._.")
    page = open_solver(open_page, Board(rules))
    paste(page, "..#/#..")
    same_rules(page)
    expect_board(page, Board(rules, "..#/#_."))
    paste(page, "##/#.")
    same_rules(page)
    expect(page.locator("#problem-card")).to_contain_text("drawn for 2x3")
    button(page, "Make the goal all off").click()
    expect_board(page, Board(Rules.grid(2), "##/#."))


@pytest.mark.local_only
def test_a_hole_from_the_text_can_be_put_back_on_that_level_alone(open_page):
    page = open_solver(open_page)
    paste(page, PACK)
    tool(page, "Remove").click()
    press(page, "B1")
    expect_board(page, Board(Rules.grid(2, 3), "#.#/.#."))
    tile(page, "Three").click()
    expect_board(page, unlit.parse("##./#.."))
    tile(page, "One").click()
    expect_board(page, unlit.parse("#.#/.#."))


@pytest.mark.local_only
def test_an_impossible_level_is_found_mended_and_saved(open_page):
    page = open_solver(open_page)
    paste(page, PACK)
    page.get_by_label("Only the impossible ones").check()
    expect(page.locator("#pack .tile:visible")).to_have_text(["Two impossible"])
    tile(page, "Two").click()
    press(page, "B1", "A2")
    expect(tile(page, "Two")).to_have_text("Two par 1, edited")
    expect(page.locator("#pack-count")).to_have_text("3 boards: 3 solvable")
    page.reload()
    tile(page, "One").click()
    expect(tile(page, "Two")).to_have_text("Two par 1, edited")
    with page.expect_download() as saved:
        button(page, "Save the pack").click()
    pack = unlit.Pack.read(saved.value.path())
    assert [level.board.draw("/") for level in pack] == ["#_#/.#.", "##./#..", "##./#.."]


@pytest.mark.local_only
def test_an_old_refusal_does_not_stay_beside_a_new_answer(open_page):
    page = open_solver(open_page)
    damaged = {"name": "shot.png", "kind": "image/png", "data": b"\x89PNG\r\n\x1a\n\0\0"}
    for move_on in (
        lambda: page.evaluate("code => { location.hash = code }", Board(WIRED, "1200").code),
        lambda: page.get_by_label("Puzzle").select_option("lock"),
    ):
        paste(page, **damaged)
        expect(page.locator("#bring-obstacle")).to_be_visible()
        move_on()
        expect(page.locator("#bring-obstacle")).to_be_hidden()
    page.get_by_text("Rename the lights").click()
    page.get_by_label("Name of light 1").fill("plate 2")
    page.keyboard.press("Enter")
    expect(page.locator("#wiring-obstacle")).to_be_visible()
    paste(page, Board(WIRED).code)
    expect(page.locator("#wiring-obstacle")).to_be_empty()


def test_the_last_puzzles_outlast_a_reload_and_back_returns_to_one(open_page):
    first, second = Board(Rules.grid(2, wrap=True), "#./.."), Board(Rules.grid(1, 3), "##.")
    page = open_solver(open_page)
    paste(page, "Crypt\n##\n..")
    field(page, "wrap").check()
    press(page, "B1")
    expect_board(page, first)
    page.evaluate("code => { location.hash = code }", second.code)
    expect_board(page, second)
    page.go_back()
    expect_board(page, first)
    expect(page.locator("#source")).to_have_text("Crypt is shown with your changes.")
    button(page, "New puzzle").click()
    expect(page.locator("#rules-summary")).to_have_text("5×5")
    page.reload()
    expect(page.locator("#recent .tile")).to_have_text(["Crypt", "1×3"])
    page.locator("#recent").get_by_role("button", name="Crypt").click()
    expect_board(page, first)
    expect(page.locator("#recent .tile")).to_have_text(["1×3"])


@pytest.mark.local_only
def test_typing_over_a_text_starts_a_puzzle_and_correcting_it_does_not(open_page):
    page = open_solver(open_page)
    text_box(page).fill("##\n#.")
    field(page, "goal").select_option("on")
    text_box(page).press("Control+End")
    text_box(page).press_sequentially("\n..")
    expect_board(page, Board(Rules.grid(3, 2, goal="on"), "##/#./.."))
    text_box(page).fill("##\n.#")
    expect_board(page, unlit.parse("##/.#"))


@pytest.mark.local_only
def test_what_the_latest_release_kept_for_a_tab_opens(open_page):
    page = open_solver(open_page)
    for kept in json.loads((Path(__file__).parents[1] / "stored/solver-1.json").read_text()):
        page.goto("./learn")
        page.evaluate("kept => sessionStorage.setItem('solver-1', JSON.stringify(kept))", kept)
        page.goto("./solver")
        expect(page).to_have_url(re.compile(kept["fragment"]))
