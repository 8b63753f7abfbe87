"""The pad on a phone that is held sideways, zoomed to 150% or set to 150% text, in both browsers."""

import pytest

from scorekeeper.game.editions import EDITIONS

from ..hands import AMERICAN, BY_POINTS
from .pad import Finger, expect_totals, expect_words, texts

SCREENS = {"sideways": (844, 340, 17), "zoomed": (260, 443, 17), "large text": (390, 664, 25.5)}


@pytest.fixture(params=SCREENS)
def open_pad(request, any_phone, server):
    width, height, text = SCREENS[request.param]

    def at_pad(**setup):
        page = any_phone(viewport={"width": width, "height": height})
        page.goto(f"{server.url}{server.match(**setup)['url']}/pad/1")
        page.evaluate("(size) => { document.documentElement.style.fontSize = size }", f"{text}px")
        assert page.evaluate("() => [innerWidth, innerHeight]") == pytest.approx([width, height], abs=2)
        assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
        return Finger(page)

    return at_pad


def test_the_team_the_refusal_and_the_box_at_fault_are_all_in_sight(open_pad):
    finger = open_pad()
    finger.enter(0, BY_POINTS[0])
    finger.tap("#next")
    finger.enter(1, BY_POINTS[1] | {"in_hand": 850})
    finger.tap("#save")
    expect_words(finger.page, ".refusal", "Card points: that makes")
    for needed in (".tabs [aria-pressed=true]", ".refusal [data-field]", ".wrong .label", ".wrong > .cell"):
        assert finger.sees(needed), needed
    finger.tap(".wrong > .cell")
    finger.keys("85")
    finger.tap("#save")
    expect_totals(finger.page, "1,355", "490")


def test_next_passes_no_row_unseen(open_pad):
    finger = open_pad(edition="modern_american")
    unseen = {"unfinished.aces", "unfinished.wild", "holding.aces", "special_hand", "black_threes", "out"}
    while unseen := {key for key in unseen if not finger.sees(f'[name="s0.{key}"]')}:
        assert "Cy & Di" not in texts(finger.page, "#next")[0], unseen
        finger.tap("#next")
    finger.tap('.tabs [value="0"]')
    finger.enter(0, AMERICAN[0])
    expect_words(finger.page, "#score-0", "4,585")


@pytest.mark.parametrize(
    ("edition", "rules"),
    [*((key, {}) for key in EDITIONS if key != "cutthroat"), ("modern_american", {"holding_sevens": 0})],
)
def test_the_keys_push_no_row_out_of_sight_at_any_height(page, server, edition, rules):
    page.goto(f"{server.url}{server.match(edition=edition, rules=rules)['url']}/pad/1")
    scrolled = """(height) => {
        document.body.style.height = `${height}px`;
        screens.show(0, "cards");
        return byId("rows").scrollHeight - byId("rows").clientHeight > 1;
    }"""
    assert [height for height in range(450, 800, 10) if page.evaluate(scrolled, height)] == []
