import random
from collections import Counter
from itertools import product
from math import comb

import pytest

import unlit
from unlit import Board, Rules
from unlit.engine.chase import chase_table, walk_through

import published
from reference import checked_par, lights_of, pars_of, random_board, random_wiring


def test_published_nullities():
    assert [unlit.analyze(Rules.grid(n)).nullity for n in range(1, 301)] == published.NULLITY


def test_published_torus_nullities():
    found = [unlit.analyze(Rules.grid(n, wrap=True)).nullity for n in range(3, 46)]
    assert found == published.TORUS_NULLITY[2:]


@pytest.mark.parametrize("name", published.HANDHELDS)
def test_published_handhelds(name):
    facts = unlit.analyze(Rules.named(name))
    assert (facts.lights, facts.rules.states, facts.nullity) == published.HANDHELDS[name]


def test_published_pars():
    assert unlit.analyze().par_distribution == published.CLASSIC_PARS
    assert [unlit.analyze(Rules.grid(n)).worst_par for n in range(1, 9)] == published.WORST_PAR
    assert unlit.analyze(Rules.grid(20)).par_distribution == [comb(400, n) for n in range(401)]
    assert unlit.analyze(Rules.grid(9)).par_distribution is None


@pytest.mark.parametrize("goal", ["off", "same", "picture"])
@pytest.mark.parametrize("states", [2, 3, 4, 6, 8, 12])
def test_counts_agree_with_breadth_first_search(states, goal):
    rng = random.Random(f"{states} {goal}")
    for _ in range(12):
        rules = random_wiring(rng, 3 if states > 4 else 5, rng.randint(1, 7), states, goal)
        facts, counts = unlit.analyze(rules), Counter(pars_of(rules).values())
        assert facts.par_distribution == [counts[par] for par in range(len(counts))]
        assert facts.solvable_boards == counts.total()
        assert (facts.nullity is None) == (states > 3)
        assert not any(Board(rules).press(pattern).lights for pattern in facts.quiet_patterns)


def test_the_basis_spans_the_solvable_boards():
    rules, spanned = Rules.grid(3, 5), {(0,) * 15}
    basis = unlit.analyze(rules).solvable_basis
    for board in map(lights_of, basis):
        spanned |= {tuple(a ^ b for a, b in zip(board, other, strict=True)) for other in spanned}
    assert spanned == pars_of(rules).keys()
    assert 2 ** len(basis) == len(spanned)


def chased(board):
    rows, columns = board.rules.lights.rows, board.rules.lights.columns
    names = board.rules.lights
    for at in range((rows - 1) * columns):
        if board[names[at]]:
            board = board.press(names[at + columns])
    return board, "".join(str(board[name]) for name in names[-columns:])


def press_top(board, row):
    return board.press(*(board.rules.buttons[at] for at, mark in enumerate(row) if mark == "1"))


@pytest.mark.parametrize(
    "size", [*((n, n) for n in range(1, 10)), (2, 3), (7, 4), (5, 11), (1, 8), (19, 19)]
)
def test_following_the_table_clears_a_board(size):
    rules, table = Rules.grid(*size), chase_table(*size)
    for seed in range(10):
        board, bottom = chased(unlit.deal(rules, seed=seed))
        by_rules = board
        for column, (_, top) in table.rules.items():
            if bottom[column] == "1":
                by_rules = press_top(by_rules, top)
        assert chased(by_rules)[0].is_solved
        assert chased(press_top(board, (table.listing or {}).get(bottom, table.top(bottom))))[
            0
        ].is_solved
        other = random_board(rules, random.Random(seed))
        assert (walk_through(other).top is None) == (checked_par(other) is None)


@pytest.mark.parametrize("size", [(5, 5), (3, 5), (4, 6), (9, 9)])
def test_the_listing_has_the_fewest_top_presses(size):
    fewest = {}
    for top in sorted(map("".join, product("01", repeat=size[1])), key=lambda top: top.count("1")):
        fewest.setdefault(chased(press_top(Board(Rules.grid(*size)), top))[1], top.count("1"))
    assert {bottom: top.count("1") for bottom, top in chase_table(*size).listing.items()} == fewest


def test_the_short_form_of_the_classic():
    rules = chase_table(5, 5).rules
    assert {column: top for column, (_, top) in rules.items()} == {
        0: "00011",
        1: "01001",
        2: "00010",
    }
