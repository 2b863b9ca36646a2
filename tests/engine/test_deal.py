import random
from collections import Counter
from itertools import islice
from math import sqrt

import pytest

import unlit
from unlit import Rules
from unlit.engine.deal import deals
from unlit.engine.draws import free
from unlit.engine.problem import problem_for
from unlit.engine.work import finish

from reference import checked_par, lights_of, pars_of, random_wiring


def check_uniform(rules, par, each):
    """A chi-square statistic within four standard deviations of its mean, on either side."""
    boards = [lights for lights, n in pars_of(rules).items() if (n == par if par else n > 0)]
    dealt = islice(deals(rules, par=par, seed=1), each * len(boards))
    seen = Counter(lights_of(solution.board) for solution in dealt)
    assert seen.keys() <= set(boards)
    freedom = len(boards) - 1
    statistic = sum((seen[board] - each) ** 2 / each for board in boards)
    assert abs(statistic - freedom) < 4 * sqrt(2 * freedom)


@pytest.mark.slow
def test_deals_are_uniform():
    check_uniform(Rules.grid(4), None, 10)


@pytest.mark.parametrize("par", [4, 6])
@pytest.mark.slow
def test_deals_of_one_par_are_uniform_however_many_solutions_tie(par):
    check_uniform(Rules.grid(4), par, 10)


@pytest.mark.parametrize("par", [None, 3])
@pytest.mark.parametrize(
    "rules", [Rules.ring(6, states=3, goal="on"), Rules.grid(1, 5, states=4, goal="same")]
)
@pytest.mark.slow
def test_deals_are_uniform_with_more_states(rules, par):
    check_uniform(rules, par, 20)


@pytest.mark.parametrize("par", range(1, 16))
def test_every_par_of_the_classic(par):
    assert checked_par(unlit.deal(par=par, seed=par)) == par


@pytest.mark.parametrize("goal", ["off", "on", "same", "picture"])
@pytest.mark.parametrize("states", [2, 3, 4, 6, 8, 9, 12])
@pytest.mark.slow
def test_a_par_exists_exactly_up_to_the_worst(states, goal):
    rng = random.Random(f"{states} {goal}")
    for _ in range(4):
        rules = random_wiring(rng, 3, rng.randint(2, 4), states, goal)
        pars = pars_of(rules)
        if not (worst := max(pars.values())):
            with pytest.raises(unlit.BadInput, match="already"):
                unlit.deal(rules)
            continue
        board = unlit.deal(rules, seed=1)
        assert pars[lights_of(board)] > 0
        assert unlit.parse(board.code) == board
        assert pars[lights_of(unlit.deal(rules, par=worst, seed=1))] == worst
        with pytest.raises(unlit.NoSuchPar):
            unlit.deal(rules, par=worst + 1)


def test_a_par_that_is_not_found_is_not_called_impossible():
    with pytest.raises(unlit.ParNotFound, match="may exist"):
        unlit.deal(Rules.named("cube"), par=30, seed=1, time_limit=0.01)


def test_a_par_is_dealt_where_few_boards_have_very_many_solutions():
    board = unlit.deal(Rules.grid(2, pattern="square", states=64), par=40)
    assert lights_of(board) == (64 - 40,) * 4


def test_few_boards_are_dealt_uniformly_once_drawing_presses_is_given_up(monkeypatch):
    monkeypatch.setattr(free, "_ROLLS_TO_KEEP_SEEDS", 0)
    check_uniform(random_wiring(random.Random(1), 3, 8, 4, "same"), 2, 20)


@pytest.mark.parametrize(("states", "buttons", "goal"), [(2, 12, "off"), (4, 7, "same")])
def test_listing_few_boards_changes_no_seeded_deal(monkeypatch, states, buttons, goal):
    rules = random_wiring(random.Random(2), 8 // states + 1, buttons, states, goal)
    assert finish(free._are_few(problem_for(rules)))
    listed = list(islice(deals(rules, par=2, seed=1), 20))
    monkeypatch.setattr(free, "_MOST_STEPS", 0)
    assert listed == list(islice(deals(rules, par=2, seed=1), 20))
