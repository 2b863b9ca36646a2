"""What `unlit solve` adds for a picture: how it was read."""

from collections.abc import Iterator
from typing import Any

from unlit.cli.terminal import wrapped
from unlit.engine.solve import solve
from unlit.formats.images.picture import Picture
from unlit.formats.images.vision.looks import hex_of
from unlit.model.alphabet import HOLE
from unlit.model.answers import Undecided, Unsolvable
from unlit.model.board import Board

_SWAP_SECONDS = 2  # to learn whether the other reading has a solution; only a mode can need them


def how_it_was_read(picture: Picture, board: Board) -> Iterator[str]:
    placement = picture.placement
    corners = ",".join(map(str, _coordinates(picture)))
    yield f"Read as if with --size {placement.rows}x{placement.columns} --corners {corners}"
    colours = [colour or "not seen" for colour in _colours(picture)]
    look, other = ("darker", "bright") if picture.is_dark_lit else ("brighter", "dark")
    if picture.are_looks_given:
        pairs = zip(picture.looks, _spelt(picture.meanings, board), strict=True)
        looks = ", ".join(f"{hex_of(colour)} is {meaning}" for colour, meaning in pairs)
        yield wrapped(f"The looks are as given: {looks}.")
    elif board.rules.states == 2:
        dark, lit = colours
        taken = f"The {look} look is lit ({lit}) and the other dark ({dark})"
        yield f"{taken}; --lit {other} swaps them."
    else:
        names = board.rules.symbols or range(board.rules.states)
        states = ", ".join(
            f"{name} is {colour}" for name, colour in zip(names, colours, strict=True)
        )
        yield wrapped(f"States are taken to grow {look}: {states}; --lit {other} reverses them.")
        yield "For another order, give the state of each look, darkest first, with --looks."
    yield ""


def record(picture: Picture) -> dict[str, Any]:
    pairs = zip(picture.looks, picture.meanings, strict=True)
    looks = [{"colour": hex_of(colour), "state": state} for colour, state in pairs]
    colours = _colours(picture)
    return {"corners": _coordinates(picture), "colours": colours, "looks": looks}


def swap_advice(picture: Picture, board: Board) -> Iterator[str]:
    """For an impossible board, whether it would be solvable with its looks the other way round."""
    last = board.rules.states - 1
    swapped = Board(board.rules, [last - state for state in board.lights.listed()])
    try:
        solve(swapped, shortest=False, time_limit=_SWAP_SECONDS)
    except (Unsolvable, Undecided):
        return
    if picture.are_looks_given:
        meanings = [None if state is None else last - state for state in picture.meanings]
        option = f"--looks {','.join(_spelt(meanings, board))}"
    else:
        option = f"--lit {'bright' if picture.is_dark_lit else 'dark'}"
    yield f"with {option} this board has a solution"


def _coordinates(picture: Picture) -> list[int]:
    return [round(coordinate) for corner in picture.placement.corners for coordinate in corner]


def _colours(picture: Picture) -> list[str | None]:
    """Of each state's darkest look, or None if no cell has that state."""
    colours = dict(zip(reversed(picture.meanings), reversed(picture.looks), strict=True))
    return [hex_of(colours[state]) if state in colours else None for state in range(picture.states)]


def _spelt(meanings: list[int | None], board: Board) -> list[str]:
    names = board.rules.symbols or range(board.rules.states)
    return [HOLE if state is None else str(names[state]) for state in meanings]
