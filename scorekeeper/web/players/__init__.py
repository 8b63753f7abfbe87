"""Players and records."""

from . import pages

BLUEPRINTS = [pages.blueprint]
