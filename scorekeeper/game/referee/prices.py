"""What things are worth, found by asking the same items that score a hand."""

from collections.abc import Iterable
from itertools import pairwise

from ..cards import RANKS, rank_name
from ..entry import CANASTAS, Entry
from ..rules.item import Item, Line
from ..rules.table import Table
from ..words import figure, listed

_EARNED: Entry = {f"{CANASTAS}natural": 2}  # enough for 3s to count plus under any rules


def card_values(table: Table) -> list[Line]:
    pack = table.pack
    values = sorted({pack.values[rank] for rank in RANKS if pack.holds[rank]}, reverse=True)
    return [Line(listed(map(rank_name, pack.ranks_worth(value))).capitalize(), value) for value in values]


def canasta_kinds(table: Table) -> list[Item]:
    return [item for item in table.items_in_use if item.made_of]


def in_words(kinds: Iterable[Item], table: Table) -> str:
    """As in "500 for a natural canasta and 300 for a mixed canasta"."""
    return listed(
        f"{figure(kind.worth(table))} for “{kind.label}”"
        if kind.own
        else f"{figure(kind.worth(table))} for a {kind.noun}"
        for kind in kinds
    )


def special_hands(table: Table) -> list[Line]:
    """Those that are played tonight, by name."""
    lines = []
    for item in table.special_hands:
        if item.own:
            lines.append(Line(item.label, item.worth(table)))
        lines += (Line(item.choices[choice], line.points) for choice, line in _choices(item, table).items())
    return lines


def for_so_many(item: Item, count: int, table: Table) -> Line:
    """Of something that is priced by the number of them, as 3s are."""
    assert item.score
    return item.score(item, {**_EARNED, item.key: count}, table)


def _choices(item: Item, table: Table) -> dict[str, Line]:
    offered = (choice for choice in item.choices if choice != "no" and item.offered(choice, table))
    return {choice: item.score(item, {item.key: choice}, table) for choice in offered if item.score}


def prices_of(item: Item, table: Table) -> list[Line]:
    """Empty for an item with no set price, such as the cards melded."""
    if item.own or item.price:
        return [Line(item.label if item.own else (item.noun or item.label).capitalize(), item.worth(table))]
    if item.score and item.takes:
        lines = [for_so_many(item, count, table) for count in range(1, item.at_most(table) + 1)]
        # One, and then only the numbers that are worth something other than one more than the last.
        return [lines[0], *(line for last, line in pairwise(lines) if line.points != last.points + lines[0].points)]
    return list(_choices(item, table).values())


def bonuses_and_penalties(table: Table) -> tuple[list[Line], list[Line]]:
    lines = [line for item in table.items_in_use for line in prices_of(item, table)]
    return [line for line in lines if line.points > 0], [line for line in lines if line.points < 0]
