"""To be written."""

from flask import Blueprint

blueprint = Blueprint("pad", __name__)


@blueprint.get("/pad")
def pad() -> str:
    return ""
