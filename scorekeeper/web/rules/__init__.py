"""House rules."""

from . import sets

BLUEPRINTS = [sets.blueprint]
