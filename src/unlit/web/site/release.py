"""Every file of the site.

Scripts, styles and Python lie in a folder that is named after their contents. So a document can
only ever load the files of its own release, whatever a cache holds or an upload has reached.
"""

import base64
import hashlib
import json
import posixpath
import re
from collections.abc import Sequence
from datetime import date
from html import escape
from pathlib import Path

from unlit.app.prepared import first_opening, prepare
from unlit.game.levels import offered_ids
from unlit.web import frame
from unlit.web.site import artwork, bundle, licences
from unlit.web.site.pyodide import VERSION, Files

_HERE = Path(__file__).parent
_PYODIDE = f"pyodide-{VERSION}"
_TITLE = "unlit: Lights Out"
_DESCRIPTION = (
    "Play Lights Out and its relatives, or find the shortest solution of any such puzzle. "
    "It works offline."
)
_ICON_SIZES = (192, 512)  # those that Chromium wants before it offers to install
_APPLE_ICON_SIZE = 180

# Some hosts serve a folder's page with no final slash, which would upset every relative address.
# This comes first in a document, so it runs before any address is used, and before the policy.
_FINAL_SLASH = r"""<script>
      if (!/(\/|\/index|\.html?)$/.test(location.pathname)) {
        const { pathname, search, hash } = location;
        history.replaceState(history.state, "", `${pathname}/${search}${hash}`);
      }
    </script>"""

_SCRIPT_IMPORT = re.compile(r'^(?:import|export)\s[^;]*?"(\.[^"]+)";', re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import (?:url\()?"([^"]+)"', re.MULTILINE)


def build(
    pyodide: Files, packs: Sequence[str] = (), url: str | None = None, storage: str | None = None
) -> Files:
    """In the order in which to write them: no file comes before one that it names.

    `url` is the address that the site will have, ending in a slash, if that is known.
    `storage` names what visitors' browsers keep, which otherwise goes by the site's path.
    """
    return assemble(pyodide, assets(pyodide), packs, url, storage)


def assets(pyodide: Files) -> Files:
    """The scripts, the styles and the Python. This is the slow part of a build."""
    files = _read_folder(_HERE.parent / "static")
    for path, content in (_read_folder(_HERE / "js") | bundle.archives(pyodide)).items():
        files[f"engine/{path}"] = content
    return files


def assemble(
    pyodide: Files,
    assets: Files,
    packs: Sequence[str] = (),
    url: str | None = None,
    storage: str | None = None,
) -> Files:
    assets = assets | {"engine/packs.json": json.dumps(list(packs)).encode()}
    for name, content in prepare(packs, date.today().year).items():
        assets[f"prepared/{name}"] = content
    static = f"release-{_fingerprint(assets)}"
    files = _runtime(pyodide) | {f"{static}/{path}": content for path, content in assets.items()}
    engine = {
        "pyodide": f"{_PYODIDE}/",
        "bytes": len(pyodide["pyodide.asm.wasm"]) + len(assets["engine/start.zip"]),
        "lock": {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}},
        "scripts": sorted(path for path in assets if re.fullmatch(r"engine/.*\.js", path)),
        "storage": storage,
        "firstPack": "".join(offered_ids(packs[:1])),
    }
    files |= _icons()
    files["manifest.json"] = _manifest()
    opening = first_opening(packs)
    for page, address in frame.PAGES.items():
        root, path = ("../", f"{address}/index.html") if address else ("./", "index.html")
        head = "\n    ".join([_head(root, engine, url), *_preloads(assets, page, root + static)])
        files[path] = frame.document(page, opening, root, static, head).encode()
    name = _fingerprint(files)
    for path in filter(_is_document, files):
        # Hosts add scripts to documents, so this shows that one is whole, in place of a checksum.
        stamp = f'<meta name="release" content="{name}"></body>'
        files[path] = files[path].replace(b"</body>", stamp.encode())
    files["service-worker.js"] = _service_worker(name, files)
    return files


def _read_folder(folder: Path) -> Files:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def _runtime(pyodide: Files) -> Files:
    """Some hosts do not know `.mjs`, and a browser will not run a module of the wrong type."""
    return {
        f"{_PYODIDE}/pyodide.js": pyodide["pyodide.mjs"],
        f"{_PYODIDE}/pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        f"{_PYODIDE}/pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "licences.txt": licences.notices(pyodide),
    }


def _icons() -> Files:
    icons = {f"icon-{size}.png": artwork.icon(size) for size in (*_ICON_SIZES, _APPLE_ICON_SIZE)}
    return icons | {"preview.png": artwork.preview()}


def _manifest() -> bytes:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in _ICON_SIZES
        for use in ("any", "maskable")
    ]
    manifest = {
        "name": _TITLE,
        "short_name": "unlit",
        "description": _DESCRIPTION,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": artwork.BACKGROUND,
        "theme_color": artwork.BACKGROUND,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()


def _head(root: str, engine: dict[str, object], url: str | None) -> str:
    width, height = artwork.PREVIEW_SIZE
    return f"""{_FINAL_SLASH}
    <meta http-equiv="Content-Security-Policy" content="{frame.CONTENT_SECURITY}">
    <meta name="referrer" content="same-origin">
    <meta name="engine" content="{escape(json.dumps(engine))}">
    <meta name="description" content="{_DESCRIPTION}">
    <meta property="og:type" content="website">
    <meta property="og:title" content="{_TITLE}">
    <meta property="og:description" content="{_DESCRIPTION}">
    <meta property="og:image" content="{escape(url or root)}preview.png">
    <meta property="og:image:width" content="{width}">
    <meta property="og:image:height" content="{height}">
    <meta property="og:image:alt" content="A board of lights, some of them lit">
    <meta name="twitter:card" content="summary_large_image">
    <link rel="license" href="{root}licences.txt">
    <link rel="manifest" href="{root}manifest.json">
    <link rel="apple-touch-icon" href="{root}icon-{_APPLE_ICON_SIZE}.png">"""


def _is_document(path: str) -> bool:
    return posixpath.basename(path) == "index.html"


def _service_worker(name: str, files: Files) -> bytes:
    """It lists each file with its checksum, so any change to the site is a change to it."""
    checksums = {
        path.removesuffix("index.html"): None if _is_document(path) else _integrity(content)
        for path, content in files.items()
        if path != "preview.png"
    }
    release = {"name": name, "files": checksums}
    header = f"const RELEASE = {json.dumps(release, indent=2)};\n\n"
    return header.encode() + (_HERE / "service-worker.js").read_bytes()


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _fingerprint(files: Files) -> str:
    listing = json.dumps({path: _integrity(content) for path, content in sorted(files.items())})
    return hashlib.sha256(listing.encode()).hexdigest()[:12]


def _preloads(assets: Files, page: str, folder: str) -> list[str]:
    """Tags for the files that a page is sure to need. `folder` is the address of the assets.

    Named in the document, they are all fetched at once, and not by a round trip for each import.
    """
    scripts = _reached(assets, ["js/main.js", "js/frame.js", f"js/{page}/page.js"], _SCRIPT_IMPORT)
    styles = _reached(assets, [f"css/{page}.css"], _STYLE_IMPORT)
    return [
        *(f'<link rel="preload" as="style" href="{folder}/{path}">' for path in styles),
        *(f'<link rel="modulepreload" href="{folder}/{path}">' for path in scripts),
    ]


def _reached(assets: Files, starts: list[str], imports: re.Pattern[str]) -> list[str]:
    reached, unread = set(starts), list(starts)
    while unread:
        importer = unread.pop()
        for relative in imports.findall(assets[importer].decode()):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))
            if path not in reached:
                reached.add(path)
                unread.append(path)
    return sorted(reached)
