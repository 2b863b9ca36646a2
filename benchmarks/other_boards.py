"""Boards that are not classic: sparse wirings, and grids with more than two states."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import islice

import peers
from measuring import Result, checked, faster, timed, within

import unlit
from unlit import Board, Rules
from unlit.engine.problem import problem_for
from unlit.engine.search import arrays, estimates, plan
from unlit.engine.search.enumeration import by_enumeration
from unlit.engine.search.parts import parts_of
from unlit.engine.search.state import Search
from unlit.engine.work import finish

EQUAL_TIME = 8.0  # seconds
TIMED_JOBS = 300  # of the enumeration, from whose pace the whole of it is reckoned


def sparse_wiring(lights: int, states: int) -> Board:
    rng = random.Random(1)
    buttons = {button: rng.sample(range(lights), 3) for button in range(2 * lights)}
    return unlit.deal(Rules.from_wiring(buttons, range(lights), states=states), seed=1)


def wirings() -> Iterator[Result]:
    plan.HIGHS.load()
    for lights in (35, 60):
        board = sparse_wiring(lights, 3)
        ours, solution = timed(partial(unlit.solve, board, time_limit=0))
        theirs = peers.highs(board, cap=600)
        assert checked(solution).count == theirs.count == theirs.bound
        work = f"Shortest, sparse wiring of {lights}, 3 states"
        yield within(work, ours, "HiGHS alone", theirs.seconds, 1.5)
    for lights in (70, 100, 200):
        work = f"Bound and answer in {EQUAL_TIME:g} s, sparse wiring of {lights}"
        if row := peers.skipped(work, "OR-Tools"):
            yield row
            continue
        board = sparse_wiring(lights, 2)
        ours = checked(unlit.solve(board, time_limit=EQUAL_TIME), is_shortest=False)
        others = {
            "HiGHS": peers.highs(board, EQUAL_TIME),
            "CP-SAT": peers.cp_sat(board, EQUAL_TIME),
        }
        shortest = min(other.count for other in others.values())
        highest = max(other.bound for other in others.values())
        assert ours.lower_bound <= shortest
        assert highest <= ours.count
        yield Result(
            work,
            f"{ours.lower_bound} to {ours.count}",
            "; ".join(f"{name}: {other}" for name, other in others.items()),
            f"{ours.lower_bound / highest:.0%} of the better bound",
            "95%, and no longer",
            ours.count <= shortest and ours.lower_bound >= 0.95 * highest,
        )


def states() -> Iterator[Result]:
    for size, wrap, count in ((23, False, 4), (24, False, 5), (12, True, 4), (10, True, 6)):
        board = unlit.deal(Rules.grid(size, wrap=wrap, states=count), seed=1)
        ours, solution = timed(partial(unlit.solve, board, time_limit=0), 3)
        checked(solution)
        work = f"Shortest, {'wrapped ' if wrap else ''}{size}x{size} with {count} states"
        yield faster(work, ours, "compiled enumeration, reckoned", _enumeration_seconds(board), 8)


def _enumeration_seconds(board: Board) -> float:
    (part,) = finish(parts_of(problem_for(board.rules)))
    start = int.from_bytes(unlit.solve(board, shortest=False).presses.data, "little")
    search = Search(part, start & part.mask)
    work = by_enumeration(search, arrays.compare)
    list(islice(work, 10))  # its table is made once
    before = search.outlook.done
    seconds, _ = timed(lambda: list(islice(work, TIMED_JOBS)))
    listed = (search.outlook.done - before) / estimates.compiled_step(part)
    return seconds * part.size / listed
