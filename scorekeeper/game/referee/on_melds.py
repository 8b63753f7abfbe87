"""Questions about melds and canastas."""

from ..cards import CANASTA, SHORTEST_MELD, rank_name
from ..rules.legal_melds import sequences_allowed, wild_melds_allowed
from ..rules.question import Answer, Question, Topic
from ..rules.table import Table
from ..words import counted, figure, listed


def _most_wilds(table: Table) -> Answer:
    most = counted(table.rules["max_wilds"], "wild card")
    barred = listed(f"{rank_name(rank)}s" for rank in table.edition.take_no_wilds)
    barred = barred and f" {barred.capitalize()} take none."
    return Answer(f"At most {most}.", f"A meld may hold at most {most}, even once it is a {{canasta}}.{barred}")


def _wild_meld(table: Table) -> Answer:
    if not wild_melds_allowed(table):
        return Answer("No.", "Wild cards cannot make a meld or a {canasta} by themselves.")
    kinds = [item for item in table.items if item.takes.get("wild") == CANASTA]
    pays = listed(f"a {item.noun} scores {figure(table.rules[item.price])}" for item in kinds)
    return Answer("Yes.", f"Wild cards may be melded by themselves: {pays}.")


def _sequence(table: Table) -> Answer:
    if not sequences_allowed(table):
        return Answer("No.", "Suits do not matter, and runs such as 5-6-7 are not melds.")
    item = next(item for item in table.items if "sequence" in item.takes)
    return Answer(
        "Yes, in one suit and with no wild cards.",
        f"Cards of one suit may be melded in sequence, with no wild cards. A run of {CANASTA} is a {item.noun}, "
        f"worth {figure(table.rules[item.price])}.",
    )


def _canasta(table: Table) -> Answer:
    size = f"exactly {CANASTA} cards" if table.edition.canastas_close else f"{CANASTA} cards"
    size += " or more" if table.edition.classic_play else ""
    natural, mixed = (table.canasta_kinds[kind].label.lower() for kind in ("natural", "mixed"))
    return Answer(
        f"A meld of {size}.",
        f"A {{canasta}} is a meld of {size}. It is {natural} with no wild cards, and {mixed} with them.",
    )


def _add_to_canasta(table: Table) -> Answer | None:
    if table.edition.canastas_close:
        return Answer("No.", f"A {{canasta}} is closed at {CANASTA} cards.")
    if not table.edition.classic_play:
        return None
    return Answer(
        "Yes.",
        "You may add to a finished canasta. The cards count their points, but earn no second bonus, "
        "and a wild card turns a natural canasta into a mixed one.",
    )


def _second_meld(table: Table) -> Answer | None:
    if not table.edition.one_meld_a_rank:
        return None  # the checks are lenient, but that is not a rule; an edition that has one says so
    return Answer("No.", "A side has one meld of each rank. Further cards of that rank join it.")


QUESTIONS = (
    Question(
        "meld",
        Topic.MELDS,
        "What makes a meld?",
        "how many cards in a meld; meld; need three cards; smallest legal set; meld a pair, two cards; "
        "one natural card and two wild cards",
        Answer(
            f"{SHORTEST_MELD} or more cards of one rank.",
            f"A meld is {SHORTEST_MELD} or more cards of one rank. At least two must be natural cards, not wild.",
        ),
    ),
    Question(
        "wild",
        Topic.MELDS,
        "Which cards are wild?",
        "deuce; joker; wild card; what is a natural card; twos",
        Answer("Jokers and 2s.", "Jokers and 2s are wild, and stand in for natural cards in a meld."),
    ),
    Question(
        "most_wilds",
        Topic.MELDS,
        "How many wild cards may a meld have?",
        "most jokers or deuces in a canasta; limit; three or four wild cards; two kings and two jokers; "
        "more wild cards than natural; outnumber; how many wild cards can I use",
        _most_wilds,
        "Some tables allow only two, or want more natural cards than wild.",
    ),
    Question(
        "wild_meld",
        Topic.MELDS,
        "Can we meld only wild cards?",
        "canasta of all wild cards; canasta of deuces or jokers by themselves, on their own; nothing but; wild canasta",
        _wild_meld,
        "Where tables allow a wild canasta, it usually pays 1,000 or 2,000.",
    ),
    Question(
        "sequence",
        Topic.MELDS,
        "Can I meld a run?",
        "sequence, straight, flush; cards in a row, consecutive; do suits matter; same suit; samba",
        _sequence,
        "Runs are what set Samba and Bolivia apart.",
    ),
    Question(
        "canasta",
        Topic.MELDS,
        "What is a canasta, and when is it natural or mixed?",
        "how many cards make a canasta; seven cards; difference between clean and dirty; canasta; clean; dirty; "
        "clean canasta; dirty canasta",
        _canasta,
        "Most tables square it up with a red card on top if it has no wild cards, and a black one if it has.",
    ),
    Question(
        "add_to_canasta",
        Topic.MELDS,
        "Can I add cards to a finished canasta?",
        "eighth card; more than seven; closed, complete; add a wild card to a natural canasta, does it become mixed",
        _add_to_canasta,
        "Some tables close it at seven cards, or allow only natural cards to be added.",
    ),
    Question(
        "second_meld",
        Topic.MELDS,
        "Can we have two melds of the same rank?",
        "start a second or another meld or canasta of kings; twice; separate; split",
        _second_meld,
        "Some tables allow a second once the first is a canasta.",
    ),
    Question(
        "whose_melds",
        Topic.MELDS,
        "Can I add to my partner's melds, or the other side's?",
        "lay off or play on an opponent's meld; share melds; meld on their cards",
        lambda table: (
            Answer("Your partner's, yes. The other side's, never.", "Partners share melds. Nobody adds to a rival's.")
            if table.has_partners
            else Answer("Only to your own.", "Nobody adds to another player's melds.")
        ),
        classic=True,
    ),
    Question(
        "move",
        Topic.MELDS,
        "Can I move a wild card, or take back a melded card?",
        "swap, replace, exchange, switch or reuse a joker; rearrange melds; change my mind; undo",
        Answer("No.", "A melded card stays where it is. A wild card cannot be swapped out or moved to another meld."),
        "Friendly tables let you rearrange what you laid this turn, until you discard.",
        classic=True,
    ),
)
