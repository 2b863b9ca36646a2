"""Measure unlit against its targets, and print the table of docs/performance.md.

python benchmarks/run.py [GROUP ...]
"""

import os
import random
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import peers
from measuring import Result, checked, faster, in_turn, random_solvable, timed, within
from modes import modes
from other_boards import states, wirings
from packs import packs
from records import records
from sweeps import sweeps
from walks import walks

import unlit
from unlit import Board, Rules
from unlit.engine.algebra import polynomials, rectangle
from unlit.engine.problem import forget, problem_for
from unlit.engine.search import plan
from unlit.engine.search.parts import parts_of
from unlit.engine.search.state import Search
from unlit.engine.search.transform import transform
from unlit.engine.work import finish
from unlit.formats.images import pbm

shortest = partial(unlit.solve, time_limit=0)
any_solution = partial(unlit.solve, shortest=False)


def small() -> Iterator[Result]:
    boards = [unlit.deal(seed=seed) for seed in range(3000)]
    work, peer = "Shortest, 5x5", "python-lightsout"
    if row := peers.skipped(work, peer):
        yield row
    else:
        ours, solutions = timed(lambda: [unlit.solve(board) for board in boards], 7)
        assert all(map(checked, solutions))
        theirs = peers.python_lightsout(boards)
        yield faster(work, ours / len(boards), peer, theirs / len(boards), 5)

    cached = {
        name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"
    }
    run = partial(subprocess.check_output, env=cached, text=True)
    solve = [Path(sys.executable).with_name("unlit"), "solve", str(boards[0])]
    outputs: list[str] = []
    ours, bare = in_turn(
        [lambda: outputs.append(run(solve)), lambda: run([sys.executable, "-c", "pass"])], 41
    )
    assert all(unlit.solve(boards[0]).verdict in output for output in outputs)
    yield within("A whole `unlit solve` process", ours, "`python -c pass`", bare, 6)


def solvers() -> Iterator[Result]:
    for size in (14, 16, 30):
        board, work = Board.all_on(Rules.grid(size)), f"Shortest, all-on {size}x{size}"
        if row := peers.skipped(work, "OR-Tools"):
            yield row
            continue
        ours, solution = timed(partial(shortest, board), 9)
        theirs = peers.cp_sat(board, cap=20)
        assert theirs.bound <= checked(solution).count <= theirs.count
        peer = "CP-SAT" if theirs.bound == theirs.count else "CP-SAT, stopped unproven"
        yield faster(work, ours, peer, theirs.seconds, 1000)


def searches() -> Iterator[Result]:
    for size in (39, 47):
        work = f"Shortest, random {size}x{size}"
        if row := peers.skipped(work, peers.C):
            yield row
            continue
        runs = [
            timed(partial(shortest, random_solvable(Rules.grid(size), seed))) for seed in range(21)
        ]
        assert all(checked(solution) for _, solution in runs)
        ours, solution = sorted(runs, key=lambda run: run[0])[10]
        theirs = peers.gray_code(solution.board, solution.count)
        yield faster(work, ours, "Gray code in C", theirs, 1000)


def far() -> Iterator[Result]:
    unit = "2^32 scores on one core", _one_transform()
    for size, target in ((79, 3), (95, 8)):
        ours, solution = timed(partial(shortest, Board.all_on(Rules.grid(size))), 3)
        checked(solution)
        yield within(f"Shortest, all-on {size}x{size}", ours, *unit, target)
    rules = Rules.grid(123)
    boards = (
        Board(rules).press(*random.Random(seed).sample(rules.buttons, 100)) for seed in range(9)
    )
    runs = [timed(partial(shortest, board)) for board in boards]
    assert all(checked(solution).count == 100 for _, solution in runs)
    yield within(
        "Shortest, 123x123 scrambled by 100 presses", sorted(t for t, _ in runs)[4], *unit, 0.25
    )


def _one_transform() -> float:
    board = random_solvable(Rules.grid(39))
    (part,) = finish(parts_of(problem_for(board.rules)))
    presses = int.from_bytes(any_solution(board).presses.data, "little")

    def whole() -> int:
        search = Search(part, presses & part.mask)
        finish(transform(search))
        return search.count + (presses & ~part.mask).bit_count()

    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    seconds, par = timed(whole, 5)
    os.sched_setaffinity(0, cores)
    assert (part.size, par) == (2**32, shortest(board).count)
    return seconds


def algebra() -> Iterator[Result]:
    holes = [divmod(place, 200) for place in random.Random(1).sample(range(40_000), 4000)]
    for name, options, target in [
        ("", {}, 5000),
        (" with knight moves", {"pattern": "knight"}, 5),
        (" wrapped", {"wrap": True}, 5),
        (" with 10% holes", {"holes": holes}, 5),
    ]:
        work = f"Any solution, 200x200{name}, nothing cached"
        if row := peers.skipped(work, peers.C):
            yield row
            continue
        board = random_solvable(Rules.grid(200, **options))
        ours, solution = timed(partial(any_solution, board), 5, before=forget)
        checked(solution, is_shortest=False)
        yield faster(work, ours, "M4RI", peers.m4ri(board), target)


_PEAK = """
import pathlib, re, sys, unlit
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
from unlit.engine.algebra import rectangle
rectangle.KERNELS.load()
before = peak()
unlit.solve(next(unlit.read(pathlib.Path(sys.argv[1]))).board, shortest=False)
print((peak() - before) * 1024)
"""


def huge() -> Iterator[Result]:
    for size in (10_000, 40_000):
        board, work = random_solvable(Rules.grid(size)), f"random {size:,}x{size:,}"
        ours, solution = timed(partial(any_solution, board), 5, before=forget)
        with patch.object(rectangle.Rectangle, "arithmetic", polynomials):
            theirs, plain = timed(partial(any_solution, board), 5, before=forget)
        assert checked(solution, is_shortest=False) == plain
        yield faster(f"Any solution, {work}", ours, "plain integers", theirs, 5)
        with TemporaryDirectory() as folder, (path := Path(folder, "board.pbm")).open("wb") as file:
            pbm.write(board.lights, file)
            file.flush()
            peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, path]))
        packed = len(board.lights.data)
        figures = f"{peak / 1e6:.0f} MB", f"the packed board: {packed / 1e6:g} MB"
        yield Result(
            f"Peak memory, {work}",
            *figures,
            f"{peak / packed:.2g} times that",
            "3",
            peak <= 3 * packed,
        )


GROUPS = {
    group.__name__: group
    for group in (
        small,
        solvers,
        searches,
        far,
        wirings,
        states,
        algebra,
        huge,
        modes,
        walks,
        packs,
        records,
        sweeps,
    )
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - GROUPS.keys():
        sys.exit(f"no such group: {', '.join(unknown)}; choose from {', '.join(GROUPS)}")
    plan.KERNELS.load()
    rectangle.KERNELS.load()
    print("| Work | unlit | Against | Ratio | Target |\n|---|---|---|---|---|")
    for group in sys.argv[1:] or GROUPS:
        for *cells, target, is_met in GROUPS[group]():
            print(
                f"| {' | '.join(cells)} | {target}{'' if is_met else ', **missed**'} |", flush=True
            )
