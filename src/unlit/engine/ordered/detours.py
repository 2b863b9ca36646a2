"""Lit-only and toggle: a solution is one of free play's plus *detours*, put in a legal order.

A detour is a press that is made and later unmade. Try each length in turn, from the free par up.
For each, choose the detours, and look for an order depth first, with a table of what has failed.
Where the buttons have a count, it rules out most choices without any search.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, count
from typing import NamedTuple

from unlit.engine.ordered.positions import Findings, Positions
from unlit.engine.work import Work

LONGEST = 300  # presses; the search recurses for each, and Python's stack is finite
_BUTTONS_A_PAUSE = 7200  # a node looks at each button, so this is 200 nodes of a 6x6, or about 5 ms


class Presses(NamedTuple):
    """Presses that are left to make, in an order that is yet to be found."""

    once: int  # the buttons that need an odd number
    detours: tuple[int, ...] = ()  # a button for each further two, in rising order

    @property
    def buttons(self) -> int:
        mask = self.once
        for button in self.detours:
            mask |= 1 << button
        return mask

    @property
    def length(self) -> int:
        return self.once.bit_count() + 2 * len(self.detours)

    def with_detour(self, button: int) -> "Presses":
        return Presses(self.once, tuple(sorted((*self.detours, button))))

    def after(self, button: int) -> "Presses":
        detours = self.detours
        if not (self.once >> button) & 1:
            at = detours.index(button)
            detours = detours[:at] + detours[at + 1 :]
        return Presses(self.once ^ (1 << button), detours)

    def among(self, buttons: int) -> "Presses":
        detours = tuple(button for button in self.detours if (buttons >> button) & 1)
        return Presses(self.once & buttons, detours)


class Buttons:
    """The buttons of a lit-only or toggle puzzle. Sets of them are masks.

    Where each button flips itself, neighbours flip each other, and the goal is dark, a button is
    lit exactly when an odd number of it and its neighbours are left to press. Then the *count* of
    what is left, its buttons plus twice its pairs of neighbours, falls by 1 modulo 4 with each lit
    press, and rises by 1 with each dark one.
    """

    def __init__(self, positions: Positions) -> None:
        self.steps = positions.steps[:: positions.turns]
        self.all = (1 << len(self.steps)) - 1
        self._own_digits = [min(step.needs) for step in self.steps]
        button_at = {digit: button for button, digit in enumerate(self._own_digits)}
        # For each button, those whose lights it flips.
        self.flips = [
            sum(1 << button_at[digit] for digit in step.adds if digit in button_at)
            for step in self.steps
        ]
        is_dark = all(goal[digit] == range(1) for goal in positions.goals for digit in button_at)
        self.has_count = is_dark and all(
            (flipped >> button) & 1 and all((self.flips[o] >> button) & 1 for o in members(flipped))
            for button, flipped in enumerate(self.flips)
        )

    def lit(self, position: bytes) -> int:
        return sum(position[digit] << button for button, digit in enumerate(self._own_digits))

    def pressed_in(self, vector: int) -> int:
        return sum(((vector >> step.lane) & 1) << button for button, step in enumerate(self.steps))

    def count(self, buttons: int) -> int:
        """Modulo 4. Each button meets itself once, and each of its pairs is met from both ends."""
        return sum((self.flips[button] & buttons).bit_count() for button in members(buttons)) % 4

    def around(self, buttons: int) -> int:
        """These buttons and their neighbours."""
        reached = 0
        for button in members(buttons):
            reached |= self.flips[button]
        return reached

    def groups(self, presses: Presses) -> Iterator[Presses]:
        """The connected groups. Presses in one never flip a light of another."""
        left = presses.buttons
        while left:
            group = edge = left & -left
            while edge:
                edge = self.around(edge) & left & ~group
                group |= edge
            left ^= group
            yield presses.among(group)


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Detours:
    """The search for any rules. Its subclasses add what the count tells."""

    def __init__(self, findings: Findings, buttons: Buttons) -> None:
        self.findings, self.buttons = findings, buttons
        self._turns = findings.positions.turns
        self._orders: dict[tuple[Presses, int, int], list[int] | None] = {}
        self._nodes, self._nodes_a_pause = 0, 1 + _BUTTONS_A_PAUSE // max(1, len(buttons.steps))

    def deepen(self, free_solutions: Sequence[int], are_all: bool) -> Work[None]:
        """Only with all of free play's solutions does a length that fails raise the bound."""
        findings, start = self.findings, self.findings.start
        lit, turn = self.buttons.lit(start), start[-1]
        for length in count(min(map(int.bit_count, free_solutions), default=LONGEST)):
            if are_all:
                findings.raise_bound(length)
            if length > LONGEST or (findings.best is not None and length >= len(findings.best)):
                return
            yield None
            for solution in free_solutions:
                detours, is_odd = divmod(length - solution.bit_count(), 2)
                if detours < 0 or is_odd:
                    continue
                for presses in self.choices(Presses(solution), detours):
                    yield from self._node()
                    order = None if presses is None else (yield from self.order(presses, lit, turn))
                    if order is not None:
                        findings.offer([self.buttons.steps[button].move for button in order])
                        return

    def choices(self, presses: Presses, detours: int) -> Iterator[Presses | None]:
        """`presses` with each choice of so many detours that could work. None is a dead end."""
        for chosen in combinations_with_replacement(members(self.buttons.all), detours):
            yield Presses(presses.once, chosen)

    def is_hopeless(self, presses: Presses, turn: int) -> bool:
        return False

    def in_order_of_promise(self, legal: int, presses: Presses) -> Iterator[int]:
        return members(legal)

    def order(self, presses: Presses, lit: int, turn: int) -> Work[list[int] | None]:
        """A legal order for some presses, if they have one."""
        left = presses.buttons
        if not left:
            return []
        yield from self._node()
        key = presses, lit & left, turn
        if key in self._orders:
            return self._orders[key]
        if self.is_hopeless(presses, turn):
            return None
        found, next_turn = None, (turn + 1) % self._turns
        for button in self.in_order_of_promise(left & (~lit if turn else lit), presses):
            flipped = lit ^ self.buttons.flips[button]
            rest = yield from self.order(presses.after(button), flipped, next_turn)
            if rest is not None:
                found = [button, *rest]
                break
        self._orders[key] = found
        return found

    def _node(self) -> Work[None]:
        self._nodes += 1
        if self._nodes % self._nodes_a_pause == 0:
            yield None
            if len(self._orders) > self.findings.room:
                self._orders.clear()


class LitOnlyDetours(Detours):
    """Every press is lit, so each group's count must equal its length, modulo 4."""

    def choices(self, presses: Presses, detours: int) -> Iterator[Presses | None]:
        if (presses.length + 2 * detours) % 4 == self.buttons.count(presses.once):
            yield from self._mended(presses, detours, set())

    def _mended(
        self, presses: Presses, detours: int, seen: set[Presses]
    ) -> Iterator[Presses | None]:
        """A group with the wrong count needs a detour in it or beside it."""
        if len(seen) < self.findings.room:
            seen.add(presses)
        wrong = [group for group in self.buttons.groups(presses) if self.is_hopeless(group, 0)]
        places = sorted((self.buttons.around(group.buttons) for group in wrong), key=int.bit_count)
        taken = needed = 0
        for place in places:
            if not place & taken:  # no detour for an earlier group can serve this one
                taken, needed = taken | place, needed + 1
        if needed > detours:
            yield None
            return
        if not detours:
            yield presses
            return
        for button in members(places[0] if places else self.buttons.all):
            if (longer := presses.with_detour(button)) not in seen:
                yield from self._mended(longer, detours - 1, seen)

    def is_hopeless(self, presses: Presses, turn: int) -> bool:
        return self.buttons.count(presses.once) != presses.length % 4

    def order(self, presses: Presses, lit: int, turn: int) -> Work[list[int] | None]:
        """Groups do not touch, so each is ordered alone, the smallest first."""
        groups = sorted(self.buttons.groups(presses), key=lambda group: group.length)
        if any(self.is_hopeless(group, turn) for group in groups):
            return None
        orders = []
        for group in groups:
            order = yield from super().order(group, lit, turn)
            if order is None:
                return None
            orders += order
        return orders


class ToggleDetours(Detours):
    """The last press is lit, so lit presses outnumber dark ones by 1, or by 0 on a dark turn."""

    def is_hopeless(self, presses: Presses, turn: int) -> bool:
        return self._least_surplus(presses) > 1 - turn

    def in_order_of_promise(self, legal: int, presses: Presses) -> Iterator[int]:
        """Dark presses are what runs out, so keep as many of them possible as can be."""
        return iter(sorted(members(legal), key=lambda b: self._least_surplus(presses.after(b))))

    def _least_surplus(self, presses: Presses) -> int:
        """Of lit presses over dark. A group ends on a lit one, and its surplus is its count."""
        total = 0
        for group in self.buttons.groups(presses):
            all_but_one_dark = 2 - group.length
            total += all_but_one_dark + (self.buttons.count(group.once) - all_but_one_dark) % 4
        return total


def detours_for(findings: Findings, buttons: Buttons) -> Detours:
    if not buttons.has_count:
        return Detours(findings, buttons)
    kind = LitOnlyDetours if findings.positions.turns == 1 else ToggleDetours
    return kind(findings, buttons)
