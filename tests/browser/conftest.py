import pytest
from playwright.sync_api import expect, sync_playwright

from browser.chromium import FLAGS, find_chromium

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        assert path, "the browser tests need Chromium; scripts/test installs it"
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def open_page(browser, server):
    """A script error or a breach of the content security policy fails the test."""
    contexts, errors = [], []

    def open_page(path="", **options):
        contexts.append(browser.new_context(base_url=server.url, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on(
            "console", lambda line: "Content Security" in line.text and errors.append(line.text)
        )
        page.goto(f"/{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
