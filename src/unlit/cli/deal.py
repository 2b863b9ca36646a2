"""`unlit deal`"""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from unlit.cli import arguments, pack_files
from unlit.cli import output as pictures
from unlit.cli.terminal import Display, complain, say, say_json
from unlit.engine.deal import deals
from unlit.engine.design.series import Stock, deal_series
from unlit.engine.design.symmetry import SYMMETRIES
from unlit.formats.describe import describe
from unlit.formats.images.contact_sheet import Tile
from unlit.formats.pack import MOST_LEVELS
from unlit.model import limits
from unlit.model.answers import Solution
from unlit.model.errors import BadInput
from unlit.model.phrases import printable, quoted
from unlit.model.rules import Rules
from unlit.model.values import SHOWN_CELLS
from unlit.pack import Pack


@click.command("deal")
@click.option(
    "--par",
    metavar="N|LOW-HIGH",
    help="Deal boards that need exactly N presses, or rise evenly through a range.",
)
@click.option(
    "--count",
    type=click.IntRange(1),
    metavar="N",
    help="How many boards.  [default: one for each par]",
)
@click.option("--distinct", is_flag=True, help="No board is a turn or a mirror image of another.")
@click.option(
    "--symmetry",
    type=click.Choice(SYMMETRIES, case_sensitive=False),
    help="Deal only symmetric boards. A mirror is left to right.",
)
@click.option("--codes", "--code", is_flag=True, help="Print codes for classic boards too.")
@arguments.time_limit_option()
@click.option(
    "--output",
    type=Path,
    metavar="FILE",
    help="Write a pack (.toml, .json), a handout (.pdf), a picture or a contact sheet "
    "(.png, .svg), or a .pbm.",
)
@pack_files.force_option
@arguments.json_option
@arguments.rule_options
def command(
    par: str | None,
    count: int | None,
    distinct: bool,
    symmetry: str | None,
    codes: bool,
    time_limit: float,
    output: Path | None,
    force: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Deal solvable boards and their pars, or a pack of levels.

    Text carries no rules, so any board that is not classic is printed as its code.

    \b
    Examples:
      unlit deal
      unlit deal --size 5 --par 15 --seed 1
      unlit deal --rules merlin --count 10 --json
      unlit deal --shape hexagon --size 3 --states 3
      unlit deal --size 7 --par 3-12 --count 20 --distinct --symmetry mirror --output pack.toml
      unlit deal --size 20000 --output board.pbm
    """
    rules = arguments.options_from(given, may_roll=True).build()
    pars = _parse_pars(par)
    count = count or len(pars)
    _check_output(output, rules, count)
    if output and not force:
        pack_files.check_replaceable(output, time_limit, by_a_deal=True)
    is_collection = output is not None and _is_collection(output, count)
    printer = _Printer(as_json, as_code=codes or not rules.is_classic, is_saved=bool(output))
    display = Display()
    how: dict[str, Any] = {
        "seed": given["seed"],
        "time_limit": time_limit,
        "progress": display.show,
    }

    dealt: Iterable[Solution]
    if len(pars) > 1 or distinct or symmetry or is_collection:
        stock = Stock(rules, distinct=distinct, symmetry=symmetry, **how)
        with display:
            dealt, shortages = deal_series(stock, pars, count)
        for shortage in shortages:
            complain(f"note: {shortage}")
    else:
        dealt = _one_by_one(deals(rules, par=pars[0], **how), count, display)

    if output and is_collection:
        dealt = list(dealt)
        _write_collection(output, dealt)
    elif output:
        pictures.write(output, (printer.show(solution).board for solution in dealt))
        return
    for solution in dealt:
        printer.show(solution)


def _parse_pars(text: str | None) -> Sequence[int | None]:
    if text is None:
        return [None]
    if match := re.fullmatch(r" *([0-9]{1,9}) *(?:-|\.\.|\N{EN DASH}) *([0-9]{1,9}) *", text):
        low, high = int(match[1]), int(match[2])
        if not 1 <= low <= high:
            raise BadInput(f"a range of pars starts at 1 or more and rises, unlike {quoted(text)}")
        limits.check(high - low + 1, MOST_LEVELS, "pars in a range")
        return range(low, high + 1)
    try:
        par = int(text)
    except ValueError:
        raise BadInput(f"--par is a number, or a range such as 3-12, not {quoted(text)}") from None
    if par < 1:
        raise BadInput(f"no board to deal has par {par}: one that is not yet solved needs a press")
    return [par]


def _is_collection(output: Path, count: int) -> bool:
    """Whether the file is made once every board is dealt, as a pack or a sheet is."""
    kind = output.suffix.lower()
    return count > 1 if kind in pack_files.SHEETS else kind in pack_files.KINDS


def _check_output(output: Path | None, rules: Rules, count: int) -> None:
    """Refuse before the dealing, not after it."""
    if output is None:
        if rules.lights.area > limits.TEXT_CELLS:
            raise BadInput(f"a board of over {limits.TEXT_CELLS:,} cells needs --output FILE.pbm")
        return
    pack_files.check_kind(output, (*pack_files.KINDS, ".pbm"))
    if _is_collection(output, count):
        limits.check(count, MOST_LEVELS, "levels for one file")
        pack_files.check_fit(output, [rules] * count)
    else:
        pictures.check(output, rules)


def _one_by_one(source: Iterator[Solution], count: int, display: Display) -> Iterator[Solution]:
    for _ in range(count):
        with display:  # which must be gone before the board is printed
            solution = next(source)
        yield solution


def _write_collection(output: Path, levels: list[Solution]) -> None:
    if output.suffix.lower() not in pack_files.SHEETS:
        pack_files.write(output, Pack(levels, title=printable(output.stem)))
        return
    tiles = [
        Tile(level.board, f"Board {number}", f"par {level.count:,}")
        for number, level in enumerate(levels, 1)
    ]
    pack_files.write_sheet(output, tiles)


@dataclass
class _Printer:
    as_json: bool
    as_code: bool
    is_saved: bool  # if so, a large board need not be printed too
    count: int = 0

    def show(self, solution: Solution) -> Solution:
        self.count += 1
        if self.as_json:
            say_json(self._record(solution))
            return solution
        if self.count > 1:
            say("")
        say(self._text(solution))
        return solution

    def _record(self, solution: Solution) -> dict[str, object]:
        board = solution.board
        par = solution.count if solution.minimal else None
        if self.is_saved and board.rules.lights.area > SHOWN_CELLS:
            return {"board": None, "code": None, "par": par}
        return {"board": board.draw("/"), "code": board.code, "par": par}

    def _text(self, solution: Solution) -> str:
        board = solution.board
        title = f"Board {self.count}, par {solution.count:,}"
        if not solution.minimal:
            bounds = f"from {solution.lower_bound:,} to {solution.count:,}"
            title = f"Board {self.count}, par not proven ({bounds})"
        if board.rules.lights.area > SHOWN_CELLS and (self.is_saved or sys.stdout.isatty()):
            advice = "" if self.is_saved else "; too large to draw, so use --output or a pipe"
            return f"{title}: {describe(board.rules)}, with {len(board.lights):,} lit{advice}"
        return f"{title}\n{board.code if self.as_code else board}"
