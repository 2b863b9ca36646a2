"""`unlit solve`"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import click

from unlit.cli import arguments, sources, status
from unlit.cli.answers import MOST_NAMED, Report
from unlit.cli.terminal import BOLD, Display, complain, paint, say, say_json, worded
from unlit.engine.problem import MEMORY
from unlit.engine.solve import listing, solving
from unlit.engine.work import finish
from unlit.formats.entries import Entry
from unlit.model.answers import Interrupted, Undecided, Unsolvable
from unlit.model.board import Board
from unlit.model.errors import BadInput
from unlit.model.option_table import parse_size
from unlit.model.phrases import counted, printable
from unlit.model.values import SHOWN_CELLS

MOST_LISTED = 1000
_MEGABYTE = 2**20
_LEAST_MEGABYTES = 512  # NumPy and the compiled kernels take much of that


@click.command("solve", cls=sources.TakesBoard)
@click.argument("source", metavar="[BOARD|CODE|FILE|-]", required=False)
@click.option("--all-on", metavar="SIZE", help="Solve the board of this size with every light on.")
@click.option("--any", "is_any", is_flag=True, help="Skip the search for the shortest.")
@click.option(
    "--all", "is_all", is_flag=True, help=f"List the shortest solutions, up to {MOST_LISTED:,}."
)
@click.option(
    "--closest", is_flag=True, help="If there is no solution, leave the fewest lights wrong."
)
@arguments.time_limit_option()
@click.option(
    "--memory",
    type=click.IntRange(_LEAST_MEGABYTES),
    default=MEMORY // _MEGABYTE,
    metavar="MB",
    help=f"The search's budget.  [default: {MEMORY // _MEGABYTE}]",
)
@click.option("--checkpoint", metavar="FILE", help="Save a long search here, and resume it.")
@click.option(
    "--output",
    metavar="FILE",
    help="Draw the answer in an .svg, .png or .pbm, or on its picture as a .png, .jpg or .webp.",
)
@arguments.json_option
@arguments.rule_options
@arguments.input_options
def command(
    source: str | None,
    all_on: str | None,
    is_any: bool,
    is_all: bool,
    closest: bool,
    time_limit: float,
    memory: int,
    checkpoint: str | None,
    output: str | None,
    as_json: bool,
    **given: Any,
) -> int:
    """Find the shortest solution, or prove that there is none.

    In a board, # is lit, . is dark, _ is a missing cell and / ends a row. Most other ways to
    write one are read too. The exit status is 0 for solved, 1 for impossible, 2 for bad input
    and 3 for not known.

    \b
    Examples:
      unlit solve '#.#/.#./#.#'
      unlit solve '012/210/001' --states 3 --goal same
      unlit solve 'NES/WNN' --symbols NESW --two-way
      unlit solve --all-on 5 --mode lit-only
      unlit solve puzzle.toml --output answer.svg
      unlit solve tries.toml
      unlit solve screenshot.png --output answer.png
      unlit deal --size 5 --count 100 | unlit solve -
    """
    if "" in (output, checkpoint):
        raise BadInput(f"{'--output' if output == '' else '--checkpoint'} needs a file's name")
    ways = {"--all": is_all, "--any": is_any, "--closest": closest, "--checkpoint": checkpoint}
    if len(chosen := [flag for flag, is_given in ways.items() if is_given]) > 1:
        raise BadInput(f"{chosen[0]} contradicts {chosen[1]}")
    if is_all and output:
        raise BadInput("--all contradicts --output, which draws one answer")
    entries = sources.in_turn(_entries(source, all_on, given))
    if output or checkpoint:
        only = _only_board(entries, "--output" if output else "--checkpoint")
        if output:
            from unlit.cli.output import check_answer

            check_answer(output, only, source)
        entries = iter([only])
    request = _Request(
        not is_any, is_all, closest, time_limit, memory * _MEGABYTE, checkpoint, output, as_json
    )
    outcomes: Counter[int] = Counter()
    for entry in entries:
        if outcomes and not as_json:
            say("")
        outcome = request.answer(entry)
        if outcome == status.INTERRUPTED:
            return outcome
        outcomes[outcome] += 1
    if outcomes.total() > 1 and not as_json:
        say("", _summary(outcomes))
    return max(outcomes)


def _entries(source: str | None, all_on: str | None, given: dict[str, Any]) -> Iterator[Entry]:
    options = arguments.options_from(given)
    if all_on is None:
        return sources.entries(source, options)
    if source is not None:
        raise BadInput("give a board or --all-on, not both")
    try:
        rules = replace(options, size=parse_size(all_on)).build()
    except BadInput as error:
        if error.option == "size":
            error.option = "all_on"
        raise
    if options.size and options.build() != rules:
        raise BadInput("--size contradicts --all-on")
    return iter([Entry(None, Board.all_on(rules))])


def _only_board(entries: Iterator[Entry], flag: str) -> Entry:
    first, *others = islice(entries, 2)
    if others:
        raise BadInput(f"{flag} is for one board, but there are several")
    return first


def _summary(outcomes: Counter[int]) -> str:
    parts = [f"{outcomes[status.SOLVED]:,} solvable", f"{outcomes[status.IMPOSSIBLE]:,} impossible"]
    if outcomes[status.UNDECIDED]:
        parts.append(f"{outcomes[status.UNDECIDED]:,} not known")
    if outcomes[status.BAD_INPUT]:
        parts.append(f"{outcomes[status.BAD_INPUT]:,} not read")
    return f"{counted(outcomes.total(), 'board')}: {', '.join(parts)}"


class _Request(NamedTuple):
    shortest: bool
    is_all: bool
    closest: bool
    time_limit: float
    memory: int
    checkpoint: str | None
    output: str | None
    as_json: bool

    def answer(self, entry: Entry) -> int:
        """Print the answer, and give its exit status."""
        title = {"title": entry.title} if entry.title else {}
        try:
            if isinstance(entry.board, BadInput):
                raise entry.board
            report = self._search(entry.board)
        except BadInput as error:
            if self.as_json:
                say_json(title | {"error": worded(error)})
            else:
                complain(f"{entry.title}: {worded(error)}" if entry.title else worded(error))
            return status.BAD_INPUT
        notes = [worded(doubt) for doubt in entry.doubts]
        preface: list[str] = []
        extras: dict[str, Any] = {}
        if entry.tries and (panel := report.board.rules.shape.panel):
            extras["board"] = report.board.lights.on(panel.lights).draw(
                "/", report.board.rules.symbols
            )
        if entry.picture:
            from unlit.cli import pictures

            preface += pictures.how_it_was_read(entry.picture, report.board)
            extras["picture"] = pictures.record(entry.picture)
            if report.status == status.IMPOSSIBLE:
                notes += pictures.swap_advice(entry.picture, report.board)
        for note in notes:
            complain(f"note: {note}")
        if self.output:
            from unlit.cli.output import draw_answer

            draw_answer(self.output, entry, report)
        elif report.board.rules.lights.area > (MOST_NAMED if self.as_json else SHOWN_CELLS):
            complain("this answer is too large to print; --output FILE.pbm or FILE.png saves it")
        if self.as_json:
            record = title | report.record(is_drawn=bool(self.output)) | extras
            say_json(record | {"notes": notes} if notes else record)
        else:
            if entry.title:
                say(paint(printable(entry.title), BOLD))
            say(*preface, *report.lines())
        return report.status

    def _search(self, board: Board) -> Report:
        if board.rules.is_ordered and (self.is_all or self.closest):
            flag = "--all" if self.is_all else "--closest"
            raise BadInput(f"{flag} is not available in the mode {board.rules.mode}")
        report = Report(board, is_list=self.is_all, wants_closest=self.closest)
        try:
            with Display() as display:
                self._fill(report, display)
        except Interrupted as stop:
            report.is_interrupted = True
            if not report.failure:
                report.solutions = [stop.solution]
        except Undecided as failure:
            report.failure = report.failure or failure
        return report

    def _fill(self, report: Report, display: Display) -> None:
        board = report.board
        budget: dict[str, Any] = {"time_limit": self.time_limit, "memory": self.memory}
        try:
            if self.is_all:
                found = finish(listing(board, MOST_LISTED, **budget), display.show)
                report.solutions, report.is_whole = found
            else:
                work = solving(board, shortest=self.shortest, checkpoint=self.checkpoint, **budget)
                report.solutions = [finish(work, display.show)]
        except Unsolvable as failure:
            report.failure = failure
            if self.closest:
                from unlit.engine.closest import closing_in

                report.closest = finish(closing_in(board, **budget), display.show)
