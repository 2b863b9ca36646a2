"""Symmetry, integer programs and checkpoints, each held to the plain search."""

import random
import subprocess
import sys
from functools import partial
from itertools import islice
from math import inf

import pytest

import unlit
from unlit import Board, Rules
from unlit.engine.problem import problem_for
from unlit.engine.search import arrays, enumeration, plan, symmetry, transform
from unlit.engine.search.annealing import anneal
from unlit.engine.search.checkpoint import Checkpoint
from unlit.engine.search.colours import pairs
from unlit.engine.search.colours.split import colours_of
from unlit.engine.search.information_sets import by_information_sets
from unlit.engine.search.integer_program import by_integer_program
from unlit.engine.search.parts import parts_of
from unlit.engine.search.shifts import by_shifts
from unlit.engine.search.state import Search
from unlit.engine.vectors import as_vector
from unlit.engine.work import finish
from unlit.model.values import Values

from published import ALL_ON_PAR
from reference import check_solution, checked_par


def search_from(rules, presses, **options):
    part = finish(parts_of(problem_for(rules)))[-1]
    start = as_vector(Values.of(rules.buttons, rules.states, presses))
    return Search(part, start & part.mask, **options)


def random_presses(rules, rng):
    return [rng.randrange(rules.states) for _ in rules.buttons]


def by_colours(search):
    return pairs.by_colours(search, finish(colours_of(search.part)))


def par_by(method, search):
    finish(method(search))
    problem = search.part.problem
    assert problem.effect(search.best) == problem.effect(search.start)
    assert search.bound == search.count == search.part.space.cost(search.best)
    return search.count


LIKE_CELLS = {
    "mirror": lambda row, column, last: (row, min(column, last - column)),
    "half-turn": lambda row, column, last: min((row, column), (last - row, last - column)),
    "diagonal": lambda row, column, last: tuple(sorted((row, column))),
    "all": lambda row, column, last: tuple(sorted(min(n, last - n) for n in (row, column))),
}


def symmetric_presses(size, kind, seed):
    cells = (LIKE_CELLS[kind](r, c, size - 1) for r in range(size) for c in range(size))
    return [random.Random(f"{seed} {cell}").randrange(2) for cell in cells]


@pytest.fixture
def small_blocks(monkeypatch):
    """So that symmetry is used on boards that the general search finishes at once."""
    monkeypatch.setattr(symmetry, "_FEWEST_LOW_BITS", 7)
    monkeypatch.setattr(symmetry, "_FEWEST_HIGH_BITS", 2)
    monkeypatch.setattr(transform, "_BLOCK_VECTORS", (8,))


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("kind", LIKE_CELLS)
@pytest.mark.parametrize(
    ("size", "method", "memory"),
    [
        (19, transform.transform, 2**30),
        (30, transform.transform, 2**30),
        (39, by_colours, 2**30),
        (47, by_colours, 2**19),
    ],
)
@pytest.mark.slow
def test_the_symmetric_search_agrees_with_the_general_one(size, method, memory, kind, monkeypatch):
    for seed in range(2):
        new = partial(search_from, Rules.grid(size), symmetric_presses(size, kind, seed))
        symmetric, general = new(memory=memory), new()
        par = par_by(method, symmetric)
        with monkeypatch.context() as patch:
            patch.setattr(symmetry, "_FEWEST_LOW_BITS", 99)
            assert par == par_by(method, general)
        if method is transform.transform:
            assert symmetric.outlook.done < 0.8 * general.outlook.done


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("kind", LIKE_CELLS)
@pytest.mark.slow
def test_the_searched_blocks_and_their_images_are_every_entry_once(kind):
    search = search_from(Rules.grid(39), symmetric_presses(39, kind, 1))
    colours, moves = finish(colours_of(search.part)), finish(symmetry.symmetries_of(search, 16))
    sides = finish(pairs._tables(search.part, colours, search.start, moves))
    assert sides[0].blocks.size < 0.7 * 2**16
    for lightest in pairs._lists(search, sides, search.start, 16, search.notes):
        finish(lightest.collect())
        rows, mask = lightest.side.rows, lightest.side.columns.mask
        counts = [
            (presses & mask).bit_count() for presses in search.part.space.span(rows, search.start)
        ]
        indices = lightest.entries.indices.tolist()
        assert len(set(indices)) == len(indices) == sum(n < lightest.ceiling for n in counts) > 0
        found = [((arrays.combine(rows, n) ^ search.start) & mask).bit_count() for n in indices]
        assert found == lightest.entries.counts.tolist()


def sparse_wiring(rng, lights, states, amounts=(1,), **keywords):
    buttons = {
        button: {light: rng.choice(amounts) for light in rng.sample(range(lights), 3)}
        for button in range(2 * lights)
    }
    return Rules.from_wiring(buttons, range(lights), states=states, **keywords)


@pytest.mark.parametrize(("states", "lights"), [(2, 14), (3, 8), (4, 6), (6, 4)])
@pytest.mark.parametrize("two_way", [False, True])
@pytest.mark.slow
def test_the_integer_program_and_annealing_agree_with_enumeration(states, lights, two_way):
    rng = random.Random(states)
    for amounts in [(1,), (1, -1, 2)] * 2:
        rules = sparse_wiring(rng, lights, states, amounts, two_way=two_way)
        new = partial(search_from, rules, random_presses(rules, rng))
        par = par_by(partial(enumeration.by_enumeration, comparison=enumeration.compare), new())
        assert par_by(by_integer_program, new()) == par
        annealed = new()
        finish(anneal(annealed, 0.01))
        effect = annealed.part.problem.effect
        assert effect(annealed.best) == effect(annealed.start)
        assert par <= annealed.count <= par + 2 * (states - 1)


@pytest.mark.slow
def test_a_sparse_wiring_is_planned_as_an_integer_program_which_can_be_stopped():
    def stop(report):
        if "integer program" in report.stage and report.best.lower_bound > first_bound:
            raise KeyboardInterrupt

    board = unlit.deal(sparse_wiring(random.Random(1), 100, 2), seed=1)
    first_bound = unlit.solve(board, shortest=False).lower_bound + 2
    with pytest.raises(unlit.Interrupted) as raised:
        unlit.solve(board, time_limit=0, progress=stop)
    check_solution(raised.value.solution)


def information_sets(search):
    return by_information_sets(search, enumeration.compare, 1e-7, inf, inf)


RESUMED = {
    "plain enumeration": (
        Rules.grid(19),
        partial(enumeration.by_enumeration, comparison=enumeration.compare),
    ),
    "compiled enumeration": (
        Rules.grid(30),
        partial(enumeration.by_enumeration, comparison=arrays.compare),
    ),
    "information sets": (sparse_wiring(random.Random(1), 30, 2), information_sets),
    "transform": (Rules.grid(30), transform.transform),
    "shifts": (sparse_wiring(random.Random(1), 10, 3), by_shifts),
    "colours": (Rules.grid(47), by_colours),
}


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("name", RESUMED)
@pytest.mark.parametrize("is_symmetric", [False, True])
@pytest.mark.slow
def test_a_search_that_is_stopped_again_and_again_ends_the_same(
    name, is_symmetric, tmp_path, monkeypatch
):
    rules, method = RESUMED[name]
    monkeypatch.setattr(transform, "_JOB_SOLUTIONS", 2**12)
    monkeypatch.setattr(arrays, "_JOB_BYTES", 2**20)
    monkeypatch.setattr("unlit.engine.search.shifts._JOB_DIGITS", 9)
    monkeypatch.setattr(pairs, "SMALL", 0)
    rng, side = random.Random(name), rules.lights.rows
    presses = random_presses(rules, rng)
    if is_symmetric and side > 1:
        presses = symmetric_presses(side, "all", 1)
    new = partial(search_from, rules, presses, memory=2**18)
    par = par_by(method, new())
    length = sum(1 for _ in method(new()))
    runs, search = 0, new()
    while not search.is_done and runs < 200:
        runs, search = runs + 1, new()
        work = Checkpoint(tmp_path / "saved", b"board").keeping([search], method(search))
        list(islice(work, rng.randint(1, max(8, length // 3))))
        work.close()
        assert search.bound <= par <= search.count
    assert (search.count, search.bound, runs > 2) == (par, par, True)


@pytest.mark.slow
def test_a_checkpoint_survives_a_killed_process(tmp_path):
    path, size = tmp_path / "search.npz", 65
    script = f"""
import unlit, unlit.engine.search.checkpoint as checkpoint
checkpoint._SAVE_EVERY, checkpoint._SEARCHING_TO_SAVING = 0, 2
save = checkpoint.Checkpoint._save
def save_and_tell(self, searches):
    save(self, searches)
    print(len(searches[0].notes.lists), flush=True)
checkpoint.Checkpoint._save = save_and_tell
unlit.solve(unlit.Board.all_on(unlit.Rules.grid({size})), time_limit=0, checkpoint={str(path)!r})
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        next(line for line in process.stdout if int(line) >= 2)
        process.kill()
    board = Board.all_on(Rules.grid(size))
    assert checked_par(board, time_limit=0, checkpoint=path) == ALL_ON_PAR[size - 1]


def test_a_foreign_checkpoint_is_refused_and_left_alone(tmp_path, monkeypatch):
    path, board = tmp_path / "search.npz", Board.all_on(Rules.grid(19))
    unlit.solve(board, checkpoint=path)
    saved = path.read_bytes()
    with pytest.raises(unlit.BadInput, match=r"another board.*with checkpoint="):
        unlit.solve(board.press("A1"), checkpoint=path)
    with monkeypatch.context() as patch:
        patch.setattr("unlit.engine.search.checkpoint._FORMAT", "notes 99")
        unlit.solve(board, checkpoint=tmp_path / "later")
    with pytest.raises(unlit.BadInput, match="a later release"):
        unlit.solve(board, checkpoint=tmp_path / "later")
    assert path.read_bytes() == saved
    for spoilt in (b"", b"my notes", saved[:-40], saved.replace(b'"bound": ', b'"bound":9')):
        path.write_bytes(spoilt)
        with pytest.raises(unlit.BadInput, match="not a checkpoint"):
            unlit.solve(board, checkpoint=path)
        assert path.read_bytes() == spoilt


def test_a_search_that_is_cut_short_says_how_long_a_proof_may_take():
    def stop(report):
        if report.stage.startswith("listing"):
            assert 0 <= report.share < 1
            assert report.estimate > 0
            raise KeyboardInterrupt

    plan.KERNELS.load()
    with pytest.raises(unlit.Interrupted) as raised:
        unlit.solve(unlit.deal(Rules.grid(79), seed=1), time_limit=0, progress=stop)
    assert raised.value.solution.proof_estimate > 0
    assert unlit.solve(Board.all_on(Rules.grid(19))).proof_estimate is None
