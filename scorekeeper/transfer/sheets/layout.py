"""Finds a sheet's headings, and settles which column is which."""

import re

from ...game import limits
from ...game.problems import Malformed, Problem
from ...game.typed.numbers import read_number
from ...game.words import counted, listed, quoted
from ..grid import Row, turned
from ..reading import Reading, at
from ..vocabulary import plain, role_of
from .columns import COMMA_ADVICE, MOST_SIDES, ROLES, SIDE_ROLES, Layout, Role, number_in
from .guessing import guess_roles

_SAMPLE = 300


def read_layout(rows: list[Row], reading: Reading) -> Layout:
    if (across := _hands_across(rows)) is not None:
        rows = turned(rows[across:])
    top = _heading_row(rows, reading)
    titles, body = rows[: max(top, 0)], rows[top + 1 :]
    if not body:
        raise Malformed("There are no scores in that file. A sheet needs a column a side, or a row a side and hand.")
    headings = rows[top].cells if top >= 0 else []
    if across is not None and headings:
        headings[0] = "Hand"  # the corner cell headed the names
    # Cells past the headings are a column only if most rows have them. Otherwise a number has come apart.
    widths = sorted(len(row.cells) for row in body[:_SAMPLE])
    headed = len(headings)
    headings += [""] * (widths[len(widths) // 4 if headings else -1] - len(headings))
    if titles and len(titles[-1].cells) > 1:
        headings = _under(titles[-1], headings)
    cells = _samples(body, len(headings))
    roles, doubt = guess_roles(headings, cells)
    if strays := headed and [cell for column in cells[headed:] for cell in column if number_in(cell) is not None]:
        doubt = f"there is no heading over figures such as {quoted(strays[0])}. {COMMA_ADVICE}"
    layout = reading.layout = Layout(titles, headings, body, roles)
    if doubt:
        reading.answer("columns", f"{(rows[top] if top >= 0 else body[0]).where}: {doubt}")
    if "columns" in reading.options:
        layout = reading.layout = Layout(titles, headings, body, _chosen(reading.options["columns"], len(headings)))
    _check(layout)
    return layout


def _samples(rows: list[Row], width: int) -> list[list[str]]:
    """Each column's first filled cells, however far down: a player may have joined years later."""
    samples: list[list[str]] = [[] for _ in range(width)]
    for row in rows:
        for sample, cell in zip(samples, row.cells, strict=False):
            if cell and len(sample) < _SAMPLE:
                sample.append(cell)
    return samples


def _hands_across(rows: list[Row]) -> int | None:
    for index, row in enumerate(rows[:5]):
        labels = [re.fullmatch(r"(\D*)(\d+)", cell) for cell in row.cells[1:] if role_of(cell) != "total"]
        numbers = [each and (role_of(each[1]) == "hand" or plain(each[1]) in "rh") and each[2] for each in labels]
        if len(numbers) > 1 and numbers == [str(hand) for hand in range(1, len(numbers) + 1)]:
            return None if re.search(r"\d", row.cell(0)) else index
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
        if numbers > 1:
            break
        if numbers:  # a score, or a line such as "Target, 5000": only a fuller row can still be the headings
            most = max(most, len(cells) + 1)
        elif len(cells) >= most or (best == index - 1 and len(cells) > 1 and all(map(role_of, cells))):
            best, most = index, len(cells)
    return best


def _under(title: Row, headings: list[str]) -> list[str]:
    """Headings in two rows: each side's name, over its own Bonus and Cards."""
    repeated = {each for each in headings if each and headings.count(each) > 1}
    joined, owner = [], ""
    for column, heading in enumerate(headings):
        owner = title.cell(column) or owner
        joined.append(f"{owner} {heading}".strip() if heading in repeated else heading or title.cell(column))
    return joined if repeated else headings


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
