import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import unlit

ROOT = Path(__file__).parents[1]


def test_the_manual_covers_the_public_names():
    manual = (ROOT / "docs/library.md").read_text("utf-8")
    assert all(f"`{name}" in manual and getattr(unlit, name) for name in unlit.__all__)


@pytest.mark.parametrize(
    ("platform", "machine", "python", "allowed"),
    [
        ("darwin", "x86_64", "3.13", ["0.62.1"]),  # the last with a wheel for it
        ("darwin", "x86_64", "3.14", []),
        ("darwin", "arm64", "3.14", ["0.62.1", "0.63.0"]),
        ("linux", "x86_64", "3.11", ["0.62.1", "0.63.0"]),
    ],
)
def test_an_intel_mac_gets_a_numba_that_has_a_wheel(platform, machine, python, allowed):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    where = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    numbas = [n for n in map(Requirement, listed) if n.name == "numba" and n.marker.evaluate(where)]
    assert [found for n in numbas for found in n.specifier.filter(["0.62.1", "0.63.0"])] == allowed


@pytest.mark.slow
def test_a_benchmark_skips_the_rows_whose_peers_are_missing():
    script = """
import os, sys
os.environ["PATH"], sys.modules["ortools"], sys.modules["lightsout"] = "", None, None
import run
for row in [next(run.small()), *run.solvers(), *run.searches(), *run.algebra()]:
    print(row.against)
"""
    rows = subprocess.check_output(
        [sys.executable, "-c", script], cwd=ROOT / "benchmarks", text=True
    )
    needs = ["python-lightsout"] + ["OR-Tools"] * 3 + ["a C compiler and M4RI"] * 6
    assert rows.splitlines() == [f"skipped: needs {peer}" for peer in needs]


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("tests/js/*.test.js")))
def test_the_pages_logic(name):
    subprocess.run(["node", "--test", ROOT / "tests/js" / name], check=True)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8").lower(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


def test_the_manuals_links_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(target), (page.name, path, anchor)
