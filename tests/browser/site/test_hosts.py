"""One default build on hosts that differ, and storage that outlasts a move."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from unlit.web.site import folder, release

from browser.engine import ask
from browser.pages import expect_saved, press
from browser.rounds import AT_LAYOUT, LAYOUT, SOLUTION, expect_clicks
from browser.site.mock_hosts import CleanUrls, Itch
from harness import FileHost

pytestmark = [pytest.mark.site, pytest.mark.slow]

STORED = "() => navigator.serviceWorker.controller"


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def follow(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    expect(page.get_by_role("link", name=name, exact=True).first).to_have_attribute(
        "aria-current", "page"
    )


def finished_rounds(page):
    return sum(size["rounds"] for size in ask(page, "records/totals")["sizes"])


def test_clean_urls_with_no_final_slash(page, site_folder):
    with closing(CleanUrls(site_folder)) as host:
        page.on("response", lambda response: response.status == 404 and missing.append(response))
        missing = []
        host.hold(".wasm")
        for path in ("", "solver", "learn/", "levels/index.html"):
            page.goto(host.url + path)
            name = path.partition("/")[0] or "play"
            expect(page.locator("#pages [aria-current]")).to_have_text(name.title())
        assert not missing
        host.release()

        page.wait_for_function(STORED, timeout=90_000)
        follow(page, "Solver")
        host.fail("")
        page.reload()
        expect(page.locator("#board button").first).to_be_visible()
        expect(page).to_have_title("Solver · unlit")


def test_itch_reloads_every_page_and_a_new_upload_keeps_the_records(page, site_folder, tmp_path):
    with (
        closing(Itch(site_folder, tmp_path / "upload")) as itch,
        closing(FileHost(tmp_path)) as store,
    ):

        def visit():
            itch.game_page(tmp_path)
            page.goto(store.url.replace("127.0.0.1", "localhost") + f"?{len(itch.requested)}")
            return page.frames[1]

        itch.hold(".wasm")  # so no service worker yet stands in for the host
        game = visit()
        for name in ("Levels", "Learn", "Solver", "Records", "Play"):
            follow(game, name)
            with game.expect_navigation():
                game.evaluate("location.reload()")
            expect(game.locator("#pages [aria-current]")).to_have_text(name)
        itch.release()

        game.evaluate("code => { location.hash = code }", AT_LAYOUT)
        expect(game.locator("#par")).to_have_text("3")
        press(game, *SOLUTION)
        expect(game.locator("#finish")).to_be_visible()
        expect_saved(game)
        game.wait_for_function(STORED, timeout=90_000)

        itch.upload_again()
        game = visit()
        assert finished_rounds(game) == 1
        game.wait_for_function(STORED, timeout=90_000)
        (cache,) = game.evaluate("caches.keys()")
        assert itch.url in cache


def test_named_storage_takes_in_what_each_path_held_and_outlasts_a_move(
    open_page, host, runtime, site_assets, site_folder, tmp_path
):
    folder.write(tmp_path, release.assemble(runtime, site_assets, storage="my-levels"))

    def visit(path, built, fragment=""):
        host.PREFIX, host.folder = path, built
        page.goto("about:blank")
        page.goto(f"{host.url}?{built.name}{fragment}")  # not the document that the browser cached

    page = open_page("licences.txt")
    for path in ("/first/", "/second/"):
        visit(path, site_folder, AT_LAYOUT)
        expect(page.locator("#par")).to_have_text("3")
        press(page, *SOLUTION)
        expect(page.locator("#finish")).to_be_visible()
        expect_saved(page)
        assert finished_rounds(page) == 1, "sites with no name keep apart"
    page.goto(f"{host.url}#{LAYOUT.press('B2').code}")
    expect(page.locator("#par")).to_have_text("4")
    press(page, "A1", "B1")
    expect_saved(page)

    host.hold(".wasm")
    visit("/second/", tmp_path)
    expect_clicks(page, 2)
    host.release()
    assert finished_rounds(page) == 1
    visit("/first/", tmp_path)
    assert finished_rounds(page) == 2
    visit("/third/", tmp_path)
    assert finished_rounds(page) == 2
