"""A symmetric board has each solution up to eight times over. This finds one of each.

A turn or a mirror that maps the solutions onto themselves acts on the *index* that picks a
solution's quiet patterns. The patterns are chosen afresh, so that the high bits of an image depend
on the high bits alone. Symmetries then map whole *blocks* of indices onto each other, and only the
first block of each family needs to be searched.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from random import Random

import numpy as np

from unlit.engine.algebra.echelon import Echelon, Reduction
from unlit.engine.search.arrays import as_bits, combine
from unlit.engine.search.parts import Part
from unlit.engine.search.state import Search
from unlit.engine.vectors import Space
from unlit.engine.work import Work, finish, kept
from unlit.model.values import Array

_FEWEST_LOW_BITS = 20  # a smaller block is not worth a kernel call of its own
_MOST_HIGH_BITS = 16  # so that the blocks can be listed
_FEWEST_HIGH_BITS = 8  # with fewer, too many blocks are their own image


class Symmetry:
    """A turn or a mirror of the buttons."""

    def __init__(self, lanes: dict[int, int]) -> None:
        self._sources, self._targets = np.array(list(lanes.items())).T
        self._bytes = max(lanes) // 8 + 1

    def __call__(self, vector: int) -> int:
        bits = as_bits([vector], self._bytes)[0]
        moved = np.zeros_like(bits)
        moved[self._targets] = bits[self._sources]
        return int.from_bytes(np.packbits(moved, bitorder="little").tobytes(), "little")


@dataclass(frozen=True)
class IndexMap:
    """What a symmetry does to an index: the image of 0, and what each bit changes in that."""

    offset: int
    changes: list[int]

    def __call__(self, indices: Array) -> Array:
        images = np.full(len(indices), self.offset, np.int64)
        for first in range(0, len(self.changes), 8):
            table = [combine(self.changes[first : first + 8], byte) for byte in range(256)]
            images ^= np.array(table, np.int64)[(indices >> first) & 255]
        return images


class Blocks:
    """The combinations of `rows`, in blocks of `2**low_bits`."""

    def __init__(self, rows: list[int], low_bits: int, maps: Sequence[IndexMap] = ()) -> None:
        self.rows, self._low_bits, self._maps = rows, low_bits, maps
        starts = np.arange(2 ** (len(rows) - low_bits), dtype=np.int64) << low_bits
        self._images = [index_map(starts) >> low_bits for index_map in maps]
        is_first = np.ones(len(starts), bool)
        for images in self._images:
            is_first &= (starts >> low_bits) <= images
        self._starts: list[int] = starts[is_first].tolist()
        self.size = len(self._starts) << low_bits  # that is to be searched
        self.is_reduced = bool(maps)

    def ranges(self, first: int = 0, end: float = inf) -> Iterator[tuple[int, int]]:
        """From and up to which indices to search, between `first` and `end`."""
        for start in self._starts:
            low, high = max(start, first), int(min(start + 2**self._low_bits, end))
            if low < high:
                yield low, high

    @classmethod
    def whole(cls, rows: list[int]) -> "Blocks":
        return cls(rows, len(rows))

    def others(self, indices: Array) -> Iterator[tuple[Array, Array]]:
        """The images of some searched indices in the other blocks, once each.

        Each batch comes with a mask of the indices that it is the images of.
        """
        blocks = indices >> self._low_bits
        earlier = [np.arange(2 ** (len(self.rows) - self._low_bits))]
        for index_map, images in zip(self._maps, self._images, strict=True):
            is_new = np.all([images != other for other in earlier], axis=0)[blocks]
            yield index_map(indices[is_new]), is_new
            earlier.append(images)


def symmetries_of(search: Search, index_bits: int) -> Work[list[Symmetry]]:
    """Those that map a part's solutions onto themselves, but for the one that moves nothing.

    There are none to use for a list of ties, which needs every image, or for a small search.
    """
    if search.wants_ties or index_bits < _FEWEST_LOW_BITS + _FEWEST_HIGH_BITS:
        return []
    span, candidates = yield from _symmetries_of_rules(search.part)
    return [move for move in candidates if not span.reduce(move(search.start) ^ search.start)]


@kept
def _symmetries_of_rules(part: Part) -> Work[tuple[Echelon, list[Symmetry]]]:
    span = yield from Echelon.of(part.space, part.rows)
    found = []
    for lanes in part.problem.turns_and_mirrors():
        symmetry = Symmetry(lanes)
        if not any(span.reduce(symmetry(row)) for row in part.rows):
            found.append(symmetry)
        yield None
    return span, found


def blocks_of(
    part: Part, rows: list[int], mask: int, start: int, symmetries: list[Symmetry]
) -> Blocks:
    """For the presses within `mask`, which each of the symmetries must map onto itself."""
    if not symmetries:
        return Blocks.whole(rows)

    def index_maps(basis: list[int]) -> list[IndexMap] | None:
        pairs = [(1 << bit, row & mask) for bit, row in enumerate(basis)]
        reduction = finish(Reduction.of(part.space, pairs))
        if reduction.kernel:  # then the presses within the mask do not tell the index
            return None

        def index_of(pattern: int) -> int:
            index = reduction.solve(pattern & mask)
            assert index is not None
            return index

        return [
            IndexMap(index_of(move(start) ^ start), [index_of(move(row)) for row in basis])
            for move in symmetries
        ]

    maps = index_maps(rows)
    if maps is None:
        return Blocks.whole(rows)
    low = _low_indices(part.space, maps, len(rows))
    leads = {index.bit_length() - 1 for index in low}
    high = [row for bit, row in enumerate(rows) if bit not in leads]
    basis = [combine(rows, index) for index in low] + high
    return Blocks(basis, len(low), index_maps(basis) or ())


def _low_indices(space: Space, maps: list[IndexMap], bits: int) -> list[int]:
    """An echelon basis of the indices that stay within a block.

    A high bit is the parity of some random bits of an index. It comes with the same parity of
    each of the index's images, so that the symmetries only shuffle the high bits.
    """
    parities, rng = [0] * bits, Random(0)  # the high bits that each bit of an index gives
    units = [1 << bit for bit in range(bits)]
    low = units
    for _ in range(_MOST_HIGH_BITS):
        chosen = rng.getrandbits(bits)
        for images in [units, *(index_map.changes for index_map in maps)]:
            pairs = zip(parities, images, strict=True)
            parities = [2 * high + space.dot(chosen, image) for high, image in pairs]
        fewer = finish(Reduction.of(space, list(zip(units, parities, strict=True)))).kernel
        if len(fewer) < max(_FEWEST_LOW_BITS, bits - _MOST_HIGH_BITS):
            break
        low = fewer
    return low
