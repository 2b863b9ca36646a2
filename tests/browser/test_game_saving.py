"""No press is lost, and none counts twice."""

import random
from contextlib import closing

import pytest
from playwright.sync_api import expect

import unlit
from unlit.game.database import Database

import playing
from browser.engine import ask
from browser.pages import button, expect_saved, hinted, lit, names, press
from browser.rounds import AT_LAYOUT, LAYOUT, SOLUTION, expect_clicks

pytestmark = pytest.mark.both_hosts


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


def test_200_rapid_presses_arrive_in_order_even_across_a_reload(open_page):
    page = open_page(AT_LAYOUT)
    expect(page.locator("#par")).to_have_text("3")
    presses = random.Random(1).choices(range(25), k=200)
    page.evaluate(
        """async presses => {
            const cells = document.querySelectorAll("#board button");
            for (const press of presses) {
                cells[press].click();
                await new Promise(done => setTimeout(done));
            }
            location.reload();
        }""",
        presses,
    )
    page.wait_for_timeout(200)
    expect(page.locator("#clicks")).to_have_text("200")
    expect_saved(page)
    assert ask(page, "round/start", code=LAYOUT.code)["standing"]["presses"] == presses


@pytest.mark.site_first
def test_two_tabs_share_a_round(open_page):
    one, other = open_page(AT_LAYOUT), open_page(AT_LAYOUT)
    expect(other.locator("#par")).to_have_text("3")
    press(one, "A1")
    expect_saved(one)
    press(other, "C2")
    expect(other.locator("#clicks")).to_have_text("2")
    press(one, "E4")
    expect(one.locator("#finish")).to_contain_text("Solved at par")


def test_presses_outlive_a_tab_that_is_closed_while_the_server_is_stopped(open_page, server):
    page = open_page(AT_LAYOUT)
    expect_saved(page)
    server.kill()
    press(page, "A1", "C2")
    page.close()
    server.start()
    page = open_page("records")
    expect(page.locator("[hidden]:visible")).to_have_count(0)
    expect(page.locator("#unfinished")).to_contain_text("2 clicks so far")


def test_a_hint_claims_no_more_than_it_knows_while_the_server_is_stopped(open_page, server):
    page = open_page(AT_LAYOUT)
    button(page, "Hint").click()
    expect(page.locator("#status")).to_contain_text("A shortest solution")
    server.kill()
    press(page, "B5", "B5", "D1")
    expect(page.locator("#status")).to_contain_text("not proven")
    assert "shortest" not in page.inner_text("#status")
    assert LAYOUT.press("D1", *names(hinted(page))).is_solved
    server.start()
    expect(page.locator("#status")).to_contain_text("A shortest solution is marked: 4 presses")


@pytest.mark.site
@pytest.mark.local_only
def test_a_win_before_the_engine_counts_once_though_two_tabs_hold_it(open_page, host):
    host.hold(".wasm")
    page = open_page()
    expect(page.locator("#par")).to_have_text("1")
    press(page, "A1", "A1", *unlit.solve(unlit.parse(page.url)).presses)
    expect(page.locator("#finish")).to_be_visible()
    page.reload()
    expect(page.locator("#finish")).to_be_visible()
    clicks = int(page.inner_text("#clicks"))
    other = open_page("records")
    host.release()
    expect(other.locator("#layouts")).to_contain_text(f"Best: {clicks} click")
    expect_saved(page)
    assert [size["rounds"] for size in ask(page, "records/totals")["sizes"]] == [1]


@pytest.mark.site
@pytest.mark.local_only
def test_a_return_visit_takes_presses_before_the_engine(open_page):
    page = open_page(AT_LAYOUT)
    press(page, "A1")
    expect_saved(page)
    page.close()
    never_starts = "window.Worker = class extends EventTarget { postMessage() {} terminate() {} }"
    page = open_page(before=lambda page: page.add_init_script(never_starts))
    expect_clicks(page, 1)
    press(page, "C2")
    assert names(lit(page)) == list(LAYOUT.press("A1", "C2").lights)
    expect(page.locator("#game[data-saved]")).to_have_count(0)
    page.close()
    page = open_page()
    expect_saved(page)
    assert ask(page, "round/start")["standing"]["presses"] == [0, 7]


@pytest.mark.site_first
def test_the_game_plays_where_the_browser_blocks_its_storage(open_page):
    block = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })"
    page = open_page(before=lambda page: page.add_init_script(block))
    expect(page.locator("#par")).to_have_text("1")
    press(page, *unlit.solve(unlit.parse(page.url)).presses)
    expect_saved(page)
    assert ask(page, "records/totals")["sizes"][0]["at_par"] == 1


@pytest.mark.site_first
def test_records_move_between_the_page_and_the_command_line(open_page, run, tmp_path, monkeypatch):
    page = open_page(AT_LAYOUT)
    press(page, *SOLUTION)
    page.get_by_role("link", name="Records").click()
    with page.expect_download() as download:
        button(page, "Export").click()
    monkeypatch.setenv("UNLIT_DATA_DIR", str(tmp_path / "laptop"))
    assert "1 finished round" in run("records", "--import", download.value.path()).out
    with closing(Database(tmp_path / "laptop" / "records.sqlite")) as laptop:
        playing.play(laptop, [0, 8])
    run("records", "--export", tmp_path / "both.json")
    (tmp_path / "cut.json").write_text((tmp_path / "both.json").read_text()[:-9])
    for name, report in [
        ("cut.json", "damaged"),
        ("both.json", "Imported 1 finished round."),
        ("both.json", "Nothing new"),
    ]:
        page.set_input_files("#import-file", tmp_path / name)
        expect(page.locator("#transfer-report")).to_contain_text(report)
    expect(page.locator("#sizes th")).to_have_text(["3×3", "5×5"])
