"""Each method, and each kernel, against a look at every solution."""

import random
from itertools import count
from math import inf

import numpy as np
import pytest

import unlit
from unlit import Board, Rules
from unlit.engine import watch
from unlit.engine.problem import problem_for
from unlit.engine.search import arrays, compiled, enumeration, plan
from unlit.engine.search.arrays import combine
from unlit.engine.search.colours import pairs
from unlit.engine.search.colours.sides import Entries
from unlit.engine.search.colours.split import colours_of
from unlit.engine.search.information_sets import by_information_sets
from unlit.engine.search.parts import parts_of
from unlit.engine.search.shifts import by_shifts
from unlit.engine.search.state import Notes, Search
from unlit.engine.search.transform import Columns, Counts, transform
from unlit.engine.vectors import as_vector
from unlit.engine.work import finish

from published import ALL_ON_PAR
from reference import check_solution, random_board, random_wiring

METHODS = {
    "enumeration": lambda search: enumeration.by_enumeration(search, enumeration.compare),
    "compiled enumeration": lambda search: enumeration.by_enumeration(search, arrays.compare),
    "information sets": lambda search: by_information_sets(
        search, enumeration.compare, 1e-7, inf, inf
    ),
    "compiled information sets": lambda search: by_information_sets(
        search, arrays.compare, 1e-9, inf, inf
    ),
}


def largest_part(rules):
    return finish(parts_of(problem_for(rules)))[-1]


def check_method(method, part, start, **options):
    space, start = part.space, start & part.mask
    every = list(space.span(part.rows, start))
    assert len(set(every)) == part.size
    par = min(map(space.cost, every))

    search = Search(part, start, **options)
    finish(method(search))
    assert (search.count, search.bound) == (par, par)
    assert search.best in every

    again = Search(part, search.best, wants_ties=True, **options)
    finish(method(again))
    assert set(again.ties) == {presses for presses in every if space.cost(presses) == par}


def some_presses(rules, rng):
    presses = [rng.randrange(rules.states) for _ in rules.buttons]
    return as_vector(unlit.model.values.Values.of(rules.buttons, rules.states, presses))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("states", "spare"), [(2, 10), (3, 6), (4, 4), (6, 3), (12, 2), (64, 1)])
@pytest.mark.parametrize("two_way", [False, True])
@pytest.mark.slow
def test_general_methods(method, states, spare, two_way):
    rng = random.Random(states)
    for buttons in (spare + 2, 2 * spare + 1, 31, 32, 33, 63, 64, 65):
        rules = random_wiring(rng, buttons - spare, buttons, states, two_way=two_way)
        if largest_part(rules).size < 20_000:
            check_method(METHODS[method], largest_part(rules), some_presses(rules, rng))


@pytest.mark.parametrize(("states", "spare"), [(3, 8), (4, 6), (5, 6), (6, 5), (12, 3), (16, 3)])
@pytest.mark.parametrize("two_way", [False, True])
def test_the_shift_transform(states, spare, two_way):
    rng = random.Random(states)
    for buttons in (spare + 1, spare + 3, 40):
        rules = random_wiring(rng, buttons - spare, buttons, states, two_way=two_way)
        if largest_part(rules).size < 50_000:
            check_method(by_shifts, largest_part(rules), some_presses(rules, rng))


@pytest.mark.parametrize("spare", [1, 3, 4, 7, 10, 13, 16, 17])
@pytest.mark.parametrize("buttons", [63, 64, 65, 257])
@pytest.mark.slow
def test_the_transform(spare, buttons):
    rng = random.Random(spare)
    rules = random_wiring(rng, buttons - spare, buttons)
    check_method(transform, largest_part(rules), some_presses(rules, rng))


@pytest.mark.parametrize("buttons", [32_766, 32_767, 32_768, 70_000])
def test_counts_past_16_bits(buttons):
    rng = random.Random(buttons)
    rows = [rng.getrandbits(buttons) for _ in range(8)] + [(1 << buttons) - 1]
    for start in (0, rng.getrandbits(buttons)):
        counts = Counts(Columns(rows, rows[-1]), start)
        every = counts.within(2**30, [(0, 512)], lambda: buttons)
        found = np.hstack([np.stack(hits[:2]) for hits in every])
        expected = [[n, (combine(rows, n) ^ start).bit_count()] for n in range(512)]
        assert found.T.tolist() == expected


def by_colours(search):
    return pairs.by_colours(search, finish(colours_of(search.part)))


@pytest.mark.parametrize("size", [(19, 19), (23, 23), (16, 16), (33, 33), (19, 39), (23, 11)])
def test_the_colour_split(size):
    rules, rng = Rules.grid(*size), random.Random(1)
    for _ in range(3):
        check_method(by_colours, largest_part(rules), some_presses(rules, rng))


@pytest.mark.parametrize("memory", [2**17, 2**19, 2**31])
@pytest.mark.parametrize("is_sifted", [False, True])
@pytest.mark.parametrize("size", [(30, 30), (62, 62), (64, 64), (29, 59)])
@pytest.mark.slow
def test_streaming_and_sifting_agree_with_the_transform(size, memory, is_sifted, monkeypatch):
    monkeypatch.setattr(pairs, "SMALL", 0 if is_sifted else 2**40)
    rules, rng = Rules.grid(*size), random.Random(2)
    part = largest_part(rules)
    for _ in range(4):
        start = some_presses(rules, rng) & part.mask
        whole, split = Search(part, start), Search(part, start, memory)
        finish(transform(whole))
        finish(by_colours(split))
        assert split.bound <= whole.count <= split.count
        assert split.is_done or memory < 2**19  # lists that are too short may give up the proof,
        assert split.count < start.bit_count()  # but only after they have got somewhere
        assert split.bound > 0.8 * whole.count


@pytest.mark.parametrize(
    "rules",
    [Rules.grid(20, pattern="square"), Rules.grid(15, pattern="lines"), Rules.grid(12, wrap=True)],
)
def test_the_planned_search_of_other_rules_agrees_with_the_transform(rules):
    part, rng = largest_part(rules), random.Random(1)
    for _ in range(5):
        start = some_presses(rules, rng) & part.mask
        whole, planned = Search(part, start), Search(part, start)
        finish(transform(whole))
        finish(compiled.complete(planned))
        assert (planned.count, planned.bound) == (whole.count, whole.count)


@pytest.mark.parametrize("size", [19, 33])
def test_the_sieve_loses_nothing_that_it_claims_to_cover(size, monkeypatch):
    monkeypatch.setattr(pairs, "SMALL", 0)
    rules = Rules.grid(size)
    part = largest_part(rules)
    search = Search(part, some_presses(rules, random.Random(1)) & part.mask)
    finish(by_colours(search))
    colours = finish(colours_of(part))
    lists = pairs._lists(
        search, finish(pairs._plain_tables(part, colours)), search.best, 16, Notes()
    )
    for lightest in lists:
        finish(lightest.collect())
    sweeps = pairs._sweeps(search, search.best, lists, is_sifted=True)
    for swept, other in zip(sweeps, colours[::-1], strict=True):
        mask, covers = other[0].mask | other[1].mask, swept.sieve.covers
        every = part.space.span(part.rows, search.best)
        expected = {presses for presses in every if (presses & mask).bit_count() <= covers}
        xs, ys = (
            Entries(np.arange(s.size), np.zeros(s.size, np.int32)) for s in (swept.x, swept.y)
        )
        search.wants_ties = True
        found, _ = swept._run(swept.x, swept.y, xs, ys, swept.sieve, covers)
        assert set(found) == expected != set()


def test_independent_parts_are_searched_apart():
    rng = random.Random(1)
    pieces = [random_wiring(rng, 6, 18) for _ in range(8)]
    boards = [unlit.deal(piece, seed=1) for piece in pieces]
    wired = {
        (n, b): [(n, x) for x in p.changes(b)] for n, p in enumerate(pieces) for b in p.buttons
    }
    lights = {(n, x): board[x] for n, board in enumerate(boards) for x in board.rules.lights}
    whole = Board(Rules.from_wiring(wired, list(lights)), lights)
    assert max(len(part.rows) for part in finish(parts_of(problem_for(whole.rules)))) <= 13
    solution = unlit.solve(whole)
    assert solution.minimal
    assert solution.count == sum(unlit.solve(board).count for board in boards)


@pytest.fixture
def ticking(monkeypatch):
    """A clock that moves on a second each time that it is read."""
    plan.KERNELS.load()
    ticks = count(1)
    monkeypatch.setattr(watch, "monotonic", lambda: next(ticks))


@pytest.mark.usefixtures("ticking")
@pytest.mark.parametrize("size", [39, 61, 65])
@pytest.mark.slow
def test_a_search_that_is_cut_short_encloses_the_par(size):
    board = Board.all_on(Rules.grid(size))
    found = [unlit.solve(board, time_limit=2**n) for n in range(16)]
    for solution in found:
        assert board.press(solution.presses).is_solved
        assert solution.lower_bound <= ALL_ON_PAR[size - 1] <= solution.count
    assert not found[0].minimal
    assert found[-1].minimal


@pytest.mark.usefixtures("ticking")
@pytest.mark.parametrize("states", [2, 3, 6])
def test_every_report_encloses_the_par(states):
    rules = random_wiring(
        random.Random(3),
        {2: 60, 3: 20, 6: 9}[states],
        {2: 86, 3: 33, 6: 17}[states],
        states,
        "same",
    )
    reports = []
    par = unlit.solve(
        random_board(rules, random.Random(1)), time_limit=0, progress=reports.append
    ).count
    assert len({report.best.count for report in reports}) > 1
    for report in reports:
        assert report.best.lower_bound <= par <= report.best.count
    check_solution(reports[len(reports) // 2].best)


def test_ctrl_c_carries_the_best_solution():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(unlit.Interrupted) as raised:
        unlit.solve(unlit.deal(Rules.grid(123), seed=1), progress=interrupt)
    check_solution(raised.value.solution)
    assert not raised.value.solution.minimal


def test_listing_that_cannot_finish_says_so():
    with pytest.raises(TimeoutError):
        next(unlit.shortest_solutions(Board.all_on(Rules.grid(123)), time_limit=1e-9))
