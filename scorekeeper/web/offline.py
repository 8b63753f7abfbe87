"""To be written."""

from flask import Blueprint

blueprint = Blueprint("offline", __name__)


@blueprint.get("/manifest.webmanifest")
def manifest() -> str:
    return ""
