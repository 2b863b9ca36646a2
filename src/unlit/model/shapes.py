"""Shapes: the lights, the buttons, and what each button changes."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from unlit.model import limits, patterns
from unlit.model.cells import Cells, Name
from unlit.model.errors import BadInput, whole_number
from unlit.model.patterns import Links
from unlit.model.phrases import quoted
from unlit.model.surfaces import SURFACES, Size, Surface

_SPARSEST_PANEL = 3  # places for each light. `L1`, `L2` and `L3` are no column of a grid


@dataclass(frozen=True)
class Grid:
    """Rows of cells, each both a light and a button. A description, not a list of cells."""

    lights: Cells
    kind: str = "rectangle"  # the name of its surface
    pattern: str | Links = "plus"

    def __post_init__(self) -> None:
        cells, pattern = self.lights, self.pattern
        if not len(cells):
            raise BadInput("a board needs at least one cell")
        if self.is_classic:
            return
        limits.check(cells.area, limits.CELLS, "cells for anything but the classic rectangle")
        if not isinstance(pattern, str) or pattern == "lines":
            limits.check(cells.area, limits.DENSE_CELLS, "cells for this pattern")
        if isinstance(pattern, str):
            self._check_pattern(pattern)

    def _check_pattern(self, pattern: str) -> None:
        name = patterns.name_of(pattern)
        fits = name in self.surface.patterns
        if fits and name not in ("plus", "neighbours", "lines", "random"):
            cells = patterns.offsets(pattern)
            limits.check(self.lights.area * len(cells), limits.LINKS, "links")
            fits = self.surface.is_flat or not any(down for down, _ in cells)
        if not fits:
            raise BadInput(f"the pattern {pattern} does not fit a {self.kind}")

    @classmethod
    def of(
        cls, kind: str, size: Size, pattern: str | Links = "plus", holes: Iterable[int] = ()
    ) -> "Grid":
        surface = SURFACES[kind]
        if surface.is_flat:
            rows = whole_number("the number of rows", size[0], 1, limits.SIDE)
            columns = whole_number("the number of columns", size[-1], 1, limits.SIDE)
        else:
            side = whole_number(f"the size of a {kind}", size[0], 1, limits.SIDE)
            rows, columns = surface.frame((side,))
            limits.check(rows * columns, limits.CELLS, f"cells in the drawing of a {kind}")
        holes = frozenset(holes) | surface.outside(rows, columns)
        return cls(Cells(rows, columns, holes), kind, pattern)

    @property
    def surface(self) -> Surface:
        return SURFACES[self.kind]

    @property
    def buttons(self) -> Cells:
        return self.lights

    @property
    def panel(self) -> "Grid":
        return self

    @property
    def size(self) -> Size:
        return self.surface.size_in(self.lights)

    @property
    def holes(self) -> frozenset[int]:
        """The cells that were taken out of the whole shape."""
        return self.lights.holes - self.surface.outside(self.lights.rows, self.lights.columns)

    @property
    def has_pattern(self) -> bool:
        """Otherwise it is wired cell by cell."""
        return isinstance(self.pattern, str)

    @property
    def is_classic(self) -> bool:
        return self.kind == "rectangle" and self.pattern == "plus" and not self.lights.holes

    def changes(self, place: int) -> tuple[int, ...]:
        """The lights that a button changes. One that it reaches twice changes once."""
        if not isinstance(self.pattern, str):
            return self.pattern[place]
        reached = {light for light in self._reach(place, self.pattern) if light is not None}
        return tuple(sorted(reached - self.lights.holes))

    def effects(self, place: int) -> list[tuple[int, int]]:
        """Each light that a button changes, with the amount that it adds."""
        return [(light, 1) for light in self.changes(place)]

    def _reach(self, place: int, pattern: str) -> Sequence[int | None]:
        surface, cells = self.surface, self.lights
        if pattern == "plus":
            return [place, *surface.beside(cells, place)]
        if pattern == "neighbours":
            return surface.beside(cells, place)
        if pattern == "lines":
            far = range(max(cells.rows, cells.columns))
            lines = tuple((down * n, right * n) for down, right in surface.steps for n in far)
            return surface.reached(cells, place, lines)
        if pattern.startswith("random"):
            near = self._reach(place, "square" if surface.is_flat else "neighbours")
            return [place, *patterns.random_choice(pattern, place, near)]
        return surface.reached(cells, place, patterns.offsets(pattern))


@dataclass(frozen=True)
class Wiring:
    """Named lights and named buttons, linked in any way."""

    lights: Cells
    buttons: Cells
    links: Links
    amounts: Links | None = None  # beside each link; None where every amount is 1

    @classmethod
    def of(cls, lights: Sequence[Name] | None, buttons: Mapping[Any, Iterable[Any]]) -> "Wiring":
        """A button has a list of lights or a table of amounts. By default, those are the lights."""
        if not hasattr(buttons, "items"):
            raise BadInput(
                "a wiring maps each button to the lights that it changes, as in "
                f"{{'lever': ['door', 'lamp']}}; this is a {type(buttons).__name__}"
            )
        tables = {button: _amounts(button, changed) for button, changed in buttons.items()}
        limits.check(sum(map(len, tables.values())), limits.LINKS, "links")
        if lights is None:
            lights = list(dict.fromkeys(name for table in tables.values() for name in table))
        cells = _named("light", list(lights))
        effects = [sorted(_effects(cells, button, table)) for button, table in tables.items()]
        links = tuple(tuple(light for light, _ in pairs) for pairs in effects)
        amounts = tuple(tuple(amount for _, amount in pairs) for pairs in effects)
        is_plain = all(amount == 1 for row in amounts for amount in row)
        return cls(cells, _named("button", list(tables)), links, None if is_plain else amounts)

    @property
    def is_classic(self) -> bool:
        return False

    @cached_property
    def panel(self) -> Grid | None:
        """The grid on which the lights are shown, where they are named as its cells, in order.

        >>> Wiring.of(["A1", "B1", "B2"], {"lever": ["A1"]}).panel.lights.row_lengths
        [2, 1]
        """
        widest = Cells(limits.DENSE_CELLS, limits.DENSE_CELLS)
        found = [place for place in map(widest.find, self.lights) if place is not None]
        if len(found) < len(self.lights):
            return None
        spots = {divmod(place, widest.columns) for place in found}
        rows, columns = (max(numbers) + 1 for numbers in zip(*spots, strict=True))
        if min(rows, columns) < 2 or rows * columns > _SPARSEST_PANEL * len(spots):
            return None
        holes = (place for place in range(rows * columns) if divmod(place, columns) not in spots)
        grid = Grid.of("rectangle", (rows, columns), holes=holes)
        return grid if list(grid.lights) == list(self.lights) else None

    def changes(self, place: int) -> tuple[int, ...]:
        return self.links[place]

    def effects(self, place: int) -> list[tuple[int, int]]:
        if self.amounts is None:
            return [(light, 1) for light in self.links[place]]
        return list(zip(self.links[place], self.amounts[place], strict=True))


def _named(kind: str, names: Sequence[Name]) -> Cells:
    if not names:
        raise BadInput(f"a puzzle needs at least one {kind}")
    limits.check(len(names), limits.NAMES, f"{kind}s")
    seen = set()
    for text in map(str, names):
        limits.check(len(text), limits.NAME_LENGTH, f"characters in the name of a {kind}")
        if not text or any("\ud800" <= character <= "\udfff" for character in text):
            raise BadInput(f"{quoted(text)} cannot be the name of a {kind}")
        if text in seen:
            raise BadInput(f"two {kind}s are named {quoted(text)}")
        seen.add(text)
    return Cells.labelled(names)


def _amounts(button: Name, changed: object) -> dict[Name, int]:
    if isinstance(changed, Mapping):
        return {light: _amount(button, light, given) for light, given in changed.items()}
    if not isinstance(changed, Iterable):
        raise BadInput(f"button {quoted(button)} must have a list of lights or a table of amounts")
    table = {}
    for light in changed:
        if not isinstance(light, Hashable):
            raise BadInput(f"button {quoted(button)} lists {quoted(light)}, which is not a name")
        if light in table:
            raise BadInput(f"button {quoted(button)} lists the light {quoted(light)} twice")
        table[light] = 1
    return table


def _amount(button: Name, light: Name, given: object) -> int:
    if given is None or given is True or isinstance(given, Mapping):
        return 1  # the table only lists lights, as a NetworkX graph's `adj` does
    what = f"what button {quoted(button)} adds to {quoted(light)}"
    return whole_number(what, given, -limits.AMOUNT, limits.AMOUNT)


def _effects(lights: Cells, button: Name, table: dict[Name, int]) -> Iterator[tuple[int, int]]:
    for name, amount in table.items():
        place = lights.find(name)
        if place is None:
            raise BadInput(f"button {quoted(button)} lists the unknown light {quoted(name)}")
        if amount:
            yield place, amount


Shape: TypeAlias = Grid | Wiring
