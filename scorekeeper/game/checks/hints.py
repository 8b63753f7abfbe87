"""What is legal but unusual, so that something was probably forgotten. A hint never stops a hand."""

from collections.abc import Iterator, Sequence

from ..entry import Cards, Entry
from ..problems import Problem
from ..rules.table import Table
from ..scoring import as_played
from .hand import what_counts


def hints(entries: Sequence[Entry], table: Table) -> Iterator[Problem]:
    played = as_played(entries, table)
    for team in table.edition.teams(entries):
        side, entry = team[0], played[team[0]]
        if "special_hand" in entry and what_counts(entry, table) != entry:
            yield Problem("A special hand scores its own value, and nothing else counts.", "special_hand", side)
        if entry.keys() & {"total", "net_cards", "special_hand"} or table.edition.scores_nothing(side, entries, table):
            continue
        seating = table.seating
        players = len(team) * (seating.players // seating.sides)
        held_apart = entry.get("red_threes_held", 0) + entry.get("black_threes_held", 0)
        cards = held_apart + sum(_most_cards(entry.get(key, 0), table) for key in ("melded", "in_hand"))
        if "out" not in entry and "in_hand" not in entry and not held_apart:
            yield Problem("No cards in hand, though this side did not go out.", "in_hand", side)
        elif "out" in entry and "in_hand" in entry and players == 1:
            yield Problem("A player who went out has no cards left in hand.", "in_hand", side)
        elif cards < (dealt := players * table.deal * table.edition.hands_dealt):
            yield Problem(f"Fewer cards than the {dealt} dealt to this side. Were some missed?", "melded", side)


def _most_cards(cards: Cards, table: Table) -> int:
    return cards // min(table.pack.by_value) if isinstance(cards, int) else sum(cards.values())
