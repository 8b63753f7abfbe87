import re
from collections import Counter

import pytest

from scorekeeper.game.editions import EDITIONS
from scorekeeper.game.editions.tables import read_table
from scorekeeper.game.referee import prices, rule_page, rulings
from scorekeeper.game.referee.laying import read_melds
from scorekeeper.game.referee.question import Topic, holds, questions
from scorekeeper.game.referee.ruling import listed_rulings, ruling_on
from scorekeeper.game.referee.tonight import facts

TABLES = [read_table(key, each.players, each.sides) for key, edition in EDITIONS.items() for each in edition.seatings]
RELEASED_KEYS = """seats pack deal upcard first draw discard must_meld meld wild most_wilds wild_meld sequence canasta
add_to_canasta second_meld whose_melds move minimum several_melds bonuses_to_open partner_opened open_with_pile take
frozen take_frozen take_unfrozen take_for_meld take_unopened wild_on_top black_three_on_top thaw look false_pickup
red_three red_three_worth red_three_minus red_three_held meld_black_threes black_three_held go_out last_discard
ask_partner ignore_partner going_out_bonus concealed concealed_minimum stock_out sum card_values canasta_bonus
cards_in_canastas held perfect_cut winning tie"""
RELEASED_IN_ONE = {
    "cutthroat": "lone partners_score",
    "hand_and_foot": "foot",
    "modern_american": "sevens_and_aces unfinished holding special_hands",
}


def with_one_rule_changed(table):
    for rule in table.settable:
        values = {
            "flag": [not table.rules[rule.key]],
            "choice": getattr(rule, "choices", ()),
            "number": [getattr(rule, "least", 0), 3, *[None] * bool(getattr(rule, "empty", ""))],
        }
        for value in values.get(rule.kind, ()):
            yield rule, table.under({rule.key: value})


VARIED = [
    *TABLES,
    *(table for key in EDITIONS for _, table in with_one_rule_changed(read_table(key))),
    read_table("hand_and_foot", rules={"pile_with_wild": True, "pile_after_opening": True}),
    read_table("modern_american", rules={"special_hand_shuts_out": True, "bonuses_beside_special_hand": True}),
    read_table(
        "modern_american",
        rules={"special_hands": dict.fromkeys(EDITIONS["modern_american"].standard["special_hands"], 0)},
    ),
    read_table(rules={"canastas_to_go_out": 0}),
]


@pytest.mark.parametrize("table", TABLES, ids=lambda table: f"{table.edition.key}-{table.seating.key}")
def test_every_game_rules_on_every_released_question(table):
    ruled = {ruling.question.key for ruling in listed_rulings(table) if ruling.ruled}
    assert ruled >= {*RELEASED_KEYS.split(), *RELEASED_IN_ONE.get(table.edition.key, "").split()}
    assert not any(ruling.decided_by for ruling in rulings(table))
    assert set(rule_page.sections(table)) >= set(Topic) - {Topic.OWN, Topic.SPECIAL_HANDS}


def test_every_answer_is_given_at_some_table_and_reads_whole():
    unused = {(question.key, answer.when): answer for question in questions() for answer in question.answers}
    for known, table in {facts(table): table for table in VARIED}.items():
        for ruling in rulings(table):
            assert not re.search(r"[{}]|None|  | \.", f"{ruling.heading} {ruling.answer} {ruling.variant}".strip())
            given = next(answer for answer in ruling.question.answers if holds(answer.when, known))
            unused.pop((ruling.question.key, given.when), None)
    assert list(unused) == []


def test_every_fact_that_an_answer_names_can_be_true():
    whens = [when for question in questions() for when in (*question.also, *(each.when for each in question.answers))]
    named = {fact.lstrip("!") for when in whens for fact in when.split()}
    assert named - set().union(*map(facts, VARIED)) == set()


def test_every_verdict_is_a_sentence_that_stands_alone():
    for table in TABLES:
        for ruling in rulings(table):
            assert not re.match(r"(Yes|No|Never|Always)[.,]|(It|They|That|Both times)\b", ruling.verdict)
            assert ruling.verdict.endswith(".") and len(ruling.verdict.split()) >= 4, ruling.verdict


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_rule_that_is_a_switch_or_a_choice_changes_a_ruling_and_is_named(edition):
    usual = read_table(edition)
    for rule, table in with_one_rule_changed(usual):
        if rule.kind != "number" and table.house_rules:
            assert any(rule in ruling.decided_by for ruling in rulings(table)), table.house_rules


@pytest.mark.parametrize(
    ("edition", "rule", "value", "question", "before", "after"),
    [
        ("classic", "pile_always_frozen", True, "take", "one matching card", "only with a natural pair"),
        ("classic", "pile_always_frozen", True, "frozen", "while it holds a wild card", "always frozen"),
        ("classic", "black_three_freezes", True, "black_three_on_top", "stops the next", "freezes the pile"),
        ("classic", "early_black_threes", True, "meld_black_threes", "only on the turn you go out", "at any time"),
        ("classic", "must_ask_partner", True, "ask_partner", "without asking", "must ask"),
        ("classic", "target", 7500, "winning", "5,000", "7,500"),
        ("classic", "hands", 3, "winning", "5,000", "3 hands"),
        ("classic", "max_wilds", 2, "most_wilds", "3 wild", "2 wild"),
        ("classic", "jokers", 6, "pack", "4 jokers", "6 jokers"),
        ("classic", "all_red_threes", 1600, "red_three_worth", "800", "1,600"),
        ("classic", "canastas_to_go_out", 2, "go_out", "needs 1 canasta.", "needs 2 canastas."),
        ("classic", "natural_to_go_out", 1, "go_out", "needs 1 canasta.", "needs 1 natural canasta."),
        ("classic", "wild_canasta", 1000, "wild_meld", "cannot make", "worth 1,000"),
        ("classic", "card_values", {"3": 0}, "card_values", "4 and black 3", "0 for black 3"),
        ("classic", "deal_direction", "anticlockwise", "first", "dealer's left", "dealer's right"),
        ("hand_and_foot", "cards_dealt", 13, "deal", "11", "13"),
        ("hand_and_foot", "pile_cards", None, "take_all", "top 7 cards", "all of it, never"),
        ("hand_and_foot", "books_grow", True, "add_to_canasta", "closes at seven", "may add"),
        ("hand_and_foot", "last_discard", "needed", "last_discard", "with or without", "needs a last discard"),
        ("hand_knee_and_foot", "knee_needs_book", False, "knee", "first book", "hand is empty"),
        ("modern_american", "unfinished_sevens", 1500, "unfinished", "7s costs 2,500", "7s costs 1,500"),
        ("modern_american", "rule_of_five", False, "rule_of_five", "five natural", "but never 7s"),
        ("modern_american", "special_hands", {"garbage": 0}, "garbage", "pays 3,000", "not played"),
    ],
)
def test_a_house_rule_changes_the_verdict_and_is_named(edition, rule, value, question, before, after):
    usual, tonight = (ruling_on(question, read_table(edition, rules=rules)) for rules in ({}, {rule: value}))
    assert before in usual.verdict and before not in tonight.verdict
    assert after in tonight.verdict
    assert [each.key for each in tonight.decided_by] == [rule]
    assert "house rule" in tonight.answer
    assert tonight.standard == usual.verdict


def test_a_house_rule_is_named_only_where_it_decided():
    table = read_table(rules={"must_ask_partner": True, "target": 7500, "red_three_held": 100})
    named = {ruling.question.key: [rule.key for rule in ruling.decided_by] for ruling in rulings(table)}
    assert {key: rules for key, rules in named.items() if rules} == {
        **{key: ["must_ask_partner"] for key in ("ask_partner", "ignore_partner", "go_out")},
        "winning": ["target"],
        **{key: ["red_three_held"] for key in ("red_three", "red_three_worth", "red_three_held")},
        **{key: ["red_three_held"] for key in ("black_three_held", "held", "penalties")},
    }


@pytest.mark.parametrize(
    ("edition", "players", "question", "says"),
    [
        ("classic", 2, "draw", "draw 2 cards"),
        ("classic", 2, "deal", "15 cards"),
        ("classic", 3, "ask_partner", "no partner"),
        ("classic", 5, "seats", "sit out"),
        ("classic", 6, "red_three_worth", "1,000 for 5 red 3s and 1,200 for 6"),
        ("cutthroat", 3, "lone", "first to take the pile"),
        ("modern_american", 4, "upcard", "tray starts empty"),
        ("modern_american", 4, "add_to_canasta", "nothing may be added"),
        ("modern_american", 4, "concealed", "nothing extra"),
        ("hand_and_foot", 4, "go_out", "2 clean books, 2 dirty books and 1 wild book"),
        ("hand_and_foot", 4, "ask_partner", "must ask"),
        ("hand_and_foot", 4, "meld_black_threes", "never melded"),
        ("hand_knee_and_foot", 4, "deal", "hand of 15 cards, a knee of 13 and a foot of 11"),
        ("hand_knee_and_foot", 4, "red_three_worth", "1,000 for 7"),
        ("hand_knee_and_foot", 4, "take_all", "takes all of it"),
        ("samba", 4, "sequence", "worth 1,500"),
        ("samba", 4, "wild_meld", "cannot make"),
        ("bolivia", 4, "wild_meld", "a bolivia, worth 2,500"),
        ("bolivia", 4, "go_out", "2 canastas, including 1 samba"),
        ("bolivia", 4, "black_three_held", "costs 100"),
        ("bolivia", 4, "held", "A red 3 costs 750. A black 3 costs 100."),
        ("bolivia", 4, "meld", "Wild cards alone may also make a meld."),
        ("hand_and_foot", 4, "go_out", "your partner's permission"),
        ("hand_knee_and_foot", 4, "canasta", "7s pays 5,000"),
        ("cutthroat", 3, "minimum", "each player's own total"),
        ("classic", 4, "penalties", "Red 3 left in hand 500"),
    ],
)
def test_rulings_follow_the_edition_and_seating(edition, players, question, says):
    assert says in ruling_on(question, read_table(edition, players)).answer


def test_each_special_hand_has_a_picture_of_its_fourteen_cards():
    table = read_table("modern_american")
    pictures = {key: read_melds(ruling_on(key, table).question.cards) for key in table.rules["special_hands"]}
    groups = {key: sorted(Counter(card for meld in melds for card in meld).values()) for key, melds in pictures.items()}
    assert groups == {
        "straight": [1] * 14,
        **dict.fromkeys(["pairs", "wild_pairs", "miami_pairs"], [2] * 7),
        "garbage": [3, 3, 4, 4],
        "zip_code": [2, 2, 3, 3, 4],
        "blast_off": [2, 3, 4, 5],
        "triples": [2, 3, 3, 3, 3],
        "quads": [2, 4, 4, 4],
        "dream": [4, 5, 5],
    }


def test_the_price_lists():
    def priced(edition, **rules):
        bonuses, penalties = prices.bonuses_and_penalties(read_table(edition, rules=rules))
        return {line.label: line.points for line in bonuses + penalties}

    assert list(priced("classic").values()) == [500, 300, 100, 800, 100, 200, -500, -100, -50]
    assert priced("bolivia")["Black 3 left in hand"] == -100
    american = priced("modern_american", special_hands={"pairs": 0})
    assert (american["3 black 3s"], american["Special hand: Dream"]) == (500, 8500)
    assert "Special hand: Pairs" not in american
    assert priced("classic", extras=[{"name": "McSlow", "points": -75}])["McSlow"] == -75
