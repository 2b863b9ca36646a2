"""`unlit site`."""

import re
import shlex
from pathlib import Path
from urllib.parse import urlsplit

import click

from unlit.cli.terminal import complain, say
from unlit.model.errors import BadInput
from unlit.model.phrases import printable

_PREVIEW = "http://localhost:8000/"


@click.command("site")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--pack",
    "pack_files",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Also offer this pack of levels. May be repeated.",
)
@click.option("--embed", is_flag=True, help="Write only a small player for the pack, for a frame.")
@click.option("--no-hints", is_flag=True, help="Leave hints and solutions out of an embed.")
@click.option(
    "--pyodide",
    "pyodide_folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Take Pyodide from here, and not from npm.",
)
@click.option(
    "--url", metavar="ADDRESS", help="Where the site will be, for link previews in chat apps."
)
@click.option(
    "--storage",
    metavar="NAME",
    help="Keep visitors' records under this name, so that they outlast a move to another path.",
)
def command(
    folder: Path,
    pack_files: tuple[Path, ...],
    embed: bool,
    no_hints: bool,
    pyodide_folder: Path | None,
    url: str | None,
    storage: str | None,
) -> None:
    """Write the whole app into FOLDER, as files that any web host can serve.

    The site works on a phone, under any path, and offline. Writing to the same folder again
    updates it. Files that unlit did not write are never changed.

    \b
    Examples:
      unlit site public
      python3 -m http.server --directory public
      unlit site public --pack my-levels.toml
      unlit site puzzle --pack my-levels.toml --embed
    """
    if embed:
        from unlit.cli.embed import write_embed

        if pyodide_folder or url or storage:
            raise BadInput(
                "--pyodide, --url and --storage are for the whole site, and not for --embed"
            )
        write_embed(folder, pack_files, has_hints=not no_hints)
        return
    if no_hints:
        raise BadInput("--no-hints is only for --embed")

    from unlit.cli.pack_files import offered
    from unlit.game.levels import offered_ids
    from unlit.web.site import bundle, pyodide, release
    from unlit.web.site.folder import write

    root = None if url is None else _root_address(url)
    if storage is not None and not re.fullmatch(r"[!-~]{1,200}", storage):
        raise BadInput("--storage must be a name in ASCII with no spaces, such as my-levels")
    packs = offered(pack_files)
    runtime = pyodide.from_folder(pyodide_folder) if pyodide_folder else pyodide.from_npm()
    write(folder, release.build(runtime, packs, root, storage))
    if not bundle.can_compile():
        complain("with Node.js installed, the site would be built to start much sooner")
    preview = shlex.join(["python3", "-m", "http.server", "--directory", str(folder)])
    say(
        printable(f"The site is in {folder}. To preview it at {_PREVIEW}, run:"),
        printable(f"  {preview}"),
        *(
            f"Your pack's levels will be at {root or _PREVIEW}levels/#{name}"
            for name in offered_ids(packs)
        ),
    )


def _root_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise BadInput("--url must be a folder's full address, such as https://example.org/unlit/")
    return url.removesuffix("/") + "/"
