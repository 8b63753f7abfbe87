"""What only a phone alone has to say: where its history is, when it was last saved, and that storage has failed."""

from datetime import UTC, datetime
from typing import NamedTuple

from flask import Blueprint, Flask, Response, abort, current_app, render_template, request, session, url_for

from scorekeeper.game.problems import Problem
from scorekeeper.storage import groups, matches
from scorekeeper.web.events.at_table import at_event
from scorekeeper.web.plumbing import errors
from scorekeeper.web.plumbing.access import db

blueprint = Blueprint("alone", __name__, url_prefix="/phone")

_NEED_A_SERVER = {"api", "group", "joining", "watch", "event_table", "event_watch"}  # blueprints
_NOT_STORED = {
    "full": "Not saved, because this phone's storage is full. Delete some photos, videos or apps to make room.",
    "refused": "Not saved, because the browser refused to store it. Close the scorekeeper, and open it again.",
}


class Keeping(NamedTuple):
    changes: int
    saved_at: str | None
    up_to_date: bool


def changes(app: Flask = current_app) -> int:
    """SQLite counts every transaction that wrote, in the header of its file."""
    with app.extensions["store"].path.open("rb") as database:
        return int.from_bytes(database.read(28)[24:])


def keeping() -> Keeping | None:
    """None while there is no match to lose."""
    if not groups.any_has_played(db()):
        return None
    saved_at, changes_then = session.get("saved", [None, None])
    return Keeping(changes(), saved_at, changes_then == changes())


def last_scoreboard() -> list[str]:
    """Not while it shows an event's clock, which moves with no change to what is stored."""
    match = matches.with_id(db(), session.get("match", [""])[0])
    if not match or ((at := at_event(match)) and at.clock):
        return []
    return [url_for("scoreboard.board", match_id=match.id)]


@blueprint.get("")
def index() -> str:
    return render_template("alone/index.html", backups=request.environ["alone"].get("backups", []))


@blueprint.post("/saved")
def saved() -> Response:
    """The page's script says so, once it has handed the export to the phone."""
    session["saved"] = [datetime.now(UTC).isoformat(), request.form.get("changes", type=int)]
    return Response(status=204)


def _stand_in() -> Response | None:
    # The worker could not store what this request did, has undone it, and asks again only to be given the words.
    if cause := request.environ.get("alone", {}).get("not_stored"):
        may_resend = request.method == "POST" and request.blueprint != "preview"  # a file is forgotten with the rest
        return errors.answer(503, [Problem(_NOT_STORED[cause])], resend=may_resend)
    if _NEED_A_SERVER.intersection(request.blueprints):
        abort(404)
    return None


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.before_request(_stand_in)
    app.jinja_env.globals.update(keeping=keeping)
