"""Questions about the initial meld."""

from ..rules.question import Answer, Question, Topic
from ..rules.table import Table


def _minimum(table: Table) -> Answer:
    first = "A side's first meld of each hand must reach a minimum in card points"
    if "initial_melds_by_hand" in table.rules:
        return Answer("{initial_melds_by_hand}, hand by hand.", f"{first}, set by the number of the hand.")
    return Answer("{initial_melds}.", f"{first}, set by its total when the hand starts.")


def _what_counts(table: Table) -> Answer:
    if table.rules.get("canasta_opens"):
        return Answer(
            "No, but a whole natural or wild canasta opens.",
            "Bonuses do not count toward the minimum, but a whole natural or wild canasta opens whatever its points.",
        )
    return Answer("No. Only card points count.", "Red 3s and {canasta} bonuses do not count toward the minimum.")


QUESTIONS = (
    Question(
        "minimum",
        Topic.OPENING,
        "How many points do we need for the initial meld?",
        "open; points to open; is this enough; requirement; when does it go up to 50, 90, 120; "
        "first meld with a negative score or total, below zero; 1500 3000",
        _minimum,
        "Some tables add a step for a long match: 150 from 5,000.",
    ),
    Question(
        "several_melds",
        Topic.OPENING,
        "Can several melds make up the initial meld?",
        "open with two or more than one meld; use two melds to reach 50, 90 or 120; combine, add together; "
        "different sets; do wild cards count to open",
        Answer(
            "Yes, if laid down in one turn.",
            "Every meld you lay down in that turn counts toward it, wild cards included.",
        ),
    ),
    Question(
        "bonuses_to_open",
        Topic.OPENING,
        "Do red 3s or a canasta bonus count toward the initial meld?",
        "open with a canasta short of the minimum",
        _what_counts,
        "Some tables let a whole canasta open whatever its points.",
    ),
    Question(
        "partner_opened",
        Topic.OPENING,
        "My partner has opened. Must I reach the minimum too?",
        "do both partners need to open; each player; already opened",
        lambda table: (
            Answer("No.", "One initial meld opens for the whole side.")
            if table.has_partners
            else Answer("There are no partners in this game.", "Each player makes their own initial meld.")
        ),
    ),
    Question(
        "open_with_pile",
        Topic.OPENING,
        "Do cards in the pile count toward the initial meld?",
        "use the top card or discard to open; open by taking the pile, first meld; rest of the pile, underneath",
        Answer(
            "Only the top card.",
            "A side that opens by taking the pile counts the top card toward its minimum, and none beneath it.",
        ),
        "Some tables make you open from your hand before you touch the pile.",
        classic=True,
    ),
)
