"""The game on a narrow screen."""

from contextlib import closing
from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect

import unlit
from unlit import Board, Rules
from unlit.game.database import Database
from unlit.game.levels import shipped

from browser.pages import PHONE, button, cell, centre, expect_saved
from browser.rounds import AT_LAYOUT
from playing import play, shortest

pytestmark = pytest.mark.slow


def test_all_of_a_cube_is_in_view_and_cells_that_touch_are_neighbours(open_page):
    rules = Rules.cube(3)
    page = open_page(f"#{Board(rules).press('K5').code}", **PHONE)
    expect_saved(page)
    boxes = page.locator("#board button").evaluate_all(
        "cells => cells.map(cell => cell.getBoundingClientRect().toJSON())"
    )
    window = page.locator("#board").bounding_box()
    side = boxes[0]["width"]
    assert side >= 32
    assert all(box["right"] <= window["x"] + window["width"] + 1 for box in boxes)
    assert all(box["bottom"] <= window["y"] + window["height"] + 1 for box in boxes)
    spots = {name: (box["x"], box["y"]) for name, box in zip(rules.lights, boxes, strict=True)}
    touching = [pair for pair in combinations(spots, 2) if dist(*map(spots.get, pair)) < 1.3 * side]
    assert len(touching) == 6 * 12 + 5 * 3  # within the faces, and across the net's folds
    assert all(other in rules.changes(one) for one, other in touching)
    cell(page, "K5").tap()
    expect(page.locator("#finish")).to_contain_text("Solved at par")


def test_a_refusal_is_in_view_and_covers_no_control_on_any_screen(open_page):
    page = open_page(f"#{shipped('floors').levels[-1].code}", **PHONE)
    expect_saved(page)
    for width, height in [(390, 664), (375, 553), (664, 340), (1024, 700), (1280, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        covered = page.locator("#board button").first.evaluate(
            """farCell => {
                farCell.click();
                const notice = document.getElementById("refusal");
                const own = notice.getBoundingClientRect();
                if (!own.height || own.top < 0 || own.bottom > innerHeight) return "out of view";
                return [...document.querySelectorAll("#tray, #status, h1, a, button:not(.cell)")]
                    .filter(node => !notice.contains(node) && node.checkVisibility())
                    .filter(node => {
                        const box = node.getBoundingClientRect();
                        return box.top < own.bottom && own.top < box.bottom
                            && box.left < own.right && own.left < box.right;
                    })
                    .map(node => node.id || node.textContent);
            }"""
        )
        assert covered == [], (width, height)


def test_a_slow_second_tap_takes_no_hint_from_under_a_dialog(open_page):
    page = open_page(AT_LAYOUT, **PHONE)
    expect_saved(page)
    spot = centre(button(page, "Hint"))
    page.evaluate(
        """() => {
            const cover = document.createElement("button");
            Object.assign(cover.style, {position: "fixed", inset: 0, width: "100%", zIndex: 9});
            cover.onclick = () => cover.remove();
            document.body.append(cover);
        }"""
    )
    browser, began = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")
    for seconds, is_taken in [(0, "false"), (0.6, "false"), (2, "true")]:
        event = {"x": spot[0], "y": spot[1], "button": "left", "clickCount": 1}
        for kind in ("mousePressed", "mouseReleased"):
            when = {"type": kind, "timestamp": began + seconds}
            browser.send("Input.dispatchMouseEvent", event | when)
        expect(button(page, "Hint")).to_have_attribute("aria-pressed", is_taken)


def test_the_records_lead_with_the_summary_and_export(open_page, data_dir):
    with closing(Database(data_dir / "records.sqlite")) as database:
        for columns in range(4, 12):
            for seed in (1, 2):
                layout = unlit.deal(Rules.grid(3, columns), par=2, seed=seed)
                play(database, shortest(layout)[:seed], layout)
    page = open_page("records", **PHONE)
    expect(page.locator("#summary dd")).to_have_text(["8", "100%", "100%", "0"])
    expect(button(page, "Export")).to_be_in_viewport(ratio=1)
    expect(page.locator("#layouts li:visible")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollHeight") < 2000
    for name, part in [
        ("Show 4 more sizes", "#sizes tr"),
        ("Show 5 more layouts", "#layouts li"),
    ]:
        button(page, name).press("Enter")
        expect(page.locator(f"{part}:visible")).to_have_count(8)
