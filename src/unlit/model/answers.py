"""The answers to a board: a solution, a reason that there is none, or "not known"."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from unlit.model.board import Board
from unlit.model.cells import Name
from unlit.model.modes import MODES, Move
from unlit.model.phrases import counted
from unlit.model.values import SHOWN_CELLS, Array, Tally, Values
from unlit.model.walks import Run, runs_of


@dataclass(frozen=True, repr=False)
class Solution:
    """Moves that solve `board`. No solution has fewer than `lower_bound`.

    `presses` says how often each button is pressed, with a backward press counting as -1. Where
    order matters, follow `moves` instead.
    """

    board: Board
    presses: Values
    count: int
    lower_bound: int
    order: tuple[Move, ...] | None = None  # None where any order will do
    # Seconds more that a proof may take, where the search stopped short of one.
    proof_estimate: float | None = field(default=None, compare=False)

    @classmethod
    def in_order(cls, board: Board, moves: Sequence[Move], lower_bound: int) -> "Solution":
        buttons = board.rules.buttons
        made = ((buttons.place(button), direction) for button, direction in moves)
        presses = Tally.count(buttons, board.rules.states, made)
        return cls(board, presses, len(moves), lower_bound, tuple(moves))

    @property
    def moves(self) -> list[Move]:
        """The presses one by one, in an order that is legal."""
        if self.order is not None:
            return list(self.order)
        return [
            Move(button, 1 if times > 0 else -1)
            for button, times in self.presses.items()
            for _ in range(abs(times))
        ]

    @property
    def minimal(self) -> bool:
        """Whether it is proven that no solution is shorter."""
        return self.lower_bound == self.count

    @property
    def verdict(self) -> str:
        presses = counted(self.count, *MODES[self.board.rules.mode].move_words)
        if self.minimal:
            return f"{presses}, proven shortest"
        if unknown := self.board.rules.unknown:
            return f"{presses}, not proven shortest ({unknown})"
        return f"{presses}, not proven shortest (at least {self.lower_bound:,} are needed)"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return self.presses.__array__(dtype, copy)

    def __str__(self) -> str:
        if not self.count or self.presses.cells.area > SHOWN_CELLS:
            return self.verdict
        if self.board.rules.is_walk:
            return f"{', '.join(run.words for run in walked(self))}: {self.verdict}"
        if self.order is not None:
            return f"{', '.join(_times(*run) for run in runs(self.order))}: {self.verdict}"
        return f"{listing(self.presses)}: {self.verdict}"

    def __repr__(self) -> str:
        return f"<Solution {self}>"

    def _repr_svg_(self) -> str | None:
        from unlit.formats.images.svg import for_notebook

        return for_notebook(self)


@dataclass(frozen=True, eq=False, repr=False)
class Proof(Mapping[Name, int]):
    """Weights on the lights whose weighted sum no press changes, and which no goal shares.

    It is a mapping from light to weight. The lights that it leaves out weigh nothing.
    """

    board: Board
    weights: Values

    def __getitem__(self, light: Name) -> int:
        return self.weights[light]

    def __iter__(self) -> Iterator[Name]:
        return iter(self.weights)

    def __len__(self) -> int:
        return len(self.weights)

    def __hash__(self) -> int:
        return hash(self.weights)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return self.weights.__array__(dtype, copy)

    def __str__(self) -> str:
        rules = self.board.rules
        now = self.weights.dot(self.board.lights)
        if rules.states > 2:
            numbering = ""
            if rules.symbols:
                numbering = f"Count {rules.symbols[0]} as 0, {rules.symbols[1]} as 1, and so on. "
            return (
                f"{numbering}Multiply each of these lights by its weight and add them up. Modulo "
                f"{rules.states}, no press changes that sum. It is {now} now, and "
                f"{(self.weights.dot(rules.goals()[0]))} in the goal."
            )
        parity = ("an even", "an odd")
        sentence = (
            "Every press flips an even number of these cells, "
            f"and {parity[now]} number of them are lit"
        )
        if rules.goal == "off":
            return f"{sentence}, so they can never all be dark."
        goal = "all off and all on each have" if rules.goal == "same" else "the goal has"
        return f"{sentence}, but {goal} {parity[1 - now]} number lit."

    def __repr__(self) -> str:
        return f"<Proof {self.weights!r}>"

    def _repr_svg_(self) -> str | None:
        from unlit.formats.images.svg import for_notebook

        return for_notebook(self)


class Unsolvable(Exception):
    """The board has no solution, and `reason` says why in words.

    `proof` holds the weights that show it. It is None where they cannot, since it is only the
    order of the moves that stands in the way.
    """

    def __init__(self, proof: Proof | str) -> None:
        """From the weights, or else from the reason in words."""
        super().__init__(proof)
        self.proof = proof if isinstance(proof, Proof) else None

    @property
    def reason(self) -> str:
        return str(self.args[0])

    def __str__(self) -> str:
        if self.proof is None:
            return f"no solution. {self.reason}"
        weights = self.proof.weights
        cells = listing(weights) if weights.cells.area <= SHOWN_CELLS else repr(weights)
        return f"no solution; look at {cells}. {self.reason}"


class Undecided(TimeoutError):
    """There is neither a solution nor a reason that there is none.

    The time or the memory ran out, or the rules come from tries and more are needed.

    If there is a solution, it has at least `lower_bound` moves.
    """

    def __init__(self, message: str, lower_bound: int = 0) -> None:
        super().__init__(message)
        self.lower_bound = lower_bound


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search. `solution` is the best that had been found."""

    def __init__(self, solution: Solution) -> None:
        super().__init__(solution)
        self.solution = solution


def listing(values: Values) -> str:
    """Names in a line, as in `A1 C2×3`. Commas go between where a space could be misread."""
    items = [_times(name, times) for name, times in values.items()]
    is_plain = values.cells.labels is None and not any(" " in item for item in items)
    return (" " if is_plain else ", ").join(items)


def runs(moves: Sequence[Move]) -> list[tuple[Name, int]]:
    """Each run of one move, as its button and its length. A backward run is negative.

    >>> runs([Move("a"), Move("a"), Move("b", -1), Move("a")])
    [('a', 2), ('b', -1), ('a', 1)]
    """
    return [(move.button, move.direction * len(list(run))) for move, run in groupby(moves)]


def walked(solution: Solution) -> list[Run]:
    """The runs of a walk."""
    rules = solution.board.rules
    return runs_of(rules, [rules.buttons.place(move.button) for move in solution.moves])


def _times(name: Name, times: int) -> str:
    text = f"{name} back" if times < 0 else str(name)
    return f"{text}×{abs(times)}" if abs(times) > 1 else text
