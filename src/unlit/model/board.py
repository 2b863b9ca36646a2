"""A board: rules, and the state of every light."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from unlit.model.cells import Name
from unlit.model.errors import BadInput, whole_number
from unlit.model.modes import MODES, IllegalMove, Move
from unlit.model.phrases import quoted
from unlit.model.rules import Rules
from unlit.model.shapes import Grid
from unlit.model.values import SHOWN_CELLS, Array, Picture, Values, stride

_MOST_TIMES = 2**63


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """Rules plus the state of every light. Immutable.

    `lights` is text, a list of rows, a flat list, or a mapping from name to state. `turn` is 1
    only in the mode `toggle`, when a dark button must be pressed next.

    >>> board = Board(Rules.grid(2, 3), [[1, 0, 0], [0, 0, 1]]).press("A1")
    >>> print(board)
    .#.
    #.#
    >>> board["B1"], board.lights
    (1, {'B1': 1, 'A2': 1, 'C2': 1})
    """

    rules: Rules
    lights: Values
    turn: int

    def __init__(self, rules: Rules, lights: Picture | None = None, *, turn: int = 0) -> None:
        if lights is None:
            lights = Values.filled(rules.lights, rules.states, 0)
        if turn != 0:
            turn = whole_number("the turn", turn, 0, MODES[rules.mode].turns - 1)
        values = Values.of(rules.lights, rules.states, lights, rules.symbols)
        object.__setattr__(self, "rules", rules)
        object.__setattr__(self, "lights", values)
        object.__setattr__(self, "turn", turn)

    @classmethod
    def all_on(cls, rules: Rules) -> "Board":
        """Every light in its highest state.

        >>> print(Board.all_on(Rules.grid(1, 3)))
        ###
        """
        return cls(rules, Values.filled(rules.lights, rules.states, rules.states - 1))

    def press(self, *buttons: Name | Move | Mapping[Any, int]) -> "Board":
        """The board after some presses: names, moves, or mappings such as a solution's `presses`.

        Raises `IllegalMove` for one that the rules do not allow.

        >>> dial = Board(Rules.grid(1, states=12, two_way=True))
        >>> dial.press(("A1", -1))["A1"], dial.press({"A1": -3}, "A1")["A1"]
        (11, 10)
        """
        rules = self.rules
        if rules.is_ordered:
            board = self
            for item in buttons:
                board = board._after(*self._one_move(item))
            return board
        first = buttons[0] if len(buttons) == 1 else None
        is_any_legal = not (rules.locked_places or rules.unknown)
        if type(first) is Values and is_any_legal:  # there may be billions of them
            presses = Values.of(rules.buttons, rules.states, first)
        else:
            presses = Values.at_places(rules.buttons, rules.states, self._tally(buttons))
        return Board(rules, self.lights.plus(effect(rules, presses)))

    @property
    def legal_moves(self) -> list[Move]:
        """The moves that may be made now.

        >>> Board(Rules.grid(1, 3, mode="lit-only"), ".#.").legal_moves
        [Move(button='B1', direction=1)]
        """
        buttons = self.rules.buttons
        return [
            Move(buttons.name(place), direction)
            for place in buttons.places
            for direction in self.rules.directions
            if not self._objection(place, direction)
        ]

    def _tally(self, buttons: tuple[object, ...]) -> Iterator[tuple[int, int]]:
        """Places and times, where order does not matter."""
        for item in buttons:
            if not isinstance(item, Mapping):
                place, direction = self._one_move(item)
                self._check(place, direction)
                yield place, direction
                continue
            for name, given in item.items():
                place = self.rules.buttons.place(name, "button")
                if times := whole_number("a number of presses", given, -_MOST_TIMES, _MOST_TIMES):
                    self._check(place, 1 if times > 0 else -1)
                yield place, times

    def _one_move(self, item: object) -> tuple[int, int]:
        """A button's place and a direction. A graph's node may itself be a pair, and then wins."""
        buttons = self.rules.buttons
        if isinstance(item, Mapping):
            raise BadInput(f"order matters in the mode {self.rules.mode}; press a list of moves")
        is_pair = isinstance(item, Move) or item not in buttons
        if is_pair and isinstance(item, tuple | list) and len(item) == 2 and item[0] in buttons:
            if item[1] not in (1, -1):
                raise BadInput(f"a move's direction is 1 or -1, not {quoted(item[1])}")
            return buttons.place(item[0]), int(item[1])
        return buttons.place(item, "button"), 1

    def _after(self, place: int, direction: int) -> "Board":
        rules = self.rules
        self._check(place, direction)
        mode = MODES[rules.mode]
        steps = mode.adds(rules.shape, place, direction).items()
        lights = self.lights.plus(Values.at_places(rules.lights, rules.states, steps))
        return Board(mode.rules_after(rules, place), lights, turn=(self.turn + 1) % mode.turns)

    def _check(self, place: int, direction: int) -> None:
        if objection := self._objection(place, direction):
            how = "pressed" if direction == 1 else "pressed backward"
            raise IllegalMove(f"{self.rules.buttons.name(place)} cannot be {how}: {objection}")

    def _objection(self, place: int, direction: int) -> str | None:
        rules, mode = self.rules, MODES[self.rules.mode]
        if barrier := mode.barrier(rules, place):
            return barrier
        if rules.unknown and rules.buttons.name(place) in rules.unknown.untried:
            return "it has not been tried"
        # Two states that wrap round are the same either way, so such rules drop `two_way`.
        is_reversible = rules.two_way or (rules.states == 2 and not mode.stops_at_ends)
        if direction == -1 and not is_reversible:
            return "the rules are not two-way"
        needs = mode.needs(rules.shape, rules.states, place, direction, self.turn)
        for light, allowed in needs.items():
            if self.lights.at(light) not in allowed:
                return mode.objection(rules.lights.name(light), self.turn)
        return None

    @property
    def is_solved(self) -> bool:
        if self.rules.exit_place not in (None, self.rules.at_place):
            return False
        if self.rules.goal == "off":
            return not self.lights
        return self.lights.without(self.rules.ignored_places) in self.rules.goals()

    @property
    def code(self) -> str:
        """A short URL-safe string that holds the board and its rules. `parse` reads it."""
        from unlit.formats.code import encode

        return encode(self)

    def draw(self, between_rows: str = "\n") -> str:
        """The lights as text, in the rules' own symbols."""
        return self.lights.draw(between_rows, self.rules.symbols)

    def __getitem__(self, light: Name) -> int:
        place = self.rules.lights.find(light)
        if place is None:
            raise KeyError(light)
        return self.lights.at(place)

    __iter__ = None  # or Python would iterate by `board[0]`, `board[1]`, ...

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return self.lights.__array__(dtype, copy)

    def __str__(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        if self.rules.lights.area > SHOWN_CELLS:
            return f"<Board of {self.rules!r} with {len(self.lights):,} lit>"
        shape = self.rules.shape
        is_wired_by_cell = isinstance(shape, Grid) and not shape.has_pattern
        if is_wired_by_cell and not (self.rules.name or self.rules.unknown):
            return f"parse({self.code!r})"
        turn = f", turn={self.turn}" if self.turn else ""
        return f"Board({self.rules!r}, {self.draw('/')!r}{turn})"

    def _repr_svg_(self) -> str | None:
        from unlit.formats.images.svg import for_notebook

        return for_notebook(self)


def effect(rules: Rules, presses: Values) -> Values:
    """What some presses add to each light, modulo the number of states."""
    if rules.shape.is_classic and rules.states == 2:
        return _classic_effect(presses)
    added = (
        (light, times * amount)
        for button, times in presses.by_place()
        for light, amount in rules.shape.effects(button)
    )
    return Values.at_places(rules.lights, rules.states, added)


def _classic_effect(presses: Values) -> Values:
    """A row at a time, since a classic board may have billions of cells."""
    size, columns, data = stride(presses.cells, 2), presses.cells.columns, presses.data
    inside = ((1 << columns) - 1) << (-columns % 8)
    result = bytearray()
    above, row = 0, int.from_bytes(data[:size])
    for at in range(size, len(data) + size, size):
        below = int.from_bytes(data[at : at + size])
        result += ((above ^ row ^ (row << 1) ^ (row >> 1) ^ below) & inside).to_bytes(size)
        above, row = row, below
    return Values(presses.cells, 2, result)
