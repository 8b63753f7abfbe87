"""Finds a sheet's headings, and settles the role of each column and row: as the user says, or else by a guess."""

from ...game import limits
from ...game.problems import Malformed
from ...game.typed.fields import read_choice
from ...game.typed.numbers import read_number
from ...game.words import counted, listed, quoted
from ..grid import GridRow
from ..headings import is_nobody, role_of
from ..reading import Reading, at
from .columns import guess_columns, hands_across
from .roles import COLUMN_ROLES, ROW_ROLES, SIDE_ROLES, UNKNOWN, Layout, Role, number_in
from .rows import guess_rows

_SAMPLE = 300
_ROLES = [*map(Role, COLUMN_ROLES), *(Role(kind, side) for kind in SIDE_ROLES for side in range(limits.SIDES + 1))]


def read_layout(rows: list[GridRow], reading: Reading) -> Layout:
    top = _heading_row(rows, reading)
    if not (body := rows[top + 1 :]):
        raise Malformed("There are no scores in that file. A sheet needs a column a side, or a row a side and hand.")
    with at("Rows", "rows"):
        chosen = _chosen_rows(reading.options.get("rows", ""))
    headings = rows[top].cells if top >= 0 else []
    sample = _sample([row for row in body if row.number not in chosen] or body, reading)
    headed = len(headings)
    headings += [""] * (max(len(row.cells) for row in rows) - headed)
    joined = _under(rows[top - 1], headings) if top > 0 and len(rows[top - 1].cells) > 1 else headings
    guessed = guess_columns(joined, [cells + [""] * len(headings) for cells in sample])
    layout = reading.layout = Layout(rows, top, joined, guessed, chosen)
    if "columns" in reading.options:
        with at("Columns", "columns"):
            layout.columns = _chosen_columns(reading.options["columns"], headed, len(headings))
    layout.row_roles = list(guess_rows(layout, reading))
    if joined != headings:
        layout.row_roles[top - 1] = "heading"
    layout.row_roles = [chosen.get(row.number, role) for row, role in zip(rows, layout.row_roles, strict=True)]
    if why := _unreadable(layout):
        raise reading.fault(f"{why} Say which column is which.", rows[max(top, 0)], "columns")
    return layout


def _chosen_rows(option: str) -> dict[int, str]:
    pairs = (each.partition(":") for each in option.split(",") if each)
    return {read_number(row, 1, limits.IMPORT_ROWS): read_choice(role.strip(), ROW_ROLES) for row, _, role in pairs}


def _chosen_columns(option: str, headed: int, width: int) -> list[Role]:
    by_word = {str(role): role for role in _ROLES}
    words = [word.strip() or "ignore" for word in option.split(",")]
    if not (headed or width) <= len(words) <= width:
        raise Malformed(f"The sheet has {counted(width, 'column')}. Say what each one holds.")
    if unknown := [word for word in words if word not in by_word]:
        roles = listed([*list(COLUMN_ROLES)[1:], *SIDE_ROLES, "score1, score2 and so on"], "or")
        raise Malformed(f"{quoted(unknown[0])} is not one of {roles}.")
    return [by_word[word] for word in words] + [Role(UNKNOWN)] * (width - len(words))


def _sample(rows: list[GridRow], reading: Reading) -> list[list[str]]:
    """The first rows, and any that is the first to fill a column: a player may have joined years later."""
    sample: list[list[str]] = []
    seen: set[int] = set()
    for cells in (row.cells for row in reading.paced(rows)):
        filled = {at for at, cell in enumerate(cells) if cell}
        if filled - seen or (len(sample) < _SAMPLE and role_of(cells[0]) != "other"):  # not a row such as Games won
            sample.append(cells)
            seen |= filled
    return sample


def _heading_row(rows: list[GridRow], reading: Reading) -> int:
    """Its place among the rows, or -1. It is the fullest row of words above the first row of scores."""
    if "header" in reading.options:
        with at("The row with the headings", "header"):
            number = read_number(reading.options["header"], 0, limits.IMPORT_ROWS)
        return sum(row.number <= number for row in rows) - 1
    best, most = -1, 2
    for index, row in enumerate(rows[:50]):
        cells = list(filter(None, row.cells))
        numbers = sum(number_in(cell) is not None for cell in cells)
        if hands_across(row.cells):
            return index
        if numbers > 1:
            break
        if numbers:  # a score, or a line such as "Target, 5000": only a fuller row can still be the headings
            most = max(most, len(cells) + 1)
        elif best == index - 1 >= 0 and len(cells) > 1 and all(map(role_of, cells)):
            best, most = index, len(cells)
        elif len(cells) >= most:
            best, most = index, len(cells) + 100 * (sum(map(is_nobody, cells)) > 1)  # players may follow We and They
    return best


def _under(title: GridRow, headings: list[str]) -> list[str]:
    """Headings in two rows: each side's name, over its own Bonus and Cards."""
    repeated = {each for each in headings if each and headings.count(each) > 1}
    joined, owner = [], ""
    for column, heading in enumerate(headings):
        owner = title.cell(column) or owner
        joined.append(f"{owner} {heading}".strip() if heading in repeated else heading or title.cell(column))
    return joined if repeated and sum(map(bool, title.cells)) > 1 else headings


def _unreadable(layout: Layout) -> str:
    sides, first = layout.sides, quoted(", ".join(layout.rows[layout.top + 1].cells))
    for kind in ("match", "date", "hand", "place", "edition", "target"):
        if len(layout.of(kind)) > 1:
            return f"{listed(quoted(layout.title(each)) for each in layout.of(kind))} cannot both be the {kind}."
    if not sides:
        return f"No column of scores was found in {first}."
    if sides[0] == 0 and len(sides) > 1:
        return "Either every side has columns of its own, or each row names its side."
    one_side = len(sides) == 1 and (sides[0] or not layout.of("side", "player", side=0))
    return f"Only one side's scores were found in {first}." if one_side else ""
