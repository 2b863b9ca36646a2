import json
import random
import tomllib
from dataclasses import replace

import pytest

import unlit
from unlit import BadInput, Board, Level, Pack, ParseError, Rules

LOCK = {"front": {"front": 1, "middle": -1}, "middle": ["middle", "back"], "back": ["back"]}
KINDS = [
    Rules.grid(3, 4),
    Rules.grid(1),
    Rules.grid(1, 5, states=12, goal="same"),
    Rules.grid(4, 1, goal="#/?/./#"),
    Rules.grid(3, wrap=True, holes=["A1", "B1", "C1"], goal="on"),
    Rules.grid(3, pattern=".../.##/.#.", locked="B2 C3"),
    Rules.grid(3, pattern="random", seed=7),
    Rules.grid(2, 3, symbols="NESW", two_way=True, goal="N?E/SW?"),
    Rules.grid(2, symbols="red,green,blue"),
    Rules.grid(2, symbols="1,2,3"),
    Rules.grid(3, mode="lit-only"),
    Rules.grid(3, mode="toggle"),
    Rules.grid(2, 3, mode="walk", at="A1", exit="C2", goal="?../..."),
    Rules.ring(6, holes=["B1"]),
    Rules.hexagon(2, states=3, holes=["B2"], goal="_12/0_1/21_"),
    Rules.cube(1),
    Rules.named("merlin"),
    Rules.named("merlin", states=3, goal="same"),
    Rules.from_wiring({"lever": ["door", "lamp"], "my plate": ["lamp"]}, goal=[1, "any"]),
    Rules.from_wiring(LOCK, states=5, two_way=True, mode="bounded", goal=[2, 2, 2]),
    Rules.from_graph([("1", "2"), ("2", "3")], locked=["2"]),
]


def deals(rules, count):
    return [unlit.deal(rules, seed=seed) for seed in range(count)]


@pytest.mark.parametrize("write", [Pack.to_toml, Pack.to_json])
@pytest.mark.parametrize("rules", KINDS, ids=lambda rules: repr(rules)[6:50])
@pytest.mark.slow
def test_a_pack_survives_its_file_alone_and_among_other_rules(rules, write):
    rng = random.Random(1)
    levels = [Level(board, f'"Ü" <{n}>\n', "a\\b") for n, board in enumerate(deals(rules, 3))]
    others = [deals(other, 1)[0] for other in rng.sample(KINDS, 3)]
    for pack in (Pack(levels, "Title", "Note"), Pack([*levels, *others])):
        again = Pack.read(write(pack))
        bare = (replace(level, par=None, solution=None) for level in again)
        assert Pack(bare, again.title, again.note) == pack
        assert write(again) == write(pack)


def test_a_toggle_board_keeps_its_turn():
    pack = Pack([Board(Rules.grid(2, mode="toggle"), "#./##").press("A1")])
    assert pack[0].board.turn
    assert Pack.read(pack.to_toml())[0].board == Pack.read(pack.to_json())[0].board == pack[0].board


@pytest.mark.parametrize("write", [Pack.to_toml, Pack.to_json])
def test_a_stale_par_is_never_copied(write):
    cross = unlit.parse(".#./###/.#.")
    levels = [Level(cross, "Cross, par 9", par=9, solution=(("A1", 1),)), Level(cross)]
    again = Pack.read(write(Pack(levels)))
    assert [(level.title, level.par) for level in again] == [("Cross, par 1", 1), (None, 1)]
    assert again[0].solution in (None, (("B2", 1),))


@pytest.mark.parametrize(
    ("lights", "fault"),
    [("#./..", "is impossible"), ("/".join(["#" * 39] * 39), "in time")],
    ids=["impossible", "slow"],
)
def test_a_par_that_cannot_be_proven_is_left_out_with_a_warning(lights, fault):
    rules = Rules.grid(2, pattern="square") if fault == "is impossible" else Rules.grid(39)
    with pytest.warns(UserWarning, match=f"level 1 .*{fault}"):
        text = Pack([Level(Board(rules, lights), par=561)]).to_toml(time_limit=1e-9)
    assert Pack.read(text)[0].par is None


def cells(text):
    text = text.replace("_", " ")
    rows = text.split("/")
    is_spaced = any(word.isalpha() and len(word) > 2 and word.islower() for word in text.split())
    return [cell for row in rows for cell in (row.split() if is_spaced else row.replace(" ", ""))]


@pytest.mark.parametrize("rules", [k for k in KINDS if k.states <= 10], ids=lambda k: repr(k)[6:50])
def test_another_game_can_play_the_json_by_the_manual_alone(rules):
    solutions = [unlit.solve(unlit.deal(rules, seed=seed)) for seed in range(2)]
    document = json.loads(Pack(solutions).to_json())
    for level in document["levels"]:
        level = document | level
        states, wiring = level["states"], level["wiring"]
        symbols = level.get("symbols") or list(".#" if states == 2 else "0123456789")
        lights = dict(zip(wiring["lights"], map(symbols.index, cells(level["board"])), strict=True))
        for button, direction in level["solution"]:
            assert button not in level["locked"]
            for light, amount in wiring["buttons"][button].items():
                lights[light] = (lights[light] + direction * amount) % states
        assert len(level["solution"]) == level["par"] > 0
        end = [symbols[state] for state in lights.values()]
        named = {"off": symbols[0], "on": symbols[states - 1], "same": end[0]}
        goal = [named[level["goal"]]] * len(end) if level["goal"] in named else cells(level["goal"])
        assert all(wanted in ("?", state) for wanted, state in zip(goal, end, strict=True))


def test_toml_gives_no_solution_away():
    text = Pack([unlit.solve(unlit.parse("##./#../..."))]).to_toml()
    assert tomllib.loads(text) == {"size": "3x3", "levels": [{"board": "##./#../...", "par": 1}]}


def test_any_file_of_boards_is_a_pack(tmp_path):
    (tmp_path / "boards.txt").write_text("Board 1, par 2\n#.\n.#\n\nSubpar\n##\n#.\n")
    pack = Pack.read(tmp_path / "boards.txt")
    assert [(level.title, level.par) for level in pack] == [("Board 1, par 2", 2), ("Subpar", None)]


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        ({"board": "#.", "par": "3.5"}, "a par must be a whole number"),
        ({"board": "#.", "par": True}, "a par must be a whole number"),
        ({"board": "#.", "note": ["a"]}, "a note is text"),
        ({"board": "#.", "solution": ["A1"]}, "a solution is a list of moves"),
        ({"board": "#.", "solution": [["A1", 2]]}, "a solution is a list of moves"),
        ({"board": "#.", "pars": 1}, "pars"),
        ({"board": "#.", "mode": "walk", "steps": {"A1": [], "B1": []}}, "'steps' does not match"),
        ({"title": "No board"}, "a board or a code"),
    ],
    ids=str,
)
def test_a_level_that_is_not_understood_is_refused(level, cause):
    with pytest.raises(ParseError, match=cause):
        Pack.read(json.dumps({"levels": [{"board": "##"}, level]}))


def test_a_pack_has_from_one_to_a_thousand_levels():
    with pytest.raises(BadInput, match="at least one level"):
        Pack([])
    with pytest.raises(BadInput, match="1,000 levels at most"):
        Pack([unlit.parse("#")] * 1001)
