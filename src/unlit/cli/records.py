"""`unlit records`"""

from collections.abc import Iterator
from datetime import datetime

import click

from unlit.cli import arguments
from unlit.cli.terminal import BOLD, paint, say, say_json
from unlit.formats.code import decode
from unlit.game import history
from unlit.game.database import Database, default_path
from unlit.model.errors import BadInput

_BARS = "▁▂▃▄▅▆▇█"


@click.command("records")
@arguments.json_option
def command(as_json: bool) -> None:
    """Show how your rounds in the browser have gone.

    \b
    Examples:
      unlit records
      unlit records --json          every finished round, oldest first
    """
    database = Database(default_path(), read_only=True)
    if database.problem:
        raise BadInput(database.problem)
    if not as_json:
        say(*_text(database))
        return
    for played in history.every_round(database):
        say_json({
            "board": decode(played.code).lights.draw("/"),
            "code": played.code,
            "par": played.par,
            "clicks": played.clicks,
            "assisted": played.assisted,
            "size": played.size,
            "finished": datetime.fromtimestamp(played.finished).astimezone().isoformat(timespec="seconds"),
        })


def _text(database: Database) -> Iterator[str]:
    totals = history.totals(database)
    if not totals:
        yield "No finished rounds yet. Run `unlit` to play."
        return
    width = max(4, *(len(total.size) for total in totals))
    yield paint(f"{'Size':{width}}   Rounds  Clean  At par  Over par, oldest to newest", BOLD)
    for size, rounds, clean, at_par in totals:
        overs = [played.clicks - played.par for played in history.recent(database, size, 30)]
        chart = "".join(_BARS[-(-over * 7 // max(1, *overs))] for over in overs)
        shares = f"{clean / rounds:6.0%} {at_par / rounds:7.0%}"
        yield f"{size:{width}} {rounds:8,} {shares}  {chart} (0 to {max(overs)})"
    yield "\n" + paint(f"{'Latest layouts':{max(width, 14)}}  Par  Best clean  Best assisted  Code", BOLD)
    for layout in history.layouts(database, count=10):
        clean_best, assisted_best = (best or "-" for best in (layout.best_clean, layout.best_assisted))
        yield f"{layout.size:{max(width, 14)}} {layout.par:4} {clean_best:>11} {assisted_best:>14}  {layout.code}"
