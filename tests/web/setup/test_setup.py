import pytest

from scorekeeper.game.editions import EDITIONS

from ...clients import Script, form_in, undo_latest, words
from ...hands import BY_POINTS, totals


def started(api, page):
    return api.get(f"/api{page.request.path}").json


def start(phone, **changes):
    return phone.post("/matches/new", form_in(phone.get("/matches/new")) | changes)


@pytest.mark.parametrize(
    ("edition", "seating"), [(key, seating.key) for key, edition in EDITIONS.items() for seating in edition.seatings]
)
def test_every_game_starts_with_standard_rules_and_has_its_pages(phone, api, edition, seating):
    redrawn = start(phone, edition=edition, seating=seating, redraw="1")
    page = phone.post("/matches/new", form_in(redrawn))
    match = started(api, page)
    assert (match["edition"], f"{match['player_count']}-{len(match['sides'])}") == (edition, seating)
    assert "No house rules" in words(phone.get("/our-rules"))
    assert {phone.get(match["url"] + part).status_code for part in ("/pad/1", "/table", "/seats", "/rules")} == {200}


def test_a_match_carries_on_from_paper(phone, api):
    typed = {"s0.player.0": " Ann ", "s0.start": "1,600", "s1.start": "250", "s1.below_zero": "on", "dealer": "1"}
    match = started(api, start(phone, **typed, **{"s1.player.0": "Cy"}))
    assert [(side["name"], side["total"], side["initial_meld"]) for side in match["sides"]] == [
        ("Ann", 1600, 90),
        ("Cy", -250, 15),
    ]
    assert match["dealer"] == "Cy"


def test_bad_fields_are_all_named_and_the_rest_is_kept(phone):
    typed = {"s0.player.0": "Ann", "s1.start": "lots", "rule.packs": "1", "rule.must_ask_partner": "yes"}
    page = start(phone, **typed)
    assert page.status_code == 400
    assert all(message in words(page) for message in ("“lots” is not a whole number", "Packs: That is too small"))
    assert typed.items() <= form_in(page).items()


def test_one_tap_repeats_the_last_rules_and_a_double_tap_starts_one_match(phone, api):
    start(phone, **{"rule.target": "7,500", "rule.card_values.A": "15"})
    tap = form_in(phone.get("/"))
    first, second = (started(api, phone.post("/matches", tap)) for _ in range(2))
    assert (first["rules"]["target"], first["rules"]["card_values"]["A"], first["id"]) == (7500, 15, second["id"])


def test_two_phones_get_the_same_rematch(phone, api):
    match = api.match(totals(5000, 0), rules={"going_out": 150})
    first, second = (started(api, phone.post(f"{match['url']}/rematch")) for _ in range(2))
    assert first == second
    assert (first["rules"], first["sides"][0]["name"], first["dealer"]) == (match["rules"], "Ann & Bo", "Cy")


def test_names_and_seats_change_later_and_are_offered_again(phone, api):
    match = api.match(BY_POINTS)
    seats = f"{match['url']}/seats"
    phone.post(seats, form_in(phone.get(seats)) | {"s0.player.1": "Di", "s1.player.1": "Bo", "s1.name": "Aces"})
    assert [(side["name"], side["total"]) for side in api.read(match)["sides"]] == [("Ann & Di", 1355), ("Aces", 490)]
    assert '<option value="Aces">' in phone.get("/matches/new").text
    assert "two seats" in words(phone.post(seats, form_in(phone.get(seats)) | {"s1.player.0": "ann"}))


def test_a_match_in_progress_comes_first_on_the_home_page(phone, api):
    api.match(BY_POINTS)
    home = words(phone.get("/"))
    assert home.index("1,355") < home.index("Start a match")


def test_a_change_of_rules_is_shown_before_it_is_made_and_can_be_undone(phone, api):
    match = api.match(BY_POINTS)
    rules = f"{match['url']}/rules"
    effect = phone.post(rules, form_in(phone.get(rules)) | {"rule.natural_canasta": "700"})
    assert "1,355 → 1,555" in words(effect)
    assert api.read(match) == match
    card = words(phone.post(rules, form_in(effect)))
    assert "Natural canasta: 700" in card
    assert "Mixed" not in card
    assert api.read(match)["sides"][0]["total"] == 1555
    undo_latest(phone, match)
    assert api.read(match)["sides"][0]["total"] == 1355


def test_a_target_beside_a_number_of_hands_is_refused(phone):
    assert "7,500 would not count" in words(start(phone, **{"rule.target": "7500", "rule.hands": "4"}))


def test_a_named_set_is_saved_renamed_and_deleted_and_matches_keep_their_copy(phone, api):
    blank = form_in(phone.get("/house-rules/new"))
    phone.post("/house-rules/new", blank | {"set_name": "Grandma's rules", "rule.red_three": "200"})
    assert "already a set" in words(phone.post("/house-rules/new", blank | {"set_name": "grandma's rules"}))
    match = started(api, phone.post("/matches/new", form_in(start(phone, use="1"))))
    renamed = phone.post(
        "/house-rules/1", form_in(phone.get("/house-rules/1")) | {"set_name": "Oma", "rule.jokers": "6"}
    )
    assert "Oma" in words(renamed)
    assert "Grandma" not in words(renamed)
    phone.post("/house-rules/1/delete")
    assert "Oma" not in words(phone.get("/house-rules"))
    assert (api.read(match)["rules"]["red_three"], api.read(match)["rules"]["jokers"]) == (200, 4)


def test_forms_left_open_do_not_revert_another_phones_changes(phone, api):
    match = api.match()
    seats, rules = f"{match['url']}/seats", f"{match['url']}/rules"
    open_seats, open_rules = form_in(phone.get(seats)), form_in(phone.get(rules))
    phone.post(seats, open_seats | {"s0.start": "2300"})
    phone.post(seats, open_seats | {"s0.player.0": "Anne"})
    phone.post(rules, open_rules | {"rule.natural_canasta": "700", "rule.must_ask_partner": "yes"})
    phone.post(rules, open_rules | {"rule.target": "7500"})
    now = api.read(match)
    assert (now["sides"][0]["name"], now["sides"][0]["total"]) == ("Anne & Bo", 2300)
    assert [now["rules"][key] for key in ("natural_canasta", "must_ask_partner", "target")] == [700, True, 7500]


def test_undoing_one_change_of_rules_leaves_a_later_one(phone, api):
    match = api.match()
    rules = f"{match['url']}/rules"
    for change in ({"rule.target": "7500"}, {"rule.natural_canasta": "700"}):
        phone.post(rules, form_in(phone.get(rules)) | change)
    undo_latest(phone, match, skipping=1)
    assert [api.read(match)["rules"][key] for key in ("target", "natural_canasta")] == [5000, 700]


def test_hands_played_on_paper_are_logged_and_survive_an_export(app, phone, api):
    match = api.match(totals(500, 0), edition="hand_and_foot")
    seats = f"{match['url']}/seats"
    phone.post(seats, form_in(phone.get(seats)) | {"hands_before": "3"})
    assert "Hands played on paper changed" in words(phone.get(f"{match['url']}/corrections"))
    assert api.read(match)["winner"] == 0
    assert Script(app).post("/api/import", data=api.get("/api/export").data).json["imported"] == 1
    undo_latest(phone, match)
    assert api.read(match)["winner"] is None


def test_going_back_to_mend_a_starting_total_is_not_ignored(phone, api):
    form = form_in(phone.get("/matches/new"))
    phone.post("/matches/new", form | {"s0.start": "230"})
    assert started(api, phone.post("/matches/new", form | {"s0.start": "2300"}))["sides"][0]["total"] == 2300


def test_a_details_form_left_open_keeps_another_phones_note(phone, api):
    match = api.match()
    left_open = form_in(phone.get(f"{match['url']}/review")) | {"note": ""}
    phone.post(f"{match['url']}/details", left_open | {"note": "Bo's birthday"})
    phone.post(f"{match['url']}/details", left_open | {"place": "The club"})
    now = api.read(match)
    assert (now["note"], now["place"], now["played_at"]) == ("Bo's birthday", "The club", match["played_at"])


def test_a_match_begun_on_paper_claims_no_number_of_hands(phone, api):
    resumed = api.match(totals(1000, 0), sides=[{"name": "Aces", "start": 4500}, {}])
    assert "Aces won by 5,500 Rematch" in words(phone.get(resumed["url"]))
    assert "won by 5,000 in 1 hand" in words(phone.get(api.match(totals(5000, 0))["url"]))
