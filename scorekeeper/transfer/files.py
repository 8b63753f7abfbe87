"""Tells which kind of file was sent, and reads its matches. One that has no date has "" for `played_at`."""

import io
from collections.abc import Iterator
from typing import BinaryIO

from charset_normalizer import from_bytes

from ..game.match.model import Match
from ..game.problems import Malformed
from ..game.words import listed, quoted
from .csv_in import csv_matches, our_heading
from .grid import NOT_TEXT, GridRow, read_rows
from .json_in import json_matches
from .reading import Reading
from .sheets.matches import sheet_matches
from .workbook import OPENINGS, read_workbook


def read_matches(file: BinaryIO, reading: Reading) -> Iterator[Match]:
    file.seek(0)
    if file.read(4) in OPENINGS:
        reading.tabs, cells = read_workbook(file, reading.options.get("sheet", ""))
        if not (rows := read_rows(cells, reading.paced, ",")) and reading.tabs:
            tabs = listed(map(quoted, reading.tabs[:20]), "or")
            raise reading.fault(f"Which sheet has the scores: {tabs}?", None, "sheet")
        yield from _in_rows(rows, reading)
        return
    size, text = file.seek(0, io.SEEK_END), _as_text(file)
    try:
        opening = text.read(1024).lstrip()
        text.seek(0)
        if opening.startswith(("%PDF", "<")):
            raise Malformed(NOT_TEXT)
        if not opening.startswith(("{", "[")):
            yield from _in_rows(read_rows(text, reading.paced), reading)
            return
        reading.kind = "json"
        for match in json_matches(text, reading):
            reading.share_done = file.tell() / size
            yield match
    except UnicodeError:
        raise Malformed(NOT_TEXT) from None
    finally:
        text.detach()  # the file is read again when the import is confirmed


def _as_text(file: BinaryIO) -> io.TextIOWrapper:
    file.seek(0)
    # The tiny sample stops it judging a sheet as prose, which would turn a UTF-8 −215 into âˆ’215.
    found = from_bytes(file.read(), cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=1).best()
    if found is None:
        raise Malformed(NOT_TEXT)
    file.seek(0)
    return io.TextIOWrapper(file, found.encoding.replace("utf_8", "utf_8_sig"))


def _in_rows(rows: list[GridRow], reading: Reading) -> Iterator[Match]:
    if not rows:
        raise Malformed("That file is empty.")
    if (top := our_heading(rows)) is None:
        return sheet_matches(rows, reading)
    reading.kind = "csv"
    return csv_matches(rows[top], rows[top + 1 :], reading)
