"""To be written."""

from flask import Blueprint

blueprint = Blueprint("initial_meld", __name__)


@blueprint.get("/initial-meld")
def index() -> str:
    return ""
