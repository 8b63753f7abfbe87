"""Dates as sheets spell them. Whether 03/04/2026 is in March or April is never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from ..game.problems import Malformed
from ..game.typed.dates import YEARS, read_stored_date
from ..game.words import quoted
from .grid import GridRow
from .reading import Reading

# How each month's name begins in English, German, French, Spanish, Italian, Portuguese, Dutch and the Nordic languages.
_MONTHS = (
    "jan|ene|gen",
    "feb|fev",
    "mar|mrz|maa|mrt",
    "apr|avr|abr",
    "may|mai|mag|mei|maj",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aou|ago",
    "sep|set",
    "oct|okt|ott|out",
    "nov",
    "dec|dez|dic|des",
)
_TIME = re.compile(r"[ t,]+(at )?\d{1,2}:\d\d.*")
_IN_FIGURES = re.compile(r"(?:[a-z]+\W+)?(\d{1,4}) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{1,4})\.?", re.ASCII)
_IN_A_TITLE = re.compile(
    r"\b(\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d?-[^\W\d]+-\d{2,4}"
    r"|\d\d?\w{0,2}\.? (?:de |of )?[^\W\d]+\.?,? (?:de )?\d{4}|[^\W\d]+\.? \d\d?\w{0,2},? \d{4})(?!\d)"
)
_SPREADSHEET_DAY_0 = date(1899, 12, 30)


def bare(text: str) -> str:
    """In lower case and without accents."""
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))


def _day(year: str, month: int | str, day: str) -> date | None:
    century = {4: 0, 2: 1900 if year >= "70" else 2000}.get(len(year), -9999)
    with suppress(ValueError):
        if century + int(year) in YEARS:
            return date(century + int(year), int(month), int(day))
    return None


def _readings(cell: str) -> dict[str, date]:
    """What the cell may mean: by "dmy" and "mdy", or by "" where the order is plain."""
    text = _TIME.sub("", bare(cell[:100]))
    ways: dict[str, date | None] = {}
    if found := _IN_FIGURES.fullmatch(text):
        first, _, second, last = found.groups()
        either = {"dmy": _day(last, second, first), "mdy": _day(last, first, second)}
        ways = {"": _day(first, second, last)} if len(first) == 4 else either
    elif re.fullmatch(r"[0-9]{8}", text):
        ways = {"": _day(text[:4], text[4:6], text[6:])}
    elif re.fullmatch(r"[2-7][0-9]{4}([.,][0-9]+)?", text):
        ways = {"": _SPREADSHEET_DAY_0 + timedelta(days=int(text[:5]))}
    elif len(figures := re.findall(r"[0-9]+", text)) == 2:
        day, year = reversed(figures) if len(figures[0]) == 4 else figures
        words = re.findall(r"[a-z]+", text)
        months = [month for word in words for month, name in enumerate(_MONTHS, 1) if re.match(name, word)]
        # A weekday comes first, and may begin like a month: French mardi, Spanish martes.
        ways = {"": _day(year, months[-1], day)} if months else {}
    return {order: day for order, day in ways.items() if day}


def date_in(text: str) -> str:
    """The part of a title that is a date, or "". A bare number is none."""
    return next((each for each in _IN_A_TITLE.findall(text[:200]) if _readings(each)), "")


class Dates:
    """One date that can be read only one way, such as 14/03/2026, settles the others in its file."""

    def __init__(self, cells: Iterable[str], reading: Reading) -> None:
        self._reading = reading
        self._read: dict[str, str] = {}
        orders = {order for cell in set(cells) if len(ways := _readings(cell)) == 1 for order in ways} - {""}
        self._order = reading.options.get("dates") or (orders.pop() if len(orders) == 1 else "")

    def read(self, cell: str, row: GridRow) -> str:
        if cell not in self._read:
            self._read[cell] = self._work_out(cell, row)
        return self._read[cell]

    def _work_out(self, cell: str, row: GridRow) -> str:
        if re.match(r"\d{4}-\d\d-\d\d[T ]", cell):
            with suppress(Malformed):
                return read_stored_date(cell)
        ways = _readings(cell)
        # Only those who put the day first write it with dots.
        order = self._order or ("dmy" if cell.count(".") >= 2 else "")
        day = ways.get("") or ways.get(order) or (None if self._order else next(iter(ways.values()), None))
        if day is None:
            how = {"dmy": " with the day first", "mdy": " with the month first"}[order] if ways else ""
            raise self._reading.fault(f"{quoted(cell)} is not a date{how}. Write it like 2026-03-14.", row)
        if not order and len(set(ways.values())) > 1:
            either = " or ".join(f"{each.day} {each:%B %Y}" for each in ways.values())
            self._reading.answer("dates", f"{quoted(cell)} could be {either}. Which comes first?", row)
        return day.isoformat()
