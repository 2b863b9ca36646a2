"""Finds the browser for the tests. As a script, it fails if there is none."""

import os
import shutil
import sys

from playwright.sync_api import sync_playwright

_UNWANTED_FEATURES = [
    # Each context has a window, whose address bar would cost two seconds of CPU.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI"),
    # This list replaces Playwright's own, so it repeats those that keep Chromium steady and quiet.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("AimEnabled", "HttpsUpgrades", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PreconnectToSearch"),
]
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
    # Optimise only Pyodide's hottest code. The rest would take longer than a test lasts.
    "--js-flags=--wasm-tiering-budget=500000000",
]


def find_chromium(playwright, shell_will_do=False):
    # The shell has no window to draw, and so is the quickest. But it has no user's settings.
    names = ["chromium-headless-shell"] if shell_will_do else []
    names += ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
    if chosen := os.environ.get("CHROMIUM"):
        names = [chosen]
    return next(filter(None, map(shutil.which, names)), None)


if __name__ == "__main__":
    with sync_playwright() as started:
        found = find_chromium(started)
    sys.exit(0 if found else 1)
