"""An item: one thing a side can score. The pad, the sum, the checks and the CSV all come from these."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..entry import Entry
from ..words import counted

if TYPE_CHECKING:
    from .table import Table


class Line(NamedTuple):
    label: str
    points: int
    key: str = ""  # of the item that it scores


def at_its_price(item: Item, entry: Entry, table: Table) -> Line:
    count = entry[item.key]
    return Line(item.named(count), item.sign * count * table.rules[item.price])


def if_priced(item: Item, table: Table) -> bool:
    return not item.price or bool(table.rules[item.price])


def always(item: Item, table: Table) -> bool:
    return True


@dataclass(frozen=True, eq=False)
class Item:
    key: str
    label: str  # on the pad
    # "one_side" is a flag that at most one side of a hand has, so the pad asks it once.
    input: Literal["count", "flag", "one_side", "choice", "cards", "signed", "text"] = "count"
    noun: str = ""  # in the line-by-line sum
    plural: str = ""
    price: str = ""  # the house rule that says what it is worth
    sign: int = 1
    score: Callable[[Item, Entry, Table], Line] | None = at_its_price
    in_use: Callable[[Item, Table], bool] = if_priced
    choices: Mapping[str, str] = field(default_factory=dict)
    offered: Callable[[str, Table], bool] = lambda choice, table: True
    takes: Mapping[str, int] = field(default_factory=dict)  # cards that each one takes from `Pack.holds`
    among: str = ""  # the field, melded or in hand, in which those cards are counted as well
    most: Callable[[Table], int] | None = None  # for one side, where the pack is not what limits it
    more: bool = False  # folded under "More" on the pad
    alone: bool = False  # when present, it is the side's whole score
    personal: bool = False  # not shared with a partner who keeps their own score

    @property
    def is_bonus(self) -> bool:
        return bool(self.price) and self.sign > 0

    def named(self, count: int) -> str:
        return self.label if self.input == "flag" else counted(count, self.noun, self.plural)
