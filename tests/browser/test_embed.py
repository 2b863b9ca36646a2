"""An embed, in a frame on a page from another origin."""

import base64
import gzip
import json
import random
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import unlit
from unlit import Level, Pack, Rules

from browser.pages import button, follow_hints, hinted, lit, press
from harness import FileHost

STORED = Path(__file__).parents[1] / "stored"
MARKUP = '</script></title><img src=x onerror="document.write(1)">$pack'
TWO = Pack(
    [
        Level(unlit.parse(".#./###/.#."), MARKUP, MARKUP),
        Level(unlit.parse("##./#.#/.##"), "Corners"),
    ],
    MARKUP,
)
KINDS = [
    Rules.grid(4),
    Rules.grid(3, holes=["B2"], goal="#?#/._./#.#", locked="A1"),
    Rules.hexagon(2, states=3),
    Rules.grid(2, 3, states=4, two_way=True, goal="same"),
    Rules.from_wiring({"a": ["x", "y"], "b": {"y": 2}, "c": ["x"]}, states=4),
    Rules.grid(3, mode="lit-only"),
]


@pytest.fixture
def embedded(run, tmp_path, browser):
    """Builds an embed and opens it in a frame. The parent page collects its messages."""
    (tmp_path / "blog").mkdir()
    hosts = FileHost(tmp_path / "embed"), FileHost(tmp_path / "blog")
    context, faults = browser.new_context(reduced_motion="reduce"), []

    def embedded(pack, *options, query="", frame='width="400" height="560"'):
        (tmp_path / "pack.toml").write_text(pack.to_toml(), "utf-8")
        arguments = [tmp_path / "embed", "--pack", tmp_path / "pack.toml", "--embed", *options]
        assert run("site", *arguments).status == 0
        (tmp_path / "blog" / "index.html").write_text(
            "<script>told = []; onmessage = (event) => told.push(event.data)</script>"
            f'<iframe src="{hosts[0].url}{query}" {frame}></iframe>'
        )
        page = context.new_page()
        page.route("**/*", lambda route: route.continue_())  # which turns the cache off
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(hosts[1].url)
        expect(page.frames[1].locator("#board button").first).to_be_visible()
        return page.frames[1]

    yield embedded
    context.close()
    assert set(hosts[0].requested) <= {"", "?fresh"}
    for host in hosts:
        host.close()
    assert not faults


def told(frame, count):
    frame.page.wait_for_function(f"told.length >= {count}")
    return frame.page.evaluate("told")


def go_on(frame, name="Next level"):
    """The finish ignores clicks at first, since they may have been meant for the board."""
    while frame.locator("#finish").is_visible():
        button(frame, name).click()
        frame.page.wait_for_timeout(100)


@pytest.mark.slow
def test_it_plays_a_pack_and_tells_its_parent_even_where_storage_is_refused(embedded):
    frame = embedded(TWO, frame='sandbox="allow-scripts" width="280" height="400"')
    assert frame.evaluate("() => { try { localStorage } catch { return true } }")
    expect(frame.locator("#note")).to_have_text(MARKUP)
    expect(frame.locator("option").first).to_have_text(f"1. {MARKUP}")
    expect(frame.locator("option").last).to_be_disabled()
    press(frame, "A1")
    button(frame, "Undo").click()
    press(frame, "B2")
    expect(frame.locator("#result")).to_have_text("Solved at par!")
    go_on(frame)
    press(frame, "B2", "B2", "A1")
    button(frame, "Nudge").click()
    assert follow_hints(frame) == 1
    common = {"source": "unlit", "pack": MARKUP}
    first = {"level": 1, "title": MARKUP, "par": 1, "moves": 1, "assisted": False}
    second = {"level": 2, "title": "Corners", "par": 2, "moves": 4, "assisted": True}
    assert told(frame, 4) == [
        common | {"type": "ready", "levels": 2, "finished": 0},
        common | {"type": "level-finished"} | first,
        common | {"type": "level-finished"} | second,
        common | {"type": "pack-finished", "levels": 2, "par": 3, "moves": 5, "assisted": True},
    ]
    go_on(frame, "Start over")
    expect(frame.locator("option").last).to_be_disabled()


@pytest.mark.slow
def test_progress_outlives_the_visit_and_a_change_to_the_pack_unless_it_is_fresh(embedded):
    frame = embedded(TWO)
    press(frame, "B2")
    go_on(frame)
    press(frame, "A1")
    frame = embedded(Pack([*TWO, unlit.parse("#")], "Renamed"))
    assert told(frame, 1)[0]["finished"] == 1
    expect(frame.locator("#clicks")).to_have_text("1")
    expect(lit(frame)).to_have_count(3)
    button(frame, "Hint").click()
    expect(hinted(frame)).to_have_count(1)
    for index in 0, 1:  # a hint is not forgotten by looking at another level
        frame.locator("#levels").select_option(index=index)
    press(frame, "A1", "C3")
    assert told(frame, 2)[1].items() >= {"level": 2, "assisted": True}.items()
    assert told(embedded(TWO, query="?fresh"), 1)[0]["finished"] == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", ["embed-1.json", "embed-2.json"])
def test_progress_that_a_release_kept_opens_whole(embedded, name):
    frame = embedded(TWO)
    kept = json.loads((STORED / name).read_text())
    frame.evaluate("kept => Object.assign(localStorage, kept)", kept)
    frame = embedded(TWO)
    assert told(frame, 1)[0]["finished"] == 1
    expect(frame.locator("#clicks")).to_have_text("1")
    press(frame, "C3")
    assert told(frame, 3)[2].items() >= {"moves": 3, "assisted": True}.items()


@pytest.mark.slow
def test_hints_are_shortest_after_a_stray_press_under_every_kind_of_rules(embedded):
    boards = [unlit.deal(rules, par=3, seed=1) for rules in KINDS]
    frame, rng = embedded(Pack(boards)), random.Random(1)
    for board in boards:
        if board is not boards[0]:
            go_on(frame)
        first = unlit.solve(board).moves[0]
        stray = rng.choice([m for m in board.legal_moves if m != first and m.direction == 1])
        press(frame, stray.button)
        button(frame, "Hint").click()
        if board.rules.is_ordered:
            expect(frame.locator("#status")).to_contain_text("Undo 1 move")
            expect(hinted(frame)).to_have_count(0)
            button(frame, "Undo").click()
        position = board if board.rules.is_ordered else board.press(stray)
        assert follow_hints(frame) == unlit.solve(position).count
        expect(frame.locator("#finish")).to_be_visible()


@pytest.mark.slow
def test_a_walk_takes_arrow_keys_and_must_end_on_its_exit(embedded):
    rules = Rules.grid(1, 4, mode="walk", at="A1", exit="D1", goal="?..?")
    frame = embedded(Pack([unlit.Board(rules, ".##.")]))
    button(frame, "Undo").focus()
    for _ in range(2):
        frame.page.keyboard.press("ArrowRight")
    expect(frame.locator("#status")).to_contain_text("Now end on the exit")
    button(frame, "Hint").click()
    assert follow_hints(frame) == 1
    assert told(frame, 3)[2].items() >= {"type": "pack-finished", "moves": 3}.items()


@pytest.mark.slow
def test_with_hints_off_it_has_no_control_for_them_and_holds_no_solution(embedded):
    frame = embedded(TWO, "--no-hints")
    frame.locator("#board button").first.press("h")
    expect(button(frame, "Hint")).to_have_count(0)
    expect(hinted(frame)).to_have_count(0)
    held = gzip.decompress(base64.b64decode(frame.locator("#pack").text_content()))
    assert [level["solution"] for level in json.loads(held)["levels"]] == [None, None]


@pytest.mark.slow
def test_it_fits_its_frame_and_can_be_read_aloud(embedded):
    rules = Rules.grid(5, goal="#...#/...../..?../...../#...#")
    frame = embedded(Pack([Level(unlit.deal(rules, seed=1), "Title " * 16, "Note " * 100)]))
    button(frame, "Hint").click()
    for size in [(280, 280), (280, 600), (640, 280), (1200, 700)]:
        frame.page.evaluate(
            "([w, h]) => Object.assign(document.querySelector('iframe'), {width: w, height: h})",
            size,
        )
        frame.wait_for_function("([w, h]) => innerWidth === w && innerHeight === h", arg=size)
        extent = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert frame.evaluate(extent) == list(size)
    assert Axe().run(frame).response["violations"] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["gallery", "ladder", "thousand"])
def test_a_large_pack_stays_under_250_kb_with_no_python(run, tmp_path, name):
    path = Path(unlit.__file__).parent / "game" / "packs" / f"{name}.toml"
    if name == "thousand":
        path = tmp_path / "pack.toml"
        run("deal", "--count", 1000, "--seed", 1, "--output", path)
    assert run("site", tmp_path / "embed", "--pack", path, "--embed").status == 0
    files = list((tmp_path / "embed").iterdir())
    assert sorted(file.name for file in files) == [".unlit-site.json", "index.html"]
    assert sum(file.stat().st_size for file in files) < 250_000


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--embed", "one pack"),
        ("--no-hints", "only for --embed"),
        ("--embed --url https://example.org/", "--url"),
    ],
)
def test_options_that_make_no_embed_are_refused(run, tmp_path, options, cause):
    result = run("site", tmp_path / "embed", *options.split())
    assert (result.status, (tmp_path / "embed").exists()) == (2, False)
    assert cause in result.err
