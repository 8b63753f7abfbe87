"""Several phones on one match, over plain http."""

import signal

from playwright.sync_api import expect

from ..hands import BY_POINTS, totals
from .chromium import assert_accessible
from .pad import at_scoreboard, expect_totals


def test_other_phones_and_watchers_follow_without_a_reload(new_phone, server):
    match = server.match()
    watch = server.url + "/watch/" + match["watch_link"].rpartition("/")[2]
    other, watcher, tablet = new_phone(), new_phone(watch), new_phone(watch + "/table")
    at_scoreboard(other, server, match)
    other.evaluate("window.notReloaded = true")
    ann = new_phone()
    at_scoreboard(ann, server, match).score(BY_POINTS)
    for page in (other, watcher, tablet):
        expect_totals(page, "1,355", "490")
    assert other.evaluate("window.notReloaded")
    expect(other.locator("#announcer")).to_have_text("Ann & Bo 1,355, Cy & Di 490.")
    expect(watcher.locator("#score-hand")).to_have_count(0)

    ann.click("#share")
    ann.click("text=Replace the watch link")
    ann.click("text=Replace it now")
    expect(watcher.locator("main")).to_contain_text("no longer works")


def test_each_side_enters_its_own_half(new_phone, server):
    match = server.match()
    ann, cy = (at_scoreboard(new_phone(), server, match) for _ in range(2))
    ann.open_pad()
    cy.open_pad()
    cy.tap('.tabs [data-side="1"]')
    cy.enter(1, BY_POINTS[1] | {"in_hand": 8})
    ann.enter(0, BY_POINTS[0])
    ann.tap("#half")
    expect(ann.page.locator("#live .notice")).to_have_text("Ann & Bo: done ✓ · Cy & Di: still counting")
    expect(cy.page.locator('.tabs [data-side="0"]')).to_contain_text("1,355 ✓")
    cy.keys("5")  # the news arrived between the two digits of 85
    cy.tap("#save")
    for finger in (ann, cy):
        expect_totals(finger.page, "1,355", "490")
    assert (ann.taps, cy.taps) == (12, 11)


def test_one_phone_takes_over_the_missing_half(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.open_pad()
    finger.enter(0, BY_POINTS[0])
    finger.tap("#half")
    finger.open_pad()
    finger.enter(1, BY_POINTS[1])
    finger.tap("#save")
    expect_totals(page, "1,355", "490")


def test_the_second_of_two_phones_sees_both_versions_and_chooses(page, server):
    match = server.match()
    finger = at_scoreboard(page, server, match)
    finger.fill(BY_POINTS)
    server.api("PUT", f"/matches/{match['id']}/hands/1", {"sides": totals(1300, 490)})
    expect(page.locator("#news")).to_contain_text("Another phone saved this hand")
    expect(page.locator('[name="s1.in_hand"]')).to_have_value("85")
    finger.tap("#save")
    expect(page.locator(".choose .card")).to_contain_text(["Ann & Bo 1,300", "Ann & Bo 1,355"])
    assert_accessible(page)
    page.click("text=Use mine instead")
    expect_totals(page, "1,355", "490")
    page.click("#log")
    page.click("text=Undo")
    expect_totals(page, "1,300", "490")


def test_a_half_entered_hand_survives_a_reload_the_referee_and_a_restart(new_phone, page, server):
    match = server.match()
    finger = at_scoreboard(page, server, match)
    finger.fill([BY_POINTS[0], {"canastas": {"mixed": 1}, "red_threes": 1, "melded": 17}])
    page.reload()
    page.click("text=Referee")
    page.click("text=Back to the hand")
    expect(page.locator('[name="s1.melded"]')).to_have_value("17")
    stored = page.context.storage_state()
    assert all(cookie["expires"] > 0 for cookie in stored["cookies"])
    page.close()

    finger = at_scoreboard(new_phone(server.url, storage_state=stored), server, match)
    finger.open_pad()
    finger.keys("5")
    finger.enter(1, {"in_hand": 85})
    finger.tap("#save")
    expect_totals(finger.page, "1,355", "490")


def test_a_hand_waits_for_a_killed_server_and_then_sends_itself(page, server):
    match = server.match(totals(100, 100))
    finger = at_scoreboard(page, server, match)
    finger.fill(BY_POINTS)
    server.kill()
    finger.tap("#save")
    expect(page.locator(".waiting h2")).to_have_text("Hand 2 is waiting to be sent")
    first_side = ["Natural: 1", "Mixed: 1", "Red 3s: 2", "Out: Out", "Melded: 300 points", "In hand: 45 points"]
    expect(page.locator(".waiting ul").first.locator("li")).to_have_text(first_side)
    assert_accessible(page)
    server.start()
    expect_totals(page, "1,455", "590")
    server.kill()
    server.start()
    assert len(server.read(match)["hands"]) == 2


def test_a_retry_after_a_lost_reply_does_not_bring_back_a_removed_hand(page, server):
    match = server.match()
    finger = at_scoreboard(page, server, match)
    finger.fill(BY_POINTS)
    page.evaluate("""() => {
        const send = fetch;
        window.fetch = (...request) => send(...request).then(() => Promise.reject(new Error("reply lost")));
    }""")
    finger.tap("#save")
    page.wait_for_selector(".waiting")
    server.api("DELETE", f"/matches/{match['id']}/hands/1?version=1")
    page.goto(server.url + match["url"])
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('draft:'))")
    assert server.read(match)["hands"] == []


def test_a_stray_tap_does_not_cancel_a_save_that_hangs(page, server):
    match = server.match()
    finger = at_scoreboard(page, server, match)
    finger.fill(BY_POINTS)
    key = page.locator('.keys:visible [value="5"]').bounding_box()
    server.process.send_signal(signal.SIGSTOP)
    finger.tap("#save")
    page.touchscreen.tap(key["x"] + 10, key["y"] + 10)
    expect(page.locator(".waiting")).to_contain_text("In hand: 85 points")
    server.process.send_signal(signal.SIGCONT)
    expect_totals(page, "1,355", "490")


def test_a_waiting_hand_can_still_be_changed(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.fill(BY_POINTS)
    server.kill()
    finger.tap("#save")
    page.click("text=Change it")
    finger.tap('[type=radio][name="s1.red_threes"][value="2"]')
    server.start()
    finger.tap("#save")
    expect_totals(page, "1,355", "590")


def test_an_open_pad_hears_of_new_rules_and_keeps_its_entry(new_phone, page, server):
    match = server.match()
    finger = at_scoreboard(page, server, match)
    finger.open_pad()
    finger.enter(0, BY_POINTS[0])
    other = new_phone()
    other.goto(f"{server.url}{match['url']}/rules")
    other.click("#other-rules summary")
    other.fill('[name="rule.wild_canasta"]', "1000")
    other.click("text=Use these rules")
    page.click("text=The rules have changed")
    expect(page.locator('.current [data-item="canastas.wild"]')).to_be_visible()
    expect(page.locator('[name="s0.melded"]')).to_have_value("300")


def test_leaving_a_group_forgets_its_unsaved_hands(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.fill(BY_POINTS)
    page.goto(f"{server.url}/group")
    page.click("text=Leave this group")
    assert "draft:" in page.evaluate("Object.keys(localStorage).join()")
    page.click("text=Leave now")
    page.wait_for_function("() => !Object.keys(localStorage).join().includes('draft:')")


def test_a_double_tap_on_save_chooses_nothing(page, server):
    match = server.match()
    finger = at_scoreboard(page, server, match)
    finger.fill(BY_POINTS)
    server.api("PUT", f"/matches/{match['id']}/hands/1", {"sides": totals(5, 5)})
    page.evaluate("""document.addEventListener("answered", () => {
        const { x, y } = document.querySelector(".choose button").getBoundingClientRect();
        window.secondTapHits = document.elementFromPoint(x + 9, y + 9).tagName;
    })""")
    finger.tap("#save")
    assert page.wait_for_function("() => window.secondTapHits").json_value() != "BUTTON"


def test_an_entry_that_becomes_the_next_hand_takes_its_draft_along(page, server):
    match = server.match()
    finger = at_scoreboard(page, server, match)
    finger.fill([BY_POINTS[0], BY_POINTS[1] | {"melded": 173}])
    server.api("PUT", f"/matches/{match['id']}/hands/1", {"sides": totals(5, 5)})
    finger.tap("#save")
    page.click("text=Mine is the next hand")
    page.wait_for_selector(".refusal")
    at_scoreboard(page, server, match).open_pad()
    expect(page.locator('[name="s1.melded"]')).to_have_value("173")


def test_sending_one_part_keeps_what_was_typed_for_another(page, server):
    finger = at_scoreboard(page, server, server.match(sides=[{}, {}, {}]))
    finger.fill([{"in_hand": 45}, {"in_hand": 85}])
    finger.tap("#half")
    expect(page.locator("#live .notice")).to_contain_text("Player 1: still counting · Player 2: done")
    finger.open_pad()
    expect(page.locator('[name="s0.in_hand"]')).to_have_value("45")
