"""The solver page's own state and the app together, with no browser."""

import json
import random
import subprocess
from pathlib import Path

import pytest

import unlit
from unlit import Board, Rules

from hidden_game import random_game

TESTS = Path(__file__).parents[1]
CORNER = "##.../#..../...../...../....."
PACK = "One\n#..\n...\n\nTwo\n##.\n#..\n\nThree\n..#\n...\n"


@pytest.fixture(scope="module")
def script():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["node", TESTS / "js/serve.js"], text=True, **pipes) as node:

        def script(*call):
            print(json.dumps(call), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield script


class Tab:
    def __init__(self, script, ask):
        self.script, self.ask = script, ask
        self.become(script("newPuzzle"))

    def become(self, state):
        self.state = state
        self.derived = self.ask("solver/derive", **self.script("request", state))
        return self

    def do(self, name, *given):
        return self.become(self.script(name, self.state, *given))

    def use(self, name, *given):
        """For a change that depends on the board that is shown."""
        return self.do(name, self.derived, *given)

    def paste(self, text):
        return self.do("bring", {"text": text})

    def open_picture(self, rows, states=2):
        self.do("toReceive").do("withPicture", None, "view")
        return self.do("withPicture", {"rows": rows, "states": states, "doubts": []}, "view")

    def rules(self):
        return self.script("rulesOf", self.state, self.derived)

    @property
    def board(self):
        layout = self.script("layoutOf", self.state, self.derived)
        return layout and Board(unlit.parse(layout["puzzle"]["code"]).rules, layout["lights"])

    @property
    def found(self):
        unknown = self.derived.get("learnt", {}).get("unknown")
        position = {"rules": {"code": self.board.code}, "lights": self.board.lights.listed()}
        return self.ask("solver/solve", **position, moves=self.state["moves"], unknown=unknown)

    def make_try(self, press, lights):
        self.use("changeDraft", {"press": press, "after": lights})
        return self.use("finishDraft")


@pytest.fixture
def new_tab(script, ask):
    return lambda: Tab(script, ask)


def open_pack(tab):
    tab.paste(f"One\n{CORNER}\n\nTwo\n{CORNER}")


@pytest.mark.parametrize(
    "bring",
    [lambda tab: tab.paste(CORNER), lambda tab: tab.open_picture(CORNER), open_pack],
    ids=["rows", "picture", "pack"],
)
@pytest.mark.parametrize(
    "change",
    [
        {"holes": ["A1"]},
        {"locked": ["A1"]},
        {"states": 4},
        {"pattern": "lines"},
        {"goal": "picture", "picture": [{"name": "C3", "state": 1}]},
    ],
    ids=str,
)
def test_what_was_chosen_for_one_puzzle_is_not_in_the_next(new_tab, change, bring):
    tab = new_tab().open_picture("10000/00000/00100/00000/00001").use("changeRules", change)
    assert tab.board.rules != Rules.grid(5)
    bring(tab)
    assert tab.board == Board(Rules.grid(5)).press("A1")


@pytest.mark.parametrize(
    "first", [Board(Rules.grid(5, wrap=True)).code, "[.#.#] (0,1) (2) (1,3) {4,2,7,1}"]
)
def test_the_rules_of_a_link_or_a_wiring_pass_on_only_when_asked(new_tab, first):
    tab = new_tab().paste(first)
    rules, before = tab.board.rules, tab.rules()
    text = CORNER if len(rules.lights) == 25 else "##.."
    assert tab.paste(text).board == unlit.parse(text)
    assert tab.do("takeRules", before).board.lights.listed() == unlit.parse(text).lights.listed()
    assert tab.board.rules.matrix().tolist() == rules.matrix().tolist()


def test_rules_that_are_chosen_first_are_for_the_first_thing_brought(new_tab):
    tab = new_tab().use("changeRules", {"wrap": True, "goal": "on"})
    assert tab.paste("#../...").board.rules == Rules.grid(2, 3, wrap=True, goal="on")
    assert tab.paste("#../...").board.rules == Rules.grid(2, 3)
    lock = tab.use("chooseKind", "lock").board.rules
    assert tab.paste("1 2 3 4 5").board == Board(lock, "12345")


def test_a_wiring_that_no_form_can_say_is_taken_too(new_tab):
    tab = new_tab().paste(Board(Rules.named("merlin")).code)
    before = tab.rules()
    assert tab.paste("#../.../...").do("takeRules", before).board.rules == Rules.named("merlin")


def test_a_pack_keeps_each_mend_and_is_saved_with_them(new_tab, script, ask):
    tab = new_tab().paste(PACK).do("setLights", [["B1", 1], ["A2", 1]])
    tab.do("chooseBoard", 2).use("changeRules", {"holes": ["A1"]})
    assert tab.do("chooseBoard", 1).board == unlit.parse("##./#..")
    assert tab.do("chooseBoard", 0).board == unlit.parse("##./#..")
    asked = script("packRequest", tab.state, tab.state["brought"])
    tiles = ask("solver/pack", **asked["shared"], edits=asked["edits"])["tiles"]
    assert [(tile["index"], tile["outcome"]) for tile in tiles][:1] == [(0, "solvable")]
    assert len(tiles) == 2
    saved = unlit.Pack.read(
        ask("solver/pack-file", **asked["shared"], edits=asked["edits"])["text"]
    )
    assert [level.board.draw("/") for level in saved] == ["##./#..", "##./#..", "_.#/..."]
    assert [(level.title, level.par) for level in saved][:2] == [("One", 1), ("Two", 1)]


def test_a_lock_from_its_link_gains_a_plate_that_must_end_in_the_middle(new_tab):
    code = new_tab().use("chooseKind", "lock").do("setLights", [["plate 1", 0]]).board.code
    board = new_tab().paste(code).use("recount", 6).board
    assert (board.rules.draw_goal(), board.draw()) == ("444444", "144444")


def test_corrections_follow_their_colours_when_those_are_reordered(new_tab):
    tab = new_tab().open_picture("012/000", states=3).do("setLights", [["A2", 1]])
    tab.do("withPicture", {"rows": "120/111", "states": 3, "doubts": []}, "view", [1, 2, 0])
    assert tab.board.draw("/") == "120/211"


def test_what_the_latest_release_kept_opens_as_a_puzzle(new_tab):
    for kept in json.loads((TESTS / "stored/solver-1.json").read_text()):
        tab = new_tab()
        tab.become(tab.state | kept["state"])
        assert f"#{tab.board.code}" == kept["fragment"]


def random_rows(dice):
    width = dice.randint(2, 3)
    cells = ["1", *dice.choices("00011_", k=2 * width - 1)]
    return f"{''.join(cells[:width])}/{''.join(cells[width:])}"


def something_to_bring(dice):
    rows = random_rows(dice)
    wired = Rules.from_wiring({"p": {"a": 1, "b": -1}, "q": ["b", "c"]}, states=3)
    text = dice.choice(
        [
            rows,
            "1 1 0",
            f"One\n{rows}\n\nTwo\n{random_rows(dice)}",
            Board(wired, [1, 2, 0]).code,
            Board(Rules.grid(2, 3, wrap=True, goal="same"), "#../...").code,
            (TESTS / "stored/tries-1.toml").read_text(),
            "no board here",
        ]
    )
    return dice.choice([lambda tab: tab.paste(text)] * 3 + [lambda tab: tab.open_picture(rows)])


def work_on(tab, dice):
    if not tab.board:
        return tab.use("changeRules", {"states": 3})
    cell = dice.choice(list(tab.board.rules.lights))
    changes = [
        *({"wrap": True}, {"pattern": "x"}, {"states": 4}, {"goal": "on"}, {"mode": "lit-only"}),
        *({"holes": [cell]}, {"locked": [cell]}, {"symbols": "ab"}, {"size": "3x3"}),
        {"goal": "picture", "picture": [{"name": cell, "state": 1}]},
    ]
    steps = [
        *[lambda: tab.use("changeRules", dice.choice(changes))] * 3,
        lambda: tab.do("setLights", [[cell, 1]]),
        lambda: tab.do("chooseBoard", 1),
        lambda: tab.use("chooseKind", dice.choice(["grid", "wiring", "mini", "lock", "cubes"])),
        lambda: tab.use("startLearning"),
        lambda: tab.use("paintDraft", cell, 1).use("finishDraft"),
    ]
    return dice.choice(steps)()


@pytest.mark.slow
def test_what_is_brought_gets_the_answer_that_a_new_tab_gives(new_tab, script):
    dice, tab, compared = random.Random(1), new_tab(), 0
    for _ in range(150):
        bring, had_lights = something_to_bring(dice), script("hasLights", tab.state)
        if not had_lights:  # its rules are rightly for what comes next
            tab.do("newPuzzle")
        fresh = bring(new_tab())
        assert bring(tab).derived == fresh.derived
        assert tab.board == fresh.board
        compared += had_lights and tab.board is not None
        for _ in range(dice.randint(0, 5)):
            work_on(tab, dice)
    assert compared > 80


def describe(tab, game):
    tab.use("changeRules", {"states": game.states, "twoWay": game.two_way})
    tab.use("startLearning").paste(game.drawing())
    if game.has_levers:
        tab.use("setSwitches", len(game.effects))
    return dict(zip(tab.board.rules.buttons, game.effects, strict=True))


@pytest.mark.slow
def test_the_page_leads_to_the_end_of_a_hidden_game_and_its_link_does_too(new_tab, script, ask):
    solved = 0
    for seed in range(100, 125):
        game, tab = random_game(random.Random(seed)), new_tab()
        names = describe(tab, game)
        while tab.found.get("isUndecided"):
            press = tab.derived["learnt"]["unknown"]["tryNext"]
            game.press(names[press])
            tab.make_try(press, list(game.lights.values()))
        puzzle = {"rules": tab.derived["form"], "lights": tab.board.lights.listed()}
        saved = ask("solver/tries-file", **puzzle, learning=tab.derived["learnt"]["learning"])
        found = new_tab().paste(script("textOf", script("fragmentOf", saved["text"]))).found
        assert found == tab.found
        if "solutions" not in found:
            assert game.is_small
            assert game.par() is None
            continue
        for button, times in zip(names.values(), found["solutions"][0], strict=True):
            game.press(button, times)
        assert game.is_solved
        solved += 1
    assert solved > 15


def test_a_press_in_follow_that_disagrees_withdraws_the_pattern(new_tab):
    hidden = Board(Rules.grid(3)).press("C3")
    tab = new_tab().paste(hidden.draw("/")).use("startLearning")
    for press in ("B2", "A1"):
        hidden = hidden.press(press)
        tab.make_try(press, hidden.lights.listed())
    assert "plus without wrap" in tab.derived["learnt"]["basis"]
    assert tab.found["isProven"]
    tab.become(tab.state | {"moves": [0, 8]}).use("disagree")
    tab.use("paintDraft", "A1", 1).use("finishDraft")
    assert tab.derived["learnt"]["basis"].startswith("no pattern fits")
    assert tab.board.rules.changes("C3") == ["A1", "C2", "B3", "C3"]
    assert (tab.board.draw("/"), tab.state["moves"]) == ("##.###.#.", [])


def test_tries_that_disagree_can_be_corrected_or_dropped(new_tab):
    tab = new_tab().paste("00/00").use("startLearning").use("setSwitches", 2)
    tab.make_try("A", [1, 1, 0, 0]).make_try("A", [0, 1, 0, 0])
    assert tab.derived["learnt"]["conflict"] == {"tries": [0, 1], "lights": ["B1"]}
    disagreeing = tab.state
    assert tab.use("dropTry", 0).board.rules.changes("A") == ["A1"]
    tab.become(disagreeing).use("correctTry", 1).use("paintDraft", "B1", 0).use("finishDraft")
    assert (tab.board.rules.changes("A"), tab.board.draw("/")) == (["A1", "B1"], "....")


@pytest.mark.parametrize("is_tapped", [True, False])
def test_a_correction_reaches_the_later_tries_and_the_board(new_tab, is_tapped):
    """A flips A1, and B flips B1. B2 was never lit, but the first try said so."""
    tab = new_tab().paste("11/00").use("startLearning").use("setSwitches", 2)
    tab.make_try("A", [0, 1, 0, 1])
    if is_tapped:
        tab.use("paintDraft", "B1", 0).use("finishDraft")
    else:
        tab.make_try("B", [0, 0, 0, 0])
    tab.use("correctTry", 0).use("paintDraft", "B2", 0).use("finishDraft")
    assert tab.state["learning"]["draft"]["press"] == ""  # the board is to be checked
    tab.use("finishDraft")
    assert [tab.board.rules.changes(lever) for lever in "AB"] == [["A1"], ["B1"]]
    assert tab.board.is_solved


def test_rules_that_were_given_are_kept_unless_a_press_disagrees(new_tab):
    tab = new_tab().paste(PACK).do("chooseBoard", 1)
    following = tab.state | {"moves": [2]}
    assert tab.become(following).use("disagree").do("cancelDraft").state == following
    tab.become(following | {"moves": []}).use("disagree")
    tab.use("paintDraft", "C2", 1).use("finishDraft")
    assert (tab.board, tab.derived["isPack"]) == (unlit.parse("##./#.#"), True)


def test_one_button_of_a_given_wiring_is_learnt_afresh(new_tab):
    wired = {"p": {"a": 1, "b": -1}, "q": {"b": 1}}
    tab = new_tab().paste(Board(Rules.from_wiring(wired, states=4, mode="bounded"), [0, 2]).code)
    tab.become(tab.state | {"moves": [1]}).use("disagree")
    tab.use("paintDraft", "a", 1).use("finishDraft")
    assert tab.derived["learnt"]["conflict"] == {"tries": [1, 2], "lights": ["a"]}
    rules = tab.use("dropTry", 1).board.rules
    assert (rules.amounts("p"), rules.amounts("q")) == (wired["p"], {"a": 1, "b": 1})


def test_a_text_under_the_usual_rules_has_none_to_pass_on(new_tab):
    """So a paste with a slip in it does not hide the rules of the puzzle before."""
    assert new_tab().paste("#./..").rules() is None


def test_a_learnt_panel_serves_the_next_picture(new_tab):
    tab = new_tab().open_picture("00/00").use("startLearning").use("setSwitches", 2)
    tab.make_try("A", [1, 1, 0, 0])
    partly, whole = tab.rules(), tab.make_try("B", [1, 0, 1, 0]).rules()
    assert tab.open_picture("01/10").do("takeRules", whole).found["solutions"] == [[0, 1]]
    assert tab.open_picture("11/00").do("takeRules", partly).found["solutions"] == [[1, 0]]
    assert not tab.found["isProven"]
