"""The scoreboard, its corrections and its watch link."""

from . import corrections, scoreboard, watch

BLUEPRINTS = [corrections.blueprint, scoreboard.blueprint, watch.blueprint]
