"""The hints of an export, used as docs/pack-format.md says, against a brute force."""

import json
import random
import re
from itertools import product
from pathlib import Path

import pytest

import unlit
from unlit import Pack, Rules
from unlit.engine.design.hints import NoHints, detours, hints_for

from brute_force import Puzzle

MANUAL = (Path(__file__).parents[2] / "docs" / "pack-format.md").read_text("utf-8")
SERVED = [
    Rules.grid(2, 3),
    Rules.grid(3, wrap=True, holes=["B2"], goal="on"),
    Rules.grid(3, locked="A1 B2", goal="#?#/.../?#."),
    Rules.grid(2, states=3),
    Rules.grid(1, 3, states=4, two_way=True),
    Rules.grid(1, 2, states=12, two_way=True),
    Rules.grid(2, states=6),  # quiet patterns modulo 3, and none modulo 2
    Rules.hexagon(2),
    Rules.named("merlin"),
    Rules.from_wiring({"a": {"x": -1, "y": 2}, "b": ["y"], "c": ["x"], "idle": []}, states=5),
]


def manuals_function():
    names = {}
    exec(re.search(r"```python\n(from itertools.*?)```", MANUAL, re.S)[1], names)
    return names["shortest"]


def check_every_position(rules, hints):
    shortest, goal = manuals_function(), rules.goals()[0].listed()
    buttons = {button: rules.amounts(button) for button in rules.buttons}
    pairs = zip(rules.lights, goal, strict=True)
    wanted = ["any" if light in rules.ignored else state for light, state in pairs]
    puzzle = Puzzle(rules.states, list(rules.lights), buttons, wanted, rules.two_way, rules.locked)
    for (lights, _), par in puzzle.pars.items():
        presses = shortest(hints, rules.states, rules.two_way, goal, lights)
        assert sum(map(abs, presses)) == par
        board = unlit.Board(rules, lights)
        assert board.press(dict(zip(rules.buttons, presses, strict=True))).is_solved


@pytest.mark.parametrize("rules", SERVED, ids=lambda rules: repr(rules)[6:50])
def test_the_manuals_lines_give_a_shortest_solution_from_every_position(rules):
    export = json.loads(Pack([unlit.deal(rules, seed=1)]).to_json())
    check_every_position(rules, export["hints"])


def test_random_wirings_have_hints_just_where_a_matrix_can_serve():
    rng, refused = random.Random(1), 0
    for _ in range(40):
        matrix = [[rng.choice([0, 1, 2, 2, 3]) for _ in range(2)] for _ in range(2)]
        rules = Rules.from_matrix(matrix, states=4)
        try:
            check_every_position(rules, hints_for(rules)._asdict())
        except NoHints:
            refused += 1
            move = rules.matrix()
            inverses = ([[a, b], [c, d]] for a, b, c, d in product(range(4), repeat=4))
            assert all(((move @ inverse @ move - move) % 4).any() for inverse in inverses)
    assert 0 < refused < 40


def test_hints_stand_once_for_the_levels_that_share_their_rules():
    pictures = [Rules.grid(3, goal=goal) for goal in ("on", "#.#/.../#.#")]
    alike = Pack(unlit.deal(rules, seed=1) for rules in pictures).to_json()
    assert alike.count('"inverse"') == 1
    assert "hints" in json.loads(alike)
    kinds = [Rules.grid(2), Rules.grid(3), Rules.grid(3, mode="lit-only"), *pictures, Rules.grid(2)]
    text = Pack(unlit.deal(rules, seed=1) for rules in kinds).to_json()
    levels = json.loads(text)["levels"]
    assert text.count('"inverse"') == 2
    assert [len(level["hints"]["inverse"]) for level in levels[:2]] == [4, 9]
    assert [level.get("hints_from") for level in levels] == [None, None, None, 2, 2, 1]
    assert Pack.read(text).to_json() == text


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--size 3 --mode lit-only", "order of the moves matters"),
        ("--size 3 --goal same", "several pictures"),
        ("--size 4 --pattern 1111111/1111111/1111111/1111111/1111111/1111111/1111111", "4,096"),
        ("--size 2 --states 9", "no one matrix"),
        ("--size 28 --par 1", "past 1,048,576 characters"),
    ],
)
def test_where_hints_cannot_serve_they_are_left_out_with_a_note(run, tmp_path, options, reason):
    result = run("deal", *options.split(), "--seed", 1, "--output", tmp_path / "pack.json")
    assert result.status == 0
    assert "no hints for the pack" in result.err
    assert reason in result.err
    assert "hints" not in json.loads((tmp_path / "pack.json").read_text())


@pytest.mark.parametrize("goal", ["off", "same"])
def test_detours_are_every_way_to_keep_a_board_solved(goal):
    rng = random.Random(1)
    for _ in range(10):
        matrix = [[rng.choice([0, 1, 2, 2]) for _ in range(3)] for _ in range(2)]
        rules = Rules.from_matrix(matrix, states=4, goal=goal)
        patterns, orders, are_all = detours(rules)
        reached = [
            tuple(
                sum(n * p[button] for n, p in zip(times, patterns, strict=True)) % 4
                for button in range(3)
            )
            for times in product(*map(range, orders))
        ]
        every = product(range(4), repeat=3)
        kept = [p for p in every if unlit.Board(rules).press(dict(enumerate(p))).is_solved]
        assert (sorted(reached), are_all) == (kept, True)


def test_too_many_detours_are_cut_short_and_say_so():
    patterns, _, are_all = detours(Rules.grid(19))  # whose nullity is 16
    assert (len(patterns), are_all) == (12, False)
