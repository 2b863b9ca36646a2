"""A press is never lost, doubled or misdated: tabs, devices, midnight, and an upgrade."""

import json
import sqlite3
from contextlib import closing
from datetime import date, datetime, time, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

import unlit
from unlit.game import dealer

from browser.engine import ask
from browser.pages import button, cell, expect_saved, hinted, lit, names, press
from browser.rounds import AT_LAYOUT, LAYOUT, after_reading, expect_clicks

pytestmark = pytest.mark.slow

STORED = Path(__file__).parents[1] / "stored"
NO_ENGINE = "window.Worker = class extends EventTarget { postMessage() {} terminate() {} }"
SHARE_SHEET = "navigator.share = async (data) => { window.shared = data }"


def set_clock(page, moment):
    """The clock runs on from there, and timers are left alone."""
    page.evaluate(
        """moment => {
            window.RealDate ??= Date;
            const ahead = moment * 1000 - RealDate.now();
            window.Date = class extends RealDate {
                static now = () => RealDate.now() + ahead;
                constructor(...parts) { super(...(parts.length ? parts : [Date.now()])) }
            };
        }""",
        moment.timestamp(),
    )


@pytest.mark.site
def test_presses_in_a_tab_that_closes_before_its_engine_starts(open_page):
    first = open_page(AT_LAYOUT)
    press(first, "B2")
    expect_saved(first)
    second = open_page(AT_LAYOUT, before=lambda page: page.add_init_script(NO_ENGINE))
    press(second, "A5", "B5")
    second.close()
    expect_clicks(first, 3)
    press(first, "D1")
    expect_saved(first)
    assert ask(first, "round/start")["standing"]["presses"] == [6, 20, 21, 3]
    first.reload()
    expect_clicks(first, 4)


def test_a_press_on_a_stale_board_stays_on_it_and_the_other_way_is_offered(open_page):
    one = open_page(AT_LAYOUT)
    press(one, "B2")
    expect_saved(one)
    other = open_page(AT_LAYOUT, locale="en-GB")  # another browser, which shares no storage
    press(other, "A5", "B5")
    expect_saved(other)
    press(one, "D1")
    expect_saved(one)
    assert names(lit(one)) == list(LAYOUT.press("B2", "D1").lights)
    one.get_by_role("button", name="Switch to 3 clicks").click()
    expect_saved(one)
    one.reload()
    expect(one.get_by_role("button", name="Switch to 2 clicks")).to_be_visible()
    assert names(lit(one)) == list(LAYOUT.press("B2", "A5", "B5").lights)


def test_a_daily_across_midnight(open_page, server):
    day = date.today()
    midnight = datetime.combine(day + timedelta(days=1), time())
    solution = unlit.solve(dealer.daily(day))
    page = open_page(AT_LAYOUT, before=lambda page: page.add_init_script(SHARE_SHEET))
    set_clock(page, midnight - timedelta(hours=1))
    button(page, "Daily").click()
    expect(page.locator("#title")).to_contain_text("Daily")
    press(page, "A1", "A1", *solution.presses)
    expect(button(page, "Daily, done today")).to_be_visible()

    after_reading(page, "Play again")
    press(page, *solution.presses)
    expect(page.locator("#finish")).to_contain_text(f"stays your first: {solution.count + 2}")
    after_reading(page, "Share result")
    assert f"{solution.count + 2} clicks" in page.evaluate("shared.text")

    set_clock(page, midnight)
    expect(page.locator("#streak")).to_have_text("Calendar: 1-day streak")
    button(page, "Daily").click()
    expect_clicks(page, 0)
    assert unlit.parse(page.url) == dealer.daily(midnight.date())

    expect_saved(page)
    server.kill()
    press(page, *unlit.solve(dealer.daily(midnight.date())).presses)
    set_clock(page, midnight + timedelta(days=1))
    server.start()
    expect(page.locator("#streak")).to_have_text("Calendar: 2-day streak")


def test_redo_after_the_24_hours_does_not_make_a_hinted_round_clean(open_page, server, data_dir):
    page = open_page(AT_LAYOUT)
    button(page, "Hint").click()
    expect(hinted(page)).to_have_count(3)
    press(page, "A1", "C2")
    for name in ("Hint", "Undo", "Undo"):
        button(page, name).click()
    expect_saved(page)
    with closing(sqlite3.connect(data_dir / "records.sqlite")) as records, records:
        records.execute("UPDATE shown SET time = time - 25 * 60 * 60")
    page.reload()
    expect(page.locator("#status")).to_contain_text("Restart for a clean round")
    for _ in range(2):
        button(page, "Redo").click()
    press(page, "E4")
    expect_saved(page)
    expect(page.locator("#finish")).to_contain_text("3 clicks; par is 3. An assisted round")


def with_storage(open_page, host, storage, **options):
    page = open_page("licences.txt" if hasattr(host, "folder") else "static/icon.svg", **options)
    page.evaluate(
        """([root, storage]) => {
            for (const [name, value] of Object.entries(storage)) {
                localStorage.setItem(`${root} ${name}`, JSON.stringify(value));
            }
        }""",
        [host.url, storage],
    )
    return page


@pytest.mark.parametrize(
    "stored",
    [
        "browser-1.json",
        "browser-2.json",
        pytest.param("browser-1.json", marks=pytest.mark.site, id="site"),
    ],
)
def test_what_a_release_left_in_the_browser_plays_on(stored, data_dir, request):
    """A round of Lit Only: A1 is confirmed, and B1, A1, an undo and A1 were still waiting."""
    left = json.loads((STORED / stored).read_bytes())
    data_dir.mkdir()
    with closing(sqlite3.connect(data_dir / "records.sqlite")) as records:
        records.executescript(left["records"])  # the site starts with none, as if they were lost
    host, open_page = map(request.getfixturevalue, ("host", "open_page"))
    page = with_storage(open_page, host, left["storage"])
    page.route("**/api/**", lambda route: route.abort())
    page.goto("./")
    expect_clicks(page, 3)
    cell(page, "A1").click(force=True)
    expect(page.locator("#refusal")).to_contain_text("Only a lit cell")
    press(page, "C1", "B3")
    page.unroute("**/api/**")
    expect_saved(page)
    (played,) = json.loads(ask(page, "records/export")["text"])["rounds"]
    assert (played["moves"], played["finished"] is not None) == ([0, 1, 0, 2, 7], True)


def test_old_letters_that_have_no_snapshot_are_sent_too(open_page, host):
    storage = json.loads((STORED / "browser-1.json").read_bytes())["storage"]
    code = storage.pop("round 1")["opening"]["code"]
    opened = host.call("round/start", code=code)["standing"]["id"]
    host.call("round/play", round=opened, token="first", moves=[0])
    page = with_storage(open_page, host, storage)
    page.goto("records")
    expect(page.locator("#unfinished")).to_contain_text("3 clicks so far")
    assert page.evaluate("localStorage.length") == 0
