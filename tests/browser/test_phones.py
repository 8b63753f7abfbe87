"""Several phones on one match, over plain http."""

import re
import signal

from playwright.sync_api import expect

from ..hands import BY_COUNTS, BY_POINTS, totals
from .chromium import assert_accessible
from .pad import at_scoreboard, expect_texts, expect_totals, expect_words, texts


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
    expect(other.locator(".news")).to_have_text("Hand 1 has been saved.")
    expect(watcher.locator("#score-hand")).to_have_count(0)

    ann.click("#share")
    ann.click("text=Replace the watch link")
    ann.click("text=Replace it now")
    expect(watcher.locator("main")).to_contain_text("no longer works")


def test_news_between_two_digits_disturbs_nothing(new_phone, server):
    match = server.match()
    ann, cy = (at_scoreboard(new_phone(), server, match) for _ in range(2))
    ann.open_pad()
    cy.open_pad()
    cy.tap('.tabs [value="1"]')
    cy.enter(1, BY_POINTS[1] | {"in_hand": 8})
    ann.enter(0, BY_POINTS[0])
    ann.tap("#half")
    expect_words(cy.page, ".tabs span", "1,355 ✓")
    cy.keys("5")
    cy.tap("#save")
    expect_totals(cy.page, "1,355", "490")


def test_a_phone_on_its_own_finds_sending_a_half_under_more_and_can_clear_it(page, server):
    finger = at_scoreboard(page, server, server.match())
    page.on("dialog", lambda question: question.accept())
    finger.open_pad()
    finger.enter(0, BY_POINTS[0])
    assert texts(page, "#half") == []
    finger.tap("#more")
    finger.scroll_and_tap("text=Send only this team")
    finger.open_pad()
    finger.tap('.tabs [value="0"]')
    assert texts(page, ".keys, .row") == []
    assert_accessible(page)
    finger.tap("text=Change it")
    finger.tap("#more")
    finger.scroll_and_tap("text=Clear the whole hand")
    expect_texts(page, ".tabs b", "–", "–")
    finger.tap("#board")
    finger.place("text=Score hand")


def test_an_untouched_pad_says_why_it_closed_and_the_same_hand_is_asked_about(page, server):
    finger = at_scoreboard(page, server, match := server.match())
    finger.open_pad()
    server.api("PUT", f"/matches/{match['id']}/hands/1", {"sides": BY_COUNTS})
    expect_words(page, "#notices", "Another phone has saved hand 1, so there is no need to enter it here.")
    finger.fill(BY_POINTS)
    finger.tap("#save")
    finger.tap("text=No, throw it away")
    expect_totals(page, "1,355", "490")
    finger.open_pad()
    assert texts(page, ".tabs b") == ["–", "–"]


def test_a_half_typed_under_the_side_that_another_phone_sent_is_moved(new_phone, server):
    match = server.match()
    ann, cy = (at_scoreboard(new_phone(), server, match) for _ in range(2))
    for finger, entry in ((ann, BY_POINTS[0]), (cy, BY_POINTS[1])):
        finger.open_pad()
        finger.enter(0, entry)
    ann.tap("#half")
    expect_words(cy.page, "#news", "Are you counting the right team?")
    cy.tap("#half")
    cy.scroll_and_tap("text=Mine is for Cy & Di")
    expect_totals(cy.page, "1,355", "490")


def test_the_score_catches_up_when_the_server_is_back(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.open_pad()
    server.kill()
    finger.enter(0, BY_POINTS[0])
    expect_texts(page, "#working-0", "The score will follow.")
    server.start()
    expect_texts(page, "#score-0", "1,355")


def test_the_table_view_follows_a_rematch(new_phone, server):
    match, tablet = server.match(totals(5000, 0)), new_phone()
    tablet.goto(f"{server.url}{match['url']}/table")
    at_scoreboard(new_phone(), server, match).tap("text=Rematch")
    expect_totals(tablet, "0", "0")
    assert tablet.url.endswith("/table")


def test_the_second_of_two_phones_sees_both_versions_and_chooses(page, server):
    match = server.match()
    finger = at_scoreboard(page, server, match)
    finger.fill(BY_POINTS)
    server.api("PUT", f"/matches/{match['id']}/hands/1", {"sides": totals(1300, 490)})
    expect(page.locator("#news")).to_contain_text("This hand has just been saved")
    expect(page.locator('[name="s1.in_hand"]')).to_have_value("85")
    finger.tap("#save")
    expect(page.locator(".choose .card")).to_contain_text(["Ann & Bo 1,300", "Ann & Bo 1,355"])
    assert_accessible(page)
    page.click("text=Use mine instead")
    expect_totals(page, "1,355", "490")
    page.click("#log")
    page.click("button:text-is('Undo')")
    expect_totals(page, "1,300", "490")


def test_a_half_entered_hand_survives_a_reload_the_referee_and_a_restart(new_phone, page, server):
    match = server.match()
    finger = at_scoreboard(page, server, match)
    finger.fill([BY_POINTS[0], {"canastas": {"mixed": 1}, "red_threes": 1, "melded": 17}])
    page.reload()
    page.click("#open-help")
    page.click("#referee")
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
    server.api("DELETE", f"/matches/{match['id']}/hands/1?version={server.read(match)['hands'][0]['version']}")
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
    expect(page.locator(".waiting")).to_contain_text("Left in hand: 85 points")
    assert_accessible(page)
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
    other.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    other.fill('[name="rule.wild_canasta"]', "1000")
    other.click(".finish .primary")
    expect_words(page, "#news", "The rules have been changed")
    page.click("text=Update")
    expect(page.locator('.current .row:has([name$=".canastas.wild"])')).to_be_visible()
    expect(page.locator('[name="s0.melded"]')).to_have_value("300")


def test_leaving_a_group_forgets_its_unsaved_hands(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.fill(BY_POINTS)
    page.goto(f"{server.url}/group")
    page.click("text=Leave this group")
    assert "draft:" in page.evaluate("Object.keys(localStorage).join()")
    page.click("text=Leave now")
    page.wait_for_function("() => !Object.keys(localStorage).join().includes('draft:')")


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
    finger.fill([{"in_hand": 75}, {"in_hand": 85}])
    finger.tap("#more")
    finger.scroll_and_tap("text=Send only this team")
    expect_words(page, ".halves", "Player 1: still counting Player 2: sent")
    finger.open_pad()
    expect(page.locator('[name="s0.in_hand"]')).to_have_value("75")


def test_an_old_score_hand_link_never_becomes_a_correction(page, server):
    finger = at_scoreboard(page, server, match := server.match())
    finger.open_pad()
    address = page.url
    page.goto("about:blank")
    server.api("PUT", f"/matches/{match['id']}/hands/1", {"sides": BY_POINTS})
    page.goto(address)
    expect_words(page, "#notices", "Another phone has saved hand 1")


def test_a_draft_keeps_its_cards_when_their_values_change(new_phone, page, server):
    finger = at_scoreboard(page, server, match := server.match())
    finger.fill(BY_COUNTS)
    other = new_phone()
    other.goto(f"{server.url}{match['url']}/rules")
    other.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    other.fill('[name="rule.card_values.joker"]', "40")
    other.click(".finish .primary")
    finger.tap("text=Update")
    expect_words(page, "#news", "Check each team")
    expect_texts(page, ".tabs b", "1,355", "490")


def test_an_untouched_pad_says_that_the_match_was_finished(page, server):
    at_scoreboard(page, server, match := server.match(BY_POINTS)).open_pad()
    server.api("POST", f"/matches/{match['id']}/finish")
    expect_words(page, "#notices", "The match has been finished early.")


def test_a_correction_from_elsewhere_leaves_the_keys_on_their_box(new_phone, server):
    match = server.match(BY_POINTS)
    ann, cy = (at_scoreboard(new_phone(), server, match) for _ in range(2))
    for finger in (ann, cy):
        finger.page.goto(server.url + match["url"] + "/pad/1")
    cy.tap('.tabs [value="1"]')
    cy.cell("s1.in_hand")
    ann.enter(0, {"in_hand": 55})
    ann.tap("#save")
    expect_words(cy.page, ".tabs span", "1,345")
    cy.keys("185")
    cy.tap("#save")
    expect_totals(cy.page, "1,345", "390")


def test_a_kept_entry_is_asked_about_after_the_sides_change_places(new_phone, server):
    ann, cy = at_scoreboard(new_phone(), server, match := server.match()), new_phone()
    ann.fill(BY_POINTS)
    cy.goto(server.url + match["url"] + "/seats")
    for seat, name in {"s0.player.0": "Cy", "s0.player.1": "Di", "s1.player.0": "Ann", "s1.player.1": "Bo"}.items():
        cy.fill(f'input[name="{seat}"]', name)
    cy.click("button.primary")
    ann.tap("text=Update")
    expect_texts(ann.page, ".tabs .name", "Cy & Di", "Ann & Bo")
    ann.tap('.tabs [value="1"]')
    ann.tap("#save")
    expect_words(ann.page, ".refusal", "Check which team is which")
    ann.tap("#save")
    expect_totals(ann.page, "1,355", "490")


def test_a_tap_that_was_taken_back_hides_no_half(new_phone, server):
    match = server.match()
    ann, cy = (at_scoreboard(new_phone(), server, match) for _ in range(2))
    for finger in (ann, cy):
        finger.open_pad()
    for count in (1, 0):
        cy.enter(0, {"red_threes": count})
    cy.tap('.tabs [value="1"]')
    cy.enter(1, BY_POINTS[1])
    ann.enter(0, BY_POINTS[0])
    ann.tap("#half")
    expect_words(cy.page, ".tabs span", "1,355 ✓")
    assert "right team" not in cy.page.inner_text("#news")
    cy.tap("#save")
    expect_totals(cy.page, "1,355", "490")


def test_with_the_server_away_no_link_on_the_pad_leads_to_an_error_page(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.open_pad()
    finger.enter(0, BY_POINTS[0])
    server.kill()
    for _ in range(2):  # the first has been dealt with once the second is asked
        page.wait_for_event("requestfailed", lambda request: "/news" in request.url)
    finger.tap("#open-help")
    expect_words(page, "#news", "cannot be reached")
    finger.tap("#board")
    expect_texts(page, ".cards .cell", "300", "45")


def test_a_shut_out_pad_takes_the_new_link_and_keeps_its_entry(new_phone, page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.fill(BY_POINTS)
    other = new_phone()
    other.goto(f"{server.url}/group")
    other.evaluate("document.querySelector('form[action$=\"/link\"]').submit()")
    expect_words(page, "#shut-out", "can no longer score this match")
    assert_accessible(page)
    other.goto(f"{server.url}/groups/2/add-a-phone")
    page.fill("#link", re.search(r"/join/[\w-]+", other.content())[0].removeprefix("/join/"))
    page.click("text=Open the link")
    finger.open_pad()
    finger.tap("#save")
    expect_totals(page, "1,355", "490")
