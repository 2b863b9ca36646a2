"""A sweep over every graph of one size, against nauty alone and against a plain loop."""

import json
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator

from measuring import Result, faster, timed, within

import unlit

GRAPHS_ON_TEN = 12_005_168  # OEIS A000088


def sweeps() -> Iterator[Result]:
    piped, looped = "All graphs on 10 vertices, piped from `geng`", "All graphs on 8 vertices"
    geng = shutil.which("nauty-geng") or shutil.which("geng")
    if not geng:
        for work in (piped, looped):
            yield Result(work, "", "skipped: needs nauty", "", "", True)
        return
    alone, _ = timed(lambda: subprocess.run([geng, "-q", "10"], stdout=subprocess.DEVNULL))
    ours, counts = timed(lambda: _piped([geng, "-q", "10"]))
    assert sum(counts) == GRAPHS_ON_TEN
    yield within(piped, ours, "`geng` alone", alone, 2)

    lines = subprocess.check_output([geng, "-q", "8"], text=True).split()
    ours, counts = timed(lambda: unlit.count_by_nullity(lines), 5)
    theirs, plain = timed(lambda: _plain_loop(lines), 5)
    assert dict(enumerate(counts)) == plain
    yield faster(looped, ours, "a plain Python loop", theirs, 1)


def _piped(command: list[str]) -> list[int]:
    tally = [sys.executable, "-m", "unlit", "analyze", "--graphs", "-", "--tally", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as source:
        return json.loads(subprocess.check_output(tally, stdin=source.stdout))["by_nullity"]


def _plain_loop(lines: Iterable[str]) -> Counter[int]:
    counts: Counter[int] = Counter()
    for line in lines:
        size, bits = ord(line[0]) - 63, iter("".join(f"{ord(c) - 63:06b}" for c in line[1:]))
        rows, pivots = [1 << vertex for vertex in range(size)], {}
        for one in range(size):
            for other in range(one):
                if next(bits) == "1":
                    rows[one] |= 1 << other
                    rows[other] |= 1 << one
        for row in rows:
            while row.bit_length() in pivots:
                row ^= pivots[row.bit_length()]
            if row:
                pivots[row.bit_length()] = row
        counts[size - len(pivots)] += 1
    return counts
