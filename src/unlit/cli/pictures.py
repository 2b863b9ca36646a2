"""What `unlit solve` adds for a picture: how it was read."""

from collections.abc import Iterator
from typing import Any

from unlit.cli.terminal import wrapped
from unlit.engine.solve import solve
from unlit.formats.images.picture import Picture
from unlit.formats.images.vision.looks import Colour
from unlit.model.answers import Undecided, Unsolvable
from unlit.model.board import Board

_SWAP_SECONDS = 2  # to learn whether the other reading has a solution; only a mode can need them


def how_it_was_read(picture: Picture, board: Board) -> Iterator[str]:
    placement = picture.placement
    corners = ",".join(map(str, _coordinates(picture)))
    yield f"Read as if with --size {placement.rows}x{placement.columns} --corners {corners}"
    colours = [_hex(colour) or "not seen" for colour in picture.colours]
    look, other = ("darker", "bright") if picture.is_dark_lit else ("brighter", "dark")
    if board.rules.states == 2:
        dark, lit = colours
        taken = f"The {look} look is lit ({lit}) and the other dark ({dark})"
        yield f"{taken}; --lit {other} swaps them."
    else:
        names = board.rules.symbols or range(board.rules.states)
        states = ", ".join(
            f"{name} is {colour}" for name, colour in zip(names, colours, strict=True)
        )
        yield wrapped(f"States are taken to grow {look}: {states}; --lit {other} reverses them.")
        yield "If they follow in another order, use the solver page or give the board as text."
    yield ""


def record(picture: Picture) -> dict[str, Any]:
    return {"corners": _coordinates(picture), "colours": list(map(_hex, picture.colours))}


def swap_advice(picture: Picture, board: Board) -> Iterator[str]:
    """For an impossible board, whether it would be solvable with its looks the other way round."""
    last = board.rules.states - 1
    swapped = Board(board.rules, [last - state for state in board.lights.listed()])
    try:
        solve(swapped, shortest=False, time_limit=_SWAP_SECONDS)
    except (Unsolvable, Undecided):
        return
    yield f"with --lit {'bright' if picture.is_dark_lit else 'dark'} this board has a solution"


def _coordinates(picture: Picture) -> list[int]:
    return [round(coordinate) for corner in picture.placement.corners for coordinate in corner]


def _hex(colour: Colour | None) -> str | None:
    return f"#{bytes(colour).hex()}" if colour else None
