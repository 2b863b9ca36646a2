from functools import cache
from random import Random

import pytest

from unlit import Board, Rules
from unlit.engine.design.review import PATIENCE, greedy_wins


def chance_of_winning(layout, moves):
    """Exactly, by following every tie."""
    rules = layout.rules
    counted = [name for name in rules.lights if name not in rules.ignored]

    def right(board):
        return max(sum(board[n] == goal.get(n, 0) for n in counted) for goal in rules.goals())

    @cache
    def best_outcomes(board):
        outcomes = {board.press(move) for move in board.legal_moves}
        most = max(map(right, outcomes), default=0)
        return [after for after in outcomes if right(after) == most]

    @cache
    def chance(board, left):
        if board.is_solved or not left:
            return float(board.is_solved)
        best = best_outcomes(board)
        return sum(chance(after, left - 1) / len(best) for after in best)

    return chance(layout, moves)


@pytest.mark.parametrize(
    "rules",
    [
        Rules.grid(3),
        Rules.grid(1, 3, states=3, goal="same"),
        Rules.grid(3, goal="?#?/#.#/?#.", locked="B2"),
        Rules.grid(2, states=4, two_way=True),
        Rules.grid(1, 3, states=4, two_way=True, mode="bounded", goal="121"),
        Rules.grid(2, 4, mode="lit-only"),
        Rules.grid(2, 3, mode="toggle", pattern="x"),
    ],
    ids=str,
)
@pytest.mark.slow
def test_the_share_is_near_the_exact_chance(rules):
    rng, chances = Random(1), set()
    for _ in range(25):
        board = Board(rules, [rng.randrange(rules.states) for _ in rules.lights])
        exact = chance_of_winning(board, PATIENCE * 2)
        slack = 0.15 if 0 < exact < 1 else 0  # three standard errors of 100 tries
        assert greedy_wins(board, 2) == pytest.approx(exact, abs=slack)
        chances.add(exact)
    assert len(chances) > 1


def test_a_board_too_large_for_the_game_gets_no_figure():
    assert greedy_wins(Board(Rules.grid(21)).press("A1"), 1) is None
