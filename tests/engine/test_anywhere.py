"""The engine without Numba or threads, across a fork, with a bad cache, and within its budgets."""

import os
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

import unlit
from unlit import Board, Rules
from unlit.engine import watch
from unlit.engine.kernels.jit import kernel
from unlit.engine.search import plan
from unlit.engine.solve import listing, solving
from unlit.engine.work import finish

from published import ALL_ON_PAR
from reference import check_proof, checked_par

HANG = 200  # seconds; only a process that waits for ever takes this long
ALL_ON_39 = "import unlit; board = unlit.Board.all_on(unlit.Rules.grid(39))\n"
NO_THREADS = """
import threading
def refuse(_): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
"""


def python(script, **environment):
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, env=os.environ | environment, text=True, timeout=HANG)


@pytest.mark.parametrize("lack", ["import sys; sys.modules['numba'] = None\n", NO_THREADS])
@pytest.mark.slow
def test_the_search_goes_on_in_plain_python(lack):
    script = """
def stop(report):
    if "plain Python" in report.stage: raise KeyboardInterrupt
try: unlit.solve(board, progress=stop)
except unlit.Interrupted as stopped: found = stopped.solution
assert board.press(found.presses).is_solved and "not proven" in found.verdict
proven = unlit.solve(unlit.Board.all_on(unlit.Rules.grid(30)), time_limit=0)
print(found.lower_bound, found.count, proven.lower_bound, proven.count)
"""
    low, high, *proven = map(int, python(lack + ALL_ON_39 + script).split())
    assert low <= ALL_ON_PAR[38] <= high
    assert proven == [ALL_ON_PAR[29]] * 2


def test_loaded_kernels_need_no_more_threads(monkeypatch):
    def refuse(*_):
        raise RuntimeError("can't start new thread")

    plan.KERNELS.load()
    monkeypatch.setattr(ThreadPoolExecutor, "submit", refuse)
    assert checked_par(Board.all_on(Rules.grid(61)), time_limit=0) == ALL_ON_PAR[60]


STOP_WHILE = """
def stop(report):
    if report.stage.startswith(STAGES): raise KeyboardInterrupt
try: unlit.solve(board, progress=stop, time_limit=0)
except unlit.Interrupted: print("stopped")
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.slow
def test_a_child_that_is_forked_while_the_kernels_load_can_search():
    script = """
import multiprocessing
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply(unlit.solve, [board], {"time_limit": 0}).count)
"""
    stages = "STAGES = 'loading', 'compiling'"
    assert python(ALL_ON_39 + stages + STOP_WHILE + script).split() == [
        "stopped",
        str(ALL_ON_PAR[38]),
    ]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_while_the_kernels_load_waits_for_no_lock():
    """A hook that the import itself registers would run before the loader's, and hold its lock."""
    script = """
import os, sys, threading, time
from unlit.engine.search import plan
assert "logging" not in sys.modules
register, late = os.register_at_fork, []
def note(**hooks):
    if "before" in hooks and threading.current_thread() is not threading.main_thread():
        late.append(hooks["before"])
    register(**hooks)
os.register_at_fork = note
next(plan.KERNELS.loading())
while "numba" not in sys.modules or not hasattr(sys.modules.get("logging"), "shutdown"):
    time.sleep(0.001)
if child := os.fork():
    os.waitpid(child, 0)
print(bool(plan.KERNELS.load() and plan.HIGHS.load()), late)
"""
    assert python(script) == "True []\n" * 2


@pytest.mark.slow
def test_exit_does_not_wait_for_the_compiler(tmp_path):
    script = ALL_ON_39 + "STAGES = 'compiling'" + STOP_WHILE
    assert python(script, NUMBA_CACHE_DIR=str(tmp_path)) == "stopped\n"
    assert not list(tmp_path.rglob("*sift*"))  # the last kernel


@pytest.mark.slow
def test_a_cache_that_is_stale_or_damaged_is_made_afresh(tmp_path):
    shutil.copytree(
        Path(unlit.__file__).parent,
        tmp_path / "unlit",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    simd, cache = tmp_path / "unlit/engine/kernels/simd.py", tmp_path / "cache"
    (tmp_path / "probe.py").write_text(
        "from unlit.engine.kernels.jit import kernel\n"
        "from unlit.engine.kernels.simd import popcount\n"
        "@kernel('(i8,)')\n"
        "def probe(n): return popcount(n)\n"
    )

    def probe():
        script = "from probe import probe; print(probe(7), len(probe.stats.cache_hits))"
        return python(script, PYTHONPATH=str(tmp_path), NUMBA_CACHE_DIR=str(cache)).split()

    assert probe() == ["3", "0"]
    (index,) = cache.rglob("*.nbi")
    index.write_bytes(b"")
    assert [probe(), probe()] == [["3", "0"], ["3", "1"]]
    simd.write_text(simd.read_text().replace('"ctpop"', '"bitreverse"'))
    assert probe() == [str(-(2**61)), "0"]


def test_kernels_work_with_nowhere_to_cache():
    namespace = {}
    exec("def double(n): return 2 * n", namespace)  # it has no file, so Numba has no cache for it
    assert kernel("(i8,)")(namespace["double"])(21) == 42


@pytest.mark.parametrize("memory", [None, 0, 256, 1e9, float("inf")])
def test_any_memory_budget_works(memory):
    assert checked_par(Board.all_on(Rules.grid(39)), memory=memory, time_limit=0) == ALL_ON_PAR[38]


@pytest.mark.parametrize("memory", [-1, "2 GB", float("nan")])
def test_a_memory_budget_that_is_no_size_is_refused(memory):
    with pytest.raises(unlit.BadInput, match="number of bytes"):
        unlit.solve(unlit.parse("#"), memory=memory)


def test_buttons_that_do_nothing_need_no_elimination():
    rules = Rules.grid(320, pattern=".../.../...")
    with pytest.raises(unlit.Unsolvable) as raised:
        unlit.solve(Board.all_on(rules), memory=0, time_limit=0)
    assert len(raised.value.proof) == 1
    assert unlit.analyze(rules).nullity == 320 * 320
    with pytest.raises(unlit.Unsolvable) as raised:
        unlit.solve(Board.all_on(Rules.grid(20, pattern="..#")))
    check_proof(raised.value.proof)


def tangle(size):
    rng = random.Random(1)
    return Rules.from_wiring({n: rng.sample(range(size), 30) for n in range(size)}, states=3)


def test_algebra_that_does_not_fit_the_budget_is_refused():
    with pytest.raises(unlit.BadInput, match=r"needs about \d+ MB") as raised:
        unlit.solve(Board.all_on(tangle(4000)), memory=2**24, time_limit=0)
    assert raised.value.option == "memory"


def test_long_algebra_reports_and_obeys_the_limit(monkeypatch):
    ticks = count()
    monkeypatch.setattr(watch, "monotonic", lambda: next(ticks) / 50)
    rules, reports = tangle(600), []
    with pytest.raises(unlit.Undecided, match="algebra"):
        finish(solving(Board.all_on(rules), time_limit=1), reports.append)
    assert {(report.stage, report.best) for report in reports} == {("reducing the equations", None)}
    with pytest.raises(unlit.Undecided):
        unlit.solve(Board.all_on(rules), time_limit=1, progress=lambda report: report.best.count)
    with pytest.raises(unlit.Undecided):
        unlit.analyze(rules, time_limit=1)


def test_a_listing_says_whether_it_is_whole():
    board = Board.all_on(Rules.grid(5))
    found = [finish(listing(board, most)) for most in (3, 4)]
    assert [(len(solutions), is_whole) for solutions, is_whole in found] == [(3, False), (4, True)]
    (best,), is_whole = finish(listing(Board.all_on(Rules.grid(123)), 4, time_limit=1e-9))
    assert (best.minimal, is_whole) == (False, False)
