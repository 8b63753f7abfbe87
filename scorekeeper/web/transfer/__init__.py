"""Export and import."""

from . import pages, preview

BLUEPRINTS = [pages.blueprint, preview.blueprint]
