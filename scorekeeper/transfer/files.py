"""Tells which kind of file was sent, and reads its matches."""

import io
from collections.abc import Iterator
from typing import BinaryIO

from charset_normalizer import from_bytes

from ..game import limits
from ..game.match.model import Match
from ..game.problems import Malformed
from .csv_in import csv_matches, our_heading
from .grid import NOT_TEXT, read_rows
from .json_in import json_matches
from .reading import Reading
from .sheets.matches import sheet_matches


def read_matches(file: BinaryIO, reading: Reading) -> Iterator[Match]:
    """Ends by refusing the file if a question about it is still open, so nothing is to be stored before the end."""
    try:
        for count, match in enumerate(_matches(file, reading), 1):
            if count > limits.IMPORT_MATCHES:
                raise Malformed(f"A file holds at most {limits.IMPORT_MATCHES:,} matches. Import it in parts.")
            yield match
    except Malformed as refusal:
        raise Malformed(*reading.questions.values(), *refusal.problems[:20]) from None
    if reading.questions:
        raise Malformed(*reading.questions.values())


def _as_text(file: BinaryIO) -> io.TextIOWrapper:
    file.seek(0)
    # The tiny sample stops it judging a sheet as prose, which would turn a UTF-8 −215 into âˆ’215.
    found = from_bytes(file.read(), cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=1).best()
    if found is None:
        raise Malformed(NOT_TEXT)
    file.seek(0)
    return io.TextIOWrapper(file, found.encoding.replace("utf_8", "utf_8_sig"))


def _matches(file: BinaryIO, reading: Reading) -> Iterator[Match]:
    size = file.seek(0, io.SEEK_END)
    text = _as_text(file)
    try:
        opening = text.read(1024).lstrip()
        text.seek(0)
        if not opening:
            raise Malformed("That file is empty.")
        if opening[0] in "{[":
            for match in json_matches(text, reading):
                reading.share_done = file.tell() / size
                yield match
        elif opening.startswith(("PK\x03", "%PDF", "<")):
            raise Malformed(NOT_TEXT)
        elif (top := our_heading(rows := read_rows(text))) is not None:
            yield from csv_matches(rows[top], rows[top + 1 :], reading)
        else:
            yield from sheet_matches(rows, reading)
    except UnicodeError:
        raise Malformed(NOT_TEXT) from None
    finally:
        text.detach()  # the file is read again when the import is confirmed
