"""A board with its solutions, or the reason that it has none, as text for people and as JSON."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from unlit.cli import status
from unlit.cli.grids import beside, grid, marks, path
from unlit.cli.terminal import BOLD, DIM, LIT, PRESS, PROOF, Style, paint, wrapped
from unlit.engine.proofs import slips
from unlit.formats.describe import describe
from unlit.model.alphabet import ANY, usual_symbols
from unlit.model.answers import Proof, Solution, Undecided, Unsolvable, listing, runs, walked
from unlit.model.board import Board
from unlit.model.phrases import counted, printable, roughly
from unlit.model.rules import Rules
from unlit.model.shapes import Grid
from unlit.model.values import SHOWN_CELLS, Values

if TYPE_CHECKING:
    from unlit.engine.closest import Closest

MOST_NAMED = 4_000_000  # cells of a board whose presses go into JSON

_MOST_SLIPS = 40
_SLIP_ADVICE = "A slip in copying? Changing any one of these makes it solvable"


@dataclass
class Report:
    """What `unlit solve` found: `solutions`, best first, or the `failure` that came instead."""

    board: Board
    solutions: list[Solution] = field(default_factory=list)
    failure: Unsolvable | Undecided | None = None
    is_list: bool = False  # whether all the shortest were asked for
    is_whole: bool = False  # and these are they
    is_interrupted: bool = False
    wants_closest: bool = False
    closest: "Closest | None" = None

    @property
    def status(self) -> int:
        if self.is_interrupted:
            return status.INTERRUPTED
        if isinstance(self.failure, Unsolvable):
            return status.IMPOSSIBLE
        return status.UNDECIDED if self.failure else status.SOLVED

    def lines(self) -> Iterator[str]:
        if isinstance(self.failure, Unsolvable) and self.failure.proof is not None:
            yield from proof_text(self.failure.proof)
            if self.closest:
                yield from closest_text(self.closest)
        elif isinstance(self.failure, Unsolvable):
            yield from verdict_text(self.board, "No solution.", self.failure.reason)
        elif not self.solutions:
            yield from verdict_text(self.board, "Undecided.", f"It is {self.failure}.")
            if unknown := self.board.rules.unknown:
                yield wrapped(f"Press {unknown.try_next} in your game, and add that try.")
            else:
                yield "A longer --time-limit, or more --memory, may settle it."
        else:
            yield from solutions_text(self.solutions)
            if self.is_list and not self.solutions[0].minimal:
                yield "The search ended before it could list the shortest solutions."
            elif self.is_list:
                number = counted(len(self.solutions), "shortest solution")
                yield f"{number} in all" if self.is_whole else f"{number} listed; there may be more"

    def record(self, is_drawn: bool) -> dict[str, Any]:
        """With `is_drawn`, what is large or in the picture is left out."""
        rules = self.board.rules
        is_large = rules.lights.area > (SHOWN_CELLS if is_drawn else MOST_NAMED)
        is_shown = isinstance(rules.shape, Grid) and not is_large
        record: dict[str, Any] = {"board": self.board.draw("/") if is_shown else None}
        if rules.unknown and not rules.unknown.patterns:
            record["untried"] = [str(button) for button in rules.unknown.untried]
        if rules.unknown and self.failure:
            record["try_next"] = str(rules.unknown.try_next)
        if isinstance(self.failure, Unsolvable):
            return record | self._impossible(self.failure, has_proof=not (is_drawn and is_large))
        if self.failure:
            bound = self.failure.lower_bound
            return record | {"solvable": None, "reason": str(self.failure), "lower_bound": bound}
        return record | self._solved(has_presses=not is_drawn)

    def _solved(self, has_presses: bool) -> dict[str, Any]:
        best = self.solutions[0]
        record: dict[str, Any] = {
            "solvable": True,
            "count": best.count,
            "minimal": best.minimal,
            "lower_bound": best.lower_bound,
        }
        if not best.minimal:
            record["proof_estimate"] = _finite(best.proof_estimate)
        if self.wants_closest:
            record["left"] = 0
        if has_presses:
            record["presses"] = _named(best.presses)
        if self.board.rules.is_ordered:
            record["moves"] = [[str(button), direction] for button, direction in best.moves]
        if self.is_list:
            record["solutions"] = [_named(each.presses) for each in self.solutions if each.minimal]
            record["complete"] = self.is_whole
        return record

    def _impossible(self, failure: Unsolvable, has_proof: bool) -> dict[str, Any]:
        record: dict[str, Any] = {"solvable": False, "reason": failure.reason}
        if has_proof:
            record["proof"] = None if failure.proof is None else _named(failure.proof.weights)
        if self.board.rules.is_ordered:
            record["slips"] = None
        else:
            record["slips"] = {str(name): states for name, states in slips(self.board).items()}
        if self.closest:
            record["left"], record["minimal"] = self.closest.left, self.closest.minimal
            record["count"], record["presses"] = self.closest.count, _named(self.closest.presses)
            record["wrong"] = [str(light) for light in self.closest.wrong]
        return record


def _finite(seconds: float | None) -> float | None:
    """JSON has no infinity."""
    return seconds if seconds is not None and math.isfinite(seconds) else None


def _named(values: Values) -> dict[str, int] | None:
    if values.cells.area > MOST_NAMED:
        return None
    return {str(values.cells.name(place)): value for place, value in values.by_place()}


def board_text(board: Board, others: Sequence[list[str]] = ()) -> Iterator[str]:
    """The board as it was read, with other grids beside it."""
    rules = board.rules
    if rules.lights.area > SHOWN_CELLS:
        yield f"Board: {describe(rules)}, with {len(board.lights):,} lit (too large to draw)"
        return
    if not rules.is_classic:
        yield paint(f"Rules: {describe(rules)}", DIM)
    if rules.locked:
        yield paint(wrapped(f"Locked: {', '.join(map(str, rules.locked))}"), DIM)
    ends = {"Start": rules.at, "Exit": rules.exit}
    if named := [f"{word}: {cell}" for word, cell in ends.items() if cell]:
        yield paint(". ".join(named), DIM)
    shown = {"Board": _symbols(board.lights, rules)}
    if isinstance(rules.goal, Values):
        shown["Goal"] = _symbols(rules.goal, rules) | dict.fromkeys(
            rules.ignored_places, (ANY, DIM)
        )
    if shape := drawn_shape(board):
        grids = [grid(shape, heading, cells.__getitem__) for heading, cells in shown.items()]
        yield beside([*grids, *others])
        yield ""
        return
    if panel := rules.shape.panel:
        on_panel = {
            heading: dict(zip(panel.lights.places, cells.values(), strict=True))
            for heading, cells in shown.items()
        }
        yield beside(grid(panel, heading, cells.__getitem__) for heading, cells in on_panel.items())
        yield ""
        return
    for heading, cells in shown.items():
        states = (f"{rules.lights.name(place)}={symbol}" for place, (symbol, _) in cells.items())
        yield wrapped(f"{heading}: {', '.join(states)}")


def _symbols(values: Values, rules: Rules) -> dict[int, tuple[str, Style]]:
    if rules.symbols:
        names = rules.symbols
    elif rules.shape.panel:
        names = (".", *usual_symbols(rules.states)[1:])
    else:
        names = tuple(map(str, range(rules.states)))
    states = zip(rules.lights.places, values.listed(), strict=True)
    return {place: (names[state], LIT if state else DIM) for place, state in states}


def drawn_shape(board: Board) -> Grid | None:
    shape = board.rules.shape
    return shape if isinstance(shape, Grid) and shape.lights.area <= SHOWN_CELLS else None


def solutions_text(solutions: Sequence[Solution]) -> Iterator[str]:
    best = solutions[0]
    board, shape = best.board, drawn_shape(best.board)
    if len(solutions) > 1:
        named = {f"Solution {number}": each for number, each in enumerate(solutions, 1)}
    else:
        named = {"Presses": best}
    if not shape:
        grids = []
    elif board.rules.is_walk:
        walk = [place for run in walked(best) for place in run.places]
        grids = [path(shape, board.rules.at_place, walk)]
    elif board.rules.is_ordered:
        grids = [_order_grid(shape, best)]
    else:
        grids = [marks(shape, name, each.presses, "x", PRESS) for name, each in named.items()]
    yield from board_text(board, grids)
    if not best.count:
        yield "The board is already solved."
    elif board.rules.is_walk:
        yield _in_runs(best)
    elif board.rules.is_ordered:
        yield from _steps(best)
    elif board.rules.lights.area <= SHOWN_CELLS:
        for name, each in named.items():
            heading = f"{name}:" if len(named) > 1 else "Press"
            yield wrapped(f"{heading} {listing(each.presses)}")
    yield paint(best.verdict, BOLD)
    if not best.minimal and best.proof_estimate is not None:
        yield f"A proof would take {roughly(best.proof_estimate)} more."


def _in_runs(solution: Solution) -> str:
    """A line never breaks within a run."""
    words = ", ".join(run.words.replace(" ", "_") for run in walked(solution))
    return wrapped(f"Walk: {words}").replace("_", " ")


def _order_grid(shape: Grid, solution: Solution) -> list[str]:
    """Each cell shows the numbers of the steps that press it."""
    steps: dict[int, list[str]] = {}
    for number, (button, _) in enumerate(runs(solution.moves), 1):
        steps.setdefault(shape.buttons.place(button), []).append(str(number))

    def cell(place: int) -> tuple[str, Style]:
        return (",".join(steps[place]), PRESS) if place in steps else (".", DIM)

    return grid(shape, "Steps", cell)


def _steps(solution: Solution) -> Iterator[str]:
    """A run of one move is one step."""
    rules, steps = solution.board.rules, []
    for button, times in runs(solution.moves):
        step = printable(str(button))
        if rules.two_way:
            step += " forward" if times > 0 else " back"
        steps.append(f"{step}, {abs(times)} times" if abs(times) > 1 else step)
    if isinstance(rules.shape, Grid) and not any(" " in step for step in steps):
        yield wrapped(f"Press, in this order: {' '.join(steps)}")
    else:
        yield "Press, in this order:"
        yield from (f"{number:4}. {step}" for number, step in enumerate(steps, 1))


def proof_text(proof: Proof) -> Iterator[str]:
    board, weights = proof.board, proof.weights
    shape = drawn_shape(board)

    def cell(place: int) -> tuple[str, Style]:
        if not weights.at(place):
            return ".", DIM
        return "#" if board.lights.at(place) else "o", PROOF

    grids, key = [], ""
    if shape and board.rules.states == 2:
        grids, key = [grid(shape, "Proof", cell)], " (# is lit, o is dark)"
    elif shape:
        grids = [marks(shape, "Weights", weights, "", PROOF)]
    yield from board_text(board, grids)
    yield paint("No solution.", BOLD)
    if weights.cells.area > SHOWN_CELLS:
        yield f"The proof has {len(weights):,} cells, and --output draws them."
    else:
        yield wrapped(f"Look at {listing(weights)}{key}.")
    yield wrapped(str(proof))
    if advice := slips_text(board):
        yield wrapped(advice)


def closest_text(closest: "Closest") -> Iterator[str]:
    lights = closest.board.rules.lights
    yield ""
    if shape := drawn_shape(closest.board):
        wrong = Values.at_places(lights, 2, ((lights.place(name), 1) for name in closest.wrong))
        presses = marks(shape, "Closest", closest.presses, "x", PRESS)
        yield beside([presses, marks(shape, "Still wrong", wrong, "!", PROOF)])
        yield ""
    yield wrapped(f"Press {listing(closest.presses) or 'nothing'}")
    yield wrapped(f"Still wrong: {', '.join(map(str, closest.wrong))}")
    yield paint(closest.verdict, BOLD)


def verdict_text(board: Board, verdict: str, reason: str) -> Iterator[str]:
    """For an answer with nothing to draw."""
    yield from board_text(board)
    yield paint(verdict, BOLD)
    yield wrapped(reason)


def slips_text(board: Board) -> str | None:
    """The single changes that would make an impossible board solvable, where those are known."""
    rules = board.rules
    found = {} if rules.is_ordered else slips(board)
    if not found:
        return None
    symbols = rules.symbols or usual_symbols(rules.states)
    edits = []
    for name, states in list(found.items())[:_MOST_SLIPS]:
        if rules.states == 2:
            edits.append(str(name))
        else:
            edits.append(f"{name} to {' or '.join(symbols[state] for state in states)}")
    more = f" and {len(found) - len(edits):,} more" if len(found) > len(edits) else ""
    return f"{_SLIP_ADVICE}: {', '.join(edits)}{more}."
