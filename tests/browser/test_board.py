"""The board component, alone on a page that only records what it is told."""

import random

from playwright.sync_api import expect

from unlit import Board, Rules
from unlit.app import views
from unlit.model.modes import Move

from browser.pages import PHONE, button, cell, centre, names, script, touch

PLATES = {"top": {"top": 1, "middle": -1}, "middle": {"middle": 1}, "low": {"low": 1, "top": 2}}
LOCK = Rules.from_wiring(PLATES, states=7, two_way=True, mode="bounded")
DIALS = Rules.grid(3, symbols="NESW", two_way=True, locked="B2", goal="?NN/NNN/NNN")


def show(page, rules, **scene):
    expect(page.locator("h1")).to_be_attached()
    page.evaluate(
        """async ([address, puzzle, scene]) => {
            const { Board } = await import(address);
            document.querySelector("#page").hidden = true;
            document.querySelector("#stand")?.remove();
            document.querySelector("main").insertAdjacentHTML(
                "afterbegin", '<div id="stand"><div class="tray"><div id="board"></div></div></div>'
            );
            document.querySelector("#stand").style.height = "200vh";
            window.uses = [];
            const board = new Board(document.querySelector("#board"), (_, use) => uses.push(use));
            board.showNames(true);
            board.show(puzzle, scene);
        }""",
        [
            script(page, "board.js"),
            views.puzzle(rules),
            {"lights": [0] * len(rules.lights)} | scene,
        ],
    )


def told(page, key):
    return [use[key] for use in page.evaluate("uses.splice(0)")]


def test_a_finger_previews_by_holding_and_scrolls_by_swiping(open_page):
    page = open_page("records", **PHONE)
    show(page, Rules.grid(5))
    lift = touch(page, centre(cell(page, "A1")))
    expect(page.locator(".reached")).to_have_count(3)
    assert names(page.locator(".reached")) == ["A1", "B1", "A2"]
    lift()
    expect(page.locator(".reached")).to_have_count(0)
    cell(page, "C1").tap()
    assert told(page, "move") == [2]

    show(page, Rules.grid(5), mode="paint")
    cell(page, "A1").tap()
    touch(page, *(centre(cell(page, name)) for name in ["C5", "C4", "C3", "C2"]))()
    expect(page.locator("html")).not_to_have_js_property("scrollTop", 0)
    assert told(page, "state") == [1]


def test_large_boards_zoom_and_are_labelled(open_page):
    page = open_page("records", **PHONE)
    for rules in (Rules.named("cube"), Rules.grid(1, 40), Rules.grid(20)):
        show(page, rules)
        assert page.locator("#board .cell").first.bounding_box()["width"] > 39
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    button(page, "Whole board").tap()
    expect(cell(page, "T20")).to_be_in_viewport(ratio=1)
    expect(page.locator(".ruler.columns").get_by_text("S")).to_be_visible()
    expect(page.locator(".ruler.rows").get_by_text("19")).to_be_visible()
    cell(page, "S19").tap()  # too small to be sure of, so it is only brought closer
    expect(button(page, "Whole board")).to_be_visible()
    expect(cell(page, "S19")).to_be_in_viewport()
    assert told(page, "move") == []


def test_a_two_way_cell_is_pressed_either_way(open_page):
    page = open_page("records")
    show(page, DIALS, hint=[0, 0, -2, 0, 0, 0, 0, 0, 0])
    expect(cell(page, "A1")).to_have_accessible_name("A1, N, does not matter")
    expect(cell(page, "C1")).to_have_accessible_name("C1, N, backward, press 2 times, hint")
    cell(page, "C1").click()
    cell(page, "B1").click()
    cell(page, "B1").click(button="right")
    for key in ["-", "+", "Shift+Enter", "Enter"]:
        cell(page, "B1").press(key)
    button(page, "↺ Press backward").click()
    cell(page, "A1").click()
    assert told(page, "move") == [-3, 1, -2, -2, 1, -2, 1, -1]


def test_an_illegal_move_is_refused_with_its_reason(open_page):
    page = open_page("records", **PHONE)
    lights = [1] + [0] * 8
    for rules, made, name, reason in [
        (Rules.grid(3, mode="lit-only"), [], "B1", "Only a lit cell"),
        (Rules.grid(3, mode="toggle"), [4], "A1", "Press a dark cell now"),
        (DIALS, [], "B2", "B2 is locked"),
    ]:
        show(page, rules, lights=lights, made=made)
        expect(cell(page, name)).to_be_disabled()
        cell(page, name).tap(force=True)
        expect(page.get_by_role("alert")).to_contain_text(reason)
        assert told(page, "move") == []

    show(page, LOCK, lights=[0, 3, 3])
    width = cell(page, "top").bounding_box()["width"]
    cell(page, "top").tap(position={"x": 20, "y": 30})
    expect(page.get_by_role("alert")).to_contain_text("take top past its end")
    cell(page, "top").tap(position={"x": width - 20, "y": 30})
    cell(page, "middle").press("ArrowLeft")
    assert told(page, "move") == [0, -2]


def test_many_states_are_set_directly_and_differ_in_colour(open_page):
    page = open_page("records", **PHONE)
    show(page, DIALS, mode="paint", offersAny=True)
    for choice in ("W", "does not matter"):
        cell(page, "A2").tap()
        button(page, choice).tap()
    expect(cell(page, "A2")).to_be_focused()
    page.keyboard.press("s")
    assert told(page, "state") == [3, None, 2]

    show(page, LOCK, mode="paint")
    cell(page, "low").tap()
    assert told(page, "state") == [3]

    show(page, Rules.grid(8, states=64), lights=list(range(64)))
    colours = page.locator("#board .lamp").evaluate_all(
        "lamps => lamps.map(lamp => getComputedStyle(lamp).backgroundColor)"
    )
    assert len(set(colours)) == 64


def test_the_page_and_the_model_agree_on_every_move(open_page):
    page = open_page("records")
    dice = random.Random(1)
    for rules in [
        LOCK,
        DIALS,
        Rules.from_wiring(PLATES, states=6),
        Rules.grid(3, states=3, mode="bounded", two_way=True),
        Rules.grid(3, mode="toggle", locked="A1"),
        Rules.from_wiring({"a": ["c", "a"], "b": ["b", "a"]}, mode="lit-only"),
        Rules.grid(3, mode="walk", wrap=True, holes=["B2"], locked="A1"),
        Rules.grid(3, mode="walk", at="A1", once=True, goal="..?/.?./..."),
        Rules.hexagon(2, mode="walk", at="B2", pattern="plus", states=3),
    ]:
        buttons = list(rules.buttons)
        moves = {n: Move(name, 1) for n, name in enumerate(buttons)}
        moves |= {-1 - n: Move(name, -1) for n, name in enumerate(buttons) if rules.two_way}
        layout = [dice.randrange(1, rules.states) for _ in rules.lights]
        board, made, expected = Board(rules, layout), [], []
        for _ in range(30):
            legal = [number for number, move in moves.items() if move in board.legal_moves]
            expected.append([board.lights.listed(), legal])
            if not legal:
                break
            made.append(dice.choice(legal))
            board = board.press(moves[made[-1]])
        shown = page.evaluate(
            """async ([address, puzzle, layout, all, moves, steps]) => {
                const { objection, pressed } = await import(address);
                return Array.from({ length: steps }, (_, step) => {
                    const made = all.slice(0, step);
                    const lights = pressed(puzzle, layout, made);
                    return [lights, moves.filter(n => !objection(puzzle, { lights, made }, n))];
                });
            }""",
            [
                script(page, "presses.js"),
                views.puzzle(rules),
                layout,
                made,
                [*moves],
                len(expected),
            ],
        )
        assert shown == expected
