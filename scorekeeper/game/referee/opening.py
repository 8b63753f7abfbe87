"""The table of initial melds, and "Is this enough?"."""

from collections import Counter
from typing import NamedTuple

from ..cards import BLACK_THREE, CANASTA, SHORTEST_MELD, rank_name
from ..rules.legal_melds import canasta_kind, meld_fault, sequences_allowed, wild_melds_allowed
from ..rules.table import Table
from ..words import counted, figure
from .laying import Meld, is_run, naturals_of
from .tonight import facts


class Band(NamedTuple):
    """A line of the table of minimums."""

    label: str
    minimum: int
    start: int | None  # the lowest total, or the first hand, that it covers


class Judged(NamedTuple):
    cards: Meld
    points: int
    fault: str = ""
    note: str = ""
    opens: bool = False  # whatever its points


class Opening(NamedTuple):
    melds: list[Judged]
    lacks: str = ""  # what it needs besides the points

    @property
    def points(self) -> int:
        return sum(meld.points for meld in self.melds if not meld.fault)

    def short_of(self, minimum: int) -> int:
        return 0 if any(meld.opens for meld in self.melds) else max(minimum - self.points, 0)

    def is_enough_for(self, minimum: int) -> bool:
        return any(not meld.fault for meld in self.melds) and not self.short_of(minimum) and not self.lacks


def bands(table: Table) -> list[Band]:
    if table.opens_by_hand:
        series = table.rules["initial_melds_by_hand"]
        onward = table.rules["hands"] != len(series)
        return [
            Band(f"Hand {number}" + " and later" * (onward and number == len(series)), minimum, number)
            for number, minimum in enumerate(series, 1)
        ]
    steps = table.rules["initial_melds"]
    ends = [start for start, _ in steps[1:]] + [None]
    return [Band(_span(start, end), minimum, start) for (start, minimum), end in zip(steps, ends, strict=True)]


def _span(start: int | None, end: int | None) -> str:
    if start is None:
        return "Any total" if end is None else f"Below {figure(end)}"
    return f"{figure(start)} and up" if end is None else f"{figure(start)} to {figure(end - 1)}"


def band_of(table: Table, total: int, hand_number: int = 1) -> Band:
    place = hand_number if table.opens_by_hand else total
    return next(band for band in reversed(bands(table)) if band.start is None or place >= band.start)


def judge(melds: list[Meld], table: Table) -> Opening:
    judged = []
    laid: Counter[str] = Counter()
    for meld in filter(None, melds):
        verdict = _judge(meld, table)
        if not verdict.fault:
            if fault := _clash(meld, laid, table):
                verdict = Judged(meld, verdict.points, fault)
            else:
                laid.update(meld)
        judged.append(verdict)
    return Opening(judged, _lacks([meld for meld in judged if not meld.fault], table))


def _lacks(legal: list[Judged], table: Table) -> str:
    if "american" not in facts(table) or any(meld.opens or naturals_of(meld.cards) == meld.cards for meld in legal):
        return ""
    return "One meld must be three or more natural cards, with no wild card."


def _clash(meld: Meld, laid: Counter[str], table: Table) -> str:
    """Why a meld that is legal by itself cannot lie beside those before it."""
    for rank, count in Counter(meld).items():
        if laid[rank] + count > (most := table.pack.holds[rank]):
            return f"The pack has only {counted(most, rank_name(rank))}."
    if table.edition.one_meld_a_rank and any(laid[rank] for rank in naturals_of(meld)):
        return "A side has one meld of each rank."
    return ""


def _judge(meld: Meld, table: Table) -> Judged:
    edition = table.edition
    legal = Judged(meld, sum(table.pack.values[card] for card in meld))
    naturals = naturals_of(meld)
    wilds = len(meld) - len(naturals)
    if len(set(naturals)) > 1:
        fault = _run_fault(meld, table)
        return legal._replace(fault=fault, note="" if fault else "They must all be of one suit.")
    if not naturals and wild_melds_allowed(table):
        # Its length is judged as any meld's is.
        fault, whole = meld_fault(table, "wild", wilds, 0), wilds >= CANASTA
    else:
        rank = (naturals or meld)[0]
        fault = meld_fault(table, rank, len(naturals), wilds)
        whole = canasta_kind(table, rank, len(naturals), wilds) not in ("", "mixed")
    if BLACK_THREE in naturals and edition.melds_black_threes:
        if not table.rules.get("early_black_threes"):
            fault = "Black 3s may be melded only on the turn you go out."
        legal = legal._replace(note="A house rule lets black 3s be melded early.")
    if fault:
        return legal._replace(fault=fault, note="")
    if whole and table.rules.get("canasta_opens"):
        return legal._replace(opens=True, note="A splash: it opens whatever its points.")
    return legal


def _run_fault(meld: Meld, table: Table) -> str:
    if not sequences_allowed(table):
        return "A meld is cards of one rank."
    if naturals_of(meld) != meld:
        return "A run takes no wild cards."
    if not is_run(meld):
        return "A meld is cards of one rank, or a run with no gaps."
    return "" if SHORTEST_MELD <= len(meld) <= CANASTA else f"A run is {SHORTEST_MELD} to {CANASTA} cards."
