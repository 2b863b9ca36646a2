"""The compiled twin of `algebra/polynomials.py`, with the same six functions.

Work rows have spare bytes at both ends, so that a vector can be read one byte either side.
"""

from typing import Any

import numpy as np

from unlit.engine.kernels.jit import helper, kernel
from unlit.engine.kernels.simd import BYTES, load, popcount, splat, store, total
from unlit.model.values import Array, Packed

_READ_ONLY = "Array(u1, 1, 'C', readonly=True)"


def residue(lights: Packed, columns: int) -> bytes:
    top = bytes((columns + 7) // 8)
    bottom, _ = _chase(_view(lights), columns, _view(top), np.empty(0, np.uint8))
    return bottom.tobytes()


def chase(lights: Packed, columns: int, top: bytes) -> tuple[Packed, int]:
    presses = bytearray(len(lights))
    return presses, _chase(_view(lights), columns, _view(top), np.frombuffer(presses, np.uint8))[1]


def count(lights: Packed) -> int:
    return _count(_view(lights))


def polynomial(row: bytes, columns: int) -> int:
    return int.from_bytes(_clenshaw(_view(row), columns).tobytes(), "little")


def apply(operator: int, row: bytes, columns: int) -> bytes:
    bits = operator.to_bytes((operator.bit_length() + 7) // 8)
    return _horner(_view(bits), _view(row), columns).tobytes()


def euclid(value: int, modulus: int) -> tuple[int, int]:
    size = (max(value, modulus).bit_length() // 64 + 12) * 8
    data = bytearray().join((n << 64).to_bytes(size, "little") for n in (value, modulus, 1, 0))
    work = np.frombuffer(data, "<i8").reshape(4, -1)
    last = _euclid(work)
    divisor, factor = (int.from_bytes(work[at, 1:].tobytes(), "little") for at in (last, last + 2))
    return divisor, factor


def _view(data: Packed) -> Array:
    return np.frombuffer(memoryview(data).toreadonly(), np.uint8)


@helper
def _beside(row: Array, at: int) -> Any:
    """`y` applied to one vector of a row."""
    one, seven, middle = splat(row, 1), splat(row, 7), load(row, at)
    return (
        (middle << one)
        ^ (load(row, at + 1) >> seven)
        ^ (middle >> one)
        ^ (load(row, at - 1) << seven)
    )


@helper
def _trim(row: Array, size: int, columns: int) -> None:
    row[BYTES + size - 1] &= 255 << (-columns & 7) & 255
    store(row, BYTES + size, splat(row, 0))


@helper
def _copy(source: Array, start: int, target: Array, to: int, size: int) -> None:
    whole = size & -BYTES
    for at in range(0, whole, BYTES):
        store(target, to + at, load(source, start + at))
    for at in range(whole, size):
        target[to + at] = source[start + at]


@kernel(f"({_READ_ONLY},)")
def _count(data: Array) -> int:
    whole, bits = len(data) & -BYTES, 0
    for at in range(0, whole, BYTES):
        bits += total(popcount(load(data, at)))
    for at in range(whole, len(data)):
        bits += popcount(data[at])
    return bits


@kernel(f"({_READ_ONLY}, i8, {_READ_ONLY}, u1[::1])")
def _chase(lights: Array, columns: int, top: Array, out: Array) -> tuple[Array, int]:
    size, count = len(top), 0
    room = (size + 3 * BYTES) & -BYTES
    above, row, lit = np.zeros(room, np.uint8), np.zeros(room, np.uint8), np.zeros(room, np.uint8)
    _copy(top, 0, row, BYTES, size)
    for start in range(0, len(lights), size):
        if len(out):
            _copy(row, BYTES, out, start, size)
            for at in range(BYTES, BYTES + size, BYTES):
                count += total(popcount(load(row, at)))
        _copy(lights, start, lit, BYTES, size)
        for at in range(BYTES, BYTES + size, BYTES):
            store(above, at, load(lit, at) ^ load(above, at) ^ load(row, at) ^ _beside(row, at))
        _trim(above, size, columns)
        above, row = row, above
    return row[BYTES : BYTES + size], count


@kernel(f"({_READ_ONLY}, {_READ_ONLY}, i8)")
def _horner(operator: Array, start: Array, columns: int) -> Array:
    size = len(start)
    room = size + 3 * BYTES
    result, spare = np.zeros(room, np.uint8), np.zeros(room, np.uint8)
    row = np.zeros(room, np.uint8)
    _copy(start, 0, row, BYTES, size)
    for bit in range(8 * len(operator)):
        chosen = splat(row, 255 * (operator[bit >> 3] >> (7 - (bit & 7)) & 1))
        for at in range(BYTES, BYTES + size, BYTES):
            store(spare, at, _beside(result, at) ^ (load(row, at) & chosen))
        _trim(spare, size, columns)
        result, spare = spare, result
    return result[BYTES : BYTES + size]


@helper
def _shifted(words: Array, at: int, bits: int) -> Any:
    """One vector of a polynomial that is multiplied by `y ** bits`, for `bits` below 64."""
    carried = (load(words, at - 1) >> splat(words, 1)) >> splat(words, 63 - bits)
    return (load(words, at) << splat(words, bits)) ^ carried


@kernel(f"({_READ_ONLY}, i8)")
def _clenshaw(row: Array, columns: int) -> Array:
    result, before = np.zeros(columns // 64 + 6, np.int64), np.zeros(columns // 64 + 6, np.int64)
    for column in range(columns - 1, -1, -1):
        for at in range(1, (columns - column) // 64 + 2, 4):
            store(before, at, load(before, at) ^ _shifted(result, at, 1))
        before[1] ^= row[column >> 3] >> (7 - (column & 7)) & 1
        result, before = before, result
    return result[1:]


@helper
def _length(words: Array, most: int) -> int:
    """The bit length of a polynomial that has at most `most` bits."""
    while most and not words[1 + (most - 1 >> 6)] >> (most - 1 & 63) & 1:
        most -= 1
    return most


@helper
def _add_shifted(target: Array, source: Array, length: int, shift: int) -> None:
    for at in range(1, length // 64 + 3, 4):
        to = at + (shift >> 6)
        store(target, to, load(target, to) ^ _shifted(source, at, shift & 63))


@kernel("(i8[:, ::1],)")
def _euclid(work: Array) -> int:
    """The rows are two polynomials and their two factors. Returns the row of the divisor."""
    most = (work.shape[1] - 1) * 64
    value, value_length, other_length = 0, _length(work[0], most), _length(work[1], most)
    factor_length, other_factor_length = 1, 0
    while other_length:
        shift = value_length - other_length
        if shift < 0:
            value, value_length, other_length = 1 - value, other_length, value_length
            factor_length, other_factor_length = other_factor_length, factor_length
        else:
            _add_shifted(work[value], work[1 - value], other_length, shift)
            value_length = _length(work[value], value_length)
            if other_factor_length:
                _add_shifted(work[2 + value], work[3 - value], other_factor_length, shift)
                factor_length = max(factor_length, other_factor_length + shift)
    return value
