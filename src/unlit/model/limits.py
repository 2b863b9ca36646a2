"""How large input may be. docs/limits.md states the same figures."""

from unlit.model.errors import BadInput

STATES = 64
SIDE = 50_000  # rows or columns of any grid
CELLS = 102_400  # a two-state grid, other than the classic rectangle
MANY_STATE_CELLS = 16_384
DENSE_CELLS = 2_500  # the pattern `lines`, or a grid wired cell by cell
NAMES = 5_000  # lights, and buttons, of a wiring file or a graph
LINKS = 2_000_000  # pairs of a button and a light that it changes
NAME_LENGTH = 200
PATTERN_SIDE = 15
TEXT_CELLS = 4_000_000  # a board written as text or as a code
TEXT_BYTES = 8 * 2**20  # one line, or one board in brackets
WIRING_BYTES = 2**20
NESTING = 8


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise BadInput(f"too many {what}: {amount:,}, and the limit is {limit:,}")
