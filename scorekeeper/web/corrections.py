"""To be written."""

from flask import Blueprint

blueprint = Blueprint("corrections", __name__)


@blueprint.get("/matches/<match_id>/hands/<int:number>")
def hand(match_id: str, number: int) -> str:
    return ""
