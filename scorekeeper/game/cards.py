"""The pack: how many cards of each rank there are, and what they are worth."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import gcd

from .sums import ZERO, Sums
from .words import counted

CANASTA = 7
SHORTEST_MELD = 3
WILD_RANKS = ("joker", "2")
NATURAL_RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4")
BLACK_THREE = "3"
RED_THREE = "red 3"
RANKS = ("joker", *NATURAL_RANKS, BLACK_THREE, "2")
_NAMES = {"joker": "joker", "A": "ace", "K": "king", "Q": "queen", "J": "jack", BLACK_THREE: "black 3"}
# For after a count, where "14 7s" would read as one number.
_COUNTED = {"wild": "wild card", "natural": "natural card", "2": "two", "5": "five", "7": "seven"}


def rank_name(rank: str) -> str:
    return _NAMES.get(rank, rank)


def cards_named(count: int, card: str) -> str:
    """`card` is any key of `Pack.holds`: "5 wild cards", "3 aces"."""
    return counted(count, _COUNTED.get(card) or rank_name(card))


def sequences(length: int) -> list[tuple[str, ...]]:
    """The ranks of every sequence of this many cards."""
    return [NATURAL_RANKS[top : top + length] for top in range(len(NATURAL_RANKS) - length + 1)]


@dataclass(frozen=True)
class Pack:
    packs: int
    jokers: int
    values: Mapping[str, int]
    red_threes_are_cards: bool  # left in hand, they count like black 3s rather than as a penalty

    @cached_property
    def holds(self) -> dict[str, int]:
        """Cards by rank, and under "wild" and "natural" all the cards of that sort."""
        suits = 4 * self.packs
        return dict.fromkeys(RANKS, suits) | {
            "joker": self.jokers,
            BLACK_THREE: suits // 2,
            RED_THREE: suits // 2,
            "wild": suits + self.jokers,
            "natural": suits * len(NATURAL_RANKS),
        }

    @property
    def size(self) -> int:
        return 52 * self.packs + self.jokers

    @cached_property
    def by_value(self) -> dict[int, int]:
        """How many cards there are of each value, highest value first. Cards worth 0 are never counted."""
        cards: Counter[int] = Counter()
        for rank in RANKS:
            cards[self.values[rank]] += self.holds[rank]
        if self.red_threes_are_cards:
            cards[self.values[BLACK_THREE]] += self.holds[RED_THREE]
        return {value: count for value, count in sorted(cards.items(), reverse=True) if value and count}

    @cached_property
    def worthless(self) -> int:
        """How many cards are worth 0, and so show in no count."""
        cards = self.size - (0 if self.red_threes_are_cards else self.holds[RED_THREE])
        return cards - sum(self.by_value.values())

    @cached_property
    def points(self) -> int:
        return sum(value * count for value, count in self.by_value.items())

    @cached_property
    def step(self) -> int:
        """Every card is worth a multiple of this."""
        return gcd(*self.values.values()) or 1

    @cached_property
    def sums(self) -> Sums:
        """Every number of points that some of the cards come to."""
        sums = ZERO
        for value, count in self.by_value.items():
            sums = sums.plus_any(range(0, value * count + 1, value))
        return sums

    def least_worth(self, card: str) -> int:
        """`card` is a rank, or "wild" for the cheaper of the two."""
        return min(self.values[rank] for rank in (WILD_RANKS if card == "wild" else [card]))

    def ranks_worth(self, value: int) -> list[str]:
        return [rank for rank in RANKS if self.values[rank] == value and self.holds[rank]]

    def label(self, value: int) -> str:
        """The cards of one value, short enough to head a column: "A 2", "K–8"."""
        ranks = self.ranks_worth(value)
        if "4" in ranks and BLACK_THREE in ranks:
            ranks.remove(BLACK_THREE)  # "7–3" would seem to take in red 3s
        runs = [list(run) for inside, run in groupby(RANKS, ranks.__contains__) if inside]
        words = [f"{run[0]}–{run[-1]}" if len(run) > 2 else " ".join(run) for run in runs]
        return " ".join(words).replace("joker", "Joker") or str(value)
