"""Past matches."""

from . import pages, review

BLUEPRINTS = [pages.blueprint, review.blueprint]
