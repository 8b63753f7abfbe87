"""Home, and who plays together."""

from . import home, joining, merging, pages

BLUEPRINTS = [home.blueprint, joining.blueprint, merging.blueprint, pages.blueprint]
