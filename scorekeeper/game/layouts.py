"""Every way that one side can lay out its melds, worked out rank by rank.

Exact where a side has one meld of a rank. Sets of outcomes are integers used as bit sets:
bit `wilds * stride + weight` is set when melds can hold that many wild cards and natural
cards of that total weight. Adding a meld is then one shift.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product

from .cards import BLACK_THREE, CANASTA, NATURAL_RANKS, SHORTEST_MELD
from .melds import canasta_kind, meld_fault, wild_melds_allowed
from .table import Table

Claim = tuple[tuple[str, int], ...]  # canastas by kind
Made = tuple[int, ...]  # how many of each claimed kind are laid so far
_MOST_STEPS = 1500  # Classic's pack is 236 steps of 5; far past that the bit sets get slow


def is_exact(table: Table) -> bool:
    pack = table.pack
    return table.edition.one_meld_a_rank and pack.packs <= 4 and pack.points // pack.step <= _MOST_STEPS


@lru_cache(maxsize=1024)
def possible_points(table: Table, claim: Claim, black_threes: bool) -> int:
    """Bit n is set when melds with exactly these canastas can come to n of the pack's steps."""
    pack, ranked = table.pack, _ranked(table, claim)
    weights = tuple((rank, pack.values[rank] // pack.step) for rank in _ranks(black_threes))
    stride, layouts = _layouts(table, ranked, weights)
    bits = layouts.get(tuple(count for _, count in ranked), 0)
    possible = 0
    for jokers, twos, in_melds in _wild_cards(table, claim):
        naturals = bits >> in_melds * stride & (1 << stride) - 1
        possible |= naturals << (jokers * pack.values["joker"] + twos * pack.values["2"]) // pack.step
    return possible


def counts_possible(table: Table, claim: Claim, black_threes: bool, counts: Mapping[int, int]) -> bool:
    """Whether these cards, counted by value, can all be melded with exactly these canastas."""
    values, ranked = table.pack.values, _ranked(table, claim)
    goal = tuple(count for _, count in ranked)
    for jokers, twos, in_melds in _wild_cards(table, claim):
        naturals = Counter(counts)
        naturals[values["joker"]] -= jokers
        naturals[values["2"]] -= twos
        if min(naturals.values()) >= 0:
            cards = tuple(sorted((+naturals).items(), reverse=True))
            if (goal, in_melds) in _ways(table, ranked, black_threes, cards):
                return True
    return False


def _ranks(black_threes: bool) -> tuple[str, ...]:
    return (*NATURAL_RANKS, BLACK_THREE) if black_threes else NATURAL_RANKS


def _ranked(table: Table, claim: Claim) -> Claim:
    """The claim less its canastas of wild cards alone."""
    return tuple((kind, count) for kind, count in claim if table.canasta_kinds[kind].takes.get("wild") != CANASTA)


def _wild_cards(table: Table, claim: Claim) -> Iterator[tuple[int, int, int]]:
    """Each choice of jokers and 2s, with how many of them are left for melds of a rank."""
    needs: Counter[str] = Counter()
    for kind, count in set(claim) - set(_ranked(table, claim)):
        needs.update({card: count * each for card, each in table.canasta_kinds[kind].takes.items()})
    holds = table.pack.holds
    if needs:
        apart = list(range(needs["wild"], needs["wild"] + 1 if table.edition.canastas_close else holds["wild"] + 1))
    else:
        apart = [0, *range(SHORTEST_MELD, CANASTA)] if wild_melds_allowed(table) else [0]
    jokers, twos = range(needs["joker"], holds["joker"] + 1), range(needs["2"], holds["2"] + 1)
    return ((j, t, j + t - own) for j, t, own in product(jokers, twos, apart) if own <= j + t)


@lru_cache(maxsize=256)
def _melds_of(table: Table, rank: str) -> dict[str, list[tuple[int, int]]]:
    """Every legal meld of a rank as natural and wild cards, by kind of canasta."""
    melds: dict[str, list[tuple[int, int]]] = {}
    for cards in product(range(table.pack.holds[rank] + 1), range(table.rules["max_wilds"] + 1)):
        if not meld_fault(table, rank, *cards):
            melds.setdefault(canasta_kind(table, rank, *cards), []).append(cards)
    return melds


@lru_cache(maxsize=64)
def _layouts(table: Table, claim: Claim, weights: tuple[tuple[str, int], ...]) -> tuple[int, dict[Made, int]]:
    stride = 1 + sum(table.pack.holds[rank] * weight for rank, weight in weights)
    within_pack = (1 << stride * (table.pack.holds["wild"] + 1)) - 1
    layouts = {(0,) * len(claim): 1}
    for rank, weight in weights:
        grown = dict(layouts)
        for (made, bits), (kind, melds) in product(layouts.items(), _melds_of(table, rank).items()):
            after = tuple(count + (kind == claimed) for count, (claimed, _) in zip(made, claim, strict=True))
            if (kind and after == made) or not _within(after, claim):
                continue
            for naturals, wilds in melds:
                grown[after] = grown.get(after, 0) | bits << wilds * stride + naturals * weight & within_pack
        layouts = grown
    return stride, layouts


def _within(made: Made, claim: Claim) -> bool:
    return all(count <= most for count, (_, most) in zip(made, claim, strict=True))


@lru_cache(maxsize=64)
def _ways(table: Table, claim: Claim, black_threes: bool, cards: tuple[tuple[int, int], ...]) -> set[tuple[Made, int]]:
    """The canastas made and wild cards used, for each way of melding all these natural cards."""
    ways = {((0,) * len(claim), 0)}
    most_wilds = table.pack.holds["wild"]
    for value, count in cards:
        ranks = tuple((rank, 1) for rank in _ranks(black_threes) if table.pack.values[rank] == value)
        stride, layouts = _layouts(table, claim, ranks)
        own = [
            (made, wilds)
            for (made, bits), wilds in product(layouts.items(), range(most_wilds + 1))
            if count < stride and bits >> wilds * stride + count & 1
        ]
        ways = {
            (after, wilds + more_wilds)
            for (made, wilds), (more, more_wilds) in product(ways, own)
            if wilds + more_wilds <= most_wilds and _within(after := tuple(map(int.__add__, made, more)), claim)
        }
        if not ways:
            break
    return ways
