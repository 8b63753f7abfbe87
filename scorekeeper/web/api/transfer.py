"""To be written."""

from flask import Blueprint

blueprint = Blueprint("transfer", __name__)
