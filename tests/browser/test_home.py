from playwright.sync_api import expect

from ..hands import totals
from .chromium import PHONE, assert_accessible
from .pad import Finger, expect_words

NAMES = [{"players": ["Marguerite", "Bartholomew"]}, {"players": ["Christopher", "Maria Guadalupe"]}]


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollHeight") <= PHONE["height"]
    assert_accessible(page)


def test_a_first_visit_starts_one_game_and_changes_to_another(any_phone, server):
    finger = Finger(page := any_phone(server.url))
    finger.tap("text=Hand and Foot")
    expect_words(page, "#tonight", "Hand and Foot")
    finger.tap("#change-game")
    finger.tap("text=Other games")
    finger.scroll_and_tap("button[value=samba]")
    expect_words(page, "#tonight", "Samba")


def test_home_fits_one_screen_and_follows_the_tally(new_phone, server):
    assert_fits(new_phone(server.url))
    assert_fits(page := new_phone())
    server.match(totals(100, 0))
    for locale in ("en-US", "de-DE", "es-MX"):  # once a table has played, a visitor is also asked to join it
        assert_fits(new_phone(server.url, locale=locale))
    for scores in [(5000, 0), (0, 5000), (0, 5000)]:
        last = server.match(totals(*scores), sides=NAMES)
    expect(page.get_by_text("Christopher & Maria Guadalupe lead by 1 win")).to_be_visible()
    assert_fits(page)
    page.goto(server.url + last["url"])
    expect(page.locator(".tally")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    page.get_by_role("button", name="Rematch").click()
    page.get_by_role("link", name="Change game").click()
    assert_fits(page)
    page.get_by_role("link", name="Home").click()
    expect(page.get_by_text("Continue")).to_be_visible()
    assert_fits(page)
