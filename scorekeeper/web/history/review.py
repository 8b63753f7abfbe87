"""Looking back on one match: its chart and sheet, its date, place and note, and setting it aside."""

from collections.abc import Mapping

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from ...game import limits
from ...game.match import changes
from ...game.match.model import Match
from ...game.match.story import as_text, result, turning_point
from ...game.problems import Conflict, Findings, Malformed
from ...game.typed.text import read_text
from ...storage import matches
from ..plumbing.access import changing, db, my_group, my_match
from ..plumbing.formats import day, local_date
from ..plumbing.forms import as_shown, by_field, edits_to
from .chart import chart_of
from .filters import read_date

blueprint = Blueprint("review", __name__)


def _as_fields(match: Match) -> dict[str, str]:
    return {"date": local_date(match.played_at).isoformat(), "place": match.place, "note": match.note}


def _page(match: Match, typed: Mapping[str, str], problems: Mapping[str, str]) -> str:
    fields = _as_fields(match)
    return render_template(
        "review/story.html",
        match=match,
        result=result(match),
        turn=turning_point(match),
        chart=chart_of(match),
        text=as_text(match, day(match.played_at).striptags()),
        details={**fields, **as_shown(fields), **typed},
        problems=problems,
        in_current_group=match.group_id == my_group().id,
    )


@blueprint.get("/matches/<match_id>/review")
def story(match_id: str) -> str:
    return _page(my_match(match_id), {}, {})


@blueprint.post("/matches/<match_id>/details")
def change_details(match_id: str) -> Response | tuple[str, int]:
    try:
        with changing(match_id) as match:
            matches.save(db(), changes.revised(match, **_read_details(match)))
    except Malformed as refusal:
        return _page(match, request.form.to_dict(), by_field(refusal.problems)), 400
    flash("The date, place and note are saved.")
    return redirect(url_for("review.story", match_id=match_id), 303)


def _read_details(match: Match) -> dict[str, str]:
    current = _as_fields(match)
    form, found, details = current | edits_to(current), Findings(), {}
    if form["date"] != current["date"]:  # an untouched date keeps its time of day
        with found.at("date"):
            details["played_at"] = read_date(form["date"]).isoformat()
    for field, most in (("place", limits.NAME), ("note", limits.NOTE)):
        with found.at(field):
            details[field] = read_text(form[field], most)
    found.refuse_any()
    return details


@blueprint.post("/matches/<match_id>/set-aside")
def set_aside(match_id: str) -> Response:
    with changing(match_id) as match:
        if match.winner is not None:
            raise Conflict(f"The match is over, won by {match.names[match.winner]}, so it cannot be set aside.")
        matches.save(db(), changes.revised(match, set_aside=True))
    flash("The match is set aside. You can take it up again at any time.")
    return redirect(url_for("review.story", match_id=match_id), 303)


@blueprint.post("/matches/<match_id>/take-up")
def take_up(match_id: str) -> Response:
    with changing(match_id) as match:
        matches.save(db(), changes.revised(match, set_aside=False))
    return redirect(url_for("scoreboard.board", match_id=match_id), 303)
