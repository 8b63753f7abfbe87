"""Which row of a sheet has the headings, and what each column holds."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..game import limits
from ..game.numbers import read_number, read_sum
from ..game.problems import Malformed, Problem
from ..game.words import counted, listed, quoted
from .grid import Row, turned
from .reading import Reading, at
from .vocabulary import plain, role_and_owner, role_of, without_side_word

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
_SAMPLE = 300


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


def read_layout(rows: list[Row], reading: Reading) -> Layout:
    if rows and (across := _hands_across(rows)) is not None:
        rows = turned(rows[across:])
    top = _heading_row(rows, reading)
    titles, body = rows[: max(top, 0)], rows[top + 1 :]
    if not body:
        raise Malformed("There are no scores in that file. A sheet needs a column a side, or a row a side and hand.")
    headings = rows[top].cells if top >= 0 else []
    # Cells past the headings are a column only if most rows have them. Otherwise a number has come apart.
    widths = sorted(len(row.cells) for row in body[:_SAMPLE])
    headings += [""] * (widths[len(widths) // 4 if headings else -1] - len(headings))
    if titles and len(titles[-1].cells) > 1:
        headings = _under(titles[-1], headings)
    cells = [[cell for row in body[:_SAMPLE] if (cell := row.cell(column))] for column in range(len(headings))]
    roles, doubt = _guess(headings, cells)
    layout = reading.layout = Layout(titles, headings, body, roles)
    if doubt:
        reading.answer("columns", f"{(rows[top] if top >= 0 else body[0]).where}: {doubt}")
    if "columns" in reading.options:
        layout = reading.layout = Layout(titles, headings, body, _chosen(reading.options["columns"], len(headings)))
    _check(layout)
    return layout


def _hands_across(rows: list[Row]) -> int | None:
    for index, row in enumerate(rows[:5]):
        labels = [re.fullmatch(r"(\D*)(\d+)", cell) for cell in row.cells[1:3]]
        numbers = [each[2] for each in labels if each and (role_of(each[1]) == "hand" or plain(each[1]) in "rh")]
        if numbers == ["1", "2"] and number_in(row.cell(0)) is None:
            return index
    return None


def _heading_row(rows: list[Row], reading: Reading) -> int:
    """Its place among the rows, or -1. It is the fullest row of words above the first row of scores."""
    if "header" in reading.options:
        with at("The row with the headings", "header"):
            number = read_number(reading.options["header"], 0, limits.IMPORT_ROWS)
        return sum(row.number <= number for row in rows) - 1
    best, most = -1, 2
    for index, row in enumerate(rows[:50]):
        cells = list(filter(None, row.cells))
        numbers = sum(number_in(cell) is not None for cell in cells)
        if numbers > 1 or (numbers and best >= 0 and len(cells) >= most):
            break
        if not numbers and len(cells) >= most:
            best, most = index, len(cells)
        elif not numbers and best == index - 1 and len(cells) > 1 and all(map(role_of, cells)):
            best = index
    return best


def _under(title: Row, headings: list[str]) -> list[str]:
    """Headings in two rows: each side's name, over its own Bonus and Cards."""
    repeated = {each for each in headings if each and headings.count(each) > 1}
    joined, owner = [], ""
    for column, heading in enumerate(headings):
        owner = title.cell(column) or owner
        joined.append(f"{owner} {heading}".strip() if heading in repeated else heading or title.cell(column))
    return joined if repeated else headings


def _guess(headings: list[str], cells: list[list[str]]) -> tuple[list[Role], str]:
    """The roles, and any doubt about them."""
    numbers = [[number for cell in column if (number := number_in(cell)) is not None] for column in cells]
    numeric = [2 * len(found) >= len(column) > 0 for found, column in zip(numbers, cells, strict=True)]
    kinds, owners = map(list, zip(*map(role_and_owner, headings), strict=True))
    for column, kind in enumerate(kinds):
        counts_up = numeric[column] and numbers[column][:3] in ([1], [1, 2], [1, 2, 3], [0, 1, 2])
        labelled = not kind and cells[column] and all(re.fullmatch(r"\D+\d+|\D+", each) for each in cells[column])
        if kind == "number" or (not kind and counts_up):
            kinds[column] = "ignore" if "hand" in kinds or "match" in kinds[column:] else "hand"
        elif labelled and "hand" not in kinds and role_of(cells[column][0].rstrip("0123456789")) == "hand":
            kinds[column] = "hand"
        elif kind in ("side", "player") and numeric[column] and max(numbers[column]) > 100:
            kinds[column] = ""
    if "side" in kinds or "player" in kinds:
        return _a_row_a_side(headings, kinds, numeric)
    roles = _a_column_a_side(headings, kinds, owners, numeric)
    scores = [column for column, role in enumerate(roles) if role.kind == "score"]
    names = [column for column, kind in enumerate(kinds) if not kind and cells[column] and not numeric[column]]
    if len({roles[column].side for column in scores}) == 1 and len(names) == 1 and kinds[scores[0]]:
        kinds[names[0]] = "side"
        return _a_row_a_side(headings, kinds, numeric)
    # Every card and bonus is worth a multiple of five.
    odd = [column for column in scores if 2 * sum(bool(each % 5) for each in numbers[column]) > len(numbers[column])]
    odd += [column for column in scores if not headings[column] and any(headings[each] for each in scores)]
    if odd and len(scores) > 2 and len(odd) < len(scores):
        roles[odd[0]] = Role("ignore")
        name = quoted(headings[odd[0]]) if headings[odd[0]] else f"column {odd[0] + 1}"
        return roles, f"{name} has figures such as {quoted(cells[odd[0]][0])}. Is it a side's score?"
    return roles, ""


def _a_row_a_side(headings: list[str], kinds: list[str], numeric: list[bool]) -> tuple[list[Role], str]:
    def columns(*wanted: str) -> list[int]:
        return [column for column, kind in enumerate(kinds) if kind in wanted and (kind or numeric[column])]

    whole, parts, totals, unknown = columns("score"), columns("part", "minus"), columns("total"), columns("")
    scored = whole[:1] or (parts if columns("part") else totals[:1] or unknown)
    # Beside a whole score, a lone bonus may or may not be in it already.
    rivals = whole[1:] + (parts if len(parts) == 1 else []) if whole else unknown if scored != totals[:1] else []
    roles = [Role(kind if kind in ROLES or kind in ("side", "total", "start") else "ignore") for kind in kinds]
    for column in scored:
        roles[column] = Role("minus" if kinds[column] == "minus" else "score")
    doubtful = [quoted(headings[column]) for column in sorted({*scored, *rivals})]
    return roles, f"which of {listed(doubtful)} add up to the score?" if rivals and len(doubtful) > 1 else ""


def _a_column_a_side(headings: list[str], kinds: list[str], owners: list[str], numeric: list[bool]) -> list[Role]:
    sides: dict[str, int] = {}
    roles = [Role(kind if kind in ROLES else "ignore") for kind in kinds]
    keys = [without_side_word(owner or heading) for owner, heading in zip(owners, headings, strict=True)]
    whole = {keys[column] for column, kind in enumerate(kinds) if kind in ("", "score") and numeric[column]}
    last = 0
    for column, (kind, key) in enumerate(zip(kinds, keys, strict=True)):
        owned = bool(owners[column])
        is_part = kind in ("part", "minus") and owned and key not in whole
        only_totals = kind == "total" and owned and key not in whole and key not in sides
        if numeric[column] and (kind in ("", "score") or is_part or only_totals):
            again = not key or (kind in ("", "score") and key in sides)
            last = sides.setdefault(f"column {column}" if again else key, len(sides) + 1)
            roles[column] = Role("minus" if kind == "minus" else "score", last)
        elif kind == "total" and (key in sides or kinds.count("total") > 1) and roles[column - 1].side:
            beside = roles[column - 1].kind != "total" and kinds[column + 1 : column + 2] != ["total"]
            place = sum(role.kind == "total" for role in roles) + 1
            roles[column] = Role("total", sides.get(key) or (last if beside else place))
    for column, key in enumerate(keys):
        if not kinds[column] and not numeric[column] and key != plain(headings[column]):  # Team 1, holding names
            place = sum(role.kind == "side" for role in roles) + 1
            roles[column] = Role("side", sides.get(key, place))
    return [role if role.side <= MOST_SIDES else Role("ignore") for role in roles]


def _chosen(option: str, width: int) -> list[Role]:
    known = [Role(kind) for kind in ROLES] + [Role(kind, side) for kind in SIDE_ROLES for side in range(MOST_SIDES + 1)]
    by_word = {str(role): role for role in known}
    words = [word.strip() or "ignore" for word in option.split(",")]
    if len(words) != width:
        raise Malformed(Problem(f"The sheet has {counted(width, 'column')}. Say what each one holds.", "columns"))
    if unknown := [word for word in words if word not in by_word]:
        roles = listed([*ROLES, *SIDE_ROLES, "score1, score2 and so on"], "or")
        raise Malformed(Problem(f"{quoted(unknown[0])} is not one of {roles}.", "columns"))
    return [by_word[word] for word in words]


def _check(layout: Layout) -> None:
    sides, where = layout.sides, layout.rows[0].where
    twice = [kind for kind in ("match", "date", "hand", "edition", "target") if len(layout.columns(kind)) > 1]
    if twice:
        why = (
            f"{listed(quoted(layout.title(each)) for each in layout.columns(twice[0]))} cannot both be the {twice[0]}."
        )
    elif not sides:
        why = f"{where}: no column of scores was found in {quoted(', '.join(layout.rows[0].cells))}."
    elif sides[0] == 0 and len(sides) > 1:
        why = "Either every side has columns of its own, or each row names its side."
    elif len(sides) == 1 and (sides[0] or not layout.columns("side", "player", side=0)):
        why = f"{where}: only one side's scores were found in {quoted(', '.join(layout.rows[0].cells))}."
    else:
        return
    raise Malformed(Problem(f"{why} Say which column is which.", "columns"))
