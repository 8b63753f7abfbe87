"""Starting a match, and its names and seats."""

from . import seats_page

BLUEPRINTS = [seats_page.blueprint]
