"""Sending a match in a link and opening it, served and in the built site."""

import json
from contextlib import ExitStack

from ..alone.driving import import_file, install, press, shows
from ..alone.host import Handset
from ..clients import Script
from ..hands import BY_POINTS, totals
from ..transfer.sheets import export
from ..transfer.test_links import link_of
from ..web.test_sent_matches import WON, teams
from .chromium import assert_accessible
from .pad import Finger, expect_totals
from .test_alone import handset, host, site  # noqa: F401
from .test_sharing import SHARE_SHEET

IN_SAFARI = "Object.defineProperty(navigator, 'standalone', { value: false })"


def sent_from(page):
    """Tap Send this match on a win screen, and return the message."""
    page.wait_for_load_state()
    page.click("#send[data-share]")
    page.wait_for_function("() => window.shared")
    return page.evaluate("shared.text")


def fragment_in(message):
    return message[message.index("#match") :]


def link_opening(page):
    """Wait for a link's match to show, without asking the page: Chromium takes Playwright's questions for taps."""
    return page.expect_event("load", lambda loaded: "/receive#" in loaded.url)


def test_one_tap_sends_and_one_adds_on_a_first_visit(page, any_phone, server):
    page.add_init_script(SHARE_SHEET)
    page.goto(server.url + server.match(*WON)["url"])
    friend = any_phone(sent_from(page).split()[-1])
    shows(friend, "Someone sent you a match")
    press(friend, "Add to my history")
    expect_totals(friend, "5,500", "1,400")


def test_reload_and_back_lead_through_an_opened_link_and_out_of_it(page, server, api):
    page.goto(f"{server.url}/history")
    with link_opening(page):
        page.goto(f"{server.url}/{fragment_in(link_of(api, api.match(*WON)))}", wait_until="commit")
    with link_opening(page):
        page.reload(wait_until="commit")
    page.dblclick("[name=add]")
    expect_totals(page, "5,500", "1,400")
    with link_opening(page):
        page.go_back(wait_until="commit")
    shows(page, "You have this match already.")
    page.go_back()
    assert page.url.endswith("/history")


def test_a_tap_while_a_link_opens_does_not_trap_back(page, server, api):
    """After a tap, the browser keeps the page that passed the link on. It must not pass it on again."""
    held = []
    page.goto(f"{server.url}/history")
    page.route("**/receive.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/receive.js"):
        page.goto(f"{server.url}/{fragment_in(link_of(api, api.match(*WON)))}", wait_until="commit")
    page.tap("h1")
    with link_opening(page):
        held[0].continue_()
    shows(page, "Someone sent you a match")
    page.go_back()
    shows(page, "Add a match from a link")
    page.go_back()
    assert page.url.endswith("/history")


def test_safari_copies_it_and_the_box_for_a_groups_link_takes_it(page, server, api):
    server.match(totals(5100, 40), sides=teams("Ann", "Bob", "Cy", "Diana"))
    page.add_init_script(IN_SAFARI)
    page.goto(f"{server.url}/{fragment_in(link_of(api, api.match(*WON)))}")
    shows(page, "Who is Bo?")
    page.wait_for_load_state("networkidle")
    assert_accessible(page)
    page.click("text=Copy the link >> visible=true >> nth=-1")
    shows(page, "Copied. Now open Canasta")
    page.goto(f"{server.url}/join")
    page.press("#link", "Control+V")
    page.click("text=Open the link")
    page.check("[name='name.Bo'][value=Bob]")
    page.check("[name='name.Di'][value=Diana]")
    page.click("text=Add to my history")
    shows(page, "Ann & Bob won")


def test_a_name_left_unanswered_is_pointed_out_with_its_question(page, server, api):
    server.match(totals(5100, 40), sides=teams("Marge", "Dorothy", "Barbara", "Sylvia"))
    page.goto(f"{server.url}/{fragment_in(link_of(api, api.match(*WON)))}")
    page.click("[name=add]")
    page.wait_for_function("() => document.activeElement.name === 'name.Ann'")
    assert page.locator("text=Who is Ann?").bounding_box()["y"] >= 0


def test_a_first_visit_in_safari_offers_to_copy_the_link(handset, host, api):  # noqa: F811
    page, link = handset.page, f"{host.origin}/canasta/{fragment_in(link_of(api, api.match(*WON)))}"
    handset.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.add_init_script(IN_SAFARI)
    page.goto(link)
    page.click("#copy")
    shows(page, "Copied.")
    install(page := handset.context.new_page(), f"{host.origin}/canasta/")
    page.click("text=Add a match from a link")
    page.click("#from-clipboard")
    shows(page, "Someone sent you a match")


def test_four_phones_exchange_links_for_four_weeks(browser, host, app, tmp_path):  # noqa: F811
    """Each week another friend finishes the match and sends it. Two of them know Dorothy and Barbara by nicknames."""
    home = f"{host.origin}/canasta/"
    nicknames = [{}, {"Dorothy": "Dot"}, {}, {"Barbara": "Barb"}]
    weeks = [
        ("Marge", "Dorothy", "Barbara", "Sylvia"),
        ("Marge", "Barbara", "Dorothy", "Sylvia"),
        ("Marge", "Sylvia", "Dorothy", "Barbara"),
        ("Dorothy", "Marge", "Sylvia", "Barbara"),
    ]
    answers = {"Dot": "Dorothy", "Dorothy": "Dot", "Barb": "Barbara", "Barbara": "Barb"}
    # Wins, win % and average, from 4,000 to 5,400; 5,455 to 3,990; 5,555 to 3,090; and 5,655 to 2,190.
    standings = {
        "Marge": "3 of 4 75% 5,166",
        "Sylvia": "2 of 4 50% 4,284",
        "Barbara": "2 of 4 50% 4,034",
        "Dorothy": "1 of 4 25% 4,184",
    }
    asked = [[], [], [], []]

    def send(sender):
        link = sent_from(pages[sender]).split()[-1]
        for place, page in enumerate(pages):
            if place != sender:
                page.goto(link)
                page.wait_for_selector("[name=add]", timeout=120_000)
                for name in (name for name in answers if page.is_visible(f"text=Who is {name}?")):
                    asked[place].append(name)
                    page.check(f"[name='name.{name}'][value={answers[name]}]")
                page.click("[name=add]")
                shows(page, "Your history is up to date.")

    def begin(place, names, day, *hands):
        """Give a phone a match of an earlier day, under the names that its owner uses."""
        group = Script(app)
        group.match(*hands, sides=teams(*(nicknames[place].get(name, name) for name in names)))
        file = json.loads(export(group))
        file["matches"][0]["played_at"] = day
        (path := tmp_path / f"{day}.json").write_text(json.dumps(file))
        import_file(pages[place], home, str(path))

    with ExitStack() as stack:
        phones = [stack.enter_context(Handset(browser.browser_type, tmp_path / str(place))) for place in range(4)]
        pages = [phone.page for phone in phones]
        for page in pages:
            page.add_init_script(SHARE_SHEET)
        for place in (0, 1, 3):  # the other has her first visit by a link
            install(pages[place], home)
        for place in (1, 3):  # a match from the year before, in which she used her nickname
            begin(place, weeks[place], f"2025-0{place}-01", totals(5000 + 5 * place, 100))
        for week, names in enumerate(weeks):
            page = pages[week]
            begin(week, names, f"2026-03-0{week + 1}", totals(4000 + 100 * week, 4400 - 900 * week))
            page.goto(home)
            page.click(".standing >> text=Continue")
            Finger(page).score(BY_POINTS)
            shows(page, "Rematch")
            send(week)
            if week == 0:
                first = pages[1].url
        # The second friend finds that week 1's first hand was 4,000 to 5,400, so the other team won.
        page = pages[1]
        page.goto(f"{first}/pad/1")
        page.click("text=Barbara + 1")
        Finger(page).keys("5400")
        page.click("#save")
        page.click("text=It is right, save it")
        expect_totals(page, "4,000", "5,400")
        send(1)

        for page, own in zip(pages, nicknames, strict=True):
            page.goto(f"{home}players?from=2026-01-01&to=2026-12-31")
            rows = [" ".join(row.split()[1:]) for row in page.locator("#players tbody tr").all_inner_texts()]
            assert sorted(rows) == sorted(f"{own.get(name, name)} {line}" for name, line in standings.items())
        assert not any(phone.faults for phone in phones)
    assert asked == [["Dot", "Barb"], ["Dorothy", "Barb"], ["Dot", "Barb"], ["Barbara", "Dot"]]
