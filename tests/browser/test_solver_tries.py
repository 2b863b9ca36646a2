"""Someone who knows nothing of a puzzle's rules is led to its end, on a phone."""

import random

import pytest
from drawn import saved, screenshot
from playwright.sync_api import expect

from browser.pages import button, cell, hinted, lit, names
from browser.solver_page import expect_verdict, load, open_solver, paste, same_rules, save, settle
from hidden_game import PATTERNS, Game, name_of, on_grid

pytestmark = pytest.mark.both_hosts

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True}
UNKNOWN = "I don't know what the switches do"
FIVE = [(row, column) for row in range(5) for column in range(5)]


def expect_question(page, words, action):
    """The board, the question and the next action are in view together."""
    expect(page.locator("#question")).to_contain_text(words)
    expect(page.locator("#tries")).to_have_attribute("aria-busy", "false")
    for part in (".bench > :is(.tray, #picture):visible", "#question", action):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def follow(page, game):
    button(page, "Follow").tap()
    while name := next(iter(names(hinted(page))), None):
        is_backward = "backward" in hinted(page).first.get_attribute("aria-label")
        game.press(name, -1 if is_backward else 1)
        hinted(page).first.tap()
    expect_verdict(page, "Solved!")


def picture_of(game):
    rows = [list(map(int, row)) for row in game.drawing().split("/")]
    image = screenshot(3, "square", rows=rows).image
    return {"name": "shot.png", "mimeType": "image/png", "buffer": saved(image)}


@pytest.mark.site_first
def test_a_light_box_takes_a_picture_a_lever_and_at_most_15_taps(open_page):
    dice = random.Random(4)
    lights = [name_of(*spot) for spot in FIVE]
    levers = {lever: dict.fromkeys(dice.sample(lights, 12), 1) for lever in "ABCDEFGH"}
    game = Game(5, 5, set(), levers, 2, False, True)
    game.lights = dict.fromkeys(lights, 1)
    for lever in "BEH":
        game.press(lever)
    page = open_solver(open_page, **PHONE)
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")

    def give_screenshot():
        with page.expect_file_chooser() as chooser:
            page.locator("#shot-label").tap()
        chooser.value.set_files(picture_of(game))

    button(page, UNKNOWN).tap()
    expect_question(page, "Copy your game's lights", "#shot-label")
    give_screenshot()
    button(page, "The brighter is lit").tap()
    button(page, "End all on").tap()
    page.locator("#switches").select_option("8")  # two taps
    for lever in "ABCDEFGH":
        expect_question(page, f"ress {lever}", "#shot-label")
        game.press(lever)
        give_screenshot()
    expect_verdict(page, "5 presses, proven shortest")
    assert page.evaluate("taps") + 2 <= 15
    assert len({cell(page, name).bounding_box()["x"] for name in lights}) == 5
    page.reload()
    expect_verdict(page, "5 presses, proven shortest")
    follow(page, game)
    assert all(game.lights.values())


def tap_try(page, game, press):
    game.press(press)
    for light in game.effects[press]:
        cell(page, light).tap()
    button(page, "Done").tap()


def wrapped_grid(open_page):
    game = Game(5, 5, set(), on_grid(FIVE, 5, 5, PATTERNS["plus"], wraps=True), 2, False, False)
    game.press("E2")
    page = open_solver(open_page, **PHONE)
    button(page, UNKNOWN).tap()
    for light in game.effects["E2"]:
        cell(page, light).tap()
    button(page, "I pressed C3").press("Enter")
    expect(page.locator("#board :focus")).to_have_count(1)
    expect_question(page, "Tap the lights that C3 changed", "#try-done")
    tap_try(page, game, "C3")
    expect_question(page, "2 patterns fit, and A1 tells them apart", "#try-done")
    expect(page.locator("#answer")).to_be_hidden()
    tap_try(page, game, "A1")
    expect_verdict(page, "3 presses, proven shortest")
    return page, game


def test_two_tries_settle_a_wrapped_grid_which_then_serves_the_next_room(open_page):
    page, game = wrapped_grid(open_page)
    expect(page.locator("#in-force")).to_contain_text("assumes the pattern plus with wrap")
    file = save(page)
    follow(page, game)
    assert game.is_solved

    paste(page, "##..#/#..../...../...../#....")
    expect(page.locator("#rules-summary")).to_have_text("5×5")
    same_rules(page)
    expect_verdict(page, "1 press, proven shortest")
    load(page, **file)
    expect_verdict(page, "3 presses, proven shortest")
    button(page, "Edit the wiring").tap()
    expect(page.locator("#tries")).to_be_hidden()
    expect(page.locator("#rules-summary")).to_have_text("5×5, wrapped")


@pytest.mark.local_only
def test_a_game_that_shows_something_else_ends_in_two_tries_side_by_side(open_page):
    page, _ = wrapped_grid(open_page)
    button(page, "Follow").tap()
    cell(page, "A1").tap()
    button(page, "My game shows something else").tap()
    cell(page, "E5").tap()
    button(page, "Done").tap()
    expect_question(page, "Tries 2 and 3 both press A1, but disagree about E5", "#question")
    expect(page.locator("#answer")).to_be_hidden()
    one, other = (item.bounding_box() for item in page.locator("#conflict > li").all())
    assert one["y"] == other["y"]
    page.locator("#conflict").get_by_role("button", name="Correct try 3").tap()
    cell(page, "E5").tap()
    button(page, "Done").tap()
    expect_question(page, "Check the board against your game", "#try-done")
    button(page, "Done").tap()
    expect_verdict(page, "2 presses, proven shortest")


def test_a_row_of_dials_that_turn_both_ways(open_page):
    dials = {"A1": {"A1": 1, "B1": 2}, "B1": {"B1": 1, "C1": 3}, "C1": {"C1": 1}}
    game = Game(1, 3, set(), dials, 4, True, False)
    page = open_solver(open_page, **PHONE)

    def copy(names):
        for name in names:
            cell(page, name).press(str(game.lights[name]))

    button(page, UNKNOWN).tap()
    for box, value in (("rows", "1"), ("columns", "3"), ("states", "4")):
        page.locator(f"#tries-{box}").fill(value)
    page.get_by_label("They turn both ways").tap()
    game.press("C1")
    settle(page)
    copy(game.lights)
    page.locator("#begin-try").tap()
    for press in ("B1", "A1", "C1"):
        expect_question(page, press, "#try-done")
        game.press(press)
        copy(dials[press])
        button(page, "Done").tap()
    expect_verdict(page, f"{game.par()} presses, proven shortest")
    follow(page, game)
    assert game.is_solved


@pytest.mark.local_only
def test_a_link_holds_tries_that_settle_nothing_yet(open_page):
    page = open_solver(open_page, permissions=["clipboard-read", "clipboard-write"])
    paste(page, 'buttons = ["é", "B"]\nlights = "10/01"\ntries = [{press = "é", lights = "01/01"}]')
    expect(page.locator("#question")).to_contain_text("Press B")
    button(page, "Share a link").click()
    expect(page.locator("#share")).to_have_text("Copied")
    friend = open_page("solver#" + page.evaluate("navigator.clipboard.readText()").split("#")[1])
    expect(friend.locator("#question")).to_contain_text("Press B")
    assert names(lit(friend)) == ["B1", "B2"]
    for light in ("A1", "B2"):
        cell(friend, light).click()
    button(friend, "Done").click()
    expect_verdict(friend, "1 press, proven shortest")


@pytest.mark.local_only
def test_a_double_tap_on_nothing_changed_answers_for_one_switch(open_page):
    page = open_solver(open_page)
    paste(page, 'buttons = ["A", "B", "C"]\nlights = "10"\ntries = [{press = "A", lights = "11"}]')
    expect(page.locator("#question")).to_contain_text("Press B")
    button(page, "Nothing changed").dblclick(delay=60)
    expect(page.locator("#question")).to_contain_text("Press C")
    expect(page.locator("#tries-count")).to_contain_text("2 tries")
