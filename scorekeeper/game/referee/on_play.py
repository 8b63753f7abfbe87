"""Questions about setting up and taking a turn."""

from ..rules.question import Answer, Question, Topic
from ..rules.table import Table
from ..words import counted


def _pack(table: Table) -> Answer:
    pack = table.pack
    cards = f"{counted(pack.packs, 'pack')} and {counted(pack.jokers, 'joker')}"
    return Answer(f"{cards}.", f"Shuffle together {cards}: {pack.size} cards in all.")


def _deal(table: Table) -> Answer:
    stacks = table.edition.hands_dealt
    cards = f"{table.deal} cards" if stacks == 1 else f"{stacks} stacks of {table.deal} cards"
    upcard = ", and its top card is turned up to start the discard pile" if table.edition.classic_play else ""
    return Answer(f"{cards} each.", f"Deal each player {cards}. The rest are the stock{upcard}.")


def _seats(table: Table) -> Answer:
    seating = table.seating
    if seating.players == seating.sides:
        how = "Each player melds and scores alone."
    elif seating.players % seating.sides:
        how = "The larger side's players take turns to sit out a hand."
    elif seating.players == 2 * seating.sides:
        how = "Partners sit opposite each other, and share their melds and their score."
    else:
        how = "Partners sit in alternate seats, and share their melds and their score."
    return Answer(f"{seating.label}.", f"{seating.label}. {how}")


def _draw(table: Table) -> Answer:
    cards = counted(table.seating.draw, "card")
    if not table.edition.classic_play:
        return Answer(f"{cards}.", f"A player who draws from the stock takes {cards}.")
    return Answer(
        f"Draw {cards}, and discard one.",
        f"Start by drawing {cards} from the stock, or by taking the whole pile instead. "
        "Then meld if you wish, and end by discarding one card.",
    )


QUESTIONS = (
    Question(
        "seats",
        Topic.SET_UP,
        "How many can play, and who are partners?",
        "number of players, people; two, three, four, five or six players; can three people play; where to sit; "
        "teams; play alone",
        _seats,
        "Tables with an odd number take turns to sit out, or each play alone.",
    ),
    Question(
        "pack",
        Topic.SET_UP,
        "How many packs are shuffled together?",
        "decks needed; decks do we use; cards and jokers in the deck",
        _pack,
        "Some tables of four use three packs and six jokers.",
    ),
    Question(
        "deal",
        Topic.SET_UP,
        "How many cards are dealt?",
        "deal to each player; cards do we start with; hand size; cards each person gets; two or three players",
        _deal,
    ),
    Question(
        "upcard",
        Topic.SET_UP,
        "What if the first card turned up is wild or a red 3?",
        "upcard; dealer turns over or flips a joker or deuce to start the pile",
        Answer(
            "Turn another card on top of it.",
            "If the card that starts the pile is a wild card or a red 3, it stays there and is covered from the stock.",
        ),
        "Some tables bury it in the stock and start the pile afresh.",
        classic=True,
    ),
    Question(
        "first",
        Topic.TURN,
        "Who plays first, and who deals next?",
        "who goes first, starts, leads; whose deal; dealer; direction or order of play; which way; clockwise",
        Answer(
            "The player on the dealer's left, both times.",
            "The player on the dealer's left starts. Turns go clockwise, and so does the deal.",
        ),
        "Many tables cut for the first deal.",
        classic=True,
    ),
    Question(
        "draw",
        Topic.TURN,
        "How many cards do I draw on my turn?",
        "draw one or two from the stock; how a turn goes; meld before drawing or after discarding; must I discard",
        _draw,
        "Some tables of four draw two cards, to fill their hands sooner.",
    ),
    Question(
        "discard",
        Topic.TURN,
        "May I discard a wild card?",
        "throw away a joker or deuce; which cards can be discarded",
        Answer("Yes. It freezes the pile.", "You may discard any card but a red 3, even a wild card."),
        classic=True,
    ),
    Question(
        "must_meld",
        Topic.TURN,
        "Must I meld as soon as I can?",
        "forced or have to lay down; hold back, wait, keep cards; melding optional",
        Answer("No. Melding is your choice.", "You may keep cards back, but any still in hand at the end count minus."),
        classic=True,
        in_rules=False,
    ),
)
