"""The service worker: the site offline, and new releases."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from unlit import Board, Rules
from unlit.web.site import folder, release

from browser.engine import ask
from browser.pages import button, press

pytestmark = pytest.mark.site

LAYOUT = Board(Rules.grid(5)).press("A1", "C2", "E4")
REGISTRATION = "(await navigator.serviceWorker.getRegistration())"


def open_and_store(open_page, path):
    page = open_page(path, service_workers="allow")
    page.wait_for_function("() => navigator.serviceWorker.controller", timeout=90_000)
    return page


def test_after_one_visit_every_page_works_offline(open_page, host):
    page = open_and_store(open_page, "learn/")
    host.fail("")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.get_by_role("navigation").get_by_role("link", name="Records").click()
    expect(page).to_have_title(re.compile("Records"))

    page.goto(f"./?from=a-friend#{LAYOUT.code}")
    expect(page.locator("#par")).to_have_text("3")
    press(page, "A1", "C2", "E4")
    expect(page.locator("#finish")).to_contain_text("Solved at par")

    page.goto(f"solver#{LAYOUT.code}")
    expect(page.locator("#page")).to_contain_text("3 presses")


def test_a_new_release_lands_whole_and_only_when_asked(
    open_page, host, runtime, site_assets, tmp_path
):
    host.folder = shutil.copytree(host.folder, tmp_path / "site")
    page = open_and_store(open_page, f"#{LAYOUT.code}")
    press(page, "A1")

    changed = {"js/theme.js": site_assets["js/theme.js"] + b"window.isNew = true;"}
    files = release.assemble(runtime, site_assets | changed)
    (last,) = (path for path in files if path.endswith("extras.zip"))
    earlier = (host.folder / "learn/index.html").read_bytes()
    for unfinished in ({last: files[last][:1000]}, {"learn/index.html": earlier}):
        folder.write(host.folder, files | unfinished)  # an upload still under way
        outcome = page.evaluate(
            f"""async () => {{
                const {{ installing }} = await {REGISTRATION}.update();
                await new Promise(resolve => installing.onstatechange = resolve);
                return installing.state;
            }}"""
        )
        assert outcome == "redundant"
        assert len(page.evaluate("caches.keys()")) == 1

    folder.write(host.folder, files)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#update")).to_contain_text("A new release")
    press(page, "C2")
    expect(page.locator("#clicks")).to_have_text("2")

    other = open_page("learn/", service_workers="allow")  # its files have left the host by now
    expect(other).to_have_title(re.compile("Learn"))
    assert other.evaluate("window.isNew") is None
    button(page, "Update").click()
    expect(page.locator("#update")).to_contain_text("other tabs")
    assert page.evaluate("window.isNew") is None

    other.close()
    host.fail("")
    with page.expect_navigation():
        button(page, "Update").click()
    assert page.evaluate("window.isNew") is True
    expect(page.locator("#clicks")).to_have_text("2")
    assert ask(page, "round/start", code=LAYOUT.code)["standing"]["presses"] == [0, 7]
    assert len(page.evaluate("caches.keys()")) == 1
    assert sum(path.endswith(".wasm") for path in host.requested) <= 2  # both on the first visit
