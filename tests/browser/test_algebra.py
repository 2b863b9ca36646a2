import re

import pytest
from playwright.sync_api import expect

import unlit
from unlit import Board, Rules

from browser.pages import PHONE, button, cell, hinted, names
from browser.solver_page import expect_verdict, open_solver

pytestmark = pytest.mark.slow

THREE = unlit.parse("##./#.#/.##")
THREE_STATES = Board(Rules.grid(2, states=3), "12/21")


def row(page, number):
    return page.locator("#matrix").get_by_role("button", name=re.compile(f"^Row {number},"))


def shown_matrix(page):
    rows = page.locator("#matrix tbody tr")
    return rows.evaluate_all(
        "rows => rows.map(row => [...row.cells].slice(1).map(c => +c.textContent))"
    )


def follow_hint(page):
    """Does what the hint says, as a student would. False if there is nothing left to do."""
    button(page, "Hint").click()
    expect(page.locator("#said")).to_have_text(re.compile("^Hint|^The matrix is reduced"))
    words = page.locator("#said").inner_text()
    if found := re.search(r"Add (?:(\d) times )?row (\d+) to row (\d+)", words):
        row(page, found[2]).click()
        page.locator("#times").select_option(found[1] or "1")
        button(page, "Add to…").click()
        row(page, found[3]).click()
    elif found := re.search(r"Swap rows (\d+) and (\d+)", words):
        row(page, found[2]).click()
        button(page, "Swap with…").click()
        row(page, found[1]).click()
    elif found := re.search(r"Multiply row (\d+) by", words):
        row(page, found[1]).click()
        button(page, "Multiply by").click()
    else:
        return False
    expect(page.locator("#said")).to_have_text(re.compile("^Step"))
    return True


@pytest.mark.both_hosts
@pytest.mark.site_first
def test_a_board_is_built_reduced_and_read_and_the_address_keeps_the_step(open_page):
    page, work = open_page("algebra", **PHONE), unlit.eliminate(THREE)
    cell(page, "B1").tap()
    assert shown_matrix(page) == work.matrix
    expect(page.locator("#quiet")).to_be_hidden()
    expect(page.locator("#matrix th[data-column]")).to_have_text("B1")
    expect(row(page, 2)).to_have_attribute("aria-current", "true")
    expect(page.locator("#meaning")).to_contain_text("A1 + B1 + C1 + B2 = 1")
    expect(page.locator("#meaning")).to_contain_text("press an odd number")

    button(page, "2 Reduce").tap()
    for name in ("Next", "Next", "Next", "Next", "Back"):
        button(page, name).tap()
    expect(page).to_have_url(re.compile(f"#{THREE.code}/3$"))
    expect(page.locator("#said")).to_contain_text(list(work.sentences())[2])
    assert shown_matrix(page) == work.after(3)

    button(page, "3 Read off").tap()
    expect(page.locator("#verdict")).to_have_text("2 presses: the shortest.")
    assert (shown_matrix(page), names(hinted(page))) == (work.reduced, ["A1", "C3"])
    page.go_back()
    expect(page.locator("#said")).to_contain_text("Step 3 of")


def test_a_students_own_steps_outlast_a_reload_and_hints_lead_on_from_them(open_page):
    page, work = open_page(f"algebra#{THREE_STATES.code}/0"), unlit.eliminate(THREE_STATES)
    row(page, 4).focus()
    page.keyboard.press("Enter")
    button(page, "Add to…").press("Enter")
    expect(row(page, 4)).to_be_focused()
    for key in ("Home", "Enter"):
        page.keyboard.press(key)
    expect(row(page, 1)).to_have_accessible_name("Row 1, A1 + 2·B1 + 2·A2 + B2 = 1")
    expect(row(page, 1)).to_be_focused()
    page.set_viewport_size({"width": 390, "height": 560})
    page.locator("#meaning").evaluate("words => words.scrollIntoView()")
    expect(page.locator("#said")).to_be_in_viewport(ratio=1)
    button(page, "Multiply by").click()
    expect(page.locator("#said")).to_contain_text("Multiply row 4 by 2")
    button(page, "Undo").click()
    expect(page).to_have_url(re.compile(r"/1/a0\.3\.1$"))
    page.reload()
    expect(page.locator("#said")).to_contain_text("Add row 4 to row 1")
    while follow_hint(page):
        pass
    assert shown_matrix(page) == work.reduced


def test_play_goes_through_to_the_end(open_page):
    board = unlit.parse("#./..")
    page = open_page(f"algebra#{board.code}/0", before=lambda page: page.clock.install())
    button(page, "Play").click()
    expect(button(page, "Pause")).to_be_visible()
    page.clock.run_for(30_000)
    expect(button(page, "Play")).to_be_visible()
    assert shown_matrix(page) == unlit.eliminate(board).reduced


def test_free_buttons_give_every_solution_and_the_shortest_is_marked(open_page):
    board = Board(Rules.grid(5)).press("B2", "E5")
    page = open_page(f"algebra#{board.code}/answer")
    expect(page.locator("#matrix th[data-free]")).to_have_text(["D5", "E5"])
    expect(page.locator("#quiet figure")).to_have_count(2)
    seen = set()
    for name, ending in [("D5", ".1.0"), ("E5", ".1.1"), ("D5", ".0.1"), ("E5", "")]:
        cell(page, name).click()
        expect(page).to_have_url(re.compile(f"answer{ending}$"))
        presses = names(hinted(page))
        seen.add(frozenset(presses))
        verdict = page.locator("#verdict").inner_text()
        assert verdict.startswith(f"{len(presses)} presses")
        assert (": the shortest" in verdict) == (len(presses) == 2)
    assert seen == {frozenset(each.presses) for each in unlit.solutions(board)}
    page.get_by_role("button", name="(shortest)").click()
    expect(button(page, "Press E5")).to_have_attribute("aria-pressed", "true")


def test_setting_a_light_can_lead_to_a_false_row_which_is_shown_as_the_proof(open_page):
    page = open_page(f"algebra#{Board(Rules.grid(4)).code}")
    button(page, "Set the lights").click()
    cell(page, "A1").click()
    expect(row(page, 1)).to_have_accessible_name("Row 1, light A1, A1 + B1 + A2 = 1")
    button(page, "3 Read off").click()
    expect(page.locator("#meaning")).to_contain_text("says 0 = 1")
    marked = set(names(page.locator('#board [aria-label$="in the proof"]')))
    rules = Rules.grid(4)
    assert "A1" in marked
    assert all(len(marked & set(rules.changes(name))) % 2 == 0 for name in rules.buttons)


def test_a_wirings_lights_and_buttons_are_touched_apart_and_a_refusal_leaves_nothing_stale(
    open_page,
):
    rules = Rules.from_wiring({"<b>lever": {"gate": 2}, "plate": ["gate", "lamp"]}, states=3)
    page = open_page(f"algebra#{Board(rules, [1, 0]).code}")
    expect(page.locator("#key")).to_contain_text("x1 is <b>lever; x2 is plate")
    cell(page, "<b>lever").click()
    expect(page.locator("#meaning")).to_contain_text("<b>lever, here x1, adds 2 to gate")
    assert names(page.locator("#board [data-outlined]")) == ["gate"]
    cell(page, "gate").click()
    expect(cell(page, "plate")).to_have_accessible_name("plate, button, in the equation")
    expect(page.locator("#meaning")).to_contain_text("2·x1 + x2 = 2")
    for fragment, words in [
        (Board(Rules.grid(6)).code, "limit is 25"),
        (f"{THREE.code}/x", "copy it"),
    ]:
        page.goto(f"algebra#{fragment}")
        expect(page.locator("#obstacle")).to_contain_text(words)
        expect(page.locator("#matrix")).to_be_hidden()
    page.get_by_role("link", name="2×2", exact=True).click()
    expect(page.locator("#matrix tbody tr")).to_have_count(4)
    expect(page.locator("#obstacle")).to_be_hidden()


def test_the_solver_links_here_only_for_a_board_that_fits(open_page):
    page = open_solver(open_page, Board(Rules.grid(6)).press("A1"))
    link = page.get_by_role("link", name="See its algebra")
    expect_verdict(page, "1 press")
    expect(link).to_be_hidden()
    page.goto(f"solver#{THREE.code}")
    link.click()
    expect(page).to_have_url(re.compile(f"algebra#{THREE.code}$"))
    expect(page.locator("#matrix tbody tr")).to_have_count(9)


def test_the_steps_count_as_help_and_the_matrix_alone_does_not(open_page, server):
    def is_assisted():
        return server.call("round/start", code=THREE.code)["standing"]["assisted"]

    page = open_page(f"algebra#{THREE.code}")
    expect(page.locator("#matrix")).to_be_visible()
    assert not is_assisted()
    button(page, "2 Reduce").click()
    expect(button(page, "Next")).to_be_visible()
    assert is_assisted()
