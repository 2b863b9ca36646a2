"""Rules: a shape, a number of states, a goal, and which moves may be made."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Unpack

from unlit.model import alphabet, limits, patterns
from unlit.model.catalogue import HANDHELDS
from unlit.model.cells import Cells, Name
from unlit.model.errors import BadInput, unknown
from unlit.model.keywords import GOALS as GOALS
from unlit.model.keywords import (
    Goal,
    OneCell,
    SomeCells,
    check_mode_has,
    count_states,
    flag,
    goal_of,
    place_on_floor,
    places_of,
)
from unlit.model.keywords import Keywords as Keywords
from unlit.model.modes import MODES, parse_mode
from unlit.model.option_table import KEYWORDS, options_outside, written
from unlit.model.phrases import counted, quoted
from unlit.model.shapes import Grid, Shape, Wiring
from unlit.model.values import SHOWN_CELLS, Array, Picture, Values

_OF_THE_GRID = ("pattern", "wrap")  # the options that a grid's constructor takes by name


class Unknown(NamedTuple):
    """What tries have not yet shown about some rules."""

    untried: tuple[Name, ...]
    try_next: Name
    patterns: int = 0  # how many still fit, where the buttons are the cells of a grid

    def __str__(self) -> str:
        if self.patterns:
            return f"{self.patterns} patterns fit, and a try of {self.try_next} would tell most"
        return f"{counted(len(self.untried), 'button is', 'buttons are')} untried"


@dataclass(frozen=True, repr=False)
class Rules:
    """Lights, buttons, wiring, the number of states, the goal and the mode. Immutable.

    A press adds an amount, usually 1, modulo `states`, to each light that is wired to the button.
    Every constructor takes these keywords:

    - `states`: 2 by default.
    - `goal`: `"off"`, `"on"` (the highest state), `"same"` (any one state on every light) or a
      picture, in which `?` or `"any"` is a light that does not matter.
    - `two_way`: whether a button may also be pressed backward.
    - `locked`: buttons that cannot be pressed.
    - `symbols`: the names of the states, in order.
    - `mode`: `"free"`, `"lit-only"`, `"toggle"`, `"bounded"` or `"walk"`.
    - `at`, `exit` and `once`, for a walk: the cell on which the player stands, the one on which
      the walk must end, and whether each cell that matters may be entered only once.

    >>> rules = Rules.grid(2, 3, states=3, goal="same")
    >>> rules.buttons
    ['A1', 'B1', 'C1', 'A2', 'B2', 'C2']
    >>> rules.changes("B1")
    ['A1', 'B1', 'C1', 'B2']
    """

    shape: Shape
    states: int
    goal: Goal  # a picture is 0 where a light does not matter
    ignored_places: frozenset[int] = frozenset()  # the lights that do not matter
    locked_places: frozenset[int] = frozenset()
    two_way: bool = False
    symbols: tuple[str, ...] | None = None
    mode: str = "free"
    unknown: Unknown | None = None  # only where the rules come from tries
    at_place: int | None = None
    exit_place: int | None = None
    once: bool = False

    @classmethod
    def of(
        cls,
        shape: Shape,
        states: int | None = None,
        goal: Picture = "off",
        *,
        two_way: bool = False,
        locked: SomeCells = (),
        symbols: str | Sequence[str | int] | None = None,
        mode: str = "free",
        at: OneCell = None,
        exit: OneCell = None,
        once: bool = False,
    ) -> "Rules":
        """What every constructor ends in: checks each option, and gives it one spelling."""
        names = None if symbols is None else alphabet.parse_symbols(symbols)
        states = count_states(states, names)
        area = max(shape.lights.area, shape.buttons.area)
        if states > 2:
            limits.check(area, limits.MANY_STATE_CELLS, f"cells for {states} states")
        mode = parse_mode(mode)
        if mode != "free":
            limits.check(area, limits.ORDERED_CELLS, f"cells for the mode {mode}")
        MODES[mode].check(shape, states)
        # With two states that wrap round, backward is the same as forward.
        two_way = flag("two_way", two_way) and (states > 2 or MODES[mode].stops_at_ends)
        if two_way and MODES[mode].has_walker:
            raise BadInput(f"the mode {mode} cannot be two-way: a step always presses forward")
        once = flag("once", once)
        check_mode_has(mode, {"at": at, "exit": exit, "once": once})
        target, ignored = goal_of(shape.lights, states, goal, names)
        locked_places = places_of(shape.buttons, locked, "button to lock") - shape.buttons.holes
        if ignored or locked_places or names:
            limits.check(area, limits.CELLS, "cells for anything but the classic rectangle")
        return cls(
            shape,
            states,
            target,
            ignored,
            locked_places,
            two_way,
            names,
            mode,
            at_place=place_on_floor(shape.lights, at, "start"),
            exit_place=place_on_floor(shape.lights, exit, "exit"),
            once=once,
        )

    @classmethod
    def grid(
        cls,
        rows: int,
        columns: int | None = None,
        *,
        pattern: str | None = None,
        wrap: bool = False,
        holes: SomeCells = (),
        seed: int | None = None,
        **keywords: Unpack[Keywords],
    ) -> "Rules":
        """A rectangle. `holes` are cell names, or (row, column) pairs that count from 0.

        `pattern` is a name or a drawing: by default `"plus"`, or in a walk `"self"`. `seed` is for
        the pattern `"random"`.

        >>> Rules.grid(3, pattern=".../.##/.#.", wrap=True, holes=["B2"]).changes("C1")
        ['A1', 'C1', 'C2']
        """
        size = (rows, rows if columns is None else columns)
        kind = "torus" if flag("wrap", wrap) else "rectangle"
        return cls._on_grid(kind, size, pattern, holes, seed, **keywords)

    @classmethod
    def cylinder(cls, rows: int, columns: int | None = None, **options: Any) -> "Rules":
        """A rectangle whose left and right edges join. The options are `grid`'s, less `wrap`.

        >>> Rules.cylinder(2, 4).changes("A1")
        ['A1', 'B1', 'D1', 'A2']
        """
        return cls._on_grid("cylinder", (rows, rows if columns is None else columns), **options)

    @classmethod
    def ring(cls, size: int, **options: Any) -> "Rules":
        """`size` lights in a circle. The options are those of `grid`, less `wrap`.

        >>> Rules.ring(8).changes("A1")
        ['A1', 'B1', 'H1']
        """
        return cls._on_grid("ring", (size,), **options)

    @classmethod
    def hexagon(cls, size: int, **options: Any) -> "Rules":
        """A hexagon of hexagons, `size` along each side. The options are those of `ring`.

        >>> len(Rules.hexagon(3).lights)
        19
        """
        return cls._on_grid("hexagon", (size,), **options)

    @classmethod
    def cube(cls, size: int, **options: Any) -> "Rules":
        """The surface of a cube, `size` along each edge. The options are those of `ring`.

        >>> len(Rules.cube(3).lights)
        54
        """
        return cls._on_grid("cube", (size,), **options)

    @classmethod
    def _on_grid(
        cls,
        kind: str,
        size: tuple[int, ...],
        pattern: str | None = None,
        holes: SomeCells = (),
        seed: int | None = None,
        **keywords: Unpack[Keywords],
    ) -> "Rules":
        places = places_of(Grid.of(kind, size).lights, holes, "cell")
        if pattern is None:
            pattern = MODES[parse_mode(keywords.get("mode", "free"))].pattern
        return cls.of(Grid.of(kind, size, patterns.normalise(pattern, seed), places), **keywords)

    @classmethod
    def named(cls, name: str, **keywords: Unpack[Keywords]) -> "Rules":
        """The rules of a handheld.

        >>> Rules.named("mini") == Rules.grid(4, wrap=True)
        True
        """
        handheld = HANDHELDS.get(str(name).lower())
        if handheld is None:
            raise BadInput(unknown("rules", name, HANDHELDS))
        shape = Grid.of(handheld.kind, handheld.size, handheld.pattern)
        rules = cls.of(shape, handheld.states, handheld.goal)
        return rules.replace(**keywords) if keywords else rules

    @classmethod
    def from_wiring(
        cls,
        buttons: Mapping[Any, Iterable[Name] | Mapping[Any, int]],
        lights: Sequence[Name] | None = None,
        **keywords: Unpack[Keywords],
    ) -> "Rules":
        """Each button has a list of exactly the lights that it changes, or a table of amounts.

        >>> Rules.from_wiring({"lever": ["door", "lamp"], "plate": ["lamp"]}).lights
        ['door', 'lamp']
        >>> Rules.from_wiring({"dial": {"inner": -4, "outer": 1}}, states=6).amounts("dial")
        {'inner': -4, 'outer': 1}
        """
        return cls.of(Wiring.of(lights, buttons), **keywords)

    @classmethod
    def from_graph(
        cls,
        graph: Any,
        *,
        include_self: bool = True,
        weights: bool | None = None,
        **keywords: Unpack[Keywords],
    ) -> "Rules":
        """A press changes a node and those that its edges lead to.

        `graph` is a NetworkX graph, directed or not, a mapping from each node to its neighbours,
        or a list of two-way edges. With `include_self=False` a press skips its own node, unless
        that has an edge to itself. With `weights=True`, an edge's `weight` is the amount that a
        press adds. Otherwise every amount is 1, with a warning unless `weights=False`.

        >>> path = [(1, 2), (2, 3)]
        >>> Rules.from_graph(path).changes(2), Rules.from_graph(path, include_self=False).changes(2)
        ([1, 2, 3], [1, 3])
        """
        from unlit.model.graphs import reach_of  # off the start-up path

        reach = reach_of(graph)
        if not flag("weights", weights):
            is_weighted = any(w not in (None, 1) for row in reach.values() for w in row.values())
            if is_weighted and weights is None:
                advice = "pass weights=True to read them as amounts, or weights=False"
                warnings.warn(f"the weights of this graph are ignored; {advice}", stacklevel=2)
            reach = {node: dict.fromkeys(row) for node, row in reach.items()}
        if flag("include_self", include_self):
            reach = {node: {node: 1, **row} for node, row in reach.items()}
        return cls.of(Wiring.of(list(reach), reach), **keywords)

    @classmethod
    def from_matrix(
        cls,
        matrix: Any,
        *,
        lights: Sequence[Name] | None = None,
        buttons: Sequence[Name] | None = None,
        **keywords: Unpack[Keywords],
    ) -> "Rules":
        """From amounts, with a row for each light and a column for each button.

        `matrix` is an array or a list of rows. The names are by default 0, 1, 2 and so on.

        >>> Rules.from_matrix([[1, 0], [2, 1], [0, 1]], states=3).amounts(0)
        {0: 1, 1: 2}
        """
        from unlit.model.graphs import wiring_of

        return cls.of(wiring_of(matrix, lights, buttons), **keywords)

    def replace(self, **changes: Unpack[Keywords]) -> "Rules":
        """The same shape, with some keywords changed."""
        rules = self.on(self.shape, **changes)
        return replace(rules, unknown=self.unknown) if self.unknown else rules

    def on(self, shape: Shape, **changes: Unpack[Keywords]) -> "Rules":
        """The same keywords, but for the changes, on a shape whose lights have the same names."""
        keywords = {key: getattr(self, key) for key in KEYWORDS}
        for option in options_outside(parse_mode(changes.get("mode", self.mode))):
            del keywords[option.key]  # a mode that is left takes its own options with it
        if isinstance(self.goal, Values) and (self.ignored_places or shape is not self.shape):
            keywords["goal"] = {**self.goal, **dict.fromkeys(self.ignored, alphabet.ANY)}
        return Rules.of(shape, **{**keywords, **changes})

    def check_known(self) -> None:
        """For what needs the whole wiring."""
        if self.unknown:
            raise BadInput(f"this needs the whole wiring, but {self.unknown}; add more tries")

    @property
    def lights(self) -> Cells:
        return self.shape.lights

    @property
    def buttons(self) -> Cells:
        return self.shape.buttons

    @property
    def locked(self) -> list[Name]:
        return [self.buttons.name(place) for place in sorted(self.locked_places)]

    @property
    def ignored(self) -> list[Name]:
        """The lights that do not matter."""
        return [self.lights.name(place) for place in sorted(self.ignored_places)]

    @property
    def at(self) -> Name | None:
        """Where the player stands in a walk. Each step gives a board whose rules say so."""
        return None if self.at_place is None else self.lights.name(self.at_place)

    @property
    def exit(self) -> Name | None:
        return None if self.exit_place is None else self.lights.name(self.exit_place)

    @property
    def is_walk(self) -> bool:
        return MODES[self.mode].has_walker

    @property
    def is_ordered(self) -> bool:
        """Whether the order of the moves matters."""
        return self.mode != "free"

    @property
    def directions(self) -> tuple[int, ...]:
        return (1, -1) if self.two_way else (1,)

    @property
    def is_classic(self) -> bool:
        """Whether these are the rules of Lights Out itself, on a rectangle of any size."""
        return self.shape.is_classic and self == Rules(self.shape, 2, "off")

    @property
    def name(self) -> str | None:
        """The name of the handheld that has these rules, if one has."""
        shape = self.shape
        size = shape.size if isinstance(shape, Grid) else None
        alike = (name for name, handheld in HANDHELDS.items() if handheld.size == size)
        return next((name for name in alike if Rules.named(name) == self), None)

    def changes(self, button: Name) -> list[Name]:
        """The lights that a button changes."""
        return list(self.amounts(button))

    def amounts(self, button: Name) -> dict[Name, int]:
        """What a press of a button adds to each light that it changes."""
        place = self.buttons.place(button, "button")
        if self.unknown and self.buttons.name(place) in self.unknown.untried:
            raise BadInput(f"{self.buttons.name(place)} has not been tried")
        effects = self.shape.effects(place)
        return {self.lights.name(light): amount for light, amount in effects}

    def matrix(self) -> Array:
        """The move matrix: a row for each of `lights`, and a column for each of `buttons`.

        It holds the amounts as they were given, and is the same whatever the goal, the locks and
        the mode.

        >>> Rules.grid(1, 3).matrix().tolist()
        [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
        """
        from unlit.model.graphs import matrix_of

        self.check_known()
        return matrix_of(self.shape)

    def goals(self) -> list[Values]:
        """Every picture that counts as solved, with 0 for a light that does not matter."""
        if isinstance(self.goal, Values):
            return [self.goal]
        states = {"off": [0], "on": [self.states - 1], "same": range(self.states)}[self.goal]
        return [Values.filled(self.lights, self.states, state) for state in states]

    def draw_goal(self, between_rows: str = "\n") -> str:
        """The goal's name, or its picture."""
        if isinstance(self.goal, Values):
            return self.goal.draw(between_rows, self.symbols, self.ignored_places)
        return self.goal

    def __repr__(self) -> str:
        """The call that makes these rules, where there is one."""
        shape, lights = self.shape, self.lights
        if self.unknown:
            return f"<Rules from tries: {self.unknown}>"
        usual = Rules(shape, 2, "off")
        arguments = {key: value for key, value in written(self).items() if key in _OF_THE_GRID}
        if isinstance(shape, Wiring):
            wiring_of = self.amounts if shape.amounts else self.changes
            wired = {button: wiring_of(button) for button in self.buttons}
            call = f"from_wiring({wired!r}, {list(lights)!r}"
        elif shape.has_pattern:
            method = written(usual).get("shape", "grid")
            call = f"{method}({', '.join(map(str, shape.size))}"
            if shape.holes:
                arguments["holes"] = [lights.name(place) for place in sorted(shape.holes)]
        elif self.name:
            return f"Rules.named({self.name!r})"
        else:
            return f"<Rules of a {lights.rows}x{lights.columns} grid wired cell by cell>"
        for key in KEYWORDS:
            if getattr(self, key) != getattr(usual, key):
                arguments[key] = getattr(self, key)
        if isinstance(self.goal, Values) and lights.area <= SHOWN_CELLS:
            arguments["goal"] = self.draw_goal("/")
        given = "".join(f", {key}={value!r}" for key, value in arguments.items())
        return f"Rules.{call}{given})"


def or_classic(rules: Rules | None) -> Rules:
    """The rules that a function was given, which are by default the classic 5x5."""
    if not isinstance(rules, Rules | None):
        raise TypeError(f"Rules are needed, such as Rules.grid(5), not {quoted(rules)}")
    return rules or Rules.named("classic")
