"""`unlit analyze`"""

from collections.abc import Iterator
from fractions import Fraction
from math import log10
from typing import Any

import click
from click.core import ParameterSource

from unlit.cli import arguments, sweeps
from unlit.cli.grids import beside, marks
from unlit.cli.tables import table_text
from unlit.cli.terminal import BOLD, PRESS, paint, say, say_json, wrapped
from unlit.engine.analyze import TIME_LIMIT, Analysis, analyze
from unlit.engine.chase import can_chase, chase_table
from unlit.formats.describe import describe
from unlit.model import limits
from unlit.model.answers import listing
from unlit.model.board import Board
from unlit.model.errors import BadInput
from unlit.model.shapes import Grid

_MOST_DIGITS = 1000  # of a number in JSON
_MOST_SPELT_OUT = 10**24  # in text
_BAR_WIDTH = 40
_MOST_DRAWN = 24  # quiet patterns
_MOST_DRAWN_CELLS = 2500
_MOST_RULES = 50  # columns of a chase table


@click.command("analyze")
@click.option(
    "--graphs", metavar="FILE|-", help="Give a line for each graph in graph6, sparse6 or digraph6."
)
@click.option("--tally", is_flag=True, help="Only count the sizes or the graphs by nullity.")
@arguments.time_limit_option(TIME_LIMIT)
@arguments.json_option
@arguments.rule_options
def command(
    graphs: str | None, tally: bool, time_limit: float, as_json: bool, **given: Any
) -> None:
    """Say what is true of some rules as a whole.

    The worst par is proven, or given with bounds. Its search stops after 20 seconds, unless
    --time-limit gives it another limit.

    With a range of sizes or with --graphs, it gives the rank and the nullity of each.

    \b
    Examples:
      unlit analyze
      unlit analyze --size 9x11 --json
      unlit analyze --rules 2000
      unlit analyze --size 16 --time-limit 60
      unlit analyze --shape ring --size 9 --states 4
      unlit analyze --size 1-200 --wrap
      nauty-geng -q 8 | unlit analyze --graphs - --tally
    """
    source = click.get_current_context().get_parameter_source("time_limit")
    has_own_limit = source is not ParameterSource.DEFAULT
    if graphs is not None:
        if has_own_limit:
            given["time_limit"] = time_limit  # to be refused with the others that do not apply
        sweeps.of_graphs(graphs, given, tally, as_json)
        return
    if sweeps.is_range(given["size"]):
        sweeps.of_sizes(given, time_limit, tally, as_json)
        return
    if tally:
        raise BadInput("--tally needs --graphs, or a range such as --size 1-200")
    rules = arguments.options_from(given).build()
    facts = analyze(rules, time_limit=time_limit if has_own_limit else "default")
    if as_json:
        say_json(_record(facts))
    else:
        for line in _text(facts):
            say(line)


def _board_digits(facts: Analysis, share: Fraction) -> float:
    """The logarithm of the number of solvable boards, which may be too large to work out."""
    every_board = facts.lights * log10(facts.rules.states)
    return every_board + log10(share.numerator) - log10(share.denominator)


def _record(facts: Analysis) -> dict[str, object]:
    solutions, share = facts.solutions_per_board, facts.solvable_share
    is_printable = share and _board_digits(facts, share) < _MOST_DIGITS
    worst = facts.worst_board if facts.rules.lights.area <= limits.TEXT_CELLS else None
    return {
        "lights": facts.lights,
        "buttons": facts.buttons,
        "rank": facts.rank,
        "nullity": facts.nullity,
        "solutions_per_board": solutions if log10(solutions or 1) < _MOST_DIGITS else None,
        "solvable_boards": facts.solvable_boards if is_printable else None,
        "worst_par": facts.worst_par,
        "worst_par_bounds": facts.worst_par_bounds,
        "worst_board": worst and worst.draw("/"),
        "worst_code": worst and worst.code,
        "par_distribution": facts.par_distribution,
        "chase_table": facts.chase_table,
    }


def _number(number: int) -> str:
    return f"{number:,}" if number < _MOST_SPELT_OUT else _about(log10(number))


def _about(digits: float) -> str:
    return f"about {10 ** (digits % 1):.2f} x 10^{int(digits):,}"


def _solvable_boards(facts: Analysis) -> str | None:
    share = facts.solvable_share
    if share is None:
        return None
    digits = _board_digits(facts, share)
    boards = _number(facts.solvable_boards or 0) if digits < _MOST_DIGITS else _about(digits)
    if share == 1:
        return f"{boards} (all boards)"
    return f"{boards} ({share.numerator:,} in {_number(share.denominator)})"


def _text(facts: Analysis) -> Iterator[str]:
    rules = facts.rules
    rows = {
        "Lights": facts.lights,
        "Buttons": facts.buttons,
        "Rank": facts.rank,
        "Nullity": facts.nullity,
        "Solvable boards": _solvable_boards(facts),
        "Solutions per board": facts.solutions_per_board,
    }
    yield paint(describe(rules), BOLD)
    for name, value in rows.items():
        if value is not None:
            yield f"{name:21}{_number(value) if isinstance(value, int) else value}"
    yield f"{'Worst par':21}{_worst_par(facts)}"
    if rules.is_ordered:
        yield f"\nRank, nullity and quiet patterns are not available in the mode {rules.mode}."
        if rules.is_walk:
            yield "Nor are the solvable boards and their pars."
        elif facts.par_distribution is None:
            yield "Nor are the solvable boards and their pars: there are too many positions to try."
    if facts.worst_par_bounds:
        yield from _worst_board_text(facts, facts.worst_par_bounds[0])
    if facts.nullity != 0 and rules.lights.area <= _MOST_DRAWN_CELLS:
        yield from _quiet_text(facts)
    if can_chase(rules) and rules.lights.columns <= _MOST_RULES:
        yield ""
        yield from table_text(
            chase_table(rules.lights.rows, rules.lights.columns), rules.lights.rows
        )
    if facts.par_distribution:
        yield ""
        yield from _histogram(facts.par_distribution)


def _worst_par(facts: Analysis) -> str:
    if facts.worst_par_bounds is None:
        return "not known"
    low, high = facts.worst_par_bounds
    return (
        f"{low:,}"
        if low == high
        else f"from {low:,} to {high:,} (a longer --time-limit may narrow this)"
    )


def _worst_board_text(facts: Analysis, par: int) -> Iterator[str]:
    rules, heading = facts.rules, f"A board with par {par:,}"
    if rules.lights.area > _MOST_DRAWN_CELLS:
        where = "--json" if rules.lights.area <= limits.TEXT_CELLS else "the library"
        yield f"\n{heading} is too large to draw here; {where} gives it."
    elif board := facts.worst_board:
        yield "\n" + paint(heading, BOLD)
        yield board.draw() if isinstance(rules.shape, Grid) else _states_by_name(board)


def _states_by_name(board: Board) -> str:
    rules = board.rules
    symbols = rules.symbols or range(rules.states)
    return wrapped(", ".join(f"{light} = {symbols[board[light]]}" for light in rules.lights))


def _quiet_text(facts: Analysis) -> Iterator[str]:
    patterns, shape = facts.quiet_patterns or [], facts.rules.shape
    if not patterns:
        return
    yield "\n" + paint(
        "Quiet patterns (these presses change nothing, nor does any sum of them)", BOLD
    )
    shown = patterns[:_MOST_DRAWN]
    if isinstance(shape, Grid):
        yield beside(
            marks(shape, f"{n + 1}.", values, "x", PRESS) for n, values in enumerate(shown)
        )
    else:
        yield from (wrapped(listing(values)) for values in shown)
    if len(patterns) > len(shown):
        yield f"and {len(patterns) - len(shown):,} more"


def _histogram(counts: list[int]) -> Iterator[str]:
    yield paint("Boards by par", BOLD)
    figures, most = list(map(_number, counts)), max(counts)
    width = max(map(len, figures))
    for par, (count, figure) in enumerate(zip(counts, figures, strict=True)):
        yield f"{par:5}  {figure:>{width}}  {'#' * round(_BAR_WIDTH * count / most)}".rstrip()
