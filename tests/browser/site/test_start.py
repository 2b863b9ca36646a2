"""What the site loads, and what a visitor sees meanwhile."""

import base64
import io
import json
import re
from urllib.parse import urljoin

import pytest
from PIL import Image
from playwright.sync_api import expect

from unlit import Board, Rules, deal, parse

from browser.engine import API, ask, wait_for_engine
from browser.firefox import wait_until
from browser.pages import press

pytestmark = pytest.mark.site

LAYOUT = Board(Rules.grid(5)).press("A1", "C2", "E4")
# Reading this needs chardet and a codec, which are not in the first download.
WIRING = 'lights = { "Zoë" = 1 }\nbuttons = { a = ["Zoë"] }'
OLD_FILE = base64.b64encode(WIRING.encode("cp1252")).decode()
# Far more solutions to rule out than plain Python can.
HARD = Rules.grid(35, pattern="square", states=3)


def test_the_engine_starts_once_for_all_pages_and_from_the_sites_own_files(open_page, host):
    addresses = []
    host.hold(".wasm")
    page = open_page(
        "levels", before=lambda page: page.on("request", lambda sent: addresses.append(sent.url))
    )
    expect(page.locator("#activity")).to_contain_text("Loading the engine")
    page.wait_for_function("() => document.querySelector('#activity progress').value > 0.05")
    assert page.locator("#activity progress").evaluate("bar => bar.value") < 0.5
    host.release()
    expect(page.locator(".pack").first).to_be_visible()
    expect(page.locator("#activity")).to_be_empty()

    for name in ("Play", "Learn", "Solver", "Records"):
        page.get_by_role("navigation").get_by_role("link", name=name).click()
        expect(page).to_have_title(re.compile(name))
        ask(page, "records/totals")
    assert page.url == f"{host.url}records"
    for _ in range(4):
        page.go_back()
    expect(page.locator(".pack").first).to_be_visible()
    page.go_forward()
    expect(page.locator("#board button").first).to_be_visible()

    assert sum(path.endswith(".wasm") for path in host.requested) == 1
    assert not any(path.endswith("extras.zip") for path in host.requested)
    (read,) = ask(page, "solver/read", data=OLD_FILE, rules={})["boards"]
    assert list(parse(read["code"]).lights) == ["Zoë"]
    assert sum(path.endswith("extras.zip") for path in host.requested) == 1
    assert all(address.startswith(host.url) for address in addresses)


def test_a_download_that_fails_is_tried_again_and_a_missing_file_is_explained(
    open_page, host, tmp_path
):
    # The worker, a script that it imports, and two that it imports as it runs.
    in_turn = ["engine/worker.js", "engine/blocks.js", "/pyodide.js", ".asm.js", ".wasm"]
    host.fail(*in_turn)
    page = open_page(f"#{LAYOUT.code}")
    expect(page.locator("#offline")).to_contain_text("cannot be downloaded")
    for still_down in (in_turn[1:], in_turn[2:]):
        host.requested.clear()
        host.fail(*still_down)
        wait_until(lambda file=still_down[0]: any(path.endswith(file) for path in host.requested))
    wait_until(lambda: sum(path.endswith(".asm.js") for path in host.requested) > 2)
    expect(page.locator("#failed")).to_be_hidden()
    host.fail()
    expect(page.locator("#par")).to_have_text("3")
    expect(page.locator("#offline")).to_be_hidden()

    host.folder = tmp_path
    page.evaluate(f"async data => void {API}.call('solver/read', {{data, rules: {{}}}})", OLD_FILE)
    expect(page.locator("#failed")).to_contain_text("404 for extras.zip")


@pytest.mark.parametrize("missing", ["engine/blocks.js", "pyodide.asm.js", "start.zip"])
def test_a_file_that_is_missing_is_named(open_page, host, missing):
    host.route = lambda path: (404, {}) if path.endswith(missing) else path
    expect(open_page("records/").locator("#failed")).to_contain_text(f"404 for {missing}")


def test_a_search_shares_the_engine_with_a_game_and_stops_when_cancelled(open_page):
    board = deal(HARD, seed=1)
    page = open_page(f"#{LAYOUT.code}")
    wait_for_engine(page)
    page.evaluate(
        f"""async request => {{
            window.search = new AbortController();
            window.reports = [];
            {API}.stream("solver/solve", request, search.signal, reply => reports.push(reply))
                .finally(() => window.hasEnded = true);
        }}""",
        {"rules": {"code": board.code}, "lights": board.lights.listed()},
    )
    page.wait_for_function("() => reports.length > 2")
    press(page, "A1", "C2", "E4")
    expect(page.locator("#finish")).to_contain_text("Solved at par")
    assert page.evaluate("window.hasEnded") is None

    (worker,) = page.workers
    worker.evaluate(
        """() => {
            const post = self.postMessage;
            self.sent = [];
            self.postMessage = message => (sent.push(message), post(message));
        }"""
    )
    page.evaluate("search.abort()")
    ask(page, "records/totals")
    worker.evaluate("sent.length = 0")
    page.wait_for_timeout(1000)
    assert worker.evaluate("sent") == []


def test_a_crash_refuses_one_call_and_the_engine_starts_again(open_page):
    page = open_page("records/")
    round_id = ask(page, "round/start", code=LAYOUT.code)["standing"]["id"]
    page.workers[0].evaluate(  # only for one reply, since the page may have calls of its own
        """() => {
            const post = self.postMessage.bind(self);
            self.postMessage = (message) => {
                if (message.line?.includes("1999-01")) throw new RangeError("out of memory");
                post(message);
            };
        }"""
    )
    refused, answered = page.evaluate(
        f"""async round => {{
            const {{ call }} = {API};
            const play = token => call("round/play", {{round, token, moves: [3]}});
            const doomed = call("records/calendar", {{month: "1999-01"}});
            return Promise.all([doomed.catch(error => error.message), play("a")]);
        }}""",
        round_id,
    )
    assert "too much for this browser" in refused
    assert answered["presses"] == [3]


def test_the_document_describes_the_app_and_carries_its_policy(browser, host):
    with browser.new_context() as context:
        page = context.new_page()
        host.hold(".wasm")
        page.goto(f"{host.url}solver/index.html")

        def content(name):
            return page.locator(f'meta[name="{name}"], meta[property="{name}"]').get_attribute(
                "content"
            )

        def size(address):
            return Image.open(io.BytesIO(page.request.get(address).body())).size

        assert "Lights Out" in content("og:title")
        assert "Lights Out" in content("description")
        assert size(urljoin(f"{host.url}solver/", content("og:image"))) == (1200, 630)

        found = context.new_cdp_session(page).send("Page.getAppManifest")
        assert (found["url"], found["errors"]) == (f"{host.url}manifest.json", [])
        assert found["manifest"]["startUrl"] == host.url
        for icon in json.loads(found["data"])["icons"]:
            assert "{}x{}".format(*size(host.url + icon["src"])) == icon["sizes"]

        with page.expect_console_message(lambda line: "Content Security Policy" in line.text):
            page.evaluate(
                """() => document.body.append(
                    Object.assign(document.createElement("script"), {text: "window.ran = true"})
                )"""
            )
        assert page.evaluate("window.ran") is None
