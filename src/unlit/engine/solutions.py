"""Every solution of a board: any one of them, plus each quiet pattern."""

from collections.abc import Iterator
from itertools import chain

from unlit.engine.algebra.choice import algebra_of
from unlit.engine.algebra.echelon import Echelon
from unlit.engine.attempts import FEW_QUIET
from unlit.engine.census import target_shifts
from unlit.engine.problem import Problem, problem_for
from unlit.engine.search.parts import is_searchable
from unlit.engine.solve import solve
from unlit.engine.vectors import as_vector
from unlit.engine.watch import TIME_LIMIT, Watch
from unlit.engine.work import Work, finish
from unlit.model.answers import Solution
from unlit.model.board import Board
from unlit.model.errors import BadInput


def solutions(board: Board, *, time_limit: float | None = TIME_LIMIT) -> Iterator[Solution]:
    """Every solution, once each, made as it is asked for. Raises `Unsolvable` if there is none.

    Presses count modulo the states, so there are `analyze(rules).solutions_per_board` of them, in
    no fixed order. Where they are few, `minimal` marks the shortest; where they are many, no
    search is made for those. `time_limit` bounds the work before the first.

    >>> import unlit
    >>> board = Board(unlit.Rules.grid(5)).press("A1")
    >>> sorted((solution.count, solution.minimal) for solution in solutions(board))
    [(1, True), (11, False), (11, False), (17, False)]
    """
    if isinstance(board, Board) and board.rules.is_ordered:
        raise BadInput(f"listing solutions is not available in the mode {board.rules.mode}")
    watch = Watch(time_limit)
    first = solve(board, shortest=False, time_limit=time_limit)
    problem = problem_for(board.rules)
    rows = finish(watch.run_algebra(_differences(problem), lambda: None))
    if finish(algebra_of(problem)).quiet_count <= FEW_QUIET:
        first = solve(board, time_limit=time_limit)
    space = problem.space
    return (
        Solution(board, problem.on_buttons(presses), space.cost(presses), first.lower_bound)
        for presses in space.span(rows, as_vector(first.presses))
    )


def _differences(problem: Problem) -> Work[list[int]]:
    """Echelon rows that span the presses which turn one solution into another."""
    algebra = yield from algebra_of(problem)
    if algebra.generators and not is_searchable(problem, algebra):
        raise BadInput("these rules have too many quiet patterns, or too large, to list solutions")
    shifts = yield from target_shifts(problem)
    echelon = yield from Echelon.of(problem.space, chain(algebra.quiet(), shifts))
    return echelon.rows
