"""What is true of a set of rules as a whole."""

from fractions import Fraction
from functools import cached_property

from unlit.engine.algebra.echelon import Echelon
from unlit.engine.census import goal_shifts, par_distribution
from unlit.engine.chase import can_chase, chase_table
from unlit.engine.search.shortest import is_searchable
from unlit.engine.systems import system_for
from unlit.engine.watch import OutOfTime, Watch, seconds
from unlit.model.board import Board
from unlit.model.rules import Rules
from unlit.model.values import SHOWN_CELLS, Values

TIME_LIMIT = 120.0


class Analysis:
    """Each fact is worked out when first asked for. One that is out of reach is None."""

    def __init__(self, rules: Rules, time_limit: float | None) -> None:
        self.rules, self.lights, self.buttons = rules, len(rules.lights), len(rules.buttons)
        self._system, self._time_limit = system_for(rules), seconds(time_limit)

    @property
    def nullity(self) -> int | None:
        """The number of independent quiet patterns. A composite number of states has none."""
        return self._system.generators if self._system.ring.is_field else None

    @property
    def rank(self) -> int | None:
        return None if self.nullity is None else self.buttons - self.nullity

    @cached_property
    def solutions_per_board(self) -> int:
        return self._system.quiet_count * (1 + len(goal_shifts(self.rules)))

    @property
    def solvable_share(self) -> Fraction:
        goals = self.rules.states if self.rules.goal == "same" else 1
        spare = Fraction(self.rules.states) ** (self.buttons - self.lights)
        return goals * spare / self.solutions_per_board

    @property
    def solvable_boards(self) -> int:
        """The solved ones included."""
        return int(self.solvable_share * self.rules.states**self.lights)

    @cached_property
    def quiet_patterns(self) -> list[Values] | None:
        """Presses that change nothing, of which all others are combinations."""
        if self._system.generators and not is_searchable(self._system):
            return None
        ring = self._system.ring
        echelon = Echelon(ring, self._system.quiet())
        echelon.clear_above()
        return [ring.values(self.rules.buttons, row) for row in echelon.rows]

    @cached_property
    def solvable_basis(self) -> list[Board] | None:
        """Boards whose combinations, added to a goal, are exactly the solvable boards."""
        rules, ring = self.rules, self._system.ring
        if self.lights > SHOWN_CELLS:
            return None
        columns = (
            sum(ring.unit(ring.lane(rules.lights, light)) for light in rules.shape.changes(button))
            for button in rules.buttons.places
        )
        return [Board(rules, ring.values(rules.lights, row)) for row in Echelon(ring, columns).rows]

    @cached_property
    def par_distribution(self) -> list[int] | None:
        """How many boards have each par, from 0."""
        try:
            counts = par_distribution(self.rules, Watch(self._time_limit).tick)
        except OutOfTime:
            return None
        return counts and list(counts)

    @property
    def worst_par(self) -> int | None:
        return None if self.par_distribution is None else len(self.par_distribution) - 1

    @property
    def chase_table(self) -> dict[str, str] | None:
        """For the classic rules: each bottom row that a chase can leave, with its top presses."""
        if not can_chase(self.rules):
            return None
        listing = chase_table(self.rules.lights.rows, self.rules.lights.columns).listing
        return listing and dict(listing)

    def __repr__(self) -> str:
        return f"<Analysis of {self.rules!r}: rank {self.rank}, nullity {self.nullity}>"


def analyze(rules: Rules | None = None, *, time_limit: float | None = TIME_LIMIT) -> Analysis:
    """The facts of some rules, by default the classic 5x5.

    The move matrix has a column for each button. Its null space is the quiet patterns, and its
    column space is the solvable boards. `time_limit` bounds the count of boards by par.

    >>> facts = analyze(Rules.grid(5))
    >>> facts.rank, facts.nullity, facts.solvable_share, facts.worst_par
    (23, 2, Fraction(1, 4), 15)
    """
    return Analysis(rules or Rules.named("classic"), time_limit)
