"""Finds the browser for the tests. As a script, it fails if there is none."""

import os
import shutil
import sys

from playwright.sync_api import sync_playwright

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


def find_chromium(playwright):
    names = ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
    if chosen := os.environ.get("CHROMIUM"):
        names = [chosen]
    return next(filter(None, map(shutil.which, names)), None)


if __name__ == "__main__":
    with sync_playwright() as started:
        found = find_chromium(started)
    sys.exit(0 if found else 1)
