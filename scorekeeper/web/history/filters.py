"""Reading which matches someone wants to see, for the History page and the API alike."""

import re
from contextlib import suppress
from datetime import date, tzinfo

from flask import request

from ...game import limits
from ...game.editions import EDITIONS
from ...game.problems import Findings, Malformed, Problem
from ...game.typed.fields import read_choice
from ...game.typed.text import person, read_text
from ...game.words import quoted
from ...storage.history import Filter

FIELDS = ("player", "partner", "edition", "from", "to")
EARLIEST, LATEST = date(1900, 1, 1), date(2100, 12, 31)


def read_date(text: str) -> date:
    """Year first, as a browser's date field sends it: 03/04/2026 could be either of two days."""
    day = None
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text := text.strip()):
        with suppress(ValueError):
            day = date.fromisoformat(text)
    if day is None:
        raise Malformed(f"{quoted(text)} is not a date. Give the year, month and day, as in 2026-03-04.")
    if not EARLIEST <= day <= LATEST:
        raise Malformed(f"Give a year from {EARLIEST.year} to {LATEST.year}.")
    return day


def asked() -> dict[str, str]:
    """The filters in the query string, as typed, less the empty ones."""
    return {field: request.args[field] for field in FIELDS if request.args.get(field, "").strip()}


def read_filter(zone: tzinfo | None) -> Filter:
    given, found = asked(), Findings()
    people: dict[str, str] = {}
    days: dict[str, date] = {}
    for field, text in given.items():
        with found.at(field):
            if field == "edition":
                read_choice(text, EDITIONS)
            elif field in ("from", "to"):
                days[field] = read_date(text)
            else:
                people[field] = person(read_text(text, limits.NAME))
    if people.get("player") and people["player"] == people.get("partner"):
        found.append(Problem("A partnership is two different players.", "partner"))
    if len(days) == 2 and days["to"] < days["from"]:
        found.append(Problem("The last day is before the first.", "to"))
    found.refuse_any()
    player, partner = people.get("player", ""), people.get("partner", "")
    return Filter(zone, player, partner, given.get("edition", ""), days.get("from"), days.get("to"))
