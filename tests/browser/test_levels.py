import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.pages import button, press
from browser.rounds import after_reading
from harness import Server

PHONE = {"viewport": {"width": 360, "height": 640}}
PACK = """
title = "<b>Mine</b>"

[[levels]]
title = "<i>Tee</i>"
note = "Try the top."
board = "###/.#."

[[levels]]
board = "##./#.."
par = 99
"""


def link(page, name):
    return page.get_by_role("link", name=re.compile("^" + re.escape(name).replace("/", r"\/")))


def heading(page):
    return page.get_by_role("heading", level=1)


def drop(page, name, text):
    transfer = page.evaluate_handle(
        """([name, text]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], name));
            return transfer;
        }""",
        [name, text],
    )
    page.dispatch_event("#levels", "drop", {"dataTransfer": transfer})


def win_level(server, number, moves, with_hint=False):
    code = server.call("levels", pack="first-steps")["levels"][number - 1]["code"]
    round_id = server.call("round/start", code=code)["standing"]["id"]
    if with_hint:
        server.call("round/hint", round=round_id)
    server.call("round/play", round=round_id, token="token", moves=moves)


@pytest.mark.both_hosts
@pytest.mark.site_first
def test_a_dropped_pack_is_played_clean_to_its_end_and_kept(open_page):
    page = open_page("levels", **PHONE)
    expect(link(page, "First steps")).to_be_visible()
    drop(page, "mine.toml", PACK)
    expect(heading(page)).to_have_text("<b>Mine</b>")
    link(page, "Level 1, <i>Tee</i>, par 1, unplayed").click()
    expect(page.get_by_text("Try the top.")).to_be_visible()
    press(page, "B1")
    after_reading(page, "Next level")
    expect(page.get_by_text("Try the top.")).to_be_hidden()
    press(page, "C1", "C1", "A1")
    expect(page.locator("#finish")).to_be_visible()
    link(page, "Levels").click()
    link(page, "<b>Mine</b>").click()
    page.reload()
    expect(link(page, "Level 1, <i>Tee</i>, par 1, clean and at par")).to_be_visible()
    expect(link(page, "Level 2, par 1, clean")).to_be_visible()
    expect(page.locator("#tally")).to_have_text("2 of 2 done, 1 star")

    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Remove this pack").click()
    expect(heading(page)).to_have_text("Levels")
    expect(link(page, "<b>Mine</b>")).to_have_count(0)
    page.go_back()
    expect(page.locator("#pack-fault")).to_contain_text("no such pack")
    expect(link(page, "First steps")).to_be_visible()


def test_a_pack_that_cannot_be_played_is_refused_with_the_cause(open_page, tmp_path):
    page = open_page("levels", **PHONE)
    path = tmp_path / "mine.toml"
    for text, cause in [
        (PACK + '[[levels]]\nboard = "#."', "mine.toml was not added. Level 3 cannot be played"),
        (PACK.replace("par =", "pra ="), "nknown key 'pra'"),
    ]:
        path.write_text(text)
        with page.expect_file_chooser() as chooser:
            button(page, "Choose a pack").click()
        chooser.value.set_files(path)
        expect(page.locator("#pack-fault")).to_contain_text(cause)
        expect(page.locator("#pack-fault")).to_be_in_viewport()
    expect(page.locator("#checking")).to_be_hidden()
    expect(link(page, "<b>Mine</b>")).to_have_count(0)


def test_an_open_map_follows_play_elsewhere_and_says_which_levels_wait(open_page, server):
    page = open_page("levels#first-steps", before=lambda page: page.clock.install())
    link(page, "Level 3").focus()
    win_level(server, 1, [7])
    win_level(server, 2, [0, 15], with_hint=True)
    page.clock.fast_forward(6000)
    expect(link(page, "Level 1, One press, par 1, clean and at par")).to_be_visible()
    waiting = link(page, "Level 2, Corners, par 2, finished with help, waiting 24 hours")
    expect(waiting).to_contain_text("24 h")
    expect(link(page, "Level 3")).to_be_focused()
    expect(page.locator("#continue")).to_have_text("Play level 3")
    link(page, "All packs").click()
    expect(link(page, "First steps")).to_contain_text("2 of 12 done, 1 star, 1 waiting")


def test_back_returns_to_the_same_place_on_the_shelf(open_page):
    page = open_page("levels", **PHONE)
    link(page, "The ladder").click()
    expect(heading(page)).to_be_in_viewport()
    expect(page.locator(".tile")).to_have_count(60)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.go_back()
    expect(link(page, "The ladder")).to_be_in_viewport()


def test_unlit_play_offers_a_pack_and_opens_its_first_level(browser):
    server = Server(pack=Path(__file__).parents[2] / "examples" / "levels.toml")
    page = browser.new_page(base_url=server.url)
    try:
        page.goto("/")
        expect(page.get_by_text("A note is shown beside the board.")).to_be_visible()
        page.goto("levels#a-small-pack")
        expect(page.locator(".tile")).to_have_count(3)
        expect(button(page, "Remove this pack")).to_be_hidden()
    finally:
        page.close()
        server.kill()
