from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import unlit
from unlit import Board, Rules
from unlit.engine.eliminate import eliminating
from unlit.engine.work import finish

import published
from reference import check_proof, plus_wiring


def replayed(matrix, steps, states):
    rows = [list(row) for row in matrix]
    for kind, i, *rest in steps:
        if kind == "swap":
            rows[i], rows[rest[0]] = rows[rest[0]], rows[i]
        elif kind == "scale":
            assert rest[0] % states
            rows[i] = [entry * rest[0] % states for entry in rows[i]]
        else:
            j, k = rest
            assert (kind, i == j) == ("add", False)
            rows[i] = [(a + k * b) % states for a, b in zip(rows[i], rows[j], strict=True)]
    return rows


def check_reduced(rows):
    leads = [next((c for c, entry in enumerate(row[:-1]) if entry), None) for row in rows]
    pivots = [lead for lead in leads if lead is not None]
    assert leads[: len(pivots)] == sorted(set(pivots))
    for number, pivot in enumerate(pivots):
        assert [row[pivot] for row in rows] == [int(n == number) for n in range(len(rows))]


def brute_force(rows, states):
    return {
        presses
        for presses in product(range(states), repeat=len(rows[0]) - 1)
        if all(sum(map(int.__mul__, presses, row)) % states == row[-1] for row in rows)
    }


def read_off(work):
    states = work.board.rules.states
    if work.presses is None:
        return set()
    vectors = [
        [each.get(b, 0) for b in work.buttons] for each in (work.presses, *work.quiet_patterns)
    ]
    return {
        tuple(
            sum(map(int.__mul__, (1, *times), column)) % states
            for column in zip(*vectors, strict=True)
        )
        for times in product(range(states), repeat=len(work.free))
    }


@st.composite
def systems(draw):
    """A board, and the matrix that it should have."""
    states = draw(st.sampled_from([2, 3, 5, 7]))
    height, width = draw(st.integers(1, 5)), draw(st.integers(1, 6 if states < 5 else 3))

    def lists(items, size):
        return st.lists(items, min_size=size, max_size=size)

    amounts = draw(lists(lists(st.integers(-states, states), width), height))
    lights = draw(lists(st.integers(0, states - 1), height))
    goal = draw(lists(st.sampled_from([*range(states), "any"]), height))
    locked = draw(st.sets(st.integers(0, width - 1), max_size=1))
    assume(set(goal) != {"any"})
    keywords = {"goal": goal, "locked": list(locked), "two_way": draw(st.booleans())}
    matrix = [
        [a % states for b, a in enumerate(row) if b not in locked] + [(wanted - now) % states]
        for row, now, wanted in zip(amounts, lights, goal, strict=True)
        if wanted != "any"
    ]
    return Board(Rules.from_matrix(amounts, states=states, **keywords), lights), matrix


@pytest.mark.slow
@settings(max_examples=200)
@given(systems())
def test_the_steps_reach_the_reduced_form_whose_solutions_are_the_brute_forces(system):
    board, matrix = system
    states, work = board.rules.states, unlit.eliminate(board)
    assert work.matrix == matrix
    assert replayed(matrix, work.steps, states) == work.reduced
    check_reduced(work.reduced)
    solutions = brute_force(matrix, states)
    assert brute_force(work.reduced, states) == read_off(work) == solutions
    if solutions:
        assert board.press(work.presses).is_solved
    else:
        weights = [work.proof.get(light, 0) for light in work.lights]
        sums = [sum(map(int.__mul__, weights, c)) % states for c in zip(*matrix, strict=True)]
        assert (any(sums[:-1]), sums[-1] != 0) == (False, True)
    assert str(work).count("now says") <= len(work.steps) == len(list(work.sentences()))


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_the_squares_have_the_published_nullity_and_par(size):
    wiring = plus_wiring(size, size)
    matrix = [[int(light in changed) for changed in wiring] + [1] for light in range(size * size)]
    work = unlit.eliminate(Board.all_on(Rules.grid(size)))
    assert replayed(matrix, work.steps, 2) == work.reduced
    check_reduced(work.reduced)
    assert len(work.free) == published.NULLITY[size - 1]
    assert min(map(sum, read_off(work))) == published.ALL_ON_PAR[size - 1]


def test_it_goes_on_from_any_steps_that_a_student_has_taken():
    board = Board(Rules.grid(2, 3, states=5), "123/401")
    own = [("swap", 0, 5), ("scale", 2, 3), ("add", 0, 4, 2)]
    work = finish(eliminating(board, own))
    assert work.steps[:3] == own
    assert replayed(work.matrix, work.steps, 5) == work.reduced
    check_reduced(work.reduced)


def test_under_the_goal_same_the_equations_are_for_a_state_that_can_be_reached():
    rules = Rules.from_wiring({"a": ["x"]}, ["x", "y", "z"], states=3, goal="same")
    work = unlit.eliminate(Board(rules, [1, 2, 2]))
    assert (work.matrix, work.presses) == ([[1, 1], [0, 0], [0, 0]], {"a": 1})
    assert "equations are for 2" in " ".join(str(work).split())
    check_proof(unlit.eliminate(Board(rules, [0, 1, 2])).proof)


def test_each_step_says_what_it_is_for():
    rules = Rules.from_wiring({"a": {"y": 2}, "b": {"x": 1, "y": 1}}, ["x", "y"], states=3)
    assert list(unlit.eliminate(Board(rules)).sentences()) == [
        "Swap rows 1 and 2, so that row 1 starts with a.",
        "Multiply row 1 by 2, so that the entry for a is 1.",
        "Add row 2 to row 1, to clear b from it.",
    ]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (Rules.grid(2, states=4), "4 is not prime"),
        (Rules.grid(2, mode="lit-only"), "mode lit-only"),
        (Rules.grid(2, 13), "26 lights, and the limit is 25"),
        (Rules.from_matrix([[1] * 26]), "26 buttons, and the limit is 25"),
        (Rules.grid(1, 26, holes=["B1"]), "26 columns"),
    ],
)
def test_what_cannot_be_shown_is_refused_with_the_reason(rules, words):
    with pytest.raises(unlit.BadInput, match=words):
        unlit.eliminate(Board(rules))
