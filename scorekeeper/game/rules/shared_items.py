"""The items that more than one edition scores."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ..cards import BLACK_THREE, CANASTA, RED_THREE
from ..entry import CANASTAS, Entry, canasta_count, has_melded, points
from .item import Item, Line, always

if TYPE_CHECKING:
    from .table import Table


def canasta(kind: str, label: str, noun: str, takes: dict[str, int], more: bool = False) -> Item:
    return Item(CANASTAS + kind, label, noun=noun, price=f"{kind}_canasta", takes=takes, more=more)


def _red_threes(item: Item, entry: Entry, table: Table) -> Line:
    count, rules = entry[item.key], table.rules
    need = rules["red_threes_need"]
    if need == "never":
        return Line(item.named(count), -count * rules["red_three_held"])
    worth = rules.get("five_red_threes", count * rules["red_three"]) if count == 5 else count * rules["red_three"]
    cost = worth
    if count == table.pack.holds[RED_THREE]:
        worth = worth if rules["all_red_threes"] is None else rules["all_red_threes"]
        cost = worth if rules["all_red_threes_penalty"] is None else rules["all_red_threes_penalty"]
    if need == "meld" and not has_melded(entry):
        return Line(f"{item.named(count)}, with nothing melded", -cost)
    if need == "canasta" and not canasta_count(entry):
        return Line(f"{item.named(count)}, with no canasta", -cost)
    if need == "two_canastas" and canasta_count(entry) < 2:
        return Line(f"{item.named(count)}, short of two canastas", -cost)
    return Line(item.named(count), worth)


def _going_out(item: Item, entry: Entry, table: Table) -> Line:
    if entry[item.key] == "concealed" and "concealed" in table.rules:
        return Line("Going out concealed", table.rules["concealed"])
    return Line("Going out", table.rules["going_out"])


def card_points(item: Item, entry: Entry, table: Table) -> Line:
    return Line(item.noun, item.sign * points(entry[item.key]))


def _black_threes_held(item: Item, entry: Entry, table: Table) -> Line:
    count = entry[item.key]
    return Line(item.named(count), -count * (table.rules[item.price] or table.pack.values[BLACK_THREE]))


def _as_written(item: Item, entry: Entry, table: Table) -> Line:
    return Line(item.noun, entry[item.key])


# These two are played even where they earn no bonus: going out needs them.
NATURAL = replace(canasta("natural", "Natural", "natural canasta", {"natural": CANASTA}), in_use=always)
MIXED = replace(canasta("mixed", "Mixed", "mixed canasta", {"wild": 1}), in_use=always)
WILD = canasta("wild", "Wild", "wild canasta", {"wild": CANASTA})
RED_THREES = Item(
    "red_threes",
    "Red 3s",
    noun="red 3",
    score=_red_threes,
    in_use=lambda item, table: table.rules["red_threes_need"] != "never",
    takes={RED_THREE: 1},
    personal=True,
)
OUT = Item(
    "out",
    "Out",
    "choice",
    score=_going_out,
    choices={"no": "No", "out": "Out", "concealed": "Concealed"},
    offered=lambda choice, table: choice != "concealed" or "concealed" in table.rules,
)
MELDED = Item("melded", "Melded", "cards", noun="Cards melded", score=card_points)
IN_HAND = Item("in_hand", "In hand", "cards", noun="Cards in hand", sign=-1, score=card_points)
RED_THREES_HELD = Item(
    "red_threes_held",
    "Red 3s in hand",
    noun="red 3 left in hand",
    plural="red 3s left in hand",
    price="red_three_held",
    sign=-1,
    takes={RED_THREE: 1},
    more=True,
    personal=True,
)
BLACK_THREES_HELD = Item(
    "black_threes_held",
    "Black 3s in hand",
    noun="black 3 left in hand",
    plural="black 3s left in hand",
    price="black_three_held",
    sign=-1,
    score=_black_threes_held,
    takes={BLACK_THREE: 1},
    more=True,
)
PERFECT_CUT = Item("perfect_cut", "Perfect cut", "flag", price="perfect_cut", more=True)
PENALTIES = (
    Item(
        "penalties.against_partner",
        "Ignored partner's answer",
        "flag",
        price="against_partner",
        sign=-1,
        in_use=lambda item, table: bool(table.rules[item.price]) and table.has_partners,
        more=True,
    ),
    Item(
        "penalties.false_pickup",
        "Took a discard with no use for it",
        noun="discard wrongly taken",
        plural="discards wrongly taken",
        price="false_pickup",
        sign=-1,
        more=True,
    ),
)
# The rest of a hand, wherever red 3s are a bonus as they are in Classic.
AFTER_CANASTAS = (RED_THREES, OUT, MELDED, IN_HAND, RED_THREES_HELD, BLACK_THREES_HELD)
# Every edition ends with these.
BY_HAND = (
    Item(
        "adjustment",
        "Other penalty or bonus",
        "signed",
        noun="Adjustment",
        sign=-1,
        score=_as_written,
        more=True,
    ),
    Item("note", "Note", "text", score=None, in_use=always, more=True, personal=True),
    Item("net_cards", "Net card count", "signed", noun="Cards melded less held", score=_as_written, more=True),
    Item(
        "total",
        "Just the total",
        "signed",
        noun="Total, as written",
        score=_as_written,
        more=True,
        alone=True,
    ),
)
