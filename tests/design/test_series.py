from collections import Counter
from itertools import islice

import pytest

from unlit import Board, NoSuchPar, ParNotFound, Rules
from unlit.engine.deal import deals
from unlit.engine.design.series import Stock, deal_series

from brute_force import Puzzle
from reference import lights_of, pars_of

LOPSIDED = [1, 0, 1, 0, 0, 0, 0, 1, 0]  # a goal that only a mirror leaves as it is


def brute_force_pars(rules, keywords):
    if not keywords:
        return pars_of(rules)
    buttons = {button: rules.amounts(button) for button in rules.buttons}
    puzzle = Puzzle(lights=list(rules.lights), buttons=buttons, **{"states": 2} | keywords)
    return {lights: par for (lights, turn), par in puzzle.pars.items() if not turn}


def dealt(rules, pars, count, **options):
    return deal_series(Stock(rules, seed=1, **options), pars, count)


def images(lights, side):
    """A square board under each named symmetry, and then under all eight."""
    rows = [lights[at : at + side] for at in range(0, len(lights), side)]
    turns = [rows]
    for _ in range(3):
        turns.append(list(zip(*turns[-1][::-1], strict=True)))
    mirrored = [[row[::-1] for row in turn] for turn in turns]
    named = {
        "mirror": [mirrored[0]],
        "half-turn": [turns[2]],
        "quarter-turn": [turns[1]],
        "all": turns + mirrored,
        None: [rows],
    }
    return {name: {sum(image, ()) for image in found} for name, found in named.items()}


@pytest.mark.parametrize(
    ("count", "expected"),
    [(1, [3]), (2, [3, 9]), (3, [3, 6, 9]), (7, range(3, 10)), (9, [3, *range(3, 10), 9])],
)
def test_levels_rise_evenly_through_the_range(count, expected):
    assert [level.count for level in dealt(Rules.grid(5), range(3, 10), count).levels] == [
        *expected
    ]


@pytest.mark.parametrize(
    ("side", "keywords", "symmetry"),
    [
        (3, {}, None),
        (3, {}, "mirror"),
        (4, {}, "mirror"),
        (4, {}, "half-turn"),
        (4, {}, "quarter-turn"),
        (2, {"states": 4}, "half-turn"),
        (2, {"states": 6, "two_way": True}, "mirror"),
        (3, {"goal": "same"}, "mirror"),
        (3, {"goal": LOPSIDED}, "mirror"),
        (3, {"goal": ["any", 0, "any", 0, 0, 0, "any", 0, "any"]}, "all"),
        (3, {"locked": ("B2",)}, "half-turn"),
        (3, {"mode": "lit-only"}, "mirror"),
        (3, {"mode": "toggle"}, None),
    ],
    ids=str,
)
@pytest.mark.slow
def test_every_distinct_board_is_dealt_before_there_are_said_to_be_too_few(
    side, keywords, symmetry
):
    rules = Rules.grid(side, **keywords)
    pars = brute_force_pars(rules, keywords)
    own = "mirror" if keywords.get("goal") == LOPSIDED else "all"

    def first_image(lights):
        return min(images(lights, side)[own] | {lights})

    symmetric = (lights for lights in pars if images(lights, side)[symmetry] == {lights})
    expected = {first_image(lights) for lights in symmetric if 1 <= pars[lights] <= 7}
    options = {"distinct": True, "symmetry": symmetry}
    levels = dealt(rules, range(1, 8), len(expected), **options).levels
    assert {first_image(lights_of(level.board)) for level in levels} == expected
    for level in levels:
        lights = lights_of(level.board)
        assert level.count == pars[lights]
        assert images(lights, side)[symmetry] == {lights}
    with pytest.raises(NoSuchPar, match=f"only {len(expected)} distinct .*boards of par 1 to 7"):
        dealt(rules, range(1, 8), len(expected) + 1, **options)


def test_a_symmetric_board_is_found_though_none_of_its_solutions_is_symmetric():
    rules = Rules.grid(5)
    levels = dealt(rules, [15], 8, symmetry="all").levels
    assert Board.all_on(rules) in [level.board for level in levels]


def test_pars_that_run_short_are_named_and_leave_their_share_to_the_others():
    series = dealt(Rules.grid(7), range(1, 6), 7, distinct=True, symmetry="quarter-turn")
    assert Counter(level.count for level in series.levels) == {1: 1, 4: 3, 5: 3}
    assert series.shortages == [
        "these rules have only 1 distinct symmetric board of par 1",
        "these rules have no symmetric board of par 2 or 3",
    ]


def test_a_count_that_is_not_proven_is_not_claimed():
    with pytest.raises(ParNotFound, match="though there may be others"):
        dealt(Rules.grid(9), [3], 1, symmetry="quarter-turn")
    with pytest.raises(ParNotFound, match="in time"):
        dealt(Rules.grid(9), [50], 1, symmetry="mirror", time_limit=0.01)


def test_distinct_only_takes_the_repeats_out_of_a_plain_deal():
    plain = [level.board for level in islice(deals(Rules.grid(4), par=4, seed=1), 100)]
    firsts = {}
    for board in plain:
        firsts.setdefault(min(images(lights_of(board), 4)["all"]), board)
    levels = dealt(Rules.grid(4), [4], len(firsts), distinct=True).levels
    assert len(firsts) < 100
    assert [level.board for level in levels] == list(firsts.values())


def test_without_distinct_a_board_repeats_once_all_have_come():
    boards = [level.board for level in dealt(Rules.grid(3), [1], 6, symmetry="mirror").levels]
    assert sorted(Counter(boards).values()) == [2, 2, 2]
