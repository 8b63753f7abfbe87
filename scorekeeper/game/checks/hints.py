"""What is legal but unusual, so that something was probably forgotten or mistyped. A hint never stops a hand."""

from collections.abc import Iterator, Sequence

from ..entry import Cards, Entry, points
from ..problems import Problem
from ..rules.table import Table
from ..scoring import as_played, what_counts
from ..words import counted, figure
from .slips import entered_twice, uncounted

# Past these, in cards of average value, a figure is more likely to have a digit too many than to be right.
_MELDED = 40
_MELDED_A_CANASTA = 20
_HELD_A_CARD_DEALT = 2.5


def hints(entries: Sequence[Entry], table: Table) -> Iterator[Problem]:
    yield from (swallowed := uncounted(entries, table))
    yield from entered_twice(entries, table)
    played = as_played(entries, table)
    for team in table.edition.teams(entries):
        side, entry = team[0], played[team[0]]
        if special := table.special_hand(entry):
            if not swallowed and (entry.keys() & table.item_by_key.keys()) - what_counts(entry, table).keys():
                yield Problem("A special hand takes the place of cards, canastas and 3s.", special.key, side)
        elif not entry.keys() & {"total", "net_cards"} and not table.edition.scores_nothing(side, entries, table):
            players = len(team) * table.seating.seated_a_side
            found = [*_extra_digits(entry, players, table), *_forgotten(entry, players, table)]
            yield from (Problem(message, field, side) for message, field in found)


def _extra_digits(entry: Entry, players: int, table: Table) -> Iterator[tuple[str, str]]:
    pack, canastas, word = table.pack, table.canasta_count(entry), table.edition.canasta_word
    card = pack.points / max(sum(pack.by_value.values()), 1)
    melded, held = (points(entry.get(key, 0)) for key in ("melded", "in_hand"))
    if melded > card * (_MELDED + _MELDED_A_CANASTA * canastas):
        made = counted(canastas, word) if canastas else f"no {word}"
        yield f"{figure(melded)} is a lot to meld with {made}. Is there a digit too many?", "melded"
    holders = players - ("out" in entry)
    if holders and held > card * _HELD_A_CARD_DEALT * sum(table.stacks) * holders:
        yield f"{figure(held)} is a lot for {counted(holders, 'player')} to hold. Is there a digit too many?", "in_hand"


def _forgotten(entry: Entry, players: int, table: Table) -> Iterator[tuple[str, str]]:
    held_apart = entry.get("red_threes_held", 0) + entry.get("black_threes_held", 0)
    cards = held_apart + sum(_most_cards(entry.get(key, 0), table) for key in ("melded", "in_hand"))
    if "out" not in entry and "in_hand" not in entry and not held_apart:
        yield "No cards in hand, though this side did not go out.", "in_hand"
    elif "out" in entry and "in_hand" in entry and players == 1:
        yield "A player who went out has no cards left in hand.", "in_hand"
    elif cards + table.pack.worthless < (dealt := players * sum(table.stacks)):
        yield f"Fewer cards than the {dealt} dealt to this side. Were some missed?", "melded"


def _most_cards(cards: Cards, table: Table) -> int:
    return cards // min(table.pack.by_value, default=1) if isinstance(cards, int) else sum(cards.values())
