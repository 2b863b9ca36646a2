"""The ranks of a stack of square matrices of zeros and ones, modulo a prime.

The last axis runs over the matrices, so that each NumPy call does one row's work for them all.
Each row in turn clears one of its columns from the rows below. The rows that are left are
independent, or else zero. No rows are swapped, so every matrix takes the same path.
"""

import numpy as np

from unlit.engine.algebra.echelon import Echelon
from unlit.engine.vectors import space_of
from unlit.engine.work import finish
from unlit.model.values import Array

_WORD = 64  # bits


def ranks(stack: Array, states: int) -> Array:
    """
    >>> triangle = np.array([[0, 1, 1], [1, 0, 1], [1, 1, 0]], np.uint8)[:, :, None]
    >>> ranks(triangle, 2).tolist(), ranks(triangle, 3).tolist()
    ([2], [3])
    """
    if len(stack) > _WORD:
        return np.array([_rank(matrix, states) for matrix in stack.transpose(2, 0, 1)])
    return _binary_ranks(stack) if states == 2 else _prime_ranks(stack, states)


def _binary_ranks(stack: Array) -> Array:
    """A row is the bits of one word."""
    size, _, count = stack.shape
    rows = np.zeros((size, count), np.min_scalar_type(2**size - 1))
    for column in range(size):
        rows += rows
        rows += stack[:, column]
    for index, row in enumerate(rows):
        below, lowest_bit = rows[index + 1 :], row & -row
        below ^= row * ((below & lowest_bit) != 0)
    found: Array = (rows != 0).sum(axis=0, dtype=np.uint8)
    return found


def _prime_ranks(stack: Array, states: int) -> Array:
    """To multiply the rows below by the pivot keeps the rank, and needs no inverse."""
    rows, each = stack.astype(np.int16), np.arange(stack.shape[2])
    for index, row in enumerate(rows):
        below, column = rows[index + 1 :], row.argmax(axis=0)
        pivot = np.maximum(row[column, each], 1)  # a row of zeros changes nothing
        cleared = below * pivot - below[:, column, each][:, None] * row
        below[:] = cleared - cleared // states * states  # many times as fast as `%`
    found: Array = rows.any(axis=1).sum(axis=0)
    return found


def _rank(matrix: Array, states: int) -> int:
    space = space_of(states)
    rows = (space.from_digits(row.tobytes()) for row in matrix)
    return len(finish(Echelon.of(space, rows)).rows)
