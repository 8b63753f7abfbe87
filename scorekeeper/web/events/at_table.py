"""A table's card and its link, which opens that table's matches and nothing else."""

from typing import NamedTuple, cast

from flask import Blueprint, Flask, abort, redirect, render_template, url_for

from ...game.match.model import Match
from ...storage import event_tables, events
from ..plumbing import access
from ..plumbing.access import db
from ..plumbing.forms import Page
from ..plumbing.links import qr_code
from ..plumbing.live import is_poll, live_page
from .running import my_event
from .view import clock, table_links

blueprint = Blueprint("event_table", __name__)
blueprint.record_once(lambda state: access.seat_guests_by(cast(Flask, state.app), event_tables.matches_at))


class AtEvent(NamedTuple):
    """What a scoreboard says of its match's event."""

    label: str
    event: str
    url: str  # the organiser's page, for a member
    next_url: str  # the table's newer match, for a phone that scanned its card
    clock: str


def at_event(match: Match) -> AtEvent | None:
    if not (place := event_tables.place_of(db(), match)) or not (event := events.with_id(db(), place.event_id)):
        return None
    seated = access.guest_matches()
    return AtEvent(
        f"Table {place.number}, round {place.round}",
        event.name,
        url_for("events.board", event_id=event.id) if access.is_member(event.group_id) else "",
        url_for("scoreboard.board", match_id=seated[0]) if match.id in seated[1:] else "",
        clock(event) if place.round == len(event.rounds) and match.status == "playing" else "",
    )


@blueprint.get("/table/<key>")
def sit(key: str) -> Page:
    table = event_tables.with_key(db(), key)
    if not table or not (event := events.with_id(db(), table[0])):
        abort(404, "This table's card no longer works. Ask the organiser for a new one.")
    if not is_poll():
        access.sit_at(key)
    # A table that this round does not use waits too, so that nobody scores into the last round's match.
    this_round = dict(event.rounds[-1].tables(event_tables.results(db(), event))) if event.rounds else {}
    played = [url_for("scoreboard.board", match_id=each) for each in event_tables.matches_at(db(), key)]
    go = played[0] if played and table[1] in this_round else ""
    if go and not is_poll():
        return redirect(go, 303)
    facts = {"event": event, "number": table[1], "go": go, "earlier": played[0] if played else ""}
    return live_page("events/waiting.html", f"{event.revision}-{len(played)}", lambda: facts)


@blueprint.get("/events/<event_id>/cards")
def cards(event_id: str) -> str:
    event = my_event(event_id)
    count = max([event.table_count, *(len(each.matches) for each in event.rounds[-1:])])
    links = {number: link for number, link in table_links(event).items() if number <= count}
    return render_template("events/cards.html", event=event, links=links, qr_code=qr_code)
