"""Review a series of boards: which can be solved, how hard each is, and which are repeats."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from random import Random

from unlit.engine.design.symmetry import fingerprint
from unlit.engine.ordered.positions import Step, position_of, positions_of
from unlit.engine.problem import problem_for
from unlit.engine.solve import Progress, solve
from unlit.engine.watch import TIME_LIMIT
from unlit.engine.work import finish
from unlit.model.answers import Solution, Undecided, Unsolvable
from unlit.model.board import Board
from unlit.model.rules import Rules

TRIES = 100
PATIENCE = 4  # times par. A player who has not won by then is nearly always going round in circles.
MOST_BUTTONS = 400  # as in the game


@dataclass(frozen=True)
class Review:
    """`same_as` is the number of the first earlier board that this one is, or is a turn of."""

    answer: Solution | Unsolvable | Undecided
    same_as: int | None
    greedy_wins: float | None

    @property
    def solvable(self) -> bool | None:
        """None where it is not known."""
        return None if isinstance(self.answer, Undecided) else isinstance(self.answer, Solution)

    @property
    def par(self) -> int | None:
        """None unless it is proven."""
        answer = self.answer
        return answer.count if isinstance(answer, Solution) and answer.minimal else None

    def rules_out(self, par: int) -> bool:
        """Whether it is proven that this is not the par."""
        if isinstance(self.answer, Unsolvable) or par < self.answer.lower_bound:
            return True
        return isinstance(self.answer, Solution) and par > self.answer.count


class Reviewer:
    """Remembers the boards that it has seen. `time_limit` is in seconds, for each."""

    def __init__(
        self,
        time_limit: float | None = TIME_LIMIT,
        progress: Callable[[Progress], None] | None = None,
    ) -> None:
        self._time_limit, self._progress = time_limit, progress
        self._numbers: dict[Hashable, int] = {}

    def review(self, number: int, board: Board) -> Review:
        first = self._numbers.setdefault(fingerprint(board), number)
        same_as = None if first == number else first
        try:
            solution = solve(board, time_limit=self._time_limit, progress=self._progress)
        except (Unsolvable, Undecided) as answer:
            return Review(answer, same_as, None)
        return Review(solution, same_as, greedy_wins(board, solution.count))


def greedy_wins(layout: Board, par: int) -> float | None:
    """The share of tries won by always making the legal move that leaves the most lights right.

    It is a proxy for ease, not measured on people. Ties are broken by seeded dice. None for a
    board with too many buttons, and for a walk, where no one step shows whether it helps.

    >>> from unlit import parse
    >>> greedy_wins(parse(".#./###/.#."), 1), greedy_wins(parse("#../.../..."), 5)
    (1.0, 0.0)
    """
    if len(layout.rules.buttons) > MOST_BUTTONS or layout.rules.is_walk:
        return None
    player, start = _Player(layout.rules), position_of(layout)
    return sum(player.wins(start, PATIENCE * par) for _ in range(TRIES)) / TRIES


class _Player:
    """Works on positions, since it weighs every move in thousands of them."""

    def __init__(self, rules: Rules) -> None:
        self._positions = finish(positions_of(problem_for(rules), rules))
        self._choices = cache(self._best_outcomes)
        self._dice = Random(0)  # Python promises that a seed keeps its `random`, not its `choice`

    def wins(self, position: bytes, most_moves: int) -> bool:
        for _ in range(most_moves):
            choices = self._choices(position)
            if not choices:
                break
            position = choices[int(self._dice.random() * len(choices))]
        return self._positions.is_goal(position)

    def _best_outcomes(self, position: bytes) -> list[bytes]:
        """There are none once the board is solved, or stuck."""
        positions, radices = self._positions, self._positions.radices
        legal = [step for step in positions.steps if step.is_legal(position)]
        scores: list[tuple[int, Step]] = []
        for goal in positions.goals:
            right = [state in allowed for state, allowed in zip(position, goal, strict=True)]
            if all(right):
                return []
            right_now = sum(right)
            for step in legal:
                right_after = right_now
                for digit, amount in step.adds.items():
                    is_right = (position[digit] + amount) % radices[digit] in goal[digit]
                    right_after += is_right - right[digit]
                scores.append((right_after, step))
        most = max((score for score, _ in scores), default=0)
        best = (positions.moved(position, step) for score, step in scores if score == most)
        return list(dict.fromkeys(best))
