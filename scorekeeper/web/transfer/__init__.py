"""Export and import."""

from . import pages

BLUEPRINTS = [pages.blueprint]
