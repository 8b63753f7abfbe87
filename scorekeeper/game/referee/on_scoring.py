"""Questions about the score and the end of the match."""

from ..rules.question import Answer, Question, Topic
from ..rules.table import Table
from ..words import counted, figure, listed
from .prices import card_values


def _card_values(table: Table) -> Answer:
    values = "; ".join(f"{figure(points)} for {cards.lower()}" for cards, points, _ in card_values(table))
    return Answer(f"{values}.", "A card has the same value whether it is melded or left in hand.")


def _canasta_bonus(table: Table) -> Answer:
    kinds = [item for item in table.canasta_kinds.values() if item in table.items]
    natural, mixed = (table.canasta_kinds[kind].label.lower() for kind in ("natural", "mixed"))
    pays = listed(f"{figure(table.rules[item.price])} for each {item.noun}" for item in kinds)
    return Answer(f"{{natural_canasta}} {natural}, {{mixed_canasta}} {mixed}.", f"A side scores {pays or 'no bonus'}.")


def _held(table: Table) -> Answer:
    partner = " That includes the partner of the player who went out." if table.has_partners else ""
    return Answer("They count minus.", f"Cards left in hand are taken off the side's score.{partner}")


def _perfect_cut(table: Table) -> Answer:
    if not table.rules["perfect_cut"]:
        return Answer("No.", "Cutting exactly the cards needed for the deal earns nothing.")
    return Answer("Yes, {perfect_cut}.", "Cutting exactly the cards needed for the deal earns {perfect_cut}.")


def _winning(table: Table) -> Answer:
    if table.rules["hands"]:
        hands = counted(table.rules["hands"], "hand")
        return Answer(f"The highest total after {hands}.", f"The match lasts {hands}, and the highest total wins.")
    return Answer(
        "The highest total, once a side has {target}.",
        "The match ends after the hand in which a side reaches {target}. That hand is played out and scored, "
        "and the highest total wins.",
    )


QUESTIONS = (
    Question(
        "sum",
        Topic.SCORING,
        "How is a hand scored?",
        "scoring; keep score; add up, calculate the score; can a score be negative, below zero",
        Answer(
            "Bonuses, plus cards melded, less cards in hand.",
            "Each side adds its bonuses and its melded cards, then takes off penalties. A score can be negative.",
        ),
        "Many tables cancel held cards against melded ones before counting. The result is the same.",
    ),
    Question(
        "card_values",
        Topic.SCORING,
        "What is each card worth?",
        "card values; how many points is a joker, deuce, wild card, ace, king, eight, seven, six, four",
        _card_values,
        "Some tables count 8s and 9s as 5, or aces as 15.",
        in_rules=False,
    ),
    Question(
        "canasta_bonus",
        Topic.SCORING,
        "What is a canasta worth?",
        "how many points or bonus you get for a natural or mixed canasta",
        _canasta_bonus,
        "Some tables pay 700 and 500.",
        in_rules=False,
    ),
    Question(
        "cards_in_canastas",
        Topic.SCORING,
        "Do the cards inside a canasta count as well as its bonus?",
        "count the cards in a canasta too, also, in addition; plus card values",
        Answer("Yes.", "The cards in a {canasta} count their points as well as its bonus."),
    ),
    Question(
        "held",
        Topic.SCORING,
        "What happens to cards left in hand?",
        "leftover cards count against us; subtract; partner still holding cards when someone goes out; stuck with",
        _held,
    ),
    Question(
        "perfect_cut",
        Topic.SCORING,
        "Is there a bonus for a perfect cut?",
        "cutting the deck exactly; exact or right number of cards for the deal",
        _perfect_cut,
        "Some tables pay 100 for it.",
        in_rules=False,
    ),
    Question(
        "winning",
        Topic.SCORING,
        "Who wins, and when is the match over?",
        "how many points to win the game; score needed to win; target; what do we play to; "
        "both sides pass or reach 5000; "
        "game ends; how many hands or rounds",
        _winning,
        "Some tables play to 7,500 or 10,000, or for three or four hands.",
    ),
    Question(
        "tie",
        Topic.SCORING,
        "What if the match ends in a tie?",
        "tied, level, equal; both sides have the same score; tiebreak",
        Answer("Play another hand.", "A tie at the top plays another hand, until one side leads alone."),
    ),
)
