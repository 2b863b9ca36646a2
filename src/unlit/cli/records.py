"""`unlit records`"""

import os
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from math import ceil
from pathlib import Path

import click
import platformdirs

from unlit.cli import arguments
from unlit.cli.terminal import BOLD, paint, say, say_json
from unlit.engine.work import finish
from unlit.files import replacing
from unlit.formats.code import decode
from unlit.game import archive, history, transfer
from unlit.game.database import Busy, Database
from unlit.game.levels import Shelf
from unlit.model.errors import BadInput
from unlit.model.phrases import printable

_BARS = "▁▂▃▄▅▆▇█"
_CHARTED_ROUNDS = 30
_LATEST_LAYOUTS = 10
_FILE = click.Path(dir_okay=False, path_type=Path)


def records_path() -> Path:
    default = platformdirs.user_data_dir("unlit", appauthor=False)
    return Path(os.environ.get("UNLIT_DATA_DIR") or default).expanduser() / "records.sqlite"


@click.command("records")
@arguments.json_option
@click.option("--export", "target", type=_FILE, help="Write the records to this file.")
@click.option("--import", "source", type=_FILE, help="Merge in a file of exported records.")
def command(as_json: bool, target: Path | None, source: Path | None) -> None:
    """Show how your rounds in the browser have gone, or carry them to another device.

    \b
    Examples:
      unlit records
      unlit records --json                every finished round, oldest first
      unlit records --export mine.json    to import on the Records page of any unlit
    """
    if as_json and (target or source):
        raise BadInput("--json lists rounds, and does not go with --export or --import")
    try:
        if source:
            _import(source)
        if target:
            _export(target)
        if not source and not target:
            _show(as_json)
    except Busy as error:
        raise BadInput(f"{error}; try again in a moment") from None


def _check(database: Database) -> None:
    """The game goes on in memory when the file fails. Here that would hide the failure."""
    if database.problem:
        raise BadInput(database.problem)


def _import(source: Path) -> None:
    with source.open("rb") as stream:
        text = stream.read(archive.MOST_BYTES + 1)
    incoming = archive.read(text)
    with closing(Database(records_path())) as database:
        _check(database)
        merged = finish(transfer.importing(database, incoming))
        _check(database)
    say(merged.summary)


def _export(target: Path) -> None:
    if target.is_file():
        with target.open("rb") as stream:
            start = stream.read(archive.OPENING_BYTES)
        if start and not archive.looks_exported(start):
            raise BadInput(f"{target} exists, and is not an earlier export; choose another name")
    with closing(Database(records_path(), read_only=True)) as database:
        text = transfer.export(database)
        _check(database)
    if target == Path("-"):
        click.echo(text.encode(), nl=False)
        return
    with replacing(target) as stream:
        stream.write(text.encode())


def _show(as_json: bool) -> None:
    with closing(Database(records_path(), read_only=True)) as database:
        played = history.every_round(database) if as_json else []
        lines = [] if as_json else list(_text(database))
        _check(database)
    for line in lines:
        say(line)
    for one in played:
        say_json(_json(one))


def _json(played: history.Played) -> dict[str, object]:
    finished = datetime.fromtimestamp(played.finished).astimezone()
    return {
        "board": decode(played.code).draw("/"),
        "code": played.code,
        "par": played.par,
        "clicks": played.clicks,
        "assisted": played.assisted,
        "size": played.size,
        "finished": finished.isoformat(timespec="seconds"),
    }


def _text(database: Database) -> Iterator[str]:
    summaries = history.summaries(database)
    if not summaries:
        yield "No finished rounds yet. Run `unlit` to play."
        return
    width = max(len("Size"), *(len(summary.size) for summary in summaries))
    yield paint(f"{'Size':{width}}   Rounds  Clean  At par  Over par, oldest to newest", BOLD)
    for size, rounds, clean, at_par in summaries:
        chart = _chart(history.recent(database, size, _CHARTED_ROUNDS))
        shares = f"{_percent(clean, rounds):>6} {_percent(at_par, rounds):>7}"
        yield f"{size:{width}} {rounds:8,} {shares}  {chart}"
    yield ""
    yield from _latest_layouts(database)


def _latest_layouts(database: Database) -> Iterator[str]:
    layouts = history.layouts(database, _LATEST_LAYOUTS)
    names = _names(database, [layout.code for layout in layouts])
    heading = "Latest layouts"
    width = max(map(len, [heading, *names.values()]))
    yield paint(f"{heading:{width}}  Par  Best clean  Best assisted  Code", BOLD)
    for layout in layouts:
        bests = f"{layout.best_clean or '-':>11} {layout.best_assisted or '-':>14}"
        yield f"{names[layout.code]:{width}} {layout.par:4} {bests}  {layout.code}"


def _names(database: Database, codes: list[str]) -> dict[str, str]:
    shelf, days = Shelf(database), database.read(lambda store: store.daily_days(codes))
    names = {}
    for code in codes:
        if code in days:
            names[code] = f"Daily, {days[code]}"
        elif stop := shelf.locate(code):
            names[code] = printable(f"{stop.pack.title}, level {stop.number}")
        else:
            names[code] = history.size_of(code)
    return names


def _percent(part: int, whole: int) -> str:
    """Only none is 0%, and only all is 100%."""
    percent = round(100 * part / whole)
    if part not in (0, whole):
        percent = min(max(percent, 1), 99)
    return f"{percent}%"


def _chart(rounds: list[history.Played]) -> str:
    overs = [played.clicks - played.par for played in rounds]
    worst = max(overs, default=0)
    heights = [ceil(over * (len(_BARS) - 1) / max(1, worst)) for over in overs]
    return f"{''.join(_BARS[height] for height in heights)} (0 to {worst})"
