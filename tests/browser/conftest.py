"""A test that uses `open_page` runs against the local server.

With the mark `both_hosts` it holds for the static site too, unless it has the mark `local_only` or
uses `server`. Each page of the site takes seconds to start Python, so such a test runs on both only
with `--every-host`. Otherwise it runs on the site if it has the mark `site_first`, and locally if
not. With the mark `site` it runs on the site alone.
"""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from unlit.web.site import folder, pyodide, release

from browser.chromium import FLAGS, find_chromium
from harness import FileHost

expect.set_options(timeout=30_000)

FAULTS = re.compile("Content.Security.Policy|^Traceback")


def pytest_configure(config):
    config.addinivalue_line("markers", "both_hosts: holds for the local server and the static site")
    config.addinivalue_line("markers", "site_first: where one host is enough, it is the site")
    config.addinivalue_line("markers", "local_only: an exception to a file's `both_hosts`")
    config.addinivalue_line("markers", "site: runs on the static site")


def pytest_generate_tests(metafunc):
    marks = {mark.name for mark in metafunc.definition.iter_markers()}
    is_local = "local_only" in marks or "server" in metafunc.fixturenames
    if "host" in metafunc.fixturenames and "both_hosts" in marks and not is_local:
        site = pytest.param("site", marks=pytest.mark.site)
        hosts = [site] if "site_first" in marks else ["local"]
        if metafunc.config.getoption("every_host"):
            hosts = ["local", site]
        metafunc.parametrize("host", hosts, indirect=True)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    path = find_chromium(playwright, shell_will_do=True)
    assert path, "the browser tests need Chromium; scripts/test installs it"
    return playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="session")
def runtime():
    return pyodide.from_npm()


@pytest.fixture(scope="session")
def site_assets(runtime):
    return release.assets(runtime)


@pytest.fixture(scope="session")
def site_folder(runtime, site_assets, tmp_path_factory):
    built = tmp_path_factory.mktemp("site")
    folder.write(built, release.assemble(runtime, site_assets))
    return built


@pytest.fixture
def file_host(site_folder):
    started = FileHost(site_folder)
    yield started
    started.close()


@pytest.fixture
def host(request):
    """The `Server` or the `FileHost`. Each has a `url`."""
    is_site = request.node.get_closest_marker("site")
    return request.getfixturevalue("file_host" if is_site else "server")


@pytest.fixture
def open_page(browser, host):
    """Opens a tab at a path below the host's root. The options are those of a browser context.

    Tabs with the same options are in one browser profile, so on the site they share its records.
    A script error, a traceback or a breach of the content security policy fails the test.
    """
    contexts, faults = {}, []

    def note_fault(message):
        if FAULTS.search(message.text):
            faults.append(message.text)

    def open_page(path="", *, before=None, **options):
        """`before` is given the page before it loads anything."""
        profile = repr(sorted(options.items()))
        if profile not in contexts:
            options.setdefault("service_workers", "block")  # or each test would store the site
            contexts[profile] = browser.new_context(base_url=host.url, **options)
        page = contexts[profile].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", note_fault)
        if before:
            before(page)
        page.goto(f"./{path}")
        return page

    yield open_page
    for context in contexts.values():
        context.close()
    assert not faults
