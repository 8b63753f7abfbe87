"""The JSON API. It calls the same code as the pages, and cookies open nothing in it."""

from flask import Blueprint

from ..plumbing.security import csrf
from . import events, hands, history, matches, referee, transfer

blueprint = Blueprint("api", __name__, url_prefix="/api")
for subject in (matches, hands, history, events, referee, transfer):
    blueprint.register_blueprint(csrf.exempt(subject.blueprint))
BLUEPRINTS = [blueprint]
