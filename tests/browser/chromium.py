"""Starting the Chromium on PATH, and checking that a page is usable by everyone."""

import shutil

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 390, "height": 664}
PATH = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


def launch(playwright):
    # Every other name fails to resolve, so nothing can leave loopback.
    names = "MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=PATH, args=[f"--host-resolver-rules={names}", "--no-proxy-server"]
    )


def assert_accessible(page):
    """Passes axe in light and dark, and needs no sideways scrolling at 320 px or with text at 200%."""
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page)
        assert not results.violations_count, f"{page.url} ({scheme})\n{results.generate_report()}"
    size = page.viewport_size
    for width, text in ((320, ""), (390, "212.5%")):
        page.set_viewport_size({"width": width, "height": 664})
        page.evaluate("size => { document.documentElement.style.fontSize = size }", text)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, f"{page.url} at {width} px {text}"
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(size)
