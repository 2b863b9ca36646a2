"""Nothing in play waits for the engine, and the records catch up when it comes."""

from datetime import date

import pytest
from playwright.sync_api import expect

from unlit import Board, Rules, solve
from unlit.formats.code import decode
from unlit.game import dealer
from unlit.game.levels import shipped

from browser.engine import ask, wait_for_engine
from browser.pages import PHONE, button, expect_saved, follow_hints, hinted, press
from browser.rounds import AT_LAYOUT, LAYOUT, SOLUTION, after_reading, expect_clicks

pytestmark = pytest.mark.site


@pytest.fixture(autouse=True)
def no_engine(host):
    host.hold("engine/worker.js")


def visit(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def win(page, board):
    """At par."""
    shortest = solve(board)
    page.wait_for_url(lambda url: board.code in url)
    expect(page.locator("#par")).to_have_text(str(shortest.count))
    press(page, *(move.button for move in shortest.moves))
    expect(page.locator("#result")).to_have_text("Solved at par!")


def test_a_whole_visit_with_no_engine_reaches_the_records_once(open_page, host):
    page = open_page(AT_LAYOUT, **PHONE)
    press(page, *SOLUTION)
    expect(page.locator("#result")).to_have_text("Solved!")
    expect(page.locator("#details")).to_contain_text("Par will show once the engine has loaded")

    button(page, "Daily").click()
    expect(page.locator("#title")).to_contain_text("Daily")
    daily = decode(page.url.partition("#")[2])
    win(page, daily)
    page.locator("#streak").click()
    expect(page.locator("#streaks")).to_contain_text("once the engine has loaded")
    day = page.locator('#days [aria-current="date"]').get_attribute("data-day")
    assert daily == dealer.daily(date.fromisoformat(day))
    button(page, "Close").click()

    visit(page, "Levels")
    expect(page.locator("#tally")).to_contain_text("Your progress is loading")
    page.locator('.pack[href$="#floors"]').click()
    page.locator(".tile").first.click()
    first, second, third, fourth = shipped("floors").levels[:4]
    for level in (first, second):
        win(page, level.layout)
        after_reading(page, "Next level")
    win(page, third.layout)
    page.go_back()
    expect(page.locator("#title")).to_contain_text("Level 2")
    expect(page.locator("#result")).to_be_visible()
    page.go_forward()
    expect(page.locator("#title")).to_contain_text("Level 3")

    visit(page, "Learn")
    follow_hints(page, "#chase")
    expect(page.locator("#chase-note")).to_contain_text("The board is dark")
    follow_hints(page, "#toggle")
    expect(page.locator("#toggle-note")).to_contain_text("Dark, in")
    page.locator("#size").fill("19")
    expect(page.locator("#sizes-note")).to_contain_text("16 independent quiet patterns")
    page.locator("#chase").get_by_role("button", name="Reset").click()
    expect(hinted(page, "#chase")).to_have_count(1)
    page.locator("#chase").get_by_role("button", name="E5").click()
    expect(page.locator("#chase-note")).to_contain_text("once the engine has loaded")
    page.close()

    page = open_page(**PHONE)
    expect(page.locator("#title")).to_contain_text("Level 4")
    assert fourth.code in page.url
    visit(page, "Levels")
    expect(page.locator("#tally")).to_contain_text("Your progress is loading")
    host.release()
    expect(page.locator("#tally")).to_contain_text("3 stars")
    sizes = ask(page, "records/totals")["sizes"]
    assert sum(size["rounds"] for size in sizes) == sum(size["at_par"] for size in sizes) == 5
    played = {layout["code"] for layout in ask(page, "records/layouts")["layouts"]}
    assert played == {one.code for one in (LAYOUT, daily, first, second, third)}
    assert ask(page, "records/unfinished") == []
    assert ask(page, "records/calendar", today=day)["days"][day] == {
        "result": "par",
        "onTime": True,
    }


def test_a_daily_won_with_no_engine_stays_done_and_starts_the_streak(open_page, host):
    page = open_page()
    button(page, "Daily").click()
    expect(page.locator("#title")).to_contain_text("Daily")
    win(page, decode(page.url.partition("#")[2]))
    page.go_back()
    expect(page.locator("#title")).to_contain_text("Level 1")
    button(page, "Daily, done today").click()
    page.locator('#days [aria-current="date"]').click()
    after_reading(page, "Play again")
    host.release()
    expect(page.locator("#streak")).to_have_text("Calendar: 1-day streak, done today")


def test_what_must_wait_says_so_and_comes_by_itself(open_page, host):
    rare = Board(Rules.grid(4, pattern="knight", states=5)).press("A1")
    page = open_page(f"#{rare.code}")
    expect(page.locator("#wait .until-engine")).to_be_visible()
    page.evaluate("fragment => location.hash = fragment", AT_LAYOUT)
    expect(page.locator("#par")).to_have_text("…")
    button(page, "Nudge").click()
    press(page, SOLUTION[0])
    page.reload()
    expect(page.locator("#status")).to_contain_text("The nudge will show once the engine has")
    host.release()
    expect(hinted(page)).to_have_count(1)
    expect(page.locator("#par")).to_have_text("3")
    expect_clicks(page, 1)


def test_the_records_put_right_what_was_shown_without_them(open_page, host):
    impossible = Board(Rules.grid(5), [1] + [0] * 24)
    page = open_page(f"#{impossible.code}")
    press(page, "C3")
    page.reload()
    expect_clicks(page, 1)
    host.release()
    expect(page.locator("#title")).to_contain_text("Level 1")
    expect(page.locator("#error")).to_contain_text("no solution")

    # A round that only the records have in play.
    page.evaluate("fragment => location.hash = fragment", AT_LAYOUT)
    expect(page.locator("#par")).to_have_text("3")
    press(page, "B2", "D4")
    expect_saved(page)
    page.evaluate("localStorage.clear()")
    page.close()
    host.hold("engine/worker.js")  # and a route, below, keeps it from the browser's cache
    page = open_page(AT_LAYOUT, before=lambda page: page.route("**", lambda sent: sent.fallback()))
    expect(page.locator("#par")).to_have_text("…")
    host.release()
    wait_for_engine(page)
    expect_clicks(page, 2)
