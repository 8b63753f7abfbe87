"""Takes the manual's screenshots again: `.venv/bin/python -m docs.screenshots.take`."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import seeded_server
from tests.browser import chromium
from tests.browser.pad import at_scoreboard
from tests.hands import BY_COUNTS, BY_POINTS

HERE = Path(__file__).parent
FRAME = "width:390px;border:2px solid #7d8277;border-radius:14px"


def _shot(page: Page, address: str = "") -> bytes:
    if address:
        page.goto(address)
    page.wait_for_timeout(400)
    return page.screenshot()


def _side_by_side(page: Page, name: str, *shots: bytes) -> None:
    images = "".join(f'<img style="{FRAME}" src="data:image/png;base64,{base64.b64encode(s).decode()}">' for s in shots)
    page.set_content(f'<div style="display:inline-flex;gap:16px">{images}</div>')
    page.locator("div").screenshot(path=HERE / f"{name}.png", omit_background=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as data, seeded_server(Path(data), 60, 4) as server, sync_playwright() as tools:
        browser = chromium.launch(tools)
        phone, easel = browser.new_page(viewport=chromium.PHONE, has_touch=True), browser.new_page()
        phone.goto(server.link)
        second = [
            {"melded": 95, "in_hand": 110},
            BY_POINTS[0] | {"canastas": {"natural": 2, "mixed": 1}, "melded": 340},
        ]
        match = server.match(BY_COUNTS, second, rules={"pile_always_frozen": True, "going_out": 200})
        url = server.url + match["url"]
        board, one_hand = _shot(phone, url), _shot(phone, f"{url}/hands/1")
        rules, referee = _shot(phone, f"{server.url}/our-rules"), _shot(phone, f"{server.url}/referee?q=frozen+pack")
        finger = at_scoreboard(phone, server, match)
        finger.open_pad()
        finger.enter(0, BY_COUNTS[0])
        pad = _shot(phone)
        finger.tap("#next")
        finger.enter(1, BY_COUNTS[1] | {"red_threes": 3})
        finger.tap("#save")
        _side_by_side(easel, "readme", board, pad, referee)
        _side_by_side(easel, "playing", _shot(phone), one_hand, rules)
        won = next(
            each for each in server.api("GET", "/matches?edition=classic")["matches"] if each["winner"] is not None
        )
        paths = ("/history", f"{won['url']}/review", "/players")
        _side_by_side(easel, "history", *(_shot(phone, server.url + path) for path in paths))


main()
