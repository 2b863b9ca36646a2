"""The boards of a text, with the user's edits: a tile for each, and the file of them all."""

from collections.abc import Generator
from dataclasses import replace
from itertools import islice
from time import monotonic
from typing import Literal, TypedDict

from unlit.app import views
from unlit.app.calls import Context, Slow, Working
from unlit.app.forms import Form
from unlit.app.solver.brought import Source
from unlit.app.solver.derive import Candidate, derived_boards, under_form
from unlit.engine.solve import solve
from unlit.formats import pack
from unlit.model.answers import Solution, Undecided, Unsolvable
from unlit.model.board import Board
from unlit.model.errors import BadInput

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


class LightSet(TypedDict):
    name: str
    state: int


class BoardEdit(TypedDict):
    index: int
    changes: Form
    lights: list[LightSet]


def tiles(
    _: Context,
    chosen: Form,
    grid: Form | None = None,
    brought: Source | None = None,
    edits: list[BoardEdit] | None = None,
) -> Generator[PackReply, None, PackReply]:
    """With `edits`, only the tiles of the boards that have one, so that a tap costs little."""
    boards = _boards(chosen, grid, brought, edits or [])
    reply = PackReply(count=len(boards[:MOST_BOARDS]), isCut=len(boards) > MOST_BOARDS, tiles=[])
    edited = {edit["index"] for edit in edits or []}
    replied = monotonic()
    for index, derived in enumerate(boards[:MOST_BOARDS]):
        if edits is None or index in edited:
            reply["tiles"].append(_tile(index, derived))
        if monotonic() - replied > _SECONDS_A_REPLY:
            yield reply
            reply, replied = reply | {"tiles": []}, monotonic()
    return reply


def as_file(
    _: Context, chosen: Form, grid: Form, brought: Source, edits: list[BoardEdit]
) -> Slow[views.SavedFile]:
    """A par is written only where it has just been proven."""
    boards = _boards(chosen, grid, brought, edits)
    if len(boards) > MOST_BOARDS:
        raise BadInput(f"a pack may have {MOST_BOARDS:,} levels at most, and this has more")
    levels, heading = [], None
    for number, derived in enumerate(boards, 1):
        if isinstance(derived.board, BadInput) or not derived.entry:
            name = pack.level_name(number, derived.title)
            raise BadInput(f"{name} could not be read, and would be lost; correct it in the text")
        heading = heading or pack.heading_of(derived.entry)
        level = pack.level_at(number, replace(derived.entry, board=derived.board))
        found = _solution(derived.board)
        levels.append(
            level.solved_by(found) if isinstance(found, Solution) else replace(level, par=None)
        )
        yield Working(working=True)
    document = pack.for_people(levels, *heading or (None, None))
    return {"name": "pack.toml", "text": pack.toml_text(document)}


def _boards(
    chosen: Form, grid: Form | None, brought: Source | None, edits: list[BoardEdit]
) -> list[Candidate]:
    """One more than the most, to show that there are more."""
    boards = list(islice(derived_boards(chosen, grid, brought), MOST_BOARDS + 1))
    for edit in edits:
        if 0 <= edit["index"] < len(boards):
            boards[edit["index"]] = _edited(boards[edit["index"]], edit)
    return boards


def _edited(derived: Candidate, edit: BoardEdit) -> Candidate:
    if isinstance(derived.board, Board) and derived.form and edit["changes"]:
        derived = under_form(derived, derived.board, derived.form | edit["changes"])
    if isinstance(derived.board, BadInput):
        return derived
    rules = derived.board.rules
    by_hand = {one["name"]: min(one["state"], rules.states - 1) for one in edit["lights"]}
    lights = [by_hand.get(str(name), derived.board[name]) for name in rules.lights]
    return replace(derived, board=Board(rules, lights, turn=derived.board.turn))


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
    solution = _solution(board)
    if not isinstance(solution, Solution):
        return solution, solution
    return "solvable", f"par {solution.count}" if solution.minimal else f"at most {solution.count}"


def _solution(board: Board) -> Solution | Outcome:
    try:
        return solve(board, time_limit=_SECONDS_A_BOARD)
    except Unsolvable:
        return "impossible"
    except Undecided:
        return "not known"
