"""What the organiser's page, the television and the tables all show of an event."""

from fractions import Fraction
from typing import Any

from flask import url_for

from ...game.events.model import Event
from ...game.events.standings import standings
from ...game.words import figure
from ...storage import event_tables
from ..plumbing.access import db
from ..plumbing.formats import viewer_zone
from ..plumbing.forms import as_shown
from ..plumbing.links import shared
from ..plumbing.live import live_page


def event_page(template: str, event: Event, **more: Any) -> str:
    def facts() -> dict[str, Any]:
        results = event_tables.results(db(), event)
        playing = event.still_playing(results)
        rounds = [list(each.tables(results)) for each in event.rounds]
        return {
            "event": event,
            "rounds": rounds,
            "uncounted": [
                (round_number, number)
                for round_number, tables in enumerate(rounds, 1)
                for number, match in tables
                if match.status == "set_aside"
            ],
            "resting": [each.resting(results) for each in event.rounds],
            "waiting": event.waiting(results),
            "playing": playing,
            "standings": standings(event, results),
            "clock": clock(event) if playing else "",
            "ends_at": f"{event.ends_at.astimezone(viewer_zone()):%H:%M}" if event.ends_at else "",
            "drawn_from": as_shown(state_of(event)),
            "rounded": rounded,
            **more,
        }

    return live_page(template, f"{event_tables.version(db(), event)}-{event.minutes_left}", facts)


def state_of(event: Event) -> dict[str, str]:
    return {"revision": str(event.revision)}


def clock(event: Event) -> str:
    if (left := event.minutes_left) is None:
        return ""
    return {0: "Time is up", 1: "1 minute left"}.get(left, f"{left} minutes left")


def rounded(amount: Fraction, places: int = 0) -> str:
    near = round(amount, places)
    return figure(int(near)) if near.denominator == 1 else str(float(near))


def watch_link(event: Event) -> str:
    return shared(url_for("event_watch.board", key=event.watch_key))


def table_links(event: Event) -> dict[int, str]:
    keys = event_tables.keys(db(), event)
    return {number: shared(url_for("event_table.sit", key=key)) for number, key in keys.items()}
