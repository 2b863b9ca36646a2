"""Steps on the solver page, and what it shows."""

from playwright.sync_api import expect

import unlit

from browser.engine import wait_for_engine
from brute_force import Puzzle
from reference import goals_of, lights_of

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}

_TRANSFER = """([text, name, type, bytes]) => {
    const transfer = new DataTransfer();
    if (text) transfer.setData("text/plain", text);
    if (name) transfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
    return transfer;
}"""


def settle(page):
    expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")


def open_solver(open_page, board=None, **options):
    page = open_page(f"solver#{board.code}" if board else "solver", **options)
    wait_for_engine(page)
    settle(page)
    return page


def expect_verdict(page, text):
    expect(page.locator("#verdict")).to_contain_text(text)


def expect_board(page, board):
    """The address holds this board, and the verdict is that of a brute force."""
    expect(page).to_have_url(page.url.partition("#")[0] + f"#{board.code}")
    expect_verdict(page, verdict_of(board))


def par_of(board):
    rules = board.rules
    wired = {button: rules.amounts(button) for button in rules.buttons}
    goal = rules.goal if isinstance(rules.goal, str) else goals_of(rules)[0]
    puzzle = Puzzle(rules.states, list(rules.lights), wired, goal, rules.two_way, mode=rules.mode)
    return puzzle.pars.get((lights_of(board), 0))


def verdict_of(board):
    par = par_of(board)
    if par is None:
        return "No solution"
    if par == 0:
        return "Nothing to press"
    return f"{par} {'press' if par == 1 else 'presses'}, proven shortest"


def board_of(page):
    settle(page)
    return unlit.parse(page.url)


def transfer(page, text="", name="", kind="", data=b""):
    return page.evaluate_handle(_TRANSFER, [text, name, kind, list(data)])


def paste(page, text="", **file):
    """As Ctrl-V does, wherever the focus is, unless that is a box that takes the text itself."""
    page.evaluate(
        """(clipboardData) => {
            if (document.activeElement.matches("textarea, input:read-write")) {
                document.activeElement.blur();
            }
            const options = { clipboardData, bubbles: true, cancelable: true };
            document.activeElement.dispatchEvent(new ClipboardEvent("paste", options));
        }""",
        transfer(page, text, **file),
    )
    settle(page)


def same_rules(page):
    page.get_by_role("button", name="Same rules as before").click()
    settle(page)


def text_box(page):
    return page.get_by_role("textbox", name="Paste a board")


def field(page, name):
    return page.locator(f"#rules-form [name={name}]")


def tool(page, name):
    return page.locator("#tools").get_by_role("button", name=name)


def tile(page, title):
    return page.locator("#pack").get_by_role("button", name=title)


def link(page, button, light):
    return page.locator("#links").get_by_role("button", name=f"{button} changes {light}")


def save(page):
    settle(page)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as a file").click()
    return {"name": saved.value.suggested_filename, "data": saved.value.path().read_bytes()}


def load(page, name, data):
    page.locator("#file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
