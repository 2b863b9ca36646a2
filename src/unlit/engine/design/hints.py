"""Two small matrices with which another program finds a shortest solution from any position.

The presses `inverse · (goal - lights)` solve any board that can be solved. Every other solution is
those plus a combination of the `quiet` patterns, so trying each combination finds the shortest.

Elimination gives both, if it can always divide. Modulo a power of a prime it can, unless it ends
with presses whose effects are all multiples of that prime. Undoing those takes a division with a
remainder, which no matrix does. Any other number of states is a product of such powers, whose
answers are joined by the Chinese remainder theorem.
"""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from unlit.engine.algebra.echelon import Reduction, span_size
from unlit.engine.problem import problem_for
from unlit.engine.vectors import space_of
from unlit.engine.work import finish
from unlit.model.rules import Rules

MOST_COMBINATIONS = 4096  # which a plain loop in a slow language tries in a moment

Rows: TypeAlias = list[list[int]]


class Hints(NamedTuple):
    inverse: Rows  # a row for each button, and a weight for each light
    quiet: Rows  # each with an entry for each button


class NoHints(Exception):
    """Two matrices cannot give shortest hints under these rules. The message says why."""


def hints_for(rules: Rules) -> Hints:
    """A locked button is never pressed, and a light that does not matter weighs nothing.

    >>> hints_for(Rules.grid(1, 2))
    Hints(inverse=[[0, 1], [0, 0]], quiet=[[1, 1]])
    """
    if rules.is_ordered:
        raise NoHints(f"the order of the moves matters in the mode {rules.mode}")
    if rules.goal == "same":
        raise NoHints("the goal 'same' is several pictures")
    joined = Hints([], [])
    for power in _prime_powers(rules.states):
        part, rest = _eliminated(rules, power), rules.states // power
        weight = rest * pow(rest, -1, power)  # 1 modulo this power, and 0 modulo the others
        joined = Hints(
            _added(joined.inverse, part.inverse, weight, rules.states),
            _added(joined.quiet, part.quiet, weight, rules.states),
        )
    if rules.states ** len(joined.quiet) > MOST_COMBINATIONS:
        raise NoHints(f"the quiet patterns have over {MOST_COMBINATIONS:,} combinations to try")
    return joined


class Detours(NamedTuple):
    patterns: Rows  # each with an entry for each button
    orders: list[int]  # how many multiples of each are different
    are_all: bool


def detours(rules: Rules) -> Detours:
    """Presses that leave a solved board solved, or as many as make `MOST_COMBINATIONS`.

    A program that knows one solution from the start, and the presses made since, needs only these.
    So they serve under any goal and any number of states.

    >>> detours(Rules.grid(1, 1, states=3, goal="same"))
    Detours(patterns=[[1]], orders=[3], are_all=True)
    """
    problem = problem_for(rules)
    space, columns = problem.space, problem.matrix.lights_of
    pairs = [(space.unit(button), space.from_entries(columns[button])) for button in columns]
    if rules.goal == "same":
        pairs.append((0, problem.all_ones))  # moving every light alike is as good as no change
    kernel = finish(Reduction.of(space, pairs)).kernel
    kept = list(kernel)
    while span_size(space, kept) > MOST_COMBINATIONS:
        kept.pop()
    patterns = [space.values(rules.buttons, row).listed() for row in kept]
    return Detours(patterns, list(map(space.order, kept)), kept == kernel)


def _eliminated(rules: Rules, modulus: int) -> Hints:
    """Each row holds some presses in its first lanes, and then their effect on the lights."""
    space, buttons = space_of(modulus), len(rules.buttons)
    lanes = {place: lane for lane, place in enumerate(rules.lights.places, buttons)}
    rows = []
    for button, place in enumerate(rules.buttons.places):
        if place not in rules.locked_places:
            effect = {
                lanes[light]: amount % modulus
                for light, amount in rules.shape.effects(place)
                if light not in rules.ignored_places
            }
            rows.append(space.from_entries({button: 1} | effect))

    row_of_lane = {}
    for index in range(len(rows)):
        lane = space.invertible_lane(rows[index])
        if lane >= buttons:
            rows = space.eliminate(rows, index, lane)
            row_of_lane[lane] = index
    leading = set(row_of_lane.values())
    quiet = [row for index, row in enumerate(rows) if index not in leading]
    if any(space.length(row) > buttons for row in quiet):
        raise NoHints(f"with {rules.states} states, no one matrix solves every board")

    def presses(row: int) -> list[int]:
        return list(space.digits(row, buttons + len(lanes))[:buttons])

    columns = [presses(rows[row_of_lane[n]] if n in row_of_lane else 0) for n in lanes.values()]
    return Hints([list(row) for row in zip(*columns, strict=True)], list(map(presses, quiet)))


def _added(rows: Rows, others: Rows, times: int, states: int) -> Rows:
    """A row that either lacks counts as zeros."""
    pairs: Iterator[tuple[list[int], list[int]]] = zip_longest(rows, others, fillvalue=[])
    return [
        [(one + times * other) % states for one, other in zip_longest(*pair, fillvalue=0)]
        for pair in pairs
    ]


def _prime_powers(number: int) -> Iterator[int]:
    """
    >>> list(_prime_powers(60))
    [4, 3, 5]
    """
    for factor in range(2, number + 1):
        power = 1
        while number % factor == 0:
            number, power = number // factor, power * factor
        if power > 1:
            yield power
