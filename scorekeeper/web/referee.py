"""To be written."""

from flask import Blueprint

blueprint = Blueprint("referee", __name__)


@blueprint.get("/referee")
def index() -> str:
    return ""
