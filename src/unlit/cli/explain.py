"""`unlit explain`"""

from collections.abc import Callable, Iterator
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
from unlit.formats.entries import Entry
from unlit.model import limits
from unlit.model.answers import listing
from unlit.model.board import Board
from unlit.model.errors import BadInput
from unlit.model.phrases import counted, printable
from unlit.model.values import SHOWN_CELLS, Values


@click.command("explain", cls=sources.TakesBoard)
@click.argument("source", metavar="[BOARD|CODE|FILE|-]", required=False)
@click.option("--algebra", is_flag=True, help="Reduce a small board's equations instead.")
@click.option("--output", metavar="FILE.md|.tex", help="Write the algebra as Markdown or LaTeX.")
@arguments.json_option
@arguments.rule_options
@arguments.input_options
def command(
    source: str | None, algebra: bool, output: str | None, as_json: bool, **given: Any
) -> int:
    """Solve a board by hand, step by step: chase the lights, or reduce its equations.

    The chase needs the classic rules. The algebra needs a prime number of states, the mode free,
    and at most 25 lights and 25 buttons.

    \b
    Examples:
      unlit explain '#...#/.#.#./..#../.#.#./#...#'
      unlit deal --size 7 | unlit explain -
      unlit explain '##./#.#/.##' --algebra
      unlit explain 12/01 --states 3 --algebra --output handout.tex
    """
    options = arguments.options_from(given)
    if algebra:
        from unlit.cli.algebra import Handout

        handout = Handout(output, as_json, source)
        worst = _each(sources.entries(source, options), handout.add, not as_json and output is None)
        handout.finish()
        return worst
    if output is not None or as_json:
        raise BadInput(f"{'--json' if as_json else '--output'} needs --algebra")
    return _each(sources.entries(source, options), _chase, is_prose=True)


def _each(
    entries: Iterator[Entry], explain: Callable[[Board, str | None], bool], is_prose: bool
) -> int:
    """`explain` says whether a board can be solved. A bad board does not stop the rest."""
    worst = status.SOLVED
    for index, entry in enumerate(sources.in_turn(entries)):
        title, board = entry.title, entry.board
        if index and is_prose:
            say("")
        for doubt in entry.doubts:
            complain(f"note: {worded(doubt)}")
        try:
            if isinstance(board, BadInput):
                raise board
            if not explain(board, title):
                worst = max(worst, status.IMPOSSIBLE)
        except BadInput as error:
            complain(f"{title}: {worded(error)}" if title else worded(error))
            worst = status.BAD_INPUT
    return worst


def _chase(board: Board, title: str | None) -> bool:
    if not board.rules.is_classic:
        raise BadInput(
            f"chasing the lights needs the classic rules, and these are "
            f"{describe(board.rules)}; `unlit solve` solves it"
        )
    limits.check(board.rules.lights.area, SHOWN_CELLS, "cells to explain")
    steps = walk_through(board)
    if title:
        say(paint(printable(title), BOLD))
    say(*_text(board, steps))
    return steps.top is not None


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
