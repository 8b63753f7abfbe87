"""Entering or correcting one hand."""

from . import pages

BLUEPRINTS = [pages.blueprint]
