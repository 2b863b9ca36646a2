"""A visitor of an earlier release takes this one."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from unlit.web.site import folder, release

from browser.engine import ask
from browser.pages import button, expect_saved, press
from browser.rounds import AT_LAYOUT, LAYOUT, SOLUTION, expect_clicks
from harness import UNLIT

pytestmark = [pytest.mark.site, pytest.mark.slow]

ROOT = Path(__file__).parents[3]
EARLIER = "150b513"


@pytest.fixture
def earlier_site(tmp_path):
    command = ["git", "archive", f"--output={tmp_path / 'source.zip'}", EARLIER, "src"]
    if not shutil.which("git") or subprocess.run(command, cwd=ROOT).returncode != 0:
        pytest.skip(f"this needs the commit {EARLIER}")
    shutil.unpack_archive(tmp_path / "source.zip", tmp_path)
    settings = os.environ | {"PYTHONPATH": str(tmp_path / "src")}
    subprocess.run([*UNLIT, "site", tmp_path / "site"], env=settings, check=True)
    return tmp_path / "site"


def test_records_and_a_round_in_play_outlast_the_update(
    open_page, host, earlier_site, runtime, site_assets
):
    host.folder = earlier_site
    page = open_page(AT_LAYOUT, service_workers="allow")
    press(page, *SOLUTION)
    expect(page.locator("#finish")).to_contain_text("Solved at par")
    page.goto(f"#{LAYOUT.press('B5').code}")
    expect(page.locator("#par")).to_have_text("4")
    press(page, "B5")
    expect_saved(page)
    page.wait_for_function("() => navigator.serviceWorker.controller", timeout=90_000)
    before = ask(page, "records/layouts")["layouts"]

    folder.write(host.folder, release.assemble(runtime, site_assets))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#update")).to_contain_text("A new release")
    page.workers[0].evaluate("close()")  # so that the next press never reaches the old records
    press(page, "A1")
    with page.expect_navigation():
        button(page, "Update").click()

    expect(page.locator("link[rel=license]")).to_be_attached()  # which the earlier release lacks
    expect_clicks(page, 2)
    expect_saved(page)
    (kept,) = ask(page, "records/layouts")["layouts"]
    assert kept | before[0] == kept
    press(page, "C2", "E4")
    expect(page.locator("#finish")).to_contain_text("Solved at par")
    expect_saved(page)
    (total,) = ask(page, "records/totals")["sizes"]
    assert (total["rounds"], total["at_par"]) == (2, 2)
