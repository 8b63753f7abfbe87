"""House rules."""

from . import pages

BLUEPRINTS = [pages.blueprint]
