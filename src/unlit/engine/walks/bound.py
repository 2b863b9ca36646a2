"""The fewest steps that an errand can still take.

Every visit that is due takes a step. Any other visit is an *extra*. A plain cell takes extras one
at a time, and any other cell a whole lap of the states at a time, since it must end up as it was.
"""

from unlit.engine.walks.floor import Floor

NEVER = 10**7  # steps; more than any walk takes, and so the bound where there is no walk


def least_steps(floor: Floor, here: int, due: int, exit: int) -> int:
    wrong = due & floor.cells
    if not wrong and exit in (0, 1 << here):
        return 0
    nexts = floor.around[here]
    total = due.bit_count() + _extras_to_reach(floor, nexts, wrong, exit)
    if total >= NEVER:
        return NEVER
    flanked, twice = _flanked(floor, nexts, due, exit)
    if len(floor.colours) == 1:
        extras, saving = _extras_beside(floor, wrong & ~twice, flanked)
        return min(NEVER, max(total, due.bit_count() + extras - (0 if exit else saving)))

    # Steps alternate between the colours, starting with the one that the walker is not on.
    own, other = floor.colours if floor.colours[0] >> here & 1 else floor.colours[::-1]
    own_due, other_due = floor.count(due, own), floor.count(due, other)
    own_extras, own_saving = _extras_beside(floor, wrong & other & ~twice, flanked)
    other_extras, other_saving = _extras_beside(floor, wrong & own & ~twice, flanked)
    least = NEVER
    for odd, last_colour in enumerate((own, other)):
        if exit and not exit & last_colour:
            continue
        on_own = own_due + own_extras - (own_saving if odd and not exit else 0)
        on_other = other_due + other_extras - (0 if odd or exit else other_saving)
        fewest_pairs = max(on_own, on_other - odd, (total - odd + 1) // 2)
        for pairs in range(fewest_pairs, fewest_pairs + floor.states):
            if _takes(floor, own, pairs - own_due) and _takes(
                floor, other, pairs + odd - other_due
            ):
                least = min(least, 2 * pairs + odd)
                break
    return least


def _takes(floor: Floor, colour: int, extras: int) -> bool:
    """Whether the cells of a colour can take just so many extras."""
    if not extras or colour & floor.plain:
        return True
    return extras % floor.states == 0 and bool(colour & floor.repeatable)


def _extras_to_reach(floor: Floor, nexts: int, wrong: int, exit: int) -> int:
    """Flood the floor. Wrong cells are crossed for nothing, and each ring of others costs."""
    extras, unreached, edge = 0, floor.cells, nexts
    while (wrong | exit) & unreached:
        crossed = edge & wrong
        if not crossed:
            crossed = edge & floor.repeatable
            if not crossed:
                return NEVER
            extras += 1 if crossed & floor.plain else floor.states
        unreached ^= crossed
        edge = (edge | floor.spread(crossed)) & unreached
    return extras


def _flanked(floor: Floor, nexts: int, due: int, exit: int) -> tuple[int, int]:
    """The cells that have at least one, and at least two, visits due beside them.

    Where the walker stands counts as one, and so does leaving by the exit.
    """
    wrong = due & floor.cells
    once, twice = nexts | exit, nexts & exit
    for distance, lower in floor.edges:
        before, after = (wrong & lower) << distance, (wrong >> distance) & lower
        twice |= once & (before | after) | before & after
        once |= before | after
    if due_again := due >> floor.span:
        twice |= floor.spread(due_again & floor.cells)
    return once, twice


def _extras_beside(floor: Floor, needy: int, flanked: int) -> tuple[int, int]:
    """A visit has one before it and one after it, so a cell with fewer beside it needs extras.

    Count them for cells that share no neighbour. Nothing comes after the last visit, so also give
    the most that ending on one of these cells would save.
    """
    extras = saving = taken = 0
    while needy:
        cell = needy & -needy
        needy ^= cell
        room = floor.around[cell.bit_length() - 1] & floor.repeatable
        if room & taken:
            continue
        taken |= room
        if room & floor.plain:
            cost, saved = (1 if cell & flanked else 2), 1
        else:
            cost = floor.states if room else NEVER
            saved = cost if cell & flanked else 0
        extras += cost
        saving = max(saving, saved)
    return extras, saving
