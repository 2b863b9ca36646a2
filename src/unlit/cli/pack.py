"""`unlit pack`"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import click

from unlit.cli import arguments, pack_files, sources, status
from unlit.cli.terminal import Display, complain, say, worded
from unlit.engine.design.symmetry import fingerprint
from unlit.engine.solve import solve
from unlit.formats.entries import Entry
from unlit.formats.options import Options
from unlit.formats.pack import MOST_LEVELS, Level, heading_of, level_of
from unlit.model.answers import Undecided, Unsolvable
from unlit.model.board import Board
from unlit.model.errors import BadInput
from unlit.model.phrases import counted, printable, quoted
from unlit.pack import Pack


class _Brought(NamedTuple):
    name: str  # by its number in its own file, where the designer will look for it
    entry: Entry


@click.command("pack", cls=sources.TakesBoard)
@click.argument("files", metavar="FILE...", nargs=-1)
@click.option(
    "--output",
    type=Path,
    metavar="FILE",
    required=True,
    help="An export for a game (.json), a pack to edit (.toml), a handout (.pdf), "
    "or a contact sheet (.png, .svg).",
)
@click.option("--answers", is_flag=True, help="Add the solutions to a handout or a contact sheet.")
@pack_files.force_option
@arguments.time_limit_option()
@arguments.input_options
@arguments.rule_options
def command(
    files: tuple[str, ...],
    output: Path,
    answers: bool,
    force: bool,
    time_limit: float,
    **given: Any,
) -> int:
    """Join packs, or any files of boards, prove every par, and write them as one file.

    A wrong par or solution is replaced. Nothing is written, and the exit status is 1, if a level
    is impossible; 2 if one cannot be read; and 3 if a par is not proven in time.

    \b
    Examples:
      unlit pack pack.toml --output pack.json
      unlit pack easy.toml hard.txt --output all.toml
      unlit pack pack.toml --output sheet.pdf --answers
    """
    _check_output(output, files, answers)
    found = _read(files or [None], arguments.options_from(given))
    brought = list(islice(found, MOST_LEVELS + 1))
    if len(brought) > MOST_LEVELS:
        raise BadInput(f"a pack may have {MOST_LEVELS:,} levels at most")
    boards = [entry.board for _, entry in brought if isinstance(entry.board, Board)]
    pack_files.check_fit(output, [board.rules for board in boards])
    if not force:
        pack_files.check_replaceable(output, time_limit)

    outcomes = [_proven(name, entry, time_limit) for name, entry in brought]
    if faults := [outcome for outcome in outcomes if isinstance(outcome, int)]:
        complain(f"{output} was not written")
        return max(faults)
    _note_repeats([name for name, _ in brought], boards)
    levels = [outcome for outcome in outcomes if isinstance(outcome, Level)]
    pack = Pack(levels, *_heading([entry for _, entry in brought]))
    is_in_place = any(sources.is_same_file(file, output) for file in files)
    pack_files.write(output, pack, answers, is_own=is_in_place)
    say(printable(f"Wrote {counted(len(levels), 'level')} to {output}, with every par proven."))
    return status.SOLVED


def _check_output(output: Path, files: Sequence[str], answers: bool) -> None:
    pack_files.check_kind(output, pack_files.KINDS)
    if output.suffix.lower() not in pack_files.PACKS:
        if any(sources.is_same_file(file, output) for file in files):
            raise BadInput("--output would overwrite a file that the levels come from")
    elif answers:
        raise BadInput(
            "--answers is for .pdf, .png or .svg; a .json always has them, a .toml never"
        )


def _read(files: Sequence[str | None], options: Options) -> Iterator[_Brought]:
    for file in files:
        prefix = f"{file}, " if len(files) > 1 and file and sources.is_file(file) else ""
        try:
            for number, entry in enumerate(sources.in_turn(sources.entries(file, options)), 1):
                yield _Brought(prefix + pack_files.level_heading(number, entry.title), entry)
        except BadInput as error:
            if prefix:
                error.within = prefix + error.within if error.within else file
            raise


def _proven(name: str, entry: Entry, time_limit: float) -> Level | int:
    """The level as it is to be written, or else the exit status for its fault."""
    try:
        stated = level_of(entry)
        stated.board.rules.check_known()
        for doubt in entry.doubts:
            complain(f"note: {name}: {worded(doubt)}")
        with Display() as display:
            found = solve(stated.board, time_limit=time_limit, progress=display.show)
    except BadInput as error:
        complain(f"{name}: {worded(error)}")
        return status.BAD_INPUT
    except Unsolvable:
        complain(f"{name}: it has no solution; unlit check says how to mend it")
        return status.IMPOSSIBLE
    except Undecided:
        complain(f"{name}: it is not known whether it has a solution; raise --time-limit")
        return status.UNDECIDED
    if not found.minimal:
        bounds = f"from {found.lower_bound:,} to {found.count:,}"
        complain(f"{name}: its par is {bounds}, and not proven; raise --time-limit")
        return status.UNDECIDED

    level = stated.solved_by(found)
    if stated.par not in (None, level.par):
        complain(f"note: {name}: its par is now {level.par:,}, not {stated.par:,}")
    if level.title != stated.title:
        complain(f"note: {name}: its title is now {quoted(level.title)}")
    if stated.solution not in (None, level.solution):
        fault = "was not the shortest" if stated.solution_works else "did not solve it"
        complain(f"note: {name}: its solution {fault}, and is replaced")
    if stated.board.is_solved:
        complain(f"note: {name}: it is solved already")
    return level


def _note_repeats(names: Sequence[str], boards: Sequence[Board]) -> None:
    firsts: dict[Hashable, int] = {}
    for index, board in enumerate(boards):
        first = firsts.setdefault(fingerprint(board), index)
        if first != index:
            complain(f"note: {names[index]}: it is the same puzzle as {names[first]}")


def _heading(entries: Sequence[Entry]) -> list[str | None]:
    """A pack has one title and one note, so each is the first that any of the files gives."""
    heading = []
    titles, notes = zip(*map(heading_of, entries), strict=True)
    for what, texts in {"title": titles, "note": notes}.items():
        first, *others = dict.fromkeys(filter(None, texts)) or [None]
        for other in others:
            complain(f"note: the pack's {what} is {quoted(first)}, so {quoted(other)} is left out")
        heading.append(first)
    return heading
