import re

from ...hands import BY_POINTS, NAMED_SIDES, totals
from .pages import LOSS, WIN, sides, standings, words


def page_of(phone, name):
    return words(phone.get("/player", query_string={"name": name}))


def ratings(phone):
    rows = re.findall(r"name=[^>]+>(\w+)</a></th>(?:<td>\d+</td>\s*){2}<td><b>([\d,]+)</b>", phone.get("/players").text)
    return {name: int(rating.replace(",", "")) for name, rating in rows}


def records(phone):
    """Each record's words, and its link."""
    items = re.findall(r'<li><a href="(/matches/[^"]+)"><span>([^<]+)<b>([^<]+)', phone.get("/players").text)
    return {label + size: link for link, label, size in items}


def test_players_are_people_under_their_most_used_spelling(api):
    api.match(WIN, sides=sides("ann,Bo", "Cy,Di"))
    api.match(LOSS, sides=sides("Ann ,Cy", "Bo,"))
    api.match(totals(100, 0), sides=sides("Ann,Ed", "Bo,Di"))
    assert standings(api) == {"Ann": (2, 1), "Bo": (2, 2), "Cy": (2, 0), "Di": (1, 0), "Ed": (0, 0)}


def test_a_bare_total_informs_only_the_average_hand(api, phone):
    api.match(BY_POINTS, totals(645, 10), sides=[NAMED_SIDES[0] | {"start": 100}, NAMED_SIDES[1]])
    assert "Average hand 1,000 Canastas a hand 2.0 Going out 100%" in page_of(phone, "Ann")
    assert "Average hand 250 Canastas a hand 1.0 Going out 0%" in page_of(phone, "Di")


def test_editions_are_not_averaged_together(api, phone):
    api.match(BY_POINTS)
    api.match(totals(3000, -50), edition="hand_and_foot")
    page = page_of(phone, "Cy")
    assert re.search(
        "Classic .* Average hand 490 .* Hand and Foot .* Average hand −50 Books a hand – Going out –", page
    )
    assert {"Best hand: 1,355", "Best hand: 3,000"} == records(phone).keys()


def test_cutthroat_partners_share_their_melds(api, phone):
    hand = [BY_POINTS[0], {"in_hand": 20}, BY_POINTS[1] | {"lone": True}]
    api.match(hand, edition="cutthroat", sides=sides("Ann", "Bo", "Cy"))
    # Ann's 1,355, less her own two red 3s and Bo's 20 in hand.
    assert "Average hand 1,135 Canastas a hand 2.0 Going out 100%" in page_of(phone, "Bo")


def test_a_special_hand_goes_out_with_no_canasta(api, phone):
    api.match([{"special_hand": "pairs"}, {"in_hand": 100}], edition="modern_american")
    assert "Average hand 2,500 Canastas a hand 0.0 Going out 100%" in page_of(phone, "Ann")


def test_figures_follow_a_correction_and_leave_out_uncounted_hands(api, phone):
    match = api.match(totals(100, 200), totals(100, 9000))
    assert standings(api)["Cy"] == (1, 1)
    api.hand(match, 1, totals(5000, 200), version=match["hands"][0]["version"])
    assert (standings(api)["Ann"], standings(api)["Cy"]) == ((1, 1), (1, 0))
    assert "Average hand 200 " in page_of(phone, "Cy")
    assert records(phone).keys() == {"Best hand: 5,000", "Fastest win to 5,000: 1 hand"}


def test_streaks_go_by_date_and_pass_over_unfinished_matches(api, phone, dated):
    for day, hand in [(7, LOSS), (1, WIN), (2, WIN), (3, totals(0, 5)), (4, WIN), (5, LOSS), (8, WIN)]:
        dated(api.match(hand), f"2026-03-0{day}")
    assert "Streak now Won 1 Most wins in a row 3 Most losses in a row 2" in page_of(phone, "Ann")
    assert "Streak now Lost 1 Most wins in a row 2 Most losses in a row 3" in page_of(phone, "Cy")


def test_the_record_with_each_partner_and_against_each_opponent(api, phone):
    api.match(WIN)
    api.match(LOSS)
    api.match(WIN, sides=sides("Ann,Cy", "Bo,Di"))
    api.match(totals(0, 0, 5000), sides=sides("Ann", "Bo", "Di"))
    page = page_of(phone, "Ann")
    assert "Share Bo 2 1 50% Cy 1 1 100% Against" in page
    assert page.endswith("Di 4 2 2 Bo 2 1 0 Cy 2 1 1")
    assert "Share Ann & Cy 1 1 100% Ann & Bo 2 1 50% Cy & Di 2 1 50% Bo & Di 1 0 0%" in words(phone.get("/players"))


def test_a_rating_shows_after_five_matches(api, phone):
    for _ in range(4):
        api.match(WIN)
    assert ratings(phone) == {}
    api.match(WIN)
    rated = ratings(phone)
    assert rated["Ann"] == rated["Bo"] > 1000 > rated["Cy"] == rated["Di"]


def test_beating_stronger_opponents_earns_more(api, phone):
    for _ in range(5):
        api.match(WIN, sides=sides("Strong", "Weak"), player_count=2)
    for _ in range(5):
        api.match(WIN, sides=sides("Ann", "Strong"), player_count=2)
        api.match(WIN, sides=sides("Bo", "Weak"), player_count=2)
    assert ratings(phone)["Ann"] > ratings(phone)["Bo"]


def test_winning_with_a_weaker_partner_earns_more(api, phone):
    for _ in range(5):
        api.match(WIN, sides=sides("Strong", "Weak"), player_count=2)
    for _ in range(5):
        api.match(WIN, sides=sides("Ann,Weak", ","))
        api.match(WIN, sides=sides("Bo,Strong", ","))
    assert ratings(phone)["Ann"] > ratings(phone)["Bo"]


def test_a_side_of_three_is_not_thought_stronger_than_two(api, phone):
    for _ in range(5):
        api.match(WIN, sides=sides("Ann,Bo", ",,"), player_count=5)
        api.match(LOSS, sides=sides("Cy,Di", ",,"), player_count=5)
    assert ratings(phone)["Ann"] - 1000 == 1000 - ratings(phone)["Cy"]


def test_records_link_to_their_hand(api, phone):
    slow = api.match(totals(500, 1500), totals(0, 1200), totals(3100, 0), totals(1700, 900))
    quick = api.match(totals(0, 2500), totals(0, 2500))
    api.match(totals(2500, 0), totals(2500, 0))  # only equals it
    api.match(totals(1000, 0), sides=[{"start": 4500}, {}])  # nobody knows how long this took
    low = api.match(totals(1000, 0), rules={"target": 1000})
    assert records(phone) == {
        "Best hand: 3,100": f"{slow['url']}/hands/3",
        "Biggest comeback: 2,200 behind": f"{slow['url']}/hands/3",
        "Fastest win to 5,000: 2 hands": f"{quick['url']}/hands/2",
        "Fastest win to 1,000: 1 hand": f"{low['url']}/hands/1",
    }
    assert "3,100" in words(phone.get(records(phone)["Best hand: 3,100"]))


def test_a_long_table_of_partnerships_is_cut_short_until_asked_for(phone, years_of_play):
    assert phone.get("/players").text.count("&amp;partner=") == 10
    assert phone.get("/players?all=1").text.count("&amp;partner=") > 20
