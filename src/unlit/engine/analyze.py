"""What is true of a set of rules as a whole."""

from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from unlit.engine.algebra.choice import Algebra, algebra_of
from unlit.engine.algebra.echelon import Echelon
from unlit.engine.census import par_distribution, target_shifts
from unlit.engine.chase import can_chase, chase_table
from unlit.engine.ordered.positions import positions_of
from unlit.engine.ordered.table import MOST_POSITIONS, Table, table_of
from unlit.engine.problem import problem_for
from unlit.engine.search.parts import is_searchable
from unlit.engine.watch import ALGEBRA_SECONDS, OutOfTime, Watch
from unlit.engine.work import T, Work, finish
from unlit.engine.worst.driver import WorstCase
from unlit.model.answers import Undecided
from unlit.model.board import Board
from unlit.model.rules import Rules, or_classic
from unlit.model.values import SHOWN_CELLS, Values

TIME_LIMIT = 120.0
# Unless a limit is given, the worst par gets only this long, since its search may never end.
WORST_PAR_SECONDS = 20.0

TimeLimit: TypeAlias = float | Literal["default"] | None


class Analysis:
    """Each fact is worked out when first asked for.

    One that is out of reach is None. So is one that holds only in free play, in another mode.
    `buttons` counts those that are not locked.

    >>> Analysis(Rules.grid(3, mode="toggle")).par_distribution
    [1, 9, 0, 40, 0, 60, 0, 10, 0, 1]
    """

    def __init__(self, rules: Rules, time_limit: TimeLimit = "default") -> None:
        self._problem = problem_for(rules)
        self._time_limit = TIME_LIMIT if time_limit == "default" else time_limit
        self._worst_limit = WORST_PAR_SECONDS if time_limit == "default" else time_limit
        self.rules, self.lights, self.buttons = rules, len(rules.lights), self._problem.columns
        self._algebra: Algebra | None = None
        if not rules.is_ordered:
            self._algebra = self._in_time(algebra_of(self._problem), ALGEBRA_SECONDS)
            if self._algebra is None:
                raise Undecided("not known: the time ran out before the algebra was done")

    @property
    def nullity(self) -> int | None:
        """The number of independent quiet patterns. A composite number of states has none."""
        if self._algebra and self._problem.space.is_field:
            return self._algebra.generators
        return None

    @property
    def rank(self) -> int | None:
        return None if self.nullity is None else self.buttons - self.nullity

    @cached_property
    def solutions_per_board(self) -> int | None:
        if not self._algebra:
            return None
        return self._algebra.quiet_count * (1 + len(finish(target_shifts(self._problem))))

    @property
    def solvable_share(self) -> Fraction | None:
        problem, states = self._problem, self.rules.states
        if self.solutions_per_board:
            spare = Fraction(states) ** (problem.columns - problem.rows)
            return problem.target_count * spare / self.solutions_per_board
        if self.par_distribution:
            return Fraction(sum(self.par_distribution), states**self.lights)
        return None

    @property
    def solvable_boards(self) -> int | None:
        """The solved ones included."""
        share = self.solvable_share
        return None if share is None else int(share * self.rules.states**self.lights)

    @cached_property
    def quiet_patterns(self) -> list[Values] | None:
        """Presses that change nothing that matters, of which all others are combinations."""
        problem, algebra = self._problem, self._algebra
        if not algebra or (algebra.generators and not is_searchable(problem, algebra)):
            return None
        echelon = finish(Echelon.of(problem.space, algebra.quiet()))
        finish(echelon.clear_above())
        return [problem.on_buttons(row) for row in echelon.rows]

    @cached_property
    def solvable_basis(self) -> list[Board] | None:
        """Boards whose combinations, added to a goal, are exactly the solvable boards."""
        rules, problem = self.rules, self._problem
        if not self._algebra or self.lights > SHOWN_CELLS:
            return None
        columns = map(problem.space.from_entries, problem.matrix.lights_of.values())
        rows = finish(Echelon.of(problem.space, columns)).rows
        any_state = [Board(rules, {light: 1}) for light in rules.ignored]
        return [Board(rules, problem.on_lights(row)) for row in rows] + any_state

    @cached_property
    def par_distribution(self) -> list[int] | None:
        """How many boards have each par, from 0."""
        if self.rules.is_ordered:
            return list(self._table.boards_by_par) if self._table else None
        counts = self._in_time(par_distribution(self._problem))
        alike: int = self.rules.states ** len(self.rules.ignored_places)
        return counts and [alike * count for count in counts]

    @property
    def worst_par(self) -> int | None:
        """The highest par of any board, where that is proven."""
        if self.worst_par_bounds is None:
            return None
        low, high = self.worst_par_bounds
        return low if low == high else None

    @property
    def worst_par_bounds(self) -> tuple[int, int] | None:
        """The worst par is from the first to the second. In free play they are always known.

        >>> analyze(Rules.named("cube")).worst_par_bounds
        (30, 30)
        """
        if self._worst_case:
            return self._worst_case.bounds
        if self._table:
            par = len(self._table.boards_by_par) - 1
            return par, par
        return None

    @cached_property
    def worst_board(self) -> Board | None:
        """A board whose par is the first of `worst_par_bounds`."""
        if self._worst_case:
            return self._worst_case.board()
        if self._table:
            return Board(self.rules, self._table.board(len(self._table.boards_by_par) - 1, 0))
        return None

    @property
    def chase_table(self) -> dict[str, str] | None:
        """For the classic rules: each bottom row that a chase can leave, with its top presses."""
        if not can_chase(self.rules):
            return None
        listing = chase_table(self.rules.lights.rows, self.rules.lights.columns).listing
        return listing and dict(listing)

    @cached_property
    def _worst_case(self) -> WorstCase | None:
        """For free play. Where the boards can be counted it uses that count, and its time."""
        if not self._algebra:
            return None
        case, watch = WorstCase(self.rules, self._algebra), Watch(self._worst_limit)
        with suppress(OutOfTime):
            finish(watch.run(case.begin(), lambda: None, ALGEBRA_SECONDS))
            if case.bounds[0] < case.bounds[1] and self.par_distribution:
                watch = Watch(None)  # each part's census is kept, so it is only looked up
            finish(watch.run(case.search(watch), lambda: None))
        return case

    @cached_property
    def _table(self) -> Table | None:
        """For the other modes, but for a walk, whose positions are more than its lights."""
        return None if self.rules.is_walk else self._in_time(self._tabulating())

    def _tabulating(self) -> Work[Table | None]:
        positions = yield from positions_of(self._problem, self.rules)
        if positions.size > MOST_POSITIONS:
            return None
        return (yield from table_of(self._problem, positions))

    def _in_time(self, work: Work[T], at_least: float = 0) -> T | None:
        try:
            return finish(Watch(self._time_limit).run(work, lambda: None, at_least))
        except OutOfTime:
            return None

    def __repr__(self) -> str:
        return f"<Analysis of {self.rules!r}: rank {self.rank}, nullity {self.nullity}>"


def analyze(rules: Rules | None = None, *, time_limit: TimeLimit = "default") -> Analysis:
    """The facts of some rules, by default the classic 5x5.

    The move matrix has a column for each button. Its null space is the quiet patterns, and its
    column space is the solvable boards. `time_limit` bounds the algebra, and then each search: by
    default 120 seconds for the count of boards by par, and 20 for the worst par.

    >>> facts = analyze(Rules.grid(5))
    >>> facts.rank, facts.nullity, facts.solvable_share, facts.worst_par
    (23, 2, Fraction(1, 4), 15)
    """
    return Analysis(or_classic(rules), time_limit)
