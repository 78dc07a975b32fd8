"""Real Chromium for tests: the fixture `browser`, and what tests ask of a page."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pings",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


@contextmanager
def chromium(back_forward_cache=False):
    """The Chromium on PATH, which can reach nothing but files and loopback."""
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("Chromium is not on PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=path,
            args=_QUIET,
            # Readers' browsers have that cache, and Playwright turns it off.
            ignore_default_args=["--disable-back-forward-cache"] if back_forward_cache else [],
        )
        yield launched
        launched.close()


# Playwright holds an event loop while it runs, so it is not kept past the module that needs it.
@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@contextmanager
def opened(browser, address, width=1280, scheme="light", **options):
    """A page showing a URL or a file. `options` are those of Playwright's `new_context`."""
    size = {"width": width, "height": 900}
    with browser.new_context(viewport=size, color_scheme=scheme, **options) as context:
        page = context.new_page()
        page.goto(address.as_uri() if isinstance(address, Path) else address)
        yield page


def serious_violations(page):
    """What axe-core finds serious or critical, a line for each element."""
    from axe_playwright_python.sync_playwright import Axe

    return [
        f"{violation['id']}: {node['html'][:200]}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
