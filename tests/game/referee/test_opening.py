import pytest

from scorekeeper.game.editions import EDITIONS
from scorekeeper.game.editions.tables import read_table
from scorekeeper.game.problems import Malformed
from scorekeeper.game.referee.laying import after_tap, read_melds, written
from scorekeeper.game.referee.opening import band_of, bands, judge
from scorekeeper.game.referee.ruling import ruling_on


def opening(cards, edition="classic", **rules):
    return judge(read_melds(cards), read_table(edition, rules=rules))


def tapped(taps, edition="classic"):
    melds = read_melds("")
    for tap in taps.split():
        melds = after_tap(read_melds(written(melds)), tap, read_table(edition))
    return written(melds)


def test_on_1600_kings_fall_short_and_aces_are_enough():
    minimum = band_of(read_table(), 1600).minimum
    kings, aces = opening("6-6-6_K-K-K-2"), opening("6-6-6_A-A-A-2")
    assert (kings.points, kings.short_of(minimum)) == (65, 25)
    assert (aces.points, aces.short_of(minimum)) == (95, 0)


@pytest.mark.parametrize(
    ("total", "minimum"), [(-5, 15), (0, 50), (1495, 50), (1500, 90), (2995, 90), (3000, 120), (9000, 120)]
)
def test_the_band_of_a_total(total, minimum):
    assert band_of(read_table(), total).minimum == minimum


def test_the_bands_in_words():
    assert [band.label for band in bands(read_table())] == ["Below 0", "0 to 1,499", "1,500 to 2,999", "3,000 and up"]
    assert bands(read_table(rules={"initial_melds": [[None, 50]]}))[0].label == "Any total"
    longer = read_table("hand_and_foot", rules={"hands": 6})
    assert band_of(longer, 0, 5)[:2] == ("Hand 4 and later", 150)


@pytest.mark.parametrize(
    ("cards", "edition", "rules", "points"),
    [
        ("K-K-2-2-joker", "classic", {}, 110),
        ("3-3-3", "classic", {"early_black_threes": True}, 15),
        ("2-2-joker", "classic", {"wild_canasta": 1000}, 90),
        ("A-A-A", "classic", {"card_values": {"A": 15}}, 45),
        ("A-A-joker", "modern_american", {}, 90),
        ("9-7-8", "samba", {}, 25),
        ("K-K-K_K-K-K", "samba", {}, 60),
        ("2-2-2-2", "hand_and_foot", {}, 80),
    ],
)
def test_legal_melds(cards, edition, rules, points):
    laid = opening(cards, edition, **rules)
    assert not any(meld.fault for meld in laid.melds)
    assert laid.points == points


@pytest.mark.parametrize(
    ("cards", "edition", "rules", "why"),
    [
        ("K-K", "classic", {}, "at least 3"),
        ("K-2-2", "classic", {}, "two natural"),
        ("2-2-2", "classic", {}, "two natural"),
        ("K-K-2-2-2-2", "classic", {}, "at most 3"),
        ("K-K-2-2-2", "classic", {"max_wilds": 2}, "at most 2"),
        ("3-3-3", "classic", {}, "turn you go out"),
        ("3-3-2", "classic", {"early_black_threes": True}, "no wild"),
        ("7-8-9", "classic", {}, "one rank"),
        ("K-K-K_K-K-K", "classic", {}, "one meld of each rank"),
        ("K-K-joker-joker-joker_Q-Q-joker-joker", "classic", {}, "only 4 jokers"),
        ("7-7-2", "modern_american", {}, "no wild"),
        ("3-3-3", "modern_american", {}, "never melded"),
        ("K-K-K-K-K-K-K-K", "modern_american", {}, "exactly 7"),
        ("7-8-2", "samba", {}, "no wild"),
        ("7-8-10", "samba", {}, "no gaps"),
        ("2-2-2", "samba", {}, "two natural"),
        ("3-3-3", "samba", {}, "turn you go out"),
        ("3-3-3", "hand_and_foot", {}, "never melded"),
        ("K-K-2-2", "hand_and_foot", {}, "more natural"),
        ("2-2-2-2-2-2-2-2", "hand_and_foot", {}, "exactly 7"),
    ],
)
def test_an_illegal_meld_says_why_and_is_not_counted(cards, edition, rules, why):
    laid = opening(cards, edition, **rules)
    *before, last = laid.melds
    assert why in last.fault
    assert laid.points == sum(meld.points for meld in before)


def test_a_modern_american_opening_needs_a_natural_meld_as_well_as_its_points():
    all_mixed = "A-A-joker_K-K-joker"
    assert opening(all_mixed).is_enough_for(125)
    assert not opening(all_mixed, "modern_american").is_enough_for(125)
    assert opening(f"{all_mixed}_4-4-4", "modern_american").is_enough_for(125)
    assert not opening(f"{all_mixed}_4-4", "modern_american").is_enough_for(125)
    assert opening("2-2-2-2-2-2-2", "modern_american").is_enough_for(180)


@pytest.mark.parametrize(
    ("edition", "rules"),
    [
        *((edition, {}) for edition in EDITIONS),
        ("classic", {"early_black_threes": True, "wild_canasta": 1000, "max_wilds": 2}),
        ("modern_american", {"canasta_opens": False, "max_wilds": 3}),
        ("hand_and_foot", {"more_naturals": False, "books_grow": True, "wild_canasta": 0}),
    ],
)
def test_the_rulings_agree_with_the_count(edition, rules):
    def legal(cards):
        return not opening(cards, edition, **rules).melds[0].fault

    def says(key, words):
        return words in ruling_on(key, read_table(edition, rules=rules)).verdict

    assert legal("3-3-3") == says("meld_black_threes", "at any time")
    assert legal("2-2-2") == says("wild_meld", "may be a meld")
    assert legal("5-6-7") == says("sequence", "A run is")
    assert legal("K-K-K-K-2-2-2") == says("most_wilds", "at most 3")
    assert legal("K-K-2-2") != says("most_wilds", "fewer wild cards")
    assert legal("K-K-K-K-K-K-K-K") == says("add_to_canasta", "may add")
    assert opening("4-4-4-4-4-4-4", edition, **rules).is_enough_for(50) == says("splash", "no minimum")
    assert opening("A-A-joker", edition, **rules).is_enough_for(50) != says("wilds_to_open", "must include")


def test_a_whole_natural_canasta_opens_only_where_the_rules_say():
    fours = "-".join("4" * 7)
    assert opening(fours, "modern_american").short_of(125) == 0
    assert opening(fours, "modern_american", canasta_opens=False).short_of(125) == 90
    assert opening("4-4-4-4-4-4-2", "modern_american").short_of(125) == 75
    assert opening(fours).short_of(50) == 15


@pytest.mark.parametrize(
    ("taps", "edition", "cards"),
    [
        ("6 6 6 K K K 2", "classic", "6-6-6_K-K-K-2"),
        ("joker K K", "classic", "joker-K-K"),
        ("6 6 6 next 2 K K", "classic", "6-6-6_2-K-K"),
        ("6 6 K K K 6", "classic", "K-K-K_6-6-6"),
        ("6 6 6 K undo 2", "classic", "6-6-6-2"),
        ("6 next next undo undo undo", "classic", ""),
        ("6 6 clear K", "classic", "K"),
        ("2 2 2 K", "hand_and_foot", "2-2-2_K"),
        ("5 6 7 K K K Q", "samba", "5-6-7_K-K-K_Q"),
        ("K K K next K", "samba", "K-K-K_K"),
    ],
)
def test_taps_sort_themselves_into_melds(taps, edition, cards):
    assert tapped(taps, edition) == cards


def test_too_many_cards_are_refused():
    assert tapped("K " * 60 + "next").count("K") == 60
    with pytest.raises(Malformed, match="At most 60"):
        tapped("K " * 61)
