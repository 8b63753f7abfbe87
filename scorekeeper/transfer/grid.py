"""The rows and cells of a CSV file, whichever separator it has."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

from ..game import limits
from ..game.problems import Malformed

NOT_TEXT = "That is not an export, or a sheet saved as Excel, OpenDocument or CSV. Save it as one of those."
_BETWEEN_CELLS = "\0"  # which no text file holds
_LONGEST_ROW = 64 * 1024
# A spreadsheet runs a cell that starts like this. One that splits on semicolons also starts a cell after each.
_FORMULA = r"""(?=[\s"]*[=+\-@'])"""
_TO_GUARD = re.compile(rf"(^|;){_FORMULA}")
_GUARDED = re.compile(rf"(^|;)'{_FORMULA}")


def guarded(text: str) -> str:
    return _TO_GUARD.sub(r"\1'", text)


class GridRow(NamedTuple):
    number: int
    text: str  # the cells in one string, at a quarter of the memory of a list

    @property
    def cells(self) -> list[str]:
        """Without the empty ones at the end."""
        return self.text.split(_BETWEEN_CELLS)

    @property
    def where(self) -> str:
        return f"Row {self.number}"

    def cell(self, column: int) -> str:
        cells = self.cells
        return cells[column] if column < len(cells) else ""


def read_rows(text: TextIO, paced: Callable[[Iterable[Any]], Iterator[Any]], separator: str = "") -> list[GridRow]:
    """Those that are neither empty nor a ruled line."""
    lines = iter(partial(text.readline, _LONGEST_ROW), "")
    top = list(islice(lines, 60))
    if top and (named := re.fullmatch(r'"?sep=([,;\t|:])"?\W*', top[0], re.IGNORECASE)):
        separator, top[0] = named[1], "\n"
    separator = separator or max(";\t,|", key=partial(_fit, top))
    rows = []
    for number, cells in paced(_records(chain(top, lines), separator)):
        unguarded = (_GUARDED.sub(r"\1", cell) if "'" in cell else cell for cell in cells)
        joined = _BETWEEN_CELLS.join(map(str.strip, unguarded)).rstrip(_BETWEEN_CELLS)
        if joined.count(_BETWEEN_CELLS) >= limits.IMPORT_COLUMNS or len(cells) > 3 * limits.IMPORT_COLUMNS:
            raise Malformed(f"Row {number} has more than {limits.IMPORT_COLUMNS} columns, the most for a sheet.")
        if joined.strip(f"-=_ {_BETWEEN_CELLS}"):
            rows.append(GridRow(number, joined))
    return rows


def _records(lines: Iterator[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Numbered as a spreadsheet would show them: a quoted cell may run over several lines."""
    number, length = 1, 0

    def measured(line: str) -> str:
        nonlocal length
        length += len(line)
        if _BETWEEN_CELLS in line:
            raise Malformed(NOT_TEXT)
        if length >= _LONGEST_ROW:
            raise Malformed(f"Row {number} is longer than {_LONGEST_ROW:,} characters, the most for a sheet.")
        return line

    records = csv.reader(map(measured, lines), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in records:
            if records.line_num > limits.IMPORT_ROWS:
                raise Malformed(f"The sheet has more than {limits.IMPORT_ROWS:,} rows. Import it in parts.")
            yield number, cells
            number, length = number + 1, 0
    except csv.Error:
        raise Malformed(f"Row {number} has a quotation mark that is not closed at the end of its cell.") from None


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """The right separator splits the most rows, and splits them alike."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            widths[len(cells)] += len(cells) > 1
    return max(widths.values(), default=0) + widths.total(), max(widths, default=0)
