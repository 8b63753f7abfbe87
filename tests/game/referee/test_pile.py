from itertools import product

import pytest

from scorekeeper.game.editions.tables import read_table
from scorekeeper.game.referee.pile import STEPS, Decision, walk

EVERY = [dict(zip(STEPS, picks, strict=True)) for picks in product(*(step.choices for step in STEPS.values()))]


def by_the_book(top, hold, melded, enough, wild_in_pile, has_meld, always_frozen):
    frozen = always_frozen or wild_in_pile == "yes" or melded == "no"
    matches = hold == "pair" or (not frozen and (hold == "one_and_wild" or has_meld == "yes"))
    return top == "natural" and matches and (melded == "yes" or enough == "yes")


@pytest.mark.parametrize("edition", ["classic", "cutthroat"])
@pytest.mark.parametrize(("always", "black"), list(product([False, True], repeat=2)))
def test_every_combination(edition, always, black):
    table = read_table(edition, rules={"pile_always_frozen": always, "black_three_freezes": black})
    assert len(EVERY) == 144
    for answers in EVERY:
        _, decision = walk(table, answers)
        assert decision.may_take is by_the_book(**answers, always_frozen=always), answers
        assert decision.because and decision.ruling.reason


@pytest.mark.parametrize("always", [False, True])
def test_a_question_is_asked_only_if_its_answer_can_matter(always):
    table = read_table(rules={"pile_always_frozen": always})
    for answers in EVERY:
        asked = list(walk(table, answers)[0])
        for place, key in enumerate(asked):
            still_open = [each for each in EVERY if all(each[known] == answers[known] for known in asked[:place])]
            assert any(
                len({by_the_book(**each | {key: choice}, always_frozen=always) for choice in STEPS[key].choices}) == 2
                for each in still_open
            ), (answers, key)


def test_the_house_rule_is_named_when_it_decides():
    table = read_table(rules={"pile_always_frozen": True})
    _, decision = walk(table, {"top": "natural", "hold": "one_and_wild"})
    assert [rule.key for rule in decision.ruling.decided_by] == ["pile_always_frozen"]
    assert not walk(table, {"top": "wild"})[1].ruling.decided_by


@pytest.mark.parametrize("edition", ["modern_american", "hand_and_foot", "samba", "bolivia"])
def test_other_editions_get_no_ruling_and_no_questions(edition):
    asked, decision = walk(read_table(edition), EVERY[0])
    assert isinstance(decision, Decision)
    assert (asked, decision.may_take, decision.ruling.ruled) == ({}, None, False)
