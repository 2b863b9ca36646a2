"""Tries: presses made in another game, and the wiring that they show.

A button's effect is the difference across its try. Where the cells of a grid are the buttons, one
pattern usually serves them all, so a few tries stand for the rest. The known patterns are fitted
first, then any 3x3 drawing. Where none fits, each cell is a button to be tried.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from unlit.model import limits, patterns
from unlit.model.board import Board
from unlit.model.catalogue import HANDHELDS
from unlit.model.cells import Name
from unlit.model.errors import BadInput
from unlit.model.modes import MODES, IllegalMove, Move
from unlit.model.phrases import counted, some_of
from unlit.model.rules import Rules, Unknown
from unlit.model.shapes import Grid, Wiring
from unlit.model.values import Values

Effect: TypeAlias = dict[int, int]  # what a press adds to each light that it changes, by place

# In the other modes, what a press may do depends on more than the lights that a try shows.
MODES_WITH_TRIES = ("free", "lit-only", "bounded")
_NO_PATTERN = "no pattern fits the tries, so check them; if they are right, each cell needs its own"
_AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]


class Try(NamedTuple):
    number: int  # as its user counts them, from 1
    move: Move
    before: Values
    after: Values


class Learnt(NamedTuple):
    board: Board  # its rules say what is still `unknown`
    basis: str | None  # what an answer rests on, in words


class Disagreement(BadInput):
    """Two tries of one button had different effects on `lights`."""

    def __init__(self, one: Try, other: Try, lights: list[Name]) -> None:
        super().__init__(
            f"tries {one.number} and {other.number} both press {one.move.button}, but disagree "
            f"about {some_of(lights)}; correct or drop one. If the button really does both, this "
            "puzzle may not be of the Lights Out family"
        )
        self.numbers = one.number, other.number
        self.lights = lights


def learn(frame: Board, tries: Sequence[Try]) -> Learnt:
    """`frame` is the board as it stands now. What its rules say that a press does is not used.

    >>> frame = Board(Rules.grid(3), "#.#/.#./#.#")
    >>> middle = Try(1, Move("B2"), Board(frame.rules).lights, frame.lights)
    >>> learn(frame, [middle]).board.rules.unknown.try_next
    'A1'
    """
    rules = frame.rules
    if rules.mode not in MODES_WITH_TRIES:
        raise BadInput(f"tries cannot be used in the mode {rules.mode}")
    limits.check(max(rules.lights.area, len(rules.buttons)), limits.DENSE_CELLS, "cells for tries")
    limits.check(len(tries), limits.TRIES, "tries")
    effects = _effects(rules, tries)
    fitting = _fitting(rules.shape, effects) if isinstance(rules.shape, Grid) else []
    if fitting:
        learnt, basis = _by_pattern(rules, fitting, effects, tries)
    else:
        learnt, basis = _button_by_button(rules, effects, tries)
    if learnt.unknown:
        is_unusual = isinstance(rules.shape, Grid) and not fitting
        basis = _NO_PATTERN if is_unusual else ""
    if rules.is_ordered:
        _check_moves(learnt, tries)
    return Learnt(Board(learnt, frame.lights.listed()), basis or None)


def _effects(rules: Rules, tries: Sequence[Try]) -> dict[int, Effect]:
    """Of each button that has been seen to work, by its place."""
    first: dict[int, tuple[Try, Effect]] = {}
    for one in tries:
        button = _button_of(rules, one)
        if _may_be_refused(rules, one):
            continue
        effect = _effect(rules, one)
        earlier, known = first.setdefault(button, (one, effect))
        if differing := {light for light, _ in known.items() ^ effect.items()}:
            raise Disagreement(earlier, one, [rules.lights.name(p) for p in sorted(differing)])
    return {button: effect for button, (_, effect) in first.items()}


def _button_of(rules: Rules, one: Try) -> int:
    try:
        button = rules.buttons.place(one.move.button, "button")
    except BadInput as error:
        raise BadInput(error.cause, within=f"try {one.number}") from None
    has_directions = rules.states > 2 or MODES[rules.mode].stops_at_ends
    if button in rules.locked_places:
        raise BadInput(f"{one.move.button} is locked", within=f"try {one.number}")
    if one.move.direction < 0 and has_directions and not rules.two_way:
        cause = "the press is backward, but the rules are not two-way"
        raise BadInput(cause, within=f"try {one.number}")
    return button


def _may_be_refused(rules: Rules, one: Try) -> bool:
    """Where some moves are illegal, a press that changes nothing shows nothing."""
    return rules.is_ordered and one.before == one.after


def _effect(rules: Rules, one: Try) -> Effect:
    """Where states go round, an amount is the shorter way round: -1 rather than 5 of 6."""
    effect = {}
    for light in rules.lights.places:
        amount = (one.after.at(light) - one.before.at(light)) * one.move.direction
        if not MODES[rules.mode].stops_at_ends:
            amount %= rules.states
            if amount > rules.states // 2:
                amount -= rules.states
        if amount:
            effect[light] = amount
    return effect


def _fitting(grid: Grid, effects: dict[int, Effect]) -> list[Grid]:
    """The grids that would have shown the same, the commonest first."""
    for candidates in (_known(grid), _drawn(grid, effects)):
        fitting = [
            candidate
            for candidate in candidates
            if all(dict(candidate.effects(button)) == seen for button, seen in effects.items())
        ]
        if fitting:
            return fitting
    return []


def _with_and_without_wrap(grid: Grid) -> list[Grid]:
    kinds = dict.fromkeys([grid.kind, grid.surface.wrapped or grid.kind])
    return [replace(grid, kind=kind) for kind in kinds]


def _known(grid: Grid) -> Iterator[Grid]:
    for pattern, base in product(grid.surface.patterns, _with_and_without_wrap(grid)):
        if pattern not in ("random", patterns.DRAWN):
            yield replace(base, pattern=pattern)
    for handheld in HANDHELDS.values():
        is_alike = (handheld.kind, handheld.size) == (grid.kind, grid.size) and not grid.holes
        if is_alike and not isinstance(handheld.pattern, str):
            yield replace(grid, pattern=handheld.pattern)


def _drawn(grid: Grid, effects: dict[int, Effect]) -> Iterator[Grid]:
    """Every 3x3 drawing that reaches no light which a try left alone."""
    if patterns.DRAWN not in grid.surface.patterns:
        return
    for base in _with_and_without_wrap(grid):
        possible = [offset for offset in _AROUND if base.surface.is_flat or not offset[0]]
        for button, effect in effects.items():
            reached = base.surface.reached(base.lights, button, tuple(possible))
            possible = [
                offset
                for offset, light in zip(possible, reached, strict=True)
                if light is None or light in effect or light in base.lights.holes
            ]
        for count in range(1, len(possible) + 1):
            for offsets in combinations(possible, count):
                yield replace(base, pattern=patterns.normalise(patterns.draw(offsets)))


def _by_pattern(
    rules: Rules, fitting: list[Grid], effects: dict[int, Effect], tries: Sequence[Try]
) -> tuple[Rules, str]:
    grid = fitting[0]
    learnt = replace(rules, shape=grid)
    untried = _untried(rules, effects, tries)
    if (best := _most_telling(fitting, untried, is_first=not tries)) is not None:
        names = tuple(map(rules.buttons.name, sorted(untried)))
        learnt = replace(learnt, unknown=Unknown(names, rules.buttons.name(best), len(fitting)))
    fits = f"which fits {'the try' if len(tries) == 1 else 'every try'}"
    return learnt, f"this assumes {_in_words(grid)}, {fits}"


def _most_telling(fitting: list[Grid], untried: list[int], is_first: bool) -> int | None:
    """The cell whose try has the most outcomes, or None if the grids are wired alike.

    The first try is in the middle, where no edge hides a part of the pattern.
    """
    cells = fitting[0].lights

    def off_centre(place: int) -> float:
        row, column = divmod(place, cells.columns)
        return abs(row - (cells.rows - 1) / 2) + abs(column - (cells.columns - 1) / 2)

    best, most = None, 1
    for place in sorted(untried, key=off_centre) if is_first else untried:
        outcomes = len({grid.changes(place) for grid in fitting})
        if outcomes > most:
            best, most = place, outcomes
        if most == len(fitting) or (is_first and best is not None):
            break
    return best


def _in_words(grid: Grid) -> str:
    if not isinstance(grid.pattern, str):
        title = next(one.title for one in HANDHELDS.values() if one.pattern == grid.pattern)
        return f"the wiring of {title}"
    words = f"the pattern {grid.pattern}"
    if not grid.surface.is_flat or not grid.surface.wrapped:
        return words
    return f"{words} {'with' if grid.surface.wrapped == grid.kind else 'without'} wrap"


def _button_by_button(
    rules: Rules, effects: dict[int, Effect], tries: Sequence[Try]
) -> tuple[Rules, str]:
    lights, buttons = rules.lights, rules.buttons
    links = {
        buttons.name(button): {
            lights.name(light): amount for light, amount in effects.get(button, {}).items()
        }
        for button in buttons.places
    }
    learnt = rules.on(Wiring.of(list(lights), links))
    if untried := _untried(rules, effects, tries):
        names = tuple(map(buttons.name, sorted(untried)))
        learnt = replace(learnt, unknown=Unknown(names, buttons.name(untried[0])))
    tried = [buttons.name(button) for button in sorted(effects)]
    return learnt, f"this is for the {counted(len(tried), 'button')} tried: {some_of(tried)}"


def _untried(rules: Rules, effects: dict[int, Effect], tries: Sequence[Try]) -> list[int]:
    """In order, but a button whose press was refused waits for the others."""
    refusals = Counter(rules.buttons.place(one.move.button) for one in tries)
    places = set(rules.buttons.places) - effects.keys() - rules.locked_places
    return sorted(places, key=lambda place: (refusals[place], place))


def _check_moves(rules: Rules, tries: Sequence[Try]) -> None:
    """A press must have changed the lights just where the mode allows it."""
    untried = rules.unknown.untried if rules.unknown else ()
    for one in tries:
        if rules.buttons.name(rules.buttons.place(one.move.button)) in untried:
            continue
        try:
            after = Board(rules, one.before.listed()).press(one.move).lights
        except IllegalMove as error:
            if not _may_be_refused(rules, one):
                raise BadInput(error.cause, within=f"try {one.number}") from None
            continue
        if after.listed() != one.after.listed():
            cause = f"{one.move.button} changed nothing, though the other tries say that it would"
            raise BadInput(cause, within=f"try {one.number}")
