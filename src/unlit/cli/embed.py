"""`unlit site --embed`"""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from unlit.cli.pack_files import offered
from unlit.cli.terminal import complain, say
from unlit.model.errors import BadInput
from unlit.model.phrases import printable
from unlit.pack import Pack
from unlit.web import embed
from unlit.web.site.folder import write


def write_embed(folder: Path, pack_files: Sequence[Path], has_hints: bool) -> None:
    if len(pack_files) != 1:
        raise BadInput("--embed plays one pack, named with --pack; unlit pack joins several")
    pack = Pack.read(offered(pack_files)[0])
    document = embed.document(pack, has_hints)
    write(folder, {"index.html": document})
    if len(document) > embed.USUAL_BYTES:
        complain("note: this embed is large, since its levels are large or have many rules")
    address, title = escape(f"{folder.resolve().name}/index.html"), escape(pack.title or "")
    say(
        printable(f"The player is {folder / 'index.html'}, {len(document) / 1000:,.0f} KB."),
        "Put it on any web host, and paste this into your page, with its address there:",
        printable(f'  <iframe src="{address}" title="{title}"'),
        '    style="width: 100%; max-width: 420px; height: 560px; border: 0"></iframe>',
    )
