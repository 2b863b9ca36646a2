"""The Python that the site runs, as two archives.

`start.zip` holds unlit, and the parts of the standard library that it is seen to use. `extras.zip`
holds every other module, and is fetched when one is first imported. So the start is small, and
yet no import can fail because a module was left out.
"""

import io
import json
import re
import shutil
import subprocess
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from unlit.model.errors import BadInput
from unlit.web.site.pyodide import Files

LIBRARIES = ("chardet", "tomli_w")
"""The packages from outside the standard library that the app imports. They are pure Python."""

_UNLIT = Path(__file__).parents[2]
_HERE = "web/site/"
_IN_THE_WORKER = ("web/__init__.py", f"{_HERE}__init__.py", f"{_HERE}worker.py")
_LONGEST_CAUSE = 300  # Node.js may print a line of minified source
_NOT_PORTABLE = (".so", ".pyd", ".pyc", ".nbi", ".nbc")  # compiled for this machine


def can_compile() -> bool:
    """Bytecode has to come from the Python that will run it, and Node.js can run that one."""
    return shutil.which("node") is not None


def archives(pyodide: Files) -> Files:
    start = unzipped(pyodide["python_stdlib.zip"]) | _own_files()
    start[f"unlit/{_HERE}extras.json"] = b"[]"
    extras = _library_files()
    if can_compile():
        bytecode = _bytecode(pyodide, start | extras)
        libraries = set(extras)
        for source in [path for path in start if path.endswith(".py")]:
            extras[source] = start.pop(source)
        for compiled, code in bytecode.items():
            source = compiled.removesuffix("c")
            (extras if source in libraries else start)[compiled] = code
            extras.pop(source, None)
    start[f"unlit/{_HERE}extras.json"] = json.dumps(_module_names(extras)).encode()
    return {"start.zip": _zipped(start), "extras.zip": _zipped(extras)}


def _own_files() -> Files:
    files = {}
    for file in _UNLIT.rglob("*"):
        path = file.relative_to(_UNLIT).as_posix()
        is_wanted = path in _IN_THE_WORKER or not path.startswith(("cli/", "web/", "__main__"))
        if is_wanted and file.is_file() and file.suffix not in _NOT_PORTABLE:
            files[f"unlit/{path}"] = file.read_bytes()
    return files


def _library_files() -> Files:
    """The installed copies."""
    files = {}
    for library in LIBRARIES:
        for file in metadata.files(library) or []:
            if file.parts[0] == library and file.suffix not in _NOT_PORTABLE:
                files[file.as_posix()] = file.read_binary()
    return files


def _bytecode(pyodide: Files, sources: Files) -> Files:
    """Runs `precompile.py` in Pyodide."""
    here = Path(__file__).parent
    with TemporaryDirectory() as scratch:
        for name, content in (pyodide | {"python_stdlib.zip": _zipped(sources)}).items():
            Path(scratch, name).write_bytes(content)
        command = ["node", str(here / "precompile.mjs"), scratch, str(here / "precompile.py")]
        result = subprocess.run(command, capture_output=True, encoding="utf-8")
        if result.returncode != 0:
            lines = result.stderr.strip().split("\n")
            errors = [line for line in lines if re.match(r"\w*Error\b", line)]
            cause = (errors or lines)[-1][:_LONGEST_CAUSE]
            raise BadInput(f"Node.js could not run unlit in Pyodide ({cause})")
        return unzipped(Path(scratch, "bytecode.zip").read_bytes())


def _module_names(files: Files) -> list[str]:
    modules = [path for path in files if path.endswith((".py", ".pyc"))]
    paths = [module.rpartition(".")[0].removesuffix("/__init__") for module in modules]
    return sorted(path.replace("/", ".") for path in paths)


def unzipped(data: bytes) -> Files:
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _zipped(files: Files) -> bytes:
    """With no dates, so that the same sources give the same release."""
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)
    return data.getvalue()
