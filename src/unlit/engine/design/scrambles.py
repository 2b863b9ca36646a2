"""Boards that have a symmetry, built directly: each draw is one, and none is drawn twice.

The boards of a kind are numbered, and the numbers shuffled. So a dealer knows when it has seen them
all, and can then say how many there are.
"""

from collections.abc import Iterator

from unlit.engine.dice import Dice
from unlit.engine.problem import problem_for
from unlit.model import limits
from unlit.model.board import Board, effect
from unlit.model.cells import Cells
from unlit.model.rules import Rules
from unlit.model.values import Values

_MOST_STEPS = 2_000_000  # additions that number the scrambles of one par: about a second


class Scrambles:
    """`orbits` are groups of lights, by index. Each group is lit alike and pressed alike."""

    def __init__(self, rules: Rules, orbits: list[list[int]], dice: Dice) -> None:
        self._rules, self._dice = rules, dice
        lights, buttons = rules.lights, rules.buttons
        places = lights.places
        self._orbits = [[places[light] for light in orbit] for orbit in orbits]
        self._free_orbits = [orbit for orbit in self._orbits if orbit[0] in rules.ignored_places]
        leaders = {lights.name(at): lights.name(orbit[0]) for orbit in self._orbits for at in orbit}
        groups: dict[object, list[int]] = {}  # of buttons, by place
        for place, name in zip(buttons.places, buttons, strict=True):
            if place not in rules.locked_places:
                groups.setdefault(leaders.get(name, name), []).append(place)
        self._groups = list(groups.values())
        self._costs = problem_for(rules).space.prices

    @property
    def board_count(self) -> int:
        """How many boards `every_board` gives."""
        return int(self._rules.states ** len(self._orbits))

    def every_board(self) -> Iterator[Board]:
        """Solvable or not."""
        for number in _shuffled(self.board_count, self._dice):
            yield Board(self._rules, self._numbered(self._rules.lights, self._orbits, number))

    def scrambled(self, moves: int | None) -> Iterator[Board]:
        """Each board that symmetric presses solve, in just so many moves or, for None, in any."""
        rules, goals = self._rules, self._rules.goals()
        ways = None if moves is None else self._ways(moves)
        press_count = rules.states ** len(self._groups) if ways is None else ways[0][-1]
        count = press_count * len(goals) * rules.states ** len(self._free_orbits)
        for number in _shuffled(count, self._dice):
            number, way = divmod(number, press_count)
            free_lights, goal = divmod(number, len(goals))
            solved = goals[goal].plus(self._numbered(rules.lights, self._free_orbits, free_lights))
            if ways is None:
                presses = self._numbered(rules.buttons, self._groups, way)
            else:
                presses = self._presses(way, ways)
            yield Board(rules, solved.plus(effect(rules, presses), -1))

    def _numbered(self, cells: Cells, groups: list[list[int]], number: int) -> Values:
        """Each group of places takes one digit of the number."""
        found: list[tuple[int, int]] = []
        for group in groups:
            number, digit = divmod(number, self._rules.states)
            found += ((place, digit) for place in group)
        return Values.at_places(cells, self._rules.states, found)

    def _ways(self, moves: int) -> list[list[int]]:
        """`ways[g][m]` is the number of ways to spend `m` moves on the groups from `g` on."""
        steps = len(self._groups) * moves * len(self._costs)
        limits.check(steps, _MOST_STEPS, "steps to build boards of this size and par")
        ways = [[1] + [0] * moves]
        for group in reversed(self._groups):
            later, costs = ways[-1], [len(group) * cost for cost in self._costs]
            ways.append(
                [sum(later[left - c] for c in costs if c <= left) for left in range(moves + 1)]
            )
        return ways[::-1]

    def _presses(self, number: int, ways: list[list[int]]) -> Values:
        """Those of the way that has this number."""
        left = len(ways[0]) - 1
        found: list[tuple[int, int]] = []
        for group, later in zip(self._groups, ways[1:], strict=True):
            for times, cost in enumerate(self._costs):
                after = left - len(group) * cost
                with_these = later[after] if after >= 0 else 0
                if number < with_these:
                    found += ((place, times) for place in group)
                    left = after
                    break
                number -= with_these
        return Values.at_places(self._rules.buttons, self._rules.states, found)


def _shuffled(count: int, dice: Dice) -> Iterator[int]:
    """The numbers below `count`, by a Fisher-Yates shuffle that stores only what it has moved."""
    size = count.bit_length() // 8 + 16  # bytes; the spare ones leave no bias to speak of
    moved: dict[int, int] = {}
    for last in range(count - 1, -1, -1):
        chosen = int.from_bytes(dice.roll(size)) % (last + 1)
        yield moved.get(chosen, chosen)
        moved[chosen] = moved.pop(last, last)
