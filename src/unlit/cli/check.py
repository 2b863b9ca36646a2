"""`unlit check`"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from unlit.cli import arguments, pack_files, sources, status
from unlit.cli.answers import slips_text
from unlit.cli.pack_files import level_heading
from unlit.cli.terminal import BOLD, LIT, Display, complain, paint, say, say_json, worded, wrapped
from unlit.engine.design.review import TRIES, Review, Reviewer
from unlit.engine.design.symmetry import can_compare
from unlit.engine.proofs import slips
from unlit.formats.images.contact_sheet import Tile
from unlit.formats.pack import Level, level_of, numbered
from unlit.game.admission import obstacle
from unlit.model.answers import Solution, Undecided, Unsolvable
from unlit.model.errors import BadInput
from unlit.model.phrases import counted, printable

_TITLE_WIDTH = 24
_CURVE_WIDTH = 36

_GREEDY_WINS = (
    f"Greedy wins is the share of {TRIES} seeded tries won by a player who always makes the press "
    "that puts the most lights right. It is a proxy for ease, not measured on people."
)


@dataclass(frozen=True)
class Finding:
    """What was found out about a level, as JSON and in words."""

    number: int
    level: Level
    review: Review

    @property
    def is_par_wrong(self) -> bool:
        stated = self.level.par
        return bool(self.review.solvable) and stated is not None and self.review.rules_out(stated)

    @property
    def is_solution_wrong(self) -> bool:
        return self.level.solution is not None and not self.level.solution_works

    @property
    def is_faulty(self) -> bool:
        is_impossible = self.review.solvable is False
        is_misstated = self.is_par_wrong or self.is_solution_wrong
        return is_impossible or is_misstated or self.review.same_as is not None

    @property
    def exit_status(self) -> int:
        if self.is_faulty:
            return status.IMPOSSIBLE
        is_unconfirmed = self.level.par is not None and self.review.par is None
        return status.UNDECIDED if is_unconfirmed or self.review.solvable is None else status.SOLVED

    @property
    def par_text(self) -> str:
        if self.review.par is not None:
            return f"{self.review.par:,}"
        return "none" if self.review.solvable is False else "?"

    def record(self) -> dict[str, object]:
        level, review = self.level, self.review
        record: dict[str, object] = {
            "title": level.title,
            "solvable": review.solvable,
            "par": review.par,
            "stated_par": level.par,
            "same_as": review.same_as,
            "greedy_wins": review.greedy_wins,
        }
        if isinstance(review.answer, Unsolvable):
            record["reason"] = review.answer.reason
            record["slips"] = None
            if not level.board.rules.is_ordered:
                record["slips"] = {str(name): to for name, to in slips(level.board).items()}
        if level.solution is not None:
            record["solution_works"] = not self.is_solution_wrong
        return record

    def remarks(self) -> Iterator[str]:
        """The faults, and what could not be checked."""
        board, answer = self.level.board, self.review.answer
        if isinstance(answer, Unsolvable):
            yield "It has no solution."
            if board.rules.is_ordered:
                yield f"{answer.reason} Slips are not available in the mode {board.rules.mode}."
            else:
                yield slips_text(board) or "No change to one light makes it solvable."
        elif isinstance(answer, Undecided):
            yield "It is not known whether it has a solution; allow more time."
        else:
            yield from self._remarks_on_par(answer)
        if reason := obstacle(self.level):
            yield f"unlit's game cannot play it. {reason[0].upper()}{reason[1:].rstrip('.')}."
        if self.is_solution_wrong:
            yield "Its stated solution does not solve it."
        if self.review.same_as is not None:
            yield f"It is level {self.review.same_as} again, or a turn or a mirror image of it."
        elif not can_compare(board.rules):
            yield "It is too large to turn, so only exact repeats were looked for."

    def _remarks_on_par(self, solution: Solution) -> Iterator[str]:
        par = f"{solution.count:,}"
        if not solution.minimal:
            par = f"from {solution.lower_bound:,} to {par}"
        if self.is_par_wrong:
            yield f"Its par is {par}, not {self.level.par:,} as stated."
        elif not solution.minimal:
            yield f"Its par is not proven: it is {par}."


def _curve(findings: Sequence[Finding]) -> Iterator[str]:
    """A line for each level, with a bar as long as its par."""
    titles = [_clipped(printable(finding.level.title or "")) for finding in findings]
    width = max(len("Title"), *map(len, titles))
    highest = max(_CURVE_WIDTH, *(finding.review.par or 0 for finding in findings))
    yield paint(f"Level  {'Title':{width}}   Par  Greedy wins", BOLD)
    for finding, title in zip(findings, titles, strict=True):
        wins = finding.review.greedy_wins
        share = "" if wins is None else f"{wins:.0%}"
        bar = "#" * round((finding.review.par or 0) * _CURVE_WIDTH / highest)
        row = f"{finding.number:5}  {title:{width}}  {finding.par_text:>4}  {share:>11}"
        yield f"{row}  {paint(bar, LIT)}" if bar else row.rstrip()


def _clipped(title: str) -> str:
    return title if len(title) <= _TITLE_WIDTH else title[: _TITLE_WIDTH - 3] + "..."


@click.command("check", cls=sources.TakesBoard)
@click.argument("source", metavar="[PACK|FILE|-]", required=False)
@arguments.time_limit_option()
@arguments.input_options
@click.option(
    "--output", type=Path, metavar="FILE", help="Also draw a contact sheet, as .png or .svg."
)
@arguments.json_option
@arguments.rule_options
def command(
    source: str | None, time_limit: float, output: Path | None, as_json: bool, **given: Any
) -> int:
    """Find what is wrong with a pack, or any file of boards, and how hard each level is.

    It shows no solution. The exit status is 1 if a level is impossible, repeated or has the wrong
    par, 2 if one cannot be read, and 3 if one could not be checked in time.

    \b
    Examples:
      unlit check pack.toml
      unlit check pack.toml --output sheet.png
      unlit deal --size 4 --par 4 --count 100 --json | unlit check - --json
    """
    if output:
        pack_files.check_kind(output, pack_files.SHEETS)
        if sources.is_same_file(source, output):
            raise BadInput("--output would overwrite the file that is being checked")
    entries = sources.in_turn(sources.entries(source, arguments.options_from(given)))
    display = Display()
    reviewer = Reviewer(time_limit, display.show)
    findings, unread = [], 0
    for number, entry in enumerate(entries, 1):
        try:
            level = level_of(entry)
        except BadInput as error:
            unread += 1
            if as_json:
                say_json({"title": entry.title, "error": worded(error)})
            else:
                complain(f"{level_heading(number, entry.title)}: {worded(error)}")
            continue
        for doubt in entry.doubts:
            complain(f"note: {worded(doubt)}")
        with display:
            findings.append(Finding(number, level, reviewer.review(number, level.board)))
        if as_json:
            say_json(findings[-1].record())
    if findings and not as_json:
        say(*_report(findings, unread))
    if findings and output:
        pack_files.write_sheet(output, [_tile(finding) for finding in findings])
    statuses = [finding.exit_status for finding in findings]
    return max([*statuses, status.BAD_INPUT if unread else status.SOLVED])


def _report(findings: Sequence[Finding], unread: int) -> Iterator[str]:
    yield from _curve(findings)
    yield from ["", wrapped(_GREEDY_WINS), ""]
    for finding in findings:
        if remarks := " ".join(finding.remarks()):
            yield wrapped(f"{level_heading(finding.number, finding.level.title)}: {remarks}")
    counts = {
        "impossible": sum(finding.review.solvable is False for finding in findings),
        "repeated": sum(finding.review.same_as is not None for finding in findings),
        "with the wrong par": sum(finding.is_par_wrong for finding in findings),
        "with a wrong solution": sum(finding.is_solution_wrong for finding in findings),
        "not playable in unlit": sum(bool(obstacle(finding.level)) for finding in findings),
        "not settled in time": sum(finding.par_text == "?" for finding in findings),
        "not read": unread,
    }
    faults = ", ".join(f"{count:,} {fault}" for fault, count in counts.items() if count)
    yield paint(f"{counted(len(findings) + unread, 'level')}: {faults or 'nothing wrong'}", BOLD)


def _tile(finding: Finding) -> Tile:
    caption = "no solution" if finding.review.solvable is False else f"par {finding.par_text}"
    return Tile(finding.level.board, numbered(finding.number, finding.level.title), caption)
