import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.game.editions import EDITIONS
from scorekeeper.game.editions.tables import read_table
from scorekeeper.game.referee import ask, rulings
from scorekeeper.game.referee.question import questions
from scorekeeper.game.referee.search.hearing import hear, plain_words

AMERICAN, FOOT, KNEE = "modern_american", "hand_and_foot", "hand_knee_and_foot"
# Model-labelled.
ASKED = [
    ("classic", "Can I go out with only one canasta?", "Going out needs 1 canasta."),
    ("classic", "There's a joker in the pile, can I pick it up?", "only with a natural pair"),
    ("classic", "Can I add another king to our canasta?", "You may add cards"),
    ("classic", "Can I take the top card and leave the rest?", "never just the top card"),
    ("classic", "Can I meld one king and two jokers?", "at least two of them must be natural"),
    ("classic", "Can she go out without asking me?", "You may go out without asking"),
    ("classic", "Is the deck frozen?", "The pile is frozen for everyone while"),
    ("classic", "is the pile frozzen", "The pile is frozen for everyone while"),
    ("classic", "What are we playing to?", "5,000"),
    ("classic", "am I allowed to throw away a three", "A black 3 may be discarded"),
    ("classic", "is an ace a wild card", "Only jokers and 2s are wild."),
    (AMERICAN, "what counts as a garbage hand", "two fours and two threes"),
    (AMERICAN, "can I throw a seven when the tray is empty", "may not discard a 7"),
    (AMERICAN, "what's the talon and when do I get it", "4 cards for the first side"),
    (FOOT, "How many wilds in a dirty book?", "at most 3 wild cards"),
    ("classic", "is K K 2 enough to open", "Two kings and one 2 come to 40 points."),
    ("classic", "is K K 2 Q Q 2 enough to open", "Two kings, two 2s and two queens come to 80 points."),
    ("classic", "is K K 2 9 9 2 enough to open", "Two kings, two 2s and two 9s come to 80 points."),
    ("classic", "is K K 2 joker enough to open", "Two kings, one 2 and one joker come to 90 points."),
    ("classic", "can 7s take wild cards", "may join a meld of any rank"),
    (AMERICAN, "can 7s take wild cards", "7s never take wild cards."),
    (AMERICAN, "what's a canasta of 5 twos 2 jokers worth", "A side scores 2,000 for a wild canasta."),
    (AMERICAN, "what's a canasta of 4 jokers and 3 twos worth", "A side scores 2,500 for a four-joker canasta."),
    (AMERICAN, "penalties", "Unfinished meld of 7s 2,500"),
    ("classic", "partners", "partners sit opposite"),
    ("classic", "what's the talon", "Classic has no talon"),
]
NAMED = [
    ("classic", "We have 3200 points how many to meld?", "On 3,200, a side needs 120 to open."),
    ("classic", "we're on fourteen hundred and ninety five, what do we need", "On 1,495, a side needs 50 to open."),
    ("classic", "at -35, is it 50 to open?", "On −35, a side needs 15 to open."),
    (
        "classic",
        "are three kings and a joker enough to open on 1,500",
        "On 1,500, a side needs 90 to open. Three kings and one joker come to 80 points.",
    ),
    ("classic", "we are in the hole by 200, whats our first meld", "On −200, a side needs 15 to open."),
    ("classic", "what's a canasta with wilds in it worth", "A side scores 300 for a mixed canasta."),
    (FOOT, "book of all wilds points", "A side scores 1,500 for a wild book."),
    (KNEE, "what do we need to open at 30k", "On 30,000, a side needs 120 to open."),
    (FOOT, "What do we need to meld in round 3?", "In hand 3, a side needs 120 to open."),
    (FOOT, "how much to go down in the second hand", "In hand 2, a side needs 90 to open."),
    (FOOT, "what's the minimum in the last round", "In hand 4, a side needs 150 to open."),
    (FOOT, "we have 4,600 after the first hand, what's our meld", "In hand 2, a side needs 90 to open."),
    (FOOT, "we made 900 last hand, what do we need to open", "The initial meld goes by the hand: 50, 90, 120 and 150."),
    (
        "classic",
        "we're on 3,100 and they're under 1500, what do we need to open",
        "On 3,100, a side needs 120 to open.",
    ),
    (KNEE, "how much is a wild book", "A side scores 2,500 for a wild book."),
    ("classic", "how many points is an eight", "Each 8 is worth 10 points."),
    ("classic", "what's a deuce worth", "Each 2 is worth 20 points."),
    (FOOT, "what are three red threes worth", "Three red 3s laid down are worth 300."),
    ("classic", "how many cards do we deal for two players", "With 2 players, each is dealt 15 cards."),
    ("classic", "six playing, how many canastas to go out", "For 6 players: Going out needs 2 canastas."),
    (AMERICAN, "What's a canasta of sevens worth?", "A side scores 2,500 for a canasta of 7s."),
    (KNEE, "how much is the book of fives", "A side scores 3,000 for a book of 5s."),
    ("bolivia", "what's an escalera worth", "A side scores 1,500 for a samba."),
    (
        AMERICAN,
        "How much is a straight?",
        "A straight is one card of each rank, ace to king, and a joker. It pays 3,000.",
    ),
]
OFF_TOPIC = [
    "what's the weather tomorrow",
    "how do I play poker",
    "who won the world cup",
    "how many players in a football team",
    "can I take the bus",
    "frozen peas",
    "credit card limit",
    "is the shop open",
]
OWN = {
    "extras": [
        {"name": "Book of 5s", "points": 3000, "kind": "canasta", "to_go_out": 1},
        {"name": "Slowpoke {}", "points": -75},
        {"name": "Five canastas", "points": 1000},
    ],
    "own_rulings": [
        "Anyone may look through the pile at any time.",
        "Loser {game} makes the tea.",
        "No phones during a game.",
    ],
}


def first(query, edition="classic", **rules):
    reply = ask(query, read_table(edition, rules=rules))
    return reply.rulings[0].verdict, reply.sure


@pytest.mark.parametrize(("edition", "query", "says"), ASKED)
def test_the_right_ruling_comes_first(edition, query, says):
    assert says in first(query, edition)[0]


@pytest.mark.parametrize(("edition", "query", "verdict"), NAMED)
def test_a_figure_or_a_thing_that_is_named_gets_its_own_answer(edition, query, verdict):
    assert first(query, edition) == (verdict, True)


def test_questions_that_were_once_measured_are_still_answered():
    lines = Path(__file__).with_name("asked.txt").read_text("utf-8").splitlines()
    asked = [line.split(" | ") for line in lines if not line.startswith("#")]
    replies = {q: (key, ask(q, read_table(edition, rules=json.loads(rules)))) for edition, rules, key, q in asked}
    wrong = {q: reply.sure for q, (key, reply) in replies.items() if reply.rulings[0].question.key != key}
    assert len(wrong) <= 4 and not any(wrong.values()), wrong
    assert sum(reply.sure for _, reply in replies.values()) >= 0.85 * len(asked)


def test_two_questions_in_one_breath_get_both_verdicts_and_their_house_rules():
    reply = ask("what's a joker worth and what do we play to", read_table(rules={"target": 7500}))
    assert reply.sure
    assert reply.rulings[0].verdict.startswith("Each joker is worth 50 points. The match is played to 7,500.")
    assert [rule.key for rule in reply.rulings[0].decided_by] == ["target"]


@pytest.mark.parametrize(
    ("edition", "query", "says"),
    [
        ("samba", "what's a samba worth and can it have wilds", ["1,500", "never takes a wild"]),
        (FOOT, "what do I need to pick up the pile and how many cards do I get", ["natural pair", "top 7 cards"]),
        ("classic", "how many cards for two players? how many canastas to go out?", ["15 cards", "2 canastas"]),
    ],
)
def test_a_second_question_keeps_the_subject_of_the_first(edition, query, says):
    verdict, _ = first(query, edition)
    assert [words for words in says if words not in verdict] == []


def test_what_leads_up_to_a_question_is_not_a_second_question():
    verdict, _ = first("I drew a red three and what do I do with it")
    assert verdict == "Lay a red 3 face up at once, and draw a card to replace it."


def test_a_named_figure_follows_the_house_rules():
    assert first("what's an ace worth", card_values={"A": 15})[0] == "Each ace is worth 15 points."
    assert "needs 150" in first("we have 5200, what's our meld", initial_melds=[[None, 50], [5000, 150]])[0]
    assert "only with a natural pair" in first("Can I take the pile?", pile_always_frozen=True)[0]


@pytest.mark.parametrize("query", [*OFF_TOPIC, "wild pile"])
def test_it_is_not_sure_of_another_subject_or_of_half_a_question(query):
    assert not ask(query, read_table()).sure


@pytest.mark.parametrize("query", ["xyzzy", "asdf qwerty", "???", "what is it", "best pizza near me"])
def test_nonsense_finds_nothing(query):
    assert ask(query, read_table()) == ([], False)


@pytest.mark.parametrize(
    ("query", "verdict"),
    [
        ("what's a book of fives worth", "“Book of 5s” scores 3,000."),
        ("slowpoke", "“Slowpoke {}” costs 75."),
        ("is there a bonus for five canastas", "“Five canastas” scores 1,000."),
        ("who makes the tea", "Loser {game} makes the tea."),
        ("can I look through the pile", "Anyone may look through the pile at any time."),
        ("how much is a clean canasta", "A side scores 500 for a natural canasta."),
        ("how many canastas to go out in this game", "Going out needs 1 × Book of 5s."),
    ],
)
def test_the_tables_own_scores_and_rulings_are_found(query, verdict):
    assert first(query, **OWN) == (verdict, True)


def test_a_usual_ruling_is_never_given_ahead_of_the_tables_own_on_that_subject():
    assert first("can we spread out the discards", **OWN)[0].startswith("Anyone may look")
    assert first("when is the game over", **OWN)[0].startswith("The match is played to")


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_question_finds_itself(edition):
    table = read_table(edition)
    lost = [each.heading for each in rulings(table) if ask(each.heading, table).rulings[0].question != each.question]
    assert lost == []


@pytest.mark.parametrize("query", ["Is the pile frozen?", "Can I take the pile?", "What is a meld?", "Can I go out?"])
@pytest.mark.parametrize("edition", EDITIONS)
def test_it_is_sure_of_the_plainest_questions(query, edition):
    assert first(query, edition)[1]


def test_what_a_question_mentions_is_in_the_searchs_own_terms():
    """A player's word in `mentions` would never be heard, since it is reworded first."""
    terms = {term for question in questions() for terms in question.mentions for term in terms.split()}
    assert {term for term in terms if term not in hear(plain_words(term)).terms} == set()


@pytest.mark.parametrize(
    ("said", "figures"),
    [
        ("thirty two hundred", [3200]),
        ("three thousand two hundred and fifty", [3250]),
        ("one twenty five or one fifty five", [125, 155]),
        ("minus ninety", [-90]),
        ("1,495 to −200", [1495, -200]),
        ("two three card melds", []),
    ],
)
def test_dictated_figures_are_read(said, figures):
    assert hear(plain_words(said)).figures == figures


def test_a_number_is_a_card_or_a_count():
    assert hear(plain_words("two sevens, a two and the seven cards")).cards == {"7": 2, "2": 1}
    assert hear(plain_words("8 8 8 joker, K K 2 and 3 jacks")).cards == {"8": 3, "joker": 1, "K": 2, "2": 1, "J": 3}


@pytest.mark.parametrize("query", ['"frozen', "frozen*", "(frozen", "-frozen", "^frozen", "frozen AND", "frozen:"])
def test_search_syntax_is_only_text(query):
    assert first(query) == first("frozen")


WORDS = "0 3 1500 9999999 thousand hundred k minus round last and red threes kings a two players open worth canasta"


@given(st.text(max_size=300) | st.lists(st.sampled_from(WORDS.split())).map(" ".join), st.sampled_from(list(EDITIONS)))
def test_any_text_can_be_asked(query, edition):
    assert len(ask(f"canasta {query}", read_table(edition)).rulings) <= 5


def test_many_threads_get_the_same_answers():
    queries = [query for _, query, _ in ASKED] * 5
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(first, queries)) == list(map(first, queries))
