"""Other ways to solve a board. Each returns its seconds, and checks its own answer."""

import ctypes
import json
import subprocess
import sys
from functools import cache
from importlib.util import find_spec
from math import ceil, isfinite
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from measuring import Result, timed

import unlit
from unlit import Board

C = "a C compiler and M4RI"
_MODULES = {"python-lightsout": "lightsout", "OR-Tools": "ortools"}


def skipped(work: str, needs: str) -> Result | None:
    """The row that stands in for some work, if what its peer needs is not installed."""
    is_installed = find_spec(_MODULES[needs]) if needs in _MODULES else _compiled()
    return None if is_installed else Result(work, "", f"skipped: needs {needs}", "", "", True)


@cache
def _compiled() -> ctypes.CDLL | None:
    """None without a C compiler, or without M4RI."""
    with TemporaryDirectory() as folder:
        source, built = Path(__file__).with_suffix(".c"), f"{folder}/peers.so"
        flags = ["-O3", "-march=native", "-shared", "-fPIC"]
        if not which("cc") or subprocess.call(["cc", *flags, source, "-o", built, "-lm4ri"]):
            return None
        library = ctypes.CDLL(built)
    library.m4ri_solve.restype = ctypes.c_double
    return library


def gray_code(board: Board, par: int) -> float:
    """It is given one solution and the quiet patterns for nothing."""
    vectors = [
        unlit.solve(board, shortest=False).presses,
        *unlit.analyze(board.rules).quiet_patterns,
    ]
    bits = np.array([vector.listed() for vector in vectors], np.uint8)
    words = np.packbits(np.pad(bits, [(0, 0), (0, -bits.shape[1] % 64)]), axis=1).view(np.uint64)
    listing, shape = _compiled().gray_code, (len(words) - 1, words.shape[1])
    seconds, count = timed(lambda: listing(words[0].ctypes, words[1:].ctypes, *shape))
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


class Bounds(NamedTuple):
    seconds: float
    bound: int
    count: float  # infinite where no solution was found

    def __str__(self) -> str:
        return (
            f"{self.bound} to {self.count:g}"
            if isfinite(self.count)
            else f"{self.bound}, no answer"
        )


def _buttons_by_light(board: Board) -> dict[object, list[object]]:
    buttons: dict[object, list[object]] = {}
    for button in board.rules.buttons:
        for light in board.rules.changes(button):
            buttons.setdefault(light, []).append(button)
    return buttons


def cp_sat(board: Board, cap: float) -> Bounds:
    """For two states and a dark goal. OR-Tools and highspy cannot share a process."""
    equations = [(buttons, board[light]) for light, buttons in _buttons_by_light(board).items()]
    request = json.dumps([list(board.rules.buttons), equations, cap])
    script = Path(__file__).with_name("cp_sat.py")
    return Bounds(
        *json.loads(subprocess.check_output([sys.executable, script], input=request, text=True))
    )


def highs(board: Board, cap: float) -> Bounds:
    """The plain integer program, for a dark goal."""
    import highspy

    states, model = board.rules.states, highspy.Highs()
    model.silent()
    model.setOptionValue("time_limit", float(cap))
    presses = {button: model.addIntegral(0, states - 1, 1) for button in board.rules.buttons}
    for light, buttons in _buttons_by_light(board).items():
        laps = model.addIntegral(0, len(buttons))
        model.addConstr(sum(presses[button] for button in buttons) + board[light] == states * laps)
    seconds, _ = timed(model.run)
    info = model.getInfo()
    count = info.objective_function_value
    return Bounds(seconds, ceil(info.mip_dual_bound - 1e-3), round(count, 3))


def python_lightsout(boards: list[Board]) -> float:
    from lightsout.board import OFF, ON
    from lightsout.board import Board as TheirBoard
    from lightsout.solver import Solver

    theirs = [TheirBoard(5, 5, [(OFF, ON)[n] for n in board.lights.listed()]) for board in boards]
    seconds, answers = timed(lambda: [Solver(board).solve() for board in theirs], 7)
    for board, answer in zip(boards, answers, strict=True):
        assert board.press(*(board.rules.buttons[5 * row + col] for row, col in answer)).is_solved
    return seconds
