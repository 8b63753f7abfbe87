import pytest
from playwright.sync_api import expect

from ..hands import BY_COUNTS, BY_POINTS, totals
from .chromium import assert_accessible
from .pad import Finger, at_scoreboard, expect_totals


def test_a_first_visitor_plays_a_match_to_its_winner(new_phone, server):
    page = new_phone(server.url)
    assert not page.evaluate("isSecureContext")
    finger = Finger(page)
    finger.tap("text=Start a match")
    for _ in range(4):
        finger.score(BY_POINTS)
    expect_totals(page, "5,420", "1,960")
    expect(page.locator(".winner h2")).to_have_text("Side 1")
    finger.tap("text=Rematch")
    expect_totals(page, "0", "0")


@pytest.mark.parametrize(("hand", "first_time", "after_that"), [(BY_COUNTS, 26, 25), (BY_POINTS, 21, 21)])
def test_taps_for_the_reference_hand(page, server, hand, first_time, after_that):
    match = server.match()
    for taps in (first_time, after_that):
        finger = at_scoreboard(page, server, match)
        finger.score(hand)
        assert finger.taps == taps
    assert [saved["sides"] for saved in server.read(match)["hands"]] == [hand, hand]


def test_the_score_follows_the_taps_and_a_hand_reopens_as_entered(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.fill([BY_POINTS[0] | {"melded": "120+85+95"}, BY_COUNTS[1]])
    expect(page.locator("#working-1")).to_have_text("400 bonus + 175 − 85 = 490")
    expect(page.locator("#score-0")).to_have_text("1,355")
    finger.tap("#save")
    page.click(".sheet td")
    expect(page.locator(".sums")).to_contain_text("120+85+95")
    page.click("text=Correct this hand")
    expect(page.locator('[name="s0.melded"]')).to_have_value("120+85+95")
    expect(page.locator('[name="s1.melded.10"]')).to_have_value("7")
    page.wait_for_selector(".cell.active")
    finger.enter(0, {"in_hand": 50})
    finger.tap("#save")
    expect_totals(page, "1,350", "490")


def test_an_impossible_hand_is_stopped_until_the_table_insists(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.fill([BY_POINTS[0], BY_POINTS[1] | {"red_threes": 3}])
    finger.tap("#save")
    expect(page.locator(".side.current .problem")).to_contain_text("5 red 3s")
    assert_accessible(page)
    finger.tap("text=Score it anyway")
    expect_totals(page, "1,355", "690")
    expect(page.locator(".sheet")).to_contain_text("scored anyway")


def test_a_penalty_and_a_bare_total_need_no_minus_key(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.open_pad()
    finger.enter(0, BY_POINTS[0])
    finger.tap(".more summary")
    page.tap('.cell[name="s0.adjustment"]')
    finger.keys("100+50")
    finger.tap("#next")
    finger.tap(".more summary")
    page.check('[name="s1.total.sign"][value=minus]')
    finger.keys("215")
    finger.tap("#save")
    expect_totals(page, "1,205", "−215")


def test_a_double_tap_on_next_does_not_save_a_blank_side(page, server):
    match = server.match()
    finger = at_scoreboard(page, server, match)
    finger.open_pad()
    finger.enter(0, BY_POINTS[0])
    page.evaluate("['next', 'save'].forEach((id) => document.getElementById(id).click())")
    finger.enter(1, BY_POINTS[1])
    page.dblclick("#save")
    expect_totals(page, "1,355", "490")
    assert len(server.read(match)["hands"]) == 1


def test_it_works_from_a_keyboard(page, server):
    at_scoreboard(page, server, server.match())
    page.press("#score-hand", "Enter")
    page.wait_for_selector(".cell.active")
    page.press('[name="s0.canastas.natural"]:checked', "ArrowRight")
    page.keyboard.type("50+20\n45\n")
    page.keyboard.type("\n120\n")
    expect_totals(page, "525", "−120")


def test_a_usual_modern_american_hand_fits_one_screen(page, server):
    finger = at_scoreboard(page, server, server.match(edition="modern_american"))
    first = {"canastas": {"natural": 1, "mixed": 1}, "red_threes": 2, "black_threes": 1, "out": "out"}
    finger.fill([first | {"melded": 300, "in_hand": 45}, {"melded": 130, "in_hand": 200}])
    finger.tap(".more summary")
    for item in ("canastas.sevens", "special_hand", "unfinished.wild"):
        expect(page.locator(f'.current [data-item="{item}"]')).to_be_in_viewport()
    finger.tap("#save")
    expect_totals(page, "1,555", "−330")


def test_cutthroat_partners_enter_their_melds_once(page, server):
    finger = at_scoreboard(page, server, server.match(edition="cutthroat", sides=[{}, {}, {}]))
    finger.open_pad()
    finger.tap('[name=lone][value="0"]')
    finger.enter(0, {"melded": 60, "in_hand": 35})
    finger.tap("#next")
    finger.enter(1, {"canastas": {"natural": 1}, "red_threes": 1, "melded": 85, "in_hand": 20})
    finger.tap("#next")
    expect(page.locator(".current [data-item=melded]")).to_be_hidden()
    finger.enter(2, {"in_hand": 10})
    finger.tap("#save")
    expect_totals(page, "25", "655", "555")


def test_a_whole_match_with_scripts_off(new_phone, server):
    page = new_phone(server.url, java_script_enabled=False)
    page.click("text=Start a match")
    for _ in range(2):
        page.click("#score-hand")
        page.check('[type=radio][name="s0.canastas.natural"][value="4"]')
        page.fill('[name="s0.melded"]', "500")
        page.fill('[name="s1.in_hand.10"]', "12")
        page.click("#save")
    expect_totals(page, "5,000", "−240")
    expect(page.locator(".winner h2")).to_have_text("Side 1")


def test_the_start_screen_follows_the_game_and_keeps_the_names(page, server):
    page.click("text=Choose names, game and rules")
    page.fill('[name="s0.player.0"]', "Ann")
    page.click("#game summary")
    page.check("#edition-hand_and_foot")
    page.fill('[name="rule.natural_to_go_out"]', "1")
    page.select_option("#seating", "3-3")
    page.fill('[name="s2.player.0"]', "Cy")
    page.click("text=Start the match")
    expect(page.locator(".standings h2")).to_have_text(["Ann", "Player 2", "Cy"])
    page.click("#tonight")
    expect(page.locator(".differences dt")).to_have_text(["Clean books to go out: 1"])


def test_the_pages_of_a_match_are_accessible(page, server):
    long_names = [{"players": ["Wilhelmina-Charlotte", "Bartholomew"], "start": -10250}, {"name": "W" * 40}]
    match = server.match(BY_COUNTS, totals(-215, 1820), sides=long_names, rules={"must_ask_partner": True})
    server.api("PUT", f"/matches/{match['id']}/hands/2", {"sides": totals(5, 5), "version": 2})
    six = server.match(totals(*range(-3000, 15000, 3000)), edition="hand_and_foot", player_count=6, sides=[{}] * 6)
    parts = ["", "/table", "/pad/3", "/pad/2", "/hands/1", "/corrections", "/share", "/seats", "/rules"]
    paths = [match["url"] + part for part in parts] + [six["url"] + part for part in ("", "/table", "/pad/2")]
    paths += ["/", "/our-rules", "/matches/new", "/house-rules", "/house-rules/new", "/group", "/groups/2/add-a-phone"]
    for path in paths:
        assert page.goto(server.url + path).ok, path
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        assert_accessible(page)


def test_a_visitors_pages_are_accessible(new_phone, server):
    page = new_phone(server.url)
    for path in ("/", "/nowhere", "/offline"):
        page.goto(server.url + path)
        assert_accessible(page)


def test_the_keys_never_type_into_a_folded_box(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.open_pad()
    finger.tap(".more summary")
    page.tap('.cell[name="s0.adjustment"]')
    finger.keys("50")
    page.tap(".current .more summary")
    expect(page.locator(".cell.active")).to_be_visible()
    finger.keys("95")
    expect(page.locator("#working-0")).to_have_text("0 bonus + 95 − 50 penalty = 45")
    expect(page.locator(".current .more summary")).to_have_text("More1")


def test_a_long_sum_shows_whole_and_a_stray_count_can_be_taken_back(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.open_pad()
    finger.keys("120+85+95+40")
    melded = page.locator('[name="s0.melded"]')
    assert melded.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")
    finger.enter(0, {"in_hand": 45})
    finger.cell("s0.melded.50")
    finger.keys("1")
    expect(melded).to_have_value("")
    page.tap("text=put it back")
    expect(melded).to_have_value("120+85+95+40")
    expect(page.locator("#score-0")).to_have_text("295")


def test_a_special_hand_survives_a_reload_and_scores_alone(page, server):
    finger = at_scoreboard(page, server, server.match(edition="modern_american"))
    finger.open_pad()
    finger.tap(".more summary")
    page.select_option('[name="s0.special_hand"]', "pairs")
    page.reload()
    expect(page.locator("#working-0")).to_have_text("Special hand: Pairs = 2,500")
    finger.tap("#next")
    finger.enter(1, {"in_hand": 200})
    finger.tap("#save")
    expect_totals(page, "2,500", "−200")


def test_put_it_right_goes_to_the_field_at_fault(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.fill([BY_POINTS[0] | {"in_hand": 43}, BY_POINTS[1]])
    finger.tap("#save")
    finger.tap("#fix")
    finger.keys("45")
    finger.tap("#save")
    expect_totals(page, "1,355", "490")


def test_a_minus_typed_on_a_keyboard_counts(page, server):
    at_scoreboard(page, server, server.match()).open_pad()
    page.click(".current .more summary")
    page.click('[name="s0.total.sign"][value=plus]')
    page.keyboard.type("-50")
    expect(page.locator("#score-0")).to_have_text("−50")
