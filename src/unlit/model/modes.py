"""Modes: which moves are legal now, and what they do. Boards and the engine both ask here."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from unlit.model.cells import Name
from unlit.model.errors import BadInput, unknown
from unlit.model.shapes import Grid, Shape
from unlit.model.walks import beside

if TYPE_CHECKING:
    from unlit.model.rules import Rules


class Move(NamedTuple):
    """One press of a button: forward if `direction` is 1, and backward if it is -1."""

    button: Name
    direction: int = 1


class IllegalMove(BadInput):
    """The rules do not allow this move now."""


class Mode:
    """The mode `free`, in which every move is legal. Other modes ask more of the lights."""

    name = "free"
    label = "Free"
    sentence = "Any button may be pressed."
    own_light: tuple[int, ...] = ()  # the state that a button's own light needs, turn by turn
    stops_at_ends = False  # whether no light may go round from its last state to its first
    turns = 1  # after this many moves, the same ones are legal on the same lights again
    has_walker = False  # whether the player stands on a cell, and a move is a step
    pattern = "plus"  # of a grid that is given none
    move_words = ("press", "presses")

    def check(self, shape: Shape, states: int) -> None:
        """Refuse rules that the mode has no meaning for."""

    def needs(
        self, shape: Shape, states: int, button: int, direction: int, turn: int
    ) -> dict[int, range]:
        """The states that some lights must be in for a move to be legal. All are by place."""
        return {}

    def adds(self, shape: Shape, button: int, direction: int) -> dict[int, int]:
        """What a move adds to each light that it changes."""
        return {light: direction * amount for light, amount in shape.effects(button)}

    def objection(self, light: Name, turn: int) -> str:
        """Why a move is illegal, given a light that is not as it needs to be."""
        raise NotImplementedError

    def barrier(self, rules: "Rules", button: int) -> str | None:
        """Why a button cannot be pressed whatever the lights are, if it cannot."""
        return "it is locked" if button in rules.locked_places else None

    def rules_after(self, rules: "Rules", button: int) -> "Rules":
        """The rules for the rest of the game, once a button has been pressed."""
        return rules


class LitOnly(Mode):
    name = "lit-only"
    label = "Lit Only"
    sentence = "Only a lit one may be pressed."
    own_light: tuple[int, ...] = (1,)

    def check(self, shape: Shape, states: int) -> None:
        if states != 2:
            raise BadInput(f"the mode {self.name} is for two states, not {states}")
        if not all(button in shape.lights for button in shape.buttons):
            raise BadInput(f"in the mode {self.name}, each button must have a light of its name")

    def needs(
        self, shape: Shape, states: int, button: int, direction: int, turn: int
    ) -> dict[int, range]:
        state = self.own_light[turn]
        return {shape.lights.place(shape.buttons.name(button)): range(state, state + 1)}

    def objection(self, light: Name, turn: int) -> str:
        return "it is dark, and only a lit one may be pressed"


class Toggle(LitOnly):
    name = "toggle"
    label = "Toggle"
    sentence = "Press a lit one, then a dark one, in turn."
    own_light = (1, 0)
    turns = 2

    def objection(self, light: Name, turn: int) -> str:
        now, wanted = ("lit", "dark") if turn else ("dark", "lit")
        return f"it is {now}, and it is the turn of a {wanted} one"


class Bounded(Mode):
    name = "bounded"
    label = "Bounded"
    sentence = "No light may pass either end."
    stops_at_ends = True

    def needs(
        self, shape: Shape, states: int, button: int, direction: int, turn: int
    ) -> dict[int, range]:
        steps = self.adds(shape, button, direction).items()
        return {light: range(max(0, -step), min(states, states - step)) for light, step in steps}

    def objection(self, light: Name, turn: int) -> str:
        return f"it would take {light} past its end"


class Walk(Mode):
    """What is left after a step is another walk, which starts there. So a step moves `at`, and
    with `once` it locks the cells that are used up. A board needs no more than its rules to say
    where the game stands.
    """

    name = "walk"
    label = "Walk"
    sentence = "Step to a cell beside you, which presses it."
    has_walker = True
    pattern = "self"
    move_words = ("step", "steps")

    def check(self, shape: Shape, states: int) -> None:
        if not isinstance(shape, Grid):
            raise BadInput(f"the mode {self.name} is for a grid; a wiring has no floor to walk on")

    def barrier(self, rules: "Rules", button: int) -> str | None:
        if button == rules.at_place:
            return "the walker is on it"
        if rules.at_place is not None and button not in beside(rules, rules.at_place):
            return f"it is not one step from {rules.at}"
        if rules.once and button in rules.locked_places:
            return "it has been entered already, or is locked"
        return super().barrier(rules, button)

    def rules_after(self, rules: "Rules", button: int) -> "Rules":
        locked = rules.locked_places
        if rules.once:
            entered = {button} if rules.at_place is None else {button, rules.at_place}
            locked |= entered - rules.ignored_places
        return replace(rules, at_place=button, locked_places=locked)


MODES = {mode.name: mode for mode in (Mode(), LitOnly(), Toggle(), Bounded(), Walk())}


def parse_mode(name: object) -> str:
    if not isinstance(name, str) or name.lower() not in MODES:
        raise BadInput(unknown("mode", name, MODES))
    return name.lower()
