"""Seeded random floors, with the pattern `self` and two states, in the default time limit."""

import random
from collections.abc import Iterator
from functools import partial
from statistics import median

from measuring import Result, clock, timed

import unlit
from unlit import Board, Rules, Solution, Undecided, Unsolvable


def walks() -> Iterator[Result]:
    for size, count, target in ((5, 200, 200), (6, 100, 98), (7, 20, 10)):
        floors = [floor(size, seed) for seed in range(count)]
        yield settled(f"Walk, random {size}x{size}", floors, target)
    yield large([floor(20, seed) for seed in range(10)])
    yield settled("Once, 10x10 with 10 holes", [once(10, seed) for seed in range(1000)], 950)


def floor(size: int, seed: int) -> Board:
    rng = random.Random(seed)
    rules = Rules.grid(size, mode="walk", at=(rng.randrange(size), rng.randrange(size)))
    return Board(rules, [rng.randrange(2) for _ in rules.lights])


def once(size: int, seed: int) -> Board:
    at, *holes = random.Random(seed).sample(list(Rules.grid(size).lights), 1 + size * size // 10)
    rules = Rules.grid(size, mode="walk", at=at, holes=holes, once=True)
    return Board(rules, [cell != at for cell in rules.lights])


def settled(work: str, floors: list[Board], target: int) -> Result:
    runs = [timed(partial(_answer, board)) for board in floors]
    times = [seconds for seconds, _ in runs]
    proven = sum(isinstance(answer, Solution) and answer.minimal for _, answer in runs)
    impossible = sum(isinstance(answer, Unsolvable) for _, answer in runs)
    return Result(
        work,
        f"median {clock(median(times))}, slowest {clock(max(times))}",
        "30 s each",
        f"{proven} of {len(floors)} proven" + (f", {impossible} impossible" if impossible else ""),
        str(target),
        proven + impossible >= target,
    )


def large(floors: list[Board]) -> Result:
    runs = [timed(partial(_answer, board)) for board in floors]
    found = [answer for _, answer in runs if isinstance(answer, Solution)]
    slowest = max(seconds for seconds, _ in runs)
    steps, bound = median(walk.count for walk in found), median(walk.lower_bound for walk in found)
    return Result(
        "Walk, random 20x20",
        f"slowest {clock(slowest)}",
        f"median {steps:.0f} steps, bound {bound:.0f}",
        f"{len(found)} of {len(floors)} found",
        "all, in 2 s",
        len(found) == len(floors) and slowest <= 2,
    )


def _answer(board: Board) -> Solution | Unsolvable | Undecided:
    try:
        solution = unlit.solve(board)
    except (Unsolvable, Undecided) as answer:
        return answer
    assert board.press(*solution.moves).is_solved
    return solution
