"""To be written."""

from flask import Blueprint

blueprint = Blueprint("house_rules", __name__)


@blueprint.get("/house-rules")
def index() -> str:
    return ""
