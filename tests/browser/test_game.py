import pytest
from playwright.sync_api import expect

import unlit
from unlit import Rules
from unlit.app.prepared import first_opening
from unlit.model.catalogue import HANDHELDS

from browser.pages import button, cell, expect_saved, follow_hints, hinted, lit, names, press
from browser.rounds import AT_LAYOUT, LAYOUT, READING_MS, SOLUTION, after_reading

pytestmark = pytest.mark.both_hosts


@pytest.mark.site_first
def test_a_newcomer_wins_at_once_and_is_led_on(open_page):
    page = open_page()
    expect(page.locator("#par")).to_have_text("1")
    expect(page.locator("[hidden]:visible")).to_have_count(0)
    press(page, *unlit.solve(unlit.parse(page.url)).presses)
    expect(page.locator("#finish")).to_contain_text("Solved at par")
    expect(page.locator("#finish")).to_contain_text("A clean round")
    expect(page.locator("#announcer")).to_contain_text("Solved at par")
    after_reading(page, "Next level")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Level 2")


def test_a_nudge_shows_one_move_and_makes_the_round_assisted(open_page):
    page = open_page(AT_LAYOUT)
    for left in (3, 2, 1):
        expect(page.locator("#clicks")).to_have_text(str(3 - left))
        expect_saved(page)
        expect(hinted(page)).to_have_count(0)
        button(page, "Nudge").click()
        expect(hinted(page)).to_have_count(1)
        hinted(page).click()
    expect(page.locator("#finish")).to_contain_text("3 clicks; par is 3. An assisted round")


@pytest.mark.site_first
def test_a_hint_stays_right_off_its_track_and_makes_the_round_assisted(open_page):
    page = open_page(AT_LAYOUT)
    expect(page.locator("#status")).to_contain_text("assisted for 24 hours")
    button(page, "Hint").click()
    expect(hinted(page)).to_have_count(3)
    assert names(hinted(page)) == SOLUTION
    press(page, "A1", "B5")
    expect_saved(page)
    assert names(hinted(page)) == ["C2", "E4", "B5"]
    follow_hints(page)
    expect(page.locator("#finish")).to_contain_text("5 clicks; par is 3. An assisted round")


def test_a_hint_then_a_restart_is_still_assisted_and_so_are_later_rounds(open_page):
    page = open_page(AT_LAYOUT)
    press(page, "B2")
    button(page, "Hint").click()
    expect(hinted(page)).to_have_count(4)
    button(page, "Hint").click()
    button(page, "Restart").click()
    for _ in range(2):
        expect(page.locator("#clicks")).to_have_text("0")
        press(page, *SOLUTION)
        expect(page.locator("#finish")).to_contain_text("3 clicks; par is 3. An assisted round")
        after_reading(page, "Play again")


def test_undo_redo_and_the_preview(open_page):
    page = open_page(AT_LAYOUT)
    press(page, "B2", "E5")
    assert names(page.locator("#board .reached")) == ["E4", "D5", "E5"]
    for name, clicks, board in [
        ("Undo", 1, LAYOUT.press("B2")),
        ("Undo", 0, LAYOUT),
        ("Redo", 1, LAYOUT.press("B2")),
    ]:
        button(page, name).click()
        assert (page.inner_text("#clicks"), names(lit(page))) == (str(clicks), list(board.lights))


def test_a_level_is_finished_by_keyboard_alone(open_page):
    page = open_page("levels#ladder")
    expect(page.locator(".tile")).to_have_count(60)

    def tab_to(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to('[aria-label^="Level 5,"]')
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Level 5")).to_be_visible()
    tab_to("#board button")
    expect(page.locator('#board [tabindex="0"]')).to_have_count(1)
    page.keyboard.press("Space")
    page.keyboard.press("u")
    for place, _ in unlit.solve(unlit.parse(page.url)).presses.by_place():
        for key in ["Home", *["ArrowDown"] * (place // 3), *["ArrowRight"] * (place % 3), "Enter"]:
            page.keyboard.press(key)
    expect(button(page, "Next level")).to_be_focused()
    page.wait_for_timeout(READING_MS)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Level 6")).to_be_visible()
    page.goto("levels#ladder")
    expect(page.get_by_role("link", name="Level 5, par 3, clean and at par")).to_be_visible()


def test_the_tutor_ends_dark_though_the_player_wanders(open_page):
    page = open_page(f"#{unlit.deal(Rules.grid(7), seed=3).code}")
    expect(lit(page).first).to_be_visible()
    button(page, "Tutor").click()
    hinted(page).click()
    press(page, "A1")
    expect(page.locator("#status")).to_contain_text("No harm done")
    while "the table gives" not in page.inner_text("#status"):
        hinted(page).click()
    expect(page.locator("#lesson tr[aria-current]").first).to_be_visible()
    follow_hints(page)
    expect(lit(page)).to_have_count(0)
    expect(page.locator("#finish")).to_contain_text("Two presses of a cell cancel")
    expect(page.locator("#finish")).to_contain_text("An assisted round")


@pytest.mark.local_only
@pytest.mark.parametrize("name", HANDHELDS)
def test_each_handheld_is_won_by_following_the_hint(open_page, name):
    page = open_page(f"#{unlit.parse('#').code}")
    expect(page.locator("#par")).to_have_text("1")
    button(page, "More games").click()
    page.locator("#handhelds button").nth(list(HANDHELDS).index(name)).click()
    expect(page.locator("#line")).to_have_text(HANDHELDS[name].summary)
    expect(page.locator("#board button")).to_have_count(len(Rules.named(name).lights))
    expect(page.locator("#goal")).to_be_visible(visible=name in ("merlin", "xl25"))
    expect(button(page, "Tutor")).to_be_visible(visible=name in ("classic", "deluxe"))
    button(page, "Hint").click()
    assert follow_hints(page) == int(page.inner_text("#par"))
    expect(page.locator("#finish")).to_contain_text("Solved, with help")


def test_sizes_custom_games_and_codes(open_page):
    page = open_page(AT_LAYOUT)
    expect(page.locator("#par")).to_have_text("3")
    for size in (3, 7):
        button(page, f"{size}×{size}").click()
        expect(page.locator("#board button")).to_have_count(size * size)
    button(page, "Other size").click()
    page.get_by_label("Rows").fill("20")
    page.get_by_label("Columns").fill("20")
    page.get_by_label("Pattern").select_option("square")
    expect(page.locator("#obstacle")).to_contain_text("cannot be proven")
    expect(button(page, "Play this")).to_be_disabled()
    page.get_by_label("Shape").select_option("hexagon")
    page.get_by_label("States").fill("3")
    expect(page.locator("#preview button")).to_have_count(19)
    cell(page, "C3", "#preview").click()
    button(page, "Play this").click()
    expect(page.locator("#board button")).to_have_count(18)
    assert unlit.parse(page.url).rules == Rules.hexagon(3, holes=["C3"], states=3)
    button(page, "Daily").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Daily")
    page.get_by_text("Copy or open a code").click()
    page.get_by_label("Code", exact=True).fill(LAYOUT.code)
    button(page, "Open").click()
    expect(page.locator("#par")).to_have_text("3")


def test_a_bad_code_is_explained_and_the_game_goes_on(open_page):
    page = open_page(AT_LAYOUT[:-2])
    expect(page.locator("#error")).to_contain_text("cut short")
    expect(page.locator("#board button")).to_have_count(len(first_opening()["layout"]))
