"""To be written."""

from flask import Blueprint

blueprint = Blueprint("transfer", __name__)


@blueprint.get("/transfer")
def index() -> str:
    return ""
