"""Home, and who plays together."""

from . import home, pages

BLUEPRINTS = [home.blueprint, pages.blueprint]
