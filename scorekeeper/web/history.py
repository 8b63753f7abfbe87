"""To be written."""

from flask import Blueprint

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
def index() -> str:
    return ""
