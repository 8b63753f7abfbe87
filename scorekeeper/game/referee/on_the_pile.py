"""Questions about the discard pile. Every answer is Classic's."""

from collections.abc import Callable
from functools import partial

from ..rules.question import Answer, Question, Topic
from ..rules.table import Table

_on_the_pile = partial(Question, topic=Topic.PILE, classic=True)
_ALWAYS = "Many tables keep the pile always frozen, so that it takes a natural pair every time."
_PAIR_ALWAYS = "The pile is always frozen, so taking it always needs a natural pair from your hand."


def _unless_always_frozen(usual: Answer, verdict: str) -> Callable[[Table], Answer]:
    return lambda table: Answer(verdict, _PAIR_ALWAYS) if table.rules["pile_always_frozen"] else usual


def _black_three_on_top(table: Table) -> Answer:
    if table.rules["black_three_freezes"]:
        return Answer(
            "No. It freezes the pile completely until it is covered.",
            "A black 3 on top freezes the pile completely. Once it is covered, it freezes nothing.",
        )
    return Answer(
        "No. It stops the next player.",
        "A black 3 on top stops the next player taking the pile. Once it is covered, it has no effect.",
    )


def _false_pickup(table: Table) -> Answer:
    if not table.rules["false_pickup"]:
        return Answer("Put it back. There is no penalty.", "A top card taken with no legal use for it goes back.")
    return Answer("It costs {false_pickup}.", "Taking the top card with no legal use for it costs {false_pickup}.")


QUESTIONS = (
    _on_the_pile(
        "take",
        text="When can I take the pile, and must I take all of it?",
        words="the pile; taking the pile; whole pile or just the top card; only part; keep it in my hand",
        answer=Answer(
            "When you can meld its top card at once. Then you take it all.",
            "To take the pile you must meld its top card at once. All the rest then goes into your hand.",
        ),
        variant=_ALWAYS,
    ),
    _on_the_pile(
        "frozen",
        text="When is the pile frozen?",
        words="frozen; frozen pile; a joker or deuce buried in the pile; for both sides; sideways",
        answer=_unless_always_frozen(
            Answer(
                "When it holds a wild card, or your side has not melded.",
                "The pile is frozen for everyone while it holds a joker or a 2, "
                "and it is frozen against a side that has not melded yet.",
            ),
            "Always.",
        ),
        variant=_ALWAYS,
    ),
    _on_the_pile(
        "take_frozen",
        text="How do I take a frozen pile?",
        words="what do I need when it is frozen; natural pair; two matching cards, two kings; "
        "use a wild card on a frozen pile",
        answer=Answer(
            "Only with a natural pair from your hand.",
            "A frozen pile can be taken only with two natural cards from your hand that match the top card.",
        ),
        variant=_ALWAYS,
    ),
    _on_the_pile(
        "take_unfrozen",
        text="Can I take an unfrozen pile with one matching card and a wild card?",
        words="take the pile with a joker or deuce and a single natural card; one king and a deuce; "
        "use a joker to take the pile; do I need a pair; unfrozen",
        answer=_unless_always_frozen(
            Answer(
                "Yes.",
                "A pile that is not frozen can be taken with a natural pair, "
                "or with one matching natural card and a wild card.",
            ),
            "No. You need a natural pair, always.",
        ),
        variant=_ALWAYS,
    ),
    _on_the_pile(
        "take_for_meld",
        text="Can I take the pile when the top card matches one of our melds?",
        words="add the discard to an existing meld or canasta already on the table",
        answer=_unless_always_frozen(
            Answer(
                "Yes, unless it is frozen.",
                "A pile that is not frozen can also be taken when its top card matches one of your side's melds.",
            ),
            "Only if you also hold a natural pair.",
        ),
        variant="Some tables forbid it once that meld is a canasta. Many keep the pile always frozen.",
    ),
    _on_the_pile(
        "take_unopened",
        text="Can I take the pile before we have melded?",
        words="take the pile without opening, not opened yet; on my first turn",
        answer=Answer(
            "Only with a natural pair, and only if you reach your minimum.",
            "Until your side has melded, taking the pile needs a natural pair and your initial meld in the same turn.",
        ),
        variant="Some tables make you open from your hand before you touch the pile.",
        in_rules=False,
    ),
    _on_the_pile(
        "wild_on_top",
        text="Can I take the pile with a joker or 2 on top?",
        words="wild card on top; take a discarded deuce",
        answer=Answer("No, never.", "Nobody can take the pile while a joker or a 2 is on top, whatever they hold."),
    ),
    _on_the_pile(
        "black_three_on_top",
        text="Can I take the pile with a black 3 on top?",
        words="does a black 3 freeze, block or stop the pile; discard a black 3; black 3; stop card",
        answer=_black_three_on_top,
        variant="Some tables say it freezes the pile completely until it is covered. The play is the same.",
    ),
    _on_the_pile(
        "thaw",
        text="How long does the pile stay frozen?",
        words="unfreeze, thaw; still frozen after the wild card is covered; freeze ends, lasts",
        answer=_unless_always_frozen(
            Answer("Until somebody takes it.", "Covering a wild card does not thaw the pile. Only taking it does."),
            "All the time.",
        ),
        variant=_ALWAYS,
    ),
    _on_the_pile(
        "look",
        text="May I look through the pile?",
        words="peek, see, check, search or spread the discards",
        answer=Answer("No.", "Only the top card is on view. Remembering the rest is part of the game."),
        variant="Friendly tables let anyone look.",
        in_rules=False,
    ),
    _on_the_pile(
        "false_pickup",
        text="What if I take the top card and cannot use it?",
        words="penalty for taking the pile by mistake, by accident, wrongly, illegally",
        answer=_false_pickup,
        variant="Friendly tables put it back with no penalty.",
        in_rules=False,
    ),
)
