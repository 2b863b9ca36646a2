import ast
import re
from pathlib import Path

import pytest

import unlit

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "model": set(),
    "engine": {"model"},
    "formats": {"model"},
    "game": {"model", "engine", "formats"},
    "web": {"model", "engine", "formats", "game"},
}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_one_way(layer):
    imported = {
        statement.module.split(".")[1]
        for path in (ROOT / "src/unlit" / layer).rglob("*.py")
        for statement in ast.parse(path.read_text("utf-8")).body
        if isinstance(statement, ast.ImportFrom) and statement.module.startswith("unlit.")
    }
    assert imported - {layer} == MAY_IMPORT[layer]


def test_the_manual_covers_the_public_names():
    manual = (ROOT / "docs/library.md").read_text("utf-8")
    assert all(f"`{name}" in manual and getattr(unlit, name) for name in unlit.__all__)


def test_the_manuals_links_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
            assert (page.parent / path).exists(), path
            if anchor:
                assert (
                    f"# {anchor.replace('-', ' ')}\n"
                    in (page.parent / path).read_text("utf-8").lower()
                )
