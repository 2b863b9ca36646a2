"""Amounts, two-way and locked buttons, ignored lights and modes, mixed, against brute force."""

import random
from collections import Counter
from itertools import islice, product
from math import sqrt

import pytest

import unlit
from unlit import Board, Rules
from unlit.engine.algebra import choice
from unlit.engine.deal import deals
from unlit.engine.ordered import detours, driver, trails
from unlit.engine.problem import forget

from brute_force import Puzzle, grid_puzzle, random_puzzle
from published import MODE_PARS

MODES = ["free", "lit-only", "toggle", "bounded"]
GOALS = ["off", "on", "same", "picture", "partial"]


@pytest.fixture(params=["as for small rules", "as for large rules"])
def either_way(request, monkeypatch):
    """Large rules get the chase in place of full elimination, and searches in place of a table."""
    forget()
    if request.param == "as for large rules":
        monkeypatch.setattr(choice, "DENSE_LIMIT", 0)
        monkeypatch.setattr(driver, "_TABLED", dict.fromkeys(MODES, 0))
    yield
    forget()


def check(puzzle, position):
    board = Board(puzzle.rules, position[0], turn=position[1])
    try:
        solution = unlit.solve(board, time_limit=0)
    except unlit.Unsolvable as error:
        proof = error.proof
    else:
        puzzle.check_moves(position, solution.moves)
        assert board.press(*solution.moves).is_solved
        assert (solution.count, solution.minimal) == (len(solution.moves), True)
        assert solution.count == puzzle.pars[position]
        return
    assert position not in puzzle.pars
    if proof is not None or puzzle.mode == "free":
        puzzle.check_proof(position[0], proof)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize(("mode", "goal"), list(product(MODES, GOALS)))
@pytest.mark.slow
def test_verdicts_and_pars(mode, goal):
    rng = random.Random(mode + goal)
    for _ in range(20):
        puzzle = random_puzzle(rng, mode, goal)
        for position in rng.choices(list(puzzle.pars), k=5) + rng.choices(puzzle.positions, k=4):
            check(puzzle, position)


@pytest.mark.parametrize(("mode", "goal"), list(product(MODES, GOALS)))
@pytest.mark.slow
def test_boards_know_their_legal_moves_and_survive_their_code(mode, goal):
    rng = random.Random(mode + goal)
    for _ in range(20):
        puzzle = random_puzzle(rng, mode, goal)
        lights, turn = position = rng.choice(puzzle.positions)
        board = Board(puzzle.rules, lights, turn=turn)
        assert unlit.parse(board.code) == eval(repr(board), vars(unlit)) == board
        assert board.is_solved == puzzle.is_goal(lights)
        for move in product(puzzle.buttons, puzzle.rules.directions):
            if after := puzzle.after(position, *move):
                assert move in board.legal_moves
                assert board.press(move) == Board(puzzle.rules, after[0], turn=after[1])
            else:
                assert move not in board.legal_moves
                with pytest.raises(unlit.IllegalMove):
                    board.press(move)


@pytest.mark.parametrize(("mode", "goal"), list(product(MODES, GOALS)))
@pytest.mark.slow
def test_counts_and_deals(mode, goal):
    rng = random.Random(mode + goal)
    for _ in range(10):
        puzzle = random_puzzle(rng, mode, goal)
        counts = Counter(par for (_, turn), par in puzzle.pars.items() if not turn)
        facts, worst = unlit.analyze(puzzle.rules), max(counts)
        assert facts.par_distribution == [counts[par] for par in range(worst + 1)]
        assert facts.solvable_boards == counts.total()
        if not worst:
            with pytest.raises(unlit.BadInput, match="already"):
                unlit.deal(puzzle.rules)
            continue
        for par in (None, worst):
            dealt = puzzle.pars[tuple(unlit.deal(puzzle.rules, par=par, seed=1).lights.listed()), 0]
            assert dealt == (par or dealt) > 0
        with pytest.raises(unlit.NoSuchPar):
            unlit.deal(puzzle.rules, par=worst + 1)


@pytest.mark.parametrize("goal", GOALS)
def test_slips_and_ties_in_free_play(goal):
    rng = random.Random(goal)
    for _ in range(30):
        puzzle = random_puzzle(rng, "free", goal)
        lights, _ = position = rng.choice(puzzle.positions)
        board, expected = Board(puzzle.rules, lights), {}
        for at, state in product(range(len(lights)), range(puzzle.states)):
            edited = (*lights[:at], state, *lights[at + 1 :]), 0
            if position not in puzzle.pars and edited in puzzle.pars:
                expected.setdefault(f"L{at}", []).append(state)
        assert unlit.slips(board) == expected
        if position in puzzle.pars:
            ties = list(islice(unlit.shortest_solutions(board), 20))
            assert len(set(ties)) == len(ties)
            for solution in ties:
                assert board.press(solution.presses).is_solved
                assert solution.presses.total() == puzzle.pars[position]


DIALS = Puzzle(
    4,
    ["a", "b", "c"],
    {"A": {"a": 1, "b": -1}, "B": {"b": 1}, "C": {"a": 2, "c": 1}, "D": {"a": 1}, "E": {"c": 1}},
    goal=[1, 2, "any"],
    two_way=True,
    locked=("D",),
)
LOCK = Puzzle(5, ["a", "b"], {"A": {"a": 1, "b": -1}, "B": {"b": 1}}, [2, 2], True, mode="bounded")


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("par", [None, 3])
@pytest.mark.parametrize(
    "puzzle", [DIALS, LOCK, grid_puzzle(2, 3, "lit-only"), grid_puzzle(1, 7, "toggle")]
)
@pytest.mark.slow
def test_deals_are_uniform(puzzle, par):
    """A chi-square statistic within four standard deviations of its mean."""
    par = par and min(par, max(puzzle.pars.values()))
    boards = [x for (x, turn), n in puzzle.pars.items() if not turn and n and n == (par or n)]
    dealt = islice(deals(puzzle.rules, par=par, seed=1, shortest=False), 10 * len(boards))
    seen = Counter(tuple(solution.board.lights.listed()) for solution in dealt)
    assert seen.keys() <= set(boards)
    statistic, freedom = sum((seen[board] - 10) ** 2 / 10 for board in boards), len(boards) - 1
    assert abs(statistic - freedom) < 4 * sqrt(2 * freedom)


@pytest.mark.parametrize(("mode", "rows", "columns"), MODE_PARS)
def test_tigers_modes_have_the_known_counts(mode, rows, columns):
    facts = unlit.analyze(Rules.grid(rows, columns, mode=mode))
    assert facts.par_distribution == MODE_PARS[mode, rows, columns]
    assert (facts.nullity, facts.solutions_per_board, facts.chase_table) == (None, None, None)


@pytest.mark.parametrize("mode", ["lit-only", "toggle"])
@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.slow
def test_the_search_gives_every_small_board_its_par(mode, size, monkeypatch):
    monkeypatch.setattr(driver, "_TABLED", dict.fromkeys(MODES, 0))
    rules, counts = Rules.grid(size, mode=mode), Counter()
    boards = [Board(rules)]
    for pattern in unlit.analyze(Rules.grid(size)).solvable_basis:
        boards += [Board(rules, board.lights.plus(pattern.lights)) for board in boards]
    for board in boards:
        try:
            solution = unlit.solve(board, time_limit=0)
        except unlit.Unsolvable:
            continue
        assert solution.minimal
        counts[solution.count] += 1
    assert [counts[par] for par in range(max(counts) + 1)] == MODE_PARS[mode, size, size]


@pytest.mark.parametrize("goal", GOALS)
def test_a_search_with_too_many_goals_to_list_goes_forward_only(goal, monkeypatch):
    monkeypatch.setattr(driver, "_TABLED", dict.fromkeys(MODES, 0))
    monkeypatch.setattr(trails, "_MOST_GOAL_DIGITS", 0)
    rng = random.Random(goal)
    for _ in range(20):
        puzzle = random_puzzle(rng, "bounded", goal)
        check(puzzle, rng.choice(list(puzzle.pars)))
        check(puzzle, rng.choice(puzzle.positions))


def test_the_compass():
    buttons = {
        "A": {"inner": -4},
        "B": {"middle": -3, "outer": -1},
        "C": {"inner": -4, "outer": -1},
    }
    puzzle = Puzzle(6, ["outer", "middle", "inner"], buttons, goal=[3, 3, 3])
    check(puzzle, ((3, 0, 1), 0))
    assert puzzle.pars[(3, 0, 1), 0] == 6


def test_a_dial_turns_the_short_way():
    solution = unlit.solve(Board(Rules.grid(1, states=12, two_way=True), [1]))
    assert (solution.presses, solution.moves) == ({"A1": -1}, [("A1", -1)])
    assert str(solution) == "A1 back: 1 press, proven shortest"


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (Board(Rules.grid(1, 2, mode="lit-only"), "#."), "an even number of these cells"),
        (
            Board(Rules.grid(6, mode="toggle"), Board(Rules.grid(6)).press("A1", "F6").lights),
            "is 2",
        ),
        (Board(Rules.grid(1, states=3, mode="bounded"), [1]), "Every position"),
        (Board(Rules.grid(6, goal="on", mode="lit-only"), {"A1": 1}), "Every position"),
    ],
    ids=["weights", "count", "table", "search"],
)
def test_impossible_has_its_reason(board, reason):
    with pytest.raises(unlit.Unsolvable, match=reason) as raised:
        unlit.solve(board, time_limit=0)
    assert (raised.value.proof is not None) == ("even" in reason)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("mode", ["lit-only", "toggle"])
def test_a_search_that_is_cut_short_encloses_the_par(mode):
    puzzle, rng = grid_puzzle(2, 5, mode), random.Random(1)
    for position in rng.sample(list(puzzle.pars), 30):
        attempt = driver.OrderedAttempt(Board(puzzle.rules, position[0], turn=position[1]), 2**30)
        list(attempt.begin())
        for _ in attempt.search(None, shortest=True):
            assert attempt.bound() <= puzzle.pars[position]
            if best := attempt.best():
                puzzle.check_moves(position, best.moves)


def test_with_neither_a_solution_nor_a_reason_it_is_not_known():
    board = unlit.deal(Rules.grid(7, mode="lit-only"), seed=1)
    with pytest.raises(unlit.Undecided, match="not known") as raised:
        unlit.solve(board, time_limit=1e-9)
    assert 0 < raised.value.lower_bound <= unlit.solve(board).count


@pytest.mark.parametrize("ask", [unlit.slips, unlit.shortest_solutions])
def test_what_a_mode_lacks_is_not_taken_from_free_play(ask):
    with pytest.raises(unlit.BadInput, match="not available in the mode toggle"):
        ask(Board.all_on(Rules.grid(5, mode="toggle")))


def test_ruling_out_detours_pauses_too(monkeypatch):
    """Else one length of a large board could outlast any time limit."""
    mended, calls = detours.LitOnlyDetours._mended, []

    def counting(*args):
        calls.append(None)
        assert len(calls) < 2000
        return mended(*args)

    monkeypatch.setattr(detours.LitOnlyDetours, "_mended", counting)
    lights = unlit.deal(Rules.grid(20), par=150, seed=1).lights
    attempt = driver.OrderedAttempt(Board(Rules.grid(20, mode="lit-only"), lights), 2**30)
    list(attempt.begin())
    total = 0
    for _ in islice(attempt.search(None, shortest=True), 200):
        total += len(calls)
        calls.clear()
    assert total > 200


def test_a_lock_is_opened_in_long_runs():
    rules = Rules.from_wiring({"a": ["a"], "b": ["b"]}, states=7, goal=[2, 5], mode="bounded")
    assert str(unlit.solve(Board(rules))).startswith("b×5, a×2")
