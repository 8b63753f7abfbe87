"""What the pad shows: its rows, and the score so far."""

from collections.abc import Sequence
from typing import NamedTuple

from ...game.cards import BLACK_THREE, RANKS
from ...game.checks.hints import hints
from ...game.match.halves import entries_of, is_blank, side_part
from ...game.problems import Malformed
from ...game.rules.item import SECTIONS, Item, Line
from ...game.rules.table import Table
from ...game.scoring import as_played, hand_lines
from ...game.words import figure
from ..plumbing.forms import Fields
from .form import counted_values, read_answers, read_side


class SoFar(NamedTuple):
    """One side of a dry run."""

    score: int | None  # None while there is nothing to add up
    working: str  # "1,100 bonus + 300 − 45"
    hints: list[str]
    team: tuple[int, ...]  # the sides that share their melds, which are entered under the first
    untouched: bool
    trouble: str  # why it cannot be added up yet


def so_far(fields: Fields, table: Table) -> list[SoFar]:
    """A side that cannot be read yet counts as blank."""
    parts, trouble = read_answers(fields, table), {}
    for side in range(table.seating.sides):
        try:
            parts[side_part(side)] = read_side(fields, side, table)
        except Malformed as refusal:
            parts[side_part(side)], trouble[side] = {}, refusal.problems[0].message
    entries = entries_of(parts, table)
    teams = {side: team for team in table.edition.teams(entries) for side in team}
    noticed = list(hints(entries, table))
    return [
        SoFar(
            None if is_blank(played, table) or side in trouble else sum(line.points for line in lines),
            _working(lines, table),
            [hint.message for hint in noticed if hint.side == side and not is_blank(played, table)],
            teams[side],
            is_blank(entries[side], table),
            trouble.get(side, ""),
        )
        for side, (played, lines) in enumerate(zip(as_played(entries, table), hand_lines(entries, table), strict=True))
    ]


def _working(lines: Sequence[Line], table: Table) -> str:
    keys = {item.key for item in table.items_in_use if item.input == "cards"}
    cards = [line.points for line in lines if line.key in keys]
    rest = [line.points for line in lines if line.key not in keys]
    bonus, penalty = sum(points for points in rest if points > 0), sum(points for points in rest if points < 0)
    terms = [(points, "{}") for points in cards]
    terms = [(points, form) for points, form in [(bonus, "{} bonus"), *terms, (penalty, "{} penalty")] if points]
    if len(terms) < 2:
        return ""
    signed = " ".join(f"{'−' if points < 0 else '+'} {form.format(figure(abs(points)))}" for points, form in terms)
    return signed.removeprefix("+ ")


class Rows(NamedTuple):
    """The pad's rows. The first three blocks share one screen where they fit, and otherwise take two."""

    asked_once: list[Item]
    canastas: list[Item]  # and whatever else this table often scores
    threes_and_out: list[Item]
    cards: list[Item]
    held_apart: list[Item]  # left in hand, at a price of their own
    more: list[tuple[str, list[Item]]]  # under headings
    values: list[int]  # of the cards, highest first
    black_threes: int | None  # the value that those left in hand are counted at; None if they have a row


def rows(fields: Fields, table: Table) -> Rows:
    """What tonight's rules use, and anything else that this hand already holds."""
    held = {name.partition(".")[2] for name, value in fields.items() if value != "0"}
    items = [item for item in table.item_by_key.values() if item in table.items_in_use or item.key in held]
    once = [item for item in items if item.input == "one_side"]
    in_sight = [item for item in items if table.in_sight(item) and item not in once]
    of_the_hand = [item for item in in_sight if item.section == "hand" and item.input != "cards"]
    total, other = table.item_by_key["total"], table.item_by_key["adjustment"]
    folded = [item for item in items if item not in (*once, *in_sight, total, other)]
    sections = [(heading, [item for item in folded if item.section == key]) for key, heading in SECTIONS.items()]
    return Rows(
        once,
        [item for item in in_sight if item.section != "hand"],
        [item for item in of_the_hand if item.sign > 0],
        [item for item in in_sight if item.input == "cards"],
        [item for item in of_the_hand if item.sign < 0],
        [
            ("Added up already?", [total]),
            ("A bonus or a penalty", [other]),
            *(section for section in sections if section[1]),
        ],
        _card_values(fields, table),
        None if table.item_by_key.get("black_threes_held") in table.items_in_use else table.pack.values[BLACK_THREE],
    )


def _card_values(fields: Fields, table: Table) -> list[int]:
    names = (f"s{side}.{key}" for side in range(table.seating.sides) for key in ("melded", "in_hand"))
    held = [int(value) for name in names for value in counted_values(fields, name)][: 4 * len(RANKS)]
    return sorted({*table.pack.by_value, *held}, reverse=True)
