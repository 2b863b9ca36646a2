import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import unlit
from unlit import Rules

from browser.pages import button, cell, follow_hints, hinted

WIRED = Rules.from_wiring({"lever": ["gate", "lamp"], "plate": ["lamp"]}, states=3, goal="on")


def tour(page):
    """Every page, in each of its main states."""
    expect(page.locator("#board button")).to_have_count(25)
    yield
    button(page, "Tutor").click()
    expect(hinted(page)).to_have_count(1)
    yield
    follow_hints(page)
    expect(page.locator("#finish")).to_be_visible()
    yield
    button(page, "More games").click()
    page.get_by_label("Pattern").select_option("drawn")
    expect(page.locator("#handhelds button")).to_have_count(8)
    yield
    for path, selector in [
        (f"#{unlit.deal(WIRED, seed=1).code}", ".switch"),
        ("levels", ".tile"),
        (f"#{unlit.deal(Rules.grid(20), seed=1).code}", "#board .cell"),
        ("records", "#chart circle"),
        (f"solver#{unlit.parse('#..../...../...../...../.....').code}", ".slip"),
        ("learn", "#sizes .cell"),
        (f"solver#{unlit.deal(WIRED, seed=1).code}", ".steps"),
    ]:
        page.goto("about:blank")
        page.goto(f"/{path}")
        expect(page.locator(selector).first).to_be_visible()
        yield


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(open_page, theme):
    page = open_page(color_scheme=theme, reduced_motion="reduce", bypass_csp=True)
    for _ in tour(page):
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()


def test_nothing_scrolls_sideways_at_360_pixels(open_page):
    page = open_page(viewport={"width": 360, "height": 700}, has_touch=True)
    for _ in tour(page):
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url


def test_a_tap_presses_and_paints(open_page):
    page = open_page(has_touch=True)
    cell(page, "A1").tap()
    expect(page.locator("#clicks")).to_have_text("1")
    page.goto("/solver")
    cell(page, "A1").tap()
    page.wait_for_timeout(400)  # for the click that follows a tap
    expect(cell(page, "A1")).to_have_attribute("aria-pressed", "true")


def test_the_chosen_theme_is_remembered(open_page):
    page = open_page(color_scheme="light")
    button(page, "Switch between light and dark").click()
    page.goto("/levels")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
