"""How large input may be. docs/limits.md states the same figures."""

from unlit.model.errors import BadInput

STATES = 64
SIDE = 50_000  # rows or columns of any grid
CELLS = 102_400  # a two-state grid, other than the classic rectangle
MANY_STATE_CELLS = 16_384
DENSE_CELLS = 2_500  # the pattern `lines`, or a grid wired cell by cell
ORDERED_CELLS = 2_500  # a mode other than free
AMOUNT = 999  # what one press adds to a light, either way
NAMES = 5_000  # lights, and buttons, of a wiring file or a graph
LINKS = 1_000_000  # pairs of a button and a light that it changes
TRIES = 5_000
NAME_LENGTH = 200
PATTERN_SIDE = 15
TEXT_CELLS = 2**20  # a board written as text or as a code
LINE_LENGTH = 2**21
DOCUMENT_LENGTH = 2**20  # a wiring file, or one matrix in brackets
NESTING = 8


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise BadInput(f"too many {what}: {amount:,}, and the limit is {limit:,}")
