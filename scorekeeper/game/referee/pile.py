"""Whether a player may take the pile, asking only what matters."""

from collections.abc import Mapping
from typing import NamedTuple

from ..rules.table import Table
from ..typed.fields import read_choice
from .ruling import Ruling, ruling_on
from .tonight import facts

_YES_NO = {"yes": "Yes", "no": "No"}


class Prompt(NamedTuple):
    key: str
    text: str
    choices: Mapping[str, str] = _YES_NO
    help: str = ""


class Decision(NamedTuple):
    may_take: bool
    because: str
    ruling: Ruling  # the rule behind it


_NATURAL_OR_WILD = {"natural": "A natural card: 4 up to ace", "wild": "A joker or a 2"}
_TOP = Prompt("top", "What is on top of the pile?", _NATURAL_OR_WILD | {"black_three": "A black 3"})
_TOP_OF_ANY_THREE = _TOP._replace(choices=_NATURAL_OR_WILD | {"black_three": "A 3"})
_TOP_OF_TRAY = _TOP._replace(
    choices=_NATURAL_OR_WILD | {"dead": "A dead card"},
    help="A rank is dead once either side has closed a canasta of it.",
)
_HOLD = Prompt(
    "hold",
    "How many of that rank do you hold?",
    {"pair": "Two or more", "one_and_wild": "One, and a wild card", "less": "One with no wild card, or none"},
)
_HOLD_PAIR = _HOLD._replace(choices={"pair": "Two or more", "less": "One, or none"}, help="Wild cards do not count.")
_MELDED = Prompt("melded", "Has your side melded in this hand?", help="Red 3s do not count.")
_ENOUGH = Prompt(
    "enough",
    "Can you reach your initial meld now?",
    help="Count the top card and the melds from your hand, but no other card of the pile.",
)
_ENOUGH_FROM_HAND = _ENOUGH._replace(
    text="Can you make your initial meld from your hand alone?",
    help="No card of the pile counts, not even the top one.",
)
_ENOUGH_WITH_ALL = _ENOUGH._replace(help="Count your hand and every card that you would take.")
_WILD_IN_PILE = Prompt(
    "wild_in_pile", "Is there a joker or a 2 anywhere in the pile?", help="A red 3 turned up at the start counts too."
)
_HAS_MELD = Prompt("has_meld", "Does your side have a meld of that rank?")
_HAS_SHORT_MELD = _HAS_MELD._replace(
    text="Does the top card join one of your melds or runs?",
    help="It must have fewer than seven cards, and the card must fit with no help from your hand.",
)
_LONG_MELD = Prompt(
    "long_meld", "Does your side's meld of that rank have five or more cards?", help="If there is none, say no."
)
_CAN_DISCARD = Prompt(
    "can_discard",
    "Will you have a card that you may discard?",
    help="The tray will be empty, so it cannot be a 7, an ace or a dead card.",
)


class _Unanswered(Exception):
    def __init__(self, step: Prompt) -> None:
        self.step = step


class _Walk:
    """Each rule asks for what it needs. The first question with no answer yet stops the walk."""

    def __init__(self, table: Table, answers: Mapping[str, str]) -> None:
        self.table, self.facts, self.answers = table, facts(table), answers
        self.said: list[tuple[Prompt, str]] = []

    def ask(self, step: Prompt) -> str:
        if step.key not in self.answers:
            raise _Unanswered(step)
        self.said.append((step, read_choice(self.answers[step.key], step.choices)))
        return self.answers[step.key]

    def decide(self, may_take: bool, because: str, ruling: str) -> Decision:
        return Decision(may_take, because, ruling_on(ruling, self.table))

    def decision(self) -> Decision:
        never_laid = "red_threes_need=never" in self.facts
        match self.ask(_TOP_OF_TRAY if "american" in self.facts else _TOP_OF_ANY_THREE if never_laid else _TOP):
            case "wild":
                return self.decide(False, "A wild card is on top.", "wild_on_top")
            case "black_three":
                return self.decide(False, "A 3 is on top.", "black_three_on_top")
            case "dead":
                return self.decide(False, "A dead card is on top.", "take_for_canasta")
        hold = self.ask(_HOLD_PAIR if self.facts & {"pair_only", "samba"} else _HOLD)
        if hold == "pair" or (hold == "one_and_wild" and "pile_with_wild" in self.facts):
            return self.with_the_cards()
        if "pair_only" in self.facts:
            return self.decide(False, "You have no natural pair.", "take")
        if "pile_with_wild" in self.facts:
            return self.decide(False, "You have no pair, and no matching card with a wild card.", "take")
        return self.if_not_frozen(hold)

    def with_the_cards(self) -> Decision:
        opening = self.ask(_MELDED) == "no"
        from_hand, with_all = "opens_from_hand" in self.facts, "pile_counts_to_open" in self.facts
        if opening and self.ask(_ENOUGH_FROM_HAND if from_hand else _ENOUGH_WITH_ALL if with_all else _ENOUGH) == "no":
            return self.decide(False, "You hold the cards for it, but not your initial meld.", "open_with_pile")
        if "american" in self.facts:
            if self.ask(_LONG_MELD) == "yes":
                return self.decide(False, "Three more cards would take your meld past seven.", "pile_barred")
            if self.ask(_CAN_DISCARD) == "no":
                return self.decide(False, "You would have no legal discard.", "pile_barred")
        if opening:
            return self.decide(True, "You hold the cards for it, and your initial meld.", "take_unopened")
        return self.decide(True, "You hold the cards for it. Meld them with the top card.", "take_all")

    def if_not_frozen(self, hold: str) -> Decision:
        if self.ask(_MELDED) == "no":
            return self.decide(False, "The pile is frozen against you, and you have no natural pair.", "take_unopened")
        if self.ask(_WILD_IN_PILE) == "yes":
            return self.decide(False, "The pile is frozen, and you have no natural pair.", "take_frozen")
        if hold == "one_and_wild":
            return self.decide(True, "It is not frozen, and you have a matching card and a wild card.", "take_unfrozen")
        if self.ask(_HAS_SHORT_MELD if "samba" in self.facts else _HAS_MELD) == "yes":
            return self.decide(True, "It is not frozen, and the top card joins your meld.", "take_for_meld")
        return self.decide(False, "You have no meld for the top card, and cannot make one.", "take")


def walk(table: Table, answers: Mapping[str, str]) -> tuple[list[tuple[Prompt, str]], Prompt | Decision]:
    """The answers that mattered, in the order asked, and then the next question or the decision."""
    walked = _Walk(table, answers)
    try:
        return walked.said, walked.decision()
    except _Unanswered as next_question:
        return walked.said, next_question.step
