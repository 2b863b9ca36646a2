"""A board as equations, the steps that reduce them, and what can then be read off."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from unlit.model.answers import Proof, Solution
from unlit.model.board import Board
from unlit.model.cells import Name
from unlit.model.phrases import counted
from unlit.model.shapes import Grid
from unlit.model.values import Values

# ("swap", i, j), ("scale", i, k), or ("add", i, j, k), which adds k times row j to row i.
Step: TypeAlias = tuple[Any, ...]

_WORD = re.compile("[A-Za-z][A-Za-z0-9]*")
_WIDEST_NAMES = 60  # characters in all, at the heads of the columns


class Row(NamedTuple):
    """An equation: the presses, each times its entry, must add up to `change`."""

    entries: tuple[int, ...]  # for each button
    change: int
    weights: tuple[int, ...]  # how often each light's own equation has been added into it

    @property
    def lead(self) -> int | None:
        """The first column that is not 0."""
        return next((column for column, entry in enumerate(self.entries) if entry), None)

    @property
    def is_contradiction(self) -> bool:
        return self.lead is None and self.change != 0

    def plus(self, other: "Row", times: int, states: int) -> "Row":
        def added(mine: tuple[int, ...], theirs: tuple[int, ...]) -> tuple[int, ...]:
            return tuple((a + times * b) % states for a, b in zip(mine, theirs, strict=True))

        change = (self.change + times * other.change) % states
        return Row(added(self.entries, other.entries), change, added(self.weights, other.weights))


def stepped(rows: list[Row], step: Step, states: int) -> list[Row]:
    rows = list(rows)
    match step:
        case "swap", i, j:
            rows[i], rows[j] = rows[j], rows[i]
        case "scale", i, k:
            rows[i] = rows[i].plus(rows[i], k - 1, states)
        case "add", i, j, k:
            rows[i] = rows[i].plus(rows[j], k, states)
    return rows


def rows_of(board: Board, target: Values) -> list[Row]:
    """A locked button has no column, and a light that does not matter has no row."""
    rules, states = board.rules, board.rules.states
    lights = [place for place in rules.lights.places if place not in rules.ignored_places]
    buttons = [place for place in rules.buttons.places if place not in rules.locked_places]
    columns = [dict(rules.shape.effects(button)) for button in buttons]
    return [
        Row(
            tuple(column.get(light, 0) % states for column in columns),
            (target.at(light) - board.lights.at(light)) % states,
            tuple(int(other == light) for other in lights),
        )
        for light in lights
    ]


@dataclass(frozen=True, repr=False)
class Elimination:
    """The equations that take `board` to `target`, and `steps` that reduce them.

    `shortest` is the best solution that the solver found, and None if there is none.
    """

    board: Board
    target: Values
    steps: list[Step]
    shortest: Solution | None

    @cached_property
    def lights(self) -> list[Name]:
        """One for each row of `matrix`."""
        return [name for name in self.board.rules.lights if name not in self.board.rules.ignored]

    @cached_property
    def buttons(self) -> list[Name]:
        """One for each column but the last."""
        return [name for name in self.board.rules.buttons if name not in self.board.rules.locked]

    @cached_property
    def unknowns(self) -> list[str]:
        """What equations call each button's presses: its name, if all are short and plain."""
        names = list(map(str, self.buttons))
        are_plain = all(map(_WORD.fullmatch, names)) and len("".join(names)) <= _WIDEST_NAMES
        if are_plain or isinstance(self.board.rules.shape, Grid):
            return names
        return [f"x{number}" for number in range(1, len(names) + 1)]

    @cached_property
    def stages(self) -> list[list[Row]]:
        """The rows at the start, and after each step."""
        stages = [rows_of(self.board, self.target)]
        for step in self.steps:
            stages.append(stepped(stages[-1], step, self.board.rules.states))
        return stages

    def after(self, steps: int) -> list[list[int]]:
        """The matrix after this many steps."""
        return [[*row.entries, row.change] for row in self.stages[steps]]

    @property
    def matrix(self) -> list[list[int]]:
        return self.after(0)

    @property
    def reduced(self) -> list[list[int]]:
        return self.after(len(self.steps))

    @cached_property
    def pivots(self) -> list[int]:
        """The column in which each row of `reduced` leads. The rows of zeros come after these."""
        return [row.lead for row in self.stages[-1] if row.lead is not None]

    @cached_property
    def free_columns(self) -> list[int]:
        return [column for column in range(len(self.buttons)) if column not in self.pivots]

    @property
    def free(self) -> list[Name]:
        """The buttons that have no pivot, and so may be pressed at will."""
        return [self.buttons[column] for column in self.free_columns]

    @property
    def presses(self) -> Values | None:
        """The solution that leaves every free button alone."""
        if self.proof is not None:
            return None
        changes = (row.change for row in self.stages[-1])
        return self._on_buttons(dict(zip(self.pivots, changes, strict=False)))

    @property
    def quiet_patterns(self) -> list[Values]:
        """For each free button, the one that presses it once, and no other free button."""
        rows = list(zip(self.pivots, self.stages[-1], strict=False))
        return [
            self._on_buttons({free: 1} | {pivot: -row.entries[free] for pivot, row in rows})
            for free in self.free_columns
        ]

    @property
    def proof(self) -> Proof | None:
        """From the first row that says that 0 is not 0, if one does."""
        row = next((row for row in self.stages[-1] if row.is_contradiction), None)
        return None if row is None else self.proof_from(row)

    def proof_from(self, row: Row) -> Proof:
        board, rules = self.board, self.board.rules
        if rules.goal == "same":  # the row speaks of one target, which is then all off
            board = Board(rules.replace(goal="off"), board.lights)
        weights = zip(map(rules.lights.place, self.lights), row.weights, strict=True)
        return Proof(board, Values.at_places(rules.lights, rules.states, weights))

    def _on_buttons(self, by_column: dict[int, int]) -> Values:
        rules = self.board.rules
        times = ((rules.buttons.place(self.buttons[column]), n) for column, n in by_column.items())
        return Values.at_places(rules.buttons, rules.states, times)

    def sentences(self) -> Iterator[str]:
        """Each step in words, with what it is for. In words, rows count from 1."""
        for step, before, after in zip(self.steps, self.stages, self.stages[1:], strict=False):
            yield self._sentence(step, before, after)

    def _sentence(self, step: Step, before: list[Row], after: list[Row]) -> str:
        kind, i, *rest = step
        row, purpose = after[i], ""
        if kind == "swap":
            action = f"Swap rows {i + 1} and {rest[0] + 1}"
            if row.lead is not None:
                purpose = f", so that row {i + 1} starts with {self.unknowns[row.lead]}"
        elif kind == "scale":
            action = f"Multiply row {i + 1} by {rest[0]}"
            if row.lead is not None and row.entries[row.lead] == 1:
                purpose = f", so that the entry for {self.unknowns[row.lead]} is 1"
        else:
            j, k = rest
            action = f"Add {f'{k} times ' if k > 1 else ''}row {j + 1} to row {i + 1}"
            if (lead := before[j].lead) is not None and not row.entries[lead]:
                purpose = f", to clear {self.unknowns[lead]} from it"
        return f"{action}{purpose}."

    def __str__(self) -> str:
        from unlit.formats import handout, markup

        return markup.as_text(handout.blocks(self))

    def __repr__(self) -> str:
        size = f"{counted(len(self.lights), 'equation')} in {counted(len(self.steps), 'step')}"
        return f"<Elimination of {size}: rank {len(self.pivots)}, {len(self.free)} free>"

    def _repr_html_(self) -> str:
        from unlit.formats import handout, markup

        return markup.as_html(handout.blocks(self))
