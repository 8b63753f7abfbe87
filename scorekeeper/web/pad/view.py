"""What the pad shows: its rows, and the score so far."""

from collections.abc import Sequence
from typing import NamedTuple

from ...game import limits
from ...game.cards import RANKS
from ...game.checks.hints import hints
from ...game.entry import Entry, points
from ...game.match.pad import is_blank
from ...game.problems import Malformed
from ...game.rules.item import Item, Line
from ...game.rules.table import Table
from ...game.scoring import as_played, hand_lines
from ...game.words import figure
from ..plumbing.forms import Fields
from .form import counted_values, read_side


class SoFar(NamedTuple):
    """One side of a dry run."""

    score: int | None  # None while there is nothing to add up
    working: str  # "1,100 bonus + 300 − 45"
    card_points: dict[str, int]
    hints: list[str]
    shares_with: int | None  # the partner on whose page their melds are entered
    unreadable: bool


def so_far(fields: Fields, table: Table) -> list[SoFar]:
    """A half-filled pad stays quiet: a side that cannot be read yet counts as blank."""
    entries: list[Entry] = [{} for _ in range(table.seating.sides)]
    unreadable = set()
    for side in range(len(entries)):
        try:
            entries[side] = read_side(fields, side, table)
        except Malformed:
            unreadable.add(side)
    leader = {side: team[0] for team in table.edition.teams(entries) for side in team[1:]}
    noticed = list(hints(entries, table))
    cards = [item for item in table.items if item.input == "cards"]
    return [
        SoFar(
            None if is_blank(played, table) else sum(line.points for line in lines),
            _working(lines, cards),
            {item.key: points(entries[side].get(item.key, 0)) for item in cards},
            [hint.message for hint in noticed if hint.side == side and not is_blank(played, table)],
            leader.get(side),
            side in unreadable,
        )
        for side, (played, lines) in enumerate(zip(as_played(entries, table), hand_lines(entries, table), strict=True))
    ]


def _working(lines: Sequence[Line], cards: Sequence[Item]) -> str:
    keys = {item.key for item in cards}
    terms = [line.points for line in lines if line.key in keys]
    if not terms:
        return lines[0].label if len(lines) == 1 else ""
    rest = [line.points for line in lines if line.key not in keys]
    bonus, penalty = sum(points for points in rest if points > 0), -sum(points for points in rest if points < 0)
    words = [f"{figure(bonus)} bonus", *(f"{'−' if term < 0 else '+'} {figure(abs(term))}" for term in terms)]
    return " ".join([*words, f"− {figure(penalty)} penalty"] if penalty else words)


def rows(fields: Fields, table: Table) -> list[Item]:
    """What tonight's rules use, and anything else that this hand already holds."""
    held = {name.partition(".")[2] for name, value in fields.items() if value != "0"}
    return [item for item in table.item.values() if item in table.items or item.key in held]


def card_values(fields: Fields, table: Table) -> list[int]:
    names = (f"s{side}.{key}" for side in range(table.seating.sides) for key in ("melded", "in_hand"))
    held = [int(value) for name in names for value in counted_values(fields, name)][: 4 * len(RANKS)]
    return sorted({*table.pack.by_value, *held}, reverse=True)


def most_of(item: Item, table: Table) -> int:
    """The largest count that one side can have."""
    if item.most:
        return item.most(table)
    return min(
        (table.pack.holds[card] // each for card, each in item.takes.items() if card in table.pack.holds),
        default=limits.COUNT,
    )
