"""Hand and Foot. It has no standard, so the start screen shows the main choices."""

from dataclasses import replace

from ..cards import CANASTA
from ..rules import shared_items
from ..rules.edition import Edition, Seating
from ..rules.kinds import Number, Series
from ..rules.question import Answer, Question, Topic
from ..rules.shared_rules import to_go_out
from .classic import BASICS, THREES

_SEATS = [(4, 2), (2, 2), (3, 3), (4, 4), (5, 5), (6, 2), (6, 3), (6, 6)]

HAND_AND_FOOT = Edition(
    key="hand_and_foot",
    name="Hand and Foot",
    known_by="A second stack of cards each, clean and dirty books, four hands.",
    seatings=tuple(
        Seating(players, sides, deal=11, draw=2, standard={"packs": players + 1}) for players, sides in _SEATS
    ),
    standard={
        **BASICS,
        **THREES,
        "target": None,
        "hands": 4,
        "initial_melds_by_hand": [50, 90, 120, 150],
        "natural_to_go_out": 2,
        "mixed_to_go_out": 2,
        "wild_to_go_out": 1,
        "wild_canasta": 1500,
        "sevens_canasta": 0,
        "all_red_threes": None,
        "red_threes_need": "nothing",
        "red_three_held": 100,
        "jokers": None,
        "cards_dealt": 11,
    },
    main_rules=(
        "natural_to_go_out",
        "mixed_to_go_out",
        "wild_to_go_out",
        "red_threes_need",
        "red_three_held",
        "hands",
        "target",
    ),
    own_rules=(
        Series("initial_melds_by_hand", "Initial melds", "The card points needed to open, hand by hand."),
        to_go_out("natural", "Clean books"),
        to_go_out("mixed", "Dirty books"),
        to_go_out("wild", "Wild books"),
        Number("natural_canasta", "Clean book", "The bonus for seven cards with no wild card."),
        Number("mixed_canasta", "Dirty book", "The bonus for seven cards with wild cards."),
        Number("wild_canasta", "Wild book", "The bonus for seven wild cards. 0 forbids it.", zero="not allowed"),
        Number("sevens_canasta", "Book of 7s", "Its bonus. 0 makes it an ordinary book.", zero="an ordinary book"),
        Number("perfect_cut", "Perfect pick-up", "The bonus for picking up exactly the deal.", zero="no bonus"),
        Number("cards_dealt", "Cards in a hand", "The foot has the same number.", 5, 20),
    ),
    items=(
        replace(shared_items.NATURAL, label="Clean", noun="clean book"),
        replace(shared_items.MIXED, label="Dirty", noun="dirty book"),
        replace(shared_items.WILD, noun="wild book"),
        shared_items.canasta("sevens", "Books of 7s", "sevens book", {"natural": CANASTA, "7": CANASTA}, more=True),
        *shared_items.AFTER_CANASTAS,
        replace(shared_items.PERFECT_CUT, label="Perfect pick-up"),
        *shared_items.BY_HAND,
    ),
    canasta_word="book",
    hands_dealt=2,
    one_meld_a_rank=False,
    answers={
        "deal": Answer(
            "A hand of {cards_dealt} cards and a foot of {cards_dealt}.",
            "Each player has two stacks of {cards_dealt} cards, the hand and the foot. The rest are the stock.",
        )
    },
    variants={
        "deal": "Many tables deal 13 to each stack.",
        "wild_meld": "Some tables have no wild book.",
        "minimum": "Some tables start at 60.",
        "red_three_worth": "At some tables a red 3 is only ever a penalty, of 300 or 500.",
        "black_three_held": "Some tables charge 100 for each.",
        "go_out": "Some tables need one clean and one dirty, or two and three.",
        "canasta_bonus": "Some tables pay 1,000 or 1,500 for a book of 7s.",
        "perfect_cut": "Some tables pay 100 for picking up exactly the deal.",
        "winning": "Some tables play to 10,000.",
    },
    questions=(Question("foot", Topic.TURN, "When do I pick up my foot?", "second hand; get into the foot", None),),
)
