"""On localhost, which browsers trust as they do HTTPS."""

import signal
import time

import pytest
from playwright.sync_api import expect

from scorekeeper.game.language import LANGUAGES, catalog

from ..hands import BY_POINTS
from .pad import Finger, expect_totals, expect_words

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
    page.goto(home + match["url"] + "/review")  # it has standings too, but is no scoreboard
    page.wait_for_timeout(1500)
    server.kill()
    for path, text in (("/rules", "canasta"), ("/initial-meld", "120"), (match["url"], "1,355")):
        page.goto(home + path)
        expect(page.locator("#notices")).to_contain_text("You are offline. This page was saved 1 minute ago.")
        expect(page.locator("main")).to_contain_text(text)
    server.start()
    expect(page.locator("#notices")).not_to_contain_text("offline")
    expect_totals(page, "1,355", "490")


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_the_offline_pages_follow_a_change_of_language(new_phone, server, code):
    page, home, match = on_localhost(new_phone, server)
    page.goto(home)
    page.click("#language")
    page.click(f"button[value={code}]")
    languages = """async (paths) => {
        const copies = await Promise.all(paths.map(async (path) => (await caches.match(path)).text()));
        return copies.flatMap((copy) => copy.match(/<html data-kept="\\d+" lang="(..)/)?.[1] ?? []);
    }"""
    wait_until_kept(page, lambda paths: set(page.evaluate(languages, paths)) == {code})
    server.kill()
    page.goto(f"{home}/history")
    expect(page.locator("h1")).to_have_text(catalog(code).gettext("The scorekeeper cannot be reached"))
    page.goto(home + match["url"])
    expect(page.locator("#notices")).to_contain_text("1")
    expect(page.locator("#notices")).not_to_contain_text("minute ago")


def test_a_waiting_hand_outlasts_a_reload_and_is_sent_when_the_server_is_back(new_phone, server):
    page, _, _ = on_localhost(new_phone, server)
    finger = Finger(page)
    finger.fill([{"total": 100}, {"total": 200}])
    server.kill()
    finger.tap("#save")
    page.wait_for_selector(".waiting")
    page.reload()
    expect_words(page, "main", "Hand 2 is waiting to be sent")
    expect(page.get_by_text("Change it")).to_have_count(0)
    server.start()
    expect_totals(page, "1,455", "690")


def test_a_frozen_server_gives_way_to_the_copy_and_the_offline_page_to_the_real_one(new_phone, server):
    page, home, match = on_localhost(new_phone, server)
    server.process.send_signal(signal.SIGSTOP)
    page.goto(home + match["url"])
    expect_words(page, "#notices", "You are offline.")
    server.kill()
    page.goto(f"{home}/history")
    expect_words(page, "h1", "cannot be reached")
    server.start()
    expect_words(page, "h1", "History")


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
