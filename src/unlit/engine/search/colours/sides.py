"""The entries of one side of a colour, and the lightest of them for one board."""

from collections.abc import Callable, Iterator
from functools import cached_property
from hashlib import shake_128
from math import isqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from unlit.engine.kernels.simd import BYTES
from unlit.engine.search import estimates
from unlit.engine.search.state import Notes, Search
from unlit.engine.search.symmetry import Blocks
from unlit.engine.search.transform import Columns, Counts, Hits
from unlit.engine.work import Work
from unlit.model.values import Array

_BYTES_AN_ENTRY = 512  # of the memory budget, for four lists that overflow and are then sorted
# Keeping a 64th of a side is enough for the proofs up to 123x123. Small sides keep more.
_KEPT_SHARE = 64
_SMALL_KEPT_SHARE = 8
_FEWEST_KEPT = 256
_SMALL_KEPT = 4096
_MOST_PIECES = 4096  # of a list, before they are joined
_MOST_SIFTED = 2**18  # entries in a Bloom filter, so that it stays in the second-level cache


class Entries(NamedTuple):
    """Combinations of one side's rows, by rising count."""

    indices: Array
    counts: Array

    @classmethod
    def sort(cls, indices: Array, counts: Array) -> "Entries":
        low = counts - counts.min(initial=np.iinfo(np.int32).max)
        order = np.argsort(low.astype(np.min_scalar_type(low.max(initial=0))), kind="stable")
        return cls(indices[order], counts[order])

    @classmethod
    def join(cls, pieces: list[tuple[Array, Array]]) -> "Entries":
        return cls.sort(*(np.concatenate(column) for column in zip(*pieces, strict=True)))

    def cut(self, first: int, last: int) -> "Entries":
        return Entries(self.indices[first:last], self.counts[first:last])

    def below(self, count: int) -> int:
        return int(self.counts.searchsorted(np.int32(count)))


class SideTables:
    """One side of a colour as arrays: its columns, and what its rows do to the other colour."""

    def __init__(self, blocks: Blocks, mask: int, others: tuple[Columns, Columns]) -> None:
        self.blocks, self.rows, self._others = blocks, blocks.rows, others
        self.columns = Columns(self.rows, mask)
        self.near_words = -(-len(others[0].groups) // 64)
        self.tables = _tables([self.words(row) for row in self.rows])

    def words(self, vector: int) -> Array:
        """The two sides of the other colour, each padded to whole vectors."""
        sides = [np.packbits(other.bits(vector)) for other in self._others]
        padded = [np.concatenate([side, np.zeros(-len(side) % BYTES, np.uint8)]) for side in sides]
        return np.concatenate(padded).view(np.int64)

    @cached_property
    def keys(self) -> Array:
        """Like `tables`, with a key in place of each side of the other colour."""
        keys = [[_key(other, row) for other in self._others] + [0, 0] for row in self.rows]
        return _tables(list(np.array(keys, np.int64)))

    def own_keys(self, indices: Array) -> Array:
        """The keys by which the other colour knows these entries."""
        keys = np.zeros(len(indices), np.int64)
        for bit, row in enumerate(self.rows):
            keys ^= ((indices >> bit) & 1) * _key(self.columns, row)
        return keys


def _tables(rows: list[Array]) -> Array:
    """For each byte of an index, the sum of the rows that each of its values picks."""
    tables = np.zeros((-(-len(rows) // 8), 256, len(rows[0])), np.int64)
    for index, row in enumerate(rows):
        table, bit = tables[index // 8], 1 << (index % 8)
        table[bit : 2 * bit] = table[:bit] ^ row
    return tables


def _key(side: Columns, vector: int) -> int:
    """A hash of a vector's cells on one side. It is linear: the key of a sum is an XOR of keys."""
    noise = np.frombuffer(shake_128().digest(8 * len(side.groups)), np.int64)
    return int(np.bitwise_xor.reduce(noise * side.bits(vector)))


class Lightest:
    """The entries of one side that have a count below `ceiling`, for one board.

    `searched` are those in the blocks that are searched, and `entries` adds their images.
    """

    def __init__(
        self, search: Search, side: SideTables, number: int, start: int, depth: int, notes: Notes
    ) -> None:
        """Only the first `depth` rows are combined."""
        self._search, self.side, self.notes, self.name = search, side, notes, f"side {number}"
        self.counts = Counts(side.columns, start)
        self.size = min(self.counts.size, 1 << depth)
        self.tables = side.tables
        if number % 2 == 0:  # one side of each colour brings the start into a pair's sum
            self.tables = side.tables.copy()
            self.tables[0] ^= side.words(start)
        self.searched = self.entries = Entries(np.empty(0, np.int64), np.empty(0, np.int32))

    @property
    def ceiling(self) -> int:
        return self.notes.reached(f"{self.name}, ceiling")

    @property
    def least(self) -> int:
        return int(self.entries.counts[0]) if len(self.entries.counts) else self.ceiling

    def collect(self) -> Work[None]:
        """The ceiling starts where a normal distribution would half fill the room, and may fall."""
        counts, size, lists = self.counts, self.size, self.notes.lists
        wanted = max(_FEWEST_KEPT, size // _KEPT_SHARE, min(size // _SMALL_KEPT_SHARE, _SMALL_KEPT))
        room = min(wanted, self._search.memory // _BYTES_AN_ENTRY)
        ceiling = counts.buttons + 1
        if room < size:
            ceiling = int(counts.mean + counts.spread * NormalDist().inv_cdf(room / size / 2)) + 1
        self.notes.settle(f"{self.name}, ceiling", ceiling)
        room = max(1, room * self.side.blocks.size // counts.size)  # the rest is for their images
        kept = sum(len(piece) for _, piece in lists.setdefault(self.name, [self.searched]))
        for hits in self._scan("listed", lambda: self.ceiling - 1):
            lists[self.name].append((hits.indices, hits.counts))
            kept += len(hits.counts)
            self.notes.note(f"{self.name}, listed", hits.reached)
            if kept > 2 * room or len(lists[self.name]) > _MOST_PIECES:
                entries = self._joined()
                if len(entries.counts) > room:
                    self.notes.note(f"{self.name}, ceiling", int(entries.counts[room]))
                kept = len(self._joined().counts)
            yield None
        self.entries = self.searched = self._joined()
        if self.side.blocks.is_reduced:
            images = self.side.blocks.others(self.searched.indices)
            pieces = [(indices, self.searched.counts[chosen]) for indices, chosen in images]
            self.entries = Entries.join([self.searched, *pieces])

    def _joined(self) -> Entries:
        entries = Entries.join(self.notes.lists[self.name])
        entries = entries.cut(0, entries.below(self.ceiling))
        self.notes.lists[self.name] = [entries]
        return entries

    def heavier(self, limit: Callable[[], int]) -> Iterator[Entries]:
        """The searched entries that were not kept, up to a count of `limit`, a piece at a time."""
        if limit() >= self.ceiling:
            for hits in self._scan("streamed", limit):
                keep = hits.counts >= self.ceiling
                yield Entries.sort(hits.indices[keep], hits.counts[keep])

    def _scan(self, purpose: str, limit: Callable[[], int]) -> Iterator[Hits]:
        """A piece counts as done when the next is asked for."""
        search, task = self._search, f"{self.name}, {purpose}"
        ranges = self.side.blocks.ranges(self.notes.reached(task), self.size)
        for hits in self.counts.within(search.memory, ranges, limit):
            yield hits
            self.notes.note(task, hits.reached)
            search.outlook.advance(hits.scanned * estimates.transform_step(search.part))


class Sieve:
    """A Bloom filter of the very lightest entries on both sides of one colour.

    A solution with at most `covers` presses on that colour has one of them on one side.
    """

    def __init__(self, near: Lightest, far: Lightest) -> None:
        most = min(_MOST_SIFTED, 2 * isqrt(max(near.size, far.size)))
        words = 1 << (most.bit_length() - 2)  # a power of 2, with two to four entries to a word
        self.bloom = np.zeros((2, words), np.int64)
        self.covers = -1
        for bloom, lightest in zip(self.bloom, (near, far), strict=True):
            indices, counts = lightest.entries
            ceiling = int(counts[most]) if len(counts) > most else lightest.ceiling
            self.covers += ceiling
            keys = lightest.side.own_keys(indices[: lightest.entries.below(ceiling)])
            # As the kernel reads a key: four fields of 6 bits pick bits, and the rest their word.
            for shift in (0, 6, 12, 18):
                np.bitwise_or.at(bloom, (keys >> 24) & (words - 1), 1 << ((keys >> shift) & 63))
