"""Whether the pack holds all that the sides claim between them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from .cards import BLACK_THREE, CANASTA, NATURAL_RANKS, RED_THREE, rank_name
from .entry import Entry, canastas, points
from .problems import Problem
from .table import Table
from .words import counted, figure, listed

_SORTS = {"wild": "wild card", "natural": "natural card"}


def beyond_the_pack(entries: Sequence[Entry], table: Table) -> Iterator[Problem]:
    taken = list(_cards_taken(entries, table))
    yield from taken
    if not any(problem.field and problem.field.startswith("canastas") for problem in taken):
        yield from _too_many_canastas(entries, table)
    by_value = list(_cards_by_value(entries, table))
    yield from by_value or _card_points(entries, table)


def _cards_taken(entries: Sequence[Entry], table: Table) -> Iterator[Problem]:
    taken: Counter[str] = Counter()
    last: dict[str, tuple[str, int]] = {}
    for side, entry in enumerate(entries):
        for key, item in table.edition.item.items():
            for card, each in item.takes.items() if key in entry else ():
                taken[card] += each * entry[key]
                last[card] = key, side
    for card, count in taken.items():
        if count > (held := table.pack.holds.get(card, count)):
            cards = counted(count, _SORTS.get(card) or rank_name(card))
            verb = "makes" if card in (RED_THREE, BLACK_THREE) else "takes at least"
            yield Problem(f"That {verb} {cards} across the table, and the pack has {held}.", *last[card])


def _too_many_canastas(entries: Sequence[Entry], table: Table) -> Iterator[Problem]:
    made = sum((Counter(canastas(entry)) for entry in entries), Counter[str]())
    kinds, holds = table.canasta_kinds, table.pack.holds
    wild = sum(count for kind, count in made.items() if kinds[kind].takes.get("wild") == CANASTA)
    runs = sum(count for kind, count in made.items() if "sequence" in kinds[kind].takes)
    natural = made.total() - wild - runs - made["mixed"]
    # With four packs or more there are black 3s enough for a canasta of their own.
    of_threes = holds[BLACK_THREE] // CANASTA
    fits = (made.total() - of_threes) * CANASTA <= holds["natural"] + holds["wild"]
    needed = _wilds_needed(max(natural - of_threes, 0), made["mixed"], table) if fits else 0
    if not fits or needed + wild * CANASTA > holds["wild"]:
        side = max(side for side, entry in enumerate(entries) if canastas(entry))
        claimed = listed(kinds[kind].named(count) for kind, count in made.items())
        field = kinds[next(iter(canastas(entries[side])))].key
        yield Problem(f"The pack cannot make {claimed} across the table.", field, side)


def _wilds_needed(natural: int, mixed: int, table: Table) -> float:
    """The fewest wild cards with which the ranks make this many canastas."""
    copies, fewest = table.pack.holds["A"], CANASTA - table.rules["max_wilds"]
    if natural + mixed <= len(NATURAL_RANKS) * (copies // CANASTA):
        return mixed

    @cache
    def needed(ranks: int, natural: int, mixed: int) -> float:
        if not ranks:
            return float("inf") if natural or mixed else 0
        return min(
            max(dirty, (clean + dirty) * CANASTA - copies) + needed(ranks - 1, natural - clean, mixed - dirty)
            for clean in range(min(natural, copies // CANASTA) + 1)
            for dirty in range(min(mixed, (copies - clean * CANASTA) // fewest) + 1)
        )

    return needed(len(NATURAL_RANKS), natural, mixed)


def _cards_by_value(entries: Sequence[Entry], table: Table) -> Iterator[Problem]:
    pack = table.pack
    counts: Counter[int] = Counter()
    last: dict[int, tuple[str, int]] = {}
    for side, entry in enumerate(entries):
        for key in ("melded", "in_hand"):
            for value, count in entry[key].items() if isinstance(entry.get(key), dict) else ():
                counts[int(value)] += count
                last[int(value)] = key, side
    for value, count in counts.items():
        count += _threes_apart(entries, table) if value == pack.values[BLACK_THREE] else 0
        if count > (held := pack.by_value.get(value, 0)):
            cards = f"{counted(count, 'card')} worth {value} ({pack.label(value)})"
            yield Problem(f"That makes {cards} across the table, and the pack has {held}.", *last[value])


def _threes_apart(entries: Sequence[Entry], table: Table) -> int:
    """3s that have a card value but were entered on a row of their own."""
    cards = [BLACK_THREE, RED_THREE] if table.pack.red_threes_are_cards else [BLACK_THREE]
    keys = [item.key for item in table.edition.items if any(card in item.takes for card in cards)]
    return sum(entry.get(key, 0) for entry in entries for key in keys)


def _card_points(entries: Sequence[Entry], table: Table) -> Iterator[Problem]:
    pack = table.pack
    claimed = [
        (abs(points(entry[key])), key, side)
        for side, entry in enumerate(entries)
        for key in ("melded", "in_hand", "net_cards")
        if key in entry
    ]
    total = sum(each for each, _, _ in claimed) + _threes_apart(entries, table) * pack.values[BLACK_THREE]
    if claimed and total > pack.points:
        yield Problem(
            f"That makes {figure(total)} card points across the table, and the pack has {figure(pack.points)}.",
            *max(claimed)[1:],
        )
    for each, key, side in claimed:
        if each % pack.step or (key != "net_cards" and each <= pack.points and not pack.can_add_up_to(each)):
            yield Problem(f"No cards add up to {figure(each)}.", key, side)
