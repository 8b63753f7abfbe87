import os

import pytest
from playwright.sync_api import expect, sync_playwright

from . import chromium, webkit

MILLISECONDS_TO_WAIT = 15_000
expect.set_options(timeout=MILLISECONDS_TO_WAIT)


def lacking(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"The browser tests need {what}.")


@pytest.fixture(scope="session")
def browser():
    if not chromium.PATH:
        lacking("Chromium on PATH")
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def new_phone(browser, server):
    """Opens a browser of its own, in the server's group unless `link` says otherwise."""
    contexts, faults = [], []

    def open_phone(link=None, **options):
        contexts.append(browser.new_context(**{"viewport": chromium.PHONE, "has_touch": True, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(MILLISECONDS_TO_WAIT)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(link or server.link)
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_phone):
    return new_phone()


@pytest.fixture(scope="session")
def screen():
    if not webkit.PRESENT:
        lacking("webkit2gtk-driver and Xvfb")
    with webkit.display() as name:
        yield name


@pytest.fixture(params=["chromium", "webkit"])
def any_phone(request, server):
    """As `new_phone`, in each browser in turn. The only option is `viewport`."""
    if request.param == "chromium":
        yield request.getfixturevalue("new_phone")
        return
    pages = []

    def open_phone(link=None, viewport=None):
        pages.append(webkit.Page(request.getfixturevalue("screen"), **viewport or {}))
        pages[-1].goto(link or server.link)
        return pages[-1]

    yield open_phone
    for page in pages:
        page.close()
