import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import unlit
from unlit import Board, Rules
from unlit.engine.algebra import polynomials as plain
from unlit.engine.algebra.echelon import Dense, Echelon, span_size
from unlit.engine.algebra.rectangle import KERNELS, Rectangle
from unlit.engine.algebra.sparse import DecisionOrder, Sparse
from unlit.engine.dice import Dice
from unlit.engine.problem import Matrix, problem_for
from unlit.engine.vectors import as_vector, space_of
from unlit.engine.work import finish
from unlit.model.board import effect
from unlit.model.values import Values

from reference import checked_par, random_board

WIDTHS = [1, 2, 7, 8, 9, 63, 64, 65, 127, 128, 129, 255, 256, 257, 300, 513]


@given(st.sampled_from([2, 3, 4, 6, 12]), st.integers(1, 25), st.integers(1, 25), st.randoms())
def test_a_chase_agrees_with_full_elimination(states, lights, buttons, rng):
    space = space_of(states)
    links = {
        button: {
            light: rng.randrange(1, states)
            for light in rng.sample(range(lights), rng.randint(0, min(4, lights)))
        }
        for button in range(buttons)
    }
    matrix = Matrix.of(links, range(lights))

    def image(presses):
        times = space.digits(presses, buttons)
        sums = (sum(times[b] * links[b].get(light, 0) for b in links) for light in range(lights))
        return space.from_digits(bytes(total % states for total in sums))

    def vector(size):
        return space.from_digits(bytes(rng.randrange(states) for _ in range(size)))

    dense = finish(Dense.reduce(space, matrix))
    sparse = finish(Sparse.reduce(space, matrix, finish(DecisionOrder.plan(space, matrix))))
    reachable, any_change = image(vector(buttons)), vector(lights)
    assert image(sparse.solve(reachable)) == image(dense.solve(reachable)) == reachable
    assert (sparse.solve(any_change) is None) == (dense.solve(any_change) is None)
    for one, other in ((dense, sparse), (finish(dense.transposed()), finish(sparse.transposed()))):
        mine, theirs = (finish(Echelon.of(space, algebra.quiet())) for algebra in (one, other))
        assert span_size(space, mine.rows) == span_size(space, theirs.rows) == other.quiet_count
        assert not any(map(mine.reduce, theirs.rows))


@given(st.integers(1, 24), st.integers(1, 24), st.randoms())
@pytest.mark.slow
def test_polynomials_agree_with_the_matrix(rows, columns, rng):
    rules = Rules.grid(rows, columns)
    problem = problem_for(rules)
    fast, slow = Rectangle(rows, columns), finish(Dense.reduce(problem.space, problem.matrix))
    assert fast.generators == slow.generators
    quiet = finish(Echelon.of(problem.space, fast.quiet()))
    assert len(quiet.rows) == slow.generators
    assert not any(map(quiet.reduce, slow.quiet()))
    lights = random_board(rules, rng).lights
    if found := fast.solve_packed(lights.data):
        presses = Values(rules.buttons, 2, found[0])
        assert (effect(rules, presses), found[1]) == (lights, len(presses))
    else:
        assert slow.solve(as_vector(lights)) is None
        witness = Values(rules.lights, 2, fast.witness(lights.data))
        assert not effect(rules, witness)
        assert witness.dot(lights) == 1


@pytest.mark.parametrize("columns", WIDTHS)
def test_the_row_kernels_agree_with_plain_integers(columns):
    compiled, rng = KERNELS.load(), random.Random(columns)
    for rows in (1, 2, 37):
        lights = random_board(Rules.grid(rows, columns), rng).lights.data
        row = random_board(Rules.grid(1, columns), rng).lights.data
        value, modulus = rng.getrandbits(rows * columns), rng.getrandbits(columns) | 1 << columns
        for name, *args in [
            ("count", lights),
            ("residue", lights, columns),
            ("chase", lights, columns, row),
            ("polynomial", row, columns),
            ("apply", modulus, row, columns),
            ("apply", 0, row, columns),
            ("euclid", value, modulus),
            ("euclid", modulus << 70, modulus << 3),
        ]:
            assert getattr(compiled, name)(*args) == getattr(plain, name)(*args)


@pytest.mark.parametrize("size", [(2999, 2999), (1, 50_000), (50_000, 2), (3000, 1001)])
def test_large_rectangles(size):
    rules = Rules.grid(*size)
    board = unlit.deal(rules, seed=1)
    assert board.press(unlit.solve(board, shortest=False).presses).is_solved


def test_a_large_impossible_board_has_a_proof():
    rules = Rules.grid(2999)
    board = Board(rules, Dice(1).presses(rules.lights, 2))
    with pytest.raises(unlit.Unsolvable) as raised:
        unlit.solve(board)
    weights = raised.value.proof.weights
    assert not effect(rules, weights)  # the wiring is symmetric
    assert weights.dot(board.lights) == 1


@pytest.mark.parametrize(
    "rules",
    [
        Rules.grid(60, 45, pattern="knight"),
        Rules.grid(60, 45, wrap=True, goal="same"),
        Rules.grid(
            60, 45, holes=[divmod(p, 45) for p in random.Random(1).sample(range(2700), 270)]
        ),
        Rules.grid(40, 45, pattern="random", seed=1),
        Rules.grid(29, 29, states=3),
        Rules.grid(17, 14, states=12, goal="same"),
        Rules.grid(15, 15, pattern="lines"),
        Rules.hexagon(12, states=4),
        Rules.cube(8),
    ],
    ids=range(9),
)
@pytest.mark.slow
def test_large_sparse_rules(rules):
    assert checked_par(unlit.deal(rules, seed=1), shortest=False) is not None
    for seed in range(3):
        checked_par(random_board(rules, random.Random(seed)), shortest=False)


def test_rules_are_reduced_once_in_a_bounded_cache():
    first = problem_for(Rules.grid(6, 4))
    assert problem_for(Rules.grid(6, 4)) is first
    for length in range(1, 140):
        problem_for(Rules.grid(1, length))
    assert problem_for(Rules.grid(6, 4)) is not first
