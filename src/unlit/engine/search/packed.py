"""Vectors as NumPy arrays, and the compiled comparison."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from unlit.engine.kernels.search import Array, compare_bits, compare_digits
from unlit.engine.kernels.simd import BYTES
from unlit.engine.search.state import Search
from unlit.engine.search.threads import in_parallel

_JOB_BYTES = 2**27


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
        if index >> bit & 1:
            result ^= row
    return result


def compare(
    search: Search, starts: Iterable[tuple[int, int]], table: Sequence[int]
) -> Iterator[int]:
    ring, tighten = search.part.ring, int(not search.ties)
    size = -(-search.part.bytes // BYTES) * BYTES
    patterns = as_array(table, size)

    def run(batch: list[int], rows: Array, firsts: Array, limit: int) -> list[int]:
        if ring.states == 2:
            words = rows.view(np.int64), firsts, patterns.view(np.int64)
            hits = compare_bits(*words, limit, tighten)
        else:
            hits = compare_digits(rows, firsts, patterns, limit, tighten, ring.states)
        return [ring.add(batch[start], table[pattern]) for start, pattern in hits.tolist()]

    def job(batch: list[int], firsts: list[int]) -> Callable[[], list[int]]:
        return partial(run, batch, as_array(batch, size), np.array(firsts, np.int64), search.limit)

    def jobs() -> Iterator[Callable[[], list[int]]]:
        batch: list[int] = []
        firsts: list[int] = []
        work = 0
        for start, first in starts:
            batch.append(start)
            firsts.append(first)
            work += (len(table) - first + 256) * size  # the constant bounds the batch itself
            if work >= _JOB_BYTES:
                yield job(batch, firsts)
                batch, firsts, work = [], [], 0
        yield job(batch, firsts)

    for found in in_parallel(jobs(), search.watch):
        yield from found
