"""The scoreboard, for the match's own group."""

from flask import Blueprint, url_for
from werkzeug import Response

from ..plumbing.access import my_match
from ..plumbing.live import live_page

blueprint = Blueprint("scoreboard", __name__)


@blueprint.get("/matches/<match_id>")
def board(match_id: str) -> Response | str:
    return live_page("scoreboard/board.html", my_match(match_id), here=url_for(".board", match_id=match_id))


@blueprint.get("/matches/<match_id>/table")
def table(match_id: str) -> Response | str:
    return live_page("scoreboard/table.html", my_match(match_id), here=url_for(".board", match_id=match_id))
