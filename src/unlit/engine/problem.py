"""Rules as equations. The algebra and the search see a `Problem`, and never the rules."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from unlit.engine.vectors import Pricing, as_vector, space_of
from unlit.model.rules import Rules
from unlit.model.values import Tally, Values

MEMORY = 2 * 2**30  # the default budget, in bytes

Links: TypeAlias = Mapping[int, Mapping[int, int]]  # from lane to lane, an amount that is not 0

_PLUS = 5  # lights in the classic pattern
_SMALL_CELLS = 1024  # up to this, all that a problem keeps is well under a megabyte


class Matrix(NamedTuple):
    """The move matrix, both by column and by row."""

    lights_of: Links
    buttons_of: Links

    @classmethod
    def of(cls, lights_of: Links, lights: list[int]) -> "Matrix":
        buttons_of: dict[int, dict[int, int]] = {light: {} for light in lights}
        for button, amounts in lights_of.items():
            for light, amount in amounts.items():
                buttons_of[light][button] = amount
        return cls(lights_of, buttons_of)

    def transposed(self) -> "Matrix":
        return Matrix(self.buttons_of, self.lights_of)


class Problem:
    """Find cheap presses with `matrix * presses = target - lights`, for any one of `targets`.

    A locked button has no column, and a light that does not matter has no row. `space` holds the
    modulus and the cost of presses. What is worked out once for these equations is in `kept`.
    """

    def __init__(self, rules: Rules, pricing: Pricing | None = None) -> None:
        rules.check_known()
        self._rules = rules
        usual = Pricing.EITHER_WAY if rules.two_way else Pricing.FORWARD
        self.space = space_of(rules.states, pricing or usual)
        self.columns = len(rules.buttons) - len(rules.locked_places)
        self.rows = len(rules.lights) - len(rules.ignored_places)
        is_whole = not rules.locked_places and not rules.ignored_places
        # Its rows and columns, if the matrix is the classic rectangle's. That has its own algebra.
        self.rectangle: tuple[int, int] | None = None
        if rules.shape.is_classic and self.space.is_binary and is_whole:
            self.rectangle = rules.lights.rows, rules.lights.columns
        self.target_count = rules.states if rules.goal == "same" else 1
        self.kept: dict[object, Any] = {}

    @cached_property
    def matrix(self) -> Matrix:
        rules, space = self._rules, self.space
        lanes = {
            place: space.lane(rules.lights, place)
            for place in rules.lights.places
            if place not in rules.ignored_places
        }
        lights_of = {
            space.lane(rules.buttons, button): {
                lanes[light]: amount % space.states
                for light, amount in rules.shape.effects(button)
                if amount % space.states and light in lanes
            }
            for button in rules.buttons.places
            if button not in rules.locked_places
        }
        return Matrix.of(lights_of, list(lanes.values()))

    @cached_property
    def steps_a_press(self) -> int:
        """The most that one press moves the lights, in single steps."""
        if self.rectangle:
            return _PLUS
        columns = self.matrix.lights_of.values()
        prices = self.space.prices
        return max((sum(prices[amount] for amount in c.values()) for c in columns), default=0)

    @property
    def is_trivial(self) -> bool:
        """Whether every press leads from a target to a target."""
        if self.rectangle and self.columns > _PLUS:
            return False

        def moves_all_alike(amounts: Mapping[int, int]) -> bool:
            return len(amounts) == self.rows and len(set(amounts.values())) == 1

        return all(
            not amounts or (self.target_count > 1 and moves_all_alike(amounts))
            for amounts in self.matrix.lights_of.values()
        )

    @cached_property
    def targets(self) -> list[int]:
        """Where there are several, they are the multiples of the second, from 0."""
        return [as_vector(goal) for goal in self._rules.goals()]

    @cached_property
    def all_ones(self) -> int:
        """1 for each light that matters."""
        rules = self._rules
        return as_vector(Values.filled(rules.lights, rules.states, 1).without(rules.ignored_places))

    @cached_property
    def _mattering(self) -> int:
        return self.space.support(self.all_ones)

    def changes_needed(self, lights: Values) -> list[int]:
        """For each target, what the presses must add."""
        now = as_vector(lights) & self._mattering
        return [self.space.add(target, now, -1) for target in self.targets]

    def effect(self, presses: int) -> int:
        """What some presses add to the lights."""
        space, added = self.space, 0
        for button, times in space.entries(presses).items():
            added = space.add(added, space.from_entries(self.matrix.lights_of[button]), times)
        return added

    def lattice(self, first_row: int, first_column: int) -> int:
        """Every other button of every other row, as a vector."""
        cells = self._rules.buttons
        marked = bytes(column % 2 == first_column for column in range(cells.columns))
        blank = bytes(cells.columns)
        rows = (marked if row % 2 == first_row else blank for row in range(cells.rows))
        return as_vector(Values.pack(cells, self.space.states, b"".join(rows)))

    def turns_and_mirrors(self) -> Iterator[dict[int, int]]:
        """Each other way to lay the buttons' rectangle on itself, from lane to lane."""
        cells = self._rules.buttons
        lanes = [self.space.lane(cells, place) for place in range(cells.area)]
        grid = [lanes[at : at + cells.columns] for at in range(0, cells.area, cells.columns)]
        laid = [grid]
        if cells.rows == cells.columns:
            laid.append([list(column) for column in zip(*grid, strict=True)])
        laid += [rows[::-1] for rows in laid]
        laid += [[row[::-1] for row in rows] for rows in laid]
        for rows in laid[1:]:
            yield dict(zip(lanes, chain(*rows), strict=True))

    def on_lights(self, vector: int) -> Values:
        return self.space.values(self._rules.lights, vector)

    def on_buttons(self, vector: int) -> Values:
        """A two-way button is pressed whichever way round is shorter."""
        presses, states = self.space.values(self._rules.buttons, vector), self.space.states
        if self.space.pricing is not Pricing.EITHER_WAY:
            return presses
        signed = (
            (place, times if 2 * times <= states else times - states)
            for place, times in presses.by_place()
        )
        return Tally.count(presses.cells, states, signed)


_small_problems = lru_cache(maxsize=128)(Problem)
_large_problems = lru_cache(maxsize=2)(Problem)  # one of these can keep a hundred megabytes


def problem_for(rules: Rules) -> Problem:
    shape = rules.shape
    if max(shape.lights.area, shape.buttons.area) <= _SMALL_CELLS:
        return _small_problems(rules)
    return _large_problems(rules)


def forget() -> None:
    """Empty the cache."""
    _small_problems.cache_clear()
    _large_problems.cache_clear()
