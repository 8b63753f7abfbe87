"""Whether a player may take the pile, asking only what matters."""

from collections.abc import Mapping
from typing import NamedTuple

from ..rules.table import Table
from .ruling import Ruling, ruling_on


class Step(NamedTuple):
    key: str
    text: str
    choices: Mapping[str, str]
    help: str = ""


class Decision(NamedTuple):
    may_take: bool | None  # None: no ruling for this edition
    because: str
    ruling: Ruling  # the rule behind it


_YES_NO = {"yes": "Yes", "no": "No"}
TOP = Step(
    "top",
    "What is on top of the pile?",
    {"natural": "A natural card: 4 up to ace", "wild": "A joker or a 2", "black_three": "A black 3"},
)
HOLD = Step(
    "hold",
    "How many of that rank do you hold?",
    {"pair": "Two or more", "one_and_wild": "One, and a wild card", "less": "One with no wild card, or none"},
)
MELDED = Step("melded", "Has your side melded in this hand?", _YES_NO, "Red 3s do not count.")
ENOUGH = Step(
    "enough",
    "Can you reach your initial meld now?",
    _YES_NO,
    "Count the top card and the melds from your hand, but no other card of the pile.",
)
WILD_IN_PILE = Step("wild_in_pile", "Is there a joker or a 2 anywhere in the pile?", _YES_NO)
HAS_MELD = Step("has_meld", "Does your side have a meld of that rank?", _YES_NO)
STEPS = {step.key: step for step in (TOP, HOLD, MELDED, ENOUGH, WILD_IN_PILE, HAS_MELD)}


def walk(table: Table, answers: Mapping[str, str]) -> tuple[dict[str, str], Step | Decision]:
    """The answers that mattered, in the order asked, and then the next question or the decision."""
    used: dict[str, str] = {}
    while isinstance(outcome := _next(table, used), Step) and outcome.key in answers:
        used[outcome.key] = answers[outcome.key]
    return used, outcome


def _next(table: Table, said: Mapping[str, str]) -> Step | Decision:
    def decide(may_take: bool | None, because: str, ruling: str) -> Decision:
        return Decision(may_take, because, ruling_on(ruling, table))

    if not table.edition.classic_play:
        return decide(None, "", "take")
    if "top" not in said:
        return TOP
    if said["top"] == "wild":
        return decide(False, "A wild card is on top.", "wild_on_top")
    if said["top"] == "black_three":
        return decide(False, "A black 3 is on top.", "black_three_on_top")
    if "hold" not in said:
        return HOLD
    pair = said["hold"] == "pair"
    if not pair and table.rules["pile_always_frozen"]:
        return decide(False, "You have no natural pair.", "frozen")
    if "melded" not in said:
        return MELDED
    if said["melded"] == "no":
        if not pair:
            return decide(False, "The pile is frozen against you, and you have no natural pair.", "take_unopened")
        if "enough" not in said:
            return ENOUGH
        if said["enough"] == "no":
            return decide(False, "You have the pair, but not your initial meld.", "open_with_pile")
        return decide(True, "You have a natural pair and your initial meld.", "open_with_pile")
    if pair:
        return decide(True, "Your natural pair takes it, frozen or not.", "take")
    if "wild_in_pile" not in said:
        return WILD_IN_PILE
    if said["wild_in_pile"] == "yes":
        return decide(False, "The wild card freezes it, and you have no natural pair.", "take_frozen")
    if said["hold"] == "one_and_wild":
        return decide(True, "It is not frozen, and you have a matching card and a wild card.", "take_unfrozen")
    if "has_meld" not in said:
        return HAS_MELD
    if said["has_meld"] == "yes":
        return decide(True, "It is not frozen, and the top card joins your meld.", "take_for_meld")
    return decide(False, "You have no meld for the top card, and cannot make one.", "take")
