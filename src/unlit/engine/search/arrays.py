"""What the compiled methods share: vectors as NumPy arrays, a comparison, and every core."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np

from unlit.engine.kernels.counting import compare_bits, compare_digits
from unlit.engine.kernels.simd import BYTES
from unlit.engine.search import estimates
from unlit.engine.search.state import Search
from unlit.engine.vectors import Pricing
from unlit.engine.work import Work
from unlit.model.values import Array

_JOB_BYTES = 2**27  # to compare in one kernel call, which then takes a few milliseconds
_START_COST = 256  # making one start in Python takes as long as comparing this many patterns

T = TypeVar("T")

_MOST_THREADS = 32  # each holds scratch space and results, and memory is budgeted


class _Compared(NamedTuple):
    found: list[int]
    starts: int
    sums: int


def as_array(vectors: Sequence[int], size: int) -> Array:
    """A row of `size` bytes for each vector."""
    data = bytearray().join(vector.to_bytes(size, "little") for vector in vectors)
    return np.frombuffer(data, np.uint8).reshape(len(vectors), size)


def as_bits(vectors: Sequence[int], size: int) -> Array:
    """A row of zeros and ones for each vector."""
    return np.unpackbits(as_array(vectors, size), axis=1, bitorder="little")


def combine(rows: Sequence[int], index: int) -> int:
    """The sum of the two-state rows that the bits of `index` pick."""
    result = 0
    for bit, row in enumerate(rows):
        if (index >> bit) & 1:
            result ^= row
    return result


def compare(
    search: Search, task: str, starts: Iterable[tuple[int, int]], table: Sequence[int]
) -> Work[None]:
    space, tighten = search.part.space, int(not search.wants_ties)
    size = -(-search.part.bytes // BYTES) * BYTES
    patterns = as_array(table, size)
    prices = space.states, space.pricing is Pricing.EITHER_WAY, max(space.prices)

    def run(batch: list[tuple[int, int]], rows: Array, firsts: Array, limit: int) -> _Compared:
        if space.is_binary:
            hits = compare_bits(
                rows.view(np.int64), firsts, patterns.view(np.int64), limit, tighten
            )
        else:
            hits = compare_digits(rows, firsts, patterns, limit, tighten, *prices)
        found = [space.add(batch[start][0], table[pattern]) for start, pattern in hits.tolist()]
        return _Compared(found, len(batch), int((len(table) - firsts).sum()))

    def job(batch: list[tuple[int, int]]) -> Callable[[], _Compared]:
        rows = as_array([start for start, _ in batch], size)
        firsts = np.array([first for _, first in batch], np.int64)
        return partial(run, batch, rows, firsts, search.limit)

    def jobs() -> Iterator[Callable[[], _Compared]]:
        batch, work = [], 0
        for start, first in islice(starts, search.notes.reached(task), None):
            batch.append((start, first))
            work += (len(table) - first + _START_COST) * size
            if work >= _JOB_BYTES:
                yield job(batch)
                batch, work = [], 0
        yield job(batch)

    for compared in in_parallel(jobs()):
        search.offer(compared.found)
        search.notes.note(task, search.notes.reached(task) + compared.starts)
        search.outlook.advance(compared.sums * estimates.compiled_step(search.part))
        yield None


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(_MOST_THREADS, len(affinity(0)) if affinity else os.cpu_count() or 1)


def in_parallel(jobs: Iterable[Callable[[], T]], alone: int = 1) -> Iterator[T]:
    """The results in order. Jobs are taken only as needed, so each can use the latest limit.

    The first `alone` jobs run in this thread: small work then starts no threads at all.
    """
    jobs = iter(jobs)
    for job in islice(jobs, alone):
        yield job()
    workers = cores()
    running: deque[Future[T]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        for job in jobs:
            try:
                running.append(pool.submit(job))
            except RuntimeError:  # no thread can be started
                running.append(Future())
                running[-1].set_result(job())
            if len(running) > 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
