"""To be written."""

from flask import Blueprint

blueprint = Blueprint("scoreboard", __name__)


@blueprint.get("/matches/<match_id>")
def board(match_id: str) -> str:
    return ""
