"""Getting from round to round, clumsily."""

import re
from contextlib import closing
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

import unlit
from unlit import Board, Rules
from unlit.game import dealer, levels, rounds, transfer
from unlit.game.database import Database

from browser.engine import wait_for_engine
from browser.pages import PHONE, button, cell, expect_saved, follow_hints, hinted, lit, names, press
from browser.rounds import AT_LAYOUT, LAYOUT, READING_MS, SOLUTION, after_reading, expect_clicks
from playing import LAYOUT as SMALL_LAYOUT
from playing import play, shortest

pytestmark = pytest.mark.both_hosts


def test_back_returns_to_a_round_that_was_left_and_it_is_listed(open_page):
    page = open_page(AT_LAYOUT)
    press(page, "A1")
    for leave in [
        lambda: page.get_by_label("Difficulty").select_option("easy"),
        button(page, "3×3").click,
        button(page, "Daily").click,
        button(page, "New board").click,
    ]:
        leave()
        expect_clicks(page, 0)
        expect(page.locator("#unfinished")).to_contain_text("Unfinished rounds (1)")
        page.go_back()
        expect_clicks(page, 1)
        assert names(lit(page)) == list(LAYOUT.press("A1").lights)
    page.go_forward()
    page.get_by_text("Unfinished rounds (1)").click()
    page.get_by_role("link", name="1 click so far").click()
    expect_clicks(page, 1)


def test_a_finish_outlasts_a_double_tap_a_held_key_and_a_reload(open_page):
    page = open_page(AT_LAYOUT)
    press(page, "A1", "C2")
    cell(page, "E4").dblclick()
    after_reading(page, "Play again")
    expect_clicks(page, 0)
    press(page, "A1", "C2")
    cell(page, "E4").focus()
    page.keyboard.down("Enter")  # held for longer than the finish ignores clicks
    page.wait_for_timeout(READING_MS)
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect_saved(page)
    page.reload()
    wait_for_engine(page)
    expect(page.locator("#finish")).to_contain_text("Your personal best here is 3")
    after_reading(page, "Next board")
    expect_clicks(page, 0)
    page.go_back()
    expect(page.locator("#finish")).to_contain_text("Solved at par")
    page.get_by_role("link", name="Records").click()
    expect(page.locator("#sizes td").first).to_have_text("2")
    page.get_by_role("link", name="Best: 3 clicks").click()
    expect(page.locator("#status")).to_contain_text("Best clean round: 3 clicks")
    expect_clicks(page, 0)


@pytest.mark.local_only
@pytest.mark.parametrize("width", [280, 390, 1280])
def test_no_help_comes_under_a_finger_that_has_left_the_finish(open_page, width):
    daily = dealer.daily(date.today())
    page = open_page(f"#{daily.code}", viewport={"width": width, "height": 700})
    press(page, *unlit.solve(daily).presses)
    expect_saved(page)
    page.wait_for_timeout(READING_MS)
    left = [page.locator(part).bounding_box() for part in ("#onward", "#again")]
    button(page, "Play again").click()
    expect_clicks(page, 0)
    for name in ("Nudge", "Hint", "Tutor"):
        box = button(page, name).bounding_box()
        assert all(box["y"] + box["height"] < before["y"] for before in left)


@pytest.mark.local_only
def test_new_boards_are_untouched_free_play(open_page):
    page = open_page(f"#{Board(Rules.grid(3)).press('A1', 'C3').code}")
    press(page, "B2")
    page.get_by_label("Difficulty").select_option("easy")
    seen = set()
    for _ in range(15):  # of 45
        expect_clicks(page, 0)
        expect(page.locator("#title")).to_have_text("Lights Out 3×3")
        expect(page.locator("#kind")).to_have_text("clean")
        seen.add(address := page.url)
        button(page, "Hint").click()
        expect(page.locator("#kind")).to_have_text("assisted")
        page.keyboard.press("n")
        expect(page).not_to_have_url(address)
    assert len(seen) == 15


@pytest.mark.local_only
def test_a_round_with_help_is_neither_at_par_nor_a_personal_best(open_page):
    page = open_page(AT_LAYOUT)
    press(page, "B2", "B2", "B2", "B2", *SOLUTION)
    after_reading(page, "Play again")
    expect_clicks(page, 0)
    press(page, "B2", "B2", *SOLUTION)
    expect(page.locator("#finish")).to_contain_text("A personal best: 5, down from 7")
    after_reading(page, "Play again")
    button(page, "Hint").click()
    follow_hints(page)
    expect_saved(page)
    assert "best" not in page.inner_text("#finish")
    page.get_by_role("link", name="Records").click()
    expect(page.locator("#sizes :is(th, td)")).to_have_text(["5×5", "3", "67%", "0%"])
    expect(page.locator("#chart circle")).to_have_count(3)
    expect(page.locator("#layouts .soft")).to_have_text(
        ["Par 3", "Best: 5 clicks", "Best with help: 3"]
    )


@pytest.mark.local_only
def test_records_name_their_layouts_and_round_no_share_to_none_or_all(open_page, tmp_path):
    level, daily = list(levels.ladder().values())[2].layout, dealer.daily(date(2026, 1, 5))
    with closing(Database(None)) as database:
        rounds.start(database, daily, day=date(2026, 1, 5))
        play(database, shortest(daily), daily)
        play(database, shortest(level), level)
        for _ in range(228):
            play(database, [1, 1, 0, 8])
        rounds.show(database, SMALL_LAYOUT)
        play(database, [0, 8])
        (tmp_path / "many.json").write_text(transfer.export(database))
    page = open_page("records", locale="en-GB")
    expect(button(page, "Import")).to_be_visible()
    page.set_input_files("#import-file", tmp_path / "many.json")
    expect(page.locator("#sizes tr").first.locator("td")).to_have_text(["230", "99%", "1%"])
    expect(page.locator("#layouts b")).to_have_text(["3×3", "The ladder 3", "Daily, 5 Jan 2026"])


def test_the_tutor_keeps_its_place_and_its_row_in_view(open_page):
    chased = Board(Rules.grid(5), "...../...../...../...../#...#")
    page = open_page(f"#{chased.code}", viewport={"width": 1366, "height": 650})
    button(page, "Tutor").click()
    expect(page.locator("#status")).to_contain_text("the table gives D1 and E1")
    press(page, "D1", "B3")
    button(page, "Undo").click()
    for _ in range(2):
        expect(page.locator("#status")).to_contain_text("gives D1 and E1. Press E1 now")
        expect(hinted(page)).to_have_count(1)
        assert names(hinted(page)) == ["E1"]
        expect(page.locator("#lesson tr[aria-current]")).to_be_in_viewport(ratio=1)
        page.reload()
    page.goto(f"./#{unlit.deal(Rules.grid(20), seed=1).code}")
    expect(page.locator("#board button")).to_have_count(400)
    button(page, "Tutor").click()
    expect(page.locator("#board .ruler span").first).to_be_visible()


def test_slow_dealing_shows_and_can_be_cancelled(open_page):
    slow = Board(Rules.grid(9, 10, pattern="lines", states=4)).press("A1", "B2")
    page = open_page(f"#{slow.code}")
    press(page, "A1")
    page.get_by_label("Difficulty").select_option("medium")
    expect(page.locator("#wait")).to_contain_text("Dealing")
    button(page, "Cancel").click()
    expect(page.locator("#wait")).to_be_hidden()
    press(page, "B2")
    expect_saved(page)
    assert unlit.parse(page.url) == slow


@pytest.mark.local_only
def test_a_code_opens_out_of_whatever_was_pasted(open_page):
    page = open_page()
    page.get_by_text("Copy or open a code").click()
    field = page.get_by_label("Code", exact=True)
    for text, layout in [("try this: {}.", LAYOUT), ('"{}"', LAYOUT.press("A1"))]:
        field.fill(text.format(layout.code))
        field.press("Enter")
        expect(page.locator("#par")).to_have_text(str(unlit.solve(layout).count))
        expect(field).to_be_empty()
    field.fill("hello")
    field.press("Enter")
    expect(page.locator("#code-fault")).to_contain_text("not a code")


@pytest.mark.local_only
def test_difficulty_and_redo_outlast_a_reload_and_h_on_the_menu_is_hard(open_page):
    page = open_page(AT_LAYOUT)
    expect_saved(page)
    page.get_by_label("Difficulty").select_option("easy")
    expect(page).not_to_have_url(re.compile(LAYOUT.code))
    press(page, "B2")
    button(page, "Undo").click()
    page.reload()
    button(page, "Redo").click()
    expect_clicks(page, 1)
    page.get_by_label("Difficulty").press("h")
    expect(page.get_by_label("Difficulty")).to_have_value("hard")
    expect_clicks(page, 0)
    expect(button(page, "Hint")).to_have_attribute("aria-pressed", "false")
    assert button(page, "New board").bounding_box()["height"] < 45


@pytest.mark.site_first
def test_the_daily_board_has_a_streak_a_calendar_and_a_result_to_share(open_page):
    sheet = "navigator.share = async (data) => { window.shared = data }"
    page = open_page(before=lambda page: page.add_init_script(sheet))
    today, yesterday = date.today(), date.today() - timedelta(days=1)
    solution = unlit.solve(dealer.daily(today))
    button(page, "Daily").click()
    expect(page.locator("#title")).to_contain_text("Daily")
    expect(page.locator("#streak")).to_contain_text("no streak yet")
    press(page, *solution.presses)
    expect(page.locator("#streak")).to_contain_text("1-day streak, done today")
    after_reading(page, "Share result")
    assert page.evaluate("shared") == {
        "text": f"unlit daily, {today}\n⭐ {solution.count} clicks, par {solution.count}, clean",
        "url": page.url,
    }
    button(page, "Daily, done today").click()
    expect(page.locator(f'[data-day="{today}"]')).to_contain_text("★")
    if yesterday.month != today.month:
        button(page, "Month before").click()
    page.locator(f'[data-day="{yesterday}"]').click()
    expect_clicks(page, 0)
    button(page, "Share").click()
    assert page.evaluate("shared") == {"url": page.url}
    assert unlit.parse(page.url) == dealer.daily(yesterday)
    button(page, "Daily, done today").click()
    page.locator(f'[data-day="{today}"]').click()
    after_reading(page, "Share result")
    assert f"{solution.count} clicks" in page.evaluate("shared.text")


@pytest.mark.parametrize("screen", [(390, 664), (360, 640)], ids=str)
@pytest.mark.local_only
def test_a_phone_shows_all_that_a_round_needs_and_nothing_jumps(open_page, screen):
    viewport = {"width": screen[0], "height": screen[1]}
    page = open_page(viewport=viewport, has_touch=True, is_mobile=True)
    others = [dealer.daily(date.today()), unlit.deal(Rules.named("merlin"), seed=1)]
    for layout in [None, *others]:
        if layout:
            page.goto(f"./#{layout.code}")
            expect_clicks(page, 0)
        expect_saved(page)
        for part in ("#tray", "#clicks", "#par", "#undo", "#hint"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        before = [page.locator(part).bounding_box() for part in ("#tray", "#new")]
        for name in unlit.solve(unlit.parse(page.url)).presses:
            cell(page, name).tap()
        expect_saved(page)
        expect(page.locator("#onward")).to_be_in_viewport(ratio=1)
        assert [page.locator(part).bounding_box() for part in ("#tray", "#new")] == before


@pytest.mark.local_only
def test_large_text_pushes_the_controls_down_and_not_onto_the_board(open_page):
    page = open_page(viewport={"width": 360, "height": 640})
    expect_saved(page)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    tray, controls = (page.locator(part).bounding_box() for part in ("#tray", "#controls"))
    assert tray["height"] > 300
    assert controls["y"] >= tray["y"] + tray["height"]


@pytest.mark.local_only
def test_a_double_tap_on_hint_shows_it(open_page):
    page = open_page(AT_LAYOUT)
    expect_saved(page)
    button(page, "Hint").dblclick()
    expect(hinted(page)).to_have_count(len(SOLUTION))


@pytest.mark.local_only
def test_a_hint_that_is_withdrawn_too_late_shows_the_round_as_assisted(open_page):
    def withdraw_before_the_reply(route):
        route.fetch()
        page.keyboard.press("h")

    page = open_page(AT_LAYOUT)
    expect_saved(page)
    page.route("**/round/hint", withdraw_before_the_reply)
    page.keyboard.press("h")
    expect(page.locator("#kind")).to_have_text("assisted")
    expect(hinted(page)).to_have_count(0)


@pytest.mark.local_only
def test_redo_outlasts_another_round(open_page):
    page = open_page(AT_LAYOUT)
    press(page, "A1", "B2")
    button(page, "Undo").click()
    button(page, "New board").click()
    expect_clicks(page, 0)
    page.go_back()
    expect_clicks(page, 1)
    page.go_forward()
    expect_clicks(page, 0)
    page.go_back()
    expect_clicks(page, 1)
    button(page, "Redo").click()
    assert names(lit(page)) == list(LAYOUT.press("A1", "B2").lights)


@pytest.mark.local_only
def test_a_hint_scrolls_a_large_board_to_a_mark(open_page):
    layout = Board(Rules.grid(15)).press("M14", "O15")
    page = open_page(f"#{layout.code}", **PHONE)
    button(page, "Hint").tap()
    expect(cell(page, "M14")).to_be_in_viewport()


@pytest.mark.local_only
def test_a_small_phone_on_its_side_shows_the_controls(open_page):
    page = open_page(**PHONE | {"viewport": {"width": 640, "height": 360}})
    for part in ("#tray", "#undo", "#hint", "#tutor"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
