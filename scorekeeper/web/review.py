"""To be written."""

from flask import Blueprint

blueprint = Blueprint("review", __name__)


@blueprint.get("/matches/<match_id>/review")
def story(match_id: str) -> str:
    return ""
