"""Gauss-Jordan elimination as it is taught, a step at a time. Solving uses `algebra/` instead."""

from collections.abc import Generator, Iterator, Sequence

from unlit.engine.solve import Progress, solving
from unlit.engine.vectors import space_of
from unlit.engine.work import finish
from unlit.model.answers import Unsolvable
from unlit.model.board import Board
from unlit.model.elimination import Elimination, Row, Step, rows_of, stepped
from unlit.model.errors import BadInput
from unlit.model.phrases import quoted
from unlit.model.rules import Rules

MOST_CELLS = 25  # lights, and buttons
_SEARCH_SECONDS = 5.0  # for the shortest solution


def eliminate(board: Board) -> Elimination:
    """A small board's equations, and the steps that reduce them. It displays itself in a notebook.

    `matrix` has a row for each light, a column for each button, and a last column for the change
    that the light needs. `steps` turn it into `reduced`.

    >>> import unlit
    >>> found = eliminate(unlit.parse("##"))
    >>> found.matrix, found.steps, found.reduced
    ([[1, 1, 1], [1, 1, 1]], [('add', 1, 0, 1)], [[1, 1, 1], [0, 0, 0]])
    >>> found.presses, found.free, found.quiet_patterns
    ({'A1': 1}, ['B1'], [{'A1': 1, 'B1': 1}])
    """
    if not isinstance(board, Board):
        raise TypeError(f"a Board is needed, such as parse('##/#.'), not {quoted(board)}")
    return finish(eliminating(board))


def eliminating(board: Board, first: Sequence[Step] = ()) -> Generator[Progress, None, Elimination]:
    """`eliminate` as work. It begins with the steps `first`, and goes on from where they lead."""
    rules = board.rules
    if cause := obstacle(rules):
        raise BadInput(cause)
    try:
        shortest = yield from solving(board, time_limit=_SEARCH_SECONDS)
    except Unsolvable:
        shortest = None
    # Where the goal has several targets, the equations are for the nearest.
    target = rules.goals()[0]
    if shortest and rules.goal == "same":
        target = board.press(shortest.presses).lights
    rows = rows_of(board, target)
    for step in first:
        rows = stepped(rows, step, rules.states)
    return Elimination(board, target, [*first, *_steps(rows, rules.states)], shortest)


def obstacle(rules: Rules) -> str | None:
    """Why the algebra of some rules cannot be shown, if it cannot."""
    if rules.is_ordered:
        return (
            f"the equations ignore the order of the presses, which matters in the mode "
            f"{rules.mode}; the algebra is shown for the mode free"
        )
    if not space_of(rules.states).is_field:
        return (
            f"elimination divides, which needs a prime number of states such as 2, 3 or 5, "
            f"and {rules.states} is not prime"
        )
    sizes = {"lights": len(rules.lights), "buttons": len(rules.buttons)}
    sizes |= {"rows": rules.lights.rows, "columns": rules.lights.columns}  # holes count in these
    for what, size in sizes.items():
        if size > MOST_CELLS:
            return (
                f"this board is too large to show its algebra: it has {size:,} {what}, "
                f"and the limit is {MOST_CELLS}"
            )
    if len(rules.ignored_places) == len(rules.lights):
        return "no light matters to the goal, so there are no equations"
    return None


def _steps(rows: list[Row], states: int) -> Iterator[Step]:
    """Column by column: bring a row up to be the pivot, make it 1, and clear the other rows."""
    pivot = 0
    for column in range(len(rows[0].entries)):
        entries = [row.entries[column] for row in rows]
        found = next((i for i in range(pivot, len(rows)) if entries[i]), None)
        if found is None:
            continue
        steps: list[Step] = []
        if found != pivot:
            steps.append(("swap", pivot, found))
            entries[pivot], entries[found] = entries[found], entries[pivot]
        if entries[pivot] != 1:
            steps.append(("scale", pivot, pow(entries[pivot], -1, states)))
        steps += [("add", i, pivot, states - n) for i, n in enumerate(entries) if n and i != pivot]
        for step in steps:
            rows = stepped(rows, step, states)
        yield from steps
        pivot += 1
