"""A sheet of an Excel or OpenDocument file, as CSV.

The library lays out every cell between a sheet's corners, up to 100 million, and aborts the process if they do not
fit in memory. One stray cell far from the rest is enough, so it runs in a child process with capped memory and time.
"""

import csv
import io
import json
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from ..game import limits
from ..game.problems import Malformed
from ..game.words import quoted

OPENINGS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # of .xlsx and .ods, and of .xls
_MOST_MEMORY, _MOST_TEXT, _MOST_SECONDS = 400 * 2**20, 25 * 2**20, 30
_REFUSED = 65  # the child's exit status, when what it wrote is the reason
_UNREADABLE = (
    "That file cannot be opened as a spreadsheet. It may have a password, be too large, or have a cell far from "
    "the rest. Save the sheet of scores as CSV, and choose that."
)


def read_workbook(file: BinaryIO, wanted: str) -> tuple[list[str], TextIO]:
    """The names of the sheets that hold anything, and the wanted or only one as CSV."""
    file.seek(0)
    converted = _converted(file, wanted) if sys.platform == "emscripten" else _from_a_child(file, wanted)
    text = io.TextIOWrapper(io.BytesIO(converted), "utf-8")
    return json.loads(text.readline()), text


def _from_a_child(file: BinaryIO, wanted: str) -> bytes:
    command, root = [sys.executable, "-m", __name__, wanted], Path(__file__).parents[2]
    with suppress(subprocess.TimeoutExpired):
        child = subprocess.run(command, input=file.read(), capture_output=True, cwd=root, timeout=_MOST_SECONDS)
        if child.returncode == _REFUSED:
            raise Malformed(child.stdout.decode())
        if not child.returncode:
            return child.stdout
    raise Malformed(_UNREADABLE)


def _converted(file: BinaryIO, wanted: str) -> bytes:
    """A line of JSON with the sheets' names, and then the CSV."""
    try:
        from python_calamine import CalamineError, CalamineWorkbook
    except ImportError:
        raise Malformed("Excel and OpenDocument files cannot be read here. Save the sheet as CSV.") from None
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as parts:  # an .xls is not packed
        if sum(part.file_size for part in parts.infolist()) > (most := limits.IMPORT_UNPACKED_BYTES):
            raise Malformed(f"That workbook unpacks to over {most // 2**20} MB, the most for one.")
    file.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(file)
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        filled = {" ".join(sheet.name.split()): sheet for sheet in sheets if sheet.end}
    except CalamineError:
        raise Malformed(_UNREADABLE) from None
    sheet = next(iter(filled.values())) if len(filled) == 1 and not wanted else filled.get(wanted)
    if sheet and (end := sheet.end) and (end[0] >= limits.IMPORT_ROWS or end[1] >= limits.IMPORT_COLUMNS):
        reach = f"{quoted(sheet.name)} reaches row {end[0] + 1:,}, column {end[1] + 1:,}."
        raise Malformed(f"{reach} The most is {limits.IMPORT_ROWS:,} rows and {limits.IMPORT_COLUMNS} columns.")
    text = io.TextIOWrapper(written := io.BytesIO(), "utf-8", newline="", write_through=True)
    print(json.dumps(list(filled)), file=text)
    for cells in sheet.to_python(skip_empty_area=False, preserve_errors=True) if sheet else ():
        csv.writer(text).writerow(f"{c:.15g}" if isinstance(c, float) else getattr(c, "value", c) for c in cells)
        if written.tell() > _MOST_TEXT:  # a small file can repeat one long cell without end
            raise Malformed(_UNREADABLE)
    return written.getvalue()


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # Windows has no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        sys.stdout.buffer.write(_converted(io.BytesIO(sys.stdin.buffer.read()), sys.argv[1]))
    except Malformed as why:
        sys.stdout.buffer.write(str(why).encode())
        sys.exit(_REFUSED)
