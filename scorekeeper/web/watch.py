"""To be written."""

from flask import Blueprint

blueprint = Blueprint("watch", __name__)


@blueprint.get("/watch/<key>")
def board(key: str) -> str:
    return ""
