"""What things are worth, found by asking the same items that score a hand."""

from ..cards import RANKS, rank_name
from ..entry import CANASTAS, Entry
from ..rules.item import Item, Line
from ..rules.table import Table
from ..words import listed

_EARNED: Entry = {f"{CANASTAS}natural": 2}  # enough for 3s to count plus under any rules


def card_values(table: Table) -> list[Line]:
    pack = table.pack
    lines = []
    for value in pack.by_value:
        ranks = sorted(pack.ranks_worth(value), key=RANKS.index)
        lines.append(Line(listed(map(rank_name, ranks)).capitalize(), value))
    return lines


def prices_of(item: Item, table: Table) -> list[Line]:
    """Empty for an item with no set price, such as the cards melded."""
    score = item.score
    if item.price:
        return [Line((item.noun or item.label).capitalize(), item.sign * table.rules[item.price])]
    if score and item.choices:
        offered = (choice for choice in item.choices if choice != "no" and item.offered(choice, table))
        return [score(item, {item.key: choice}, table) for choice in offered]
    if score and item.takes:
        counts = range(1, min(table.pack.holds[card] for card in item.takes) + 1)
        lines = [score(item, {**_EARNED, item.key: count}, table) for count in counts]
        # One, and then only the numbers that are worth something other than so many ones.
        return [line for count, line in enumerate(lines, 1) if count == 1 or line.points != count * lines[0].points]
    return []


def bonuses_and_penalties(table: Table) -> tuple[list[Line], list[Line]]:
    lines = [line for item in table.items for line in prices_of(item, table)]
    return [line for line in lines if line.points > 0], [line for line in lines if line.points < 0]
