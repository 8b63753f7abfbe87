"""Home, and who plays together."""

from . import home, joining, pages

BLUEPRINTS = [home.blueprint, joining.blueprint, pages.blueprint]
