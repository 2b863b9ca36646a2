"""Deal a series of levels, rising through a range of pars."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, cycle
from time import monotonic
from typing import NamedTuple

from unlit.engine.analyze import analyze
from unlit.engine.deal import deals
from unlit.engine.design.symmetry import can_compare, fingerprint, orbits
from unlit.engine.dice import Dice
from unlit.engine.problem import problem_for
from unlit.engine.solve import Progress, solve
from unlit.engine.watch import TIME_LIMIT, Watch
from unlit.model import limits
from unlit.model.answers import Solution, Undecided, Unsolvable
from unlit.model.board import Board, effect
from unlit.model.cells import Cells
from unlit.model.errors import BadInput, NoSuchPar, ParNotFound
from unlit.model.phrases import counted
from unlit.model.rules import Rules
from unlit.model.values import Values
from unlit.model.walks import WrongStart

_MOST_TRIED = 2**16  # boards that may be solved one by one to be sure of a count: a few seconds
_REPEATS_BEFORE_COUNTING = 50  # deals in a row; by then few new boards can be left
_OUT_OF_TIME = "the next board with a proven par was not found in time; allow more"

_MOST_STEPS = 2_000_000  # additions that number the scrambles of one par: about a second


class Scrambles:
    """Boards that have a symmetry, numbered and then shuffled, so that none is drawn twice.

    A dealer therefore knows when it has seen them all, and can say how many there are. `orbits` are
    groups of lights, by index. Each group is lit alike and pressed alike.
    """

    def __init__(self, rules: Rules, orbits: list[list[int]], dice: Dice) -> None:
        self._rules, self._dice = rules, dice
        lights, buttons = rules.lights, rules.buttons
        places = lights.places
        self._orbits = [[places[light] for light in orbit] for orbit in orbits]
        self._free_orbits = [orbit for orbit in self._orbits if orbit[0] in rules.ignored_places]
        leaders = {lights.name(at): lights.name(orbit[0]) for orbit in self._orbits for at in orbit}
        groups: dict[object, list[int]] = {}  # of buttons, by place
        for place, name in zip(buttons.places, buttons, strict=True):
            if place not in rules.locked_places:
                groups.setdefault(leaders.get(name, name), []).append(place)
        self._groups = list(groups.values())
        self._costs = problem_for(rules).space.prices

    @property
    def board_count(self) -> int:
        """How many boards `every_board` gives."""
        return int(self._rules.states ** len(self._orbits))

    def every_board(self) -> Iterator[Board]:
        """Solvable or not."""
        for number in _shuffled(self.board_count, self._dice):
            yield Board(self._rules, self._numbered(self._rules.lights, self._orbits, number))

    def scrambled(self, moves: int | None) -> Iterator[Board]:
        """Each board that symmetric presses solve, in just so many moves or, for None, in any."""
        rules, goals = self._rules, self._rules.goals()
        ways = None if moves is None else self._ways(moves)
        press_count = rules.states ** len(self._groups) if ways is None else ways[0][-1]
        count = press_count * len(goals) * rules.states ** len(self._free_orbits)
        for number in _shuffled(count, self._dice):
            number, way = divmod(number, press_count)
            free_lights, goal = divmod(number, len(goals))
            solved = goals[goal]
            if free_lights:
                solved = solved.plus(self._numbered(rules.lights, self._free_orbits, free_lights))
            if ways is None:
                presses = self._numbered(rules.buttons, self._groups, way)
            else:
                presses = self._presses(way, ways)
            yield Board(rules, solved.plus(effect(rules, presses), -1))

    def _numbered(self, cells: Cells, groups: list[list[int]], number: int) -> Values:
        """Each group of places takes one digit of the number."""
        found: list[tuple[int, int]] = []
        for group in groups:
            number, digit = divmod(number, self._rules.states)
            found += ((place, digit) for place in group)
        return Values.at_places(cells, self._rules.states, found)

    def _ways(self, moves: int) -> list[list[int]]:
        """`ways[g][m]` is the number of ways to spend `m` moves on the groups from `g` on."""
        steps = len(self._groups) * moves * len(self._costs)
        limits.check(steps, _MOST_STEPS, "steps to build boards of this size and par")
        ways = [[1] + [0] * moves]
        for group in reversed(self._groups):
            after_paying = ([0] * (len(group) * cost) + ways[-1] for cost in self._costs)
            ways.append([sum(counts) for counts in zip(*after_paying, strict=False)])
        return ways[::-1]

    def _presses(self, number: int, ways: list[list[int]]) -> Values:
        """Those of the way that has this number."""
        left = len(ways[0]) - 1
        found: list[tuple[int, int]] = []
        for group, later in zip(self._groups, ways[1:], strict=True):
            for times, cost in enumerate(self._costs):
                after = left - len(group) * cost
                with_these = later[after] if after >= 0 else 0
                if number < with_these:
                    found += [(place, times) for place in group if times]
                    left = after
                    break
                number -= with_these
        return Values.at_places(self._rules.buttons, self._rules.states, found)


class Stock:
    """The boards of each par that a designer may have: all, or distinct or symmetric ones.

    Every board comes with a proven par. `time_limit` is in seconds, for each board.
    What a seed gives never depends on the clock: running out of time is an error, not a skip.
    """

    def __init__(
        self,
        rules: Rules,
        *,
        seed: int | str | None = None,
        distinct: bool = False,
        symmetry: str | None = None,
        time_limit: float | None = TIME_LIMIT,
        progress: Callable[[Progress], None] | None = None,
    ) -> None:
        if (distinct or symmetry) and not can_compare(rules):
            raise BadInput("these boards are too large to compare with their turns")
        self._rules, self._seed = rules, seed
        self._distinct, self._symmetry = distinct, symmetry
        self._time_limit, self._progress = time_limit, progress
        self._deadline = 0.0
        self._given: set[Hashable] = set()
        self._gaps: set[int | None] = set()

    def levels(self, par: int | None, is_one_of_many: bool = False) -> Iterator[Solution]:
        """Boards of one par, or for None of any, until no more can be found."""
        if self._rules.is_ordered and is_one_of_many and self._is_gap(par):
            return iter(())
        if self._symmetry:
            built = self._built(par)
            return built if self._distinct else cycle(built)
        dealt = self._dealt(par, is_one_of_many)
        if self._distinct:
            dealt = chain(self._until_stale(dealt), self._built(par))
        return self._unless_gap(par, dealt) if is_one_of_many else dealt

    def shortage(self, pars: Sequence[int | None], found: int) -> str:
        """Says that these pars gave only so many boards."""
        is_distinct = self._distinct and found
        words = ["distinct" if is_distinct else "", "symmetric" if self._symmetry else ""]
        kind = " ".join([*filter(None, words), "board"])
        boards = f"only {counted(found, kind)}" if found else f"no {kind}"
        if pars[0] is not None:
            boards += f" of par {_in_words(pars)}"
        if self._are_counted(pars):
            return f"these rules have {boards}"
        return f"{boards} turned up, though there may be others"

    def too_few(self, pars: Sequence[int | None], found: int, wanted: int) -> BadInput:
        error = NoSuchPar if self._are_counted(pars) else ParNotFound
        return error(f"too few boards to deal {wanted:,}: {self.shortage(pars, found)}")

    def _are_counted(self, pars: Sequence[int | None]) -> bool:
        return self._gaps.issuperset(pars) or self._is_exhaustive

    def _is_gap(self, par: int | None) -> bool:
        """A mode can leave gaps among the pars, as toggle does at every even one."""
        next(self._unless_gap(par, self._dealt(par, is_one_of_many=True)), None)
        return par in self._gaps

    def _unless_gap(self, par: int | None, dealt: Iterator[Solution]) -> Iterator[Solution]:
        """A range may run past the worst par."""
        try:
            yield from dealt
        except NoSuchPar:
            self._gaps.add(par)

    def _dealt(self, par: int | None, is_one_of_many: bool) -> Iterator[Solution]:
        """The boards that a plain deal gives."""
        seed = self._seed
        if is_one_of_many and seed is not None:
            seed = f"{seed} par {par}"  # with one seed, the boards of nearby pars would look alike
        limit, progress = self._time_limit, self._progress
        return map(
            _proven, deals(self._rules, par=par, seed=seed, time_limit=limit, progress=progress)
        )

    def _until_stale(self, dealt: Iterator[Solution]) -> Iterator[Solution]:
        repeats = 0
        while repeats < _REPEATS_BEFORE_COUNTING:
            level = next(dealt)
            if self._take(level.board):
                repeats = 0
                yield level
            else:
                repeats += 1

    def _built(self, par: int | None) -> Iterator[Solution]:
        self._start_clock()
        for level in self._candidates(par):
            if level.count and par in (None, level.count) and self._take(level.board):
                yield level
                self._start_clock()

    def _candidates(self, par: int | None) -> Iterator[Solution]:
        yield from self._solved(self._scrambles.scrambled(par))
        if self._is_exhaustive and not self._scrambles_suffice:
            yield from self._every_solvable

    @cached_property
    def _scrambles(self) -> Scrambles:
        if self._symmetry:
            alike = orbits(self._rules, self._symmetry)
        else:
            alike = [[light] for light in range(len(self._rules.lights))]
        return Scrambles(self._rules, alike, Dice(self._seed))

    @cached_property
    def _scrambles_suffice(self) -> bool:
        """Whether each board of a par is a scramble of that many presses.

        Where order matters, a solution may make a detour. Where a board has several solutions, the
        shortest ones of a symmetric board may all be lopsided.
        """
        if self._rules.is_ordered:
            return False
        return not self._symmetry or analyze(self._rules).solutions_per_board == 1

    @property
    def _is_exhaustive(self) -> bool:
        return self._scrambles_suffice or self._scrambles.board_count <= _MOST_TRIED

    @cached_property
    def _every_solvable(self) -> list[Solution]:
        return list(self._solved(self._scrambles.every_board()))

    def _solved(self, boards: Iterable[Board]) -> Iterator[Solution]:
        for board in boards:
            time_left = self._deadline - monotonic()
            if time_left <= 0:
                raise ParNotFound(_OUT_OF_TIME)
            try:
                solution = solve(board, time_limit=time_left, progress=self._progress)
            except (Unsolvable, WrongStart):
                continue
            except Undecided:
                raise ParNotFound(_OUT_OF_TIME) from None
            yield _proven(solution)

    def _start_clock(self) -> None:
        self._deadline = Watch(self._time_limit).deadline

    def _take(self, board: Board) -> bool:
        """Whether the board is new. From now on it is not."""
        key = fingerprint(board) if self._distinct else board
        is_new = key not in self._given
        self._given.add(key)
        return is_new


def _in_words(pars: Sequence[int | None]) -> str:
    if len(pars) == 1:
        return str(pars[0])
    if isinstance(pars, range):
        return f"{pars[0]} to {pars[-1]}"
    return f"{', '.join(map(str, pars[:-1]))} or {pars[-1]}"


def _proven(solution: Solution) -> Solution:
    if not solution.minimal:
        raise ParNotFound(_OUT_OF_TIME)
    return solution


class Series(NamedTuple):
    levels: list[Solution]  # a shortest solution of each, which holds its board
    shortages: list[str]  # sentences on the pars that had fewer boards than their share


def deal_series(stock: Stock, pars: Sequence[int | None], count: int) -> Series:
    """`count` levels, spread evenly over the pars. The par None stands for any.

    A par that runs out of boards leaves its share to the others. If they all do, `NoSuchPar` says
    that there are too few, or `ParNotFound` that too few were found.

    >>> from unlit import Rules
    >>> stock = Stock(Rules.grid(5), seed=1, distinct=True, symmetry="mirror")
    >>> [level.count for level in deal_series(stock, range(3, 6), 6).levels]
    [3, 3, 4, 4, 5, 5]
    """
    is_range = len(pars) > 1
    turns = deque((par, stock.levels(par, is_range)) for par in _in_turn(pars, count))
    levels: list[Solution] = []
    spent: set[int | None] = set()
    while turns and len(levels) < count:
        par, source = turns.popleft()
        level = next(source, None)
        if level is None:
            spent.add(par)
        else:
            levels.append(level)
            turns.append((par, source))
    if len(levels) < count:
        raise stock.too_few(pars, len(levels), count)
    if is_range:
        levels.sort(key=lambda level: level.count)
    return Series(levels, _shortages(stock, [par for par in pars if par in spent], levels))


def _shortages(stock: Stock, spent: list[int | None], levels: list[Solution]) -> list[str]:
    found: Counter[int | None] = Counter(level.count for level in levels)
    sentences = [stock.shortage([par], found[par]) for par in spent if found[par]]
    if empty := [par for par in spent if not found[par]]:
        sentences.append(stock.shortage(empty, 0))
    return sentences


def _in_turn(pars: Sequence[int | None], count: int) -> list[int | None]:
    """The pars that get a turn in the last, short lap come first. They are evenly spaced."""
    extra = count % len(pars)
    step = (len(pars) - 1) / max(1, extra - 1)
    spaced = [pars[round(number * step)] for number in range(extra)]
    return list(dict.fromkeys([*spaced, *pars]))


def _shuffled(count: int, dice: Dice) -> Iterator[int]:
    """The numbers below `count`, by a Fisher-Yates shuffle that stores only what it has moved."""
    size = count.bit_length() // 8 + 16  # bytes; the spare ones leave no bias to speak of
    moved: dict[int, int] = {}
    for last in range(count - 1, -1, -1):
        chosen = int.from_bytes(dice.roll(size)) % (last + 1)
        yield moved.get(chosen, chosen)
        moved[chosen] = moved.pop(last, last)
