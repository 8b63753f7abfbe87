"""Whether one side's melded cards can make the canastas it claims."""

from bisect import bisect

from .cards import BLACK_THREE, CANASTA, NATURAL_RANKS, SHORTEST_MELD, WILD_RANKS
from .entry import Entry, canastas, points
from .item import Item
from .layouts import counts_possible, is_exact, possible_points
from .melds import sequences_allowed, wild_melds_allowed
from .table import Table
from .words import counted, figure, listed


def melds_fault(entry: Entry, table: Table) -> str:
    """Why no legal set of melds gives this entry. Empty if one does."""
    made, melded = canastas(entry), entry.get("melded", 0)
    claimed = listed(table.canasta_kinds[kind].named(count) for kind, count in made.items())
    claimed = claimed or f"no {table.edition.canasta_word}"
    if not melded:
        return f"Enter the cards melded, counting those in {claimed}." if made else ""
    claim = tuple(made.items())
    black_threes = "out" in entry or table.rules.get("early_black_threes", False)
    if isinstance(melded, dict):
        counts = {int(value): count for value, count in melded.items()}
        if fault := _counts_fault(counts, made, claimed, table):
            return fault
        if is_exact(table) and not counts_possible(table, claim, black_threes, counts):
            return f"These cards cannot all be in legal melds with {claimed}."
    total, step = points(melded), table.pack.step
    if not is_exact(table):
        least = sum(_cheapest(table.canasta_kinds[kind], table) * count for kind, count in claim)
        return _too_few(total, least or SHORTEST_MELD * min(table.pack.by_value), claimed)
    possible = possible_points(table, claim, black_threes)
    if possible >> total // step & 1:
        return ""
    sums = [steps * step for steps in range(1, possible.bit_length()) if possible >> steps & 1]
    if not sums:
        return f"One side cannot make {claimed}: it has one meld of each rank."
    if total > sums[-1]:
        return f"With {claimed}, melds come to at most {figure(sums[-1])}, not {figure(total)}."
    above = bisect(sums, total)
    nearest = listed(map(figure, sums[above - 1 : above + 1]))
    return _too_few(total, sums[0], claimed) or f"With {claimed}, melds can come to {nearest} but not {figure(total)}."


def _too_few(total: int, least: int, claimed: str) -> str:
    return f"With {claimed}, melds come to at least {figure(least)}, not {figure(total)}." if total < least else ""


def _cheapest(kind: Item, table: Table) -> int:
    values = table.pack.values
    natural = min(values[rank] for rank in (*NATURAL_RANKS, BLACK_THREE))
    wild = min(values[rank] for rank in WILD_RANKS)
    if "sequence" in kind.takes:
        runs = [NATURAL_RANKS[top : top + CANASTA] for top in range(len(NATURAL_RANKS) - CANASTA + 1)]
        return min(sum(values[rank] for rank in run) for run in runs)
    if rank := next((rank for rank in NATURAL_RANKS if rank in kind.takes), None):
        return CANASTA * values[rank]
    fewest = kind.takes.get("wild", 0)
    most = max(fewest, table.rules["max_wilds"]) if fewest else 0
    return min(wilds * wild + (CANASTA - wilds) * natural for wilds in (fewest, most))


def _counts_fault(counts: dict[int, int], made: dict[str, int], claimed: str, table: Table) -> str:
    """The causes that a player can see at a glance, in any edition."""
    values, kinds = table.pack.values, table.canasta_kinds
    cards = sum(counts.values())
    if cards < SHORTEST_MELD:
        return f"A meld needs at least {SHORTEST_MELD} cards, not {cards}."
    if cards < (least := CANASTA * sum(made.values())):
        return f"It takes at least {least} cards to make {claimed}, not {cards}."
    wild_values = {values[rank] for rank in WILD_RANKS}
    wilds = sum(kinds[kind].takes.get("wild", 0) * count for kind, count in made.items())
    if wilds > sum(counts.get(value, 0) for value in wild_values):
        return f"It takes at least {counted(wilds, 'wild card')} to make {claimed}. Count the jokers and 2s."
    natural_values = {values[rank] for rank in (*NATURAL_RANKS, BLACK_THREE)}
    naturals = {value: count for value, count in counts.items() if value in natural_values}
    pure = sum(count for kind, count in made.items() if not kinds[kind].takes.keys() & {"wild", "sequence"})
    if pure > sum(count // CANASTA for count in naturals.values()):
        return f"Each {kinds['natural'].noun} needs {CANASTA} natural cards of one value."
    if sum(naturals.values()) < 2 and not wild_melds_allowed(table):
        return "A meld needs at least two natural cards."
    single = [value for value, count in naturals.items() if count == 1 and value not in wild_values]
    if single and not sequences_allowed(table):
        return f"One card worth {single[0]} cannot be melded: a meld needs two natural cards of a rank."
    return ""
