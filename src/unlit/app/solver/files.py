"""A board to and from the ways in which it leaves the page: a link's code, and a file."""

from typing import TypedDict

from unlit.app import views
from unlit.app.calls import Context
from unlit.app.forms import Form, check_size, rules_of
from unlit.app.solver.learning import Learning, tries_of
from unlit.formats import tries, wiring
from unlit.formats.code import decode
from unlit.formats.describe import describe
from unlit.game import rounds
from unlit.model.board import Board
from unlit.model.shapes import Wiring


class Layout(TypedDict):
    """A board before any move."""

    puzzle: views.Puzzle
    lights: list[int]
    turn: int  # 1 where a Toggle board begins with a dark press


def layout(board: Board) -> Layout:
    puzzle = views.puzzle(board.rules)
    return {"puzzle": puzzle, "lights": board.lights.listed(), "turn": board.turn}


def open_code(context: Context, code: str) -> Layout:
    """Opening a layout shows its solution, so its rounds are assisted from now on."""
    board = _board(code)
    rounds.show(context.database, board)
    return layout(board)


def as_file(_: Context, code: str) -> views.SavedFile:
    """A wiring file would lose a grid's shape, so a grid is saved as its code, under a drawing."""
    board = _board(code)
    if isinstance(board.rules.shape, Wiring):
        return {"name": "puzzle.toml", "text": wiring.to_toml(board)}
    comments = [describe(board.rules), *board.draw().splitlines(), "Only the code is read:"]
    lines = [*(f"// {comment}" for comment in comments), board.code]
    return {"name": "puzzle.txt", "text": "\n".join(lines) + "\n"}


def tries_file(_: Context, rules: Form, lights: list[int], learning: Learning) -> views.SavedFile:
    frame, made = tries_of(Board(rules_of(rules), lights), learning)
    return {"name": "tries.toml", "text": tries.to_toml(frame, made)}


def _board(code: str) -> Board:
    board = decode(code)
    check_size(board.rules.shape)
    return board
