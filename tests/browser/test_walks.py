"""Floors that flip as you walk, in the game and in the solver."""

import re

import pytest
from playwright.sync_api import expect

import unlit
from unlit.game.levels import shipped
from unlit.model.walks import beside

from browser.pages import PHONE, button, cell, centre, expect_saved, follow_hints, press, touch
from browser.rounds import expect_clicks
from browser.solver_page import board_of, expect_verdict, open_solver, paste, settle, tool

pytestmark = pytest.mark.slow

LEVELS = {level.title: level for level in shipped("floors").levels}


def test_keys_taps_and_swipes_take_steps_and_the_round_ends_on_the_exit(open_page):
    page = open_page(f"#{LEVELS['Alcoves'].code}", **PHONE)
    expect(cell(page, "A2")).to_have_accessible_name("A2, does not matter, you are here")
    cell(page, "B1").click(force=True)
    expect(page.locator("#refusal")).to_contain_text("beside you")
    page.keyboard.press("ArrowUp")
    expect_clicks(page, 0)
    page.keyboard.press("ArrowRight")
    press(page, "B1")
    x, y = centre(cell(page, "B2"))
    touch(page, (x, y), (x, y + 30), (x + 5, y + 90))()
    expect_clicks(page, 3)
    press(page, "B3")
    button(page, "Undo").click()
    for key in ("ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    expect(page.locator("#status")).to_contain_text("Now end on the exit")
    expect_saved(page)
    page.reload()
    press(page, "C2")
    expect_saved(page)
    expect(page.locator("#finish")).to_contain_text("6 steps; par is 6. A clean round")


def test_a_quick_swipe_beside_a_corridor_takes_a_step_and_spoils_no_tap(open_page):
    page = open_page(f"#{LEVELS['Corridor'].code}", **PHONE)
    expect_saved(page)
    x, y = centre(cell(page, "A1"))
    touch(page, *((x + right, y + 80) for right in range(0, 250, 50)))()
    expect_clicks(page, 1)
    page.touchscreen.tap(*centre(button(page, "Undo")))
    expect_clicks(page, 0)


def test_turning_the_phone_keeps_the_walker_in_view_and_turning_back_shows_all(open_page):
    level = LEVELS["Frozen lake"]
    page = open_page(f"#{level.code}", **PHONE)
    expect_saved(page)
    page.set_viewport_size({"width": 640, "height": 360})
    expect(button(page, "Whole board")).to_be_visible()
    expect(cell(page, level.layout.rules.at)).to_be_in_viewport(ratio=0.9)
    page.set_viewport_size(PHONE["viewport"])
    expect(button(page, "Whole board")).to_be_hidden()


def test_a_dead_end_says_so_and_a_hint_leads_out(open_page):
    page = open_page(f"#{LEVELS['Thin ice'].code}")
    press(page, "B1", "B2", "C2", "C1")
    expect(page.locator("#status")).to_contain_text("A dead end")
    button(page, "Hint").click()
    expect(page.locator("#status")).to_contain_text("Undo 3 moves")
    for _ in range(3):
        button(page, "Undo").click()
    expect(page.locator("#status")).to_contain_text("Next: right 1.")
    assert follow_hints(page) == 6
    expect(page.locator("#finish")).to_contain_text("7 steps; par is 7")


def test_the_picker_deals_a_floor_with_a_start_and_an_exit(open_page):
    page = open_page()
    button(page, "More games").click()
    page.locator("#custom-rules [name=mode]").select_option("walk")
    page.get_by_label("Step on each tile only once").check()
    for choice, name in (("Start", "A1"), ("Exit", "E5")):
        button(page, choice).click()
        cell(page, name, "#preview").click()
    expect(cell(page, "E5", "#preview")).to_have_accessible_name("E5, exit")
    button(page, "Play this").click()
    expect(page.locator("#title")).to_contain_text("walk")
    wanted = unlit.Rules.grid(5, mode="walk", at="A1", exit="E5", once=True)
    assert unlit.parse(page.url).rules == wanted


def choose_floor(page):
    page.locator("#setup summary").first.click()
    page.locator("#kind").select_option(label="A floor that flips as you walk")
    settle(page)


def mark(page, name, *cells):
    tool(page, name).click()
    for each in cells:
        press(page, each)
        settle(page)


@pytest.mark.both_hosts
@pytest.mark.site_first
def test_a_floor_is_copied_into_the_solver_and_followed_a_run_at_a_time(open_page):
    page = open_solver(open_page, **PHONE)
    choose_floor(page)
    mark(page, "Lights", "B1", "C1", "D1", "D3", "B4", "A5", "E5")
    for name, place in (("Start", "A1"), ("Exit", "D5"), ("Plain", "C3"), ("Remove", "B2")):
        mark(page, name, place)
    rules = unlit.Rules.grid(5, mode="walk", at="A1", exit="D5", holes=["B2"], goal={"C3": "?"})
    board = unlit.Board(rules, ".###./._.../...#./.#.../#...#")
    expect_verdict(page, f"{unlit.solve(board).count} steps, proven shortest")
    assert board_of(page) == board
    button(page, "Follow").click()
    while not board.is_solved:
        _, direction, count = page.locator("#next-step").inner_text().split()
        for _ in range(int(count)):
            ways = beside(board.rules, board.rules.at_place)
            board = board.press(next(rules.lights.name(at) for at in ways if ways[at] == direction))
        button(page, "Did the run").click()
        expect(cell(page, board.rules.at)).to_have_accessible_name(re.compile("you are here"))
    expect_verdict(page, "Solved!")


def test_the_solver_flips_the_start_for_once_and_forgets_it_in_another_mode(open_page):
    page = open_solver(open_page, **PHONE)
    paste(page, "###\n###")
    choose_floor(page)
    page.get_by_label("Step on each tile only once").check()
    mark(page, "Start", "A1")
    expect_verdict(page, "5 steps, proven shortest")
    assert board_of(page).draw("/") == ".##/###"
    mark(page, "Exit", "C1")
    expect(page.locator("#detail")).to_contain_text("chessboard")
    page.locator("#kind").select_option("grid")
    expect_verdict(page, "2 presses, proven shortest")
    assert board_of(page) == unlit.parse("###/###")
