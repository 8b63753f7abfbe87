"""A group's history, read from summaries: a page of it at a time, or all of it for statistics."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any, NamedTuple

from sqlite_utils import Database

from ..game.match.model import day_of
from ..game.match.summary import Listed
from ..game.problems import Malformed, Problem

_SELECT = "SELECT id, played_at, edition, status, summary FROM matches"
_BOOKMARK = re.compile(r"(\d{4}-\d\d-\d\d(?:T[\d:.]{8,15}Z)?)_(\d{1,18})", re.ASCII)
_Place = tuple[str, int]  # in the order of play: `played_at` and `seq`


class Filter(NamedTuple):
    zone: tzinfo | None = UTC  # in which an instant falls on a date; None is this computer's
    player: str = ""  # as `words.person` gives it
    partner: str = ""
    edition: str = ""
    first_day: date | None = None
    last_day: date | None = None
    binned: bool = False


def page(db: Database, group_id: int, wanted: Filter, before: str, most: int) -> list[tuple[Listed, str]]:
    """Newest first, each with the bookmark that, as `before`, carries on from it.

    Instants and plain dates interleave differently in each time zone, so each kind is read
    from its own stretch of an index, and the two are merged here.
    """
    player, partner = sorted([wanted.player, wanted.partner], reverse=True)
    select = f"""SELECT played_at, seq FROM listings
        WHERE group_id = ? AND binned = ? AND player = ? AND partner = ? AND timed = ?
        AND played_at >= ? AND (played_at, seq) < (?, ?) {"AND edition = ?" if wanted.edition else ""}
        ORDER BY played_at DESC, seq DESC LIMIT {most:d}"""
    places: list[_Place] = []
    for timed in (False, True):
        start = _start_of(wanted.first_day, timed, wanted.zone) if wanted.first_day else ""
        values = [group_id, wanted.binned, player, partner, timed, start, *_end(wanted, before, timed)]
        places += db.execute(select, [*values, wanted.edition] if wanted.edition else values)
    places.sort(key=lambda place: (day_of(place[0], wanted.zone), "T" in place[0], place), reverse=True)
    return [
        (_listed(row), f"{played_at}_{seq}")
        for played_at, seq in places[:most]
        for row in db.execute(f"{_SELECT} WHERE seq = ?", [seq])
    ]


def oldest_first(db: Database, group_id: int) -> Iterator[Listed]:
    return map(_listed, db.execute(f"{_SELECT} WHERE group_id = ? AND binned = 0 ORDER BY played_at, seq", [group_id]))


def _listed(row: Any) -> Listed:
    match_id, played_at, edition, status, summary = row
    return Listed(match_id, played_at, edition, status, json.loads(summary))


def _end(wanted: Filter, before: str, timed: bool) -> _Place:
    """The first place that is too recent. Within a day, plain dates come before instants."""
    ends = [("A", 0)]  # letters sort after every date
    if wanted.last_day:
        ends.append((_start_of(wanted.last_day + timedelta(1), timed, wanted.zone), 0))
    if before:
        lost = Malformed(Problem("That is not a page of this history. Start again from the newest.", "before"))
        if not (found := _BOOKMARK.fullmatch(before)):
            raise lost
        try:
            day = day_of(found[1], wanted.zone)
            other_kind = _start_of(day if timed else day + timedelta(1), timed, wanted.zone)
        except (ValueError, OverflowError):
            raise lost from None
        ends.append((found[1], int(found[2])) if timed == ("T" in before) else (other_kind, 0))
    return min(ends)


def _start_of(day: date, timed: bool, zone: tzinfo | None) -> str:
    if not timed:
        return day.isoformat()
    return datetime.combine(day, time(), zone).astimezone(UTC).isoformat().replace("+00:00", "Z")
