import random

import pytest

import unlit
from unlit import Rules
from unlit.engine.work import finish
from unlit.game import dealer
from unlit.game.hints import hinting
from unlit.game.replay import Round, numbers_of


def fewest_moves(board):
    """By trying every position. None if it cannot be won."""
    seen, frontier, moves = {board}, {board}, 0
    while frontier:
        if any(position.is_solved for position in frontier):
            return moves
        frontier = {one.press(move) for one in frontier for move in one.legal_moves} - seen
        seen |= frontier
        moves += 1
    return None


def test_a_hint_says_how_far_to_undo_and_is_shortest_from_there():
    rng, undos_seen = random.Random(1), set()
    for seed in range(30):
        rules = rng.choice(
            [Rules.grid(1, 4, mode="toggle"), Rules.grid(1, 3, states=5, mode="bounded", goal="on")]
        )
        played = Round.replayed(unlit.deal(rules, seed=seed))
        for _ in range(4):
            if legal := numbers_of(rules, played.board.legal_moves):
                played = played.after(rng.choice(legal))
        undos, solution = finish(hinting(played))
        pars = [fewest_moves(played.prefix(n).board) for n in range(len(played.moves), -1, -1)]
        assert pars[: undos + 1] == [None] * undos + [solution.count]
        assert played.prefix(len(played.moves) - undos).board.press(*solution.moves).is_solved
        undos_seen.add(undos)
    assert undos_seen >= {0, 1, 2}


@pytest.mark.parametrize("mode", ["lit-only", "toggle"])
@pytest.mark.parametrize("difficulty", dealer.DIFFICULTIES)
def test_a_game_in_an_ordered_mode_has_its_true_par(mode, difficulty):
    layout = finish(dealer.free_play(Rules.grid(2, 4, mode=mode), difficulty))
    assert (layout.turn, finish(dealer.measuring(layout)).par) == (0, fewest_moves(layout))
