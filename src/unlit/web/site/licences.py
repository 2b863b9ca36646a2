"""The notices that the site must carry, for all that it ships.

`licences.txt` has unlit's, and those of what is in Pyodide, whose release comes with none. The rest
are gathered from the Python that goes into the site.
"""

import codecs
import re
from importlib import metadata
from pathlib import Path
from string import Template

from unlit.web.site.bundle import LIBRARIES, unzipped
from unlit.web.site.pyodide import VERSION, Files

_COMMENT = re.compile(r"(?:^#.*\n)+", re.MULTILINE)
_COPYRIGHT = re.compile(r"copyright.*\d{4}", re.IGNORECASE)


def notices(pyodide: Files) -> bytes:
    compiled = Path(__file__).with_name("licences.txt").read_text("utf-8")
    sections = [Template(compiled).substitute(version=VERSION)]
    for package in LIBRARIES:
        files = [file for file in metadata.files(package) or [] if file.name.startswith("LICENSE")]
        sections += [_section(package, file.read_text("utf-8")) for file in files]
    sections.append(_section("Python's standard library", _in_comments(pyodide)))
    return codecs.BOM_UTF8 + "\n\n".join(sections).encode()  # few hosts name the encoding of text


def _in_comments(pyodide: Files) -> str:
    """Many modules have a notice of their own in a comment, which their bytecode loses."""
    modules: dict[str, list[str]] = {}
    for path, source in sorted(unzipped(pyodide["python_stdlib.zip"]).items()):
        for comment in _COMMENT.findall(source.decode(errors="replace")):
            if _COPYRIGHT.search(comment):
                modules.setdefault(comment, []).append(path)
    return "\n".join(f"{', '.join(paths)}:\n{comment}" for comment, paths in modules.items())


def _section(title: str, text: str) -> str:
    return f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n"
