"""Short ways to put a hand to the product."""

from scorekeeper.game.checks.impossible import impossibilities
from scorekeeper.game.checks.malformed import read_hand
from scorekeeper.game.editions.tables import read_table
from scorekeeper.game.scoring import hand_scores

CLASSIC, SIX = ("classic", 4, 2), ("classic", 6, 2)
AMERICAN, FOOT = ("modern_american", 4, 2), ("hand_and_foot", 4, 2)
KNEE = ("hand_knee_and_foot", 4, 2)
SAMBA, BOLIVIA, CUTTHROAT = ("samba", 4, 2), ("bolivia", 4, 2), ("cutthroat", 3, 3)


def table_of(game=CLASSIC, **rules):
    return read_table(*game, rules)


def hand(table, *sides):
    """Sides left out have nothing."""
    return read_hand([*sides, *[{}] * (table.seating.sides - len(sides))], table)


def scores(table, *sides):
    return hand_scores(hand(table, *sides), table)


def stopped(table, *sides, minimum=0):
    return impossibilities(hand(table, *sides), table, [minimum] * table.seating.sides)


def made(**kinds):
    return {"canastas": kinds}
