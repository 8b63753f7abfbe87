"""Questions about red and black 3s."""

from ..cards import BLACK_THREE, RED_THREE
from ..rules.question import Answer, Question, Topic
from ..rules.table import Table
from ..words import figure, listed
from .prices import prices_of

_NEVER = Answer("Each costs {red_three_held}.", "Red 3s never count plus. Each costs {red_three_held}.")


def _worth(table: Table) -> Answer:
    if table.rules["red_threes_need"] == "never":
        return _NEVER
    _, *sets = prices_of(table.item["red_threes"], table)
    more = listed(f"{figure(line.points)} for {line.label}" for line in sets)
    worth = "{red_three} each" + (more and f", but {more}")
    return Answer(f"{worth}.", f"Red 3s laid down are worth {worth}.")


def _count_minus(table: Table) -> Answer:
    rules = table.rules
    if rules["red_threes_need"] == "never":
        return Answer("Always.", _NEVER.reason)
    if rules["red_threes_need"] == "nothing":
        return Answer("Only when left in hand.", "Red 3s count plus {red_threes_need}.")
    reason = "Red 3s count plus {red_threes_need}. Until then the same amounts count minus"
    if rules["all_red_threes_penalty"] is not None:
        reason += f", except that all {table.pack.holds[RED_THREE]} cost {{all_red_threes_penalty}}"
    return Answer("They count plus only {red_threes_need}.", f"{reason}.")


def _meld_black(table: Table) -> Answer:
    if table.rules["early_black_threes"]:
        return Answer(
            "Yes, three of them, at any time.",
            "Three black 3s may be melded before the turn you go out, but never with wild cards.",
        )
    return Answer(
        "Only on the turn you go out.", "Black 3s may be melded only on the turn you go out, and with no wild cards."
    )


def _black_held(table: Table) -> Answer:
    if table.rules.get("black_three_held"):
        return Answer("{black_three_held} each.", "Each black 3 left in hand costs {black_three_held}.")
    value = table.pack.values[BLACK_THREE]
    return Answer(f"{value} each.", f"A black 3 left in hand is an ordinary card, and costs {value}.")


QUESTIONS = (
    Question(
        "red_three",
        Topic.THREES,
        "What do I do with a red 3?",
        "drew or was dealt a red 3; draw a replacement, another card; can I discard it; red 3",
        Answer(
            "Lay it face up at once, and draw another card.",
            "A red 3 that you are dealt or draw is laid face up at once and replaced from the stock. It is not a meld.",
        ),
        classic=True,
    ),
    Question(
        "red_three_worth",
        Topic.THREES,
        "What are red 3s worth?",
        "points or bonus for all four red 3s",
        _worth,
        "Some tables double these figures.",
        needs="red_three",
    ),
    Question(
        "red_three_minus",
        Topic.THREES,
        "When do red 3s count against us?",
        "red 3s minus, negative, subtracted; if we never melded; without a canasta",
        _count_minus,
        "Some tables count them minus until the side has a canasta.",
        needs="red_threes_need",
    ),
    Question(
        "red_three_held",
        Topic.THREES,
        "What does a red 3 left in my hand cost?",
        "penalty; forgot to lay down a red 3; caught holding, kept, stuck with",
        Answer("{red_three_held} each.", "Each red 3 still in a player's hand at the end costs {red_three_held}."),
        "Some tables charge only 100.",
        needs="red_three_held",
    ),
    Question(
        "meld_black_threes",
        Topic.THREES,
        "When can I meld black 3s?",
        "lay down black 3s early or when going out; black 3s with a wild card; meld threes",
        _meld_black,
        "Some tables let three be melded earlier.",
        classic=True,
    ),
    Question(
        "black_three_held",
        Topic.THREES,
        "What does a black 3 left in my hand cost?",
        "black 3 worth, points, penalty; caught holding, stuck with",
        _black_held,
        "Some tables charge 100 for each.",
    ),
)
