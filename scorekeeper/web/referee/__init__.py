"""The referee and the initial meld."""

from . import initial_meld, pages

BLUEPRINTS = [initial_meld.blueprint, pages.blueprint]
