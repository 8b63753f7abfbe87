import pytest
from playwright.sync_api import expect

from scorekeeper.game.language import LANGUAGES

from ..hands import AMERICAN, BY_COUNTS, BY_POINTS, HAND_AND_FOOT, totals
from .chromium import assert_accessible
from .pad import Finger, at_scoreboard, expect_texts, expect_totals, expect_words, texts


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(("hand", "first_time", "after_that"), [(BY_COUNTS, 26, 25), (BY_POINTS, 21, 21)])
def test_taps_for_the_reference_hand(new_phone, server, code, hand, first_time, after_that):
    page = new_phone(locale=code)
    for taps in (first_time, after_that):
        finger = at_scoreboard(page, server, match := server.match())
        finger.score(hand)
        assert (finger.taps, server.read(match)["hands"][0]["sides"]) == (taps, hand)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(
    ("edition", "hand", "taps", "scores"),
    [("modern_american", AMERICAN, 28, [4585, -3630]), ("hand_and_foot", HAND_AND_FOOT, 27, [6385, 3150])],
)
def test_taps_for_the_other_reference_hands(new_phone, server, code, edition, hand, taps, scores):
    finger = at_scoreboard(new_phone(locale=code), server, match := server.match(edition=edition))
    finger.score(hand)
    assert (finger.taps, [side["total"] for side in server.read(match)["sides"]]) == (taps, scores)


def test_a_penalty_and_a_bare_total_need_no_minus_key(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.open_pad()
    finger.enter(0, BY_POINTS[0])
    finger.tap("#more")
    finger.scroll_and_tap('[name="s0.adjustment.sign"][value=minus]')
    finger.keys("100+50")
    finger.tap("#next")
    finger.enter(1, {"total": -215})
    finger.tap("#save")
    expect_totals(page, "1,205", "−215")


def test_a_large_count_is_one_key_and_moves_on(page, server):
    finger = at_scoreboard(page, server, server.match(edition="samba"))
    finger.open_pad()
    finger.tap('.cell[name="s0.canastas.mixed"]')
    finger.keys([5])
    finger.cell("s0.melded.50")
    finger.keys([2, 6, "more", 24, 9, 0, 0, 1, 0])
    assert texts(page, ".cell[name^='s0.melded']") == ["2", "6", "24", "9"]
    expect_texts(page, "#working-0", "1,500 bonus + 505 − 10 = 1,995")


def test_counts_become_points_when_the_way_changes(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.fill([BY_COUNTS[0] | {"in_hand": 45}, BY_POINTS[1]])
    finger.tap("#save")
    expect_totals(page, "1,355", "490")


@pytest.mark.parametrize("edition", ["classic", "modern_american", "hand_knee_and_foot"])
@pytest.mark.parametrize(("width", "height", "text"), [(320, 568, 16), (390, 664, 20), (390, 664, 32), (320, 568, 32)])
def test_the_keys_are_never_in_view_without_their_box(new_phone, server, edition, width, height, text):
    page = new_phone(viewport={"width": width, "height": height})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    page.goto(f"{server.url}{server.match(edition=edition)['url']}/pad/1")
    finger = Finger(page)
    while not texts(page, ".keys"):
        finger.tap("#next")
    assert finger.sees(".cell.active")
    for step in ("#way", *['.keys [value="1"]'] * 7):
        finger.tap(step)
        assert finger.sees(".cell.active"), step
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_it_works_from_a_keyboard(page, server):
    at_scoreboard(page, server, server.match())
    page.press("#score-hand", "Enter")
    Finger(page).place(".cell.active")
    page.press('[name="s0.canastas.natural"]:checked', "ArrowRight")
    page.keyboard.type("50+20\n45\n")
    page.keyboard.type("\n120\n")
    expect_totals(page, "525", "−120")


def test_modern_american_has_its_special_canastas_in_sight(page, server):
    finger = at_scoreboard(page, server, server.match(edition="modern_american"))
    first = {"canastas": {"mixed": 1, "sevens": 1}, "red_threes": 2, "black_threes": 1, "out": "out"}
    finger.fill([first | {"melded": 300, "in_hand": 45}, {"melded": 130, "in_hand": 200}])
    finger.tap("#save")
    expect_totals(page, "3,555", "−330")


def test_cutthroat_asks_who_was_alone_and_partners_enter_their_melds_once(page, server):
    finger = at_scoreboard(page, server, server.match(edition="cutthroat", sides=[{}, {}, {}]))
    finger.open_pad()
    assert texts(page, ".keys") == []
    assert_accessible(page)
    finger.tap('[name=lone][value="0"]')
    finger.place(".cell.active")
    finger.enter(0, {"melded": 60, "in_hand": 35})
    finger.tap("#next")
    finger.enter(1, {"canastas": {"natural": 1}, "red_threes": 1, "melded": 85, "in_hand": 20})
    finger.tap("#next")
    expect(page.locator(".cell.active")).to_have_attribute("name", "s2.in_hand")
    assert texts(page, ".row:has([name$='.melded'])") == []
    finger.keys("10")
    finger.tap("#save")
    expect_totals(page, "25", "655", "555")


@pytest.mark.parametrize("went_out", [1, 2])
def test_either_cutthroat_partner_can_go_out_for_both(page, server, went_out):
    finger = at_scoreboard(page, server, server.match(edition="cutthroat", sides=[{}, {}, {}]))
    finger.open_pad()
    finger.tap('[name=lone][value="0"]')
    finger.place(".cell.active")
    for side, entry in enumerate([{"melded": 60, "in_hand": 35}, {"canastas": {"natural": 1}, "melded": 160}, {}]):
        finger.enter(side, entry | ({"out": "out"} if side == went_out else {}))
        finger.tap("#save" if side == 2 else "#next")
    expect_totals(page, "25", "760", "760")


def test_a_whole_match_with_scripts_off(new_phone, server):
    page = new_phone(java_script_enabled=False)
    page.goto(server.url + server.match()["url"])
    for held in ("12", "13"):
        page.click("#score-hand")
        expect(page.locator(".sent:visible, [type=button]:visible")).to_have_count(0)
        page.fill('.cell[name="s0.canastas.natural"]', "4")
        page.fill('[name="s0.melded"]', "500")
        page.fill('[name="s1.in_hand.10"]', held)
        page.click("#save")
    expect(page.locator(".total")).to_have_text(["5,000", "−250"])
    expect(page.locator(".winner h2")).to_have_text("Ann & Bo won")


def test_a_refusal_is_in_sight_with_scripts_off(new_phone, server):
    page = new_phone(java_script_enabled=False)
    page.goto(f"{server.url}{server.match()['url']}/pad/1")
    page.fill('[name="s1.melded"]', "303")
    page.click("#save")
    expect(page.locator(".refusal")).to_be_in_viewport(ratio=1)
    expect(page.locator(".way:has(.wrong) .heads .label")).to_be_visible()


def test_the_pages_of_a_match_are_accessible(page, server):
    long_names = [{"players": ["Wilhelmina-Charlotte", "Bartholomew"], "start": -10250}, {"name": "W" * 40}]
    match = server.match(BY_COUNTS, totals(-215, 1820), sides=long_names, rules={"must_ask_partner": True}, anyway=True)
    server.api(
        "PUT", f"/matches/{match['id']}/hands/2", {"sides": totals(5, 5), "version": match["hands"][1]["version"]}
    )
    eight = server.match(totals(*range(-3000, 5000, 1000)), edition="hand_and_foot", player_count=8, sides=[{}] * 8)
    won = server.match(totals(5000, 0))
    parts = ["", "/table", "/pad/3", "/pad/2", "/hands/1", "/corrections", "/share", "/seats", "/rules"]
    paths = [match["url"] + part for part in parts] + [eight["url"] + part for part in ("", "/table", "/pad/2")]
    paths += [
        won["url"],
        f"{won['url']}/table",
        "/",
        f"/our-rules?match={match['id']}",
        "/matches/new",
        "/house-rules",
        "/house-rules/new",
        "/group",
        "/groups/2/add-a-phone",
    ]
    for path in paths:
        assert page.goto(server.url + path).ok, path
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        assert_accessible(page)


def test_a_visitors_pages_are_accessible(new_phone, server):
    page = new_phone(server.url)
    for path in ("/", "/nowhere", "/offline"):
        page.goto(server.url + path)
        assert_accessible(page)


def test_closing_more_takes_the_keys_back_to_the_cards(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.open_pad()
    finger.tap("#more")
    assert texts(page, ".keys") == []
    assert_accessible(page)
    finger.scroll_and_tap('[name="s0.adjustment.sign"][value=minus]')
    finger.keys("50")
    finger.tap("#more")
    finger.keys("95")
    expect_texts(page, "#working-0", "95 − 50 penalty = 45")
    expect(page.locator("#more b")).to_have_text("1")


def test_more_does_not_skip_a_sides_cards(page, server):
    finger = at_scoreboard(page, server, server.match(edition="modern_american"))
    finger.open_pad()
    finger.tap("#more")
    finger.tap("text=Next: the cards")
    expect(page.locator(".cell.active")).to_have_attribute("name", "s0.melded")


def test_a_hand_from_paper_takes_its_totals_one_after_the_other(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.open_pad()
    finger.tap("text=Just the total")
    finger.keys("820")
    finger.tap("#next")
    finger.keys("215")
    finger.tap("#save")
    expect_totals(page, "820", "215")


def test_points_stay_in_sight_and_count_when_the_way_changes(page, server):
    finger = at_scoreboard(page, server, match := server.match())
    hand = [BY_POINTS[0], BY_POINTS[1] | {"in_hand": BY_COUNTS[1]["in_hand"]}]
    finger.fill(hand)
    page.reload()
    expect_texts(page, ".cards .cell", "175", "0", "1", "4", "5")
    finger.tap("#save")
    expect_totals(page, "1,355", "490")
    assert server.read(match)["hands"][0]["sides"] == hand


def test_a_count_of_ten_can_be_typed_on_a_keyboard(page, server):
    at_scoreboard(page, server, server.match(edition="hand_and_foot")).open_pad()
    page.focus('.cell[name="s0.red_threes"]')
    page.keyboard.type("10")
    expect_texts(page, "#score-0", "1,000")


def test_a_likely_extra_digit_is_mentioned_on_leaving_the_side(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.open_pad()
    finger.enter(0, {"melded": 600, "in_hand": 50})
    expect_texts(page, "#score-0", "550")
    finger.tap("#next")
    expect_words(page, "#news", "Is there an extra digit?")


def test_a_special_hand_survives_a_reload_and_needs_no_cards(page, server):
    finger = at_scoreboard(page, server, server.match(edition="modern_american"))
    finger.open_pad()
    page.select_option('[name="s0.special_hand"]', "pairs")
    page.reload()
    expect_texts(page, "#working-0", "Score 2,500")
    finger.tap("text=Next: Cy & Di")
    finger.enter(1, {"in_hand": 200})
    finger.tap("#save")
    expect_totals(page, "2,500", "−200")


def test_correcting_opens_on_the_saved_hand_and_offers_an_abandoned_draft(page, server):
    finger = at_scoreboard(page, server, match := server.match(totals(755, 100)))
    for _ in range(2):
        page.goto(f"{server.url}{match['url']}/hands/1")
        finger.tap("#correct")
        assert (finger.place(".cell.active")["inSight"], texts(page, ".cell.active")) == (True, ["755"])
        if not texts(page, "#news button"):
            finger.keys("855")
    finger.tap("text=Show them")
    finger.tap("#save")
    expect_totals(page, "855", "100")


@pytest.mark.parametrize("sides", [2, 3, 4, 8])
@pytest.mark.parametrize(("width", "text"), [(320, 16), (390, 32), (1200, 16)])
def test_no_figure_is_clipped(new_phone, server, sides, width, text):
    page = new_phone(viewport={"width": width, "height": 664})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    spills = """() => [...document.querySelectorAll(".total, .needs b, .sheet td > *")].filter((figure) => {
        const range = document.createRange();
        range.selectNodeContents(figure.lastChild);
        const [text, box] = [range, figure.closest("td, section")].map((each) => each.getBoundingClientRect());
        const wraps = range.getClientRects().length > 1;
        return wraps || text.left < box.left || text.right > Math.min(box.right, innerWidth);
    }).map((figure) => figure.textContent)"""
    urls = []  # all at once, or the television page would leave for the next match as it starts
    for start in (0, 88_000, -888_000):
        named = [{"players": [f"Wilhelmina-Featherstonehaugh {side}"], "start": start} for side in range(sides)]
        setup = {"edition": "hand_and_foot", "player_count": sides, "sides": named, "anyway": True}
        urls.append(server.url + server.match(totals(*[-2880] * sides), **setup)["url"])
    for url in urls:
        for part in ("", "/table"):
            page.goto(url + part)
            assert page.evaluate(spills) == [], url + part


def test_a_minus_typed_on_a_keyboard_counts(page, server):
    at_scoreboard(page, server, server.match()).open_pad()
    page.click("#total")
    page.keyboard.type("-50")
    expect(page.locator("#score-0")).to_have_text("−50")


def test_the_keys_leave_a_larger_count_when_any_button_is_tapped(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.open_pad()
    finger.tap('.cell[name="s0.canastas.mixed"]')
    finger.tap('[name="s0.out"][value=out]')
    finger.keys("650")
    expect_words(page, ".tabs span", "1,950")  # four at 300, 100 for going out, and the cards


def test_a_real_keyboard_replaces_the_four_of_four_plus(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.open_pad()
    finger.tap(box := '.cell[name="s0.canastas.mixed"]')
    page.keyboard.type("5")
    expect(page.locator(box)).to_have_value("5")


def test_a_total_leads_on_after_the_question_of_who_was_alone(page, server):
    match = server.match(totals(900, 500, 450), edition="cutthroat", sides=None)
    page.goto(server.url + match["url"] + "/pad/1")
    finger = Finger(page)
    for control in ("#back", '.question [value="0"]'):
        finger.tap(control)
    expect(page.locator("#save")).to_be_visible()


def test_a_total_replaces_the_cards_of_a_saved_hand_and_they_come_back_without_it(page, server):
    match = server.match(BY_POINTS)
    page.goto(f"{server.url}{match['url']}/pad/1")
    finger = Finger(page)
    finger.enter(0, {"total": 900})
    expect_texts(page, "#score-0", "900")
    finger.tap("text=Enter the cards instead")
    expect_texts(page, "#score-0", "1,355")
    finger.enter(0, {"total": 1200})
    finger.tap("#save")
    expect_totals(page, "1,200", "490")
    assert server.read(match)["hands"][0]["sides"] == [{"total": 1200}, BY_POINTS[1]]


def test_a_double_tap_does_not_take_a_penalty_back(page, server):
    finger = at_scoreboard(page, server, server.match(edition="modern_american"))
    finger.open_pad()
    place = finger.place('[name="s0.unfinished.sevens"]')
    page.mouse.dblclick(place["x"], place["y"], delay=50)
    expect_texts(page, "#score-0", "−2,500")
    finger.tap('[name="s0.unfinished.sevens"]')
    expect_texts(page, "#score-0", "–")


def test_the_pad_says_why_melds_count_against_a_team(page, server):
    finger = at_scoreboard(page, server, server.match(edition="modern_american"))
    finger.open_pad()
    finger.enter(0, {"melded": 130})
    expect_texts(page, "#why-0", "This team has no canasta, so its cards on the table count against it.")
    assert finger.sees("#why-0")


def test_a_long_sum_is_written_out(page, server):
    finger = at_scoreboard(page, server, server.match(edition="hand_and_foot"))
    finger.open_pad()
    finger.enter(0, {"melded": "120+85+95+140+70+210+35+60"})
    expect_texts(page, ".sum", "120 + 85 + 95 + 140 + 70 + 210 + 35 + 60 = 815")
    assert finger.sees(".sum")


def test_a_number_of_cards_in_a_points_box_gets_an_offer_to_count(page, server):
    finger = at_scoreboard(page, server, server.match())
    finger.open_pad()
    finger.enter(0, {"canastas": {"mixed": 1}, "melded": 13})
    expect_texts(page, "#score-0", "313")
    assert texts(page, "#news p") == []  # it may yet become 130
    finger.cell("s0.in_hand")
    expect_words(page, "#news", "Is 13 the number of cards?")
    finger.tap("#news button")
    finger.keys([1, 2, 7, 3])
    expect_texts(page, "#score-0", "475")


def test_help_works_an_example_by_tonights_rules_and_leads_to_the_referee(page, server):
    finger = at_scoreboard(page, server, server.match(rules={"mixed_canasta": 250}))
    finger.open_pad()
    finger.tap("#open-help")
    expect_texts(page, "#help li > b, .result b", "250", "+ 110", "− 25", "335")
    assert_accessible(page)
    finger.tap("text=Ask the referee")
    finger.place("#q")


@pytest.mark.parametrize("edition", ["classic", "modern_american", "hand_and_foot"])
def test_no_row_moves_when_the_script_takes_over(page, server, edition):
    places = """() => [...document.querySelectorAll(".row, .keys, .tabs")].filter((each) => each.offsetHeight)
        .map((each) => [each.ariaLabel, each.getBoundingClientRect().toJSON()])"""
    html = page.goto(f"{server.url}{server.match(edition=edition)['url']}/pad/1").text()
    scripted = page.evaluate(places)
    page.route("**/drawn", lambda route: route.fulfill(body=html.partition("<script")[0], content_type="text/html"))
    page.goto(f"{server.url}/drawn")
    assert page.evaluate("typeof screens") == "undefined"
    assert page.evaluate(places) == scripted != []
