"""Events in the JSON export. Each names its matches by their origins, and carries none of its links."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sqlite_utils import Database

from ..game import limits
from ..game.events.model import Entrant, Event, Round
from ..game.events.reading import SETTINGS, read_entrants, read_event_table, read_settings
from ..game.problems import Malformed
from ..game.typed.dates import read_stored_date
from ..game.typed.fields import read_flag, read_object
from ..game.typed.numbers import read_number
from ..storage import events
from .origins import ORIGIN

_FIELDS = ("origin", "revision", "played_at", "edition", "rules", *SETTINGS, "players", "rounds")
_SPARE = 10  # times each limit, as joining two copies of an event can take it past one


def written(db: Database, group_id: int) -> Iterator[dict[str, Any]]:
    for event in reversed(list(events.newest_first(db, group_id))):
        own = {"origin": event.origin, "revision": event.revision, "played_at": event.played_at}
        yield {**own, "edition": event.table.edition.key, "rules": event.table.rules, **events.record(event)}


def read(raw: object) -> Event:
    fields = read_object(raw, _FIELDS)
    event = Event(
        table=read_event_table(fields.get("edition"), fields.get("rules"), stored=True),
        rounds=[_round(each) for each in _list(fields, "rounds", _SPARE * limits.EVENT_ROUNDS)],
        played_at=read_stored_date(fields.get("played_at")),
        revision=read_number(fields.get("revision"), 0, 2**53),
        origin=_origin(fields.get("origin")),
        **read_settings(fields),
    )
    entrants = [_entrant(each, event.fixed) for each in _list(fields, "players", _SPARE * limits.EVENT_PLAYERS)]
    origins = [origin for each in event.rounds for origin in each.matches]
    if len(set(origins)) < len(origins) or len({each.key for each in entrants}) < len(entrants):
        raise Malformed("An event lists a match or a player twice.")
    return replace(event, entrants=entrants)


def _entrant(raw: object, fixed: bool) -> Entrant:
    fields = read_object(raw, Entrant._fields)
    found = read_entrants(fields.get("names"), fixed)
    if len(found) != 1:
        raise Malformed("Each of an event's players has one name, or two where partners are fixed.")
    return found[0]._replace(here=read_flag(fields.get("here")))


def _round(raw: object) -> Round:
    fields = read_object(raw, Round._fields)
    started = fields.get("clock_started") and read_stored_date(fields["clock_started"])
    if started and "T" not in started:
        raise Malformed("A round's clock starts at a time of day, such as 2026-03-14T19:30:00Z.")
    return Round(
        tuple(map(_origin, _list(fields, "matches", limits.EVENT_PLAYERS // 4))),
        tuple(each.names[0] for each in read_entrants(_list(fields, "sitting_out", 3), fixed=False)),
        started or "",
    )


def _origin(raw: object) -> str:
    if not isinstance(raw, str) or not ORIGIN.fullmatch(raw):
        raise Malformed("An event and each of its matches need an origin, as the export wrote it.")
    return raw


def _list(fields: dict[str, Any], key: str, most: int) -> list[Any]:
    found = fields.get(key)
    if not isinstance(found, list) or len(found) > most:
        raise Malformed(f"An event's “{key}” is a list of at most {most:,}.")
    return found
