import json
import random
import warnings
from collections import Counter

import pytest

import unlit
from unlit import BadInput, IllegalMove, ParseError, Rules, Undecided
from unlit.formats import tries
from unlit.formats.options import Options
from unlit.formats.reader import read_text

from hidden_game import random_game

DARK = "/".join(["....."] * 5)
MIDDLE = "...../..#../.###./..#../....."
AND_CORNER = "##.../#.#../.###./..#../....."
AND_WRAPPED_CORNER = "##..#/#.#../.###./..#../#...."


def toml(top, *steps):
    """Each step is a press, or None, and the lights after it."""
    text = top + ("\n" if steps else "\ntries = []\n")
    for press, lights, *more in steps:
        said = [f'press = "{press}"'] if press else []
        text += "\n".join(["[[tries]]", *said, *more, f'lights = "{lights}"', ""])
    return text


@pytest.fixture
def answer(run):
    def answer(text, *flags):
        result = run("solve", "-", "--json", "--time-limit", "2", *flags, stdin=text)
        assert result.out, result.err
        return result.status, json.loads(result.out)

    return answer


@pytest.mark.slow
def test_following_the_advice_solves_a_hidden_game_and_no_verdict_is_false(answer):
    seen = Counter()
    for seed in range(60):
        dice = random.Random(seed)
        game = random_game(dice)
        top = f"states = {game.states}\ntwo_way = {str(game.two_way).lower()}\n"
        top += f"buttons = {list(game.effects)}\n" if game.has_levers else ""
        top += f'lights = "{game.drawing()}"'
        steps = []
        while (reply := answer(toml(top, *steps)))[0] == 3:
            press, is_backward = reply[1]["try_next"], game.two_way and dice.random() < 0.5
            assert press not in [step[0] for step in steps], seed
            game.press(press, -1 if is_backward else 1)
            steps.append((press, game.drawing(), f"backward = {str(is_backward).lower()}"))
        status, record = reply
        seen[status, record.get("minimal")] += 1
        assert game.has_levers or len(steps) <= 3, seed
        if status == 1:
            assert game.is_small, seed
            assert game.par() is None, seed
            continue
        if record["minimal"] and game.is_small:
            assert record["count"] == game.par(), seed
        for button, times in record["presses"].items():
            game.press(button, times)
        assert game.is_solved, seed
    assert seen[1, None]
    assert seen[0, True] > 30


def test_a_press_in_the_middle_and_one_in_a_corner_settle_the_pattern(answer):
    top = f'lights = "{DARK}"'
    status, record = answer(toml(top, ("C3", MIDDLE)))
    assert (status, record["solvable"], record["try_next"]) == (3, None, "A1")
    for lights, wrap in ((AND_CORNER, "without wrap"), (AND_WRAPPED_CORNER, "with wrap")):
        status, record = answer(toml(top, ("C3", MIDDLE), ("a1", lights)))
        assert (status, record["presses"], record["minimal"]) == (0, {"A1": 1, "C3": 1}, True)
        assert f"the pattern plus {wrap}" in record["notes"][0]


def test_a_later_press_withdraws_the_pattern(answer):
    steps = [("C3", MIDDLE), ("A1", AND_CORNER), (None, DARK), ("E5", "...../" * 4 + "....#")]
    status, record = answer(toml(f'lights = "{DARK}"', *steps, (None, "#" + DARK[1:])))
    assert (status, record["try_next"], len(record["untried"])) == (3, "B1", 22)
    assert record["notes"][0].startswith("no pattern fits")


def test_a_handheld_lends_its_wiring_but_no_goal():
    with pytest.warns(UserWarning, match="Merlin"):
        board = unlit.parse(
            toml('lights = ".../.../..."', ("B1", "###/.../..."), ("B2", "#.#/###/.#."))
        )
    assert board.rules == Rules.named("merlin", goal="off")


LEVERS = 'buttons = ["A", "B", "C"]\nlights = "101/010"'


def test_untried_buttons_prove_nothing(answer):
    status, record = answer(toml(LEVERS, ("A", "000/000"), ("A", "101/010")))
    assert (status, record["presses"], record["minimal"]) == (0, {"A": 1}, False)
    assert (record["untried"], record["board"]) == (["B", "C"], "#.#/.#.")
    status, record = answer(toml(LEVERS, ("A", "011/010")), "--closest")
    assert (status, record["untried"], record["try_next"]) == (3, ["B", "C"], "B")


def test_without_a_list_the_buttons_are_those_tried(answer):
    status, record = answer(toml('lights = "101/010"', ("A", "011/010"), ("B", "011/011")))
    assert status == 1
    assert record["notes"] == ["this is for the 2 buttons tried: A, B"]


def test_named_dials_that_stop_at_their_ends(answer):
    text = """
        states = 4
        mode = "bounded"
        two_way = true
        lights = {left = 3, right = 1}
        tries = [
            {press = "left", lights = {left = 3, right = 1}},
            {press = "right", lights = {left = 3, right = 2}},
            {press = "left", backward = true, lights = {left = 2, right = 3}},
        ]
    """
    status, record = answer(text)
    assert (status, record["count"], record["presses"]) == (0, 7, {"left": -2, "right": -5})


def test_rules_that_are_partly_known_refuse_what_needs_them_whole():
    board = unlit.parse(toml(LEVERS, ("A", "011/010")))
    with pytest.raises(Undecided, match="try B next"):
        unlit.solve(board)
    with pytest.raises(IllegalMove, match="not been tried"):
        board.press("B")
    rules = board.rules.replace(goal="on")
    for use in (lambda: board.code, rules.matrix, lambda: unlit.analyze(rules)):
        with pytest.raises(BadInput, match="2 buttons are untried"):
            use()
    for use in (unlit.closest, unlit.slips, lambda board: list(unlit.solutions(board))):
        with pytest.raises((BadInput, Undecided), match="2 buttons are untried"):
            use(board)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            toml(LEVERS, ("A", "011/010"), (None, "000/000"), ("A", "100/001")),
            "tries 1 and 3 both press A, but disagree about B1, C2",
        ),
        (toml(LEVERS, ("A", "011/010"), ("D", "011/010")), "try 2: there is no button 'D'"),
        (toml(LEVERS, ("A", "011/010"), ("B", "01/01")), "try 2: the board is 2x2"),
        (toml(LEVERS, ("A", "011/020")), "try 1: "),
        (toml(LEVERS, ("A", "011/010", "pres = 1")), "try 1: unknown key 'pres'"),
        (toml(LEVERS, (None, "011/010", "backward = true")), "try 1: 'press' must be"),
        (toml(LEVERS, (None, "011/010", 'press = ["A", "B"]')), "try 1: 'press' must be"),
        (LEVERS + '\n[[tries]]\npress = "A"', "try 1: 'lights' is missing"),
        (toml(f"states = 3\n{LEVERS}", ("A", "011/010", "backward = true")), "try 1: .*two-way"),
        (toml(f'locked = ["A"]\n{LEVERS}', ("A", "011/010")), "try 1: A is locked"),
        (toml('lights = "10/01"', ("A1", "01/11"), ("C9", "00/00")), "try 2: there is no cell"),
        (toml('lights = "10/01"', ("A", "01/11"), ("a", "00/00")), "try 2: 'a' may mean 'A'"),
        (toml('mode = "toggle"\nlights = "10/01"', ("A1", "01/11")), "in the mode toggle"),
        (toml('mode = "lit-only"\nlights = "10/01"', ("B1", "01/00")), "try 1: B1 cannot be"),
        (toml('buttons = {A = ["A1"]}\nlights = "10/01"', ("A", "00/01")), "a list of names"),
    ],
)
def test_bad_tries_are_named(text, words):
    with pytest.raises(ParseError, match=words):
        unlit.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        toml(LEVERS, ("A", "011/010"), (None, "111/000"), ("B", "111/011"), (None, "000/001")),
        toml(
            'states = 3\ntwo_way = true\ngoal = "?2/_0"\nlights = "12/_0"',
            ("A1", "01/_0", "backward = true"),
        ),
        'symbols = "NESW"\nlights = {a = "N", b = "E"}\n'
        'tries = [{press = "a", lights = {a = "E", b = "S"}}]',
    ],
)
def test_saved_tries_read_back_the_same(text):
    [entry] = read_text(text, Options())
    [again] = read_text(tries.to_toml(*entry.tries), Options())
    assert again.board == entry.board
    assert again.tries == entry.tries


def test_json_has_the_same_keys():
    document = {"lights": [[1, 0], [0, 1]], "tries": [{"press": "A", "lights": [[0, 1], [1, 1]]}]}
    with warnings.catch_warnings(action="ignore"):
        assert unlit.parse(json.dumps(document)).rules.changes("A") == ["A1", "B1", "A2"]


def test_rules_from_tries_name_the_pattern_that_they_assume(run, tmp_path):
    path = tmp_path / "tries.toml"
    path.write_text(toml(f'lights = "{DARK}"', ("C3", MIDDLE), ("A1", AND_CORNER)))
    assert "assumes the pattern plus" in run("solve", MIDDLE, "--rules", str(path)).err
