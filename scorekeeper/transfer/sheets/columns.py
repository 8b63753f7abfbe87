"""What each column seems to hold, from its heading and its cells. In any doubt it is unknown, and so is asked about."""

import re
from collections import Counter

from ...game import limits
from ..dates import date_in
from ..headings import is_nobody, plain, players_in, role_and_owner, role_of, without_side_word
from .roles import COLUMN_ROLES, UNKNOWN, Role, are_not_points, number_in

_SCORES, _NAMES = ("", "score", "part", "minus"), ("side", "player", "winner", "loser")


class _Column:
    def __init__(self, heading: str, cells: list[str]) -> None:
        self.heading, self.cells = heading, [cell for cell in cells if cell and cell != heading]
        self.figures = [number_in(cell) for cell in cells]  # row by row
        self.numbers = [each for each in self.figures if each is not None]
        self.kind, self.owner = role_and_owner(heading)
        self.numeric = 2 * len(self.numbers) - (self.kind in _NAMES) >= len(self.cells) > 0
        self.key = without_side_word(self.owner or heading)
        self.role = Role(UNKNOWN if self.cells else "ignore")

    @property
    def in_fives(self) -> bool:
        """Every card and bonus is worth a multiple of five."""
        return 2 * sum(bool(each % 5) for each in self.numbers) <= len(self.numbers)


def guess_columns(headings: list[str], sample: list[list[str]]) -> list[Role]:
    columns = [_Column(heading, [cells[at] for cells in sample]) for at, heading in enumerate(headings)]
    for column in (columns[at] for at in hands_across(headings)):
        column.kind = "across"
    for column in columns:
        column.kind = _kind(column, [each.kind for each in columns])
        if column.kind in COLUMN_ROLES and (column.cells or column.kind == "across"):
            twice = column.kind not in ("note", "player", "across") and Role(column.kind) in (c.role for c in columns)
            column.role = Role(UNKNOWN if twice else column.kind)
    scores = [each for each in columns if each.numeric and each.kind in _SCORES]
    names = [each for each in columns if each.cells and each.kind in _NAMES]
    words = [each for each in columns if each.cells and not each.kind and not each.numeric]
    plain_names = [each for each in names if each.kind in ("side", "player") and role_of(each.heading)]
    repeated = len({each.heading for each in plain_names}) < len(plain_names)
    unowned = {each.heading for each in scores if each.kind and not each.owner}
    one_side = sum(each.in_fives for each in scores) <= 1 or len(unowned) == len(scores)
    naming = [each for each in names if each.kind != "winner"] or words[:1]
    if "across" in (each.kind for each in columns) or (plain_names and not repeated) or (one_side and naming):
        _a_row_a_side(columns, naming, scores)
    else:
        _a_column_a_side(columns, names, scores)
    return [column.role for column in columns]


def hands_across(headings: list[str]) -> list[int]:
    """The columns headed Hand 1, Hand 2 and so on, or just 1, 2 and so on, in any order."""
    labels = {at: found for at, each in enumerate(headings) if (found := re.fullmatch(r"(\D*)(\d{1,3})", each))}
    hands = {
        at: int(found[2]) for at, found in labels.items() if role_of(found[1]) == "hand" or plain(found[1]) in "rh"
    }
    counts_up = sorted(hands.values()) == list(range(1, len(hands) + 1))
    return list(hands) if counts_up and len(hands) > 1 and 0 not in hands else []


def _kind(column: _Column, kinds: list[str]) -> str:
    kind, first = column.kind, list(dict.fromkeys(column.numbers[:6]))[:3]
    if kind == "number" or (not kind and column.numeric and first in ([1], [1, 2], [1, 2, 3])):
        counts_rows = len(set(column.numbers)) == len(column.numbers) and {"side", "player"} & set(kinds)
        return "other" if counts_rows or first[:1] == [0] or {"hand", "match", "across"} & set(kinds) else "hand"
    if column.numeric:
        as_points = max(map(abs, column.numbers)) > 100
        doubtful = kind == "part" and (are_not_points(column.numbers, kind) or not column.in_fives)
        return "other" if doubtful else "" if kind in _NAMES and as_points else kind
    return _kind_of_words(column) if kind in ("", "hand") and column.cells else kind


def _kind_of_words(column: _Column) -> str:
    numbered = Counter(role_of(cell.rstrip("0123456789")) for cell in column.cells if cell[-1].isdigit())
    labels = Counter(map(role_of, column.cells))
    if not column.kind and is_nobody(column.heading):
        return "side"
    if numbered["hand"] or (column.kind and column.numbers):
        return "hand"
    if labels["part"] or labels.total() == labels["total"] + labels["winner"] + labels["start"] + labels["other"]:
        return "label"
    return column.kind or (
        "match" if numbered["match"] else "date" if not column.heading and date_in(column.cells[0]) else ""
    )


def _add_up(own: list[_Column], side: int) -> None:
    """A side's whole score, or else its parts. Where they agree, the whole is there to check the parts."""
    whole, parts = ([each for each in own if (each.kind in ("", "score")) is wanted] for wanted in (True, False))
    signed = ([-abs(n or 0) if each.kind == "minus" else n or 0 for n in each.figures] for each in parts)
    sums = [sum(row) for row in zip(*signed, strict=True)]
    if whole and sums != [each or 0 for each in whole[0].figures]:
        whole[0].role = Role("score", side)
        return
    for column in parts + whole[:1]:
        column.role = Role({"part": "score", "minus": "minus"}.get(column.kind, "total"), side)


def _a_row_a_side(columns: list[_Column], names: list[_Column], scores: list[_Column]) -> None:
    for column in [each for each in names if not each.numeric] or names[:1]:  # not a team's number beside its name
        one_of_two = column.kind == "player" or plain(column.heading).startswith("player ")
        column.role = Role("player" if one_of_two else UNKNOWN if Role("side") in (c.role for c in names) else "side")
    for column in columns:
        if column.cells and column.kind in ("total", "start", "winner"):
            column.role = Role(column.kind)
    if "across" not in (each.kind for each in columns):
        totals = [each for each in columns if each.kind == "total" and each.numeric]
        headed = [each for each in scores if each.kind and not each.owner]
        _add_up(headed or [each for each in scores if each.in_fives][:1], 0)
        if totals and not headed:
            for column in scores:
                column.role = Role(UNKNOWN)
            totals[0].role = Role("score")


def _a_column_a_side(columns: list[_Column], names: list[_Column], scores: list[_Column]) -> None:
    sides: list[list[_Column]] = []
    totals = [each for each in columns if each.kind == "total" and each.numeric]
    for column in scores or totals:
        unowned = column.kind in ("part", "minus") and not column.owner
        same = sides[-1:] if unowned else [each for each in sides if column.key and each[0].key == column.key]
        if same and column.heading not in (each.heading for each in same[0]):
            same[0].append(column)
        else:
            sides.append([column])
    sides = _likely(sides)
    for number, own in enumerate(sides, 1):
        _add_up(own, number)
        own[0].role = own[0].role if scores else Role("score", number)
    _share_out(totals if scores else [], sides, "total")
    _share_out([each for each in columns if each.kind == "start" and each.numeric], sides, "start")
    paired = any(each.kind == "loser" for each in names)
    _share_out([each for each in names if paired or each.kind != "winner"], sides, "side")
    for column in (each for each in names if each.kind == "winner"):
        column.role = Role("winner", column.role.side)


def _likely(sides: list[list[_Column]]) -> list[list[_Column]]:
    """Of three or more, leaves out any that looks unlike the others: a column of minutes, or of stakes."""
    for test in (
        lambda column: column.heading,
        lambda column: column.in_fives,
        lambda column: max(map(abs, column.numbers)) >= 100,
        lambda column: players_in(column.owner or column.heading) or is_nobody(column.owner or column.heading),
    ):
        if len(passed := [own for own in sides if any(map(test, own))]) >= 2:
            sides = passed
    return sides[: limits.SIDES]


def _share_out(columns: list[_Column], sides: list[list[_Column]], kind: str) -> None:
    """To the sides that their headings name, or else in turn."""
    keys = [own[0].key for own in sides]
    named = len(set(keys)) == len(keys) and all(each.key in keys for each in columns)
    if sides and (named or not len(columns) % len(sides)):
        for place, column in enumerate(columns):
            column.role = Role(kind, 1 + (keys.index(column.key) if named else place * len(sides) // len(columns)))
