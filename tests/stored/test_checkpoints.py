"""Part-done searches, as 150b513 saved them: one for each method, and three for the colours.

`boards.json` has each one's board, the task that was under way, and the par that 150b513 went on
to prove, where that takes under a second.
"""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

import unlit
from unlit.engine.search import plan
from unlit.engine.search.state import Notes

FOLDER = Path(__file__).with_name("checkpoints")
BOARDS = json.loads((FOLDER / "boards.json").read_text("utf-8"))
BUDGET = {"time_limit": 0, "memory": 2**25}


@pytest.fixture(autouse=True)
def _as_they_were_saved(monkeypatch):
    """With the kernels loaded, on two cores."""
    plan.KERNELS.load()
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)


def contents(path):
    with np.load(path) as archive:
        (search,) = json.loads(archive["header"].tobytes())["searches"]
        return search, {name: archive[name].tolist() for name in archive if name != "header"}


def watch_notes(monkeypatch, is_far_enough):
    made, note = [], Notes.note

    def note_and_maybe_stop(notes, task, reached):
        note(notes, task, reached)
        made.append((task, reached))
        if is_far_enough(task, reached):
            raise KeyboardInterrupt

    monkeypatch.setattr(Notes, "note", note_and_maybe_stop)
    return made


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.slow
def test_a_saved_search_goes_on_from_where_it_was(name, tmp_path, monkeypatch):
    board, par = unlit.parse(BOARDS[name]["code"]), BOARDS[name]["par"]
    path = shutil.copy(FOLDER / f"{name}.checkpoint", tmp_path)
    before, _ = contents(path)
    made = watch_notes(monkeypatch, lambda task, _: not par and task == BOARDS[name]["last_task"])
    with suppress(unlit.Interrupted):
        solution = unlit.solve(board, checkpoint=path, **BUDGET)
        assert board.press(solution.presses).is_solved
        assert solution.count == solution.lower_bound == par
    assert all(reached >= before["numbers"].get(task, 0) for task, reached in made)
    after, _ = contents(path)
    assert (after["numbers"], after["bound"]) != (before["numbers"], before["bound"])
    assert after["bound"] >= before["bound"]
    assert after["limit"] <= before["limit"]


@pytest.mark.parametrize("name", [name for name in BOARDS if name != "integer-program"])
@pytest.mark.slow
def test_the_notes_mean_what_they_did(name, tmp_path, monkeypatch):
    """Stopped at the same note, today's search has seen the same solutions.

    If it tried them in another order, a resumed search would skip some, and prove a wrong par.
    """
    saved, saved_lists = contents(FOLDER / f"{name}.checkpoint")
    last = BOARDS[name]["last_task"]
    watch_notes(monkeypatch, lambda task, n: (task, n) == (last, saved["numbers"][last]))
    with pytest.raises(unlit.Interrupted):
        unlit.solve(unlit.parse(BOARDS[name]["code"]), checkpoint=tmp_path / "new", **BUDGET)
    today, lists = contents(tmp_path / "new")
    assert (today["best"], lists) == (saved["best"], saved_lists)
