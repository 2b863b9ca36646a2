from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import unlit
from unlit import Board, Rules

from browser.pages import button, cell, follow_hints, hinted

CLASSIC = Board(Rules.grid(5)).press("A1", "C2", "E4")
WIRED = Rules.from_wiring({"lever": ["gate", "lamp"], "plate": ["lamp"]}, states=3, goal="on")
SMALL = Board(Rules.grid(2, states=3), "12/21")
DIALS = Rules.grid(3, symbols="NESW", two_way=True, locked="B2", goal="?NN/NNN/NNN")

AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}

# The page and its dialog may not scroll sideways. A zoomed board or a wide table scrolls within.
OVERFLOW = """() => Math.max(
    ...[document.documentElement, ...document.querySelectorAll("dialog[open]")]
        .map((node) => node.scrollWidth - node.clientWidth)
)"""


def tour(page):
    """Every page, in each of its main states. It starts on the game, at CLASSIC."""
    expect(page.locator("#par")).to_have_text("3")
    yield "game"
    button(page, "Tutor").click()
    expect(hinted(page)).to_have_count(1)
    yield "tutor"
    follow_hints(page)
    expect(page.locator("#finish")).to_be_visible()
    yield "finish"
    button(page, "More games").click()
    page.get_by_label("Pattern").select_option("drawn")
    expect(page.locator("#ordered-games button")).to_have_count(6)
    yield "picker"
    button(page, "Close").click()
    button(page, "Daily").click()
    page.locator("#streak").click()
    expect(page.locator("#days > *").first).to_be_attached()
    yield "calendar"

    for name, path, selector in [
        ("wiring", f"#{unlit.deal(WIRED, seed=1).code}", ".switch"),
        ("packs", "levels", ".pack"),
        ("large board", f"#{unlit.deal(Rules.grid(14), seed=1).code}", "#board .cell"),
        ("map", "levels#first-steps", ".tile"),
        ("bad code", "#u1-zz", "#error"),
        ("records", "records", "#chart circle"),
        ("impossible", f"solver#{unlit.parse('#..../...../...../...../.....').code}", ".slip"),
        ("learn", "learn", "#toggle [data-turn]"),
        ("equations", "algebra", "#matrix td"),
        ("row steps", f"algebra#{SMALL.code}/4", "#row-pictures figure"),
        ("free buttons", f"algebra#{SMALL.code}/answer", "#quiet figure"),
        ("dials", f"solver#{unlit.deal(DIALS, seed=1).code}", "#board [data-mark]"),
    ]:
        page.goto("about:blank")
        page.goto(f"./{path}")
        expect(page.locator(selector).first).to_be_visible()
        yield name

    cell(page, "A1").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    yield "chooser"
    page.goto("about:blank")
    page.goto("solver")
    expect(page.locator("#board .cell").first).to_be_visible()
    page.locator("#setup, #bring").evaluate_all("all => all.forEach(one => one.open = true)")
    page.get_by_role("textbox", name="Paste a board").fill("Crypt\n##\n#.\n\nGate\n#.\n..")
    expect(page.locator("#pack .tile")).to_have_count(2)
    yield "pasted pack"
    page.locator("#setup").evaluate("panel => panel.open = true")
    page.get_by_label("Puzzle").select_option("lock")
    expect(page.locator("#board .as-slider").first).to_be_visible()
    yield "lock"


def test_axe_finds_nothing_in_either_theme(open_page):
    page = open_page(f"#{CLASSIC.code}", reduced_motion="reduce", bypass_csp=True)
    faults = {}
    for stop in tour(page):
        for theme, options in [("dark", {"runOnly": ["color-contrast"]}), ("light", {})]:
            page.emulate_media(color_scheme=theme)
            expect(page.locator("html")).to_have_css("color-scheme", theme)
            results = Axe().run(page, options=options | AXE_OPTIONS)
            if results.violations_count:
                faults[stop, theme] = results.generate_report()
    assert not faults


def test_nothing_scrolls_sideways_at_360_pixels_even_with_text_at_200_percent(open_page):
    page = open_page(f"#{CLASSIC.code}", viewport={"width": 360, "height": 640}, has_touch=True)
    faults = {}
    for stop in tour(page):
        for size in ("200%", "100%"):
            page.evaluate("size => document.documentElement.style.fontSize = size", size)
            if pixels := page.evaluate(OVERFLOW):
                faults[stop, size] = pixels
    assert not faults


def test_a_tap_presses_and_paints(open_page):
    page = open_page(f"#{CLASSIC.code}", has_touch=True)
    expect(page.locator("#par")).to_have_text("3")
    cell(page, "A1").tap()
    expect(page.locator("#clicks")).to_have_text("1")
    page.goto("solver")
    cell(page, "A1").tap()
    expect(cell(page, "A1")).to_have_attribute("aria-pressed", "true")


def test_the_chosen_theme_is_remembered(open_page):
    page = open_page(color_scheme="light")
    button(page, "Switch between light and dark").click()
    page.goto("levels")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
