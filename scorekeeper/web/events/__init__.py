"""Events: setting one up, running its rounds, and what its tables and its television show."""

from . import at_table, pages, rounds, watch

BLUEPRINTS = [pages.blueprint, rounds.blueprint, at_table.blueprint, watch.blueprint]
