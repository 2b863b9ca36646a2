"""The answer for the board on the solver page, as it improves."""

from collections.abc import Generator, Iterator
from typing import TypedDict, TypeVar

from unlit.app.calls import Context
from unlit.app.forms import Form, rules_of
from unlit.app.solver.learning import StillUnknown, partly_known
from unlit.engine.closest import closing_in
from unlit.engine.proofs import slips
from unlit.engine.search.plan import KERNELS
from unlit.engine.solve import Progress, listing, solving
from unlit.engine.work import finish, relayed
from unlit.game.replay import move_of, numbers_of
from unlit.model.answers import Solution, Undecided, Unsolvable
from unlit.model.board import Board
from unlit.model.phrases import roughly

T = TypeVar("T")

TIME_LIMIT = 120.0  # seconds; anyone who would wait longer is better served by the command line
_MOST_SOLUTIONS = 100


class Found(TypedDict, total=False):
    """The whole answer so far. It has solutions, or a reason, or as yet only a stage."""

    code: str  # of the layout, unless its wiring is only partly known
    stage: str | None  # what the search is doing, and None once it has ended
    isPlainPython: bool  # whether the search has turned out to have no compiled code here
    solutions: list[list[int]]  # the presses of each button, for each solution
    moves: list[int]  # the one solution, where order matters
    count: int
    verdict: str
    isProven: bool
    isWhole: bool  # whether `solutions` holds every shortest one
    estimate: str  # how long a proof would take, in words
    wrong: list[int]  # only for the closest presses: the lights that they leave wrong
    reason: str
    isUndecided: bool
    proof: list[int] | None
    slips: list[list[int]]
    isSwapSolvable: bool


def solve(
    _: Context,
    rules: Form,
    lights: list[int],
    turn: int = 0,
    moves: list[int] | None = None,
    closest: bool = False,
    unknown: StillUnknown | None = None,
) -> Generator[Found, None, Found]:
    """The answer for the layout, after the moves made on it."""
    layout = Board(rules_of(rules), lights, turn=turn)
    board = layout.press(*(move_of(layout.rules, number) for number in moves or []))
    code = "" if unknown else layout.code
    if unknown:
        board = Board(partly_known(board.rules, unknown), board.lights)

    def whole(found: Found) -> Found:
        return {"code": code, "stage": None, "isPlainPython": KERNELS.is_missing, **found}

    search = _closest(board) if closest else _shortest(board)
    return whole((yield from relayed(search, lambda found: [whole(found)])))


def _shortest(board: Board) -> Generator[Found, None, Found]:
    work = listing(board, _MOST_SOLUTIONS, time_limit=TIME_LIMIT)
    try:
        solutions, is_whole = yield from _reporting(work, shows_best=True)
    except Unsolvable as error:
        return _impossible(board, error)
    except Undecided as error:
        return _undecided(error)
    return _solved(solutions, is_whole)


def _closest(board: Board) -> Generator[Found, None, Found]:
    """Its best so far is not shown, since that solves a mended board and not this one."""
    try:
        found = yield from _reporting(closing_in(board, time_limit=TIME_LIMIT), shows_best=False)
    except Undecided as error:
        return _undecided(error)
    answer = _solved([found.solution], is_whole=False)
    if found.wrong:
        wrong = [light for light, name in enumerate(board.rules.lights) if name in found.wrong]
        answer |= {"wrong": wrong, "verdict": found.verdict, "isProven": found.minimal}
        answer.pop("estimate", None)
    return answer


def _reporting(work: Generator[Progress, None, T], shows_best: bool) -> Generator[Found, None, T]:
    def reply(report: Progress) -> Iterator[Found]:
        best: Found = _solved([report.best], is_whole=False) if shows_best and report.best else {}
        yield best | {"stage": f"{report.stage}, {report.remaining:.0f} s left"}

    return relayed(work, reply)


def _undecided(error: Undecided) -> Found:
    return {"isUndecided": True, "reason": str(error)}


def _solved(solutions: list[Solution], is_whole: bool) -> Found:
    first = solutions[0]
    rules = first.board.rules
    reply: Found = {
        "solutions": [solution.presses.listed() for solution in solutions],
        "count": first.count,
        "verdict": first.verdict,
        "isProven": first.minimal,
        "isWhole": is_whole,
    }
    if not first.minimal and first.proof_estimate is not None:
        reply["estimate"] = f"A proof would take {roughly(first.proof_estimate)} more."
    if rules.is_ordered:
        reply["moves"] = numbers_of(rules, first.moves)
    return reply


def _impossible(board: Board, error: Unsolvable) -> Found:
    reply: Found = {"reason": error.reason, "proof": None}
    if error.proof is not None:
        reply["proof"] = error.proof.weights.listed()
    if not board.rules.is_ordered:
        edits = slips(board)
        reply["slips"] = [edits.get(name, []) for name in board.rules.lights]
        reply["isSwapSolvable"] = _is_swap_solvable(board)
    return reply


def _is_swap_solvable(board: Board) -> bool:
    """Which look is lit is only a guess, where a board was read from a picture."""
    if board.rules.states > 2:
        return False
    swapped = Board(board.rules, [1 - state for state in board.lights.listed()])
    try:
        finish(solving(swapped, shortest=False))
    except (Unsolvable, Undecided):
        return False
    return True
