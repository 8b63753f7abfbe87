"""To be written."""

from flask import Blueprint

blueprint = Blueprint("setup", __name__)


@blueprint.get("/matches/new")
def new() -> str:
    return ""


@blueprint.post("/matches")
def start() -> str:
    return ""


@blueprint.post("/matches/<match_id>/rematch")
def rematch(match_id: str) -> str:
    return ""
