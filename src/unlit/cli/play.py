"""`unlit play`, which is also plain `unlit`."""

from pathlib import Path

import click

from unlit.cli.terminal import complain, say


@click.command("play")
@click.argument("pack", required=False, type=click.Path(path_type=Path))
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Serve on this port; 0 takes any."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(pack: Path | None, port: int | None, no_browser: bool) -> None:
    """Serve the game and the solver page on this computer, and open the browser.

    With PACK, a file of levels, it also offers those, and opens at their map.
    Records are kept in $UNLIT_DATA_DIR, or else in your data folder.

    \b
    Examples:
      unlit
      unlit play my-levels.toml
      unlit play --port 9000 --no-browser
    """
    import threading
    import webbrowser
    from contextlib import closing

    from unlit.cli.pack_files import offered
    from unlit.cli.records import records_path
    from unlit.game.database import Database
    from unlit.game.levels import offered_ids
    from unlit.web.server import listen, serve, serving

    packs = offered([pack] if pack else [])
    listener = listen(port)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    start = f"{address}levels#{offered_ids(packs)[0]}" if pack else address
    database = Database(records_path())
    if database.problem:
        complain(database.problem)

    def announce() -> None:
        say(f"unlit is at {address}")
        if pack:
            say(f"Your pack's levels are at {start}")
        say("Press Ctrl-C to stop.")
        if not no_browser:  # a text browser would block the server
            threading.Thread(target=webbrowser.open, args=[start], daemon=True).start()

    with closing(database):
        serve(listener, serving(database, packs), announce)
