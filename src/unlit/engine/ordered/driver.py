"""Solving where order matters. Free play gives the first bound, and the methods then take turns."""

from itertools import islice

from unlit.engine.algebra.choice import algebra_of
from unlit.engine.algebra.echelon import Echelon
from unlit.engine.attempts import Attempt, FreeAttempt
from unlit.engine.ordered.detours import Buttons, detours_for
from unlit.engine.ordered.positions import Findings, position_of, positions_of
from unlit.engine.ordered.table import table_of
from unlit.engine.ordered.trails import best_first, from_both_ends
from unlit.engine.watch import Watch
from unlit.engine.work import Work, in_turn
from unlit.model.answers import Solution, Unsolvable
from unlit.model.board import Board
from unlit.model.modes import MODES, LitOnly
from unlit.model.rules import Rules

# The positions up to which a table takes about a second. A bounded step is one shift, and so much
# quicker. Seeded deals depend on these, so they must never change.
_TABLED = {"lit-only": 2**20, "toggle": 2**20, "bounded": 2**23}
_MOST_FREE_SOLUTIONS = 2**12  # to try detours from; 9x9 has 256
_HEAD_START = 20  # pauses for the detours, in which they settle nearly every game-sized board
_BRIEF = 200  # pauses, or about a second

_COUNT_REASON = (
    "Take any presses that would solve it in free play, and count them, plus 2 for each pair of "
    "neighbours among them. Modulo 4, a lit press lowers that count of what is left by 1, and a "
    "dark press raises it by 1. The last press must be lit, so the count must be {needed} now, "
    "but it is {found}."
)


def is_tabled(rules: Rules) -> bool:
    positions: int = rules.states ** len(rules.lights) * MODES[rules.mode].turns
    return positions <= _TABLED[rules.mode]


class OrderedAttempt(Attempt):
    def __init__(self, board: Board, memory: int) -> None:
        self._board, self._memory = board, memory
        self._free = FreeAttempt(board, memory)
        self._findings: Findings | None = None

    def begin(self) -> Work[None]:
        yield from self._free.begin()
        positions = yield from positions_of(self._free.problem, self._board.rules)
        self._findings = Findings(positions, position_of(self._board), self._memory)
        if self._board.is_solved:
            self._findings.offer([])

    def search(self, watch: Watch, shortest: bool) -> Work[None]:
        findings = self._findings
        assert findings
        if findings.best is not None:
            return
        methods = yield from self._methods(findings)
        yield "searching"
        for pause in in_turn(methods):
            if findings.is_proven or (findings.best is not None and not shortest):
                return
            yield pause

    def search_briefly(self) -> Work[None]:
        most = None if is_tabled(self._board.rules) else _BRIEF
        yield from islice(self.search(Watch(), shortest=True), most)

    def best(self) -> Solution | None:
        if not self._findings or self._findings.best is None:
            return None
        moves = self._findings.best
        return Solution.in_order(self._board, moves, min(self.bound(), len(moves)))

    def bound(self) -> int:
        return max(self._free.bound(), self._findings.bound if self._findings else 0)

    def _methods(self, findings: Findings) -> Work[list[Work[None]]]:
        yield from self._free.search_briefly()
        findings.raise_bound(self._free.bound())
        rules, free_solution = self._board.rules, self._free.shortest.best
        methods: list[Work[None]] = []
        if isinstance(MODES[rules.mode], LitOnly):
            buttons = Buttons(findings.positions)
            solutions, are_all = yield from self._free_solutions(buttons, free_solution)
            if rules.mode == "toggle" and buttons.has_count:  # a better reason than the table's
                solutions = _with_count(buttons, solutions, 1 - self._board.turn, are_all)
            methods.append(detours_for(findings, buttons).deepen(solutions, are_all))
        if is_tabled(rules):
            return [self._look_up(findings)]
        wait = _HEAD_START if methods else 0
        methods.append(_after(wait, best_first(findings, self._free.problem.space, free_solution)))
        methods.append(_after(wait, from_both_ends(findings)))
        return methods

    def _look_up(self, findings: Findings) -> Work[None]:
        table = yield from table_of(self._free.problem, findings.positions)
        moves = yield from table.solution(findings.start)
        findings.offer(moves)
        findings.raise_bound(len(moves))

    def _free_solutions(self, buttons: Buttons, best: int) -> Work[tuple[list[int], bool]]:
        """All of free play's solutions, or if they are many only the best; and which it is."""
        problem, starts = self._free.problem, self._free.starts
        algebra = yield from algebra_of(problem)
        if algebra.quiet_count * len(starts) > _MOST_FREE_SOLUTIONS:
            return [buttons.pressed_in(best)], False
        quiet = yield from Echelon.of(problem.space, algebra.quiet())
        solutions = []
        for start in starts:
            for vector in problem.space.span(quiet.rows, start):
                solutions.append(buttons.pressed_in(vector))
                yield None
        return solutions, True


def _with_count(buttons: Buttons, solutions: list[int], needed: int, are_all: bool) -> list[int]:
    """Those that toggle can use. Raises `Unsolvable` if the count rules out every one."""
    counts = {solution: buttons.count(solution) for solution in solutions}
    if are_all and needed not in counts.values():
        found = " or ".join(map(str, sorted(set(counts.values()))))
        raise Unsolvable(_COUNT_REASON.format(needed=needed, found=found))
    return [solution for solution, found in counts.items() if found == needed]


def _after(pauses: int, method: Work[None]) -> Work[None]:
    for _ in range(pauses):
        yield None
    yield from method
