"""Cold loads and taps in Chromium, slowed to a cheap phone on poor Wi-Fi."""

import statistics
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser import chromium
from tests.hands import BY_COUNTS, BY_POINTS
from tests.server import Server

RUNS = 41  # one load varies by a tenth, which is more than the margin to the targets
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
# When the element was first in a frame, and not before the first paint.
WATCH = """window.shown = new Promise((done) => {
    const look = () => (document.querySelector(%r) ? done(performance.now()) : requestAnimationFrame(look));
    requestAnimationFrame(look);
}).then((found) => new Promise((done) => new PerformanceObserver((paints) => {
    const [paint] = paints.getEntriesByName("first-contentful-paint");
    if (paint) done(Math.max(found, paint.startTime));
}).observe({ type: "paint", buffered: true })))"""
# From the finger lifting to the end of the next frame.
TAPS = """window.tapTimes = [];
addEventListener("pointerup", ({ timeStamp }) => addEventListener("click", () => requestAnimationFrame(
    () => setTimeout(() => tapTimes.push(performance.now() - timeStamp))), { once: true }))"""


class _OneLine(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<!doctype html><p id=line>Score hand</p>")


@contextmanager
def _slow_page(browser: Browser, cookies: Any) -> Iterator[tuple[Page, list[int], set[str]]]:
    context = browser.new_context(viewport=chromium.PHONE, has_touch=True, is_mobile=True)
    context.add_cookies(cookies)
    page, sizes, hosts = context.new_page(), [], set()
    tools = context.new_cdp_session(page)
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", NETWORK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    yield page, sizes, hosts
    context.close()


def _first_pad(server: Server, edition: str) -> str:
    return f"{server.url}{server.match(edition=edition)['url']}/pad/1"


def on_a_phone(server: Server) -> dict[str, str]:
    board = server.url + server.match(BY_COUNTS, BY_POINTS, BY_COUNTS)["url"]
    floor = ThreadingHTTPServer(("127.0.0.1", 0), _OneLine)
    threading.Thread(target=floor.serve_forever, daemon=True).start()
    loads = {
        "A one-line page": (f"http://table.test:{floor.server_port}/", "#line"),
        "Scoreboard, until “Score hand” is on screen": (board, "#score-hand"),
        "Classic pad, until its keys work": (f"{board}/pad/4", ".cell.active"),
        "Modern American pad, until its buttons work": (_first_pad(server, "modern_american"), "#next:not([hidden])"),
        "Hand and Foot pad, until its buttons work": (_first_pad(server, "hand_and_foot"), "#next:not([hidden])"),
    }
    runs: dict[str, list[tuple[float, int, int]]] = {label: [] for label in loads}
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        member = browser.new_context()
        member.new_page().goto(server.link)
        cookies = member.cookies()
        member.close()
        for label, (url, selector) in list(loads.items()) * RUNS:
            with _slow_page(browser, cookies) as (page, sizes, hosts):
                page.wait_for_timeout(500)  # for the new tab's own start-up, which is no part of the load
                page.add_init_script(WATCH % selector)
                page.goto(url)
                page.wait_for_timeout(600)
                runs[label].append((page.evaluate("shown"), sum(sizes), len(hosts) - 1))
        with _slow_page(browser, cookies) as (page, _, _):
            page.goto(f"{board}/pad/4")
            page.evaluate(TAPS)
            for target in [
                '[name="s0.red_threes"][value="2"]',
                '.keys:visible [value="5"]',
                '.tabs [value="1"]',
                '.tabs [value="0"]',
            ] * 8:
                page.locator(target).first.tap()
                page.wait_for_timeout(150)
            taps = page.evaluate("tapTimes")
    floor.shutdown()
    medians = {label: [statistics.median(column) for column in zip(*each, strict=True)] for label, each in runs.items()}
    floor_ms = medians["A one-line page"][0]
    figures = {
        label: f"{ms:.0f} ms, {ms / floor_ms:.2f} × the floor, {size / 1000:.1f} kB, {others:.0f} other hosts"
        for label, (ms, size, others) in medians.items()
    }
    return figures | {"A tap shows, median and worst": f"{statistics.median(taps):.0f} and {max(taps):.0f} ms"}
