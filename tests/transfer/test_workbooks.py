"""Excel and OpenDocument files. LibreOffice 7 saved those in files/."""

import io
import sys
import zipfile

import pytest

from scorekeeper.game.problems import Malformed
from scorekeeper.transfer import workbook

from .sheets import FILES, SCORES, asked, imported, players, refused, scores


def repacked(old, new, old_text=b"", new_text=b""):
    file = io.BytesIO()
    with zipfile.ZipFile(FILES / "one-sheet.xlsx") as given, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as made:
        for name in given.namelist():
            made.writestr(name, given.read(name).replace(old, new).replace(old_text, new_text, 1))
    return file.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_comes_in_as_it_is(api, kind):
    """It has a title, an empty column, a real date shown as 04/03/2026, formulas for totals and an empty sheet."""
    (match,) = imported(api, (FILES / f"one-sheet.{kind}").read_bytes())
    assert (match["played_at"], scores(match)) == ("2026-03-04", SCORES)
    assert players(match) == [["José", "Zoë"], ["Søren", "Di"]]


def test_the_sheet_is_chosen(api):
    file = (FILES / "two-sheets.xlsx").read_bytes()
    asked(api, file, "sheet", "March", "April")
    asked(api, file, "sheet", sheet="May")
    assert "#DIV/0!" in refused(api, file, sheet="April", columns="hand,score1,score2")["message"]
    assert scores(imported(api, file, sheet="March")[0]) == SCORES


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_cell_far_from_the_rest_is_refused(api, kind):
    assert "far from the rest" in refused(api, (FILES / f"far-cell.{kind}").read_bytes())["message"]


@pytest.mark.parametrize(("cell", "words"), [(b"DA9", "column 105"), (b"CL1000000", "far from the rest")])
def test_a_sheet_that_reaches_too_far(api, cell, words):
    if cell == b"CL1000000" and sys.platform != "linux":
        pytest.skip("Only Linux holds the reader to its cap on memory.")
    row = b'<row r="%s"><c r="%s"><v>1</v></c></row></sheetData>' % (cell[2:], cell)
    assert words in refused(api, repacked(b"</sheetData>", row))["message"]


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(workbook.limits, "IMPORT_UNPACKED_BYTES", 2**20)
    with pytest.raises(Malformed, match="unpacks to over 1 MB"):
        workbook._converted(io.BytesIO(repacked(b"<sheetData>", b"<sheetData>" + b" " * 2**20)), "")


def test_a_small_workbook_cannot_repeat_a_long_cell_without_end(api):
    rows = b"".join(b'<row r="%d"><c r="A%d" t="s"><v>0</v></c></row>' % (row, row) for row in range(20, 1020))
    file = repacked(b"</sheetData>", rows + b"</sheetData>", b'"preserve">', b'"preserve">' + b"a" * 30_000)
    assert "too large" in refused(api, file)["message"]


def test_a_phone_without_the_library_says_what_to_do(api, monkeypatch):
    monkeypatch.setattr(workbook, "_from_a_child", workbook._converted)
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert "Save the sheet as CSV" in refused(api, (FILES / "one-sheet.ods").read_bytes())["message"]
