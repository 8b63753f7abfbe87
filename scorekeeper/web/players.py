"""To be written."""

from flask import Blueprint

blueprint = Blueprint("players", __name__)


@blueprint.get("/players")
def index() -> str:
    return ""
