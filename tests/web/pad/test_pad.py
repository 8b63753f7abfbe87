import sqlite3

import pytest

from scorekeeper.storage import database

from ...clients import Phone, form_in, words
from ...hands import BY_COUNTS, BY_POINTS, totals

FIRST = {"s0.canastas.natural": "1", "s0.canastas.mixed": "1", "s0.red_threes": "2", "s0.out": "out"}
FIRST |= {"s0.melded": "300", "s0.in_hand": "45"}
SECOND = {"s1.canastas.mixed": "1", "s1.red_threes": "1", "s1.melded": "175", "s1.in_hand": "85"}


@pytest.fixture
def match(api):
    return api.match()


@pytest.fixture
def pad(match):
    return f"{match['url']}/pad/1"


def scores(api, match):
    return [hand["scores"] for hand in api.read(match)["hands"]]


@pytest.mark.parametrize(
    ("fields", "score"),
    [
        ({"s0.total": "1,250"}, 1250),
        ({"s0.total": " 1 250 "}, 1250),
        ({"s0.total": "−50"}, -50),
        ({"s0.total": "50", "s0.total.sign": "minus"}, -50),
        ({"s0.total": "-50", "s0.total.sign": "minus"}, -50),
        ({"s0.total": "0"}, 0),
        ({"s0.adjustment": "+50", "s0.adjustment.sign": "minus"}, 50),
        ({"s0.red_threes": "1", "s0.net_cards": "0", "s0.net_cards.melded": "yes"}, 100),
        ({"s0.red_threes": "1", "s0.net_cards": "80", "s0.net_cards.melded": "no"}, -180),
        ({"s0.red_threes_held": "1", "s0.penalties.against_partner": "yes", "s0.penalties.false_pickup": "2"}, -700),
        ({"s0.canastas.natural": ["0", "5"], "s0.melded": "400"}, 2900),
    ],
)
def test_what_people_type(phone, api, match, pad, fields, score):
    assert phone.post(pad, fields | {"s1.total": "0"}).status_code == 200
    assert scores(api, match) == [[score, 0]]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"s0.melded": "3oo"}, "“3oo” is not a whole number"),
        ({"s0.melded.10": "4"}, "counts or points, not both"),
        ({"s0.total": "900"}, "A total stands for the whole score"),
        ({"s0.melded": "", "s0.in_hand": "", "s0.net_cards": "20"}, "Say whether this side melded"),
    ],
)
def test_a_bad_field_gets_a_message_and_the_rest_is_kept(phone, api, match, pad, fields, message):
    page = phone.post(pad, FIRST | SECOND | fields)
    assert (page.status_code, scores(api, match)) == (400, [])
    assert message in words(page)
    assert (FIRST | SECOND | fields).items() <= form_in(page).items()


@pytest.mark.parametrize(
    ("setup", "hand"),
    [
        ({}, BY_COUNTS),
        ({}, [{"net_cards": -20, "adjustment": "-100+-50", "note": "<b>Reneged</b>"}, {"total": "100+-300"}]),
        ({"rules": {"perfect_cut": 100}}, [{"perfect_cut": True, "canastas": {"mixed": 5}, "melded": 400}, {}]),
        (
            {"edition": "modern_american"},
            [{"special_hand": "pairs"}, {"holding": {"aces": 2}, "black_threes": 3, "in_hand": 150}],
        ),
        ({"edition": "cutthroat", "sides": [{}] * 3}, [{"in_hand": 5}, {"lone": True, "melded": 60}, {}]),
    ],
)
def test_saving_a_reopened_hand_changes_nothing(phone, api, setup, hand):
    match = api.match(hand, **setup)
    pad = f"{match['url']}/pad/1"
    assert phone.post(pad, form_in(phone.get(pad))).status_code == 200
    assert api.read(match) == match


def test_the_pad_shows_only_what_tonights_rules_use(phone, api, pad):
    optional = {"s0.canastas.wild", "s0.perfect_cut", "s0.black_threes_held", "s0.melded.15"}
    assert not optional & form_in(phone.get(pad)).keys()
    match = api.match(
        rules={"wild_canasta": 1000, "perfect_cut": 100, "black_three_held": 100, "card_values": {"A": 15}}
    )
    assert optional <= form_in(phone.get(f"{match['url']}/pad/1")).keys()


def test_the_back_button_saves_once_and_an_edit_after_it_is_not_dropped(phone, api, match, pad):
    phone.post(pad, FIRST | SECOND)
    phone.post(pad, FIRST | SECOND)
    assert "Two phones disagree" in words(phone.post(pad, FIRST | SECOND | {"s1.in_hand": "80"}))
    assert scores(api, match) == [[1355, 490]]


def test_a_stale_pad_can_become_the_next_hand_or_give_way(phone, api, match, pad):
    api.hand(match, 1, totals(5, 5))
    asked = form_in(phone.post(pad, FIRST | SECOND))
    phone.post(f"{pad}?keep_theirs=1", asked)
    assert scores(api, match) == [[5, 5]]
    phone.post(f"{match['url']}/pad/2", asked)
    assert scores(api, match) == [[5, 5], [1355, 490]]


def test_a_late_pad_asks_before_bringing_back_a_removed_hand(phone, api, match, pad):
    api.hand(match, 1, BY_POINTS)
    phone.post(f"{match['url']}/remove/1", {"version": 1})
    assert "no longer on the sheet" in words(phone.post(pad, FIRST | SECOND))
    assert scores(api, match) == []


def test_halves_are_saved_once_both_are_in(app, phone, api, match, pad):
    phone.post(f"{pad}?half=0", FIRST)
    assert scores(api, match) == []
    Phone(app, api.link).post(f"{pad}?half=1", SECOND)
    phone.post(f"{pad}?half=0", FIRST)
    assert scores(api, match) == [[1355, 490]]


def test_halves_that_cannot_both_be_right_are_kept_for_mending(phone, api, match, pad):
    phone.post(f"{pad}?half=0", FIRST)
    page = phone.post(f"{pad}?half=1", SECOND | {"s1.red_threes": "3"})
    assert "5 red 3s" in words(page)
    assert "not saved yet" in words(phone.get(match["url"]))
    phone.post(pad, form_in(page) | {"s1.red_threes": "1"})
    assert scores(api, match) == [[1355, 490]]


def test_two_versions_of_one_half_are_shown_side_by_side(phone, api, match, pad):
    phone.post(f"{pad}?half=0", FIRST)
    page = phone.post(pad, FIRST | SECOND | {"s0.melded": "310"})
    assert all(version in words(page) for version in ("Ann & Bo 1,355", "Ann & Bo 1,365"))
    phone.post(f"{pad}?keep_theirs=1", form_in(page))
    assert scores(api, match) == [[1355, 490]]


def test_a_hint_needs_no_extra_tap(phone, api, match, pad):
    assert "Cy & Di: No cards in hand" in words(phone.post(pad, FIRST | SECOND | {"s1.in_hand": ""}))
    assert scores(api, match) == [[1355, 575]]


def test_the_live_score_stores_nothing_and_stays_quiet(phone, api, match, pad):
    preview = words(phone.post(f"{pad}/preview", FIRST | {"s1.melded": "abc"}))
    assert "1,100 bonus + 300 − 45 = 1,355" in preview
    assert ("abc" not in preview, scores(api, match)) == (True, [])


def test_a_locked_database_keeps_the_entry(app, phone, api, match, pad):
    app.extensions["store"].db.execute("PRAGMA busy_timeout = 1")
    other = sqlite3.connect(app.extensions["store"].folder / database.FILE_NAME)
    other.execute("BEGIN IMMEDIATE")
    page = phone.post(pad, FIRST | SECOND)
    assert (page.status_code, "locked" in words(page)) == (503, True)
    other.close()
    phone.post(pad, form_in(page))
    assert scores(api, match) == [[1355, 490]]


def test_a_full_disk_keeps_the_entry(app, phone, api, match, pad):
    db = app.extensions["store"].db
    db.execute(f"PRAGMA max_page_count = {db.execute('PRAGMA page_count').fetchone()[0]}")
    page = phone.post(pad, FIRST | SECOND | {"s0.note": "é" * 1000})
    assert (page.status_code, "disk is full" in words(page), scores(api, match)) == (503, True, [])
    db.execute("PRAGMA max_page_count = 100000")
    phone.post(pad, form_in(page))
    assert scores(api, match) == [[1355, 490]]


def test_any_correction_can_be_undone_and_the_winner_follows(phone, api):
    match = api.match(totals(3000, 0), totals(0, 1000), totals(0, 4500))
    phone.post(f"{match['url']}/pad/1", {"s0.total": "5,200", "s1.total": "0", "version": "1"})
    corrected = api.read(match)
    assert (corrected["winner"], [hand["counted"] for hand in corrected["hands"]]) == (0, [True, False, False])
    phone.post(f"{match['url']}/remove/2", {"version": 2})
    log = words(phone.get(f"{match['url']}/corrections"))
    assert all(line in log for line in ("Hand 1 corrected", "Ann & Bo 3,000", "Ann & Bo 5,200", "Hand 2 removed"))
    for correction in (4, 5, 5):
        phone.post(f"{match['url']}/corrections/{correction}/undo")
    assert (api.read(match)["winner"], scores(api, match)) == (1, [[3000, 0], [0, 1000], [0, 4500]])


def test_a_late_half_becomes_the_next_hand_without_the_saved_hands_other_side(phone, api, match, pad):
    api.hand(match, 1, BY_POINTS)
    asked = form_in(phone.post(f"{pad}?half=1", {"s1.total": "180"}))
    assert "s0.melded" not in {name for name in asked if asked[name]}
    phone.post(f"{pad}?half=1&overrule=1", asked)
    assert scores(api, match) == [[1355, 180]]


def test_a_blank_half_is_refused_or_takes_back_the_one_sent(phone, api, match, pad):
    assert "Nothing has been entered for Ann & Bo" in words(phone.post(f"{pad}?half=0"))
    phone.post(f"{pad}?half=0", FIRST)
    assert "done" not in words(phone.post(f"{pad}?half=0", {"s0.seen": "1"}))
    phone.post(f"{pad}?half=1", SECOND)
    assert scores(api, match) == []


def test_a_pad_from_before_a_restored_backup_asks_first(phone, api, match):
    assert "no longer on the sheet" in words(phone.post(f"{match['url']}/pad/4", FIRST | SECOND))
    assert (phone.get(f"{match['url']}/pad/4").status_code, scores(api, match)) == (200, [])


@pytest.mark.parametrize("first_to_send", range(3))
def test_who_played_alone_needs_saying_on_one_phone_only(phone, api, first_to_send):
    match = api.match(edition="cutthroat", sides=None)
    parts = [{"s0.melded": "100", "s0.in_hand": "30"}, {"s1.melded": "200", "s1.in_hand": "20"}, {"s2.in_hand": "30"}]
    for turn in range(3):
        side = (first_to_send + turn) % 3
        phone.post(f"{match['url']}/pad/1?half={side}", parts[side] | ({} if turn else {"lone": "0"}))
    assert scores(api, match) == [[70, 150, 150]]


def test_two_answers_to_who_played_alone_disagree(phone, api):
    pad = f"{api.match(edition='cutthroat', sides=None)['url']}/pad/1"
    phone.post(f"{pad}?half=0", {"s0.in_hand": "30", "lone": "0"})
    page = phone.post(f"{pad}?half=1", {"s1.in_hand": "30", "lone": "2"})
    assert "Two phones disagree" in words(page)
    phone.post(f"{pad}?half=1", form_in(page))
    assert form_in(phone.get(pad))["lone"] == "2"


def test_undoing_a_correction_does_not_bring_back_a_removed_hand(phone, api):
    match = api.match(totals(5, 5))
    api.hand(match, 1, totals(10, 10), version=1)
    phone.post(f"{match['url']}/remove/1", {"version": 2})
    assert "Undo its removal first" in words(phone.post(f"{match['url']}/corrections/2/undo"))
    assert scores(api, match) == []


def test_a_side_left_out_is_asked_about_and_not_marked(phone, api, match, pad):
    assert "Cy & Di: Nothing has been entered" in words(phone.post(pad, FIRST))
    assert scores(api, match) == []
    phone.post(f"{pad}?anyway", FIRST)
    assert [(hand["scores"], hand["anyway"]) for hand in api.read(match)["hands"]] == [([1355, 0], False)]


def test_a_cutthroat_hand_with_nobody_alone_is_asked_about(phone, api):
    pad = f"{api.match(edition='cutthroat', sides=None)['url']}/pad/1"
    for side in range(3):
        page = phone.post(f"{pad}?half={side}", {f"s{side}.in_hand": "80"})
    assert "Nobody is marked as alone" in words(page)


def test_a_half_typed_on_the_wrong_tab_can_be_moved(phone, api, match, pad):
    phone.post(f"{pad}?half=0", FIRST)
    page = phone.post(f"{pad}?half=0", {name.replace("s1", "s0"): value for name, value in SECOND.items()})
    assert "Mine is for Cy & Di" in words(page)
    phone.post(f"{pad}?half=0&meant=1", form_in(page))
    assert scores(api, match) == [[1355, 490]]


def test_a_half_taken_back_can_be_sent_again_unchanged(phone, api, match, pad):
    for typed in (FIRST, dict.fromkeys(FIRST, ""), FIRST):
        phone.post(f"{pad}?half=0", form_in(phone.get(pad)) | typed)
    phone.post(f"{pad}?half=1", SECOND)
    assert scores(api, match) == [[1355, 490]]


def test_a_half_taken_back_is_not_scored_from_a_pad_that_still_shows_it(phone, api, match, pad):
    phone.post(f"{pad}?half=0", FIRST)
    stale = form_in(phone.get(pad))
    phone.post(f"{pad}?half=0", {"s0.seen": "1"})
    assert "has been taken back" in words(phone.post(pad, stale | SECOND))
    assert scores(api, match) == []


def test_sending_one_side_sends_no_other(phone, api, match, pad):
    assert "Cy & Di: still counting" in words(phone.post(f"{pad}?half=0", FIRST | {"s1.melded": "120"}))


def test_undo_leaves_a_later_correction_of_the_other_side(phone, api):
    match = api.match(totals(1355, 490))
    for version, sides in enumerate([totals(1255, 490), totals(1255, 390), totals(1255, 290)], 1):
        api.hand(match, 1, sides, version=version)
    assert "Undo the later correction first" in words(phone.post(f"{match['url']}/corrections/3/undo"))
    phone.post(f"{match['url']}/corrections/2/undo")
    assert scores(api, match) == [[1355, 290]]
