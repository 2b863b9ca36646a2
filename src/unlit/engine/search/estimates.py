"""Rough seconds for each piece of work. They choose a method, and prove nothing.

Each was fitted to timings on two cores with AVX2, and holds within a small factor. They are
not readings of a clock, so a machine's speed does not change what is tried. A missing Numba, the
memory budget, the time limit and kernels that are already loaded do. The par is the same anyway,
but which of several shortest solutions comes first may not be.
"""

from unlit.engine.search.colours.split import Colour
from unlit.engine.search.parts import Part

LOADING_KERNELS = 0.5
STARTING_KERNEL = 5e-4
PAIR = 1e-9  # of entries, in the colours method

# Up to these the shift transform pays: its plan is quick to make, and its counts fit 16 bits.
_MOST_SHIFTED_STATES = 16
_MOST_SHIFTED_BUTTONS = 2048
_FEWEST_SHIFTED = 2**22  # solutions; to list fewer takes less time than making the plan

_ASTRONOMICAL = 2**200  # larger counts are cut to this, which a float still holds


def times(count: int, seconds: float) -> float:
    return min(count, _ASTRONOMICAL) * seconds


def plain_step(part: Part) -> float:
    """Counting one solution's presses in plain Python: a fixed cost, and one for each byte."""
    if part.space.is_binary:
        return 5e-8 + 1e-9 * part.bytes
    return 3e-7 + 7e-9 * part.bytes


def making(part: Part) -> float:
    """Making one solution in plain Python, and handing it on."""
    return 5e-7 + plain_step(part)


def compiled_step(part: Part) -> float:
    return 3e-9 + 5e-11 * part.bytes


def transform_step(part: Part) -> float:
    return 1e-10 + 1e-14 * part.buttons


def shift_step(part: Part) -> float:
    return 5e-11 * part.space.states


def suits_shifts(part: Part) -> bool:
    is_small = part.space.states <= _MOST_SHIFTED_STATES and part.buttons <= _MOST_SHIFTED_BUTTONS
    return is_small and not part.space.is_binary and part.size >= _FEWEST_SHIFTED


def plain_enumeration(part: Part) -> float:
    return times(part.size, plain_step(part))


def elimination(part: Part) -> float:
    """Finding one information set. An XOR costs far less than counting its bits."""
    addition = 1e-7 + 2e-10 * part.bytes if part.space.is_binary else plain_step(part)
    return len(part.rows) ** 2 * addition


def exhaustive(part: Part, colours: list[Colour] | None) -> float:
    """The quickest compiled method that covers every solution."""
    if colours:
        longest = max(len(side.rows) for colour in colours for side in colour)
        return 2 * STARTING_KERNEL + times(2**longest, 5e-9)
    if part.space.is_binary:
        step = transform_step(part)
    else:
        step = shift_step(part) if suits_shifts(part) else compiled_step(part)
    return STARTING_KERNEL + times(part.size, step)
