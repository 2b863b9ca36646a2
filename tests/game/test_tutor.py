import pytest

import unlit
from unlit import Rules
from unlit.game import tutor


@pytest.mark.parametrize("size", [(2, 2), (2, 6), (3, 3), (5, 5), (4, 9), (9, 9)])
@pytest.mark.parametrize("seed", range(4))
def test_a_lesson_keeps_its_place_at_every_step(size, seed):
    board = unlit.deal(Rules.grid(*size), seed=seed)
    steps = tutor.lesson(board).steps
    while steps:
        assert tutor.lesson(board).steps == steps
        board, steps = board.press(board.rules.buttons[steps[0]["button"]]), steps[1:]
    assert board.is_solved


def test_the_tutor_says_when_a_board_is_impossible():
    assert "impossible" in tutor.lesson(unlit.parse("#.")).ending
