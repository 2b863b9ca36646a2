"""`unlit explain`"""

from collections.abc import Iterator
from typing import Any

import click

from unlit.cli import arguments, sources, status
from unlit.cli.answers import board_text, drawn_shape, proof_text
from unlit.cli.grids import beside, marks
from unlit.cli.tables import drawn, table_text
from unlit.cli.terminal import BOLD, LIT, Display, complain, paint, say, worded, wrapped
from unlit.engine.chase import Walkthrough, walk_through
from unlit.engine.proofs import prove
from unlit.engine.solve import solve
from unlit.formats.describe import describe
from unlit.model import limits
from unlit.model.answers import listing
from unlit.model.board import Board
from unlit.model.errors import BadInput
from unlit.model.phrases import counted, printable
from unlit.model.values import SHOWN_CELLS, Values


@click.command("explain", cls=sources.TakesBoard)
@click.argument("source", metavar="[BOARD|CODE|FILE|-]", required=False)
@arguments.rule_options
@arguments.input_options
def command(source: str | None, **given: Any) -> int:
    """Solve a classic board by hand, step by step: chase the lights.

    \b
    Examples:
      unlit explain '#...#/.#.#./..#../.#.#./#...#'
      unlit deal --size 7 | unlit explain -
    """
    worst = status.SOLVED
    entries = sources.in_turn(sources.entries(source, arguments.options_from(given)))
    for index, entry in enumerate(entries):
        title, board = entry.title, entry.board
        try:
            if isinstance(board, BadInput):
                raise board
            if not board.rules.is_classic:
                raise BadInput(
                    f"chasing the lights needs the classic rules, and these are "
                    f"{describe(board.rules)}; `unlit solve` solves it"
                )
            limits.check(board.rules.lights.area, SHOWN_CELLS, "cells to explain")
            steps = walk_through(board)
        except BadInput as error:
            complain(f"{title}: {worded(error)}" if title else worded(error))
            worst = status.BAD_INPUT
            continue
        for doubt in entry.doubts:
            complain(f"note: {worded(doubt)}")
        if index:
            say("")
        if title:
            say(paint(printable(title), BOLD))
        say(*_text(board, steps))
        worst = max(worst, status.IMPOSSIBLE if steps.top is None else status.SOLVED)
    return worst


def _text(board: Board, steps: Walkthrough) -> Iterator[str]:
    cells, shape = board.rules.lights, drawn_shape(board)
    assert shape

    def stage(heading: str, places: list[int], before: Board) -> Iterator[str]:
        yield paint(heading, BOLD)
        for row in sorted({place // cells.columns for place in places}):
            names = (str(cells.name(place)) for place in places if place // cells.columns == row)
            yield wrapped(f"Row {row + 1}: press {' '.join(names)}")
        after = before.press(*map(cells.name, places))
        if places:
            yield beside([marks(shape, "Now", after.lights, "#", LIT)])
        else:
            yield "Nothing to press."
        yield ""

    yield from board_text(board)
    yield from stage(
        "1. Chase: row by row, press the cell under each lit light.", steps.first, board
    )
    chased = board.press(*map(cells.name, steps.first))
    if not chased.is_solved:
        yield paint(f"2. Look up the bottom row, {drawn(steps.bottom)}", BOLD)
        yield from table_text(steps.table, cells.rows, steps.bottom)
        yield ""
        if steps.top is None:
            yield "The table cannot clear this bottom row, so the board is impossible.\n"
            yield from proof_text(prove(board))
            return
        yield from stage("3. Press those cells in the top row.", steps.top, chased)
        yield from stage("4. Chase again.", steps.second, chased.press(*map(cells.name, steps.top)))
    made = steps.first + (steps.top or []) + steps.second
    left = Values.at_places(cells, 2, ((place, 1) for place in made))
    yield f"The board is dark after {counted(len(made), 'press', 'presses')}."
    if len(left) < len(made):
        pairs = counted((len(made) - len(left)) // 2, "pair")
        yield wrapped(
            f"Two presses of a cell cancel. Without {pairs}, {len(left)} are left: {listing(left)}"
        )
    with Display() as display:
        best = solve(board, progress=display.show)
    if best.minimal:
        yield f"Par is {best.count}, so the chase was {len(made) - best.count} over par."
    else:
        yield f"The search for par found {best.verdict}."
