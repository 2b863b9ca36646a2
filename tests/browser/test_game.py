import random
import re

import pytest
from playwright.sync_api import expect

import unlit
from unlit import Board, Rules
from unlit.model.catalogue import HANDHELDS

from browser.pages import button, cell, expect_saved, follow_hints, hinted, lit, names, press

SOLUTION = ["A1", "C2", "E4"]
LAYOUT = Board(Rules.grid(5)).press(*SOLUTION)
AT_LAYOUT = f"#{LAYOUT.code}"


def test_a_newcomer_plays_a_clean_round_at_par(open_page):
    page = open_page()
    expect(page).to_have_url(re.compile("#u1-"))
    solution = unlit.solve(Board(Rules.grid(5), dict.fromkeys(names(lit(page)), 1)))
    expect(page.locator("#par")).to_have_text(str(solution.count))
    press(page, *solution.presses)
    expect(page.locator("#finish")).to_contain_text("Solved at par")
    expect(page.locator("#finish")).to_contain_text("A clean round")
    expect(page.get_by_role("status").last).to_contain_text("Solved at par")


def test_a_hint_stays_right_off_its_track_and_makes_the_round_assisted(open_page):
    page = open_page(AT_LAYOUT)
    expect(page.locator("#warning")).to_contain_text("make this round assisted")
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
        button(page, "Play again").click()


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


def test_a_personal_best_is_announced_and_recorded(open_page):
    page = open_page(AT_LAYOUT)
    press(page, "B2", "B2", *SOLUTION)
    button(page, "Play again").click()
    expect(page.locator("#clicks")).to_have_text("0")
    press(page, *SOLUTION)
    expect(page.locator("#finish")).to_contain_text("3, down from 5; par is 3")
    page.get_by_role("link", name="Records").click()
    expect(page.locator("#sizes :is(th, td)")).to_have_text(["5×5", "2", "100%", "50%"])
    expect(page.locator("#chart circle")).to_have_count(2)
    page.get_by_role("link", name="par 3, 3 clean").click()
    expect(page.locator("#warning")).to_contain_text("Your best here: 3 clean")


@pytest.mark.parametrize("is_saving", [True, False])
def test_a_round_resumes_after_the_server_is_killed(open_page, server, data_dir, is_saving):
    page = open_page(AT_LAYOUT)
    press(page, "A1")
    expect_saved(page)
    server.kill()
    press(page, "C2")
    expect(page.locator("#offline")).to_be_visible()
    if not is_saving:
        (data_dir / "records.sqlite").write_text("spoilt")
    server.start()
    expect_saved(page)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#problem")).to_be_visible(visible=not is_saving)
    other = open_page()
    expect(other.locator("#clicks")).to_have_text("2")
    press(other, "E4")
    expect(other.locator("#finish")).to_contain_text("Solved at par")


@pytest.mark.parametrize("pause", ["null", "new Promise(done => setTimeout(done))"])
def test_200_rapid_presses_arrive_in_order_even_across_a_reload(open_page, server, pause):
    page = open_page(AT_LAYOUT)
    expect(page.locator("#par")).to_have_text("3")
    presses = random.Random(1).choices(range(25), k=200)
    page.evaluate(
        f"""async presses => {{
            const cells = document.querySelectorAll("#board button");
            for (const press of presses) {{ cells[press].click(); await {pause}; }}
            location.reload();
        }}""",
        presses,
    )
    page.wait_for_timeout(200)
    expect(page.locator("#clicks")).to_have_text("200")
    expect_saved(page)
    assert server.call("round/start", code=LAYOUT.code)["standing"]["presses"] == presses


def test_two_tabs_share_a_round(open_page):
    one, other = open_page(AT_LAYOUT), open_page(AT_LAYOUT)
    expect(other.locator("#par")).to_have_text("3")
    press(one, "A1")
    expect_saved(one)
    press(other, "C2")
    expect(other.locator("#clicks")).to_have_text("2")
    press(one, "E4")
    expect(one.locator("#finish")).to_contain_text("Solved at par")


def test_a_level_is_finished_by_keyboard_alone(open_page):
    page = open_page("levels")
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
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Level 6")).to_be_visible()
    page.goto("/levels")
    expect(page.get_by_role("link", name="Level 5, par 3, clean and at par")).to_be_visible()


@pytest.mark.parametrize("size", [5, 7])
def test_the_tutor_ends_dark_though_the_player_wanders(open_page, size):
    page = open_page(f"#{unlit.deal(Rules.grid(size), seed=3).code}")
    expect(lit(page).first).to_be_visible()
    button(page, "Tutor").click()
    hinted(page).click()
    press(page, "A1")
    expect(page.locator("#lesson")).to_contain_text("No harm done")
    while "the table gives" not in page.inner_text("#lesson"):
        hinted(page).click()
    expect(page.locator("#lesson tr[aria-current]").first).to_be_visible()
    follow_hints(page)
    expect(lit(page)).to_have_count(0)
    expect(page.locator("#finish")).to_contain_text("Two presses of a cell cancel")
    expect(page.locator("#finish")).to_contain_text("An assisted round")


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
    expect(page.locator("#finish")).to_contain_text("Solved at par")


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
    page.get_by_text("Share or open a layout").click()
    page.get_by_label("Code", exact=True).fill(LAYOUT.code)
    button(page, "Open").click()
    expect(page.locator("#par")).to_have_text("3")


def test_a_bad_code_is_explained_and_the_game_goes_on(open_page):
    page = open_page(AT_LAYOUT[:-2])
    expect(page.locator("#error")).to_contain_text("cut short")
    expect(page.locator("#board button")).to_have_count(25)


def test_the_learn_pages_boards_are_live(open_page):
    page = open_page("learn")
    follow_hints(page, "#order")
    expect(page.locator("#order-note")).to_contain_text("Dark")
    follow_hints(page, "#chase")
    expect(lit(page, "#chase")).to_have_count(0)
    assert follow_hints(page, "#quiet") == 12
    expect(lit(page, "#quiet")).to_have_count(0)
    cell(page, "B2", "#odd").click()
    expect(page.locator("#odd-note")).to_contain_text("odd")
    page.get_by_role("slider").fill("9")
    expect(page.locator("#sizes-note")).to_contain_text("1 board in 256")
