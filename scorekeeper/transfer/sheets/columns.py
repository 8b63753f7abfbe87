"""What the columns of a sheet can hold."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...game import limits
from ...game.problems import Malformed
from ...game.typed.numbers import read_sum
from ..grid import Row

ROLES = {
    "ignore": "Leave out",
    "match": "Match",
    "date": "Date",
    "hand": "Hand number",
    "place": "Place",
    "note": "Note",
    "edition": "Edition",
    "target": "Target",
    "player": "Player",
}
# With a side's number, as in score2, these are that side's own columns. Without, each row names its side.
SIDE_ROLES = {
    "side": "Name",
    "score": "Score",
    "minus": "Points off",
    "total": "Total, to check",
    "start": "Starting total",
}
MOST_SIDES = 6
COMMA_ADVICE = "If a number has a comma in it, take the comma out or put the number in quotation marks."


class Role(NamedTuple):
    kind: str
    side: int = 0

    def __str__(self) -> str:
        return f"{self.kind}{self.side or ''}"


@dataclass(frozen=True)
class Layout:
    titles: list[Row]
    headings: list[str]
    rows: list[Row]
    roles: list[Role]

    def columns(self, *kinds: str, side: int | None = None) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role.kind in kinds and side in (None, role.side)]

    @cached_property
    def sides(self) -> list[int]:
        """The sides that have columns of their own, or just 0."""
        return sorted({self.roles[column].side for column in self.columns("score", "minus")})

    def title(self, column: int) -> str:
        return self.headings[column] or f"Column {column + 1}"

    def examples(self, column: int) -> list[str]:
        return list(dict.fromkeys(filter(None, (row.cell(column) for row in self.rows[:20]))))[:3]


def number_in(cell: str) -> int | None:
    try:
        return read_sum(cell, -limits.TOTAL, limits.TOTAL)
    except Malformed:
        return None
