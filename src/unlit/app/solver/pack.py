"""A tile for each board of a text: its thumbnail and its verdict."""

from collections.abc import Generator
from itertools import islice
from time import monotonic
from typing import Literal, TypedDict

from unlit.app import views
from unlit.app.calls import Context
from unlit.app.forms import Form
from unlit.app.solver.brought import Source
from unlit.app.solver.derive import Candidate, derived_boards
from unlit.engine.solve import solve
from unlit.model.answers import Undecided, Unsolvable
from unlit.model.board import Board

MOST_BOARDS = 1000
_SECONDS_A_BOARD = 0.3  # choosing a board gives it the full search
_SECONDS_A_REPLY = 0.1  # as often as a search reports

Outcome = Literal["solvable", "impossible", "not known", "not read"]


class PackTile(TypedDict):
    index: int
    title: str | None
    thumbnail: views.Thumbnail | None
    outcome: Outcome
    verdict: str


class PackReply(TypedDict):
    count: int
    isCut: bool
    tiles: list[PackTile]  # those that are new since the last reply


def tiles(
    _: Context, chosen: Form, grid: Form | None = None, brought: Source | None = None
) -> Generator[PackReply, None, PackReply]:
    boards = list(islice(derived_boards(chosen, grid, brought), MOST_BOARDS + 1))
    reply = PackReply(count=len(boards[:MOST_BOARDS]), isCut=len(boards) > MOST_BOARDS, tiles=[])
    replied = monotonic()
    for index, derived in enumerate(boards[:MOST_BOARDS]):
        reply["tiles"].append(_tile(index, derived))
        if monotonic() - replied > _SECONDS_A_REPLY:
            yield reply
            reply, replied = reply | {"tiles": []}, monotonic()
    return reply


def _tile(index: int, derived: Candidate) -> PackTile:
    board = derived.board if isinstance(derived.board, Board) else None
    outcome, verdict = _judge(board)
    return {
        "index": index,
        "title": derived.title,
        "thumbnail": views.thumbnail(board) if board else None,
        "outcome": outcome,
        "verdict": verdict,
    }


def _judge(board: Board | None) -> tuple[Outcome, str]:
    if board is None:
        return "not read", "not read"
    try:
        solution = solve(board, time_limit=_SECONDS_A_BOARD)
    except Unsolvable:
        return "impossible", "impossible"
    except Undecided:
        return "not known", "not known"
    return "solvable", f"par {solution.count}" if solution.minimal else f"at most {solution.count}"
