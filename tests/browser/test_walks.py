"""Floors that flip as you walk, in the game and in the solver."""

import pytest
from playwright.sync_api import expect

import unlit
from unlit.game.levels import shipped

from browser.pages import PHONE, button, cell, centre, expect_saved, follow_hints, press, touch
from browser.rounds import expect_clicks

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
    expect(page.locator("#finish")).to_contain_text("6 clicks; par is 6. A clean round")


@pytest.mark.both_hosts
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
    expect(page.locator("#finish")).to_contain_text("7 clicks; par is 7")


def test_the_picker_deals_a_floor_with_a_start_and_an_exit(open_page):
    page = open_page()
    button(page, "More games").click()
    page.locator("#custom-rules [name=mode]").select_option("walk")
    page.get_by_label("Step on each tile only once").check()
    for tool, name in (("Start", "A1"), ("Exit", "E5")):
        button(page, tool).click()
        cell(page, name, "#preview").click()
    expect(cell(page, "E5", "#preview")).to_have_accessible_name("E5, exit")
    button(page, "Play this").click()
    expect(page.locator("#title")).to_contain_text("walk")
    wanted = unlit.Rules.grid(5, mode="walk", at="A1", exit="E5", once=True)
    assert unlit.parse(page.url).rules == wanted
