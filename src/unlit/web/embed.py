"""An embed: the player for one pack, as one HTML file that needs no engine and fetches nothing.

It is made of the play page's own modules and styles. They are put inside the file, since a browser
will not load modules into a sandboxed frame, or from a disk, as it would from a host.
"""

import base64
import gzip
import hashlib
import json
import posixpath
import re
from collections import Counter
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from unlit.app import views
from unlit.engine.design.hints import detours
from unlit.engine.solve import solve
from unlit.model.board import Board
from unlit.model.rules import Rules
from unlit.pack import Pack

USUAL_BYTES = 250_000

_HERE = Path(__file__).parent
_STATIC = _HERE / "static"
_START = "js/embed/page.js"
_SCRIPT_IMPORT = re.compile(r'^((?:import|export)\s[^;]*?")(\.[^"]+)(?=";)', re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)
_BUTTON = re.compile(r'<button [^>]*\bid="([\w-]+)".*?</button>', re.DOTALL)
_PLAIN_IN_AN_ADDRESS = " !$&'()*+,/:;=>?@[]^`{|}"


def document(pack: Pack, has_hints: bool) -> bytes:
    """The pack must have been admitted, so that each level can be played and has a proven par."""
    imports = json.dumps({"imports": _modules()})
    start = f'import "{_START}";'
    style = _style(_STATIC / "css/embed.css")
    policy = (
        f"default-src 'none'; base-uri 'none'; img-src data:; style-src {_hash(style)}; "
        f"script-src data: {_hash(imports)} {_hash(start)}"
    )
    # The levels of a pack are much alike, so this leaves about a twentieth.
    data = gzip.compress(json.dumps(_contents(pack, has_hints)).encode(), mtime=0)
    template = Template((_HERE / "embed.html").read_text("utf-8"))
    text = template.substitute(
        _buttons(),
        policy=policy,
        title=escape(pack.title or ""),
        style=style,
        imports=imports,
        start=start,
        pack=base64.b64encode(data).decode(),
    )
    return text.encode(errors="replace")


def _contents(pack: Pack, has_hints: bool) -> dict[str, object]:
    """An `EmbeddedPack`, as `js/embed/types.d.ts` describes it."""
    kinds: dict[Rules, int] = {}
    seen: Counter[str] = Counter()
    levels = []
    for level in pack:
        board = level.board
        seen[board.code] += 1  # a board that comes twice must be solved twice
        name = f"{board.code} {seen[board.code]}"
        levels.append(
            {
                "id": hashlib.sha256(name.encode()).hexdigest()[:10],
                "title": level.title,
                "note": level.note,
                "kind": kinds.setdefault(board.rules, len(kinds)),
                "layout": board.lights.listed(),
                "turn": board.turn,
                "par": level.par,
                "solution": _solution(board) if has_hints else None,
            }
        )
    described = [_kind(rules, has_hints) for rules in kinds]
    return {"title": pack.title, "note": pack.note, "kinds": described, "levels": levels}


def _kind(rules: Rules, has_hints: bool) -> dict[str, object]:
    found = detours(rules)._asdict() if has_hints and not rules.is_ordered else None
    return {"puzzle": views.puzzle(rules) | {"form": None}, "detours": found}


def _solution(board: Board) -> list[int]:
    """As the pages number moves."""
    index = {name: number for number, name in enumerate(board.rules.buttons)}
    moves = solve(board, time_limit=None).moves
    return [index[button] if way > 0 else -1 - index[button] for button, way in moves]


def _modules() -> dict[str, str]:
    """Each module that the page reaches, as an address that holds it, under its own path."""
    sources: dict[str, str] = {}

    def add(path: str) -> None:
        def by_path(found: re.Match[str]) -> str:
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
            add(imported)
            return found[1] + imported

        if path not in sources:
            sources[path] = ""  # modules may import each other
            source = (_STATIC / path).read_text("utf-8")
            source = source.replace("import.meta.url", "document.baseURI")
            sources[path] = _SCRIPT_IMPORT.sub(by_path, source)

    add(_START)
    return {
        path: "data:text/javascript," + quote(source, _PLAIN_IN_AN_ADDRESS)
        for path, source in sources.items()
    }


def _style(file: Path) -> str:
    return _STYLE_IMPORT.sub(lambda found: _style(file.parent / found[1]), file.read_text("utf-8"))


def _buttons() -> dict[str, str]:
    """Those of the play page and its frame, by id."""
    pages = "".join(
        (_HERE / "pages" / name).read_text("utf-8") for name in ("frame.html", "play.html")
    )
    return {found[1]: found[0] for found in _BUTTON.finditer(pages)}


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
