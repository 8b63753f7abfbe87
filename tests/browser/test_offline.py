"""On localhost, which browsers trust as they do HTTPS."""

import time

from playwright.sync_api import expect

from ..hands import BY_POINTS
from .pad import expect_totals

KEPT = """async () => {
    const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return requests.flat().map((request) => new URL(request.url).pathname);
}"""


def wait_until_kept(page, holds):
    for _ in range(150):
        if holds(page.evaluate(KEPT)):
            return
        time.sleep(0.1)
    raise AssertionError(page.evaluate(KEPT))


def on_localhost(new_phone, server):
    match, home = server.match(BY_POINTS), f"http://localhost:{server.port}"
    page = new_phone(f"{home}/join/{server.key}")
    page.goto(home + match["url"])
    wait_until_kept(page, lambda paths: {match["url"], "/rules", "/initial-meld"} <= set(paths))
    return page, home, match


def test_the_last_scoreboard_and_the_rules_open_offline_with_their_age(new_phone, server):
    page, home, match = on_localhost(new_phone, server)
    server.kill()
    for path, text in (("/rules", "canasta"), ("/initial-meld", "120"), (match["url"], "1,355")):
        page.goto(home + path)
        expect(page.locator("#notices")).to_contain_text("Offline. This is a copy from")
        expect(page.locator("main")).to_contain_text(text)
    server.start()
    expect(page.locator("#notices")).not_to_contain_text("Offline", timeout=15_000)
    expect_totals(page, "1,355", "490")


def test_leaving_a_group_clears_its_pages(new_phone, server):
    page, home, match = on_localhost(new_phone, server)
    page.goto(home + "/group")
    page.click("text=Leave this group")
    page.click("text=Leave now")
    wait_until_kept(page, lambda paths: match["url"] not in paths and "/" in paths)
    server.kill()
    for path in ("/", "/initial-meld", match["url"]):
        page.goto(home + path)
        expect(page.locator("main")).not_to_contain_text("Ann")


def test_a_new_release_drops_the_pages_of_the_old(new_phone, server):
    home = f"http://localhost:{server.port}"
    page = new_phone(f"{home}/manifest.webmanifest")
    page.evaluate("caches.open('canasta-older').then((cache) => cache.put('/stale', new Response('old')))")
    page.goto(home)
    wait_until_kept(page, lambda paths: "/rules" in paths and "/stale" not in paths)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], len(manifest["manifest"]["icons"])) == ([], 2)
