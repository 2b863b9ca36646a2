"""Other ways to solve a board. Each returns its seconds, and checks its own answer."""

import ctypes
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from measuring import timed

import unlit
from unlit import Board


@cache
def _compiled() -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        source, built = Path(__file__).with_suffix(".c"), f"{folder}/peers.so"
        flags = ["-O3", "-march=native", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, source, "-o", built, "-lm4ri"], check=True)
        library = ctypes.CDLL(built)
    library.m4ri_solve.restype = ctypes.c_double
    return library


def gray_walk(board: Board, par: int) -> float:
    """It is given one solution and the quiet patterns for nothing."""
    vectors = [
        unlit.solve(board, shortest=False).presses,
        *unlit.analyze(board.rules).quiet_patterns,
    ]
    bits = np.array([vector.listed() for vector in vectors], np.uint8)
    words = np.packbits(np.pad(bits, [(0, 0), (0, -bits.shape[1] % 64)]), axis=1).view(np.uint64)
    walk, shape = _compiled().gray_walk, (len(words) - 1, words.shape[1])
    seconds, count = timed(lambda: walk(words[0].ctypes, words[1:].ctypes, *shape))
    assert count == par
    return seconds


def m4ri(board: Board) -> float:
    """Filling in the matrix is not timed."""
    rules = board.rules
    index = {place: n for n, place in enumerate(rules.lights.places)}
    links = [(index[light], index[b]) for b in index for light in rules.shape.changes(b)]
    lights, buttons = (np.array(column, np.intc) for column in zip(*links, strict=True))
    cells = np.array(board.lights.listed(), np.uint8)
    seconds = _compiled().m4ri_solve(
        len(cells), len(links), lights.ctypes, buttons.ctypes, cells.ctypes
    )
    assert seconds > 0
    assert board.press(dict(zip(rules.buttons, cells.tolist(), strict=True))).is_solved
    return seconds


def cp_sat(board: Board, par: int, cap: float) -> tuple[float, bool]:
    """Also whether it proved the par. The wiring must be symmetric."""
    from ortools.sat.python import cp_model

    rules, model = board.rules, cp_model.CpModel()
    pressed = {name: model.new_bool_var(name) for name in rules.buttons}
    for light in rules.lights:
        pairs = model.new_int_var(0, 2, "")
        model.add(sum(pressed[name] for name in rules.changes(light)) == 2 * pairs + board[light])
    model.minimize(sum(pressed.values()))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = cap
    seconds, status = timed(lambda: solver.solve(model))
    assert status != cp_model.INFEASIBLE
    assert status != cp_model.OPTIMAL or solver.objective_value == par
    return seconds, status == cp_model.OPTIMAL


def python_lightsout(boards: list[Board]) -> float:
    from lightsout.board import OFF, ON
    from lightsout.board import Board as TheirBoard
    from lightsout.solver import Solver

    theirs = [TheirBoard(5, 5, [(OFF, ON)[n] for n in board.lights.listed()]) for board in boards]
    seconds, answers = timed(lambda: [Solver(board).solve() for board in theirs], 7)
    for board, answer in zip(boards, answers, strict=True):
        assert board.press(*(board.rules.buttons[5 * row + col] for row, col in answer)).is_solved
    return seconds
