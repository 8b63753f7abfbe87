"""Starting a match, and its names and seats."""

from . import pages

BLUEPRINTS = [pages.blueprint]
