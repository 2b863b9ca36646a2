"""As near to an iPhone as Linux gets: Safari's engine, and Chromium that claims to be Safari."""

import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from unlit.web.site import folder, release

from browser.engine import ask, wait_for_engine
from browser.firefox import wait_until
from browser.pages import PHONE, button, press
from browser.rounds import AT_LAYOUT, LAYOUT, SOLUTION
from browser.site.snapshots import checksum
from browser.webkit import WebKit

pytestmark = [pytest.mark.site, pytest.mark.slow]

SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5"
IPHONE = (
    f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) {SAFARI} Mobile/15E148 Safari/604.1"
)
MAC_OR_IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {SAFARI} Safari/605.1.15"

# Plays the part of iOS 18, where these two helpers of Pyodide's bring the engine down.
CRASH_AT_WASM_GC = b"""
const check = (code) => {
    if (/trampoline_call|JsvError_Check/.test(String.fromCharCode(...code.slice(0, 200)))) {
        postMessage({kind: "failed", reason: "wasm-gc"});
        close();
    }
    return code;
};
const { Module, compile } = WebAssembly;
WebAssembly.Module = new Proxy(Module, {construct: (_, [code]) => new Module(check(code))});
WebAssembly.compile = (code) => compile(code.length < 1000 ? check(code) : code);
"""


@pytest.fixture
def fragile_host(host, runtime, site_assets, tmp_path):
    first = "engine/downloads.js"  # of the worker's scripts to run
    assets = site_assets | {first: CRASH_AT_WASM_GC + site_assets[first]}
    host.folder = tmp_path / "site"
    folder.write(host.folder, release.assemble(runtime, assets))
    return host


@pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK's driver is for Linux")
def test_webkit_as_an_iphone_plays_keeps_and_solves_offline(fragile_host, tmp_path):
    with closing(WebKit(tmp_path)) as webkit:

        def wait_for(text):
            wait_until(lambda: text in webkit.evaluate("document.body.innerText"))

        webkit.connect(IPHONE)
        fragile_host.fail("engine/blocks.js", ".asm.js")
        webkit.send("/url", url=fragile_host.url + AT_LAYOUT)
        wait_for("cannot be downloaded")
        fragile_host.fail(".asm.js")
        wait_until(lambda: sum(".asm.js" in path for path in fragile_host.requested) > 2)
        fragile_host.fail()
        for name in SOLUTION:
            webkit.click(f'#board button[aria-label^="{name}"]')
        wait_for("Solved at par")
        wait_for("erases your records")

        wait_until(lambda: webkit.evaluate("navigator.serviceWorker.controller !== null"))
        snapshot = checksum(webkit)
        fragile_host.fail("")
        webkit.send("/url", url=f"{fragile_host.url}solver#{LAYOUT.code}")
        wait_for("3 presses")
        webkit.click('#pages [data-page="records"]')
        wait_for("100%")
        webkit.click('#pages [data-page="learn"]')
        webkit.click('#rule button[aria-label^="B2"]')
        wait_for("You have won")
        webkit.click('#pages [data-page="levels"]')
        webkit.click(".pack")
        webkit.click(".tile")
        wait_until(lambda: webkit.evaluate("document.querySelector('#clicks')?.innerText") == "0")
        assert webkit.evaluate("document.querySelector('#notices').innerText") == ""
        assert checksum(webkit) == snapshot, "the second start did not use it"


def test_an_ipad_is_kept_from_wasm_gc_though_it_calls_itself_a_mac(open_page, fragile_host):
    mac = open_page("records/", user_agent=MAC_OR_IPAD)
    expect(mac.locator("#failed")).to_contain_text("wasm-gc")
    touch_screen = "Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})"
    ipad = open_page(
        "records/", user_agent=MAC_OR_IPAD, before=lambda page: page.add_init_script(touch_screen)
    )
    wait_for_engine(ipad)
    ipad.get_by_text("Keep your records").click()
    expect(ipad.get_by_text("Add to Home Screen")).to_be_visible()


def test_a_player_is_warned_once_and_carries_the_records_to_the_home_screen(open_page):
    iphone = PHONE | {"user_agent": IPHONE, "permissions": ["clipboard-read", "clipboard-write"]}
    tab = open_page(AT_LAYOUT, **iphone)
    wait_for_engine(tab)
    press(tab, *SOLUTION[:2])
    ask(tab, "records/totals")
    expect(tab.locator("#safari")).to_be_hidden()
    press(tab, SOLUTION[2])
    button(tab, "Keep them").click()
    expect(tab.get_by_text("Add to Home Screen")).to_be_visible()
    tab.reload()
    button(tab, "Copy").click()
    expect(tab.locator("#transfer-report")).to_contain_text("Copied")
    expect(tab.locator("#safari")).to_be_hidden()
    copied = tab.evaluate("navigator.clipboard.readText()")

    installed = "navigator.standalone = true"
    app = open_page(before=lambda page: page.add_init_script(installed), locale="en", **iphone)
    button(app, "Bring them").click()
    for text, outcome in [("a shopping list", "Nothing was changed"), (copied, "1 finished round")]:
        app.evaluate("text => navigator.clipboard.writeText(text)", text)
        button(app, "Paste").click()
        expect(app.locator("#transfer-report")).to_contain_text(outcome)
    expect(app.locator("#sizes")).to_contain_text("100%")
