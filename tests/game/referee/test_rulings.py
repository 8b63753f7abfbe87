import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.game.editions import EDITIONS
from scorekeeper.game.editions.tables import read_table
from scorekeeper.game.referee import prices, rule_page, rulings
from scorekeeper.game.referee.ruling import COMMON, ruling_on
from scorekeeper.game.rules.question import Topic

TABLES = [read_table(key, each.players, each.sides) for key, edition in EDITIONS.items() for each in edition.seatings]
OTHER_PLAY = ["modern_american", "hand_and_foot", "samba", "bolivia"]


def test_classic_rules_on_every_question_with_a_verdict_a_reason_and_a_variant():
    found = rulings(read_table())
    assert len(found) >= 40
    assert all(ruling.ruled and ruling.verdict and ruling.reason and ruling.variant for ruling in found)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: f"{table.edition.key}-{table.seating.key}")
def test_standard_rules_name_no_house_rule_and_leave_no_blank(table):
    found = rulings(table)
    assert len({ruling.question.key for ruling in found}) == len(found)
    assert not any(ruling.decided_by or "{" in ruling.answer + ruling.variant for ruling in found)
    keys = {question.key for question in (*COMMON, *table.edition.questions)}
    assert keys >= {*table.edition.answers, *table.edition.variants}


@pytest.mark.parametrize(
    ("edition", "rule", "value", "question", "before", "after"),
    [
        ("classic", "pile_always_frozen", True, "frozen", "When it holds a wild card", "Always."),
        ("classic", "pile_always_frozen", True, "take_unfrozen", "Yes.", "No."),
        ("classic", "pile_always_frozen", True, "take_for_meld", "Yes", "Only if you also hold a natural pair"),
        ("classic", "black_three_freezes", True, "black_three_on_top", "stops the next", "until it is covered"),
        ("classic", "early_black_threes", True, "meld_black_threes", "Only on the turn you go out", "Yes"),
        ("classic", "must_ask_partner", True, "ask_partner", "No.", "Yes"),
        ("classic", "target", 7500, "winning", "5,000", "7,500"),
        ("classic", "hands", 3, "winning", "5,000", "3 hands"),
        ("classic", "max_wilds", 2, "most_wilds", "3 wild", "2 wild"),
        ("classic", "packs", 3, "pack", "2 packs", "3 packs"),
        ("classic", "jokers", 6, "pack", "4 jokers", "6 jokers"),
        ("classic", "all_red_threes", 1600, "red_three_worth", "800", "1,600"),
        ("classic", "canastas_to_go_out", 2, "go_out", "1 canasta", "2 canastas"),
        ("classic", "wild_canasta", 1000, "wild_meld", "No.", "Yes."),
        ("classic", "card_values", {"A": 15}, "card_values", "20 for ace and 2", "15 for ace"),
        ("hand_and_foot", "cards_dealt", 13, "deal", "11", "13"),
        ("hand_and_foot", "hands", 3, "winning", "4 hands", "3 hands"),
        ("modern_american", "unfinished_sevens", 1500, "unfinished", "7s 2,500", "7s 1,500"),
    ],
)
def test_a_house_rule_changes_the_verdict_and_is_named(edition, rule, value, question, before, after):
    usual, tonight = (ruling_on(question, read_table(edition, rules=rules)) for rules in ({}, {rule: value}))
    assert before in usual.verdict
    assert after in tonight.verdict
    assert [each.key for each in tonight.decided_by] == [rule]
    assert "house rule" in tonight.answer
    assert tonight.standard == usual.verdict


def test_a_house_rule_is_named_only_where_it_decided():
    table = read_table(rules={"must_ask_partner": True, "target": 7500, "red_three_held": 100})
    named = {ruling.question.key: [rule.key for rule in ruling.decided_by] for ruling in rulings(table)}
    assert {key: rules for key, rules in named.items() if rules} == {
        "ask_partner": ["must_ask_partner"],
        "winning": ["target"],
        "red_three_held": ["red_three_held"],
    }


def test_hand_and_foot_can_be_played_to_a_target():
    assert "10,000" in ruling_on("winning", read_table("hand_and_foot", rules={"target": 10000})).verdict


@pytest.mark.parametrize("edition", OTHER_PLAY)
def test_classics_play_is_never_passed_off_as_another_editions(edition):
    table = read_table(edition)
    for ruling in rulings(table):
        if ruling.question.topic == Topic.PILE or ruling.question.key in ("ask_partner", "open_with_pile", "move"):
            assert (ruling.ruled, ruling.verdict) == (False, f"No ruling for {table.edition.name}.")
    assert rule_page.sections(table)[Topic.PILE] == []


@pytest.mark.parametrize(
    ("edition", "players", "question", "says"),
    [
        ("classic", 2, "draw", "Draw 2 cards"),
        ("classic", 2, "deal", "15 cards"),
        ("classic", 2, "go_out", "2 canastas"),
        ("classic", 3, "ask_partner", "no partner"),
        ("classic", 6, "red_three_worth", "1,000 for 5 red 3s and 1,200 for 6"),
        ("cutthroat", 3, "lone", "first to take the pile"),
        ("cutthroat", 3, "wild_on_top", "No, never."),
        ("modern_american", 4, "sevens_and_aces", "7s never"),
        ("modern_american", 4, "add_to_canasta", "No."),
        ("modern_american", 4, "concealed", "no bonus"),
        ("hand_and_foot", 4, "go_out", "2 clean books, 2 dirty books and 1 wild book"),
        ("hand_and_foot", 4, "second_meld", "No ruling"),
        ("samba", 4, "sequence", "worth 1,500"),
        ("samba", 4, "second_meld", "Yes."),
        ("bolivia", 4, "go_out", "2 canastas, including 1 samba"),
        ("bolivia", 4, "black_three_held", "100 each"),
    ],
)
def test_rulings_follow_the_edition_and_seating(edition, players, question, says):
    assert says in ruling_on(question, read_table(edition, players)).answer


def test_the_price_lists():
    bonuses, penalties = prices.bonuses_and_penalties(read_table())
    assert [line.points for line in bonuses] == [500, 300, 100, 800, 100, 200]
    assert [line.points for line in penalties] == [-500, -100, -50]
    assert ("Black 3 left in hand", -100) in prices.bonuses_and_penalties(read_table("bolivia"))[1]
    bonuses, _ = prices.bonuses_and_penalties(read_table("modern_american", rules={"special_hands": {"pairs": 0}}))
    assert {("3 black 3s", 500), ("Special hand: Dream", 8500)} <= set(bonuses)
    assert "Special hand: Pairs" not in dict(bonuses)


@settings(max_examples=60)
@given(st.sampled_from(TABLES), st.data())
def test_any_house_rules_give_whole_answers(standard, data):
    choices = {
        "flag": lambda rule: st.booleans(),
        "choice": lambda rule: st.sampled_from(list(rule.choices)),
        "number": lambda rule: st.sampled_from([rule.least, rule.most, *[None] * bool(rule.empty)]),
    }
    optional = {rule.key: choices[rule.kind](rule) for rule in standard.settable if rule.kind in choices}
    table = standard.under(data.draw(st.fixed_dictionaries({}, optional=optional)))
    assert all(ruling.verdict and "None" not in ruling.answer for ruling in rulings(table))
    assert all(line.label for lines in prices.bonuses_and_penalties(table) for line in lines)
