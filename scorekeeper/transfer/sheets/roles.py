"""What a column or a row of a sheet can be taken for."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...game import limits
from ...game.problems import Malformed
from ...game.typed.numbers import read_sum
from ..grid import GridRow

UNKNOWN = "?"  # unlike "ignore", this is not the user's say
_EITHER = {UNKNOWN: "Choose…", "ignore": "Leave out"}
COLUMN_ROLES = _EITHER | {
    **{"match": "Match", "date": "Date", "hand": "Hand", "label": "Label", "place": "Place"},
    **{"note": "Note", "edition": "Edition", "target": "Target", "player": "Player", "across": "A hand's score"},
}
# With a side's number, as in score2, these are that side's own columns. Without, each row names its side.
SIDE_ROLES = {
    **{"side": "Name", "score": "Score", "minus": "Points off", "total": "Total", "start": "Start"},
    "winner": "Winner",
}
ROW_ROLES = _EITHER | {
    **{"title": "Title", "heading": "Headings", "players": "Players", "hand": "Hand", "part": "Part"},
    **{"minus": "Points off", "total": "Total", "start": "Start", "final": "Final", "winner": "Winner"},
}


class Role(NamedTuple):
    kind: str
    side: int = 0

    def __str__(self) -> str:
        return f"{self.kind}{self.side or ''}"


@dataclass
class Layout:
    rows: list[GridRow]
    top: int  # the place of the headings among the rows, or -1
    headings: list[str]
    columns: list[Role]
    chosen_rows: dict[int, str]  # the user's say, by the row's number
    row_roles: list[str] = field(default_factory=list)

    def of(self, *kinds: str, side: int | None = None) -> list[int]:
        return [at for at, role in enumerate(self.columns) if role.kind in kinds and side in (None, role.side)]

    @property
    def sides(self) -> list[int]:
        """The sides that have columns of their own, or just 0."""
        return sorted({self.columns[column].side for column in self.of("score", "minus", "across")})

    @property
    def heading_row(self) -> int:
        return self.rows[self.top].number if self.top >= 0 else 0

    def title(self, column: int) -> str:
        return self.headings[column] or f"Column {column + 1}"

    def cells(self, row: GridRow) -> list[str]:
        cells = row.cells
        return cells + [""] * (len(self.columns) - len(cells))


def read_points(cell: str) -> int:
    return 0 if cell in ("-", "–", "—") else read_sum(cell, -limits.TOTAL, limits.TOTAL)


def are_not_points(figures: Collection[int], kind: str) -> bool:
    """They look like counts, as of canastas or of games won, or a part looks like the initial meld that was needed."""
    counts = max(map(abs, figures)) < 20 and any(each % 5 for each in figures)
    return counts or (kind == "part" and len(figures) > 1 and {*figures} <= {15, 50, 90, 120, 150})


@lru_cache(maxsize=4096)
def number_in(cell: str) -> int | None:
    try:
        return read_points(cell) if cell else None
    except Malformed:
        return None
