"""The cards that a player taps, sorted into melds. In an address they read 6-6-6_K-K-K-2."""

from .. import limits
from ..cards import CANASTA, NATURAL_RANKS, RANKS, SHORTEST_MELD, WILD_RANKS
from ..problems import Malformed
from ..rules.legal_melds import sequences_allowed, wild_melds_allowed
from ..rules.table import Table
from ..typed.fields import read_choice

Meld = list[str]


def read_melds(text: str) -> list[Meld]:
    """The last is the one being laid, and may be empty."""
    if text.count("-") + text.count("_") > limits.CARDS_LAID:
        raise _too_many()
    *done, last = text.split("_")
    parts = [*filter(None, done), last]
    return [[read_choice(card, RANKS) for card in part.split("-")] if part else [] for part in parts]


def written(melds: list[Meld]) -> str:
    return "_".join("-".join(meld) for meld in melds)


def naturals_of(meld: Meld) -> list[str]:
    return [card for card in meld if card not in WILD_RANKS]


def is_run(ranks: list[str]) -> bool:
    places = sorted(NATURAL_RANKS.index(rank) for rank in ranks if rank in NATURAL_RANKS)
    return bool(places) and places == list(range(places[0], places[0] + len(ranks)))


def after_tap(melds: list[Meld], tap: str, table: Table) -> list[Meld]:
    """A card of a new rank starts a new meld by itself, which saves a tap on "Next meld"."""
    *done, last = melds
    match read_choice(tap, (*RANKS, "next", "undo", "clear")):
        case "clear":
            return [[]]
        case "next":
            return [*melds, []] if last else melds
        case "undo":
            return [*done, last[:-1]] if last[1:] else done or [[]]
    if sum(map(len, melds)) >= limits.CARDS_LAID:
        raise _too_many()
    if last and _belongs(tap, last, table):
        return [*done, [*last, tap]]
    melds = [meld for meld in melds if meld]
    if table.edition.one_meld_a_rank and tap not in WILD_RANKS:
        for place, meld in enumerate(melds):
            if tap in meld:
                return [*melds[:place], *melds[place + 1 :], [*meld, tap]]
    return [*melds, [tap]]


def _belongs(card: str, meld: Meld, table: Table) -> bool:
    naturals = naturals_of(meld)
    if card in WILD_RANKS:
        return True
    if not naturals:
        return len(meld) < SHORTEST_MELD or not wild_melds_allowed(table)
    return set(naturals) == {card} or (sequences_allowed(table) and len(meld) < CANASTA and is_run([*meld, card]))


def _too_many() -> Malformed:
    return Malformed(f"At most {limits.CARDS_LAID} cards can be counted at once.")
