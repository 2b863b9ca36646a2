"""The transform: count the presses of all 2^k solutions with one Walsh-Hadamard transform."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from unlit.engine.kernels.counting import scan
from unlit.engine.kernels.simd import BYTES
from unlit.engine.search import estimates
from unlit.engine.search.arrays import as_bits, combine, cores, in_parallel
from unlit.engine.search.parts import Part
from unlit.engine.search.state import Search
from unlit.engine.search.symmetry import blocks_of, symmetries_of
from unlit.engine.work import Work, kept
from unlit.model.values import Array

MOST_ROWS = 62  # an index is a 64-bit integer
# One kernel call takes a few milliseconds: this many solutions, or this many buttons added in.
_JOB_SOLUTIONS = 2**25
_JOB_BUTTONS = 2**22
_BLOCK_VECTORS = (4096, 512, 64, 8)  # powers of 8; the largest fills the second-level cache
_CACHE_LINE = 64
_BYTES_A_HIT = 2048  # of the memory budget, for each core: several jobs' hits wait at once


class Hits(NamedTuple):
    indices: Array
    counts: Array
    scanned: int  # how many indices were tried for these
    reached: int  # the index after the last of them


class Columns:
    """For each button in `mask`, which of `rows` hold it, as the bits of an integer."""

    def __init__(self, rows: Sequence[int], mask: int) -> None:
        self.rows, self.mask = rows, mask
        self._bytes = (mask.bit_length() + 7) // 8
        self._lanes = np.flatnonzero(as_bits([mask], self._bytes))
        columns = np.zeros(len(self._lanes), np.int64)
        for index, row in enumerate(rows):
            columns |= self.bits(row).astype(np.int64) << index
        # Buttons with the same column always move together, so they are added up beforehand.
        self.distinct, self.groups = np.unique(columns, return_inverse=True)

    def bits(self, vector: int) -> Array:
        """A zero or a one for each of the buttons."""
        found: Array = as_bits([vector & self.mask], self._bytes)[0, self._lanes]
        return found


class Counts:
    """The presses among some buttons, for `start` plus each combination of some rows."""

    def __init__(self, columns: Columns, start: int) -> None:
        self.size = 1 << len(columns.rows)
        self.buttons = len(columns.groups)
        signs = np.bincount(columns.groups, 2.0 * columns.bits(start) - 1, len(columns.distinct))
        self._extreme = int(np.abs(signs).sum())
        self._type = np.int16 if self._extreme < np.iinfo(np.int16).max else np.int32
        self._columns = columns.distinct[signs != 0]
        self._signs = signs[signs != 0].astype(self._type)
        self.spread = float(np.sqrt(np.square(signs[columns.distinct != 0]).sum())) / 2
        self.mean = (self.buttons + float(signs[columns.distinct == 0].sum())) / 2
        lanes = len(_waves(self._type))
        fitting = (vectors for vectors in _BLOCK_VECTORS if lanes * vectors <= self.size)
        self.block = lanes * next(fitting, _BLOCK_VECTORS[-1])

    def within(
        self,
        memory: int,
        ranges: Iterable[tuple[int, int]],
        limit: Callable[[], int],
        tighten: bool = False,
    ) -> Iterator[Hits]:
        """In some rising ranges of indices, those with at most `limit()` presses."""
        most = memory // (_BYTES_A_HIT * cores())
        blocks = min(_JOB_SOLUTIONS // self.block, _JOB_BUTTONS // max(1, len(self._columns)))
        step = self.block * max(1, blocks)
        jobs = (
            partial(self._scan, first, min(first + step, end), limit(), tighten, most)
            for begin, end in ranges
            for first in range(begin, end, step)
        )
        for hits, last in in_parallel(jobs):
            yield hits
            while hits.reached < last:  # the job had too many hits to hold
                hits, _ = self._scan(hits.reached, last, limit(), tighten, most)
                yield hits

    def _scan(
        self, first: int, last: int, limit: int, tighten: bool, most: int
    ) -> tuple[Hits, int]:
        excess = max(-self._extreme - 1, min(2 * limit - self.buttons, self._extreme))
        waves, block = _waves(self._type), _aligned(self.block, self._type)
        hits, reached = scan(
            self._columns, self._signs, waves, block, first, last, excess, tighten, most
        )
        if last < self.block:  # a tiny transform repeats to fill its block
            hits = hits[hits[:, 0] < last]
        counts = ((hits[:, 1] + self.buttons) // 2).astype(np.int32)
        return Hits(hits[:, 0].copy(), counts, reached - first, reached), last


def transform(search: Search) -> Work[None]:
    part, start, notes = search.part, search.start, search.notes
    symmetries = yield from symmetries_of(search, len(part.rows))
    blocks = blocks_of(part, part.rows, part.mask, start, symmetries)
    columns = (
        Columns(blocks.rows, part.mask) if blocks.is_reduced else (yield from _columns_of(part))
    )
    counts, step = Counts(columns, start), estimates.transform_step(part)
    search.outlook.total = blocks.size * step
    yield "trying every solution"
    ranges, tighten = blocks.ranges(notes.reached("transform")), not search.wants_ties
    for hits in counts.within(search.memory, ranges, lambda: search.limit, tighten):
        search.offer(combine(blocks.rows, index) ^ start for index in hits.indices.tolist())
        notes.note("transform", hits.reached)
        search.outlook.advance(hits.scanned * step)
        yield None
    search.finish()


@kept
def _columns_of(part: Part) -> Work[Columns]:
    yield None
    return Columns(part.rows, part.mask)


@cache
def _waves(kind: type[np.signedinteger]) -> Array:
    lanes = np.arange(BYTES // np.dtype(kind).itemsize)
    waves: Array = np.where(np.bitwise_count(lanes[:, None] & lanes) % 2, -1, 1).astype(kind)
    return waves


def _aligned(size: int, kind: type[np.signedinteger]) -> Array:
    """A vector that straddles two cache lines costs double."""
    array = np.empty(size + _CACHE_LINE, kind)
    skip = (-array.ctypes.data % _CACHE_LINE) // array.itemsize
    return array[skip : skip + size]
