"""The pad: entering or correcting one hand."""

import hashlib
from collections.abc import Sequence
from typing import Any

from flask import Blueprint, flash, jsonify, redirect, render_template, request, url_for
from werkzeug import Response

from ...game.checks.hints import hints
from ...game.entry import Entry
from ...game.match import pad as sending
from ...game.match.model import Match, new_id
from ...game.match.news import standing as announcement
from ...game.problems import Impossible, Malformed, Refusal
from ...storage import matches
from ..plumbing.access import changing, db, my_match
from ..plumbing.errors import status_of
from ..plumbing.forms import Fields
from ..plumbing.in_view import look_at
from . import view as pad_view
from .form import as_fields, posted, read_pad

blueprint = Blueprint("pad", __name__, url_prefix="/matches/<match_id>/pad/<int(max=1000000):hand_id>")


@blueprint.get("")
def pad(match_id: str, hand_id: int) -> Response | str:
    match = my_match(match_id)
    row = match.row_of(hand_id)
    if row is None and hand_id != match.next_hand_id:
        # An old address. What this phone kept under it is still shown, and can be saved as the next hand.
        return _page(match, hand_id, {}, notice="This hand is no longer on the sheet.")
    if row is None and match.winner is not None:
        return _page(match, hand_id, {}, notice=f"The match is over, won by {match.names[match.winner]}.")
    if row:
        return _page(match, hand_id, _fields(match, hand_id, row.hand.entries))
    return _page(match, hand_id, _fields(match, hand_id, sending.sent_ahead(match)), sending.stopping(match))


@blueprint.get("/news")
def news(match_id: str, hand_id: int) -> Response:
    """What other phones have done since this pad opened."""
    match = my_match(match_id)
    if request.args.get("since") == str(match.revision):
        return Response(status=204)
    is_next = hand_id == match.next_hand_id
    return jsonify(
        revision=match.revision,
        saved=not is_next,
        rules=_digest(match.table.as_json),
        fields=_fields(match, hand_id, sending.sent_ahead(match)) if is_next else {},
        standing=announcement(match),
    )


@blueprint.post("/preview")
def preview(match_id: str, hand_id: int) -> str:
    match = my_match(match_id)
    return render_template("pad/preview.html", match=match, so_far=pad_view.so_far(posted(), match.table))


@blueprint.post("")
def save(match_id: str, hand_id: int) -> Response | tuple[str, int]:
    try:
        with changing(match_id) as before:
            sent = read_pad(hand_id, before.table)
            # The same page and entries are one request, however often a tap, a retry or the back button sends it.
            is_new = matches.first_time(db(), before, _digest(f"{request.form.get('drawn')!a}{sent!a}"))
            match = sending.send(before, sent) if is_new else before
            matches.save(db(), match)
    except Malformed as refusal:
        return _page(before, hand_id, posted(), refusal), 400
    except sending.Disagreement as disagreement:
        # Against a saved hand the form stays as it was sent, so that it can still become the next hand.
        fields = _fields(before, hand_id, disagreement.mine) if hand_id == before.next_hand_id else posted()
        return _page(before, hand_id, fields, disagreement=disagreement), 409
    except Refusal as refusal:
        fields = _fields(before, hand_id, sending.completed(before, sent))
        return _page(before, hand_id, fields, refusal), status_of(refusal)
    row = match.row_of(hand_id)
    if row and match is not before:
        for hint in hints(row.hand.entries, match.table):
            flash(f"Saved. {match.names[hint.side or 0]}: {hint.message}")
    onward = url_for("scoreboard.board", match_id=match.id)
    if hand_id == match.next_hand_id and len(match.halves) == len(match.sides):
        onward = request.path  # all are in, and together they are impossible
    # The script needs to know that the hand is stored before it forgets its own copy.
    return Response(status=204, headers={"Location": onward}) if "X-Pad" in request.headers else redirect(onward, 303)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _fields(match: Match, hand_id: int, entries: Sequence[Entry]) -> dict[str, str]:
    """The entries, with the versions that they are a change to."""
    fields = as_fields(entries, match.table)
    if row := match.row_of(hand_id):
        fields["version"] = str(row.hand.version)
    elif hand_id == match.next_hand_id:
        fields |= {f"{key}.seen": str(side) for key, side in match.one_side.items()}
        fields |= {f"s{side}.seen": str(half.version) for side, half in match.halves.items()}
    return fields


def _page(match: Match, hand_id: int, fields: Fields, refusal: Refusal | None = None, **more: Any) -> str:
    look_at(match)
    row = match.row_of(hand_id)
    problems = sorted(refusal.problems if refusal else [], key=lambda problem: problem.side or 0)
    return render_template(
        "pad/pad.html",
        match=match,
        hand_id=hand_id,
        drawn=new_id(),
        row=row,
        fields=fields,
        items=pad_view.rows(fields, match.table),
        values=pad_view.card_values(fields, match.table),
        most_of=pad_view.most_of,
        so_far=pad_view.so_far(fields, match.table),
        standing=announcement(match),
        rules=_digest(match.table.as_json),
        problems=problems,
        may_insist=isinstance(refusal, Impossible),
        forgotten=isinstance(refusal, sending.Forgotten),
        current=next((problem.side for problem in problems if problem.side is not None), 0),
        **more,
    )
