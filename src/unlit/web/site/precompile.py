"""Finds the modules that the app uses, and compiles them to `bytecode.zip`.

This script runs in Pyodide while the site is built, with unlit in the standard library's archive.
Compiling at each start instead would take most of the start's time.
"""

import ast
import marshal
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

import unlit
from unlit.web.site.worker import Worker, prepare

_ARCHIVE = Path(unlit.__file__).parents[1]
# PEP 552: bytecode that is trusted without a look at its source.
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def main() -> None:
    with ZipFile(_ARCHIVE) as archive, ZipFile("bytecode.zip", "w") as bytecode:
        own = {path for path in archive.namelist() if path.startswith("unlit/")}
        own = {path for path in own if path.endswith(".py")}
        for path in own:
            for name in _standard_imports(archive.read(path)):
                with suppress(ImportError):  # Pyodide lacks a few, which the app does without
                    import_module(name)
        _rehearse()
        for path in sorted(own | _loaded()):
            optimize = 0 if path in own else 2  # 2 drops docstrings and assertions
            code = compile(archive.read(path), path, "exec", dont_inherit=True, optimize=optimize)
            bytecode.writestr(f"{path}c", _HEADER + marshal.dumps(code))


def _standard_imports(source: bytes) -> Iterator[str]:
    """Those inside functions too."""
    for node in ast.walk(ast.parse(source)):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names = [node.module]
        yield from (name for name in names if name.split(".")[0] in sys.stdlib_module_names)


def _rehearse() -> None:
    """Does everyday things, since the standard library imports some of its parts at first use."""
    unlit.solve(unlit.parse(b"##./#../..."))
    unlit.parse("■■□/■□□/□□□".encode(), lit="■")
    prepare()
    worker = Worker("records.sqlite")
    for name in ("round/start", "levels", "records/totals"):
        worker.begin(0, name, "{}")
        while worker.step(0):
            pass


def _loaded() -> set[str]:
    files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    inside = f"{_ARCHIVE}/"
    return {file.removeprefix(inside) for file in files if file.startswith(inside)}


if __name__ == "__main__":
    main()
