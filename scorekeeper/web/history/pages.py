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
from ...storage.database import empty_log
from ...storage.history import Filter
from ..plumbing.access import changing, db, my_group, turn_to
from ..plumbing.formats import viewer_zone
from ..plumbing.forms import as_shown, by_field, is_as_shown
from .filters import asked, listing, read_filter
from .review import seen, to_review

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
    return render_template("history/index.html", problems={}, listing=listing(), **form, **page), 200


@blueprint.get("/history/bin")
def the_bin() -> str:
    turn_to(request.args.get("group", 0, type=int))  # the link may be from before this phone turned to another group
    page = _page(Filter(viewer_zone(), binned=True))
    binned = filter(None, (matches.with_id(db(), each.id) for each in page["matches"]))
    return render_template("history/bin.html", seen={each.id: as_shown(seen(each)) for each in binned}, **page)


@blueprint.post("/matches/<match_id>/delete")
def delete(match_id: str) -> Response:
    with changing(match_id, binned=True) as match:
        if not match.binned:
            if not is_as_shown(seen(match)):
                flash("This match has changed since you opened the page, so it was not deleted. Here it is now.")
                return to_review(match)
            matches.save(db(), changes.revised(match, binned=True))
    notice = Markup('The match is in <a href="{}">the bin</a>, where you can restore it.')
    flash(notice.format(url_for("history.the_bin", group=match.group_id)))
    return redirect(url_for("history.index", **listing()), 303)


@blueprint.post("/matches/<match_id>/restore")
def restore(match_id: str) -> Response:
    with changing(match_id, binned=True) as match:
        if match.binned:
            matches.save(db(), changes.revised(match, binned=False))
    flash("The match is back in History.")
    return to_review(match)


@blueprint.post("/matches/<match_id>/erase")
def erase(match_id: str) -> Response:
    with changing(match_id, binned=True) as match:
        if not match.binned:
            raise Conflict("That match is not in the bin, so it was not erased. Someone may have restored it.")
        if not is_as_shown(seen(match)):
            raise Conflict("That match has changed since you opened the bin, so it was not erased. Look at it again.")
        matches.erase(db(), match)
    empty_log(db())
    flash("The match is erased.")
    return redirect(url_for("history.the_bin"), 303)
