"""What every page has around it: notices, the guard against stray clicks, and sound."""

from playwright.sync_api import expect

from unlit import Board, Rules

from browser.pages import PHONE, button, cell, centre, script

AT_LAYOUT = f"#{Board(Rules.grid(5)).press('A1', 'C2', 'E4').code}"


def test_a_notice_neither_covers_nor_moves_the_board_and_can_be_dismissed(open_page):
    page = open_page(AT_LAYOUT, **PHONE)
    expect(page.locator("#par")).to_have_text("3")
    board = page.locator("#board").bounding_box()

    def say(words):
        page.evaluate(
            "async ([address, words]) => (await import(address)).notice('news', words)",
            [script(page, "notices.js"), words],
        )

    words = "This notice is long enough to need a second line on a phone."
    say(words)
    assert page.locator("#board").bounding_box() == board
    for scrolled in (0, 150):
        page.evaluate("top => scrollTo(0, top)", scrolled)
        expect(page.locator("#news")).to_be_in_viewport(ratio=1)
        notice = page.locator("#news").bounding_box()
        above, below = (page.locator(part).bounding_box() for part in (".dock", ".choices"))
        assert above["y"] + above["height"] <= notice["y"] <= below["y"] - notice["height"]
    page.evaluate("scrollTo(0, 0)")
    page.get_by_role("link", name="Learn").tap()
    expect(page.get_by_role("heading", level=1)).not_to_have_text("Lights Out 5×5")
    expect(page.locator("#news")).to_be_in_viewport(ratio=1)
    button(page, "Dismiss").tap()
    say(words)
    expect(page.locator("#news")).to_be_hidden()
    say("Something else.")
    expect(page.locator("#news")).to_be_visible()


def test_no_control_acts_on_a_click_meant_for_the_one_before(open_page):
    page = open_page("records")
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    page.evaluate(
        """() => {
            window.clicked = [];
            const make = (label) => {
                const control = document.createElement("button");
                control.textContent = `Step ${label}`;
                control.onclick = () => {
                    clicked.push(label);
                    const next = make(label + 1);
                    control.replaceWith(next);
                    next.focus();
                };
                return control;
            };
            document.querySelector("main").prepend(make(1));
        }"""
    )
    page.mouse.dblclick(*centre(button(page, "Step 1")))
    assert page.evaluate("clicked") == [1]
    for key in ("Enter", "Space"):
        for _ in range(4):
            page.keyboard.down(key)
        page.keyboard.up(key)
    assert page.evaluate("clicked") == [1, 2, 3]
    page.wait_for_timeout(600)
    button(page, "Step 4").click()
    assert page.evaluate("clicked") == [1, 2, 3, 4]


def test_presses_sound_and_vibrate_until_muted_even_after_a_reload(open_page):
    page = open_page("learn")

    def cues_of_a_press():
        page.evaluate(
            """() => {
                window.cues = [];
                OscillatorNode.prototype.start = () => cues.push("sound");
                OscillatorNode.prototype.stop = () => {};
                navigator.vibrate = () => cues.push("vibration");
            }"""
        )
        cell(page, "A1", "#rule").click()
        return page.evaluate("cues")

    assert cues_of_a_press() == ["sound", "vibration"]
    page.emulate_media(reduced_motion="reduce")
    assert cues_of_a_press() == ["sound"]
    button(page, "Mute sound and vibration").click()
    page.reload()
    expect(button(page, "Mute sound and vibration")).to_have_attribute("aria-pressed", "true")
    assert cues_of_a_press() == []
