"""Random pastes and edits. After each, the answer must be for the board and rules on screen."""

import random
import re

from playwright.sync_api import expect

from unlit import Board, Rules

from browser.pages import button, cell
from browser.solver_page import field, open_solver, paste, settle, tool, verdict_of

SEED = 1
STEPS = 30
WIRED = Rules.from_wiring({"p": {"a": 1, "b": -1}, "q": ["b", "c"]}, states=3)

_SCREEN = """() => {
    const labels = (selector) => [...document.querySelectorAll(selector)].map((n) => n.ariaLabel);
    const fields = [...document.querySelectorAll("#rules-form [name]")].map((node) => [
        node.name, node.type === "checkbox" ? node.checked : node.value,
    ]);
    return {
        ...Object.fromEntries(fields),
        isWired: !document.querySelector("#wiring").hidden,
        links: labels("#links button[aria-pressed=true]"),
        cells: labels("#board button"),
        lit: labels("#board button[aria-pressed=true]"),
    };
}"""


def name_of(label):
    return label.split(",")[0]


def number_in(label, pattern, otherwise):
    found = re.search(pattern, label)
    return int(found[1].replace("\N{MINUS SIGN}", "-")) if found else otherwise


def rules_on(screen):
    """Built from the controls and the cells alone, never from the page's own code."""
    options = {"states": int(screen["states"]), "goal": screen["goal"]}
    present = [name_of(label) for label in screen["cells"]]
    if screen["isWired"]:
        is_button = [", button" in label for label in screen["cells"]]
        wired = {name: {} for name, flag in zip(present, is_button, strict=True) if flag}
        for label in screen["links"]:
            name, _, light, *_ = label.split()
            wired[name][light] = number_in(label, r"by (.\d+)", 1)
        return Rules.from_wiring(wired, [name for name in present if name not in wired], **options)
    size = int(screen["rows"]), int(screen["columns"])
    holes = [name for name in Rules.grid(*size).lights if name not in present]
    return Rules.grid(*size, pattern=screen["pattern"], wrap=screen["wrap"], holes=holes, **options)


def check(page):
    """Returns the board on screen, if there is one."""
    settle(page)
    if page.locator("#board").is_hidden():
        expect(page.locator("#problem-card")).to_be_visible()
        expect(page.locator("#answer")).to_be_hidden()
        return None
    screen = page.evaluate(_SCREEN)
    rules = rules_on(screen)
    lights = {
        name_of(label): number_in(label, r"state (\d+)", int(label in screen["lit"]))
        for label in screen["cells"]
        if name_of(label) in rules.lights
    }
    board = Board(rules, lights)
    verdict = verdict_of(board)
    assert page.locator("#verdict").text_content() == verdict
    assert page.url.endswith(board.code)
    hints = {
        name_of(label): number_in(label, r"(\d+) times", 1)
        for label in screen["cells"]
        if label.endswith("hint")
    }
    assert board.press(hints).is_solved == (verdict != "No solution")
    return board


def random_rows(rng):
    """Two rows of up to three cells, so that a brute force is quick."""
    width = rng.randint(2, 3)
    cells = ["1", *rng.choices("0011_", k=2 * width - 1)]
    return f"{''.join(cells[:width])}/{''.join(cells[width:])}"


class Walk:
    def __init__(self, page, rng):
        self.page, self.rng = page, rng

    def paste_rows(self):
        rows = random_rows(self.rng)
        paste(self.page, rows)
        if board := check(self.page):
            drawn = board.lights.draw("/").replace("#", "1").replace(".", "0")
            pairs = zip(drawn, rows, strict=True)
            assert all(shown in (given, "_") for shown, given in pairs), (drawn, rows)

    def paste_pack(self):
        paste(self.page, "\n\n".join(f"Level {n}\n{random_rows(self.rng)}" for n in range(3)))

    def paste_code(self):
        rules = self.rng.choice([WIRED, Rules.grid(2, wrap=True, states=3, goal="same")])
        board = Board(rules, [self.rng.randrange(3) for _ in rules.lights])
        paste(self.page, board.code)
        assert check(self.page) == board

    def paste_other(self):
        paste(self.page, self.rng.choice(["0 1 2", "1 1 0", "no board here", "##\n#"]))

    def choose_level(self):
        if self.page.locator("#pack").is_visible():
            self.page.locator("#pack button").nth(self.rng.randrange(3)).click()

    def change_rules(self):
        name, values = self.rng.choice(
            [
                ("wrap", [True, False]),
                ("goal", ["off", "on", "same"]),
                ("pattern", ["plus", "x"]),
                ("states", ["2", "3", "3", "65"]),
                ("columns", ["2", "3"]),
            ]
        )
        control, value = field(self.page, name), self.rng.choice(values)
        if not control.is_visible():
            return
        if name == "wrap":
            control.set_checked(value)
        elif name in ("goal", "pattern"):
            control.select_option(value)
        else:
            control.fill(value)
        if check(self.page):
            assert self.page.evaluate(_SCREEN)[name] == value

    def set_light(self):
        board = check(self.page)
        if board and board.rules.states == 2:
            cell(self.page, self.rng.choice(list(board.rules.lights))).click()

    def remove_cell(self):
        if check(self.page) and tool(self.page, "Remove").is_visible():
            tool(self.page, "Remove").click()
            cell(self.page, "B1").click()
            settle(self.page)
            if tool(self.page, "Lights").is_visible():
                tool(self.page, "Lights").click()

    def undo(self):
        button(self.page, "Undo").click(force=True)


def test_the_answer_is_always_for_what_is_on_screen(open_page):
    page, rng = open_solver(open_page, Board(Rules.grid(2, 3))), random.Random(SEED)
    page.reload()  # so that Undo never leads back to a board too large for the brute force
    walk = Walk(page, rng)
    steps = [walk.paste_rows, walk.paste_pack, walk.paste_code, walk.paste_other, walk.undo]
    steps += [walk.choose_level, walk.change_rules, walk.set_light, walk.remove_cell] * 2
    answered = 0
    for _ in range(STEPS):
        settle(page)
        rng.choice(steps)()
        answered += check(page) is not None
    assert answered > STEPS // 3
