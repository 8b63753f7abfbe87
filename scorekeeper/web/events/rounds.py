"""What an organiser does in a round: draw it, swap seats, start the clock, enter final scores, and end it."""

from collections.abc import Callable

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from ...game.events import changes
from ...game.events.model import Event
from ...game.events.reading import read_final_score
from ...game.events.seating import Names, Seats, swapped
from ...game.match import changes as match_changes
from ...game.match.model import Match
from ...game.problems import Conflict, Malformed, Refusal
from ...storage import events, matches
from ..plumbing.access import db
from ..plumbing.errors import status_of
from ..plumbing.forms import Page, as_shown, by_field, edits_to, is_as_shown
from . import running
from .running import changing, my_event
from .view import state_of

blueprint = Blueprint("event_rounds", __name__)
_STEPS: dict[str, Callable[[Event], None]] = {
    "clock": lambda event: events.save(db(), changes.start_clock(event)),
    "end": running.end_round,
    "take-back": running.take_back,
}


def _back_to(event_id: str, why: object = "") -> Response:
    if why:
        flash(str(why))
    return redirect(url_for("events.board", event_id=event_id), 303)


def _as_shown(event: Event, needs_a_round: bool = True) -> Event:
    if not is_as_shown(state_of(event)) or (needs_a_round and not event.rounds):
        raise Conflict(running.MOVED_ON)
    return event


@blueprint.post("/events/<event_id>/rounds")
def draw(event_id: str) -> Response:
    again = "again" in request.form
    try:
        running.draw(_as_shown(my_event(event_id), again), again)
    except Refusal as refusal:
        return _back_to(event_id, refusal)
    return _back_to(event_id)


@blueprint.post("/events/<event_id>/round")
def step(event_id: str) -> Response:
    try:
        with changing(event_id) as event:
            (_STEPS.get(request.form.get("step", "")) or abort(400))(_as_shown(event))
    except Refusal as refusal:
        return _back_to(event_id, refusal)
    return _back_to(event_id)


def _movable(event: Event, seats: Seats) -> dict[int, list[Names]]:
    """The players, or fixed pairs, at each table that has no score yet. Those sitting out are at table 0."""
    at = running.matches_in(event, event.rounds[-1])
    begun = [number for number, match in at.items() if running.has_begun(match)]
    tables = {number: sides for number, sides in enumerate(seats.tables, 1) if sides and number not in begun}
    tables |= {0: [seats.sitting_out]} if seats.sitting_out else {}
    if event.fixed:
        return tables
    return {number: [(name,) for side in sides for name in side if name] for number, sides in tables.items()}


@blueprint.route("/events/<event_id>/swap", methods=["GET", "POST"])
def swap(event_id: str) -> Page:
    event, problem = my_event(event_id), ""
    if not event.rounds:
        return _back_to(event_id, running.MOVED_ON)
    if request.method == "POST":
        try:
            with changing(event_id) as event:
                _swap(_as_shown(event))
            return _back_to(event_id)
        except Conflict as refusal:
            return _back_to(event_id, refusal)
        except Malformed as refusal:
            problem = str(refusal)
    facts = {"tables": _movable(event, running.seats_now(event)), "drawn_from": as_shown(state_of(event))}
    return render_template("events/swap.html", event=event, problem=problem, **facts), 400 if problem else 200


def _swap(event: Event) -> None:
    seats, ticked = running.seats_now(event), set(request.form.getlist("who"))
    if len(ticked) != 2:
        raise Malformed("Tick exactly two, and they will change places.")
    chosen = [names for table in _movable(event, seats).values() for names in table if " & ".join(names) in ticked]
    if len(chosen) != 2 or len(chosen[0]) != len(chosen[1]):
        raise Conflict("One of those tables has begun or changed since that page was drawn, so nobody was moved.")
    running.reseat(event, swapped(seats, *chosen))


def _scores_of(match: Match) -> dict[str, str]:
    return {f"s{side}.total": str(total) if running.has_begun(match) else "" for side, total in enumerate(match.totals)}


def _at_table(event: Event, round_number: int, number: int) -> Match:
    at = running.matches_in(event, event.rounds[round_number - 1]) if 0 < round_number <= len(event.rounds) else {}
    return at.get(number) or abort(404, "That table's match is gone. It may have been deleted, or drawn again.")


@blueprint.route("/events/<event_id>/rounds/<int:round_number>/tables/<int:number>", methods=["GET", "POST"])
def final_score(event_id: str, round_number: int, number: int) -> Page:
    event = my_event(event_id)
    match = _at_table(event, round_number, number)
    form, problems, status = _scores_of(match) | as_shown(_scores_of(match)), {}, 200
    if request.method == "POST":
        try:
            with changing(event_id) as event:
                match = _at_table(event, round_number, number)
                matches.save(db(), _with_final_score(match))
            return _back_to(event_id)
        except Refusal as refusal:
            form, problems, status = request.form.to_dict(), by_field(refusal.problems), status_of(refusal)
    facts = {"round_number": round_number, "number": number, "form": form, "problems": problems, "status": status}
    return render_template("events/final.html", event=event, match=match, lineup=_lineup(match), **facts), status


def _lineup(match: Match) -> str:
    return " / ".join(match.names)


def _with_final_score(match: Match) -> Match:
    """Kept as starting totals with no hands, so that it sets no record for a hand."""
    if match.hands:
        raise Conflict("Hands have been entered at this table, so its score comes from those. This was not saved.")
    if request.form.get("lineup") not in (None, _lineup(match)):
        raise Conflict("The players at this table have changed. Check the names and scores, then save again.")
    names = {f"s{side}.total": name for side, name in enumerate(match.names)}
    typed = edits_to(_scores_of(match), lambda field, value: (names.get(field, field), value))
    totals = read_final_score([typed[field] for field in names], match.table, "anyway" in request.form)
    return match_changes.finish(match_changes.change_starts(match, totals))
