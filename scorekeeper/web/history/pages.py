"""The group's matches, a page at a time, and its bin."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from ...game.editions import EDITIONS
from ...game.match import changes
from ...game.problems import Conflict, Malformed
from ...game.typed.text import person
from ...storage import history, matches, players
from ...storage.history import Filter
from ..plumbing.access import changing, db, my_group
from ..plumbing.formats import viewer_zone
from ..plumbing.forms import by_field
from .filters import asked, read_filter

blueprint = Blueprint("history", __name__)
PAGE = 20
_NAMES_OFFERED = 100  # anyone else's own page links to their matches


def _page(wanted: Filter) -> dict[str, Any]:
    found = history.page(db(), my_group().id, wanted, request.args.get("before", ""), PAGE + 1)
    older = found[PAGE - 1][1] if len(found) > PAGE else None
    return {"matches": [match for match, _ in found[:PAGE]], "older": older, "editions": EDITIONS}


@blueprint.get("/history")
def index() -> tuple[str, int]:
    given = asked()
    names = players.names(db(), my_group().id, _NAMES_OFFERED)
    for field in given.keys() & {"player", "partner"}:
        given[field] = names.setdefault(person(given[field]), given[field])
    form = {"asked": given, "names": [names[key] for key in sorted(names)]}
    try:
        page = _page(read_filter(viewer_zone()))
    except Malformed as refusal:
        return render_template(
            "history/index.html", problems=by_field(refusal.problems), editions=EDITIONS, **form
        ), 400
    return render_template("history/index.html", problems={}, **form, **page), 200


@blueprint.get("/history/bin")
def the_bin() -> str:
    return render_template("history/bin.html", **_page(Filter(viewer_zone(), binned=True)))


@blueprint.post("/matches/<match_id>/delete")
def delete(match_id: str) -> Response:
    with changing(match_id, binned=True) as match:
        matches.save(db(), changes.revised(match, binned=True))
    notice = Markup('The match is in <a href="{}">the bin</a>, where you can restore it.')
    flash(notice.format(url_for("history.the_bin")))
    return redirect(url_for("history.index"), 303)


@blueprint.post("/matches/<match_id>/restore")
def restore(match_id: str) -> Response:
    with changing(match_id, binned=True) as match:
        matches.save(db(), changes.revised(match, binned=False))
    flash("The match is back in History.")
    return redirect(url_for("review.story", match_id=match_id), 303)


@blueprint.post("/matches/<match_id>/erase")
def erase(match_id: str) -> Response:
    with changing(match_id, binned=True) as match:
        if not match.binned:
            raise Conflict("That match is not in the bin, so it was not erased. Someone may have restored it.")
        matches.erase(db(), match)
    db().execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the write-ahead log still holds its pages
    flash("The match is erased.")
    return redirect(url_for("history.the_bin"), 303)
