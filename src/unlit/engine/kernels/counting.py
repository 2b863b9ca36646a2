"""The inner loops of the searches.

Each kernel does a bounded piece of work and returns its hits: the solutions of at most `limit`
presses. With `tighten` 1, each hit lowers the limit below itself; with 0, all are returned.
"""

import numpy as np

from unlit.engine.kernels.jit import helper, kernel
from unlit.engine.kernels.simd import BYTES, at_most, load, minimum, popcount, splat, store, total
from unlit.model.values import Array

TILE = 64  # entries that `pair` lays side by side, so that they stay in the first-level cache

_LANES = BYTES // 2  # `fold`'s counts are 16 bits wide
STARTS = 4 * _LANES  # that `fold` lays side by side; more would outgrow the first-level cache
_CACHE_LINE = 64

_LIST = "u4[::1]"


@helper
def no_hits() -> list[tuple[int, int]]:
    """Numba cannot tell the type of an empty list, so this starts from one that has an item."""
    hits = [(0, 0)]
    hits.pop()
    return hits


@helper
def as_array(hits: list[tuple[int, int]]) -> Array:
    found = np.empty((len(hits), 2), np.int64)
    for index, hit in enumerate(hits):
        found[index, 0], found[index, 1] = hit
    return found


@kernel("(i8[:, ::1], i8[::1], i8[:, ::1], i8, i8)")
def compare_bits(starts: Array, firsts: Array, table: Array, limit: int, tighten: int) -> Array:
    """Pairs (start, pattern) with a light XOR. Rows are whole vectors long."""
    hits, words = no_hits(), table.shape[1]
    for start in range(len(starts)):
        for pattern in range(firsts[start], len(table)):
            counts = splat(table, 0)
            for at in range(0, words, 4):
                both = load(starts, start * words + at) ^ load(table, pattern * words + at)
                counts = counts + popcount(both)
            if total(counts) <= limit:
                limit = total(counts) - 1 if tighten else limit
                hits.append((start, pattern))
    return as_array(hits)


@kernel("(u1[:, ::1], i8[::1], u1[:, ::1], i8, i8, i8, b1, i8)")
def compare_digits(
    starts: Array,
    firsts: Array,
    table: Array,
    limit: int,
    tighten: int,
    states: int,
    two_way: bool,
    dearest: int,
) -> Array:
    """The same with a byte for each button, added modulo `states`. None costs over `dearest`."""
    hits, size, modulus = no_hits(), table.shape[1], splat(table, states)
    for start in range(len(starts)):
        for pattern in range(firsts[start], len(table)):
            count = 0
            for at in range(0, size, BYTES):
                both = load(starts, start * size + at) + load(table, pattern * size + at)
                presses = minimum(both, both - modulus)  # a sum below it wraps round, high
                if two_way:
                    presses = minimum(presses, modulus - presses)
                count += total(minimum(presses, splat(table, dearest)))
            if count <= limit:
                limit = count - 1 if tighten else limit
                hits.append((start, pattern))
    return as_array(hits)


@helper
def _butterflies(block: Array, first: int, last: int, gap: int, lanes: int) -> None:
    """Three levels of the Walsh-Hadamard transform in one pass, starting at distance `gap`."""
    for group in range(first, last, 8 * gap):
        for at in range(group, group + gap, lanes):
            a, b = load(block, at), load(block, at + gap)
            c, d = load(block, at + 2 * gap), load(block, at + 3 * gap)
            e, f = load(block, at + 4 * gap), load(block, at + 5 * gap)
            g, h = load(block, at + 6 * gap), load(block, at + 7 * gap)
            a, b, c, d, e, f, g, h = a + b, a - b, c + d, c - d, e + f, e - f, g + h, g - h
            a, b, c, d, e, f, g, h = a + c, b + d, a - c, b - d, e + g, f + h, e - g, f - h
            store(block, at, a + e)
            store(block, at + gap, b + f)
            store(block, at + 2 * gap, c + g)
            store(block, at + 3 * gap, d + h)
            store(block, at + 4 * gap, a - e)
            store(block, at + 5 * gap, b - f)
            store(block, at + 6 * gap, c - g)
            store(block, at + 7 * gap, d - h)


@kernel(*(f"(i8[::1], {t}[::1], {t}[:, ::1], {t}[::1], i8, i8, i8, i8, i8)" for t in ("i2", "i4")))
def scan(
    columns: Array,
    signs: Array,
    waves: Array,
    block: Array,
    first: int,
    last: int,
    limit: int,
    tighten: int,
    most: int,
) -> tuple[Array, int]:
    """Pairs (index, excess) from `first` to `last`, and the end of the last block that was done.

    It stops early once it has `most` hits.
    A solution's *excess* is pressed minus unpressed, and `limit` is one too. `block` is scratch
    space of 8^n vectors. `waves` is the transform of one vector, which spares the shuffles.
    """
    hits, lanes, size = no_hits(), len(waves), len(block)
    zero = splat(block, 0)
    inner = min(size, 512 * lanes)  # what the first-level cache holds
    for at in range(0, size, lanes):
        store(block, at, zero)
    for base in range(first, last, size):
        for button in range(len(columns)):
            column = columns[button]
            sign = signs[button] * (1 - 2 * (popcount(column & base) & 1))
            at = column & (size - lanes)
            wave = load(waves, (column & (lanes - 1)) * lanes)
            store(block, at, load(block, at) + wave * splat(block, sign))
        for start in range(0, size, inner):
            gap = lanes
            while gap < inner:
                _butterflies(block, start, start + inner, gap, lanes)
                gap *= 8
        if inner < size:
            _butterflies(block, 0, size, inner, lanes)
        for start in range(0, size, 8 * lanes):
            least = load(block, start)
            for at in range(1, 8):
                least = minimum(least, load(block, start + at * lanes))
            if at_most(least, splat(block, limit)):
                for at in range(start, start + 8 * lanes, lanes):
                    low = at_most(load(block, at), splat(block, limit))
                    while low:
                        index = at + popcount((low & -low) - 1)
                        low &= low - 1
                        if block[index] <= limit:
                            limit = block[index] - 1 if tighten else limit
                            hits.append((base + index, np.int64(block[index]).item()))
            for at in range(8):
                store(block, start + at * lanes, zero)
        if len(hits) >= most:
            return as_array(hits), base + size
    return as_array(hits), last


@helper
def _expand(tables: Array, index: int, out: Array, last: int) -> None:
    """The first words of the sum of the rows that `index` picks, by a table for each byte."""
    words = tables.shape[2]
    for at in range(0, last, 4):
        vector = load(tables, (index & 255) * words + at)
        for byte in range(1, len(tables)):
            vector = vector ^ load(tables, (256 * byte + (index >> 8 * byte & 255)) * words + at)
        store(out, at, vector)


@helper
def _distance(
    x_tables: Array, x_index: int, x: Array, y_tables: Array, y_index: int, y: Array
) -> int:
    """The presses of one pair on the other colour. `x` and `y` are scratch space."""
    _expand(x_tables, x_index, x, len(x))
    _expand(y_tables, y_index, y, len(y))
    counts = splat(x, 0)
    for word in range(0, len(x), 4):
        counts = counts + popcount(load(x, word) ^ load(y, word))
    return int(total(counts))


_SIDE = "i8[::1], i4[::1], i8[:, :, ::1]"


@kernel(f"({_SIDE}, {_SIDE}, i8, i8, i8, i8)")
def pair(
    xs: Array,
    x_counts: Array,
    x_tables: Array,
    ys: Array,
    y_counts: Array,
    y_tables: Array,
    near: int,
    far_least: int,
    limit: int,
    tighten: int,
) -> Array:
    """Pairs (x, y) whose counts on one colour, plus their XOR on the other, are within the limit.

    The other colour is `near` words of one side, then the words of a side that has at least
    `far_least` presses. Nearly every pair is ruled out before that second side is read.
    """
    hits, words = no_hits(), x_tables.shape[2]
    padded = (near + 3) & -4
    x, y = np.empty(words, np.int64), np.empty(words, np.int64)
    tile = np.zeros((TILE // 4, near + 1, 4), np.int64)  # four ys side by side, then their counts
    for first in range(0, len(ys), TILE):
        width = min(TILE, len(ys) - first)
        for slot in range((width + 3) & -4):
            _expand(y_tables, ys[first + min(slot, width - 1)], y, padded)
            for word in range(near):
                tile[slot >> 2, word, slot & 3] = y[word]
            tile[slot >> 2, near, slot & 3] = y_counts[first + slot] if slot < width else 1 << 40
        for row in range(len(xs)):
            _expand(x_tables, xs[row], x, padded)
            for group in range((width + 3) >> 2):
                at = group * (near + 1) * 4
                counts = load(tile, at + near * 4)
                for word in range(near):
                    counts = counts + popcount(load(tile, at + word * 4) ^ splat(x, x[word]))
                low = at_most(counts, splat(x, limit - x_counts[row] - far_least))
                while low:
                    column = first + group * 4 + popcount((low & -low) - 1)
                    low &= low - 1
                    count = x_counts[row] + y_counts[column]
                    count += _distance(x_tables, xs[row], x, y_tables, ys[column], y)
                    if count <= limit:
                        limit = count - 1 if tighten else limit
                        hits.append((xs[row], ys[column]))
    return as_array(hits)


@helper
def _may_hold(bloom: Array, at: int, key: int) -> bool:
    """A Bloom filter with all four of a key's bits in one word."""
    word = bloom[at, np.uint64(key >> 24 & (bloom.shape[1] - 1))]
    if not word >> (key & 63) & word >> (key >> 6 & 63) & 1:
        return False
    return bool(word >> (key >> 12 & 63) & word >> (key >> 18 & 63) & 1)


@kernel(f"({_SIDE}, {_SIDE}, i8[:, :, ::1], i8[:, :, ::1], i8[:, ::1], i8, i8)")
def sift(
    xs: Array,
    x_counts: Array,
    x_tables: Array,
    ys: Array,
    y_counts: Array,
    y_tables: Array,
    x_keys: Array,
    y_keys: Array,
    bloom: Array,
    limit: int,
    tighten: int,
) -> Array:
    """As `pair`, for pairs that can only win if `bloom` holds a side of their other colour."""
    hits, words = no_hits(), x_tables.shape[2]
    x, y, key = np.empty(words, np.int64), np.empty(words, np.int64), np.empty(4, np.int64)
    near, far = np.empty(len(ys), np.int64), np.empty(len(ys), np.int64)
    for column in range(len(ys)):
        _expand(y_keys, ys[column], key, 4)
        near[column], far[column] = key[0], key[1]
    for row in range(len(xs)):
        _expand(x_keys, xs[row], key, 4)
        x_near, x_far = key[0], key[1]
        for column in range(len(ys)):
            at = np.uint64(column)  # unsigned, or Numba checks for a negative index
            if _may_hold(bloom, 0, x_near ^ near[at]) or _may_hold(bloom, 1, x_far ^ far[at]):
                count = x_counts[row] + y_counts[column]
                count += _distance(x_tables, xs[row], x, y_tables, ys[column], y)
                if count <= limit:
                    limit = count - 1 if tighten else limit
                    hits.append((xs[row], ys[column]))
    return as_array(hits)


@kernel(f"(u1[:, ::1], i2[::1], {_LIST}, {_LIST}, {_LIST}, {_LIST}, u4[:, ::1], i8, i8, i8)")
def fold(
    presses: Array,
    prices: Array,
    orders: Array,
    first_sum: Array,
    targets: Array,
    first_source: Array,
    sources: Array,
    rows: int,
    limit: int,
    tighten: int,
) -> Array:
    """Pairs (start, index of the digits) within the limit. `prices` goes round twice."""
    hits, states, last = no_hits(), len(prices) // 2, len(orders) - 1
    room = np.empty(rows * STARTS + _CACHE_LINE, np.int16)
    tables = room[(-np.int64(room.ctypes.data) % _CACHE_LINE) // 2 :]
    for button in range(len(presses)):
        for shift in range(states):
            at = (button * states + shift) * STARTS
            for start in range(STARTS):
                tables[at + start] = prices[presses[button, start] + shift]
    result = np.int64(targets[-1]) * STARTS
    digits, level, index = np.zeros(len(orders), np.int64), 0, 0
    least = splat(tables, 0)
    while level >= 0:
        digit = np.uint32(digits[level])
        for number in range(first_sum[level], first_sum[level + 1]):
            a = b = c = d = splat(tables, 0)
            for source in range(first_source[number], first_source[number + np.uint32(1)]):
                at = sources[digit, source] * STARTS
                a, b = a + load(tables, at), b + load(tables, at + _LANES)
                c, d = c + load(tables, at + 2 * _LANES), d + load(tables, at + 3 * _LANES)
            at = targets[number] * STARTS
            store(tables, at, a)
            store(tables, at + _LANES, b)
            store(tables, at + 2 * _LANES, c)
            store(tables, at + 3 * _LANES, d)
            least = minimum(minimum(a, b), minimum(c, d))
        if level < last:
            level += 1
            continue
        if at_most(least, splat(tables, limit)):
            for start in range(STARTS):
                if tables[result + start] <= limit:
                    limit = tables[result + start] - 1 if tighten else limit
                    hits.append((start, index))
        index += 1
        while level >= 0 and digits[level] + 1 == orders[level]:  # count on, as an odometer does
            digits[level] = 0
            level -= 1
        digits[level] += 1
    return as_array(hits)
