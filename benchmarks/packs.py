"""What distinct symmetric levels cost against plain deals, and an export against a check."""

import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import Result, checked, timed, within

from unlit import Pack, Rules, Solution
from unlit.engine.deal import deals
from unlit.engine.design.series import Stock, deal_series

_RULES = Rules.grid(7)
_PARS = range(3, 13)
_COUNT = 100


def packs() -> Iterator[Result]:
    ours, levels = timed(_symmetric, 9)
    theirs, plain = timed(_plain, 9)
    assert [checked(level).count for level in levels] == [deal.count for deal in plain]
    pictures = [str(level.board).split() for level in levels]
    assert all(row == row[::-1] for rows in pictures for row in rows)
    assert len({min(_turns(rows)) for rows in pictures}) == _COUNT
    work = f"{_COUNT} distinct mirrored 7x7 levels, pars 3 to 12"
    yield within(work, ours, "plain deals at those pars", theirs, 20)
    yield _export()


def _export() -> Result:
    with TemporaryDirectory() as folder:
        pack, export = Path(folder, "pack.toml"), Path(folder, "pack.json")
        _cpu_of("deal", "--count", "1000", "--distinct", "--seed", "1", "--output", pack)
        _cpu_of("pack", pack, "--output", export)  # an export that is replaced is checked first
        ours, theirs = _cpu_of("pack", pack, "--output", export), _cpu_of("check", pack)
        assert all(level.solution_works for level in Pack.read(export))
    work = "CPU for `unlit pack` of 1,000 5x5 levels, over an earlier export"
    return within(work, ours, "`unlit check`", theirs, 1)


def _cpu_of(*arguments: str | Path) -> float:
    before = os.times().children_user
    subprocess.run([sys.executable, "-m", "unlit", *arguments], check=True, capture_output=True)
    return os.times().children_user - before


def _symmetric() -> list[Solution]:
    stock = Stock(_RULES, seed=1, distinct=True, symmetry="mirror")
    return deal_series(stock, _PARS, _COUNT).levels


def _plain() -> list[Solution]:
    each = _COUNT // len(_PARS)
    return [deal for par in _PARS for deal in islice(deals(_RULES, par=par, seed=1), each)]


def _turns(rows: list[str]) -> Iterator[str]:
    """A mirrored board's four turns are all its images."""
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        yield "/".join(rows)
