import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import unlit
from unlit import Board, Rules

from published import ALL_ON_PAR
from reference import (
    check_solution,
    checked_par,
    goals_of,
    lights_of,
    pars,
    pars_of,
    plus_wiring,
    random_board,
    random_wiring,
    scrambled,
    wiring_of,
)

GOALS = ["off", "on", "same", "picture"]


@pytest.mark.parametrize("size", [*product(range(1, 5), repeat=2), (3, 5), (5, 3)])
@pytest.mark.slow
def test_every_small_board_agrees_with_breadth_first_search(size):
    rules, cells = Rules.grid(*size), size[0] * size[1]
    expected = pars(plus_wiring(*size), 2, ((0,) * cells,))
    for lights in product((0, 1), repeat=cells):
        try:
            solution = unlit.solve(Board(rules, lights))
        except unlit.Unsolvable:
            assert lights not in expected
        else:
            assert (solution.count, solution.minimal) == (expected[lights], True)


@given(st.integers(1, 18), st.integers(1, 18), st.randoms())
def test_larger_answers_hold_on_replay(rows, columns, rng):
    rules = Rules.grid(rows, columns)
    assert checked_par(random_board(rules, rng)) != "not proven"
    presses = rng.randint(0, rows * columns)
    assert checked_par(scrambled(rules, presses, rng.random())) <= presses


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("states", [2, 3, 4, 6, 8, 9, 12, 64])
@pytest.mark.slow
def test_random_wirings_agree_with_breadth_first_search(states, goal):
    rng = random.Random(f"{states} {goal}")
    most = max(n for n in range(1, 9) if states**n <= 4100)
    for _ in range(25):
        lights = rng.randint(1, most)
        rules = random_wiring(rng, lights, rng.randint(1, most + 3), states, goal)
        expected = pars_of(rules)
        solvable = rng.choices(list(expected), k=6)
        for board in [
            *(Board(rules, s) for s in solvable),
            *(random_board(rules, rng) for _ in "abcd"),
        ]:
            assert checked_par(board) == expected.get(lights_of(board))


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(("states", "buttons"), [(2, 12), (3, 8), (4, 6), (6, 5)])
def test_all_shortest_solutions_are_listed_once(states, buttons, goal):
    rng = random.Random(f"{states} {goal}")
    for lights in (1, 2, 3, 4):
        rules = random_wiring(rng, lights, buttons, states, goal)
        start, wiring = rng.choice(list(pars_of(rules))), wiring_of(rules)

        def solves(presses, start=start, wiring=wiring, goals=goals_of(rules)):  # noqa: B008
            added = [
                sum(n for n, w in zip(presses, wiring, strict=True) if at in w)
                for at in range(len(start))
            ]
            return tuple((a + b) % states for a, b in zip(start, added, strict=True)) in goals

        par = pars_of(rules)[start]
        every = [p for p in product(range(states), repeat=buttons) if sum(p) == par and solves(p)]
        listed = unlit.shortest_solutions(Board(rules, start))
        assert sorted(tuple(solution.presses.listed()) for solution in listed) == every


@pytest.mark.parametrize("size", range(1, len(ALL_ON_PAR) + 1))
@pytest.mark.slow
def test_published_all_on_pars(size):
    assert checked_par(Board.all_on(Rules.grid(size)), time_limit=0) == ALL_ON_PAR[size - 1]


def test_twice_as_many_buttons_as_lights():
    rules = random_wiring(random.Random(1), 25, 50, density=0.2)
    board = scrambled(rules, 4)
    assert checked_par(board) == 4
    singles = [Board(rules).press(button) for button in rules.buttons]
    within_one = {Board(rules), *singles}
    assert not any(board.press(a, b) in within_one for a, b in product(rules.buttons, repeat=2))


def test_a_lightly_scrambled_board_is_proven_however_many_solutions_it_has():
    rules = Rules.grid(123)
    far_apart = [
        rules.buttons[row * 123 + 12 * n + 5] for row in range(5, 123, 12) for n in range(10)
    ]
    board = Board(rules).press(*far_apart)
    assert len(board.lights) == 500  # so it needs at least 100 presses
    assert checked_par(board, time_limit=0) == 100
    assert checked_par(scrambled(rules, 100), time_limit=0) == 100


def test_skipping_the_search_claims_nothing():
    solution = unlit.solve(Board.all_on(Rules.grid(9)), shortest=False)
    check_solution(solution)
    assert solution.lower_bound <= ALL_ON_PAR[8] <= solution.count
    assert not solution.minimal


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("states", [2, 3, 4, 6])
def test_slips_are_the_single_changes_that_make_a_board_solvable(states, goal):
    rng = random.Random(f"{states} {goal}")
    for _ in range(15):
        rules = random_wiring(rng, 4, rng.randint(1, 3), states, goal)
        board, solvable = random_board(rules, rng), pars_of(rules)
        lights, expected = lights_of(board), {}
        for at, state in product(range(4), range(states)):
            if lights not in solvable and (*lights[:at], state, *lights[at + 1 :]) in solvable:
                expected.setdefault(f"L{at}", []).append(state)
        assert unlit.slips(board) == expected
